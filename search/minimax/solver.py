"""The value of a position, from the rules alone: Barchin picks any block, and Charos any free slot.

Three things save time, and none assumes the exposure theorem. Each is tested against `plain_value`.

- Dominance. Blackening a tile never helps Charos, so Barchin need only try blocks that no other block covers.
- Repetition. If Barchin repeats one block to the end, the final grid is the same whatever Charos does. If that grid has
  a black window, the position is lost.
- Order. Charos first tries moves to positions already known to be won, and then moves that leave no new window open.
"""

import sys
from collections.abc import Callable
from functools import cache

from game.advice import NextStep
from game.bits import bits
from game.errors import Undecided
from game.tiling.bitboard import Bitboard, Position
from game.tiling.rules import Block
from game.tiling.subtasks import Stock, Subtask

MAX_FREE_SLOTS = 2500


class Solver:
    def __init__(self, bitboard: Bitboard, subtask: Subtask) -> None:
        self.bitboard, self.subtask = bitboard, subtask
        self.values: dict[tuple[Position, Stock], bool] = {}
        self.max_positions: int | None = None
        self._strongest = [
            block
            for block in subtask.blocks
            if not any(other != block and all(map(int.__ge__, other, block)) for other in subtask.blocks)
        ]
        self._offers = cache(
            lambda stock: subtask.offers(stock) if stock else [(block, stock) for block in self._strongest]
        )
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 2 * MAX_FREE_SLOTS + 1000))

    def finishing_block(self, position: Position, stock: Stock) -> Block | None:
        """A block that wins for Barchin if it is repeated to the end."""
        offers = self._offers(stock)
        if stock and len(offers) > 1:
            return None
        return next((block for block, _ in offers if self.bitboard.black_if_repeated(position, block)), None)

    def is_won(self, position: Position, stock: Stock = ()) -> bool:
        """Whether Charos wins, with Barchin about to pick a block."""
        won = self.values.get((position, stock))
        if won is None:
            if position[0].bit_count() > MAX_FREE_SLOTS:
                raise Undecided(
                    f"minimax takes positions with at most {MAX_FREE_SLOTS:,} free slots", NextStep.SHRINK_POSITION
                )
            if self.max_positions is not None and len(self.values) > self.max_positions:
                raise Undecided(f"minimax met over {self.max_positions:,} positions", NextStep.SHRINK_POSITION)
            won = not self.bitboard.black(position) and self.finishing_block(position, stock) is None
            if won and position[0]:
                for block, rest in self._offers(stock):
                    if not self._can_answer(position, block, rest):
                        won = False
                        break
            self.values[position, stock] = won
        return won

    def candidates(self, position: Position, block: Block) -> tuple[int, int]:
        """All the free slots: those to try first, and the rest."""
        clean = self.bitboard.clean_slots(position, block)
        return clean, position[0] ^ clean

    def _can_answer(self, position: Position, block: Block, rest: Stock) -> bool:
        place = self.bitboard.place
        likely, others = self.candidates(position, block)
        for slot in bits(likely):
            if self.values.get((place(position, block, slot), rest)):
                return True
        # Loops, because recursion through `any` would use up the C stack.
        for slots in likely, others:
            for slot in bits(slots):
                if self.is_won(place(position, block, slot), rest):
                    return True
        return False


def plain_value(bitboard: Bitboard, subtask: Subtask) -> Callable[[Position, Stock], bool]:
    """The definition of the game's value, with a memo and nothing else."""

    @cache
    def is_won(position: Position, stock: Stock) -> bool:
        free = list(bits(position[0]))
        return not bitboard.black(position) and (
            not free
            or all(
                any(is_won(bitboard.place(position, block, slot), rest) for slot in free)
                for block, rest in subtask.offers(stock)
            )
        )

    return is_won
