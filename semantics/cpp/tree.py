"""A C++ file as plain data, with its macros, overloads, templates and conversions resolved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

NUMBERS = "integer", "bool", "enum"

Category = Literal["prvalue", "lvalue", "xvalue"]
Form = Literal[
    "number",
    "text",
    "null",
    "variable",
    "function",
    "member",
    "part",
    "index",
    "follow",
    "address",
    "decay",
    "convert",
    "unary",
    "binary",
    "assign",
    "step",
    "choose",
    "call",
    "compound call",
    "library",
    "move",
    "lambda",
    "list",
    "default",
    "construct",
    "new",
    "designated",
    "later",
    "evaluate",
    "block",
    "declare",
    "declare once",
    "if",
    "switch",
    "while",
    "do",
    "for each",
    "label",
    "jump",
    "return",
    "refused",
]


@dataclass(eq=False)
class Type:
    """Without `const`. Equal types are one object."""

    kind: str
    """One of `NUMBERS`; `void`, `null`, `pointer`, `reference`, `array`, `function`, `struct` or `closure`; the name of
    a class of the standard library; or `other`."""
    spelling: str
    arguments: tuple[Type, ...] = ()
    """What it points to or holds, or the result and the parameters of a function."""
    length: int = 0
    size: int = 0
    """In bytes."""
    low: int = 0
    high: int = 0
    fields: tuple[Variable, ...] = ()
    reversals: int = 0
    """Of an iterator: how many times it is reversed."""
    is_entry: bool = False
    """Of a pair: whether its first part alone is constant, as in a map."""
    is_aggregate: bool = False
    has_own_default: bool = False
    """Whether the file may have written its default constructor."""
    constructors: list[Function] = field(default_factory=list)
    """Those that the file wrote. Of a template, only those that it is seen to use."""
    is_template: bool = False
    call: Function | None = None
    """Of a lambda that is not generic."""
    captures: dict[Variable, bool] = field(default_factory=dict)
    """Of a lambda: whether each is by reference."""

    @property
    def element(self) -> Type:
        return self.arguments[0]

    @property
    def referent(self) -> Type:
        return self.element if self.kind == "reference" else self


INT = Type("integer", "int", size=4, low=-(2**31), high=2**31 - 1)
BOOL = Type("bool", "bool", size=1, high=1)
VOID = Type("void", "void")


@dataclass(eq=False)
class Variable:
    """Or a parameter, or a field."""

    name: str
    type: Type
    lineno: int
    initial: Node | None = None
    constant: int | None = None
    is_static: bool = False


class _This(Variable):
    def __reduce__(self) -> str:
        """It is still the same object when the tree has come from the child."""
        return "THIS"


THIS: Variable = _This("this", VOID, 0)


@dataclass(eq=False)
class Function:
    name: str
    lineno: int
    result: Type = VOID
    owner: Type | None = None
    """The type of `*this`."""
    parameters: tuple[Variable, ...] = ()
    members: dict[str, Node] | None = None
    """Only for a constructor: what it gives to each field that it names."""
    body: Node | None = None
    is_generic: bool = False
    """Whether it is an instance of a template, or lies in one."""
    is_constexpr: bool = False


class Call(NamedTuple):
    """Of the library. A member's first operand is its object."""

    name: str
    is_member: bool = False
    callbacks: tuple[Function, ...] = ()
    """The file's own functions that the library's code for this call may call."""
    number: int | None = None
    """As in `get<0>`."""
    is_discarded: bool = False
    """Whether its result is plainly not used."""


@dataclass(eq=False)
class Node:
    """An expression or a statement. One that is outside the subset is of kind `refused`, and its value says why."""

    kind: Form
    lineno: int
    type: Type = VOID
    parts: tuple[Node, ...] = ()
    value: Any = None
    category: Category = "prvalue"
    is_braced: bool = False
    """Whether the arguments of a constructor are in braces, which fixes their order."""
    passage: int | None = None
    spot: int | None = None
    instead: str = ""
    """Of one that is refused: what would be accepted."""

    @property
    def is_place(self) -> bool:
        return self.category != "prvalue"

    def nested(self) -> Iterator[Node]:
        """It, and its parts at any depth."""
        yield self
        for each in self.parts:
            yield from each.nested()


class Program(NamedTuple):
    statics: list[Variable]
    """In the order in which they are made."""
    init: Function
    receive_block: Function
    refused: list[Node]
    functions: list[Function]
    """All that may be called."""
    text: bytes
    """With its macros expanded."""
    passages: dict[int, tuple[str, int]]
    """By the offset of its start: whether it is an `operand`, a `statement` or a `declaration`, and where it ends."""
    spots: list[tuple[int, int]]
    """Where each starts and ends."""
