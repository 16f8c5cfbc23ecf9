"""A whole game on one board as formulas, down to the colour of each cell.

The only unknowns are the tiles of the N*M blocks, and every move is a term over them. So a model is a losing input.

A solver is slow to see what one turn leaves for the next, so the game may be cut at any turn by a *lemma* about the
situation there. One stretch of turns must establish the lemma, and the next starts from any situation that meets it.
The stretches cover every game whatever the lemmas say, so those need no trust.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product

from game.advice import NextStep
from game.errors import Undecided
from game.tiling.attack import Attack
from game.tiling.rules import Block, Cell, square
from game.tiling.subtasks import Subtask
from proofs.obligations.lemmas import Lemma, filled, numbers, white
from proofs.obligations.obligation import Model, Obligation
from proofs.obligations.premises import is_allowed_block, is_block
from semantics.machine.flat import FlatMachine
from semantics.machine.machine import TILES
from semantics.machine.terms import (
    FALSE,
    TRUE,
    Term,
    all_of,
    any_of,
    as_integer,
    between,
    boolean,
    equal,
    integer,
    lift,
    substitute,
    walk,
)

MAX_SLOTS = 64

_Situation = dict[Term, Term]
"""What each term of a lemma's vocabulary stands for."""


def require_unrollable(n: int, m: int) -> None:
    if n * m > MAX_SLOTS:
        raise Undecided(f"unrolling takes boards of at most {MAX_SLOTS} slots", NextStep.DROP_UNROLL)


def unrolled(machine: FlatMachine, subtask: Subtask, n: int, m: int, lemmas: Mapping[int, Lemma]) -> list[Obligation]:
    """`lemmas` go by the number of blocks played."""
    require_unrollable(n, m)
    game = _Game(machine, subtask, n, m)
    for turn, lemma in lemmas.items():
        is_foreign = any(term.name for term in walk([lemma.formula], {*game.numbers, *game.grid}))
        if is_foreign or len(lemma.bounds) != len(game.numbers) or not 0 < turn < n * m:
            raise Undecided("a lemma is not about a situation of this game")
    cuts = [0, *sorted(lemmas), n * m]
    return [game.stretch(first, last, lemmas.get(first), lemmas.get(last)) for first, last in pairwise(cuts)]


def attack_from(model: Model, n: int, m: int) -> Attack:
    """The model must be of a game with no cut."""
    return Attack(n, m, tuple(Block(*(model.get(tile.name, 0) for tile in _tiles(turn))) for turn in range(n * m)))


def _tiles(turn: int) -> list[Term]:
    return [boolean(f"block{turn + 1}.{tile.name}") for tile in TILES]


class _Game:
    def __init__(self, machine: FlatMachine, subtask: Subtask, n: int, m: int) -> None:
        self.machine, self.subtask, self.n, self.m = machine, subtask, n, m
        self.slots = list(product(range(0, 2 * n, 2), range(0, 2 * m, 2)))
        self.numbers = numbers(machine, subtask)
        self.stock = self.numbers[len(machine.state) :]
        self.grid = [each for slot in self.slots for each in (filled(slot), *map(white, square(slot)))]

    def stretch(self, first: int, last: int, before: Lemma | None, after: Lemma | None) -> Obligation:
        now, raises = (self.any_situation(before), FALSE) if before else self.start()
        premises, losses = [self.holds(before, now) if before else TRUE], [raises]
        for tiles in map(_tiles, range(first, last)):
            premises.append(is_allowed_block(tiles, self.subtask))
            losses.append(self.play(now, tiles))
        premises += [now[left] >= 0 for left in self.stock]
        losses.append(~self.holds(after, now) if after else self.has_black_window(now))
        name = f"blocks.{first + 1}-{last}" if before or after else "whole-game"
        meaning = "nothing raises, every move is to a free slot, each lemma holds, and no window ends up black"
        return Obligation(name, meaning, all_of(premises), ~any_of(losses))

    def start(self) -> tuple[_Situation, Term]:
        """Also when `init` raises."""
        state, raises = self.machine.begin(lift(self.n), lift(self.m))
        values = [*state, *map(lift, self.subtask.stock(self.n, self.m))]
        return dict(zip(self.numbers, values, strict=True)) | dict.fromkeys(self.grid, FALSE), raises

    def any_situation(self, lemma: Lemma) -> _Situation:
        bounded = {each: integer(each.name, bounds) for each, bounds in zip(self.numbers, lemma.bounds, strict=True)}
        return bounded | {each: boolean(f"{each.name}.{each.args[0].value}.{each.args[1].value}") for each in self.grid}

    def holds(self, lemma: Lemma, now: _Situation) -> Term:
        within = [between(low, now[each], high) for each, (low, high) in zip(self.numbers, lemma.bounds, strict=True)]
        return all_of([*within, *substitute([lemma.formula], now)])

    def play(self, now: _Situation, tiles: Sequence[Term]) -> Term:
        """Make the move, and say when it is no legal one."""
        step = self.machine.step(lift(self.n), lift(self.m), [now[each] for each in self.machine.state], tiles)
        chosen = {slot: equal(step.move[0], slot[0]) & equal(step.move[1], slot[1]) for slot in self.slots}
        is_legal = any_of(chosen[slot] & ~now[filled(slot)] for slot in self.slots)
        for slot in self.slots:
            now[filled(slot)] |= chosen[slot]
            for cell, is_black in zip(square(slot), tiles, strict=True):
                now[white(cell)] |= chosen[slot] & ~is_black
        now.update(zip(self.machine.state, step.state, strict=True))
        for left, block in zip(self.stock, self.subtask.blocks, strict=False):
            now[left] -= as_integer(is_block(tiles, block))
        return step.raises | ~is_legal

    def has_black_window(self, now: _Situation) -> Term:
        def is_black(cell: Cell) -> Term:
            return now[filled(cell)] & ~now[white(cell)]

        windows = product(range(2 * self.n - 1), range(2 * self.m - 1))
        return any_of(all_of(map(is_black, square(window))) for window in windows)
