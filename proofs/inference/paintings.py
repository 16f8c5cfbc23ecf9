"""A file that keeps its own grid of colours, and tests windows on it before it moves.

The grid is a copy of the ghosts. A trial move is undone before the next. And a slot in a corner of the free space
passes the test, since no window is exposed.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from proofs.inference.board_layouts import BoardLayouts, axis_of
from proofs.inference.counters import counter_among, is_passed, nests
from proofs.inference.forms import route
from proofs.inference.prover import Clause
from proofs.inference.samples import Samples
from proofs.obligations.duties import DUE, Point
from proofs.obligations.facts import BOARD, filled, is_black, is_free
from semantics.machine.compiled import compiled
from semantics.machine.linear import as_sum, tidy
from semantics.machine.machine import SLOT, Case, Machine, inside
from semantics.machine.terms import Term, all_of, any_of, equal, ite, read, substitute

_TILES = list(product(range(2), repeat=2))


class Painting(NamedTuple):
    table: Term
    corner: tuple[Term, ...]
    """Where it has the top-left tile of `SLOT`."""
    blank: int
    white: int
    black: int

    def cell(self, tile: int) -> Term:
        return read(self.table.name, (tidy(x + step) for x, step in zip(self.corner, _TILES[tile], strict=True)))


def paintings(machine: Machine, views: BoardLayouts, samples: Samples) -> Iterator[Painting]:
    for table in (each for each in machine.state if len(each.args) == 2):
        corner = tuple(x for x in views.of_table(table) if x is not None and axis_of(x) is not None)
        if len(corner) == 2 and all(2 in as_sum(x).values() for x in corner):
            cells = compiled([Painting(table, corner, 0, 0, 0).cell(tile) for tile in range(4)], SLOT)
            colours = compiled([filled(SLOT), *(is_black(tile, SLOT) for tile in range(4))], SLOT)
            codes: dict[int, int] = {}
            for values in samples.moments[DUE][::7]:
                is_filled, *blacks = colours(values, 0, 0)
                codes |= {is_filled + black: code for black, code in zip(blacks, cells(values, 0, 0), strict=True)}
            if len(codes) == 3 and codes[1] != codes[2]:
                yield Painting(table, corner, codes[0], codes[1], codes[2])


def copies_ghosts(painting: Painting) -> Iterator[Clause]:
    for tile in range(4):
        code = ite(filled(SLOT), ite(is_black(tile, SLOT), painting.black, painting.white), painting.blank)
        yield Clause(DUE, (equal(painting.cell(tile), code),))


def has_a_border(painting: Painting, machine: Machine) -> Clause:
    """No move changes what lies off the board."""
    table = painting.table
    lows, highs = (substitute(painting.corner, dict(zip(SLOT, ends, strict=True))) for ends in zip(*BOARD, strict=True))
    first = machine.init.state[machine.state.index(table)].term
    [is_as_at_first] = substitute([equal(table, first)], dict(zip(table.args, SLOT, strict=True)))
    return Clause(DUE, (inside(tuple(zip(lows, highs, strict=True)), SLOT), is_as_at_first), table.name)


def none_is_exposed() -> Iterator[Clause]:
    """Of the three windows that reach from the slot's last tile to other slots."""
    for top, left in (0, 1), (1, 0), (1, 1):
        cells = product((top, top + 1), (left, left + 1))
        tiles = [(y % 2 * 2 + x % 2, (SLOT[0] + y // 2, SLOT[1] + x // 2)) for y, x in cells]
        is_off = ~inside(BOARD, tiles[-1][1])
        has_white = any_of(filled(slot) & ~is_black(tile, slot) for tile, slot in tiles)
        yield Clause(DUE, (is_off, all_of(~filled(slot) for _, slot in tiles), has_white))


def is_restored(painting: Painting, points: Iterable[Point]) -> Iterator[Clause]:
    for point in points:
        for copy in point.loop.variables if point.loop else ():
            if route(copy) == route(painting.table):
                yield Clause(point.name, (equal(read(copy.name, SLOT), read(painting.table.name, SLOT)),), copy.name)


def passed_no_corner(case: Case, meanings: dict[Term, Term]) -> Iterator[list[Clause]]:
    """The strongest first: a slot that a scan has passed is filled, or has a free slot on one of two sides."""
    sides = [(is_free((SLOT[0] + y, SLOT[1])), is_free((SLOT[0], SLOT[1] + x))) for y, x in product((-1, 1), repeat=2)]
    for nest in nests(case.routine.body):
        counters = [counter for loop in nest if (counter := counter_among(loop, meanings))]
        for depth, loop in enumerate(nest if len(counters) == len(nest) else (), 1):
            is_ahead = ~is_passed(counters[:depth], meanings)
            yield [Clause(f"{loop.name}.{case.name}", (is_ahead, filled(SLOT), *each)) for each in [(), *sides]]
