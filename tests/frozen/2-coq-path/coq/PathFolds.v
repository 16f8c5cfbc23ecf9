(** The folds are right for any helpers that meet the conditions. *)

From Coq Require Import ZArith List Lia Bool.
From Charos Require Import PathRules PathShortcuts PathColumns PathCells PathInduction PathBalance PathConditions.
Import ListNotations.
Open Scope Z_scope.

Lemma ensures_elim {A} {call : option A} {P} : ensures call P -> exists answer, call = Some answer /\ P answer.
Proof. destruct call; [eauto | easy]. Qed.

(** * The gaps of a list of cells *)

Fixpoint gaps (x : cell) (later : list cell) : list Z :=
  match later with
  | [] => []
  | y :: rest => gap x y mod 2 :: gaps y rest
  end.

Lemma gaps_telescope default later : forall x,
  fold_right Z.add 0 (gaps x later) mod 2
  = parity_from_ends x (last (x :: later) default) (Z.of_nat (length (x :: later))).
Proof.
  unfold parity_from_ends. induction later as [| y rest IH]; intros x.
  - cbn [gaps fold_right last length]. division.
  - change (last (x :: y :: rest) default) with (last (y :: rest) default).
    specialize (IH y). cbn [gaps fold_right length] in *. unfold gap. division.
Qed.

Lemma odd_gap_found later : forall first,
  ordered may_precede (first :: later) -> fold_right Z.add 0 (gaps first later) mod 2 = 1 ->
  exists x y, before_odd_gap (first :: later) (gaps first later) = Some x /\
    In x (first :: later) /\ In y (first :: later) /\ may_precede x y /\ gap x y mod 2 = 1 /\
    forall z, In z (first :: later) -> z = x \/ may_precede z x \/ z = y \/ may_precede y z.
Proof.
  unfold before_odd_gap. induction later as [| second rest IH]; intros first [Hfirst Hlater] Hodd; [easy |].
  cbn [gaps fold_right] in *. cbn [combine find snd].
  destruct (Z.eqb_spec (gap first second mod 2) 1) as [Hgap | Hgap].
  - exists first, second. do 5 (split; [auto using in_eq, in_cons |]).
    intros z [<- | [<- | Hz%Hlater]]; auto.
  - destruct (IH second Hlater) as (x & y & Hfound & Hx & Hy & Hxy & Hgap' & Hothers); [division |].
    exists x, y. do 5 (split; [auto using in_cons |]).
    intros z [<- | Hz]; auto.
Qed.

Lemma count_within_span default later : forall x, ordered may_precede (x :: later) ->
  Z.of_nat (length later) <= column (last (x :: later) default) - column x.
Proof.
  induction later as [| y rest IH]; intros x [Hx Hlater]; [cbn [last length]; lia |].
  change (last (x :: y :: rest) default) with (last (y :: rest) default).
  specialize (IH y Hlater). destruct (Hx y (in_eq _ _)). cbn [length]. lia.
Qed.

Section Folds.
  Context (h : helpers) (Hh : conditions h) (W : Z) (HW : 1 <= W).

  Lemma gap_parities_are_gaps later : forall x,
    ordered may_precede (x :: later) -> (forall y, In y (x :: later) -> on_board W y) ->
    gap_parities h (x :: later) = Some (gaps x later).
  Proof.
    induction later as [| y rest IH]; intros x [Hx Hlater] Hon; [reflexivity |].
    specialize (IH y Hlater (fun z Hz => Hon z (in_cons _ _ _ Hz))).
    assert (Hgap := gap_parity_ok h Hh W x y).
    destruct (ensures_elim (Hgap (Hon _ (in_eq _ _)) (Hon _ (in_cons _ _ _ (in_eq _ _))) (Hx _ (in_eq _ _))))
      as (parity & Hcall & ->).
    cbn [gap_parities] in *. now rewrite Hcall, IH.
  Qed.

  Definition balancing (b : colouring) (x : cell) : Prop := legal W b x /\ balanced W (blacken x b).
  Definition advises (b : colouring) (answer : option cell) : Prop :=
    match answer with None => balanced W b | Some x => balancing b x end.

  (** * A board with a black cell *)

  Section Marked.
    Context {b : colouring} {first : cell} {rest : list cell}.
    Context (Hpath : has_path W b) (Hcells : black_cells W b = first :: rest).
    Let last := List.last (first :: rest) first.
    Let parity := parity_from_ends first last (count W b).
    Let Hends : ends W b first last := ends_of_list Hpath Hcells.

    Lemma listed x : In x (first :: rest) <-> black W b x.
    Proof. rewrite <- Hcells. apply in_black_cells. Qed.

    Lemma spaced : ordered may_precede (first :: rest).
    Proof. rewrite <- Hcells. now apply black_cells_spaced. Qed.

    Lemma ends_may_be : may_be_ends W first last.
    Proof. destruct Hends as (Hfirst & [Hlast _] & Hspan). split; [apply Hfirst | split; [| apply Hspan]]; trivial. Qed.

    Lemma gap_parities_marked : gap_parities h (first :: rest) = Some (gaps first rest).
    Proof. apply (gap_parities_are_gaps _ _ spaced). now intros x [Hx _]%listed. Qed.

    Lemma sum_of_gaps : fold_right Z.add 0 (gaps first rest) mod 2 = parity.
    Proof. unfold parity, count. rewrite Hcells. apply gaps_telescope. Qed.

    Lemma parity_of_gaps_marked : parity_of_gaps h (first :: rest) = Some parity.
    Proof. unfold parity_of_gaps. now rewrite gap_parities_marked, <- sum_of_gaps. Qed.

    Lemma grundy_marked : ensures (grundy h W (first :: rest)) (fun xor => xor = 0 <-> balanced W b).
    Proof.
      unfold grundy. rewrite parity_of_gaps_marked. cbn [bind ensures].
      rewrite (balanced_ends Hpath Hends). apply xor_zero_iff, parity_is_a_bit.
    Qed.

    Lemma peeling_marked : ensures (wins_by_peeling h W (first :: rest)) (fun wins => wins = false <-> balanced W b).
    Proof.
      assert (Hcount : 1 <= count W b <= W).
      { pose proof (count_within_span first _ _ spaced) as Hfits. fold last in Hfits.
        destruct ends_may_be as ([_ Hfirst] & [_ Hlast] & _). unfold count. rewrite Hcells. cbn [length]. lia. }
      destruct (ensures_elim (peeled_is_lost_ok h Hh W _ _ _ ends_may_be Hcount)) as (is_lost & Hcall & Hverdict).
      unfold wins_by_peeling. fold last. rewrite <- Hcells. fold (count W b). rewrite Hcall. cbn [option_map ensures].
      rewrite (balanced_ends Hpath Hends). now destruct is_lost.
    Qed.

    Lemma margin_move_balances x : balances_in_a_margin W first last parity x -> balancing b x.
    Proof.
      intros [Hx Hwhere]. pose proof Hends as (Hfirst & Hlast & Hspan).
      assert (Hlegal : legal W b x).
      { apply (legal_iff x Hpath). split; [assumption | intros y Hy]. specialize (Hspan y Hy).
        destruct Hwhere as [[Hnear _] | [Hnear _]].
        - left. pose proof (path_passes_test Hpath first y Hfirst Hy). unfold may_precede, apart in *. lia.
        - right. pose proof (path_passes_test Hpath last y Hlast Hy). unfold may_precede, apart in *. lia. }
      split; [assumption |]. destruct Hwhere as [[[Hleft _] Hzero] | [[Hright _] Hzero]].
      - now apply (after_left_move Hends Hlegal).
      - now apply (after_right_move Hends Hlegal).
    Qed.

    Lemma gap_move_balances : parity = 1 -> xor_zero W (column first) (column last) (parity + 1) ->
      ensures (do x <- before_odd_gap (first :: rest) (gaps first rest); gap_move h (row x) (column x)) (balancing b).
    Proof.
      intros Hodd Hzero. rewrite <- sum_of_gaps in Hodd.
      destruct (odd_gap_found _ _ spaced Hodd) as (x & y & -> & Hx%listed & Hy%listed & Hxy & Hgap & Hothers).
      cbn [bind].
      destruct (ensures_elim (gap_move_ok h Hh W x y (proj1 Hx) (proj1 Hy) Hxy Hgap)) as (z & -> & Hz & Hxz & Hzy).
      assert (Hlegal : legal W b z).
      { apply (legal_iff z Hpath). split; [assumption |].
        intros other [-> | [Hleft | [-> | Hright]]]%listed%Hothers; auto; unfold may_precede in *; lia. }
      split; [assumption |]. apply (after_inner_move Hends Hlegal); [| assumption].
      apply Hends in Hx, Hy. unfold may_precede in *. lia.
    Qed.

    Lemma winning_move_marked : ensures (winning_move h W (first :: rest)) (advises b).
    Proof.
      pose proof (parity_is_a_bit first last (count W b)) as Hbit. fold parity in Hbit.
      unfold winning_move. fold last. rewrite parity_of_gaps_marked, gap_parities_marked. cbn [bind].
      destruct (ensures_elim (xor_is_zero_ok h Hh W _ _ _ ends_may_be Hbit)) as ([|] & -> & Hxor); cbn [bind].
      - now apply (balanced_ends Hpath Hends).
      - destruct (ensures_elim (gap_or_margin_ok h Hh W _ _ _ ends_may_be Hbit Hxor)) as ([|] & -> & Hmove); cbn [bind].
        + now destruct (ensures_elim (gap_move_balances (proj1 Hmove) (proj2 Hmove))) as (x & -> & Hx).
        + destruct (ensures_elim Hmove) as (x & -> & Hx). now apply margin_move_balances.
    Qed.
  End Marked.

  (** * Any board *)

  Lemma grundy_finds_balance {b} : has_path W b ->
    ensures (grundy h W (black_cells W b)) (fun xor => xor = 0 <-> balanced W b).
  Proof.
    intros Hpath. destruct (black_cells W b) eqn:Hcells; [cbn [grundy] | now apply grundy_marked].
    destruct (ensures_elim (white_is_lost_ok h Hh W HW)) as (is_lost & -> & Hverdict). cbn [bind ensures].
    rewrite (balanced_white Hcells). now destruct is_lost.
  Qed.

  Lemma peeling_finds_balance {b} : has_path W b ->
    ensures (wins_by_peeling h W (black_cells W b)) (fun wins => wins = false <-> balanced W b).
  Proof.
    intros Hpath. destruct (black_cells W b) eqn:Hcells; [unfold wins_by_peeling | now apply peeling_marked].
    destruct (ensures_elim (peeled_white_is_lost_ok h Hh W HW)) as (is_lost & -> & Hverdict). cbn [option_map ensures].
    rewrite (balanced_white Hcells). now destruct is_lost.
  Qed.

  Lemma winning_move_balances {b} : has_path W b -> ensures (winning_move h W (black_cells W b)) (advises b).
  Proof.
    intros Hpath. destruct (black_cells W b) eqn:Hcells; [cbn [winning_move] | now apply winning_move_marked].
    destruct (ensures_elim (white_is_lost_ok h Hh W HW)) as ([|] & -> & Hverdict); cbn [bind].
    - now apply (balanced_white Hcells).
    - destruct (ensures_elim (white_move_ok h Hh W HW Hverdict)) as (x & -> & Hx & Hzero).
      assert (Hlegal : legal W b x).
      { apply (legal_iff x Hpath). split; [assumption | intros y Hy%in_black_cells]. now rewrite Hcells in Hy. }
      split; [| apply (after_opening Hcells)]; assumption.
  Qed.

  Theorem balanced_is_lost {b} : has_path W b -> (balanced W b <-> lost W b) /\ (~ balanced W b <-> won W b).
  Proof.
    revert b. apply (kernel_is_lost W (balanced W) (every_move_unbalances W)). intros b Hpath.
    destruct (ensures_elim (winning_move_balances Hpath)) as ([x |] & _ & Hadvice); [right; exists x | left]; trivial.
  Qed.

  (** * The three claims *)

  Theorem grundy_is_right b : has_path W b ->
    exists xor, grundy h W (black_cells W b) = Some xor /\ (xor <> 0 <-> won W b) /\ (xor = 0 <-> lost W b).
  Proof.
    intros Hpath. destruct (ensures_elim (grundy_finds_balance Hpath)) as (xor & Hcall & Hxor).
    exists xor. pose proof (balanced_is_lost Hpath). tauto.
  Qed.

  Theorem peeling_is_right b : has_path W b ->
    exists wins, wins_by_peeling h W (black_cells W b) = Some wins /\
      (wins = true <-> won W b) /\ (wins = false <-> lost W b).
  Proof.
    intros Hpath. destruct (ensures_elim (peeling_finds_balance Hpath)) as (wins & Hcall & Hwins).
    exists wins. rewrite <- not_false_iff_true. pose proof (balanced_is_lost Hpath). tauto.
  Qed.

  Theorem winning_move_is_right b : has_path W b ->
    (lost W b -> winning_move h W (black_cells W b) = Some None) /\
    (won W b -> exists x, winning_move h W (black_cells W b) = Some (Some x) /\ legal W b x /\ lost W (blacken x b)).
  Proof.
    intros Hpath. pose proof (never_won_and_lost W b) as Hexclusive.
    destruct (ensures_elim (winning_move_balances Hpath)) as ([x |] & -> & Hadvice).
    - destruct Hadvice as [Hlegal Hbalanced].
      assert (Hlost : lost W (blacken x b)) by now apply (balanced_is_lost (proj2 Hlegal)).
      pose proof (by_some_move W b x Hlegal Hlost). split; [tauto | eauto].
    - assert (lost W b) by now apply (balanced_is_lost Hpath).
      tauto.
  Qed.
End Folds.
