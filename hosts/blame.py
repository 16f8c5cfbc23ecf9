"""The game that a verdict rests on. A loss is the solution's own only if it also happens without our instruments."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from game.advice import NextStep
from game.errors import InputError, Undecided
from game.shortage import shortage
from game.tiling.attack import Attack
from game.tiling.rules import Block, Cause, Finding, Game
from hosts.player import Player
from hosts.setting import BARE, LENIENT, SANITIZED, Limits
from semantics.source import Language, Source

_MAY_HIDE_A_FAILURE = re.compile(rb"except|suppress|finally|[Tt]hread|catch|nothrow|alloc\b")
_WITH_US = {
    Language.CPP: ("with our heap and junk in unset variables", NextStep.SET_VARIABLES),
    Language.PYTHON: ("while we watch it", NextStep.BE_DETERMINISTIC),
}


class LostOnlyWithUs(Undecided):
    pass


def judged_game(source: Source, n: int, m: int, blocks: Sequence[Block], limits: Limits = LENIENT) -> Game:
    """Play in a fresh process, before the plain referee."""
    with Player(source, limits=limits) as player:
        game = player.play_blocks(n, m, blocks).judged(n, m, blocks)
    if game.loss or source.language is not Language.CPP:
        return blamed(source, game, player.doubt, limits)
    with Player(source, BARE, limits) as bare:  # Our own heap can hide a fault that a judge would meet.
        plain = bare.play_blocks(n, m, blocks).judged(n, m, blocks)
    return explained(source, plain) if plain.loss else game


def blamed(source: Source, game: Game, doubt: str | None, limits: Limits = LENIENT) -> Game:
    """A game that was played with our instruments, once any loss in it is seen to be the solution's own."""
    if not game.loss:
        return game
    n, m, blocks, lost_by_a_move = game.n, game.m, game.blocks, game.loss.turn < len(game.moves)
    # With the real clock and entropy a Python solution would play another game, which says nothing about this one.
    if not (source.language is Language.PYTHON and doubt and lost_by_a_move):
        with Player(source, BARE, limits) as bare:
            play = bare.play_blocks(n, m, blocks)
            is_alike = lost_by_a_move and tuple(play.moves[: len(game.moves)]) == game.moves
            again = game.loss if is_alike else play.judged(n, m, blocks).loss
            if not again or (game.loss.cause is Cause.OUTPUT and again.cause is not Cause.OUTPUT):
                cause, step = _WITH_US[source.language]
                raise LostOnlyWithUs(f"it loses a game on {n} x {m}, but only {cause}: {game.loss.reason}", step)
    return explained(source, game)


def explained(source: Source, game: Game) -> Game:
    """A lost game, with what the sanitizers find in it. Raises `Undecided` if the loss may be the system's doing."""
    assert game.loss
    if (lack := shortage()) and (
        game.loss.cause in (Cause.CRASH, Cause.MEMORY) or _MAY_HIDE_A_FAILURE.search(source.data)
    ):
        raise Undecided(f"{lack}, which may be why {game.loss.reason}", NextStep.LIFT_LIMIT)
    if source.language is not Language.CPP or game.loss.cause in (Cause.TIME, Cause.OUTPUT):
        return game
    finding = sanitizer_finding(source, [Attack(game.n, game.m, game.blocks[: game.loss.turn + 1])])
    reason = game.loss.reason + f"; the sanitizers find: {finding}" * bool(finding)
    return game._replace(loss=game.loss._replace(reason=reason, undefined=finding))


def sanitizer_finding(source: Source, games: Iterable[Attack]) -> Finding | None:
    with suppress(Undecided, InputError), Player(source, SANITIZED) as sanitized:
        failures = (sanitized.play_blocks(*game).failure for game in games)
        return next((each.report for each in failures if each and each.report), None)
    return None
