"""Terms as text: indented sections of lines `LABEL = EXPRESSION, ...`, in Python's notation.

Text is read with Python's parser, and never run. It may come from anyone, so the reader checks every sort and every
divisor. Whoever reads sections must check the names in them, and accept only what the writer would write.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from keyword import iskeyword
from typing import NamedTuple

from semantics.machine.terms import Term, apply, is_positive, lift, read, walk

FILLED, WHITE, *BLACK = _TRUTHS = "filled", "white", "black_TL", "black_TR", "black_BL", "black_BR"
"""The only tables of truth values."""

_LONGEST_REPEATED, _LONGEST_INLINE = 30, 90

_CHOICE, OR, _AND, _NOT, COMPARISON, SUM, _PRODUCT, ATOM = range(8)
_INFIX = {
    "or": ("or", OR),
    "and": ("and", _AND),
    "=": ("==", COMPARISON),
    "<": ("<", COMPARISON),
    "+": ("+", SUM),
    "-": ("-", SUM),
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


class Line(NamedTuple):
    label: str
    terms: Sequence[Term]


class Section(NamedTuple):
    title: str
    parts: list[Line | Section]

    @property
    def lines(self) -> list[Line]:
        return [part for part in self.parts if isinstance(part, Line)]

    @property
    def sections(self) -> list[Section]:
        return [part for part in self.parts if isinstance(part, Section)]

    def terms(self, label: str, is_bool: bool) -> tuple[Term, ...]:
        terms = tuple(term for line in self.lines if line.label == label for term in line.terms)
        require(all(term.is_bool == is_bool for term in terms), f"{label[:40]!a} is of the wrong sort")
        return terms

    def condition(self, label: str) -> Term:
        terms = self.terms(label, True)
        require(len(terms) == 1, f"{label[:40]!a} must be given once")
        return terms[0]


def spelt(name: str) -> str:
    """Python folds some letters into plain ones, so even a keyword can be a name."""
    first, *parts = name.split(".")
    return first + "".join(
        f"[{part}]" if part.isdigit() else f"[{part!r}]" if iskeyword(part) else f".{part}" for part in parts
    )


def _outline(parts: Sequence[Line | Section], indent: str = "") -> Iterator[tuple[str, Line | Section]]:
    for part in parts:
        yield indent, part
        if isinstance(part, Section):
            yield from _outline(part.parts, indent + "  ")


def dump(parts: Sequence[Line | Section]) -> bytes:
    """A long subterm, or one that is shared and not short, gets a line `tK = ...` before its first use."""
    roots = [term for _, part in _outline(parts) if isinstance(part, Line) for term in part.terms]
    uses = Counter([*roots, *(arg for term in walk(roots) for arg in term.args)])
    written: dict[Term, tuple[str, int]] = {}
    lines: list[str] = []
    named = 0
    for indent, part in _outline(parts):
        if isinstance(part, Section):
            lines.append(f"{indent}{part.title}:\n")
            continue
        for term in walk(part.terms, written):
            text, _ = written[term] = expression(term, written)
            is_own_line = term in part.terms and uses[term] == 1
            longest = _LONGEST_REPEATED if uses[term] > 1 else _LONGEST_INLINE
            if term.args and not is_own_line and len(text) > longest:
                named += 1
                lines.append(f"{indent}t{named} = {text}\n")
                written[term] = f"t{named}", ATOM
        lines.append(f"{indent}{part.label} = {', '.join(written[term][0] for term in part.terms) or '()'}\n")
    return "".join(lines).encode()


def expression(term: Term, written: Mapping[Term, tuple[str, int]]) -> tuple[str, int]:
    """Its text, and how tightly that binds."""

    def operand(part: Term, least: int) -> str:
        text, level = written[part]
        return text if level >= least else f"({text})"

    match term.op, term.args:
        case "const", _:
            return str(term.value), ATOM
        case "var", _:
            return spelt(term.name), ATOM
        case "read", arguments:
            return f"{spelt(term.name)}({', '.join(written[part][0] for part in arguments)})", ATOM
        case "ite", (condition, then, otherwise):
            return f"{operand(then, OR)} if {operand(condition, OR)} else {operand(otherwise, _CHOICE)}", _CHOICE
        case "not", (inner,) if written[inner][1] == COMPARISON:
            return f" {_NEGATED[inner.op]} ".join(operand(part, SUM) for part in inner.args), COMPARISON
        case "not", (inner,):
            return f"not {operand(inner, _NOT)}", _NOT
    sign, level = _INFIX[term.op]
    first = operand(term.args[0], level if level >= SUM else level + 1)
    return f" {sign} ".join([first, *(operand(part, level + 1) for part in term.args[1:])]), level


def load(data: bytes) -> Section:
    open_sections, reader = [Section("", [])], _Reader()
    try:
        for line in data.decode().split("\n")[:-1]:
            label, equals, expressions = line.lstrip(" ").partition(" = ")
            del open_sections[(len(line) - len(line.lstrip(" "))) // 2 + 1 :]
            if not equals and label.endswith(":"):
                open_sections.append(Section(label[:-1], []))
                open_sections[-2].parts.append(open_sections[-1])
                continue
            node = ast.parse(expressions, mode="eval").body
            if label[:1] == "t" and label[1:].isdigit():
                reader.named[label] = reader.read(node)
            else:
                terms = list(map(reader.read, node.elts if isinstance(node, ast.Tuple) else [node]))
                open_sections[-1].parts.append(Line(label, terms))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise BadText("a line is not `LABEL = EXPRESSION`") from None
    return open_sections[0]


def _name(node: ast.expr) -> str:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=owner, attr=name):
            return f"{_name(owner)}.{name}"
        case ast.Subscript(value=owner, slice=ast.Constant(value=part)) if isinstance(part, int) or iskeyword(
            str(part)
        ):
            return f"{_name(owner)}.{part!s}"
    raise BadText("an expression is outside the notation")


class _Reader:
    def __init__(self) -> None:
        self.named: dict[str, Term] = {}

    def read(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=int(value)):
                return lift(value)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(value))):
                return lift(-value)
            case ast.Name() | ast.Attribute() | ast.Subscript():
                return self.named.get(name := _name(node), read(name, ()))
            case ast.Call(func=table, args=[_, *_] as arguments, keywords=[]):
                return read(name := _name(table), (self._of_sort(part, False) for part in arguments), name in _TRUTHS)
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
                    require(
                        operator not in ("div", "mod") or is_positive(operands[1]),
                        "a divisor is not sure to be positive",
                    )
                    return apply(operator, *operands)
        raise BadText("an expression is outside the notation")

    def _of_sort(self, node: ast.expr, is_bool: bool) -> Term:
        term = self.read(node)
        require(term.is_bool == is_bool, "an operand is of the wrong sort")
        return term


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise BadText(complaint)
