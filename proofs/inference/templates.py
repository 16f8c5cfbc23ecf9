"""Clauses that the search cannot make, since they speak of ghosts, of positions, or of what is far off the board.

Each is only a guess from the form of the file, to be tried on the samples.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from game.tiling.rules import Block
from proofs.inference.board_layouts import BoardLayouts, at_slot, axis_of
from proofs.inference.forms import forms, loops_in
from proofs.inference.prover import Clause
from proofs.inference.related_variables import without_tests
from proofs.inference.samples import Samples
from proofs.obligations.duties import DUE, FREE_IN_LINE, Point
from proofs.obligations.facts import BOARD, TURN, filled, is_black, is_free
from proofs.obligations.premises import is_block
from semantics.machine.compiled import compiled
from semantics.machine.linear import as_sum, tidy
from semantics.machine.machine import SLOT, TILES, M, Machine, N, Ordering, inside, nested
from semantics.machine.terms import (
    ONE,
    ZERO,
    Term,
    all_equal,
    all_of,
    any_of,
    as_integer,
    equal,
    read,
    substitute,
    symbols,
)


def tallies(machine: Machine, views: BoardLayouts, samples: Samples) -> Iterator[Clause]:
    """A number that counts blocks, on the whole board or in a line, is in step with a ghost that does."""
    routines = [case.routine for case in machine.cases]
    used = without_tests(
        [*(x for each in routines for x in each.move), *(x.value for each in loops_in(*routines) for x in each.first)]
    )
    (before, after), slot = samples.rounds[DUE][0], [x // 2 for x in samples.moves[0]]
    for k, variable in enumerate(machine.state):
        view = [x for x in views.of_table(variable) if x is not None]
        if len(view) != len(variable.args) or len(view) > 1 or (view and axis_of(view[0]) is None):
            continue
        entry, start = substitute([variable, machine.init.state[k].value], dict(zip(variable.args, view, strict=True)))
        count, ghost = tidy(entry - start), TURN
        if view and (axis := axis_of(view[0])) is not None:
            ghost = (M, N)[axis] - read(FREE_IN_LINE[axis].name, [SLOT[axis]])
        if step := compiled([entry], SLOT)(after, *slot)[0] - compiled([entry], SLOT)(before, *slot)[0]:
            yield Clause(DUE, (equal(count, tidy(ghost * step)),))
        steps = {tidy(each - variable) for routine in routines for each in forms(routine.state[k].value)}
        if not view and variable not in used and steps in ({ZERO, ONE}, {ZERO, -ONE}):
            count = tidy(count * (1 if ONE in steps else -1))
            yield from (Clause(DUE, (each,)) for each in (count >= 0, count <= TURN))


def holds_a_block(blocks: Sequence[Block]) -> Clause:
    """Without it, a state may have colours that no game brings."""
    colours = [is_black(tile, SLOT) for tile in range(len(TILES))]
    return Clause(DUE, (~filled(SLOT), any_of(is_block(colours, each) for each in blocks)))


def constants(machine: Machine) -> Iterator[Clause]:
    """What only the blocks of other subtasks would change."""
    for k, variable in enumerate(machine.state):
        if len(variable.args) <= len(SLOT) and all(x.routine.state[k].value is variable for x in machine.cases):
            [holds] = substitute(
                [equal(variable, machine.init.state[k].term)], dict(zip(variable.args, SLOT, strict=False))
            )
            yield Clause(DUE, (holds,), variable.name * bool(variable.args))


def degrees(machine: Machine, views: BoardLayouts) -> Iterator[Clause]:
    """A table that counts the free neighbours of each slot on two sides, as for a topological sort."""
    for table in machine.state:
        view = [x for x in views.of_table(table) if x is not None]
        for down, across in product((-1, 1), repeat=2) if len(view) == len(table.args) == 2 else ():
            neighbours = (SLOT[0] + down, SLOT[1]), (SLOT[0], SLOT[1] + across)
            count = sum((as_integer(is_free(each)) for each in neighbours), ZERO)
            yield Clause(DUE, (equal(read(table.name, view), count),))


def open_lines(machine: Machine, views: BoardLayouts, samples: Samples) -> Iterator[Clause]:
    """A flag for each line, such as its being a key of a map, may say that the line has a free slot."""
    for table in (each for each in machine.state if len(each.args) == 1):
        [view], moments = views.of_table(table), samples.moments[DUE][::20]
        if (
            (axis := axis_of(view)) is not None
            and view is not None
            and all({*x[table.name].values()} <= {0, 1} for x in moments)
        ):
            has_room = read(FREE_IN_LINE[axis].name, [SLOT[axis]]) > 0
            yield from (Clause(DUE, (equal(read(table.name, [view]), value), has_room)) for value in range(2))


def supports(machine: Machine, views: BoardLayouts) -> Iterator[Clause]:
    """A table with far more room than slots, as a set or a row of bits has, holds nothing elsewhere."""
    orderings = (x for each in machine.routines for x in nested(each.body) if isinstance(x, Ordering))
    searched = symbols(each.condition for each in orderings if any(high.op == "const" for _, high in each.box))
    for table, (_, box) in zip(machine.state, machine.init.state, strict=True):
        view, point = [x for x in views.of_table(table) if x is not None], SLOT[: len(table.args)]
        if table in searched or any(low.value < 0 for low, _ in box) or table.name.rstrip("_").endswith(".has"):
            found = views.coordinates(tuple(view), point)
            if len(view) == len(table.args) <= 2 and all(axis_of(x) is not None or len(found) == 2 for x in view):
                yield Clause(DUE, (equal(read(table.name, point), 0), is_at_a_slot(view, point, found)), table.name)


def is_at_a_slot(view: Sequence[Term], point: Sequence[Term], found: dict[int, Term]) -> Term:
    """`found` is the row, the column or both that the point would be at."""
    slot = [found.get(axis, ZERO) for axis in range(2)]
    return all_of([*(inside((BOARD[axis],), [x]) for axis, x in found.items()), all_equal(at_slot(view, slot), point)])


def definitions(point: Point) -> Iterator[Clause]:
    """A variable of a loop that is always fetched anew from where the others point."""
    loop = point.loop
    assert loop
    pairs = [(x, each.value) for x, each in zip(loop.variables, loop.next, strict=True) if not x.args]
    stepping = [(x, tidy(value - x)) for x, value in pairs if as_sum(value - x).keys() == {ONE}]
    for (variable, value), (pointer, step) in product(pairs, stepping):
        if (
            value.op == "read"
            and value.name.startswith("state.")
            and set(symbols([value])) & set(loop.variables) == {pointer}
        ):
            [fetched] = substitute([value], {pointer: pointer - step})
            yield Clause(point.name, (equal(variable, read(fetched.name, map(tidy, fetched.args))),))
