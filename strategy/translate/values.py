"""What an expression stands for during translation, and how two branches join."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from strategy.model.terms import Term, as_integer, ite


@dataclass(frozen=True, eq=False)
class Function:
    node: ast.FunctionDef
    defaults: tuple[Term, ...]
    local_names: Callable[[], set[str]]
    """Asked only when it is called, since a function that never is may hold anything."""


@dataclass(frozen=True, eq=False)
class Class:
    methods: dict[str, Function]


@dataclass(frozen=True, eq=False)
class Scope:
    """Whatever owns names: the module, one call of a function, or (with a class) an object."""

    cls: Class | None = None


MODULE = Scope()


@dataclass(frozen=True, eq=False)
class Method:
    function: Function
    receiver: Scope


@dataclass(frozen=True, eq=False)
class Builtin:
    name: str


@dataclass(frozen=True, eq=False)
class Choice:
    """One of two values that no single term can stand for, such as two objects."""

    condition: Term
    then: Value
    otherwise: Value


class Unbound(Enum):
    UNBOUND = 0


UNBOUND = Unbound.UNBOUND

Value: TypeAlias = "Term | tuple[Value, ...] | Function | Class | Scope | Method | Builtin | Choice | Unbound | None"
Store: TypeAlias = "dict[Scope, dict[str, Value]]"


def merge(condition: Term, then: Value, otherwise: Value) -> Value:
    if then is otherwise:
        return then
    if isinstance(then, Term) and isinstance(otherwise, Term):
        # Nothing in the subset can tell True from 1.
        if then.is_bool != otherwise.is_bool:
            then, otherwise = as_integer(then), as_integer(otherwise)
        return ite(condition, then, otherwise)
    if isinstance(then, tuple) and isinstance(otherwise, tuple) and len(then) == len(otherwise):
        return tuple(merge(condition, *pair) for pair in zip(then, otherwise, strict=True))
    return Choice(condition, then, otherwise)


def merge_stores(condition: Term, then: Store, otherwise: Store) -> Store:
    # An object made on one branch only cannot be reached on the other, so it is kept as it is.
    merged = then | otherwise
    for scope, left in then.items():
        right = merged[scope]
        if right is not left:
            merged[scope] = {
                name: merge(condition, left.get(name, UNBOUND), right.get(name, UNBOUND)) for name in left | right
            }
    return merged


def size(value: Value) -> int:
    """How many values a tuple or choice holds, at any depth."""
    if isinstance(value, Choice):
        return size(value.then) + size(value.otherwise)
    return 1 + sum(map(size, value)) if isinstance(value, tuple) else 1
