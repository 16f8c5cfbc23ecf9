"""Makes, converts and compares objects by their types, and calls the file's functions on them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from semantics.cpp.integers import converted
from semantics.cpp.kinds import ADAPTORS, ARRAYS, BIT, ORDERED, ORDERS, SETS, TUPLES, VECTORS, holds_references
from semantics.cpp.operands import Callee, Operand, number_of, place_of, replace_object, value_of
from semantics.cpp.pointers import characters, followed
from semantics.cpp.tree import BOOL, NUMBERS, THIS, Function, Type
from semantics.execution.bounds import at_most
from semantics.execution.code import call
from semantics.execution.memory import at, has_written, new, read
from semantics.execution.run import Run
from semantics.execution.store import CAPTURED, Place, may_overlap
from semantics.execution.values import (
    AT,
    LONGEST_SHORT,
    NOTHING,
    UNBOUND,
    Items,
    Layout,
    Listed,
    Record,
    Span,
    Value,
    as_span,
    merge,
)
from semantics.library import maps
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, integer, lift

MOST_BYTES = 1 << 31
"""All that a judge allows. A request for more may well throw."""
_MOST_WRITTEN_OUT = 64
_CHAR = Type("integer", "char", size=1, low=-128, high=127)


class Zeroing(IntEnum):
    NONE = 0
    VALUE = 1
    """As by `T()`. It does not reach into a constructor that the file wrote, since g++ drops it there."""
    STATIC = 2


class Entry(NamedTuple):
    """A way into a function, which is lowered once for each."""

    function: Function
    arguments: int
    zeroing: Zeroing


def element_of(type_: Type) -> Type:
    return BOOL if type_.kind == "std::bitset" else type_.element


def members(type_: Type) -> dict[str, Type]:
    if type_.kind in TUPLES:
        names = ("first", "second") if type_.kind == "std::pair" else map(str, range(len(type_.arguments)))
        return dict(zip(names, type_.arguments, strict=True))
    return {each.name: each.type for each in type_.fields}


@cache
def _height(type_: Type) -> int:
    """How many lists deep it is. A set is laid out in up to two, and a `std::function` may hold none."""
    if type_.kind in ("pointer", "reference", "std::function", "std::iterator"):
        return 0
    if type_.kind == "closure":
        return max(
            (_height(each.type.referent) for each, is_place in type_.captures.items() if not is_place), default=0
        )
    inner = max(map(_height, [*type_.arguments, *(each.type for each in type_.fields)]), default=0)
    return inner + (2 if type_.kind in SETS else type_.kind not in (*TUPLES, "struct", *NUMBERS))


def position_in(type_: Type, inward: int = 0) -> Term:
    height = _height(type_) - inward
    return AT[0] if height == 1 else integer(f"at.{height}")


def repeated(run: Run, type_: Type, count: Term, make: Callable[[], Value]) -> Listed:
    """One item stands for them all, so making it must have no other effect."""
    if count is ZERO:
        return Items((), position_in(type_))
    known, before = len(run.now.accesses), run.now.store
    item = run.branch(at_most(run, ONE, count), make, lambda: NOTHING)
    if has_written(run, known, before):
        run.refuse("making many objects whose constructor changes something else")
    most = min(LONGEST_SHORT, _MOST_WRITTEN_OUT // _weight(item))
    if count.op == "const" and count.value <= most:
        return Items((item,) * count.value, position_in(type_))
    return Span(ZERO, count, item, position_in(type_))


def _weight(value: Value) -> int:
    return max(sum(map(_weight, value.values)), 1) if isinstance(value, Items | Record) else 1


def value_initialised(run: Run, type_: Type) -> Value:
    return blank(run, type_, Zeroing.VALUE)


def blank(run: Run, type_: Type, zeroing: Zeroing) -> Value:
    """What default-initialisation gives."""
    kind = type_.kind
    if kind in NUMBERS:
        return (FALSE if kind == "bool" else ZERO) if zeroing else UNBOUND
    if kind in ("pointer", "std::iterator", "std::function"):
        return None if zeroing or kind != "pointer" else UNBOUND
    if type_.size > MOST_BYTES:
        run.refuse("an object of over 2 GB")
    if kind in ARRAYS:
        zeroing = Zeroing.STATIC if kind == "std::bitset" else zeroing
        return repeated(run, type_, lift(type_.length), lambda: blank(run, element_of(type_), zeroing))
    if kind == "std::priority_queue":
        return Layout(("table", "order"), (Items((), position_in(type_)), value_initialised(run, order_of(type_))))
    if kind in (*VECTORS, *ADAPTORS):
        return Items((), position_in(type_))
    if kind in SETS:
        order = value_initialised(run, order_of(type_))
        return maps.empty(_slot_grid(type_), order=order, at=position_in(type_))
    if kind in (*TUPLES, *ORDERS, "closure"):
        with lending(run):
            return record(type_, [value_initialised(run, each) for each in members(type_).values()])
    if kind != "struct":
        run.refuse(f"the type `{type_.spelling}`")
    for constructor in type_.constructors:
        if all(each.initial for each in constructor.parameters):
            return invoke(run, constructor, None, [], zeroing).result
    if type_.has_own_default:
        run.refuse(f"making a `{type_.spelling}` here")
    return invoke(run, implicit_constructor(type_), None, [], zeroing).result


def order_of(type_: Type) -> Type:
    """The comparator's type. A container that is not ordered is as good as one that is, until it is gone through."""
    if type_.kind in SETS and type_.kind not in ORDERED:
        is_plain = [each.kind for each in type_.arguments[-3:-1]] == ["std::hash", "std::equal_to"]
        return Type("std::less" if is_plain else "other", type_.spelling, (type_.element,))
    return type_.arguments[1 if type_.kind == "std::set" else 2]


def _slot_grid(type_: Type) -> Value:
    """If numbers or pairs, in their own order, are its keys."""
    key = type_.element
    parts = key.arguments if key.kind == "std::pair" else (key,)
    if any(each.kind != "integer" for each in parts) or order_of(type_).kind != "std::less":
        return None
    point = tuple(position_in(type_, inward) for inward in range(len(parts)))
    return maps.slot_grid(point, point, record(key, point) if key.kind == "std::pair" else point[0])


def record(type_: Type, values: Sequence[Value]) -> Record:
    return Record(tuple(members(type_)), tuple(values))


def padded(run: Run, type_: Type, values: Sequence[Value]) -> Listed:
    """An array that starts with these."""
    given = Items(tuple(values), position_in(type_))
    if len(values) >= type_.length:
        return Items(given.values[: type_.length], given.at)
    rest = value_initialised(run, type_)
    assert isinstance(rest, Listed)
    if isinstance(rest, Items):
        return Items(given.values + rest.values[len(values) :], given.at)
    return Span(ZERO, rest.stop, merge(given.at < len(values), as_span(given).item, rest.item), given.at)


def bound(run: Run, type_: Type, operand: Operand) -> Value:
    """What a variable of the type holds if this initialises it. For a reference that is a place."""
    if type_.kind != "reference":
        return convert(run, operand, type_)
    if operand.is_place and operand.type is type_.element:
        return operand.result
    return new(run, "temporary", convert(run, operand, type_.element))


def convert(run: Run, operand: Operand, target: Type) -> Value:
    source = operand.type
    if target.kind == "void":
        return None
    if (
        source.kind in TUPLES
        and target.kind in TUPLES
        and source is not target
        and len(members(source)) == len(members(target))
    ):
        pairs = zip(members(target).values(), parts_of(run, operand), strict=True)
        return record(target, [bound(run, each, part) for each, part in pairs])
    value = value_of(run, operand)
    if source is target and not (isinstance(value, str) and target.kind == "array"):
        return value
    if source.kind in NUMBERS and target.kind in NUMBERS:
        return converted(run, run.term(value), source, target)
    if source.kind == BIT and target.kind in NUMBERS:
        return convert(run, Operand(followed(run, value), BOOL, True), target)
    if target.kind in ("pointer", "std::function") and (source.kind == "null" or value is ZERO):
        return None
    if source.kind == "pointer" and target.kind == "bool":
        return run.each(value, lambda each: FALSE if each is None else TRUE)
    if source.kind == target.kind == "std::iterator" and source.reversals == target.reversals:
        return value
    if isinstance(value, str) and target.kind in ("pointer", "array", "std::basic_string") and target.element.size == 1:
        letters = [converted(run, run.term(each), _CHAR, target.element) for each in characters(value).values]
        if target.kind == "std::basic_string":
            return characters(value.partition("\0")[0])
        return value if target.kind == "pointer" else padded(run, target, letters)
    if target.kind == "std::function" or (target.kind == "pointer" and target.element.kind == "function"):
        if source.kind == "closure" and source.call and not _height(source):
            return pointer_to(source.call, value)
        function = source.element if source.kind == "pointer" else source
        if function.kind == "function" and (target.kind != "pointer" or function.arguments == target.element.arguments):
            return value
    run.refuse(f"making a `{target.spelling}` of a `{source.spelling}`")


def pointer_to(function: Function, captured: Value = None) -> Record:
    return Record(("code", CAPTURED), (Callee(function), captured))


def part_of(run: Run, whole: Operand, number: int) -> Operand:
    if whole.type.kind not in ARRAYS:
        return member(run, whole, list(members(whole.type))[number] if members(whole.type) else "")
    return Operand(at(run, place_of(run, whole), lambda array: array.item(lift(number))), whole.type.element, True)


def parts_of(run: Run, whole: Operand) -> Iterator[Operand]:
    """The fields of a struct, pair or tuple."""
    for name in members(whole.type):
        yield member(run, whole, name)


def member(run: Run, whole: Operand, name: str) -> Operand:
    def field_of(value: Value) -> Value:
        held = run.require_set(value)
        assert isinstance(held, Record)
        return held[name]

    if whole.type.kind not in ("struct", *TUPLES):
        run.refuse(f"the type `{whole.type.spelling}`")
    type_ = members(whole.type)[name]
    result = (
        at(run, whole.result, lambda place: place.field(name)) if whole.is_place else run.each(whole.result, field_of)
    )
    if type_.kind == "reference":
        return Operand(read(run, result) if whole.is_place else result, type_.element, True)
    return Operand(result, type_, whole.is_place)


def assign(run: Run, target: Operand, source: Operand) -> None:
    """A tuple of references is assigned through them, one after another."""
    if target.type.kind == BIT:
        value = convert(run, source, BOOL)
        replace_object(run, followed(run, value_of(run, target)), value)
    elif target.type.kind in TUPLES and holds_references(target.type) | holds_references(source.type):
        for one, other in zip(parts_of(run, target), parts_of(run, source), strict=True):
            if one.type.kind != "std::_Swallow_assign":
                assign(run, one, other)
    elif holds_references(target.type):
        run.refuse("assigning an object that holds references")
    else:
        value = convert(run, source, target.type)
        replace_object(run, place_of(run, target), value)


def numbers_in(run: Run, operand: Operand) -> list[Term]:
    """In the order in which the library compares them."""
    type_ = operand.type
    if type_.kind in NUMBERS:
        return [number_of(run, operand)]
    if type_.kind in TUPLES:
        return [number for part in parts_of(run, operand) for number in numbers_in(run, part)]
    if type_.kind in ("std::array", *VECTORS) and isinstance(contents := value_of(run, operand), Items):
        items = [numbers_in(run, Operand(each, type_.element)) for each in contents.values]
        if type_.kind == "std::array":
            return [number for each in items for number in each]
        # A 1 before each item and a 0 at the end put a shorter list first. Characters are compared as unsigned.
        if type_.kind == "std::basic_string" and type_.element.spelling == "char":
            items = [[each[0] % 256] for each in items]
        return [*(number for each in items for number in (ONE, *each)), ZERO]
    run.refuse(f"comparing a `{type_.spelling}` in this way")


@cache
def implicit_constructor(type_: Type) -> Function:
    return Function("constructor", 0, owner=type_, members={}, is_generic=type_.is_template)


@contextmanager
def lending(run: Run, *containers: Place) -> Iterator[None]:
    """The library has control, and may call the file's code any number of times and in any order."""
    outer, run.now.lent = run.now.lent, (*(each.site for each in containers), *(run.now.lent or ()))
    try:
        yield
    finally:
        run.now.lent = outer


def invoke(
    run: Run, function: Function, this: Value, arguments: Sequence[Operand], zeroing: Zeroing = Zeroing.NONE
) -> Operand:
    """The result of a constructor is the object."""

    def enter(owner: Value) -> Value:
        return call(run, Entry(function, len(arguments), zeroing), {THIS: owner, **names})

    if len(arguments) > len(function.parameters):
        run.refuse(f"this call of `{function.name}`")
    known, before, readings, lent = len(run.now.accesses), run.now.store, run.now.readings, run.now.lent
    run.now.lent, is_constructor = None, function.members is not None
    try:
        pairs = zip(function.parameters, arguments, strict=False)
        names: dict[object, Value] = {parameter: bound(run, parameter.type, given) for parameter, given in pairs}
        result = at(run, this, enter) if function.owner and not is_constructor else enter(None)
    finally:
        run.now.lent, run.now.readings = lent, run.now.readings if lent is None else readings
    if lent is not None and has_written(run, known, before):
        run.refuse("a constructor, comparator or predicate that changes something else, if the library calls it,")
    if is_constructor and any(may_overlap(each.site, site) for site in lent or () for each in run.now.accesses[known:]):
        run.refuse("a constructor that reads the container that it makes an item for")
    type_ = function.owner if is_constructor and function.owner else function.result
    return Operand(result, type_.referent, type_.kind == "reference")
