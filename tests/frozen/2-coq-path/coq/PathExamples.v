(** The rules are not vacuous: some boards are won, some are lost, none is both, and some have no path.
    Nothing here uses the shortcuts. *)

From Coq Require Import ZArith Lia.
From Charos Require Import PathRules PathColumns PathInduction.
Open Scope Z_scope.

Example no_board_is_both W b : ~ (won W b /\ lost W b).
Proof. intros [Hwon Hlost]. exact (never_won_and_lost W b Hwon Hlost). Qed.

(** The task's first example, the same after Snuke's best move, and after a blunder.
<<
    #..    #..    #..
    ...    ..#    .#.
>> *)
Definition corner : colouring := blacken (Cell 0 0) (fun _ => White).
Definition two_corners : colouring := blacken (Cell 1 2) corner.
Definition diagonal : colouring := blacken (Cell 1 1) corner.

Example diagonal_has_no_path : ~ has_path 3 diagonal.
Proof.
  intros Htest%path_passes_test.
  assert (Hapart : apart (Cell 0 0) (Cell 1 1)) by now apply Htest.
  unfold apart in Hapart; cbn [row column] in Hapart. lia.
Qed.

Example two_corners_has_a_path : has_path 3 two_corners.
Proof.
  exists (Cell 0 2). split; [| reflexivity].
  apply (step _ _ (Cell 0 1)); [| easy ..].
  apply (step _ _ (Cell 1 1)); [| easy ..].
  apply (step _ _ (Cell 1 0)); [| easy ..].
  now apply start.
Qed.

Example two_corners_is_lost : lost 3 two_corners.
Proof.
  apply by_every_move. intros x [Hx Hfar]%(legal_iff _ two_corners_has_a_path). exfalso.
  assert (Hleft : black 3 two_corners (Cell 0 0)) by easy.
  assert (Hright : black 3 two_corners (Cell 1 2)) by easy.
  apply Hfar in Hleft, Hright. unfold on_board, may_precede in *; cbn [row column] in *. lia.
Qed.

Example corner_is_won : won 3 corner.
Proof.
  apply (by_some_move 3 corner (Cell 1 2)); [| exact two_corners_is_lost].
  split; [easy | exact two_corners_has_a_path].
Qed.
