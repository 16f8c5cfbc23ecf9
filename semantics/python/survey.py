"""Lists every line that is plainly outside the subset, once translation has stopped at one. It only explains."""

import ast
from collections.abc import Iterator

from semantics.python.advice import instead_of
from semantics.python.built_ins import CONSTANTS, FUNCTIONS, INERT, METHODS
from semantics.python.classes import BASE
from semantics.python.coroutines import body_of
from semantics.python.imports import imported, is_builtin
from semantics.python.module import is_future
from semantics.python.subset import evaluated_parts, is_main_guard, objections
from semantics.refusal import Untranslatable
from semantics.source import unparsed

_USABLE = FUNCTIONS | INERT | CONSTANTS.keys() | {"collections.namedtuple", "dataclasses.field", "enum.auto"}
_BASES = {"object", "NamedTuple", "Enum", "IntEnum"}


def refusals(tree: ast.Module) -> Iterator[Untranslatable]:
    """In the top level, and in the functions that it, `init` or `receive_block` may call by name."""
    code: list[ast.AST] = []
    for statement in tree.body:
        if not (is_main_guard(statement) or is_future(statement)):
            code += statement.body if isinstance(statement, ast.ClassDef) else [statement]
        if isinstance(statement, ast.ClassDef) and not {unparsed(x).split(".")[-1] for x in statement.bases} <= _BASES:
            yield Untranslatable(statement, *BASE)
    entered: set[ast.AST] = set()
    while True:
        nodes = list(_evaluated(code))
        used = {
            "init",
            "receive_block",
            "__init__",
            "",
            *(getattr(node, "id", getattr(node, "attr", "")) for node in nodes),
        }
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda) and node not in entered]
        called = [node for node in functions if getattr(node, "name", "") in used]
        if not called:
            break
        entered.update(called)
        code += [part for function in called for part in body_of(function)]
    yield from objections(code)
    yield from _unknown_names(tree, nodes)


def _evaluated(code: list[ast.AST]) -> Iterator[ast.AST]:
    for node in code:
        yield node
        yield from _evaluated(evaluated_parts(node))


def _unknown_names(tree: ast.Module, nodes: list[ast.AST]) -> Iterator[Untranslatable]:
    defined = {
        getattr(node, field)
        for node in ast.walk(tree)
        for field in ("id", "attr", "name", "arg")
        if hasattr(node, field)
        and not isinstance(node, ast.alias)
        and not isinstance(getattr(node, "ctx", None), ast.Load)
    }
    library: dict[str, str] = {}
    for node in nodes:
        try:
            library |= (
                {name: value.name for name, value in imported(node)}
                if isinstance(node, ast.Import | ast.ImportFrom)
                else {}
            )
        except Untranslatable as refusal:
            yield refusal
    for node in nodes:
        match node:
            case ast.BinOp(op=ast.Div()):
                yield Untranslatable(node, "`/`", "use `//`")
            case ast.Call(func=ast.Name(id=name)) if name not in defined and (name in library or is_builtin(name)):
                if library.get(name, name) not in _USABLE:
                    yield Untranslatable(node, f"`{library.get(name, name)}`", instead_of(library.get(name, name)))
            case ast.Attribute(value=ast.Name(id=name), attr=part) if name in library and name not in defined:
                if f"{library[name]}.{part}" not in _USABLE:
                    yield Untranslatable(node, f"`{library[name]}.{part}`", instead_of(f"{library[name]}.{part}"))
            case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name not in defined:
                is_library = unparsed(owner).partition(".")[0] in library
                if not is_library and name != "send" and all(name not in methods for methods in METHODS.values()):
                    yield Untranslatable(node, f"`.{name}`", instead_of(name))
