"""The obligations of the proof by induction on the moves. induction.md argues that they imply the claim.

The induction hypothesis, for as long as a slot is free: the invariant holds, `is_free` tells the truth
about every slot, and every window that a block has touched holds a white tile. A fact about every slot or window
becomes a fact about an arbitrary one, so no obligation has a quantifier.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from game.claims import Claim
from game.errors import Undecided
from proofs.obligations.obligation import Obligation
from proofs.obligations.premises import is_allowed_block, is_allowed_board
from strategy.model.machine import SLOT, TILES, Invariant, M, Machine, N
from strategy.model.terms import Term, all_of, any_of, between, equal, integer, lift, substitute

MAX_WORD_BITS = 200

Pair = tuple[Term, Term]


class Induction(NamedTuple):
    state_fits: list[Obligation]
    """That the words are wide enough, if there are words."""
    steps: list[Obligation]

    @property
    def obligations(self) -> list[Obligation]:
        return self.state_fits + self.steps


def induction(machine: Machine, invariant: Invariant, claim: Claim, word_bits: int | None = None) -> Induction:
    """Over unbounded integers, or with each state variable in a signed word of this many bits."""
    largest = claim.largest
    word = None if word_bits is None else (-(1 << word_bits - 1), (1 << word_bits - 1) - 1)

    def pair(names: Sequence[str], low: int, scale: int) -> Pair:
        limits = [None, None] if largest is None else [(low, scale * side) for side in largest]
        return integer(names[0], limits[0]), integer(names[1], limits[1])

    def arbitrary(name: str, scale: int = 1) -> Pair:
        return pair([f"{name}.row", f"{name}.column"], 0, scale)

    n, m = map(lift, claim.board) if claim.board else pair("NM", 1, 1)

    def at(term: Term, state: Sequence[Term], slot: Pair = SLOT) -> Term:
        return substitute([term], dict(zip((N, M, *machine.state, *SLOT), (n, m, *state, *slot), strict=True)))[0]

    def on_board(slot: Pair) -> Term:
        return between(0, slot[0], n - 1) & between(0, slot[1], m - 1)

    def free(state: Sequence[Term], slot: Pair) -> Term:
        return on_board(slot) & at(invariant.is_free, state, slot)

    board = is_allowed_board(n, m, claim.subtask)
    start, start_raises = machine.begin(n, m)
    state = [integer(variable.name, word) for variable in machine.state]
    step = machine.step(n, m, state, TILES)
    row, column = step.move
    played = row // 2, column // 2
    spare, slot, window = arbitrary("spare"), arbitrary("slot"), arbitrary("window", 2)

    def is_played(other: Pair) -> Term:
        return equal(other[0], played[0]) & equal(other[1], played[1])

    # A block is due only while some slot is free, and another is due after it only if a different slot is.
    due = all_of([board, at(invariant.holds, state), free(state, spare), is_allowed_block(TILES, claim.subtask)])
    another_due = due & ~is_played(spare)

    cells = [(window[0] + down, window[1] + right) for down, right in product((0, 1), repeat=2)]
    owners = [(y // 2, x // 2) for y, x in cells]
    first_touch = all_of(free(state, owner) for owner in owners) & any_of(map(is_played, owners))
    gets_white = any_of(
        is_played(owner) & equal(y % 2, down) & equal(x % 2, right) & ~tile
        for (y, x), owner in zip(cells, owners, strict=True)
        for (down, right), tile in zip(product((0, 1), repeat=2), TILES, strict=True)
    )

    obligations = [
        Obligation("init-returns", "init does not raise", board, ~start_raises),
        Obligation("invariant-at-start", "the invariant holds after init", board, at(invariant.holds, start)),
        Obligation("all-free-at-start", "every slot is free after init", board & on_board(slot), free(start, slot)),
        Obligation("move-returns", "receive_block returns two integers", due, ~step.raises),
        Obligation("move-even", "both coordinates are even", due, equal(row % 2, 0) & equal(column % 2, 0)),
        Obligation("move-inside", "the move is on the board", due, on_board(played)),
        Obligation("move-free", "the move is to a free slot", due, at(invariant.is_free, state, played)),
        Obligation("first-touch-white", "the first block in a window puts white in it", due & first_touch, gets_white),
        Obligation("invariant-kept", "the invariant holds again", another_due, at(invariant.holds, step.state)),
        Obligation(
            "free-slots-kept",
            "exactly the slot played stops being free",
            another_due & on_board(slot),
            equal(free(step.state, slot), free(state, slot) & ~is_played(slot)),
        ),
    ]
    if not word:
        return Induction([], obligations)
    fits = [all_of(between(word[0], value, word[1]) for value in values) for values in (start, step.state)]
    state_fits = [
        Obligation("state-fits-at-start", "the state fits its words after init", board, fits[0]),
        Obligation("state-fits-again", "the next state fits its words", another_due, fits[1]),
    ]
    return Induction(state_fits, obligations)


def word_sizes(claim: Claim) -> list[int]:
    """The widths worth trying: room for a side, for a cell's coordinate or a small constant, and for N*M."""
    if claim.largest is None:
        raise Undecided("words of a fixed width cannot hold every N and M")
    bits = max(claim.largest).bit_length()
    return sorted({bits + 1, bits + 4, max(2 * bits + 4, 34)})
