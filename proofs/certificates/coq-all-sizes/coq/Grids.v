(** Two rules for a move, either of which keeps every window from turning black. And there is room for each block. *)

From Coq Require Import ZArith List Bool Lia ZifyBool.
From Charos Require Import Rules.
Import ListNotations.
Open Scope Z_scope.

Definition tile (b : block) (i j : Z) : colour :=
  if i =? 0 then if j =? 0 then TL b else TR b else if j =? 0 then BL b else BR b.

Lemma place_cases b r c g y x :
  r <= y <= r + 1 /\ c <= x <= c + 1 /\ place b r c g y x = Some (tile b (y - r) (x - c)) \/
  ~ (r <= y <= r + 1 /\ c <= x <= c + 1) /\ place b r c g y x = g y x.
Proof.
  unfold place. destruct (y - r) as [| [| |] |] eqn:?, (x - c) as [| [| |] |] eqn:?;
    solve [left; repeat split; lia | right; repeat split; lia].
Qed.

(** The nine windows on a slot lie -1, 0 or 1 cells down and to the right of it. Each takes in these of its tiles. *)
Definition steps : list Z := [-1; 0; 1].
Definition overlap (step : Z) : list Z := if step =? 0 then [0; 1] else [Z.max step 0].
Definition shows_only_black (down right : Z) (b : block) : bool :=
  forallb (fun i => forallb (fun j => blackness (tile b i j) =? 1) (overlap right)) (overlap down).

(** The cells of such a window that lie on other slots, counted from the slot's top-left cell. *)
Definition elsewhere (down right : Z) : list (Z * Z) :=
  filter (fun '(y, x) => negb ((y / 2 =? 0) && (x / 2 =? 0))) (list_prod [down; down + 1] [right; right + 1]).

Lemma in_elsewhere down right y x : In (y, x) (elsewhere down right) ->
  down <= y <= down + 1 /\ right <= x <= right + 1 /\ ~ (0 <= y <= 1 /\ 0 <= x <= 1).
Proof.
  intros [[Hy Hx]%in_prod_iff Hother]%filter_In. cbn [In] in Hy, Hx. repeat split; try lia.
  intro. now rewrite !Z.div_small in Hother by lia.
Qed.

Lemma black_window_cells g y x y' x' :
  black_window g y x -> y <= y' <= y + 1 -> x <= x' <= x + 1 -> g y' x' = Some Black.
Proof.
  intros (? & ? & ? & ?) Hy Hx.
  assert (y' = y \/ y' = y + 1) as [-> | ->] by lia; assert (x' = x \/ x' = x + 1) as [-> | ->] by lia; assumption.
Qed.

Lemma pigeonhole (taken : list Z) (n : nat) : (length taken < n)%nat -> exists k, 0 <= k < Z.of_nat n /\ ~ In k taken.
Proof.
  revert taken. induction n as [| n IH]; intros taken H; [lia |].
  destruct (in_dec Z.eq_dec (Z.of_nat n) taken) as [Hin | Hout]; [| exists (Z.of_nat n); split; [lia | assumption]].
  apply (remove_length_lt Z.eq_dec) in Hin.
  destruct (IH (remove Z.eq_dec (Z.of_nat n) taken)) as (k & Hk & Hout); [lia |].
  exists k. split; [lia |]. intro. apply Hout, in_in_remove; [lia | assumption].
Qed.

Section Board.
  Variables N M : Z.

  Definition is_free (g : grid) (r c : Z) : Prop := 0 <= r < N /\ 0 <= c < M /\ g (2 * r) (2 * c) = None.

  Definition first_touch_is_white (g : grid) (b : block) (r c : Z) : Prop :=
    forall down right, In down steps -> In right steps -> shows_only_black down right b = true ->
      ~ (is_free g r c /\ is_free g r (c + right) /\ is_free g (r + down) c /\ is_free g (r + down) (c + right)).

  Definition completes_no_window (g : grid) (b : block) (r c : Z) : Prop :=
    forall down right, In down steps -> In right steps -> shows_only_black down right b = true ->
      ~ (forall y x, In (y, x) (elsewhere down right) -> g (2 * r + y) (2 * c + x) = Some Black).

  Definition has (P : option colour -> Prop) (g : grid) (y x : Z) : Prop :=
    exists y' x', y <= y' <= y + 1 /\ x <= x' <= x + 1 /\ P (g y' x').

  Definition none_black (g : grid) : Prop := forall y x, ~ black_window g y x.
  Definition none_exposed (g : grid) : Prop := forall y x, 0 <= y < 2 * N - 1 -> 0 <= x < 2 * M - 1 ->
    has (fun cell => cell <> None) g y x -> has (eq (Some White)) g y x.

  (** How the grid stands after [turn] blocks. *)
  Record orderly (g : grid) (turn : nat) : Prop := {
    whole_slots : forall r c y x, 2 * r <= y <= 2 * r + 1 -> 2 * c <= x <= 2 * c + 1 ->
      g y x = None <-> g (2 * r) (2 * c) = None;
    on_board : forall y x, g y x <> None -> 0 <= y < 2 * N /\ 0 <= x < 2 * M;
    few_filled : exists taken, length taken = turn /\ forall r c, g (2 * r) (2 * c) <> None -> In (r * M + c) taken
  }.

  Lemma orderly_empty : orderly empty 0.
  Proof. split; unfold empty; try easy. now exists []. Qed.

  Lemma white_is_not_black g y x : has (eq (Some White)) g y x -> ~ black_window g y x.
  Proof. intros (y' & x' & Hy & Hx & Hwhite) H. now rewrite (black_window_cells _ _ _ _ _ H Hy Hx) in Hwhite. Qed.

  Lemma none_black_if_none_exposed g turn : orderly g turn -> none_exposed g -> none_black g.
  Proof.
    intros H Hexposed y x Hblack. pose proof Hblack as (Htl & _ & _ & Hbr).
    pose proof (on_board _ _ H y x ltac:(congruence)). pose proof (on_board _ _ H (y + 1) (x + 1) ltac:(congruence)).
    apply (white_is_not_black g y x), Hblack. apply Hexposed; try lia. exists y, x. repeat split; try lia. congruence.
  Qed.

  Lemma slot_is_filled g turn r c i j : orderly g turn -> 0 <= i <= 1 -> 0 <= j <= 1 ->
    g (2 * r + i) (2 * c + j) <> None -> (0 <= r < N /\ 0 <= c < M) /\ g (2 * r) (2 * c) <> None.
  Proof.
    intros H Hi Hj Hcell. split; [apply (on_board _ _ H) in Hcell; lia |].
    now rewrite <- (whole_slots _ _ H r c (2 * r + i) (2 * c + j)) by lia.
  Qed.

  Lemma some_slot_is_free g turn : 1 <= M -> orderly g turn -> Z.of_nat turn < N * M -> exists r c, is_free g r c.
  Proof.
    intros HM (taken & <- & Htaken)%few_filled Hturn.
    destruct (pigeonhole taken (Z.to_nat (N * M))) as (k & Hk & Hout); [lia |].
    pose proof (Z.div_mod k M). pose proof (Z.mod_pos_bound k M).
    exists (k / M), (k mod M). repeat split; try nia.
    destruct (g _ _) eqn:E; [| reflexivity]. destruct Hout.
    replace k with (k / M * M + k mod M) by lia. apply Htaken. congruence.
  Qed.

  Lemma filled_after b r c g r' c' :
    place b (2 * r) (2 * c) g (2 * r') (2 * c') = None <-> g (2 * r') (2 * c') = None /\ ~ (r' = r /\ c' = c).
  Proof.
    destruct (place_cases b (2 * r) (2 * c) g (2 * r') (2 * c')) as [(? & ? & ->) | [? ->]].
    - split; [discriminate | lia].
    - split; [split; [assumption | lia] | tauto].
  Qed.

  Lemma touched_or_not g y x :
    has (fun cell => cell <> None) g y x \/ forall y' x', y <= y' <= y + 1 -> x <= x' <= x + 1 -> g y' x' = None.
  Proof.
    destruct (g y x) eqn:?; [left; exists y, x |
    destruct (g y (x + 1)) eqn:?; [left; exists y, (x + 1) |
    destruct (g (y + 1) x) eqn:?; [left; exists (y + 1), x |
    destruct (g (y + 1) (x + 1)) eqn:?; [left; exists (y + 1), (x + 1) | right]]]];
      try (repeat split; [lia .. | congruence]).
    intros y' x' Hy Hx.
    assert (y' = y \/ y' = y + 1) as [-> | ->] by lia; assert (x' = x \/ x' = x + 1) as [-> | ->] by lia; assumption.
  Qed.

  Lemma shows_white b r c g down right : In down steps -> In right steps -> shows_only_black down right b = false ->
    has (eq (Some White)) (place b r c g) (r + down) (c + right).
  Proof.
    intros Hdown Hright H.
    assert (exists i j, In i (overlap down) /\ In j (overlap right) /\ tile b i j = White)
      as (i & j & Hi & Hj & Hwhite).
    { unfold shows_only_black in H. induction (overlap down) as [| i rest IH]; [discriminate |].
      apply andb_false_iff in H as [H | (? & ? & ? & ?)%IH]; [exists i; clear IH | cbn; eauto].
      induction (overlap right) as [| j others IH]; [discriminate |].
      apply andb_false_iff in H as [H | (? & ? & ? & ?)%IH]; [exists j | cbn; eauto 6].
      destruct (tile b i j); cbn; easy || auto. }
    assert (Hoverlap : forall step k, In step steps -> In k (overlap step) -> 0 <= k <= 1 /\ step <= k <= step + 1).
    { intros step k [<- | [<- | [<- | []]]]; cbn; lia. }
    apply Hoverlap in Hi, Hj; try assumption. exists (r + i), (c + j). repeat split; try lia.
    destruct (place_cases b r c g (r + i) (c + j)) as [(_ & _ & ->) | []]; [| lia]. now rewrite !Z.add_simpl_l, Hwhite.
  Qed.

  Lemma none_exposed_after g turn b r c : orderly g turn -> is_free g r c ->
    none_exposed g -> first_touch_is_white g b r c -> none_exposed (place b (2 * r) (2 * c) g).
  Proof.
    intros H (Hr & Hc & Hfree) Hbefore Htouch y x Hy Hx (y1 & x1 & Hy1 & Hx1 & Hcovered).
    destruct (touched_or_not g y x) as [Htouched | Hbare].
    - destruct (Hbefore y x Hy Hx Htouched) as (y2 & x2 & ? & ? & Hwhite). exists y2, x2.
      destruct (place_cases b (2 * r) (2 * c) g y2 x2) as [(Hy2 & Hx2 & _) | [_ ->]]; [| auto].
      apply (whole_slots _ _ H r c y2 x2 Hy2 Hx2) in Hfree. congruence.
    - destruct (place_cases b (2 * r) (2 * c) g y1 x1) as [(Hrow & Hcolumn & _) | [_ E]];
        [| now rewrite E, Hbare in Hcovered].
      assert (Hdown : In (y - 2 * r) steps) by (cbn [In steps]; lia).
      assert (Hright : In (x - 2 * c) steps) by (cbn [In steps]; lia).
      destruct (shows_only_black (y - 2 * r) (x - 2 * c) b) eqn:Hblack.
      + assert (Hall :
          forall r' c', r' = r \/ r' = r + (y - 2 * r) -> c' = c \/ c' = c + (x - 2 * c) -> is_free g r' c').
        { intros r' c' Hr' Hc'. repeat split; try lia.
          apply (whole_slots _ _ H r' c' (Z.max y (2 * r')) (Z.max x (2 * c'))), Hbare; lia. }
        destruct (Htouch _ _ Hdown Hright Hblack). auto 8.
      + rewrite <- (Zplus_minus (2 * r) y), <- (Zplus_minus (2 * c) x). now apply shows_white.
  Qed.

  Lemma none_black_after g b r c :
    none_black g -> completes_no_window g b r c -> none_black (place b (2 * r) (2 * c) g).
  Proof.
    intros Hbefore Hrule y x Hblack.
    assert (Hold : forall y' x', y <= y' <= y + 1 -> x <= x' <= x + 1 ->
                     ~ (2 * r <= y' <= 2 * r + 1 /\ 2 * c <= x' <= 2 * c + 1) -> g y' x' = Some Black).
    { intros y' x' Hy Hx Hother. rewrite <- (black_window_cells _ _ _ _ _ Hblack Hy Hx).
      now destruct (place_cases b (2 * r) (2 * c) g y' x') as [(? & ? & _) | [_ ->]]; [lia |]. }
    assert (In (y - 2 * r) steps /\ In (x - 2 * c) steps \/ ~ (-1 <= y - 2 * r <= 1 /\ -1 <= x - 2 * c <= 1))
      as [[Hdown Hright] | Hfar] by (cbn [In steps]; lia).
    - destruct (shows_only_black (y - 2 * r) (x - 2 * c) b) eqn:Hshows.
      + apply (Hrule _ _ Hdown Hright Hshows). intros y' x' ?%in_elsewhere. apply Hold; lia.
      + apply (shows_white b (2 * r) (2 * c) g _ _ Hdown Hright), white_is_not_black in Hshows.
        now rewrite !Zplus_minus in Hshows.
    - apply (Hbefore y x). repeat split; apply Hold; lia.
  Qed.

  Theorem orderly_move g turn b r c : orderly g turn -> is_free g r c -> orderly (place b (2 * r) (2 * c) g) (S turn).
  Proof.
    intros H Hfree. split.
    - intros r' c' y x Hy Hx. rewrite filled_after, <- (whole_slots _ _ H r' c' y x Hy Hx).
      destruct (place_cases b (2 * r) (2 * c) g y x) as [(? & ? & ->) | [? ->]].
      + split; [discriminate | lia].
      + split; [split; [assumption | lia] | tauto].
    - intros y x. destruct Hfree as (? & ? & _).
      destruct (place_cases b (2 * r) (2 * c) g y x) as [(? & ? & _) | [_ ->]]; [lia | apply H].
    - destruct (few_filled _ _ H) as (taken & <- & Htaken). exists (r * M + c :: taken). split; [reflexivity |].
      intros r' c'. destruct (place_cases b (2 * r) (2 * c) g (2 * r') (2 * c')) as [(? & ? & _) | [_ ->]].
      + left. replace r' with r by lia. lia.
      + right. auto.
  Qed.

  (** A proof by colours keeps the windows from being black. Any other does more, and needs no colours to do it. *)
  Variable by_colours : bool.

  Definition is_safe : grid -> Prop := if by_colours then none_black else none_exposed.
  Definition is_safe_move : grid -> block -> Z -> Z -> Prop :=
    if by_colours then completes_no_window else first_touch_is_white.

  Lemma safe_at_first : is_safe empty.
  Proof. unfold is_safe. destruct by_colours; [now intros y x [] | now intros y x _ _ (? & ? & _ & _ & [])]. Qed.

  Theorem safe_after g turn b r c :
    orderly g turn -> is_free g r c -> is_safe g -> is_safe_move g b r c -> is_safe (place b (2 * r) (2 * c) g).
  Proof. unfold is_safe, is_safe_move. destruct by_colours; eauto using none_black_after, none_exposed_after. Qed.

  Theorem none_black_if_safe g turn : orderly g turn -> is_safe g -> none_black g.
  Proof. unfold is_safe. destruct by_colours; eauto using none_black_if_none_exposed. Qed.
End Board.
