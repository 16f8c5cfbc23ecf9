"""Compiles a solution, looking out for what a snapshot of its state could miss."""

import ast
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any, NamedTuple

from hosts.python import streams

FILE_NAME = "<solution>"
NOTE_SET = "<note set>"
"""A built-in, which the solution cannot name, that is passed each set as it is made, and whatever may be iterated."""
OPEN_ITERATOR = "<open iterator>"
"""Another, which is passed whatever a generator may loop over."""

Doubt = Callable[[str], None]

SET_ORDER = "it keeps text or objects in a set, whose order changes from run to run"

_HARMLESS_SPECIAL_NAMES = {
    f"__{name}__"
    for name in """future init post_init new class name doc file main slots all dict iter next len call contains getitem
    setitem eq ne lt le gt ge repr str bool add sub mul neg enter exit setattr index int
    author authors copyright credits date email license maintainer status version""".split()
}
_FRAME_NAMES = {"gi_frame", "cr_frame", "ag_frame", "tb_frame", "f_back", "f_globals", "f_locals", "f_builtins"}
_FINDS_BY_NAME = {"globals", "locals", "vars", "getattr", "attrgetter", "methodcaller", "get_type_hints"}
_TREE_DEPTH = 4000
_COMPUTED = ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.BoolOp, ast.IfExp, ast.NamedExpr


class Solution(NamedTuple):
    code: CodeType
    compares_identity: bool = True
    """Whether it could tell two equal numbers, strings or tuples apart."""
    mentioned: frozenset[str] = frozenset()
    """Every name, attribute and string in the file."""
    unused_imports: frozenset[str] = frozenset()
    """The members of libraries that it imports and cannot reach."""


def compile_plainly(source: bytes) -> Solution:
    return Solution(_compile(source))


def compile_solution(source: bytes, doubt: Doubt) -> Solution:
    limit = sys.getrecursionlimit()
    try:
        # Python compiles deeper nesting from text than from a tree, and a chain of `elif` is nesting.
        sys.setrecursionlimit(_TREE_DEPTH)
        inspection = _Inspection(doubt, tree := ast.parse(source))
        is_changed = inspection.note_sets() | _open_loops(inspection.nodes)
        code = _compile(tree if is_changed else source)
        return Solution(
            code, inspection.compares_identity, frozenset(inspection.mentioned), inspection.unused_imports()
        )
    except RecursionError:
        doubt("it is nested too deeply for us to watch")
        return compile_plainly(source)
    finally:
        sys.setrecursionlimit(limit)


def _compile(source: bytes | ast.Module) -> CodeType:
    return compile(source, FILE_NAME, "exec", dont_inherit=True, optimize=0)


def open_iterator(iterable: Any) -> Any:
    """Since 3.15 a loop over a list keeps its index where no snapshot can see it. An iterator shows it."""
    return iter(iterable) if type(iterable).__module__ == "builtins" else iterable


def _open_loops(nodes: list[ast.AST]) -> bool:
    if not any(isinstance(node, ast.Yield | ast.YieldFrom | ast.GeneratorExp) for node in nodes):
        return False
    for node in nodes:
        # A set has a true iterator, and one that is wrapped is no longer frozen, which can change its order.
        if isinstance(node, ast.For | ast.comprehension) and not isinstance(node.iter, ast.Set):
            node.iter = _passed_to(OPEN_ITERATOR, node.iter)
        elif isinstance(node, ast.YieldFrom):
            node.value = _passed_to(OPEN_ITERATOR, node.value)
    return True


def _passed_to(name: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.copy_location(ast.Name(name, ast.Load()), node), [node], []), node)


def has_fixed_hash(value: Any) -> bool:
    method: object = type(value).__hash__
    if method is tuple.__hash__ or method is frozenset.__hash__:
        return all(map(has_fixed_hash, value))
    return method is int.__hash__ or (type(value) is float and value == value)


class _Inspection:
    def __init__(self, doubt: Doubt, tree: ast.Module) -> None:
        self.doubt, self.tree = doubt, tree
        self.nodes = [
            node for node in ast.walk(tree) if not isinstance(node, ast.Constant) or isinstance(node.value, str)
        ]
        self.compares_identity = False
        self.mentioned: set[str] = set()
        self.only_searched: set[ast.AST] = set()
        for node in self.nodes:
            self.inspect(node)
        if reason := streams.doubt(tree, self.nodes):
            doubt(reason)

    def unused_imports(self) -> frozenset[str]:
        top = {alias for node in self.tree.body if isinstance(node, ast.ImportFrom) for alias in node.names}
        read = {node.id for node in self.nodes if isinstance(node, ast.Name)}
        read |= {"init", "receive_block"}
        bound = {node: node.asname or node.name for node in self.nodes if isinstance(node, ast.alias)}
        # A class reads `_A__x` by the mangled name `__x`.
        used = {alias.name for alias, name in bound.items() if alias not in top or name in read or "__" in name}
        return frozenset(() if self.mentioned & _FINDS_BY_NAME else {alias.name for alias in top} - used)

    def note_sets(self) -> bool:
        """Have each set noted as it is made or iterated. A file that cannot make one is spared the cost."""
        if not any(map(_may_make_set, self.nodes)):
            return False
        watched: set[object] = {part for node in self.nodes for part in _iterated(node) if isinstance(part, _COMPUTED)}
        watched |= set(filter(_makes_set, self.nodes)) - self.only_searched

        def noted(part: Any) -> Any:
            if isinstance(part, list):
                return list(map(noted, part))
            return self.noted(part) if isinstance(part, ast.expr) and part in watched else part

        for node in self.nodes:
            for field, part in ast.iter_fields(node):
                setattr(node, field, noted(part))
        return True

    def inspect(self, node: ast.AST) -> None:
        match node:
            case ast.Call(func=ast.Attribute(attr="ndarray") | ast.Name(id="ndarray")):
                self.doubt("it calls `ndarray`, which leaves memory unset")
            case ast.Attribute(attr="register"):
                self.doubt("it uses `register`, and we cannot see the registry of an abstract class")
            case ast.Attribute(attr=name) | ast.Name(id=name) | ast.Constant(value=str(name)) | ast.alias(name=name):
                self.check_name(name)
            case ast.FunctionDef(name="__del__"):
                self.doubt("it defines `__del__`, which runs when the garbage collector pleases")
            case ast.Compare(left=left, ops=ops, comparators=operands):
                for op, pair in zip(ops, zip([left, *operands], operands, strict=False), strict=True):
                    if isinstance(op, ast.Is | ast.IsNot) and not any(map(_is_singleton, pair)):
                        self.compares_identity = True
                if isinstance(ops[-1], ast.In | ast.NotIn):
                    self.only_searched.add(operands[-1])

    def check_name(self, name: str) -> None:
        self.mentioned.add(name)
        special = name.startswith("__") and name.endswith("__") and name.strip("_")
        if (special and name not in _HARMLESS_SPECIAL_NAMES) or name in _FRAME_NAMES:
            self.doubt(f"it uses `{name}`, which reaches into the interpreter")
        if name.startswith(("datetime64", "M8")):
            self.doubt("it uses numpy's dates, which can read the clock")
        self.compares_identity |= name in ("is_", "is_not")

    def noted(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Set) and not any(isinstance(part, ast.Name) for part in ast.walk(node)):
            # Wrapping a constant would stop the compiler from freezing it, and that can change its order.
            if not all(has_fixed_hash(part.value) for part in ast.walk(node) if isinstance(part, ast.Constant)):
                self.doubt(SET_ORDER)
            return node
        return _passed_to(NOTE_SET, node)


def _is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _iterated(node: ast.AST) -> list[ast.expr]:
    """The parts of a node whose order, if they are sets, it may read."""
    match node:
        case ast.For(iter=part) | ast.comprehension(iter=part) | ast.Starred(value=part, ctx=ast.Load()):
            return [part]
        case ast.YieldFrom(value=part) | ast.AugAssign(value=part) | ast.FormattedValue(value=part):
            return [part]
        case ast.Assign(targets=targets, value=part) if not all(isinstance(each, ast.Name) for each in targets):
            return [part]
        case ast.Call(func=ast.Attribute(value=part, attr="pop"), args=[]):
            return [part]
        case ast.Call(args=arguments, keywords=keywords):
            return [*arguments, *(keyword.value for keyword in keywords)]
    return []


def _may_make_set(node: ast.AST) -> bool:
    match node:
        case ast.Name(id="set" | "frozenset") | ast.Attribute(attr="keys" | "items"):
            return True
    return _makes_set(node)


def _makes_set(node: ast.AST) -> bool:
    match node:
        case ast.Set() | ast.SetComp() | ast.Call(func=ast.Name(id="set" | "frozenset")):
            return True
    return False
