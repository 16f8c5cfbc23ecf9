"""Indexing, slicing, and the comparisons."""

import ast
from dataclasses import replace

from semantics.execution.bounds import at_most, larger
from semantics.execution.memory import read, write
from semantics.execution.run import Run
from semantics.execution.store import Place
from semantics.execution.values import Choice, Items, Listed, Value, item_at, length
from semantics.library import maps
from semantics.library.sequences import backwards, part, remove, size, whole
from semantics.machine.linear import tidy
from semantics.machine.terms import ONE, TRUE, ZERO, Term, any_of, as_integer, ite, lift
from semantics.python.calls import call_back
from semantics.python.containers import FACTORY, as_list, has_key, look_up, set_entry, take
from semantics.python.exceptions import throw_if
from semantics.python.iteration import collect, has_any, walk_of
from semantics.python.objects import (
    BYTES,
    DICT,
    LIST,
    SEQUENCES,
    SET,
    VIEW,
    Class,
    Enumeration,
    Range,
    Slice,
    allocate,
    kind_of,
)
from semantics.python.operators import is_less, is_same, number
from semantics.python.probing import are_numbers


def position_in(run: Run, count: Term, index_value: Value) -> Term:
    """A negative index counts from the end."""
    index = tidy(number(run, index_value))
    is_natural = at_most(run, ZERO, index)
    in_range = at_most(run, index + 1, count) if is_natural is TRUE else at_most(run, -count, index)
    if is_natural.op != "const":
        in_range &= at_most(run, index + 1, count)
    throw_if(run, ~in_range, IndexError, "an index is out of range")
    return ite(is_natural, index, tidy(index + count))


def as_item(run: Run, container: Value, value: Value) -> Value:
    """A bytearray raises at any other than a byte, even if it is only to look for it."""
    if kind_of(container) is not BYTES:
        return value
    byte = number(run, value)
    run.raise_if(~(at_most(run, ZERO, byte) & at_most(run, byte, lift(255))), "a byte is out of range")
    return byte


def subscript(run: Run, container: Value, index: Value) -> Value:
    def pick(plain: Value) -> Value:
        if plain is None or isinstance(plain, Term) or isinstance(kind_of(plain), Class):
            run.fail("it indexes something that has no items")
        match plain:
            case _ if isinstance(index, Slice):
                return _sliced(run, plain, index)
            case Place() if kind_of(plain) is DICT:
                return _entry(run, plain, index)
            case Place() if kind_of(plain) in SEQUENCES:
                items = as_list(run, plain) if index is ZERO else plain
                return run.measured(read(run, items.item(position_in(run, size(run, items), index))))
            case Range(step, start):
                return start + position_in(run, size_of(run, plain), index) * step
            case tuple() | str():
                return run.measured(item_at(Items(tuple(plain)), position_in(run, lift(len(plain)), index)))
        run.refuse("indexing this", "make a list of it first")

    return run.each(container, pick)


def _entry(run: Run, container: Place, key: Value) -> Value:
    def fill(factory: Value) -> None:
        if factory is not None:
            is_missing = ~has_key(run, container, key)
            run.branch(is_missing, lambda: set_entry(run, container, key, call_back(run, factory)))

    run.each(read(run, container.field(FACTORY)), fill)
    return look_up(run, container, key)


def size_of(run: Run, value: Value) -> Term:
    if isinstance(value, Place) and kind_of(value) in SEQUENCES:
        return size(run, as_list(run, value))
    if isinstance(value, Place) and kind_of(value) in (SET, DICT):
        return maps.size(run, value)
    walk = walk_of(run, value)
    return larger(run, walk.high - walk.low, ZERO)


def set_item(run: Run, container: Value, index: Value, value: Value) -> None:
    def plain(target: Value) -> None:
        match target:
            case Place() if kind_of(target) is LIST and index == Slice(None, None, None):
                before, contents = whole(run, target), collect(run, value)
                if whole(run, target) != before:  # Pythons differ on where the slice then ends.
                    run.refuse("assigning to `[:]` from an iterator that changes the list", "make a list of it first")
                write(run, target, contents, moves=TRUE)
            case Place() if kind_of(target) in SEQUENCES and not isinstance(index, Slice):
                item = as_item(run, target, value)
                write(run, target.item(position_in(run, size(run, target), index)), item)
            case Place() if kind_of(target) is DICT:
                set_entry(run, target, index, value)
            case None:
                run.fail("it assigns to an item of None")
            case _:
                run.refuse("assigning to an item of this", "assign to one item of a list or dict, or to `[:]`")

    run.each(container, plain)


def remove_at(run: Run, container: Value, index: Value) -> Value:
    def plain(target: Value) -> Value:
        if isinstance(target, Place) and kind_of(target) is DICT:
            return take(run, target, index)
        if not isinstance(target, Place) or kind_of(target) not in SEQUENCES or isinstance(index, Slice):
            run.refuse("this `del`", "delete one item of a list or dict at a time")
        return remove(run, target, position_in(run, size(run, target), index))

    return run.each(container, plain)


def compare(run: Run, left: Value, right: Value, op: ast.cmpop) -> Term:
    run.note_intricate(not are_numbers(left, right))
    match op:
        case ast.Lt() | ast.LtE():
            holds = is_less(run, left, right, isinstance(op, ast.LtE))
        case ast.Gt() | ast.GtE():
            holds = is_less(run, right, left, isinstance(op, ast.GtE))
        case ast.In() | ast.NotIn():
            holds = run.term(run.each(right, lambda plain: _contains(run, plain, left)))
        case _:
            holds = is_same(run, left, right, by_identity=isinstance(op, ast.Is | ast.IsNot))
    return ~holds if isinstance(op, ast.NotIn | ast.NotEq | ast.IsNot) else holds


def _contains(run: Run, group: Value, value: Value) -> Term:
    match group:
        case Enumeration():  # Pythons differ.
            run.refuse("`in` an enumeration", "list its members")
        case tuple(items):
            return any_of(is_same(run, value, item) for item in items)
        case str(text):
            return (
                lift(value in text)
                if isinstance(value, str)
                else run.refuse("looking for this in a string", "use a tuple")
            )
        case Range(1, start, stop) if isinstance(value, Term):
            return (as_integer(value) >= start) & (as_integer(value) < stop)
        case Place() if kind_of(group) in (SET, DICT):
            return has_key(run, group, value)
        case Place() if kind_of(group) is VIEW:
            run.refuse("`in` a view of a dict", "ask the dict itself, or make a list of the view")
    wanted = as_item(run, group, value)
    return has_any(run, group, lambda item: is_same(run, item, wanted))


def _sliced(run: Run, value: Value, cut: Slice) -> Value:
    for name, end in vars(cut).items():
        if isinstance(end, Choice):
            return run.each(end, lambda plain: _sliced(run, value, replace(cut, **{name: plain})))  # noqa: B023
    start, stop, step = ends = [None if x is None else tidy(number(run, x)) for x in (cut.start, cut.stop, cut.step)]
    contents = whole(run, value) if isinstance(value, Place) and kind_of(value) in (LIST, BYTES) else value
    if all(end is None or end.op == "const" for end in ends) and step is not ZERO:
        plain = slice(*(None if end is None else end.value for end in ends))
        if isinstance(contents, tuple | str):
            return contents[plain]
        if isinstance(contents, Items):
            return allocate(run, kind_of(value), Items(contents.values[plain]))
    if start is None and stop is None and step is lift(-1):
        if isinstance(contents, Listed):
            return allocate(run, kind_of(value), backwards(run, contents))
        if isinstance(value, Range):
            last = value.start + (size_of(run, value) - 1) * value.step
            return Range(-value.step, tidy(last), tidy(value.start - value.step))
    if isinstance(value, Range) and (step is None or (step.op == "const" and step.value > 0)):
        low, high = (tidy(value.start + end * value.step) for end in between(run, size_of(run, value), start, stop))
        return Range(value.step * (1 if step is None else step.value), low, value.stop if stop is None else high)
    if isinstance(contents, Listed) and (step is None or step is ONE):
        low, high = between(run, length(contents), start, stop)
        return allocate(run, kind_of(value), part(contents, low, high if start is None else larger(run, high, low)))
    run.refuse("this slice", "slice a list with no step, or reverse all of it with `[::-1]`")


def between(run: Run, count: Term, start: Value = None, stop: Value = None) -> tuple[Term, Term]:
    """The ends of a slice of so many items. The second may be the smaller."""
    low = ZERO if start is None else clamped(run, tidy(number(run, start, none_raises=False)), count)
    return low, count if stop is None else clamped(run, tidy(number(run, stop, none_raises=False)), count)


def clamped(run: Run, end: Term, count: Term) -> Term:
    return (
        ZERO
        if end is ZERO
        else ite(at_most(run, ZERO, end), tidy(-larger(run, -end, -count)), larger(run, end + count, ZERO))
    )
