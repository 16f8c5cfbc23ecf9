"""Python's lists, heaps, sets and dicts, as the library's."""

from collections.abc import Callable, Sequence
from functools import partial

from semantics.execution.bounds import Bounds, is_natural
from semantics.execution.memory import add, at, outline, read, write
from semantics.execution.orderings import first
from semantics.execution.run import Run
from semantics.execution.state import Axis, Stream
from semantics.execution.store import Place
from semantics.execution.values import AT, Items, Layout, Value, leaves
from semantics.library import maps, sequences
from semantics.library.algorithms import KeyOf
from semantics.library.integers import Key
from semantics.machine.linear import tidy
from semantics.machine.machine import M, N
from semantics.machine.terms import TRUE, Term, as_integer, lift, walk
from semantics.python.exceptions import throw
from semantics.python.objects import DICT, SET, Kind, Member, Named, allocate, kind_of

FACTORY = "order"
"""The field in which a `defaultdict` keeps its function. Any other dict has None there."""
_ROOM = (N + M) * (1 << 20)
_SIDES_TRIED = [1 << bits for bits in range(7, 61)]


def flattened(run: Run, value: Value, has_text: bool = False) -> tuple[object, Key]:
    """The shape of a number or of nested tuples of them, and the numbers. Equal shapes compare as those do."""
    if isinstance(value, tuple):
        parts = [flattened(run, part, has_text) for part in value]
        return tuple(shape for shape, _ in parts), tuple(term for _, terms in parts for term in terms)
    if isinstance(value, Term):
        return 0, (tidy(as_integer(value)),)
    if not (has_text and isinstance(value, str | Member | None)):
        run.refuse(
            "ordering or hashing anything but numbers and tuples of them", "use a tuple, or a `key` that gives one"
        )
    return value, ()


def _tag(shape: object) -> Term:
    return lift(int.from_bytes(ascii(shape).encode()))


def key_of(run: Run, value: Value) -> Key:
    shape, numbers = flattened(run, value, has_text=True)
    return _tag(shape), *numbers


def _classes(value: Value) -> object:
    return (type(value), *map(_classes, value)) if isinstance(value, tuple) else None


def natural_order(run: Run, part: Callable[[Value], Value] = lambda item: item) -> KeyOf:
    """Of this part of each item."""
    shapes = set()

    def plain(value: Value) -> Key:
        shape, numbers = flattened(run, value)
        shapes.add((shape, _classes(value)))  # A heap counts on equal items being alike.
        return (
            numbers
            if len(shapes) == 1
            else run.refuse("ordering tuples of different shapes", "give all of them one length")
        )

    def checked(value: Value) -> Key:
        return run.fail("None is put in order", is_stray=True) if value is None else plain(value)

    return lambda items: plain(part(items.value)) if items.axes else (*leaves(run.each(part(items.value), checked)),)


def empty(kind: Kind, factory: Value = None) -> Value:
    numbers, pairs = maps.slot_grid(AT[:1], (_tag(0), AT[0]), AT[0]), maps.slot_grid(AT, (_tag((0, 0)), *AT), AT)
    return maps.empty(numbers, pairs, factory) if kind in (SET, DICT) else Items(())


def new(run: Run, kind: Kind) -> Place:
    return allocate(run, kind, empty(kind))


def add_item(run: Run, container: Place, item: Value) -> None:
    """To the end of a list, or to a set."""

    def extend(stream: Stream) -> None:
        for _, low, high in stream.axes:
            require_modest(run, tidy(high - low), stream.axes)
        sequences.extend(run, container, stream)

    if kind_of(container) is SET:
        _enter(run, container, maps.Insertion(prefers_table=False), item, None)
    else:
        add(run, container, Stream(item), extend, is_ordered=True)


def set_entry(run: Run, container: Place, key: Value, value: Value, is_literal: bool = False) -> None:
    """A table keeps the order of its keys, but cannot grow on one branch only."""
    _enter(run, container, maps.Insertion(overwrites=True, prefers_table=is_literal or not run.now.path), key, value)


def _enter(run: Run, container: Place, how: maps.Insertion, key: Value, value: Value) -> None:
    def plain(sought: Value) -> None:
        made = Stream(maps.entry(key_of(run, sought), _unnamed(run, sought), value))
        add(run, container, made, partial(maps.insert, run, container, how), is_ordered=how.overwrites)

    run.each(key, plain)


def _unnamed(run: Run, key: Value) -> Value:
    """A grid has one form for all its keys, so it cannot say which of them were named tuples."""
    if isinstance(key, Named) and {"count", "index", "keys"} & {*key.owner.blank.names, *dict(key.owner.fields or ())}:
        run.refuse("this named tuple as a key", "use a plain tuple")  # It could be told from one without an error.
    return tuple(_unnamed(run, part) for part in key) if isinstance(key, tuple) else key


def held_at(run: Run, item: Value) -> Value:
    return at(run, item, lambda place: read(run, place.field("second")))


def look_up(run: Run, container: Place, key: Value, default: Sequence[Value] = ()) -> Value:
    def plain(wanted: Value) -> Value:
        found = maps.find(run, container, key_of(run, wanted))
        return run.branch(found.is_there, partial(held_at, run, found.item), missing)

    def missing() -> Value:
        return default[0] if default else throw(run, KeyError, "a key is missing")

    return run.each(key, plain)


def take(run: Run, container: Place, key: Value, default: Sequence[Value] = ()) -> Value:
    value = look_up(run, container, key, default)
    run.each(key, lambda plain: maps.erase(run, container, key_of(run, plain)))
    return value


def has_key(run: Run, container: Place, key: Value) -> Term:
    return run.term(run.each(key, lambda plain: maps.find(run, container, key_of(run, plain)).is_there))


def as_list(run: Run, container: Place) -> Place:
    """For its length or its first item, which are all that is known of a heap's order."""
    return container.field("waiting") if isinstance(outline(run, container), Layout) else container


def as_heap(run: Run, container: Place) -> Place:
    if outline(run, container) == Items(()):
        hold_as_heap(run, container, Items(()))
    if (waiting := as_list(run, container)) is container:
        run.refuse("using a list as a heap, without `heapify`,", "call `heapify` first")
    return waiting


def hold_as_heap(run: Run, container: Place, waiting: Value) -> None:
    write(run, container, Layout(("waiting",), (waiting,)), moves=TRUE)


def machine_sized(run: Run, number: Term) -> Term:
    """For a count or an index that Python puts into a C integer, and raises if it cannot."""
    require_modest(run, number)
    require_modest(run, -number)
    return number


def require_modest(run: Run, size: Term, within: Sequence[Axis] = ()) -> None:
    """Python refuses a list that is far too long. One in proportion to the board is taken to fit."""
    if is_natural(run, _ROOM - size, within):
        return
    outer, run.now.axes = run.now.axes, (*run.now.axes, *within)
    # A bound grows with the sides, so these few stand for all that lie between them.
    fits = all(Bounds(run.now, {N: side, M: side}).of(size)[1] <= side**2 << 14 for side in _SIDES_TRIED)
    run.now.axes = outer
    if not fits:
        varies = not {axis.variable for axis in within}.isdisjoint(walk([size]))
        is_vast, _ = first(run, Stream(None, tuple(within) * varies, size > _ROOM))
        run.raise_if(is_vast, "a length is too large for Python", is_stray=True)
