"""The values that stand for objects of each type."""

from collections.abc import Callable, Sequence
from functools import cache

from semantics.cpp.kinds import BOXES, ORDERED, SETS, TUPLES
from semantics.cpp.operands import Callee
from semantics.cpp.tree import BOOL, NUMBERS, Function, Type
from semantics.execution.bounds import at_most
from semantics.execution.memory import has_written
from semantics.execution.run import Run
from semantics.execution.store import CAPTURED, Lifetime
from semantics.execution.values import (
    AT,
    LONGEST_SHORT,
    NOTHING,
    Items,
    Layout,
    Listed,
    Record,
    Span,
    Value,
    as_span,
    merge,
)
from semantics.machine.terms import ONE, ZERO, Term, integer, lift

_MOST_WRITTEN_OUT = 64


def element_of(type_: Type) -> Type:
    return BOOL if type_.kind == "std::bitset" else type_.element


def members(type_: Type) -> dict[str, Type]:
    if type_.kind in TUPLES:
        names = ("first", "second") if type_.kind == "std::pair" else map(str, range(len(type_.arguments)))
        return dict(zip(names, type_.arguments, strict=True))
    return {each.name: each.type for each in type_.fields}


def record(type_: Type, values: Sequence[Value]) -> Record:
    return Record(tuple(members(type_)), tuple(values))


@cache
def height_of(type_: Type) -> int:
    """How many lists deep it is. A set is laid out in up to two, and a `std::function` may hold none."""
    if type_.kind in ("pointer", "reference", "std::function", "std::iterator", "std::default_delete"):
        return 0
    if type_.kind == "closure":
        return max(
            (height_of(each.type.referent) for each, is_place in type_.captures.items() if not is_place), default=0
        )
    inner = max(map(height_of, [*type_.arguments, *(each.type for each in type_.fields)]), default=0)
    return inner + (2 if type_.kind in SETS else type_.kind not in (*TUPLES, *BOXES, "struct", "double", *NUMBERS))


def position_in(type_: Type, inward: int = 0) -> Term:
    height = height_of(type_) - inward
    return AT[0] if height == 1 else integer(f"at.{height}")


def repeated(run: Run, type_: Type, count: Term, make: Callable[[], Value]) -> Listed:
    """One item stands for them all, so making it must have no other effect."""
    if count is ZERO:
        return Items((), position_in(type_))
    known, before = len(run.now.accesses), run.now.store
    item = run.branch(at_most(run, ONE, count), make, lambda: NOTHING)
    if has_written(run, known, before) or any(x.lifetime is Lifetime.REACHABLE for x in run.now.store.keys() - before):
        run.refuse("making many objects whose constructor changes something else", "add them one by one, in a loop")
    most = min(LONGEST_SHORT, _MOST_WRITTEN_OUT // _weight(item))
    if count.op == "const" and count.value <= most:
        return Items((item,) * count.value, position_in(type_))
    return Span(ZERO, count, item, position_in(type_))


def _weight(value: Value) -> int:
    return max(sum(map(_weight, value.values)), 1) if isinstance(value, Items | Record) else 1


def padded(type_: Type, values: Sequence[Value], blank: Callable[[], Value]) -> Listed:
    """An array that starts with these, and goes on as a blank one does."""
    given = Items(tuple(values), position_in(type_))
    if len(values) >= type_.length:
        return Items(given.values[: type_.length], given.at)
    rest = blank()
    assert isinstance(rest, Listed)
    if isinstance(rest, Items):
        return Items(given.values + rest.values[len(values) :], given.at)
    return Span(ZERO, rest.stop, merge(given.at < len(values), as_span(given).item, rest.item), given.at)


def order_of(type_: Type) -> Type:
    """The comparator's type. A container that is not ordered is as good as one that is, until it is gone through."""
    if type_.kind in SETS and type_.kind not in ORDERED:
        plain = [(kind, (type_.element,)) for kind in ("std::hash", "std::equal_to")]
        is_plain = [(each.kind, each.arguments) for each in type_.arguments[-3:-1]] == plain
        return Type("std::less" if is_plain else "other", type_.spelling, (type_.element,))
    return type_.arguments[1 if type_.kind in ("std::set", "std::multiset") else 2]


def box(held: Value, is_full: bool = True) -> Layout:
    return Layout(("has", CAPTURED), (lift(is_full), held))


EMPTY_BOX = box(NOTHING, is_full=False)


def pointer_to(function: Function, captured: Value = None) -> Record:
    return Record(("code", CAPTURED), (Callee(function), captured))
