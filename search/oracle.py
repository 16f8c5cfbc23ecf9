"""Who wins a position, and with which moves: by the exposure theorem where it speaks, and by minimax elsewhere.

With no window exposed, Charos wins against all 15 blocks, and so against any subtask's. With one exposed, the theorem
says that he loses only in subtask 5. No proving engine uses this module.
"""

from contextlib import suppress
from typing import NamedTuple

from game.errors import Undecided
from game.position import Grid, Position, bits
from game.rules import BLOCKS, Block, Cell
from game.subtasks import Stock, Subtask
from search.solver import Solver


class Replies(NamedTuple):
    moves: list[Cell]
    """Each of them wins."""
    complete: bool
    """Whether every other move is known to lose."""


class Oracle(Solver):
    def __init__(self, grid: Grid, subtask: Subtask) -> None:
        super().__init__(grid, subtask)
        self.theorem_holds = subtask.blocks == BLOCKS

    def limit_effort(self, effort: int) -> None:
        """Allow minimax about so many more moves."""
        self.max_positions = len(self.values) + effort // (self.grid.n * self.grid.m + 10)

    def is_won(self, position: Position, stock: Stock = ()) -> bool:
        if not self.grid.exposed(position):
            return True
        return not self.theorem_holds and super().is_won(position, stock)

    def candidates(self, position: Position, block: Block) -> tuple[int, int]:
        mending = self.grid.mending_slots(position, block)
        return mending, position[0] ^ mending

    def replies(self, position: Position, block: Block, rest: Stock) -> Replies:
        grid = self.grid
        winning, others = self.candidates(position, block)
        if not self.theorem_holds:
            with suppress(Undecided):
                for slot in bits(others):
                    winning |= self.is_won(grid.place(position, block, slot), rest) << slot
                others = 0
        return Replies(grid.moves(winning), self.theorem_holds or not others)
