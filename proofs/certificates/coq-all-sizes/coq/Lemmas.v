(** Generated: the facts of arithmetic that the obligations need. *)

From Coq Require Import ZArith List.
From Charos Require Import Machine Arithmetic.
Import ListNotations.
Open Scope Z_scope.

Local Notation x0 := (Index 0).
Local Notation x1 := (Index 1).
Local Notation x2 := (Index 2).
Local Notation x3 := (Index 3).
Local Notation x4 := (Index 4).
Local Notation x5 := (Index 5).

Lemma lemma1 : absurd [Yes (0 < 0)].
Proof. arithmetic. Qed.

Lemma lemma2 : absurd [No (x0 < 1); Yes ((x0 - 1) < 0)].
Proof. arithmetic. Qed.

Lemma lemma3 : absurd [No ((x0 - 1) < x0)].
Proof. arithmetic. Qed.

Lemma lemma4 : absurd [Yes ((x0 - 1) < x1); Yes (x1 < x0)].
Proof. arithmetic. Qed.

Lemma lemma5 : absurd [No (x0 < 0); No (0 < x0); No (x0 = 0)].
Proof. arithmetic. Qed.

Lemma lemma6 : absurd [No (x0 < (x1 - 1)); No (x0 = (x1 - 1)); Yes (x0 < x1)].
Proof. arithmetic. Qed.

Lemma lemma7 : absurd [No ((2 * x0) = (2 * x0))].
Proof. arithmetic. Qed.

Lemma lemma8 : absurd [No (x0 < x1); No (x2 < x0); Yes (x2 < x1)].
Proof. arithmetic. Qed.

Lemma lemma9 : absurd [No (x0 = x0)].
Proof. arithmetic. Qed.

Lemma lemma10 : absurd [Yes (x0 < x0)].
Proof. arithmetic. Qed.

Lemma lemma11 : absurd [No ((x0 + (-1)) < 0); Yes ((x0 - 1) < 0)].
Proof. arithmetic. Qed.

Lemma lemma12 : absurd [No ((x0 - 1) < x1); Yes ((x0 + (-1)) < x1)].
Proof. arithmetic. Qed.

Lemma lemma13 : absurd [No ((x0 - 1) = (x0 + (-1)))].
Proof. arithmetic. Qed.

Lemma lemma14 : absurd [No x0; Yes (x1 = x0); Yes x1].
Proof. arithmetic. Qed.

Lemma lemma15 : absurd [No ((x0 - 1) < x1); Yes (x0 < x1)].
Proof. arithmetic. Qed.

Lemma lemma16 : absurd [Yes ((x0 - 1) = x0)].
Proof. arithmetic. Qed.

Lemma lemma17 : absurd [No (x0 < x1); Yes ((x1 - 1) = x0)].
Proof. arithmetic. Qed.

Lemma lemma18 : absurd [Yes (x0 < (x0 - 1))].
Proof. arithmetic. Qed.

Lemma lemma19 : absurd [No (x0 < 0); Yes (x1 < 0); Yes (x1 = x0)].
Proof. arithmetic. Qed.

Lemma lemma20 : absurd [No (x0 < x1); Yes (x2 < x3); Yes (x3 = x1); Yes (x2 = x4); Yes (x4 = x0)].
Proof. arithmetic. Qed.

Lemma lemma21 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x0 = x3); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma22 : absurd [No (x0 < 0); Yes (x1 < 0); Yes (x1 = (x0 + 1))].
Proof. arithmetic. Qed.

Lemma lemma23 : absurd [No (x0 < (x1 + 1)); Yes (x2 < x3); Yes (x3 = (x1 + 1)); Yes (x2 = x0)].
Proof. arithmetic. Qed.

Lemma lemma24 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma25 : absurd [No (x0 < 0); Yes (x1 < 0); Yes (x1 = x2); Yes (x2 = x0)].
Proof. arithmetic. Qed.

Lemma lemma26 : absurd [No (x0 < x1); Yes (x2 < x3); Yes (x3 = x4); Yes (x4 = x1); Yes (x2 = x5); Yes (x5 = x0)].
Proof. arithmetic. Qed.

Lemma lemma27 : absurd [No (x0 = x1); Yes (x0 = x2); Yes (x2 = x1)].
Proof. arithmetic. Qed.

Lemma lemma28 : absurd [No (x0 < x1); Yes (x0 < x2); Yes (x1 = (x2 + 1))].
Proof. arithmetic. Qed.

Lemma lemma29 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x2 = x0)].
Proof. arithmetic. Qed.

Lemma lemma30 : absurd [No (x0 = x1); Yes (x0 = x2); Yes (x2 = x3); Yes (x3 = x1)].
Proof. arithmetic. Qed.

Lemma lemma31 : absurd [No (x0 < x1); Yes (x0 < x2); Yes (x1 = x3); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma32 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x2 = x3); Yes (x3 = x0)].
Proof. arithmetic. Qed.

Lemma lemma33 : absurd [No (x0 < x1); Yes (x0 < x2); Yes (x2 = x3); Yes (x3 = x1)].
Proof. arithmetic. Qed.

Lemma lemma34 : absurd [No (x0 < x1); Yes (x0 < x2); Yes (x2 = x1)].
Proof. arithmetic. Qed.

Lemma lemma35 : absurd [No (x0 < 1); Yes (x1 < x2); Yes (x3 = (x0 - 1)); Yes (x2 = x4); Yes (x1 = x3); Yes (x4 = 0)].
Proof. arithmetic. Qed.

Lemma lemma36 : absurd [No (x0 < x1); Yes (x2 < x3); Yes (x3 = x4); Yes (x2 = x5); Yes (x4 = x1); Yes (x5 = x0)].
Proof. arithmetic. Qed.

Lemma lemma37 : absurd [No (x0 < x1); Yes (x2 < x3); Yes (x3 = x1); Yes (x2 = x0)].
Proof. arithmetic. Qed.

Lemma lemma38 : absurd [Yes (x0 < x1); Yes (x1 = x2); Yes (x0 = x3); Yes (x2 = x3)].
Proof. arithmetic. Qed.

Lemma lemma39 : absurd [No (x0 < 0); Yes (x1 < 0); Yes ((x0 + 1) = x2); Yes (x1 = x3); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma40 : absurd [No (x0 = x1); Yes (x0 = x2); Yes (x1 = x3); Yes (x2 = x4); Yes (x3 = x4)].
Proof. arithmetic. Qed.

Lemma lemma41 : absurd [Yes (x0 < x1); Yes (x1 < x2); Yes ((x0 + 1) = x2)].
Proof. arithmetic. Qed.

Lemma lemma42 : absurd [No (x0 < x1); No (x1 < x2); No (x1 = x2); Yes (x0 < (x2 + 1))].
Proof. arithmetic. Qed.

Lemma lemma43 : absurd [No (x0 < x1); Yes (x2 < x1); Yes ((x0 + 1) = x3); Yes (x2 = x4); Yes (x4 = x3)].
Proof. arithmetic. Qed.

Lemma lemma44 : absurd [No (x0 = x1); Yes (x0 = x2); Yes (x1 = x2)].
Proof. arithmetic. Qed.

Lemma lemma45 : absurd [No (x0 = x1); Yes (x0 = x2); Yes (x3 = x1); Yes (x3 = x4); Yes (x4 = x5); Yes (x5 = x2)].
Proof. arithmetic. Qed.

Lemma lemma46 : absurd [Yes (x0 = (x1 + 1)); Yes (x2 = x1); Yes (x2 = x3); Yes (x3 = x0)].
Proof. arithmetic. Qed.

Lemma lemma47 : absurd [No (x0 < x1); No ((x1 + 1) = x0); No (x2 = x1); Yes (x3 = (x1 + 1)); Yes (x2 = x0); Yes (x4 =
  x0); Yes (x4 = x5); Yes (x5 = x3)].
Proof. arithmetic. Qed.

Lemma lemma48 : absurd [No (x0 < x1); No (x1 = x0); Yes (x2 = (x0 + 1)); Yes (x1 = x3); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma49 : absurd [No (x0 < x1); No (x1 < x2); No (x0 = x1); No (x3 = x2); Yes (x4 = (x2 + 1)); Yes (x3 = x1); Yes
  (x0 = x5); Yes (x5 = x4)].
Proof. arithmetic. Qed.

Lemma lemma50 : absurd [No (x0 < x1); No (x0 = x1); Yes (x2 < x3); Yes (x3 < x1); Yes (x4 = (x2 + 1)); Yes (x0 = x5);
  Yes (x5 = x4)].
Proof. arithmetic. Qed.

Lemma lemma51 : absurd [Yes (x0 < x1); Yes (x1 < x2); Yes (x3 = (x0 + 1)); Yes (x4 = x2); Yes (x4 = x5); Yes (x5 = x3)].
Proof. arithmetic. Qed.

Lemma lemma52 : absurd [No (x0 < 0); Yes (x1 < 0); Yes (x2 = (x0 + 1)); Yes (x1 = x2)].
Proof. arithmetic. Qed.

Lemma lemma53 : absurd [Yes (x0 < 0); Yes (x0 = x1); Yes (x1 = 0)].
Proof. arithmetic. Qed.

Lemma lemma54 : absurd [Yes (x0 < x1); Yes (x1 < x2); Yes (x3 < x4); Yes (x5 = (x0 + 1)); Yes (x4 = x5); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma55 : absurd [No (x0 < x1); Yes (x2 = (x1 - 1)); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma56 : absurd [Yes (x0 < x1); Yes (x2 < x0); Yes (x3 = (x1 - 1)); Yes (x2 = x3)].
Proof. arithmetic. Qed.

Lemma lemma57 : absurd [No (x0 < 0); Yes (x0 < x1); Yes (x1 = x2); Yes (x2 = 0)].
Proof. arithmetic. Qed.

Lemma lemma58 : absurd [No (x0 < x1); No (x2 = x1); Yes (x3 < x4); Yes (x5 = (x1 + 1)); Yes (x2 = x0); Yes (x4 = x5);
  Yes (x3 = x0)].
Proof. arithmetic. Qed.

Lemma lemma59 : absurd [No (x0 < x1); No (x0 = x1); Yes (x0 < x2); Yes (x2 = (x1 + 1))].
Proof. arithmetic. Qed.

Lemma lemma60 : absurd [No (x0 < x1); Yes (x1 = (x2 + 1)); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma61 : absurd [Yes (x0 < x1); Yes (x2 = (x3 + 1)); Yes (x1 = x3); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma62 : absurd [No (x0 = x1); Yes (x0 = x2); Yes (x3 = x1); Yes (x3 = x4); Yes (x4 = x2)].
Proof. arithmetic. Qed.

Lemma lemma63 : absurd [Yes (x0 < x1); Yes (x1 < x2); Yes (x3 = x0); Yes (x3 = x4); Yes (x4 = x2)].
Proof. arithmetic. Qed.

Lemma lemma64 : absurd [No (x0 < x1); No (x1 = x0); Yes (x2 < x1); Yes (x3 = (x2 + 1)); Yes (x0 = x3)].
Proof. arithmetic. Qed.

Lemma lemma65 : absurd [No (x0 < x1); No (x0 = x1); Yes (x0 < x2); Yes (x1 = x2)].
Proof. arithmetic. Qed.

Lemma lemma66 : absurd [No (x0 < x1); Yes (x0 < x2); Yes (x1 = x2)].
Proof. arithmetic. Qed.

Lemma lemma67 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x3 = (x0 + 1)); Yes (x2 = x3)].
Proof. arithmetic. Qed.

Lemma lemma68 : absurd [No (x0 < x1); No (x1 = x0); Yes (x2 < x1); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma69 : absurd [No (x0 < x1); No (x0 = x1); Yes (x0 < x2); Yes (x1 = x3); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma70 : absurd [No (x0 = x1); Yes (x0 = x2); Yes (x1 = x3); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma71 : absurd [No (x0 < x1); No (x1 < 0); Yes (x0 < 0)].
Proof. arithmetic. Qed.

Lemma lemma72 : absurd [No (x0 < (x0 + 1))].
Proof. arithmetic. Qed.

Lemma lemma73 : absurd [No ((x0 - 1) < x1); Yes (x2 < x3); Yes (x2 = (x0 - 1)); Yes (x3 = x1)].
Proof. arithmetic. Qed.

Lemma lemma74 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x0 = (x2 - 1))].
Proof. arithmetic. Qed.

Lemma lemma75 : absurd [No (x0 = x1); Yes (x0 = x2); Yes (x0 = x3); Yes (x1 = x4); Yes (x3 = x5); Yes (x4 = x5)].
Proof. arithmetic. Qed.

Lemma lemma76 : absurd [No (x0 < x1); No (x1 < x2); No (x1 = x0); Yes ((x0 - 1) < x2)].
Proof. arithmetic. Qed.

Lemma lemma77 : absurd [No (x0 < x1); No (x2 = x1); Yes (x3 < x4); Yes (x2 = x0); Yes (x4 = x1); Yes (x3 = x5); Yes (x5
  = x0)].
Proof. arithmetic. Qed.

Lemma lemma78 : absurd [No (x0 < x1); No (x2 < x0); No (x3 = x0); Yes (x4 < x1); Yes (x3 = x2); Yes (x4 = x5); Yes (x5 =
  x2)].
Proof. arithmetic. Qed.

Lemma lemma79 : absurd [No (x0 < x1); No (x1 < x2); No ((x2 + 1) = x1); No (x0 = x1); No (x3 = x2); Yes (x4 = (x2 + 1));
  Yes (x3 = x1); Yes (x0 = x5); Yes (x5 = x4)].
Proof. arithmetic. Qed.

Lemma lemma80 : absurd [No (x0 < x1); No (x1 = x0); Yes (x2 < x1); Yes (x2 = (x0 - 1))].
Proof. arithmetic. Qed.

Lemma lemma81 : absurd [No (x0 < x1); Yes (x0 = (x2 - 1)); Yes (x1 = x2)].
Proof. arithmetic. Qed.

Lemma lemma82 : absurd [No (x0 < x1); No (x1 < 0); No (x1 = x0); Yes (x2 < 0); Yes (x2 = x0)].
Proof. arithmetic. Qed.

Lemma lemma83 : absurd [No (x0 < x1); No (x2 < x3); Yes (x2 < x1); Yes (x0 = x3)].
Proof. arithmetic. Qed.

Lemma lemma84 : absurd [Yes (x0 < x1); Yes (x0 = x1)].
Proof. arithmetic. Qed.

Lemma lemma85 : absurd [No (x0 = x1); Yes (x2 = x0); Yes (x2 = x1)].
Proof. arithmetic. Qed.

Lemma lemma86 : absurd [No (x0 < x1); Yes ((x2 + 1) = x1); Yes (x2 = x0)].
Proof. arithmetic. Qed.

Lemma lemma87 : absurd [Yes ((x0 + 1) < x1); Yes (x0 = x1)].
Proof. arithmetic. Qed.

Lemma lemma88 : absurd [Yes ((x0 + 1) = x1); Yes (x0 = x1)].
Proof. arithmetic. Qed.

Lemma lemma89 : absurd [No ((x0 - 1) < x1); Yes (x0 = x1)].
Proof. arithmetic. Qed.

Lemma lemma90 : absurd [Yes ((x0 + 1) < x1); Yes (x2 < (x0 + 1)); Yes (x2 = x1)].
Proof. arithmetic. Qed.

Lemma lemma91 : absurd [Yes ((x0 + 1) = x1); Yes (x2 = x1); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma92 : absurd [No (x0 < 0); Yes (x1 < 0); Yes (x2 = x0); Yes (x1 = x2)].
Proof. arithmetic. Qed.

Lemma lemma93 : absurd [No (x0 < 0); Yes (x1 < 0); Yes (x2 = (x0 + 1)); Yes (x1 = x3); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma94 : absurd [No (x0 = x1); Yes (x2 = x1); Yes (x2 = x3); Yes (x3 = x0)].
Proof. arithmetic. Qed.

Lemma lemma95 : absurd [No (x0 < x1); Yes (x0 < x2); Yes (x3 = x2); Yes (x1 = x3)].
Proof. arithmetic. Qed.

Lemma lemma96 : absurd [No (x0 < x1); No (x0 = x1); Yes (x0 < x2); Yes (x2 = x3); Yes (x3 = x1)].
Proof. arithmetic. Qed.

Lemma lemma97 : absurd [No (x0 = x1); Yes (x2 = x1); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma98 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x3 = (x2 - 1)); Yes (x0 = x3)].
Proof. arithmetic. Qed.

Lemma lemma99 : absurd [No (x0 < x1); Yes (x0 < x2); Yes (x3 = x1); Yes (x2 = x3)].
Proof. arithmetic. Qed.

Lemma lemma100 : absurd [No (x0 = x1); Yes (x1 = x2); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma101 : absurd [No (x0 < x1); No (x0 = x1); Yes (x0 < x2); Yes (x3 = (x2 - 1)); Yes (x1 = x3)].
Proof. arithmetic. Qed.

Lemma lemma102 : absurd [No (x0 < x1); No (x1 < x2); No (x1 = x3); Yes (x0 < x4); Yes (x4 = (x3 + 1)); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma103 : absurd [Yes (x0 < x1); Yes (x2 = (x3 - 1)); Yes (x0 = x3); Yes (x1 = x2)].
Proof. arithmetic. Qed.

Lemma lemma104 : absurd [Yes (x0 = (x1 - 1)); Yes (x2 = x1); Yes (x2 = x3); Yes (x3 = x0)].
Proof. arithmetic. Qed.

Lemma lemma105 : absurd [No (x0 < x1); No (x1 = x0); Yes (x2 < x3); Yes (x4 = (x0 - 1)); Yes (x3 = x1); Yes (x2 = x4)].
Proof. arithmetic. Qed.

Lemma lemma106 : absurd [No (x0 < x1); Yes (x2 = (x3 + 1)); Yes (x0 = x3); Yes (x1 = x4); Yes (x4 = x2)].
Proof. arithmetic. Qed.

Lemma lemma107 : absurd [No (x0 < x1); No (x0 = x2); Yes (x0 < x3); Yes (x4 = (x2 + 1)); Yes (x2 = x1); Yes (x3 = x5);
  Yes (x5 = x4)].
Proof. arithmetic. Qed.

Lemma lemma108 : absurd [No (x0 < 0); Yes (x1 < 0); Yes (x2 = x0); Yes (x1 = x3); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma109 : absurd [Yes (x0 < x1); Yes (x1 < x2); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma110 : absurd [No (x0 < x1); No (x2 < x3); Yes (x0 < x3); Yes (x4 = (x2 + 1)); Yes (x1 = x4)].
Proof. arithmetic. Qed.

Lemma lemma111 : absurd [No (x0 < x1); No (x2 < x3); Yes (x0 < x3); Yes (x4 = (x2 + 1)); Yes (x1 = x5); Yes (x5 = x4)].
Proof. arithmetic. Qed.

Lemma lemma112 : absurd [No (x0 < x1); No (x0 = x1); Yes (x2 = (x1 - 1)); Yes (x0 = x3); Yes (x3 = x2)].
Proof. arithmetic. Qed.

Lemma lemma113 : absurd [No (x0 < x1); No (x2 < x0); No (x1 = x0); No (x0 = x2); Yes (x3 = (x2 - 1)); Yes (x1 = x4); Yes
  (x4 = x3)].
Proof. arithmetic. Qed.

Lemma lemma114 : absurd [No (x0 < x1); No (x0 = x1); Yes (x0 < x2); Yes (x3 = (x1 - 1)); Yes (x2 = x3)].
Proof. arithmetic. Qed.

Lemma lemma115 : absurd [No (x0 < x1); Yes (x2 = (x3 + 1)); Yes (x0 = x3); Yes (x1 = x2)].
Proof. arithmetic. Qed.

Lemma lemma116 : absurd [No (x0 < x1); No (x0 = x2); Yes (x0 < x3); Yes (x4 = (x2 + 1)); Yes (x2 = x1); Yes (x3 = x4)].
Proof. arithmetic. Qed.

Lemma lemma117 : absurd [No (x0 = x1); Yes (x2 = x3); Yes (x1 = x2); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma118 : absurd [No (x0 < x1); No (x1 < 0); Yes (x2 < 0); Yes (x2 = x0)].
Proof. arithmetic. Qed.

Lemma lemma119 : absurd [Yes (x0 < x1); Yes (x1 = x0)].
Proof. arithmetic. Qed.

Lemma lemma120 : absurd [No (x0 < (x1 + 1)); Yes (x1 = x0)].
Proof. arithmetic. Qed.

Lemma lemma121 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x3 = x2); Yes (x0 = x3)].
Proof. arithmetic. Qed.

Lemma lemma122 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x3 = (x2 - 1)); Yes (x0 = x4); Yes (x4 = x3)].
Proof. arithmetic. Qed.

Lemma lemma123 : absurd [No (x0 < x1); No (x1 < x2); No (x1 = x3); Yes (x4 < x2); Yes (x4 = (x3 - 1)); Yes (x3 = x0)].
Proof. arithmetic. Qed.

Lemma lemma124 : absurd [No (x0 = x1); Yes (x2 = x1); Yes (x3 = x2); Yes (x0 = x3)].
Proof. arithmetic. Qed.

Lemma lemma125 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x3 = x2); Yes (x0 = x4); Yes (x4 = x3)].
Proof. arithmetic. Qed.

Lemma lemma126 : absurd [No (x0 < x1); No (x2 < x3); Yes (x2 < x1); Yes (x4 = (x3 - 1)); Yes (x0 = x4)].
Proof. arithmetic. Qed.

Lemma lemma127 : absurd [No (x0 < x1); Yes (x2 = (x3 - 1)); Yes (x1 = x3); Yes (x0 = x2)].
Proof. arithmetic. Qed.

Lemma lemma128 : absurd [No (x0 < x1); No (x1 = x2); Yes (x3 < x1); Yes (x4 = (x2 - 1)); Yes (x2 = x0); Yes (x3 = x4)].
Proof. arithmetic. Qed.

Lemma lemma129 : absurd [No (x0 < x1); Yes (x2 < x1); Yes (x3 = x0); Yes (x2 = x3)].
Proof. arithmetic. Qed.

Lemma lemma130 : absurd [No (x0 < x1); No (x2 < x0); No (x1 = x3); No (x0 = x2); Yes (x4 = (x2 - 1)); Yes (x1 = x5); Yes
  (x3 = x0); Yes (x5 = x4)].
Proof. arithmetic. Qed.

Lemma lemma131 : absurd [No (x0 < x1); Yes (x2 = (x3 - 1)); Yes (x1 = x3); Yes (x0 = x4); Yes (x4 = x2)].
Proof. arithmetic. Qed.

Lemma lemma132 : absurd [No (x0 < x1); No (x1 = x2); Yes (x3 < x1); Yes (x4 = (x2 - 1)); Yes (x2 = x0); Yes (x3 = x5);
  Yes (x5 = x4)].
Proof. arithmetic. Qed.

Lemma lemma133 : absurd [No (x0 < x1); No (x2 < x3); Yes (x2 < x1); Yes (x4 = (x3 - 1)); Yes (x0 = x5); Yes (x5 = x4)].
Proof. arithmetic. Qed.

Definition lemmas : list lemma :=
  [Known lemma1; Known lemma2; Known lemma3; Known lemma4; Known lemma5; Known lemma6; Known lemma7; Known lemma8; Known
    lemma9; Known lemma10; Known lemma11; Known lemma12; Known lemma13; Known lemma14; Known lemma15; Known lemma16;
    Known lemma17; Known lemma18; Known lemma19; Known lemma20; Known lemma21; Known lemma22; Known lemma23; Known
    lemma24; Known lemma25; Known lemma26; Known lemma27; Known lemma28; Known lemma29; Known lemma30; Known lemma31;
    Known lemma32; Known lemma33; Known lemma34; Known lemma35; Known lemma36; Known lemma37; Known lemma38; Known
    lemma39; Known lemma40; Known lemma41; Known lemma42; Known lemma43; Known lemma44; Known lemma45; Known lemma46;
    Known lemma47; Known lemma48; Known lemma49; Known lemma50; Known lemma51; Known lemma52; Known lemma53; Known
    lemma54; Known lemma55; Known lemma56; Known lemma57; Known lemma58; Known lemma59; Known lemma60; Known lemma61;
    Known lemma62; Known lemma63; Known lemma64; Known lemma65; Known lemma66; Known lemma67; Known lemma68; Known
    lemma69; Known lemma70; Known lemma71; Known lemma72; Known lemma73; Known lemma74; Known lemma75; Known lemma76;
    Known lemma77; Known lemma78; Known lemma79; Known lemma80; Known lemma81; Known lemma82; Known lemma83; Known
    lemma84; Known lemma85; Known lemma86; Known lemma87; Known lemma88; Known lemma89; Known lemma90; Known lemma91;
    Known lemma92; Known lemma93; Known lemma94; Known lemma95; Known lemma96; Known lemma97; Known lemma98; Known
    lemma99; Known lemma100; Known lemma101; Known lemma102; Known lemma103; Known lemma104; Known lemma105; Known
    lemma106; Known lemma107; Known lemma108; Known lemma109; Known lemma110; Known lemma111; Known lemma112; Known
    lemma113; Known lemma114; Known lemma115; Known lemma116; Known lemma117; Known lemma118; Known lemma119; Known
    lemma120; Known lemma121; Known lemma122; Known lemma123; Known lemma124; Known lemma125; Known lemma126; Known
    lemma127; Known lemma128; Known lemma129; Known lemma130; Known lemma131; Known lemma132; Known lemma133].
