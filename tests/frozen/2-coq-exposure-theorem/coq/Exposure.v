(** The exposure theorem. Charos never has to expose a window, and Barchin can keep an exposed one so to the end. *)

From Coq Require Import ZArith Lia.
From Charos Require Import Rules Positions PositionFacts.
Open Scope Z_scope.

Section Board.
Variables N M : Z.

(** * Black windows and exposed ones *)

Lemma black_window_cells g y x :
  black_window g y x <-> forall row col, in_window y x row col -> g row col = Some Black.
Proof.
  split.
  - intros (Htl & Htr & Hbl & Hbr) row col Hin. destruct (window_corner _ _ _ _ Hin) as (k & -> & ->).
    destruct k; cbn; now rewrite ?Z.add_0_r.
  - intros Hblack. repeat split; apply Hblack; unfold in_window; lia.
Qed.

Lemma black_is_exposed g y x : position N M g -> black_window g y x -> exposed N M g y x.
Proof.
  intros Hpos Hblack. pose proof Hblack as (Htl & _ & _ & Hbr). split; [| split; [| split]].
  - apply (covered_on_board N M g); congruence.
  - apply (covered_on_board N M g); congruence.
  - exists y, x. split; [unfold in_window; lia | congruence].
  - intros row col Hin _. now apply (black_window_cells g y x).
Qed.

Lemma exposed_when_full_is_black g y x : full N M g -> exposed N M g y x -> black_window g y x.
Proof.
  intros Hfull (Hfirst & Hlast & _ & Hblack). apply black_window_cells. intros row col Hin.
  apply Hblack, Hfull; unfold on_board, in_window in *; lia.
Qed.

(** * Charos follows the corner rule *)

Lemma white_corner b : allowed b -> exists k, tile k b = White.
Proof.
  destruct b as [[|] [|] [|] [|]]; unfold allowed; cbn; intros Hb;
    solve [now exists TopLeft | now exists TopRight | now exists BottomLeft | now exists BottomRight | lia].
Qed.

(** The two neighbouring slots on the far sides from corner [k] are filled or off the board: for the bottom-right
    corner, those above and to the left. *)
Definition corner_rule (k : corner) (g : grid) (r c : Z) : Prop :=
  ~ legal N M g (r + 2 - 4 * down k) c /\ ~ legal N M g r (c + 2 - 4 * across k).

(** Take the free slot nearest to the board's corner on those far sides. *)
Lemma corner_move_exists k g : (exists r c, legal N M g r c) -> exists r c, legal N M g r c /\ corner_rule k g r c.
Proof.
  intros Hmove. pose (rank r c := (2 * down k - 1) * r + (2 * across k - 1) * c).
  destruct (least_move N M rank g Hmove) as (r & c & Hlegal & Hleast).
  exists r, c. split; [exact Hlegal |].
  split; intros Hnearer; apply Hleast in Hnearer; unfold rank in Hnearer;
    destruct k; cbn [down across] in Hnearer; lia.
Qed.

(** A window that meets the slot and misses its corner [k] sticks out on a far side, where the cells are covered. *)
Lemma far_side_is_covered k g r c y x row col :
  position N M g -> legal N M g r c -> corner_rule k g r c ->
  on_board N M y x -> on_board N M (y + 1) (x + 1) ->
  in_window y x row col -> in_window r c row col -> ~ in_window y x (r + down k) (c + across k) ->
  exists row' col', in_window y x row' col' /\ g row' col' <> None.
Proof.
  intros Hpos (_ & _ & [i Hi] & [j Hj] & _) [Hvertical Hhorizontal] Hfirst Hlast Hwindow Hslot Hmisses.
  pose proof (corner_offsets k) as Hk.
  assert (Hfar : in_window y x (r + 2 - 3 * down k) col \/ in_window y x row (c + 2 - 3 * across k))
    by (unfold in_window in *; lia).
  clear Hmisses. destruct Hfar as [Hfar | Hfar]; eexists _, _; (split; [exact Hfar |]); intros Hfree.
  all: apply (free_cell_has_move N M) in Hfree; [| exact Hpos | unfold on_board, in_window in *; lia].
  all: destruct Hfree as (r' & c' & Hlegal & Hin); pose proof Hlegal as (_ & _ & [i' Hi'] & [j' Hj'] & _).
  all: unfold in_window in Hin, Hslot.
  - apply Hvertical. assert (r' = r + 2 - 4 * down k /\ c' = c) as [<- <-] by lia. exact Hlegal.
  - apply Hhorizontal. assert (r' = r /\ c' = c + 2 - 4 * across k) as [<- <-] by lia. exact Hlegal.
Qed.

Lemma corner_move_exposes_nothing k g b r c y x :
  position N M g -> legal N M g r c -> tile k b = White -> corner_rule k g r c ->
  exposed N M (place b r c g) y x -> exposed N M g y x.
Proof.
  intros Hpos Hlegal Hwhite Hrule (Hfirst & Hlast & (row & col & Hin & Hcovered) & Hblack).
  split; [exact Hfirst | split; [exact Hlast | split]].
  - destruct (in_window_or_not r c row col) as [Hnew | Hold].
    + apply (far_side_is_covered k g r c y x row col); try assumption.
      intros Hcorner. apply Hblack in Hcorner; rewrite place_corner in *; congruence.
    + exists row, col. now rewrite place_outside in Hcovered.
  - intros row' col' Hin' Hcovered'. specialize (Hblack row' col' Hin').
    rewrite (place_keeps_tiles N M) in Hblack by assumption. exact (Hblack Hcovered').
Qed.

Lemma careful_move_exists g b :
  position N M g -> (exists r c, legal N M g r c) -> allowed b ->
  exists r c, legal N M g r c /\ forall y x, exposed N M (place b r c g) y x -> exposed N M g y x.
Proof.
  intros Hpos Hmove Hb. destruct (white_corner b Hb) as [k Hwhite].
  destruct (corner_move_exists k g Hmove) as (r & c & Hlegal & Hrule).
  exists r, c. split; [exact Hlegal |]. intros y x. now apply (corner_move_exposes_nothing k).
Qed.

Lemma charos_wins_unexposed g : position N M g -> (forall y x, ~ exposed N M g y x) -> charos_wins N M g.
Proof.
  intros Hpos. pattern g. revert g Hpos. apply backward_induction. intros g Hpos IH Hunexposed.
  assert (Hsafe : forall y x, ~ black_window g y x).
  { intros y x Hblack. now apply (Hunexposed y x), black_is_exposed. }
  destruct (full_or_move N M g Hpos) as [Hfull | Hmove].
  - now apply board_filled.
  - apply every_block_answered; [exact Hsafe |]. intros b Hb.
    destruct (careful_move_exists g b Hpos Hmove Hb) as (r & c & Hlegal & Hcareful).
    exists r, c. split; [exact Hlegal |]. apply IH; try assumption.
    intros y x Hexposed. now apply (Hunexposed y x), Hcareful.
Qed.

(** Classically this follows from the last lemma. To name the window, answer Barchin with careful moves: the one
    that he blackens was exposed all along. *)
Lemma barchin_needs_exposed g : position N M g -> barchin_wins N M g -> exists y x, exposed N M g y x.
Proof.
  intros Hpos Hwins. induction Hwins as [g y x Hblack | g b Hmove Hb _ IH].
  - exists y, x. now apply black_is_exposed.
  - destruct (careful_move_exists g b Hpos Hmove Hb) as (r & c & Hlegal & Hcareful).
    destruct (IH r c Hlegal) as (y & x & Hexposed); [now constructor |].
    exists y, x. now apply Hcareful.
Qed.

(** * Barchin repeats one block *)

Definition white_only (k : corner) : block :=
  match k with
  | TopLeft => Block White Black Black Black
  | TopRight => Block Black White Black Black
  | BottomLeft => Block Black Black White Black
  | BottomRight => Block Black Black Black White
  end.

Lemma white_only_allowed k : allowed (white_only k).
Proof. destruct k; unfold allowed; cbn; lia. Qed.

Lemma white_only_tiles k k' : k' = k \/ tile k' (white_only k) = Black.
Proof. destruct k, k'; auto. Qed.

(** The window has a covered cell that is corner [k] of its slot. A window's cells are four different corners, so no
    later block can get its own corner [k] into the window. *)
Definition corner_taken (k : corner) (g : grid) (y x : Z) : Prop :=
  exists i j, in_window y x (2 * i + down k) (2 * j + across k) /\ g (2 * i + down k) (2 * j + across k) <> None.

Lemma exposed_has_corner_taken g y x : exposed N M g y x -> exists k, corner_taken k g y x.
Proof.
  intros (_ & _ & (row & col & Hcell) & _).
  destruct (slot_of_cell row col) as (r & c & [i ->] & [j ->] & Hslot).
  destruct (window_corner _ _ _ _ Hslot) as (k & -> & ->). now exists k, i, j.
Qed.

Lemma corner_stays_taken k g b r c y x :
  position N M g -> legal N M g r c -> corner_taken k g y x -> corner_taken k (place b r c g) y x.
Proof. intros Hpos Hlegal (i & j & Hin & Hcovered). exists i, j. now rewrite (place_keeps_tiles N M). Qed.

Lemma repeating_keeps_it_exposed k g r c y x :
  position N M g -> legal N M g r c -> corner_taken k g y x ->
  exposed N M g y x -> exposed N M (place (white_only k) r c g) y x.
Proof.
  intros Hpos Hlegal (i & j & Htaken & Hcovered) (Hfirst & Hlast & _ & Hblack).
  pose proof (place_keeps_tiles N M g (white_only k) r c _ _ Hpos Hlegal Hcovered) as Hkept.
  split; [exact Hfirst | split; [exact Hlast | split]].
  - exists (2 * i + down k), (2 * j + across k). now rewrite Hkept.
  - intros row col Hin. destruct (in_window_or_not r c row col) as [Hnew | Hold].
    + intros _. destruct (window_corner _ _ _ _ Hnew) as (k' & -> & ->).
      destruct (white_only_tiles k k') as [-> | Htile]; [| now rewrite place_corner, Htile].
      (* The white tile could only land on the cell that is taken. *)
      destruct Hlegal as (_ & _ & [i' ->] & [j' ->] & _).
      assert (i' = i /\ j' = j) as [-> ->] by (unfold in_window in Hin, Htaken; lia).
      rewrite Hkept. now apply Hblack.
    + rewrite place_outside by exact Hold. now apply Hblack.
Qed.

Lemma barchin_wins_exposed g y x : position N M g -> exposed N M g y x -> barchin_wins N M g.
Proof.
  intros Hpos Hexposed. destruct (exposed_has_corner_taken g y x Hexposed) as [k Htaken].
  revert Htaken Hexposed. pattern g. revert g Hpos. apply backward_induction. intros g Hpos IH Htaken Hexposed.
  destruct (full_or_move N M g Hpos) as [Hfull | Hmove].
  - now apply (window_blackened N M g y x), exposed_when_full_is_black.
  - apply (block_unanswered N M g (white_only k) Hmove (white_only_allowed k)). intros r c Hlegal.
    apply (IH _ r c (white_only_allowed k) Hlegal).
    + now apply corner_stays_taken.
    + now apply repeating_keeps_it_exposed.
Qed.

(** * The theorem *)

Theorem exposure_decides g :
  position N M g ->
  (charos_wins N M g <-> forall y x, ~ exposed N M g y x) /\
  (barchin_wins N M g <-> exists y x, exposed N M g y x).
Proof.
  intros Hpos. split; split.
  - intros Hwins y x Hexposed. exact (not_both_win N M g (barchin_wins_exposed g y x Hpos Hexposed) Hwins).
  - now apply charos_wins_unexposed.
  - now apply barchin_needs_exposed.
  - intros (y & x & Hexposed). now apply (barchin_wins_exposed g y x).
Qed.

End Board.
