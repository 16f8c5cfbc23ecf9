"""Lists and sets of any size. Positions here are in range: each language checks and counts them in its own way."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from semantics.execution.bounds import Bounds
from semantics.execution.heap import Addition, Axis, Heap, Stream
from semantics.execution.values import (
    AT,
    CONTENTS,
    NOTHING,
    SET_RANGE,
    Items,
    Members,
    Reference,
    Span,
    Value,
    as_span,
    instance,
    leaves,
    merge,
)
from semantics.machine.linear import tidy
from semantics.machine.machine import M, N
from semantics.machine.terms import (
    FALSE,
    TRUE,
    ZERO,
    Term,
    all_equal,
    all_of,
    as_boolean,
    as_integer,
    equal,
    lift,
    substitute,
    walk,
)

LIST, DEQUE, SET = "list", "deque", "set"
EMPTY_SET = Members(FALSE, FALSE)
_ROOM = (N + M) * (1 << 20)
_SIDES_TRIED = [1 << bits for bits in range(7, 61)]

Listed = Items | Span


def contents_of(run: Heap, container: Reference) -> Listed:
    contents = run.load(container, CONTENTS)
    if not isinstance(contents, Listed):
        run.refuse("using a heap as a list")
    return contents


def members_of(run: Heap, container: Reference) -> Members:
    contents = run.load(container, CONTENTS)
    if not isinstance(contents, Members):
        run.refuse("this use of a set")
    return Members(as_boolean(contents.numbers), as_boolean(contents.pairs))


def change(run: Heap, container: Reference, how: Callable[..., Value], resizes: bool = True) -> None:
    run.load(container, CONTENTS)
    if not isinstance(run.store[container.scope][CONTENTS], Listed | Members):
        run.refuse("using a heap as a list")
    run.modify(container, CONTENTS, how)
    if resizes:
        note_resizing(run, container)


def note_resizing(run: Heap, container: Reference) -> None:
    run.versions = run.versions | {container.scope: object()}
    for walked, cell in run.watches:
        if walked.scope is container.scope:
            run.save(cell, "resized", merge(all_equal(walked.which, container.which), TRUE, run.load(cell, "resized")))


def length(contents: Listed) -> Term:
    return lift(len(contents.values)) if isinstance(contents, Items) else tidy(contents.stop - contents.start)


def item_at(contents: Listed, position: Term) -> Value:
    if isinstance(contents, Items) and position.op == "const":
        return contents.values[position.value] if 0 <= position.value < len(contents.values) else NOTHING
    span = as_span(contents)
    return instance(span.item, {span.at: tidy(span.start + position)})


def with_item(contents: Listed, position: Term, value: Value) -> Listed:
    if isinstance(contents, Items):
        return Items(tuple(merge(equal(position, k), value, old) for k, old in enumerate(contents.values)), contents.at)
    is_there = equal(contents.at, tidy(contents.start + position))
    return replace(contents, item=merge(is_there, value, contents.item))


def part(contents: Listed, low: Term, high: Term) -> Listed:
    if isinstance(contents, Items) and low.op == high.op == "const":
        return Items(contents.values[low.value : high.value], contents.at)
    span = as_span(contents)
    return replace(span, start=tidy(span.start + low), stop=tidy(span.start + high))


def with_first(contents: Listed, value: Value) -> Listed:
    if isinstance(contents, Items):
        return Items((value, *contents.values), contents.at)
    start = tidy(contents.start - 1)
    return replace(contents, start=start, item=merge(equal(contents.at, start), value, contents.item))


def joined(left: Listed, right: Listed) -> Listed:
    if length(left) is ZERO or length(right) is ZERO:
        return right if left == Items((), left.at) or length(right) is not ZERO else left
    if isinstance(left, Items) and isinstance(right, Items):
        return Items(left.values + right.values, left.at)
    left = as_span(left)
    is_new = equal(left.at, left.stop) if length(right) is lift(1) else left.at >= left.stop
    item = merge(is_new, item_at(right, tidy(left.at - left.stop)), left.item)
    return replace(left, stop=tidy(left.stop + length(right)), item=item)


def listed(run: Heap, stream: Stream, at: Term = AT[0]) -> Listed:
    value, axes, condition, order = stream
    if not axes:
        contents = merge(condition, Items((value,), at), Items((), at))
        assert isinstance(contents, Listed)
        return contents
    (variable, low, high), *others = axes
    if not others and condition is TRUE and order in ((variable,), (-variable,)):
        there = low + at if order == (variable,) else high - 1 - at
        return Span(ZERO, run.larger(high - low, ZERO), instance(value, {variable: tidy(there)}), at)
    ordering, arguments = run.define(stream)
    point = dict(zip((axis.variable for axis in axes), ordering.item(arguments, at), strict=True))
    return Span(ZERO, ordering.length(arguments), instance(value, point), at)


def stream_of(run: Heap, contents: Listed) -> Stream:
    """A list that is just an ordering's items gives that ordering's own stream, which needs no positions."""
    span = as_span(contents)
    ordering = run.defined.get(span.stop.name.removesuffix(".length"))
    if ordering and span.start is ZERO:
        arguments, axes = span.stop.args, list[Axis]()
        for ends in ordering.box:
            earlier = [*(axis.variable for axis in axes), *[ZERO] * (len(ordering.box) - len(axes))]
            axes.append(run.new_axis(*ordering.at(ends, arguments, earlier)))
        point = [axis.variable for axis in axes]
        value = instance(span.item, dict(zip(ordering.item(arguments, span.at), point, strict=True)))
        if span.at not in walk(leaves(value)):
            condition, *order = ordering.at([ordering.condition, *ordering.key], arguments, point)
            return Stream(value, tuple(axes), condition, tuple(order))
    axis = run.new_axis(span.start, span.stop)
    return Stream(instance(span.item, {span.at: axis.variable}), (axis,), TRUE, (axis.variable,))


def add_later(run: Heap, container: Reference, stream: Stream, add: Callable[[Reference, Stream], None]) -> None:
    note_resizing(run, container)
    site = container.scope, *container.which
    run.add(Addition(site, container.scope.kind != SET, stream, partial(add, container)))


def add_all(run: Heap, container: Reference, stream: Stream) -> None:
    """To the end of a list, or to a set."""
    add_later(run, container, stream, partial(_add, run))


def _add(run: Heap, container: Reference, stream: Stream) -> None:
    if container.scope.kind == SET:
        coordinates = _coordinates(run, stream.value)
        fits = all_of(
            run.at_most(SET_RANGE[0], x, stream.axes) & run.at_most(x + 1, SET_RANGE[1], stream.axes)
            for x in coordinates
        )
        overflows, _ = run.first(stream._replace(condition=stream.condition & ~fits))
        run.raise_if(overflows, "a set holds more than slots and cells", is_stray=True)
        _set_members(run, container, len(coordinates), _is_among(run, coordinates, stream), TRUE)
    else:
        for _, low, high in stream.axes:
            require_modest(run, tidy(high - low), stream.axes)
        more = listed(run, stream)
        change(run, container, lambda contents: run.measured(joined(contents, more)))


def require_modest(run: Heap, size: Term, within: Sequence[Axis] = ()) -> None:
    """Python refuses a list that is far too long. One in proportion to the board is taken to fit."""
    if run.is_natural(_ROOM - size, within):
        return
    outer, run.axes = run.axes, (*run.axes, *within)
    # A bound grows with the sides, so these few stand for all that lie between them.
    fits = all(Bounds(run, {N: side, M: side}).of(size)[1] <= side**2 << 14 for side in _SIDES_TRIED)
    run.axes = outer
    if not fits:
        varies = not {axis.variable for axis in within}.isdisjoint(walk([size]))
        is_vast, _ = run.first(Stream(None, tuple(within) * varies, size > _ROOM))
        run.raise_if(is_vast, "a length is too large for Python", is_stray=True)


def discard(run: Heap, container: Reference, value: Value) -> None:
    coordinates = _coordinates(run, value)
    _set_members(run, container, len(coordinates), all_equal(AT[: len(coordinates)], coordinates), FALSE)


def has_member(run: Heap, container: Reference, value: Value) -> Term:
    coordinates, members = _coordinates(run, value), members_of(run, container)
    holds = members.numbers if len(coordinates) == 1 else members.pairs
    return substitute([holds], dict(zip(AT, coordinates, strict=False)))[0]


def members_stream(run: Heap, container: Reference) -> Stream:
    """In any order, since the real one depends on hashes and on history."""
    members = members_of(run, container)
    if FALSE not in (members.numbers, members.pairs):
        run.refuse("going through a set of both numbers and pairs")
    axes = tuple(run.new_axis(*SET_RANGE) for _ in range(1 if members.pairs is FALSE else 2))
    value = tuple(axis.variable for axis in axes) if len(axes) == 2 else axes[0].variable
    return Stream(value, axes, has_member(run, container, value))


def _set_members(run: Heap, container: Reference, arity: int, which: Term, to: Term) -> None:
    def changed(old: Members) -> Members:
        before = old.numbers if arity == 1 else old.pairs
        after = merge(which, as_integer(to), as_integer(before))
        assert isinstance(after, Term)
        return Members(after, old.pairs) if arity == 1 else Members(old.numbers, after)

    change(run, container, changed)


def _coordinates(run: Heap, value: Value) -> list[Term]:
    parts = value if isinstance(value, tuple) and len(value) == 2 else [value]
    coordinates = [tidy(as_integer(each)) for each in parts if isinstance(each, Term)]
    if len(coordinates) < len(parts):
        run.refuse("a set of anything but numbers and pairs of numbers")
    return coordinates


def _is_among(run: Heap, coordinates: Sequence[Term], stream: Stream) -> Term:
    """Whether the stream has the point `AT`. Each axis must be a coordinate, but for scale and shift."""
    solved = stream.solved(coordinates, AT)
    if solved is None:
        run.refuse("a set whose members are not the counters of its loops, but for scale and shift,")
    in_range = all_of((x >= low) & (x < high) for x, low, high in stream.axes)
    image = map(tidy, substitute(coordinates, solved))
    return substitute([in_range & stream.condition], solved)[0] & all_equal(AT[: len(coordinates)], image)
