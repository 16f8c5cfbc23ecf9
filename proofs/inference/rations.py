"""In subtask 2 each kind of block comes equally often, and so a solution may give each a quarter of the board.

How many of a kind have come then says which slots of its quarter are filled, and what the file's counters hold.
"""

from collections.abc import Callable, Iterator
from itertools import permutations, product

from proofs.inference.board_layouts import BoardLayouts
from proofs.inference.prover import Clause
from proofs.obligations.duties import DUE
from proofs.obligations.facts import WHITES, filled, is_black
from semantics.machine.linear import divided, tidy
from semantics.machine.machine import SLOT, Machine, N, Routine
from semantics.machine.terms import ZERO, Term, equal

HALF = N // 2


def propose_rations(machine: Machine, views: BoardLayouts, offer: Callable[[Clause], bool]) -> None:
    for blocks, routine in machine.cases:
        for tile in sorted({block.index(0) for block in blocks if sum(block) == 3}):
            count = WHITES[tile]
            offer(Clause(DUE, (count >= 0,)))
            for each in _counts(machine, routine):
                offer(Clause(DUE, (equal(each, count),)))
            for halves in product(range(2), repeat=2):
                elsewhere = [x < HALF if is_second else x >= HALF for x, is_second in zip(SLOT, halves, strict=True)]
                if not offer(Clause(DUE, (*elsewhere, ~filled(SLOT), ~is_black(tile, SLOT)))):
                    continue
                for place in _orders(halves, views):
                    if offer(Clause(DUE, (*elsewhere, place < count, ~filled(SLOT)))):
                        offer(Clause(DUE, (*elsewhere, place >= count, filled(SLOT))))
                        views.expect(routine, place, count)


def _counts(machine: Machine, routine: Routine) -> list[Term]:
    """How many steps one of the routine's own numbers has taken, or two of them as a row and a column."""
    changes = zip(machine.state, machine.init.state, routine.state, strict=True)
    gaps = [x - first.value for x, first, following in changes if not x.args and following.value is not x]
    steps = [[divided(gap * sign, size) for size in (1, 2) for sign in (1, -1)] for gap in gaps[:4]]
    pairs = (major * HALF + minor for pair in permutations(steps, 2) for major, minor in product(*pair))
    return [*(count for each in steps for count in each), *pairs]


def _orders(halves: tuple[int, ...], views: BoardLayouts) -> Iterator[Term]:
    """A slot's place in its quarter, by rows or by columns, from each corner."""
    offsets = [tidy(x - (HALF if is_second else ZERO)) for x, is_second in zip(SLOT, halves, strict=True)]
    for rows, columns in product(*((each, tidy(HALF - 1 - each)) for each in offsets)):
        yield from (views.place(major, HALF, minor, ZERO) for major, minor in permutations((rows, columns)))
