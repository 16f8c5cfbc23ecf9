"""Looks for any lost game of a claim, by searching small boards whole and playing Barchin on large ones. Never a proof.

The two take turns by a nominal cost, not by the clock, so the first loss found is the same on every machine.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, takewhile

from game.claims import Claim
from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.formats import MAX_SLOTS
from game.tiling.rules import Board
from game.tiling.subtasks import CONTEST_SIDE
from search.adversary.barchin import Barchin
from search.adversary.simplify import simplify
from search.exhaustive.explore import Exploration, TooManyStates, explore
from strategy.run.automaton import Automaton
from strategy.run.hosted import HostedAutomaton
from strategy.run.vectorised import TooWide
from strategy.source import Language

_Work = Iterator[tuple[float, Attack | None]]
"""Steps, each with its nominal cost in seconds."""

_PASSES = (0.03, 20), (0.3, 30), (3, 49), (30, 100)
"""The nominal seconds for each board, and the most slots."""
_GRACE_SECONDS = 2
_SMALLER_SECONDS = 1
_MACHINE_MOVE_SECONDS = 3e-7
_MOVE_SECONDS = {Language.CPP: 3e-6, Language.PYTHON: 5e-5}


class _TimeUp(Exception):
    pass


class Hunt:
    def __init__(
        self, hosted: HostedAutomaton, automaton: Automaton, claim: Claim, leads: Sequence[Attack] = ()
    ) -> None:
        self.automaton, self.claim = automaton, claim
        self.barchin = Barchin(hosted, claim.subtask)
        self.searched: set[Board] = set()
        """The boards on which every sequence was tried."""
        self._most_slots = MAX_SLOTS
        self._leads = [each for each in leads if claim.holds_board(each.n, each.m) and each.n * each.m <= MAX_SLOTS]
        self._move_seconds = _MOVE_SECONDS[hosted.source.language] if automaton is hosted else _MACHINE_MOVE_SECONDS

    def run(self, seconds: float, progress: Progress) -> Attack | None:
        started = time.monotonic()

        def tick(*detail: object) -> None:
            elapsed = time.monotonic() - started
            if elapsed > seconds:
                raise _TimeUp
            progress(elapsed / seconds, f"{len(self.searched)} boards searched, {self.barchin.games:,} games")

        def on_wait(busy: float) -> None:
            # A game may run past our time, to show that it is over the contest's; so may the simplifying of a loss.
            playing = self.barchin.playing
            if playing:
                self.barchin.slowest = max(self.barchin.slowest, (busy, playing))
            if time.monotonic() - started > seconds + (_GRACE_SECONDS if playing else 0):
                raise _TimeUp

        self.barchin.hosted.on_wait = on_wait
        attack = None
        searches = self._searches(tick)
        spent = {searches: 0.0, self._games(): 0.0}
        with suppress(_TimeUp):
            while spent and not attack and self.claim.board not in self.searched:
                tick()
                work = min(spent, key=spent.__getitem__)
                cost, attack = next(work, (0, None))
                spent[work] += cost
                if not cost:
                    del spent[work]
            for simpler in self._improvements(attack, searches) if attack else ():
                attack = simpler
        return attack

    def _improvements(self, attack: Attack, searches: _Work) -> Iterator[Attack]:
        """Simplify a loss, and let the search go on a little, since it may find one on a smaller board."""
        for simpler in simplify(self.barchin, self.claim, attack, self.searched):
            yield (attack := simpler)
        self._most_slots, spent = attack.n * attack.m - 1, 0.0
        while spent < _SMALLER_SECONDS and not self.barchin.hung:
            cost, smaller = next(searches, (_SMALLER_SECONDS, None))
            spent += cost
            if smaller:
                yield smaller
                yield from simplify(self.barchin, self.claim, smaller, self.searched)
                return

    def _searches(self, tick: Progress) -> _Work:
        subtask = self.claim.subtask
        state_seconds = len(subtask.blocks) * self._move_seconds
        for seconds, slots in _PASSES:
            too_big: list[Board] = []
            for n, m in list(takewhile(lambda board: board[0] * board[1] <= slots, self.claim.boards())):  # noqa: B023
                if (n, m) in self.searched or n * m > self._most_slots or any(n >= a and m >= b for a, b in too_big):
                    continue
                found: Exploration | None
                try:
                    found = explore(self.automaton, subtask, n, m, tick, max_states=int(seconds / state_seconds))
                except (TooManyStates, TooWide):
                    found = None
                if found is None or (found.attack and self.barchin.hosted.overflow):
                    too_big.append((n, m))
                    yield seconds, None
                    continue
                if not found.attack:
                    self.searched.add((n, m))
                yield found.states * state_seconds + n * m * 3e-4, found.attack

    def _games(self) -> _Work:
        for n, m, opening in self._leads:
            yield from ((1e-6, attack) for attack in (self.barchin.attempt(n, m, opening) if opening else ()))
        for turn in count():
            board = self._board(turn)
            if board is None:
                return
            for attack in self.barchin.attempt(*board):
                yield 1e-3 + board[0] * board[1] * 2e-6, attack

    def _board(self, turn: int) -> Board | None:
        if self.claim.board:
            return self.claim.board if self.claim.board[0] * self.claim.board[1] <= MAX_SLOTS else None
        if self._leads and turn % 2 == 0:
            return self._leads[turn // 2 % len(self._leads)][:2]
        longest = min(self.claim.up_to or CONTEST_SIDE, CONTEST_SIDE)
        kind = turn % 31
        # Mostly small boards, which are cheap; then middling, thin and any; and once a round the largest.
        limits = [(8, 8), (16, 16), (8, 8), (40, 40), (4, longest), (longest, 4), (longest, longest)][kind % 7]
        n, m = (int(self.barchin.random.integers(min(limit, longest))) + 1 for limit in limits)
        if kind == 9:
            n = m = longest
        subtask = self.claim.subtask
        return (max(n // 2, 1) * 2,) * 2 if subtask.rationed else (subtask.rows or n, m)
