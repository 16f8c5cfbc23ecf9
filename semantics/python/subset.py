"""The syntax that the translator accepts.

Syntax is vetted apart from execution because dead code has effects too: a `yield` that is never reached makes a
generator, and an `import` that is never reached makes a name local.
"""

import ast
import re
from collections.abc import Iterable, Iterator

from semantics.python.floats import is_bound
from semantics.refusal import Untranslatable
from semantics.source import unparsed

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Yield = ast.Yield | ast.YieldFrom

_ACCEPTED = (
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Delete, ast.Expr, ast.Global, ast.Nonlocal, ast.Pass),
    *(ast.If, ast.For, ast.While, ast.Break, ast.Continue, ast.Return, ast.Raise, ast.Assert, ast.Match, ast.Try),
    *(ast.FunctionDef, ast.Lambda, ast.Import, ast.ImportFrom, ast.Call, ast.keyword, ast.Starred),
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.JoinedStr, ast.FormattedValue),
    *(ast.Tuple, ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp),
)
ERRORS = {
    error.__name__: error
    for error in (
        *(BaseException, Exception, LookupError, IndexError, KeyError, StopIteration, ValueError),
        *(ArithmeticError, AssertionError, AttributeError, NameError, RuntimeError, TypeError, ZeroDivisionError),
    )
}
"""Those that an `except` may name."""
_WORDS = {
    ast.ClassDef: ("a class inside a function or condition", "move it to the top level"),
    ast.Yield: ("this use of the value of `yield`", "end the function with `while True:`, and assign it once there"),
    ast.YieldFrom: ("using the value of `yield`", "keep the state in variables"),
    ast.With: ("`with`", "leave it out"),
    ast.NamedExpr: ("`:=`", "assign in a statement of its own"),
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


def vet(nodes: Iterable[ast.AST]) -> None:
    for refusal in objections(nodes):
        raise refusal


def objections(nodes: Iterable[ast.AST], with_inner_statements: bool = True) -> Iterator[Untranslatable]:
    """All that is outside the subset, but in the bodies of functions, which matter only if they are called."""
    for node in nodes:
        if what := _objection(node):
            yield Untranslatable(node, *what)
        skipped = _never_evaluated(node)
        for part in (part for each in skipped if each for part in ast.walk(each)):
            if isinstance(part, Yield | ast.Await | ast.NamedExpr) or getattr(part, "is_async", False):
                yield from objections([part])
        parts = (each for each in evaluated_parts(node) if with_inner_statements or not isinstance(each, ast.stmt))
        yield from objections(parts, with_inner_statements)


def _objection(node: ast.AST) -> tuple[str, str] | None:
    """What it is, and what to write instead."""
    if isinstance(node, ast.stmt | ast.expr) and not isinstance(node, _ACCEPTED):
        return _WORDS.get(type(node), (f"`{type(node).__name__}` syntax", "use plain statements"))
    match node:
        case ast.Constant(value=float(value)):
            return None if is_bound(value) else ("a float that is not whole", "use integers, and `//`")
        case ast.Constant(value=value) if value is not None and not isinstance(value, int | str):
            return f"a {type(value).__name__} constant", "use integers, or a list of them"
        case ast.Name(ctx=ast.Del()) | ast.Attribute(ctx=ast.Del()):
            return "deleting a name", "assign `None` to it"
        case ast.MatchSingleton(value=bool()):
            return "the pattern `True` or `False`", "write 1 or 0, which fit them too"
        case ast.MatchClass() | ast.MatchMapping() | ast.MatchStar(name=str()):
            return "this pattern", "use constants, names, tuples and a guard"
        case ast.MatchOr() if assigned_in([node]):
            return "a name in a pattern with `|`", "write a `case` for each"
        case ast.Try() if has_yield([node]):
            return "`yield` in a `try`", "put only the lookup there"
        case ast.Try(finalbody=[_, *_]):
            return "`finally`", "put its code after the `try`"
        case ast.ExceptHandler(name=str()):
            return "naming an exception", "leave out the `as`"
        case ast.keyword(arg=None):
            return "`**`", "name each item"
        case ast.Dict(keys=keys) if None in keys:
            return "`**`", "name each item"
        case ast.AnnAssign(value=None, simple=0):
            return "an annotation alone on anything but a name", "give it a value"
        case ast.FormattedValue(format_spec=ast.expr()):
            return "a format specifier", "leave it out"
        case ast.comprehension(is_async=1):
            return "`async`", "leave it out"
        case ast.FunctionDef() if getattr(node, "type_params", None):
            return "a type parameter", "leave it out"
        case ast.FunctionDef() if list(map(unparsed, node.decorator_list)) not in (
            [],
            ["property"],
            ["staticmethod"],
            ["classmethod"],
        ):
            return "this decorator", "leave it out"
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        signature = node.args
        if signature.posonlyargs or signature.kwonlyargs or signature.kwarg:
            return "`/`, `**` or a keyword-only parameter", "use plain parameters"
    if not isinstance(getattr(node, "ctx", None), ast.Load) and (taken := ERRORS.keys() & _names_in(node)):
        return f"giving `{min(taken)}` another meaning", "choose another name"
    # Names with two underscores are mangled, or are hooks that change what operators do.
    hooks = [name for name in _names_in(node) if name.startswith("__")]
    is_method = isinstance(node, ast.FunctionDef) and hooks == ["__init__"] == [node.name]
    return (f"the name `{hooks[0]}`", "use a plain name or method") if hooks and not is_method else None


def _names_in(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.MatchAs(name=str(name)):
            return [name]
        case ast.FunctionDef() | ast.Lambda():
            return [getattr(node, "name", ""), *(parameter.arg for parameter in parameters(node))]
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return [name for alias in aliases for name in (alias.name, alias.asname or "")]
        case ast.Nonlocal(names=names):
            return names
    return []


def evaluated_parts(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        return list(node.args.defaults)
    if isinstance(node, ast.Expr) and isinstance(node.value, Yield):
        return list(ast.iter_child_nodes(node.value))
    skipped = _never_evaluated(node)
    return [child for child in ast.iter_child_nodes(node) if child not in skipped]


def _never_evaluated(node: ast.AST) -> list[ast.AST | None]:
    """The parts that the translator need not run: the game is lost by then, or they are annotations."""
    match node:
        case ast.Raise():
            return [node.exc, node.cause]
        case ast.Assert():
            return [node.msg]
        case ast.AnnAssign():
            return [node.annotation]
        case ast.FunctionDef():
            return [node.returns, *(parameter.annotation for parameter in parameters(node))]
    return []


def parameters(node: ast.FunctionDef | ast.Lambda) -> list[ast.arg]:
    return [*node.args.args, *filter(None, [node.args.vararg])]


def own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """All that is in the same scope. A comprehension's outermost iterable is too, but can bind nothing."""
    stack = list(nodes)[::-1]
    while stack:
        yield (node := stack.pop())
        stack += [] if isinstance(node, Comprehension) else evaluated_parts(node)[::-1]


def has_yield(nodes: Iterable[ast.AST]) -> bool:
    """As a statement. Any other is a coroutine's, or is refused."""
    return any(isinstance(node, ast.Expr) and isinstance(node.value, Yield) for node in own_nodes(nodes))


def assigned_in(nodes: Iterable[ast.AST]) -> tuple[str, ...]:
    names: list[str] = []
    for node in own_nodes(nodes):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name) | ast.MatchAs(name=str(name)):
                names.append(name)
            case ast.alias(name=name, asname=other):
                names.append(other or name.partition(".")[0])
    return tuple(dict.fromkeys(names))
