(** The induction over the game: the lost boards are the kernel of the graph of moves. *)

From Coq Require Import ZArith Lia.
From Charos Require Import PathRules PathCells.
Open Scope Z_scope.

Scheme won_induction := Minimality for won Sort Prop
  with lost_induction := Minimality for lost Sort Prop.

Theorem never_won_and_lost W b : won W b -> ~ lost W b.
Proof.
  revert b. apply (won_induction W (fun b => ~ lost W b) (fun b => ~ won W b)).
  - intros b x Hlegal _ Hnot_won Hlost. destruct Hlost as [b Hevery]. auto.
  - intros b _ Hnot_lost Hwon. destruct Hwon as [b x Hlegal Hlost]. now apply (Hnot_lost x).
Qed.

(** Every game ends, because each move adds a black cell. *)
Lemma move_induction W (P : colouring -> Prop) :
  (forall b, (forall x, legal W b x -> P (blacken x b)) -> P b) -> forall b, P b.
Proof.
  intros Hstep. destruct (count_bounded W) as [most Hmost].
  enough (Hwithin : forall n b, most - count W b < Z.of_nat n -> P b).
  { intros b. apply (Hwithin (S (Z.to_nat (most - count W b)))). lia. }
  induction n as [| n IH]; intros b Hleft.
  - specialize (Hmost b). lia.
  - apply Hstep. intros x [Hwhite _]. apply IH. rewrite (count_blacken Hwhite). lia.
Qed.

Theorem kernel_is_lost W (kernel : colouring -> Prop) :
  (forall b x, has_path W b -> kernel b -> legal W b x -> ~ kernel (blacken x b)) ->
  (forall b, has_path W b -> kernel b \/ exists x, legal W b x /\ kernel (blacken x b)) ->
  forall b, has_path W b -> (kernel b <-> lost W b) /\ (~ kernel b <-> won W b).
Proof.
  intros Hleave Henter.
  refine (move_induction W _ _). intros b IH Hpath.
  assert (kernel b -> lost W b).
  { intros Hkernel. apply by_every_move. intros x Hlegal. apply (IH x Hlegal (proj2 Hlegal)). auto. }
  assert (kernel b \/ won W b).
  { destruct (Henter b Hpath) as [| (x & Hlegal & Hkernel)]; [now left | right].
    apply (by_some_move W b x Hlegal). now apply (IH x Hlegal (proj2 Hlegal)). }
  pose proof (never_won_and_lost W b). tauto.
Qed.
