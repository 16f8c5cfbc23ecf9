(** Generated: the Path Game's shortcuts, folded from the source's helpers, are right for every width. *)

From Coq Require Import ZArith.
From Charos Require Import PathRules PathShortcuts PathConditions PathFolds Helpers.
Open Scope Z_scope.

Lemma translated_meets_conditions : conditions translated.
Proof.
  split; cbn [translated PathShortcuts.gap_parity PathShortcuts.xor_is_zero PathShortcuts.white_is_lost
    PathShortcuts.white_move PathShortcuts.wins_in_a_gap PathShortcuts.gap_move PathShortcuts.margin_move
    PathShortcuts.peeled_is_lost PathShortcuts.peeled_white_is_lost].
  - unfold gap_parity; check_condition.
  - unfold xor_is_zero; check_condition.
  - unfold white_is_lost; check_condition.
  - unfold white_move; check_condition.
  - unfold gap_move; check_condition.
  - unfold wins_in_a_gap, margin_move; check_condition.
  - unfold peeled_is_lost; check_condition.
  - unfold peeled_white_is_lost; check_condition.
Qed.

Theorem shortcuts_are_right : forall (W : Z) (b : colouring), 1 <= W -> has_path W b ->
  let cells := black_cells W b in
  (exists xor, grundy translated W cells = Some xor /\
     (xor <> 0 <-> won W b) /\ (xor = 0 <-> lost W b)) /\
  (exists wins, wins_by_peeling translated W cells = Some wins /\
     (wins = true <-> won W b) /\ (wins = false <-> lost W b)) /\
  (lost W b -> winning_move translated W cells = Some None) /\
  (won W b -> exists x, winning_move translated W cells = Some (Some x) /\ legal W b x /\ lost W (blacken x b)).
Proof.
  intros W b HW Hpath. pose proof translated_meets_conditions as Hconditions. split; [| split].
  - now apply grundy_is_right.
  - now apply peeling_is_right.
  - now apply winning_move_is_right.
Qed.

Print Assumptions shortcuts_are_right.
