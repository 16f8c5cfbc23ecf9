(** On every board, against all 15 blocks, Charos wins a position exactly when no window is exposed. *)

From Coq Require Import ZArith.
From Charos Require Import Rules Positions Exposure.

Theorem exposure_theorem : forall (N M : Z) (g : grid),
  position N M g ->
  (charos_wins N M g <-> forall y x, ~ exposed N M g y x) /\
  (barchin_wins N M g <-> exists y x, exposed N M g y x).
Proof. exact exposure_decides. Qed.

Print Assumptions exposure_theorem.
