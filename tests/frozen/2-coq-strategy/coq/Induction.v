(** The induction on the moves: if the obligations hold, the machine wins every game of the claim. *)

From Coq Require Import ZArith List Bool Lia ZifyBool.
From Charos Require Import Rules Machine Formulas Scenes Loops Grids Obligations.
Import ListNotations.
Open Scope Z_scope.

Definition extends (u later : list table) : Prop := exists more, later = u ++ more.

Lemma extends_itself u : extends u u.
Proof. exists []. now rewrite app_nil_r. Qed.

Lemma extends_further u later more : extends u later -> extends u (later ++ more).
Proof. intros [between ->]. exists (between ++ more). now rewrite app_assoc. Qed.

#[local] Hint Resolve extends_itself extends_further : core.

Lemma value_new u new later k p :
  extends (u ++ new) later -> (k < length new)%nat -> value later (Unknown (length u + k)) p = nth k new (fun _ => 0) p.
Proof. intros [more ->] H. cbn. now rewrite <- app_assoc, app_nth2_plus, app_nth1. Qed.

(** A goal that has been shown may be assumed from then on. *)
Lemma establish u sc s v f (P : Prop) :
  fits u sc s v -> valid (Obligation sc f) -> (forall more p, is_true (u ++ more) f p <-> P) ->
    P /\ fits u (assume f sc) s v.
Proof.
  intros Hfits H%(discharge _ _ _ _ Hfits _ 0 0) Hmeans. rewrite <- (app_nil_r u), Hmeans in H.
  split; [assumption |]. apply fits_assume; [assumption |]. intros more p. now apply Hmeans.
Qed.

Lemma routine_returns u sc s v r l start :
  returns (run (body r) l start) s -> fits u sc s v -> valid (Obligation sc (does_not_fail r sc)) ->
  returns (perform r l start) s /\ fits u (assume (does_not_fail r sc) sc) s v.
Proof.
  intros Hrun Hfits Hvalid.
  destruct (establish _ _ _ _ _ (holds s [] (raises r) || holds s [] (strays r) = false) Hfits Hvalid) as [E H].
  - intros more p. unfold does_not_fail. autorewrite with truth. rewrite !(true_own _ _ _ _ Hfits). lia.
  - split; [| assumption]. eapply returns_and_then; [exact Hrun |]. rewrite E. apply returns_answer.
Qed.

Lemma same_block_equal a b : same_block a b = true -> a = b.
Proof. destruct a as [[] [] [] []], b as [[] [] [] []]; easy. Qed.

Section Game.
  Variables (m : machine) (c : claim) (clauses : list term) (height width : Z).
  Let sizes : list table := [fun _ => height; fun _ => width].

  (** What holds after [init]. *)
  Variables (started : scene) (u0 : list table) (kept v0 : store).
  Hypothesis Hstarted : fits u0 started kept v0.
  Hypothesis Hsizes : extends sizes u0.
  Hypothesis Hcovers : covers c height width.
  Hypothesis Hboard : 1 <= height /\ 1 <= width.

  Definition ghosts_of (g : grid) (k : nat) : list table :=
    [fun p => if g (2 * nth 0 p 0) (2 * nth 1 p 0) then 1 else 0; fun _ => Z.of_nat k].

  Definition invariant_holds (g : grid) (k : nat) (values : list table) : Prop :=
    all_hold (combine (variables_of m) values ++ combine [filled; turn] (ghosts_of g k) ++ v0) clauses.

  Lemma invariant_shown u sc s v r after ghosts g k :
    extends u0 u -> fits u sc s v -> describes u (own after) s -> Forall2 (denotes u) ghosts (ghosts_of g k) ->
    valid (Obligation sc (holds_when_due m clauses started r after ghosts)) -> invariant_holds g k (state_after m r s).
  Proof.
    intros [more ->] Hfits Hafter Hghosts. eapply clauses_shown; [exact Hfits |].
    apply describes_more; [now apply denotes_terms |]. apply describes_more; [assumption |].
    apply describes_later, Hstarted.
  Qed.

  Section Turn.
    Variables (g : grid) (k : nat).
    Let u1 := u0 ++ ghosts_of g k.
    Let is_free := is_free height width g.

    Lemma value_sides u p : extends u1 u -> value u rows p = height /\ value u columns p = width.
    Proof. intros [more ->]. subst u1. now destruct Hsizes as [? ->]. Qed.

    Lemma value_turns u p : extends u1 u -> value u (turns started) p = Z.of_nat k.
    Proof. intro H. unfold turns. rewrite <- (fits_count _ _ _ _ Hstarted). apply (value_new _ _ _ 1 [] H). auto. Qed.

    Lemma value_filled u p r c' : extends u1 u ->
      value u (is_filled started r c') p = if g (2 * value u r p) (2 * value u c' p) then 1 else 0.
    Proof.
      intro H. unfold is_filled. rewrite <- (fits_count _ _ _ _ Hstarted), <- (Nat.add_0_r (length u0)), value_at.
      rewrite (value_new _ _ _ 0 _ H); cbn [ghosts_of length]; [reflexivity | lia].
    Qed.

    Lemma true_unfilled u p r c' : extends u1 u ->
      is_true u (~ is_filled started r c') p <-> g (2 * value u r p) (2 * value u c' p) = None.
    Proof.
      intro H. rewrite true_not. unfold is_true. rewrite value_filled by assumption. destruct (g _ _); intuition easy.
    Qed.

    Lemma true_on_board u p r c' : extends u1 u ->
      is_true u (is_on_board r c') p <-> 0 <= value u r p < height /\ 0 <= value u c' p < width.
    Proof. intros []%(value_sides _ p). unfold is_on_board. autorewrite with truth. lia. Qed.

    Lemma true_vacant u p r c' :
      extends u1 u -> is_true u (is_vacant started r c') p <-> is_free (value u r p) (value u c' p).
    Proof.
      intro H. unfold is_vacant, is_free, Grids.is_free. rewrite true_and, true_on_board, true_unfilled; tauto.
    Qed.

    Lemma value_spare u sc s v r c' more p (later := (u ++ [fun _ => r; fun _ => c']) ++ more) : fits u sc s v ->
      value later (unknown (declared sc)) p = r /\ value later (unknown (declared sc + 1)) p = c'.
    Proof.
      intros <-%fits_count. rewrite <- (Nat.add_0_r (length u)) at 1.
      split; apply (value_new u [fun _ => r; fun _ => c']); subst later; cbn; auto.
    Qed.

    Lemma fits_spare u sc s v r c' : extends u1 u -> fits u sc s v -> is_free r c' ->
      exists w, fits (u ++ [fun _ => r; fun _ => c']) (with_spare started sc) s w.
    Proof.
      intros Hu Hfits Hfree. eexists. apply fits_assume; [apply (fits_haunt _ _ _ _ Hfits _ [_; _]) |].
      intros more p. apply true_vacant; [auto |]. now destruct (value_spare _ _ _ _ r c' more p Hfits) as [-> ->].
    Qed.

    Lemma fits_when_due values r c' :
      length values = length (variables_of m) -> invariant_holds g k values -> Z.of_nat k < height * width ->
        is_free r c' ->
      exists u v, extends u1 u /\ fits u (block_is_due m c clauses started) (combine (variables_of m) values ++ kept) v.
    Proof.
      intros Hcount Hinvariant Hturn Hfree. unfold block_is_due. rewrite <- Hcount.
      pose proof (fits_declare _ _ _ _ (fits_haunt _ _ _ _ Hstarted [filled; turn] (ghosts_of g k))
        (variables_of m) values) as H.
      fold u1 in H. induction corners as [| o others (u & v & Hu & IH)]; cbn [fold_right].
      - edestruct (fits_spare (u1 ++ values)) as [w Hw];
          [auto | | exact Hfree | do 2 eexists; split; [| exact Hw]; auto].
        apply fits_assume; [apply fits_learn; [apply fits_learn; [exact H |] |] |].
        + eapply clauses_known; [apply H | auto].
        + repeat constructor; intros more p; autorewrite with truth; rewrite value_turns by auto;
            destruct (value_sides ((u1 ++ values) ++ more) p) as [-> ->]; auto. nia.
        + intros more p. unfold turn_fits. destruct Hcovers as (_ & _ & Hlargest).
          destruct (largest c) as [[a b] |]; autorewrite with truth; rewrite ?value_turns by auto; nia.
      - destruct (fits_ghost_ordering _ _ _ _ o IH) as (more & w & Hw). exists (u ++ more), w. auto.
    Qed.

    Lemma true_first_touch u p blocks b r c' : extends u1 u -> In b blocks ->
      is_true u (first_touch started blocks r c') p ->
        first_touch_is_white height width g b (value u r p) (value u c' p).
    Proof.
      intros Hu Hb H down across Hdown Hacross Hblack.
      assert (Hbeside :
        forall x step, value u (if step =? 0 then x else x + number step)%formula p = value u x p + step)
        by (intros x step; destruct (step =? 0) eqn:?; autorewrite with truth; lia).
      eapply true_all in H; [| apply (in_map _ _ (down, across)), filter_In; split].
      - cbv beta iota in H. now rewrite true_not, !true_and, !true_vacant, !Hbeside in H.
      - now apply in_prod.
      - apply existsb_exists. eauto.
    Qed.

    Lemma one_move blocks r a b l values :
      Forall valid (of_move m c clauses started blocks r a) -> In b blocks ->
      length values = length (variables_of m) -> invariant_holds g k values ->
      Z.of_nat k < height * width -> (exists y x, is_free y x) ->
      exists s row column,
        returns (perform r l (combine (variables_of m) values ++ kept)) s /\
        eval s [] (fst (move r)) = 2 * row /\ eval s [] (snd (move r)) = 2 * column /\
        is_free row column /\ first_touch_is_white height width g b row column /\
        forall y x, is_free y x -> ~ (y = row /\ x = column) ->
          invariant_holds (place b (2 * row) (2 * column) g) (S k) (state_after m r s).
    Proof.
      intros Hvalid Hb Hcount Hinvariant Hturn (y0 & x0 & Hspare).
      destruct (fits_when_due values y0 x0) as (u2 & v2 & Hu2 & Hdue); try assumption.
      unfold of_move in Hvalid. apply Forall_app in Hvalid as [Hbody Hvalid].
      destruct (through_ends _ _ _ _ _ _ l Hdue Hbody) as (s & Hrun & more & v & Hended).
      assert (Hu : extends u1 (u2 ++ more)) by auto. revert Hu Hended Hvalid.
      generalize (u2 ++ more) (snd (through (heads a) (body r) (block_is_due m c clauses started))).
      intros u ended Hu Hended Hvalid. cbn [in_turn fst snd app] in Hvalid. rewrite !Forall_cons_iff in Hvalid.
      destruct Hvalid as (Hreturns & Heven & Hinside & Hunfilled & Htouch & Hkept & _).
      pose proof (value_own _ _ _ _ Hended) as Hread.
      set (row := eval s [] (fst (played a))). set (column := eval s [] (snd (played a))).
      destruct (routine_returns _ _ _ _ _ _ _ Hrun Hended Hreturns) as [Hperform H1].
      edestruct (establish _ _ _ _ _
        (eval s [] (fst (move r)) = 2 * row /\ eval s [] (snd (move r)) = 2 * column) H1 Heven)
        as [[Hrow Hcolumn] H2]; [intros; autorewrite with truth; now rewrite !Hread |].
      edestruct (establish _ _ _ _ _ (0 <= row < height /\ 0 <= column < width) H2 Hinside) as [Hon_board H3];
        [intros; now rewrite true_on_board, !Hread by auto |].
      edestruct (establish _ _ _ _ _ (g (2 * row) (2 * column) = None) H3 Hunfilled) as [Hnone H4];
        [intros; now rewrite true_unfilled, !Hread by auto |].
      exists s, row, column. do 3 (split; [assumption |]). split; [unfold is_free, Grids.is_free; tauto |]. split.
      - apply (discharge _ _ _ _ H4 _ 0 0), (true_first_touch _ _ _ b) in Htouch; try assumption.
        now rewrite <- (app_nil_r u), !Hread in Htouch.
      - intros y x Hfree Hanother. destruct (fits_spare _ _ _ _ y x Hu H4 Hfree) as [w H5].
        eapply (invariant_shown (u ++ [fun _ => y; fun _ => x])); [| | apply describes_later, Hended | | exact Hkept].
        + destruct Hu as [? ->]. subst u1. auto.
        + apply fits_assume; [exact H5 |]. intros later p. autorewrite with truth.
          destruct (value_spare _ _ _ _ y x later p H4) as [-> ->]. now rewrite <- app_assoc, !Hread.
        + repeat constructor; intros later p; [| rewrite value_plus, value_turns, value_number by auto; lia].
          unfold disjunction, conjunction. rewrite !value_choice, !value_binary, !value_number, value_filled by auto.
          rewrite <- app_assoc, !Hread. fold row column. cbn [value apply].
          destruct (place_cases b (2 * row) (2 * column) g (2 * nth 0 p 0) (2 * nth 1 p 0)) as [(? & ? & ->) | [? ->]];
            destruct (g (2 * nth 0 p 0) _), (nth 0 p 0 =? row) eqn:?, (nth 1 p 0 =? column) eqn:?; cbn [Z.eqb]; lia.
    Qed.
  End Turn.

  Lemma case_of b : allows c b = true -> forall cases advices,
    Forall valid (of_cases m c clauses started cases advices) ->
    existsb (fun case => existsb (same_block b) (fst case)) cases = true ->
    exists blocks r allowed a, find (fun case => existsb (same_block b) (fst case)) cases = Some (blocks, r) /\
      In b allowed /\ Forall valid (of_move m c clauses started allowed r a).
  Proof.
    intro Hallowed. induction cases as [| [blocks r] rest IH]; intro advices; [discriminate |].
    cbn [of_cases existsb find fst]. intros [Hfirst Hrest]%Forall_app.
    destruct (existsb (same_block b) blocks) eqn:E; [intros _ | eauto].
    apply existsb_exists in E as (? & Hin & <-%same_block_equal).
    assert (Hb : In b (filter (allows c) blocks)) by now apply filter_In.
    destruct (filter (allows c) blocks); [destruct Hb | eauto 8].
  Qed.

  Variable advices : list advice.
  Hypothesis Hcases : Forall valid (of_cases m c clauses started (on_blocks m) advices).
  Hypothesis Hanswers : answers_every_block m c = true.

  Lemma has_a_case b :
    allows c b = true -> existsb (fun case => existsb (same_block b) (fst case)) (on_blocks m) = true.
  Proof.
    intro Hb. apply (proj1 (forallb_forall _ _) Hanswers b), filter_In. split; [| assumption].
    destruct b as [[] [] [] []]; cbn; auto 20.
  Qed.

  Theorem survives_the_rest l0 blocks : forall l values g k,
    Forall (fun b => allows c b = true) blocks -> Z.of_nat (k + length blocks) = height * width ->
    orderly height width g k -> length values = length (variables_of m) ->
    (blocks <> [] -> invariant_holds g k values) ->
    survives (strategy_of m l0) height width (l, kept, values) g blocks.
  Proof.
    induction blocks as [| b later IH]; intros l values g k Hallowed Htotal Hgrid Hcount Hinvariant; [exact I |].
    apply Forall_cons_iff in Hallowed as [Hb Hlater]. cbn [length] in Htotal.
    destruct (case_of b Hb _ _ Hcases (has_a_case b Hb)) as (? & r & allowed & a & Hfind & Hin & Hvalid).
    destruct (one_move g k allowed r a b (for_now l) values Hvalid Hin Hcount)
      as (s & row & column & Hreturns & Hrow & Hcolumn & Hfree & Htouch & Hkept);
      [now apply Hinvariant | lia | apply (some_slot_is_free _ _ _ k); easy || lia |].
    pose proof (orderly_move _ _ _ _ _ _ _ Hgrid Hfree Htouch) as Hafter.
    exists (2 * row), (2 * column), (for_later l, kept, state_after m r s). split; [| split; [| split]].
    - cbn [receive_block strategy_of]. rewrite Hfind, <- Hrow, <- Hcolumn.
      eapply returns_and_then; [exact Hreturns | apply returns_answer].
    - destruct Hfree as (? & ? & ?). repeat split; try lia; [now exists row | now exists column | assumption].
    - intros y z. eapply no_black_window, Hafter.
    - apply (IH _ _ _ (S k)); [assumption | lia | assumption | apply count_of_values |].
      intro Hmore. destruct later; [easy |]. cbn [length] in Htotal.
      destruct (some_slot_is_free height width _ _ (proj2 Hboard) Hafter) as (y & z & ? & ? & []%filled_after); [lia |].
      now apply (Hkept y z).
  Qed.
End Game.

Lemma is_game_allowed c height width blocks :
  is_game (task c) height width blocks -> Forall (fun b => allows c b = true) blocks.
Proof.
  unfold allows. intros (_ & _ & _ & H).
  destruct (task c); (eapply Forall_impl; [| apply H]); cbv beta; lia.
Qed.

Lemma is_board_true c height width blocks more p : is_game (task c) height width blocks -> covers c height width ->
  is_true ([fun _ => height; fun _ => width] ++ more) (is_board c) p.
Proof.
  intros (_ & _ & _ & Hgame) (? & ? & Hlargest). unfold is_board. rewrite !true_and. split; [| split; [| split]].
  1, 2: rewrite true_not, true_less; cbn; lia.
  - destruct (largest c) as [[a b] |]; [| discriminate]. rewrite true_and, !true_not, !true_less. cbn. lia.
  - destruct (task c); try discriminate; rewrite ?true_and, !true_equal; cbn -[Z.modulo]; [apply Hgame |].
    destruct Hgame as (_ & ? & [half ->] & _). now rewrite Z.mul_comm, Z.mod_mul in *.
Qed.

Theorem obligations_suffice m c i : answers_every_block m c = true -> Forall valid (obligations m c i) ->
  forall l height width blocks, is_game (task c) height width blocks -> covers c height width ->
  wins (strategy_of m l) height width blocks.
Proof.
  intros Hanswers Hvalid l height width blocks Hgame Hcovers.
  apply Forall_app in Hvalid as [Hbody [Hreturns [Hstart Hcases]%Forall_cons_iff]%Forall_cons_iff].
  pose (sizes := [fun _ => height; fun _ => width] : list table).
  edestruct (through_ends (in_init i) (body (on_init m)) sizes) with (l := for_now l)
    as (kept & Hrun & more & v & Hended); [| exact Hbody |].
  { apply fits_assume; [| intros more p; now apply (is_board_true c _ _ blocks)].
    apply (fits_declare [] (Scene 0 [] [] [] []) [] []) with (new := sizes). repeat constructor. }
  destruct (routine_returns _ _ _ _ _ _ _ Hrun Hended Hreturns) as [Hperform Hstarted].
  exists (for_later l, kept, state_after m (on_init m) kept). split.
  - eapply returns_and_then; [exact Hperform | apply returns_answer].
  - pose proof (is_game_allowed _ _ _ _ Hgame). destruct Hgame as (? & ? & ? & _).
    eapply (survives_the_rest m c _ height width _ _ _ _ Hstarted) with (k := O);
      eauto using orderly_empty, count_of_values.
    intros _. eapply (invariant_shown _ _ _ _ _ _ Hstarted); [auto | exact Hstarted | apply Hstarted | | exact Hstart].
    repeat constructor.
Qed.
