"""Plays games as a judge does: with none of our instruments, against the clock, and with standard output forbidden."""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.progress import Progress
from game.shortage import shortage
from game.tiling.attack import Attack
from game.tiling.rules import Cause, Game
from game.tiling.subtasks import CONTEST_SIDE, SUBTASKS
from hosts.blame import explained
from hosts.player import Player
from hosts.setting import BARE, LENIENT, Limits, Output
from semantics.source import Source
from verify.engines.outcome import Trial

CONTEST_SECONDS = 1
FAR_PAST = 3
"""Machines differ, so only a game that takes this many times the limit is lost."""


class Judge(NamedTuple):
    seconds: float
    is_strict: bool
    """Whether time can cost points. If not, a slow game is only flagged."""

    @property
    def limits(self) -> Limits:
        """For a run under our instruments, whose time says little."""
        return Limits(Output.FORBIDDEN, max(FAR_PAST * self.seconds, LENIENT.call_seconds))

    def trial(self, source: Source, test: Attack, patience: float | None = None) -> Trial:
        """A slow game is given up after `patience` seconds. Unless the judge is strict, that is no loss."""
        most = FAR_PAST * self.seconds if self.is_strict else patience
        with Player(source, BARE, self.limits._replace(game_seconds=most, patience=patience or 0)) as bare:
            play = bare.play_blocks(*test)
        game = play.judged(*test)
        if game.loss and game.loss.cause is Cause.TIME:
            is_excused = patience and not self.is_strict
            seconds = max(play.seconds, self.seconds * 1.01)
            return Trial(game._replace(loss=None) if is_excused else game, seconds, is_cut_short=True)
        if game.loss and (game.loss.cause is Cause.CRASH or shortage()):  # Our own heap may hide it from the hunts.
            game = explained(source, game)
        return Trial(game, play.seconds)

    def timing(self, source: Source, patience: float, progress: Progress) -> Iterator[Trial]:
        """Only the first game that is too slow gets the `patience`."""
        too_slow = set[int]()
        for test in _largest_games():
            if not too_slow.issuperset(subtasks_of(test)):
                progress(None, "to timing the largest games")
                yield (trial := self.trial(source, test, None if too_slow else max(patience, self.seconds)))
                if trial.game.loss and trial.game.loss.cause is Cause.TIME:
                    too_slow.update(subtasks_of(test))
                elif trial.seconds > self.seconds and not self.is_strict:
                    return

    def testing(self, source: Source, tests: Iterable[Attack], progress: Progress) -> Iterator[Trial]:
        """Like a judge, it leaves a subtask at its first failure."""
        lost = set[int]()
        for number, test in enumerate(tests, 1):
            if not lost.issuperset(subtasks_of(test)):
                progress(None, f"to test {number}")
                yield (trial := self.trial(source, test))
                lost.update(subtasks_of(test) if trial.game.loss else ())


def subtasks_of(test: Attack) -> list[int]:
    return [number for number, subtask in SUBTASKS.items() if subtask.holds_game(*test)]


def input_of(game: Game) -> Attack:
    return Attack(game.n, game.m, game.blocks)


def random_game(number: int, n: int, m: int) -> Attack:
    """On the nearest board that the subtask holds."""
    subtask, generator = SUBTASKS[number], random.Random(m)
    n, m = subtask.board_near(n, m)
    if subtask.rationed:
        return Attack(n, m, tuple(generator.sample(subtask.complete(n, m, ()), n * m)))
    return Attack(n, m, tuple(generator.choices(subtask.blocks, k=n * m)))


def _largest_games() -> Iterator[Attack]:
    """A scan is slowest when it always starts from one corner. Subtask 3's games are also those of 4 and 5."""
    side = CONTEST_SIDE
    for block in SUBTASKS[3].blocks[0], SUBTASKS[3].blocks[-1]:
        yield Attack(side, side, (block,) * side**2)
    yield Attack(side, side, SUBTASKS[2].complete(side, side, ()))
    yield from (random_game(number, side, side) for number in (3, 2, 4, 5, 1))
