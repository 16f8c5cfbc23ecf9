"""What engines pass upward: how far they have got, and games that they say are lost."""

from collections.abc import Callable
from typing import NamedTuple

from game.rules import Block

Progress = Callable[[float | None, str], None]
"""Told the fraction done, if that is known, and the same in words."""


def silent(fraction: float | None, words: str) -> None:
    pass


class Attack(NamedTuple):
    """Blocks that are said to beat a strategy. It counts only once the referee has seen the real file lose."""

    n: int
    m: int
    opening: tuple[Block, ...]
    """The blocks up to the loss; any that follow will do."""


Graph = list[list[list[tuple[int, int, int, int]]]]
"""For each turn and each state, its edges: the block's number, the move's row and column, and the next state."""
