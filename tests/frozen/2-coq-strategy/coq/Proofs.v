(** Generated: a proof of each obligation, for the checker. *)

From Coq Require Import ZArith List.
From Charos Require Import Rules Machine Obligations Checker Strategy Invariant Lemmas.
Import ListNotations.
Open Scope Z_scope.

(* init does not fail *)
Definition proof1 := Refutation
  []
  [].

(* the invariant holds after init *)
Definition proof2 := Refutation
  [By 1 []%positive]
  [].

(* receive_block returns two integers *)
Definition proof3 := Refutation
  []
  [].

(* both coordinates are even *)
Definition proof4 := Refutation
  [By 2 [4]%positive; By 2 [5]%positive]
  [].

(* the move is on the board *)
Definition proof5 := Refutation
  []
  [].

(* the move is to a free slot *)
Definition proof6 := Refutation
  [By 3 [24]%positive]
  [].

(* the first block in a window puts white in it *)
Definition proof7 := Refutation
  [By 4 [5]%positive; By 5 [5]%positive; By 4 [4]%positive; By 5 [4]%positive]
  [[(-206)]; [(-149)]; [(-204)]].

(* the invariant holds again *)
Definition proof8 := Refutation
  [Branch 114 true; Branch 113 false; Branch 113 true; By 6 [114; 113; 86]%positive; Branch 112 false; Branch 112 true;
    By 7 [114; 113; 112; 86]%positive; By 8 [114; 113; 112]%positive; By 9 [114; 113; 112; 86]%positive; By 8 [114; 113;
    86]%positive]
  [[(-125); (-126); (-127); (-129)]; [(-84)]; [(-127); (-129)]; [116; (-126)]; [108]; [120]].

(* receive_block returns two integers *)
Definition proof9 := Refutation
  []
  [].

(* both coordinates are even *)
Definition proof10 := Refutation
  [By 2 [4]%positive; By 2 [5]%positive]
  [].

(* the move is on the board *)
Definition proof11 := Refutation
  []
  [].

(* the move is to a free slot *)
Definition proof12 := Refutation
  [By 3 [24]%positive]
  [].

(* the first block in a window puts white in it *)
Definition proof13 := Refutation
  [By 4 [4]%positive; By 5 [4]%positive; By 10 [5]%positive; By 11 [5; 16]%positive; Congruent 124 167; By 12
    [5]%positive; By 13 [167; 124]%positive; By 14 [5]%positive; By 15 [5]%positive]
  [[(-169); 188]; [(-225)]; [(-192)]].

(* the invariant holds again *)
Definition proof14 := Refutation
  [Branch 114 true; Branch 113 false; Branch 113 true; By 6 [114; 113; 86]%positive; Branch 112 false; Branch 112 true;
    By 7 [114; 113; 112; 86]%positive; By 8 [114; 113; 112]%positive; By 9 [114; 113; 112; 86]%positive; By 8 [114; 113;
    86]%positive]
  [[(-125); (-126); (-127); (-129)]; [(-84)]; [(-127); (-129)]; [116; (-126)]; [108]; [120]].

(* receive_block returns two integers *)
Definition proof15 := Refutation
  []
  [].

(* both coordinates are even *)
Definition proof16 := Refutation
  [By 2 [4]%positive; By 2 [5]%positive]
  [].

(* the move is on the board *)
Definition proof17 := Refutation
  []
  [].

(* the move is to a free slot *)
Definition proof18 := Refutation
  [By 3 [24]%positive]
  [].

(* the first block in a window puts white in it *)
Definition proof19 := Refutation
  [By 4 [5]%positive; By 5 [5]%positive; By 10 [4]%positive; By 11 [4; 11]%positive; By 16 [5]%positive; Congruent 128
    162; By 12 [4]%positive; By 13 [162; 128]%positive; By 14 [4]%positive; By 15 [4]%positive]
  [[(-211)]; [(-164)]; [(-178)]].

(* the invariant holds again *)
Definition proof20 := Refutation
  [Branch 114 true; Branch 113 false; Branch 113 true; By 6 [114; 113; 86]%positive; Branch 112 false; Branch 112 true;
    By 7 [114; 113; 112; 86]%positive; By 8 [114; 113; 112]%positive; By 9 [114; 113; 112; 86]%positive; By 8 [114; 113;
    86]%positive]
  [[(-125); (-126); (-127); (-129)]; [(-84)]; [(-127); (-129)]; [116; (-126)]; [108]; [120]].

(* receive_block returns two integers *)
Definition proof21 := Refutation
  []
  [].

(* both coordinates are even *)
Definition proof22 := Refutation
  [By 2 [4]%positive; By 2 [5]%positive]
  [].

(* the move is on the board *)
Definition proof23 := Refutation
  []
  [].

(* the move is to a free slot *)
Definition proof24 := Refutation
  [By 3 [24]%positive]
  [].

(* the first block in a window puts white in it *)
Definition proof25 := Refutation
  [By 10 [5]%positive; By 11 [5; 16]%positive; By 14 [5]%positive; By 15 [5]%positive; By 10 [4]%positive; By 11 [4;
    11]%positive; By 14 [4]%positive; By 15 [4]%positive; Congruent 105 150; Congruent 125 159; By 12 [4]%positive; By
    12 [5]%positive; By 13 [159; 125]%positive; By 13 [150; 105]%positive]
  [[(-215)]; [(-161)]; [(-152)]].

(* the invariant holds again *)
Definition proof26 := Refutation
  [Branch 114 true; Branch 113 false; Branch 113 true; By 6 [114; 113; 86]%positive; Branch 112 false; Branch 112 true;
    By 7 [114; 113; 112; 86]%positive; By 8 [114; 113; 112]%positive; By 9 [114; 113; 112; 86]%positive; By 8 [114; 113;
    86]%positive]
  [[(-125); (-126); (-127); (-129)]; [(-84)]; [(-127); (-129)]; [116; (-126)]; [108]; [120]].

Definition proofs : list proof :=
  [proof1; proof2; proof3; proof4; proof5; proof6; proof7; proof8; proof9; proof10; proof11; proof12; proof13; proof14;
    proof15; proof16; proof17; proof18; proof19; proof20; proof21; proof22; proof23; proof24; proof25; proof26].

Theorem wins_what_is_covered : forall l height width blocks,
  is_game (task the_claim) height width blocks -> covers the_claim height width ->
  wins (strategy_of solution l) height width blocks.
Proof.
  apply (checked_machine_wins solution the_claim the_invariant lemmas instances proofs).
  vm_cast_no_check (eq_refl true).
Qed.

