(** The Path Game of TopCoder SRM 637 as the task states it, and what it means to win. *)

From Coq Require Import ZArith Bool.
Open Scope Z_scope.

(** * A board of 2 rows and W columns *)

Record cell := Cell { row : Z; column : Z }.
Definition on_board (W : Z) (x : cell) : Prop := 0 <= row x <= 1 /\ 0 <= column x < W.

(** What a colouring says of cells off the board is never looked at. *)
Inductive colour := White | Black.
Definition colouring := cell -> colour.

Definition white (W : Z) (b : colouring) (x : cell) : Prop := on_board W x /\ b x = White.

(** * Paths of white cells from the left column to the right one *)

Definition share_a_side (x y : cell) : Prop := Z.abs (row x - row y) + Z.abs (column x - column y) = 1.

Inductive reachable (W : Z) (b : colouring) : cell -> Prop :=
| start x : column x = 0 -> white W b x -> reachable W b x
| step x y : reachable W b x -> share_a_side x y -> white W b y -> reachable W b y.

Definition has_path (W : Z) (b : colouring) : Prop := exists x, reachable W b x /\ column x = W - 1.

(** * Moves *)

Definition blacken (x : cell) (b : colouring) : colouring := fun y =>
  if (row y =? row x) && (column y =? column x) then Black else b y.

(** Whoever destroys the last path loses, so a player with no legal move has lost. *)
Definition legal (W : Z) (b : colouring) (x : cell) : Prop := white W b x /\ has_path W (blacken x b).

(** * The outcome, for the player to move *)

Inductive won (W : Z) : colouring -> Prop :=
| by_some_move b x : legal W b x -> lost W (blacken x b) -> won W b
with lost (W : Z) : colouring -> Prop :=
| by_every_move b : (forall x, legal W b x -> won W (blacken x b)) -> lost W b.
