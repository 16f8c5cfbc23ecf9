(** Checks the proof of an obligation. Its circuit's clauses, and true clauses about its integers, must be refuted. *)

From Coq Require Import ZArith List Bool Lia FMapPositive.
From Charos Require Import Rules Machine Formulas Scenes Obligations Induction Circuits Instances Propagation
  Arithmetic.
Import ListNotations.
Open Scope Z_scope.

(** * Clauses that are true of every circuit. A literal says of a node that it is, or is not, other than 0. *)

Definition clauses_of (entry : id * node) : list clause :=
  let yes (k : id) := (true, k) in let no (k : id) := (false, k) in
  match entry with
  | (k, (Number z, _)) => [[(negb (z =? 0), k)]]
  | (k, (Choice, [c; a; b])) =>
      [[no k; no c; yes a]; [no k; yes c; yes b]; [no k; yes a; yes b];
       [yes k; no c; no a]; [yes k; yes c; no b]; [yes k; no a; no b]]
  | _ => []
  end.

Inductive step :=
| Branch (choice : id) (taken : bool)  (** a choice equals the branch that it takes *)
| Congruent (a b : id)  (** gates that are alike give equal outputs for equal inputs *)
| By (number : positive) (nodes : list id).  (** a lemma, of these nodes *)

Definition refuse {A} : builder A := fun _ => None.
Definition node_at (k : id) : builder node :=
  fun c => match PositiveMap.find k (nodes c) with Some n => Some (n, c) | None => None end.
Definition equality (sign : bool) (a b : id) : builder literal := do k <- make (Operator Equal) [a; b]; done (sign, k).

Fixpoint some_differ (xs ys : list id) : builder clause :=
  match xs, ys with
  | [], [] => done []
  | x :: xs, y :: ys =>
      if Pos.eqb x y then some_differ xs ys
      else do l <- equality false x y; do rest <- some_differ xs ys; done (l :: rest)
  | _, _ => refuse
  end.

Definition clause_for (lemmas : list lemma) (s : step) : builder clause :=
  match s with
  | Branch k taken =>
      do n <- node_at k;
      match n with
      | (Choice, [c; a; b]) => do l <- equality true k (if taken then a else b); done [(negb taken, c); l]
      | _ => refuse
      end
  | Congruent a b =>
      do m <- node_at a; do n <- node_at b;
      if same_gate (fst m) (fst n)
      then do rest <- some_differ (snd m) (snd n); do l <- equality true a b; done (l :: rest)
      else refuse
  | By number ids =>
      match nth_error lemmas (Pos.to_nat number - 1) with
      | Some l => each (fun claim => do k <- build_term [] ids (snd claim); done (negb (fst claim), k)) (claims l)
      | None => refuse
      end
  end.

(** * The check *)

(** A learnt clause is written as in DIMACS. *)
Record proof := Refutation { steps : list step; learnt : list (list Z) }.

Definition check (lemmas : list lemma) (f : formula) (p : proof) : bool :=
  match (do root <- at_any_slot f; do true_clauses <- each (clause_for lemmas) (steps p);
         done ([(false, root)] :: true_clauses)) no_nodes with
  | Some (clauses, c) =>
      is_acyclic c &&
      refutes (clauses ++ flat_map clauses_of (PositiveMap.elements (nodes c)))
              (map (map (fun z => (0 <? z, Z.to_pos (Z.abs z)))) (learnt p))
  | None => false
  end.

Section Soundness.
  Variables (u : list table) (slot : point) (val : id -> Z).
  Let truth k := negb (val k =? 0).
  Local Notation yields := (yields u slot val).

  Lemma clauses_of_true c :
    computes u slot val c -> Forall (is_satisfied truth) (flat_map clauses_of (PositiveMap.elements (nodes c))).
  Proof.
    intro Hc. apply Forall_flat_map, Forall_forall. intros [k [g inputs]] H%PositiveMap.elements_complete%Hc.
    destruct g; try constructor; [| constructor |]; [left; unfold is_met, truth; cbn in *; now rewrite H |].
    destruct inputs as [| x [| a [| b [|]]]]; try constructor; repeat apply Forall_cons; try apply Forall_nil;
      unfold is_satisfied; rewrite !Exists_cons; unfold is_met, truth; cbn in *; rewrite H;
      destruct (val x =? 0), (val a =? 0), (val b =? 0); auto.
  Qed.

  (** What is learnt on the way may be used for the conclusion. *)
  Lemma yields_then {A B} (f : builder A) (g : A -> builder B) (P : A -> Prop) (G : Prop) (R : B -> Prop) :
    yields f P -> (forall a, yields (g a) (fun b => G /\ P a -> R b)) -> yields (bind f g) (fun b => G -> R b).
  Proof. intros Hf Hg. eapply yields_bind; [exact Hf | exact Hg | cbn; auto]. Qed.

  Lemma yields_weaken {A} (f : builder A) (P R : A -> Prop) : yields f P -> (forall a, P a -> R a) -> yields f R.
  Proof. intros H HR c a later E Hlater. destruct (H c a later E Hlater). auto. Qed.

  Lemma yields_outright {A} (f : builder A) (R : A -> Prop) : yields f (fun a => True -> R a) -> yields f R.
  Proof. intro H. apply (yields_weaken _ _ _ H). auto. Qed.

  Lemma yields_refuse {A} (P : A -> Prop) : yields refuse P.
  Proof. easy. Qed.

  Lemma yields_node k : yields (node_at k) (fun n => val k = output u slot (fst n) (map val (snd n))).
  Proof. intros c [g inputs] later. unfold node_at. destruct (PositiveMap.find _ _) eqn:E; intros [= -> <-]. auto. Qed.

  Lemma yields_equality sign a b : yields (equality sign a b) (fun l => (val a =? val b) = sign -> is_met truth l).
  Proof.
    eapply yields_then; [apply gives_make |]. intro k. apply yields_done. unfold is_met, truth. cbn.
    intros [<- ->]. now destruct (val a =? val b).
  Qed.

  Lemma yields_some_differ xs :
    forall ys, yields (some_differ xs ys) (fun c => is_satisfied truth c \/ map val xs = map val ys).
  Proof.
    induction xs as [| x xs IH]; intros [| y ys]; try apply yields_refuse; [apply yields_done; auto |].
    cbn [some_differ map]. destruct (Pos.eqb_spec x y) as [-> | _].
    - apply (yields_weaken _ _ _ (IH ys)). intros c [| ->]; auto.
    - apply yields_outright. eapply yields_then; [apply yields_equality | intro l].
      eapply yields_then; [apply IH | intro rest]. apply yields_done. intros [[_ Hl] [| ->]]; [now left; right |].
      destruct (Z.eqb_spec (val x) (val y)) as [-> |]; [now right | left; left; auto].
  Qed.

  Lemma clause_for_true lemmas s : yields (clause_for lemmas s) (is_satisfied truth).
  Proof.
    destruct s as [k taken | a b | number ids]; cbn [clause_for].
    - apply yields_outright. eapply yields_then; [apply yields_node |].
      intros [[] [| c [| a [| b [|]]]]]; try apply yields_refuse.
      eapply yields_then; [apply yields_equality | intro l]. apply yields_done. cbn. intros [[_ ->] Hl].
      destruct (val c =? 0) eqn:E, taken;
        (left; unfold is_met, truth; cbn; now rewrite E) || (right; left; apply Hl, Z.eqb_refl).
    - apply yields_outright. eapply yields_then; [apply yields_node | intro m].
      eapply yields_then; [apply yields_node | intro n]. destruct same_gate as [E |]; [| apply yields_refuse].
      eapply yields_then; [apply yields_some_differ | intro rest].
      eapply yields_then; [apply yields_equality | intro l]. apply yields_done.
      intros [[[[_ Ha] Hb] [| Hinputs]] Hl]; [now right | left]. apply Hl, Z.eqb_eq. congruence.
    - destruct nth_error as [l |]; [| apply yields_refuse].
      pose (is_wrong claim := holds [] (map val ids) (snd claim) = negb (fst claim)).
      apply (yields_weaken _ (Forall2 (fun claim lit => is_wrong claim -> is_met truth lit) (claims l))).
      + apply yields_each, Forall_forall. intros claim _.
        eapply yields_then; [apply (gives_term _ _ _ _ _ [] []); constructor | intro k].
        apply yields_done. unfold is_wrong, is_met, truth, holds. cbn. now intros [<- ->].
      + intros literals H. pose proof (some_claim_is_wrong l (map val ids)) as Hwrong.
        induction H; [easy |]. apply Exists_cons in Hwrong as []; [left | right; apply IHForall2]; auto.
  Qed.
End Soundness.

Theorem check_is_sound lemmas f p : check lemmas f p = true -> forall u row column, is_true u f [row; column].
Proof.
  unfold check. destruct (bind _ _ no_nodes) as [[clauses c] |] eqn:E; [| discriminate].
  intros [Hacyclic Hrefutes]%andb_prop u row column Hfalse.
  destruct (acyclic_has_values u [row; column] c Hacyclic) as [val Hval].
  apply (refuted_is_unsatisfied (fun k => negb (val k =? 0)) _ _ Hrefutes), Forall_app.
  split; [| eapply clauses_of_true, Hval].
  refine (proj2 ((_ : yields u [row; column] val _ (Forall _)) _ _ _ E Hval)). apply yields_outright.
  eapply yields_then with (P := fun root => val root = value u f [row; column]).
  - apply (gives_after _ _ _ _ _ row (fun z => value u f [z; column]));
      [apply (gives_make u [row; column] val (Coordinate 0) []) | intro y].
    apply (gives_after _ _ _ _ _ column (fun z => value u f [val y; z]));
      [apply (gives_make u [row; column] val (Coordinate 1) []) | intro x].
    apply (build_is_right _ _ _ f [y; x]).
  - intro root. eapply yields_then; [apply yields_each, Forall_forall; intros; apply clause_for_true | intro rest].
    apply yields_done. intros [[_ Hroot] Hrest]. constructor.
    + left. unfold is_met. cbn. now rewrite Hroot, Hfalse.
    + clear E. induction Hrest; auto.
Qed.

Fixpoint check_all (lemmas : list lemma) (obs : list obligation) (uses : list (list instance))
    (proofs : list proof) : bool :=
  match obs, uses, proofs with
  | [], [], [] => true
  | ob :: obs, instances :: uses, p :: proofs =>
    if check lemmas (ground ob instances) p then check_all lemmas obs uses proofs else false
  | _, _, _ => false
  end.

Theorem checked_machine_wins m c i lemmas uses proofs :
  answers_every_block m c && check_all lemmas (obligations m c i) uses proofs = true ->
  forall l height width blocks, is_game (task c) height width blocks -> covers c height width ->
  wins (strategy_of m l) height width blocks.
Proof.
  intros [Hanswers H]%andb_prop. apply (obligations_suffice m c i Hanswers).
  revert uses proofs H.
  induction (obligations m c i) as [| ob obs IH]; intros [| instances uses] [| p proofs]; try easy.
  cbn [check_all]. destruct check eqn:E; [| discriminate]. constructor; [| eauto].
  eapply ground_suffices, check_is_sound, E.
Qed.
