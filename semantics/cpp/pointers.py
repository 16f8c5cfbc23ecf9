"""Pointers, and iterators into arrays and vectors. The null pointer is None."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from semantics.cpp.kinds import ARRAYS
from semantics.cpp.operands import LITERAL, require_items_set
from semantics.cpp.tree import Type
from semantics.execution.bounds import at_most, exceeds
from semantics.execution.memory import at, new, refill
from semantics.execution.run import Run
from semantics.execution.store import Lifetime, Place, Step
from semantics.execution.values import Composite, Items, Listed, Value, item_at, length
from semantics.library import sequences
from semantics.library.integers import compared
from semantics.machine.linear import as_sum, before_wrapping, tidy
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, all_equal, lift

_OUT_OF_RANGE = "an index is out of range"
_SIZE_MODULUS = 1 << 64


@dataclass(frozen=True)
class Pointer(Composite):
    FIXED, PART_NAMES = 1, ("", "base")
    direction: int
    """-1 for a reverse iterator, and 0 if its neighbours are not beside it."""
    target: Value
    """A place, which may be just off the end of its list."""
    base: Value = None
    """The next place, for a reverse iterator, which really holds that and dangles with it."""


def pointing(direction: int, target: Place) -> Pointer:
    return Pointer(direction, target, target.beside(target.indices[-1] + 1) if direction < 0 else None)


@dataclass(frozen=True)
class Stretch:
    """What lies between two iterators."""

    start: Place
    count: Term
    direction: int

    @property
    def begin(self) -> Pointer:
        return pointing(self.direction, self.start)

    @property
    def low(self) -> Term:
        return self.start.indices[-1] if self.direction > 0 else tidy(self.start.indices[-1] - self.count + 1)

    def items(self, run: Run) -> Listed:
        found = sequences.part(sequences.whole(run, self.start.container), self.low, self.low + self.count)
        return found if self.direction > 0 else sequences.backwards(run, found)

    def copied(self, run: Run, element: Type) -> Listed:
        require_items_set(run, items := self.items(run), element)
        return items

    def overwrite(self, run: Run, item: Callable[[Term], Value]) -> None:
        def forwards(number: Term) -> Value:
            return item(number if self.direction > 0 else tidy(self.count - 1 - number))

        run.undefined_if(lift(self.start.scope.name == LITERAL), "it writes to a string literal")
        sequences.overwrite(run, self.start.container, self.low, self.count, forwards)

    def become(self, run: Run, items: Listed) -> None:
        """There are as many. A whole vector is replaced, which keeps it an ordering's list."""
        container = self.start.container
        if self.start.route[-1] is Step.FIXED or as_sum(self.count) != as_sum(length(sequences.whole(run, container))):
            return self.overwrite(run, partial(item_at, items))
        return refill(run, container, items if self.direction > 0 else sequences.backwards(run, items))


def step_of(container: Type) -> Step:
    if container.kind in (*ARRAYS, "std::initializer_list"):
        return Step.FIXED
    return Step.MOVABLE if container.kind in ("std::vector", "std::basic_string") else Step.SCATTERED


def address_of(run: Run, place: Value) -> Value:
    def plain(each: Value) -> Pointer:
        return Pointer(int(isinstance(each, Place) and each.route[-1:] != (Step.SCATTERED,)), each)

    return run.each(place, plain)


def signed(size: Term) -> Term:
    """As it was before it became a `size_t`. If that changed it, it is taken to be out of range."""
    return before_wrapping(size, _SIZE_MODULUS)


def is_outside(run: Run, container: Place, index: Term, before: int = 0, after: int = 0) -> Term:
    last = sequences.size(run, container) + (after - 1)
    return exceeds(run, lift(-before), index, _OUT_OF_RANGE) | exceeds(run, index, last, _OUT_OF_RANGE)


def element(run: Run, container: Place, index: Term, step: Step) -> Place:
    index = tidy(signed(index))
    run.undefined_if(is_outside(run, container, index), _OUT_OF_RANGE)
    return container.item(index, step)


def with_target(run: Run, pointer: Value, action: Callable[[Place, int], Value]) -> Value:
    def plain(each: Value) -> Value:
        if run.require_set(each) is None:
            run.undefined("it uses a null pointer")
        if not isinstance(each, Pointer):
            run.refuse("this use of a pointer or iterator", "point into an array or a vector, or use an index")
        if each.direction < 0:
            at(run, each.base, lambda _: None)
        return at(run, each.target, lambda target: action(target, each.direction))

    return run.each(pointer, plain)


def followed(run: Run, pointer: Value) -> Value:
    def checked(target: Place, _: int) -> Value:
        step = target.route[-1] if target.route else None
        return element(run, target.container, target.indices[-1], step) if isinstance(step, Step) else target

    return with_target(run, pointer, checked)


def advanced(run: Run, pointer: Value, count: Term) -> Value:
    def moved(target: Place, direction: int) -> Value:
        if not (target.is_item and direction):
            run.undefined_if(compared(run, "!=", count, ZERO), "a pointer leaves its object")
            return Pointer(direction, target)
        index, (before, after) = tidy(target.indices[-1] + signed(count) * direction), (direction < 0, direction > 0)
        run.undefined_if(is_outside(run, target.container, index, int(before), int(after)), _OUT_OF_RANGE)
        return pointing(direction, target.beside(index))

    return run.each(pointer, lambda each: with_target(run, _of_literal(run, each), moved))


def _of_literal(run: Run, pointer: Value) -> Value:
    if not isinstance(pointer, str):
        return pointer
    return Pointer(1, new(run, LITERAL, characters(pointer + "\0")).item(ZERO))


def characters(text: str) -> Items:
    return Items(tuple(map(lift, memoryview(text.encode("latin-1")).cast("b"))))


def with_range(run: Run, first: Value, last: Value, action: Callable[[Stretch], Value]) -> Value:
    def checked(start: Place, direction: int) -> Value:
        count = distance(run, pointing(direction, start), last)
        run.undefined_if(~at_most(run, ZERO, count), "a range ends before it starts")
        return action(Stretch(start, count, direction))

    return with_target(run, first, checked)


def distance(run: Run, first: Value, last: Value) -> Term:
    def between(start: Place, end: Place, direction: int) -> Value:
        if not (start.is_item and direction and (start.scope, start.route) == (end.scope, end.route)):
            run.undefined("two pointers are not into one array")
        run.undefined_if(~all_equal(start.indices[:-1], end.indices[:-1]), "two pointers are not into one array")
        return tidy((end.indices[-1] - start.indices[-1]) * direction)

    return run.term(with_target(run, first, lambda a, _: with_target(run, last, lambda b, way: between(a, b, way))))


def _is_same(run: Run, one: Place, other: Place) -> Term:
    """A local may stand for a copy of the real object, and the end of one array may be the start of another."""
    is_alike, what = (one.scope, one.route) == (other.scope, other.route), "it compares pointers to separate objects"
    are_static = one.scope.lifetime is other.scope.lifetime is Lifetime.GAME
    run.raise_if(lift(one.scope is not other.scope and not are_static), what, is_stray=True)
    in_one_array = all_equal(one.indices[:-1], other.indices[:-1]) if is_alike else FALSE
    for each in one, other:
        if each.is_item and in_one_array is not TRUE:
            is_end = compared(run, ">=", each.indices[-1], sequences.size(run, each.container))
            run.raise_if(~in_one_array & is_end, what, is_stray=True)
    return (
        in_one_array & compared(run, "==", one.indices[-1], other.indices[-1])
        if is_alike and one.indices
        else lift(is_alike)
    )


def compared_pointers(run: Run, sign: str, left: Value, right: Value) -> Term:
    def plain(one: Value, other: Value) -> Term:
        if sign in ("==", "!=") and None in (run.require_set(one), run.require_set(other)):
            return TRUE if (one is other) == (sign == "==") else FALSE
        if sign in ("==", "!="):
            is_same = with_target(run, one, lambda a, _: with_target(run, other, lambda b, _: _is_same(run, a, b)))
            return run.term(is_same) if sign == "==" else ~run.term(is_same)
        return compared(run, sign, ZERO, distance(run, one, other))

    return run.term(run.each(left, lambda one: run.each(right, lambda other: plain(one, other))))
