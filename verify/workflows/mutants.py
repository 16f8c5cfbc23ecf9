"""Copies of a Python file, each with one operator, constant or condition changed."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from strategy.source import Source

_SWAPS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
}


class Mutant(NamedTuple):
    function: str
    change: str
    source: Source


def mutants(source: Source) -> Iterator[Mutant]:
    tree = source.syntax_tree()
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for function in functions:
        for parent in list(ast.walk(function)):
            for field, original in list(ast.iter_fields(parent)):
                for changed in _changes(field, original):
                    before = _first_line(parent)
                    setattr(parent, field, changed)
                    change = f"line {getattr(parent, 'lineno', 0)}: `{before}` to `{_first_line(parent)}`"
                    mutant = Mutant(function.name, change, Source(source.name, ast.unparse(tree).encode()))
                    setattr(parent, field, original)
                    yield mutant


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


def _changes(field: str, value: object) -> Iterator[object]:
    if field == "op":
        yield from (kind() for kind in _SWAPS.get(type(value), []))  # type: ignore[arg-type]
    elif field == "ops" and isinstance(value, list):
        for i, op in enumerate(value):
            yield from ([*value[:i], kind(), *value[i + 1 :]] for kind in _SWAPS.get(type(op), []))
    elif field == "value" and isinstance(value, int):
        yield from (value + 1, value - 1)
    elif field == "test" and isinstance(value, ast.expr):
        yield from (ast.Constant(True), ast.Constant(False), ast.UnaryOp(ast.Not(), value))
    elif field == "values" and isinstance(value, list):
        for i in range(len(value)):
            yield from ([*value[:i], ast.Constant(truth), *value[i + 1 :]] for truth in (True, False))
