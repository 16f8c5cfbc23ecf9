(** Generated: the solution as the translator reads it. Machine.v says what each part means.

    A name gives the route to a value in the solution: [state_top_left] is [top.left] between calls, and [loop17_row] is
    [row] in the loop of line 17. [order9] is a search, filter or sort in line 9. *)

From Coq Require Import ZArith List.
From Charos Require Import Rules Machine.
Import ListNotations.
Open Scope Z_scope.

Definition state_used := Name 100.
Definition order18_length := Name 101.
Definition order18_item_0 := Name 102.
Definition order18_position := Name 103.
Definition order17_length := Name 104.
Definition order17_item_0 := Name 105.
Definition order17_position := Name 106.
Definition i0 := Index 0.
Definition i1 := Index 1.
Definition t1 := Name 100001.
Definition t2 := Name 100002.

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
  state := [state_used <- 0]
|}.

Definition on_0000 : routine := {|
  body :=
    Order {|
      defines := [order18_length; order18_position; order18_item_0];
      parameters := 1;
      box := [span 0 M];
      condition := state_used@[i0, i1] = 0;
      key := << 0 - i1 >>
    |} ;;
    Order {|
      defines := [order17_length; order17_position; order17_item_0];
      parameters := 0;
      box := [span 0 N];
      condition :=
        With t1 := state_used@[i0, order18_item_0@[i0, 0]] = 0 in
        ((order18_item_0@[i0, 0] >= 0 /\ order18_item_0@[i0, 0] < M) /\ t1) /\ t1;
      key := << 0 - i0 >>
    |};
  raises :=
    With t1 := order18_item_0@[order17_item_0@[0], 0] in
    With t2 := state_used@[order17_item_0@[0], t1] = 0 in
    ~ ((order17_item_0@[0] >= 0 /\ order17_item_0@[0] < N) /\ (((t1 >= 0 /\ t1 < M) /\ t2) /\ t2));
  strays := never;
  move := cell (2 * order17_item_0@[0]) (2 * order18_item_0@[order17_item_0@[0], 0]);
  state := [
    state_used <-
      With t1 :=
        If i0 = order17_item_0@[0]
        then (If i1 = order18_item_0@[order17_item_0@[0], 0] then 1 else state_used@[i0, i1])
        else state_used@[i0, i1] in
      If (i0 >= 0 /\ i0 < N) /\ (i1 >= 0 /\ i1 < M) then t1 else 0]
|}.

Definition on_1000 : routine := {|
  body :=
    Order {|
      defines := [order18_length; order18_position; order18_item_0];
      parameters := 1;
      box := [span 0 M];
      condition := state_used@[i0, i1] = 0;
      key := << i1 >>
    |} ;;
    Order {|
      defines := [order17_length; order17_position; order17_item_0];
      parameters := 0;
      box := [span 0 N];
      condition :=
        With t1 := state_used@[i0, order18_item_0@[i0, 0]] = 0 in
        ((order18_item_0@[i0, 0] >= 0 /\ order18_item_0@[i0, 0] < M) /\ t1) /\ t1;
      key := << 0 - i0 >>
    |};
  raises :=
    With t1 := order18_item_0@[order17_item_0@[0], 0] in
    With t2 := state_used@[order17_item_0@[0], t1] = 0 in
    ~ ((order17_item_0@[0] >= 0 /\ order17_item_0@[0] < N) /\ (((t1 >= 0 /\ t1 < M) /\ t2) /\ t2));
  strays := never;
  move := cell (2 * order17_item_0@[0]) (2 * order18_item_0@[order17_item_0@[0], 0]);
  state := [
    state_used <-
      With t1 :=
        If i0 = order17_item_0@[0]
        then (If i1 = order18_item_0@[order17_item_0@[0], 0] then 1 else state_used@[i0, i1])
        else state_used@[i0, i1] in
      If (i0 >= 0 /\ i0 < N) /\ (i1 >= 0 /\ i1 < M) then t1 else 0]
|}.

Definition on_1100 : routine := {|
  body :=
    Order {|
      defines := [order18_length; order18_position; order18_item_0];
      parameters := 1;
      box := [span 0 M];
      condition := state_used@[i0, i1] = 0;
      key := << 0 - i1 >>
    |} ;;
    Order {|
      defines := [order17_length; order17_position; order17_item_0];
      parameters := 0;
      box := [span 0 N];
      condition :=
        With t1 := state_used@[i0, order18_item_0@[i0, 0]] = 0 in
        ((order18_item_0@[i0, 0] >= 0 /\ order18_item_0@[i0, 0] < M) /\ t1) /\ t1;
      key := << i0 >>
    |};
  raises :=
    With t1 := order18_item_0@[order17_item_0@[0], 0] in
    With t2 := state_used@[order17_item_0@[0], t1] = 0 in
    ~ ((order17_item_0@[0] >= 0 /\ order17_item_0@[0] < N) /\ (((t1 >= 0 /\ t1 < M) /\ t2) /\ t2));
  strays := never;
  move := cell (2 * order17_item_0@[0]) (2 * order18_item_0@[order17_item_0@[0], 0]);
  state := [
    state_used <-
      With t1 :=
        If i0 = order17_item_0@[0]
        then (If i1 = order18_item_0@[order17_item_0@[0], 0] then 1 else state_used@[i0, i1])
        else state_used@[i0, i1] in
      If (i0 >= 0 /\ i0 < N) /\ (i1 >= 0 /\ i1 < M) then t1 else 0]
|}.

Definition on_1110 : routine := {|
  body :=
    Order {|
      defines := [order18_length; order18_position; order18_item_0];
      parameters := 1;
      box := [span 0 M];
      condition := state_used@[i0, i1] = 0;
      key := << i1 >>
    |} ;;
    Order {|
      defines := [order17_length; order17_position; order17_item_0];
      parameters := 0;
      box := [span 0 N];
      condition :=
        With t1 := state_used@[i0, order18_item_0@[i0, 0]] = 0 in
        ((order18_item_0@[i0, 0] >= 0 /\ order18_item_0@[i0, 0] < M) /\ t1) /\ t1;
      key := << i0 >>
    |};
  raises :=
    With t1 := order18_item_0@[order17_item_0@[0], 0] in
    With t2 := state_used@[order17_item_0@[0], t1] = 0 in
    ~ ((order17_item_0@[0] >= 0 /\ order17_item_0@[0] < N) /\ (((t1 >= 0 /\ t1 < M) /\ t2) /\ t2));
  strays := never;
  move := cell (2 * order17_item_0@[0]) (2 * order18_item_0@[order17_item_0@[0], 0]);
  state := [
    state_used <-
      With t1 :=
        If i0 = order17_item_0@[0]
        then (If i1 = order18_item_0@[order17_item_0@[0], 0] then 1 else state_used@[i0, i1])
        else state_used@[i0, i1] in
      If (i0 >= 0 /\ i0 < N) /\ (i1 >= 0 /\ i1 < M) then t1 else 0]
|}.

Definition solution : machine := Machine init_routine [
  ([b0000; b0001; b0010; b0011; b0100; b0101; b0110; b0111], on_0000);
  ([b1000; b1001; b1010; b1011], on_1000);
  ([b1100; b1101], on_1100);
  ([b1110], on_1110)].
