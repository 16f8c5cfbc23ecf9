(** The boards whose XOR is zero, which we call balanced, and what each kind of move does to the XOR. *)

From Coq Require Import ZArith List Lia.
From Charos Require Import PathRules PathShortcuts PathColumns PathCells.
Import ListNotations.
Open Scope Z_scope.

Ltac division := Z.div_mod_to_equations; lia.

(** * The XOR, as linear arithmetic *)

Definition xor_zero (W first last parity : Z) : Prop :=
  first / 2 = (W - 1 - last) / 2 /\ (first + (W - 1 - last) + parity) mod 2 = 0.

Lemma lxor_half a b : Z.lxor a b / 2 = Z.lxor (a / 2) (b / 2).
Proof. rewrite <- !Z.div2_div, !Z.div2_spec. apply Z.shiftr_lxor. Qed.

Lemma lxor_parity a b : Z.lxor a b mod 2 = (a + b) mod 2.
Proof. now rewrite <- !Z.bit0_mod, Z.lxor_spec, Z.add_bit0. Qed.

Lemma xor_zero_iff W first last parity : 0 <= parity <= 1 ->
  Z.lxor (Z.lxor first (W - 1 - last)) parity = 0 <-> xor_zero W first last parity.
Proof.
  intros Hbit. unfold xor_zero. generalize (W - 1 - last) as margin. intros margin.
  rewrite Z.lxor_eq_0_iff, <- (Z.lxor_eq_0_iff (first / 2)), <- lxor_half.
  pose proof (lxor_parity first margin). division.
Qed.

(** * Balanced boards *)

(** Only its parity matters: that of the distance, plus 1 if the rows are the same. *)
Definition gap (x y : cell) : Z := column y - column x + 1 + row y - row x.

(** The sum over the gaps telescopes to this, so the game can be solved without looking at any gap. *)
Definition parity_from_ends (first last : cell) (cells : Z) : Z :=
  (column last - column first + (cells - 1) + row last - row first) mod 2.

Lemma parity_is_a_bit first last cells : 0 <= parity_from_ends first last cells <= 1.
Proof. unfold parity_from_ends. division. Qed.

Definition balanced (W : Z) (b : colouring) : Prop :=
  match black_cells W b with
  | [] => W mod 2 = 0
  | first :: rest =>
      let last := List.last (first :: rest) first in
      xor_zero W (column first) (column last) (parity_from_ends first last (count W b))
  end.

Lemma balanced_white {W b} : black_cells W b = [] -> balanced W b <-> W mod 2 = 0.
Proof. unfold balanced. now intros ->. Qed.

Lemma balanced_ends {W b first last} : has_path W b -> ends W b first last ->
  balanced W b <-> xor_zero W (column first) (column last) (parity_from_ends first last (count W b)).
Proof.
  intros Hpath Hends. unfold balanced. destruct (black_cells W b) as [| x rest] eqn:Hcells.
  - destruct Hends as [Hin%in_black_cells _]. now rewrite Hcells in Hin.
  - now destruct (ends_unique Hpath Hends (ends_of_list Hpath Hcells)) as [-> ->].
Qed.

(** * The four kinds of move *)

Lemma after_move {W b x} first last : legal W b x ->
  first = x \/ black W b first -> last = x \/ black W b last ->
  (forall y, y = x \/ black W b y -> column first <= column y <= column last) ->
  balanced W (blacken x b) <-> xor_zero W (column first) (column last) (parity_from_ends first last (count W b + 1)).
Proof.
  intros [Hwhite Hpath] Hfirst Hlast Hspan. rewrite <- (count_blacken Hwhite).
  apply (balanced_ends Hpath). pose proof (fun y => black_blacken b y (proj1 Hwhite)) as Hblack.
  split; [| split]; [now apply Hblack .. | intros y Hy%Hblack; auto].
Qed.

Lemma xor_zero_mod W first last p q : p mod 2 = q mod 2 -> xor_zero W first last p <-> xor_zero W first last q.
Proof. unfold xor_zero. intros Hsame. now rewrite <- (Z.add_mod_idemp_r _ p), Hsame, Z.add_mod_idemp_r. Qed.

Lemma after_opening {W b x} : black_cells W b = [] -> legal W b x ->
  balanced W (blacken x b) <-> xor_zero W (column x) (column x) 0.
Proof.
  intros Hcells Hlegal. rewrite (after_move x x Hlegal); auto.
  - apply xor_zero_mod. unfold parity_from_ends, count. rewrite Hcells. cbn [length]. division.
  - intros y [-> | Hy%in_black_cells]; [lia | now rewrite Hcells in Hy].
Qed.

Section Moves.
  Context {W : Z} {b : colouring} {first last x : cell} (Hends : ends W b first last) (Hlegal : legal W b x).
  Let parity := parity_from_ends first last (count W b).

  Ltac with_ends new_first new_last :=
    destruct Hends as (Hfirst & Hlast & Hspan); pose proof (Hspan _ Hfirst);
    rewrite (after_move new_first new_last Hlegal); auto;
    [apply xor_zero_mod; unfold parity, parity_from_ends, gap; division | intros y [-> | Hy%Hspan]; lia].

  Lemma after_left_move : column x < column first ->
    balanced W (blacken x b) <-> xor_zero W (column x) (column last) (parity + gap x first).
  Proof. intros Hwhere. with_ends x last. Qed.

  Lemma after_right_move : column last < column x ->
    balanced W (blacken x b) <-> xor_zero W (column first) (column x) (parity + gap last x).
  Proof. intros Hwhere. with_ends first x. Qed.

  Lemma after_inner_move : column first <= column x <= column last ->
    balanced W (blacken x b) <-> xor_zero W (column first) (column last) (parity + 1).
  Proof. intros Hwhere. with_ends first last. Qed.
End Moves.

(** A move in a margin keeps its half only by taking the very next column. It must then keep the row too, so the new
    gap is even and nothing makes up for the margin's last bit. *)
Theorem every_move_unbalances W b x : has_path W b -> balanced W b -> legal W b x -> ~ balanced W (blacken x b).
Proof.
  intros Hpath Hbalanced Hlegal. destruct (black_cells W b) as [| first rest] eqn:Hcells.
  - rewrite (balanced_white Hcells) in Hbalanced. rewrite (after_opening Hcells Hlegal). unfold xor_zero. division.
  - pose proof (ends_of_list Hpath Hcells) as Hends. set (last := List.last _ _) in Hends.
    rewrite (balanced_ends Hpath Hends) in Hbalanced.
    destruct (proj1 (legal_iff x Hpath) Hlegal) as [_ Hfar].
    assert (may_precede x first \/ may_precede last x \/ column first <= column x <= column last) as [H | [H | H]].
    { destruct Hends as (Hfirst%Hfar & Hlast%Hfar & _). unfold may_precede in *. lia. }
    + rewrite (after_left_move Hends Hlegal (proj1 H)). unfold xor_zero, gap, may_precede in *. division.
    + rewrite (after_right_move Hends Hlegal (proj1 H)). unfold xor_zero, gap, may_precede in *. division.
    + rewrite (after_inner_move Hends Hlegal H). unfold xor_zero in *. division.
Qed.
