"""Looks for any lost game of a claim. Never a proof.

It searches small boards whole, searches the end of the game on larger ones, and plays Barchin on any. The three take
turns by a nominal cost, not by the clock, so the first loss found is the same on every machine.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, product, takewhile
from math import log

from game.claims import Claim
from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.formats import MAX_SLOTS
from game.tiling.rules import BLOCKS, Block, Board
from game.tiling.subtasks import CONTEST_SIDE
from hosts.automaton import Automaton
from hosts.hosted import HostedAutomaton
from hosts.sampling import named_boards
from hosts.vectorised import TooWide
from search.adversary.barchin import Barchin
from search.adversary.simplify import simplify
from search.exhaustive.explore import TooManyStates, explore
from semantics.source import Language

_Work = Iterator[tuple[float, Attack | None]]
"""Steps, each with its nominal cost in seconds."""

_PASSES = (0.03, 20), (0.3, 30), (3, 49), (30, 100)
"""The nominal seconds for each board, and the most slots."""
_ENDING_PASSES = (0.3, 30), (3, 49), (30, 100)
"""The same for each opening."""
_TURN_OF_NAMED_BOARDS = 8
_GRACE_SECONDS = 2
_SMALLER_SECONDS = 1
_MACHINE_MOVE_SECONDS = 3e-7
_MOVE_SECONDS = {Language.CPP: 3e-6, Language.PYTHON: 5e-5}


class _TimeUp(Exception):
    pass


class Hunt:
    def __init__(
        self, hosted: HostedAutomaton, automaton: Automaton, claim: Claim, leads: Sequence[Attack] = (), seed: int = 0
    ) -> None:
        self.automaton, self.claim = automaton, claim
        self.barchin = Barchin(hosted, claim.subtask, seed)
        self.searched: set[Board] = set()
        """The boards on which every sequence was tried."""
        self._most_slots = MAX_SLOTS
        self._leads = [each for each in leads if claim.holds_board(each.n, each.m) and each.n * each.m <= MAX_SLOTS]
        move_seconds = _MOVE_SECONDS[hosted.source.language] if automaton is hosted else _MACHINE_MOVE_SECONDS
        self._state_seconds = len(claim.subtask.blocks) * move_seconds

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
                self.barchin.note_time(busy, playing)
            if time.monotonic() - started > seconds + (_GRACE_SECONDS if playing else 0):
                raise _TimeUp

        self.barchin.hosted.on_wait = on_wait
        attack = None
        searches = self._searches(tick)
        spent = {searches: 0.0, self._games(): 0.0, self._endings(tick): 0.0}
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
        for seconds, slots in _PASSES:
            too_big: list[Board] = []
            if self.claim.board:  # Its search may take all the time there is, so some games go first.
                yield seconds / 100, None
            for n, m in self._boards(slots):
                if (n, m) in self.searched or n * m > self._most_slots or any(n >= a and m >= b for a, b in too_big):
                    continue
                cost, attack, is_whole = self._explore(n, m, (), seconds, tick)
                if not is_whole:
                    too_big.append((n, m))
                elif not attack:
                    self.searched.add((n, m))
                yield cost, attack

    def _endings(self, tick: Progress) -> _Work:
        """Some faults show only once one kind of block has used up its good slots, such as those on the rim."""
        subtask = self.claim.subtask
        # With all the blocks any exposed window loses, and Barchin sees those. With one, a board has only one game.
        if len(subtask.blocks) in (1, len(BLOCKS)):
            return
        firsts = subtask.tightest_blocks
        for seconds, slots in _ENDING_PASSES:
            depth = int(log(seconds / self._state_seconds, len(subtask.blocks)))
            for (n, m), first in product(self._boards(slots), firsts):
                if n * m > 2 * depth and (n, m) not in self.searched and (min(n, m) > 2 or subtask.rows):
                    run = [first] * (n * m // len(firsts) if subtask.rationed else n * m)
                    opening = subtask.complete(n, m, run)[: n * m - depth]
                    yield self._explore(n, m, opening, seconds, tick)[:2]

    def _boards(self, most_slots: int) -> list[Board]:
        return list(takewhile(lambda board: board[0] * board[1] <= most_slots, self.claim.boards()))

    def _explore(
        self, n: int, m: int, opening: Sequence[Block], seconds: float, tick: Progress
    ) -> tuple[float, Attack | None, bool]:
        """The nominal cost, any loss, and whether the search came to its end."""
        most = int(seconds / self._state_seconds)
        try:
            found = explore(self.automaton, self.claim.subtask, n, m, tick, opening=opening, max_states=most)
        except (TooManyStates, TooWide):
            return seconds, None, False
        if found.attack and self.barchin.hosted.overflow:
            return seconds, None, False
        # After an opening, most states are in the last layer, from which no move is made; and such searches are many.
        per_state, per_slot = (self._state_seconds / 4, 1.2e-3) if opening else (self._state_seconds, 3e-4)
        return found.states * per_state + n * m * per_slot, found.attack, True

    def _games(self) -> _Work:
        for n, m, opening in self._leads:
            yield from ((1e-6, attack) for attack in (self.barchin.attempt(n, m, opening) if opening else ()))
        named = named_boards(self.barchin.hosted.source, self.claim)
        for turn in count():
            board = self._board(turn)
            if board is None:
                return
            for n, m in [board, *(named if turn == _TURN_OF_NAMED_BOARDS else ())]:
                for attack in self.barchin.attempt(n, m):
                    yield 1e-3 + n * m * 2e-6, attack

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
        return self.claim.subtask.board_near(n, m)
