(** Refutes clauses by reverse unit propagation: each new clause must be one whose denial propagates to a conflict. *)

From Coq Require Import ZArith List Bool FMapPositive.
Import ListNotations.

Definition literal : Type := bool * positive.
Definition clause := list literal.

Definition opposite (l : literal) : literal := (negb (fst l), snd l).
Definition code (l : literal) : positive := if fst l then xI (snd l) else xO (snd l).

(** The codes of the literals that are known, and the clauses by each of their literals. *)
Definition trail := PositiveMap.t unit.
Definition index := PositiveMap.t (list clause).

Definition is_known (t : trail) (l : literal) : bool := if PositiveMap.find (code l) t then true else false.
Definition holding (l : literal) (i : index) : list clause :=
  match PositiveMap.find (code l) i with Some clauses => clauses | None => [] end.
Definition file (c : clause) (i : index) : index :=
  fold_right (fun l i => PositiveMap.add (code l) (c :: holding l i) i) i c.

(** [None] is a conflict. *)
Fixpoint propagate (fuel : nat) (i : index) (t : trail) (waiting : list clause) : option trail :=
  match fuel, waiting with
  | S fuel, c :: waiting =>
      match filter (fun l => negb (is_known t (opposite l))) c with
      | [] => None
      | l :: others =>
          if forallb (fun other => Pos.eqb (code l) (code other)) others && negb (is_known t l)
          then propagate fuel i (PositiveMap.add (code l) tt t) (holding (opposite l) i ++ waiting)
          else propagate fuel i t waiting
      end
  | _, _ => Some t
  end.

Fixpoint refute (fuel : nat) (i : index) (t : trail) (new learnt : list clause) : bool :=
  let i := fold_right file i new in
  match propagate fuel i t new, learnt with
  | None, _ => true
  | Some _, [] => false
  | Some t, c :: later =>
    if propagate fuel i t (map (fun l => [opposite l]) c) then false else refute fuel i t [c] later
  end.

(** A clause waits at most once for each of its literals, and once at first. *)
Definition refutes (clauses learnt : list clause) : bool :=
  let fuel := fold_right (fun c n => S (length c + length c + n)) O (learnt ++ clauses) in
  refute fuel (PositiveMap.empty _) (PositiveMap.empty _) clauses learnt.

Section Soundness.
  Variable truth : positive -> bool.

  Definition is_met (l : literal) : Prop := truth (snd l) = fst l.
  Definition is_satisfied : clause -> Prop := Exists is_met.

  Let true_trail t := forall l, is_known t l = true -> is_met l.
  Let true_index i := forall l, Forall is_satisfied (holding l i).

  Lemma same_code a b : code a = code b -> a = b.
  Proof. destruct a as [[] ?], b as [[] ?]; now intros [= ->]. Qed.

  Lemma opposite_met l : is_met (opposite l) <-> ~ is_met l.
  Proof. unfold is_met. destruct l as [[] x]; cbn; now destruct (truth x). Qed.

  Lemma file_true c i : is_satisfied c -> true_index i -> true_index (file c i).
  Proof.
    intros Hc Hi. unfold file. generalize c at 2. intro literals.
    induction literals as [| l literals IH]; [assumption |].
    intro other. cbn [fold_right]. unfold holding at 1. destruct (Pos.eq_dec (code other) (code l)) as [-> | ?].
    - rewrite PositiveMap.gss. auto.
    - rewrite PositiveMap.gso by assumption. apply IH.
  Qed.

  Lemma propagate_true fuel i : true_index i -> forall t waiting, true_trail t -> Forall is_satisfied waiting ->
    exists later, propagate fuel i t waiting = Some later /\ true_trail later.
  Proof.
    intro Hi. induction fuel as [| fuel IH]; intros t waiting Ht [| c rest (met & Hin & Hmet)%Exists_exists Hrest];
      cbn [propagate]; eauto.
    assert (Hopen : In met (filter (fun l => negb (is_known t (opposite l))) c)).
    { apply filter_In. split; [assumption |]. destruct (is_known t _) eqn:E; [now apply Ht, opposite_met in E | easy]. }
    destruct (filter _ c) as [| l others]; [easy |]. destruct (forallb _ others) eqn:Hsame, (is_known t l); cbn; auto.
    apply IH; [| apply Forall_app; auto].
    assert (l = met) as ->
      by (destruct Hopen; [assumption | now apply same_code, Pos.eqb_eq, (proj1 (forallb_forall _ _) Hsame)]).
    intro other. unfold is_known. destruct (Pos.eq_dec (code other) (code met)) as [->%same_code | ?]; [easy |].
    rewrite PositiveMap.gso by assumption. apply Ht.
  Qed.

  Lemma satisfied_or_denied c : is_satisfied c \/ Forall is_satisfied (map (fun l => [opposite l]) c).
  Proof.
    induction c as [| l c [IH | IH]]; [right; constructor | now left; right |].
    destruct (bool_dec (truth (snd l)) (fst l)); [now left; left | right].
    repeat constructor; [now apply opposite_met | easy].
  Qed.

  Lemma refute_fails fuel learnt : forall i t new,
    true_index i -> true_trail t -> Forall is_satisfied new -> refute fuel i t new learnt = false.
  Proof.
    induction learnt as [| c later IH]; intros i t new Hi Ht Hnew; cbn [refute];
      (assert (Hall : true_index (fold_right file i new)) by (induction Hnew; cbn; auto using file_true));
      destruct (propagate_true fuel _ Hall t new Ht Hnew) as (t' & -> & Ht'); [reflexivity |].
    destruct (satisfied_or_denied c) as [Hc | Hdenied].
    - destruct propagate; auto.
    - now destruct (propagate_true fuel _ Hall t' _ Ht' Hdenied) as (? & -> & _).
  Qed.

  Theorem refuted_is_unsatisfied clauses learnt : refutes clauses learnt = true -> ~ Forall is_satisfied clauses.
  Proof.
    intros H Hclauses. unfold refutes in H. rewrite refute_fails in H; [easy | | | assumption];
      intro l; unfold holding, is_known; now rewrite PositiveMap.gempty.
  Qed.
End Soundness.
