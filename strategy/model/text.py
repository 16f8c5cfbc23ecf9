"""Machines and invariants as text: a line `NAME = EXPRESSION` for each term, in Python's notation.

Text is read with Python's parser, and never run. It may come from anyone, so the reader checks every sort, every name
and every divisor, and accepts only what the writer would write.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from keyword import iskeyword

from strategy.model.machine import SLOT, TILES, Invariant, M, Machine, N
from strategy.model.terms import Term, apply, integer, is_positive, lift, walk

_LONGEST_REPEATED, _LONGEST_INLINE = 30, 90

_CHOICE, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _ATOM = range(8)
_INFIX = {
    "or": ("or", _OR),
    "and": ("and", _AND),
    "=": ("==", _COMPARISON),
    "<": ("<", _COMPARISON),
    "+": ("+", _SUM),
    "-": ("-", _SUM),
    "*": ("*", _PRODUCT),
    "div": ("//", _PRODUCT),
    "mod": ("%", _PRODUCT),
}
_NEGATED = {"=": "!=", "<": ">="}
_ON_INTEGERS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "div",
    ast.Mod: "mod",
    ast.Eq: "=",
    ast.Lt: "<",
}
_NEGATIONS: dict[type, str] = {ast.NotEq: "=", ast.GtE: "<"}


class BadText(Exception):
    pass


def dump_machine(machine: Machine) -> bytes:
    routes = [_spelt(variable).removeprefix("state") for variable in machine.state]
    return _dump(
        {"init_raises": machine.start_raises}
        | {f"start{route}": term for route, term in zip(routes, machine.start, strict=True)}
        | {"raises": machine.raises, "move_row": machine.move[0], "move_column": machine.move[1]}
        | {f"next{route}": term for route, term in zip(routes, machine.next, strict=True)}
    )


def load_machine(data: bytes) -> Machine:
    routes = re.findall(r"(?m)^start(\S+) = ", data.decode(errors="replace"))
    state = tuple(integer("state" + re.sub(r"\['?(\w+)'?]", r".\1", route)) for route in routes)
    lines = _Lines(data, [N, M, *TILES, *state])
    machine = Machine(
        state=state,
        start=tuple(lines.term(f"start{route}", False, [N, M]) for route in routes),
        start_raises=lines.term("init_raises", True, [N, M]),
        move=(lines.term("move_row", False), lines.term("move_column", False)),
        next=tuple(lines.term(f"next{route}", False) for route in routes),
        raises=lines.term("raises", True),
    )
    _require(dump_machine(machine) == data, "it is not in canonical form")
    return machine


def dump_invariant(invariant: Invariant) -> bytes:
    return _dump({"invariant": invariant.holds, "is_free": invariant.is_free})


def load_invariant(data: bytes, machine: Machine) -> Invariant:
    variables = [N, M, *machine.state]
    lines = _Lines(data, [*variables, *SLOT])
    invariant = Invariant(lines.term("invariant", True, variables), lines.term("is_free", True))
    _require(dump_invariant(invariant) == data, "it is not in canonical form")
    return invariant


def _spelt(variable: Term) -> str:
    """Python folds some letters into plain ones, so even a keyword can be a name."""
    first, *parts = variable.name.split(".")
    return first + "".join(
        f"[{part}]" if part.isdigit() else f"[{part!r}]" if iskeyword(part) else f".{part}" for part in parts
    )


def _dump(roots: Mapping[str, Term]) -> bytes:
    """A long subterm, or one that is shared and not short, gets a line `tK = ...` before its first use."""
    uses = Counter([*roots.values(), *(arg for term in walk(roots.values()) for arg in term.args)])
    written: dict[Term, tuple[str, int]] = {}
    lines: list[str] = []
    named = 0
    for name, root in roots.items():
        for term in walk([root], written):
            text, level = written[term] = _expression(term, written)
            is_own_line = term is root and uses[term] == 1
            if (
                level < _ATOM
                and not is_own_line
                and len(text) > (_LONGEST_REPEATED if uses[term] > 1 else _LONGEST_INLINE)
            ):
                named += 1
                lines.append(f"t{named} = {text}\n")
                written[term] = f"t{named}", _ATOM
        lines.append(f"{name} = {written[root][0]}\n")
    return "".join(lines).encode()


def _expression(term: Term, written: Mapping[Term, tuple[str, int]]) -> tuple[str, int]:
    """Its text, and how tightly that binds."""

    def operand(part: Term, least: int) -> str:
        text, level = written[part]
        return text if level >= least else f"({text})"

    match term.op, term.args:
        case "const", _:
            return str(term.value), _ATOM
        case "var", _:
            return _spelt(term), _ATOM
        case "ite", (condition, then, otherwise):
            return f"{operand(then, _OR)} if {operand(condition, _OR)} else {operand(otherwise, _CHOICE)}", _CHOICE
        case "not", (inner,) if written[inner][1] == _COMPARISON:
            return f" {_NEGATED[inner.op]} ".join(operand(part, _SUM) for part in inner.args), _COMPARISON
        case "not", (inner,):
            return f"not {operand(inner, _NOT)}", _NOT
    sign, level = _INFIX[term.op]
    first = operand(term.args[0], level if level >= _SUM else level + 1)
    return f" {sign} ".join([first, *(operand(part, level + 1) for part in term.args[1:])]), level


class _Lines:
    def __init__(self, data: bytes, variables: Iterable[Term]) -> None:
        self._terms = {_spelt(variable): variable for variable in variables}
        try:
            for line in data.decode().splitlines():
                name, _, expression = line.partition(" = ")
                _require(name not in self._terms, f"{name[:40]!a} is defined twice")
                self._terms[name] = self._read(ast.parse(expression, mode="eval").body)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise BadText("a line is not `NAME = EXPRESSION`") from None

    def term(self, name: str, is_bool: bool, over: Iterable[Term] | None = None) -> Term:
        _require(name in self._terms, f"{name[:40]!a} is not defined")
        term = self._terms[name]
        _require(term.is_bool == is_bool, f"{name[:40]!a} is of the wrong sort")
        if over is not None:
            mentioned = {part for part in walk([term]) if part.op == "var"}
            _require(mentioned <= set(over), f"{name[:40]!a} mentions a variable that it may not")
        return term

    def _read(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=int(value)):
                return lift(value)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(value))):
                return lift(-value)
            case ast.Name() | ast.Attribute() | ast.Subscript():
                _require((name := ast.unparse(node)) in self._terms, f"{name[:40]!a} is not defined")
                return self._terms[name]
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return ~self._of_sort(operand, True)
            case ast.BoolOp(op=op, values=parts):
                return apply("and" if isinstance(op, ast.And) else "or", *(self._of_sort(part, True) for part in parts))
            case ast.IfExp(test=test, body=then, orelse=otherwise):
                return apply(
                    "ite", self._of_sort(test, True), self._of_sort(then, False), self._of_sort(otherwise, False)
                )
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
                operands = self._of_sort(left, False), self._of_sort(right, False)
                if type(sign) in _NEGATIONS:
                    return ~apply(_NEGATIONS[type(sign)], *operands)
                if operator := _ON_INTEGERS.get(type(sign)):
                    _require(
                        operator not in ("div", "mod") or is_positive(operands[1]),
                        "a divisor is not sure to be positive",
                    )
                    return apply(operator, *operands)
        raise BadText("an expression is outside the notation")

    def _of_sort(self, node: ast.expr, is_bool: bool) -> Term:
        term = self._read(node)
        _require(term.is_bool == is_bool, "an operand is of the wrong sort")
        return term


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise BadText(complaint)
