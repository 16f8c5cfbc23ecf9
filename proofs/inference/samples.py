"""Seeded games of a machine on small boards. A clause is worth trying only if it is true at every moment of them."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from game.claims import Claim
from game.errors import Undecided
from game.tiling.attack import Attack
from game.tiling.rules import Block, Board, Cell, Grid
from proofs.inference.forms import loops_in
from proofs.inference.playing import EXPOSES, Supply, block_groups, fault_of, varied_blocks
from proofs.obligations.duties import DUE, FREE_IN_LINE
from proofs.obligations.facts import TURN, WHITES
from semantics.machine.compiled import Lookup, NoMove, Runnable, Table, Values, Work, compiled
from semantics.machine.machine import Loop, M, Machine, N
from semantics.machine.specialising import Point
from semantics.machine.terms import TRUE, Bounds, Term, all_of, between
from semantics.machine.text import BLACK, FILLED

TALL, WIDE = (9, 2), (2, 9)
"""On these, a number that counts rows is easily told from one that counts columns."""

_BOARDS = [*list(product(range(1, 6), range(1, 6))) * 4, *[TALL, WIDE] * 3, *product((3, 6, 8), (3, 7)), (6, 6), (8, 8)]
_EVEN_SQUARES = [(side, side) for side in (2, 4, 6, 4, 6, 8)] * 4
_STEPS_A_BLOCK = 20_000
_MOST_BITS = 60


class Failed(Undecided):
    """A game went wrong, so no invariant exists."""

    def __init__(self, what: str, attack: Attack, strays: bool = False, only_exposes: bool = False) -> None:
        super().__init__(f"in a game on {attack.n} x {attack.m}, {what}")
        self.attack, self.strays, self.only_exposes = attack, strays, only_exposes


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
    is_rationed: bool = False
    """Whether they are all games of subtask 2."""


def sample(machine: Machine, claim: Claim, region: Term = TRUE, by_colours: bool = False) -> tuple[Samples, Samples]:
    """Games to learn from, and games that show how the file lays out its board.

    What holds of more games is simpler to prove. So the first are any games, unless the strategy goes wrong in one that
    is not the claim's. Then they are the subtask's, or failing that the claim's own.
    """
    subtask, generator, groups = claim.subtask, random.Random(0), block_groups(machine, claim)
    named = [term for loop in loops_in(*machine.routines) for _, term in loop.names]
    runnable, is_in_region = Runnable(machine, named), compiled([region])

    def within(boards: Iterable[Board]) -> list[Board]:
        return [(n, m) for n, m in boards if is_in_region({N.name: n, M.name: m})[0]]

    def played(games: Iterable[tuple[Board, Iterator[Block]]]) -> tuple[Samples, bool]:
        samples, is_faultless = Samples(), True
        for board, blocks in games:
            try:
                _play(machine, runnable, board, blocks, by_colours, samples)
            except Failed as failure:
                if claim.holds_board(*board) and subtask.holds_game(*board, subtask.complete(*failure.attack)):
                    raise
                is_faultless = False
        return samples, is_faultless

    def of_subtask(boards: Iterable[Board]) -> Iterator[tuple[Board, Iterator[Block]]]:
        return ((board, Supply(subtask, board).instead_of(varied_blocks(groups, generator))) for board in boards)

    kinds = [(board, groups) for board in within(_BOARDS)] + [
        (b, [each]) for b in within([TALL, WIDE]) for each in groups
    ]
    anywhere, is_faultless = played((board, varied_blocks(each, generator)) for board, each in kinds)
    if is_faultless:
        return anywhere, anywhere
    boards = within(_EVEN_SQUARES if subtask.rationed else ((subtask.rows or n, m) for n, m in _BOARDS))
    own, is_faultless = played(of_subtask(boards)) if subtask.rationed or subtask.rows else (anywhere, False)
    if not is_faultless:
        boards = [each for each in boards if claim.holds_board(*each)] or [next(claim.boards())]
        if prod(boards[0]) > _STEPS_A_BLOCK:
            raise Undecided("it goes wrong on small boards, and the claim's is too large to learn from")
        own, _ = played(of_subtask(boards))
    own.is_rationed = subtask.rationed
    return own, own if subtask.rationed else anywhere


def plausible(variable: Term, samples: Samples) -> Bounds:
    """The range of its type, as far as the games show it: a truth, or 32 or 64 bits."""
    held = [
        each[variable.name] for moments in samples.moments.values() for each in moments[::9] if variable.name in each
    ]
    numbers = {x for each in held for x in (each.values() if variable.args else [each])}
    half = 1 << (31 if max(map(abs, numbers), default=0) <= 1 << 31 else 63)
    return (0, 1) if numbers <= {0, 1} and 1 in numbers else (-half, half - 1)


def lifelike(variable: Term, entry: Term, samples: Samples) -> Term:
    """That the entry is as near to the board's rows or columns as that variable is in all the games, if it is."""
    moments = [each for moments in samples.moments.values() for each in moments[::9] if variable.name in each]
    held = [(x, at) for at in moments for x in (at[variable.name].values() if variable.args else [at[variable.name]])]
    excesses = {side: max((x - at[side.name] for x, at in held), default=0) for side in (N, M)}
    least = min([0, *(x for x, _ in held)])
    return all_of(
        between(least, entry, side + excess) for side, excess in excesses.items() if excess < 2 and least > -3
    )


def _ghosts(board: Board, placed: dict[Point, Block], whites: Sequence[int]) -> Values:
    def free_in_line(axis: int, at: Point) -> int:
        return board[1 - axis] - sum(slot[axis] == at[0] for slot in placed)

    def is_black(tile: int, at: Point) -> int:
        return at in placed and placed[at][tile]

    ghosts: Values = {FILLED: Table(dict.fromkeys(placed, 1)), TURN.name: len(placed)}
    ghosts |= {each.name: Lookup(partial(free_in_line, axis)) for axis, each in enumerate(FREE_IN_LINE)}
    ghosts |= {name: Lookup(partial(is_black, tile)) for tile, name in enumerate(BLACK)}
    return ghosts | {each.name: count for each, count in zip(WHITES, whites, strict=True)}


def _play(
    machine: Machine, runnable: Runnable, board: Board, blocks: Iterator[Block], by_colours: bool, samples: Samples
) -> None:
    (n, m), played, case = board, list[Block](), "init"
    names = {block: case.name for case in machine.cases for block in case.blocks}

    def watch(loop: Loop, values: Values, following: Values | None) -> None:
        samples.moments[point := f"{loop.name}.{case}"].append(moment := dict(values))
        if following is not None:
            samples.rounds[point].append(Round(moment, moment | following))

    grid, placed, whites = Grid(n, m), dict[Point, Block](), [0] * len(WHITES)
    try:
        values = runnable.start(n, m, Work(50 * _STEPS_A_BLOCK), watch) | _ghosts(board, placed, whites)
        for _ in range(n * m):
            if any(type(value) is int and value.bit_length() > _MOST_BITS for value in values.values()):
                return
            samples.moments[DUE].append(values)
            played.append(block := next(blocks))
            case = names[block]
            move, after = runnable.step(values, block, Work(_STEPS_A_BLOCK + 20 * n * m, 7 * len(played)), watch)
            if fault := fault_of(grid, block, move, by_colours):
                raise Failed(f"move {len(played)} {fault}", Attack(n, m, tuple(played)), only_exposes=fault == EXPOSES)
            grid.place(block, move)
            placed = placed | {(move[0] // 2, move[1] // 2): block}
            whites = [count + 1 - tile for count, tile in zip(whites, block, strict=True)]
            after |= _ghosts(board, placed, whites)
            samples.rounds[DUE].append(Round(values, after))
            samples.moves.append(move)
            values = after
    except NoMove as stop:
        raise Failed(str(stop), Attack(n, m, tuple(played)), bool(stop.ending) and not stop.is_known) from None
