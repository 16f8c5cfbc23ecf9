"""Making an object of the library's, or an item for one."""

from collections.abc import Sequence

from semantics.cpp.conversions import bound, convert, parts_of
from semantics.cpp.kinds import BOXES, ITERATORS, MAPS, SETS, TUPLES, VECTORS
from semantics.cpp.library import bits
from semantics.cpp.library.calling import Call, Operands, order_in
from semantics.cpp.library.signatures import is_known_constructor
from semantics.cpp.objects import count_of, invoke, value_initialised
from semantics.cpp.operands import Operand, value_of
from semantics.cpp.pointers import with_range
from semantics.cpp.shapes import box, order_of, position_in, record, repeated
from semantics.cpp.tree import Type
from semantics.execution.loops import traverse
from semantics.execution.memory import add, new, outline, read, scoped, write
from semantics.execution.orderings import happens
from semantics.execution.state import Stream
from semantics.execution.store import Place
from semantics.execution.values import Items, Listed, Record, Value, field_of, leaves
from semantics.library import maps
from semantics.library.algorithms import KeyOf
from semantics.library.integers import Key
from semantics.library.sequences import listed, stream_of, walk_of
from semantics.machine.linear import as_sum
from semantics.machine.terms import FALSE, Term


def constructed(call: Call, type_: Type, given: Operands) -> Value:
    run, kind, kinds = call.run, type_.kind, [each.type.kind for each in given]
    if not is_known_constructor(type_, [each.type for each in given]):
        call.refuse(type_)
    if not given:
        return value_initialised(run, type_)
    if len(given) == 1 and given[0].type is type_:
        return value_of(run, given[0])
    if kind == "std::__cmp_cat::__unspec":
        return None
    if kind in TUPLES and len(given) == len(type_.arguments) and kinds != [kind]:
        pairs = zip(type_.arguments, given, strict=True)
        return scoped(run, lambda: record(type_, [bound(run, *pair) for pair in pairs]))
    if kind == "std::bitset" and kinds == ["integer"]:
        return bits.of_number(run, given[0], type_)
    if kind == "std::optional" and kinds[0] not in ("std::nullopt_t", *BOXES):
        return box(constructed(call, type_.element, given))
    if kind == "std::function":
        call.called.extend(call.callbacks)
    braced = value_of(run, given[0]) if kinds == ["std::initializer_list"] else None
    if kind in VECTORS and kinds[0] == "integer" and kinds[1:] != ["std::allocator"]:
        return copies(call, type_, count_of(run, given[0], type_), given[1:])
    if kind in VECTORS and isinstance(braced, Items):
        return Items(braced.values, position_in(type_))
    if kind in (*VECTORS, *SETS) and len(given) == 2 and given[0].type is given[1].type and kinds[0] in ITERATORS:
        if given[0].type.element is not type_.element or kind in MAPS:
            call.refuse(given[0].type)
        first, last = (value_of(run, each) for each in given)
        return with_range(run, first, last, lambda stretch: _copy(call, stretch.copied(run, type_.element), type_))
    if kind in (*SETS, "std::priority_queue") and len(given) == 1:
        made = new(run, "made", value_initialised(run, type_))
        if given[0].type is order_of(type_):
            write(run, made.field("order"), value_of(run, given[0]))
            call.called.extend(call.callbacks)  # There is nothing to compare yet.
        else:
            for each in braced.values if kind in SETS and isinstance(braced, Items) else call.refuse(given[0].type):
                insert(call, made, type_, [Operand(each, given[0].type.element)])
        return read(run, made)
    if kind == "struct":
        chosen = [each for each in call.callbacks if each.owner is type_ and each.members is not None]
        if len(chosen) == 1 and len(given) <= len(chosen[0].parameters):
            return invoke(run, chosen[0], None, given).result
        if type_.is_aggregate and len(given) == len(type_.fields):
            return record(type_, [convert(run, x, field.type) for x, field in zip(given, type_.fields, strict=True)])
    return convert(run, given[0], type_) if len(given) == 1 else call.refuse(given[0].type)


def _copy(call: Call, items: Listed, type_: Type) -> Value:
    if type_.kind in SETS:
        run, made = call.run, new(call.run, "made", value_initialised(call.run, type_))
        traverse(run, walk_of(run, items), lambda item: insert(call, made, type_, [Operand(item, type_.element)]))
        return read(run, made)
    if isinstance(items, Items):
        return Items(items.values, position_in(type_))
    return listed(call.run, stream_of(call.run, items), position_in(type_))


def copies(call: Call, type_: Type, count: Term, given: Operands) -> Listed:
    def make() -> Value:
        return convert(call.run, given[0], type_.element) if given else value_initialised(call.run, type_.element)

    return repeated(call.run, type_, count, make) if len(given) < 2 else call.refuse(type_)


def insert(call: Call, container: Place, type_: Type, given: Operands, asks: bool = False) -> tuple[Key, Term]:
    """Into a set or a map. It gives the key, and if asked, whether that was there. Asking ties a loop's rounds."""
    run, key = call.run, order_in(call, container, type_)
    if type_.kind in MAPS:
        parts = list(parts_of(run, given[0])) if len(given) == 1 and given[0].type.kind == "std::pair" else given
        if len(parts) != 2:
            call.refuse(type_)
        sought, held = (convert(run, *pair) for pair in zip(parts, type_.arguments[:2], strict=True))
        item = sought, held
    else:
        item = constructed(call, type_.element, given), None

    def enter(stream: Stream) -> None:
        require_same_order(call, container, key)
        if type_.kind == "std::multiset":
            found = maps.find(run, container, tuple(leaves(field_of(stream.value, "key"))))
            run.raise_if(happens(run, stream, found.is_there), "a `multiset` holds a key twice", is_stray=True)
        maps.insert(run, container, insertion(type_), stream)

    own = key(Stream(item[0]))
    was_there = maps.find(run, container, own).is_there if asks else FALSE
    add(run, container, Stream(maps.entry(own, *item)), enter, is_ordered=True)
    return own, was_there


def insertion(type_: Type) -> maps.Insertion:
    return maps.Insertion((position_in(type_), position_in(type_, 1)))


def require_same_order(call: Call, container: Place, key: KeyOf) -> None:
    """A comparator that reads a variable could have changed its mind."""
    for _, stream in maps.entries(call.run, container, outline):
        if stream.condition is not FALSE and isinstance(item := stream.value, Record):
            require_same_key(call, key(stream._replace(value=item["first"])), stream.order)


def require_same_key(call: Call, now: Sequence[Term], stored: Sequence[Term]) -> None:
    if list(map(as_sum, now)) != list(map(as_sum, stored)):
        call.run.refuse("a comparator whose order may change", "let it read only the two items and constants")
