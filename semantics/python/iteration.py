"""Going through things. Whatever consumes an iterable is a `for` loop here, which keeps generators lazy."""

from collections.abc import Callable, Sequence
from functools import reduce

from semantics.execution.branching import Exit
from semantics.execution.heap import Stream
from semantics.execution.loops import Body, Locals, Walk, traverse
from semantics.execution.values import CONTENTS, UNKNOWN, Items, Reference, Span, Value, split
from semantics.library.containers import (
    DEQUE,
    LIST,
    SET,
    Listed,
    add_all,
    contents_of,
    item_at,
    length,
    listed,
    members_stream,
    stream_of,
)
from semantics.machine.linear import divided, tidy
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, equal, lift
from semantics.python.objects import DICT, ITERATOR, VIEW, Class, Function, Lazy, Range, Runtime, kind_of
from semantics.python.operators import entries_of, truth

_NO_NAMES = Locals()


def lazy(run: Runtime, kind: str, sources: Sequence[Value], extra: Value = None, wrapper: str = ITERATOR) -> Value:
    """An iterator. Python asks at once whether each source can be gone through."""
    checked = tuple(run.each(source, lambda plain: _iterable(run, plain)) for source in sources)
    return run.allocate(wrapper, {CONTENTS: Lazy(kind, _versions(run, checked), checked, extra)})


def _iterable(run: Runtime, value: Value) -> Value:
    if value is None or isinstance(value, Term) or isinstance(kind_of(value), Class):
        run.fail("it goes through something that has no items")
    if not isinstance(value, tuple | str | Range | Reference):
        run.refuse("going through this")
    return value


def _versions(run: Runtime, sources: Value) -> object:
    """Equal only while no container among the sources has been resized."""
    if isinstance(sources, Reference):
        return None if kind_of(sources) in (ITERATOR, VIEW) else run.versions.get(sources.scope, run.birth)
    return tuple(_versions(run, part) for part in split(sources)[1])


def _use_up(run: Runtime, iterator: Reference) -> Lazy:
    held = run.load(iterator, CONTENTS)
    if not isinstance(held, Lazy) or held.versions != _versions(run, held.sources):
        run.refuse("an iterator that is kept while its container changes")
    run.save(iterator, CONTENTS, UNKNOWN)
    return held


def for_each(run: Runtime, iterable: Value, body: Body, names: Locals = _NO_NAMES) -> None:
    def plain(value: Value) -> None:
        held = _use_up(run, value) if isinstance(value, Reference) and kind_of(value) in (ITERATOR, VIEW) else value
        match held:
            case Lazy("generator", _, (source,), Function() as clauses):
                run.with_frames(clauses, lambda plain: run.generate(plain, source, body, names))
            case Lazy("iter", _, (source,)):
                for_each(run, source, body, names)
            case Lazy("map", _, (source,), function):
                for_each(run, source, lambda item: body(_call_within_iterator(run, function, item)), names)
            case Lazy("filter", _, (source,), function):

                def keep(item: Value) -> None:
                    is_kept = truth(
                        run,
                        run.each(
                            function, lambda test: item if test is None else _call_within_iterator(run, test, item)
                        ),
                    )
                    run.branch(is_kept, lambda: (body(item), None)[1], lambda: None)

                for_each(run, source, keep, names)
            case Lazy("product", _, pools):

                def extend(chosen: tuple[Value, ...]) -> None:
                    if len(chosen) == len(pools):
                        body(chosen)
                    else:
                        for_each(run, pools[len(chosen)], lambda item: extend((*chosen, item)), names)

                extend(())
            case _:
                traverse(run, walk_of(run, held), body, names)

    run.each(iterable, plain)


def _call_within_iterator(run: Runtime, function: Value, item: Value) -> Value:
    """If it raises `StopIteration`, Python takes that for the end, so nothing is known after a failure."""
    known = len(run.failures)
    try:
        return run.call(function, [item])
    finally:
        run.failures = run.failures[:known] + tuple(each._replace(is_stray=True) for each in run.failures[known:])


def walk_of(run: Runtime, value: Value) -> Walk:
    match value if isinstance(value, Lazy) else _iterable(run, value):
        case tuple(items):
            return _walk_list(run, Items(items))
        case str(text):
            return _walk_list(run, Items(tuple(text)))
        case Range(1, start, stop):
            return Walk(start, stop, lambda position: position, counts=True)
        case Range(-1, start, stop):
            return Walk(tidy(stop + 1), tidy(start + 1), lambda position: position, descends=True, counts=True)
        case Range(step, start, stop):
            count = divided((stop - start if step > 0 else start - stop) + (abs(step) - 1), abs(step))
            least = start if step > 0 else start + (count - 1) * step
            return Walk(ZERO, count, lambda position: tidy(least + position * abs(step)), descends=step < 0)
        case Reference() as container if kind_of(container) in (LIST, DEQUE):
            walked = _walk_list(run, contents_of(run, container))
            return walked._replace(at=lambda at: item_at(contents_of(run, container), at), through=(container,))
        case Reference() as container if kind_of(container) == SET:
            return _walk_list(run, listed(run, members_stream(run, container)))._replace(through=(container,))
        case Reference() as container if kind_of(container) == DICT:
            return _walk_list(run, Items(entries_of(run, container).keys))._replace(through=(container,))
        case Reference() as iterator:
            return walk_of(run, _use_up(run, iterator))
        case Lazy("values" | "items" as kind, _, (Reference() as container,)):
            keys = walk_of(run, container)

            def entry(at: Term) -> Value:
                held = item_at(Items(entries_of(run, container).values), at)
                return held if kind == "values" else (keys.at(at), held)

            return keys._replace(at=entry)
        case Lazy("iter", _, (source,)):
            return walk_of(run, source)
        case Lazy("reversed", _, (source,)):
            walked = walk_of(run, source)
            stream = walked.stream and walked.stream._replace(order=tuple(tidy(-key) for key in walked.stream.order))
            return walked._replace(descends=not walked.descends, stream=stream)
        case Lazy("enumerate", _, (source,), Term() as start):
            walked = walk_of(run, source)

            def numbered(at: Term) -> Value:
                return tidy(start + (walked.high - 1 - at if walked.descends else at - walked.low)), walked.at(at)

            return walked._replace(at=numbered, stream=None, counts=False)
        case Lazy("zip", _, sources):
            return _zipped(run, [walk_of(run, source) for source in sources])
    run.refuse("`zip` or `enumerate` of this")


def _walk_list(run: Runtime, contents: Listed) -> Walk:
    stream = stream_of(run, contents) if isinstance(contents, Span) else None
    return Walk(ZERO, length(contents), lambda at: item_at(contents, at), is_written_out=not stream, stream=stream)


def _zipped(run: Runtime, walks: Sequence[Walk]) -> Walk:
    count = reduce(lambda a, b: tidy(-run.larger(-a, -b)), (tidy(each.high - each.low) for each in walks))

    def at(turn: Term) -> Value:
        return tuple(each.at(tidy(each.high - 1 - turn if each.descends else each.low + turn)) for each in walks)

    through = tuple(container for each in walks for container in each.through)
    return Walk(ZERO, count, at, through=through, is_written_out=any(each.is_written_out for each in walks))


def collect(run: Runtime, iterable: Value, change: Callable[[Value], Value] = lambda item: item) -> Listed:
    made = run.allocate(LIST, {CONTENTS: Items(())})
    for_each(run, iterable, lambda item: add_all(run, made, Stream(change(item))))
    return contents_of(run, made)


def find(
    run: Runtime,
    iterable: Value,
    is_it: Callable[[Value], Term],
    found: Callable[[Value], Value],
    missing: Callable[[], Value],
) -> Value:
    def search(done: Exit) -> Value:
        for_each(
            run, iterable, lambda item: run.branch(is_it(item), lambda: run.leave(done, found(item)), lambda: None)
        )
        return missing()

    return run.with_exit(search)


def has_any(run: Runtime, iterable: Value, is_it: Callable[[Value], Term]) -> Term:
    return run.term(find(run, iterable, is_it, lambda _: TRUE, lambda: FALSE))


def unpack(run: Runtime, value: Value, count: int) -> tuple[Value, ...]:
    def plain(each: Value) -> Value:
        contents = Items(each) if isinstance(each, tuple) else collect(run, each)
        run.raise_if(~equal(length(contents), count), "it unpacks the wrong number of values")
        return tuple(item_at(contents, lift(position)) for position in range(count))

    items = run.each(value, plain)
    assert isinstance(items, tuple)
    return items
