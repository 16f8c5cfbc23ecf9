"""Seeded games of a machine on small boards. A clause is worth trying only if it is true at every moment of them."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import NamedTuple

from game.claims import Claim
from game.errors import Undecided
from game.tiling.attack import Attack
from game.tiling.rules import Block, Board, Cell, Grid, square
from proofs.obligations.duties import DUE, FREE_IN_LINE
from proofs.obligations.facts import TURN
from semantics.machine.compiled import Lookup, NoMove, Runnable, Table, Values, Work, compiled
from semantics.machine.machine import Loop, M, Machine, N
from semantics.machine.terms import TRUE, Term
from semantics.machine.text import FILLED

TALL, WIDE = (9, 2), (2, 9)
"""On these, a number that counts rows is easily told from one that counts columns."""

_BOARDS = [*list(product(range(1, 6), range(1, 6))) * 4, *[TALL, WIDE] * 3, *product((3, 6, 8), (3, 7)), (6, 6), (8, 8)]
_STEPS_A_BLOCK = 20_000
_MOST_BITS = 60


class Failed(Undecided):
    """A game went wrong, so no invariant exists."""

    def __init__(self, what: str, attack: Attack, strays: bool) -> None:
        super().__init__(f"in a game on {attack.n} x {attack.m}, {what}")
        self.attack, self.strays = attack, strays


class Round(NamedTuple):
    before: Values
    after: Values


@dataclass
class Samples:
    moments: dict[str, list[Values]] = field(default_factory=lambda: defaultdict(list))
    """By point."""
    rounds: dict[str, list[Round]] = field(default_factory=lambda: defaultdict(list))
    """By point: from one moment there to the next."""
    moves: list[Cell] = field(default_factory=list)
    """One for each round of `DUE`."""


def sample(machine: Machine, claim: Claim, region: Term = TRUE) -> tuple[Samples, Samples]:
    """Games to learn from, and games on any board of the region.

    They are the same unless the strategy goes wrong outside the claim: what holds of all boards is simpler to prove.
    """
    runnable, generator, groups = Runnable(machine), random.Random(0), block_groups(machine, claim)
    anywhere, within, has_failed = Samples(), Samples(), False
    games = [(board, groups) for board in _BOARDS] + [(board, [each]) for board in (TALL, WIDE) for each in groups]
    is_in_region = compiled([region])
    for board, kinds in (each for each in games if is_in_region({N.name: each[0][0], M.name: each[0][1]})[0]):
        try:
            _play(machine, runnable, board, varied_blocks(kinds, generator), anywhere)
        except Failed:
            if claim.holds_board(*board):
                raise
            has_failed = True
    if not has_failed:
        return anywhere, anywhere
    own = [(claim.subtask.rows or n, n if claim.subtask.rationed else m) for n, m in _BOARDS]
    own = [(n, m) for n, m in own if is_in_region({N.name: n, M.name: m})[0]]
    for n, m in [each for each in own if claim.holds_board(*each)] or [next(claim.boards())]:
        if n * m > _STEPS_A_BLOCK:
            raise Undecided("it goes wrong on small boards, and the claim's is too large to learn from")
        _play(machine, runnable, (n, m), varied_blocks(groups, generator), within)
    return within, anywhere


def block_groups(machine: Machine, claim: Claim) -> list[list[Block]]:
    return [kept for case in machine.cases if (kept := [each for each in case.blocks if each in claim.subtask.blocks])]


def varied_blocks(groups: list[list[Block]], generator: random.Random) -> Iterator[Block]:
    """Lopsided, and changing now and then, so that the cursors of a strategy meet in every way."""
    while True:
        weights = [generator.random() ** 3 for _ in groups]
        for group in generator.choices(groups, weights, k=generator.randint(2, 30)):
            yield generator.choice(group)


def fault_of(grid: Grid, block: Block, move: Cell) -> str | None:
    """What the induction does not allow. The grid is left as it was."""
    if objection := grid.objection(move):
        return objection
    grid.place(block, move)
    is_exposing = any(map(grid.is_exposed, grid.windows_touching(move)))
    for y, x in square(move):
        grid.colours[y][x] = None
    return "leaves a window exposed" if is_exposing else None


def _ghosts(board: Board, filled: Table) -> Values:
    def free_in_line(axis: int, at: tuple[int, ...]) -> int:
        return board[1 - axis] - sum(slot[axis] == at[0] for slot in filled)

    counts = {each.name: Lookup(partial(free_in_line, axis)) for axis, each in enumerate(FREE_IN_LINE)}
    return {FILLED: filled, TURN.name: len(filled), **counts}


def _play(machine: Machine, runnable: Runnable, board: Board, blocks: Iterator[Block], samples: Samples) -> None:
    (n, m), played, case = board, list[Block](), "init"
    names = {block: case.name for case in machine.cases for block in case.blocks}

    def watch(loop: Loop, values: Values, following: Values | None) -> None:
        samples.moments[point := f"{loop.name}.{case}"].append(moment := dict(values))
        if following is not None:
            samples.rounds[point].append(Round(moment, moment | following))

    def fail(what: str, strays: bool = False) -> Failed:
        return Failed(what, Attack(n, m, tuple(played)), strays)

    grid = Grid(n, m)
    try:
        values = runnable.start(n, m, Work(50 * _STEPS_A_BLOCK), watch) | _ghosts(board, Table())
        for _ in range(n * m):
            if any(type(value) is int and value.bit_length() > _MOST_BITS for value in values.values()):
                return
            samples.moments[DUE].append(values)
            played.append(block := next(blocks))
            case = names[block]
            move, after = runnable.step(values, block, Work(_STEPS_A_BLOCK + 20 * n * m, 7 * len(played)), watch)
            if fault := fault_of(grid, block, move):
                raise fail(f"move {len(played)} {fault}")
            grid.place(block, move)
            after |= _ghosts(board, Table({**values[FILLED], (move[0] // 2, move[1] // 2): 1}))
            samples.rounds[DUE].append(Round(values, after))
            samples.moves.append(move)
            values = after
    except NoMove as stop:
        raise fail(str(stop), bool(stop.ending) and not stop.is_known) from None
