(** The ghosts: tables that say how the game stands. An invariant may read them, and no strategy can. *)

From Coq Require Import ZArith List Bool Lia ZifyBool.
From Charos Require Import Rules Memo Machine Listings Counting Grids.
Import ListNotations.
Open Scope Z_scope.

Definition filled := Name 3.
Definition turn := Name 4.
Definition spare_row := Name 5.
Definition spare_column := Name 6.

(** It means whatever the invariant makes it, such as where in a list each slot is. *)
Definition witness := Name 7.

(** Whether that tile of the block on a slot is black. *)
Definition black_TL := Name 71.
Definition black_TR := Name 72.
Definition black_BL := Name 73.
Definition black_BR := Name 74.

(** How many of the blocks so far had that tile white. *)
Definition whites_TL := Name 81.
Definition whites_TR := Name 82.
Definition whites_BL := Name 83.
Definition whites_BR := Name 84.

(** One thing for each tile, by its row and column in the block. *)
Definition for_tiles {A} (f : Z -> Z -> A) : list A := [f 0 0; f 0 1; f 1 0; f 1 1].

Lemma for_tiles_related {A B} (R : A -> B -> Prop) f g :
  (forall i j, 0 <= i <= 1 -> 0 <= j <= 1 -> R (f i j) (g i j)) -> Forall2 R (for_tiles f) (for_tiles g).
Proof. intro H. repeat constructor; now apply H. Qed.

Lemma for_tiles_all {A} (P : A -> Prop) f :
  (forall i j, 0 <= i <= 1 -> 0 <= j <= 1 -> P (f i j)) -> forall a, In a (for_tiles f) -> P a.
Proof. intro H. apply Forall_forall. repeat constructor; now apply H. Qed.

(** * Orderings of the free slots *)

Definition ghost_table (ordering k : positive) : name := Name (10 * ordering + k).

(** Four list them all, in reading order from each corner. *)
Definition corner (k : positive) (key : list term) : ordering :=
  Ordering (map (ghost_table k) [1; 2; 3; 4]%positive) 0 [span 0 N; span 0 M] (~ filled@[Index 0, Index 1]) key.
Definition corners : list ordering :=
  [corner 1 << Index 0, Index 1 >>; corner 2 << Index 0, 0 - Index 1 >>;
   corner 3 << 0 - Index 0, Index 1 >>; corner 4 << 0 - Index 0, 0 - Index 1 >>].

(** Two have a list for each line. A clause may mention their lengths. *)
Definition line (k : positive) (side row column : term) : ordering :=
  Ordering (map (ghost_table k) [1; 2; 3]%positive) 1 [span 0 side] (~ filled@[row, column]) << Index 1 >>.
Definition each_row := line 5 M (Index 0) (Index 1).
Definition each_column := line 6 N (Index 1) (Index 0).
Definition free_in_row := ghost_table 5 1.
Definition free_in_column := ghost_table 6 1.

(** No two points of these have the same key. *)
Definition no_luck : luck := fun _ _ => 0.

(** * What they are on a grid *)

Definition is_empty (g : grid) (r c : Z) : bool := if g (2 * r) (2 * c) then false else true.
Definition filled_on (g : grid) : table := fun p => if is_empty g (nth 0 p 0) (nth 1 p 0) then 0 else 1.

Lemma is_empty_true g r c : is_empty g r c = true <-> g (2 * r) (2 * c) = None.
Proof. unfold is_empty. now destruct (g _ _). Qed.

Lemma is_empty_after b r c g y x :
  is_empty (place b (2 * r) (2 * c) g) y x = is_empty g y x && negb ((y =? r) && (x =? c)).
Proof. apply eq_true_iff_eq. rewrite is_empty_true, filled_after, <- is_empty_true. lia. Qed.

Definition black_on (g : grid) (i j : Z) : table := fun p =>
  match g (2 * nth 0 p 0 + i) (2 * nth 1 p 0 + j) with Some colour => blackness colour | None => 0 end.

Lemma black_after b r c g i j p : 0 <= i <= 1 -> 0 <= j <= 1 ->
  black_on (place b (2 * r) (2 * c) g) i j p =
    if (nth 0 p 0 =? r) && (nth 1 p 0 =? c) then blackness (tile b i j) else black_on g i j p.
Proof.
  intros Hi Hj. unfold black_on. generalize (nth 0 p 0) (nth 1 p 0). intros y x.
  destruct (place_cases b (2 * r) (2 * c) g (2 * y + i) (2 * x + j)) as [(? & ? & ->) | [? ->]], (_ && _) eqn:?;
    try lia. do 2 f_equal; lia.
Qed.

Section Lines.
  Variables height width : Z.

  Definition board (g : grid) : store := [(N, fun _ => height); (M, fun _ => width); (filled, filled_on g)].
  Definition tables_on (g : grid) (o : ordering) : list table := tables_of_ordering o no_luck (board g).

  Definition left_in_row (g : grid) (r : Z) : Z := how_many (fun c => is_empty g r c) (range 0 width).
  Definition left_in_column (g : grid) (c : Z) : Z := how_many (fun r => is_empty g r c) (range 0 height).

  Lemma length_of_line g k side row column test given :
    (forall x, holds (board g) [given; x] (~ filled@[row, column]) = test x) ->
    nth 0 (tables_on g (line k side row column)) (fun _ => 0) [given] =
      how_many test (range 0 (eval (board g) [given] side)).
  Proof.
    intro H. cbn [tables_on tables_of_ordering nth]. rewrite memo_changes_nothing.
    etransitivity; [apply size_of_listing |]. cbn [line span box condition parameters firstn points app].
    change (eval _ _ 0) with 0. induction (range _ _) as [| x xs IH]; [reflexivity |].
    cbn [flat_map app]. now rewrite !how_many_cons, H, IH.
  Qed.

  Lemma length_of_row g r : nth 0 (tables_on g each_row) (fun _ => 0) [r] = left_in_row g r.
  Proof. apply length_of_line. intro c. unfold holds. cbn. unfold filled_on. cbn. now destruct is_empty. Qed.

  Lemma length_of_column g c : nth 0 (tables_on g each_column) (fun _ => 0) [c] = left_in_column g c.
  Proof. apply length_of_line. intro r. unfold holds. cbn. unfold filled_on. cbn. now destruct is_empty. Qed.

  (** At first a line is all free. *)
  Lemma row_at_first r : 0 <= width -> left_in_row empty r = width.
  Proof. unfold left_in_row. rewrite how_many_all, size_of_range by reflexivity. lia. Qed.

  Lemma column_at_first c : 0 <= height -> left_in_column empty c = height.
  Proof. unfold left_in_column. rewrite how_many_all, size_of_range by reflexivity. lia. Qed.

  (** A move takes one slot from its row, and one from its column. *)
  Lemma row_after b r c g y : is_free height width g r c ->
    left_in_row (place b (2 * r) (2 * c) g) y = if y =? r then left_in_row g y - 1 else left_in_row g y.
  Proof.
    intros (_ & Hc%in_range & Hempty%is_empty_true). destruct (Z.eqb_spec y r) as [-> | Hother].
    - apply how_many_but_one with (one := c); auto using range_distinct; intros; rewrite is_empty_after; lia.
    - apply how_many_alike. intros. rewrite is_empty_after. lia.
  Qed.

  Lemma column_after b r c g x : is_free height width g r c ->
    left_in_column (place b (2 * r) (2 * c) g) x = if x =? c then left_in_column g x - 1 else left_in_column g x.
  Proof.
    intros (Hr%in_range & _ & Hempty%is_empty_true). destruct (Z.eqb_spec x c) as [-> | Hother].
    - apply how_many_but_one with (one := r); auto using range_distinct; intros; rewrite is_empty_after; lia.
    - apply how_many_alike. intros. rewrite is_empty_after. lia.
  Qed.
End Lines.

(** * The counts of whites, and the stock of subtask 2 *)

Definition whites_in (blocks : list block) (i j : Z) : Z := white_at (fun b => tile b i j) blocks.

Lemma whites_in_both earlier later i j : whites_in (earlier ++ later) i j = whites_in earlier i j + whites_in later i j.
Proof.
  unfold whites_in, white_at. induction earlier as [| b rest IH]; cbn [app fold_right]; [| destruct (tile b i j)]; lia.
Qed.

Lemma whites_in_range blocks i j : 0 <= whites_in blocks i j <= Z.of_nat (length blocks).
Proof.
  unfold whites_in, white_at. induction blocks as [| b rest IH]; cbn [length fold_right];
    [| destruct (tile b i j)]; lia.
Qed.

Lemma quota_is_a_quarter height width blocks :
  is_game Subtask2 height width blocks -> height / 2 * (height / 2) * 4 = height * width.
Proof. intros (_ & _ & _ & _ & <- & [half ->] & _). rewrite (Z.mul_comm 2), Z.div_mul; lia. Qed.

Lemma within_quota height width earlier later i j :
  is_game Subtask2 height width (earlier ++ later) -> whites_in earlier i j <= height / 2 * (height / 2).
Proof.
  intro Hgame. assert (Hall : 4 * whites_in (earlier ++ later) i j = height * width).
  { destruct Hgame as (_ & _ & _ & _ & _ & _ & H). rewrite !Forall_cons_iff in H.
    unfold whites_in, tile. destruct (i =? 0), (j =? 0); apply H. }
  apply quota_is_a_quarter in Hgame. rewrite whites_in_both in Hall. pose proof (whites_in_range later i j). lia.
Qed.
