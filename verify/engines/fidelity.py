"""No proof about a machine counts until the real file has borne the translation out.

A fault of the translator's can hide on a branch that the seeded games do not take. So each passage that the machine can
come to must be plain, or have run in a game in which file and machine agreed, or be proved to lie in no game. To agree,
they must also read the same integers, whether or not a move shows it. None of this makes a proof: an outcome has no
verdict if all is well.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, product
from math import prod

from game.advice import NextStep
from game.claims import Claim, Verdict
from game.errors import InputError, Undecided
from game.progress import Progress, silent
from game.tiling.attack import Attack
from game.tiling.formats import MAX_SLOTS
from game.tiling.rules import Board, Cause
from game.tiling.subtasks import CONTEST_SIDE, Subtask
from hosts.blame import judged_game
from hosts.comparison import Comparison, Disagreement, require_agreement
from hosts.player import Player
from hosts.sampling import BLOCKS_SAMPLED, sample
from hosts.setting import UNOPTIMISED, Limits, Output
from proofs.checker.evidence import Kind
from semantics.execution.passages import MODULUS, marked_in, readings_in
from semantics.front_ends import translate
from semantics.machine.compiled import Runnable
from verify.engines.outcome import Outcome, Task
from verify.engines.reach import is_thin

_SMALL_SIDES = 3, 1, 4, 2, 6, 5
_LONG_BOARDS = (9, 12), (12, 9), (14, 14), (CONTEST_SIDE, 1), (1, CONTEST_SIDE), (CONTEST_SIDE, 2), (2, CONTEST_SIDE)
_GAMES_ALWAYS_COMPARED, _STEPS_TRACED = 8, 1_000_000
_KINDS = 15, 1, 2, 4
_QUICKLY_SEARCHED_SLOTS, _SEARCHED_STATES = 16, 10**7
_MOST_PRINTED = 1 << 28
_SECONDS_BEYOND_THE_CONTEST = 0.2
"""For the long game of a claim whose largest board nobody could play."""


def agree(task: Task, progress: Progress) -> Outcome:
    """On seeded games."""
    try:
        require_agreement(task.source, task.translation.require_machine(), task.claim)
    except Disagreement as disagreement:
        return _loss_behind(task, disagreement)
    return Outcome(None, "")


def cover(task: Task, seconds: float, progress: Progress) -> Outcome:
    """Try every intricate passage, and then a whole game on the largest board, for up to so many seconds."""
    try:
        if task.translation.traced and (line := (coverage := _Coverage(task)).untried_line(progress)):
            for game in coverage.unfollowed[-1:]:
                if _is_playable(task, game) and (outcome := _refuted(task, game)):
                    return outcome
            raise Undecided(
                f"line {line} ran in no game that we could find, and could not be shown to lie in none; so nothing "
                "bears its translation out",
                NextStep.REMOVE_DEAD_CODE,
            )
    except Disagreement as disagreement:
        return _loss_behind(task, disagreement)
    progress(None, "to a whole game on the largest board")
    return _long_game(task, seconds)


class _Coverage:
    def __init__(self, task: Task) -> None:
        self._task, self._untried = task, dict(task.translation.intricate)
        self.unfollowed: list[Attack] = []
        """Games in which the machine could not keep up."""
        probed = replace(task.source, data=task.translation.probed(), macros=())
        try:
            self._probed = Player(probed, UNOPTIMISED, Limits(Output.KEPT))
        except InputError:
            Player(task.source)  # If it is the file itself that does not build, say so.
            raise Undecided(
                "we could not build a copy of it that shows which code runs", NextStep.RUN_INSTEAD
            ) from None
        self._comparison = Comparison(task.source, task.translation.require_machine())
        assert task.translation.traced
        self._traced = Runnable(task.translation.traced())

    def untried_line(self, progress: Progress) -> int | None:
        with self._probed, self._comparison:
            games = map(self._comparison.affordable, _varied_games(self._task.claim))
            for game in islice(games, _GAMES_ALWAYS_COMPARED):
                self._compare(game)
            self._try(games if self._untried else ())
            while self._untried:
                line = min(self._untried.values())
                progress(None, f"to finding a game that runs line {line}")
                barred = translate(self._task.source, barred=frozenset(self._untried))
                task = Task(self._task.source, self._task.claim, barred)
                for way in _ways_to_settle(task):
                    with suppress(Undecided):
                        if (leads := way(task)) is None:
                            return None
                        if self._try(game for lead in leads for game in _games_after(lead, task.claim.subtask)):
                            break
                else:
                    return line
        return None

    def _try(self, games: Iterable[Attack]) -> bool:
        """Whether any of them runs something new. Only such a game is compared."""
        before = len(self._untried)
        for game in games:
            if marked_in(self._printed_in(game)) & self._untried.keys():
                self._compare(game)
            if not self._untried:
                break
        return len(self._untried) < before

    def _compare(self, game: Attack) -> None:
        compared = self._comparison.compare(game)
        self.unfollowed += [game] * (compared != game)
        printed = self._printed_in(compared)
        real = readings_in(printed)
        for numbers in self._traced.results(*compared, _STEPS_TRACED):
            for spot, is_reached, value in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True):
                if is_reached and spot in real and value % MODULUS not in real[spot]:
                    raise Undecided(
                        f"in a game on {game.n} x {game.m} the two read different values at line "
                        f"{self._task.translation.spots[spot]}, so we have misread that line or one before it",
                        NextStep.AVOID_MISREADING,
                    )
        for passage in marked_in(printed):
            self._untried.pop(passage, None)

    def _printed_in(self, game: Attack) -> bytes:
        return self._probed.printed_in(*game, _MOST_PRINTED)


def _varied_games(claim: Claim) -> Iterator[Attack]:
    """Small ones first. For one large board others will do too, since a passage means the same on any."""
    subtask, generator = claim.subtask, random.Random(1)
    holds = subtask.holds_board if claim.board and prod(claim.board) > _QUICKLY_SEARCHED_SLOTS else claim.holds_board
    small = [board for board in product(_SMALL_SIDES, _SMALL_SIDES) if holds(*board)] or [next(claim.boards())]
    boards = small * (len(_SMALL_SIDES) ** 2 // len(small))
    long = [board for board in _LONG_BOARDS if holds(*board)]
    for board, kinds in chain(((board, kinds) for kinds in _KINDS for board in boards), product(long, _KINDS)):
        yield sample(subtask, board, kinds, generator, BLOCKS_SAMPLED)


def _games_after(lead: Attack, subtask: Subtask) -> Iterator[Attack]:
    """A few blocks more, so that what the passage has done can show. A lead may be only a board."""
    generator, (n, m, opening) = random.Random(0), lead
    if opening and not subtask.rationed:
        more = sample(subtask, (n, m), len(subtask.blocks), generator, _QUICKLY_SEARCHED_SLOTS).opening
        yield Attack(n, m, (*opening, *more)[: n * m])
    elif opening:
        yield Attack(n, m, opening)
    for kinds in () if opening else _KINDS:
        yield sample(subtask, (n, m), kinds, generator, BLOCKS_SAMPLED)


def _ways_to_settle(barred: Task) -> list[Callable[[Task], list[Attack] | None]]:
    """Each gives None if no game comes to a barred passage, and otherwise games that may."""
    largest = barred.claim.largest
    if not barred.translation.machine:
        return []
    if largest and prod(largest) <= _QUICKLY_SEARCHED_SLOTS:
        return [_by_search, _by_induction]
    return [_by_induction, _by_search] if barred.claim.board or is_thin(barred.claim) else [_by_induction]


def _by_induction(barred: Task) -> list[Attack] | None:
    from verify.engines.inductive import induct

    outcome = induct(barred, Kind.SMT, silent)
    return None if outcome.verdict is Verdict.PROVED else list(outcome.leads)


def _by_search(barred: Task) -> list[Attack] | None:
    from hosts.guessing import written_out
    from hosts.vectorised import MachineAutomaton, TooWide
    from search.exhaustive.explore import explore

    for n, m in barred.claim.boards():
        flat = barred.translation.flat or written_out(barred.translation.require_machine(), n, m)
        if not flat or n * m > MAX_SLOTS:
            return []
        try:
            found = explore(MachineAutomaton(flat), barred.claim.subtask, n, m, max_states=_SEARCHED_STATES)
        except TooWide:
            return []
        if found.attack:
            return [found.attack]
    return None


def _long_game(task: Task, seconds: float) -> Outcome:
    """The machine would be too slow to follow it, so the referee alone judges it."""
    subtask, (n, m) = task.claim.subtask, _largest_playable(task.claim)
    is_the_largest = (n, m) == task.claim.largest or (task.claim.up_to or CONTEST_SIDE + 1) <= CONTEST_SIDE
    game = sample(subtask, (n, m), len(subtask.blocks), random.Random(2))
    limit = seconds if is_the_largest else min(seconds, _SECONDS_BEYOND_THE_CONTEST)
    with Player(task.source, limits=Limits(game_seconds=limit)) as player:
        played = player.play_blocks(*game).judged(*game)
    if played.loss and played.loss.cause is not Cause.TIME and task.claim.holds_board(n, m):
        return _refuted(task, game) or Outcome(None, "")
    cut = played.loss and played.loss.cause is Cause.TIME and is_the_largest
    return Outcome(None, f"the real file was too slow for a whole game on {n} x {m}" if cut else "")


def _largest_playable(claim: Claim) -> Board:
    if claim.board and max(claim.board) <= CONTEST_SIDE:
        return claim.board
    side = min(claim.up_to or CONTEST_SIDE, CONTEST_SIDE)
    return claim.subtask.board_near(side, side)


def _loss_behind(task: Task, disagreement: Disagreement) -> Outcome:
    """That the file loses is worth more to its author than that we have misread it."""
    if _is_playable(task, disagreement.game) and (outcome := _refuted(task, disagreement.game)):
        return outcome
    raise disagreement


def _is_playable(task: Task, game: Attack) -> bool:
    n, m, opening = game
    subtask = task.claim.subtask
    return (
        task.claim.holds_board(n, m)
        and n * m <= MAX_SLOTS
        and subtask.holds_game(n, m, subtask.complete(n, m, opening))
    )


def _refuted(task: Task, attack: Attack) -> Outcome | None:
    n, m, opening = attack
    game = judged_game(task.source, n, m, task.claim.subtask.complete(n, m, opening))
    return Outcome(Verdict.REFUTED, f"on {n} x {m}, {game.loss.reason}", game) if game.loss else None
