"""An array that `init` fills with one entry for each slot, as in `cells[count++] = {r, c}` inside two loops."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofs.inference.board_layouts import BoardLayouts, Slot, at_slot
from proofs.inference.counters import Counter, counters_of, is_passed, nests, outer_names
from proofs.inference.forms import forms, is_steady
from proofs.inference.prover import Clause
from semantics.machine.linear import as_sum, divided, tidy
from semantics.machine.machine import SLOT, Loop, M, Machine, N
from semantics.machine.terms import ONE, ZERO, Term, equal, read, substitute, symbols, walk


class Filling(NamedTuple):
    nest: tuple[Loop, ...]
    counters: tuple[Counter, ...]
    axes: tuple[int, ...]
    """Whether each loop goes through the rows or the columns."""
    slots: dict[Term, Slot]
    """By table: the round that writes the entry which stands for `SLOT`."""

    def rounds(self) -> dict[Term, Term]:
        """What each number of the inner loop that steps is, in the round for `SLOT`."""
        major, minor = (SLOT[axis] for axis in self.axes)
        steps = {each.variable: minor for each in self.counters[1:]} | {self.counters[0].variable: major}
        found = {}
        for variable, _, step in (self.counters[0], *counters_of(self.nest[1])):
            [start], *_ = outer_names(self.nest, [variable])
            found[variable] = tidy(start + steps.get(variable, major * self.stride + minor) * step)
        return found

    @property
    def stride(self) -> Term:
        return (N, M)[self.axes[1]]

    def writes(self) -> Iterator[tuple[Term, Term, Term]]:
        """Each table as the outer loop has it, with the index and the value that the round for `SLOT` writes."""
        for table, (value, _) in zip(self.nest[1].variables, self.nest[1].next, strict=True):
            if len(table.args) == 1 and value.op == "ite" and value.args[0].op == "=" and value.args[2] is table:
                index, entry = substitute([value.args[0].args[1], value.args[1]], self.rounds())
                yield outer_names(self.nest, [table])[1][0], forms(index)[0], forms(entry)[0]

    def lay(self, tables: Sequence[Term], views: BoardLayouts) -> None:
        """Their place is where the entries that stand for `SLOT` are written."""
        rest = {}
        for table, index, entry in self.writes():
            rest[table] = tidy(index - SLOT[self.axes[0]] * self.stride), entry
        named = [each for each in tables if each in rest]
        slot = views.slot_at([rest[each][1] for each in named], [views.items[each] for each in named])
        if slot and as_sum(rest[named[0]][0]).keys() - {ONE} == {SLOT[self.axes[1]]}:
            major, minor = at_slot([SLOT[self.axes[0]], rest[named[0]][0]], slot)
            self.slots.update(dict.fromkeys(named, slot))
            views.lay(named, views.place(major, self.stride, minor))

    def clauses(self) -> Iterator[Clause]:
        rounds, points = self.rounds(), [f"{loop.name}.init" for loop in self.nest]
        here = {
            SLOT[axis]: divided((each.variable - each.first) * (1 if each.step > 0 else -1), abs(each.step))
            for axis, each in zip(self.axes, self.counters, strict=True)
        }
        for depth, point in enumerate(points, 1):
            now = here if depth == 2 else here | {SLOT[self.axes[1]]: ZERO}
            for variable in rounds.keys() - {each.variable for each in self.counters}:
                yield Clause(
                    point, (equal(outer_names(self.nest, [variable])[depth][0], *substitute([rounds[variable]], now)),)
                )
            for table, index, entry in self.writes():
                name = table.name if depth == 1 else table.name.replace(self.nest[0].name, self.nest[1].name, 1)
                literals = ~is_passed(self.counters[:depth], rounds), equal(read(name, [index]), entry)
                moved = substitute(literals, dict(zip(SLOT, self.slots.get(table, SLOT), strict=True)))
                yield Clause(point, tuple(moved))


def fillings(machine: Machine) -> Iterator[Filling]:
    for nest in (each for each in nests(machine.init.body) if len(each) == 2):
        found = [next(_bounded_counters(loop), None) for loop in nest]
        if (pairs := [each for each in found if each]) and {axis for _, axis in pairs} == {0, 1}:
            yield Filling(nest, tuple(x for x, _ in pairs), tuple(x for _, x in pairs), {})


def _bounded_counters(loop: Loop) -> Iterator[tuple[Counter, int]]:
    """Those that start at a side or are compared with one, each with that side's axis."""
    tests = [each for each in walk([loop.again]) if each.op == "<"]
    for counter in (each for each in counters_of(loop) if is_steady(each.first)):
        for test in (each for each in tests if counter.variable in each.args):
            sides = [axis for axis, side in enumerate((N, M)) if side in symbols([test, counter.first])]
            yield from ((counter, axis) for axis in sides if len(sides) == 1)
