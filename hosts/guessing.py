"""Guesses, from seeded games, what it takes to write a machine out on one board. Nothing rests on the guess."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from game.errors import Undecided
from game.tiling.attack import Attack
from game.tiling.rules import BLOCKS, Block
from semantics.machine.compiled import NoMove, Runnable, Values, Work
from semantics.machine.flat import FlatMachine
from semantics.machine.machine import Ending, Loop, Machine
from semantics.machine.specialising import Guess, Point, specialised

MOST_SLOTS = 64
_GAMES, _STEPS = 20, 100_000


def written_out(machine: Machine, n: int, m: int, missed: Sequence[Sequence[Block]] = ()) -> FlatMachine | None:
    """`missed` are games for which an earlier guess fell short."""
    with suppress(Undecided, RecursionError):
        return specialised(machine, n, m, _guess(machine, n, m, missed)) if n * m <= MOST_SLOTS else None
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


def _guess(machine: Machine, n: int, m: int, missed: Sequence[Sequence[Block]] = ()) -> Guess:
    runnable = Runnable(machine)
    entries: dict[str, set[Point]] = {each.name: set() if each.args else {()} for each in machine.state}
    rounds, longest = Counter[str](), Counter[str]()

    def watch(loop: Loop, values: Values, following: Values | None) -> None:
        rounds[loop.name] += 1
        longest[loop.name] = max(longest[loop.name], rounds[loop.name])
        rounds[loop.name] *= following is not None

    for game in *_games(machine, n * m), *missed:
        with suppress(NoMove):
            first = values = runnable.start(n, m, Work(_STEPS), watch)
            for block in game:
                values = runnable.step(values, block, Work(_STEPS), watch)[1]
                for name in (each.name for each in machine.state if each.args):
                    entries[name].update(point for point, _ in values[name].items() ^ first[name].items())
        rounds.clear()
    most = {name: max(count, min(2 * count, n * m)) + 1 for name, count in longest.items()}
    return Guess({name: sorted(points) for name, points in entries.items()}, most, range(-1, n * m + n + m))


def _games(machine: Machine, length: int) -> Iterator[list[Block]]:
    """A cursor has most to skip when its kind of block comes only at the end."""
    generator, kinds = random.Random(0), [case.blocks[0] for case in machine.cases]
    changes = [pair for pair in product(kinds, kinds) if pair[0] != pair[1]]
    yield from ([kind] * length for kind in kinds)
    for first, last in generator.sample(changes, min(len(changes), _GAMES)):
        yield [first] * (length - 1) + [last]
    for game in range(_GAMES):
        yield generator.choices(generator.sample(BLOCKS, game % 5 + 2), k=length)
