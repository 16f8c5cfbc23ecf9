"""Finds what varies, from block to block or from one round of a loop to the next.

The *head* is a store that describes every such moment. It starts as the first store. Whatever a round changes is then
made a variable, or unknown if even its shape changes, until a round from the head ends in a store that the head
describes.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from semantics.execution.store import Lifetime, Place, Scope, Store
from semantics.execution.values import (
    NOTHING,
    UNKNOWN,
    Atom,
    Choice,
    Composite,
    Mask,
    Span,
    Value,
    are_unlike_lists,
    as_span,
    leaves,
    like,
    mask_of,
    merge,
    part_names,
    split,
    with_parts,
)
from semantics.machine.machine import Box, Contents
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, as_boolean, as_integer, indices, ite, read, substitute


class Sentinel(Atom):
    """Like None, it may stand in a variable only sometimes. A flag then says when."""

    name = "marked"


class Label(NamedTuple):
    """Where a value is: its route from a name of the file's, such as `rows._.left`, and the variables it is over."""

    route: str
    formals: tuple[Term, ...] = ()
    box: Box = ()

    def parts(self, value: Value) -> list["Label"]:
        labels = [self._replace(route=".".join(filter(None, [self.route, name]))) for name in part_names(value)]
        if isinstance(value, Choice) and value.then is not None:
            labels[0] = self._replace(route=f"{self.route}.is_{getattr(value.then, 'name', 'shared')}")
        if isinstance(value, Span):
            labels[2] = Label(labels[2].route, (*self.formals, value.at), (*self.box, (value.start, value.stop)))
        return labels

    def whole(self, *terms: Term) -> list[Term]:
        return substitute(terms, dict(zip(self.formals, indices(len(self.formals)), strict=True)))


def _labels(store: Store) -> dict[Scope, Label]:
    """Each variable by its name, and each object by its first route from a variable."""
    found: dict[Scope, Label] = {}

    def enter(scope: Scope, route: str) -> None:
        if scope not in found and scope in store:
            found[scope] = Label(route)
            visit(found[scope], store[scope])

    def visit(label: Label, value: Value) -> None:
        if isinstance(value, Place) and value.scope.lifetime is Lifetime.REACHABLE:
            enter(value.scope, label.route)
        if isinstance(value, tuple | Composite):
            for inner, part in zip(label.parts(value), split(value)[1], strict=True):
                visit(inner, part)

    for scope in sorted(store, key=lambda scope: (scope.lifetime is not Lifetime.GAME, not scope.name)):
        enter(scope, scope.name or "held")
    return found


def named_terms(store: Store) -> Iterator[tuple[Term, Term]]:
    """Every number in the store that is no constant, each with a symbol named `file.ROUTE`."""

    def visit(label: Label, value: Value) -> Iterator[tuple[Term, Term]]:
        if isinstance(value, Term) and value.op != "const":
            yield read(f"file.{label.route}", indices(len(label.formals))), label.whole(as_integer(value))[0]
        for inner, part in zip(label.parts(value), split(value)[1], strict=True):
            yield from visit(inner, part)

    for scope, label in _labels(store).items():
        yield from visit(label, store[scope])


class Head:
    def __init__(self, prefix: str, first: Store) -> None:
        self.store = first
        self._prefix = prefix
        self._variables: dict[str, Term] = {}
        self._changed: dict[Scope, Label] = {}

    def widen(self, other: Store) -> bool:
        """Make the head describe this store too, and say whether that changed it."""
        changed = [scope for scope, held in self.store.items() if other.get(scope, held) != held]
        if not self._changed.keys() >= set(changed):
            self._changed = {k: x for k, x in _labels(self.store).items() if k in self._changed or k in changed}
        labels = self._changed
        wider = self.store | {scope: self._widened(labels[scope], self.store[scope], other[scope]) for scope in changed}
        has_changed, self.store = wider != self.store, wider
        return has_changed

    def values_in(self, other: Store) -> dict[Term, Contents]:
        """What each variable is, in a store that the head describes."""
        return {
            variable: contents
            for scope, label in self._changed.items()
            for variable, contents in self._matches(label, self.store[scope], other.get(scope, NOTHING))
        }

    def _is_variable(self, head: Value) -> bool:
        return isinstance(head, Term) and self._variables.get(head.name) is head

    def _sentinels(self, *values: Value) -> list[Value]:
        """In an order that widening keeps, so that a flag of the head's is never taken apart again."""
        found = [each for value in values for each in _alternatives(value)]
        objects = [each for each in found if isinstance(each, Place) and not each.route and each.scope in self.store]
        is_choice = len(objects) == len(found) and any(each != objects[0] for each in objects)
        if is_choice and all(each.scope.lifetime is Lifetime.REACHABLE for each in objects):
            return [*objects]
        return [None] if None in found else [each for each in found if isinstance(each, Sentinel)]

    def _widened(self, label: Label, head: Value, value: Value) -> Value:
        if head is UNKNOWN or value is NOTHING or head == value:
            return head
        if head is NOTHING:
            return self._varying(label, value)
        if isinstance(head, Term) and isinstance(value, Term):
            stays = self._is_variable(head) or as_integer(head) is as_integer(value)
            return head if stays else self._varying(label, head)
        if isinstance(head, Term) and isinstance(value, Mask):
            unlike = read("any", ())  # Every part must vary if the number did, since it may have been anything.
            head = mask_of(unlike, value.width, unlike, unlike) if self._is_variable(head) else like(value, head)
        if are_unlike_lists(head, value) and not isinstance(head, Span):
            span = as_span(head)
            is_fixed = not any(map(self._is_variable, leaves(head)))
            head = span if is_fixed else replace(span, item=self._varying(label.parts(span)[2], span.item))
        if sentinels := self._sentinels(head, value):
            head = _as_optional(head, sentinels[0])
        elif isinstance(head, Choice):
            return UNKNOWN
        (kind, parts), (other_kind, others) = split(head), split(_shaped_like(head, value))
        if kind != other_kind:
            return UNKNOWN
        wider = [self._widened(*each) for each in zip(label.parts(head), parts, others, strict=True)]
        return with_parts(head, wider)

    def _varying(self, label: Label, value: Value) -> Value:
        """The same shape, with a new variable at each leaf."""
        if isinstance(value, Term):
            name = f"{self._prefix}.{label.route}"
            while name in self._variables:
                name += "_"
            return self._variables.setdefault(name, read(name, label.formals))
        if isinstance(value, Choice) and (sentinels := self._sentinels(value)):
            value = _as_optional(value, sentinels[0])
        elif isinstance(value, Choice) or (isinstance(value, Place) and value.scope not in self.store):
            return UNKNOWN
        parts = [self._varying(*each) for each in zip(label.parts(value), split(value)[1], strict=True)]
        return with_parts(value, parts)

    def _matches(self, label: Label, head: Value, value: Value) -> Iterator[tuple[Term, Contents]]:
        if isinstance(head, Term) and self._is_variable(head):
            term = as_integer(value) if isinstance(value, Term) else ZERO
            table, term, *ends = label.whole(head, term, *(end for ends in label.box for end in ends))
            yield table, Contents(term, tuple(zip(ends[::2], ends[1::2], strict=True)))
        elif any(map(self._is_variable, leaves(head))):
            heads = split(head)[1]
            value = (
                with_parts(head, [ZERO if isinstance(each, Term) else NOTHING for each in heads])
                if value is NOTHING
                else _shaped_like(head, value)
            )
            for each in zip(label.parts(value), heads, split(value)[1], strict=True):
                yield from self._matches(*each)


def _shaped_like(head: Value, value: Value) -> Value:
    if isinstance(head, Choice):
        return _as_optional(value, head.then)
    return as_span(value) if isinstance(head, Span) and are_unlike_lists(head, value) else like(head, value)


def _alternatives(value: Value) -> list[Value]:
    return _alternatives(value.then) + _alternatives(value.otherwise) if isinstance(value, Choice) else [value]


def _as_optional(value: Value, sentinel: Value) -> Choice:
    """When it is the sentinel, and what it is otherwise."""
    if sentinel not in _alternatives(value):
        return Choice(FALSE, sentinel, value)
    if not isinstance(value, Choice):
        return Choice(TRUE, sentinel, NOTHING)
    if value.then == sentinel and sentinel not in _alternatives(value.otherwise):
        return value
    then, otherwise = _as_optional(value.then, sentinel), _as_optional(value.otherwise, sentinel)
    condition = as_boolean(value.condition)
    is_it = ite(condition, as_boolean(then.condition), as_boolean(otherwise.condition))
    return Choice(is_it, sentinel, merge(condition, then.otherwise, otherwise.otherwise))
