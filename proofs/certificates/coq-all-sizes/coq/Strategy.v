(** Generated: the solution as the translator reads it. Machine.v says what each part means.

    A name gives the route to a value in the solution: [state_top_left] is [top.left] between calls, and [loop17_row] is
    [row] in the loop of line 17. [order9] is a search, filter or sort in line 9. *)

From Coq Require Import ZArith List.
From Charos Require Import Rules Machine.
Import ListNotations.
Open Scope Z_scope.

Definition state_bottom_index := Name 100.
Definition state_bottom_left := Name 101.
Definition state_bottom_right := Name 102.
Definition state_top_index := Name 103.
Definition state_top_left := Name 104.
Definition state_top_right := Name 105.
Definition t1 := Name 100001.
Definition t2 := Name 100002.
Definition t3 := Name 100003.
Definition t4 := Name 100004.

Definition b0000 := Block White White White White.
Definition b0001 := Block White White White Black.
Definition b0010 := Block White White Black White.
Definition b0011 := Block White White Black Black.
Definition b0100 := Block White Black White White.
Definition b0101 := Block White Black White Black.
Definition b0110 := Block White Black Black White.
Definition b0111 := Block White Black Black Black.
Definition b1000 := Block Black White White White.
Definition b1001 := Block Black White White Black.
Definition b1010 := Block Black White Black White.
Definition b1011 := Block Black White Black Black.
Definition b1100 := Block Black Black White White.
Definition b1101 := Block Black Black White Black.
Definition b1110 := Block Black Black Black White.

Definition init_routine : routine := {|
  body := Nothing;
  raises := never;
  strays := never;
  move := cell 0 0;
  state := [
    state_bottom_index <- N - 1;
    state_bottom_left <- 0;
    state_bottom_right <- M - 1;
    state_top_index <- 0;
    state_top_left <- 0;
    state_top_right <- M - 1]
|}.

Definition on_0000 : routine := {|
  body := Nothing;
  raises := never;
  strays := never;
  move := cell (2 * state_top_index) (2 * state_top_left);
  state := [
    state_bottom_index <-
      With t1 :=
        If state_bottom_right < state_bottom_left
        then state_bottom_index - 1
        else state_bottom_index in
      If state_top_right < state_top_left + 1 then state_bottom_index else t1;
    state_bottom_left <-
      If state_top_right < state_top_left + 1
      then state_bottom_left
      else (If state_bottom_right < state_bottom_left then 0 else state_bottom_left);
    state_bottom_right <-
      If state_top_right < state_top_left + 1
      then state_bottom_right
      else (If state_bottom_right < state_bottom_left then M - 1 else state_bottom_right);
    state_top_index <-
      With t1 :=
        If state_top_index + 1 = state_bottom_index
        then state_bottom_index
        else state_top_index + 1 in
      If state_top_right < state_top_left + 1 then t1 else state_top_index;
    state_top_left <-
      If state_top_right < state_top_left + 1
      then (If state_top_index + 1 = state_bottom_index then state_bottom_left else 0)
      else state_top_left + 1;
    state_top_right <-
      If state_top_right < state_top_left + 1
      then (If state_top_index + 1 = state_bottom_index then state_bottom_right else M - 1)
      else state_top_right]
|}.

Definition on_0001 : routine := {|
  body := Nothing;
  raises := never;
  strays := never;
  move := cell (2 * state_top_index) (2 * state_top_right);
  state := [
    state_bottom_index <-
      With t1 :=
        If state_bottom_right < state_bottom_left
        then state_bottom_index - 1
        else state_bottom_index in
      If state_top_right - 1 < state_top_left then state_bottom_index else t1;
    state_bottom_left <-
      If state_top_right - 1 < state_top_left
      then state_bottom_left
      else (If state_bottom_right < state_bottom_left then 0 else state_bottom_left);
    state_bottom_right <-
      If state_top_right - 1 < state_top_left
      then state_bottom_right
      else (If state_bottom_right < state_bottom_left then M - 1 else state_bottom_right);
    state_top_index <-
      With t1 :=
        If state_top_index + 1 = state_bottom_index
        then state_bottom_index
        else state_top_index + 1 in
      If state_top_right - 1 < state_top_left then t1 else state_top_index;
    state_top_left <-
      If state_top_right - 1 < state_top_left
      then (If state_top_index + 1 = state_bottom_index then state_bottom_left else 0)
      else state_top_left;
    state_top_right <-
      If state_top_right - 1 < state_top_left
      then (If state_top_index + 1 = state_bottom_index then state_bottom_right else M - 1)
      else state_top_right - 1]
|}.

Definition on_0011 : routine := {|
  body := Nothing;
  raises := never;
  strays := never;
  move := cell (2 * (If state_top_index = state_bottom_index then state_top_index else state_bottom_index)) (2 * (If
    state_top_index = state_bottom_index then state_top_left else state_bottom_left));
  state := [
    state_bottom_index <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then state_top_left else state_bottom_left) + 1 in
      With t3 :=
        If state_bottom_right < (If t1 then state_bottom_left else t2)
        then state_bottom_index - 1
        else state_bottom_index in
      If state_top_right < (If t1 then t2 else state_top_left) then state_bottom_index else t3;
    state_bottom_left <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then state_top_left else state_bottom_left) + 1 in
      With t3 := If t1 then state_bottom_left else t2 in
      If state_top_right < (If t1 then t2 else state_top_left)
      then t3
      else (If state_bottom_right < t3 then 0 else t3);
    state_bottom_right <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then state_top_left else state_bottom_left) + 1 in
      With t3 :=
        If state_bottom_right < (If t1 then state_bottom_left else t2)
        then M - 1
        else state_bottom_right in
      If state_top_right < (If t1 then t2 else state_top_left) then state_bottom_right else t3;
    state_top_index <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := state_top_right < (If t1 then (If t1 then state_top_left else state_bottom_left) + 1 else
        state_top_left) in
      With t3 :=
        If state_top_index + 1 = state_bottom_index
        then state_bottom_index
        else state_top_index + 1 in
      If t2 then t3 else state_top_index;
    state_top_left <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then state_top_left else state_bottom_left) + 1 in
      With t3 := If t1 then t2 else state_top_left in
      With t4 :=
        If state_top_index + 1 = state_bottom_index
        then (If t1 then state_bottom_left else t2)
        else 0 in
      If state_top_right < t3 then t4 else t3;
    state_top_right <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := state_top_right < (If t1 then (If t1 then state_top_left else state_bottom_left) + 1 else
        state_top_left) in
      If t2
      then (If state_top_index + 1 = state_bottom_index then state_bottom_right else M - 1)
      else state_top_right]
|}.

Definition on_0111 : routine := {|
  body := Nothing;
  raises := never;
  strays := never;
  move := cell (2 * (If state_top_index = state_bottom_index then state_top_index else state_bottom_index)) (2 * (If
    state_top_index = state_bottom_index then state_top_right else state_bottom_right));
  state := [
    state_bottom_index <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then state_top_right else state_bottom_right) - 1 in
      With t3 :=
        If (If t1 then state_bottom_right else t2) < state_bottom_left
        then state_bottom_index - 1
        else state_bottom_index in
      If (If t1 then t2 else state_top_right) < state_top_left then state_bottom_index else t3;
    state_bottom_left <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then state_top_right else state_bottom_right) - 1 in
      With t3 :=
        If (If t1 then state_bottom_right else t2) < state_bottom_left
        then 0
        else state_bottom_left in
      If (If t1 then t2 else state_top_right) < state_top_left then state_bottom_left else t3;
    state_bottom_right <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then state_top_right else state_bottom_right) - 1 in
      With t3 := If t1 then state_bottom_right else t2 in
      If (If t1 then t2 else state_top_right) < state_top_left
      then t3
      else (If t3 < state_bottom_left then M - 1 else t3);
    state_top_index <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then (If t1 then state_top_right else state_bottom_right) - 1 else state_top_right) <
        state_top_left in
      With t3 :=
        If state_top_index + 1 = state_bottom_index
        then state_bottom_index
        else state_top_index + 1 in
      If t2 then t3 else state_top_index;
    state_top_left <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then (If t1 then state_top_right else state_bottom_right) - 1 else state_top_right) <
        state_top_left in
      If t2
      then (If state_top_index + 1 = state_bottom_index then state_bottom_left else 0)
      else state_top_left;
    state_top_right <-
      With t1 := state_top_index = state_bottom_index in
      With t2 := (If t1 then state_top_right else state_bottom_right) - 1 in
      With t3 := If t1 then t2 else state_top_right in
      With t4 :=
        If state_top_index + 1 = state_bottom_index
        then (If t1 then state_bottom_right else t2)
        else M - 1 in
      If t3 < state_top_left then t4 else t3]
|}.

Definition solution : machine := Machine init_routine [
  ([b0000; b0010; b0100; b0110; b1000; b1010; b1100; b1110], on_0000);
  ([b0001; b0101; b1001; b1101], on_0001);
  ([b0011; b1011], on_0011);
  ([b0111], on_0111)].
