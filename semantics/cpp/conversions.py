"""Converts, assigns and compares objects, and takes them apart."""

from collections.abc import Iterator
from functools import partial

from semantics.cpp.integers import as_type, converted
from semantics.cpp.kinds import ARRAYS, BIT, BOXES, EMPTIES, TUPLES, VECTORS, holds_references, unknown_type
from semantics.cpp.operands import Operand, number_of, place_of, replace_object, value_of
from semantics.cpp.pointers import characters, followed
from semantics.cpp.shapes import EMPTY_BOX, box, height_of, members, padded, pointer_to, record, repeated
from semantics.cpp.tree import BOOL, NUMBERS, Type
from semantics.execution.bounds import exceeds
from semantics.execution.memory import at, new, read
from semantics.execution.run import Run
from semantics.execution.values import (
    Items,
    Record,
    Value,
)
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, lift

_EXACT = 1 << 53
_CHAR = Type("integer", "char", size=1, low=-128, high=127)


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
        return as_type(run, value, source, target)
    if {source.kind, target.kind} == {"double", "integer"}:
        # A `double` only ever holds a whole number here, and none is rounded.
        low, high = (target.low, target.high) if target.kind == "integer" else (-_EXACT, _EXACT)
        term, what = run.term(value), "a number does not fit a `double`, or the integer that is made of one"
        if target.kind == "integer" or source.high > _EXACT:
            run.raise_if(exceeds(run, lift(low), term, what) | exceeds(run, term, lift(high), what), what, True)
        return term
    if source.kind == BIT and target.kind in NUMBERS:
        return convert(run, Operand(followed(run, value), BOOL, True), target)
    if target.kind in ("pointer", "std::function") and (source.kind == "null" or value is ZERO):
        return None
    if EMPTIES.get(target.kind) == source.kind:
        return EMPTY_BOX
    if target.kind == "std::optional" and source.kind not in BOXES:
        return box(convert(run, operand, target.element))
    if source.kind == "pointer" and target.kind == "bool":
        return run.each(value, lambda each: FALSE if each is None else TRUE)
    if source.kind == target.kind == "std::iterator" and source.reversals == target.reversals:
        return value
    if isinstance(value, str) and target.kind in ("pointer", "array", "std::basic_string") and target.element.size == 1:
        letters = [converted(run, run.term(each), _CHAR, target.element) for each in characters(value).values]
        if target.kind == "std::basic_string":
            return characters(value.partition("\0")[0])
        zeros = partial(repeated, run, target, lift(target.length), lambda: ZERO)
        return value if target.kind == "pointer" else padded(target, letters, zeros)
    if target.kind == "std::function" or (target.kind == "pointer" and target.element.kind == "function"):
        if source.kind == "closure" and source.call and not height_of(source):
            return pointer_to(source.call, value)
        function = source.element if source.kind == "pointer" else source
        if function.kind == "function" and (target.kind != "pointer" or function.arguments == target.element.arguments):
            return value
    run.refuse(
        f"making a `{target.spelling}` of a `{source.spelling}`", "keep to one type, or copy the numbers one by one"
    )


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
        run.refuse(*unknown_type(whole.type))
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
        run.refuse("assigning an object that holds references", "use pointers or indices")
    else:
        value = convert(run, source, target.type)
        replace_object(run, place_of(run, target), value)


def numbers_in(run: Run, operand: Operand) -> list[Term]:
    """In the order in which the library compares them."""
    type_ = operand.type
    if type_.kind in (*NUMBERS, "double"):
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
    run.refuse(f"comparing a `{type_.spelling}` in this way", "compare its numbers one by one")
