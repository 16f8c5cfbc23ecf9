"""The entries of a set or map, each with whether it is there, its key and its item.

Entries with constant keys are written out in a *table*. The rest are a *grid*, with one for each round of the loops
that filled it, or else for each number or pair that could name a slot.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest

from semantics.cpp.integers import is_equal
from semantics.cpp.memory import MOVABLE_ITEM, Location
from semantics.cpp.objects import position_in
from semantics.cpp.runtime import Runtime
from semantics.cpp.tree import Type
from semantics.execution.heap import Axis, Stream
from semantics.execution.values import NOTHING, Composite, Items, Record, Span, Value, instance, leaves, merge
from semantics.library.containers import joined
from semantics.machine.linear import as_sum, tidy
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, all_of, as_boolean, ite, lift, precedes, substitute

Key = tuple[Term, ...]
_NO_ROOM = "a set holds more than the translation has room for"


@dataclass(frozen=True)
class Cursor(Composite):
    """An iterator."""

    FIXED = 1
    direction: int
    """0 if the container has no order."""
    container: Value
    is_valid: Term
    """False at the end."""
    entry: Value
    witness: Value = None
    """For a reverse iterator, which really holds the next entry, and so any change may move it."""


def witness_of(container: Location) -> Location:
    """A place that names nothing, and that every change to the set spoils."""
    return container.field("witness").item(ZERO, MOVABLE_ITEM)


def pointing(run: Runtime, cursor: Cursor, direction: int) -> Cursor:
    witness = run.at(cursor.container, witness_of) if direction < 0 else None
    return replace(cursor, direction=direction, witness=witness)


def require_current(run: Runtime, cursor: Cursor) -> None:
    if cursor.direction < 0:
        run.at(cursor.witness, lambda _: None)


def entry_of(key: Key, item: Value) -> Record:
    return Record(("has", "key", "item"), (TRUE, key, item))


def key_in(entry: Value) -> Key:
    assert isinstance(entry, Record)
    return tuple(leaves(entry["key"]))


def aligned(one: Sequence[Term], other: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """Keys of different lengths differ before the shorter one ends."""
    pairs = list(zip_longest(one, other, fillvalue=ZERO))
    return [a for a, _ in pairs], [b for _, b in pairs]


def are_equal(run: Runtime, one: Sequence[Term], other: Sequence[Term]) -> Term:
    return all_of(is_equal(run, a, b) for a, b in zip(*aligned(one, other), strict=True))


def _held(run: Runtime, container: Location) -> Record:
    held = run.each(run.read(container), run.require_set, container.route[0])
    if not (isinstance(held, Record) and isinstance(held["table"], Items) and isinstance(held["grid"], Span | None)):
        run.refuse("this use of a set or map")
    return held


def entries(run: Runtime, container: Location) -> Iterator[Stream]:
    """Each has a place and an entry as its value, and is in order of key."""

    def stream(place: Location, entry: Value, axes: tuple[Axis, ...]) -> Stream:
        if isinstance(entry, Span):
            axis = run.new_axis(entry.start, entry.stop)
            inner = place.item(axis.variable - entry.start, MOVABLE_ITEM)
            return stream(inner, instance(entry.item, {entry.at: axis.variable}), (*axes, axis))
        assert isinstance(entry, Record)
        return Stream((place, entry), axes, as_boolean(run.term(entry["has"])), key_in(entry))

    held = _held(run, container)
    table = held["table"]
    assert isinstance(table, Items)
    for position, entry in enumerate(table.values):
        yield stream(container.field("table").item(lift(position), MOVABLE_ITEM), entry, ())
    if held["grid"] is not None:
        yield stream(container.field("grid"), held["grid"], ())


def place_and_entry(stream: Stream) -> tuple[Location, Record]:
    assert isinstance(stream.value, tuple)
    place, entry = stream.value
    assert isinstance(place, Location) and isinstance(entry, Record)
    return place, entry


def nearest(run: Runtime, container: Location, direction: int, is_allowed: Callable[[Key], Term]) -> Cursor:
    """The first entry in this direction whose key is allowed."""
    has_any, best_key = FALSE, tuple[Term, ...]()
    best: Value = NOTHING
    for stream in entries(run, container):
        order = tuple(tidy(each * direction) for each in stream.order)
        found, point = run.first(stream._replace(condition=stream.condition & is_allowed(stream.order), order=order))
        key, other = aligned(substitute(order, point), best_key)
        is_better = found & (~has_any | precedes(key, other))
        if found is not FALSE:
            best = merge(is_better, instance(place_and_entry(stream)[0], point), best)
            has_any, best_key = has_any | found, tuple(ite(is_better, a, b) for a, b in zip(key, other, strict=True))
    return Cursor(direction, container, has_any, best)


def _matches(run: Runtime, container: Location, key: Key) -> Iterator[tuple[Term, Term, Location]]:
    """Wherever the key may have its entry: whether it does, whether that is there, and the place."""
    for stream in entries(run, container):
        point = stream.solved(stream.order, key)
        if point is None:
            run.refuse("a set that is filled only sometimes")
        has, *own = substitute([stream.condition, *stream.order], point)
        ends = [(point[x], *substitute([low, high], point)) for x, low, high in stream.axes]
        is_inside = all_of(run.at_most(low, x) & run.at_most(x + 1, high) for x, low, high in ends)
        place = instance(place_and_entry(stream)[0], point)
        assert isinstance(place, Location)
        yield is_inside & are_equal(run, list(map(tidy, own)), key), has, place


def find(run: Runtime, container: Location, key: Key) -> Cursor:
    is_there = FALSE
    entry: Value = NOTHING
    for is_its, has, place in _matches(run, container, key):
        if (is_it := is_its & has) is not FALSE:
            is_there, entry = is_there | is_it, merge(is_it, place, entry)
    return Cursor(1, container, is_there, entry)


def erase(run: Runtime, container: Location, key: Key) -> None:
    def remove(place: Location) -> None:
        run.write(place.field("has"), FALSE)
        run.destroy(place)
        run.destroy(witness_of(container))

    for is_its, has, place in list(_matches(run, container, key)):
        run.branch(FALSE if has is FALSE else is_its, partial(remove, place), lambda: None)


def insert(run: Runtime, container: Location, type_: Type, stream: Stream) -> None:
    """The stream's value is an entry. One whose key is there already is ignored."""
    run.destroy(witness_of(container))
    if stream.axes:
        return _fill(run, container, type_, stream)
    is_new = stream.condition & ~find(run, container, key_in(stream.value)).is_valid
    run.branch(is_new, lambda: _add(run, container, stream.value), lambda: None)
    return None


def _add(run: Runtime, container: Location, entry: Value) -> None:
    table, key = _held(run, container)["table"], key_in(entry)
    assert isinstance(table, Items) and isinstance(entry, Record)
    *_, grid = [None, *(each for each in entries(run, container) if each.axes)]
    is_constant = all(each.op == "const" for each in key)
    if not grid or (is_constant and grid.condition is FALSE):
        run.write(container.field("table"), joined(table, Items((entry,), table.at)), moves=FALSE)
        return
    is_its, _, place = list(_matches(run, container, key))[-1]
    run.raise_if(~is_its, _NO_ROOM, is_stray=True)
    run.write(place.field("has"), TRUE)
    old, new = run.read(place.field("item")), entry["item"]
    if isinstance(old, Record) and isinstance(new, Record) and len(leaves(old)) > len(key) == len(grid.axes):
        # The key says all but the last part, as in a map.
        run.write(place.field("item").field(new.names[-1]), new.values[-1])
        old = run.read(place.field("item"))
    is_same = are_equal(run, leaves(old), leaves(new)) if len(leaves(old)) == len(leaves(new)) else FALSE
    run.raise_if(~is_same, _NO_ROOM, is_stray=True)


def _fill(run: Runtime, container: Location, type_: Type, stream: Stream) -> None:
    key = key_in(stream.value)
    if any(each.condition is not FALSE for each in entries(run, container)) or len(stream.axes) > 2:
        run.refuse("filling a set in more than one loop, or in three nested ones,")
    if stream.solved(key, key) is None:
        run.refuse("a set whose keys do not plainly differ from round to round")
    assert isinstance(stream.value, Record)
    positions = {axis.variable: position_in(type_, inward) for inward, axis in enumerate(stream.axes)}
    grid: Value = stream.value.replaced("has", stream.condition)
    for variable, low, high in reversed(stream.axes):
        grid = Span(low, high, grid, positions[variable])
    run.write(container.field("grid"), instance(grid, positions))


def require_same_order(run: Runtime, container: Location, key_of_item: Callable[[Stream], Key]) -> None:
    """A comparator that reads a variable could have changed its mind."""
    for stream in entries(run, container):
        if stream.condition is not FALSE:
            key = key_of_item(stream._replace(value=place_and_entry(stream)[1]["item"]))
            require_same_key(run, key, stream.order)


def require_same_key(run: Runtime, now: Key, stored: Key) -> None:
    if list(map(as_sum, now)) != list(map(as_sum, stored)):
        run.refuse("a comparator whose order may change")
