(** Generated: the moves of the real file in a few games. Coq computes the same. *)

From Coq Require Import ZArith List.
From Charos Require Import Machine Strategy.
Import ListNotations.
Open Scope Z_scope.

Example game1 : moves (strategy_of solution (fun _ _ => 0)) (Z.to_nat 100000) 3 4
  [b1100; b1011; b0110; b0011; b0111; b0110; b1011; b0100; b0111; b1000; b1101; b0111] =
  [(0,6); (4,0); (4,6); (4,4); (4,2); (2,6); (2,0); (2,4); (2,2); (0,0); (0,4); (0,2)].
Proof. vm_compute. reflexivity. Qed.

Example game2 : moves (strategy_of solution (fun _ _ => 0)) (Z.to_nat 100000) 4 4
  [b0100; b1011; b1001; b0011; b1101; b1110; b1100; b1101; b0100; b1010; b1101; b1010; b0111; b0001; b0110; b1001] =
  [(6,6); (6,0); (6,2); (6,4); (0,6); (0,0); (0,4); (0,2); (4,6); (4,0); (2,6); (4,2); (4,4); (2,4); (2,2); (2,0)].
Proof. vm_compute. reflexivity. Qed.

Example game3 : moves (strategy_of solution (fun _ _ => 0)) (Z.to_nat 100000) 2 5
  [b1101; b1110; b0111; b1100; b0011; b1100; b1000; b0000; b1010; b0101] =
  [(0,8); (0,0); (2,8); (0,6); (2,6); (0,4); (2,0); (2,4); (2,2); (0,2)].
Proof. vm_compute. reflexivity. Qed.
