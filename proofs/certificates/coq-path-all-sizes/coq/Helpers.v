(** Generated: the source's helpers, as the translator reads them. [None] stands for an exception. *)

From Coq Require Import ZArith Bool.
From Charos Require Import PathRules PathShortcuts.
Open Scope Z_scope.

Definition gap_parity (row column next_row next_column : Z) : option Z :=
  Some ((next_column - column + (if row =? next_row then 1 else 0)) mod 2).

Definition xor_is_zero (width first last parity : Z) : option bool :=
  Some ((first / 2 =? (width - 1 - last) / 2) && ((first + (width - 1 - last) + parity) mod 2 =? 0)).

Definition white_is_lost (width : Z) : option bool :=
  Some (width mod 2 =? 0).

Definition white_move (width : Z) : option cell :=
  Some (Cell 0
             (width / 2)).

Definition wins_in_a_gap (width first last parity : Z) : option bool :=
  Some ((parity =? 1) && ((first / 2 =? (width - 1 - last) / 2) && ((first + (width - 1 - last)) mod 2 =? 0))).

Definition gap_move (row column : Z) : option cell :=
  Some (Cell row
             (column + 1)).

Definition margin_move (width first_row first last_row last parity : Z) : option cell :=
  let t1 :=
    if negb (first - (width - 1 - last) <? 0)
    then first - (width - 1 - last)
    else 0 - (first - (width - 1 - last)) in
  let t2 := if (t1 =? 1) && negb ((t1 + parity) mod 2 =? 1) then 2 else t1 in
  Some (Cell (if width - last - 1 <? first then (if (t1 + parity) mod 2 =? 1 then first_row else 1 - first_row) else (if
    (t1 + parity) mod 2 =? 1 then last_row else 1 - last_row))
             (if width - last - 1 <? first then first - t2 else last + t2)).

Definition peeled_is_lost (width first last count ends_differ : Z) : option bool :=
  let t1 := (if width - last - 1 <? first then width - 1 - last else first) / 2 in
  Some (((if first <? width - last - 1 then width - 1 - last else first) - 2 * t1 <? 2) && ((width - 4 * t1 - count -
    ends_differ) mod 2 =? 0)).

Definition peeled_white_is_lost (width : Z) : option bool :=
  let t1 := if negb (width mod 4 <? 0) then width mod 4 else width mod 4 + 4 in
  if negb (negb (width mod 4 <? (-4)) && negb (4 <? width mod 4 + 1)) then None else
  Some ((t1 =? 0) || negb (t1 =? 0) && (negb (t1 =? 1) && (t1 =? 2))).

Definition translated : helpers := {|
  PathShortcuts.gap_parity := gap_parity;
  PathShortcuts.xor_is_zero := xor_is_zero;
  PathShortcuts.white_is_lost := white_is_lost;
  PathShortcuts.white_move := white_move;
  PathShortcuts.wins_in_a_gap := wins_in_a_gap;
  PathShortcuts.gap_move := gap_move;
  PathShortcuts.margin_move := margin_move;
  PathShortcuts.peeled_is_lost := peeled_is_lost;
  PathShortcuts.peeled_white_is_lost := peeled_white_is_lost
|}.
