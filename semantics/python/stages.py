"""Splits a generator that is kept into what can be run in advance, and what must wait until an item is asked for.

def sweep(corner):
    rows, columns = ORDERS[corner]          # START
    for r in rows:                          # LOOPS, which only list each (r, c)
        for c in columns:
            if not used[r][c]:              # ROUND, after whose `yield` nothing is left to do
                yield r, c
"""

import ast
from collections.abc import Sequence
from copy import copy
from enum import Enum, auto
from typing import NamedTuple

from semantics.python.subset import assigned_in, has_yield, own_nodes

SOURCE = ".source"
"""The name by which the code of a comprehension knows its first iterable."""


class Stage(Enum):
    START = auto()
    LOOPS = auto()
    ROUND = auto()
    WHOLE = auto()
    """For one that is not kept, or cannot be split."""


class Stages(NamedTuple):
    start: list[ast.stmt]
    loops: ast.stmt
    round: list[ast.stmt]
    variables: tuple[str, ...]
    """Those that the loops assign, and yield."""


def stages_of(node: object) -> Stages | None:
    if not isinstance(node, ast.FunctionDef | ast.GeneratorExp):
        return None
    *start, loop = node.body if isinstance(node, ast.FunctionDef) else _as_statements(node)
    returns = any(isinstance(each, ast.Return) for each in own_nodes([*start, loop]))
    shares = any(isinstance(each, ast.Nonlocal) for each in ast.walk(node))
    if not isinstance(loop, ast.For) or loop.orelse or has_yield(start) or returns or shares:
        return None
    loops = innermost = copy(loop)
    while inner := _inner_loop(innermost):
        innermost = inner
    last, innermost.body = innermost.body, []
    variables = assigned_in([loops])
    point = ast.Tuple([ast.Name(name, ast.Load()) for name in variables], ast.Load())
    innermost.body = [ast.fix_missing_locations(ast.copy_location(ast.Expr(ast.Yield(point)), innermost))]
    is_fit = _ends_at_yield(last) and not has_jump(last, ast.Break) and set(variables).isdisjoint(assigned_in(last))
    return Stages(start, loops, last, variables) if is_fit else None


def _inner_loop(outer: ast.For | ast.If) -> ast.For | None:
    """The loop that it ends with, if that holds every `yield`. All on the way there is replaced by a copy."""
    *before, last = outer.body
    if not isinstance(last, ast.For | ast.If) or last.orelse or has_yield(before) or not has_yield([last]):
        return None
    outer.body = [*before, last := copy(last)]
    return last if isinstance(last, ast.For) else _inner_loop(last)


def _ends_at_yield(body: list[ast.stmt]) -> bool:
    match body:
        case [*before, ast.If(body=then, orelse=otherwise)]:
            return not has_yield(before) and _ends_at_yield(then) and _ends_at_yield(otherwise)
        case [*before, ast.Expr(ast.Yield())]:
            return not has_yield(before)
    return not has_yield(body)


def has_jump(nodes: Sequence[ast.AST], *kinds: type[ast.stmt]) -> bool:
    """A `break` or `continue` of the loop around them."""
    return any(
        isinstance(node, kinds)
        or has_jump(node.orelse if isinstance(node, ast.For | ast.While) else list(ast.iter_child_nodes(node)), *kinds)
        for node in nodes
    )


def _as_statements(node: ast.GeneratorExp) -> list[ast.stmt]:
    body: ast.stmt = ast.Expr(ast.Yield(node.elt))
    for clause in reversed(node.generators):
        for test in reversed(clause.ifs):
            body = ast.If(test, [body], [])
        source = ast.Name(SOURCE, ast.Load()) if clause is node.generators[0] else clause.iter
        body = ast.For(clause.target, source, [body], [])
    return [ast.fix_missing_locations(ast.copy_location(body, node))]
