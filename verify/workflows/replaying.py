"""Plays one input with a solution: for its moves, for its time, and for what it prints."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.rules import Block, Cause, Game
from hosts.blame import blamed, explained
from hosts.player import NUMBER, Play, Player
from hosts.setting import BARE, Limits, Output
from semantics.source import Language, Source
from verify.processes.fork import Trouble, attempt, forked
from verify.processes.jobs import run_one

MAX_OUTPUT_BYTES = 1 << 20
_LONG = 50_000
"""From here, loading numpy to see that a game is won takes less time than the plain referee."""


class Replayed(NamedTuple):
    game: Game
    seconds: float | None = None
    """Processor time, with none of our instruments."""
    prints: bool = False
    """To standard output."""
    output: dict[int, str] | None = None
    """Both streams, by the number of the block, with 0 for `init`."""


def replay(source: Source, test: Attack, shows_output: bool, seconds: float | None, megabytes: int) -> Replayed:
    def work(progress: Progress) -> tuple[Replayed, Play | None]:
        return _replay(source, *test, shows_output)

    replayed, won = run_one("replay", work, seconds, megabytes)
    return replayed._replace(game=Game(*test, tuple(won.moves), None)) if won else replayed


def _replay(
    source: Source, n: int, m: int, blocks: Sequence[Block], shows_output: bool
) -> tuple[Replayed, Play | None]:
    """The moves of a won game come apart from it, as arrays, since a million pairs are slow to send."""
    # A won game is timed meanwhile, on another core. A lost one is timed afterwards, up to its loss.
    with forked(lambda link: link.send(attempt(partial(_as_a_judge, source, n, m, blocks)))) as link:
        numbers = bytes(map(NUMBER.__getitem__, blocks))
        with Player(source) as player:
            watched = player.play(n, m, list(numbers))
        if _is_long_and_won(n, m, numbers, watched):
            game = Game(n, m, (), (), None)
        else:
            game = blamed(source, watched.judged(n, m, blocks), player.doubt)
        seen = blocks[: game.loss.turn + 1] if game.loss else blocks
        timed: tuple[Play, bool] | Trouble = _as_a_judge(source, n, m, seen) if game.loss else link.recv()
    if isinstance(timed, Trouble):
        raise timed
    play, prints = timed
    differs = source.language is Language.CPP and (play.rows, play.columns) != (watched.rows, watched.columns)
    if differs and not game.loss and (plain := play.judged(n, m, blocks)).loss:
        game = explained(source, plain)  # Our own heap can hide a fault that a judge would meet.
    seconds = None if play.failure else round(play.seconds, 4)
    output = _output(source, n, m, seen) if shows_output else None
    return Replayed(game, seconds, prints, output), None if game.loss else watched


def _is_long_and_won(n: int, m: int, numbers: bytes, play: Play) -> bool:
    if n * m < _LONG:
        return False
    import numpy as np

    from search.adversary.survey import won_game

    return won_game(n, m, np.frombuffer(numbers, np.int8), play) is not None


def _as_a_judge(source: Source, n: int, m: int, blocks: Sequence[Block]) -> tuple[Play, bool]:
    """With none of our instruments. Also whether it writes to standard output."""
    with Player(source, BARE, Limits(Output.FORBIDDEN)) as player:
        play = player.play_blocks(n, m, blocks)
    if not (play.failure and play.failure.cause is Cause.OUTPUT):
        return play, False
    with Player(source, BARE) as player:
        return player.play_blocks(n, m, blocks), True


def _output(source: Source, n: int, m: int, blocks: Sequence[Block]) -> dict[int, str]:
    with Player(source, limits=Limits(Output.KEPT)) as player:
        printed = dict(enumerate(player.transcript(n, m, blocks, MAX_OUTPUT_BYTES)))
    output = {turn: data.decode(errors="replace") for turn, data in printed.items() if data}
    if sum(map(len, printed.values())) == MAX_OUTPUT_BYTES:
        output[max(output)] += "\n(The rest is left out, since it is over 1 MB.)"
    return output
