(** How long an ordering's list is. *)

From Coq Require Import ZArith List Bool Lia ZifyBool Permutation.
From Charos Require Import Machine Formulas Listings.
Import ListNotations.
Open Scope Z_scope.

Definition size {A} (items : list A) : Z := Z.of_nat (length items).

Lemma length_of_both {A} (a b : list A) : length (a ++ b) = (length a + length b)%nat.
Proof. induction a; cbn; auto. Qed.

Lemma size_of_range low high : size (range low high) = Z.max 0 (high - low).
Proof.
  enough (forall f n from, length (map (f : nat -> Z) (seq from n)) = n) as H by (unfold size, range; rewrite H; lia).
  induction n; cbn; auto.
Qed.

Lemma size_of_equal_parts {A B} (part : A -> list B) n xs :
  (forall x, size (part x) = n) -> size (flat_map part xs) = size xs * n.
Proof.
  unfold size. intro H. induction xs as [| x xs IH]; cbn [flat_map length]; [lia |].
  rewrite length_of_both. specialize (H x). lia.
Qed.

(** * How many items pass a test *)

Definition how_many {A} (test : A -> bool) (items : list A) : Z := size (filter test items).

Section HowMany.
  Context {A : Type}.
  Implicit Types (test other : A -> bool) (items : list A).

  Lemma how_many_cons test x items : how_many test (x :: items) = (if test x then 1 else 0) + how_many test items.
  Proof. unfold how_many, size. cbn [filter]. destruct (test x); cbn [length]; lia. Qed.

  Lemma how_many_at_most test items : how_many test items <= size items.
  Proof.
    unfold size. induction items as [| x items IH]; [easy |].
    rewrite how_many_cons. cbn [length]. destruct (test x); lia.
  Qed.

  Lemma how_many_all test items : (forall x, test x = true) -> how_many test items = size items.
  Proof.
    unfold size. intro H. induction items as [| x items IH]; [easy |]. rewrite how_many_cons, H. cbn [length]. lia.
  Qed.

  Lemma how_many_alike test other items :
    (forall x, In x items -> other x = test x) -> how_many other items = how_many test items.
  Proof. intro H. unfold how_many. now rewrite (filter_ext_in _ _ _ H). Qed.

  Lemma how_many_but_one test other one items :
    NoDup items -> In one items -> test one = true -> other one = false -> (forall x, x <> one -> other x = test x) ->
    how_many other items = how_many test items - 1.
  Proof.
    intros Hdistinct Hin Hpassed Hfails Hrest. induction Hdistinct as [| x items Hnew _ IH]; [destruct Hin |].
    rewrite !how_many_cons. destruct Hin as [-> | Hin].
    - rewrite Hpassed, Hfails, (how_many_alike test other); [lia |]. intros y Hy. apply Hrest. congruence.
    - rewrite IH, Hrest; [lia | congruence | assumption].
  Qed.
End HowMany.

Lemma size_of_listing o l s arguments :
  size (listing o l s arguments) = how_many (fun p => holds s p (condition o)) (points s (box o) arguments).
Proof. unfold how_many, size, listing. now rewrite <- sort_permutes. Qed.

(** * A box is rectangular if its ends mention only the parameters *)

Fixpoint mentions_only (axes : nat) (t : term) : bool :=
  match t with
  | Const _ => true
  | Index axis => (axis <? axes)%nat
  | Read _ indices => forallb (mentions_only axes) indices
  | Apply _ a b | Share _ a b => mentions_only axes a && mentions_only axes b
  | Choose c a b => mentions_only axes c && (mentions_only axes a && mentions_only axes b)
  end.

Lemma eval_ignores given rest t :
  mentions_only (length given) t = true -> forall s, eval s (given ++ rest) t = eval s given t.
Proof.
  induction t as [| | x indices IH | ? ? ? IHa IHb | ? ? ? IHc IHa IHb | ? ? ? IHa IHb] using term_induction;
    cbn [mentions_only eval]; rewrite ?andb_true_iff; intros H s.
  - reflexivity.
  - apply app_nth1. lia.
  - rewrite forallb_forall in H. rewrite Forall_forall in IH. f_equal. apply map_ext_in. auto.
  - now rewrite IHa, IHb.
  - now rewrite IHc, IHa, IHb.
  - now rewrite IHa, IHb.
Qed.

Definition is_rectangular (axes : nat) (sides : list (term * term)) : bool :=
  forallb (fun '(low, high) => mentions_only axes low && mentions_only axes high) sides.

Fixpoint volume_of (s : store) (given : point) (sides : list (term * term)) : Z :=
  match sides with
  | [] => 1
  | (low, high) :: rest => Z.max 0 (eval s given high - eval s given low) * volume_of s given rest
  end.

Lemma size_of_box s given sides : is_rectangular (length given) sides = true ->
  forall rest, size (points s sides (given ++ rest)) = volume_of s given sides.
Proof.
  induction sides as [| [low high] sides IH]; [reflexivity |]. intros [[Hlow Hhigh]%andb_prop Hsides]%andb_prop rest.
  cbn [points volume_of]. rewrite !eval_ignores, <- size_of_range by assumption.
  apply size_of_equal_parts. intro x. rewrite <- app_assoc. now apply IH.
Qed.
