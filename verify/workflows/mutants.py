"""Copies of a file, each with one operator, constant or condition changed."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from semantics.source import Language, Source, unparsed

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
_CPP_SWAPS = {
    word: others
    for word, *others in map(
        bytes.split,
        b"+ -,- +,* +,/ %,% /,++ --,-- ++,+= -=,-= +=,&& ||,|| &&,== != <= >=,!= == <,< <= >,<= < >=,> >= <,>= > <=,"
        b"! !!,true false,false true".split(b","),
    )
}
_CPP_WORD = re.compile(
    rb"""//.* | /\*(?s:.*?)\*/ | \#\s*(include|pragma).* | "(\\.|[^"\\])*" | '(\\.|[^'\\])*' | -> | << | >>
    | (?P<word> \+\+ | -- | [-+=!<>]= | && | \|\| | [-+*/%!] | (?<=\ )[<>](?=\ ) | \b(true|false|0|[1-9]\d{0,8})\b)""",
    re.VERBOSE,
)


class Mutant(NamedTuple):
    function: str
    change: str
    source: Source


def mutants(source: Source) -> Iterator[Mutant]:
    return _of_python(source) if source.language is Language.PYTHON else _of_cpp(source)


def _of_cpp(source: Source) -> Iterator[Mutant]:
    """By its words alone, so some will not build."""
    for found in _CPP_WORD.finditer(source.data):
        if word := found["word"]:
            others = [b"%d" % (int(word) + step) for step in (1, -1)] if word.isdigit() else _CPP_SWAPS[word]
            before, after = source.data[: found.start()], source.data[found.end() :]
            for other in others:
                change = f"line {len((before + word).splitlines())}: `{word.decode()}` to `{other.decode()}`"
                yield Mutant("", change, replace(source, data=before + other + after))


def _of_python(source: Source) -> Iterator[Mutant]:
    tree = source.syntax_tree()
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for function in functions:
        for parent in list(ast.walk(function)):
            for field, original in list(ast.iter_fields(parent)):
                for changed in _changes(field, original):
                    before = _first_line(parent)
                    setattr(parent, field, changed)
                    change = f"line {getattr(parent, 'lineno', 0)}: `{before}` to `{_first_line(parent)}`"
                    mutant = Mutant(function.name, change, Source(source.name, unparsed(tree).encode()))
                    setattr(parent, field, original)
                    yield mutant


def _first_line(node: ast.AST) -> str:
    return unparsed(node).partition("\n")[0]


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
