"""A game that an engine says is lost."""

from typing import NamedTuple

from game.tiling.rules import Block


class Attack(NamedTuple):
    """Blocks that are said to beat a strategy. It counts only once the referee has seen the real file lose."""

    n: int
    m: int
    opening: tuple[Block, ...]
    """The blocks up to the loss; any that follow will do."""
