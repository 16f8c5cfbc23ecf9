"""Arithmetic as C++20 defines it: signed overflow is undefined, conversions wrap, and division truncates."""

import operator
from collections.abc import Callable

from semantics.cpp.tree import INT, Type
from semantics.execution.bounds import at_most, exceeds
from semantics.execution.notes import Conversion
from semantics.execution.run import Run
from semantics.execution.values import BIT, Mask, Value, mask_of
from semantics.library import masks
from semantics.library.integers import bitwise, is_equal, is_long, shifted
from semantics.machine.linear import as_sum, before_wrapping, divided, from_sum, tidy, wrapped
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, apply, as_integer, equal, ite, lift, positive

_OVERFLOW, _WRAP = "a signed integer overflows", "a number does not fit its type"
_RING: dict[str, Callable[[Term, Term], Term]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_MODEST = 1 << 16
WIDEST = lift(128)
"""The width of every mask, whatever its type."""


def promoted(type_: Type) -> Type:
    return INT if type_.size < INT.size else type_


def converted(run: Run, term: Term, source: Type, target: Type) -> Term:
    if target.kind == "bool":
        return term if term.is_bool else ~is_equal(run, term, ZERO)
    term = as_integer(term)
    may_be_low, may_be_high = source.low < target.low, source.high > target.high
    if target.kind == "enum":
        run.undefined_if(_outside(run, term, target, _WRAP, may_be_low, may_be_high), "an enumeration is out of range")
        return term
    if (plain := before_wrapping(term, target.high - target.low + 1)) is not term and (may_be_low or may_be_high):
        term, may_be_low, may_be_high = plain, True, True
    if target.size >= INT.size and target.low and source.size > INT.size and _is_modest(term):
        # No one means this to wrap, and a term that may is much harder to reason about.
        run.raise_if(_outside(run, term, target, _WRAP, may_be_low, may_be_high), _WRAP, is_stray=True)
        return term
    if (after := _wrapped(run, term, target, may_be_low, may_be_high)) is not term:
        run.note(Conversion(term, after, 8 * target.size, target.low < 0))
    return after


def _is_modest(term: Term) -> bool:
    parts = as_sum(term)
    return all(abs(times) < _MODEST and (part.name or part.op in ("const", "ite")) for part, times in parts.items())


def _wrapped(run: Run, term: Term, type_: Type, may_be_low: bool = True, may_be_high: bool = True) -> Term:
    fits = ~_outside(run, term, type_, _WRAP, may_be_low, may_be_high)
    return wrapped(term, fits, type_.low, type_.high - type_.low + 1)


def _outside(run: Run, term: Term, type_: Type, what: str, may_be_low: bool, may_be_high: bool) -> Term:
    below = exceeds(run, lift(type_.low), term, what) if may_be_low else FALSE
    return below | (exceeds(run, term, lift(type_.high), what) if may_be_high else FALSE)


def arithmetic(run: Run, sign: str, left: Term, right: Term, type_: Type) -> Term:
    """The operands are of the type, but for the count of a shift."""
    left, right, is_signed = as_integer(left), as_integer(right), type_.low < 0
    if sign in _RING:
        if not is_signed:
            left, right = (before_wrapping(each, type_.high + 1) for each in (left, right))
            # So that adding the largest number is seen to be taking 1 away.
            half, parts = (type_.high + 1) // 2, as_sum(_RING[sign](left, right))
            return _wrapped(run, from_sum({x: (k + half) % (2 * half) - half for x, k in parts.items()}), type_)
        result = tidy(_RING[sign](left, right))
        # Adding a constant can pass only one end.
        gap = tidy(result - left)
        may_fall, may_rise = (gap.value < 0, gap.value > 0) if gap.op == "const" else (True, True)
        run.undefined_if(_outside(run, result, type_, _OVERFLOW, may_fall, may_rise), _OVERFLOW)
        return result
    if sign in ("/", "%"):
        run.undefined_if(is_equal(run, right, ZERO), "it divides by zero")
        run.undefined_if(is_equal(run, right, lift(-1)) & equal(left, type_.low) if is_signed else FALSE, _OVERFLOW)
        quotient, remainder = _truncated(run, left, right)
        return quotient if sign == "/" else remainder
    if sign in ("<<", ">>"):
        result = shifted(run, sign, left, _count(run, right, type_))
        return _wrapped(run, result, type_) if sign == "<<" else result
    if "const" not in (left.op, right.op):
        left, right = _unwrapped(run, left, type_), _unwrapped(run, right, type_)
    return as_integer(bitwise(run, sign, left, right))


def _count(run: Run, count: Term, type_: Type) -> Term:
    run.undefined_if((count < 0) | (count >= 8 * type_.size), "a shift is negative, or as long as its type")
    return count


def _unwrapped(run: Run, term: Term, type_: Type) -> Term:
    """So that `r << 8` is seen to be a multiple of 256."""
    if (plain := before_wrapping(term, type_.high - type_.low + 1)) is not term:
        run.raise_if(_outside(run, plain, type_, _WRAP, True, True), _WRAP, is_stray=True)
    return plain


# The same, for a number that may be a mask


def as_type(run: Run, number: Value, source: Type, target: Type) -> Value:
    if not isinstance(number, Mask):
        return converted(run, run.term(number), source, target)
    mask = masks.checked(run, number, WIDEST)
    if target.kind != "integer":
        return masks.has_any(run, mask) if target.kind == "bool" else run.refuse("this use of a mask")
    return mask if target.low <= source.low and source.high <= target.high else truncated_to(mask, target)


def truncated_to(mask: Mask, type_: Type) -> Mask:
    is_negative = mask.at(lift(8 * type_.size - 1)) if type_.low else FALSE
    is_within = TRUE if lift(8 * type_.size) is WIDEST else BIT < 8 * type_.size
    return mask_of(ite(is_within, mask.bit, is_negative), WIDEST, is_negative)


def calculated(run: Run, sign: str, left: Value, right: Value, type_: Type) -> Value:
    if sign in ("<<", ">>"):
        count = as_integer(run.term(right))
        if isinstance(left, Mask) or is_long(count):
            moved = masks.shifted(sign, masks.checked(run, left, WIDEST), _count(run, count, type_))
            return truncated_to(moved, type_) if sign == "<<" else moved
    if not masks.is_used(left, right):
        return arithmetic(run, sign, run.term(left), run.term(right), type_)
    exact = masks.arithmetic(run, sign, left, right, WIDEST)
    if sign not in _RING or not isinstance(exact, Mask):
        return exact
    result = truncated_to(exact, type_)
    run.undefined_if(~equal(result.is_negative, exact.is_negative) if type_.low else FALSE, _OVERFLOW)
    return result


def _truncated(run: Run, dividend: Term, divisor: Term) -> tuple[Term, Term]:
    size, is_natural = positive(divisor), at_most(run, ZERO, dividend)

    def of_natural(number: Term) -> tuple[Term, Term]:
        if size.op != "const":
            return apply("div", number, size), apply("mod", number, size)
        return divided(number, size.value), ZERO if is_exact else number % size

    is_exact = size.op == "const" and not any(times % size.value for times in as_sum(dividend).values())
    (quotient, remainder), (other_quotient, other_remainder) = of_natural(dividend), of_natural(-dividend)
    if not is_exact:
        quotient, remainder = ite(is_natural, quotient, -other_quotient), ite(is_natural, remainder, -other_remainder)
    return ite(at_most(run, ZERO, divisor), quotient, tidy(-quotient)), remainder
