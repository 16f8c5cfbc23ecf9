(** The induction on the moves: if the obligations hold, the machine wins every game of the claim. *)

From Coq Require Import ZArith List Bool Lia ZifyBool.
From Charos Require Import Rules Machine Formulas Counting Facts Scenes Loops Grids Ghosts Obligations.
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

Lemma is_game_allowed c height width blocks b :
  is_game (task c) height width blocks -> In b blocks -> allows c b = true.
Proof.
  unfold allows. intros (_ & _ & _ & H). revert b. apply Forall_forall.
  destruct (task c); (eapply Forall_impl; [| apply H]); cbv beta; try lia.
  intros b Hb. apply existsb_exists. exists b. split; [assumption | now destruct b as [[] [] [] []]].
Qed.

Lemma room_for height width s past b later :
  is_game s height width (past ++ b :: later) -> Z.of_nat (length past) < height * width.
Proof. intros (_ & _ & H & _). rewrite length_of_both in H. cbn [length] in H. lia. Qed.

Lemma value_beside u p x step : value u (beside x step) p = value u x p + step.
Proof. unfold beside. destruct (step =? 0) eqn:?; autorewrite with truth; lia. Qed.

Lemma is_at_risk blocks b down across : In b blocks -> In down steps -> In across steps ->
  shows_only_black down across b = true -> In (down, across) (at_risk blocks).
Proof. intros. apply filter_In. split; [now apply in_prod | apply existsb_exists; eauto]. Qed.

Section Game.
  Variables (m : machine) (c : claim) (clauses : list term) (uses_colours : bool) (height width : Z).
  Let sizes : list table := [fun _ => height; fun _ => width].

  (** What holds after [init]. *)
  Variables (started : scene) (u0 : list table) (kept v0 : store).
  Hypothesis Hstarted : fits u0 started kept v0.
  Hypothesis Hsizes : extends sizes u0.
  Hypothesis Hcovers : covers c height width.
  Hypothesis Hboard : 1 <= height /\ 1 <= width.

  (** When the blocks of [past] have made the grid [g]. *)
  Definition ghosts_of (g : grid) (past : list block) (w : table) : list table :=
    [filled_on g; fun _ => Z.of_nat (length past); w;
     fun p => left_in_row width g (nth 0 p 0); fun p => left_in_column height g (nth 0 p 0)] ++
    for_tiles (black_on g) ++ for_tiles (fun i j _ => whites_in past i j).

  Definition holds_with (g : grid) (past : list block) (w : table) (values : list table) : Prop :=
    all_hold (combine (variables_of m) values ++ combine ghosts (ghosts_of g past w) ++ v0) clauses.

  (** The hypothesis of the induction: there is a witness with which the clauses hold. *)
  Definition invariant_holds (g : grid) (past : list block) (values : list table) : Prop :=
    exists w, holds_with g past w values.

  Lemma describes_view u state values of_ghosts tables :
    extends u0 u -> Forall2 (denotes u) state values -> Forall2 (denotes u) of_ghosts tables ->
    describes u (view m started state of_ghosts) (combine (variables_of m) values ++ combine ghosts tables ++ v0).
  Proof. intros [more ->] ? ?. do 2 (apply describes_more; [assumption |]). apply describes_later, Hstarted. Qed.

  Lemma invariant_shown u sc s v r after of_ghosts g past w :
    extends u0 u -> fits u sc s v -> describes u (own after) s -> Forall2 (denotes u) of_ghosts (ghosts_of g past w) ->
    valid (Obligation sc (holds_when_due m clauses started r after of_ghosts)) ->
    invariant_holds g past (state_after m r s).
  Proof.
    intros Hu Hfits Hafter Hghosts Hvalid. exists w. eapply clauses_shown; [exact Hfits | | exact Hvalid].
    apply describes_view; [assumption | now apply denotes_terms | assumption].
  Qed.

  Lemma denotes_at_first new_witness w :
    denotes u0 new_witness w -> Forall2 (denotes u0) (ghosts_at_first new_witness) (ghosts_of empty [] w).
  Proof.
    intro Hw. destruct Hsizes as [? ->]. repeat constructor; [assumption | |]; intros later p.
    - now rewrite row_at_first by lia.
    - now rewrite column_at_first by lia.
  Qed.

  Section Turn.
    (** The block [b] is due. *)
    Variables (g : grid) (past : list block) (b : block) (to_come : list block) (w : table).
    Hypothesis Hgame : is_game (task c) height width (past ++ b :: to_come).
    Hypothesis Hgrid : orderly height width g (length past).

    Let plain : list table := [filled_on g; fun _ => Z.of_nat (length past); w].
    Let of_tiles : list table :=
      for_tiles (black_on g) ++ for_tiles (fun i j _ => whites_in past i j) ++
      for_tiles (fun i j _ => blackness (tile b i j)).
    Let new := plain ++ tables_on height width g each_row ++ tables_on height width g each_column ++ of_tiles.
    Let u1 := u0 ++ new.
    Let is_free := is_free height width g.

    Lemma value_ghost j u p :
      extends u1 u -> (j < 21)%nat -> value u (Unknown (declared started + j)) p = nth j new (fun _ => 0) p.
    Proof. rewrite <- (fits_count _ _ _ _ Hstarted). apply value_new. Qed.

    Lemma value_sides u p : extends u1 u -> value u rows p = height /\ value u columns p = width.
    Proof. intros [more ->]. subst u1. now destruct Hsizes as [? ->]. Qed.

    Lemma value_turns u p : extends u1 u -> value u (turns started) p = Z.of_nat (length past).
    Proof. intro H. apply (value_ghost 1 u [] H). lia. Qed.

    Lemma value_filled u p : extends u1 u -> value u (Unknown (declared started)) p = filled_on g p.
    Proof. intro H. rewrite <- (Nat.add_0_r (declared started)). apply (value_ghost 0 u p H). lia. Qed.

    Lemma value_row_count u p : extends u1 u -> value u (row_count started) p = left_in_row width g (nth 0 p 0).
    Proof. intro H. rewrite <- (length_of_row height). apply (value_ghost 3 u [_] H). lia. Qed.

    Lemma value_column_count u p :
      extends u1 u -> value u (column_count started) p = left_in_column height g (nth 0 p 0).
    Proof. intro H. rewrite <- (length_of_column _ width). apply (value_ghost 6 u [_] H). lia. Qed.

    Section Tile.
      Variables (u : list table) (i j : Z).
      Hypotheses (Hu : extends u1 u) (Hi : 0 <= i <= 1) (Hj : 0 <= j <= 1).

      Local Ltac by_place :=
        unfold blacks, whites, due_tile, of_tile; rewrite ?value_at, value_ghost by (assumption || lia);
        assert (i = 0 \/ i = 1) as [-> | ->] by lia; assert (j = 0 \/ j = 1) as [-> | ->] by lia; reflexivity.

      Lemma value_blacks p : value u (blacks started i j) p = black_on g i j p.
      Proof. by_place. Qed.

      Lemma value_whites p : value u (whites started i j) p = whites_in past i j.
      Proof. by_place. Qed.

      Lemma value_due_tile p : value u (due_tile started i j) p = blackness (tile b i j).
      Proof. by_place. Qed.

      Lemma value_whites_after p : value u (whites_after started i j) p = whites_in (past ++ [b]) i j.
      Proof.
        unfold whites_after. rewrite value_plus, value_choice, value_whites, value_due_tile, whites_in_both.
        cbn [whites_in white_at fold_right]. now destruct (tile b i j).
      Qed.
    End Tile.

    Lemma denotes_now u : extends u1 u -> Forall2 (denotes u) (ghosts_now started) (ghosts_of g past w).
    Proof.
      intro H. apply Forall2_app; [| apply Forall2_app; apply for_tiles_related; intros i j Hi Hj later p].
      - repeat constructor; intros later p; auto using value_filled, value_turns, value_row_count, value_column_count.
        apply (value_ghost 2); [auto | lia].
      - auto using value_blacks.
      - auto using value_whites.
    Qed.

    Lemma denotes_after u row column r c' new_witness w' :
      extends u1 u -> is_free r c' -> denotes u row (fun _ => r) -> denotes u column (fun _ => c') ->
      denotes u new_witness w' ->
      Forall2 (denotes u) (ghosts_after started row column new_witness)
                          (ghosts_of (place b (2 * r) (2 * c') g) (past ++ [b]) w').
    Proof.
      intros Hu Hfree Hrow Hcolumn Hw.
      apply Forall2_app; [repeat constructor | apply Forall2_app; apply for_tiles_related; intros i j Hi Hj];
        intros later p.
      - unfold disjunction, conjunction, is_filled.
        rewrite value_choice, value_if_equal, value_binary, Hrow, Hcolumn, value_at, value_filled by auto.
        unfold filled_on. rewrite is_empty_after. cbn.
        now destruct is_empty, (nth 0 p 0 =? r), (nth 1 p 0 =? c').
      - rewrite value_plus, value_turns, value_number, last_length by auto. lia.
      - apply Hw.
      - now rewrite value_if_equal, value_minus, Hrow, value_row_count, (row_after height) by auto.
      - now rewrite value_if_equal, value_minus, Hcolumn, value_column_count, (column_after _ width) by auto.
      - unfold conjunction.
        rewrite value_choice, value_if_equal, value_binary, Hrow, Hcolumn, value_due_tile, value_blacks, black_after
          by auto.
        cbn [value apply]. now destruct (nth 0 p 0 =? r), (nth 1 p 0 =? c').
      - auto using value_whites_after.
    Qed.

    Lemma fits_haunted : exists v, fits u1 (haunted started) kept v.
    Proof.
      assert (Hghosts : describes (u0 ++ plain) [(N, Unknown 0); (M, Unknown 1); (filled, Unknown (declared started))]
                                  (board height width g)).
      { rewrite <- (fits_count _ _ _ _ Hstarted). repeat constructor; intros later p.
        1, 2: now destruct Hsizes as [? ->].
        rewrite <- (Nat.add_0_r (length u0)). apply (value_new u0 plain); cbn; auto. }
      eexists. unfold u1, new. rewrite !app_assoc. eapply fits_haunt with (new := of_tiles).
      apply fits_ghost_ordering; [| now apply describes_later]. apply fits_ghost_ordering; [| assumption].
      apply (fits_haunt _ _ _ _ Hstarted _ plain).
    Qed.

    Lemma true_unfilled u p r c' : extends u1 u ->
      is_true u (~ is_filled started r c') p <-> g (2 * value u r p) (2 * value u c' p) = None.
    Proof.
      intro H. rewrite true_not, <- is_empty_true. unfold is_true, is_filled.
      rewrite value_at, value_filled by assumption. unfold filled_on. cbn [values map nth]. destruct is_empty; lia.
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
      exists v', fits (u ++ [fun _ => r; fun _ => c']) (with_spare started sc) s v'.
    Proof.
      intros Hu Hfits Hfree. eexists. apply fits_assume; [apply (fits_haunt _ _ _ _ Hfits _ [_; _]) |].
      intros more p. apply true_vacant; [auto |]. now destruct (value_spare _ _ _ _ r c' more p Hfits) as [-> ->].
    Qed.

    Lemma true_counts_fit u p : extends u1 u -> is_true u (counts_fit c started) p.
    Proof.
      intro Hu. unfold counts_fit. destruct Hcovers as (_ & _ & Hlargest).
      destruct (largest c) as [[most_rows most_columns] |]; [| discriminate].
      assert (Z.of_nat (length past) < most_rows * most_columns) by (pose proof (room_for _ _ _ _ _ _ Hgame); nia).
      apply true_all. intros ? (count & <- & Hcount)%in_map_iff. autorewrite with truth.
      destruct Hcount as [<- | Hcount].
      - rewrite value_turns by assumption. lia.
      - revert count Hcount. refine (for_tiles_all _ _ _). intros i j Hi Hj.
        rewrite value_whites by assumption. pose proof (whites_in_range past i j). lia.
    Qed.

    Lemma true_is_due u p : extends u1 u -> is_true u (is_due started b) p.
    Proof.
      intro Hu. apply true_all. refine (for_tiles_all _ _ _). intros i j Hi Hj.
      pose proof (value_due_tile u i j Hu Hi Hj p) as E.
      destruct (tile b i j); rewrite ?true_not; unfold is_true; now rewrite E.
    Qed.

    Lemma value_quota u p : extends u1 u -> value u quota p = height / 2 * (height / 2).
    Proof. intros [E _]%(value_sides _ p). unfold quota. now rewrite value_times, value_binary, E. Qed.

    Lemma block_facts_known u blocks : extends u1 u -> In b blocks -> Forall (known u) (block_facts c started blocks).
    Proof.
      intros Hu Hb. constructor.
      - intros more p. apply (true_any _ _ (is_due started b)); auto using in_map, true_is_due.
      - destruct (task c); repeat constructor; intros more p.
        + apply true_all. refine (for_tiles_all _ _ _). intros i j Hi Hj.
          rewrite true_not, true_less, value_quota, value_whites_after by auto.
          apply Z.nlt_ge, (within_quota _ width _ to_come). now rewrite <- app_assoc.
        + rewrite true_equal, !(value_times _ _ _ (number 4)), value_quota, value_times by auto.
          destruct (value_sides (u ++ more) p) as [-> ->]; [auto |]. eapply quota_is_a_quarter, Hgame.
    Qed.

    Lemma fits_when_due blocks values r c' :
      In b blocks -> length values = length (variables_of m) -> holds_with g past w values -> is_free r c' ->
      exists u v,
        extends u1 u /\ fits u (block_is_due m c clauses started blocks) (combine (variables_of m) values ++ kept) v.
    Proof.
      intros Hb Hcount Hinvariant Hfree. pose proof (room_for _ _ _ _ _ _ Hgame) as Hturn.
      unfold block_is_due. rewrite <- Hcount.
      destruct fits_haunted as [v1 Hhaunted]. pose proof (fits_declare _ _ _ _ Hhaunted (variables_of m) values) as H.
      induction corners as [| o others (u & v & Hu & IH)]; cbn [fold_right].
      - edestruct (fits_spare (u1 ++ values)) as [v Hv];
          [auto | | exact Hfree | do 2 eexists; split; [| exact Hv]; auto].
        apply fits_assume; [apply fits_learn; [apply fits_learn; [apply fits_learn; [exact H |] |] |] |].
        + eapply clauses_known; [| intros; exact Hinvariant].
          apply describes_view; [unfold u1; auto | | apply denotes_now; auto].
          rewrite <- (fits_count _ _ _ _ Hhaunted). apply denotes_unknowns.
        + repeat constructor; intros more p; autorewrite with truth; rewrite value_turns by auto;
            destruct (value_sides ((u1 ++ values) ++ more) p) as [-> ->]; auto. nia.
        + apply block_facts_known; auto.
        + intros more p. apply true_counts_fit; auto.
      - do 2 eexists. split; [| eapply fits_ghost_ordering with (l := no_luck); apply IH]. auto.
    Qed.

    Lemma true_first_touch u p blocks r c' : extends u1 u -> In b blocks ->
      is_true u (first_touch started blocks r c') p ->
        first_touch_is_white height width g b (value u r p) (value u c' p).
    Proof.
      intros Hu Hb H down across Hdown Hacross Hblack.
      eapply true_all in H; [| now apply (in_map _ _ (down, across)), (is_at_risk _ b)].
      cbv beta iota in H. now rewrite true_not, !true_and, !true_vacant, !value_beside in H.
    Qed.

    Lemma true_is_black u p r c' i j : extends u1 u -> 0 <= i <= 1 -> 0 <= j <= 1 ->
      g (2 * value u r p + i) (2 * value u c' p + j) = Some Black -> is_true u (is_black started r c' i j) p.
    Proof.
      intros Hu Hi Hj Hblack.
      destruct (slot_is_filled _ _ _ _ (value u r p) (value u c' p) i j Hgrid Hi Hj) as [? Hfilled]; [congruence |].
      unfold is_black. rewrite !true_and, true_on_board by assumption. split; [assumption | split].
      - intro Hzero. apply Hfilled, true_unfilled, true_not; auto.
      - unfold is_true. rewrite value_at, value_blacks by assumption.
        unfold black_on. cbn [values map nth]. now rewrite Hblack.
    Qed.

    Lemma true_no_black_window u p blocks r c' : extends u1 u -> In b blocks ->
      is_true u (no_black_window started blocks r c') p -> completes_no_window g b (value u r p) (value u c' p).
    Proof.
      intros Hu Hb H down across Hdown Hacross Hblack Hothers.
      eapply true_all in H; [| now apply (in_map _ _ (down, across)), (is_at_risk _ b)].
      apply true_not in H. apply H, true_all. intros ? ([y x] & <- & Hcell%Hothers)%in_map_iff.
      pose proof (Z.div_mod y 2). pose proof (Z.mod_pos_bound y 2).
      pose proof (Z.div_mod x 2). pose proof (Z.mod_pos_bound x 2).
      apply true_is_black; [assumption | lia .. |]. rewrite !value_beside, <- Hcell. f_equal; lia.
    Qed.

    Lemma true_window_rule u p blocks r c' : extends u1 u -> In b blocks ->
      is_true u (window_rule uses_colours started blocks r c') p ->
        is_safe_move height width uses_colours g b (value u r p) (value u c' p).
    Proof. destruct uses_colours; [apply true_no_black_window | apply true_first_touch]. Qed.

    Lemma one_move blocks r a l values :
      Forall valid (of_move m c clauses uses_colours started blocks r a) -> In b blocks ->
      length values = length (variables_of m) -> holds_with g past w values ->
      exists s row column,
        returns (perform r l (combine (variables_of m) values ++ kept)) s /\
        eval s [] (fst (move r)) = 2 * row /\ eval s [] (snd (move r)) = 2 * column /\
        is_free row column /\ is_safe_move height width uses_colours g b row column /\
        forall y x, is_free y x -> ~ (y = row /\ x = column) ->
          invariant_holds (place b (2 * row) (2 * column) g) (past ++ [b]) (state_after m r s).
    Proof.
      intros Hvalid Hb Hcount Hinvariant.
      destruct (some_slot_is_free _ _ _ _ (proj2 Hboard) Hgrid (room_for _ _ _ _ _ _ Hgame)) as (y0 & x0 & Hspare).
      destruct (fits_when_due blocks values y0 x0) as (u2 & v2 & Hu2 & Hdue); try assumption.
      unfold of_move in Hvalid. apply Forall_app in Hvalid as [Hbody Hvalid].
      destruct (through_ends _ _ _ _ _ _ l Hdue Hbody) as (s & Hrun & more & v & Hended).
      assert (Hu : extends u1 (u2 ++ more)) by auto. revert Hu Hended Hvalid.
      generalize (u2 ++ more) (snd (through (heads a) (body r) (block_is_due m c clauses started blocks))).
      intros u ended Hu Hended Hvalid. cbn [in_turn fst snd app] in Hvalid. rewrite !Forall_cons_iff in Hvalid.
      destruct Hvalid as (Hreturns & Heven & Hinside & Hunfilled & Hwindows & Hkept & _).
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
      assert (Hplayed : is_free row column) by (unfold is_free, Grids.is_free; tauto).
      exists s, row, column. do 4 (split; [assumption |]). split.
      - apply (discharge _ _ _ _ H4 _ 0 0), true_window_rule in Hwindows; try assumption.
        now rewrite <- (app_nil_r u), !Hread in Hwindows.
      - intros y x Hfree Hanother. destruct (fits_spare _ _ _ _ y x Hu H4 Hfree) as [v' H5].
        eapply (invariant_shown (u ++ [fun _ => y; fun _ => x])); [| | apply describes_later, Hended | | exact Hkept].
        + destruct Hu as [? ->]. subst u1. auto.
        + apply fits_assume; [exact H5 |]. intros later p. autorewrite with truth.
          destruct (value_spare _ _ _ _ y x later p H4) as [-> ->]. now rewrite <- app_assoc, !Hread.
        + apply denotes_after; [auto | assumption | intros later p; now rewrite <- app_assoc, Hread .. |].
          apply denotes_term, describes_later, Hended.
    Qed.
  End Turn.

  Lemma case_of b : allows c b = true -> forall cases advices,
    Forall valid (of_cases m c clauses uses_colours started cases advices) ->
    existsb (fun case => existsb (same_block b) (fst case)) cases = true ->
    exists blocks r allowed a, find (fun case => existsb (same_block b) (fst case)) cases = Some (blocks, r) /\
      In b allowed /\ Forall valid (of_move m c clauses uses_colours started allowed r a).
  Proof.
    intro Hallowed. induction cases as [| [blocks r] rest IH]; intro advices; [discriminate |].
    cbn [of_cases existsb find fst]. intros [Hfirst Hrest]%Forall_app.
    destruct (existsb (same_block b) blocks) eqn:E; [intros _ | eauto].
    apply existsb_exists in E as (? & Hin & <-%same_block_equal).
    assert (Hb : In b (filter (allows c) blocks)) by now apply filter_In.
    destruct (filter (allows c) blocks); [destruct Hb | eauto 8].
  Qed.

  Variable advices : list advice.
  Hypothesis Hcases : Forall valid (of_cases m c clauses uses_colours started (on_blocks m) advices).
  Hypothesis Hanswers : answers_every_block m c = true.

  Lemma has_a_case b :
    allows c b = true -> existsb (fun case => existsb (same_block b) (fst case)) (on_blocks m) = true.
  Proof.
    intro Hb. apply (proj1 (forallb_forall _ _) Hanswers b), filter_In. split; [| assumption].
    destruct b as [[] [] [] []]; cbn; auto 20.
  Qed.

  Theorem survives_the_rest l0 blocks : forall l values g past,
    is_game (task c) height width (past ++ blocks) ->
    orderly height width g (length past) -> is_safe height width uses_colours g ->
    length values = length (variables_of m) -> (blocks <> [] -> invariant_holds g past values) ->
    survives (strategy_of m l0) height width (l, kept, values) g blocks.
  Proof.
    induction blocks as [| b later IH]; intros l values g past Hgame Hgrid Hsafe Hcount Hinvariant; [exact I |].
    pose proof (is_game_allowed _ _ _ _ b Hgame (in_elt _ _ _)) as Hb.
    destruct (case_of b Hb _ _ Hcases (has_a_case b Hb)) as (? & r & allowed & a & Hfind & Hin & Hvalid).
    destruct Hinvariant as [w Hinvariant]; [discriminate |].
    destruct (one_move g past b later w Hgame Hgrid allowed r a (for_now l) values Hvalid Hin Hcount Hinvariant)
      as (s & row & column & Hreturns & Hrow & Hcolumn & Hfree & Hmove & Hkept).
    pose proof (orderly_move _ _ _ _ b _ _ Hgrid Hfree) as Hafter. rewrite <- (last_length past b) in Hafter.
    pose proof (safe_after _ _ _ _ _ _ _ _ Hgrid Hfree Hsafe Hmove) as Hstill.
    exists (2 * row), (2 * column), (for_later l, kept, state_after m r s). split; [| split; [| split]].
    - cbn [receive_block strategy_of]. rewrite Hfind, <- Hrow, <- Hcolumn.
      eapply returns_and_then; [exact Hreturns | apply returns_answer].
    - destruct Hfree as (? & ? & ?). repeat split; try lia; [now exists row | now exists column | assumption].
    - exact (none_black_if_safe _ _ _ _ _ Hafter Hstill).
    - change (b :: later) with ([b] ++ later) in Hgame. rewrite app_assoc in Hgame.
      apply (IH _ _ _ (past ++ [b])); [assumption .. | apply count_of_values |].
      intro Hmore. destruct later; [easy |]. apply room_for in Hgame.
      destruct (some_slot_is_free _ _ _ _ (proj2 Hboard) Hafter Hgame) as (y & z & ? & ? & []%filled_after).
      now apply (Hkept y z).
  Qed.
End Game.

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
    apply (fits_declare [] _ [] []) with (new := sizes), fits_learn; [repeat constructor | apply product_facts_known]. }
  destruct (routine_returns _ _ _ _ _ _ _ Hrun Hended Hreturns) as [Hperform Hstarted].
  exists (for_later l, kept, state_after m (on_init m) kept). split.
  - eapply returns_and_then; [exact Hperform | apply returns_answer].
  - pose proof Hgame as (? & ? & _).
    eapply (survives_the_rest m c _ _ height width _ _ _ _ Hstarted) with (past := []);
      eauto using orderly_empty, safe_at_first, count_of_values.
    intros _. eapply invariant_shown; [exact Hstarted | auto | exact Hstarted | apply Hstarted | | exact Hstart].
    eapply denotes_at_first; eauto. apply denotes_term, Hstarted.
Qed.
