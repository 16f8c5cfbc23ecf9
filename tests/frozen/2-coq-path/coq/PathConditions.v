(** What the proof needs of the helpers, as quantifier-free arithmetic, and a tactic that checks it. *)

From Coq Require Import ZArith Lia.
From Charos Require Import PathRules PathShortcuts PathColumns PathBalance.
Open Scope Z_scope.

(** The call does not raise, and its answer is as promised. *)
Definition ensures {A} (call : option A) (promise : A -> Prop) : Prop :=
  match call with Some answer => promise answer | None => False end.

Definition decides (call : option bool) (P : Prop) : Prop := ensures call (fun yes => if yes then P else ~ P).

Definition may_be_ends (W : Z) (first last : cell) : Prop :=
  on_board W first /\ on_board W last /\ column first <= column last.

Definition balances_in_a_margin (W : Z) (first last : cell) (parity : Z) (x : cell) : Prop :=
  on_board W x /\
  (may_precede x first /\ xor_zero W (column x) (column last) (parity + gap x first) \/
   may_precede last x /\ xor_zero W (column first) (column x) (parity + gap last x)).

(** The verdicts are pinned down, but any move that wins will do. *)
Record conditions (h : helpers) : Prop := {
  gap_parity_ok : forall W x y, on_board W x -> on_board W y -> may_precede x y ->
    ensures (gap_parity h (row x) (column x) (row y) (column y)) (fun parity => parity = gap x y mod 2);

  xor_is_zero_ok : forall W first last parity, may_be_ends W first last -> 0 <= parity <= 1 ->
    decides (xor_is_zero h W (column first) (column last) parity) (xor_zero W (column first) (column last) parity);

  white_is_lost_ok : forall W, 1 <= W -> decides (white_is_lost h W) (W mod 2 = 0);

  white_move_ok : forall W, 1 <= W -> W mod 2 <> 0 ->
    ensures (white_move h W) (fun x => on_board W x /\ xor_zero W (column x) (column x) 0);

  gap_move_ok : forall W x y, on_board W x -> on_board W y -> may_precede x y -> gap x y mod 2 = 1 ->
    ensures (gap_move h (row x) (column x)) (fun z => on_board W z /\ may_precede x z /\ may_precede z y);

  gap_or_margin_ok : forall W first last parity, may_be_ends W first last -> 0 <= parity <= 1 ->
    ~ xor_zero W (column first) (column last) parity ->
    ensures (wins_in_a_gap h W (column first) (column last) parity) (fun in_a_gap =>
      if in_a_gap then parity = 1 /\ xor_zero W (column first) (column last) (parity + 1)
      else ensures (margin_move h W (row first) (column first) (row last) (column last) parity)
             (balances_in_a_margin W first last parity));

  peeled_is_lost_ok : forall W first last cells, may_be_ends W first last -> 1 <= cells <= W ->
    decides (peeled_is_lost h W (column first) (column last) cells (if row first =? row last then 0 else 1))
      (xor_zero W (column first) (column last) (parity_from_ends first last cells));

  peeled_white_is_lost_ok : forall W, 1 <= W -> decides (peeled_white_is_lost h W) (W mod 2 = 0)
}.

(** * Checking them, whatever the helpers' wording *)

(** Split on the comparison that a test would make first. Its sides are split before it, to keep [if] out of the
    hypotheses. *)
Ltac split_on t :=
  lazymatch t with
  | negb ?a => split_on a
  | andb ?a _ => split_on a
  | orb ?a _ => split_on a
  | context [if ?test then _ else _] => split_on test
  | ?a <? ?b => destruct (Z.ltb_spec a b)
  | ?a =? ?b => destruct (Z.eqb_spec a b)
  end.

(** Many small problems are far easier for [lia] than one with disjunctions. *)
Ltac piece_by_piece :=
  lazymatch goal with
  | |- _ /\ _ => split; piece_by_piece
  | |- _ \/ _ => first [left; piece_by_piece | right; piece_by_piece | lia]
  | _ => lia
  end.

(** Follow each path through the helper that some input takes. *)
Ltac each_path :=
  cbn [andb orb negb row column];
  lazymatch goal with
  | |- context [if ?test then _ else _] => split_on test; first [exfalso; division | each_path]
  | _ => Z.div_mod_to_equations; piece_by_piece
  end.

(** For one of the conditions, once the helper in it is unfolded. *)
Ltac check_condition :=
  cbv beta zeta delta [decides ensures may_be_ends balances_in_a_margin on_board may_precede xor_zero gap
                       parity_from_ends];
  intros; each_path.
