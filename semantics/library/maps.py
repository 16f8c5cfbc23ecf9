"""Sets, maps and dicts. An entry has whether it is there, its key, and an item: what is sought, and what that leads to.

Entries with constant keys are written out in a *table*. The rest are a *grid*, with one for each number or pair that
could name a slot, or else for each round of the loops that filled it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from semantics.execution.bounds import at_most, exceeds
from semantics.execution.loops import Walk
from semantics.execution.memory import at, destroy, outline, read, write
from semantics.execution.orderings import first, happens, new_axis
from semantics.execution.run import Run
from semantics.execution.state import Axis, Stream
from semantics.execution.store import WITNESS, Place, Step
from semantics.execution.trials import hoister
from semantics.execution.values import (
    AT,
    NOTHING,
    Items,
    Layout,
    Record,
    Span,
    Value,
    field_of,
    instance,
    leaves,
    length,
    merge,
    with_field,
)
from semantics.library.integers import Key, aligned, are_equal, negated
from semantics.library.sequences import joined, listed, stream_of, walk_of, whole
from semantics.machine.linear import as_sum, divided, tidy
from semantics.machine.machine import M, N
from semantics.machine.terms import (
    FALSE,
    TRUE,
    ZERO,
    Term,
    all_of,
    any_of,
    as_boolean,
    ite,
    lift,
    precedes,
    substitute,
    walk,
)

SLOT_RANGE = lift(-2), (N + M) * 2 + 4
"""Every slot and cell, with a border."""
_GRIDS = "grid", "other_grid"
_NO_ROOM = "a set or map holds more than the translation has room for"
_OVERLAP = "two fields of a key overlap"


class Order(Enum):
    BY_KEY = auto()
    BY_ARRIVAL = auto()
    """Which is known only of a table."""
    ANY = auto()


class Found(NamedTuple):
    is_there: Term
    item: Value
    """Its place."""


class Entries(NamedTuple):
    """One entry of the table, or all those of a grid."""

    place: Place
    stream: Stream
    """Of their items, in order of key."""


def entry(key: Key, sought: Value, held: Value = None, is_there: Term = TRUE) -> Record:
    return Record(("has", "key", "item"), (is_there, key, Record(("first", "second"), (sought, held))))


def slot_grid(point: Sequence[Term], key: Key, sought: Value, held: Value = NOTHING) -> Value:
    """An empty one. The key, and what is sought, are written over the point. What it holds is never read."""
    grid: Value = entry(key, sought, held, FALSE)
    for position in reversed(point):
        grid = Span(*SLOT_RANGE, grid, position)
    return grid


def empty(grid: Value, other_grid: Value = None, order: Value = None, at: Term = AT[0]) -> Layout:
    """No key fits both grids. The order is for the front end to keep its comparator in."""
    return Layout(("table", *_GRIDS, "order"), (Items((), at), grid, other_grid, order))


def entries(run: Run, container: Place, look: Callable[[Run, Place], Value] = read) -> Iterator[Entries]:
    """Whoever looks by `outline` may rely on the keys alone, and must read anything else."""

    def opened(place: Place, value: Value, axes: tuple[Axis, ...]) -> Entries:
        if isinstance(value, Span):
            axis = new_axis(run, value.start, value.stop)
            inner = place.item(axis.variable - value.start, Step.MOVABLE)
            return opened(inner, instance(value.item, {value.at: axis.variable}), (*axes, axis))
        if not isinstance(value, Record):
            run.refuse("this use of a set or map")
        return Entries(place, Stream(value["item"], axes, as_boolean(run.term(value["has"])), _key_in(value)))

    held = run.each(look(run, container), run.require_set, container.scope.name)
    if not (isinstance(held, Record) and isinstance(table := held["table"], Items)):
        run.refuse("this use of a set or map")
    for position, value in enumerate(table.values):
        yield opened(container.field("table").item(lift(position), Step.MOVABLE), value, ())
    yield from (opened(container.field(name), held[name], ()) for name in _GRIDS if held[name] is not None)


def _key_in(made: Value) -> Key:
    return tuple(leaves(field_of(made, "key")))


def _held_in(made: Value) -> Value:
    return field_of(made, "item", "second")


def key_at(run: Run, item: Value) -> Key:
    """Of the entry that has its item at this place."""
    return _key_in(at(run, item, lambda place: read(run, replace(place, route=place.route[:-1]))))


def size(run: Run, container: Place) -> Term:
    return sum((length(listed(run, each.stream)) for each in entries(run, container)), ZERO)


def has_any(run: Run, container: Place) -> Term:
    return any_of([first(run, each.stream._replace(order=()))[0] for each in entries(run, container)])


def nearest(run: Run, container: Place, direction: int, is_allowed: Callable[[Key], Term]) -> Found:
    """The first entry in this direction whose key is allowed."""
    best, best_key = Found(FALSE, NOTHING), tuple[Term, ...]()
    for place, stream in entries(run, container):
        order = negated(stream.order, direction < 0)
        found, point = first(run, stream._replace(condition=stream.condition & is_allowed(stream.order), order=order))
        key, other = aligned(substitute(order, point), best_key)
        is_better = found & (~best.is_there | precedes(key, other))
        if found is not FALSE:
            best = Found(best.is_there | found, merge(is_better, instance(place.field("item"), point), best.item))
            best_key = tuple(ite(is_better, a, b) for a, b in zip(key, other, strict=True))
    return best


def _solved(run: Run, stream: Stream, own: Key, key: Key) -> dict[Term, Term] | None:
    """As `Stream.solved`, but a part such as `r * 1000 + c` may also be taken apart."""
    if (point := stream.solved(own, key)) is not None or len(stream.axes) != 2:
        return point
    for part, wanted in zip(own, key, strict=False):
        times = as_sum(part)
        minor, major = sorted(stream.axes, key=lambda axis: abs(times.get(axis.variable, 0)))
        step, stride = times.get(minor.variable, 0), times.get(major.variable, 0)
        rest = tidy(part - minor.variable * step - major.variable * stride)
        if 0 < abs(step) < abs(stride) and {minor.variable, major.variable}.isdisjoint(walk([rest, *minor[1:]])):
            spread = (minor.high - 1 - minor.low) * abs(step)
            run.raise_if(exceeds(run, spread, lift(abs(stride) - 1), _OVERLAP), _OVERLAP, is_stray=True)
            least = rest + (minor.low if step > 0 else minor.high - 1) * step
            field = divided(wanted - least, abs(stride))
            return stream.solved([major.variable, part], [field if stride > 0 else -field, wanted])
    return None


def _room_for(run: Run, among: Entries, key: Key, within: Sequence[Axis] = ()) -> tuple[Term, dict[Term, Term]]:
    """Whether the key's entry is one of these, be it there or not, and at which point."""
    stream = among.stream
    point = _solved(run, stream, stream.order, aligned(key, stream.order)[0])
    if point is None:
        run.refuse("a set or map that is filled only sometimes")
    ends = [(point[x], *substitute([low, high], point)) for x, low, high in stream.axes]
    is_inside = all_of(at_most(run, low, x, within) & at_most(run, x + 1, high, within) for x, low, high in ends)
    return is_inside & are_equal(run, list(map(tidy, substitute(stream.order, point))), key), point


def find(run: Run, container: Place, key: Key) -> Found:
    """It reads only that key's entry, so that the rounds of a loop can each keep to their own."""
    found = Found(FALSE, NOTHING)
    outline(run, container.field("table"))
    for each in entries(run, container, outline):
        is_its, point = _room_for(run, each, key)
        if is_its is not FALSE:
            read(run, instance(each.place.field("has"), point))
        if (is_it := is_its & substitute([each.stream.condition], point)[0]) is not FALSE:
            found = Found(found.is_there | is_it, merge(is_it, instance(each.place.field("item"), point), found.item))
    return found


def erase(run: Run, container: Place, key: Key) -> None:
    def remove(place: Place) -> None:
        write(run, place.field("has"), FALSE)
        destroy(run, place)
        destroy(run, container.field(WITNESS))

    for each in _live(run, container):
        is_its, point = _room_for(run, each, key)
        run.branch(is_its, partial(at, run, instance(each.place, point), remove))


class Insertion(NamedTuple):
    positions: tuple[Term, Term] = AT
    """The variables for a new grid."""
    overwrites: bool = False
    """Whether a key that is there already is to lead to the new value."""
    prefers_table: bool = True
    """Whether a constant key goes there, even if an empty grid has room for it."""


def insert(run: Run, container: Place, how: Insertion, stream: Stream) -> None:
    """The stream's value is an entry."""

    def overwrite() -> None:
        at(run, found.item, lambda item: write(run, item.field("second"), _held_in(made)) if how.overwrites else None)

    if stream.axes:
        return _fill(run, container, stream, how)
    found = find(run, container, _key_in(made := stream.value))
    run.branch(stream.condition, lambda: run.branch(found.is_there, overwrite, lambda: _add(run, container, made, how)))
    return None


def find_or_add(run: Run, container: Place, how: Insertion, key: Key, make: Callable[[], Value]) -> Value:
    """The place of the key's item. The function makes its entry, and has no other effect."""

    def enter() -> None:
        action = partial(_add, run, container, made := make(), how)
        hoist(made, action)
        action()

    hoist = hoister(run, container.field("table"))  # Whatever asks after an entry looks there.
    run.branch(~find(run, container, key).is_there, enter)
    return find(run, container, key).item


def _grid_for(run: Run, container: Place, stream: Stream) -> tuple[Entries, Term, Value] | None:
    """Also whether it has room for the stream's entry, and where. Only `has` and what is held may be written there."""
    for grid in entries(run, container, outline):
        is_its, point = _room_for(run, grid, _key_in(stream.value), stream.axes)
        if grid.stream.axes and is_its is not FALSE:
            old = leaves(instance(field_of(grid.stream.value, "first"), point))
            new = leaves(field_of(stream.value, "item", "first"))
            is_alike = are_equal(run, old, new) if len(old) == len(new) else FALSE
            return grid, is_its & is_alike, instance(grid.place, point)
    return None


def _add(run: Run, container: Place, made: Value, how: Insertion) -> None:
    def enter(place: Place) -> None:
        write(run, place.field("has"), TRUE)
        write(run, place.field("item").field("second"), _held_in(made))

    destroy(run, container.field(WITNESS))
    room = _grid_for(run, container, Stream(made))
    # A table cannot grow from round to round, or in just one of a list's sets.
    is_constant = all(each.op == "const" for each in _key_in(made) + container.indices)
    is_constant &= container.scope not in run.now.before_loop
    if room and not (how.prefers_table and is_constant and room[0].stream.condition is FALSE):
        run.raise_if(~room[1], _NO_ROOM, is_stray=True)
        at(run, room[2], enter)
    else:
        table = whole(run, container.field("table"))
        write(run, container.field("table"), joined(table, Items((made,), table.at)))


def _fill(run: Run, container: Place, stream: Stream, how: Insertion) -> None:
    key = _key_in(stream.value)
    if _solved(run, stream, key, (ZERO,) * len(key)) is None:
        run.refuse("a set or map whose keys do not plainly differ from round to round")
    destroy(run, container.field(WITNESS))
    live, room = _live(run, container), _grid_for(run, container, stream)
    target = container.field(str(room[0].place.route[len(container.route)]) if room else _GRIDS[0])
    # Keys such as `2 * row` are quicker to reason about in a grid of their own.
    is_scaled = any(abs(as_sum(part).get(axis.variable, 0)) > 1 for part in key for axis in stream.axes)
    suits = room and room[1] is TRUE and not (is_scaled and not run.now.path)
    if not live and not suits and len(stream.axes) <= len(how.positions):
        positions = dict(zip((axis.variable for axis in stream.axes), how.positions, strict=False))
        grid: Value = with_field(stream.value, "has", stream.condition)
        for variable, low, high in reversed(stream.axes):
            grid = Span(low, high, grid, positions[variable])
        return write(run, target, instance(grid, positions), moves=TRUE)
    if not room or not all(each.stream.axes for each in live):
        run.refuse("filling a set or map in this way")

    def with_stream(old: Value) -> Value:
        if isinstance(old, Span):
            return replace(old, item=with_stream(old.item))
        is_its, point = _room_for(run, Entries(target, stream._replace(order=key)), _key_in(old))
        is_hit, had = is_its & substitute([stream.condition], point)[0], as_boolean(run.term(field_of(old, "has")))
        is_written = is_hit if how.overwrites else is_hit & ~had
        held = merge(is_written, instance(_held_in(stream.value), point), _held_in(old))
        return entry(_key_in(old), field_of(old, "item", "first"), held, had | is_hit)

    run.raise_if(happens(run, stream, ~room[1]), _NO_ROOM, is_stray=True)
    return write(run, target, with_stream(read(run, target)))


def _live(run: Run, container: Place) -> list[Entries]:
    return [each for each in entries(run, container) if each.stream.condition is not FALSE]


def walk_through(run: Run, container: Place, order: Order) -> Walk:
    """It gives the place of each item."""
    live = _live(run, container)
    if len(live) == 1 and live[0].stream.axes:
        stream = live[0].stream._replace(value=live[0].place.field("item"))
    else:
        if not all(x.stream.condition is TRUE and all(key.op == "const" for key in x.stream.order) for x in live):
            run.refuse("going through this set or map")
        live.sort(key=lambda each: [key.value for key in each.stream.order] * (order is Order.BY_KEY))
        places = Items(tuple(each.place.field("item") for each in live))
        if order is not Order.ANY or len(live) < 2:
            return walk_of(run, places)._replace(through=(container,))
        stream = stream_of(run, places)
    stream = stream if order is Order.BY_KEY else stream._replace(order=())
    return walk_of(run, listed(run, stream))._replace(through=(container,), stream=stream)
