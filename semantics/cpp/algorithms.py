"""The models of the standard library's algorithms, on ranges of arrays and vectors."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from semantics.cpp.calling import LibraryCall, Operands
from semantics.cpp.keyed import aligned, are_equal
from semantics.cpp.kinds import TUPLES
from semantics.cpp.memory import FIXED_ITEM, Location
from semantics.cpp.objects import convert, numbers_in
from semantics.cpp.pointers import (
    Pointer,
    advanced,
    followed,
)
from semantics.cpp.runtime import Operand
from semantics.cpp.tree import BOOL, INT, NUMBERS, Type
from semantics.execution.branching import Exit
from semantics.execution.heap import Stream
from semantics.execution.loops import Locals, Walk, traverse
from semantics.execution.values import LONGEST_SHORT, Items, Value, merge
from semantics.library.containers import Listed, item_at, length, listed, part, stream_of
from semantics.machine.linear import as_sum, tidy
from semantics.machine.terms import FALSE, ZERO, Term, ite, lift, precedes

_SEARCHES = "find", "find_if", "any_of", "all_of", "none_of"
_SORTS = "sort", "stable_sort", "min_element", "max_element"


class Algorithms(LibraryCall):
    def whole(self, container: Location) -> Listed:
        self.run.read(container)
        return self.run.contents(container)

    def items(self, start: Location, count: Term, direction: int) -> Stream:
        low = start.indices[-1] if direction > 0 else tidy(start.indices[-1] - count + 1)
        stream = stream_of(self.run, part(self.whole(start.container), low, tidy(low + count)))
        return stream._replace(order=tuple(tidy(each * direction) for each in stream.order))

    def overlay(self, item: Callable[[Term], Value], start: Location, count: Term, direction: int) -> Value:
        """Write the item for each number below the count."""
        run, old = self.run, self.whole(start.container)

        def at(index: Term, before: Value) -> Value:
            number = tidy((index - start.indices[-1]) * direction)
            is_hit = run.at_most(ZERO, number) & run.at_most(number + 1, count)
            return before if is_hit is FALSE else merge(is_hit, item(number), before)

        if isinstance(old, Items):
            new: Listed = Items(tuple(at(lift(k), each) for k, each in enumerate(old.values)), old.at)
        elif as_sum(count) == as_sum(length(old)):
            new = replace(old, item=item(tidy((old.at - old.start - start.indices[-1]) * direction)))
        else:
            new = replace(old, item=at(old.at - old.start, old.item))
        run.write(start.container, new)
        return None

    def rearrange(self, stream: Stream, start: Location, count: Term, direction: int) -> Value:
        run, old = self.run, self.run.contents(start.container)
        if start.route[-1] != FIXED_ITEM and as_sum(count) == as_sum(length(old)):
            order = tuple(tidy(each * direction) for each in stream.order)
            run.write(start.container, listed(run, stream._replace(order=order), old.at))
            return None
        new = listed(run, stream, old.at)
        return self.overlay(lambda number: item_at(new, number), start, count, direction)

    def algorithm(self, type_: Type, given: Operands, start: Location, count: Term, direction: int) -> Value:
        run, where = self.run, (start, count, direction)
        match self.name, given:
            case "fill", [value]:
                item = convert(run, value, type_)
                return self.overlay(lambda _: item, *where)
            case "iota", [first] if first.type is type_ and type_.kind == "integer" and type_.size >= INT.size:
                least = run.number(first)
                run.undefined_if(run.exceeds(least + count, lift(type_.high), "`iota` overflows"), "`iota` overflows")
                return self.overlay(lambda number: tidy(least + number), *where)
            case "reverse", []:
                if isinstance(old := self.whole(start.container), Items):
                    return self.overlay(lambda k: item_at(old, start.indices[-1] + (count - 1 - k) * direction), *where)
                items = self.items(*where)
                return self.rearrange(items._replace(order=tuple(tidy(-each) for each in items.order)), *where)
            case _, [] | [_] if self.name in _SORTS:
                return self.by_key(type_, given, *where)
            case "count", [wanted] if count.op == "const" and count.value <= LONGEST_SHORT:
                places = [followed(run, advanced(run, Pointer(direction, start), lift(k))) for k in range(count.value)]
                return sum((run.number(self.equals(Operand(each, type_, True), wanted)) for each in places), ZERO)
            case _, [test] if self.name in _SEARCHES:
                return self.search(type_, test, *where)
        return self.refuse()

    def by_key(self, type_: Type, given: Operands, start: Location, count: Term, direction: int) -> Value:
        run, known = self.run, len(self.run.accesses)
        key = self.key_function(type_, given[0] if given else None)
        if any(each.site[0] is start.scope for each in run.accesses[known:]):
            run.refuse("a comparator that reads what is being sorted")
        if self.name.endswith("element") and count.op == "const" and 0 < count.value <= LONGEST_SHORT:
            whole, best = self.whole(start.container), ZERO
            least, *others = (
                key(Stream(item_at(whole, start.indices[-1] + k * direction))) for k in range(count.value)
            )
            for number, other in enumerate(others, 1):
                new, held = aligned(other, least)
                is_better = precedes(new, held) if self.name == "min_element" else precedes(held, new)
                best, least = ite(is_better, number, best), tuple(map(partial(ite, is_better), new, held))
            return advanced(run, Pointer(direction, start), best)
        if self.name.endswith("element"):
            axis = run.new_axis(ZERO, count)
            place = start.container.item(start.indices[-1] + axis.variable * direction, start.route[-1])
            items = Stream(item_at(self.whole(start.container), place.indices[-1]), (axis,))
            order = [tidy(each if self.name == "min_element" else -each) for each in key(items)]
            found, point = run.first(items._replace(order=(*order, axis.variable)))
            return advanced(run, Pointer(direction, start), ite(found, point[axis.variable], ZERO))
        if isinstance(old := self.whole(start.container), Items) and count.op == start.indices[-1].op == "const":
            values = [item_at(old, start.indices[-1] + k * direction) for k in range(count.value)]
            keys = [tuple(each.value if each.op == "const" else None for each in key(Stream(v))) for v in values]
            if all(None not in each for each in keys) and (len(set(keys)) == len(keys) or self.name == "stable_sort"):
                ordered = Items(tuple(values[k] for k in sorted(range(len(keys)), key=keys.__getitem__)), old.at)
                return self.overlay(lambda number: item_at(ordered, number), start, count, direction)
        items = self.items(start, count, direction)
        order = [*key(items), *(items.order if self.name == "stable_sort" else ())]
        return self.rearrange(items._replace(order=tuple(order)), start, count, direction)

    def search(self, type_: Type, test: Operand, start: Location, count: Term, direction: int) -> Value:
        run, name = self.run, self.name
        [predicate, *others] = [partial(self.equals, test)] if name == "find" else self.invokers(test)
        if others:
            run.refuse("this predicate")
        begin = run.new("first", Pointer(direction, start))

        def visit(done: Exit, number: Value) -> None:
            it = advanced(run, run.read(begin), run.term(number))
            is_hit = run.term(run.scoped(lambda: self.holds(predicate(Operand(followed(run, it), type_, True)))))
            answer = it if name.startswith("find") else lift(name == "any_of")
            run.branch(~is_hit if name == "all_of" else is_hit, lambda: run.leave(done, answer), lambda: None)

        def rounds(done: Exit) -> Value:
            traverse(run, Walk(ZERO, count, lambda number: number), partial(visit, done), Locals())
            return advanced(run, run.read(begin), count) if name.startswith("find") else lift(name != "any_of")

        return run.with_exit(rounds)

    def equals(self, one: Operand, other: Operand) -> Operand:
        if not are_alike(one.type, other.type):
            self.refuse([one])
        return Operand(are_equal(self.run, numbers_in(self.run, one), numbers_in(self.run, other)), BOOL)


def are_alike(one: Type, other: Type) -> bool:
    """Whether comparing them converts no number to another."""
    one, other = one.referent, other.referent
    if one.kind in TUPLES and one.kind == other.kind and len(one.arguments) == len(other.arguments):
        return all(map(are_alike, one.arguments, other.arguments))
    return one is other or all(each.kind in NUMBERS and (each.low < 0 or each.size < INT.size) for each in (one, other))
