(** What an obligation may assume of an ordering and of products, as formulas, and why that is so. *)

From Coq Require Import ZArith List Bool Lia ZifyBool.
From Charos Require Import Memo Machine Formulas Listings Counting.
Import ListNotations.
Open Scope Z_scope.

Fixpoint inside (names : scope) (sides : list (term * term)) (known rest : list formula) : formula :=
  match sides, rest with
  | [], [] => number 1
  | (low, high) :: sides, x :: rest =>
      At (Term low names) known <= x /\ x < At (Term high names) known /\ inside names sides (known ++ [x]) rest
  | _, _ => number 0
  end.

Fixpoint keys_rise (names : scope) (parts : list term) (p q : list formula) : formula :=
  match parts with
  | [] => number 1
  | part :: rest =>
      let a := At (Term part names) p in let b := At (Term part names) q in
      a < b \/ a <= b /\ keys_rise names rest p q
  end.

Fixpoint same (p q : list formula) : formula :=
  match p, q with a :: p, b :: q => a = b /\ same p q | _, _ => number 1 end.

Definition is_always (t : term) : bool := match t with Const 1 => true | _ => false end.

Section Facts.
  (** The ordering's terms are over [names], and its tables are the unknowns from [first] on. *)
  Variables (o : ordering) (names : scope) (first : nat).

  Definition arguments := map Argument (seq 0 (parameters o)).
  Definition some_point := map Argument (seq (parameters o) (length (box o))).

  Definition count : formula := At (Unknown first) arguments.
  Definition position (p : list formula) : formula := At (Unknown (first + 1)) (arguments ++ p).
  Definition item (k : formula) : list formula :=
    map (fun axis => At (Unknown (first + (2 + axis))) (arguments ++ [k])) (seq 0 (length (box o))).
  Definition lists (p : list formula) : formula :=
    inside names (box o) arguments p /\ At (Term (condition o) names) (arguments ++ p).
  Definition in_order (p q : list formula) : formula := keys_rise names (key o) (arguments ++ p) (arguments ++ q).
  Definition is_place (k : formula) : formula := number 0 <= k /\ k < count.
  Definition extent (side : term * term) : formula :=
    let low := At (Term (fst side) names) arguments in let high := At (Term (snd side) names) arguments in
    choice (low < high) (high - low) (number 0).
  Definition volume : formula := fold_left (binary Times) (map extent (box o)) (number 1).

  Definition least : formula := lists some_point ==> lists (item (number 0)) /\ in_order (item (number 0)) some_point.
  Definition counted : formula := number 0 <= count.
  Definition placed : formula := lists some_point ==> is_place (position some_point).
  Definition listed (k := Argument (parameters o)) : formula := is_place k ==> lists (item k) /\ position (item k) = k.
  Definition sorted (k := Argument (parameters o + length (box o))) : formula :=
    lists some_point /\ is_place k ==>
      (position some_point < k ==> in_order some_point (item k)) /\
      (k < position some_point ==> in_order (item k) some_point) /\
      (position some_point = k ==> same some_point (item k)).
  Definition within : formula :=
    if is_rectangular (parameters o) (box o)
    then if is_always (condition o) then count = volume else count <= volume
    else number 1.

  Definition ordering_facts : list formula := [least; counted; placed; listed; sorted; within].
End Facts.

Section Meaning.
  Variables (o : ordering) (l : luck) (names : scope) (s : store) (before more : list table) (p : point).
  Let u := (before ++ tables_of_ordering o l s) ++ more.
  Hypothesis Hnames : describes u names s.

  Let first := length before.
  Let given := values u (arguments o) p.
  Let items := listing o l s given.
  Let whole q := given ++ values u q p.

  Lemma true_inside sides : forall known rest,
    is_true u (inside names sides known rest) p <-> in_box s sides (values u known p) (values u rest p).
  Proof.
    induction sides as [| [low high] sides IH]; intros known [| x rest]; cbn [inside in_box values map];
      autorewrite with truth; try lia.
    rewrite IH, !value_at, !(value_term _ _ _ _ _ Hnames), Z.nlt_ge. unfold values. rewrite map_app. cbn [map]. tauto.
  Qed.

  Lemma values_whole q : values u (arguments o ++ q) p = whole q.
  Proof. apply map_app. Qed.

  Lemma true_lists q : is_true u (lists o names q) p <-> In (whole q) items.
  Proof.
    unfold lists, items. rewrite true_and, true_inside, in_listing.
    unfold is_true at 1. rewrite value_at, values_whole. fold (is_true u (Term (condition o) names) (whole q)).
    rewrite (true_term _ _ _ _ _ Hnames). split; [now exists (values u q p) |].
    now intros (rest & <-%app_inv_head & H).
  Qed.

  Lemma true_in_order a b : is_true u (in_order o names a b) p <->
    no_later (map (eval s (whole a)) (key o)) (map (eval s (whole b)) (key o)) = true.
  Proof.
    unfold in_order.
    induction (key o) as [| part rest IH]; cbn [keys_rise map no_later]; autorewrite with truth; [lia |].
    rewrite IH, !value_at, !values_whole, !(value_term _ _ _ _ _ Hnames). lia.
  Qed.

  Lemma true_same a : forall b, values u a p = values u b p -> is_true u (same a b) p.
  Proof. induction a; intros [|] [=]; cbn [same]; autorewrite with truth; auto; lia. Qed.

  Lemma given_length : length given = parameters o.
  Proof. unfold given, values, arguments. generalize 0%nat. induction (parameters o); cbn; auto. Qed.

  Lemma items_given rest : memo (listing o l s) (firstn (parameters o) (given ++ rest)) = items.
  Proof. now rewrite memo_changes_nothing, <- given_length, firstn_app, Nat.sub_diag, firstn_all, app_nil_r. Qed.

  Lemma value_table k q : value u (At (Unknown (first + k)) (arguments o ++ q)) p =
    nth k (tables_of_ordering o l s ++ more) (fun _ => 0) (whole q).
  Proof. rewrite value_at, values_whole. unfold u, first. cbn [value]. now rewrite <- app_assoc, app_nth2_plus. Qed.

  Lemma value_count : value u (count o first) p = Z.of_nat (length items).
  Proof.
    unfold count. rewrite <- (Nat.add_0_r first), <- (app_nil_r (arguments o)), value_table.
    cbn [tables_of_ordering nth app]. unfold whole. now rewrite items_given.
  Qed.

  Lemma value_position q : value u (position o first q) p = position_in items (whole q) 0.
  Proof.
    unfold position. rewrite value_table. cbn [tables_of_ordering nth app]. unfold whole. now rewrite items_given.
  Qed.

  Lemma nth_by_axis {A} (f : nat -> A) default later size : forall from axis,
    (axis < size)%nat -> nth axis (map f (seq from size) ++ later) default = f (from + axis)%nat.
  Proof. induction size; intros from [| axis] H; cbn; try lia; rewrite ?IHsize; try f_equal; lia. Qed.

  Lemma all_axes (q : point) : map (fun axis => nth axis q 0) (seq 0 (length q)) = q.
  Proof. induction q; cbn; [reflexivity |]. rewrite <- seq_shift, map_map. now f_equal. Qed.

  Lemma whole_item k :
    0 <= value u k p < Z.of_nat (length items) -> whole (item o first k) = item_in items (value u k p).
  Proof.
    intros [(rest & E & Hlength%in_box_length & _)%in_listing _]%item_is_listed. fold items in E.
    rewrite E. unfold whole, item, values. f_equal. rewrite map_map, <- (all_axes rest), Hlength.
    apply map_ext_in. intros axis Haxis%in_seq.
    rewrite value_table. cbn [tables_of_ordering nth app Nat.add]. rewrite nth_by_axis by lia.
    unfold whole. rewrite items_given, <- given_length. cbn [values map]. now rewrite nth_middle, E, app_nth2_plus.
  Qed.

  Lemma true_is_place k : is_true u (is_place o first k) p <-> 0 <= value u k p < Z.of_nat (length items).
  Proof. unfold is_place. autorewrite with truth. rewrite value_count. lia. Qed.

  Lemma value_volume : value u (volume o names) p = volume_of s given (box o).
  Proof.
    enough (H : forall sides so_far, value u (fold_left (binary Times) (map (extent o names) sides) so_far) p =
                                     value u so_far p * volume_of s given sides)
      by (unfold volume; rewrite H, value_number; lia).
    induction sides as [| [low high] sides IH]; intro so_far; cbn [map fold_left volume_of]; [lia |].
    rewrite IH, value_times, <- Z.mul_assoc. do 2 f_equal. unfold extent.
    rewrite value_if_less, value_minus, value_number, !value_at, !(value_term _ _ _ _ _ Hnames).
    fold given. cbn [fst snd]. destruct (_ <? _) eqn:?; lia.
  Qed.

  Lemma true_within : is_true u (within o names first) p.
  Proof.
    unfold within. destruct is_rectangular eqn:Hbox; [| discriminate].
    rewrite <- given_length in Hbox. apply (size_of_box s) with (rest := []) in Hbox. rewrite app_nil_r in Hbox.
    destruct is_always eqn:Halways; autorewrite with truth; rewrite value_count, value_volume, <- Hbox;
      change (Z.of_nat (length items)) with (size (listing o l s given)); rewrite size_of_listing.
    - apply how_many_all. now destruct (condition o) as [[| [] |] | | | | |].
    - apply Z.nlt_ge, how_many_at_most.
  Qed.

  Hint Rewrite true_lists true_in_order true_is_place value_count value_position : listing.

  Lemma facts_are_true : Forall (fun fact => is_true u fact p) (ordering_facts o names first).
  Proof.
    pose proof (listed_is_item o l s given (whole (some_point o))) as Hpoint. fold items in Hpoint. cbv zeta in Hpoint.
    repeat constructor; unfold least, counted, placed, listed, sorted; autorewrite with truth listing.
    - intros [Hplace E]%Hpoint. rewrite whole_item, value_number by (rewrite value_number; lia). split.
      + apply item_is_listed. fold items. lia.
      + rewrite <- E. apply items_rise; fold items; lia.
    - lia.
    - apply Hpoint.
    - intro Hplace. rewrite whole_item by assumption. now apply item_is_listed.
    - intros [[Hplace E]%Hpoint Hk]. rewrite whole_item by assumption. repeat split; intro Hposition.
      + rewrite <- E. apply items_rise; fold items; lia.
      + rewrite <- E. apply items_rise; fold items; lia.
      + apply true_same, (app_inv_head given). rewrite Hposition, <- whole_item in E by assumption. now symmetry.
    - apply true_within.
  Qed.
End Meaning.

Theorem ordering_facts_known o l names s u :
  describes u names s -> Forall (known (u ++ tables_of_ordering o l s)) (ordering_facts o names (length u)).
Proof.
  intro H. apply Forall_forall. intros fact Hfact more p. revert fact Hfact.
  apply Forall_forall, facts_are_true. now do 2 apply describes_later.
Qed.

(** * Products. With these, a proof about [row * M + column] needs to know nothing else of them. *)

(** The translator divides only by a number's size, with 1 in the place of 0. *)
Definition divisor (d : formula) : formula := choice (d < number 0) (number 0 - d) (choice (d = number 0) (number 1) d).

Definition rises (t d t' d' : formula) : formula :=
  d = d' /\ number 0 <= d ==>
    (t < t' ==> t * d + d <= t' * d') /\ (t + number 1 = t' ==> t * d + d = t' * d') /\ (t = t' ==> t * d = t' * d').
Definition swaps (t d : formula) : formula := t * d = d * t.
Definition divides (t d : formula) (quotient := binary Quotient t d) (remainder := binary Remainder t d) : formula :=
  t = quotient * d + remainder /\ number 0 <= remainder /\ remainder < d.

Definition product_facts (t := Argument 0) (d := Argument 1) : list formula :=
  [rises t d (Argument 2) (Argument 3); swaps t d; divides t (divisor d)].

Lemma divisor_is_positive u d p : 0 < value u (divisor d) p.
Proof.
  unfold divisor. rewrite value_if_less, value_if_equal. autorewrite with truth.
  destruct (value u d p <? 0) eqn:?, (value u d p =? 0) eqn:?; lia.
Qed.

Lemma true_divides u t d p : 0 < value u d p -> is_true u (divides t d) p.
Proof.
  intro H. unfold divides. autorewrite with truth. rewrite !value_binary. cbn [apply].
  pose proof (Z.div_mod (value u t p) (value u d p)). pose proof (Z.mod_pos_bound (value u t p) _ H). lia.
Qed.

Theorem product_facts_known u : Forall (known u) product_facts.
Proof.
  repeat constructor; intros more p.
  - unfold rises. autorewrite with truth. intros [<- ?]. repeat split; nia.
  - unfold swaps. autorewrite with truth. apply Z.mul_comm.
  - apply true_divides, divisor_is_positive.
Qed.
