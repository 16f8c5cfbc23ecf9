(** The last four functions of strategy/shortcuts.py, over any helpers. [None] stands for an exception. *)

From Coq Require Import ZArith List.
From Charos Require Import PathRules.
Import ListNotations.
Open Scope Z_scope.

(** * The input: a board's black cells, from left to right *)

Fixpoint cells_from (c : Z) (columns : nat) : list cell :=
  match columns with
  | O => []
  | S others => Cell 0 c :: Cell 1 c :: cells_from (c + 1) others
  end.

Definition black_cells (W : Z) (b : colouring) : list cell :=
  filter (fun x => match b x with Black => true | White => false end) (cells_from 0 (Z.to_nat W)).

(** * The loop-free helpers *)

Record helpers := {
  gap_parity : forall row column next_row next_column : Z, option Z;
  xor_is_zero : forall width first last parity : Z, option bool;
  white_is_lost : forall width : Z, option bool;
  white_move : forall width : Z, option cell;
  wins_in_a_gap : forall width first last parity : Z, option bool;
  gap_move : forall row column : Z, option cell;
  margin_move : forall width first_row first last_row last parity : Z, option cell;
  peeled_is_lost : forall width first last count ends_differ : Z, option bool;
  peeled_white_is_lost : forall width : Z, option bool
}.

(** * The folds *)

Definition bind {A B} (call : option A) (next : A -> option B) : option B :=
  match call with Some answer => next answer | None => None end.
Notation "'do' x <- call ; next" := (bind call (fun x => next)) (at level 200, x name, call at level 100).

Fixpoint gap_parities (h : helpers) (cells : list cell) : option (list Z) :=
  match cells with
  | x :: (y :: _) as rest =>
      do parity <- gap_parity h (row x) (column x) (row y) (column y);
      do others <- gap_parities h rest;
      Some (parity :: others)
  | _ => Some []
  end.

Definition parity_of_gaps (h : helpers) (cells : list cell) : option Z :=
  do parities <- gap_parities h cells; Some (fold_right Z.add 0 parities mod 2).

Definition grundy (h : helpers) (W : Z) (cells : list cell) : option Z :=
  match cells with
  | [] => do is_lost <- white_is_lost h W; Some (Z.b2z (negb is_lost))
  | first :: _ =>
      let last := List.last cells first in
      do parity <- parity_of_gaps h cells;
      Some (Z.lxor (Z.lxor (column first) (W - 1 - column last)) parity)
  end.

Definition wins_by_peeling (h : helpers) (W : Z) (cells : list cell) : option bool :=
  option_map negb
    match cells with
    | [] => peeled_white_is_lost h W
    | first :: _ =>
        let last := List.last cells first in
        let ends_differ := if row first =? row last then 0 else 1 in
        peeled_is_lost h W (column first) (column last) (Z.of_nat (length cells)) ends_differ
    end.

(** Like Python's [index], this raises if no gap is odd. *)
Definition before_odd_gap (cells : list cell) (parities : list Z) : option cell :=
  option_map fst (find (fun gap => snd gap =? 1) (combine cells parities)).

(** [Some None] is Python's [None]: the player to move has lost. *)
Definition winning_move (h : helpers) (W : Z) (cells : list cell) : option (option cell) :=
  match cells with
  | [] => do is_lost <- white_is_lost h W; if is_lost then Some None else option_map Some (white_move h W)
  | first :: _ =>
      let last := List.last cells first in
      do parity <- parity_of_gaps h cells;
      do is_lost <- xor_is_zero h W (column first) (column last) parity;
      if is_lost then Some None else option_map Some (
        do in_a_gap <- wins_in_a_gap h W (column first) (column last) parity;
        if in_a_gap then
          do parities <- gap_parities h cells;
          do x <- before_odd_gap cells parities;
          gap_move h (row x) (column x)
        else margin_move h W (row first) (column first) (row last) (column last) parity)
  end.
