"""Indexing, slicing and `in`."""

from collections.abc import Callable
from dataclasses import replace

from semantics.execution.values import CONTENTS, NOTHING, Choice, Items, Queue, Reference, Value, merge, split
from semantics.library.containers import (
    DEQUE,
    LIST,
    SET,
    Listed,
    change,
    contents_of,
    has_member,
    item_at,
    joined,
    length,
    note_resizing,
    part,
    with_item,
)
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, any_of, as_integer, ite, lift
from semantics.python.iteration import collect, has_any, lazy, walk_of
from semantics.python.objects import DICT, VIEW, Class, Entries, Range, Runtime, Slice, kind_of
from semantics.python.operators import count_of, entries_of, is_same, number


def position_in(run: Runtime, count: Term, index_value: Value) -> Term:
    """A negative index counts from the end."""
    index = tidy(number(run, index_value))
    is_natural = run.at_most(ZERO, index)
    in_range = run.at_most(index + 1, count) if is_natural is TRUE else run.at_most(-count, index)
    if is_natural.op != "const":
        in_range &= run.at_most(index + 1, count)
    run.raise_if(~in_range, "an index is out of range")
    return ite(is_natural, index, tidy(index + count))


def subscript(run: Runtime, container: Value, index: Value) -> Value:
    def pick(plain: Value) -> Value:
        if plain is None or isinstance(plain, Term) or isinstance(kind_of(plain), Class):
            run.fail("it indexes something that has no items")
        if isinstance(index, Slice):
            return _sliced(run, plain, index)
        if isinstance(plain, Reference) and kind_of(plain) == DICT:
            return look_up(run, plain, index, lambda: run.fail("a key is missing"))
        if not (isinstance(plain, tuple | str | Range) or kind_of(plain) in (LIST, DEQUE)):
            run.refuse("indexing this")
        if isinstance(plain, Reference) and index is ZERO and isinstance(heap := run.load(plain, CONTENTS), Queue):
            return run.each(
                heap.waiting, lambda waiting: subscript(run, run.allocate(LIST, {CONTENTS: waiting}), index)
            )
        if isinstance(plain, Range):
            return plain.start + position_in(run, size_of(run, plain), index) * plain.step
        contents = contents_of(run, plain) if isinstance(plain, Reference) else Items(tuple(plain))  # type: ignore[arg-type]
        return run.measured(item_at(contents, position_in(run, length(contents), index)))

    return run.each(container, pick)


def size_of(run: Runtime, value: Value) -> Term:
    if isinstance(value, Reference) and kind_of(value) in (LIST, DEQUE):
        return count_of(run, value)
    walked = walk_of(run, value)
    return run.larger(walked.high - walked.low, ZERO)


def set_item(run: Runtime, container: Value, index: Value, value: Value) -> None:
    def plain(target: Value) -> None:
        if not isinstance(target, Reference):
            run.refuse("assigning to an item of this")
        if kind_of(target) == LIST and index == Slice(None, None, None):
            before, contents = run.store[target.scope], collect(run, value)
            if run.store[target.scope] != before:  # Pythons differ on where the slice then ends.
                run.refuse("assigning to `[:]` from an iterator that changes the list")
            change(run, target, lambda _: contents)
        elif kind_of(target) in (LIST, DEQUE) and not isinstance(index, Slice):
            position = position_in(run, size_of(run, target), index)
            change(run, target, lambda contents: with_item(contents, position, value), resizes=False)
        elif kind_of(target) == DICT and not target.which:
            old, key = entries_of(run, target), constant_key(run, index)
            entries = dict(zip(old.keys, old.values, strict=True)) | {key: value}
            run.save(target, CONTENTS, run.measured(Entries(tuple(entries), tuple(entries.values()))))
            if key not in old.keys:
                note_resizing(run, target)
        else:
            run.refuse("assigning to an item of this")

    run.each(container, plain)


def remove_at(run: Runtime, container: Reference, index: Value) -> Value:
    contents = contents_of(run, container)
    position = position_in(run, length(contents), index)
    is_last = tidy(length(contents) - 1 - position) is ZERO

    def without(whole: Listed) -> Value:
        if is_last:
            return part(whole, ZERO, tidy(length(whole) - 1))
        after = part(whole, tidy(position + 1), length(whole))
        return after if position is ZERO else joined(part(whole, ZERO, position), after)

    change(run, container, without)
    return item_at(contents, position)


def constant_key(run: Runtime, key: Value) -> Value:
    """As a dict tells keys apart, which True and 1 are not."""
    if isinstance(key, tuple):
        return tuple(constant_key(run, each) for each in key)
    if not (isinstance(key, str | None) or (isinstance(key, Term) and key.op == "const")):
        run.refuse("a dict whose keys are not constants")
    return as_integer(key) if isinstance(key, Term) else key


def _require_hashable(run: Runtime, key: Value) -> None:
    if isinstance(key, tuple | Choice):
        for each in split(key)[1]:
            _require_hashable(run, each)
    elif not isinstance(key, Term | str | None):
        run.refuse("this as the key of a dict")


def look_up(run: Runtime, container: Reference, key: Value, missing: Callable[[], Value]) -> Value:
    entries = entries_of(run, container)
    _require_hashable(run, key)
    matches = [is_same(run, key, each) for each in entries.keys]
    found: Value = NOTHING
    for is_it, value in zip(matches, entries.values, strict=True):
        found = found if is_it is FALSE else run.measured(merge(is_it, value, found))
    return run.branch(any_of(matches), lambda: found, missing)


def contains(run: Runtime, container: Value, value: Value) -> Term:
    def plain(group: Value) -> Value:
        match group:
            case tuple(items):
                return any_of(is_same(run, value, item) for item in items)
            case str(text):
                return lift(value in text) if isinstance(value, str) else run.refuse("looking for this in a string")
            case Range(1, start, stop) if isinstance(value, Term):
                return (as_integer(value) >= start) & (as_integer(value) < stop)
            case Reference() if kind_of(group) == SET:
                return run.each(value, lambda member: has_member(run, group, member))
            case Reference() if kind_of(group) == DICT:
                _require_hashable(run, value)
                return plain(entries_of(run, group).keys)
            case Reference() if kind_of(group) == VIEW:
                run.refuse("`in` a view of a dict")
        return has_any(run, group, lambda item: is_same(run, item, value))

    return run.term(run.each(container, plain))


def _sliced(run: Runtime, value: Value, cut: Slice) -> Value:
    for name, end in vars(cut).items():
        if isinstance(end, Choice):
            return run.each(end, lambda plain: _sliced(run, value, replace(cut, **{name: plain})))  # noqa: B023
    ends = [None if each is None else tidy(number(run, each)) for each in (cut.start, cut.stop, cut.step)]
    is_list = isinstance(value, Reference) and kind_of(value) == LIST
    contents = contents_of(run, value) if isinstance(value, Reference) and is_list else value
    start, stop, step = ends
    if all(end is None or end.op == "const" for end in ends) and step is not ZERO:
        plain = slice(*(None if end is None else end.value for end in ends))
        if isinstance(contents, tuple | str):
            return contents[plain]
        if isinstance(contents, Items):
            return run.allocate(LIST, {CONTENTS: Items(contents.values[plain])})
    if start is None and stop is None and step is lift(-1):
        if is_list:
            return run.allocate(LIST, {CONTENTS: collect(run, lazy(run, "reversed", [value]))})
        if isinstance(value, Range):
            last = value.start + (size_of(run, value) - 1) * value.step
            return Range(-value.step, tidy(last), tidy(value.start - value.step))
    if step is None or step is lift(1):
        if isinstance(value, Range) and start is None and stop is None:
            return value
        if isinstance(contents, Listed):
            low = ZERO if start is None else _clamped(run, start, length(contents))
            high = length(contents) if stop is None else _clamped(run, stop, length(contents))
            return run.allocate(LIST, {CONTENTS: part(contents, low, high if start is None else run.larger(high, low))})
    run.refuse("this slice")


def _clamped(run: Runtime, end: Term, count: Term) -> Term:
    return ite(run.at_most(ZERO, end), tidy(-run.larger(-end, -count)), run.larger(end + count, ZERO))
