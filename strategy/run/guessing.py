"""Guesses, from seeded games, what it takes to write a machine out on one board. Nothing rests on the guess."""

import random
from collections import Counter
from contextlib import suppress

from game.errors import Undecided
from game.tiling.attack import Attack
from game.tiling.rules import BLOCKS
from strategy.model.flat import FlatMachine
from strategy.model.machine import Ending, Loop, Machine
from strategy.model.specialising import Guess, Point, specialised
from strategy.run.compiled import NoMove, Runnable, Values, Work

MOST_SLOTS = 64
_GAMES, _STEPS = 30, 100_000


def written_out(machine: Machine, n: int, m: int) -> FlatMachine | None:
    with suppress(Undecided, RecursionError):
        return specialised(machine, n, m, _guess(machine, n, m)) if n * m <= MOST_SLOTS else None
    return None


def failure_in(machine: Machine, attack: Attack) -> Ending | None:
    """How the machine itself fails in this game, if it does."""
    runnable = Runnable(machine)
    try:
        values = runnable.start(attack.n, attack.m, Work(_STEPS))
        for block in attack.opening:
            values = runnable.step(values, block, Work(_STEPS))[1]
    except NoMove as stop:
        return stop.ending
    return None


def _guess(machine: Machine, n: int, m: int) -> Guess:
    runnable, generator = Runnable(machine), random.Random(0)
    entries: dict[str, set[Point]] = {each.name: set() if each.args else {()} for each in machine.state}
    rounds, longest = Counter[str](), Counter[str]()

    def watch(loop: Loop, values: Values, following: Values | None) -> None:
        rounds[loop.name] += 1
        longest[loop.name] = max(longest[loop.name], rounds[loop.name])
        rounds[loop.name] *= following is not None

    for game in range(_GAMES):
        kinds = [machine.cases[game].blocks[0]] if game < len(machine.cases) else generator.sample(BLOCKS, game % 5 + 2)
        with suppress(NoMove):
            first = values = runnable.start(n, m, Work(_STEPS), watch)
            for block in generator.choices(kinds, k=n * m):
                values = runnable.step(values, block, Work(_STEPS), watch)[1]
                for name in (each.name for each in machine.state if each.args):
                    entries[name].update(point for point, _ in values[name].items() ^ first[name].items())
        rounds.clear()
    most = {name: max(count, min(2 * count, n * m)) + 1 for name, count in longest.items()}
    return Guess({name: sorted(points) for name, points in entries.items()}, most, range(-1, n * m + n + m))
