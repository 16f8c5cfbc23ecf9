"""A pattern of `match` is a test, and then some assignments. The test changes nothing, so its order does not matter."""

import ast
from collections.abc import Callable, Iterator

from semantics.execution.code import Code, Constant, If, Later, apply
from semantics.execution.memory import has_written
from semantics.execution.run import Run
from semantics.execution.values import Value
from semantics.machine.terms import FALSE, TRUE, Term, equal, lift
from semantics.python.objects import DEQUE, LIST, kind_of
from semantics.python.operators import is_same
from semantics.python.subscripts import size_of, subscript


def fits(pattern: ast.pattern, subject: Code, expression: Callable[[ast.expr], Code]) -> Code:
    test: Code = Constant(TRUE)
    match pattern:
        case ast.MatchValue(value=value):
            return apply(is_same, subject, apply(_without_effect, Later(expression(value))))
        case ast.MatchSingleton():
            return apply(is_same, subject, Constant(None))
        case ast.MatchOr(patterns=[*earlier, last]):
            test = fits(last, subject, expression)
            for each in reversed(earlier):
                test = If(fits(each, subject, expression), Constant(TRUE), test)
            return test
    parts = list(_parts(pattern, subject))
    for part in reversed(parts):
        test = If(fits(*part, expression), test, Constant(FALSE))
    if isinstance(pattern, ast.MatchSequence):
        has_length = apply(_has_length, subject, count=len(parts), or_more=len(parts) < len(pattern.patterns))
        return If(has_length, test, Constant(FALSE))
    return test


def captures(pattern: ast.pattern, subject: Code) -> Iterator[tuple[str, Code]]:
    for part in _parts(pattern, subject):
        yield from captures(*part)
    if isinstance(pattern, ast.MatchAs) and pattern.name:
        yield pattern.name, subject


def _parts(pattern: ast.pattern, subject: Code) -> Iterator[tuple[ast.pattern, Code]]:
    if isinstance(pattern, ast.MatchAs) and pattern.pattern:
        yield pattern.pattern, subject
    items, shift = pattern.patterns if isinstance(pattern, ast.MatchSequence) else [], 0
    for position, item in enumerate(items):
        if isinstance(item, ast.MatchStar):
            shift = len(items)
        else:
            yield item, apply(subscript, subject, Constant(lift(position - shift)))


def _has_length(run: Run, subject: Value, count: int, or_more: bool) -> Value:
    def plain(value: Value) -> Term:
        if not (isinstance(value, tuple) or kind_of(value) in (LIST, DEQUE)):
            return FALSE if isinstance(value, Term | str | None) else run.refuse("matching this", "match a tuple")
        size = size_of(run, value)
        return size >= count if or_more else equal(size, count)

    return run.each(subject, plain)


def _without_effect(run: Run, evaluate: Callable[[], Value]) -> Value:
    known, store, value = len(run.now.accesses), run.now.store, evaluate()
    return run.refuse("a pattern that changes something", "use a constant") if has_written(run, known, store) else value
