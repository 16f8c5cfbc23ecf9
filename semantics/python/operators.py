"""Python's arithmetic and comparisons, on symbolic values."""

import ast
import operator
from collections.abc import Callable
from functools import reduce

from semantics.execution.values import CONTENTS, LONGEST_SHORT, Items, Queue, Reference, Span, Value
from semantics.library.containers import (
    DEQUE,
    LIST,
    SET,
    contents_of,
    joined,
    length,
    members_stream,
    require_modest,
)
from semantics.machine.linear import tidy
from semantics.machine.terms import (
    FALSE,
    MAX_BITS,
    ONE,
    TRUE,
    ZERO,
    Term,
    all_equal,
    all_of,
    apply,
    as_boolean,
    as_integer,
    equal,
    lift,
    positive,
    precedes,
)
from semantics.python.objects import DICT, VIEW, Class, Entries, Function, Method, Range, Runtime, kind_of

_ARITHMETIC: dict[type[ast.AST], Callable[[Term, Term], Term]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_LOGIC: dict[type[ast.AST], Callable[[Term, Term], Term]] = {
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: lambda left, right: ~equal(left, right),
}
_BITWISE: dict[type[ast.AST], Callable[[int, int], int]] = {
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
}


def number(run: Runtime, value: Value, none_raises: bool = True) -> Term:
    def convert(plain: Value) -> Term:
        if plain is None and none_raises:
            run.fail("None is used as a number")
        if not isinstance(plain, Term):
            run.refuse("arithmetic on anything but integers")
        return as_integer(plain)

    return run.term(run.each(value, convert))


def truth(run: Runtime, value: Value) -> Term:
    def convert(plain: Value) -> Term:
        match plain:
            case Term():
                return as_boolean(plain)
            case None | tuple() | str():
                return lift(bool(plain))
            case Range(step, start, stop):
                return start < stop if step > 0 else start > stop
            case Reference() if kind_of(plain) in (LIST, DEQUE):
                return count_of(run, plain) > 0
            case Reference() if kind_of(plain) == SET:
                return run.first(members_stream(run, plain))[0]
            case Reference() if kind_of(plain) == DICT:
                return lift(bool(entries_of(run, plain).keys))
            case Reference() | Function() | Method() | Class() if kind_of(plain) != VIEW:
                return TRUE
        run.refuse("this condition")

    return run.term(run.each(value, convert))


def count_of(run: Runtime, container: Reference) -> Term:
    """The length of a list, which may be a heap."""
    contents = run.load(container, CONTENTS)
    is_heap = isinstance(contents, Queue) and isinstance(waiting := contents.waiting, Items | Span)
    return length(waiting if is_heap else contents_of(run, container))  # type: ignore[arg-type]


def entries_of(run: Runtime, container: Reference) -> Entries:
    entries = run.load(container, CONTENTS)
    if not isinstance(entries, Entries):
        run.refuse("a dict whose keys vary")
    return entries


def arithmetic(run: Runtime, op: ast.operator, left: Value, right: Value) -> Value:
    def plain(a: Value, b: Value) -> Value:
        if isinstance(op, ast.Mult) and isinstance(a, Term) and not isinstance(b, Term | None):
            a, b = b, a
        match op, a, b:
            case ast.Add(), tuple(first), tuple(second):
                return run.measured(first + second)
            case ast.Add(), Reference() as one, Reference() as other if kind_of(a) == kind_of(b) == LIST:
                both = run.measured(joined(contents_of(run, one), contents_of(run, other)))
                return run.allocate(LIST, {CONTENTS: both})
            case ast.Mult(), Reference() as one, Term() as times if kind_of(a) == LIST:
                return run.allocate(LIST, {CONTENTS: _repeated(run, contents_of(run, one), tidy(as_integer(times)))})
        # `None | SomeClass` is a type, and no error.
        return _on_numbers(run, type(op), *(number(run, each, not isinstance(op, ast.BitOr)) for each in (a, b)))

    return run.each(left, lambda a: run.each(right, lambda b: plain(a, b)))


def _repeated(run: Runtime, contents: Items | Span, times: Term) -> Value:
    """The very same objects again, as in `[[0] * M] * N`."""
    require_modest(run, times)
    require_modest(run, -times)
    if isinstance(contents, Items) and times.op == "const" and times.value <= LONGEST_SHORT:
        return run.measured(Items(contents.values * max(times.value, 0)))
    if not (isinstance(contents, Items) and len(contents.values) == 1):
        run.refuse("repeating a list of several items many times")
    return Span(ZERO, run.larger(times, ZERO), contents.values[0])


def _on_numbers(run: Runtime, kind: type[ast.AST], left: Term, right: Term) -> Term:
    if kind in (ast.FloorDiv, ast.Mod):
        if right.op != "const" and run.is_natural(right - 1):
            return apply("div" if kind is ast.FloorDiv else "mod", left, positive(right))
        run.raise_if(equal(right, 0), "it divides by zero")
    if kind in _ARITHMETIC:
        return _ARITHMETIC[kind](left, right)
    if kind in _LOGIC and all(side.bounds and 0 <= side.bounds[0] <= side.bounds[1] <= 1 for side in (left, right)):
        return _LOGIC[kind](as_boolean(left), as_boolean(right))
    if kind in _LOGIC and left.op == right.op == "const":
        return lift(_BITWISE[kind](left.value, right.value))
    if right.op == "const" and right.value >= 0:
        if kind is ast.BitAnd and right.value & (right.value + 1) == 0:
            return left % (right.value + 1)
        if kind in (ast.LShift, ast.RShift) and right.value < MAX_BITS:
            return left * (1 << right.value) if kind is ast.LShift else left // (1 << right.value)
        if kind is ast.Pow and right.value < MAX_BITS:
            run.spend(right.value)
            return reduce(Term.__mul__, [left] * right.value, ONE)
    run.refuse(f"`{kind.__name__}` on these operands")


def sort_key(run: Runtime, value: Value) -> tuple[object, list[Term]]:
    """The shape of a number or of nested tuples of them, and the numbers. Equal shapes compare as those do."""
    if isinstance(value, tuple):
        parts = [sort_key(run, part) for part in value]
        return tuple(shape for shape, _ in parts), [term for _, terms in parts for term in terms]
    if not isinstance(value, Term):
        run.refuse("ordering anything but numbers and tuples of them")
    return None, [as_integer(value)]


def is_less(run: Runtime, left: Value, right: Value, or_equal: bool = False) -> Term:
    def plain(a: Value, b: Value) -> Term:
        if a is None or b is None:
            run.fail("None is compared by size")
        (shape, first), (other_shape, second) = sort_key(run, a), sort_key(run, b)
        if shape != other_shape:
            run.refuse("ordering tuples of different shapes")
        return precedes(first, second, lift(or_equal))

    return run.term(run.each(left, lambda a: run.each(right, lambda b: plain(a, b))))


def is_same(run: Runtime, left: Value, right: Value, by_identity: bool = False) -> Term:
    def plain(a: Value, b: Value) -> Term:
        run.spend()
        if a is None or b is None:
            return lift(a is b)
        classes = [kind for each in (a, b) if isinstance(kind := kind_of(each), Class)]
        is_object = bool(classes)
        if not by_identity and any(each.fields is not None for each in classes):
            run.refuse("comparing dataclasses")
        if is_object or (by_identity and isinstance(a, Reference) and isinstance(b, Reference)):
            is_kin = isinstance(a, Reference) and isinstance(b, Reference) and a.scope is b.scope
            return all_equal(a.which, b.which) if is_kin else FALSE  # type: ignore[union-attr]
        if isinstance(a, Reference) and isinstance(b, Reference) and kind_of(a) == kind_of(b) == LIST:
            one, other = contents_of(run, a), contents_of(run, b)
            if isinstance(one, Items) and isinstance(other, Items):
                return is_same(run, one.values, other.values)
            if Items(()) in (one, other):
                return equal(length(one), length(other))
        if by_identity or not (isinstance(a, Term | tuple | str) and isinstance(b, Term | tuple | str)):
            run.refuse("this comparison")
        if isinstance(a, Term) and isinstance(b, Term):
            return equal(as_integer(a), as_integer(b))
        if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
            return all_of(is_same(run, *pair) for pair in zip(a, b, strict=True))
        return lift(isinstance(a, str) and a == b)

    return run.term(run.each(left, lambda a: run.each(right, lambda b: plain(a, b))))
