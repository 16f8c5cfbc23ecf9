"""A `try` catches what a lookup in its own body raises. Any other failure there strays, since it might be caught."""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn

from semantics.execution.code import within
from semantics.execution.run import Run
from semantics.execution.values import Value
from semantics.machine.terms import TRUE, Term, any_of, equal, lift
from semantics.python.subset import ERRORS
from semantics.refusal import Untranslatable

Error = type[Exception]
_NUMBERS: dict[Error, int] = {IndexError: 1, KeyError: 2, StopIteration: 3, ValueError: 4}
"""The value of the body of a `try` that ends with each."""


def throw_if(run: Run, condition: Term, error: Error, what: str) -> None:
    if way_out := run.now.context.exits.get(error):
        run.branch(condition, partial(run.leave, way_out, lift(_NUMBERS[error])))
    else:
        run.raise_if(condition, what)


def throw(run: Run, error: Error, what: str) -> NoReturn:
    throw_if(run, TRUE, error, what)
    raise AssertionError


def uncaught(run: Run, action: Callable[[], Value]) -> Value:
    """For what Python does in an order of its own, or where it may itself catch an error."""
    exits = {label: way_out for label, way_out in run.now.context.exits.items() if label not in _NUMBERS}
    value: Value = within(run, run.now.context._replace(exits=exits), action)
    return value


def straying(run: Run, action: Callable[[], Value]) -> Value:
    """Nothing is known after it has failed."""
    known = run.now.failures
    try:
        return action()
    finally:
        run.now.failures = known + tuple(each._replace(is_stray=True) for each in run.now.failures[len(known) :])


def is_among(run: Run, ending: Value, errors: Sequence[Error]) -> Term:
    return any_of(equal(run.term(ending), _NUMBERS[each]) for each in errors)


def caught_by(clause: ast.ExceptHandler) -> list[Error]:
    """The file cannot bind these names."""
    nodes = clause.type.elts if isinstance(clause.type, ast.Tuple) else filter(None, [clause.type])
    names = [getattr(node, "id", "") for node in nodes] if clause.type else ["Exception"]
    if not ERRORS.keys() >= set(names):
        raise Untranslatable(clause, "catching this", "name one of Python's own errors, such as `KeyError`")
    return [error for error in _NUMBERS if issubclass(error, tuple(map(ERRORS.__getitem__, names)))]
