"""A Barchin for boards too big to search. It only proposes games: the plain referee judges them later.

It plays a varied input and surveys the finished grid for windows that were exposed on the way. A strategy is
deterministic, so the same opening exposes the window again, and a block that is black in all its uncovered cells,
repeated, then wins by force. With all 15 blocks there always is one. With fewer there may not be, and Barchin climbs
instead: it changes the block that saved the blackest window, and keeps the change if the window gets no whiter.
"""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from game.tiling.attack import Attack
from game.tiling.rules import BLOCKS, Block
from game.tiling.subtasks import Subtask
from hosts.automaton import Integers
from hosts.hosted import HostedAutomaton
from search.adversary.survey import TILES, Threat, won_game

_CLIMBS = 12


class Input(NamedTuple):
    n: int
    m: int
    blocks: Integers

    @property
    def attack(self) -> Attack:
        return Attack(self.n, self.m, tuple(BLOCKS[number] for number in self.blocks.tolist()))


class Barchin:
    def __init__(self, hosted: HostedAutomaton, subtask: Subtask, seed: int = 0) -> None:
        self.hosted, self.subtask = hosted, subtask
        self.random = np.random.default_rng(seed)
        self.allowed = np.array([BLOCKS.index(block) for block in subtask.blocks])
        self.games = self.blocks_played = 0
        self.slowest: tuple[float, Input | None] = 0.0, None
        self.largest = 0, 0
        self.playing: Input | None = None
        self.hung = False

    def attempt(self, n: int, m: int, opening: Sequence[Block] = ()) -> Iterator[Attack | None]:
        """Play one fresh input and what follows from it, yielding after each game."""
        blocks = self.varied(n, m)
        if opening:
            blocks[: len(opening)] = list(map(BLOCKS.index, opening))
            blocks = self._rationed(blocks)
        best = self.survey(n, m, blocks)
        for _ in range(_CLIMBS if n * m <= 400 else 2):
            if not isinstance(best, Threat):
                break
            if (changed := self._press(n, m, blocks, best)) is None:
                break
            yield None
            result = self.survey(n, m, changed)
            if isinstance(result, Attack) or (result and result.black_cells >= best.black_cells):
                blocks, best = changed, result
        yield best if isinstance(best, Attack) else None

    def varied(self, n: int, m: int) -> Integers:
        count, random = n * m, self.random
        kinds = len(self.allowed)
        style = random.choice(["uniform", "skewed", "runs", "pattern", "end game"])
        picks = random.integers(kinds, size=count)
        if style == "skewed":
            picks = random.choice(kinds, count, p=random.dirichlet(np.full(kinds, 0.3)))
        elif style == "runs":
            length = random.choice([2, n, m, m - 1, m + 1, count // 4])
            picks = picks[(random.random(count) < 1 / max(length, 2)).cumsum() % count]
        elif style == "pattern":
            picks = np.resize(picks[: random.integers(1, 6)], count)
        elif style == "end game":
            opening = max(count - int(random.integers(1, 3 * max(n, m) + 1)), 0)
            picks[:opening] = random.choice(picks[:2], opening)
        return self._rationed(self.allowed[picks])

    def survey(self, n: int, m: int, blocks: Integers) -> Attack | Threat | None:
        """Play a game, and find its loss or else its worst threat."""
        given = self.playing = Input(n, m, blocks.copy())
        play = self.hosted.play(n, m, blocks.tolist())
        self.playing, self.largest = None, max(self.largest, (n, m), key=prod)
        self.games += 1
        self.blocks_played += n * m
        self.note_time(play.seconds, given)
        self.hung |= bool(play.failure and play.failure.hung)
        game = won_game(n, m, blocks, play)
        return game.worst_threat() if game else given.attack

    def note_time(self, seconds: float, given: Input) -> None:
        if seconds > self.slowest[0]:
            self.slowest = seconds, given

    def _press(self, n: int, m: int, blocks: Integers, threat: Threat) -> Integers | None:
        """None if no block is black in any of the window's open cells."""
        black_in = np.array([TILES[self.allowed, 2 * (y % 2) + x % 2] for y, x in threat.open_cells])
        finishing, helpful = self.allowed[black_in.all(axis=0)], self.allowed[black_in.any(axis=0)]
        if not len(helpful):
            return None
        changed = blocks.copy()
        if len(finishing) and not self.subtask.rationed:
            changed[threat.exposed_at + 1 :] = finishing[-1]
        elif self.random.random() < 0.5:
            changed[threat.exposed_at + 1 :] = self.random.choice(
                finishing if len(finishing) else helpful, n * m - threat.exposed_at - 1
            )
        else:
            turn = threat.saved_at if self.random.random() < 0.7 else self.random.integers(threat.saved_at + 1)
            changed[turn] = self.random.choice(helpful)
        return self._rationed(changed)

    def _rationed(self, blocks: Integers) -> Integers:
        """Swap blocks that come after their supply has run out for those that are left over."""
        if not self.subtask.rationed:
            return blocks
        supply = len(blocks) // len(self.allowed)
        places = [np.flatnonzero(blocks == number) for number in self.allowed]
        surplus = np.concatenate([found[supply:] for found in places])
        blocks[surplus] = self.random.permutation(
            self.allowed.repeat([max(supply - len(found), 0) for found in places])
        )
        return blocks
