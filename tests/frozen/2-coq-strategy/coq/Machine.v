(** The little language into which a solution is translated, and the strategy that a program in it is. *)

From Coq Require Import ZArith List Bool.
From Charos Require Import Rules Memo.
Import ListNotations.
Open Scope Z_scope.

(** * Terms

    All values are integers, and 0 is false. A table is a function of its indices, and a variable is a table
    with none. *)

Inductive name := Name (number : positive).
Inductive operator := Plus | Minus | Times | Quotient | Remainder | Equal | Less.

Inductive term :=
| Const (z : Z)
| Index (axis : nat)  (** a coordinate of the point at which a table is being defined *)
| Read (x : name) (indices : list term)
| Apply (op : operator) (a b : term)
| Choose (condition yes no : term)
| Share (x : name) (a body : term).

Notation point := (list Z).
Notation table := (point -> Z).
Definition store := list (name * table).

Definition same_name (x y : name) : bool := let (a) := x in let (b) := y in Pos.eqb a b.

Fixpoint lookup {A} (default : A) (x : name) (entries : list (name * A)) : A :=
  match entries with
  | [] => default
  | (y, a) :: older => if same_name x y then a else lookup default x older
  end.

Definition apply (op : operator) (a b : Z) : Z :=
  match op with
  | Plus => a + b | Minus => a - b | Times => a * b | Quotient => a / b | Remainder => a mod b
  | Equal => if a =? b then 1 else 0
  | Less => if a <? b then 1 else 0
  end.

Fixpoint eval (s : store) (p : point) (t : term) : Z :=
  match t with
  | Const z => z
  | Index axis => nth axis p 0
  | Read x indices => lookup (fun _ => 0) x s (map (eval s p) indices)
  | Apply op a b => apply op (eval s p a) (eval s p b)
  | Choose condition yes no => if eval s p condition =? 0 then eval s p no else eval s p yes
  | Share x a body => let z := eval s p a in eval ((x, fun _ => z) :: s) p body
  end.

Definition holds (s : store) (p : point) (t : term) : bool := negb (eval s p t =? 0).

Definition assignments := list (name * term).
Definition terms_for (variables : list name) (new : assignments) : list term :=
  map (fun x => lookup (Const 0) x new) variables.

(** [memo] is only for speed: by [memo_changes_nothing], [memo f p] is [f p]. *)
Definition tables_of (s : store) (terms : list term) : list table := map (fun t => memo (fun p => eval s p t)) terms.

(** * Orderings

    Searches, filters, minima and sorts all list the points of a box that meet a condition, by rising key. There is a
    list for each value of the parameters, which come first in every point. *)

Record ordering := Ordering {
  defines : list name;  (** the list's length, the position of a point in it, and each coordinate of an item *)
  parameters : nat;
  box : list (term * term);  (** for each coordinate, its least value and one more than its greatest *)
  condition : term;
  key : list term
}.

(** Luck ranks the points whose keys are equal. Each part of a run gets its own branch of it, so a theorem for every
    luck covers every way to break each tie. *)
Definition luck := list bool -> point -> Z.
Definition for_now (l : luck) : luck := fun path => l (false :: path).
Definition for_later (l : luck) : luck := fun path => l (true :: path).

Definition range (low high : Z) : list Z := map (fun k => low + Z.of_nat k) (seq 0 (Z.to_nat (high - low))).

Fixpoint points (s : store) (sides : list (term * term)) (known : point) : list point :=
  match sides with
  | [] => [known]
  | (low, high) :: rest =>
      flat_map (fun x => points s rest (known ++ [x])) (range (eval s known low) (eval s known high))
  end.

Fixpoint no_later (a b : list Z) : bool :=
  match a, b with
  | [], _ => true
  | _, [] => false
  | x :: a, y :: b => (x <? y) || (x =? y) && no_later a b
  end.

Fixpoint insert (rank : point -> list Z) (p : point) (sorted : list point) : list point :=
  match sorted with
  | [] => [p]
  | q :: rest => if no_later (rank p) (rank q) then p :: sorted else q :: insert rank p rest
  end.

Definition listing (o : ordering) (l : luck) (s : store) (arguments : point) : list point :=
  let rank := memo (fun p => map (eval s p) (key o) ++ [l [] p]) in
  fold_right (insert rank) [] (filter (fun p => holds s p (condition o)) (points s (box o) arguments)).

Fixpoint position_in (items : list point) (p : point) (first : Z) : Z :=
  match items with
  | [] => 0
  | q :: rest => if list_eq_dec Z.eq_dec p q then first else position_in rest p (first + 1)
  end.

Definition item_in (items : list point) (k : Z) : point :=
  if (0 <=? k) && (k <? Z.of_nat (length items)) then nth (Z.to_nat k) items [] else [].

Definition tables_of_ordering (o : ordering) (l : luck) (s : store) : list table :=
  let list_for := memo (listing o l s) in
  let items p := list_for (firstn (parameters o) p) in
  (fun p => Z.of_nat (length (items p))) :: (fun p => position_in (items p) p 0) ::
  map (fun axis p => nth (parameters o + axis) (item_in (items p) (nth (parameters o) p 0)) 0) (seq 0 (length (box o))).

(** * Definitions and routines *)

(** A loop sets its variables to [first] (or to 0, if it is not entered), and makes the definitions of its body. While
    [again] holds, it sets them to [next] and makes those anew. What follows sees the values of the last round. *)
Inductive definitions :=
| Nothing
| Both (earlier later : definitions)
| Order (o : ordering)
| Loop (label : name) (entered : term) (first : assignments) (body : definitions) (again : term) (next : assignments).

Definition answer {A} (a : A) : call A := fun _ => Some a.
Definition fail {A} : call A := fun _ => None.
Definition and_then {A B} (f : call A) (g : A -> call B) : call B :=
  fun time => match f time with Some a => g a time | None => None end.

Fixpoint go_round (round : luck -> list table -> call store) (again : term) (next : list term)
    (rounds : nat) (l : luck) (values : list table) : call store :=
  match rounds with
  | O => fail
  | S rounds => and_then (round (for_now l) values) (fun s =>
      if holds s [] again then go_round round again next rounds (for_later l) (tables_of s next) else answer s)
  end.

Fixpoint run (d : definitions) (l : luck) (s : store) : call store :=
  match d with
  | Nothing => answer s
  | Both earlier later => and_then (run earlier (for_now l) s) (run later (for_later l))
  | Order o => answer (combine (defines o) (tables_of_ordering o l s) ++ s)
  | Loop _ entered first body again next => fun time =>
      let variables := map fst first in
      let round l values := run body l (combine variables values ++ s) in
      let values := tables_of s (terms_for variables (if holds s [] entered then first else [])) in
      go_round round again (terms_for variables next) time l values time
  end.

Record routine := Routine {
  body : definitions;
  raises : term;  (** when the solution gives no move *)
  strays : term;  (** when it does what the translation does not follow, or what C++ leaves undefined *)
  move : term * term;
  state : assignments
}.

Definition perform (r : routine) (l : luck) (s : store) : call store :=
  and_then (run (body r) l s) (fun s => if holds s [] (raises r) || holds s [] (strays r) then fail else answer s).

(** * Machines *)

Record machine := Machine { on_init : routine; on_blocks : list (list block * routine) }.

Definition N := Name 1.
Definition M := Name 2.

Definition same_block (a b : block) : bool :=
  forallb (fun tile => blackness (tile a) =? blackness (tile b)) [TL; TR; BL; BR].
Definition variables_of (m : machine) : list name := map fst (state (on_init m)).
Definition state_after (m : machine) (r : routine) (s : store) : list table :=
  tables_of s (terms_for (variables_of m) (state r)).

(** The memory is the luck to come, what [init] defined, and the values of the variables. *)
Definition strategy_of (m : machine) (l : luck) : strategy := {|
  memory := luck * store * list table;
  init rows columns :=
    and_then (perform (on_init m) (for_now l) [(N, fun _ => rows); (M, fun _ => columns)]) (fun s =>
    answer (for_later l, s, state_after m (on_init m) s));
  receive_block '(l, kept, values) b :=
    match find (fun case => existsb (same_block b) (fst case)) (on_blocks m) with
    | None => fail
    | Some (_, r) =>
        and_then (perform r (for_now l) (combine (variables_of m) values ++ kept)) (fun s =>
        answer (eval s [] (fst (move r)), eval s [] (snd (move r)), (for_later l, kept, state_after m r s)))
    end
|}.

(** The moves against these blocks, as far as they come in time. *)
Fixpoint moves_from (charos : strategy) (time : nat) (now : memory charos) (blocks : list block) : list (Z * Z) :=
  match blocks with
  | [] => []
  | b :: later =>
      match receive_block charos now b time with
      | Some (move, next) => move :: moves_from charos time next later
      | None => []
      end
  end.

Definition moves (charos : strategy) (time : nat) (rows columns : Z) (blocks : list block) : list (Z * Z) :=
  match init charos rows columns time with Some first => moves_from charos time first blocks | None => [] end.

(** * Notation *)

Declare Scope term_scope.
Delimit Scope term_scope with term.
Bind Scope term_scope with term.

Definition variable (x : name) : term := Read x [].
Coercion variable : name >-> term.
Coercion Const : Z >-> term.

Definition never := Const 0.
Definition always := Const 1.
Definition span (low high : term) := (low, high).
Definition cell (row column : term) := (row, column).

Infix "+" := (Apply Plus) : term_scope.
Infix "-" := (Apply Minus) : term_scope.
Infix "*" := (Apply Times) : term_scope.
Infix "/" := (Apply Quotient) : term_scope.
Infix "mod" := (Apply Remainder) : term_scope.
Infix "=" := (Apply Equal) : term_scope.
Infix "<" := (Apply Less) : term_scope.
Notation "~ a" := (Choose a never always) : term_scope.
Notation "a <> b" := (~ a = b)%term : term_scope.
Notation "a >= b" := (~ a < b)%term : term_scope.
Notation "a /\ b" := (Choose a b never) : term_scope.
Notation "a \/ b" := (Choose a always b) : term_scope.
Notation "'If' c 'then' a 'else' b" := (Choose c a b) (at level 200) : term_scope.
Notation "'With' x := a 'in' b" := (Share x a b) (at level 200, x at level 0) : term_scope.
Notation "<< a , .. , b >>" := (@cons term a%term .. (@cons term b%term nil) ..) (at level 0).
Notation "x @[ a , .. , b ]" := (Read x (@cons term a%term .. (@cons term b%term nil) ..)) (at level 1) : term_scope.
Notation "x <- a" := (@pair name term x a%term) (at level 90, a at level 200).
Infix ";;" := Both (at level 100, right associativity).
