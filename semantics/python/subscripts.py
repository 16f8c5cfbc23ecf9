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
from semantics.python.containers import as_list, has_key, look_up, set_entry, take
from semantics.python.exceptions import throw_if
from semantics.python.iteration import collect, has_any, walk_of
from semantics.python.objects import DEQUE, DICT, LIST, SET, VIEW, Class, Range, Slice, allocate, kind_of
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


def subscript(run: Run, container: Value, index: Value) -> Value:
    def pick(plain: Value) -> Value:
        if plain is None or isinstance(plain, Term) or isinstance(kind_of(plain), Class):
            run.fail("it indexes something that has no items")
        match plain:
            case _ if isinstance(index, Slice):
                return _sliced(run, plain, index)
            case Place() if kind_of(plain) is DICT:
                return look_up(run, plain, index)
            case Place() if kind_of(plain) in (LIST, DEQUE):
                items = as_list(run, plain) if index is ZERO else plain
                return run.measured(read(run, items.item(position_in(run, size(run, items), index))))
            case Range(step, start):
                return start + position_in(run, size_of(run, plain), index) * step
            case tuple() | str():
                return run.measured(item_at(Items(tuple(plain)), position_in(run, lift(len(plain)), index)))
        run.refuse("indexing this")

    return run.each(container, pick)


def size_of(run: Run, value: Value) -> Term:
    if isinstance(value, Place) and kind_of(value) in (LIST, DEQUE):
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
                    run.refuse("assigning to `[:]` from an iterator that changes the list")
                write(run, target, contents, moves=TRUE)
            case Place() if kind_of(target) in (LIST, DEQUE) and not isinstance(index, Slice):
                write(run, target.item(position_in(run, size(run, target), index)), value)
            case Place() if kind_of(target) is DICT:
                set_entry(run, target, index, value)
            case None:
                run.fail("it assigns to an item of None")
            case _:
                run.refuse("assigning to an item of this")

    run.each(container, plain)


def remove_at(run: Run, container: Value, index: Value) -> Value:
    def plain(target: Value) -> Value:
        if isinstance(target, Place) and kind_of(target) is DICT:
            return take(run, target, index)
        if not isinstance(target, Place) or kind_of(target) not in (LIST, DEQUE) or isinstance(index, Slice):
            run.refuse("this `del`")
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
        case tuple(items):
            return any_of(is_same(run, value, item) for item in items)
        case str(text):
            return lift(value in text) if isinstance(value, str) else run.refuse("looking for this in a string")
        case Range(1, start, stop) if isinstance(value, Term):
            return (as_integer(value) >= start) & (as_integer(value) < stop)
        case Place() if kind_of(group) in (SET, DICT):
            return has_key(run, group, value)
        case Place() if kind_of(group) is VIEW:
            run.refuse("`in` a view of a dict")
    return has_any(run, group, lambda item: is_same(run, item, value))


def _sliced(run: Run, value: Value, cut: Slice) -> Value:
    for name, end in vars(cut).items():
        if isinstance(end, Choice):
            return run.each(end, lambda plain: _sliced(run, value, replace(cut, **{name: plain})))  # noqa: B023
    start, stop, step = ends = [None if x is None else tidy(number(run, x)) for x in (cut.start, cut.stop, cut.step)]
    contents = whole(run, value) if isinstance(value, Place) and kind_of(value) is LIST else value
    if all(end is None or end.op == "const" for end in ends) and step is not ZERO:
        plain = slice(*(None if end is None else end.value for end in ends))
        if isinstance(contents, tuple | str):
            return contents[plain]
        if isinstance(contents, Items):
            return allocate(run, LIST, Items(contents.values[plain]))
    if start is None and stop is None and step is lift(-1):
        if isinstance(contents, Listed):
            return allocate(run, LIST, backwards(run, contents))
        if isinstance(value, Range):
            last = value.start + (size_of(run, value) - 1) * value.step
            return Range(-value.step, tidy(last), tidy(value.start - value.step))
    if step is None or step is ONE:
        if isinstance(value, Range) and start is None and stop is None:
            return value
        if isinstance(contents, Listed):
            low = ZERO if start is None else clamped(run, start, length(contents))
            high = length(contents) if stop is None else clamped(run, stop, length(contents))
            return allocate(run, LIST, part(contents, low, high if start is None else larger(run, high, low)))
    run.refuse("this slice")


def clamped(run: Run, end: Term, count: Term) -> Term:
    return (
        ZERO
        if end is ZERO
        else ite(at_most(run, ZERO, end), tidy(-larger(run, -end, -count)), larger(run, end + count, ZERO))
    )
