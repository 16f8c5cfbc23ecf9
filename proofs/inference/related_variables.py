"""Which variables the file itself brings together. A clause that mixes others is more often an accident."""

from collections.abc import Sequence
from itertools import product

from proofs.inference.forms import route, routine_terms
from proofs.obligations.duties import Scene
from semantics.machine.machine import SLOT, Loop, M, Machine, N, nested
from semantics.machine.terms import Term, indices, symbol_of, symbols, walk
from semantics.machine.text import BLACK, FILLED


class RelatedVariables:
    def __init__(self, machine: Machine) -> None:
        self._pairs: set[tuple[str, ...]] = set()
        for routine in machine.routines:
            orderings = [term for each in nested(routine.body) if not isinstance(each, Loop) for term in each.terms]
            groups = [each.args for each in _comparisons(routine_terms(routine) + orderings)]
            groups += [(variable, each.value) for variable, each in zip(machine.state, routine.state, strict=True)]
            for group in groups:
                self._pairs.update(product(map(route, without_tests(group)), repeat=2))

    def are_related(self, one: Term, other: Term) -> bool:
        """Whether something in the one is compared with something in the other, or assigned to it."""
        mine, theirs = ([route(each) for each in without_tests([term])] for term in (one, other))
        return any(a and a != b and (a, b) in self._pairs for a, b in product(mine, theirs))


def circles(scene: Scene, goal: Term, given: Term) -> list[frozenset[str]]:
    """Ever more names: the goal's own, those of the loops that set them, those on its path, and all."""
    own = without_tests([goal])
    near = list(own)
    for point, _ in reversed(scene.points):
        if point.loop and set(near).intersection(point.loop.variables):
            near += [*concerns(point.loop), *without_tests([each.value for each in point.loop.first])]
    path = symbols([goal, given, scene.premise])
    return [with_orderings(scene, each) for each in (own, near, near + path, scene.symbols)]


def concerns(loop: Loop) -> list[Term]:
    """Its variables, and what it compares them with or makes them of."""
    own = set(loop.variables)
    values = [value for value, _ in loop.next]
    tests = [each for each in _comparisons([loop.again, *values]) if own.intersection(without_tests([each]))]
    places = [each for each in walk(values) if each.op == "=" and each.args[0] in indices(2)]
    return without_tests([*loop.variables, *tests, *places, *values])


def _comparisons(terms: Sequence[Term]) -> list[Term]:
    """But for those that only ask whether an entry that is read has just been written."""
    parts, is_entry = walk(terms), set[Term]()
    for each in parts:
        if each.op == "read" or (each.op == "ite" and each.args[2] in is_entry):
            is_entry.add(each)
    lookups = set(walk(each.args[0] for each in is_entry if each.op == "ite"))
    return [each for each in parts if each.op == "<" or (each.op == "=" and each not in lookups)]


def without_tests(terms: Sequence[Term]) -> list[Term]:
    """The variables and tables in them, but for those that only choose a branch."""
    found, waiting = dict[Term, None](), list(terms)
    while waiting:
        if (part := waiting.pop()) not in found:
            found[part] = None
            waiting += part.args[1:] if part.op == "ite" and part.bounds != (0, 1) else part.args
    return [symbol_of(each) for each in found if each.name]


def with_orderings(scene: Scene, own: Sequence[Term]) -> frozenset[str]:
    """With those on which their orderings depend."""
    names = {each.name for each in (*own, N, M, *SLOT)} | {FILLED, *BLACK}
    for ordering in reversed(scene.orderings):
        if names.intersection(each.name for each in ordering.symbols):
            names.update(each.name for each in (*ordering.symbols, *symbols(ordering.terms)))
    return frozenset(names)
