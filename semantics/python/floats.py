"""A float serves only as a bound, as in `best = float("inf")`. Python compares one with an integer exactly."""

import ast
import math
import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from semantics.execution.run import Run
from semantics.execution.values import Choice, Value, merge, split
from semantics.execution.widening import Sentinel
from semantics.machine.terms import ZERO, Term, as_boolean, lift

_FOLDED: dict[type[ast.AST], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}


@dataclass(frozen=True)
class Float(Sentinel):
    """It is whole or infinite."""

    name = "float"
    value: float


def is_bound(value: float) -> bool:
    return math.isinf(value) or value.is_integer()


def parsed(run: Run, text: str) -> Float:
    with suppress(ValueError):
        if is_bound(float(text)):
            return Float(float(text))
    run.refuse("this call of `float`", "use integers")


def folded(left: Value, right: Value, op: ast.AST) -> Float | None:
    """For constants, as in `1e9 + 7`."""
    pair = [x.value for x in (left, right) if isinstance(x, Float) or (isinstance(x, Term) and x.op == "const")]
    if len(pair) == 2 and float in map(type, pair) and type(op) in _FOLDED:
        with suppress(OverflowError):
            return Float(result) if is_bound(result := _FOLDED[type(op)](*pair)) else None
    return None


def holds_float(value: Value) -> bool:
    return isinstance(value, Float) or any(map(holds_float, split(value)[1]))


def ranked(value: Value) -> Value:
    """With each number as a pair of integers that compares as it does."""
    match value:
        case Float(number):
            return (lift(1 if number > 0 else -1), ZERO) if math.isinf(number) else (ZERO, lift(int(number)))
        case Term():
            return ZERO, value
        case Choice(condition, then, otherwise):
            return merge(as_boolean(condition), ranked(then), ranked(otherwise))
    return tuple(map(ranked, value)) if isinstance(value, tuple) else value


def comparable(*values: Value) -> list[Value]:
    return list(map(ranked, values) if holds_float(values) else values)
