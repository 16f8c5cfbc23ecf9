(** Generated: the facts of arithmetic that the obligations need. *)

From Coq Require Import ZArith List.
From Charos Require Import Machine Arithmetic.
Import ListNotations.
Open Scope Z_scope.

Local Notation x0 := (Index 0).
Local Notation x1 := (Index 1).
Local Notation x2 := (Index 2).
Local Notation x3 := (Index 3).

Lemma lemma1 : absurd [No (0 = 0)].
Proof. arithmetic. Qed.

Lemma lemma2 : absurd [No ((2 * x0) = (2 * x0))].
Proof. arithmetic. Qed.

Lemma lemma3 : absurd [Yes (x0 = 0); Yes (x0 = 1)].
Proof. arithmetic. Qed.

Lemma lemma4 : absurd [Yes ((0 - x0) < (0 - (x0 + 1)))].
Proof. arithmetic. Qed.

Lemma lemma5 : absurd [No ((0 - (x0 + 1)) < (0 - x0))].
Proof. arithmetic. Qed.

Lemma lemma6 : absurd [No (x0 = 0); Yes (x0 = x1); Yes (x1 = x2); Yes (x2 = 0)].
Proof. arithmetic. Qed.

Lemma lemma7 : absurd [No (x0 = 0); Yes (x0 = x1); Yes (x1 = x2); Yes (x2 = x3); Yes (x3 = 0)].
Proof. arithmetic. Qed.

Lemma lemma8 : absurd [No (x0 = 1); Yes (x0 = x1); Yes (x1 = x2); Yes (x2 = 1)].
Proof. arithmetic. Qed.

Lemma lemma9 : absurd [No (x0 = 1); Yes (x0 = x1); Yes (x1 = x2); Yes (x2 = x3); Yes (x3 = 1)].
Proof. arithmetic. Qed.

Lemma lemma10 : absurd [No ((x0 + (-1)) < 0); Yes ((x0 - 1) < 0)].
Proof. arithmetic. Qed.

Lemma lemma11 : absurd [No ((x0 - 1) < x1); Yes ((x0 + (-1)) < x1)].
Proof. arithmetic. Qed.

Lemma lemma12 : absurd [No ((x0 - 1) = (x0 + (-1)))].
Proof. arithmetic. Qed.

Lemma lemma13 : absurd [No x0; Yes (x1 = x0); Yes x1].
Proof. arithmetic. Qed.

Lemma lemma14 : absurd [No ((x0 - 1) < x0)].
Proof. arithmetic. Qed.

Lemma lemma15 : absurd [Yes (x0 < (x0 - 1))].
Proof. arithmetic. Qed.

Lemma lemma16 : absurd [No (x0 < 0); Yes ((x0 + 1) < 0)].
Proof. arithmetic. Qed.

Definition lemmas : list lemma :=
  [Known lemma1; Known lemma2; Known lemma3; Known lemma4; Known lemma5; Known lemma6; Known lemma7; Known lemma8; Known
    lemma9; Known lemma10; Known lemma11; Known lemma12; Known lemma13; Known lemma14; Known lemma15; Known lemma16].
