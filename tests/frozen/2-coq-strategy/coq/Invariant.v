(** Generated: the invariant, and where each obligation uses it. *)

From Coq Require Import ZArith List.
From Charos Require Import Rules Machine Loops Obligations Instances Strategy.
Import ListNotations.
Open Scope Z_scope.

Definition the_claim := Claim Subtask5 (1, 1) (None).

Definition the_invariant := Invariant
  []
  [
    clause (~ (((Index 0) >= 0 /\ (Index 0) < N) /\ ((Index 1) >= 0 /\ (Index 1) < M)) \/ (filled@[(Index 0), (Index 1)]
      \/ state_used@[(Index 0), (Index 1)] = 0));
    clause (~ (((Index 0) >= 0 /\ (Index 0) < N) /\ ((Index 1) >= 0 /\ (Index 1) < M)) \/ (~ filled@[(Index 0), (Index
      1)] \/ state_used@[(Index 0), (Index 1)] = 1))]
  [
    Advice [] (cell (order17_item_0@[0]) (order18_item_0@[order17_item_0@[0], 0]));
    Advice [] (cell (order17_item_0@[0]) (order18_item_0@[order17_item_0@[0], 0]));
    Advice [] (cell (order17_item_0@[0]) (order18_item_0@[order17_item_0@[0], 0]));
    Advice [] (cell (order17_item_0@[0]) (order18_item_0@[order17_item_0@[0], 0]))].

Definition instances : list (list instance) := [
  (* init-returns *) [];
  (* invariant-at-start *) [];
  (* move-returns *) [
    Use due 0 << spare_row, spare_column >>;
    Use order17_length 0 << spare_row >>;
    Use order18_length 0 << spare_row, spare_column >>];
  (* move-even *) [];
  (* move-inside *) [];
  (* move-free *) [Use due 1 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] >>];
  (* first-touch-white *) [
    Use order18_length 0 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] + 1 >>;
    Use due 0 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] + 1 >>;
    Use order17_length 0 << order17_item_0@[0] + 1 >>;
    Use order18_length 0 << order17_item_0@[0] + 1, order18_item_0@[order17_item_0@[0], 0] >>;
    Use due 0 << order17_item_0@[0] + 1, order18_item_0@[order17_item_0@[0], 0] >>];
  (* invariant-kept *) [Use due 0 << (Index 0), (Index 1) >>; Use due 1 << (Index 0), (Index 1) >>];
  (* move-returns *) [
    Use due 0 << spare_row, spare_column >>;
    Use order17_length 0 << spare_row >>;
    Use order18_length 0 << spare_row, spare_column >>];
  (* move-even *) [];
  (* move-inside *) [];
  (* move-free *) [Use due 1 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] >>];
  (* first-touch-white *) [
    Use order17_length 0 << order17_item_0@[0] + 1 >>;
    Use order18_length 0 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] - 1 >>;
    Use order18_length 0 << order17_item_0@[0] + 1, 0 >>;
    Use due 0 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] - 1 >>;
    Use due 0 << order17_item_0@[0] + 1, order18_item_0@[order17_item_0@[0], 0] >>;
    Use order18_length 0 << order17_item_0@[0] + 1, order18_item_0@[order17_item_0@[0], 0] >>];
  (* invariant-kept *) [Use due 0 << (Index 0), (Index 1) >>; Use due 1 << (Index 0), (Index 1) >>];
  (* move-returns *) [
    Use due 0 << spare_row, spare_column >>;
    Use order17_length 0 << spare_row >>;
    Use order18_length 0 << spare_row, spare_column >>];
  (* move-even *) [];
  (* move-inside *) [];
  (* move-free *) [Use due 1 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] >>];
  (* first-touch-white *) [
    Use order17_length 0 << order17_item_0@[0] - 1 >>;
    Use order18_length 0 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] + 1 >>;
    Use due 0 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] + 1 >>;
    Use order18_length 0 << order17_item_0@[0] - 1, order18_item_0@[order17_item_0@[0], 0] >>;
    Use due 0 << order17_item_0@[0] - 1, order18_item_0@[order17_item_0@[0], 0] >>];
  (* invariant-kept *) [Use due 0 << (Index 0), (Index 1) >>; Use due 1 << (Index 0), (Index 1) >>];
  (* move-returns *) [
    Use due 0 << spare_row, spare_column >>;
    Use order17_length 0 << spare_row >>;
    Use order18_length 0 << spare_row, spare_column >>];
  (* move-even *) [];
  (* move-inside *) [];
  (* move-free *) [Use due 1 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] >>];
  (* first-touch-white *) [
    Use order17_length 0 << order17_item_0@[0] - 1 >>;
    Use order18_length 0 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] - 1 >>;
    Use due 0 << order17_item_0@[0], order18_item_0@[order17_item_0@[0], 0] - 1 >>;
    Use order18_length 0 << order17_item_0@[0] - 1, order18_item_0@[order17_item_0@[0], 0] >>;
    Use due 0 << order17_item_0@[0] - 1, order18_item_0@[order17_item_0@[0], 0] >>];
  (* invariant-kept *) [Use due 0 << (Index 0), (Index 1) >>; Use due 1 << (Index 0), (Index 1) >>]].
