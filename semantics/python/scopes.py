"""Which function each name belongs to, as Python's own `symtable` says."""

import ast
import symtable
from collections.abc import Iterator
from typing import Any, NamedTuple

from semantics.python.subset import Comprehension
from semantics.refusal import OutsideSubset

_MARK = "__scope_{}__"


class Names(NamedTuple):
    """Of a function, lambda or comprehension. Any other name is global there."""

    own: tuple[str, ...] = ()
    outer: tuple[str, ...] = ()
    """Those that it takes from a function around it."""
    shared: frozenset[str] = frozenset()
    """Those of its own that something inside it takes."""


def scopes_of(tree: ast.Module, copy: ast.Module) -> tuple[dict[ast.AST, Names], set[str]]:
    """Also every name that might be global. It uses up the copy."""
    marks: dict[str, ast.AST] = {}
    for node, twin in list(zip(ast.walk(tree), ast.walk(copy), strict=True)):
        if isinstance(twin, ast.FunctionDef | ast.Lambda | Comprehension):
            marks[mark := _MARK.format(len(marks))] = node
            _give_variable(twin, mark)
        elif isinstance(twin, ast.Constant) and isinstance(twin.value, str | bytes | int):
            twin.value = type(twin.value)()  # Not every constant can be written out again.
    try:
        tables = list(_nested(symtable.symtable(ast.unparse(copy), "solution", "exec")))
    except SyntaxError as error:  # Such as for a name that is a keyword in other letters
        raise OutsideSubset(f"Python cannot read its own copy of this file: {error.msg}") from None
    found = [(marks[name], _names(table)) for table in tables for name in table.get_identifiers() if name in marks]
    if len(scopes := dict(found)) < len(found):
        raise OutsideSubset(f"a name such as `{_MARK.format(0)}` is outside the translatable subset")
    mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return scopes, mentioned.union(*(table.get_identifiers() for table in tables)) - marks.keys()


def _give_variable(node: Any, name: str) -> None:
    """Its table is then known by that. A comprehension becomes a generator, for which every Python makes a table."""
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        node.args.kwonlyargs.append(ast.arg(name))
        node.args.kw_defaults.append(None)
        return
    if isinstance(node, ast.DictComp):
        vars(node)["elt"] = ast.Tuple([node.key, node.value])
    node.generators.append(ast.comprehension(ast.Name(name), ast.Constant(0), [], 0))
    node.__class__ = ast.GeneratorExp


def _nested(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    yield table
    for child in table.get_children():
        yield from _nested(child)


def _names(table: symtable.SymbolTable) -> Names:
    assert isinstance(table, symtable.Function)
    own, outer = (
        tuple(name for name in names if not name.startswith((".", "__")))
        for names in (table.get_locals(), table.get_frees())
    )
    inner = (each.get_frees() for each in _nested(table) if isinstance(each, symtable.Function))
    return Names(own, outer, frozenset(name for names in inner for name in names if name in own))


def confusions(node: ast.AST, scopes: dict[ast.AST, Names]) -> Iterator[tuple[ast.AST, str]]:
    """From 3.12 on Python runs a comprehension in its function's frame, and may take its variable for an outer one."""
    for inner in ast.walk(node):
        if isinstance(inner, ast.ListComp | ast.SetComp | ast.DictComp) and inner in scopes:
            yield from ((inner, name) for name in scopes[inner].own if name in scopes[node].outer)
