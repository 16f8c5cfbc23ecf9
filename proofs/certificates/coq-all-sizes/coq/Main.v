(** Generated.
    The strategy wins the Tiling Game on every board of N x M slots with N, M >= 1, against every sequence of the 15
      blocks (subtask 5).

    Rules.v defines [is_game] and [wins], Strategy.v the [solution], and Machine.v what it means. The rest is proof. *)

From Coq Require Import ZArith List Lia.
From Charos Require Machine Strategy Proofs Games Loser.
From Charos Require Import Rules.
Import ListNotations.
Open Scope Z_scope.

Theorem never_loses : forall (luck : Machine.luck) (N M : Z) (blocks : list block),
  is_game Subtask5 N M blocks ->
  wins (Machine.strategy_of Strategy.solution luck) N M blocks.
Proof.
  intros. apply Proofs.wins_what_is_covered; [assumption |].
  unfold is_game, Obligations.covers in *. cbn. intuition lia.
Qed.

Print Assumptions never_loses.
