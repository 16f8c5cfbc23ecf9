"""A strategy's Coq project. Beyond the statement it only writes down a proof, which Coq then checks."""

from collections.abc import Iterator, Sequence

from game.claims import Claim
from proofs.coq.notation import ATOM, in_a_row, indented, listed, number
from proofs.coq.project import MAIN, Project
from proofs.coq.statement import Names, blocks_text, main_text, strategy_text, subtask_text
from proofs.coq.working import OPERATORS, Lemma, Pattern, Played, Refutation, Step, Working
from proofs.obligations.duties import ANY_SLOT, DUE, SPARE, Duty, blocks_of, duties, played_slot
from proofs.obligations.facts import (
    CORNERS,
    LINES,
    PRODUCT_FACTS,
    TURN,
    TURN_FACTS,
    WHITES,
    WITNESS,
    block_facts,
    ordering_facts,
)
from proofs.obligations.invariant import Instance, Invariant
from semantics.machine.machine import SLOT, Loop, Machine, Routine, nested
from semantics.machine.terms import ZERO
from semantics.machine.text import BLACK, FILLED

OBLIGATIONS = (
    "Rules Memo Machine Formulas Listings Counting Facts Scenes Loops Grids Ghosts Obligations Circuits Instances"
).split()
"""The hand-written files that it takes to state the obligations."""
THEORY = [*OBLIGATIONS, "Induction", "Propagation", "Arithmetic", "Checker", "Loser"]

_HEADER = """\
(** Generated: {} *)

From Coq Require Import ZArith List.
From Charos Require Import {}.
Import ListNotations.
Open Scope Z_scope.
"""

_CONCLUSION = """\
Theorem wins_what_is_covered : forall l height width blocks,
  is_game (task the_claim) height width blocks -> covers the_claim height width ->
  wins (strategy_of solution l) height width blocks.
Proof.
  apply (checked_machine_wins solution the_claim the_invariant lemmas instances proofs).
  vm_cast_no_check (eq_refl true).
Qed.
"""

_PROBE = """\
Set Printing Depth 100000000.
Set Printing Width 1000000.
Eval vm_compute in map (fun '(ob, uses) => listed_circuit (ground ob uses))
  (combine (obligations solution the_claim the_invariant) instances).
"""

_GHOSTS = {name: name for name in (FILLED, TURN.name, WITNESS.name, *BLACK, *(each.name for each in WHITES))}
_GHOSTS |= {SPARE[0].name: "spare_row", SPARE[1].name: "spare_column"}
_GHOSTS |= {each.name: f"(Index {axis})" for slot in (SLOT, ANY_SLOT) for axis, each in enumerate(slot)}
_GHOSTS |= {
    symbol.name: f"(ghost_table {k} {table})"
    for k, (length, *items, position) in enumerate((each.symbols for each in CORNERS + LINES), 1)
    for table, symbol in enumerate([length, position, *items], 1)
}
_GHOSTS |= {each.symbols[0].name: each.name for each in LINES}
_TIME = 100_000
"""For each call in the sample games, as rounds of a loop."""


def strategy_project(machine: Machine, claim: Claim, invariant: Invariant, working: Working) -> Project:
    owed = duties(machine, claim, by_colours=invariant.by_colours)
    proof = {"Lemmas.v": _lemmas(working.lemmas), "Proofs.v": _proofs(owed, working.refutations)}
    rest = {"Games.v": games_text(working.games), MAIN: main_text(claim)}
    return Project(THEORY, _stated(machine, claim, invariant) | proof | rest)


def probe_project(machine: Machine, claim: Claim, invariant: Invariant) -> Project:
    """Building it prints each obligation, as Coq states it, for whoever looks for the proofs."""
    probe = _file("no part of a certificate.", "Obligations Instances Strategy Invariant", _PROBE)
    return Project(THEORY, _stated(machine, claim, invariant) | {"Probe.v": probe})


def _stated(machine: Machine, claim: Claim, invariant: Invariant) -> dict[str, str]:
    return {"Strategy.v": strategy_text(machine), "Invariant.v": _invariant(machine, claim, invariant)}


def _file(purpose: str, imports: str, *parts: str) -> str:
    return "\n".join([_HEADER.format(purpose, imports), *(f"{part}\n" for part in parts if part)])


def _invariant(machine: Machine, claim: Claim, invariant: Invariant) -> str:
    names = Names(machine)
    names.fixed |= _GHOSTS

    def clauses(point: str) -> str:
        return listed(f"clause {names.text(each, ATOM)}" for each in invariant.clauses.get(point, ()))

    def heads(routine: Routine, title: str) -> str:
        points = {each.name: f"{each.name}.{title}" for each in nested(routine.body) if isinstance(each, Loop)}
        return listed(
            f"({names(loop)}, Head {clauses(point)} {names.texts(invariant.rankings.get(point, ()))})"
            for loop, point in points.items()
        )

    def witness(duty: str) -> str:
        return names.text(invariant.witnesses.get(duty, ZERO), ATOM)

    def advice(routine: Routine, title: str) -> str:
        row, column = (names.text(each, ATOM) for each in played_slot(routine.move))
        return f"Advice {heads(routine, title)} (cell {row} {column}) {witness(f'invariant-kept.{title}')}"

    def uses(duty: Duty) -> str:
        used = _uses(invariant.instances.get(duty.name, ()), duty, claim, names)
        return f"(* {duty.name.partition('.')[0]} *) {listed(used)}"

    smallest = "({:d}, {:d})".format(*claim.board or (1, 1))
    bounds = "Some ({:d}, {:d})".format(*claim.largest) if claim.largest else "None"
    fields = [
        heads(machine.init, "init"),
        witness("invariant-at-start"),
        clauses(DUE),
        listed(advice(r, str(blocks[0])) for blocks, r in machine.cases),
        f"(* by colours *) {'true' if invariant.by_colours else 'false'}",
    ]
    owed = duties(machine, claim, by_colours=invariant.by_colours)
    parts = [
        f"Definition the_claim := Claim {subtask_text(claim.subtask)} {smallest} ({bounds}).",
        "Definition the_invariant := Invariant\n" + "\n".join(map(indented, fields)) + ".",
        f"Definition instances : list (list instance) := {listed(map(uses, owed))}.",
    ]
    imports = "Rules Machine Loops Ghosts Obligations Instances Strategy"
    return _file("the invariant, and where each obligation uses it.", imports, "\n".join(names.locals()), *parts)


def _uses(instances: Sequence[Instance], duty: Duty, claim: Claim, names: Names) -> Iterator[str]:
    places = {fact: ("turn", place) for place, fact in enumerate(TURN_FACTS)}
    places |= {fact: ("product", place) for place, fact in enumerate(PRODUCT_FACTS)}
    if case := duty.scene.case:
        of_block = block_facts(blocks_of(case, claim), claim.subtask)
        places |= {fact: ("due_block", place) for place, fact in enumerate(of_block)}
    for ordering in duty.scene.orderings:
        label = names(ordering.symbols[0].name)
        places |= {fact: (label, place) for place, fact in enumerate(ordering_facts(ordering))}
    for fact, arguments in instances:
        if fact not in places:
            owner, _, clause = fact.rpartition(".")
            places[fact] = "due" if owner == DUE else names(owner.partition(".")[0]), int(clause) - 1
        label, place = places[fact]
        yield f"Use {label} {number(place)} {names.texts(arguments)}"


def _lemmas(lemmas: Sequence[Lemma]) -> str:
    variables = set[int]()

    def text(pattern: Pattern) -> str:
        match pattern:
            case int(constant):
                return number(constant)
            case [int(variable)]:
                variables.add(variable)
                return f"x{variable:d}"
            case [str(sign), left, right] if sign in OPERATORS:
                return f"({text(left)} {sign} {text(right)})"
        raise ValueError("a lemma is malformed")

    proved = []
    for k, lemma in enumerate(lemmas, 1):
        claims = "; ".join(f"{'Yes' if truth else 'No'} {text(pattern)}" for truth, pattern in lemma)
        proved.append(f"Lemma lemma{k} : absurd [{claims}].\nProof. arithmetic. Qed.")
    axes = "\n".join(f"Local Notation x{k:d} := (Index {number(k)})." for k in sorted(variables))
    whole = in_a_row(f"Known lemma{k}" for k in range(1, len(lemmas) + 1))
    purpose = "the facts of arithmetic that the obligations need."
    return _file(purpose, "Machine Arithmetic", axes, *proved, f"Definition lemmas : list lemma :=\n  {whole}.")


def _step(step: Step) -> str:
    match step:
        case ["Branch", node, taken]:
            return f"Branch {number(node)} {'true' if taken else 'false'}"
        case ["Congruent", one, other]:
            return f"Congruent {number(one)} {number(other)}"
        case ["By", lemma, *nodes]:
            return f"By {number(lemma)} {in_a_row(map(number, nodes))}%positive"
    raise ValueError("a step is malformed")


def _proofs(owed: Sequence[Duty], refutations: Sequence[Refutation]) -> str:
    parts = []
    for k, (duty, (steps, learnt)) in enumerate(zip(owed, refutations, strict=True), 1):
        clauses = in_a_row(in_a_row(map(number, clause)) for clause in learnt)
        parts.append(
            f"(* {duty.meaning} *)\nDefinition proof{k} := Refutation\n  {in_a_row(map(_step, steps))}\n  {clauses}."
        )
    whole = in_a_row(f"proof{k}" for k in range(1, len(parts) + 1))
    imports = "Rules Machine Obligations Checker Strategy Invariant Lemmas"
    parts += [f"Definition proofs : list proof :=\n  {whole}.", _CONCLUSION]
    return _file("a proof of each obligation, for the checker.", imports, *parts)


def games_text(games: Sequence[Played]) -> str:
    examples = [
        f"Example game{k} : moves (strategy_of solution (fun _ _ => 0)) (Z.to_nat {_TIME}) {number(n)} {number(m)}\n"
        f"  {blocks_text(blocks)} =\n  {in_a_row(f'({number(row)},{number(column)})' for row, column in moves)}.\n"
        "Proof. vm_compute. reflexivity. Qed."
        for k, (n, m, blocks, moves) in enumerate(games, 1)
    ]
    return _file("the moves of the real file in a few games. Coq computes the same.", "Machine Strategy", *examples)
