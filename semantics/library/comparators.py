"""Finds the key by which a comparator orders, since an ordering needs one.

The comparator is run on two unknown items. Each comparison that it makes must set some number of the one against the
same number of the other. A truth table then shows whether it is the lexicographic order of those numbers.
"""

from collections.abc import Callable, Sequence
from itertools import product
from math import gcd
from typing import NamedTuple

from semantics.execution.bounds import exceeds
from semantics.execution.memory import has_written, new
from semantics.execution.orderings import happens
from semantics.execution.run import BranchEnded, Run
from semantics.execution.state import Failure, Stream
from semantics.execution.store import Place
from semantics.execution.values import Mask, Value, leaves, split
from semantics.library.integers import Key
from semantics.machine.linear import as_sum, from_sum, tidy
from semantics.machine.terms import FALSE, ONE, TRUE, Term, all_of, any_of, apply, as_integer, lift, substitute, walk

_MOST_PARTS = 5
_BY_A_KEY = "write it as `key(a) < key(b)`, where a key is a number, or a pair or tuple of numbers"
_FAILS = "a comparator may fail"


class KeyFormula(NamedTuple):
    unknowns: list[Term]
    parts: list[Term]
    fails: Term

    def of(self, run: Run, items: Stream) -> Key:
        """The key of the stream's value, once it is sure that no item makes the comparator fail."""
        numbers = dict(zip(self.unknowns, _numbers(run, items.value), strict=True))
        fails, *parts = substitute([self.fails, *self.parts], numbers)
        axes, run.now.axes = run.now.axes, run.now.axes + items.axes
        fails = _settled(run, fails)
        run.now.axes = axes
        run.raise_if(happens(run, items, fails), _FAILS, is_stray=True)
        return tuple(map(tidy, parts))


def formula_of(run: Run, one: Value, other: Value, comes_before: Callable[[Place, Place], Term]) -> KeyFormula:
    """The two items have the shape of all others, with an unknown for each number."""
    undo, path, definitions = run.checkpoint(), run.now.path, run.now.definitions
    places = new(run, "item", one), new(run, "item", other)
    known, store, run.now.failures = len(run.now.accesses), run.now.store, tuple[Failure, ...]()
    try:
        is_before = comes_before(*places)
    except BranchEnded:
        run.refuse("a comparator that always fails", _BY_A_KEY)
    if has_written(run, known, store) or run.now.definitions != definitions:
        run.refuse("a comparator with a long loop, or that changes something,", _BY_A_KEY)
    # Whatever led up to a failure is left out, which only makes it seem likelier.
    failures = [x.path[-1] if x.path[-1] is not TRUE else all_of(x.path[len(path) :]) for x in run.now.failures]
    reads = run.now.accesses
    undo()
    run.now.accesses = reads

    firsts, seconds = leaves(one), leaves(other)
    conditions = [each for failure in failures for each in _disjuncts(failure)]
    if any(_mentions(each, firsts) and _mentions(each, seconds) for each in conditions):
        run.refuse("a comparator that does arithmetic on both items at once", _BY_A_KEY)
    parts = _lexicographic(is_before, firsts, seconds)
    if parts is None:
        run.refuse("a comparator that does not plainly order by a key", _BY_A_KEY)
    return KeyFormula(firsts, parts, substitute([any_of(conditions)], dict(zip(seconds, firsts, strict=True)))[0])


def _numbers(run: Run, value: Value) -> list[Term]:
    def within(plain: Value) -> Value:
        if isinstance(plain, Term | Mask) or not split(run.require_set(plain))[1]:
            return (as_integer(run.term(plain)),)
        return tuple(number for part in split(plain)[1] for number in _numbers(run, part))

    return leaves(run.each(value, within))


def _disjuncts(term: Term) -> list[Term]:
    return [each for part in term.args for each in _disjuncts(part)] if term.op == "or" else [term]


def _mentions(term: Term, unknowns: Sequence[Term]) -> bool:
    return not set(unknowns).isdisjoint(walk([term]))


def _settled(run: Run, condition: Term) -> Term:
    if condition.op == "<":
        return exceeds(run, condition.args[1], condition.args[0], _FAILS)
    if condition.op == "not" and condition.args[0].op == "<":
        return exceeds(run, condition.args[0].args[0] + 1, condition.args[0].args[1], _FAILS)
    return any_of(_settled(run, each) for each in condition.args) if condition.op == "or" else condition


def _comparisons(term: Term) -> list[Term]:
    is_connective = term.op in ("and", "or", "not", "const")
    return [each for part in term.args for each in _comparisons(part)] if is_connective else [term]


def _lexicographic(is_before: Term, firsts: Sequence[Term], seconds: Sequence[Term]) -> list[Term] | None:
    numbers: list[Term] = []
    meanings: dict[Term, tuple[int, int]] = {}
    for test in dict.fromkeys(_comparisons(is_before)):
        gap = as_sum(test.args[0] - test.args[1])
        own = {part: times for part, times in gap.items() if part is not ONE and not _mentions(part, seconds)}
        number = from_sum({part: times // gcd(*own.values()) for part, times in own.items()})
        [theirs] = substitute([from_sum(own)], dict(zip(firsts, seconds, strict=True)))
        if not own or gap != as_sum(from_sum(own) - theirs):
            return None
        alike = [(k, s) for k, each in enumerate(numbers) for s in (1, -1) if as_sum(each * s) == as_sum(number)]
        meanings[test] = alike[0] if alike else (len(numbers), 1)
        numbers += [] if alike else [number]
    if len(numbers) > _MOST_PARTS:
        return None

    def answer(gaps: Sequence[int]) -> Term:
        truths = {test: apply(test.op, lift(gaps[k] * sign), lift(0)) for test, (k, sign) in meanings.items()}
        return substitute([is_before], truths)[0]

    table, parts = {gaps: answer(gaps) for gaps in product((-1, 0, 1), repeat=len(numbers))}, list[Term]()
    while any(each is not FALSE for each in table.values()):
        for k, sign in product(range(len(numbers)), (1, -1)):
            decided = {gaps: each for gaps, each in table.items() if gaps[k]}
            if decided and all(each is lift(gaps[k] * sign < 0) for gaps, each in decided.items()):
                table = {gaps: each for gaps, each in table.items() if not gaps[k]}
                parts.append(tidy(numbers[k] * sign))
                break
        else:
            return None
    return parts
