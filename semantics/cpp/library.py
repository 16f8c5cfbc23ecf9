"""The models of the standard library's types and plain functions. A call that fits no case here is refused.

Each model fails wherever the real call may throw or is undefined. Where the standard leaves an order open, the model
allows any. A vector is taken to move whenever it grows.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from semantics.cpp import keyed
from semantics.cpp.algorithms import Algorithms, are_alike
from semantics.cpp.calling import KeyFunction, Operands
from semantics.cpp.integers import COMPARISONS, arithmetic, compared
from semantics.cpp.keyed import Cursor, Key, aligned, are_equal, entry_of, key_in
from semantics.cpp.kinds import ADAPTORS, ARRAYS, BIT, ORDERS, SETS, TUPLES, VECTORS, holds_references
from semantics.cpp.memory import MOVABLE_ITEM, Location
from semantics.cpp.objects import (
    assign,
    bound,
    convert,
    element_of,
    is_map,
    member,
    members,
    numbers_in,
    order_of,
    parts_of,
    position_in,
    record,
    repeated,
    value_initialised,
)
from semantics.cpp.pointers import (
    Pointer,
    address_of,
    advanced,
    distance,
    element,
    followed,
    is_outside,
    item_kind,
    signed,
    with_range,
    with_target,
)
from semantics.cpp.runtime import Operand, Runtime
from semantics.cpp.signatures import is_known_constructor, is_known_function, is_known_member
from semantics.cpp.tree import BOOL, NUMBERS, Call, Type
from semantics.execution.heap import Addition, Stream, may_overlap
from semantics.execution.values import Atom, Items, Record, Value, merge
from semantics.library.containers import Listed, joined, length, listed, part, stream_of, with_first
from semantics.machine.linear import as_sum, divided, tidy
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, as_integer, equal, lift, precedes

LISTS = (*ARRAYS, *VECTORS, "std::initializer_list")
_ERROR_STREAM, _MANIPULATOR = Atom(), Atom()
_NAMES = {"std::cerr": _ERROR_STREAM, "std::clog": _ERROR_STREAM, "stderr": _ERROR_STREAM}
_NAMES |= dict.fromkeys(["std::endl", "std::flush", "std::ignore"], _MANIPULATOR)
_ENDINGS = {"__assert_fail": "an assertion fails", "throw": "it throws"}
_ENDINGS |= {name: f"it calls `{name}`" for name in ("exit", "_Exit", "abort", "terminate", "__builtin_trap")}
_ENDS = {"begin": (1, 0), "end": (1, 1), "rbegin": (-1, 0), "rend": (-1, 1)}
"""The direction, and whether it is past the last item."""
_PAST_THE_END = "an iterator leaves its set"
_BIT_COUNTS: dict[str, Callable[[int], int]] = {
    "__builtin_popcount": int.bit_count,
    "__builtin_ctz": lambda word: (word & -word).bit_length() - 1,
    "__builtin_clz": lambda word: 32 - word.bit_length(),
    "__lg": lambda word: word.bit_length() - 1,
}
"""Only of constants, such as the tiles."""
_ITERATORS = "pointer", "std::iterator"


def call(run: Runtime, made: Call, given: Operands, result: Type) -> Operand:
    model = _Library(run, made, result)
    types = [each.type for each in given]
    if not (
        is_known_member(types[0], model.name, types[1:])
        if made.is_member
        else made.name == "construct" or is_known_function(model.name, types)
    ):
        model.refuse(given)
    with nullcontext() if made.name == "operator()" else run.within_library():
        answer = model.member(*given) if made.is_member else model.free(given)
    if unused := [each for each in made.callbacks if each.members is None and each not in model.called]:
        run.refuse(f"a call of the library that may call `{unused[0].name}`")
    if isinstance(answer, Operand) and result.kind == BIT and answer.type.kind == "bool":
        return Operand(Pointer(1, answer.result), result)
    return answer._replace(type=result) if isinstance(answer, Operand) else Operand(answer, result)


def part_of(run: Runtime, whole: Operand, number: int) -> Operand:
    if whole.type.kind not in ARRAYS:
        return member(run, whole, list(members(whole.type))[number] if members(whole.type) else "")
    place = run.within(whole, lambda array: array.item(lift(number), item_kind(whole.type)))
    return Operand(place, whole.type.element, True)


class _Library(Algorithms):
    # Functions

    def free(self, given: Operands) -> Operand | Value:
        run, name, result, kinds = self.run, self.name, self.result, [each.type.kind for each in given]
        match name, given:
            case _, [] if name in _NAMES:
                return _NAMES[name]
            case _ if name in _ENDINGS:
                run.fail(_ENDINGS[name])
            case "__builtin_unreachable", []:
                run.undefined("it comes to `__builtin_unreachable`")
            case "__builtin_expect", [value, _]:
                return value
            case _, [bits] if name in _BIT_COUNTS and (word := run.number(bits)).op == "const":
                run.undefined_if(lift(word.value <= 0 and "popcount" not in name), f"`{name}` is given no bit")
                return lift(_BIT_COUNTS[name](word.value))
            case "construct", _:
                return self.constructed(result, given)
            case "make_pair" | "make_tuple" | "tie", _:
                return self.constructed(result, given)
            case "get", [whole] if self.call.number is not None:
                return part_of(run, whole, self.call.number)
            case "abs" | "labs" | "llabs", [number] if result.kind == "integer":
                term = run.number(number)
                return run.branch(
                    run.at_most(ZERO, term), lambda: term, lambda: arithmetic(run, "-", ZERO, term, result)
                )
            case "min" | "max", [one, other] if one.type is other.type:
                is_other = self.is_less(*((other, one) if name == "min" else (one, other)))
                return Operand(merge(is_other, run.place(other), run.place(one)), result, True)
            case "min" | "max", [items] if isinstance(contents := run.value(items), Items) and contents.values:
                best = contents.values[0]
                for each in contents.values[1:]:
                    pair = Operand(each, result), Operand(best, result)
                    best = merge(self.is_less(*(pair if name == "min" else pair[::-1])), each, best)
                return best
            case "swap", [one, other] if one.type is other.type:
                return self.swap(one, other)
            case "begin" | "end" | "rbegin" | "rend" | "size" | "ssize" | "empty", [container]:
                return self.member(container)
            case "memset", [target, byte, size] if kinds[0] == "pointer":
                return self.memset(target, run.number(byte), run.number(size))
            case "fprintf", [stream, text, *values] if run.value(stream) is _ERROR_STREAM:
                return self.printf(run.value(text), values)
            case _, [first, *rest] if kinds[0] in _ITERATORS:
                return self.on_iterator(first, rest)
            case _, [one, other] if name.startswith("operator"):
                return self.operator(one, other)
        return self.refuse(given)

    def swap(self, one: Operand, other: Operand) -> Value:
        type_ = BOOL if one.type.kind == BIT else one.type
        if holds_references(type_) or (one.type.kind == BIT and one.is_place):  # A bitset's would not be swapped.
            self.refuse([one])
        first = Operand(convert(self.run, one, type_), type_)
        assign(self.run, one, other)
        assign(self.run, other, first)
        return None

    def is_less(self, one: Operand, other: Operand) -> Term:
        left, right = aligned(numbers_in(self.run, one), numbers_in(self.run, other))
        return compared(self.run, "<", left[0], right[0]) if len(left) == 1 else precedes(left, right)

    def operator(self, one: Operand, other: Operand) -> Operand | Value:
        run, sign, kinds = self.run, self.sign, (one.type.kind, other.type.kind)
        if sign == "<<" and run.value(one) is _ERROR_STREAM:
            if not (kinds[1] in (*NUMBERS, "std::basic_string") or isinstance(run.value(other), str | Atom)):
                self.refuse([other])
            run.value(other)
            return one
        if sign in COMPARISONS and "std::__cmp_cat::__unspec" in kinds:
            gap = run.value(one if kinds[1].endswith("unspec") else other)
            if not isinstance(gap, Record):
                return self.refuse([one])
            is_less, is_greater = (run.term(each) for each in gap.values[:: 1 if kinds[1].endswith("unspec") else -1])
            return _by_sign(sign, is_less, is_greater)
        if sign not in (*COMPARISONS, "<=>") or not are_alike(one.type, other.type):
            return self.refuse([one])
        if sign in ("==", "!="):
            is_same = run.truth(self.equals(one, other))
            return is_same if sign == "==" else ~is_same
        return _by_sign(sign, self.is_less(one, other), self.is_less(other, one))

    def printf(self, text: Value, values: Operands) -> Operand:
        sizes = {"": 4, "l": 8, "ll": 8, "z": 8}
        marks = re.findall(r"%\d*(l{0,2}|z)([cdiu]|)", text.replace("%%", "")) if isinstance(text, str) else [("", "")]
        wanted = [sizes[size] if letter else 0 for size, letter in marks]
        if wanted != [each.type.size if each.type.kind == "integer" else -1 for each in values]:
            self.refuse()
        return self.unspecified()

    def memset(self, target: Operand, byte: Term, size: Term) -> Operand:
        run, type_ = self.run, target.type.element

        def pattern(inner: Type) -> Value:
            if inner.kind == "integer" or (inner.kind == "bool" and byte.value in (0, 1)):
                return lift(int.from_bytes(bytes([byte.value % 256]) * inner.size, signed=inner.low < 0))
            if inner.kind in ARRAYS[:2]:
                return repeated(run, inner, lift(inner.length), lambda: pattern(inner.element))
            if inner.kind in ("struct", "std::pair"):
                return record(inner, [pattern(each) for each in members(inner).values()])
            return self.refuse([Operand(None, inner)])

        def fill(start: Location, direction: int) -> Value:
            count, item = divided(signed(size), type_.size), pattern(type_)
            if start.is_item and direction:
                end = advanced(run, Pointer(1, start), count)
                return with_range(run, Pointer(1, start), end, partial(self.overlay, lambda _: item))
            run.undefined_if(~equal(count, 1), "`memset` leaves its object")
            run.write(start, item)
            return None

        if byte.op != "const" or type_.size < 1 or any(each % type_.size for each in as_sum(signed(size)).values()):
            self.refuse([target])
        with_target(run, run.value(target), fill)
        return self.unspecified()

    # Constructors

    def constructed(self, type_: Type, given: Operands) -> Value:
        run, kind, kinds = self.run, type_.kind, [each.type.kind for each in given]
        if not is_known_constructor(type_, [each.type for each in given]):
            self.refuse([Operand(None, type_)])
        if not given:
            return value_initialised(run, type_)
        if len(given) == 1 and given[0].type is type_:
            return run.value(given[0])
        if kind == "std::__cmp_cat::__unspec":
            return None
        if kind in TUPLES and len(given) == len(type_.arguments) and kinds != [kind]:
            return record(type_, [bound(run, *pair) for pair in zip(type_.arguments, given, strict=True)])
        if kind == "std::function":
            self.called += self.call.callbacks
        if kind in VECTORS and kinds[0] == "integer" and kinds[1:] != ["std::allocator"]:
            return self.copies(type_, self.count(given[0], type_), given[1:])
        if kind in VECTORS and kinds == ["std::initializer_list"] and isinstance(items := run.value(given[0]), Items):
            return Items(items.values, position_in(type_))
        if kind in VECTORS and len(given) == 2 and given[0].type is given[1].type and kinds[0] in _ITERATORS:
            return self.copied_range(type_, given[0], given[1])
        if kind in (*SETS, "std::priority_queue") and len(given) == 1:
            made = run.new("made", value_initialised(run, type_))
            if given[0].type is order_of(type_):
                run.write(made.field("order"), run.value(given[0]))
            elif (
                kind in SETS and kinds == ["std::initializer_list"] and isinstance(items := run.value(given[0]), Items)
            ):
                for each in items.values:
                    self.insert(made, type_, [Operand(each, given[0].type.element)])
            else:
                self.refuse(given)
            return run.read(made)
        if kind == "struct":
            chosen = [each for each in self.call.callbacks if each.owner is type_ and each.members is not None]
            if len(chosen) == 1 and len(given) <= len(chosen[0].parameters):
                return run.invoke(chosen[0], None, given).result
            if type_.is_aggregate and len(given) == len(type_.fields):
                return record(type_, [convert(run, each, f.type) for each, f in zip(given, type_.fields, strict=True)])
        return convert(run, given[0], type_) if len(given) == 1 else self.refuse(given)

    def copies(self, type_: Type, count: Term, given: Operands) -> Listed:
        def make() -> Value:
            return convert(self.run, given[0], type_.element) if given else value_initialised(self.run, type_.element)

        if len(given) > 1:
            self.refuse(given)
        return repeated(self.run, type_, count, make)

    def copied_range(self, type_: Type, first: Operand, last: Operand) -> Value:
        def copy(start: Location, count: Term, direction: int) -> Value:
            return listed(self.run, self.items(start, count, direction), position_in(type_))

        if _item_type(first.type) is not type_.element:
            self.refuse([first])
        return with_range(self.run, self.run.value(first), self.run.value(last), copy)

    # Members

    def member(self, owner: Operand, *given: Operand) -> Operand | Value:
        run, name, kind = self.run, self.name, owner.type.kind
        match name, given:
            case "operator()", _:
                [invoke] = self.invokers(owner) if kind not in ORDERS else self.run.refuse("calling this")
                return invoke(*given)
            case "operator=", [source] if kind in (*TUPLES, BIT):
                assign(run, owner, source)
                return owner
            case "operator=", [source] if _is_plainly_assigned(owner.type, source.type):
                assign(run, owner, Operand(self.constructed(owner.type, [source]), owner.type))
                return owner
            case "swap", [other]:
                return self.swap(owner, other)
            case "operator bool", [] if kind == BIT:
                return convert(run, owner, BOOL)
        if kind == "std::iterator":
            return self.on_iterator(owner, given)
        if kind in (*LISTS, *ADAPTORS, *SETS):
            model = self.of_set if kind in SETS else self.of_heap if kind == "std::priority_queue" else self.of_list
            answers: list[Operand] = []

            def on_each(container: Location) -> Value:
                with run.within_library(container.site):
                    answer = model(container, owner.type, given)
                answers.append(answer if isinstance(answer, Operand) else Operand(answer, self.result))
                return answers[-1].result

            result = run.within(owner, on_each)
            return answers[0]._replace(result=result)
        return self.operator(owner, *given) if len(given) == 1 and name.startswith("operator") else self.refuse([owner])

    def of_list(self, container: Location, type_: Type, given: Operands) -> Operand | Value:
        run, name, kinds = self.run, self.name, [each.type.kind for each in given]
        if type_.kind in ADAPTORS:
            taken = "pop_front" if type_.kind == "std::queue" else "pop_back"
            name = {"push": "push_back", "emplace": "emplace_back", "top": "back", "pop": taken}.get(name, name)
        if name in ("push_back", "emplace_back") or (name == "operator+=" and kinds == ["integer"]):
            return self.append(container, type_, self.constructed(type_.element, given))
        contents = run.contents(container)
        size = length(contents)

        def item(index: Term) -> Operand:
            return Operand(element(run, container, index, item_kind(type_)), element_of(type_), True)

        match name, given:
            case "operator[]", [index]:
                return item(run.number(index))
            case "at" | "test", [index]:
                run.raise_if(is_outside(run, container, run.number(index)), "`at` throws")
                return item(run.number(index))
            case "front" | "back", []:
                return item(ZERO if name == "front" else size - 1)
            case "size" | "ssize" | "length", []:
                return size
            case "empty", []:
                return compared(run, "<=", size, ZERO)
            case _, [] if name in _ENDS or name == "data":
                direction, is_past = _ENDS.get(name, (1, 0))
                if name == "data" or type_.kind in ("std::array", "std::initializer_list"):
                    may_be_null = compared(run, "<=", size, ZERO)
                    run.raise_if(may_be_null, "it takes the address of an empty container", is_stray=True)
                end = (size if is_past else ZERO) if direction > 0 else (lift(-1) if is_past else size - 1)
                return Pointer(direction, container.item(end, item_kind(type_)))
            case "set" | "reset", [index] if type_.kind == "std::bitset":
                run.write(item(run.number(index)).result, lift(name == "set"))
            case "reset", [] if type_.kind == "std::bitset":
                run.write(container, value_initialised(run, type_))
            case "fill", [value]:
                run.write(container, self.copies(type_, lift(type_.length), [value]))
            case "clear", []:
                run.write(container, value_initialised(run, type_))
            case "assign", _:
                known, contents_given = len(run.accesses), self.constructed(type_, given)
                if any(may_overlap(each.site, container.site) for each in run.accesses[known:]):
                    run.refuse("assigning a container from its own items")
                run.write(container, contents_given)
            case "reserve" | "shrink_to_fit", _:
                for each in given:
                    self.count(each, type_)
                run.write(container, run.read(container))
            case "resize", [count, *value]:
                self.resize(container, type_, self.count(count, type_), value)
            case "pop_back" | "pop_front", []:
                run.undefined_if(~run.at_most(ONE, size), "it pops from an empty container")
                ends, moved = ((ZERO, size - 1), size - 1) if name == "pop_back" else ((ONE, size), TRUE)
                run.write(container, part(self.whole(container), *ends), moved)
            case "push_front" | "emplace_front", _:
                first = self.constructed(type_.element, given)
                run.write(container, with_first(self.whole(container), first))
            case "erase", [position] if kinds == ["std::iterator"]:
                gone = distance(run, Pointer(1, container.item(ZERO, item_kind(type_))), run.value(position))
                item(gone)
                whole = self.whole(container)
                run.write(
                    container,
                    joined(part(whole, ZERO, gone), part(whole, gone + 1, size)),
                    TRUE if type_.kind == "std::deque" else gone,
                )
                return Pointer(1, container.item(gone, item_kind(type_)))
            case _:
                self.refuse([Operand(None, type_)])
        return self.unspecified()

    def append(self, container: Location, type_: Type, item: Value) -> Operand:
        def add(stream: Stream) -> None:
            self.run.write(container, joined(self.whole(container), listed(self.run, stream, position_in(type_))))

        self.run.add(Addition(container.site, True, Stream(item), add))
        return self.unspecified()

    def resize(self, container: Location, type_: Type, count: Term, value: Operands) -> None:
        whole = self.whole(container)

        def longer() -> Value:
            return joined(whole, self.copies(type_, tidy(count - length(whole)), value))

        grows = TRUE if length(whole) is ZERO else self.run.at_most(length(whole), count)
        self.run.write(container, self.run.branch(grows, longer, lambda: part(whole, ZERO, count)))

    # Iterators

    def on_iterator(self, owner: Operand, given: Operands) -> Operand | Value:
        run, name, sign, kinds = self.run, self.name, self.sign, [each.type.kind for each in given]
        it = run.value(owner)
        for each in it, *(run.value(other) for other in given if other.type.kind == "std::iterator"):
            run.each(each, lambda plain: keyed.require_current(run, plain) if isinstance(plain, Cursor) else None)
        match sign, given:
            case "*", []:
                return Operand(self.target(it), BOOL if self.result.kind == BIT else self.result, True)
            case "->", []:
                return address_of(run, self.target(it))
            case "[]", [index]:
                return Operand(followed(run, self.moved(it, run.number(index))), _item_type(owner.type), True)
            case "++" | "--", _:
                run.write(run.place(owner), self.moved(it, lift(1 if sign == "++" else -1)))
                return it if given else owner
            case "+=" | "-=" | "advance", [count]:
                run.write(run.place(owner), self.moved(it, run.number(count) * (-1 if sign == "-=" else 1)))
                return owner
            case "+" | "-" | "next" | "prev", _ if kinds in ([], ["integer"]):
                steps = run.number(given[0]) if given else ONE
                return self.moved(it, steps * (1 if sign in ("+", "next") else -1))
            case "-" | "distance", [other]:
                return distance(run, *((it, run.value(other)) if name == "distance" else (run.value(other), it)))
            case "==" | "!=", [other] if isinstance(it, Cursor) and isinstance(that := run.value(other), Cursor):
                is_same = self.is_same_entry(it, that)
                return is_same if sign == "==" else ~is_same
            case _, [other] if sign in (*COMPARISONS, "<=>"):
                gap = distance(run, it, run.value(other))
                if sign != "<=>":
                    return compared(run, sign, ZERO, gap)
                return _by_sign(sign, compared(run, "<", ZERO, gap), compared(run, ">", ZERO, gap))
            case "fill_n", [count, value]:
                self.name = self.sign = "fill"
                end = self.moved(it, run.larger(run.number(count), ZERO))
                self.on_iterator(owner, [Operand(end, owner.type), value])
                return end
            case _, [last, *rest] if last.type is owner.type:
                return with_range(run, it, run.value(last), partial(self.algorithm, _item_type(owner.type), rest))
        return self.refuse([owner])

    def target(self, it: Value) -> Value:
        def plain(each: Value) -> Value:
            if not isinstance(each, Cursor):
                return followed(self.run, each)
            self.run.undefined_if(~each.is_valid, "it uses the end of a set")
            return self.run.at(each.entry, lambda entry: entry.field("item"))

        return self.run.each(it, plain)

    def moved(self, it: Value, count: Term) -> Value:
        def plain(each: Value) -> Value:
            if not isinstance(each, Cursor):
                return advanced(self.run, each, count)
            if (steps := tidy(count)) not in (ONE, lift(-1)) or not each.direction:
                self.refuse()
            return self.run.at(each.container, lambda container: self.neighbour(container, each, steps.value))

        return self.run.each(it, plain)

    def neighbour(self, container: Location, it: Cursor, step: int) -> Value:
        run, way = self.run, it.direction * step

        def from_entry() -> Value:
            own = key_in(run.read(it.entry))
            return keyed.nearest(
                run, container, way, lambda key: precedes(*(aligned(own, key) if way > 0 else aligned(key, own)))
            )

        def from_end() -> Value:
            return keyed.nearest(run, container, way, lambda _: TRUE) if step < 0 else run.undefined(_PAST_THE_END)

        found = run.branch(it.is_valid, from_entry, from_end)
        assert isinstance(found, Cursor)
        run.undefined_if(~found.is_valid if step < 0 else FALSE, _PAST_THE_END)
        return keyed.pointing(run, found, it.direction)

    def is_same_entry(self, one: Cursor, other: Cursor) -> Term:
        run = self.run
        if one.container != other.container:
            self.refuse()

        def keys_agree() -> Value:
            return are_equal(run, key_in(run.read(one.entry)), key_in(run.read(other.entry)))

        for each in one, other:
            run.branch(each.is_valid, partial(run.read, each.entry), lambda: None)
        return run.term(run.branch(one.is_valid & other.is_valid, keys_agree, lambda: ~one.is_valid & ~other.is_valid))

    # Sets, maps and heaps

    def keys_of(self, container: Location, type_: Type) -> tuple[KeyFunction, KeyFunction]:
        """From a key as the file has it, and from an item."""
        key = self.key_function(type_.element, Operand(container.field("order"), order_of(type_), True))

        def of_item(items: Stream) -> Key:
            assert isinstance(items.value, Record)
            return key(items._replace(value=items.value["first"]))

        return key, of_item if is_map(type_) else key

    def insert(self, container: Location, type_: Type, given: Operands) -> Operand:
        run, (_, of_item) = self.run, self.keys_of(container, type_)
        if not is_map(type_):
            item = self.constructed(type_.element, given)
        else:
            parts = list(parts_of(run, given[0])) if len(given) == 1 and given[0].type.kind == "std::pair" else given
            values = [convert(run, *pair) for pair in zip(parts, type_.arguments[:2], strict=False)]
            item = Record(("first", "second"), tuple(values)) if len(parts) == 2 else self.refuse(given)

        def add(stream: Stream) -> None:
            keyed.require_same_order(run, container, of_item)
            keyed.insert(run, container, type_, stream)

        run.add(Addition(container.field("grid").site, True, Stream(entry_of(of_item(Stream(item)), item)), add))
        return self.unspecified()

    def of_set(self, container: Location, type_: Type, given: Operands) -> Operand | Value:
        run, name, kinds = self.run, self.name, [each.type.kind for each in given]
        is_ordered = "unordered" not in type_.kind
        match name, given:
            case "insert" | "emplace", [_, *_] if not {"std::iterator", "std::initializer_list"} & set(kinds):
                return self.insert(container, type_, given)
            case "clear", []:
                empty = value_initialised(run, type_)
                assert isinstance(empty, Record)
                run.write(container, empty.replaced("order", run.read(container.field("order"))))
                return None
            case "empty", []:
                return ~keyed.nearest(run, container, 1, lambda _: TRUE).is_valid
            case "size" | "ssize", []:
                return sum((length(listed(run, each)) for each in keyed.entries(run, container)), ZERO)
            case _, [] if name in _ENDS and (is_ordered or name == "end"):
                direction, is_past = _ENDS[name]
                found = keyed.nearest(run, container, direction, lambda _: lift(not is_past))
                return keyed.pointing(run, found, direction * is_ordered)
            case "erase", [position] if kinds == ["std::iterator"]:
                keyed.erase(run, container, self.own_key(container, run.value(position)))
                return self.unspecified()
            case _, [wanted] if wanted.type is type_.element:
                of_key, of_item = self.keys_of(container, type_)
                keyed.require_same_order(run, container, of_item)
                return self.by_key_of(container, type_, wanted, of_key(Stream(run.value(wanted))))
        return self.refuse([Operand(None, type_)])

    def own_key(self, container: Location, it: Value) -> Key:
        def plain(each: Value) -> Value:
            if not isinstance(each, Cursor) or each.container != container:
                self.run.undefined("an iterator may be of another set")
            self.run.undefined_if(~each.is_valid, "it uses the end of a set")
            return key_in(self.run.read(each.entry))

        return key_in(entry_of(self.run.each(it, plain), None))  # type: ignore[arg-type]

    def by_key_of(self, container: Location, type_: Type, wanted: Operand, key: Key) -> Operand | Value:
        run, name = self.run, self.name
        found = keyed.find(run, container, key)
        match name:
            case "count" | "contains":
                return found.is_valid
            case "find":
                return keyed.pointing(run, found, int("unordered" not in type_.kind))
            case "erase":
                keyed.erase(run, container, key)
                return as_integer(found.is_valid)
            case "lower_bound" | "upper_bound":
                return keyed.nearest(run, container, 1, lambda own: precedes(*aligned(key, own), lift("lower" in name)))
            case "at":
                run.raise_if(~found.is_valid, "`at` throws")
            case "operator[]":

                def add() -> None:
                    item = Record(("first", "second"), (run.value(wanted), value_initialised(run, type_.arguments[1])))
                    keyed.insert(run, container, type_, Stream(entry_of(key, item)))

                run.branch(found.is_valid, lambda: None, add)
                found = keyed.find(run, container, key)
            case _:
                return self.refuse([Operand(None, type_)])
        return Operand(run.at(found.entry, lambda entry: entry.field("item").field("second")), self.result, True)

    def of_heap(self, container: Location, type_: Type, given: Operands) -> Operand | Value:
        """It is a list of entries in order of key, with the top at the back."""
        run, table = self.run, container.field("table")

        def in_order(key: KeyFunction) -> Listed:
            old = self.whole(table)
            entry = (stream := stream_of(run, old)).value
            if isinstance(entry, Record) and (self.called or order_of(type_).kind not in ORDERS):
                keyed.require_same_key(run, key(stream._replace(value=entry["item"])), key_in(entry))
            return old

        def add(key: KeyFunction, stream: Stream) -> None:
            if length(old := in_order(key)) is not ZERO or not stream.axes:
                stream = stream_of(run, joined(old, listed(run, stream, old.at)))
            run.write(table, listed(run, stream._replace(order=key_in(stream.value)), old.at))

        match self.name:
            case "push" | "emplace":
                key, item = self.keys_of(container, type_)[0], self.constructed(type_.element, given)
                run.add(Addition(table.site, True, Stream(entry_of(key(Stream(item)), item)), partial(add, key)))
                return None
            case "top":
                place = element(run, table, length(run.contents(table)) - 1, MOVABLE_ITEM)
                return Operand(place.field("item"), type_.element, True)
            case "pop":
                old = in_order(self.keys_of(container, type_)[0])
                run.undefined_if(~run.at_most(ONE, length(old)), "it pops from an empty container")
                run.write(table, part(old, ZERO, length(old) - 1))
                return None
        return self.of_list(table, type_, given) if self.name in ("size", "empty") else self.refuse(given)


def _is_plainly_assigned(target: Type, source: Type) -> bool:
    """Whether that is as good as making a new object of the source."""
    if target.kind in (*VECTORS, *SETS) and source is not target:
        has_order = target.kind in SETS and order_of(target).kind not in ORDERS
        return source.kind in ("std::initializer_list", "pointer") and not has_order
    return target.kind != "std::initializer_list"


def _by_sign(sign: str, is_less: Term, is_greater: Term) -> Value:
    answers: dict[str, Value] = {"<": is_less, ">": is_greater, "<=": ~is_greater, ">=": ~is_less}
    answers |= {"==": ~is_less & ~is_greater, "!=": is_less | is_greater}
    return answers.get(sign, Record(("is_less", "is_greater"), (is_less, is_greater)))


def _item_type(iterator: Type) -> Type:
    if iterator.kind == "pointer" or (iterator.arguments and "_Deque" in iterator.spelling.partition("<")[0]):
        return iterator.element
    return _item_type(iterator.element) if iterator.arguments and iterator.element.kind in _ITERATORS else BOOL
