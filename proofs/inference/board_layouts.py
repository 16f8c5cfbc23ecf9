"""How each table and ordering is laid over the board: 1-based, doubled, mirrored, transposed, by diagonals or flat.

A *view* gives one coordinate of it as a term over `SLOT`. With views, facts need be tried only at a few slots. A view
of both the row and the column, such as `row * M + column` or a position in a list, is a *place*.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product

from proofs.inference.forms import (
    forms,
    is_steady,
    loops_in,
    plain_divisor,
    route,
    routine_terms,
    unwrapped,
    variables_of,
)
from proofs.inference.samples import Samples
from proofs.obligations.duties import DUE
from proofs.obligations.facts import CORNERS, LINES
from semantics.machine.compiled import compiled
from semantics.machine.linear import as_sum, divided, from_sum, tidy
from semantics.machine.machine import SLOT, M, Machine, N, Ordering, Routine
from semantics.machine.terms import ZERO, Term, integer, substitute, symbols, walk
from semantics.machine.text import BLACK, FILLED

_LINES = [
    [tidy(guess) for guess in (x, x * 2, x + 1, side - 1 - x, x * 2 + 1, x * 2 + 2, x + 2, side - x)]
    for x, side in zip(SLOT, (N, M), strict=True)
]
_LEAST_STRIDE = 64
AT_PLACE = integer("place")

View = tuple[Term | None, ...]
Slot = tuple[Term, Term]
Entries = tuple[Ordering, int] | Term
"""One coordinate of an ordering's items, or a table of the state."""


@cache
def axis_of(view: Term | None) -> int | None:
    """0 if it is a function of the row alone, and 1 if of the column."""
    used = [axis for axis, x in enumerate(SLOT) if view is not None and x in symbols([view])]
    return used[0] if view is not None and len(used) == 1 and SLOT[used[0]] in as_sum(view) else None


def seen_through(view: Term, coordinate: Term) -> Term:
    """The row or column at which the view has this coordinate."""
    parts = as_sum(view)
    scale = parts.pop(SLOT[0], 0) or parts.pop(SLOT[1])
    gap = coordinate - from_sum(parts)
    return divided(gap if scale > 0 else -gap, abs(scale))


def at_slot(view: Sequence[Term], slot: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(map(tidy, substitute(view, dict(zip(SLOT, slot, strict=True)))))


class BoardLayouts:
    def __init__(self, machine: Machine, samples: Samples) -> None:
        self._slots: dict[Term, Slot] = {}
        """The slot that each place gives to `AT_PLACE`."""
        self.items: dict[Entries, Term] = {(each, axis): SLOT[axis] for each in CORNERS for axis in range(2)}
        """What the entries of a table stand for, if they name slots."""
        self.items |= {(each, 0): x for each, x in zip(LINES, SLOT[::-1], strict=True)}
        self.leaders: dict[str, str] = {}
        """For each table of a list of slots, the first."""
        self.expected: dict[Routine, list[Slot]] = {}
        self._variables = {each.name for each in variables_of(machine)}
        places = [
            self.place(major, stride, minor)
            for stride in _strides(machine)
            for majors, minors in (_LINES, _LINES[::-1])
            for major, minor in product(majors[:4], minors[:4])
        ]
        guesses = [*_LINES[0], *_LINES[1]], [*_LINES[0], *_LINES[1], *places]
        self._tables = {
            route(table): _written_where(table, samples, guesses[len(table.args) == 1])
            for table in machine.state
            if table.args
        }
        for loop in loops_in(*machine.routines):
            for table, (_, box) in zip(loop.variables, loop.first, strict=True):
                self._tables.setdefault(route(table), tuple(_by_size(high) for _, high in box))
        # These change beside the move, or not at all.
        self._tables |= {name: SLOT for name, view in self._tables.items() if view == (None, None)}

    def of_table(self, symbol: Term) -> View:
        """Empty if it is no variable's."""
        if symbol.name in (FILLED, *BLACK):
            return SLOT
        return self.of_route(route(symbol), len(symbol.args)) if symbol.name in self._variables else ()

    def of_route(self, name: str, dimensions: int) -> View:
        view = self._tables.get(name, ())
        return view if len(view) == dimensions else (None,) * dimensions

    def of_ordering(self, ordering: Ordering) -> View:
        return tuple(
            self.items[ordering, axis] if (ordering, axis) in self.items else _by_size(high)
            for axis, (_, high) in enumerate(ordering.box)
        )

    def place(self, major: Term, stride: Term, minor: Term, least: Term | None = None) -> Term:
        """`least` is the least `minor`, if that is not at the edge of the board."""
        place, is_rising = tidy(major * stride + minor), all(as_sum(minor).get(x, 0) >= 0 for x in SLOT)
        if least is None:
            [least] = at_slot([minor], (ZERO, ZERO) if is_rising else (N - 1, M - 1))
        if slot := self.slot_at([major, minor], [(AT_PLACE - least) // stride, (AT_PLACE - least) % stride + least]):
            self._slots[place] = slot
        return place

    def expect(self, routine: Routine, place: Term, value: Term) -> None:
        """If the routine searches, it will find the slot whose place has this value."""
        row, column = substitute(self._slots[place], {AT_PLACE: value})
        self.expected[routine] = [(row, column)] * bool(routine.body)

    def lay(self, tables: Sequence[Term], place: Term) -> None:
        self._tables |= {route(each): (place,) for each in tables}

    def lay_list(self, tables: Sequence[Term], place: Term) -> bool:
        """Its entries at one position name a slot, if their views show which. That position is then the place."""
        entries = substitute(tables, {tables[0].args[0]: AT_PLACE})
        if slot := self.slot_at([self.items[each] for each in tables], entries):
            self._slots[place] = slot
            self.lay(tables, place)
            self.leaders |= {each.name: tables[0].name for each in tables}
        return bool(slot)

    def coordinates(self, view: View, point: Sequence[Term]) -> dict[int, Term]:
        """The row, the column or both at which the view is the point."""
        found: dict[int, Term] = {}
        for each, x in zip(view, map(unwrapped, point), strict=False):
            if each in self._slots:
                found |= enumerate(substitute(self._slots[each], {AT_PLACE: x}))
            elif each is not None and (axis := axis_of(each)) is not None:
                found[axis] = seen_through(each, x)
        return found

    def slot_at(self, view: Sequence[Term], point: Sequence[Term]) -> Slot | None:
        found = self.coordinates(tuple(view), point)
        return (found[0], found[1]) if len(found) == 2 else None


def _strides(machine: Machine) -> list[Term]:
    """What the file multiplies or divides by."""
    found: list[Term] = []
    for term in walk(each for case in machine.cases for each in routine_terms(case.routine)):
        if term.op in ("div", "mod", "*"):
            found += [plain_divisor(term.args[1])] if term.op != "*" else term.args
    steady = (forms(each)[0] for each in found if is_steady(each))
    return list(dict.fromkeys(each for each in steady if each.op != "const" or each.value >= _LEAST_STRIDE))[:4]


def _by_size(high: Term) -> Term | None:
    sides = [x for x, side in zip(SLOT, (N, M), strict=True) if side in symbols([high])]
    return sides[0] if len(sides) == 1 else None


def _written_where(table: Term, samples: Samples, guesses: Sequence[Term]) -> View:
    """For each coordinate, the first guess that fits where the table changes when a move is made."""
    values, fitting = compiled(guesses, SLOT), [list(range(len(guesses))) for _ in table.args]
    for (before, after), (row, column) in list(zip(samples.rounds[DUE], samples.moves, strict=True))[::3]:
        changed = [point for point, _ in before[table.name].items() ^ after[table.name].items()]
        expected = values(before, row // 2, column // 2)
        for options, coordinates in zip(fitting, zip(*changed, strict=True), strict=False):
            options[:] = [k for k in options if expected[k] in coordinates]
    return tuple(guesses[options[0]] if 0 < len(options) < len(guesses) else None for options in fitting)
