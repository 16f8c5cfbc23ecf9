"""Imports and annotations: what a file may take from the standard library, and what it may only mention."""

import ast
import builtins
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

from semantics.execution.run import Run
from semantics.execution.store import Place
from semantics.execution.values import UNBOUND, Value
from semantics.python.objects import Alias, Class, Enumeration, Library
from semantics.refusal import Untranslatable

HARMLESS_MODULES = frozenset(
    """abc array bisect collections collections.abc copy dataclasses decimal enum fractions functools heapq io itertools
    json math operator os queue random re string sys time typing""".split()
)
"""Importing one of these does nothing that a strategy could notice."""

_TYPES = frozenset(
    """bool bytearray dict float frozenset int list object range set str tuple collections.defaultdict collections.deque
    collections.abc.Callable collections.abc.Generator collections.abc.Iterable collections.abc.Iterator
    collections.abc.Sequence typing.Any typing.Callable typing.DefaultDict typing.Deque typing.Dict typing.Iterable
    typing.Iterator typing.List typing.Optional typing.Sequence typing.Set typing.Tuple typing.Union""".split()
)
_SITE_BUILTINS = ("copyright", "credits", "exit", "help", "license", "quit")

Globals = Callable[[str], Place | None]
"""The place of a name, unless it is a local variable's."""


def is_builtin(name: str) -> bool:
    return hasattr(builtins, name) or name in _SITE_BUILTINS


def imported(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, Library]]:
    """The names that it binds."""
    for alias in node.names:
        module = alias.name if isinstance(node, ast.Import) else "." * node.level + (node.module or "")
        if module not in HARMLESS_MODULES or (isinstance(node, ast.Import) and "." in module):
            raise Untranslatable(
                node, f"importing `{module}`", "keep to `bisect`, `collections`, `heapq`, `itertools` and their like"
            )
        if isinstance(node, ast.Import):
            yield alias.asname or module, Library(module)
            continue
        real = import_module(module)
        public = getattr(real, "__all__", [name for name in vars(real) if not name.startswith("_")])
        if alias.name not in [*public, "*"]:
            raise Untranslatable(node, f"importing `{alias.name}` from `{module}`", "import only its public names")
        for name in public if alias.name == "*" else [alias.name]:
            yield alias.asname or name, Library(f"{module}.{name}")


@cache
def _stand_in(own: Class | Enumeration) -> type:
    return type("Class", (), {})


def meaning_of(run: Run, node: ast.expr, place_of: Globals) -> Value:
    """What a global name, or a name in a module, stands for. None if that is not plain."""
    if isinstance(node, ast.Attribute) and isinstance(module := meaning_of(run, node.value, place_of), Library):
        is_known = module.name in HARMLESS_MODULES and "." not in module.name
        return Library(f"{module.name}.{node.attr}") if is_known else None
    if not isinstance(node, ast.Name) or not (place := place_of(node.id)):
        return None
    value = run.now.store[place.scope]
    return Library(node.id) if value is UNBOUND and is_builtin(node.id) else value


def require_type(run: Run, node: ast.expr, place_of: Globals) -> None:
    if not as_type(run, node, place_of):
        raise Untranslatable(node, "this annotation", "put it in quotes, or leave it out")


def as_type(run: Run, node: ast.expr, place_of: Globals) -> Alias | None:
    """Evaluate an annotation, as Python will. None unless it is made of types and constants, and raises nothing."""

    def meaning(part: ast.expr) -> Any:
        match part:
            case ast.Constant(value=value):
                return value
            case ast.Tuple(elts=items) | ast.List(elts=items):
                return (tuple if isinstance(part, ast.Tuple) else list)(map(meaning, items))
            case ast.Subscript(value=generic, slice=inside):
                return meaning(generic)[meaning(inside)]
            case ast.BinOp(left=left, op=ast.BitOr(), right=right):
                return meaning(left) | meaning(right)
        match meaning_of(run, part, place_of):
            case Alias(meaning=known):
                return known
            case Class() | Enumeration() as own:
                return _stand_in(own)
            case Library(name=name) if name in _TYPES:
                module, _, attribute = name.rpartition(".")
                return getattr(import_module(module or "builtins"), attribute)
        raise TypeError

    try:
        return Alias(meaning(node))
    except (TypeError, ValueError, LookupError, SyntaxError):
        return None
