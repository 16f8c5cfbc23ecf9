"""Compiles a solution, looking out for what a picture of its state could miss."""

import ast
from collections.abc import Callable
from types import CodeType
from typing import Any, NamedTuple

FILE_NAME = "<solution>"
NOTE_SET = "<note set>"
"""A built-in, which the solution cannot name, that is passed each set as it is made, and whatever may be iterated."""

Doubt = Callable[[str], None]

SET_ORDER = "it keeps text or objects in a set, whose order changes from run to run"

_HARMLESS_SPECIAL_NAMES = {
    f"__{name}__"
    for name in """future init post_init new class name doc file main slots all dict iter next len call contains getitem
    setitem eq ne lt le gt ge repr str bool add sub mul neg enter exit setattr index int""".split()
}
_FRAME_NAMES = {"gi_frame", "cr_frame", "ag_frame", "tb_frame", "f_back", "f_globals", "f_locals", "f_builtins"}
_COMPUTED = ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.BoolOp, ast.IfExp, ast.NamedExpr


class Solution(NamedTuple):
    code: CodeType
    compares_identity: bool
    """Whether it could tell two equal numbers, strings or tuples apart."""
    mentioned: set[str]
    """Every name, attribute and string in the file."""


def compile_solution(source: bytes, doubt: Doubt) -> Solution:
    tree = ast.parse(source)
    vigil = _Vigil(doubt, tree)
    ast.fix_missing_locations(vigil.visit(tree))
    return Solution(
        compile(tree, FILE_NAME, "exec", dont_inherit=True, optimize=0), vigil.compares_identity, vigil.mentioned
    )


def has_fixed_hash(value: Any) -> bool:
    method: object = type(value).__hash__
    if method is tuple.__hash__ or method is frozenset.__hash__:
        return all(map(has_fixed_hash, value))
    return method is int.__hash__ or (type(value) is float and value == value)


class _Vigil(ast.NodeTransformer):
    def __init__(self, doubt: Doubt, tree: ast.Module) -> None:
        self.doubt = doubt
        nodes = list(ast.walk(tree))
        # Noting values costs time, which a file that cannot make a set is spared.
        watched = (part for node in nodes for part in _iterated(node)) if any(map(_may_make_set, nodes)) else ()
        self.iterated = {part for part in watched if isinstance(part, _COMPUTED)}
        self.compares_identity = False
        self.mentioned: set[str] = set()
        self.only_searched: set[ast.AST] = set()

    def visit(self, node: ast.AST) -> ast.AST:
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
        self.generic_visit(node)
        is_noted = node in self.iterated or (_makes_set(node) and node not in self.only_searched)
        return self.noted(node) if is_noted else node

    def check_name(self, name: str) -> None:
        self.mentioned.add(name)
        special = name.startswith("__") and name.endswith("__") and name.strip("_")
        if (special and name not in _HARMLESS_SPECIAL_NAMES) or name in _FRAME_NAMES:
            self.doubt(f"it uses `{name}`, which reaches into the interpreter")
        if name.startswith(("datetime64", "M8")):
            self.doubt("it uses numpy's dates, which can read the clock")
        self.compares_identity |= name in ("is_", "is_not")

    def noted(self, node: ast.AST) -> ast.AST:
        assert isinstance(node, ast.expr)
        if isinstance(node, ast.Set) and not any(isinstance(part, ast.Name) for part in ast.walk(node)):
            # Wrapping a constant would stop the compiler from freezing it, and that can change its order.
            if not all(has_fixed_hash(part.value) for part in ast.walk(node) if isinstance(part, ast.Constant)):
                self.doubt(SET_ORDER)
            return node
        return ast.copy_location(ast.Call(ast.Name(NOTE_SET, ast.Load()), [node], []), node)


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
