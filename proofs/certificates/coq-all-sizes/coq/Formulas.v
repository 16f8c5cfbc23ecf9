(** Formulas, in which the obligations are stated. They speak of unknown tables, and of a machine's terms with formulas
    in the place of its names. Nothing is ever substituted, so no name can be captured, and none need be fresh. *)

From Coq Require Import ZArith List Bool Lia.
From Charos Require Import Memo Machine.
Import ListNotations.
Open Scope Z_scope.

Inductive formula :=
| Argument (k : nat)
| Unknown (k : nat)
| Term (t : term) (names : list (name * formula))
| At (f : formula) (arguments : list formula).

Definition scope := list (name * formula).

Fixpoint value (u : list table) (f : formula) (p : point) : Z :=
  match f with
  | Argument k => nth k p 0
  | Unknown k => nth k u (fun _ => 0) p
  | Term t names => eval (map (fun '(x, f) => (x, value u f)) names) p t
  | At f arguments => value u f (map (fun a => value u a p) arguments)
  end.

Definition values (u : list table) (fs : list formula) (p : point) : point := map (fun a => value u a p) fs.
Definition is_true (u : list table) (f : formula) (p : point) : Prop := value u f p <> 0.

Lemma term_induction (P : term -> Prop) :
  (forall z, P (Const z)) -> (forall axis, P (Index axis)) ->
  (forall x indices, Forall P indices -> P (Read x indices)) ->
  (forall op a b, P a -> P b -> P (Apply op a b)) ->
  (forall c a b, P c -> P a -> P b -> P (Choose c a b)) ->
  (forall x a b, P a -> P b -> P (Share x a b)) ->
  forall t, P t.
Proof.
  intros Hconst Hindex Hread Happly Hchoose Hshare. fix IH 1. intros [z | k | x indices | op a b | c a b | x a b].
  - apply Hconst.
  - apply Hindex.
  - apply Hread. induction indices; constructor; [apply IH | assumption].
  - apply Happly; apply IH.
  - apply Hchoose; apply IH.
  - apply Hshare; apply IH.
Qed.

Lemma formula_induction (P : formula -> Prop) :
  (forall k, P (Argument k)) -> (forall k, P (Unknown k)) ->
  (forall t names, Forall (fun entry => P (snd entry)) names -> P (Term t names)) ->
  (forall f arguments, P f -> Forall P arguments -> P (At f arguments)) ->
  forall f, P f.
Proof.
  intros Hargument Hunknown Hterm Hat. fix IH 1. intros [k | k | t names | f arguments].
  - apply Hargument.
  - apply Hunknown.
  - apply Hterm. induction names as [| [x f]]; constructor; [apply IH | assumption].
  - apply Hat; [apply IH |]. induction arguments; constructor; [apply IH | assumption].
Qed.

(** * Two lists that give the same names to related things *)

Definition alike {A B} (R : A -> B -> Prop) : list (name * A) -> list (name * B) -> Prop :=
  Forall2 (fun a b => fst a = fst b /\ R (snd a) (snd b)).

Lemma alike_lookup {A B} (R : A -> B -> Prop) a b x left right :
  R a b -> alike R left right -> R (lookup a x left) (lookup b x right).
Proof.
  intros Hdefault. induction 1 as [| [y ?] [z ?] ? ? [Hname ?]]; cbn in *; [assumption |].
  subst. destruct (same_name x z); assumption.
Qed.

Lemma alike_combine {A B} (R : A -> B -> Prop) left right :
  Forall2 R left right -> forall names, alike R (combine names left) (combine names right).
Proof. induction 1; intros [| name names]; constructor; [auto | apply IHForall2]. Qed.

Lemma eval_alike t : forall s s' p, alike (fun a b => forall q, a q = b q) s s' -> eval s p t = eval s' p t.
Proof.
  induction t as [| | x indices IH | ? ? ? IHa IHb | ? ? ? IHc IHa IHb | ? ? ? IHa IHb] using term_induction;
    intros s s' p H; cbn; try reflexivity.
  - rewrite (map_ext_Forall (eval s p) (eval s' p)) by (eapply Forall_impl; [| exact IH]; cbn; auto).
    apply (alike_lookup (fun a b : table => forall q, a q = b q)); auto.
  - now rewrite (IHa s s'), (IHb s s').
  - now rewrite (IHc s s'), (IHa s s'), (IHb s s').
  - apply IHb. constructor; cbn; auto.
Qed.

(** * What stays so, whatever unknowns come later *)

Definition denotes (u : list table) (f : formula) (t : table) : Prop := forall more p, value (u ++ more) f p = t p.
Definition describes (u : list table) : scope -> store -> Prop := alike (denotes u).
Definition known (u : list table) (f : formula) : Prop := forall more p, is_true (u ++ more) f p.

Lemma describes_later u more names s : describes u names s -> describes (u ++ more) names s.
Proof.
  induction 1 as [| ? ? ? ? [? H]]; constructor; [split |]; try assumption.
  intros later p. rewrite <- app_assoc. apply H.
Qed.

Lemma known_later u more f : known u f -> known (u ++ more) f.
Proof. intros H later p. rewrite <- app_assoc. apply H. Qed.

Lemma value_term u names s t p : describes u names s -> value u (Term t names) p = eval s p t.
Proof.
  intros H. apply eval_alike. induction H as [| [x f] ? ? ? [? H]]; constructor; [split |]; try assumption.
  intro q. specialize (H [] q). now rewrite app_nil_r in H.
Qed.

Definition unknowns (first count : nat) : list formula := map Unknown (seq first count).
Definition over (names : scope) (terms : list term) : list formula := map (fun t => Term t names) terms.

Lemma denotes_unknowns new : forall u, Forall2 (denotes (u ++ new)) (unknowns (length u) (length new)) new.
Proof.
  induction new as [| t new IH]; intro u; constructor.
  - intros more p. cbn. rewrite <- app_assoc. cbn. now rewrite nth_middle.
  - specialize (IH (u ++ [t])). now rewrite <- app_assoc, last_length in IH.
Qed.

Lemma denotes_term u names s t : describes u names s -> denotes u (Term t names) (fun p => eval s p t).
Proof. intros H more p. apply value_term, describes_later, H. Qed.

Lemma denotes_terms u names s terms : describes u names s -> Forall2 (denotes u) (over names terms) (tables_of s terms).
Proof.
  intros H. induction terms; constructor; [| assumption].
  intros more p. rewrite memo_changes_nothing. now apply denotes_term.
Qed.

Lemma describes_more u variables fs tables names s :
  Forall2 (denotes u) fs tables -> describes u names s ->
  describes u (combine variables fs ++ names) (combine variables tables ++ s).
Proof. intros. apply Forall2_app; [apply alike_combine |]; assumption. Qed.

(** * Connectives *)

Declare Scope formula_scope.
Delimit Scope formula_scope with formula.
Bind Scope formula_scope with formula.

Definition number (z : Z) : formula := Term z [].
Definition binary (op : operator) (a b : formula) : formula := At (Term (Apply op (Index 0) (Index 1)) []) [a; b].
Definition choice (c a b : formula) : formula := At (Term (Choose (Index 0) (Index 1) (Index 2)) []) [c; a; b].
Definition negation (a : formula) : formula := choice a (number 0) (number 1).
Definition conjunction (a b : formula) : formula := choice a b (number 0).
Definition disjunction (a b : formula) : formula := choice a (number 1) b.
Definition implication (a b : formula) : formula := choice a b (number 1).
Definition all (fs : list formula) : formula := fold_right conjunction (number 1) fs.
Definition any (fs : list formula) : formula := fold_right disjunction (number 0) fs.

Infix "+" := (binary Plus) : formula_scope.
Infix "-" := (binary Minus) : formula_scope.
Infix "*" := (binary Times) : formula_scope.
Infix "=" := (binary Equal) : formula_scope.
Infix "<" := (binary Less) : formula_scope.
Notation "a <= b" := (negation (binary Less b a)) : formula_scope.
Notation "~ a" := (negation a) : formula_scope.
Infix "/\" := conjunction : formula_scope.
Infix "\/" := disjunction : formula_scope.
Infix "==>" := implication (at level 95, right associativity) : formula_scope.

Section Truth.
  Variables (u : list table) (p : point).

  Lemma value_number z : value u (number z) p = z.
  Proof. reflexivity. Qed.

  Lemma value_plus a b : value u (a + b) p = value u a p + value u b p.
  Proof. reflexivity. Qed.

  Lemma value_minus a b : value u (a - b) p = value u a p - value u b p.
  Proof. reflexivity. Qed.

  Lemma value_times a b : value u (a * b) p = value u a p * value u b p.
  Proof. reflexivity. Qed.

  Lemma value_binary op a b : value u (binary op a b) p = apply op (value u a p) (value u b p).
  Proof. reflexivity. Qed.

  Lemma value_choice c a b : value u (choice c a b) p = if value u c p =? 0 then value u b p else value u a p.
  Proof. reflexivity. Qed.

  Lemma value_if_less a b yes no :
    value u (choice (a < b) yes no) p = if value u a p <? value u b p then value u yes p else value u no p.
  Proof. cbn. now destruct (_ <? _). Qed.

  Lemma value_if_equal a b yes no :
    value u (choice (a = b) yes no) p = if value u a p =? value u b p then value u yes p else value u no p.
  Proof. cbn. now destruct (value u a p =? _). Qed.

  Lemma value_at f arguments : value u (At f arguments) p = value u f (values u arguments p).
  Proof. reflexivity. Qed.

  Local Ltac by_cases :=
    unfold is_true; cbn; match goal with |- context [if ?c then _ else _] => destruct c eqn:? end; lia.

  Lemma true_number z : is_true u (number z) p <-> z <> 0.
  Proof. reflexivity. Qed.

  Lemma true_less a b : is_true u (a < b) p <-> value u a p < value u b p.
  Proof. by_cases. Qed.

  Lemma true_equal a b : is_true u (a = b) p <-> value u a p = value u b p.
  Proof. by_cases. Qed.

  Lemma true_not a : is_true u (~ a) p <-> ~ is_true u a p.
  Proof. by_cases. Qed.

  Lemma true_and a b : is_true u (a /\ b) p <-> is_true u a p /\ is_true u b p.
  Proof. by_cases. Qed.

  Lemma true_or a b : is_true u (a \/ b) p <-> is_true u a p \/ is_true u b p.
  Proof. by_cases. Qed.

  Lemma true_implies a b : is_true u (a ==> b) p <-> (is_true u a p -> is_true u b p).
  Proof. by_cases. Qed.

  Lemma true_all fs : is_true u (all fs) p <-> forall f, In f fs -> is_true u f p.
  Proof.
    rewrite <- Forall_forall. induction fs as [| f fs IH]; cbn [all fold_right].
    - split; [constructor | discriminate].
    - rewrite true_and, Forall_cons_iff. fold (all fs). tauto.
  Qed.

  Lemma true_any f fs : In f fs -> is_true u f p -> is_true u (any fs) p.
  Proof. intros Hin Hf. induction fs; [destruct Hin |]. apply true_or. destruct Hin as [-> |]; auto. Qed.

  Lemma true_term names s t : describes u names s -> is_true u (Term t names) p <-> holds s p t = true.
  Proof. intro H. unfold is_true, holds. rewrite (value_term _ _ _ _ _ H). lia. Qed.
End Truth.

#[export] Hint Rewrite true_number true_less true_equal true_not true_and true_or true_implies
  value_number value_plus value_minus value_times : truth.
