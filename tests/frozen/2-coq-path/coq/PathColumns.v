(** The column test: a board has a path exactly when black cells in different rows are two columns apart or more. *)

From Coq Require Import ZArith Lia.
From Charos Require Import PathRules.
Open Scope Z_scope.

Definition black (W : Z) (b : colouring) (x : cell) : Prop := on_board W x /\ b x = Black.

Definition apart (x y : cell) : Prop := row x = row y \/ column x + 2 <= column y \/ column y + 2 <= column x.
Definition passes_column_test (W : Z) (b : colouring) : Prop := forall x y, black W b x -> black W b y -> apart x y.

(** Two black cells in this order leave a path. *)
Definition may_precede (x y : cell) : Prop := column x < column y /\ (row x = row y \/ column x + 2 <= column y).

Lemma same_cell x y : row x = row y -> column x = column y -> x = y.
Proof. destruct x, y; cbn; congruence. Qed.

Lemma white_or_black W b x : on_board W x -> white W b x \/ black W b x.
Proof. unfold white, black. destruct (b x); auto. Qed.

Lemma white_is_not_black {W b x y} : white W b x -> black W b y -> row x <> row y \/ column x <> column y.
Proof.
  intros [_ Hx] [_ Hy].
  enough (~ (row x = row y /\ column x = column y)) by lia.
  intros [Hrow Hcolumn]. rewrite (same_cell x y Hrow Hcolumn) in Hx. congruence.
Qed.

Lemma black_blacken {W x} b y : on_board W x -> black W (blacken x b) y <-> y = x \/ black W b y.
Proof.
  unfold black, blacken. intros Hx.
  destruct (Z.eqb_spec (row y) (row x)) as [Hrow|], (Z.eqb_spec (column y) (column x)) as [Hcolumn|]; cbn.
  1: rewrite (same_cell y x Hrow Hcolumn); tauto.
  all: split; [tauto | intros [-> | Hy]; tauto].
Qed.

(** * The test is necessary *)

Lemma reachable_is_white {W b x} : reachable W b x -> white W b x.
Proof. now destruct 1. Qed.

Lemma stays_left_of_a_cut {W b x y z} : black W b x -> black W b y -> ~ apart x y -> reachable W b z ->
  (row z = row x -> column z < column x) /\ (row z = row y -> column z < column y).
Proof.
  intros Hx Hy Hcut Hz.
  assert (Hrows : row x + row y = 1 /\ 0 <= row x <= 1 /\ 0 <= column x /\ 0 <= column y).
  { destruct Hx as [Hx _], Hy as [Hy _]. unfold on_board, apart in *. lia. }
  assert (Hclose : -1 <= column x - column y <= 1) by (unfold apart in Hcut; lia).
  induction Hz as [z Hstart Hz | before z [[Hbefore _] _]%reachable_is_white IH Hside Hz].
  all: pose proof (white_is_not_black Hz Hx); pose proof (white_is_not_black Hz Hy).
  - lia.
  - unfold share_a_side in Hside. split; intros Hrow; lia.
Qed.

Lemma path_passes_test {W b} : has_path W b -> passes_column_test W b.
Proof.
  intros (z & Hz & Hend) x y Hx Hy.
  assert (apart x y \/ ~ apart x y) as [| Hcut] by (unfold apart; lia); [assumption | exfalso].
  pose proof (stays_left_of_a_cut Hx Hy Hcut Hz).
  destruct Hx as [Hx _], Hy as [Hy _], (reachable_is_white Hz) as [Hon _].
  unfold on_board, apart in *. lia.
Qed.

(** * The test is sufficient *)

Lemma white_across {W b r c} c' : passes_column_test W b -> black W b (Cell r c) ->
  c <= c' <= c + 1 -> c' < W -> white W b (Cell (1 - r) c').
Proof.
  intros Htest Hblack Hnear Hinside.
  assert (0 <= r <= 1 /\ 0 <= c < W) by apply Hblack.
  destruct (white_or_black W b (Cell (1 - r) c')) as [| Hacross]; [| assumption |].
  - unfold on_board; cbn [row column]. lia.
  - specialize (Htest _ _ Hblack Hacross). unfold apart in Htest; cbn [row column] in Htest. lia.
Qed.

Lemma white_is_reachable {W b} : passes_column_test W b ->
  forall c, 0 <= c -> forall r, white W b (Cell r c) -> reachable W b (Cell r c).
Proof.
  intros Htest. refine (natlike_ind _ _ _).
  - intros r. now apply start.
  - intros c Hc IH r Hwhite.
    assert (0 <= r <= 1 /\ 0 <= Z.succ c < W) by apply Hwhite.
    destruct (white_or_black W b (Cell r c)) as [Hbehind | Hbehind].
    + unfold on_board; cbn [row column]. lia.
    + apply (step _ _ (Cell r c)); auto. unfold share_a_side; cbn [row column]. lia.
    + (* Go round the black cell, through the other row. *)
      apply (step _ _ (Cell (1 - r) (Z.succ c))); [apply (step _ _ (Cell (1 - r) c)); [apply IH | |] | | assumption].
      all: try apply (white_across _ Htest Hbehind); unfold share_a_side; cbn [row column]; lia.
Qed.

Theorem column_test {W} b : 1 <= W -> has_path W b <-> passes_column_test W b.
Proof.
  intros HW. split; [apply path_passes_test | intros Htest].
  assert (exists r, white W b (Cell r (W - 1))) as [r Hwhite].
  { destruct (white_or_black W b (Cell 0 (W - 1))) as [Htop | Htop].
    - unfold on_board; cbn [row column]. lia.
    - now exists 0.
    - exists 1. apply (white_across _ Htest Htop); lia. }
  exists (Cell r (W - 1)). split; [apply white_is_reachable; auto; lia | reflexivity].
Qed.

(** * So a move is legal when it keeps its distance from every black cell *)

Theorem legal_iff {W b} x : has_path W b ->
  legal W b x <-> on_board W x /\ forall y, black W b y -> may_precede x y \/ may_precede y x.
Proof.
  intros Hpath. split.
  - intros [Hwhite Hafter]. pose proof (proj1 Hwhite) as Hx. split; [assumption | intros y Hy].
    assert (apart x y) by (apply (path_passes_test Hafter); apply black_blacken; auto).
    pose proof (white_is_not_black Hwhite Hy). unfold apart, may_precede in *. lia.
  - intros [Hx Hfar]. split.
    + destruct (white_or_black W b x Hx) as [| Hblack]; [assumption |].
      specialize (Hfar x Hblack). unfold may_precede in Hfar. lia.
    + apply column_test; [unfold on_board in Hx; lia |].
      intros y z [-> | Hy]%(black_blacken _ _ Hx) [-> | Hz]%(black_blacken _ _ Hx).
      * now left.
      * specialize (Hfar z Hz). unfold apart, may_precede in *. lia.
      * specialize (Hfar y Hy). unfold apart, may_precede in *. lia.
      * now apply (path_passes_test Hpath).
Qed.
