"""The two ways to show that a move leaves no window black."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from game.tiling.rules import Block
from proofs.obligations.facts import BOARD, filled, is_black, is_free
from semantics.machine.linear import tidy
from semantics.machine.machine import inside
from semantics.machine.terms import Term, all_of


class Tile(NamedTuple):
    number: int
    slot: tuple[Term, Term]


def windows_at_risk(played: Sequence[Term], blocks: Sequence[Block]) -> Iterator[list[Tile]]:
    """For each window on the slot in which one of the blocks would put no white, the cells that lie on other slots."""
    for top, left in product((-1, 0, 1), repeat=2):
        cells = list(product((top, top + 1), (left, left + 1)))
        own = [(y, x) for y, x in cells if y // 2 == x // 2 == 0]
        if any(all(block[2 * y + x] for y, x in own) for block in blocks):
            others = (each for each in cells if each not in own)
            yield [Tile(y % 2 * 2 + x % 2, (tidy(played[0] + y // 2), tidy(played[1] + x // 2))) for y, x in others]


def _first_touch_white(played: Sequence[Term], blocks: Sequence[Block]) -> Term:
    return all_of(~all_of(is_free(slot) for _, slot in window) for window in windows_at_risk(played, blocks))


def _no_black_window(played: Sequence[Term], blocks: Sequence[Block]) -> Term:
    return all_of(
        ~all_of(inside(BOARD, slot) & filled(slot) & is_black(number, slot) for number, slot in window)
        for window in windows_at_risk(played, blocks)
    )


class Rule(NamedTuple):
    name: str
    meaning: str
    holds: Callable[[Sequence[Term], Sequence[Block]], Term]
    """Of a move to a free slot, with any of the blocks."""


FIRST_TOUCH_WHITE = Rule("first-touch-white", "the first block in a window puts white in it", _first_touch_white)
NO_BLACK_WINDOW = Rule("no-black-window", "the move leaves no window black", _no_black_window)


def rule_for(by_colours: bool) -> Rule:
    return NO_BLACK_WINDOW if by_colours else FIRST_TOUCH_WHITE
