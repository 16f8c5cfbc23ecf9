"""The syntax that the translator accepts.

Syntax is vetted apart from execution because dead code has effects too: a `yield` that is never reached makes a
generator, and an `import` that is never reached makes a name local.
"""

import ast
import re
from collections.abc import Container, Iterator

from strategy.translate.refusal import Untranslatable

BUILTINS = frozenset({"abs", "bool", "divmod", "int", "len", "max", "min"})
_TYPES = frozenset({"bool", "int", "tuple"})

_ACCEPTED = (
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.If, ast.Return, ast.Raise, ast.Assert, ast.Pass, ast.Global),
    *(ast.Expr, ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Tuple, ast.Call, ast.keyword),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp),
)
_WORDS = {
    ast.For: "a loop",
    ast.While: "a loop",
    ast.Import: "an import",
    ast.ImportFrom: "an import",
    ast.List: "a list",
    ast.ListComp: "a list",
    ast.Dict: "a dict",
    ast.Set: "a set",
    ast.FunctionDef: "a nested function",
}


def is_docstring(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value=ast.Constant(value=str(text))):
            # Creating a class raises if its docstring holds a lone surrogate.
            return not re.search("[\ud800-\udfff]", text)
    return False


def is_main_guard(node: ast.AST) -> bool:
    """Whether this is `if __name__ == "__main__":`, which a strategy that is imported never enters."""
    match node:
        case ast.If(test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), orelse=[]):
            return True
    return False


def vet_name(node: ast.AST, name: str, binds: bool) -> None:
    # Names with two underscores are mangled, or are hooks that change what operators do.
    # `annotations` is bound by the one import that is accepted.
    if name.startswith("__") or name == "annotations":
        raise Untranslatable(node, f"the name `{name}`")
    if binds and name in BUILTINS | _TYPES:
        raise Untranslatable(node, f"rebinding `{name}`")


def vet(node: ast.AST) -> None:
    """Refuse a statement or expression unless all of it is in the subset."""
    if is_docstring(node):
        return
    if not isinstance(node, _ACCEPTED):
        raise Untranslatable(node, _WORDS.get(type(node), f"`{type(node).__name__}` syntax"))
    match node:
        case ast.Constant(value=value) if value is not None and not isinstance(value, int):
            raise Untranslatable(node, f"a {type(value).__name__} constant")
        case ast.Name(id=name, ctx=context):
            vet_name(node, name, isinstance(context, ast.Store))
        case ast.Attribute(attr=name):
            vet_name(node, name, False)
        case ast.keyword(arg=None):
            raise Untranslatable(node, "`**`")
        case ast.AnnAssign(value=None, simple=0):
            raise Untranslatable(node, "an annotation alone on anything but a name")
    skipped = list(_never_evaluated(node))
    for child in ast.iter_child_nodes(node):
        if child in skipped:
            for part in ast.walk(child):
                if isinstance(part, ast.Yield | ast.YieldFrom | ast.Await | ast.NamedExpr):
                    vet(part)
        elif isinstance(child, ast.stmt | ast.expr | ast.keyword):
            vet(child)


def _never_evaluated(node: ast.AST) -> Iterator[ast.AST | None]:
    """The parts that the translator need not understand: the game is lost by then, or Python skips them too."""
    match node:
        case ast.Raise():
            yield from (node.exc, node.cause)
        case ast.Assert():
            yield node.msg
        case ast.AnnAssign():
            yield node.annotation


def vet_annotation(node: ast.expr | None, classes: Container[str]) -> None:
    """Python evaluates the annotations of a module, class or signature, so they must neither raise nor act."""

    def is_type(part: ast.expr) -> bool:
        match part:
            case ast.Name(id=name):
                return name in _TYPES or name in classes
            case ast.Subscript(value=ast.Name(id="tuple"), slice=inside):
                return all(map(is_harmless, inside.elts if isinstance(inside, ast.Tuple) else [inside]))
            case ast.BinOp(left=left, op=ast.BitOr(), right=ast.Constant(value=None)):
                return is_type(left)
            case ast.BinOp(left=left, op=ast.BitOr(), right=right):
                return is_type(left) and is_type(right)
        return False

    def is_harmless(part: ast.expr) -> bool:
        return isinstance(part, ast.Constant) or is_type(part)

    if node is not None and not is_harmless(node):
        raise Untranslatable(node, "this annotation")


def _mangled(name: str, owner: str) -> str:
    """What a name means inside a class. Only `global` can hold such a name, since `vet` refuses it anywhere else."""
    is_private = name.startswith("__") and not name.endswith("__")
    return f"_{owner.lstrip('_')}{name}" if is_private and owner.lstrip("_") else name


def local_names(function: ast.FunctionDef, owner: str) -> set[str]:
    """Vet a function's body, and find the names that Python treats as local to it."""
    for statement in function.body:
        vet(statement)
    assigned: set[str] = set()
    shared: set[str] = set()
    stack: list[ast.AST] = list(function.body)
    while stack:
        node = stack.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            assigned.add(node.id)
        elif isinstance(node, ast.Global):
            shared.update(_mangled(name, owner) for name in node.names)
        skipped = list(_never_evaluated(node))
        stack += [child for child in ast.iter_child_nodes(node) if child not in skipped]
    return {argument.arg for argument in function.args.args} | (assigned - shared)
