(** [memo f] is [f], but computes each answer once. Without it, reading a table late in a game would play the
    earlier moves again and again. It works since Coq's evaluator keeps what it has unfolded of a lazy tree. *)

From Coq Require Import ZArith List.
Import ListNotations.

CoInductive lazy (A : Type) := Ready (answer : A).
CoInductive tree (A : Type) := Fork (here : A) (even odd : tree A).
Arguments Ready {A}.
Arguments Fork {A}.

Local Set Warnings "-non-recursive".
CoFixpoint delay {A} (f : unit -> A) : lazy A := Ready (f tt).
Definition force {A} (x : lazy A) : A := let (answer) := x in answer.

CoFixpoint grow {A} (f : positive -> A) : tree A :=
  Fork (f 1%positive) (grow (fun n => f n~0%positive)) (grow (fun n => f n~1%positive)).

Fixpoint climb {A} (t : tree A) (n : positive) : A :=
  let (here, even, odd) := t in match n with xH => here | xO n => climb even n | xI n => climb odd n end.

Lemma climb_grow {A} n : forall f : positive -> A, climb (grow f) n = f n.
Proof. induction n; intro f; simpl; rewrite ?IHn; reflexivity. Qed.

Fixpoint memo_to {A} (depth : nat) (f : list Z -> A) : list Z -> A :=
  match depth with
  | O => f
  | S depth =>
      let here := delay (fun _ => f []) in
      let below := grow (fun n => memo_to depth (fun rest => f (Z.pred (Z.pos n) :: rest))) in
      fun p => match p with
               | [] => force here
               | x :: rest => match Z.succ x with Z.pos n => climb below n rest | _ => f p end
               end
  end.

(** A variable needs no tree, so even an evaluator that forgets those computes it once. *)
Definition memo {A} (f : list Z -> A) : list Z -> A :=
  let variable := f [] in let table := memo_to 9 f in fun p => match p with [] => variable | _ => table p end.

Lemma memo_to_changes_nothing {A} depth : forall (f : list Z -> A) p, memo_to depth f p = f p.
Proof.
  induction depth as [| depth IH]; intros f [| x rest]; try reflexivity.
  cbn [memo_to]. destruct (Z.succ x) eqn:E; try reflexivity.
  rewrite climb_grow, IH, <- E, Z.pred_succ. reflexivity.
Qed.

Theorem memo_changes_nothing {A} (f : list Z -> A) p : memo f p = f p.
Proof. destruct p; [reflexivity | apply (memo_to_changes_nothing 9)]. Qed.
