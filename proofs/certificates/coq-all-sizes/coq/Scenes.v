(** What is known at some moment of a game, and what it means for an obligation to hold there. *)

From Coq Require Import ZArith List Lia.
From Charos Require Import Machine Formulas Counting Facts.
Import ListNotations.
Open Scope Z_scope.

(** The strategy's terms are read in [own]. The invariant's are read in [seen], which also has ghosts: tables that say
    how the game stands, and that no strategy can read. Premises and facts are both true at every point. *)
Record scene := Scene {
  declared : nat;
  own : scope;
  seen : scope;
  premises : list formula;
  facts : list (name * list formula)
}.

Definition fresh (sc : scene) (names : list name) (count : nat) : scope := combine names (unknowns (declared sc) count).

Definition haunt (names : list name) (count : nat) (sc : scene) : scene :=
  Scene (declared sc + count) (own sc) (fresh sc names count ++ seen sc) (premises sc) (facts sc).
Definition declare (names : list name) (count : nat) (sc : scene) : scene :=
  Scene (declared sc + count) (fresh sc names count ++ own sc) (fresh sc names count ++ seen sc) (premises sc)
    (facts sc).
Definition assume (premise : formula) (sc : scene) : scene :=
  Scene (declared sc) (own sc) (seen sc) (premise :: premises sc) (facts sc).
Definition learn (label : name) (new : list formula) (sc : scene) : scene :=
  Scene (declared sc) (own sc) (seen sc) (premises sc) ((label, new) :: facts sc).

Definition now (names : scope) (t : term) : formula := At (Term t names) [].

Record obligation := Obligation { given : scene; goal : formula }.

Definition is_assumed (P : formula -> Prop) (sc : scene) : Prop :=
  Forall P (premises sc) /\ Forall (fun entry => Forall P (snd entry)) (facts sc).

Definition valid (ob : obligation) : Prop :=
  forall u, is_assumed (fun f => forall p, is_true u f p) (given ob) ->
    forall row column, is_true u (goal ob) [row; column].

(** * A scene that is true of a moment: [s] is the strategy's store, and [v] the invariant's view *)

Record fits (u : list table) (sc : scene) (s v : store) : Prop := Fits {
  fits_count : length u = declared sc;
  fits_own : describes u (own sc) s;
  fits_seen : describes u (seen sc) v;
  fits_assumed : is_assumed (known u) sc
}.

Lemma is_assumed_weaken (P Q : formula -> Prop) sc : (forall f, P f -> Q f) -> is_assumed P sc -> is_assumed Q sc.
Proof.
  intros H [Hpremises Hfacts]. split; (eapply Forall_impl; [| eassumption]); [assumption |].
  intro. now apply Forall_impl.
Qed.

Lemma value_now u names s t p : describes u names s -> value u (now names t) p = eval s [] t.
Proof. apply (value_term u names s t []). Qed.

Lemma true_now u names s t p : describes u names s -> is_true u (now names t) p <-> holds s [] t = true.
Proof. apply (true_term u []). Qed.

Section Fitting.
  Variables (u : list table) (sc : scene) (s v : store).
  Hypothesis Hfits : fits u sc s v.

  Lemma discharge f row column : valid (Obligation sc f) -> is_true u f [row; column].
  Proof.
    intro H. apply H. eapply is_assumed_weaken, Hfits.
    intros g Hg p. rewrite <- (app_nil_r u). apply Hg.
  Qed.

  Lemma describes_fresh names new outer t :
    describes u outer t -> describes (u ++ new) (fresh sc names (length new) ++ outer) (combine names new ++ t).
  Proof.
    intro H. apply describes_more; [| now apply describes_later].
    rewrite <- (fits_count _ _ _ _ Hfits). apply denotes_unknowns.
  Qed.

  Lemma fits_haunt names new : fits (u ++ new) (haunt names (length new) sc) s (combine names new ++ v).
  Proof.
    split; cbn.
    - now rewrite length_of_both, (fits_count _ _ _ _ Hfits).
    - apply describes_later, Hfits.
    - apply describes_fresh, Hfits.
    - apply (is_assumed_weaken (known u) _ sc), Hfits. apply known_later.
  Qed.

  Lemma fits_declare names new :
    fits (u ++ new) (declare names (length new) sc) (combine names new ++ s) (combine names new ++ v).
  Proof. destruct (fits_haunt names new). split; try assumption. apply describes_fresh, Hfits. Qed.

  Lemma fits_assume f : known u f -> fits u (assume f sc) s v.
  Proof. destruct Hfits as [? ? ? []]. repeat split; cbn; auto. Qed.

  Lemma fits_learn label new : Forall (known u) new -> fits u (learn label new sc) s v.
  Proof. destruct Hfits as [? ? ? []]. repeat split; cbn; auto. Qed.

  Lemma value_own more t p : value (u ++ more) (now (own sc) t) p = eval s [] t.
  Proof. apply value_now, describes_later, Hfits. Qed.

  Lemma true_own more t p : is_true (u ++ more) (now (own sc) t) p <-> holds s [] t = true.
  Proof. apply true_now, describes_later, Hfits. Qed.
End Fitting.

(** * Clauses, which speak of every row and column *)

Definition all_hold (v : store) (clauses : list term) : Prop :=
  forall row column t, In t clauses -> holds v [row; column] t = true.

Definition clause_facts (when : formula) (names : scope) (clauses : list term) : list formula :=
  map (fun t => when ==> At (Term t names) [Argument 0; Argument 1])%formula clauses.

Lemma clauses_shown u sc s v names w clauses :
  fits u sc s v -> describes u names w -> valid (Obligation sc (all (over names clauses))) -> all_hold w clauses.
Proof.
  intros Hfits Hnames H row column t Ht. apply (true_term u _ names), (proj1 (true_all _ _ (over names clauses))).
  - assumption.
  - eapply discharge; eassumption.
  - now apply (in_map (fun t => Term t names)).
Qed.

Lemma clauses_known u when names w clauses :
  describes u names w -> (forall more p, is_true (u ++ more) when p -> all_hold w clauses) ->
  Forall (known u) (clause_facts when names clauses).
Proof.
  intros Hnames H. apply Forall_map, Forall_forall. intros t Ht more p. apply true_implies. intro Hwhen.
  apply (true_term _ [_; _] _ _ _ (describes_later _ more _ _ Hnames)). eapply H; eassumption.
Qed.

(** * Orderings *)

Definition with_ordering (add : list name -> nat -> scene -> scene) (o : ordering) (names : scope)
    (sc : scene) : scene :=
  learn (hd N (defines o)) (ordering_facts o names (declared sc)) (add (defines o) (2 + length (box o))%nat sc).

Lemma count_of_tables o l s : (2 + length (box o))%nat = length (tables_of_ordering o l s).
Proof. cbn. do 2 f_equal. generalize 0%nat. induction (length (box o)); cbn; auto. Qed.

Lemma fits_ordering u sc s v o l (new := tables_of_ordering o l s) : fits u sc s v ->
  fits (u ++ new) (with_ordering declare o (own sc) sc) (combine (defines o) new ++ s) (combine (defines o) new ++ v).
Proof.
  intro H. unfold with_ordering. rewrite (count_of_tables o l s), <- (fits_count _ _ _ _ H).
  apply fits_learn; [now apply fits_declare | apply ordering_facts_known, H].
Qed.

Lemma fits_ghost_ordering u sc s v o l names w (new := tables_of_ordering o l w) :
  fits u sc s v -> describes u names w ->
  fits (u ++ new) (with_ordering haunt o names sc) s (combine (defines o) new ++ v).
Proof.
  intros H Hnames. unfold with_ordering. rewrite (count_of_tables o l w), <- (fits_count _ _ _ _ H).
  apply fits_learn; [now apply fits_haunt | now apply ordering_facts_known].
Qed.
