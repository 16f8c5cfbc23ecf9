"""Seeded games that guard a proof against what it assumes. A sample can stop a proof, and never makes one."""

import random
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from math import prod
from typing import NamedTuple

from game.advice import NextStep
from game.claims import Claim
from game.errors import InputError, Undecided
from game.tiling.attack import Attack
from game.tiling.rules import Board, Cause, Finding, Game
from game.tiling.subtasks import CONTEST_SIDE, Subtask
from hosts.blame import LostOnlyWithUs, judged_game
from hosts.player import Player
from hosts.setting import BARE, SANITIZED, SHIFTED, Limits, Output
from semantics.source import Language, Source

UNSTEADY = "its moves depend on addresses, hash seeds or memory that it never set"
_SMALL_GAMES, _MOST_NAMED_SIDES = 12, 4
MIDDLING_SIDE = 14
BLOCKS_SAMPLED = 1200
"""Of one game, so that a slow strategy's proof does not wait on a large board."""


class Doubt(NamedTuple):
    reason: str
    next_step: NextStep | None = NextStep.BE_DETERMINISTIC
    finding: Finding | None = None

    @classmethod
    def of(cls, finding: Finding) -> "Doubt":
        return cls(f"on {finding.n} x {finding.m} the sanitizers find: {finding}", NextStep.MEND_UNDEFINED, finding)


def find_doubt(source: Source, claim: Claim) -> Doubt | None:
    """Why a search of the claim, in the usual setting, may not speak for the solution as a judge would run it."""
    generator = random.Random(0)
    settings = [SANITIZED] * (source.language is Language.CPP) + [*SHIFTED, BARE]
    with Player(source) as usual:
        for setting in settings:
            try:
                other = Player(source, setting)
            except (InputError, Undecided) as reason:
                step = reason.next_step if isinstance(reason, Undecided) else None
                return Doubt(f"it could not be tried in another setting: {reason}", step)
            with other:
                is_costly = setting.bare and source.language is Language.PYTHON  # Python must start anew for each game.
                for n, m, blocks in islice(samples(claim, generator), 2 if is_costly else None):
                    play, again = usual.play_blocks(n, m, blocks), other.play_blocks(n, m, blocks)
                    if usual.doubt:
                        return Doubt(usual.doubt)
                    if again.failure and again.failure.report:
                        return Doubt.of(again.failure.report)
                    if loss := play.judged(n, m, blocks).loss:
                        return Doubt(f"it loses a game on {n} x {m} that the search won: {loss.reason}")
                    if again.failure and setting.bare:
                        return Doubt(f"without our instruments it {again.failure.what}")
                    if again.moves != play.moves:
                        return Doubt(UNSTEADY)
    return None


def find_own_loss(source: Source, claim: Claim, limits: Limits) -> Game | None:
    """A solution that our junk beats has a fault, which on other games may show without us."""
    for sample in sorted(samples(claim, random.Random(0)), key=lambda sample: len(sample.opening)):
        with suppress(LostOnlyWithUs):
            if (game := judged_game(source, *sample, limits)).loss:
                return game
    return None


def prints(source: Source, claim: Claim) -> bool:
    """Whether it writes to standard output in some seeded games."""
    with Player(source, limits=Limits(Output.FORBIDDEN)) as player:
        plays = (player.play_blocks(*sample) for sample in samples(claim, random.Random(0), BLOCKS_SAMPLED))
        return any(play.failure and play.failure.cause is Cause.OUTPUT for play in plays)


def what_was_not_tried(source: Source) -> str:
    """A remark for a proof, if `find_doubt` had to do without a guard."""
    if source.language is Language.PYTHON:
        return ""
    from hosts.cpp.launch import has_address_sanitizer

    return "" if has_address_sanitizer() else "; the address sanitizer cannot run here"


def samples(claim: Claim, generator: random.Random, most_blocks: int | None = None) -> Iterator[Attack]:
    """Games on small boards and on the largest, with inputs that are even, lopsided and constant by turns."""
    subtask = claim.subtask
    boards = generator.choices(list(islice(claim.boards(), 30)), k=_SMALL_GAMES)
    if claim.board:
        boards = boards[: 2 if claim.board[0] * claim.board[1] > MIDDLING_SIDE**2 else None]
    else:
        for limit in MIDDLING_SIDE, CONTEST_SIDE:
            side = min(limit, claim.up_to or limit)
            boards += [subtask.board_near(side, side)] * (3 if side <= MIDDLING_SIDE else 1)
    for number, board in enumerate(boards):
        yield sample(subtask, board, (len(subtask.blocks), 2, 1)[number % 3], generator, most_blocks)


def named_boards(source: Source, claim: Claim) -> list[Board]:
    """A file that treats some size apart mostly names it."""
    sides = sorted(set(map(int, re.findall(rb"\b[1-9]\d\b", source.data))), reverse=True)[:_MOST_NAMED_SIDES]
    return [board for board in product(sides, sides) if claim.holds_board(*board)]


def games_on(subtask: Subtask, lead: Attack) -> Iterator[Attack]:
    """Whole games on its board: with its opening, with each kind of block for as long as it lasts, and at random."""
    n, m, opening = lead
    supply = n * m // len(subtask.blocks) if subtask.rationed else n * m
    for start in [opening] * bool(opening) + [(block,) * supply for block in subtask.tightest_blocks]:
        yield Attack(n, m, subtask.complete(n, m, start)[: n * m])
    yield sample(subtask, (n, m), len(subtask.blocks), random.Random(0))


def sample(
    subtask: Subtask, board: Board, kinds: int, generator: random.Random, most_blocks: int | None = None
) -> Attack:
    """With up to so many kinds of block, if the subtask leaves the choice."""
    length = min(prod(board), most_blocks or prod(board))
    if subtask.rationed:
        supply = [min(each, length) for each in subtask.stock(*board)]
        return Attack(*board, tuple(generator.sample(subtask.blocks, length, counts=supply)))
    chosen = generator.sample(subtask.blocks, min(kinds, len(subtask.blocks)))
    return Attack(*board, tuple(generator.choices(chosen, k=length)))
