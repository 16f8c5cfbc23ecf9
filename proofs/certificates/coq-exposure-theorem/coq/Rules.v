(** The Tiling Game of IOI 2026 as the task states it, and what it means for a strategy to win. *)

From Coq Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

(** * Blocks, and the grid of 2N x 2M cells *)

Inductive colour := White | Black.
Record block := Block { TL : colour; TR : colour; BL : colour; BR : colour }.

Definition blackness (tile : colour) : Z := match tile with White => 0 | Black => 1 end.
Definition black_tiles (b : block) : Z :=
  blackness (TL b) + blackness (TR b) + blackness (BL b) + blackness (BR b).

(** The tile on the cell in each row and column, if that cell is covered. *)
Definition grid := Z -> Z -> option colour.
Definition empty : grid := fun _ _ => None.

(** A move names the cell that gets the block's top-left tile. *)
Definition legal (N M : Z) (g : grid) (r c : Z) : Prop :=
  0 <= r < 2 * N /\ 0 <= c < 2 * M /\ Z.Even r /\ Z.Even c /\ g r c = None.

Definition place (b : block) (r c : Z) (g : grid) : grid := fun y x =>
  match y - r, x - c with
  | 0, 0 => Some (TL b) | 0, 1 => Some (TR b)
  | 1, 0 => Some (BL b) | 1, 1 => Some (BR b)
  | _, _ => g y x
  end.

Definition black_window (g : grid) (y x : Z) : Prop :=
  g y x = Some Black /\ g y (x + 1) = Some Black /\
  g (y + 1) x = Some Black /\ g (y + 1) (x + 1) = Some Black.

(** * What Barchin may hand over *)

(** The contest had the first five. The last is any board, with any sequence of the listed blocks. *)
Inductive subtask := Subtask1 | Subtask2 | Subtask3 | Subtask4 | Subtask5 | OfBlocks (listed : list block).

Definition white_at (tile : block -> colour) (blocks : list block) : Z :=
  fold_right (fun b total => match tile b with White => 1 + total | Black => total end) 0 blocks.

Definition is_game (s : subtask) (N M : Z) (blocks : list block) : Prop :=
  1 <= N /\ 1 <= M /\ Z.of_nat (length blocks) = N * M /\
  match s with
  | Subtask1 => Forall (fun b => black_tiles b = 1) blocks /\ N = 2
  | Subtask2 => Forall (fun b => black_tiles b = 3) blocks /\ N = M /\ Z.Even N /\
                Forall (fun tile => 4 * white_at tile blocks = N * M) [TL; TR; BL; BR]
  | Subtask3 => Forall (fun b => black_tiles b = 1) blocks
  | Subtask4 => Forall (fun b => black_tiles b <= 2) blocks
  | Subtask5 => Forall (fun b => black_tiles b <= 3) blocks
  | OfBlocks listed => Forall (fun b => In b listed) blocks
  end.

(** * Strategies *)

(** A program may fail or never end, and a function may do neither. So a call is given some time,
    and answers [None] if it fails or needs more. *)
Definition call (A : Type) := nat -> option A.
Definition returns {A} (f : call A) (answer : A) : Prop :=
  exists enough, forall time, (enough <= time)%nat -> f time = Some answer.

(** Charos learns N and M, and then answers each block with a row and a column before she sees the next. *)
Record strategy := Strategy {
  memory : Type;
  init : Z -> Z -> call memory;
  receive_block : memory -> block -> call (Z * Z * memory)
}.

Fixpoint survives (charos : strategy) (N M : Z) (now : memory charos) (g : grid) (blocks : list block) : Prop :=
  match blocks with
  | [] => True
  | b :: later => exists r c next,
      returns (receive_block charos now b) (r, c, next) /\
      legal N M g r c /\
      (forall y x, ~ black_window (place b r c g) y x) /\
      survives charos N M next (place b r c g) later
  end.

Definition wins (charos : strategy) (N M : Z) (blocks : list block) : Prop :=
  exists first, returns (init charos N M) first /\ survives charos N M first empty blocks.
