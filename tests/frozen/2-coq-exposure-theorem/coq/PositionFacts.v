(** What play is like whatever the colours are: blocks fill whole slots, never overlap, and run out of room. *)

From Coq Require Import ZArith List Lia Bool.
From Charos Require Import Rules Positions.
Import ListNotations.
Open Scope Z_scope.

(** * The corners of a slot *)

Inductive corner := TopLeft | TopRight | BottomLeft | BottomRight.

Definition down (k : corner) : Z := match k with TopLeft | TopRight => 0 | _ => 1 end.
Definition across (k : corner) : Z := match k with TopLeft | BottomLeft => 0 | _ => 1 end.
Definition tile (k : corner) : block -> colour :=
  match k with TopLeft => TL | TopRight => TR | BottomLeft => BL | BottomRight => BR end.

Lemma corner_offsets k : 0 <= down k <= 1 /\ 0 <= across k <= 1.
Proof. destruct k; cbn; lia. Qed.

Lemma window_corner y x row col : in_window y x row col -> exists k, row = y + down k /\ col = x + across k.
Proof.
  unfold in_window. intros Hin.
  destruct (Z.eq_dec row y), (Z.eq_dec col x);
    [exists TopLeft | exists TopRight | exists BottomLeft | exists BottomRight]; cbn; lia.
Qed.

Lemma in_window_or_not y x row col : in_window y x row col \/ ~ in_window y x row col.
Proof. unfold in_window. lia. Qed.

(** A slot is a window whose top-left cell has even coordinates. *)
Lemma slot_of_cell row col : exists r c, Z.Even r /\ Z.Even c /\ in_window r c row col.
Proof.
  assert (Hround : forall z, exists e, Z.Even e /\ e <= z <= e + 1).
  { intros z. destruct (Z.Even_or_Odd z) as [[i Hi] | [i Hi]]; exists (2 * i); (split; [now exists i | lia]). }
  destruct (Hround row) as (r & Hr & Hrow), (Hround col) as (c & Hc & Hcol).
  now exists r, c.
Qed.

(** * Placing a block *)

Lemma place_corner b r c g k : place b r c g (r + down k) (c + across k) = Some (tile k b).
Proof. unfold place. rewrite !Z.add_simpl_l. now destruct k. Qed.

Lemma place_inside b r c g row col : in_window r c row col -> place b r c g row col <> None.
Proof. intros Hin. destruct (window_corner _ _ _ _ Hin) as (k & -> & ->). now rewrite place_corner. Qed.

Lemma place_outside b r c g row col : ~ in_window r c row col -> place b r c g row col = g row col.
Proof.
  unfold in_window, place. intros Hout.
  destruct (row - r) as [| [? | ? |] | ?] eqn:Hrow; try reflexivity;
    destruct (col - c) as [| [? | ? |] | ?] eqn:Hcol; try reflexivity; lia.
Qed.

Section Board.
Variables N M : Z.

Lemma covered_on_board g row col : position N M g -> g row col <> None -> on_board N M row col.
Proof.
  induction 1 as [| g b r c _ IH _ Hlegal]; [easy |].
  destruct (in_window_or_not r c row col) as [Hin | Hout].
  - destruct Hlegal as (Hr & Hc & [i Hi] & [j Hj] & _). unfold in_window, on_board in *. lia.
  - now rewrite place_outside.
Qed.

(** This is why [legal] need only look at one cell. *)
Lemma slots_are_whole g r c row col :
  position N M g -> Z.Even r -> Z.Even c -> in_window r c row col -> (g row col = None <-> g r c = None).
Proof.
  intros Hpos [i Hi] [j Hj] Hin.
  induction Hpos as [| g b r' c' _ IH _ (_ & _ & [i' Hi'] & [j' Hj'] & _)]; [easy |].
  destruct (in_window_or_not r' c' row col) as [Hsame | Hother].
  - split; intros Hfree; apply place_inside in Hfree; unfold in_window in *; lia.
  - rewrite !place_outside; [exact IH | |]; unfold in_window in *; lia.
Qed.

Lemma place_keeps_tiles g b r c row col :
  position N M g -> legal N M g r c -> g row col <> None -> place b r c g row col = g row col.
Proof.
  intros Hpos (_ & _ & Hr & Hc & Hfree) Hcovered. apply place_outside. intros Hin.
  now apply Hcovered, (slots_are_whole g r c).
Qed.

Lemma free_cell_has_move g row col :
  position N M g -> on_board N M row col -> g row col = None -> exists r c, legal N M g r c /\ in_window r c row col.
Proof.
  intros Hpos Hboard Hfree. destruct (slot_of_cell row col) as (r & c & Hr & Hc & Hin).
  apply (slots_are_whole g r c) in Hfree; try assumption.
  exists r, c. split; [| exact Hin].
  enough (0 <= r < 2 * N /\ 0 <= c < 2 * M) by (unfold legal; tauto).
  destruct Hr as [i Hi], Hc as [j Hj]. unfold on_board, in_window in *. lia.
Qed.

Lemma full_has_no_move g r c : full N M g -> ~ legal N M g r c.
Proof. intros Hfull (Hr & Hc & _ & _ & Hfree). now apply (Hfull r c). Qed.

(** * The legal moves, as a list

    With no excluded middle, it is this list that tells whether a move remains, and that lets us pick the best. *)

Definition below (n : Z) : list Z := map Z.of_nat (seq 0 (Z.to_nat n)).

Lemma in_below n z : In z (below n) <-> 0 <= z < n.
Proof.
  unfold below. rewrite in_map_iff. split.
  - intros (i & Hz & Hi). apply in_seq in Hi. lia.
  - intros Hz. exists (Z.to_nat z). rewrite in_seq. lia.
Qed.

Definition moves (g : grid) : list (Z * Z) :=
  filter (fun '(r, c) => match g r c with None => Z.even r && Z.even c | Some _ => false end)
         (list_prod (below (2 * N)) (below (2 * M))).

Lemma in_moves g r c : In (r, c) (moves g) <-> legal N M g r c.
Proof.
  unfold moves, legal. rewrite filter_In, in_prod_iff, !in_below, <- !Z.even_spec.
  destruct (g r c); [easy |]. rewrite andb_true_iff. tauto.
Qed.

Lemma full_or_move g : position N M g -> full N M g \/ exists r c, legal N M g r c.
Proof.
  intros Hpos. destruct (moves g) as [| [r c] others] eqn:Hmoves.
  - left. intros row col Hboard Hfree.
    destruct (free_cell_has_move g row col Hpos Hboard Hfree) as (r & c & Hlegal & _).
    apply in_moves in Hlegal. now rewrite Hmoves in Hlegal.
  - right. exists r, c. apply in_moves. rewrite Hmoves. now left.
Qed.

Lemma list_has_least {A} (rank : A -> Z) (l : list A) :
  l = [] \/ exists least, In least l /\ forall a, In a l -> rank least <= rank a.
Proof.
  induction l as [| head l [-> | (least & Hin & Hleast)]]; [now left | right | right].
  - exists head. split; [now left |]. intros a [<- | []]. lia.
  - destruct (Z.le_gt_cases (rank head) (rank least)).
    + exists head. split; [now left |]. intros a [<- | Ha]; [| apply Hleast in Ha]; lia.
    + exists least. split; [now right |]. intros a [<- | Ha]; [| apply Hleast in Ha]; lia.
Qed.

Lemma least_move (rank : Z -> Z -> Z) g :
  (exists r c, legal N M g r c) ->
  exists r c, legal N M g r c /\ forall r' c', legal N M g r' c' -> rank r c <= rank r' c'.
Proof.
  intros (r0 & c0 & Hmove). apply in_moves in Hmove.
  destruct (list_has_least (fun '(r, c) => rank r c) (moves g)) as [Hnone | ([r c] & Hin & Hleast)].
  - now rewrite Hnone in Hmove.
  - exists r, c. split; [now apply in_moves |]. intros r' c' Hlegal. now apply (Hleast (r', c')), in_moves.
Qed.

(** * Every game ends *)

Lemma move_uses_up_slot g b r c r' c' :
  legal N M (place b r c g) r' c' -> legal N M g r' c' /\ (r', c') <> (r, c).
Proof.
  unfold legal. intros Hlegal.
  assert (Hout : ~ in_window r c r' c') by (intros Hin; now apply (place_inside b r c g) in Hin).
  rewrite place_outside in Hlegal by exact Hout. split; [exact Hlegal |].
  intros [= -> ->]. unfold in_window in Hout. lia.
Qed.

(** Induction from the end of the game backwards, on the length of a list that holds every legal move. *)
Lemma backward_induction (P : grid -> Prop) :
  (forall g, position N M g -> (forall b r c, allowed b -> legal N M g r c -> P (place b r c g)) -> P g) ->
  forall g, position N M g -> P g.
Proof.
  intros Hstep.
  assert (Hbounded : forall n g room, (length room < n)%nat ->
            (forall r c, legal N M g r c -> In (r, c) room) -> position N M g -> P g).
  { induction n as [| n IH]; intros g room Hlength Hroom Hpos; [lia |].
    apply Hstep; [exact Hpos |]. intros b r c Hb Hlegal.
    assert (same_move : forall m m' : Z * Z, {m = m'} + {m <> m'}) by (decide equality; apply Z.eq_dec).
    apply (IH _ (remove same_move (r, c) room)).
    - pose proof (remove_length_lt same_move room (r, c) (Hroom r c Hlegal)). lia.
    - intros r' c' Hlater. apply move_uses_up_slot in Hlater as [Hnow Hother]. apply in_in_remove; auto.
    - now constructor. }
  intros g. apply (Hbounded (S (length (moves g))) g (moves g)); [lia | apply in_moves].
Qed.

Lemma not_both_win g : barchin_wins N M g -> ~ charos_wins N M g.
Proof.
  induction 1 as [g y x Hblack | g b (r & c & Hlegal) Hb _ IH]; intros [Hsafe Hfull | Hsafe Hanswer].
  - exact (Hsafe y x Hblack).
  - exact (Hsafe y x Hblack).
  - exact (full_has_no_move g r c Hfull Hlegal).
  - destruct (Hanswer b Hb) as (r' & c' & Hlegal' & Hwins). exact (IH r' c' Hlegal' Hwins).
Qed.

End Board.
