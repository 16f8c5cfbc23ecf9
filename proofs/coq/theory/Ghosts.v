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
