(** The obligations of a routine's definitions. If they hold, the definitions come to an end, in a known scene. *)

From Coq Require Import ZArith List Lia Inverse_Image.
From Charos Require Import Rules Machine Formulas Scenes.
Import ListNotations.
Open Scope Z_scope.

(** What the invariant says of a loop: the clauses hold at the head of each round, and the ranking falls. *)
Record head := Head { clauses : list term; ranking : list term }.

(** Some part that is not negative falls, and none before it rises. *)
Fixpoint falls (parts : list term) (before after : scope) : formula :=
  match parts with
  | [] => number 0
  | part :: rest =>
      let a := now before part in let b := now after part in number 0 <= a /\ b < a \/ b <= a /\ falls rest before after
  end.

Fixpoint through (heads : list (name * head)) (d : definitions) (sc : scene) : list obligation * scene :=
  match d with
  | Nothing => ([], sc)
  | Both earlier later =>
      let first := through heads earlier sc in let second := through heads later (snd first) in
      (fst first ++ fst second, snd second)
  | Order o => ([], with_ordering declare o (own sc) sc)
  | Loop label entered first body again next =>
      let h := lookup (Head [] []) label heads in
      let variables := map fst first in
      let set_to new from := combine variables (over (own from) (terms_for variables new)) ++ seen sc in
      let top := declare variables (length variables) sc in
      let inner := through heads body (learn label (clause_facts (now (own sc) entered) (seen top) (clauses h)) top) in
      let last := snd inner in
      let repeating := assume (now (own last) again) last in
      (Obligation (assume (now (own sc) entered) sc) (all (over (set_to first sc) (clauses h))) :: fst inner ++
       [Obligation repeating (all (over (set_to next last) (clauses h)));
        Obligation repeating (falls (ranking h) (seen top) (set_to next last))],
       assume (~ now (own last) again) last)
  end.

(** * A ranking cannot fall for ever *)

Fixpoint is_lower (parts : list term) (after before : store) : Prop :=
  match parts with
  | [] => False
  | part :: rest =>
      let a := eval before [] part in let b := eval after [] part in
      0 <= a /\ b < a \/ b <= a /\ is_lower rest after before
  end.

Lemma true_falls u p before after v w parts :
  describes u before v -> describes u after w -> is_true u (falls parts before after) p -> is_lower parts w v.
Proof.
  intros Hv Hw. induction parts as [| part rest IH]; cbn [falls is_lower]; autorewrite with truth; [lia |].
  rewrite (value_now _ _ _ _ _ Hv), (value_now _ _ _ _ _ Hw), !Z.nlt_ge. tauto.
Qed.

Lemma is_lower_ends parts : well_founded (is_lower parts).
Proof.
  induction parts as [| part rest IHrest]; [now constructor |].
  enough (H : forall bound v, (Z.to_nat (eval v [] part + 1) < bound)%nat -> Acc (is_lower (part :: rest)) v)
    by (intro v; eauto).
  induction bound as [| bound IHbound]; [lia |].
  intro v. induction (IHrest v) as [v _ IH]. intro Hbound.
  constructor. intros w [Hfalls | [Hstays Hrest]]; [apply IHbound | apply IH]; cbn in *; try assumption; lia.
Qed.

(** * Calls that return *)

Lemma returns_answer {A} (a : A) : returns (answer a) a.
Proof. now exists O. Qed.

Lemma returns_and_then {A B} (f : call A) (g : A -> call B) a b :
  returns f a -> returns (g a) b -> returns (and_then f g) b.
Proof. intros [m Hf] [n Hg]. exists (m + n)%nat. intros time H. unfold and_then. rewrite Hf by lia. apply Hg. lia. Qed.

Lemma go_round_returns round again next (lower : list table -> list table -> Prop) (I : list table -> Prop)
    (Q : store -> Prop) :
  well_founded lower ->
  (forall l values, I values -> exists s, returns (round l values) s /\
     if holds s [] again then I (tables_of s next) /\ lower (tables_of s next) values else Q s) ->
  forall l values, I values -> exists s, returns (fun time => go_round round again next time l values time) s /\ Q s.
Proof.
  intros Hends Hround l values HI.
  enough (exists s enough, Q s /\ forall rounds time, (enough <= rounds)%nat -> (enough <= time)%nat ->
            go_round round again next rounds l values time = Some s) as (s & n & HQ & H)
    by (exists s; split; [exists n |]; auto).
  revert l HI. induction (Hends values) as [values _ IH]. intros l HI.
  destruct (Hround (for_now l) values HI) as (s & [m Hs] & H). destruct (holds s [] again) eqn:Hagain.
  - destruct (IH _ (proj2 H) (for_later l) (proj1 H)) as (final & n & HQ & Hfinal).
    exists final, (S (m + n)). split; [assumption |]. intros [| rounds] time ? ?; [lia |].
    cbn. unfold and_then. rewrite Hs, Hagain by lia. apply Hfinal; lia.
  - exists s, (S m). split; [assumption |]. intros [| rounds] time ? ?; [lia |].
    cbn. unfold and_then. now rewrite Hs, Hagain by lia.
Qed.

Lemma count_of_values s variables new : length (tables_of s (terms_for variables new)) = length variables.
Proof. induction variables; cbn; auto. Qed.

(** * The definitions come to an end *)

Definition ends_in (u : list table) (sc : scene) (s : store) : Prop := exists more v, fits (u ++ more) sc s v.

Lemma ends_here u sc s v : fits u sc s v -> ends_in u sc s.
Proof. exists [], v. now rewrite app_nil_r. Qed.

Lemma ends_later u more sc s : ends_in (u ++ more) sc s -> ends_in u sc s.
Proof. intros (later & v & H). exists (more ++ later), v. now rewrite app_assoc. Qed.

Theorem through_ends heads d : forall u sc s v l,
  fits u sc s v -> Forall valid (fst (through heads d sc)) ->
  exists final, returns (run d l s) final /\ ends_in u (snd (through heads d sc)) final.
Proof.
  induction d as [| earlier IHearlier later IHlater | o | label entered first body IH again next];
    intros u sc s v l Hfits Hvalid; cbn [through run fst snd] in *.
  - eauto using returns_answer, ends_here.
  - apply Forall_app in Hvalid as [Hearlier Hlater].
    destruct (IHearlier _ _ _ _ (for_now l) Hfits Hearlier) as (middle & ? & more & w & Hmiddle).
    destruct (IHlater _ _ _ _ (for_later l) Hmiddle Hlater) as (final & ? & ?).
    eauto using returns_and_then, ends_later.
  - eexists. split; [apply returns_answer |]. do 2 eexists. apply fits_ordering, Hfits.
  - set (h := lookup _ label heads) in *. set (variables := map fst first) in *.
    apply Forall_cons_iff in Hvalid as [Hstarts [Hinner Hlast]%Forall_app].
    apply Forall_cons_iff in Hlast as [Hkeeps Hfalls%Forall_inv].
    pose (view values := combine variables values ++ v).
    apply go_round_returns with
      (lower := fun after before => is_lower (ranking h) (view after) (view before))
      (I := fun values =>
        length values = length variables /\ (holds s [] entered = true -> all_hold (view values) (clauses h))).
    + apply wf_inverse_image, is_lower_ends.
    + intros l' values [Hcount Hclauses].
      pose proof (fits_declare _ _ _ _ Hfits variables values) as Htop. rewrite Hcount in Htop.
      edestruct (IH (u ++ values)) as (final & Hreturns & more & w & Hfinal); [| exact Hinner |].
      { apply fits_learn; [exact Htop |]. eapply clauses_known; [apply Htop |].
        intros more p. now rewrite <- app_assoc, (true_own _ _ _ _ Hfits). }
      exists final. split; [exact Hreturns |]. destruct (holds final [] again) eqn:Hagain.
      * eassert (Hnext : describes ((u ++ values) ++ more) _ (view (tables_of final (terms_for variables next)))).
        { apply describes_more; [apply denotes_terms, Hfinal | do 2 apply describes_later; apply Hfits]. }
        eassert (Hrepeating : fits _ (assume _ _) final w).
        { apply fits_assume; [exact Hfinal |]. intros later p. apply (true_own _ _ _ _ Hfinal), Hagain. }
        repeat split; [apply count_of_values | intros _; eapply clauses_shown; eassumption |].
        eapply true_falls;
          [apply describes_later, Htop | exact Hnext | apply (discharge _ _ _ _ Hrepeating _ 0 0 Hfalls)].
      * apply (ends_later _ values). exists more, w. apply fits_assume; [exact Hfinal |].
        intros later p. now rewrite true_not, (true_own _ _ _ _ Hfinal), Hagain.
    + split; [apply count_of_values |]. intro Hentered. rewrite Hentered.
      eapply clauses_shown; [| | exact Hstarts].
      * apply fits_assume; [exact Hfits |]. intros more p. now apply (true_own _ _ _ _ Hfits).
      * apply describes_more; [apply denotes_terms |]; apply Hfits.
Qed.
