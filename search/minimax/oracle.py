"""Who wins a position, and with which moves: by the exposure theorem where it speaks, and by minimax elsewhere.

With no window exposed, Charos wins against all 15 blocks, and so against any subtask's. With one exposed, the theorem
says that she loses only in subtask 5. No proving engine uses this module.
"""

from contextlib import suppress
from typing import NamedTuple

from game.bits import bits
from game.errors import Undecided
from game.tiling.bitboard import Bitboard, Position
from game.tiling.rules import BLOCKS, Block, Cell
from game.tiling.subtasks import Stock, Subtask
from search.minimax.solver import Solver


class Replies(NamedTuple):
    moves: list[Cell]
    """Each of them wins."""
    complete: bool
    """Whether every other move is known to lose."""


class Oracle(Solver):
    def __init__(self, bitboard: Bitboard, subtask: Subtask) -> None:
        super().__init__(bitboard, subtask)
        self.theorem_holds = subtask.blocks == BLOCKS

    def limit_effort(self, effort: int) -> None:
        """Allow minimax about so many more moves."""
        self.max_positions = len(self.values) + effort // (self.bitboard.n * self.bitboard.m + 10)

    def is_won(self, position: Position, stock: Stock = ()) -> bool:
        if not self.bitboard.exposed(position):
            return True
        return not self.theorem_holds and super().is_won(position, stock)

    def candidates(self, position: Position, block: Block) -> tuple[int, int]:
        mending = self.bitboard.mending_slots(position, block)
        return mending, position[0] ^ mending

    def replies(self, position: Position, block: Block, rest: Stock) -> Replies:
        bitboard = self.bitboard
        winning, others = self.candidates(position, block)
        if not self.theorem_holds:
            with suppress(Undecided):
                for slot in bits(others):
                    winning |= self.is_won(bitboard.place(position, block, slot), rest) << slot
                others = 0
        return Replies(bitboard.moves(winning), self.theorem_holds or not others)
