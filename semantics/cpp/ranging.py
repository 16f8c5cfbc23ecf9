"""Lowers `for (item : container)`."""

from collections.abc import Callable
from functools import partial

from semantics.cpp import keyed
from semantics.cpp.kinds import BIT, SETS
from semantics.cpp.library import LISTS
from semantics.cpp.memory import Location
from semantics.cpp.objects import element_of, is_map
from semantics.cpp.pointers import Pointer, item_kind
from semantics.cpp.runtime import Operand, Runtime
from semantics.cpp.tree import Type
from semantics.execution.heap import may_overlap
from semantics.execution.loops import Locals, NeedsALoop, Walk, traverse
from semantics.execution.values import Items, Span, Value
from semantics.library.containers import item_at, length, listed, stream_of
from semantics.machine.terms import FALSE, TRUE, ZERO


def for_each(run: Runtime, type_: Type, wanted: Type, body: Callable[[Operand], None], container: Location) -> None:
    if type_.kind not in (*LISTS, *SETS[:2]):
        run.refuse(f"going through a `{type_.spelling}`")
    (_through_set if type_.kind in SETS else _through_list)(run, type_, wanted, body, container)


def _through_list(
    run: Runtime, type_: Type, wanted: Type, body: Callable[[Operand], None], container: Location
) -> None:
    contents, kind, item_type = run.contents(container), item_kind(type_), element_of(type_)
    end = run.new("end", container.item(length(contents), kind))

    def visit(item: Value) -> None:
        run.contents(container)  # So that a round which adds to it is not put off
        if not isinstance(item, Location):
            _with_copy(run, container, wanted, partial(body, Operand(run.new("item", item), item_type, True)))
        elif type_.kind == "std::vector" and item_type.kind == "bool":
            is_proxy = wanted.referent.kind == BIT
            body(
                Operand(Pointer(1, item), wanted.referent) if is_proxy else Operand(run.term(run.read(item)), item_type)
            )
        else:
            body(Operand(item, item_type, True))
        run.at(run.read(end), lambda _: None)

    # A sorted list is best gone through by its ordering's own points, which have no place.
    is_ordering = isinstance(contents, Span) and contents.stop.name.endswith(".length") and wanted.referent.kind != BIT
    stream = stream_of(run, contents) if is_ordering else None
    at = partial(container.item, kind=kind)
    walk = Walk(ZERO, length(contents), at, is_written_out=isinstance(contents, Items), stream=stream)
    traverse(run, walk, visit, Locals())


def _with_copy(run: Runtime, container: Location, wanted: Type, body: Callable[[], None]) -> None:
    """A copy will do for a reference only if neither is written."""
    run.read(container)
    known, copy = len(run.accesses), (list(run.store)[-1],)
    try:
        body()
    finally:
        writes = [each.site for each in run.accesses[known:] if each.is_write]
        if wanted.kind == "reference" and any(
            may_overlap(each, at) for each in writes for at in (copy, container.site)
        ):
            raise NeedsALoop


def _through_set(run: Runtime, type_: Type, wanted: Type, body: Callable[[Operand], None], container: Location) -> None:
    streams = [each for each in keyed.entries(run, container) if each.condition is not FALSE]
    item_type = wanted.referent if is_map(type_) else type_.element
    if is_map(type_) and (item_type.kind, item_type.arguments) != ("std::pair", type_.arguments[:2]):
        run.refuse("going through a map in this way")
    witness = run.new("end", keyed.witness_of(container))

    def visit(entry: Value) -> None:
        run.read(container)
        item = Operand(run.at(entry, lambda each: each.field("item")), item_type, True)
        is_copy = is_map(type_) and not item_type.spelling.startswith("std::pair<const ")
        body(Operand(run.value(item), item_type) if is_copy else item)
        run.at(run.read(witness), lambda _: None)

    places = [keyed.place_and_entry(each)[0] for each in streams]
    if len(streams) == 1 and streams[0].axes:
        stream = streams[0]._replace(value=places[0])
        entries = listed(run, stream)
        traverse(run, Walk(ZERO, length(entries), partial(item_at, entries), stream=stream), visit, Locals())
    elif all(each.condition is TRUE and all(part.op == "const" for part in each.order) for each in streams):
        for _, place in sorted(
            zip(([part.value for part in each.order] for each in streams), places, strict=True),
            key=lambda pair: pair[0],
        ):
            visit(place)
    else:
        run.refuse("going through this set")
