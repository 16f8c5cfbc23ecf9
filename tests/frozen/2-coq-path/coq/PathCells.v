(** The list [black_cells] has each black cell once, in order, and a move makes it one longer. *)

From Coq Require Import ZArith List Lia.
From Charos Require Import PathRules PathShortcuts PathColumns.
Import ListNotations.
Open Scope Z_scope.

(** * Lists in which each element is related to every later one *)

Fixpoint ordered {A} (R : A -> A -> Prop) (l : list A) : Prop :=
  match l with
  | [] => True
  | x :: later => (forall y, In y later -> R x y) /\ ordered R later
  end.

Lemma ordered_filter {A} (R : A -> A -> Prop) keep l : ordered R l -> ordered R (filter keep l).
Proof.
  induction l as [| x l IH]; cbn; [trivial | intros [Hx Hl]].
  destruct (keep x); cbn; auto.
  split; auto. intros y [Hy _]%filter_In. auto.
Qed.

Lemma ordered_impl {A} (R S : A -> A -> Prop) l :
  ordered R l -> (forall x y, In x l -> In y l -> R x y -> S x y) -> ordered S l.
Proof. induction l as [| x l IH]; cbn; [trivial | intros [Hx Hl] Himpl; split; auto 6]. Qed.

Lemma ordered_NoDup {A} (R : A -> A -> Prop) l : (forall x, ~ R x x) -> ordered R l -> NoDup l.
Proof.
  intros Hstrict. induction l as [| x l IH]; [constructor | intros [Hx Hl]].
  constructor; [intros Hin; apply (Hstrict x) |]; auto.
Qed.

Lemma last_is_greatest {A} (R : A -> A -> Prop) default l : l <> [] -> ordered R l ->
  In (last l default) l /\ forall x, In x l -> x = last l default \/ R x (last l default).
Proof.
  induction l as [| x [| y l] IH]; [easy | |]; intros _ [Hx Hl].
  - cbn. split; [| intros z [-> | []]]; auto.
  - change (last (x :: y :: l) default) with (last (y :: l) default).
    destruct IH as [Hin Hgreatest]; [easy.. |].
    split; [now right | intros z [<- | Hz]; auto].
Qed.

(** * Membership and order *)

Definition listed_before (x y : cell) : Prop := 2 * column x + row x < 2 * column y + row y.

Lemma in_cells_from x n : forall c, In x (cells_from c n) <-> 0 <= row x <= 1 /\ c <= column x < c + Z.of_nat n.
Proof.
  induction n as [| n IH]; intros c; cbn [cells_from In]; [lia |].
  assert (Hcell : forall r, Cell r c = x <-> r = row x /\ c = column x).
  { split; [now intros <- | intros []; now apply same_cell]. }
  rewrite IH, !Hcell. lia.
Qed.

Lemma cells_from_ordered n : forall c, ordered listed_before (cells_from c n).
Proof.
  induction n as [| n IH]; intros c; cbn [cells_from ordered]; repeat split; auto; unfold listed_before.
  - intros y [<- | Hy%in_cells_from]; cbn [row column]; lia.
  - intros y Hy%in_cells_from. cbn [row column]. lia.
Qed.

Lemma in_black_cells W b x : In x (black_cells W b) <-> black W b x.
Proof.
  unfold black_cells, black, on_board. rewrite filter_In, in_cells_from.
  destruct (b x); split; intros [Hx Hcolour]; try discriminate; split; trivial; lia.
Qed.

Lemma black_cells_listed W b : ordered listed_before (black_cells W b).
Proof. apply ordered_filter, cells_from_ordered. Qed.

Lemma black_cells_NoDup W b : NoDup (black_cells W b).
Proof. apply (ordered_NoDup listed_before); [unfold listed_before; lia | apply black_cells_listed]. Qed.

Lemma black_cells_spaced {W b} : has_path W b -> ordered may_precede (black_cells W b).
Proof.
  intros Hpath. apply (ordered_impl _ _ _ (black_cells_listed W b)).
  intros x y Hx%in_black_cells Hy%in_black_cells.
  pose proof (path_passes_test Hpath x y Hx Hy). destruct Hx as [Hx _], Hy as [Hy _].
  unfold listed_before, may_precede, apart, on_board in *. lia.
Qed.

(** * The ends *)

Definition ends (W : Z) (b : colouring) (first last : cell) : Prop :=
  black W b first /\ black W b last /\ forall x, black W b x -> column first <= column x <= column last.

Lemma ends_of_list {W b first rest} : has_path W b -> black_cells W b = first :: rest ->
  ends W b first (last (first :: rest) first).
Proof.
  intros Hspaced%black_cells_spaced Hcells. rewrite Hcells in Hspaced.
  destruct (last_is_greatest may_precede first (first :: rest)) as [Hin Hlast]; [easy.. |].
  split; [| split]; [rewrite <- in_black_cells, Hcells; auto using in_eq .. |].
  intros x Hx%in_black_cells. rewrite Hcells in Hx. split.
  - destruct Hx as [<- | [Hx _]%Hspaced]; lia.
  - destruct (Hlast x Hx) as [<- | [Hbefore _]]; lia.
Qed.

Lemma ends_unique {W b first last first' last'} : has_path W b ->
  ends W b first last -> ends W b first' last' -> first = first' /\ last = last'.
Proof.
  intros Htest%path_passes_test (Hfirst & Hlast & Hspan) (Hfirst' & Hlast' & Hspan').
  assert (Halone : forall x y, black W b x -> black W b y -> column x <= column y -> column y <= column x -> x = y).
  { intros x y Hx Hy ? ?. apply same_cell; destruct (Htest x y Hx Hy); lia. }
  split; apply Halone; trivial; (now apply Hspan) || (now apply Hspan').
Qed.

(** * The count *)

Definition count (W : Z) (b : colouring) : Z := Z.of_nat (length (black_cells W b)).

Lemma count_blacken {W b x} : white W b x -> count W (blacken x b) = count W b + 1.
Proof.
  intros [Hx Hwhite].
  assert (Hsame : forall y, In y (black_cells W (blacken x b)) <-> In y (x :: black_cells W b)).
  { intros y. cbn [In]. rewrite !in_black_cells, (black_blacken _ _ Hx). split; intros []; auto. }
  assert (Hnew : NoDup (x :: black_cells W b)).
  { constructor; [intros [_ Hblack]%in_black_cells; congruence | apply black_cells_NoDup]. }
  pose proof (NoDup_incl_length (black_cells_NoDup _ _) (fun y => proj1 (Hsame y))).
  pose proof (NoDup_incl_length Hnew (fun y => proj2 (Hsame y))).
  unfold count. cbn [length] in *. lia.
Qed.

Lemma count_bounded W : exists most, forall b, count W b <= most.
Proof.
  exists (Z.of_nat (length (cells_from 0 (Z.to_nat W)))). intros b.
  apply Nat2Z.inj_le, NoDup_incl_length; [apply black_cells_NoDup | now intros x [Hx _]%filter_In].
Qed.
