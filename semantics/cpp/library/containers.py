"""The members of lists, queues, sets and maps."""

from collections.abc import Callable
from functools import partial

from semantics.cpp.conversions import convert
from semantics.cpp.kinds import ADAPTORS, MAPS, ORDERED, ORDERS
from semantics.cpp.library.calling import Answer, Call, Operands, order_in
from semantics.cpp.library.constructors import (
    constructed,
    copies,
    insert,
    insertion,
    require_same_key,
    require_same_order,
)
from semantics.cpp.library.iterators import Cursor, Removal, cursor_at, own_key, survivors
from semantics.cpp.objects import count_of, value_initialised
from semantics.cpp.operands import Operand, number_of, value_of
from semantics.cpp.pointers import Pointer, Stretch, distance, element, is_outside, pointing, step_of
from semantics.cpp.shapes import EMPTY_BOX, element_of, order_of, record
from semantics.cpp.tree import Type
from semantics.execution.bounds import at_most
from semantics.execution.loops import Walk, traverse
from semantics.execution.memory import add, at, read, write
from semantics.execution.state import Stream
from semantics.execution.store import CAPTURED, Place, Step, may_overlap
from semantics.execution.values import Record, Value, item_at, leaves, length, with_field
from semantics.library import algorithms, maps, sequences
from semantics.library.integers import Key, comes_before, compared, negated
from semantics.machine.linear import tidy
from semantics.machine.terms import ONE, TRUE, ZERO, Term, as_boolean, as_integer, ite, lift

_ENDS = {"begin": (1, False), "end": (1, True), "rbegin": (-1, False), "rend": (-1, True)}
"""The direction, and whether it is past the last item."""
_AS_FOR_A_LIST = {"push": "push_back", "emplace": "emplace_back", "top": "back"}
_EMPTY = "it pops from an empty container"


def of_list(call: Call, container: Place, type_: Type, given: Operands) -> Answer:
    run, name, step = call.run, call.name, step_of(type_)
    if type_.kind in ADAPTORS:
        name = {**_AS_FOR_A_LIST, "pop": "pop_front" if type_.kind == "std::queue" else "pop_back"}.get(name, name)
    if name in ("push_back", "emplace_back", "operator+="):
        sequences.append(run, container, constructed(call, type_.element, given))
        if name != "emplace_back" or call.is_discarded:
            return call.unspecified
        name, given = "back", []
    size = sequences.size(run, container)

    def item(index: Term) -> Operand:
        return Operand(element(run, container, index, step), element_of(type_), True)

    def position_of(iterator: Operand) -> Term:
        return distance(run, Pointer(1, container.item(ZERO, step)), value_of(run, iterator))

    def become(value: Value, moves: Term = TRUE) -> None:
        write(run, container, value, moves if step is Step.MOVABLE else TRUE)

    match name, given:
        case "operator[]", [index]:
            return item(number_of(run, index))
        case "at" | "test", [index]:
            run.raise_if(is_outside(run, container, number_of(run, index)), "`at` throws")
            return item(number_of(run, index))
        case "front" | "back", []:
            return item(ZERO if name == "front" else size - 1)
        case "size" | "ssize" | "length", []:
            return size
        case "empty", []:
            return compared(run, "<=", size, ZERO)
        case _, [] if name in _ENDS or name == "data":
            direction, is_past = _ENDS.get(name, (1, False))
            if name == "data" or type_.kind in ("std::array", "std::initializer_list"):
                run.raise_if(compared(run, "<=", size, ZERO), "it takes the address of an empty container", True)
            end = (size if is_past else ZERO) if direction > 0 else (lift(-1) if is_past else size - 1)
            return pointing(direction, container.item(end, step))
        case "clear", []:
            become(value_initialised(run, type_))
        case "fill", [value]:
            become(copies(call, type_, lift(type_.length), [value]))
        case "assign", _:
            known, contents = len(run.now.accesses), constructed(call, type_, given)
            if any(may_overlap(each.site, container.site) for each in run.now.accesses[known:]):
                run.refuse("assigning a container from its own items", "copy them to a variable first")
            become(contents)
        case "reserve" | "shrink_to_fit", _:
            for each in given:
                count_of(run, each, type_)
            become(read(run, container))
        case "resize", [wanted, *filling]:
            count, old = count_of(run, wanted, type_), sequences.whole(run, container)

            def longer() -> Value:
                return sequences.joined(old, copies(call, type_, tidy(count - size), filling))

            grows = TRUE if size is ZERO else at_most(run, size, count)
            become(run.branch(grows, longer, lambda: sequences.part(old, ZERO, count)), ite(grows, 0, count))
        case "pop_back" | "pop_front", []:
            run.undefined_if(~at_most(run, ONE, size), _EMPTY)
            sequences.remove(run, container, tidy(size - 1) if name == "pop_back" else ZERO)
        case "push_front" | "emplace_front", _:
            sequences.insert(run, container, ZERO, constructed(call, type_.element, given))
        case "insert", [iterator, value] if iterator.type.kind == "std::iterator":
            sequences.insert(run, container, position := position_of(iterator), value_of(run, value))
            return Pointer(1, container.item(position, step))
        case "erase", [iterator] if iterator.type.kind == "std::iterator":
            item(gone := position_of(iterator))
            sequences.remove(run, container, gone, moves_all=step is Step.SCATTERED)
            return Pointer(1, container.item(gone, step))
        case "erase", [first, last] if first.type.kind == "std::iterator":
            start, high, old = value_of(run, first), position_of(last), sequences.whole(run, container)
            removal = start if isinstance(start, Removal) else None
            low = position_of(Operand(removal.first, first.type) if removal else first)
            run.undefined_if(~at_most(run, low, high), "a range ends before it starts")
            front = sequences.part(old, ZERO, low)
            if removal:
                run.raise_if(compared(run, "!=", low + removal.count, high), "`remove` leaves items behind", True)
                front = sequences.joined(front, removal.kept)
            become(sequences.joined(front, sequences.part(old, high, size)), low)
            return Pointer(1, container.item(length(front), step))
        case "remove" | "remove_if", [wanted]:
            become(kept := survivors(call, type_.element, wanted, Stretch(container.item(ZERO, step), size, 1)))
            return tidy(size - length(kept))
        case "find" | "find_first_of" | "rfind" | "find_last_of", [letter]:
            letters, wanted_letter = sequences.whole(run, container), number_of(run, letter)
            numbers = Walk(ZERO, size, lambda number: number, descends=name in ("rfind", "find_last_of"))
            return algorithms.search(
                run,
                partial(traverse, run, numbers),
                lambda number: compared(run, "==", run.term(item_at(letters, run.term(number))), wanted_letter),
                lambda number: number,
                lambda: lift(call.result.high),
            )
        case _:
            call.refuse(type_)
    return call.unspecified


def of_box(call: Call, container: Place, type_: Type, given: Operands) -> Answer:
    run, held = call.run, Operand(container.field(CAPTURED), type_.element, True)
    is_full = as_boolean(run.term(read(run, container.field("has"))))
    match call.name, given:
        case "operator bool" | "has_value", []:
            return is_full
        case "operator*" | "operator->", []:
            run.undefined_if(~is_full, "it uses a null pointer, or an empty `optional`")
            return held if call.sign == "*" else Pointer(1, held.result)
        case "value", []:
            run.raise_if(~is_full, "`value` throws")
            return held
        case "get", []:
            return run.branch(is_full, lambda: Pointer(1, held.result))
        case "value_or", [other]:
            return run.branch(is_full, lambda: value_of(run, held), lambda: convert(run, other, held.type))
        case "reset", []:
            write(run, container, EMPTY_BOX, moves=TRUE)
            return None
    call.refuse(type_)


def of_priority_queue(call: Call, container: Place, type_: Type, given: Operands) -> Answer:
    """It keeps each item's key beside it, to see whether the comparator has changed its mind."""
    run, waiting = call.run, container.field("table")

    def stored_key(entries: Stream) -> Key:
        return tuple(leaves(entries.value["key"])) if isinstance(entries.value, Record) else ()

    def checked_order() -> algorithms.KeyOf:
        key = order_in(call, container, type_)
        return lambda items: negated(key(items))

    def require_order(key: algorithms.KeyOf) -> None:
        entries = sequences.stream_of(run, sequences.whole(run, waiting))
        if isinstance(entries.value, Record) and (call.called or order_of(type_).kind not in ORDERS):
            require_same_key(call, key(entries._replace(value=entries.value["item"])), stored_key(entries))

    def push(stream: Stream) -> None:
        require_order(key)
        algorithms.push(run, waiting, stream, stored_key, is_stable=False)

    match call.name:
        case "push" | "emplace":
            key, item = checked_order(), constructed(call, type_.element, given)
            add(run, waiting, Stream(Record(("key", "item"), (key(Stream(item)), item))), push, is_ordered=True)
            return None
        case "top":
            return Operand(element(run, waiting, ZERO, Step.MOVABLE).field("item"), type_.element, True)
        case "pop":
            require_order(checked_order())
            run.undefined_if(~at_most(run, ONE, length(sequences.whole(run, waiting))), _EMPTY)
            sequences.remove(run, waiting, ZERO)
            return None
    return of_list(call, waiting, type_, given) if call.name in ("size", "empty") else call.refuse(type_)


def of_set(call: Call, container: Place, type_: Type, given: Operands) -> Answer:
    run, name, kinds = call.run, call.name, {each.type.kind for each in given}

    def cursor(found: maps.Found, direction: int = 1) -> Cursor:
        return cursor_at(container, found, direction * (type_.kind in ORDERED), type_.kind in MAPS)

    match name, given:
        case "insert" | "emplace", [_, *_] if not kinds & {"std::iterator", "std::initializer_list"}:
            own, was_there = insert(call, container, type_, given, asks=not call.is_discarded)
            if not call.is_discarded:
                there = cursor(maps.find(run, container, own))
                return there if type_.kind == "std::multiset" else record(call.result, [there, ~was_there])
        case "clear", []:
            order = read(run, container.field("order"))
            write(run, container, with_field(value_initialised(run, type_), "order", order), moves=TRUE)
        case "empty", []:
            return ~maps.has_any(run, container)
        case "size" | "ssize", []:
            return maps.size(run, container)
        case _, [] if name in _ENDS and (type_.kind in ORDERED or name == "end"):
            direction, is_past = _ENDS[name]
            return cursor(maps.nearest(run, container, direction, lambda _: lift(not is_past)), direction)
        case "erase", [position] if kinds == {"std::iterator"}:
            maps.erase(run, container, own := own_key(run, container, value_of(run, position)))
            if type_.kind in ORDERED and not call.is_discarded:
                return cursor(maps.nearest(run, container, 1, partial(comes_before, run, own)))
        case _, [wanted] if wanted.type is type_.element:
            require_same_order(call, container, key := order_in(call, container, type_))
            return _by_key(call, container, type_, wanted, key(Stream(value_of(run, wanted))), cursor)
        case _:
            call.refuse(type_)
    return call.unspecified


def _by_key(
    call: Call, container: Place, type_: Type, wanted: Operand, key: Key, cursor: Callable[[maps.Found], Cursor]
) -> Answer:
    def made() -> Value:
        return maps.entry(key, value_of(run, wanted), value_initialised(run, type_.arguments[1]))

    def held_at(item: Value) -> Operand:
        return Operand(at(run, item, lambda place: place.field("second")), call.result, True)

    run = call.run
    if call.name == "operator[]":
        return held_at(maps.find_or_add(run, container, insertion(type_), key, made))
    found = maps.find(run, container, key)
    match call.name:
        case "count" | "contains":
            return found.is_there
        case "find":
            return cursor(found)
        case "erase":
            maps.erase(run, container, key)
            return as_integer(found.is_there)
        case "lower_bound" | "upper_bound":
            may_equal = lift(call.name == "lower_bound")
            return cursor(maps.nearest(run, container, 1, lambda own: comes_before(run, key, own, may_equal)))
        case "at":
            run.raise_if(~found.is_there, "`at` throws")
        case _:
            call.refuse(type_)
    return held_at(found.item)
