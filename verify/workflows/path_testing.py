"""Looks for the smallest board of the Path Game on which a solution names the wrong winner. Never a proof."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from game.path.rules import Rows
from game.progress import Progress
from hosts.path import TOO_SLOW, PathPlayer
from search.path.boards import every_board, shaped_boards, size, smaller_boards
from semantics.source import Source
from strategy.path import judge

MAX_WIDTH = 14
_USUAL_WIDTH, _LEAST_WIDTH, _ROUNDS = 8, 3, 13
_STAGE_SECONDS = 5
"""A slow solution gets fewer boards: for every board of a width, for the shaped ones, and for making one smaller."""
_BATCH_SECONDS, _LARGEST_BATCH, _LARGEST_WIDE_BATCH = 0.2, 512, 64


class Mistake(NamedTuple):
    rows: Rows
    answer: str
    """The winner that it names, or what it did instead."""
    recurs: bool = True
    """Whether it is also wrong when it is asked once more. A solution that was too slow is not asked."""


class Tested(NamedTuple):
    whole_width: int
    """Every legal board up to this width was answered rightly."""
    boards: int
    widest: int
    mistake: Mistake | None


def try_solution(source: Source, up_to: int | None, progress: Progress) -> Tested:
    with PathPlayer(source) as player:
        tester, whole_width = _Tester(player, progress), 0
        mistake = None
        deadline = time.monotonic() + _STAGE_SECONDS
        for width in range(1, (up_to or _USUAL_WIDTH) + 1):
            boards = every_board(width)
            mistake, tried = tester.first_mistake(boards, None if up_to or width <= _LEAST_WIDTH else deadline)
            if mistake or tried < len(boards):
                break
            whole_width = width
        if not mistake and (mistake := tester.on_shapes(whole_width + 1)):
            mistake = tester.made_smaller(mistake)
        if mistake and mistake.answer != TOO_SLOW:
            mistake = mistake._replace(recurs=player.answers([mistake.rows]) != [judge(mistake.rows)])
        return Tested(whole_width, tester.boards, tester.widest, mistake)


class _Tester:
    def __init__(self, player: PathPlayer, progress: Progress) -> None:
        self._player, self._progress = player, progress
        self.boards = self.widest = 0
        self._batch, self._largest_batch = 1, _LARGEST_BATCH

    def on_shapes(self, least_width: int) -> Mistake | None:
        deadline = time.monotonic() + _STAGE_SECONDS
        self._batch, self._largest_batch = 1, _LARGEST_WIDE_BATCH
        first, *later = islice(shaped_boards(least_width), _ROUNDS)
        boards = (rows for each in later for rows in each)
        return self.first_mistake(first, None)[0] or self.first_mistake(boards, deadline)[0]

    def made_smaller(self, mistake: Mistake) -> Mistake:
        deadline, tried = time.monotonic() + 2 * _STAGE_SECONDS, set[Rows]()

        def untried(boards: Iterable[Rows]) -> Iterator[Rows]:
            for rows in boards:
                if rows not in tried and size(rows) < size(mistake.rows):
                    tried.add(rows)
                    yield rows

        while mistake.answer != TOO_SLOW:
            if not (smaller := self.first_mistake(untried(smaller_boards(mistake.rows)), deadline)[0]):
                break
            mistake = smaller
        return mistake

    def first_mistake(self, boards: Iterable[Rows], deadline: float | None) -> tuple[Mistake | None, int]:
        """Also how many it tried."""
        waiting: Iterator[Rows] = iter(boards)
        tried = 0
        while (deadline is None or time.monotonic() < deadline) and (batch := list(islice(waiting, self._batch))):
            self._progress(None, f"through {self.boards:,} boards, to width {len(batch[0][0])}")
            started = time.monotonic()
            answers = self._player.answers(batch)
            for rows, answer in zip(batch, answers, strict=False):
                tried, self.boards, self.widest = tried + 1, self.boards + 1, max(self.widest, len(rows[0]))
                if answer != judge(rows):
                    return Mistake(rows, answer), tried
            is_quick = time.monotonic() - started < _BATCH_SECONDS
            self._batch = min(4 * self._batch, self._largest_batch) if is_quick else max(self._batch // 2, 1)
        return None, tried
