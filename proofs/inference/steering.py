"""From a state in which an obligation fails, to a real game in which it does."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, repeat

from game.claims import Claim
from game.tiling.attack import Attack
from game.tiling.formats import MAX_SLOTS
from game.tiling.rules import Block, Grid
from proofs.inference.playing import Supply, block_groups, fault_of, varied_blocks
from semantics.machine.compiled import NoMove, Runnable, Values, Work
from semantics.machine.machine import M, Machine, N

_MOST_MOVES = 150_000
_STEPS_A_SLOT = 100

_Chooser = Callable[[Values], Block]


def lead(machine: Machine, claim: Claim, target: Values, block: Block, by_colours: bool) -> Attack:
    """Play on the state's board, and at every turn try the block. If it never fails, the lead is the board alone."""
    n, m = target[N.name], target[M.name]
    if n * m > MAX_SLOTS:
        return Attack(n, m, ())
    runnable, moves = Runnable(machine), 0

    def step(values: Values, given: Block) -> tuple[tuple[int, int], Values]:
        nonlocal moves
        work = Work(budget := _STEPS_A_SLOT * (n * m + 100))
        answer = runnable.step(values, given, work)
        moves += 1 + (budget - work.left) // 20
        return answer

    def distance(values: Values) -> int:
        return sum(abs(values[each.name] - target.get(each.name, 0)) for each in machine.state if not each.args)

    def choosers() -> Iterator[_Chooser]:
        """Towards the state, then with one kind of block alone, and then at random."""
        groups, generator = block_groups(machine, claim), random.Random(0)
        yield lambda values: min((each[0] for each in groups), key=lambda each: distance(step(values, each)[1]))
        for kinds in chain(([each] for each in groups), repeat(groups)):
            yield partial(lambda blocks, _: next(blocks), varied_blocks(kinds, generator))

    for choose in choosers():
        grid, opening, supply = Grid(n, m), list[Block](), Supply(claim.subtask, (n, m))
        try:
            values = runnable.start(n, m, Work(_STEPS_A_SLOT * (n * m + 100)))
            for _ in range(n * m):
                if moves > _MOST_MOVES:
                    return Attack(n, m, ())
                if supply.has(block) and fault_of(grid, block, step(values, block)[0], by_colours):
                    return Attack(n, m, (*opening, block))
                opening.append(supply.take(choose(values)))
                move, values = step(values, opening[-1])
                if fault_of(grid, opening[-1], move, by_colours):
                    return Attack(n, m, tuple(opening))
                grid.place(opening[-1], move)
        except NoMove:
            return Attack(n, m, (*opening, *[block] * supply.has(block))[: n * m])
    raise AssertionError
