"""What an expression stands for during translation, and how two branches join."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, TypeAlias

from semantics.machine.linear import tidy
from semantics.machine.terms import (
    FALSE,
    TRUE,
    ZERO,
    Term,
    any_of,
    as_boolean,
    as_integer,
    between,
    equal,
    integer,
    ite,
    lift,
    substitute,
)

LONGEST_SHORT = 16
"""A list or loop with a constant length up to this is written out."""
AT = integer("at"), integer("also_at")
"""The variables in which a list says what is at each position, and a grid at each pair."""
BIT = integer("bit")
"""The same for a mask."""
_LEAST_WIDTH = 8


class Marker(Enum):
    UNBOUND = auto()
    UNKNOWN = auto()
    """Some value that the machine does not keep, or none. Whoever reads it strays."""
    NOTHING = auto()
    """Never read, like an item of an empty list."""


UNBOUND, UNKNOWN, NOTHING = Marker


class Atom:
    """A value with no terms in it."""


@dataclass(frozen=True)
class Composite:
    """A value with parts. Its fields before `FIXED` and from `END` are no values, and say what kind of thing it is."""

    FIXED: ClassVar[int] = 0
    END: ClassVar[int] = 99
    PART_NAMES: ClassVar[tuple[str, ...]] = ()
    """What each part adds to the name of a variable, if not the name of its field."""


@dataclass(frozen=True)
class Choice(Composite):
    """One of two values that no single term can stand for, such as two objects."""

    PART_NAMES = "is_none", "", ""
    condition: Term
    then: Value
    otherwise: Value


@dataclass(frozen=True)
class Items(Composite):
    """What a short list holds."""

    END, PART_NAMES = 1, ("",)
    values: tuple[Value, ...]
    at: Term = AT[0]
    """Its variable, should it become a `Span`."""


@dataclass(frozen=True)
class Span(Composite):
    """What any list holds: the item, at each position from the start to before the stop."""

    END, PART_NAMES = 3, ("start", "stop", "_")
    start: Term
    stop: Term
    item: Value
    at: Term = AT[0]
    """The position. No list that the item holds by value has the same variable."""


class Family(Span):
    """The objects that one expression has made in a long loop, one for each round."""

    PART_NAMES = "least", "beyond", ""


@dataclass(frozen=True)
class Record(Composite):
    """Named parts, held by value."""

    names: tuple[str, ...]
    values: tuple[Value, ...]

    def __getitem__(self, name: str) -> Value:
        return self.values[self.names.index(name)] if name in self.names else UNBOUND


class Layout(Record):
    """The insides of a container. Their names are ours, and so stay out of those of the machine's variables."""


class Tagged(tuple["Value", ...]):
    """A tuple whose class is part of its kind."""


@dataclass(frozen=True)
class Mask(Composite):
    """An integer in two's complement, as a table of its bits. All that lie beyond its width are its sign."""

    PART_NAMES = "", "is_negative", "is_kept"
    bits: Span
    is_negative: Term
    is_kept: Term
    """False if it stands for a number that could not be made a mask. Whoever uses it then strays."""

    @property
    def width(self) -> Term:
        return self.bits.stop

    @property
    def bit(self) -> Term:
        """At `BIT`. It means nothing outside the width."""
        return as_boolean(*leaves(self.bits.item))

    def at(self, position: Term) -> Term:
        return substitute([self.bit], {BIT: position})[0]


Value: TypeAlias = "Term | tuple[Value, ...] | Composite | Atom | Marker | str | None"
Listed = Items | Span


def field_of(record: Value, *names: str) -> Value:
    for name in names:
        assert isinstance(record, Record)
        record = record[name]
    return record


def with_field(record: Value, name: str, value: Value) -> Record:
    assert isinstance(record, Record)
    position = record.names.index(name)
    return type(record)(record.names, (*record.values[:position], value, *record.values[position + 1 :]))


def split(value: Value) -> tuple[Hashable, tuple[Value, ...]]:
    """A value's kind, and its parts."""
    if type(value) is Term:
        return value, ()
    if isinstance(value, tuple):
        return (type(value) if isinstance(value, Tagged) else tuple, len(value)), value
    if isinstance(value, Record):
        return (Record, value.names), value.values
    if isinstance(value, Composite):
        fields = tuple(vars(value).values())
        kind: tuple[object, ...] = type(value), *fields[: value.FIXED], *fields[value.END :]
        return kind, fields[value.FIXED : value.END]
    return value, ()


def with_parts(value: Value, parts: Sequence[Value]) -> Value:
    if isinstance(value, Record):
        return type(value)(value.names, tuple(parts))
    if isinstance(value, Composite):
        fields = list(vars(value).values())
        return type(value)(*fields[: value.FIXED], *parts, *fields[value.END :])
    if isinstance(value, Tagged):
        return type(value)(parts)
    return tuple(parts) if isinstance(value, tuple) else value


def part_names(value: Value) -> Sequence[str]:
    if isinstance(value, Record):
        return [""] * len(value.names) if isinstance(value, Layout) else value.names
    if isinstance(value, Composite):
        return value.PART_NAMES or list(vars(value))[value.FIXED :]
    return list(map(str, range(len(split(value)[1]))))


def leaves(value: Value) -> list[Term]:
    return [value] if isinstance(value, Term) else [leaf for part in split(value)[1] for leaf in leaves(part)]


def transformed(value: Value, change: Callable[[Value], Value]) -> Value:
    """Change every part, the innermost first."""
    parts = [transformed(part, change) for part in split(value)[1]]
    if isinstance(value, Choice):
        assert isinstance(parts[0], Term)
        return merge(as_boolean(parts[0]), *parts[1:])
    return change(with_parts(value, parts))


def instance(value: Value, values: Mapping[Term, Term]) -> Value:
    if not values:
        return value
    image = dict(zip(terms := leaves(value), substitute(terms, values), strict=True))
    return transformed(value, lambda part: image[part] if isinstance(part, Term) else part)


def as_span(contents: Value) -> Span:
    if isinstance(contents, Span):
        return contents
    assert isinstance(contents, Items)
    item: Value = NOTHING
    for position, value in reversed(list(enumerate(contents.values))):
        item = merge(equal(contents.at, position), value, item)
    return Span(ZERO, lift(len(contents.values)), item, contents.at)


def mask_of(bit: Term, width: Term, is_negative: Term = FALSE, is_kept: Term = TRUE) -> Mask:
    return Mask(Span(ZERO, width, Record(("has",), (bit,)), BIT), is_negative, is_kept)


def as_mask(number: Term | Mask, width: Term) -> Mask:
    """It keeps a constant that fits, or a number that is 0 or 1. No integer's width is below `_LEAST_WIDTH`."""
    if isinstance(number, Mask):
        return number
    if number.op != "const":
        return mask_of(equal(BIT, 0) & as_boolean(number), width, FALSE, between(0, as_integer(number), 1))
    digits = f"{~number.value if number.value < 0 else number.value:b}"[::-1]
    runs = [(found.start(), found.end() - 1) for found in re.finditer("1+", digits)]
    bit = any_of(equal(BIT, low) if low == high else between(low, BIT, high) for low, high in runs)
    fits = lift(len(digits) <= _LEAST_WIDTH) | (width >= len(digits))
    return mask_of(~bit if number.value < 0 else bit, width, lift(number.value < 0), fits)


def like(model: Value, value: Value) -> Value:
    """A number as a mask, if the model is one."""
    return as_mask(value, model.width) if isinstance(model, Mask) and isinstance(value, Term) else value


def length(contents: Listed) -> Term:
    return lift(len(contents.values)) if isinstance(contents, Items) else tidy(contents.stop - contents.start)


def item_at(contents: Listed, position: Term) -> Value:
    """Whoever asks has made sure that it does not matter if the position is out of range."""
    if isinstance(contents, Items) and position.op == "const":
        return contents.values[position.value] if 0 <= position.value < len(contents.values) else NOTHING
    span = as_span(contents)
    return instance(span.item, {span.at: tidy(span.start + position)})


def are_unlike_lists(one: Value, other: Value) -> bool:
    if isinstance(one, Items) and isinstance(other, Items):
        return len(one.values) != len(other.values)
    return {type(one), type(other)} == {Items, Span}


def merge(condition: Term, then: Value, otherwise: Value) -> Value:
    if then is otherwise or otherwise is NOTHING or condition is TRUE:
        return then
    if then is NOTHING or condition.op == "const":
        return otherwise
    if isinstance(then, Term) and isinstance(otherwise, Term):
        # Nothing in the subset can tell True from 1.
        if then.is_bool != otherwise.is_bool:
            then, otherwise = as_integer(then), as_integer(otherwise)
        return ite(condition, then, otherwise)
    if are_unlike_lists(then, otherwise):
        then, otherwise = as_span(then), as_span(otherwise)
    then, otherwise = like(otherwise, then), like(then, otherwise)
    (kind, parts), (other_kind, other_parts) = split(then), split(otherwise)
    if kind != other_kind:
        return Choice(condition, then, otherwise)
    return with_parts(then, [merge(condition, *pair) for pair in zip(parts, other_parts, strict=True)])


def size(value: Value) -> int:
    """How many values a tuple or choice holds, at any depth."""
    if isinstance(value, Choice):
        return size(value.then) + size(value.otherwise)
    return 1 + sum(map(size, split(value)[1]))
