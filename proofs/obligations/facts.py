"""What an obligation may assume: of an ordering and the turn by their meaning, and of a clause by induction."""

from collections.abc import Sequence
from functools import reduce
from itertools import product
from operator import mul
from typing import NamedTuple

from game.tiling.rules import Block
from game.tiling.subtasks import Subtask
from proofs.obligations.premises import is_block
from semantics.machine.machine import SLOT, TILES, M, N, Ordering, inside
from semantics.machine.terms import (
    ONE,
    TRUE,
    ZERO,
    Bounds,
    Term,
    all_equal,
    all_of,
    any_of,
    apply,
    as_integer,
    between,
    equal,
    implies,
    indices,
    integer,
    ite,
    positive,
    precedes,
    read,
    substitute,
    symbols,
)
from semantics.machine.text import BLACK, FILLED

BOARD = (ZERO, N), (ZERO, M)


class Fact(NamedTuple):
    formals: tuple[Term, ...]
    term: Term

    def at(self, arguments: Sequence[Term]) -> Term:
        return substitute([self.term], dict(zip(self.formals, arguments, strict=True)))[0]


def filled(slot: Sequence[Term]) -> Term:
    """Whether a block has been put there before the one that is due. No strategy can read this."""
    return read(FILLED, slot, is_bool=True)


def is_black(tile: int, slot: Sequence[Term]) -> Term:
    """Whether that tile of the block on the slot is. It is false of a free slot, and no strategy can read it."""
    return read(BLACK[tile], slot, is_bool=True)


def is_free(slot: Sequence[Term]) -> Term:
    return inside(BOARD, slot) & ~filled(slot)


CORNERS = tuple(
    Ordering(f"corner{k}", 0, BOARD, ~filled(indices(2)), (row, column))
    for k, (row, column) in enumerate(product(*((x, -x) for x in indices(2))))
)
"""The free slots, in reading order from each corner. The first of each obeys the corner rule."""

LINES = (
    Ordering("free_in_row", 1, BOARD[1:], ~filled(indices(2)), indices(2)[1:]),
    Ordering("free_in_column", 1, BOARD[:1], ~filled(indices(2)[::-1]), indices(2)[1:]),
)
"""The free slots of each row, and of each column. A clause may mention their lengths."""

WITNESS = read("witness", indices(3))
"""A table that means whatever the invariant makes it, such as where in a list each slot is. No strategy can read it."""

TURN = integer("turn")
"""How many blocks came before the one that is due. No strategy can read this either."""
_SHORT_SIDE = 1 << 15
TURN_FACTS = {
    "turn.counted": Fact((), (TURN >= 0) & implies((N <= _SHORT_SIDE) & (M <= _SHORT_SIDE), TURN < _SHORT_SIDE**2)),
    "turn.due": Fact((), TURN < N * M),
}
"""The first follows from the second, and spares the solvers a product."""

WHITES = tuple(integer(f"whites_{tile.name}") for tile in TILES)
"""How many of the blocks before the one that is due had that tile white. In subtask 2, each counts one kind."""


def block_facts(blocks: Sequence[Block], subtask: Subtask) -> dict[str, Fact]:
    """The block that is due, whose tiles are `TILES`, is one of these. If blocks are rationed, it is in stock."""
    facts = {"block.due": Fact((), any_of(is_block(TILES, each) for each in blocks))}
    if subtask.rationed:
        quota = (N // 2) * (N // 2)
        facts["block.in_stock"] = Fact((), all_of(count <= quota for count in whites_after()))
        facts["block.quota"] = Fact((), equal(quota * 4, N * M))
    return facts


def whites_after() -> list[Term]:
    return [count + as_integer(~tile) for count, tile in zip(WHITES, TILES, strict=True)]


def _product_facts(t: Term, d: Term, u: Term, e: Term) -> dict[str, Fact]:
    """With these, a proof about `row * M + column` needs to know nothing else of products."""
    one, other, divisor = t * d, u * e, positive(d)
    steps = implies(t < u, one + d <= other) & implies(equal(t + 1, u), equal(one + d, other))
    quotient, remainder = (apply(op, t, divisor) for op in ("div", "mod"))
    parts = equal(t, quotient * divisor + remainder) & (remainder >= 0) & (remainder < divisor)
    return {
        "product.rises": Fact(
            (t, d, u, e), implies(equal(d, e) & (d >= 0), steps & implies(equal(t, u), equal(one, other)))
        ),
        "product.swaps": Fact((t, d), equal(one, d * t)),
        "product.divides": Fact((t, d), parts),
    }


PRODUCT_FACTS = _product_facts(*indices(4))


def clause_fact(clause: Term, when: Term, word: Bounds | None) -> Fact:
    """With words, a clause is only ever shown for a row and a column that fit in them."""
    used = [x for x in SLOT if word and x in symbols([clause])]
    return Fact(SLOT, implies(all_of([when, *(between(word[0], x, word[1]) for x in used if word)]), clause))


def ordering_facts(ordering: Ordering) -> dict[str, Fact]:
    *formals, place = indices(len(ordering.formals) + 1)
    arguments, point = formals[: ordering.parameters], formals[ordering.parameters :]
    first, item = ordering.item(arguments, ZERO), ordering.item(arguments, place)
    length, position = ordering.length(arguments), ordering.position(arguments, point)
    is_listed, has_item = ordering.lists(arguments, point), (place >= 0) & (place < length)

    def in_order(one: Sequence[Term], other: Sequence[Term]) -> Term:
        return precedes(ordering.at(ordering.key, arguments, one), ordering.at(ordering.key, arguments, other), TRUE)

    agrees = implies(position < place, in_order(point, item)) & implies(position > place, in_order(item, point))
    agrees &= implies(equal(position, place), all_equal(point, item))
    is_there = ordering.lists(arguments, item) & equal(ordering.position(arguments, item), place)
    facts = {
        "least": Fact((*formals,), implies(is_listed, ordering.lists(arguments, first) & in_order(first, point))),
        "counted": Fact((*arguments,), length >= 0),
        "placed": Fact((*formals,), implies(is_listed, (position >= 0) & (position < length))),
        "listed": Fact((*arguments, place), implies(has_item, is_there)),
        "sorted": Fact((*formals, place), implies(is_listed & has_item, agrees)),
    }
    if set(point).isdisjoint(symbols(end for ends in ordering.box for end in ends)):
        volume = reduce(mul, (ite(low < high, high - low, 0) for low, high in ordering.box), ONE)
        facts["within"] = Fact((*arguments,), equal(length, volume) if ordering.condition is TRUE else length <= volume)
    return {f"{ordering.name}.{name}": fact for name, fact in facts.items()}
