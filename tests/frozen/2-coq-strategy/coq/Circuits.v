(** A formula as a circuit, in which equal parts are one numbered node. *)

From Coq Require Import ZArith List Bool Lia FMapPositive.
From Charos Require Import Machine Formulas.
Import ListNotations.
Open Scope Z_scope.

Notation id := positive.

Inductive gate := Number (z : Z) | Coordinate (k : nat) | Entry (unknown : nat) | Operator (op : operator) | Choice.
Notation node := (gate * list id)%type.

Definition same_gate (a b : gate) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.

Definition same_node (a b : node) : {a = b} + {a <> b}.
Proof. decide equality; [apply list_eq_dec, Pos.eq_dec | apply same_gate]. Defined.

(** [by_hash] only says where to look. *)
Record circuit := Circuit { next_id : id; nodes : PositiveMap.t node; by_hash : PositiveMap.t (list id) }.
Definition no_nodes := Circuit 1 (PositiveMap.empty _) (PositiveMap.empty _).

Definition hash (n : node) : positive :=
  fold_left (fun h input => h~0~0~0~0~0 + h + input)%positive (snd n)
            (match fst n with Entry k => Pos.of_succ_nat k | Number z => Z.to_pos z | _ => 1%positive end).

Definition builder (A : Type) := circuit -> option (A * circuit).
Definition done {A} (a : A) : builder A := fun c => Some (a, c).
Definition bind {A B} (f : builder A) (g : A -> builder B) : builder B :=
  fun c => match f c with Some (a, c) => g a c | None => None end.
Notation "'do' x <- f ; g" := (bind f (fun x => g)) (at level 200, x at level 0, f at level 89, g at level 200).

Definition each {A B} (f : A -> builder B) : list A -> builder (list B) :=
  fix each xs := match xs with [] => done [] | x :: rest => do y <- f x; do ys <- each rest; done (y :: ys) end.

Definition make (g : gate) (inputs : list id) : builder id := fun c =>
  let n := (g, inputs) in
  let h := hash n in
  let near := match PositiveMap.find h (by_hash c) with Some ids => ids | None => [] end in
  let is_it k := match PositiveMap.find k (nodes c) with
                 | Some other => if same_node n other then true else false
                 | None => false
                 end in
  match find is_it near, PositiveMap.find (next_id c) (nodes c) with
  | Some k, _ => Some (k, c)
  | None, None => let k := next_id c in
      Some (k, Circuit (Pos.succ k) (PositiveMap.add k n (nodes c)) (PositiveMap.add h (k :: near) (by_hash c)))
  | None, Some _ => None
  end.

Definition zero : builder id := make (Number 0) [].
Definition pick (k : nat) (p : list id) : builder id := nth k (map done p) zero.

Fixpoint build_term (names : list (name * (list id -> builder id))) (p : list id) (t : term) : builder id :=
  match t with
  | Const z => make (Number z) []
  | Index axis => pick axis p
  | Read x indices => do ids <- each (build_term names p) indices; lookup (fun _ => zero) x names ids
  | Apply op a b => do a <- build_term names p a; do b <- build_term names p b; make (Operator op) [a; b]
  | Choose c a b =>
      do c <- build_term names p c; do a <- build_term names p a; do b <- build_term names p b; make Choice [c; a; b]
  | Share x a body => do a <- build_term names p a; build_term ((x, fun _ => done a) :: names) p body
  end.

Fixpoint build (f : formula) (p : list id) : builder id :=
  match f with
  | Argument k => pick k p
  | Unknown k => make (Entry k) p
  | Term t names => build_term (map (fun '(x, f) => (x, build f)) names) p t
  | At f arguments => do ids <- each (fun a => build a p) arguments; build f ids
  end.

Definition is_acyclic (c : circuit) : bool :=
  forallb (fun '(k, (_, inputs)) => forallb (fun input => input <? k)%positive inputs) (PositiveMap.elements (nodes c)).

Section Meaning.
  Variables (u : list table) (slot : point).

  Definition output (g : gate) (inputs : point) : Z :=
    match g with
    | Number z => z
    | Coordinate k => nth k slot 0
    | Entry k => nth k u (fun _ => 0) inputs
    | Operator op => apply op (nth 0 inputs 0) (nth 1 inputs 0)
    | Choice => if nth 0 inputs 0 =? 0 then nth 2 inputs 0 else nth 1 inputs 0
    end.

  Definition computes (val : id -> Z) (c : circuit) : Prop :=
    forall k g inputs, PositiveMap.find k (nodes c) = Some (g, inputs) -> val k = output g (map val inputs).

  Lemma acyclic_has_values c : is_acyclic c = true -> exists val, computes val c.
  Proof.
    intro Hacyclic.
    assert (Hearlier : forall k g inputs input, PositiveMap.find k (nodes c) = Some (g, inputs) -> In input inputs ->
      (input < k)%positive).
    { intros k g inputs input H%PositiveMap.elements_correct Hin.
      apply (proj1 (forallb_forall _ _) Hacyclic) in H. now apply Pos.ltb_lt, (proj1 (forallb_forall _ _) H). }
    pose (to_depth := fix to_depth depth k := match depth, PositiveMap.find k (nodes c) with
                                              | S depth, Some (g, inputs) => output g (map (to_depth depth) inputs)
                                              | _, _ => 0 end).
    assert (Hdeep : forall m n k, (Pos.to_nat k <= m)%nat -> (Pos.to_nat k <= n)%nat -> to_depth m k = to_depth n k).
    { induction m as [| m IH]; intros [| n] k ? ?; try lia. cbn.
      destruct (PositiveMap.find k _) as [[g inputs] |] eqn:E; [| easy].
      f_equal. apply map_ext_in. intros input Hin%(Hearlier _ _ _ _ E). apply IH; lia. }
    exists (fun k => to_depth (Pos.to_nat k) k). intros k g inputs E.
    destruct (Pos.to_nat k) eqn:Hk; [lia |]. cbn. rewrite E.
    f_equal. apply map_ext_in. intros input Hin%(Hearlier _ _ _ _ E). apply Hdeep; lia.
  Qed.

  (** Values are fixed once, for the finished circuit. They then fit each earlier stage of it. *)
  Variable val : id -> Z.

  Definition yields {A} (f : builder A) (P : A -> Prop) : Prop :=
    forall c a later, f c = Some (a, later) -> computes val later -> computes val c /\ P a.
  Definition gives (f : builder id) (z : Z) : Prop := yields f (fun k => val k = z).

  Lemma yields_done {A} (a : A) (P : A -> Prop) : P a -> yields (done a) P.
  Proof. now intros H c ? ? [= <- <-]. Qed.

  Lemma yields_bind {A B} (f : builder A) (g : A -> builder B) (P : A -> Prop) (Q : A -> B -> Prop) (R : B -> Prop) :
    yields f P -> (forall a, yields (g a) (Q a)) -> (forall a b, P a -> Q a b -> R b) -> yields (bind f g) R.
  Proof.
    intros Hf Hg HR c b later. unfold bind. destruct (f c) as [[a middle] |] eqn:E; [| discriminate].
    intros Hb Hlater. destruct (Hg _ _ _ _ Hb Hlater) as [Hmiddle ?], (Hf _ _ _ E Hmiddle). eauto.
  Qed.

  Lemma yields_after {B} (f : builder id) (g : id -> builder B) z (Q : Z -> B -> Prop) :
    gives f z -> (forall k, yields (g k) (Q (val k))) -> yields (bind f g) (Q z).
  Proof. intros Hf Hg. eapply yields_bind; [exact Hf | exact Hg | now intros ? ? <-]. Qed.

  Lemma gives_after f g z (h : Z -> Z) : gives f z -> (forall k, gives (g k) (h (val k))) -> gives (bind f g) (h z).
  Proof. apply (yields_after f g z (fun z k => val k = h z)). Qed.

  Lemma yields_each {A B} (f : A -> builder B) (P : A -> B -> Prop) xs :
    Forall (fun x => yields (f x) (P x)) xs -> yields (each f xs) (Forall2 P xs).
  Proof.
    induction 1 as [| x xs Hx _ IH]; [now apply yields_done |].
    eapply yields_bind with (Q := fun y ys => P x y -> Forall2 P (x :: xs) ys); [exact Hx | | auto].
    intro y. eapply yields_bind; [exact IH | intro ys; apply (yields_done _ (eq (y :: ys))), eq_refl |].
    intros ys ? ? <-. auto.
  Qed.

  Lemma gives_after_each {A} (f : A -> builder id) (z : A -> Z) xs g (h : table) :
    Forall (fun x => gives (f x) (z x)) xs -> (forall ids, gives (g ids) (h (map val ids))) ->
    gives (bind (each f xs) g) (h (map z xs)).
  Proof.
    intros H%yields_each Hg. eapply yields_bind; [exact H | exact Hg |].
    intros ids k Hids ->. f_equal. clear H. induction Hids; cbn; congruence.
  Qed.

  Lemma gives_make g inputs : gives (make g inputs) (output g (map val inputs)).
  Proof.
    intros c k later. unfold make. destruct (find _ _) as [old |] eqn:E.
    - intros [= <- <-] H. split; [assumption |]. apply find_some in E as [_ E].
      destruct (PositiveMap.find old _) eqn:Hold; [| discriminate]. destruct same_node as [<- |]; [auto | discriminate].
    - destruct (PositiveMap.find (next_id c) _) eqn:Hnew; intros [= <- <-] H. split; [| apply H, PositiveMap.gss].
      intros j ? ? Hj. apply H. cbn. rewrite PositiveMap.gso; congruence.
  Qed.

  Lemma gives_pick p : forall k, gives (pick k p) (nth k (map val p) 0).
  Proof.
    induction p as [| x p IH]; intros [| k]; [apply (gives_make (Number 0)) .. | now apply yields_done | apply IH].
  Qed.

  Definition builds (f : list id -> builder id) (t : table) : Prop := forall ids, gives (f ids) (t (map val ids)).

  Lemma gives_term p t : forall names s, alike builds names s -> gives (build_term names p t) (eval s (map val p) t).
  Proof.
    induction t as [z | | x indices IH | op ? ? IHa IHb | ? ? ? IHc IHa IHb | x ? body IHa IHb] using term_induction;
      intros names s H; cbn [build_term eval].
    - apply (gives_make (Number z)).
    - apply gives_pick.
    - apply gives_after_each; [eapply Forall_impl; [| exact IH]; cbn; auto |].
      apply (alike_lookup builds); [intro; apply (gives_make (Number 0)) | assumption].
    - apply (gives_after _ _ _ (fun z => apply op z _)); [auto | intro a].
      apply (gives_after _ _ _ (apply op _)); [auto | intro b]. apply (gives_make (Operator op) [a; b]).
    - apply (gives_after _ _ _ (fun z => if z =? 0 then _ else _)); [auto | intro c].
      apply (gives_after _ _ _ (fun z => if val c =? 0 then _ else z)); [auto | intro a].
      apply (gives_after _ _ _ (fun z => if val c =? 0 then z else _)); [auto | intro b].
      apply (gives_make Choice [c; a; b]).
    - apply (gives_after _ _ _ (fun z => eval ((x, fun _ => z) :: s) _ body)); [auto | intro a].
      apply IHb. constructor; [| assumption]. split; [reflexivity |]. intro. now apply yields_done.
  Qed.

  Theorem build_is_right f : builds (build f) (value u f).
  Proof.
    induction f as [| k | t names IH | f arguments IHf IH] using formula_induction; intro p; cbn [build value].
    - apply gives_pick.
    - apply (gives_make (Entry k)).
    - apply gives_term. induction IH as [| [x f]]; constructor; auto.
    - apply gives_after_each; [eapply Forall_impl; [| exact IH]; cbn; auto | exact IHf].
  Qed.
End Meaning.
