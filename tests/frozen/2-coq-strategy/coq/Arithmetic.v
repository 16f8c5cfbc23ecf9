(** Lemmas of integer arithmetic, as data that the checker can apply to the nodes of a circuit. *)

From Coq Require Import ZArith List Lia.
From Charos Require Import Machine.
Import ListNotations.
Open Scope Z_scope.

Definition Yes (t : term) : bool * term := (true, t).
Definition No (t : term) : bool * term := (false, t).

Definition says (p : point) (t : term) : Prop :=
  match t with
  | Apply Less a b => eval [] p a < eval [] p b
  | Apply Equal a b => eval [] p a = eval [] p b
  | _ => eval [] p t <> 0
  end.

(** No integers make all of these so. *)
Definition absurd (claims : list (bool * term)) : Prop :=
  forall p, fold_right (fun (claim : bool * term) (rest : Prop) =>
    (if fst claim then says p (snd claim) else ~ says p (snd claim)) -> rest) False claims.

Record lemma := Known { claims : list (bool * term); is_absurd : absurd claims }.
Arguments Known {claims}.

Lemma says_holds p t : says p t <-> holds [] p t = true.
Proof.
  unfold holds. rewrite Bool.negb_true_iff, Z.eqb_neq. destruct t as [| | | [] a b | |]; try reflexivity; cbn.
  - destruct (Z.eqb_spec (eval [] p a) (eval [] p b)); lia.
  - destruct (Z.ltb_spec (eval [] p a) (eval [] p b)); lia.
Qed.

Lemma some_claim_is_wrong (l : lemma) p : Exists (fun claim => holds [] p (snd claim) = negb (fst claim)) (claims l).
Proof.
  pose proof (is_absurd l p) as H. induction (claims l) as [| [sign t] rest IH]; [destruct H |].
  cbn [fold_right fst snd] in H. pose proof (says_holds p t).
  destruct sign, (holds [] p t) eqn:E; (now left) || (right; apply IH, H; intuition easy).
Qed.

(** An index that wraps round is near its range, and there a remainder is linear. *)
Lemma remainder_near x y : 0 < y ->
  0 <= x mod y < y /\ (- y <= x < 0 -> x mod y = x + y) /\ (0 <= x < y -> x mod y = x) /\
    (y <= x < 2 * y -> x mod y = x - y).
Proof.
  intro H. split; [now apply Z.mod_pos_bound |].
  repeat split; intro; symmetry;
    [apply (Z.mod_unique_pos x y (-1)) | apply (Z.mod_unique_pos x y 0) | apply (Z.mod_unique_pos x y 1)]; lia.
Qed.

Ltac name_remainders :=
  repeat match goal with |- context [?x mod ?y] => generalize (remainder_near x y); generalize (x mod y); intro end.

Ltac arithmetic :=
  intro; cbv [fold_right Yes No fst snd says eval apply];
  first [lia | intros; Z.div_mod_to_equations; lia | name_remainders; lia | intros; Z.div_mod_to_equations; nia].
