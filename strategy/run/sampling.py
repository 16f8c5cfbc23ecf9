"""Seeded games that guard a proof against what it assumes. A sample can stop a proof, and never makes one."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from typing import NamedTuple

from game.claims import Claim
from game.errors import InputError, OurFault, Undecided
from game.tiling.rules import Block, Cause, Cell, Game, is_far_outside, referee
from game.tiling.subtasks import CONTEST_SIDE
from strategy.model.flat import FlatMachine, flatten
from strategy.model.machine import Machine
from strategy.run.blame import LostOnlyWithUs, judged_game
from strategy.run.compiled import NoMove, Runnable, Work
from strategy.run.player import Player
from strategy.run.setting import BARE, SANITIZED, SHIFTED, Limits, Output
from strategy.source import Language, Source

_SMALL_GAMES = 12
_MIDDLING_SIDE = 14
_BLOCKS_COMPARED = 1200
"""Of one game, so that a slow strategy's proof does not wait on a large board."""
_ENTRIES_COMPARED, _STEPS_COMPARED = 40_000, 1_000_000
"""With lists, a block may take as long as the board is large."""
_BITS_COMPARED = 10_000
"""A game is cut short at a number this long, since one that is squared at each block would never end."""
_SHOWN_BOARDS = (3, 4), (4, 4), (2, 5), (3, 2), (2, 2), (1, 4), (4, 1), (1, 1)
_GAMES_SHOWN, _BLOCKS_SHOWN, _STEPS_SHOWN = 3, 16, 50_000


class _Sample(NamedTuple):
    n: int
    m: int
    blocks: list[Block]


def require_agreement(source: Source, machine: Machine, claim: Claim) -> None:
    """Make sure that the real file moves as its machine does."""
    flat = flatten(machine)
    runnable = None if flat else Runnable(machine)
    if runnable and max(claim.largest or (CONTEST_SIDE,)) > CONTEST_SIDE:
        claim = Claim(claim.subtask, up_to=CONTEST_SIDE)  # Its lists would be too long.
    with Player(source) as player:
        for n, m, blocks in _samples(claim, random.Random(0), _BLOCKS_COMPARED):
            if flat:
                expected = _flat_moves(flat, n, m, blocks)
            else:
                del blocks[max(_ENTRIES_COMPARED // (n * m), 1) :]
            play = player.play_blocks(n, m, blocks)
            if runnable:
                expected = _closest_moves(runnable, n, m, blocks, play.moves)
            if play.moves[: len(blocks)] == expected:
                continue
            if play.failure and play.failure.cause in (Cause.TIME, Cause.MEMORY):
                raise Undecided(f"on {n} x {m} the real file {play.failure.what}")
            turn = next(
                turn for turn, _ in enumerate(blocks) if play.moves[turn : turn + 1] != expected[turn : turn + 1]
            )
            raise OurFault(
                f"the file and its translation disagree at block {turn + 1} of a game on {n} x {m}: the file gives "
                f"{play.moves[turn : turn + 1] or 'no move'}, and the machine {expected[turn : turn + 1] or 'no move'}"
            )


def _flat_moves(machine: FlatMachine, n: int, m: int, blocks: list[Block]) -> list[Cell]:
    """It drops the blocks that it cannot follow."""
    moves = []
    for move, state in machine.game(n, m, blocks):
        moves.append(move)
        if max(map(int.bit_length, state), default=0) > _BITS_COMPARED:
            del blocks[len(moves) :]
            break
    return moves


def _closest_moves(machine: Runnable, n: int, m: int, blocks: list[Block], real: Sequence[Cell]) -> list[Cell]:
    """The machine's moves, with ties broken as the real file did. It drops the blocks that it cannot follow."""
    moves: list[Cell] = []
    is_known, works = True, [Work(_STEPS_COMPARED)]
    try:
        values = machine.start(n, m, works[0])
        for turn, block in enumerate(blocks):
            for choice in count():
                move, after = machine.step(values, block, work := Work(_STEPS_COMPARED, choice))
                if [move] == real[turn : turn + 1] or choice + 1 >= max(work.ties, default=0):
                    break
            works.append(work)
            if [move] != real[turn : turn + 1] or is_far_outside(move):
                is_known = not any(each.ties for each in works)  # We tried only some of the orders.
                moves += [move] * (is_known and not is_far_outside(move))
                break
            moves.append(move)
            values = after
    except NoMove as stop:
        is_known = stop.is_known and not any(each.ties for each in works)
    if not is_known:
        del blocks[len(moves) :]
    return moves


def shared_games(source: Source, machine: Machine, claim: Claim) -> list[Game]:
    """A few small games, or their openings, in which the real file moves as its machine does with ties in order."""
    generator, runnable, games = random.Random(0), Runnable(machine), []
    own_board = [claim.board] if claim.board and max(claim.board) <= _MIDDLING_SIDE else []
    with Player(source) as player:
        for n, m in dict.fromkeys([*own_board, *_SHOWN_BOARDS]):
            blocks, moves = generator.choices(claim.subtask.blocks, k=min(n * m, _BLOCKS_SHOWN)), []
            with suppress(NoMove):
                values = runnable.start(n, m, Work(_STEPS_SHOWN))
                for block in blocks:
                    move, values = runnable.step(values, block, Work(_STEPS_SHOWN))
                    moves.append(move)
            loss = referee(n, m, blocks, moves).loss
            real = player.play_blocks(n, m, blocks[: loss.turn if loss else None]).moves if moves else []
            length = next((turn for turn, move in enumerate(real) if move != moves[turn]), len(real))
            games += [referee(n, m, blocks[:length], moves[:length])] * (length > 0)
    games.sort(key=lambda game: (not claim.holds_board(game.n, game.m), len(game.moves) < game.n * game.m))
    return games[:_GAMES_SHOWN]


def find_doubt(source: Source, claim: Claim) -> str | None:
    """Why a search of the claim, in the usual setting, may not speak for the solution as a judge would run it."""
    generator = random.Random(0)
    settings = [SANITIZED] * (source.language is Language.CPP) + [*SHIFTED, BARE]
    with Player(source) as usual:
        for setting in settings:
            try:
                other = Player(source, setting)
            except (InputError, Undecided) as reason:
                return f"it could not be tried in another setting: {reason}"
            with other:
                is_costly = setting.bare and source.language is Language.PYTHON  # Python must start anew for each game.
                for n, m, blocks in islice(_samples(claim, generator), 2 if is_costly else None):
                    play, again = usual.play_blocks(n, m, blocks), other.play_blocks(n, m, blocks)
                    if usual.doubt:
                        return usual.doubt
                    if again.failure and again.failure.report:
                        return f"on {n} x {m} the sanitizers find: {again.failure.report}"
                    if loss := play.judged(n, m, blocks).loss:
                        return f"it loses a game on {n} x {m} that the search won: {loss.reason}"
                    if again.failure and setting.bare:
                        return f"without our instruments it {again.failure.what}"
                    if again.moves != play.moves:
                        return "its moves depend on addresses, hash seeds or memory that it never set"
    return None


def find_own_loss(source: Source, claim: Claim, limits: Limits) -> Game | None:
    """A solution that our junk beats has a fault, which on other games may show without us."""
    for sample in sorted(_samples(claim, random.Random(0)), key=lambda sample: len(sample.blocks)):
        with suppress(LostOnlyWithUs):
            if (game := judged_game(source, *sample, limits)).loss:
                return game
    return None


def prints(source: Source, claim: Claim) -> bool:
    """Whether it writes to standard output in some seeded games."""
    with Player(source, limits=Limits(Output.FORBIDDEN)) as player:
        plays = (player.play_blocks(*sample) for sample in _samples(claim, random.Random(0), _BLOCKS_COMPARED))
        return any(play.failure and play.failure.cause is Cause.OUTPUT for play in plays)


def what_was_not_tried(source: Source) -> str:
    """A remark for a proof, if `find_doubt` had to do without a guard."""
    if source.language is Language.PYTHON:
        return ""
    from strategy.run.cpp.launch import has_address_sanitizer

    return "" if has_address_sanitizer() else "; the address sanitizer cannot run here"


def _samples(claim: Claim, generator: random.Random, most_blocks: int | None = None) -> Iterator[_Sample]:
    """Games on small boards and on the largest, with inputs that are even, lopsided and constant by turns."""
    subtask = claim.subtask
    boards = generator.choices(list(islice(claim.boards(), 30)), k=_SMALL_GAMES)
    if claim.board:
        boards = boards[: 2 if claim.board[0] * claim.board[1] > _MIDDLING_SIDE**2 else None]
    else:
        for limit in _MIDDLING_SIDE, CONTEST_SIDE:
            side = min(limit, claim.up_to or limit)
            side -= side % 2 if subtask.rationed else 0
            boards += [(subtask.rows or side, side)] * (3 if side <= _MIDDLING_SIDE else 1)
    for number, (n, m) in enumerate(boards):
        length = min(n * m, most_blocks or n * m)
        if subtask.rationed:
            supply = [min(each, length) for each in subtask.stock(n, m)]
            yield _Sample(n, m, generator.sample(subtask.blocks, length, counts=supply))
        else:
            kinds = generator.sample(subtask.blocks, (len(subtask.blocks), 2, 1)[number % 3])
            yield _Sample(n, m, generator.choices(kinds, k=length))
