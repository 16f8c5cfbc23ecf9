"""The passages of a Python file, its plain forms, and a copy of it that says where it goes and what it reads."""

import ast
from collections.abc import Container, Iterator
from typing import Any

from semantics.execution.passages import MARK, MODULUS, MOST_AT_A_SPOT
from semantics.execution.values import Choice, Value, split
from semantics.machine.terms import Term
from semantics.source import unparsed

PLAIN_STATEMENTS = (
    *(ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.If, ast.Break, ast.Continue, ast.Return),
    *(ast.Raise, ast.Assert, ast.Pass, ast.Global, ast.Nonlocal),
)
PLAIN_EXPRESSIONS = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Tuple, ast.Call),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp),
)
"""But an operator is plain only on numbers, and a call only of the file's own function."""

_SPOTS = ast.Name, ast.Attribute, ast.Subscript, ast.Call
_PRELUDE = f"""
def _charos_ran(k, seen={{}}, print=print):
    if k not in seen:
        seen[k] = print({MARK!r} + '%d' % k)

def _charos_read(k, value, seen={{}}, print=print, len=len, isinstance=isinstance, int=int):
    values = seen.setdefault(k, {{}})
    if len(values) < {MOST_AT_A_SPOT} and isinstance(value, int) and value % {MODULUS} not in values:
        values[value % {MODULUS}] = print({MARK!r} + '%d=%d' % (k, value % {MODULUS}))
    return value
"""


def are_numbers(*values: Value) -> bool:
    """Or None, or tuples of those."""
    return all(
        are_numbers(*split(each)[1]) if isinstance(each, tuple | Choice) else isinstance(each, Term | None)
        for each in values
    )


def number_passages(tree: ast.Module) -> None:
    for number, node in enumerate(part for whole in ast.walk(tree) for part in _passages_in(whole)):
        vars(node)["passage"] = number
    in_patterns = {part for node in ast.walk(tree) if isinstance(node, ast.pattern) for part in ast.walk(node)}
    for number, node in enumerate(ast.walk(tree)):
        if (
            isinstance(node, _SPOTS)
            and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            and node not in in_patterns
        ):
            vars(node)["spot"] = number


def passage_of(node: ast.AST) -> int | None:
    return vars(node).get("passage")


def spot_of(node: ast.AST) -> int | None:
    return vars(node).get("spot")


def _passages_in(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BoolOp(values=[_, *later]) | ast.Compare(comparators=[_, *later]):
            yield from later
        case ast.IfExp(body=one, orelse=other) | ast.DictComp(key=one, value=other):
            yield from (one, other)
        case ast.Lambda(body=one) | ast.ListComp(elt=one) | ast.SetComp(elt=one) | ast.GeneratorExp(elt=one):
            yield one
        case ast.comprehension(iter=one, ifs=tests):
            yield from (one, *tests)
        case ast.match_case(guard=guard, body=body):
            yield from filter(None, [guard, *body])
        case ast.FunctionDef() | ast.If() | ast.For() | ast.While() | ast.Try() | ast.ExceptHandler():
            yield from (*node.body, *getattr(node, "orelse", ()))


def probed(tree: ast.Module, passages: Container[int], spots: Container[int]) -> bytes:
    """It uses up the tree."""

    def call(node: ast.AST) -> ast.expr:
        return ast.Call(ast.Name("_charos_ran"), [ast.Constant(passage_of(node))], [])

    def with_probes(part: Any) -> Any:
        if isinstance(part, list):
            return [each for item in map(with_probes, part) for each in (item if isinstance(item, list) else [item])]
        if not isinstance(part, ast.AST):
            return part
        read: Any = part
        if spot_of(part) in spots:
            read = ast.Call(ast.Name("_charos_read"), [ast.Constant(spot_of(part)), read], [])
        if passage_of(part) not in passages:
            return read
        if isinstance(part, ast.If):  # A statement before it would turn each `elif` into a deeper `else`.
            part.test = ast.BoolOp(ast.Or(), [call(part), part.test])
            return part
        return ast.BoolOp(ast.Or(), [call(part), read]) if isinstance(part, ast.expr) else [ast.Expr(call(part)), part]

    for node in list(ast.walk(tree)):
        for name, part in ast.iter_fields(node):
            setattr(node, name, with_probes(part))
    futures = [
        k for k, each in enumerate(tree.body, 1) if isinstance(each, ast.ImportFrom) and each.module == "__future__"
    ]
    start = max(futures, default=0)
    tree.body[start:start] = ast.parse(_PRELUDE).body
    return unparsed(tree).encode()
