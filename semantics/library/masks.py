"""Arithmetic on a `Mask`, such as a row with a bit for each slot. It is exact, or else the machine strays."""

from semantics.execution.bounds import at_most
from semantics.execution.fills import truths
from semantics.execution.orderings import first, new_axis
from semantics.execution.run import Run
from semantics.execution.state import Stream
from semantics.execution.values import BIT, Mask, Value, as_mask, length, mask_of
from semantics.library.integers import ON_BITS, SMALL_BITS
from semantics.library.sequences import listed
from semantics.machine.linear import tidy
from semantics.machine.terms import ONE, ZERO, Term, as_boolean, conjuncts, equal, ite, lift, substitute, walk

_TOO_WIDE = "a mask has more bits than the translation has room for"


def checked(run: Run, number: Value, width: Term) -> Mask:
    run.note_intricate()
    mask = as_mask(number if isinstance(number, Mask) else run.term(number), width)
    run.raise_if(~as_boolean(mask.is_kept), "a number that varies, or is large, is used as a mask", is_stray=True)
    return mask_of(mask.bit, mask.width, as_boolean(mask.is_negative))


def is_used(*operands: Value) -> bool:
    return any(isinstance(each, Mask) for each in operands)


# Searching


def _ones(run: Run, mask: Mask, direction: int) -> Stream:
    position = (axis := new_axis(run, ZERO, mask.width)).variable
    return Stream(position, (axis,), mask.at(position), (tidy(position * direction),))


def nearest(run: Run, mask: Mask, direction: int) -> tuple[Term, Term]:
    """Whether a bit within the width is set, and the lowest such, or for -1 the highest."""
    for test in conjuncts(mask.bit):
        if test.op == "=" and test.args[0] is BIT and BIT not in walk([only := test.args[1]]):
            return at_most(run, ZERO, only) & at_most(run, only + 1, mask.width) & mask.at(only), only
    found, point = first(run, _ones(run, mask, direction))
    return found, next(iter(point.values()))


def has_any(run: Run, mask: Mask) -> Term:
    return mask.is_negative | nearest(run, mask, 1)[0]


def count(run: Run, mask: Mask) -> Term:
    """Of the bits that are set within the width."""
    return length(listed(run, _ones(run, mask, 1)))


def compared(run: Run, sign: str, left: Mask, right: Mask) -> Term:
    differences = combined("^", left, right)
    if sign in ("==", "!="):
        return has_any(run, differences) if sign == "!=" else ~has_any(run, differences)
    left, right = (right, left) if sign in (">", "<=") else (left, right)
    found, highest = nearest(run, differences, -1)
    is_less = ite(differences.is_negative, left.is_negative, found & right.at(highest))
    return is_less if sign in ("<", ">") else ~is_less


# Calculating


def inverted(mask: Mask) -> Mask:
    return mask_of(~mask.bit, mask.width, ~mask.is_negative)


def negated(run: Run, mask: Mask) -> Mask:
    """The lowest bit that is set stays, and all above it flip."""
    found, lowest = nearest(run, mask, 1)
    run.raise_if(mask.is_negative & ~found, _TOO_WIDE, is_stray=True)
    return mask_of(found & (equal(BIT, lowest) | ((lowest < BIT) & ~mask.bit)), mask.width, found & ~mask.is_negative)


def combined(sign: str, left: Mask, right: Mask) -> Mask:
    one, other = left.bit, right.bit
    if sign == "&":  # Each matters only where the other holds. So `x & -x` is seen to have one bit.
        [other] = substitute([other], truths(one) if one.op != "const" else {})
        [one] = substitute([one], truths(other) if other.op != "const" else {})
    return mask_of(ON_BITS[sign](one, other), left.width, ON_BITS[sign](left.is_negative, right.is_negative))


def shifted(sign: str, mask: Mask, count: Term) -> Mask:
    """The count is not negative. What passes the width is lost."""
    if sign == ">>":
        bit = ite(BIT + count < mask.width, mask.at(tidy(BIT + count)), mask.is_negative)
    else:
        bit = equal(BIT, count) if mask.bit is equal(BIT, 0) else (count <= BIT) & mask.at(tidy(BIT - count))
    return mask_of(bit, mask.width, mask.is_negative)


def require_room(run: Run, mask: Mask, count: Term) -> None:
    """For a shift to the left."""
    found, highest = nearest(run, mask_of(ON_BITS["^"](mask.bit, mask.is_negative), mask.width), -1)
    needed = ite(found, highest + 1, ZERO) + count
    run.raise_if(~at_most(run, needed, mask.width), _TOO_WIDE, is_stray=True)


def arithmetic(run: Run, sign: str, left: Value, right: Value, width: Term) -> Value:
    """`& | ^`; or `+` and `-`, of 1 or where nothing is carried."""
    one, other = checked(run, left, width), checked(run, right, width)
    if sign in ON_BITS:
        result = combined(sign, one, other)
        if sign == "&" and any(lift(k) in (left, right) for k in range(1 << SMALL_BITS)):
            return sum((ite(result.at(lift(k)), 1 << k, 0) for k in range(SMALL_BITS)), ZERO)  # As in `x >> c & 1`
        return result
    if sign not in ("+", "-"):
        run.refuse(f"`{sign}` on a mask")
    if sign == "-" and left is ZERO:
        return negated(run, other)
    if right is ONE:
        return inverted(negated(run, one)) if sign == "-" else negated(run, inverted(one))
    carries = combined("&", one if sign == "+" else inverted(one), other)
    run.raise_if(has_any(run, carries), "adding or subtracting masks carries a bit", is_stray=True)
    return combined("^", one, other)
