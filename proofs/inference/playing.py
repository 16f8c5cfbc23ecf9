"""Which blocks come in the games that inference plays, and which moves end them."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator

from game.claims import Claim
from game.tiling.rules import Block, Board, Cell, Grid, square
from game.tiling.subtasks import Subtask
from proofs.obligations.duties import blocks_of
from semantics.machine.machine import Machine

EXPOSES = "leaves a window exposed"


def block_groups(machine: Machine, claim: Claim) -> list[list[Block]]:
    return [kept for case in machine.cases if (kept := blocks_of(case, claim))]


def varied_blocks(groups: list[list[Block]], generator: random.Random) -> Iterator[Block]:
    """Lopsided, and changing now and then, so that the cursors of a strategy meet in every way."""
    while True:
        weights = [generator.random() ** 3 for _ in groups]
        for group in generator.choices(groups, weights, k=generator.randint(2, 30)):
            yield generator.choice(group)


class Supply:
    """What a subtask may still hand over on one board."""

    def __init__(self, subtask: Subtask, board: Board) -> None:
        self._left = Counter(dict(zip(subtask.blocks, subtask.stock(*board), strict=False)))

    def has(self, block: Block) -> bool:
        return not self._left or self._left[block] > 0

    def take(self, wanted: Block) -> Block:
        """That block, or another if there is none left."""
        block = wanted if self.has(wanted) else self._left.most_common(1)[0][0]
        self._left.subtract([block] * bool(self._left))
        return block

    def instead_of(self, blocks: Iterable[Block]) -> Iterator[Block]:
        return map(self.take, blocks)


def fault_of(grid: Grid, block: Block, move: Cell, by_colours: bool) -> str | None:
    """What the induction does not allow. The grid is left as it was."""
    if objection := grid.objection(move):
        return objection
    grid.place(block, move)
    is_bad = any(map(grid.is_black if by_colours else grid.is_exposed, grid.windows_touching(move)))
    for y, x in square(move):
        grid.colours[y][x] = None
    return ("turns a window black" if by_colours else EXPOSES) if is_bad else None
