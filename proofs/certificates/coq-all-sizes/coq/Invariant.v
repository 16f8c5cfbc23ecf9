(** Generated: the invariant, and where each obligation uses it. *)

From Coq Require Import ZArith List.
From Charos Require Import Rules Machine Loops Ghosts Obligations Instances Strategy.
Import ListNotations.
Open Scope Z_scope.

Definition t1 := Name 100001.
Definition t2 := Name 100002.
Definition t3 := Name 100003.
Definition t4 := Name 100004.

Definition the_claim := Claim Subtask5 (1, 1) (None).

Definition the_invariant := Invariant
  []
  0
  [
    clause (
      With t1 := state_bottom_left >= 0 /\ (state_bottom_right >= state_bottom_left /\ state_bottom_right < M) in
      (state_top_index >= 0 /\ (state_bottom_index >= state_top_index /\ state_bottom_index < N)) /\ ((state_top_left >=
        0 /\ (state_top_right >= state_top_left /\ state_top_right < M)) /\ t1));
    clause (
      With t1 := (Index 0) = state_top_index /\ ((Index 1) >= state_top_left /\ state_top_right >= (Index 1)) in
      With t2 := (Index 0) <> state_top_index /\ (Index 0) = state_bottom_index in
      With t3 := t2 /\ ((Index 1) >= state_bottom_left /\ state_bottom_right >= (Index 1)) \/ ~ t2 /\ (state_top_index <
        (Index 0) /\ (Index 0) < state_bottom_index) in
      With t4 := t1 \/ (Index 0) <> state_top_index /\ t3 in
      ~ (((Index 0) >= 0 /\ (Index 0) < N) /\ ((Index 1) >= 0 /\ (Index 1) < M)) \/ (filled@[(Index 0), (Index 1)] /\ ~
        t4 \/ ~ filled@[(Index 0), (Index 1)] /\ t4))]
  [
    Advice [] (cell state_top_index state_top_left) 0;
    Advice [] (cell state_top_index state_top_right) 0;
    Advice [] (cell (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left)) 0;
    Advice [] (cell (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right)) 0]
  (* by colours *) false.

Definition instances : list (list instance) := [
  (* init-returns *) [];
  (* invariant-at-start *) [];
  (* move-returns *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-even *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-inside *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-free *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << state_top_index, state_top_left >>];
  (* first-touch-white *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << state_top_index, state_top_left >>;
    Use due 1 << state_top_index - 1, state_top_left - 1 >>;
    Use due 1 << state_top_index - 1, state_top_left >>;
    Use due 1 << state_top_index, state_top_left - 1 >>;
    Use due 1 << state_top_index - 1, state_top_left + 1 >>;
    Use due 1 << state_top_index, state_top_left + 1 >>;
    Use due 1 << state_top_index + 1, state_top_left - 1 >>;
    Use due 1 << state_top_index + 1, state_top_left >>];
  (* invariant-kept *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << state_top_index, state_top_left >>;
    Use due 1 << (Index 0), (Index 1) >>];
  (* move-returns *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-even *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-inside *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-free *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << state_top_index, state_top_right >>];
  (* first-touch-white *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << state_top_index, state_top_right >>;
    Use due 1 << state_top_index - 1, state_top_right - 1 >>;
    Use due 1 << state_top_index - 1, state_top_right >>;
    Use due 1 << state_top_index, state_top_right - 1 >>;
    Use due 1 << state_top_index - 1, state_top_right + 1 >>;
    Use due 1 << state_top_index, state_top_right + 1 >>;
    Use due 1 << state_top_index + 1, state_top_right >>;
    Use due 1 << state_top_index + 1, state_top_right + 1 >>];
  (* invariant-kept *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << state_top_index, state_top_right >>;
    Use due 1 << (Index 0), (Index 1) >>];
  (* move-returns *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-even *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-inside *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-free *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) >>];
  (* first-touch-white *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) - 1, (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) - 1 >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) - 1, (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) - 1 >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) + 1, (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) - 1 >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) + 1, (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) + 1 >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) + 1, (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) + 1 >>];
  (* invariant-kept *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_left else state_bottom_left) >>;
    Use due 1 << (Index 0), (Index 1) >>];
  (* move-returns *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-even *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-inside *) [Use due 0 << 0, 0 >>; Use due 1 << spare_row, spare_column >>];
  (* move-free *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) >>];
  (* first-touch-white *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) - 1, (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) - 1, (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) + 1 >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) + 1 >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) - 1 >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) + 1, (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) - 1 >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) + 1, (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index) + 1, (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) + 1 >>];
  (* invariant-kept *) [
    Use due 0 << 0, 0 >>;
    Use due 1 << spare_row, spare_column >>;
    Use due 1 << (If state_top_index = state_bottom_index then state_top_index else state_bottom_index), (If
      state_top_index = state_bottom_index then state_top_right else state_bottom_right) >>;
    Use due 1 << (Index 0), (Index 1) >>]].
