"""The built-in operators, on values and places."""

from semantics.cpp.conversions import assign
from semantics.cpp.integers import WIDEST, as_type, calculated, promoted, truncated_to
from semantics.cpp.operands import Operand, replace_object, value_of
from semantics.cpp.pointers import Pointer, advanced, compared_pointers, distance, element
from semantics.cpp.tree import INT, NUMBERS, Type
from semantics.execution.memory import at
from semantics.execution.run import Run
from semantics.execution.store import Step
from semantics.execution.values import Mask, Value
from semantics.library import masks
from semantics.library.integers import COMPARISONS, compared
from semantics.machine.terms import ONE, ZERO, as_boolean, as_integer, lift


def decayed(run: Run, array: Value) -> Pointer:
    return Pointer(1, at(run, array, lambda each: each.item(ZERO)))


def indexed(run: Run, array: Value, index: Value) -> Value:
    return at(run, array, lambda each: element(run, each, as_integer(run.term(index)), Step.FIXED))


def offset(run: Run, pointer: Value, count: Value) -> Value:
    return advanced(run, pointer, as_integer(run.term(count)))


def unary(run: Run, value: Value, sign: str, type_: Type) -> Value:
    if sign == "!":
        return ~as_boolean(run.term(value))
    if sign == "~" and isinstance(value, Mask):
        return truncated_to(masks.inverted(masks.checked(run, value, WIDEST)), type_)
    if sign == "~":
        return lift(-1 if type_.low else type_.high) - as_integer(run.term(value))
    return calculated(run, sign, ZERO, value, type_)


def binary(run: Run, one: Value, other: Value, sign: str, types: tuple[Type, Type, Type]) -> Value:
    left, right, result = types
    if result.kind == "pointer":
        return advanced(run, one, -as_integer(run.term(other)))
    if left.kind not in NUMBERS or right.kind not in NUMBERS:
        if "pointer" not in (left.kind, right.kind):
            run.refuse(f"`{sign}` on a `{left.spelling}`")
        return distance(run, other, one) if sign == "-" else compared_pointers(run, sign, one, other)
    if sign in COMPARISONS and masks.is_used(one, other):
        return masks.compared(run, sign, masks.checked(run, one, WIDEST), masks.checked(run, other, WIDEST))
    if sign in COMPARISONS:
        return compared(run, sign, run.term(one), run.term(other))
    if result.kind != "integer":
        run.refuse(f"`{sign}`")
    return calculated(run, sign, one, other, result)


def stepped(run: Run, place: Value, sign: str, type_: Type, gives_old: bool) -> Value:
    old = value_of(run, Operand(place, type_, True))
    assigned(run, Operand(ONE, promoted(type_) if type_.kind in NUMBERS else INT), place, type_, sign)
    return old if gives_old else place


def assigned(run: Run, source: Operand, place: Value, type_: Type, sign: str = "") -> Value:
    """By `=`, or with a sign before that."""
    target = Operand(place, type_, True)
    if not sign:
        assign(run, target, source)
        return place
    old = value_of(run, target)
    if type_.kind == "pointer":
        amount = as_integer(run.term(source.result))
        new = advanced(run, old, amount if sign == "+" else -amount)
    else:
        common = promoted(type_) if sign in ("<<", ">>") else source.type
        if common.kind != "integer" or (sign not in ("<<", ">>") and common.size < promoted(type_).size):
            run.refuse(f"`{sign}=` with a `{source.type.spelling}`")
        result = calculated(run, sign, as_type(run, old, type_, common), source.result, common)
        new = as_type(run, result, common, type_)
    replace_object(run, place, new)
    return place
