(** An obligation as one formula with no quantifier: its facts are assumed only at the instances that the proof
    names. *)

From Coq Require Import ZArith List FMapPositive.
From Charos Require Import Machine Formulas Scenes Circuits.
Import ListNotations.
Open Scope Z_scope.

(** A fact, by its label and its place, at these arguments. They may mention the slot at which the goal is shown. *)
Record instance := Use { label : name; place : nat; arguments : list term }.

Definition ground (ob : obligation) (instances : list instance) : formula :=
  let fact i := nth (place i) (lookup [] (label i) (facts (given ob))) (number 1) in
  all (premises (given ob) ++ map (fun i => At (fact i) (over (seen (given ob)) (arguments i))) instances) ==> goal ob.

Lemma ground_suffices ob instances : (forall u row column, is_true u (ground ob instances) [row; column]) -> valid ob.
Proof.
  intros H u [Hpremises Hfacts] row column. apply (proj1 (true_implies _ _ _ _) (H u row column)).
  apply true_all, Forall_forall, Forall_app. split; [eapply Forall_impl; [| exact Hpremises]; auto |].
  apply Forall_map, Forall_forall. intros i _. unfold is_true. rewrite value_at.
  generalize (values u (over (seen (given ob)) (arguments i)) [row; column]).
  assert (Hall : Forall (fun f => forall p, is_true u f p) (lookup [] (label i) (facts (given ob))))
    by (induction Hfacts as [| []]; cbn; [| destruct same_name]; auto).
  generalize (place i). induction Hall; intros [|]; cbn [nth]; auto; discriminate.
Qed.

Definition at_any_slot (f : formula) : builder id :=
  do row <- make (Coordinate 0) []; do column <- make (Coordinate 1) []; build f [row; column].

(** The formula's node and then each node in turn, as numbers for whoever looks for its proof. Nothing rests on this. *)
Definition listed_circuit (f : formula) : list (list Z) :=
  let code op := match op with
                 | Plus => 0 | Minus => 1 | Times => 2 | Quotient => 3 | Remainder => 4 | Equal => 5 | Less => 6
                 end in
  let row g := match g with
               | Number z => [0; z] | Coordinate k => [1; Z.of_nat k] | Entry k => [2; Z.of_nat k]
               | Operator op => [3; code op] | Choice => [4; 0]
               end in
  match at_any_slot f no_nodes with
  | Some (root, c) =>
      [Z.pos root] :: map (fun k => match PositiveMap.find (Z.to_pos k) (nodes c) with
                                    | Some (g, inputs) => row g ++ map Z.pos inputs
                                    | None => []
                                    end) (range 1 (Z.pos (next_id c)))
  | None => []
  end.
