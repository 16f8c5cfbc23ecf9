"""What can be claimed of a strategy, and the three verdicts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from game.errors import InputError
from game.tiling.subtasks import SUBTASKS, Subtask

MAX_SIDE = 10**18


class Verdict(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Claim:
    """The strategy wins every game of the subtask: on one board, on all boards up to a bound, or (neither) on all."""

    subtask: Subtask = SUBTASKS[5]
    board: tuple[int, int] | None = None
    up_to: int | None = None
    defines: tuple[str, ...] = ()
    """The macros that C++ is built with, beside the judge's own."""

    def __post_init__(self) -> None:
        require_macros(self.defines)
        for side in self.board or ([] if self.up_to is None else [self.up_to]):
            if not 1 <= side <= MAX_SIDE:
                raise InputError(f"a board's sides must be between 1 and 10^18, not {side}")
        if not (self.subtask.holds_board(*self.board) if self.board else next(self.boards(), None)):
            raise InputError(
                f"this claim holds no game: {self.subtask.name} has only boards with {self.subtask.board_words}"
            )

    @property
    def largest(self) -> tuple[int, int] | None:
        """Bounds on N and M, unless there are none."""
        if self.up_to is None:
            return self.board
        return min(self.up_to, self.subtask.rows or self.up_to), self.up_to

    def holds_board(self, n: int, m: int) -> bool:
        within = (n, m) == self.board if self.board else self.up_to is None or max(n, m) <= self.up_to
        return within and min(n, m) >= 1 and self.subtask.holds_board(n, m)

    def boards(self) -> Iterator[tuple[int, int]]:
        """Every board of the claim, by growing number of slots."""
        if self.board:
            yield self.board
            return
        for slots in count(1) if self.up_to is None else range(1, self.up_to**2 + 1):
            rows = range(1, min(slots, self.up_to or slots) + 1)
            yield from ((n, slots // n) for n in rows if slots % n == 0 and self.holds_board(n, slots // n))

    def __str__(self) -> str:
        if self.board:
            where = "the board of {} x {} slots".format(*self.board)
        else:
            limits = [self.subtask.board_words, f"N, M <= {self.up_to}" if self.up_to else ""]
            where = "every board of N x M slots with " + (" and ".join(filter(None, limits)) or "N, M >= 1")
        blocks = self.subtask.block_words + f" ({self.subtask.name})" * bool(self.subtask.number)
        built = f" It is built with {' and '.join(self.defines)} defined." * bool(self.defines)
        return f"The strategy wins the Tiling Game on {where}, against every sequence of {blocks}.{built}"


def require_macros(defines: Sequence[str]) -> None:
    for each in defines:
        if not re.fullmatch(r"[A-Za-z_]\w{0,63}(=[ -~]{0,200})?", each, re.ASCII):
            raise InputError(
                f"a macro is given as NAME or NAME=VALUE, in at most 200 plain characters, not {each[:40]!a}"
            )
    names = [each.partition("=")[0] for each in defines]
    if twice := {name for name in names if names.count(name) > 1}:
        raise InputError(f"the macro {min(twice)} is given twice")


@dataclass(frozen=True)
class ExposureTheorem:
    def __str__(self) -> str:
        return (
            "On every board of the Tiling Game, against all 15 blocks, Charos wins a position exactly when no window "
            "is exposed, that is, has a covered cell and only black ones."
        )


@dataclass(frozen=True)
class PathClaim:
    up_to: int | None = None

    def __post_init__(self) -> None:
        if self.up_to is not None and not 1 <= self.up_to <= MAX_SIDE:
            raise InputError(f"the width must be between 1 and 10^18, not {self.up_to}")

    def __str__(self) -> str:
        widths = "any width" if self.up_to is None else f"width W <= {self.up_to}"
        return (
            f"On every legal Path Game board of {widths}, the XOR rule and peeling, folded over the gaps from the "
            "source's helpers, name the winner, and the helpers' move wins from every won board."
        )


Subject = Claim | PathClaim | ExposureTheorem
"""Whatever a certificate can be about."""
