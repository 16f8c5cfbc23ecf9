(** All that must be shown of a machine, for one invariant. Induction.v proves that it is enough. *)

From Coq Require Import ZArith List Bool.
From Charos Require Import Rules Machine Formulas Facts Scenes Loops Grids Ghosts.
Import ListNotations.
Open Scope Z_scope.

Record claim := Claim { task : subtask; smallest : Z * Z; largest : option (Z * Z) }.

Definition covers (c : claim) (rows columns : Z) : Prop :=
  fst (smallest c) <= rows /\ snd (smallest c) <= columns /\
  match largest c with Some (a, b) => rows <= a /\ columns <= b | None => True end.

(** In any numbers. The stock of subtask 2 is among the [block_facts] below. *)
Definition allows (c : claim) (b : block) : bool :=
  match task c with
  | Subtask1 | Subtask3 => black_tiles b =? 1
  | Subtask2 => black_tiles b =? 3
  | Subtask4 => black_tiles b <=? 2
  | Subtask5 => black_tiles b <=? 3
  | OfBlocks listed => existsb (same_block b) listed
  end.

(** It only has Coq read its argument as a term. *)
Definition clause (t : term) := t.

(** Nothing is assumed of an invariant: a wrong one fails an obligation. [played] is the slot of a routine's move.
    Each routine has a term for what the table [witness] is when the next block is due. [by_colours] chooses between
    the two rules of Grids.v. *)
Record advice := Advice { heads : list (name * head); played : term * term; next_witness : term }.
Record invariant := Invariant {
  in_init : list (name * head);
  first_witness : term;
  when_due : list term;
  in_cases : list advice;
  by_colours : bool
}.

(** Labels for the clauses that hold when a block is due, and for the facts of products and of that block. *)
Definition due := Name 8.
Definition product := Name 9.
Definition due_block := Name 10.

(** All the ghosts that those clauses may mention. *)
Definition tile_ghosts : list name :=
  [black_TL; black_TR; black_BL; black_BR; whites_TL; whites_TR; whites_BL; whites_BR].
Definition ghosts : list name := [filled; turn; witness; free_in_row; free_in_column] ++ tile_ghosts.

Definition unknown (k : nat) : formula := At (Unknown k) [].
Definition rows := unknown 0.
Definition columns := unknown 1.

Definition is_on_board (r c : formula) : formula := (number 0 <= r /\ r < rows) /\ (number 0 <= c /\ c < columns).

Definition is_board (c : claim) : formula :=
  number (fst (smallest c)) <= rows /\ number (snd (smallest c)) <= columns /\
  match largest c with Some (a, b) => rows <= number a /\ columns <= number b | None => number 1 end /\
  match task c with
  | Subtask1 => rows = number 2
  | Subtask2 => rows = columns /\ binary Remainder rows (number 2) = number 0
  | _ => number 1
  end.

(** Each may assume those before it. *)
Fixpoint in_turn (goals : list formula) (sc : scene) : list obligation * scene :=
  match goals with
  | [] => ([], sc)
  | first :: rest => let later := in_turn rest (assume first sc) in (Obligation sc first :: fst later, snd later)
  end.

Definition does_not_fail (r : routine) (sc : scene) : formula := ~ (now (own sc) (raises r) \/ now (own sc) (strays r)).

Section Move.
  (** [started] is the scene after [init]. The next unknowns are which slots are filled, how many, the witness, and
      three tables each for the rows and the columns. Then come four each, one for a tile: where it is black, how often
      it was white, and whether it is black in the block that is due. The last four have no names. *)
  Variables (m : machine) (c : claim) (clauses : list term) (uses_colours : bool) (started : scene).

  Definition is_filled (r c : formula) : formula := At (Unknown (declared started)) [r; c].
  Definition turns : formula := unknown (declared started + 1).
  Definition is_vacant (r c : formula) : formula := is_on_board r c /\ ~ is_filled r c.
  Definition row_count : formula := At (Unknown (declared started + 3)) [Argument 0].
  Definition column_count : formula := At (Unknown (declared started + 6)) [Argument 0].

  Definition of_tile (first : nat) (i j : Z) : formula := Unknown (declared started + (first + Z.to_nat (2 * i + j))).
  Definition blacks (i j : Z) : formula := of_tile 9 i j.
  Definition whites (i j : Z) : formula := At (of_tile 13 i j) [].
  Definition due_tile (i j : Z) : formula := At (of_tile 17 i j) [].
  Definition whites_after (i j : Z) : formula := whites i j + choice (due_tile i j) (number 0) (number 1).

  Definition haunted : scene :=
    let board := [(N, Unknown 0); (M, Unknown 1); (filled, Unknown (declared started))] in
    let sc := haunt [filled; turn; witness] 3 started in
    haunt tile_ghosts 12 (with_ordering haunt each_column board (with_ordering haunt each_row board sc)).

  Definition ghosts_at_first (new_witness : formula) : list formula :=
    [number 0; number 0; new_witness; columns; rows] ++
    for_tiles (fun _ _ => number 0) ++ for_tiles (fun _ _ => number 0).
  Definition ghosts_now : list formula :=
    [Unknown (declared started); turns; Unknown (declared started + 2); row_count; column_count] ++
    for_tiles blacks ++ for_tiles whites.
  Definition ghosts_after (row column new_witness : formula) : list formula :=
    let one_fewer line count := choice (Argument 0 = line) (count - number 1) count in
    let is_played := (Argument 0 = row /\ Argument 1 = column)%formula in
    [is_filled (Argument 0) (Argument 1) \/ is_played; turns + number 1; new_witness;
     one_fewer row row_count; one_fewer column column_count]%formula ++
    for_tiles (fun i j => choice is_played (due_tile i j) (blacks i j)) ++ for_tiles whites_after.

  (** What the clauses are read in, for these values of the state and the ghosts. *)
  Definition view (state of_ghosts : list formula) : scope :=
    combine (variables_of m) state ++ combine ghosts of_ghosts ++ seen started.

  Definition holds_when_due (r : routine) (after : scene) (of_ghosts : list formula) : formula :=
    all (over (view (over (own after) (terms_for (variables_of m) (state r))) of_ghosts) clauses).

  Definition with_spare (sc : scene) : scene :=
    assume (is_vacant (unknown (declared sc)) (unknown (declared sc + 1))) (haunt [spare_row; spare_column] 2 sc).

  (** The first fact follows from the second, and spares a product. *)
  Definition turn_facts : list formula :=
    [number 0 <= turns /\ (rows <= number (2 ^ 15) /\ columns <= number (2 ^ 15) ==> turns < number (2 ^ 30));
     turns < rows * columns]%formula.
  Definition counts_fit : formula :=
    match largest c with
    | Some (a, b) =>
        all (map (fun count => number 0 <= count /\ count < number (a * b))%formula (turns :: for_tiles whites))
    | None => number 1
    end.

  (** The block that is due is one of these. In subtask 2 it is in stock, and the stock is a quarter of the slots. *)
  Definition is_due (b : block) : formula :=
    all (for_tiles (fun i j => match tile b i j with Black => due_tile i j | White => ~ due_tile i j end%formula)).
  Definition quota (half := binary Quotient rows (number 2)) : formula := half * half.
  Definition block_facts (blocks : list block) : list formula :=
    any (map is_due blocks) ::
    match task c with
    | Subtask2 => [all (for_tiles (fun i j => whites_after i j <= quota)); quota * number 4 = rows * columns]%formula
    | _ => []
    end.

  Definition block_is_due (blocks : list block) : scene :=
    let count := length (variables_of m) in
    let hypothesis := clause_facts (number 1) (view (unknowns (declared haunted) count) ghosts_now) clauses in
    let sc := learn due hypothesis (declare (variables_of m) count haunted) in
    let sc := with_spare (assume counts_fit (learn due_block (block_facts blocks) (learn turn turn_facts sc))) in
    fold_right (fun o sc => with_ordering haunt o (seen sc) sc) sc corners.

  (** The windows on a slot in which one of the blocks would put no white. *)
  Definition at_risk (blocks : list block) : list (Z * Z) :=
    filter (fun '(down, across) => existsb (shows_only_black down across) blocks) (list_prod steps steps).
  Definition beside (x : formula) (step : Z) : formula := if step =? 0 then x else x + number step.

  (** Each window on the slot gets a white tile, or is off the board, or touches a filled slot. *)
  Definition first_touch (blocks : list block) (r c : formula) : formula :=
    all (map (fun '(down, across) =>
                ~ (is_vacant r c /\ is_vacant r (beside c across) /\
                   is_vacant (beside r down) c /\ is_vacant (beside r down) (beside c across)))%formula
             (at_risk blocks)).

  (** Each window on the slot gets a white tile, or has a cell elsewhere that is not black. *)
  Definition is_black (r c : formula) (i j : Z) : formula := is_on_board r c /\ is_filled r c /\ At (blacks i j) [r; c].
  Definition no_black_window (blocks : list block) (r c : formula) : formula :=
    let is_black_at '(y, x) := is_black (beside r (y / 2)) (beside c (x / 2)) (y mod 2) (x mod 2) in
    all (map (fun '(down, across) => ~ all (map is_black_at (elsewhere down across)))%formula (at_risk blocks)).

  Definition window_rule := if uses_colours then no_black_window else first_touch.

  Definition of_move (blocks : list block) (r : routine) (a : advice) : list obligation :=
    let body := through (heads a) (body r) (block_is_due blocks) in
    let ended := snd body in
    let read := now (own ended) in
    let row := read (fst (played a)) in
    let column := read (snd (played a)) in
    let legal := in_turn [does_not_fail r ended;
                          read (fst (move r)) = number 2 * row /\ read (snd (move r)) = number 2 * column;
                          is_on_board row column;
                          ~ is_filled row column]%formula ended in
    let is_played r c := (r = row /\ c = column)%formula in
    let another := assume (~ is_played (unknown (declared (snd legal))) (unknown (declared (snd legal) + 1)))
                          (with_spare (snd legal)) in
    let after := ghosts_after row column (Term (next_witness a) (seen ended)) in
    fst body ++ fst legal ++
    [Obligation (snd legal) (window_rule blocks row column); Obligation another (holds_when_due r ended after)].

  Fixpoint of_cases (cases : list (list block * routine)) (advices : list advice) : list obligation :=
    match cases with
    | [] => []
    | (blocks, r) :: rest =>
        match filter (allows c) blocks with
        | [] => []
        | allowed => of_move allowed r (hd (Advice [] (cell 0 0) 0) advices)
        end ++ of_cases rest (tl advices)
    end.
End Move.

Definition every_block : list block :=
  let colours := [White; Black] in
  flat_map (fun tl => flat_map (fun tr => flat_map (fun bl => map (Block tl tr bl) colours) colours) colours) colours.

Definition answers_every_block (m : machine) (c : claim) : bool :=
  forallb (fun b => existsb (fun case => existsb (same_block b) (fst case)) (on_blocks m))
          (filter (allows c) every_block).

Definition at_the_outset : scene := declare [N; M] 2 (learn product product_facts (Scene 0 [] [] [] [])).

Definition obligations (m : machine) (c : claim) (i : invariant) : list obligation :=
  let body := through (in_init i) (body (on_init m)) (assume (is_board c) at_the_outset) in
  let returns := does_not_fail (on_init m) (snd body) in
  let started := assume returns (snd body) in
  let first := ghosts_at_first (Term (first_witness i) (seen started)) in
  fst body ++
  Obligation (snd body) returns ::
  Obligation started (holds_when_due m (when_due i) started (on_init m) started first) ::
  of_cases m c (when_due i) (by_colours i) started (on_blocks m) (in_cases i).
