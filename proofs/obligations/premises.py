"""A subtask's boards and blocks, as formulas."""

from collections.abc import Sequence

from game.tiling.rules import BLOCKS, Block
from game.tiling.subtasks import Subtask
from semantics.machine.terms import TRUE, Term, all_of, equal


def is_block(tiles: Sequence[Term], block: Block) -> Term:
    return all_of(tile if black else ~tile for tile, black in zip(tiles, block, strict=True))


def is_allowed_block(tiles: Sequence[Term], subtask: Subtask) -> Term:
    return ~all_of(tiles) & all_of(~is_block(tiles, block) for block in BLOCKS if block not in subtask.blocks)


def is_allowed_board(n: Term, m: Term, subtask: Subtask) -> Term:
    rows = TRUE if subtask.rows is None else equal(n, subtask.rows)
    shape = equal(n, m) & equal(n % 2, 0) if subtask.rationed else TRUE
    return all_of([n >= 1, m >= 1, rows, shape])
