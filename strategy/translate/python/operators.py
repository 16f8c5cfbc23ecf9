"""Python's operators and built-in functions, on symbolic values."""

import ast
import operator
from collections.abc import Callable
from functools import reduce

from strategy.model.terms import (
    FALSE,
    MAX_BITS,
    ONE,
    TRUE,
    Term,
    all_of,
    any_of,
    as_boolean,
    as_integer,
    between,
    equal,
    ite,
    lift,
)
from strategy.translate.branching import Branching
from strategy.translate.values import Scope, Value, merge

_FALSY = (None, ())
_ARITHMETIC: dict[type[ast.AST], Callable[[Term, Term], Term]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ORDER: dict[type[ast.AST], Callable[[Term, Term], Term]] = {
    ast.Lt: Term.__lt__,
    ast.LtE: Term.__le__,
    ast.Gt: Term.__gt__,
    ast.GtE: Term.__ge__,
}
_LOGIC: dict[type[ast.AST], Callable[[Term, Term], Term]] = {
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: lambda left, right: ~equal(left, right),
}


def _term(run: Branching, value: Value, convert: Callable[[Value], Term]) -> Term:
    result = run.each(value, convert)
    assert isinstance(result, Term)
    return result


def number(run: Branching, value: Value, none_raises: bool = True) -> Term:
    def convert(plain: Value) -> Term:
        if plain is None and none_raises:
            run.fail()
        if not isinstance(plain, Term):
            run.refuse("arithmetic on anything but integers")
        return as_integer(plain)

    return _term(run, value, convert)


def truth(run: Branching, value: Value) -> Term:
    return _term(run, value, lambda plain: as_boolean(plain) if isinstance(plain, Term) else lift(plain not in _FALSY))


def arithmetic(run: Branching, op: ast.operator, left_value: Value, right_value: Value) -> Term:
    kind = type(op)
    # `None | SomeClass` is a type, and no error.
    left, right = (number(run, value, none_raises=kind is not ast.BitOr) for value in (left_value, right_value))
    if kind in (ast.FloorDiv, ast.Mod):
        run.raise_if(equal(right, 0))
    if kind in _ARITHMETIC:
        return _ARITHMETIC[kind](left, right)
    if kind in _LOGIC and all(side.bounds and 0 <= side.bounds[0] <= side.bounds[1] <= 1 for side in (left, right)):
        return _LOGIC[kind](as_boolean(left), as_boolean(right))
    if right.op == "const" and right.value >= 0:
        if kind is ast.BitAnd and right.value & (right.value + 1) == 0:
            return left % (right.value + 1)
        if kind in (ast.LShift, ast.RShift) and right.value < MAX_BITS:
            return left * (1 << right.value) if kind is ast.LShift else left // (1 << right.value)
        if kind is ast.Pow and right.value < MAX_BITS:
            run.spend(right.value)
            return reduce(Term.__mul__, [left] * right.value, ONE)
    run.refuse(f"`{kind.__name__}` on these operands")


def compare(run: Branching, op: ast.cmpop, left: Value, right: Value) -> Term:
    kind = type(op)
    if kind in _ORDER:
        return _ORDER[kind](number(run, left), number(run, right))
    if kind in (ast.In, ast.NotIn):
        holds = _term(run, right, lambda group: any_of(_same(run, left, item) for item in _items(run, group)))
    else:
        holds = _same(run, left, right, by_identity=kind in (ast.Is, ast.IsNot))
    return holds if kind in (ast.Eq, ast.Is, ast.In) else ~holds


def _same(run: Branching, left: Value, right: Value, by_identity: bool = False) -> Term:
    def plain(a: Value, b: Value) -> Term:
        run.spend()
        if a is None or b is None or isinstance(a, Scope) or isinstance(b, Scope):
            return lift(a is b)
        if by_identity or not (isinstance(a, Term | tuple) and isinstance(b, Term | tuple)):
            run.refuse("this comparison")
        if isinstance(a, Term) and isinstance(b, Term):
            return equal(as_integer(a), as_integer(b))
        if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
            return all_of(_same(run, *pair) for pair in zip(a, b, strict=True))
        return FALSE

    return _term(run, left, lambda a: _term(run, right, lambda b: plain(a, b)))


def _items(run: Branching, value: Value) -> tuple[Value, ...]:
    if isinstance(value, tuple):
        return value
    if value is None or isinstance(value, Term | Scope):
        run.fail()
    run.refuse("looking inside a function or class")


def unpack(run: Branching, value: Value, length: int) -> tuple[Value, ...]:
    def checked(plain: Value) -> Value:
        items = _items(run, plain)
        run.raise_if(lift(len(items) != length))
        return items

    return _items(run, run.each(value, checked))


def subscript(run: Branching, container: Value, index_value: Value) -> Value:
    def pick(plain: Value) -> Value:
        items, index = _items(run, plain), number(run, index_value)
        run.raise_if(~between(-len(items), index, len(items) - 1) if items else TRUE)
        if index.op == "const":
            return items[index.value]
        result = items[-1]
        for i, item in enumerate(items[:-1]):
            result = run.measured(merge(equal(index, i) | equal(index, i - len(items)), item, result))
        return result

    return run.each(container, pick)


def call_builtin(run: Branching, name: str, arguments: list[Value]) -> Value:
    match name, arguments:
        case "bool", [value]:
            return truth(run, value)
        case "int", [value]:
            return number(run, value)
        case "abs", [value]:
            term = number(run, value)
            return ite(term < 0, -term, term)
        case "len", [value]:
            return run.each(value, lambda plain: lift(len(_items(run, plain))))
        case "divmod", [left, right]:
            return arithmetic(run, ast.FloorDiv(), left, right), arithmetic(run, ast.Mod(), left, right)
        case (("min" | "max"), [_, _, *_]):
            terms = [number(run, argument) for argument in arguments]
            return reduce(lambda best, term: ite(term < best if name == "min" else term > best, term, best), terms)
    run.refuse(f"this call of `{name}`")
