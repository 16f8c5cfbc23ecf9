"""A file that plays some boards in another way, as by transposing the wide ones, gets an invariant for each region."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from game.claims import Claim
from proofs.inference.forms import is_steady
from proofs.obligations.invariant import Instance, Invariant
from semantics.machine.compiled import compiled
from semantics.machine.machine import Case, Contents, Definition, Loop, M, Machine, N, Routine
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, implies, ite, substitute, walk

_SIDES = range(2, 9)
_MOST_SPLITS = 2


def regions(
    machine: Machine, claim: Claim, region: Term = TRUE, splits: int = _MOST_SPLITS
) -> Iterator[tuple[Term, Machine]]:
    """Each with the machine as it is there. Each has boards that are small enough to learn from."""
    boards = [{N.name: n, M.name: m} for n, m in product(_SIDES, _SIDES) if claim.holds_board(n, m)]
    boards = [each for each in boards if compiled([region])(each)[0]]
    moves = list(walk(each for case in machine.cases for each in case.routine.move))
    # The facts that a proof uses about a quotient name its divisor, which must so stay as the machine has it.
    in_divisors = set(walk(each.args[1] for each in moves if each.op in ("div", "mod")))
    tests = (each.args[0] for each in moves if each.op == "ite" and is_steady(each.args[0]))
    tests = (each for each in tests if each not in in_divisors)
    for test in islice((each for each in tests if len(set(map(compiled([each]), boards))) == 2), min(splits, 1)):
        atom = test.args[0] if test.op == "not" else test
        for value, part in (TRUE, atom), (FALSE, ~atom):
            yield from regions(_specialised(machine, {atom: value}), claim, region & part, splits - 1)
        return
    yield region, machine


def _specialised(machine: Machine, known: dict[Term, Term]) -> Machine:
    def terms(given: Sequence[Term]) -> tuple[Term, ...]:
        return tuple(substitute(given, known))

    def box(ends: Sequence[tuple[Term, Term]]) -> tuple[tuple[Term, Term], ...]:
        return tuple((low, high) for low, high in map(terms, ends))

    def contents(given: Sequence[Contents]) -> tuple[Contents, ...]:
        return tuple(Contents(terms([each.value])[0], box(each.box)) for each in given)

    def definition(old: Definition) -> Definition:
        if not isinstance(old, Loop):
            return replace(old, box=box(old.box), condition=terms([old.condition])[0], key=terms(old.key))
        (entered, again), body = terms([old.entered, old.again]), tuple(map(definition, old.body))
        return replace(old, entered=entered, again=again, body=body, first=contents(old.first), next=contents(old.next))

    def routine(old: Routine) -> Routine:
        (raises, strays), body = terms([old.raises, old.strays]), tuple(map(definition, old.body))
        return replace(old, body=body, raises=raises, strays=strays, move=terms(old.move), state=contents(old.state))

    cases = tuple(Case(each.blocks, routine(each.routine)) for each in machine.cases)
    return Machine(machine.state, routine(machine.init), cases)


def joined(parts: Sequence[tuple[Term, Invariant]]) -> Invariant:
    """Each clause holds in its own region, and each obligation assumes what it did in any."""
    clauses: dict[str, tuple[Term, ...]] = {}
    rankings: dict[str, tuple[Term, ...]] = {}
    instances: dict[str, tuple[Instance, ...]] = {}
    witnesses: dict[str, Term] = {}

    def renumbered(instance: Instance) -> Instance:
        point, _, number = instance.fact.rpartition(".")
        return instance._replace(fact=f"{point}.{int(number) + len(clauses[point])}") if point in clauses else instance

    for region, part in parts:
        for duty, used in part.instances.items():
            instances[duty] = (*instances.get(duty, ()), *map(renumbered, used))
        for point, own in part.clauses.items():
            clauses[point] = (*clauses.get(point, ()), *(implies(region, each) for each in own))
        for point, ranking in part.rankings.items():
            rankings[point] = (*rankings.get(point, ()), *(ite(region, each, ZERO) for each in ranking))
        witnesses |= {duty: ite(region, each, witnesses.get(duty, ZERO)) for duty, each in part.witnesses.items()}
    return Invariant(clauses, rankings, instances, witnesses, parts[0][1].by_colours)
