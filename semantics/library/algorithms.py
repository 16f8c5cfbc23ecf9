"""Searching, adding up, and putting in order. A priority queue is a list that is kept in order, with its top first."""

from collections.abc import Callable

from semantics.execution.loops import Body
from semantics.execution.memory import new, read, write
from semantics.execution.orderings import first
from semantics.execution.run import Run
from semantics.execution.state import Exit, Stream
from semantics.execution.store import Place
from semantics.execution.values import NOTHING, Items, Listed, Value, instance, length, merge
from semantics.library.integers import Key, aligned, comes_before, negated
from semantics.library.sequences import joined, listed, stream_of, whole
from semantics.machine.terms import TRUE, ZERO, Term, ite

ForEach = Callable[[Body], object]
"""It runs a body on each of some items."""
KeyOf = Callable[[Stream], Key]
"""The key of a stream's value. It is given the stream, since it may have to fail for any of its points."""


def search(
    run: Run,
    items: ForEach,
    is_it: Callable[[Value], Term],
    found: Callable[[Value], Value],
    missing: Callable[[], Value],
) -> Value:
    def rounds(done: Exit) -> Value:
        items(lambda item: run.branch(is_it(item), lambda: run.leave(done, found(item))))
        return missing()

    return run.with_exit(rounds)


def total(run: Run, items: ForEach, worth: Callable[[Value], Term], start: Term = ZERO) -> Term:
    sum_ = new(run, "sum", start)
    items(lambda item: write(run, sum_, worth(item) + run.term(read(run, sum_))))
    return run.term(read(run, sum_))


def least(run: Run, items: Listed, key: KeyOf, is_greatest: bool, missing: Callable[[], Value]) -> Value:
    """The first of them, if several have that key."""
    if not isinstance(items, Items):
        stream = _by_key(stream_of(run, items), key, is_greatest, is_stable=True)
        found, point = first(run, stream)
        return run.branch(found, lambda: instance(stream.value, point), missing)
    if not items.values:
        return missing()
    best, *others = items.values
    best_key = key(Stream(best)) if others else ()
    for other in others:
        own, held = aligned(key(Stream(other)), best_key)
        is_better = comes_before(run, held, own) if is_greatest else comes_before(run, own, held)
        best = run.measured(merge(is_better, other, best))
        best_key = tuple(ite(is_better, a, b) for a, b in zip(own, held, strict=True))
    return best


def in_order(run: Run, items: Listed, key: KeyOf, descends: bool, is_stable: bool) -> Listed:
    """Unless it is stable, items with equal keys come in any order."""
    if isinstance(items, Items):
        keys = [negated(key(Stream(each)), descends) for each in items.values]
        numbers = [tuple(part.value for part in each) for each in keys]
        if all(part.op == "const" for each in keys for part in each) and (is_stable or len(set(keys)) == len(keys)):
            return Items(tuple(items.values[k] for k in sorted(range(len(keys)), key=numbers.__getitem__)), items.at)
    return listed(run, _by_key(stream_of(run, items), key, descends, is_stable), items.at)


def push(run: Run, queue: Place, stream: Stream, key: KeyOf, is_stable: bool) -> None:
    waiting = whole(run, queue)
    if length(waiting) is not ZERO or not stream.axes:
        stream = stream_of(run, joined(waiting, listed(run, stream, waiting.at)))
    write(run, queue, listed(run, _by_key(stream, key, False, is_stable), waiting.at), moves=TRUE)


def _by_key(stream: Stream, key: KeyOf, descends: bool, is_stable: bool) -> Stream:
    if stream.value is NOTHING:
        return stream
    return stream._replace(order=(*negated(key(stream), descends), *(stream.order if is_stable else ())))
