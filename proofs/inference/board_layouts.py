"""How each table and ordering is laid over the board: 1-based, doubled, mirrored, transposed or by diagonals.

A *view* gives one coordinate of it as a term over `SLOT`. With views, facts need be tried only at a few slots.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from proofs.inference.samples import Samples
from proofs.obligations.duties import DUE, played_slot
from proofs.obligations.facts import CORNERS
from semantics.machine.compiled import compiled
from semantics.machine.linear import as_sum, before_wrapping, divided, from_sum, tidy
from semantics.machine.machine import SLOT, Loop, M, Machine, N, Ordering, Routine, nested
from semantics.machine.terms import ONE, Term, apply, substitute, symbols, walk
from semantics.machine.text import FILLED

_MOST_FORMS = 40
_GUESSES = [
    tidy(guess)
    for x, side in zip(SLOT, (N, M), strict=True)
    for guess in (x, x * 2, x + 1, side - 1 - x, x * 2 + 1, x * 2 + 2, x + 2, side - x)
]

View = tuple[Term | None, ...]


def route(symbol: Term) -> str:
    """Its name in the file, which the state and the loops share."""
    return symbol.name.partition(".")[2]


def axis_of(view: Term | None) -> int | None:
    """0 if it is a function of the row alone, and 1 if of the column."""
    used = [axis for axis, x in enumerate(SLOT) if view is not None and x in as_sum(view)]
    return used[0] if len(used) == 1 else None


def seen_through(view: Term, coordinate: Term) -> Term:
    """The row or column at which the view has this coordinate."""
    parts = as_sum(view)
    scale = parts.pop(SLOT[0], 0) or parts.pop(SLOT[1])
    gap = coordinate - from_sum(parts)
    return divided(gap if scale > 0 else -gap, abs(scale))


def unwrapped(index: Term) -> Term:
    """A number, supposing that it is not a negative index, and fits its type."""
    return index.args[1] if index.op == "ite" and index.args[0] is (index.args[1] >= 0) else before_wrapping(index)


def forms(term: Term) -> list[Term]:
    """The sums that a term may equal, on one branch or another."""
    found: dict[Term, list[Term]] = {}

    def visit(part: Term) -> list[Term]:
        if part not in found:
            if part.op == "ite":
                options = visit(part.args[1]) + (visit(part.args[2]) if unwrapped(part) is part else [])
            elif part.op in ("+", "-", "*", "div"):
                # On another branch a divisor may be 0.
                pairs = product(visit(part.args[0]), part.args[1:] if part.op == "div" else visit(part.args[1]))
                is_halving = part.op == "div" and part.args[1].op == "const"
                options = [divided(a, b.value) if is_halving else tidy(apply(part.op, a, b)) for a, b in pairs]
            else:
                options = [part]
            found[part] = list(dict.fromkeys(options))[:_MOST_FORMS]
        return found[part]

    return visit(term)


def routine_terms(routine: Routine) -> list[Term]:
    return [*routine.terms, *(term for each in nested(routine.body) if isinstance(each, Loop) for term in each.terms)]


class BoardLayouts:
    def __init__(self, machine: Machine, samples: Samples) -> None:
        self._tables = {route(table): _written_where(table, samples) for table in machine.state if table.args}
        loops = [each for routine in machine.routines for each in nested(routine.body) if isinstance(each, Loop)]
        self._variables = {each.name for each in (*machine.state, *(each for loop in loops for each in loop.variables))}
        for loop in loops:
            for table, (_, box) in zip(loop.variables, loop.first, strict=True):
                self._tables.setdefault(route(table), tuple(_by_size(high) for _, high in box))
        self._axes: dict[tuple[Ordering, int], Term] = {
            (each, axis): SLOT[axis] for each in CORNERS for axis in range(2)
        }
        for case in machine.cases:
            self._solve(machine.init, case.routine)

    def of_table(self, symbol: Term) -> View:
        """Empty if it is no variable's."""
        if symbol.name == FILLED:
            return SLOT
        return self.of_route(route(symbol), len(symbol.args)) if symbol.name in self._variables else ()

    def of_route(self, name: str, dimensions: int) -> View:
        view = self._tables.get(name, ())
        return view if len(view) == dimensions else (None,) * dimensions

    def of_ordering(self, ordering: Ordering) -> View:
        return tuple(
            self._axes[ordering, axis] if (ordering, axis) in self._axes else _by_size(high)
            for axis, (_, high) in enumerate(ordering.box)
        )

    def _solve(self, init: Routine, routine: Routine) -> None:
        """An axis is what it must be for the move, or else an entry that is read, to be at `SLOT`."""
        orderings = [each for each in nested(init.body + routine.body) if isinstance(each, Ordering)]
        items = {item.name: (each, axis) for each in orderings for axis, item in enumerate(each.symbols[1:-1])}
        equations: list[tuple[Term, Term, Ordering | None]] = [
            (form, x, None) for half, x in zip(played_slot(routine.move), SLOT, strict=True) for form in forms(half)
        ]
        moves = len(equations)
        equations += [(*pair, None) for pair in self._reads(routine_terms(routine))]
        equations += [(*pair, each) for each in orderings for pair in self._reads([each.condition])]
        for term, target, owner in equations[:moves] + equations * 2:
            self._use(term, target, owner, items)

    def _reads(self, roots: Iterable[Term]) -> Iterator[tuple[Term, Term]]:
        for term in walk(roots):
            for index, view in zip(term.args, self.of_table(term) if term.op == "read" else (), strict=False):
                if view is not None:
                    yield tidy(unwrapped(index)), view

    def _use(self, term: Term, target: Term, owner: Ordering | None, items: dict[str, tuple[Ordering, int]]) -> None:
        if term.op == "div" and term.args[1].op == "const":
            term, target = term.args[0], target * term.args[1]
        own = owner.formals[owner.parameters :] if owner else ()
        unknown = []
        for part, times in as_sum(term).items():
            axis = (owner, own.index(part)) if owner and part in own else items.get(part.name)
            if axis and axis not in self._axes:
                unknown.append((axis, times))
            elif axis or part in (ONE, N, M):
                target -= (self._axes[axis] if axis else part) * times
            else:
                return
        if len(unknown) == 1:
            [(axis, times)] = unknown
            view = divided(target if times > 0 else -target, abs(times))
            if as_sum(view).keys() <= {*SLOT, N, M, ONE}:
                self._axes[axis] = view


def _by_size(high: Term) -> Term | None:
    sides = [x for x, side in zip(SLOT, (N, M), strict=True) if side in symbols([high])]
    return sides[0] if len(sides) == 1 else None


def _written_where(table: Term, samples: Samples) -> View:
    """For each coordinate, the first guess that fits where the table changes when a move is made."""
    guesses, fitting = compiled(_GUESSES, SLOT), [list(range(len(_GUESSES))) for _ in table.args]
    for (before, after), (row, column) in list(zip(samples.rounds[DUE], samples.moves, strict=True))[::3]:
        changed = [point for point, _ in before[table.name].items() ^ after[table.name].items()]
        expected = guesses(before, row // 2, column // 2)
        for options, coordinates in zip(fitting, zip(*changed, strict=True), strict=False):
            options[:] = [k for k in options if expected[k] in coordinates]
    return tuple(_GUESSES[options[0]] if options else None for options in fitting)


def at_slot(view: Sequence[Term], slot: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(map(tidy, substitute(view, dict(zip(SLOT, slot, strict=True)))))
