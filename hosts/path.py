"""A solution of TopCoder's Path Game, run by the Tiling Game's hosts.

Many boards go to the host as one game. A block carries a column in its first two tiles, or else ends the board with its
last. The move for that block is 1 for Snuke, and 0 for Sothe. N is the seconds allowed for a board.
The host keeps each board from finding a trace of another.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from game.errors import InputError
from game.path.rules import PLAYERS, Rows
from hosts.host import Launch
from hosts.player import Player
from hosts.setting import BARE, Limits
from semantics.source import Language, Source

BOARD_SECONDS = 10
"""TopCoder allows 2 s, on its own machines."""
TOO_SLOW = f"gave no answer within {BOARD_SECONDS} s"

_LIMITS = Limits(call_seconds=BOARD_SECONDS, idle_seconds=6 * BOARD_SECONDS)
"""A board's process limits its own processor time, and the host sleeps meanwhile."""
_END = 1
_PYTHON = """from hosts.python.path import Adapter
adapter = Adapter({!r})
init, receive_block = adapter.init, adapter.receive_block
"""
_CPP = b"""

#include <string>
#include <vector>
std::string charos_judge(std::vector<std::string>& charos_rows) { return (new PathGame())->judge(charos_rows); }
"""


class PathPlayer(Player):
    def __init__(self, source: Source) -> None:
        super().__init__(source, BARE, _LIMITS, _launch(source))

    def answers(self, boards: Sequence[Rows]) -> list[str]:
        """The winner that it names for each board. At its first failure the list ends, with what it did instead."""
        blocks = [
            number
            for rows in boards
            for number in [*(8 * (top == "#") + 4 * (bottom == "#") for top, bottom in zip(*rows, strict=True)), _END]
        ]
        play, answers = self.play(BOARD_SECONDS, 1, blocks), list[str]()
        for end in accumulate(len(rows[0]) + 1 for rows in boards):
            if end > len(play.rows):
                assert play.failure
                return [*answers, TOO_SLOW if play.failure.hung else play.failure.what]
            answers.append(PLAYERS[bool(play.rows[end - 1])])
        return answers


def _launch(source: Source) -> Launch:
    if source.language is Language.PYTHON:
        from hosts.python.launch import python_launch

        source.require_python()
        return python_launch(replace(source, data=_PYTHON.format(source.data).encode()), BARE)
    from hosts.cpp.launch import path_launch

    if b"PathGame" not in source.data:
        raise InputError(f"{source.name} defines no class `PathGame` with a method `judge`")
    whole = replace(source, data=source.data + _CPP)
    try:
        return path_launch(whole, "gnu++20")
    except InputError:
        # The contest had C++11, which lacks names such as `std::size` that its solutions use for their own.
        with suppress(InputError):
            return path_launch(whole, "gnu++11")
        raise
