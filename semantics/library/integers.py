"""Comparisons and bit operations, on integers of any size. Overflow and rounding are each language's own affair."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from operator import and_, or_

from semantics.execution.bounds import at_most
from semantics.execution.run import Run
from semantics.machine.linear import as_sum, divided, tidy
from semantics.machine.terms import (
    FALSE,
    MAX_BITS,
    ONE,
    TRUE,
    ZERO,
    Term,
    all_of,
    as_boolean,
    as_integer,
    equal,
    ite,
    lift,
    precedes,
)

COMPARISONS = "<", ">", "<=", ">=", "==", "!="
ON_BITS: dict[str, Callable[[Term, Term], Term]] = {"&": and_, "|": or_, "^": lambda a, b: ~equal(a, b)}
SMALL_BITS = 3
_DEEPEST_CHOICE, _LONGEST_VARYING_SHIFT = 4, 8

Key = tuple[Term, ...]
"""What something is compared by, the first number first. Keys of different lengths differ before the shorter ends."""


def compared(run: Run, sign: str, left: Term, right: Term) -> Term:
    if sign in ("==", "!="):
        return is_equal(run, left, right) if sign == "==" else ~is_equal(run, left, right)
    left, right = (as_integer(each) for each in ((right, left) if sign in (">", "<=") else (left, right)))
    is_less = _on_each_branch(left, right, lambda a, b: ~at_most(run, b, a))
    return is_less if sign in ("<", ">") else ~is_less


def is_equal(run: Run, left: Term, right: Term) -> Term:
    def plain(a: Term, b: Term) -> Term:
        if FALSE in (at_most(run, a, b), at_most(run, b, a)):
            return FALSE
        return TRUE if tidy(a - b) is ZERO else equal(a, b)

    return _on_each_branch(as_integer(left), as_integer(right), plain)


def _on_each_branch(left: Term, right: Term, test: Callable[[Term, Term], Term]) -> Term:
    """So that `best != -1` is seen to say just that the search which sets `best` has succeeded."""

    def settled(term: Term, decide: Callable[[Term], Term], depth: int) -> Term | None:
        if term.op != "ite" or not depth:
            return answer if (answer := decide(term)).op == "const" else None
        then, otherwise = (settled(each, decide, depth - 1) for each in term.args[1:])
        return None if then is None or otherwise is None else ite(term.args[0], then, otherwise)

    answer = None
    if right.op == "const" and left.op == "ite":
        answer = settled(left, lambda each: test(each, right), _DEEPEST_CHOICE)
    elif left.op == "const" and right.op == "ite":
        answer = settled(right, lambda each: test(left, each), _DEEPEST_CHOICE)
    return test(left, right) if answer is None else answer


def aligned(one: Sequence[Term], other: Sequence[Term]) -> tuple[Key, Key]:
    pairs = list(zip_longest(one, other, fillvalue=ZERO))
    return tuple(a for a, _ in pairs), tuple(b for _, b in pairs)


def are_equal(run: Run, one: Sequence[Term], other: Sequence[Term]) -> Term:
    return all_of(is_equal(run, a, b) for a, b in zip(*aligned(one, other), strict=True))


def comes_before(run: Run, one: Sequence[Term], other: Sequence[Term], if_equal: Term = FALSE) -> Term:
    left, right = aligned(one, other)
    if len(left) == 1:
        return compared(run, "<=" if if_equal is TRUE else "<", left[0], right[0])
    return precedes(left, right, if_equal)


def negated(key: Sequence[Term], is_negated: bool = True) -> Key:
    return tuple(tidy(-part if is_negated else part) for part in key)


def is_long(count: Term) -> bool:
    """Whether a shift by it varies so much that it makes a mask."""
    return count.op != "const" and (not count.bounds or count.bounds[1] > _LONGEST_VARYING_SHIFT)


def shifted(run: Run, sign: str, number: Term, count: Term) -> Term:
    """The count is not negative, and not long."""
    if not count.bounds or count.bounds[1] >= MAX_BITS:
        run.refuse("a vast shift")
    power = ONE
    for each in range(max(count.bounds[0], 0), count.bounds[1] + 1):
        power = ite(equal(count, each), 1 << each, power)
    if sign == "<<":
        return tidy(number * power)
    return divided(number, power.value) if power.op == "const" else number // power


def bitwise(run: Run, sign: str, left: Term, right: Term) -> Term:
    """On integers with endless leading zeros or ones."""
    if all(each.bounds and 0 <= each.bounds[0] <= each.bounds[1] <= 1 for each in (left, right)):
        return ON_BITS[sign](as_boolean(left), as_boolean(right))
    number, mask = (right, left) if left.op == "const" else (left, right)
    if mask.op != "const":
        return _both_varying(run, sign, as_integer(left), as_integer(right))
    bits, kept = ~mask.value if mask.value < 0 else mask.value, ZERO
    while bits:
        lowest = bits & -bits
        beyond = (bits + lowest) & ~bits  # The first bit above this run of ones
        kept, bits = kept + number % beyond - (number % lowest if lowest > 1 else ZERO), bits & -beyond
    both = number - kept if mask.value < 0 else kept
    return tidy({"&": both, "|": left + right - both, "^": left + right - both * 2}[sign])


def _both_varying(run: Run, sign: str, left: Term, right: Term) -> Term:
    """They are taken to be two fields, as in `r << 8 | c`, or else to be small."""
    low, high = sorted((left, right), key=_unit)
    if sign != "&" and _unit(low) < _unit(high):
        run.raise_if(is_beyond(run, low, _unit(high)), "the operands of a bitwise operator may overlap", is_stray=True)
        return tidy(high + low)
    for each in left, right:
        run.raise_if(is_beyond(run, each, 1 << SMALL_BITS), "a bitwise operator is given large numbers", is_stray=True)
    bits = (ON_BITS[sign](bit_of(left, k), bit_of(right, k)) for k in range(SMALL_BITS))
    return sum((ite(bit, 1 << k, 0) for k, bit in enumerate(bits)), ZERO)


def _unit(number: Term) -> int:
    """A power of two that plainly divides it."""
    return min((times & -times for times in as_sum(number).values()), default=1)


def is_beyond(run: Run, number: Term, stop: int) -> Term:
    """Whether it is outside `range(stop)`."""
    if number.bounds and 0 <= number.bounds[0] <= number.bounds[1] < stop:
        return FALSE
    return ~at_most(run, ZERO, number) | at_most(run, lift(stop), number)


def bit_of(number: Term, position: int) -> Term:
    return equal(divided(number, 1 << position) % 2, 1)
