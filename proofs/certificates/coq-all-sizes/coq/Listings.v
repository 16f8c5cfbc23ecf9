(** An ordering's list holds each point that meets its condition once, by rising key. *)

From Coq Require Import ZArith List Bool Lia ZifyBool Sorted Permutation.
From Charos Require Import Memo Machine.
Import ListNotations.
Open Scope Z_scope.

(** * The points of a box *)

Fixpoint in_box (s : store) (sides : list (term * term)) (known rest : point) : Prop :=
  match sides, rest with
  | [], [] => True
  | (low, high) :: sides, x :: rest => eval s known low <= x < eval s known high /\ in_box s sides (known ++ [x]) rest
  | _, _ => False
  end.

Lemma in_range low high x : In x (range low high) <-> low <= x < high.
Proof.
  unfold range. rewrite in_map_iff. setoid_rewrite in_seq. split.
  - intros (k & <- & H). lia.
  - intro H. exists (Z.to_nat (x - low)). lia.
Qed.

Lemma in_points s sides : forall known p,
  In p (points s sides known) <-> exists rest, p = known ++ rest /\ in_box s sides known rest.
Proof.
  induction sides as [| [low high] sides IH]; intros known p; cbn [points].
  - split.
    + intros [<- | []]. exists []. now rewrite app_nil_r.
    + intros ([|] & -> & []). left. now rewrite app_nil_r.
  - rewrite in_flat_map. setoid_rewrite in_range. setoid_rewrite IH. split.
    + intros (x & Hx & rest & -> & H). exists (x :: rest). now rewrite <- app_assoc.
    + intros ([| x rest] & -> & []). exists x. split; [assumption |]. exists rest. now rewrite <- app_assoc.
Qed.

Lemma in_box_length s sides : forall known rest, in_box s sides known rest -> length rest = length sides.
Proof. induction sides as [| [] sides IH]; intros known [| x rest] []; cbn; eauto. Qed.

Lemma distinct_parts {A B} (part : A -> list B) xs :
  NoDup xs -> (forall x, NoDup (part x)) -> (forall x y b, In b (part x) -> In b (part y) -> x = y) ->
  NoDup (flat_map part xs).
Proof.
  intros Hxs Hpart Hapart. induction Hxs as [| x xs Hx _ IH]; cbn; [constructor |].
  assert (Hnew : forall b, In b (part x) -> ~ In b (flat_map part xs)).
  { intros b Hb (y & Hy & Hb')%in_flat_map. now rewrite (Hapart x y b) in Hx. }
  induction (Hpart x); cbn in *; [assumption |]. constructor; [| auto].
  rewrite in_app_iff. intros []; [contradiction | eapply Hnew; eauto].
Qed.

Lemma range_distinct low high : NoDup (range low high).
Proof.
  unfold range. induction (seq_NoDup (Z.to_nat (high - low)) 0) as [| k ks Hk]; constructor; [| assumption].
  intros (j & E & Hj)%in_map_iff. replace j with k in Hj by lia. contradiction.
Qed.

Lemma points_distinct s sides : forall known, NoDup (points s sides known).
Proof.
  induction sides as [| [low high] sides IH]; intro known; cbn [points]; [repeat constructor; auto |].
  apply distinct_parts; auto using range_distinct.
  intros x y p (a & -> & _)%in_points (b & E & _)%in_points.
  rewrite <- !app_assoc in E. now apply app_inv_head in E as [=].
Qed.

(** * Sorting *)

Lemma no_later_total a : forall b, no_later a b = false -> no_later b a = true.
Proof. induction a as [| x a IH]; intros [| y b]; cbn; try congruence. specialize (IH b). lia. Qed.

Lemma no_later_transitive a : forall b c, no_later a b = true -> no_later b c = true -> no_later a c = true.
Proof. induction a as [| x a IH]; intros [| y b] [| z c]; cbn; try congruence. specialize (IH b c). lia. Qed.

Lemma no_later_reflexive a : no_later a a = true.
Proof. destruct (no_later a a) eqn:E; [reflexivity |]. now rewrite <- E, no_later_total. Qed.

Lemma no_later_but_for_luck {A} (f g : A -> Z) parts x y :
  no_later (map f parts ++ x) (map g parts ++ y) = true -> no_later (map f parts) (map g parts) = true.
Proof. induction parts; cbn; lia. Qed.

Section Sorting.
  Variable rank : point -> list Z.
  Let rising := StronglySorted (fun p q => no_later (rank p) (rank q) = true).

  Lemma insert_permutes p items : Permutation (p :: items) (insert rank p items).
  Proof.
    induction items as [| q items IH]; cbn; [reflexivity |].
    destruct no_later; [reflexivity |]. now rewrite <- IH, perm_swap.
  Qed.

  Lemma sort_permutes items : Permutation items (fold_right (insert rank) [] items).
  Proof. induction items; cbn; [constructor |]. rewrite <- insert_permutes. now constructor. Qed.

  Lemma insert_rising p items : rising items -> rising (insert rank p items).
  Proof.
    induction 1 as [| q items Hitems IH Hq]; cbn; [repeat constructor |]. destruct no_later eqn:E.
    - repeat constructor; try assumption. eapply Forall_impl; [| exact Hq]. eauto using no_later_transitive.
    - constructor; [assumption |]. rewrite <- insert_permutes. auto using no_later_total.
  Qed.

  Lemma sort_rising items (sorted := fold_right (insert rank) [] items) i j :
    (i <= j < length sorted)%nat -> no_later (rank (nth i sorted [])) (rank (nth j sorted [])) = true.
  Proof.
    assert (H : rising sorted) by (subst sorted; induction items; cbn; [constructor | now apply insert_rising]).
    clearbody sorted. revert i j. induction H as [| p rest _ IH Hp]; intros [| i] [| j] Hij; cbn in *; try lia.
    - apply no_later_reflexive.
    - apply Forall_nth; [assumption | lia].
    - apply IH. lia.
  Qed.
End Sorting.

(** * Positions and items *)

Lemma item_in_nth items k : 0 <= k < Z.of_nat (length items) -> item_in items k = nth (Z.to_nat k) items [].
Proof. intro H. unfold item_in. now replace (_ && _) with true by lia. Qed.

Lemma position_of_nth items : NoDup items ->
  forall k first, (k < length items)%nat -> position_in items (nth k items []) first = first + Z.of_nat k.
Proof.
  induction 1 as [| q items Hq _ IH]; intros [| k] first Hk; cbn [length] in Hk; try lia; cbn [position_in nth];
    destruct list_eq_dec as [E | E]; try congruence; try lia.
  - destruct Hq. rewrite <- E. apply nth_In. lia.
  - rewrite IH; lia.
Qed.

Section Listing.
  Variables (o : ordering) (l : luck) (s : store) (arguments : point).
  Let items := listing o l s arguments.

  Definition is_listed (rest : point) : Prop :=
    in_box s (box o) arguments rest /\ holds s (arguments ++ rest) (condition o) = true.

  Lemma in_listing p : In p items <-> exists rest, p = arguments ++ rest /\ is_listed rest.
  Proof.
    unfold items, listing, is_listed. rewrite <- sort_permutes, filter_In, in_points.
    split; [intros [(rest & -> & ?) ?] | intros (rest & -> & ? & ?)]; eauto.
  Qed.

  Lemma item_is_listed k : 0 <= k < Z.of_nat (length items) ->
    In (item_in items k) items /\ position_in items (item_in items k) 0 = k.
  Proof.
    intro H. rewrite item_in_nth, position_of_nth; try lia.
    - split; [apply nth_In |]; lia.
    - unfold items, listing. rewrite <- sort_permutes. apply NoDup_filter, points_distinct.
  Qed.

  Lemma listed_is_item p (k := position_in items p 0) :
    In p items -> 0 <= k < Z.of_nat (length items) /\ item_in items k = p.
  Proof.
    intros (j & Hj & E)%(In_nth _ _ []). rewrite <- (Nat2Z.id j), <- item_in_nth in E by lia.
    destruct (item_is_listed (Z.of_nat j)) as [_ Hposition]; [lia |].
    rewrite E in Hposition. subst k. rewrite Hposition. split; [lia | assumption].
  Qed.

  Lemma items_rise i j : 0 <= i <= j -> j < Z.of_nat (length items) ->
    no_later (map (eval s (item_in items i)) (key o)) (map (eval s (item_in items j)) (key o)) = true.
  Proof.
    intros Hi Hj. rewrite !item_in_nth by lia.
    assert (H : (Z.to_nat i <= Z.to_nat j < length items)%nat) by lia.
    apply sort_rising in H. rewrite !memo_changes_nothing in H. eapply no_later_but_for_luck, H.
  Qed.
End Listing.
