"""Whether a file could break a standard stream, so that a later `print` raises. Our stand-ins never break."""

import ast
import codecs

_STREAMS = "stdin", "stdout", "stderr"


def doubt(tree: ast.Module, nodes: list[ast.AST]) -> str | None:
    named = [(node, name) for node in nodes if isinstance(node, ast.expr | ast.alias) and (name := _name(node))]
    names = {name for _, name in named}
    if names.isdisjoint(_STREAMS):
        return None
    # A wrapper closes its stream when it is dropped, and `detach` spoils every earlier reference to one.
    has_own_detach = any(isinstance(node, ast.FunctionDef) and node.name == "detach" for node in nodes)
    risky = {"TextIOWrapper"} if has_own_detach else {"TextIOWrapper", "detach"}
    harmless = {part for statement in tree.body if _rewraps(statement, named) for part in ast.walk(statement)}
    harmless |= {node for node in nodes if isinstance(node, ast.alias) and not node.asname}
    if any(name in risky and node not in harmless for node, name in named):
        return "it may close or detach a standard stream"
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    may_recode = not names.isdisjoint(["TextIOWrapper", "reconfigure"])
    may_leave_ascii = "chr" in names or not all(map(str.isascii, texts))
    if may_recode and may_leave_ascii and any(map(_is_narrow_encoding, texts)):
        return "it may print text that a standard stream's encoding cannot hold"
    return None


def _name(node: ast.AST) -> str | None:
    match node:
        case ast.Attribute(attr=name) | ast.Name(id=name) | ast.alias(name=name):
            return name
    return None


def _rewraps(statement: ast.stmt, named: list[tuple[ast.expr | ast.alias, str]]) -> bool:
    """Whether it is `sys.stdout = TextIOWrapper(sys.stdout.buffer, ...)`, and nothing before it names that stream."""
    match statement:
        case ast.Assign([ast.Attribute(attr=stream) as target], ast.Call(function, [inner, *_])) if stream in _STREAMS:
            own = ast.unparse(target)
            start = statement.lineno, statement.col_offset
            is_first = all((node.lineno, node.col_offset) >= start for node, name in named if name == stream)
            wraps_itself = ast.unparse(inner) in (f"{own}.buffer", f"{own}.detach()")
            return is_first and wraps_itself and _name(function) == "TextIOWrapper"
    return False


def _is_narrow_encoding(text: str) -> bool:
    try:
        return len(text) < 30 and not codecs.lookup(text).name.startswith("utf")
    except (LookupError, ValueError):
        return False
