"""`heapq`, on numbers and tuples of them. Equal items cannot be told apart, so a heap is as good as a sorted list."""

from semantics.execution.heap import Stream
from semantics.execution.values import CONTENTS, NOTHING, Items, Queue, Reference, Value
from semantics.library.containers import (
    LIST,
    Listed,
    add_later,
    item_at,
    joined,
    length,
    listed,
    note_resizing,
    part,
    stream_of,
)
from semantics.machine.linear import tidy
from semantics.machine.terms import ONE, ZERO
from semantics.python.objects import Runtime, kind_of
from semantics.python.operators import sort_key


def call_heapq(run: Runtime, name: str, heap: Value, arguments: list[Value]) -> Value:
    if not isinstance(heap, Reference) or kind_of(heap) != LIST:
        run.refuse(f"this call of `{name}`")
    match name, arguments:
        case "heapq.heappush", [item]:
            add_later(run, heap, Stream(item), lambda container, stream: _push(run, container, stream))
        case "heapq.heapify", [] if isinstance(contents := run.load(heap, CONTENTS), Listed):
            _hold(run, heap, _in_order(run, stream_of(run, contents)))
        case "heapq.heappop", []:
            waiting = _waiting(run, heap)
            run.raise_if(length(waiting) < 1, "it pops from an empty heap")
            _hold(run, heap, part(waiting, ONE, length(waiting)))
            return item_at(waiting, ZERO)
        case _:
            run.refuse(f"this call of `{name}`")
    return None


def _waiting(run: Runtime, heap: Reference) -> Listed:
    contents = run.load(heap, CONTENTS)
    waiting = contents.waiting if isinstance(contents, Queue) else contents
    if not isinstance(waiting, Listed) or (waiting is contents and waiting != Items(())):
        run.refuse("using a list as a heap, without `heapify`,")
    return waiting


def _hold(run: Runtime, heap: Reference, waiting: Listed) -> None:
    run.save(heap, CONTENTS, Queue(waiting))
    note_resizing(run, heap)


def _push(run: Runtime, heap: Reference, stream: Stream) -> None:
    if (waiting := _waiting(run, heap)) != Items(()) or not stream.axes:
        stream = stream_of(run, joined(waiting, listed(run, stream)))
    _hold(run, heap, _in_order(run, stream))


def _in_order(run: Runtime, stream: Stream) -> Listed:
    if stream.value is NOTHING:
        return Items(())
    return listed(run, stream._replace(order=(*map(tidy, sort_key(run, stream.value)[1]), *stream.order)))
