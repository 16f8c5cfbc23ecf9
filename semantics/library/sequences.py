"""Lists of any length. Positions here are in range: each language checks and counts them in its own way."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from semantics.execution.bounds import at_most, larger
from semantics.execution.loops import Walk
from semantics.execution.memory import add, modify, outline, read, refill
from semantics.execution.orderings import boxed, define, new_axis
from semantics.execution.run import Run
from semantics.execution.state import Axis, Stream
from semantics.execution.store import Place
from semantics.execution.values import (
    AT,
    Items,
    Listed,
    Span,
    Value,
    as_span,
    instance,
    item_at,
    leaves,
    length,
    merge,
)
from semantics.library.integers import negated
from semantics.machine.linear import as_sum, tidy
from semantics.machine.machine import Ordering
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, equal, lift, walk

_FEW = 4

# Lists as values


def part(contents: Listed, low: Term, high: Term) -> Listed:
    low, high = tidy(low), tidy(high)
    if isinstance(contents, Items) and low.op == high.op == "const":
        return Items(contents.values[low.value : high.value], contents.at)
    span = as_span(contents)
    return replace(span, start=tidy(span.start + low), stop=tidy(span.start + high))


def joined(left: Listed, right: Listed) -> Listed:
    if length(left) is ZERO or length(right) is ZERO:
        return right if left == Items((), left.at) or length(right) is not ZERO else left
    if isinstance(left, Items) and isinstance(right, Items):
        return Items(left.values + right.values, left.at)
    left = as_span(left)
    is_new = equal(left.at, left.stop) if length(right) is ONE else left.at >= left.stop
    item = merge(is_new, item_at(right, tidy(left.at - left.stop)), left.item)
    return replace(left, stop=tidy(left.stop + length(right)), item=item)


def listed(run: Run, stream: Stream, at: Term = AT[0]) -> Listed:
    value, axes, condition, order = stream = boxed(run, stream)
    if not axes:
        contents = merge(condition, Items((value,), at), Items((), at))
        assert isinstance(contents, Listed)
        return contents
    (variable, low, high), *others = axes
    if not others and condition is TRUE and order in ((variable,), (-variable,)):
        there = low + at if order == (variable,) else high - 1 - at
        return Span(ZERO, larger(run, high - low, ZERO), instance(value, {variable: tidy(there)}), at)
    ordering, arguments = define(run, stream)
    point = dict(zip((axis.variable for axis in axes), ordering.item(arguments, at), strict=True))
    return Span(ZERO, ordering.length(arguments), instance(value, point), at)


def stream_of(run: Run, contents: Listed) -> Stream:
    """A list that is just an ordering's items gives that ordering's own stream, which needs no positions."""
    span = as_span(contents)
    if ordering := _ordering_of(run, span):
        arguments, axes = span.stop.args, list[Axis]()
        for ends in ordering.box:
            earlier = [*(axis.variable for axis in axes), *[ZERO] * (len(ordering.box) - len(axes))]
            axes.append(new_axis(run, *ordering.at(ends, arguments, earlier)))
        point = [axis.variable for axis in axes]
        value = instance(span.item, dict(zip(ordering.item(arguments, span.at), point, strict=True)))
        if span.at not in walk(leaves(value)):
            condition, *order = ordering.at([ordering.condition, *ordering.key], arguments, point)
            return Stream(value, tuple(axes), condition, tuple(order))
    axis = new_axis(run, span.start, span.stop)
    return Stream(instance(span.item, {span.at: axis.variable}), (axis,), TRUE, (axis.variable,))


def _ordering_of(run: Run, contents: Listed) -> Ordering | None:
    if isinstance(contents, Items) or contents.start is not ZERO:
        return None
    ordering = run.now.orderings.get(contents.stop.name)
    return ordering if ordering and contents.stop is ordering.length(contents.stop.args) else None


def backwards(run: Run, contents: Listed) -> Listed:
    if isinstance(contents, Items):
        return Items(contents.values[::-1], contents.at)
    stream = stream_of(run, contents)
    return listed(run, stream._replace(order=negated(stream.order)), contents.at)


def walk_of(run: Run, contents: Listed) -> Walk:
    stream = stream_of(run, contents) if _ordering_of(run, contents) else None
    return Walk(ZERO, length(contents), partial(item_at, contents), False, (), isinstance(contents, Items), stream)


# Lists in the store


def _as_list(run: Run, value: Value) -> Listed:
    if not isinstance(value, Listed):
        run.refuse("this use of a container", "keep one kind of container there, and read only the top of a heap")
    return value


def whole(run: Run, container: Place) -> Listed:
    return _as_list(run, run.each(read(run, container), run.require_set, container.scope.name))


def size(run: Run, container: Place) -> Term:
    return length(_as_list(run, outline(run, container)))


def walk_through(run: Run, container: Place, item: Callable[[Term], Value]) -> Walk:
    """Each round takes its item only when it comes to it."""

    def at(position: Term) -> Value:
        size(run, container)  # So that a round which adds to it is not put off
        return item(position)

    return walk_of(run, _as_list(run, outline(run, container)))._replace(at=at, through=(container,))


def _resize(run: Run, container: Place, change: Callable[[Listed], Listed], moves: Term = TRUE) -> None:
    """In a list of lists the change is written for any of them, so that what it leaves alone stays the same term."""
    own = whole(run, container)
    modify(run, container, lambda any_: change(any_ if isinstance(any_, Listed) else own), moves)


def extend(run: Run, container: Place, stream: Stream) -> None:
    more = listed(run, stream, whole(run, container).at)
    _resize(run, container, lambda old: joined(old, more))


def append(run: Run, container: Place, item: Value) -> None:
    """A trial can collect only for a list that is the same in each round. So each of a few gets its own branch."""

    def pick(depth: int, k: int, count: int) -> None:
        indices = (*container.indices[:depth], lift(k), *container.indices[depth + 1 :])
        here = partial(append, run, replace(container, indices=indices), item)
        run.branch(equal(container.indices[depth], k) | lift(k == count - 1), here, partial(pick, depth, k + 1, count))

    depth = next((k for k, index in enumerate(container.indices) if index.op != "const"), None)
    if run.now.trials and depth is not None and len(container.route) == len(container.indices):
        lists = outline(run, Place(container.scope, container.route[:depth], container.indices[:depth]))
        if isinstance(lists, Items) and 0 < len(lists.values) <= _FEW:
            return pick(depth, 0, len(lists.values))
    add(run, container, Stream(item), partial(extend, run, container), is_ordered=True)


def insert(run: Run, container: Place, position: Term, item: Value) -> None:
    def with_item(old: Listed) -> Listed:
        if position is ZERO and isinstance(old, Span):  # The other items keep their places in the table.
            start = tidy(old.start - 1)
            return replace(old, start=start, item=merge(equal(old.at, start), item, old.item))
        return joined(joined(part(old, ZERO, position), Items((item,), old.at)), part(old, position, length(old)))

    _resize(run, container, with_item)


def remove(run: Run, container: Place, position: Term, moves_all: bool = False) -> Value:
    def without(old: Listed) -> Listed:
        if is_last:
            return part(old, ZERO, length(old) - 1)
        after = part(old, position + 1, length(old))
        return after if position is ZERO else joined(part(old, ZERO, position), after)

    own = whole(run, container)
    is_last = tidy(length(own) - 1 - position) is ZERO
    _resize(run, container, without, TRUE if position is ZERO or (moves_all and not is_last) else position)
    return item_at(own, position)


def overwrite(run: Run, container: Place, low: Term, count: Term, item: Callable[[Term], Value]) -> None:
    """So many items from `low` on. The function is given the number of each, from 0."""
    old = whole(run, container)

    def at(position: Term, before: Value) -> Value:
        number = tidy(position - low)
        is_hit = at_most(run, ZERO, number) & at_most(run, number + 1, count)
        return before if is_hit is FALSE else merge(is_hit, item(number), before)

    if isinstance(old, Items):
        new: Listed = Items(tuple(at(lift(k), each) for k, each in enumerate(old.values)), old.at)
    elif as_sum(count) == as_sum(length(old)):
        new = replace(old, item=item(tidy(old.at - old.start - low)))
    else:
        new = replace(old, item=at(old.at - old.start, old.item))
    refill(run, container, new)
