"""Plays games on the real file and on its machine, which must move alike. That can stop a proof, but not make one."""

import random
from collections.abc import Sequence
from contextlib import suppress

from game.advice import NextStep
from game.claims import Claim
from game.errors import OurFault, Undecided
from game.tiling.attack import Attack
from game.tiling.rules import Block, Cause, Cell, Game, is_far_outside, referee
from game.tiling.subtasks import CONTEST_SIDE
from hosts.player import Player
from hosts.sampling import BLOCKS_SAMPLED, MIDDLING_SIDE, named_boards, sample, samples
from semantics.machine.compiled import NoMove, Runnable, Work
from semantics.machine.flat import FlatMachine, flatten
from semantics.machine.machine import Machine
from semantics.source import Source

_ENTRIES_COMPARED, _STEPS_COMPARED = 40_000, 1_000_000
"""With lists, a block may take as long as the board is large."""
_BITS_COMPARED = 10_000
"""A game is cut short at a number this long, since one that is squared at each block would never end."""
_BLOCKS_IF_NAMED = 2
_SHOWN_BOARDS = (3, 4), (4, 4), (2, 5), (3, 2), (2, 2), (1, 4), (4, 1), (1, 1)
_GAMES_SHOWN, _BLOCKS_SHOWN, _STEPS_SHOWN = 3, 16, 50_000


class Disagreement(OurFault):
    game: Attack


class Comparison(Player):
    def __init__(self, source: Source, machine: Machine) -> None:
        super().__init__(source)
        self._machine = flatten(machine) or Runnable(machine)

    def affordable(self, game: Attack) -> Attack:
        """As much of it as is quick to compare."""
        most = BLOCKS_SAMPLED if isinstance(self._machine, FlatMachine) else _ENTRIES_COMPARED // (game.n * game.m)
        return game._replace(opening=game.opening[: max(most, 1)])

    def compare(self, game: Attack) -> Attack:
        """The part that could be compared. Raises `Disagreement`."""
        n, m, blocks = game.n, game.m, list(game.opening)
        if isinstance(self._machine, FlatMachine):
            expected = _flat_moves(self._machine, n, m, blocks)
        play = self.play_blocks(n, m, blocks)
        if isinstance(self._machine, Runnable):
            expected = _closest_moves(self._machine, n, m, blocks, play.moves)
        if play.moves[: len(blocks)] == expected:
            return game._replace(opening=tuple(blocks))
        cause = play.failure.cause if play.failure else None
        if play.failure and (cause is Cause.TIME or (cause is Cause.MEMORY and max(n, m) > CONTEST_SIDE)):
            raise Undecided(f"on {n} x {m} the real file {play.failure.what}", NextStep.SHRINK_BOARD)
        turn = next(turn for turn, _ in enumerate(blocks) if play.moves[turn : turn + 1] != expected[turn : turn + 1])
        disagreement = Disagreement(
            f"the file and its translation disagree at block {turn + 1} of a game on {n} x {m}: the file gives "
            f"{play.moves[turn : turn + 1] or 'no move'}, and the machine {expected[turn : turn + 1] or 'no move'}"
        )
        disagreement.game = game
        raise disagreement


def require_agreement(source: Source, machine: Machine, claim: Claim) -> None:
    if not machine.is_flat and max(claim.largest or (CONTEST_SIDE,)) > CONTEST_SIDE:
        claim = Claim(claim.subtask, up_to=CONTEST_SIDE)  # Its lists would be too long.
    with Comparison(source, machine) as comparison:
        for game in samples(claim, generator := random.Random(0), BLOCKS_SAMPLED):
            comparison.compare(comparison.affordable(game))
        for board in named_boards(source, claim):
            comparison.compare(sample(claim.subtask, board, len(claim.subtask.blocks), generator, _BLOCKS_IF_NAMED))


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
            move, after, work = machine.towards(
                values, block, real[turn] if turn < len(real) else None, _STEPS_COMPARED
            )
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
    own_board = [claim.board] if claim.board and max(claim.board) <= MIDDLING_SIDE else []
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
