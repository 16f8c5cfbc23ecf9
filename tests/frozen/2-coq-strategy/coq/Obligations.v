(** All that must be shown of a machine, for one invariant. Induction.v proves that it is enough. *)

From Coq Require Import ZArith List Bool.
From Charos Require Import Rules Machine Formulas Scenes Loops Grids.
Import ListNotations.
Open Scope Z_scope.

Record claim := Claim { task : subtask; smallest : Z * Z; largest : option (Z * Z) }.

Definition covers (c : claim) (rows columns : Z) : Prop :=
  fst (smallest c) <= rows /\ snd (smallest c) <= columns /\
  match largest c with Some (a, b) => rows <= a /\ columns <= b | None => True end.

(** Subtask 2 is taken to allow its blocks in any numbers. *)
Definition allows (c : claim) (b : block) : bool :=
  match task c with
  | Subtask1 | Subtask3 => black_tiles b =? 1
  | Subtask2 => black_tiles b =? 3
  | Subtask4 => black_tiles b <=? 2
  | Subtask5 => black_tiles b <=? 3
  end.

(** It only has Coq read its argument as a term. *)
Definition clause (t : term) := t.

(** Nothing is assumed of an invariant: a wrong one fails an obligation. [played] is the slot of a routine's move. *)
Record advice := Advice { heads : list (name * head); played : term * term }.
Record invariant := Invariant { in_init : list (name * head); when_due : list term; in_cases : list advice }.

(** * The ghosts *)

Definition filled := Name 3.
Definition turn := Name 4.
Definition spare_row := Name 5.
Definition spare_column := Name 6.
Definition due := Name 7.

(** Four orderings list the free slots, in reading order from each corner. *)
Definition corner_table (corner k : positive) : name := Name (10 * corner + k).
Definition corner (k : positive) (key : list term) : ordering :=
  Ordering (map (corner_table k) [1; 2; 3; 4]%positive) 0 [span 0 N; span 0 M] (~ filled@[Index 0, Index 1]) key.
Definition corners : list ordering :=
  [corner 1 << Index 0, Index 1 >>; corner 2 << Index 0, 0 - Index 1 >>;
   corner 3 << 0 - Index 0, Index 1 >>; corner 4 << 0 - Index 0, 0 - Index 1 >>].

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
  (** [started] is the scene after [init]. The next two unknowns are which slots are filled, and how many. *)
  Variables (m : machine) (c : claim) (clauses : list term) (started : scene).

  Definition is_filled (r c : formula) : formula := At (Unknown (declared started)) [r; c].
  Definition turns : formula := unknown (declared started + 1).
  Definition is_vacant (r c : formula) : formula := is_on_board r c /\ ~ is_filled r c.

  Definition holds_when_due (r : routine) (after : scene) (ghosts : list formula) : formula :=
    let state := over (own after) (terms_for (variables_of m) (state r)) in
    all (over (combine (variables_of m) state ++ combine [filled; turn] ghosts ++ seen started) clauses).

  Definition with_spare (sc : scene) : scene :=
    assume (is_vacant (unknown (declared sc)) (unknown (declared sc + 1))) (haunt [spare_row; spare_column] 2 sc).

  (** The first fact follows from the second, and spares a product. *)
  Definition turn_facts : list formula :=
    [number 0 <= turns /\ (rows <= number (2 ^ 15) /\ columns <= number (2 ^ 15) ==> turns < number (2 ^ 30));
     turns < rows * columns]%formula.
  Definition turn_fits : formula :=
    match largest c with Some (a, b) => number 0 <= turns /\ turns < number (a * b) | None => number 1 end.

  Definition block_is_due : scene :=
    let sc := declare (variables_of m) (length (variables_of m)) (haunt [filled; turn] 2 started) in
    let sc := learn due (clause_facts (number 1) (seen sc) clauses) sc in
    let sc := with_spare (assume turn_fits (learn turn turn_facts sc)) in
    fold_right (fun o sc => with_ordering haunt o (seen sc) sc) sc corners.

  (** Each window on the slot gets a white tile, or is off the board, or touches a filled slot. *)
  Definition first_touch (blocks : list block) (r c : formula) : formula :=
    let beside x step := if step =? 0 then x else (x + number step)%formula in
    all (map (fun '(down, across) =>
                ~ (is_vacant r c /\ is_vacant r (beside c across) /\
                   is_vacant (beside r down) c /\ is_vacant (beside r down) (beside c across)))%formula
             (filter (fun '(down, across) => existsb (shows_only_black down across) blocks) (list_prod steps steps))).

  Definition of_move (blocks : list block) (r : routine) (a : advice) : list obligation :=
    let body := through (heads a) (body r) block_is_due in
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
    let ghosts := [is_filled (Argument 0) (Argument 1) \/ is_played (Argument 0) (Argument 1);
                   turns + number 1]%formula in
    fst body ++ fst legal ++
    [Obligation (snd legal) (first_touch blocks row column); Obligation another (holds_when_due r ended ghosts)].

  Fixpoint of_cases (cases : list (list block * routine)) (advices : list advice) : list obligation :=
    match cases with
    | [] => []
    | (blocks, r) :: rest =>
        match filter (allows c) blocks with
        | [] => []
        | allowed => of_move allowed r (hd (Advice [] (cell 0 0)) advices)
        end ++ of_cases rest (tl advices)
    end.
End Move.

Definition every_block : list block :=
  let colours := [White; Black] in
  flat_map (fun tl => flat_map (fun tr => flat_map (fun bl => map (Block tl tr bl) colours) colours) colours) colours.

Definition answers_every_block (m : machine) (c : claim) : bool :=
  forallb (fun b => existsb (fun case => existsb (same_block b) (fst case)) (on_blocks m))
          (filter (allows c) every_block).

Definition obligations (m : machine) (c : claim) (i : invariant) : list obligation :=
  let body := through (in_init i) (body (on_init m)) (assume (is_board c) (declare [N; M] 2 (Scene 0 [] [] [] []))) in
  let returns := does_not_fail (on_init m) (snd body) in
  let started := assume returns (snd body) in
  fst body ++
  Obligation (snd body) returns ::
  Obligation started (holds_when_due m (when_due i) started (on_init m) started [number 0; number 0]) ::
  of_cases m c (when_due i) started (on_blocks m) (in_cases i).
