"""Going through things. Whatever consumes an iterable is a `for` loop here, which keeps generators lazy."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

from semantics.execution.bounds import larger
from semantics.execution.code import from_here
from semantics.execution.loops import NO_LOCALS, Body, Locals, Walk, traverse
from semantics.execution.memory import at, read, require_unchanged, write
from semantics.execution.run import Run
from semantics.execution.store import WITNESS, Place
from semantics.execution.values import UNKNOWN, Items, Listed, Record, Value, item_at, length
from semantics.library import maps, sequences
from semantics.library.algorithms import search
from semantics.library.integers import negated
from semantics.machine.linear import divided, tidy
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, equal, lift
from semantics.python.calls import call_back, enter
from semantics.python.containers import add_item, held_at, new
from semantics.python.exceptions import straying
from semantics.python.keeping import MustKeep, cursor, in_advance, resume
from semantics.python.objects import (
    DICT,
    ITERATOR,
    LIST,
    SEQUENCES,
    SET,
    VIEW,
    Class,
    Enumeration,
    Function,
    Kind,
    Lazy,
    Range,
    Spent,
    allocate,
    kind_of,
)
from semantics.python.operators import truth
from semantics.python.stages import SOURCE, Stage, stages_of

CONSUMER, CONSUMERS_LOCALS = ".consumer", ".locals"
"""The names by which the code of a comprehension or generator knows the loop that takes its elements."""


def lazy(run: Run, kind: str, sources: Sequence[Value], extra: Value = None, wrapper: Kind = ITERATOR) -> Value:
    """An iterator. Python asks at once whether each source can be gone through."""

    def witnesses(source: Value) -> Value:
        is_container = isinstance(source, Place) and kind_of(source) in (*SEQUENCES, SET, DICT)
        return (source.field(WITNESS),) if isinstance(source, Place) and is_container else ()

    checked = tuple(run.each(source, partial(_iterable, run)) for source in sources)
    held = Lazy(kind, checked, extra, tuple(run.each(each, witnesses) for each in checked), run.now.lineno)
    return _kept(run, held) if wrapper is ITERATOR and held.origin in run.kept else allocate(run, wrapper, held)


def _kept(run: Run, held: Lazy) -> Place:
    """Its step is a function for `map` or `filter`, or else the variables of a generator, with its last stage."""
    step: Value = None
    seen: tuple[Value, ...] = ()
    own: list[Value] = []
    if held.kind in ("map", "filter"):
        step, held = (held.kind, held.extra), Lazy("iter", held.sources, None, ())
    elif isinstance(function := held.extra, Function) and (stages := stages_of(function.node)):
        start = replace(function, stage=Stage.START)
        frame, seen = in_advance(run, partial(enter, run, start, {SOURCE: held.sources[0]} if held.sources else {}))
        assert isinstance(frame, Record)
        own = [frame[name] for name in stages.variables]
        step = tuple(own), Function(function.node, frame, stage=Stage.ROUND)
        held = Lazy("generator", (), Function(function.node, frame, stage=Stage.LOOPS), ())
    older = run.now.store
    items, more = in_advance(run, lambda: collect(run, allocate(run, ITERATOR, held)), own)
    _forget(run, own)
    return cursor(run, items, (*seen, *more), step, older)


def _take_step(run: Run, iterator: Place, body: Body, variables: Locals, item: Value) -> None:
    match read(run, iterator.field("step")):
        case None:
            body(item)
        case str(kind), function:
            for_each(run, Lazy(kind, ((item,),), function, ()), body, variables)
        case tuple(own), Function() as last_stage:
            for place, value in zip(own, unpack(run, item, len(own)), strict=True):
                write(run, place, value)
            stage = Lazy("generator", (), last_stage, ())
            for_each(run, stage, lambda value: body(_forget(run, own, value)), variables)
            _forget(run, own)
        case _:
            run.refuse("keeping several kinds of iterator in one place", "give each a variable of its own")


def _forget(run: Run, places: Sequence[Value], result: Value = None) -> Value:
    """A closure might read them, and they are not what they are in Python."""
    for place in places:
        write(run, place, UNKNOWN)
    return result


def _iterable(run: Run, value: Value) -> Value:
    if value is None or isinstance(value, Term) or isinstance(kind_of(value), Class):
        run.fail("it goes through something that has no items")
    if isinstance(value, Enumeration):
        return tuple(value.members.values())
    if not isinstance(value, tuple | str | Range | Place):
        run.refuse("going through this", "go through a list, tuple, range, set or dict")
    return value


def _use_up(run: Run, iterator: Place) -> Lazy:
    def fresh(held: Value) -> Value:
        if isinstance(held, Spent):
            raise MustKeep(run, held.origin)
        return run.require_set(held)

    if not isinstance(held := run.each(read(run, iterator), fresh), Lazy):
        run.refuse("this use of an iterator", "go through it with `for` or `next`")
    for each in held.witnesses:
        run.each(each, partial(require_unchanged, run))
    write(run, iterator, Spent(held.origin) if kind_of(iterator) is ITERATOR else UNKNOWN)
    return held


def for_each(run: Run, iterable: Value, body: Body, variables: Locals = NO_LOCALS) -> None:
    def plain(value: Value) -> None:
        if isinstance(value, Place) and kind_of(value) is ITERATOR and isinstance(read(run, value), Record):
            return resume(run, value, partial(_take_step, run, value, body, variables), variables)
        held = _use_up(run, value) if isinstance(value, Place) and kind_of(value) in (ITERATOR, VIEW) else value
        match held:
            case Lazy("generator", sources, Function() as code):
                given = {CONSUMER: from_here(run, body), CONSUMERS_LOCALS: variables}
                enter(run, code, given | dict(zip([SOURCE], sources, strict=False)))
            case Lazy("iter", (source,)):
                for_each(run, source, body, variables)
            case Lazy("map", (source,), function):
                for_each(run, source, lambda item: body(_call_within_iterator(run, function, item)), variables)
            case Lazy("filter", (source,), function):

                def keep(item: Value) -> None:
                    answer = run.each(function, lambda f: item if f is None else _call_within_iterator(run, f, item))
                    run.branch(truth(run, answer), lambda: (body(item), None)[1])

                for_each(run, source, keep, variables)
            case Lazy("product", pools):

                def extend(chosen: tuple[Value, ...]) -> None:
                    if len(chosen) == len(pools):
                        body(chosen)
                    else:
                        for_each(run, pools[len(chosen)], lambda item: extend((*chosen, item)), variables)

                extend(())
            case _:
                traverse(run, walk_of(run, held), body, variables)

    run.each(iterable, plain)


def _call_within_iterator(run: Run, function: Value, item: Value) -> Value:
    """If it raises `StopIteration`, Python takes that for the end, so nothing is known after a failure."""
    return straying(run, partial(call_back, run, function, item))


def walk_of(run: Run, value: Value) -> Walk:
    match value if isinstance(value, Lazy) else _iterable(run, value):
        case tuple(items) | str(items):
            return sequences.walk_of(run, Items(tuple(items)))
        case Range(1, start, stop):
            return Walk(start, stop, lambda position: position, counts=True)
        case Range(-1, start, stop):
            return Walk(tidy(stop + 1), tidy(start + 1), lambda position: position, descends=True, counts=True)
        case Range(step, start, stop):
            count = divided((stop - start if step > 0 else start - stop) + (abs(step) - 1), abs(step))
            least = start if step > 0 else start + (count - 1) * step
            return Walk(ZERO, count, lambda position: tidy(least + position * abs(step)), descends=step < 0)
        case Place() as container if kind_of(container) in SEQUENCES:
            return sequences.walk_through(run, container, lambda position: read(run, container.item(position)))
        case Place() as container if kind_of(container) in (SET, DICT):
            return _walk_entries(run, container, "keys")
        case Place() as iterator:
            return walk_of(run, _use_up(run, iterator))
        case Lazy("keys" | "values" | "items" as view, (Place() as container,)):
            return _walk_entries(run, container, view)
        case Lazy("iter", (source,)):
            return walk_of(run, source)
        case Lazy("reversed", (source,)):
            walk = walk_of(run, source)
            stream = walk.stream and walk.stream._replace(order=negated(walk.stream.order))
            return walk._replace(descends=not walk.descends, stream=stream)
        case Lazy("enumerate", (source,), Term() as start):
            return _zipped(run, [walk_of(run, source)], start)
        case Lazy("zip", sources):
            return _zipped(run, [walk_of(run, source) for source in sources])
    run.refuse("`zip` or `enumerate` of this", "make a list of it first")


def _walk_entries(run: Run, container: Place, view: str) -> Walk:
    def seen(item: Value) -> Value:
        key = at(run, item, lambda place: read(run, place.field("first")))
        return key if view == "keys" else held_at(run, item) if view == "values" else (key, held_at(run, item))

    walk = maps.walk_through(run, container, maps.Order.ANY if kind_of(container) is SET else maps.Order.BY_ARRIVAL)
    stream = walk.stream._replace(value=seen(walk.stream.value)) if walk.stream and view == "keys" else None
    return walk._replace(at=lambda position: seen(walk.at(position)), stream=stream)


def _zipped(run: Run, walks: Sequence[Walk], *counts_from: Term) -> Walk:
    def items(turn: Term) -> Value:
        return *(tidy(start + turn) for start in counts_from), *(each.after(turn) for each in walks)

    count = reduce(lambda a, b: tidy(-larger(run, -a, -b)), (tidy(each.high - each.low) for each in walks))
    through = tuple(container for each in walks for container in each.through)
    return Walk(ZERO, count, items, through=through, is_written_out=any(each.is_written_out for each in walks))


def filled(run: Run, kind: Kind, *iterables: Value, change: Callable[[Value], Value] = lambda item: item) -> Place:
    made = new(run, kind)
    for iterable in iterables:
        for_each(run, iterable, lambda item: add_item(run, made, change(item)))
    return made


def collect(run: Run, iterable: Value, change: Callable[[Value], Value] = lambda item: item) -> Listed:
    return sequences.whole(run, filled(run, LIST, iterable, change=change))


def has_any(run: Run, iterable: Value, is_it: Callable[[Value], Term]) -> Term:
    return run.term(search(run, partial(for_each, run, iterable), is_it, lambda _: TRUE, lambda: FALSE))


def unpack(run: Run, value: Value, count: int) -> tuple[Value, ...]:
    def plain(each: Value) -> Value:
        run.note_intricate(not isinstance(each, tuple))
        contents = Items(each) if isinstance(each, tuple) else collect(run, each)
        run.raise_if(~equal(length(contents), count), "it unpacks the wrong number of values")
        return tuple(item_at(contents, lift(position)) for position in range(count))

    items = run.each(value, plain)
    assert isinstance(items, tuple)
    return items
