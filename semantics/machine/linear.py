"""Sums of multiples, so that `(N - 1) - N` is known to be -1, and `2 * row // 2` to be `row`."""

from collections.abc import Mapping
from functools import lru_cache

from semantics.machine.terms import ONE, ZERO, Term, ite, lift

Sum = dict[Term, int]
"""The coefficient of each term that is no sum, with the constant under `ONE`. None is zero."""


def as_sum(root: Term) -> Sum:
    return dict(_as_sum(root))


@lru_cache(maxsize=1 << 14)
def _as_sum(root: Term) -> Sum:
    sums: dict[Term, Sum] = {}
    waiting = [root]
    while waiting:
        term = waiting.pop()
        if term.op not in ("+", "-", "*"):
            sums[term] = _combine({ONE: 1}, term.value) if term.op == "const" else {term: 1}
        elif unknown := [arg for arg in term.args if arg not in sums]:
            waiting += [term, *unknown]
        else:
            left, right = (sums[arg] for arg in term.args)
            if term.op != "*":
                sums[term] = _combine(right, 1 if term.op == "+" else -1, left)
            elif left.keys() <= {ONE}:
                sums[term] = _combine(right, left.get(ONE, 0))
            else:
                sums[term] = _combine(left, right.get(ONE, 0)) if right.keys() <= {ONE} else {term: 1}
    return sums[root]


def _combine(parts: Sum, factor: int, onto: Sum | None = None) -> Sum:
    total = dict(onto or {})
    for part, times in parts.items():
        total[part] = lift(total.get(part, 0) + factor * times).value  # That refuses a huge one.
    return {part: times for part, times in total.items() if times}


def from_sum(parts: Mapping[Term, int]) -> Term:
    total = ZERO
    for part, times in sorted(parts.items(), key=lambda pair: (pair[0] is ONE, pair[1] < 0)):
        if times:
            multiple = lift(abs(times)) * part
            total = total + multiple if times > 0 else total - multiple
    return total


@lru_cache(maxsize=1 << 14)
def tidy(term: Term) -> Term:
    return from_sum(as_sum(term))


def divided(term: Term, divisor: int) -> Term:
    """`term // divisor` for a positive divisor, with no division where it can be done in advance."""
    parts = as_sum(term)
    rest = {part: times for part, times in parts.items() if times % divisor}
    whole = {part: times // divisor for part, times in parts.items() if part not in rest or part is ONE}
    return tidy(from_sum(whole) + from_sum(rest | {ONE: parts.get(ONE, 0) % divisor}) // divisor)


def wrapped(term: Term, fits: Term, low: int, modulus: int) -> Term:
    """The number from `low` that equals the term modulo the modulus. `fits` says that this is the term itself."""
    return ite(fits, term, (term - low) % modulus + low)


def before_wrapping(term: Term, modulus: int = 1) -> Term:
    """What was `wrapped`, if that was by a multiple of the modulus."""
    if term.op == "ite":
        _, plain, other = term.args
        low, other = (other.args[1], other.args[0]) if other.op == "+" else (ZERO, other)
        if other.op == "mod" and other.args[0] is plain - low and low.op == other.args[1].op == "const":
            return plain if other.args[1].value % modulus == 0 else term
    return term
