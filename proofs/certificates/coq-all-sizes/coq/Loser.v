(** Evidence that [wins] is worth proving: every subtask has a game, a game can be won, and each way to lose loses. *)

From Coq Require Import ZArith List Lia.
From Charos Require Import Rules.
Import ListNotations.
Open Scope Z_scope.

(** * Every subtask has a game *)

Theorem listed_blocks_have_a_game_on_every_board : forall listed N M,
  listed <> [] -> 1 <= N -> 1 <= M -> exists blocks, is_game (OfBlocks listed) N M blocks.
Proof.
  intros [| b others] N M Hlisted HN HM; [easy |]. exists (repeat b (Z.to_nat (N * M))).
  repeat split; [assumption .. | rewrite repeat_length; nia |]. apply Forall_forall. intros ? ->%repeat_spec. now left.
Qed.

Theorem every_subtask_has_a_game : forall s, s <> OfBlocks [] -> exists N M blocks, is_game s N M blocks.
Proof.
  pose (one_black := repeat (Block Black White White White) 4).
  pose (one_white := [Block White Black Black Black; Block Black White Black Black;
                      Block Black Black White Black; Block Black Black Black White]).
  intros s Hs. exists 2, 2. assert (Z.Even 2) by now exists 1.
  destruct s; [exists one_black | exists one_white | exists one_black .. |].
  1-5: repeat split; repeat apply Forall_cons; easy.
  apply listed_blocks_have_a_game_on_every_board; easy || congruence.
Qed.

(** * Calls that answer at once *)

Definition at_once {A} (answer : A) : call A := fun _ => Some answer.

Lemma at_once_returns {A} (answer : A) : returns (at_once answer) answer.
Proof. now exists O. Qed.

Lemma at_once_returns_only {A} (answer other : A) : returns (at_once answer) other -> other = answer.
Proof. intros [enough Hreturns]. specialize (Hreturns enough (le_n enough)). now injection Hreturns. Qed.

(** * Filling the slots in reading order, whatever the block is *)

(** The memory is M and the number of blocks placed. *)
Definition reading_order : strategy := {|
  memory := Z * Z;
  init := fun _ M => at_once (M, 0);
  receive_block := fun '(M, placed) _ => at_once (2 * (placed / M), 2 * (placed mod M), (M, placed + 1))
|}.

Definition black_left : block := Block Black White Black White.
Definition black_right : block := Block White Black White Black.

(** On the 1 x 2 board its moves are legal whatever the blocks are, so only a black window can beat it there. *)
Lemma reading_order_on_two_slots first second :
  wins reading_order 1 2 [first; second] <->
  (forall y x, ~ black_window (place first 0 0 empty) y x) /\
  (forall y x, ~ black_window (place second 0 2 (place first 0 0 empty)) y x).
Proof.
  split.
  - intros (start & Hstart & r & c & next & Hmove & _ & Hsafe & r' & c' & last & Hmove' & _ & Hsafe' & _).
    apply at_once_returns_only in Hstart as ->.
    apply at_once_returns_only in Hmove. injection Hmove as -> -> ->.
    apply at_once_returns_only in Hmove'. injection Hmove' as -> -> ->.
    exact (conj Hsafe Hsafe').
  - intros [Hsafe Hsafe'].
    assert (Z.Even 0) by now exists 0.
    assert (Z.Even 2) by now exists 1.
    exists (2, 0). split; [apply at_once_returns |].
    exists 0, 0, (2, 1). split; [exact (at_once_returns _) |]. split; [easy |]. split; [exact Hsafe |].
    exists 0, 2, (2, 2). split; [exact (at_once_returns _) |]. split; [easy |]. split; [exact Hsafe' | exact I].
Qed.

Theorem reading_order_loses : forall s, s = Subtask5 \/ s = OfBlocks [black_left; black_right] ->
  exists N M blocks, is_game s N M blocks /\ ~ wins reading_order N M blocks.
Proof.
  intros s Hs. exists 1, 2, [black_right; black_left]. split.
  - destruct Hs as [-> | ->]; repeat split; repeat apply Forall_cons; cbn; easy || auto.
  - intros Hwins. apply reading_order_on_two_slots in Hwins as [_ Hsafe].
    (* The two black halves meet in the middle window. *)
    apply (Hsafe 0 1). repeat split.
Qed.

(** The same blocks in the other order put black in columns 0 and 3 alone, and a window needs two adjacent ones. *)
Theorem reading_order_can_win : exists N M blocks, is_game Subtask5 N M blocks /\ wins reading_order N M blocks.
Proof.
  assert (Hcolumn : forall b c g y x, place b 0 c g y x = Some Black ->
            x = c /\ (TL b = Black \/ BL b = Black) \/ x = c + 1 /\ (TR b = Black \/ BR b = Black) \/
            g y x = Some Black).
  { intros b c g y x. unfold place.
    destruct (y - 0) as [| [? | ? |] | ?]; auto; destruct (x - c) as [| [? | ? |] | ?] eqn:Hx; auto; intros [= Htile].
    all: assert (x = c + (x - c)) as Hoffset by lia; rewrite Hx, ?Z.add_0_r in Hoffset; tauto. }
  assert (Hfirst : forall y x, place black_left 0 0 empty y x = Some Black -> x = 0).
  { intros y x Hblack. now apply Hcolumn in Hblack as [[Hx _] | [[_ [Hwhite | Hwhite]] | Hfree]]. }
  assert (Hboth : forall y x, place black_right 0 2 (place black_left 0 0 empty) y x = Some Black -> x = 0 \/ x = 3).
  { intros y x Hblack. apply Hcolumn in Hblack as [[_ [Hwhite | Hwhite]] | [[Hx _] | Hold]]; eauto; easy. }
  exists 1, 2, [black_left; black_right]. split.
  - repeat split; repeat apply Forall_cons; easy.
  - apply reading_order_on_two_slots. split; intros y x (Hleft & Hright & _).
    + apply Hfirst in Hleft, Hright. lia.
    + apply Hboth in Hleft, Hright. lia.
Qed.

(** * Giving no move, and giving an illegal one *)

Definition silent : strategy := {|
  memory := unit;
  init := fun _ _ => at_once tt;
  receive_block := fun _ _ _ => None
|}.

Theorem silent_loses : forall s N M blocks, is_game s N M blocks -> ~ wins silent N M blocks.
Proof.
  intros s N M [| b later] (HN & HM & Hlength & _).
  - cbn in Hlength. nia.
  - intros (start & _ & r & c & next & [enough Hreturns] & _). discriminate (Hreturns enough (le_n enough)).
Qed.

Definition repeating : strategy := {|
  memory := unit;
  init := fun _ _ => at_once tt;
  receive_block := fun _ _ => at_once (0, 0, tt)
|}.

Theorem repeating_loses : forall N M first second later, ~ wins repeating N M (first :: second :: later).
Proof.
  intros N M first second later (start & _ & r & c & next & Hmove & _ & _ & r' & c' & last & Hmove' & Hlegal & _).
  apply at_once_returns_only in Hmove, Hmove'. injection Hmove as -> -> _. injection Hmove' as -> -> _.
  destruct Hlegal as (_ & _ & _ & _ & Hfree). discriminate Hfree.
Qed.
