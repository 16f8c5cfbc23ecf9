(** Positions of the Tiling Game, exposed windows, and who wins a position when Barchin has all 15 blocks. *)

From Coq Require Import ZArith.
From Charos Require Import Rules.
Open Scope Z_scope.

(** The 15 blocks: all but the black one. *)
Definition allowed (b : block) : Prop := black_tiles b <= 3.

(** Whatever legal moves can leave on the board, black windows included. *)
Inductive position (N M : Z) : grid -> Prop :=
| empty_position : position N M empty
| next_position g b r c : position N M g -> allowed b -> legal N M g r c -> position N M (place b r c g).

Definition on_board (N M row col : Z) : Prop := 0 <= row < 2 * N /\ 0 <= col < 2 * M.
Definition full (N M : Z) (g : grid) : Prop := forall row col, on_board N M row col -> g row col <> None.

(** The cell (row, col) is one of the four in the window whose top-left cell is (y, x). *)
Definition in_window (y x row col : Z) : Prop := y <= row <= y + 1 /\ x <= col <= x + 1.

(** The window lies on the board and has a covered cell, and all its covered cells are black. *)
Definition exposed (N M : Z) (g : grid) (y x : Z) : Prop :=
  on_board N M y x /\ on_board N M (y + 1) (x + 1) /\
  (exists row col, in_window y x row col /\ g row col <> None) /\
  (forall row col, in_window y x row col -> g row col <> None -> g row col = Some Black).

(** Who wins, with Barchin about to pick a block. *)

Inductive charos_wins (N M : Z) (g : grid) : Prop :=
| board_filled :
    (forall y x, ~ black_window g y x) -> full N M g -> charos_wins N M g
| every_block_answered :
    (forall y x, ~ black_window g y x) ->
    (forall b, allowed b -> exists r c, legal N M g r c /\ charos_wins N M (place b r c g)) ->
    charos_wins N M g.

Inductive barchin_wins (N M : Z) (g : grid) : Prop :=
| window_blackened y x :
    black_window g y x -> barchin_wins N M g
| block_unanswered b :
    (exists r c, legal N M g r c) -> allowed b ->
    (forall r c, legal N M g r c -> barchin_wins N M (place b r c g)) ->
    barchin_wins N M g.
