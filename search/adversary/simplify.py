"""Makes a lost game easier to read: first a smaller board, then plainer blocks."""

from collections.abc import Iterator

import numpy as np

from game.claims import Claim
from game.tiling.attack import Attack
from game.tiling.rules import BLOCKS
from search.adversary.barchin import Barchin

_GAMES, _BLOCKS = 250, 400_000
"""What each of the two stages may play."""
_TRIES_PER_BOARD = 6


def simplify(barchin: Barchin, claim: Claim, attack: Attack, known_safe: set[tuple[int, int]]) -> Iterator[Attack]:
    """Ever simpler attacks, so that the caller may stop at any time."""
    for smaller in _smaller(barchin, claim, attack, set(known_safe)):
        yield (attack := smaller)
    yield from _plainer(barchin, attack)


class _Allowance:
    def __init__(self, barchin: Barchin) -> None:
        self._barchin = barchin
        self._limits = barchin.games + _GAMES, barchin.blocks_played + _BLOCKS

    def __bool__(self) -> bool:
        barchin = self._barchin
        return not barchin.hung and barchin.games < self._limits[0] and barchin.blocks_played < self._limits[1]


def _smaller(barchin: Barchin, claim: Claim, attack: Attack, tried: set[tuple[int, int]]) -> Iterator[Attack]:
    allowance = _Allowance(barchin)
    while allowance:
        n, m = attack.n, attack.m
        boards = [
            (n // 4 * 2, m // 4 * 2),
            (n // 2, m),
            (n, m // 2),
            (n * 3 // 4, m * 3 // 4),
            (n - 2, m - 2),
            (n - 1, m),
            (n, m - 1),
        ]
        board = next((each for each in boards if claim.holds_board(*each) and each not in {*tried, (n, m)}), None)
        if board is None:
            break
        tried.add(board)
        games = (found for _ in range(_TRIES_PER_BOARD) for found in barchin.attempt(*board))
        attack = next((found for found in games if found or not allowance), None) or attack
        yield attack


def _plainer(barchin: Barchin, attack: Attack) -> Iterator[Attack]:
    """Overwrite ever shorter stretches with the subtask's first block, or sort them if the blocks are rationed."""
    allowance = _Allowance(barchin)
    n, m, opening = attack
    blocks = np.array([BLOCKS.index(block) for block in barchin.subtask.complete(n, m, opening)])
    length = len(blocks)
    while length:
        for start in reversed(range(0, len(blocks), length)):
            trial, stretch = blocks.copy(), slice(start, start + length)
            trial[stretch] = np.sort(blocks[stretch]) if barchin.subtask.rationed else barchin.allowed[0]
            if allowance and (trial != blocks).any() and isinstance(found := barchin.survey(n, m, trial), Attack):
                blocks = trial
                yield found
        length = length // 2 if allowance else 0
