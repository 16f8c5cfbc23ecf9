"""Iterators, and the algorithms on a pair of them."""

from dataclasses import dataclass, replace
from functools import partial

from semantics.cpp.conversions import convert
from semantics.cpp.kinds import BIT
from semantics.cpp.library.calling import Answer, Call, Operands, matcher, order_by
from semantics.cpp.operands import Operand, number_of, place_of, value_of
from semantics.cpp.operators import assigned
from semantics.cpp.pointers import Stretch, address_of, advanced, distance, followed, with_range, with_target
from semantics.cpp.tree import BOOL, INT, Type
from semantics.execution.bounds import exceeds, larger
from semantics.execution.loops import Body, Walk, traverse
from semantics.execution.memory import at, new, read, require_unchanged, scoped, write
from semantics.execution.run import Run
from semantics.execution.state import Access, Stream
from semantics.execution.store import WITNESS, Place, Step, may_overlap
from semantics.execution.values import (
    LONGEST_SHORT,
    Composite,
    Items,
    Listed,
    Record,
    Span,
    Value,
    item_at,
    leaves,
    split,
)
from semantics.library import algorithms, maps
from semantics.library.integers import COMPARISONS, Key, are_equal, comes_before, compared, negated
from semantics.library.sequences import append, backwards, walk_of, whole
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, as_integer, integer, lift

_PAST_THE_END, _AT_THE_END = "an iterator leaves its set", "it uses the end of a set"


@dataclass(frozen=True)
class Cursor(Composite):
    """An iterator of a set or a map."""

    FIXED = 2
    direction: int
    """0 if the container has no order."""
    is_of_map: bool
    container: Value
    is_valid: Term
    """False at the end."""
    item: Value
    witnesses: tuple[Value, ...]
    """Any change may spoil it, if it is reversed and so really holds the next entry, or if a table may be rehashed."""


@dataclass(frozen=True)
class Removal(Composite):
    """What `remove` hands to the `erase` around it, which does the work of both."""

    first: Value
    count: Term
    kept: Listed


def cursor_at(container: Place, found: maps.Found, direction: int, is_of_map: bool) -> Cursor:
    return Cursor(direction, is_of_map, container, *found, (container.field(WITNESS),) * (direction <= 0))


def by_sign(sign: str, is_less: Term, is_greater: Term) -> Value:
    answers: dict[str, Value] = {"<": is_less, ">": is_greater, "<=": ~is_greater, ">=": ~is_less}
    answers |= {"==": ~is_less & ~is_greater, "!=": is_less | is_greater}
    return answers.get(sign, Record(("is_less", "is_greater"), (is_less, is_greater)))


def on_iterator(call: Call, owner: Operand, given: Operands) -> Answer:
    run, sign, it = call.run, call.sign, value_of(call.run, owner)
    for each in it, *(value_of(run, other) for other in given if other.type.kind == "std::iterator"):
        run.each(each, lambda plain: require_unchanged(run, plain.witnesses) if isinstance(plain, Cursor) else None)
    match sign, given:
        case "*", []:
            return Operand(run.each(it, partial(_target, run)), BOOL if call.result.kind == BIT else call.result, True)
        case "->", []:
            return address_of(run, run.each(it, partial(_target, run)))
        case "[]", [index]:
            return Operand(followed(run, _moved(call, it, number_of(run, index))), owner.type.element, True)
        case "++" | "--", _:
            write(run, place_of(run, owner), _moved(call, it, lift(1 if sign == "++" else -1)))
            return it if given else owner
        case "+=" | "-=" | "advance", [count]:
            write(run, place_of(run, owner), _moved(call, it, number_of(run, count) * (-1 if sign == "-=" else 1)))
            return owner
        case "+" | "-" | "next" | "prev", _ if [each.type.kind for each in given] in ([], ["integer"]):
            return _moved(call, it, (number_of(run, given[0]) if given else ONE) * (1 if sign in ("+", "next") else -1))
        case "-", [other]:
            return distance(run, value_of(run, other), it)
        case "distance", [other]:
            return _steps_between(run, it, value_of(run, other))
        case "==" | "!=", [other] if isinstance(it, Cursor) and isinstance(that := value_of(run, other), Cursor):
            return _is_same_entry(call, it, that) if sign == "==" else ~_is_same_entry(call, it, that)
        case _, [other] if sign in (*COMPARISONS, "<=>"):
            gap = distance(run, it, value_of(run, other))
            if sign != "<=>":
                return compared(run, sign, ZERO, gap)
            return by_sign(sign, compared(run, "<", ZERO, gap), compared(run, ">", ZERO, gap))
        case "fill_n", [count, value]:
            end = _moved(call, it, larger(run, number_of(run, count), ZERO))
            on_iterator(replace(call, name="fill"), owner, [Operand(end, owner.type), value])
            return end
        case "copy", [last, target] if target.type.element is owner.type.element:
            return with_range(run, it, value_of(run, last), partial(_copy, call, target))
        case _, [last, *rest] if last.type is owner.type:
            return with_range(run, it, value_of(run, last), partial(_algorithm, call, owner.type.element, rest))
    call.refuse(owner.type)


def _steps_between(run: Run, first: Value, last: Value) -> Term:
    """In a `list` they are counted forwards only. Its iterators look just like those of a `deque` here."""
    gap = distance(run, first, last)
    if (is_scattered := with_target(run, first, lambda item, _: lift(Step.SCATTERED is item.route[-1]))) is not FALSE:
        is_backwards = run.term(is_scattered) & compared(run, "<", gap, ZERO)
        run.raise_if(is_backwards, "`distance` goes backwards in a `list` or a `deque`", is_stray=True)
    return gap


def _copy(call: Call, target: Operand, source: Stretch) -> Value:
    def onto(stretch: Stretch) -> None:
        if may_overlap(source.start.container.site, stretch.start.container.site):
            run.refuse("copying within one container", "use a loop")
        stretch.overwrite(run, partial(item_at, source.copied(run, target.type.element)))

    run, first = call.run, value_of(call.run, target)
    with_range(run, first, end := advanced(run, first, source.count), onto)
    return end


def _target(run: Run, it: Value) -> Value:
    if not isinstance(it, Cursor):
        return followed(run, it)
    run.undefined_if(~it.is_valid, _AT_THE_END)
    return at(run, it.item, lambda item: item if it.is_of_map else item.field("first"))


def own_key(run: Run, container: Place, it: Value) -> Key:
    def plain(each: Value) -> Value:
        if not isinstance(each, Cursor) or each.container != container:
            run.undefined("an iterator may be of another set")
        run.undefined_if(~each.is_valid, _AT_THE_END)
        return maps.key_at(run, each.item)

    return tuple(leaves(run.each(it, plain)))


def _moved(call: Call, it: Value, count: Term) -> Value:
    def plain(each: Value) -> Value:
        if not isinstance(each, Cursor):
            return advanced(call.run, each, count)
        if (steps := tidy(count)) not in (ONE, lift(-1)) or not each.direction:
            call.refuse()
        return at(call.run, each.container, partial(_neighbour, call.run, each, steps.value))

    return call.run.each(it, plain)


def _neighbour(run: Run, it: Cursor, step: int, container: Place) -> Value:
    way = it.direction * step

    def from_entry() -> Value:
        own = maps.key_at(run, it.item)
        return maps.nearest(
            run, container, way, lambda key: comes_before(run, negated(own, way < 0), negated(key, way < 0))
        )

    def from_end() -> Value:
        return maps.nearest(run, container, way, lambda _: TRUE) if step < 0 else run.undefined(_PAST_THE_END)

    is_there, item = split(run.branch(it.is_valid, from_entry, from_end))[1]
    run.undefined_if(~run.term(is_there) if step < 0 else FALSE, _PAST_THE_END)
    return cursor_at(container, maps.Found(run.term(is_there), item), it.direction, it.is_of_map)


def _is_same_entry(call: Call, one: Cursor, other: Cursor) -> Term:
    def keys_agree() -> Value:
        return are_equal(run, maps.key_at(run, one.item), maps.key_at(run, other.item))

    run = call.run if one.container == other.container else call.refuse()
    for each in one, other:
        run.branch(each.is_valid, partial(at, run, each.item, lambda _: None))
    return run.term(run.branch(one.is_valid & other.is_valid, keys_agree, lambda: ~one.is_valid & ~other.is_valid))


def _algorithm(call: Call, type_: Type, given: Operands, stretch: Stretch) -> Value:
    run, name, count = call.run, call.name, stretch.count
    match name, given:
        case "fill", [value]:
            item = convert(run, value, type_)
            stretch.overwrite(run, lambda _: item)
        case "iota", [first] if first.type is type_ and type_.kind == "integer" and type_.size >= INT.size:
            least = number_of(run, first)
            run.undefined_if(exceeds(run, least + count, lift(type_.high), "`iota` overflows"), "`iota` overflows")
            stretch.overwrite(run, lambda number: tidy(least + number))
        case "reverse", []:
            stretch.become(run, backwards(run, stretch.copied(run, type_)))
        case "sort" | "stable_sort", _:
            key = _key(call, type_, given, stretch)
            stretch.become(run, algorithms.in_order(run, stretch.items(run), key, False, name == "stable_sort"))
        case "min_element" | "max_element", _:
            key, items, number = _key(call, type_, given, stretch), stretch.items(run), integer("number")
            is_short = count.op == "const" and count.value <= LONGEST_SHORT
            numbers = Items(tuple(map(lift, range(count.value)))) if is_short else Span(ZERO, count, number, number)
            best = algorithms.least(
                run,
                numbers,
                lambda each: key(each._replace(value=item_at(items, run.term(each.value)))),
                name == "max_element",
                lambda: ZERO,
            )
            return advanced(run, stretch.begin, run.term(best))
        case "count" | "count_if" | "find" | "find_if" | "any_of" | "all_of" | "none_of", [wanted]:
            return _search(call, type_, wanted, stretch)
        case "lower_bound" | "upper_bound" | "binary_search", [wanted, *order] if wanted.type is type_ or (
            wanted.type.kind == type_.kind == "integer" and _holds_all(type_, wanted.type) and not order
        ):
            bound = partial(_bound, run, stretch, _key(call, type_, order, stretch), value_of(run, wanted))
            if name == "binary_search":
                return compared(run, "<", bound(False), bound(True))
            return advanced(run, stretch.begin, bound(name == "upper_bound"))
        case "accumulate", [start] if type_.kind in ("integer", "bool") and _holds_all(start.type, type_):
            return _sum(run, type_, start, stretch)
        case "erase.remove" | "erase.remove_if", [wanted] if stretch.direction > 0:
            kept = survivors(call, type_, wanted, stretch)
            # It would have written to any item, but not to the length, which the other argument reads.
            run.now.accesses += (Access((*stretch.start.container.site, run.unknown()), is_write=True),)
            return Removal(stretch.begin, count, kept)
        case _:
            call.refuse()
    return None


def _holds_all(wide: Type, narrow: Type) -> bool:
    return wide.size >= INT.size and wide.low <= narrow.low and narrow.high <= wide.high


def _key(call: Call, type_: Type, given: Operands, stretch: Stretch) -> algorithms.KeyOf:
    known, key = len(call.run.now.accesses), order_by(call, type_, given[0] if given else None)
    if any(each.site[0] is stretch.start.scope for each in call.run.now.accesses[known:]):
        call.run.refuse("a comparator that reads what is being sorted", "let it read a copy")
    return key


def _numbers(run: Run, stretch: Stretch, body: Body) -> None:
    traverse(run, Walk(ZERO, stretch.count, lambda number: number), body)


def _search(call: Call, type_: Type, wanted: Operand, stretch: Stretch) -> Value:
    run, name, begin = call.run, call.name, new(call.run, "first", stretch.begin)
    matches, numbers = matcher(call, wanted, name not in ("find", "count")), partial(_numbers, run, stretch)

    def iterator(number: Value) -> Value:
        return advanced(run, read(run, begin), run.term(number))

    def is_hit(number: Value) -> Term:
        hit = matches(Operand(followed(run, iterator(number)), type_, True))
        return ~hit if name == "all_of" else hit

    if name in ("count", "count_if"):
        return algorithms.total(run, numbers, lambda number: as_integer(is_hit(number)))
    if name in ("find", "find_if"):
        return algorithms.search(run, numbers, is_hit, iterator, lambda: iterator(stretch.count))
    return algorithms.search(run, numbers, is_hit, lambda _: lift(name == "any_of"), lambda: lift(name != "any_of"))


def _bound(run: Run, stretch: Stretch, key: algorithms.KeyOf, wanted: Value, is_upper: bool) -> Term:
    """How many items come before the bound. Halving finds that only if they all come first."""
    items, numbers, sought = stretch.items(run), partial(_numbers, run, stretch), key(Stream(wanted))

    def is_before(number: Value) -> Term:
        return comes_before(run, key(Stream(item_at(items, run.term(number)))), sought, lift(is_upper))

    count = run.term(algorithms.search(run, numbers, lambda k: ~is_before(k), lambda k: k, lambda: stretch.count))
    numbers(lambda k: run.undefined_if((run.term(k) > count) & is_before(k), "it searches what is not in order"))
    return count


def _sum(run: Run, type_: Type, start: Operand, stretch: Stretch) -> Value:
    items, total = stretch.items(run), new(run, "sum", value_of(run, start))

    def add(number: Value) -> None:
        item = number_of(run, Operand(item_at(items, run.term(number)), type_))
        assigned(run, Operand(item, start.type), total, start.type, "+")

    _numbers(run, stretch, add)
    return read(run, total)


def survivors(call: Call, type_: Type, wanted: Operand, stretch: Stretch) -> Listed:
    """The items that `remove` or `remove_if` keeps."""
    run, items, known = call.run, stretch.items(call.run), len(call.run.now.accesses)
    matches, kept = matcher(call, wanted, call.name.endswith("_if")), new(run, "kept", Items((), items.at))

    def visit(item: Value) -> Value:
        return run.branch(~matches(Operand(new(run, "item", item), type_, True)), lambda: append(run, kept, item))

    traverse(run, walk_of(run, items), lambda item: scoped(run, partial(visit, item)))
    if any(may_overlap(each.site, stretch.start.container.site) for each in run.now.accesses[known:]):
        run.refuse("removing by a test that reads the container itself", "copy what it reads to a variable first")
    return whole(run, kept)
