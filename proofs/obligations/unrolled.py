"""A whole game on one board as a single formula, down to the colour of each cell.

The only variables are the tiles of the N*M blocks; every move is a term over them. So a model is an input that loses.
"""

from itertools import product

from game.errors import Undecided
from game.tiling.attack import Attack
from game.tiling.rules import Block, Cell, square
from game.tiling.subtasks import Subtask
from proofs.obligations.obligation import Model, Obligation
from proofs.obligations.premises import is_allowed_block, is_block
from strategy.model.flat import FlatMachine
from strategy.model.machine import TILES
from strategy.model.terms import FALSE, ZERO, Term, all_of, any_of, as_integer, boolean, equal, lift

MAX_SLOTS = 64


def _tiles(turn: int) -> list[Term]:
    return [boolean(f"block{turn + 1}.{tile.name}") for tile in TILES]


def unrolled(machine: FlatMachine, subtask: Subtask, n: int, m: int) -> Obligation:
    if n * m > MAX_SLOTS:
        raise Undecided(f"unrolling takes boards of at most {MAX_SLOTS} slots")
    blocks = [_tiles(turn) for turn in range(n * m)]
    premises = [is_allowed_block(tiles, subtask) for tiles in blocks]
    for block, supply in zip(subtask.blocks, subtask.stock(n, m), strict=False):
        premises.append(equal(sum((as_integer(is_block(tiles, block)) for tiles in blocks), ZERO), supply))

    taken: dict[Cell, Term] = dict.fromkeys(product(range(0, 2 * n, 2), range(0, 2 * m, 2)), FALSE)
    black: dict[Cell, Term] = dict.fromkeys(product(range(2 * n), range(2 * m)), FALSE)
    state, raises = machine.begin(lift(n), lift(m))
    losses = [raises]
    for tiles in blocks:
        step = machine.step(lift(n), lift(m), state, tiles)
        chosen = {slot: equal(step.move[0], slot[0]) & equal(step.move[1], slot[1]) for slot in taken}
        losses += [step.raises, ~any_of(chosen[slot] & ~taken[slot] for slot in taken)]
        for slot in taken:
            taken[slot] |= chosen[slot]
            for cell, tile in zip(square(slot), tiles, strict=True):
                black[cell] |= chosen[slot] & tile
        state = step.state
    for window in product(range(2 * n - 1), range(2 * m - 1)):
        losses.append(all_of(black[cell] for cell in square(window)))
    meaning = "nothing raises, every move is to a free slot, and no window ends up black"
    return Obligation("whole-game", meaning, all_of(premises), ~any_of(losses))


def attack_from(model: Model, n: int, m: int) -> Attack:
    return Attack(n, m, tuple(Block(*(model.get(tile.name, 0) for tile in _tiles(turn))) for turn in range(n * m)))
