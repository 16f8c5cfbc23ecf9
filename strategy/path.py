"""The Path Game's contest interface."""

from collections.abc import Sequence

from game.path.rules import PLAYERS, from_rows
from strategy.shortcuts import winning_move


def judge(board: Sequence[str]) -> str:
    """`"Snuke"` or `"Sothe"`, for two rows of `.` and `#`. Raises `ValueError` for a board that is not legal."""
    return PLAYERS[winning_move(*from_rows(board)) is not None]
