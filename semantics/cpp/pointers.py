"""Pointers, and iterators into arrays and vectors. The null pointer is None."""

from collections.abc import Callable
from dataclasses import dataclass

from semantics.cpp.integers import compared
from semantics.cpp.memory import FIXED_ITEM, LITERAL, MOVABLE_ITEM, SCATTERED_ITEM, Location
from semantics.cpp.runtime import Runtime
from semantics.cpp.tree import Type
from semantics.execution.values import Composite, Items, Value
from semantics.library.containers import length
from semantics.machine.linear import before_wrapping, tidy
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, all_equal, lift

FIXED_LISTS = "array", "std::array", "std::bitset", "std::initializer_list"
_OUT_OF_RANGE = "an index is out of range"
_SIZE_MODULUS = 1 << 64


@dataclass(frozen=True)
class Pointer(Composite):
    FIXED, PART_NAMES = 1, ("",)
    direction: int
    """-1 for a reverse iterator, and 0 if its neighbours are not beside it."""
    target: Value
    """A place, which may be just off the end of its list."""


def item_kind(container: Type) -> str:
    is_one_block = container.kind in ("std::vector", "std::basic_string")
    return FIXED_ITEM if container.kind in FIXED_LISTS else MOVABLE_ITEM if is_one_block else SCATTERED_ITEM


def address_of(run: Runtime, place: Value) -> Value:
    return run.each(
        place, lambda each: Pointer(int(isinstance(each, Location) and each.route[-1] != SCATTERED_ITEM), each)
    )


def signed(size: Term) -> Term:
    """As it was before it became a `size_t`. If that changed it, it is taken to be out of range."""
    return before_wrapping(size, _SIZE_MODULUS)


def is_outside(run: Runtime, container: Location, index: Term, before: int = 0, after: int = 0) -> Term:
    last = length(run.contents(container)) + (after - 1)
    return run.exceeds(lift(-before), index, _OUT_OF_RANGE) | run.exceeds(index, last, _OUT_OF_RANGE)


def element(run: Runtime, container: Location, index: Term, kind: str) -> Location:
    index = tidy(signed(index))
    run.undefined_if(is_outside(run, container, index), _OUT_OF_RANGE)
    return container.item(index, kind)


def with_target(run: Runtime, pointer: Value, action: Callable[[Location, int], Value]) -> Value:
    def plain(each: Value) -> Value:
        if run.require_set(each) is None:
            run.undefined("it uses a null pointer")
        if not isinstance(each, Pointer):
            run.refuse("this use of a pointer or iterator")
        return run.at(each.target, lambda target: action(target, each.direction))

    return run.each(pointer, plain)


def followed(run: Runtime, pointer: Value) -> Value:
    def checked(target: Location, _: int) -> Value:
        return element(run, target.container, target.indices[-1], target.route[-1]) if target.is_item else target

    return with_target(run, pointer, checked)


def advanced(run: Runtime, pointer: Value, count: Term) -> Value:
    def moved(target: Location, direction: int) -> Value:
        if not (target.is_item and direction):
            run.undefined_if(compared(run, "!=", count, ZERO), "a pointer leaves its object")
            return Pointer(direction, target)
        index, (before, after) = tidy(target.indices[-1] + signed(count) * direction), (direction < 0, direction > 0)
        run.undefined_if(is_outside(run, target.container, index, int(before), int(after)), _OUT_OF_RANGE)
        return Pointer(direction, target.container.item(index, target.route[-1]))

    return run.each(pointer, lambda each: with_target(run, _of_literal(run, each), moved))


def _of_literal(run: Runtime, pointer: Value) -> Value:
    if not isinstance(pointer, str):
        return pointer
    return Pointer(1, run.new(LITERAL, characters(pointer + "\0")).item(ZERO, FIXED_ITEM))


def characters(text: str) -> Items:
    return Items(tuple(map(lift, memoryview(text.encode("latin-1")).cast("b"))))


def with_range(run: Runtime, first: Value, last: Value, action: Callable[[Location, Term, int], Value]) -> Value:
    """The action gets the first place, how many there are, and the direction."""

    def checked(start: Location, direction: int) -> Value:
        count = distance(run, Pointer(direction, start), last)
        run.undefined_if(~run.at_most(ZERO, count), "a range ends before it starts")
        return action(start, count, direction)

    return with_target(run, first, checked)


def distance(run: Runtime, first: Value, last: Value) -> Term:
    def between(start: Location, end: Location, direction: int) -> Value:
        if not (start.is_item and direction and (start.scope, start.route) == (end.scope, end.route)):
            run.undefined("two pointers are not into one array")
        run.undefined_if(~all_equal(start.indices[:-1], end.indices[:-1]), "two pointers are not into one array")
        return tidy((end.indices[-1] - start.indices[-1]) * direction)

    return run.term(with_target(run, first, lambda a, _: with_target(run, last, lambda b, way: between(a, b, way))))


def compared_pointers(run: Runtime, sign: str, left: Value, right: Value) -> Term:
    def plain(one: Value, other: Value) -> Term:
        if sign in ("==", "!=") and None in (run.require_set(one), run.require_set(other)):
            return TRUE if (one is other) == (sign == "==") else FALSE
        return compared(run, sign, ZERO, distance(run, one, other))

    return run.term(run.each(left, lambda one: run.each(right, lambda other: plain(one, other))))
