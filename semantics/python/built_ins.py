"""The built-in functions, and the methods of containers. A call that fits no case here is refused."""

import ast
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from semantics.execution.bounds import at_most
from semantics.execution.memory import add, read, write
from semantics.execution.run import Run
from semantics.execution.state import Stream
from semantics.execution.store import Place
from semantics.execution.values import NOTHING, UNKNOWN, Items, Listed, Value, with_field
from semantics.library import algorithms, maps, sequences
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, any_of, as_integer, equal, ite, lift
from semantics.python import containers
from semantics.python.advice import instead_of
from semantics.python.calls import call_back, send
from semantics.python.containers import add_item, as_heap, machine_sized, natural_order, require_modest
from semantics.python.exceptions import straying, throw, throw_if
from semantics.python.floats import Float, holds_float, parsed, ranked
from semantics.python.iteration import collect, filled, for_each, has_any, lazy, unpack
from semantics.python.objects import (
    BYTES,
    DEQUE,
    DICT,
    ITERATOR,
    LIST,
    SEQUENCES,
    SET,
    VIEW,
    BuiltIn,
    Class,
    Coroutine,
    Function,
    Keywords,
    Kind,
    Library,
    Named,
    Range,
    Slice,
    Text,
    allocate,
    kind_of,
)
from semantics.python.operators import arithmetic, is_less, is_same, number, truth
from semantics.python.printing import show
from semantics.python.subscripts import as_item, between, clamped, remove_at, size_of, subscript

_CONTAINERS = {"list": LIST, "set": SET, "collections.deque": DEQUE}
_NOT_FOUND = "`index` or `remove` finds nothing"
_KEYWORDS = {
    **dict.fromkeys(["min", "max"], ("key", "default")),
    **dict.fromkeys(["sorted", "sort"], ("key", "reverse")),
    "enumerate": ("start",),
    "zip": ("strict",),
    "itertools.product": ("repeat",),
    "print": ("file", "sep", "end", "flush"),
}
FUNCTIONS = frozenset(
    """abs all any bool bytearray dict divmod enumerate filter float int iter len list map max min next print range
    reversed set sorted sum tuple zip collections.defaultdict collections.deque itertools.product sys.setrecursionlimit
    sys.stderr.write sys.stderr.flush sys.stdout.write sys.stdout.flush bisect.bisect bisect.bisect_left
    bisect.bisect_right bisect.insort heapq.heapify heapq.heappop heapq.heappush""".split()
)
CONSTANTS: dict[str, Value] = {"math.inf": Float(math.inf), "sys.maxsize": lift((1 << 63) - 1)}
INERT = frozenset(
    "bisect collections heapq itertools math sys sys.stderr sys.stdout sys.stdin sys.stdin.readline".split()
)
"""What may be named, and not called."""
METHODS = {
    LIST: frozenset("append clear copy count extend index insert pop remove reverse sort".split()),
    DEQUE: frozenset("append appendleft clear count extend index pop popleft remove reverse".split()),
    BYTES: frozenset("append clear copy count find index pop reverse rfind rindex".split()),
    SET: frozenset("add clear copy discard pop remove update".split()),
    DICT: frozenset("clear copy get items keys pop setdefault update values".split()),
}


def call_function(run: Run, name: str, arguments: list[Value], keywords: Keywords) -> Value:
    if name == "dict" and keywords and not arguments:
        return dictionary(run, tuple(keywords.items()))
    _require_known(run, name, keywords)
    match name, arguments:
        case "bool" | "int", []:
            return ZERO
        case "bool", [value]:
            return truth(run, value)
        case "float", [str(text)]:
            return parsed(run, text)
        case "int", [Float(bound)] if math.isfinite(bound):
            return lift(int(bound))
        case "int", [value]:
            return number(run, value)
        case "abs", [value]:
            term = number(run, value)
            return ite(at_most(run, ZERO, term), term, -term)
        case "divmod", [left, right]:
            return arithmetic(run, left, right, ast.FloorDiv()), arithmetic(run, left, right, ast.Mod())
        case "len", [value]:
            return run.each(value, lambda plain: _len(run, plain))
        case "range", [_] | [_, _] | [_, _, _]:
            return _range(run, [tidy(number(run, each)) for each in arguments])
        case "min" | "max", [value]:
            return _extreme(run, name, value, keywords)
        case "min" | "max", [_, _, *_] if "default" not in keywords:
            return _extreme(run, name, tuple(arguments), keywords)
        case "any", [items]:
            return has_any(run, items, lambda item: truth(run, item))
        case "all", [items]:
            return ~has_any(run, items, lambda item: ~truth(run, item))
        case "next", [Coroutine() as coroutine]:
            return send(run, name, [coroutine, None], {})
        case "next", [iterator, *default] if kind_of(iterator) == ITERATOR and len(default) < 2:
            missing = (lambda: default[0]) if default else lambda: throw(run, StopIteration, "`next` finds nothing")
            return algorithms.search(run, partial(for_each, run, iterator), lambda _: TRUE, lambda item: item, missing)
        case "sum", [items, *start] if len(start) < 2:
            first = number(run, start[0], none_raises=False) if start else ZERO
            return algorithms.total(run, partial(for_each, run, items), partial(number, run), first)
        case "sorted", [items]:
            return allocate(run, LIST, _sorted(run, filled(run, LIST, items), keywords))
        case _, [] | [_] if name in _CONTAINERS:
            return filled(run, _CONTAINERS[name], *arguments)
        case "bytearray", [Term() as count]:
            run.raise_if(~at_most(run, ZERO, number(run, count)), "a bytearray has a negative length")
            return arithmetic(run, allocate(run, BYTES, Items((ZERO,))), count, ast.Mult())
        case "bytearray", [] | [Place() | Range() | tuple()]:
            made = containers.new(run, BYTES)
            for items in arguments:
                for_each(run, items, lambda item: add_item(run, made, as_item(run, made, item)))
            return made
        case "dict", [] | [_]:
            return dictionary(run, *arguments or [()])
        case "dict.fromkeys", [keys, *given] if len(given) < 2:
            made, depth, value = containers.new(run, DICT), len(run.now.path), [*given, None][0]
            for_each(run, keys, lambda key: containers.set_entry(run, made, key, value, len(run.now.path) == depth))
            return made
        case "collections.defaultdict", [BuiltIn() | Function() as factory]:
            return allocate(run, DICT, containers.empty(DICT, factory))
        case _, [items, wanted] if name.startswith("bisect.") and kind_of(items) is LIST:
            position = straying(run, partial(_bisect, run, items, wanted, is_left=name == "bisect.bisect_left"))
            return _method(run, "insert", items, [position, wanted], {}) if name == "bisect.insort" else position
        case "tuple", [items] if isinstance(contents := collect(run, items), Items):
            return contents.values
        case "iter", [source]:
            return run.each(source, lambda plain: plain if kind_of(plain) == ITERATOR else lazy(run, name, [plain]))
        case "reversed", [source] if isinstance(source, tuple | Range) or kind_of(source) in SEQUENCES:
            return lazy(run, name, [source])
        case "enumerate", [source, *start] if len(start) + len(keywords) < 2:
            return lazy(run, name, [source], number(run, [*start, *keywords.values(), ZERO][0]))
        case "zip", [_, *_] if truth(run, keywords.get("strict")) is FALSE:
            return lazy(run, name, arguments)
        case "zip", [first, *others] if all(
            isinstance(each, tuple | Range) or kind_of(each) == LIST for each in arguments
        ):
            # Python raises only once the shortest has ended.
            differ = any_of(~equal(size_of(run, first), size_of(run, each)) for each in others)
            run.raise_if(differ, "`zip` is given lists of different lengths", is_stray=True)
            return lazy(run, name, arguments)
        case "map" | "filter", [function, source]:
            return lazy(run, name, [source], function)
        case "itertools.product", _ if (times := number(run, keywords.get("repeat", ONE))) in (ONE, lift(2), lift(3)):
            for each in arguments:
                require_modest(run, size_of(run, each) if isinstance(each, Range) else ZERO)
            pools = [each if isinstance(each, tuple | Range) else filled(run, LIST, each) for each in arguments]
            return lazy(run, "product", pools * times.value)
        case "print", _ if keywords.get("file") in (None, Library("sys.stdout"), Library("sys.stderr")):
            if not all(isinstance(keywords.get(each), str | Text | None) for each in ("sep", "end")):
                run.refuse("this call of `print`", "give plain text as `sep` and `end`")
            truth(run, keywords.get("flush"))
            show(run, *arguments, keywords.get("sep"), keywords.get("end"))
            run.note_output(keywords.get("file") != Library("sys.stderr"))
            return None
        case "sys.stderr.write" | "sys.stdout.write", [str() | Text() as text]:
            show(run, text)
            run.note_output(name == "sys.stdout.write")
            return Library(f"the result of {name}")
        case "sys.stderr.flush" | "sys.stdout.flush", []:
            return None
        case "heapq.heappush" | "heapq.heappop" | "heapq.heapify", [heap, *rest]:
            return run.each(heap, lambda plain: _on_heap(run, name, plain, rest))
        case "sys.setrecursionlimit", [Term(op="const", value=limit)] if 1000 <= limit < 1 << 31:
            return None
    run.refuse(f"this call of `{name}`", instead_of(name))


def call_method(run: Run, name: str, arguments: list[Value], keywords: Keywords) -> Value:
    """The first argument is its object."""
    if name == "update" and keywords and [kind_of(each) for each in arguments] == [DICT]:
        arguments, keywords = [*arguments, tuple(keywords.items())], {}
    _require_known(run, name, keywords)
    return run.each(arguments[0], lambda owner: _method(run, name, owner, arguments[1:], keywords))


def _method(run: Run, name: str, container: Value, arguments: list[Value], keywords: Keywords) -> Value:
    match name, arguments:
        case "index", [wanted]:
            return _index(run, container, as_item(run, container, wanted))
        case "index" | "rindex" | "find" | "rfind", [wanted, *ends] if len(ends) < 3 and None not in ends:
            wanted, positions = as_item(run, container, wanted), _positions(run, container, ends, name[0] == "r")
            missing = (lambda: lift(-1)) if name.endswith("find") else partial(throw, run, ValueError, _NOT_FOUND)
            return _first(run, positions, lambda k: is_same(run, subscript(run, container, k), wanted), missing)
        case "count", [wanted, *ends] if len(ends) < (3 if kind_of(container) is BYTES else 1):
            items = subscript(run, container, Slice(ends[0], [*ends, None][1], None)) if ends else container
            wanted, each = as_item(run, container, wanted), partial(for_each, run, items)
            return algorithms.total(run, each, lambda item: as_integer(is_same(run, item, wanted)))
    if not (isinstance(container, Place) and isinstance(kind := kind_of(container), Kind)):
        run.refuse(f"this call of `{name}`", instead_of(name))
    match name, arguments:
        case "append" | "add", [item]:
            add_item(run, container, as_item(run, container, item))
        case "update", [pairs] if kind is DICT:
            _enter_all(run, container, pairs)
        case "setdefault", [key, *default] if len(default) < 2:
            is_missing = ~containers.has_key(run, container, key)
            run.branch(is_missing, partial(containers.set_entry, run, container, key, [*default, None][0]))
            return containers.look_up(run, container, key)
        case "extend" | "update", [items]:
            for_each(run, items, partial(add_item, run, container))
        case "appendleft", [item]:
            sequences.insert(run, container, ZERO, item)
        case "insert", [index, item]:
            position = clamped(run, machine_sized(run, number(run, index)), sequences.size(run, container))
            sequences.insert(run, container, position, item)
        case "pop", [key, *default] if kind is DICT and len(default) < 2:
            return containers.take(run, container, key, default)
        case "pop", [] if kind is SET:
            missing = partial(throw, run, KeyError, "it pops from an empty set")
            member = algorithms.search(run, partial(for_each, run, container), lambda _: TRUE, lambda x: x, missing)
            _method(run, "discard", container, [member], {})
            return member
        case "pop", [] if kind is not DICT:
            return remove_at(run, container, lift(-1))
        case "pop", [index] if kind not in (DEQUE, SET):
            if IndexError in run.now.context.exits:  # A vast index raises another error.
                machine_sized(run, number(run, index))
            return remove_at(run, container, index)
        case "popleft", []:
            return remove_at(run, container, ZERO)
        case "remove" | "discard", [item] if kind is SET:
            if name == "remove":
                throw_if(run, ~containers.has_key(run, container, item), KeyError, "it removes what is not in the set")
            run.each(item, lambda member: maps.erase(run, container, containers.key_of(run, member)))
        case "remove", [item]:
            remove_at(run, container, _index(run, container, item))
        case "clear", []:
            factory = read(run, container.field(containers.FACTORY)) if kind is DICT else None
            write(run, container, containers.empty(kind, factory), moves=TRUE)
        case "copy", []:
            return allocate(run, kind, run.each(read(run, container), run.require_set))
        case "reverse", []:
            write(run, container, sequences.backwards(run, sequences.whole(run, container)), moves=TRUE)
        case "sort", []:
            copy = allocate(run, kind, sequences.whole(run, container))
            write(run, container, UNKNOWN)  # Python empties the list meanwhile, which a key could see.
            ordered = _sorted(run, copy, keywords)
            if read(run, container) is not UNKNOWN:
                run.refuse("a key that changes the list", "use `sorted`")
            write(run, container, ordered, moves=TRUE)
        case "get", [key, *default] if len(default) < 2:
            return containers.look_up(run, container, key, default or [None])
        case "keys" | "values" | "items", []:
            return lazy(run, name, [container], wrapper=VIEW)
        case _:
            run.refuse(f"this call of `{name}`", instead_of(name))
    return None


def updated(run: Run, old: Value, operand: Value, op: ast.operator) -> Value:
    """As by `+=`, which changes a list in place."""

    def plain(left: Value) -> Value:
        if not isinstance(left, Place) or isinstance(kind_of(left), Class):
            return arithmetic(run, left, operand, op)
        is_union = isinstance(op, ast.BitOr) and kind_of(left) is kind_of(operand) is SET
        if not is_union and (kind_of(left) not in (LIST, DEQUE) or not isinstance(op, ast.Add)):
            run.refuse("this operator on a container", "call a method, such as `append` or `update`")
        run.note_intricate()
        _method(run, "extend", left, [operand], {})
        return left

    return run.each(old, plain)


def dictionary(run: Run, pairs: Value) -> Place:
    _enter_all(run, made := containers.new(run, DICT), pairs, depth=len(run.now.path))
    return made


def _enter_all(run: Run, container: Place, source: Value, depth: int = 0) -> None:
    """The depth is the length of the path on which the dict was made."""

    def enter(pair: Value) -> None:
        key, value = unpack(run, pair, 2)
        containers.set_entry(run, container, key, value, is_literal=len(run.now.path) == depth)

    def plain(pairs: Value) -> None:
        if isinstance(kind_of(pairs), Class) or isinstance(pairs, Named):  # It may have a method `keys`.
            run.refuse("making a dict of this", "give a dict, or a list of pairs")
        if not (isinstance(pairs, Place) and kind_of(pairs) is DICT):
            return for_each(run, pairs, enter)
        factory = read(run, container.field(containers.FACTORY))
        if read(run, container) == containers.empty(DICT, factory):  # The copy keeps the form of its keys.
            copy = run.each(read(run, pairs), lambda held: with_field(held, containers.FACTORY, factory))
            return write(run, container, copy, moves=TRUE)
        return for_each(run, pairs, lambda key: enter((key, containers.look_up(run, pairs, key))))

    run.each(source, plain)


def _on_heap(run: Run, name: str, heap: Value, arguments: list[Value]) -> Value:
    """Equal items cannot be told apart, so a heap is as good as a sorted list."""

    def push(stream: Stream) -> None:
        algorithms.push(run, as_heap(run, place), stream, natural_order(run), is_stable=True)

    place = (
        heap
        if isinstance(heap, Place) and kind_of(heap) is LIST
        else run.refuse(f"this call of `{name}`", instead_of(name))
    )
    match name, arguments:
        case "heapq.heappush", [item]:
            add(run, place, Stream(item), push, is_ordered=True)
        case "heapq.heapify", []:
            ordered = algorithms.in_order(run, sequences.whole(run, place), natural_order(run), False, is_stable=True)
            containers.hold_as_heap(run, place, ordered)
        case "heapq.heappop", []:
            waiting = as_heap(run, place)
            throw_if(run, sequences.size(run, waiting) < 1, IndexError, "it pops from an empty heap")
            return sequences.remove(run, waiting, ZERO)
        case _:
            run.refuse(f"this call of `{name}`", instead_of(name))
    return None


def _require_known(run: Run, name: str, keywords: Keywords) -> None:
    if unknown := keywords.keys() - _KEYWORDS.get(name, ()):
        run.refuse(f"the keyword `{min(unknown)}` of `{name}`", "pass the argument by position, or leave it out")


def _len(run: Run, value: Value) -> Term:
    if kind_of(value) is ITERATOR:
        run.refuse("`len` of an iterator", "make a list of it")
    size = size_of(run, value)
    if isinstance(value, Range):
        require_modest(run, size)
    return size


def _range(run: Run, ends: list[Term]) -> Range:
    start, stop, step = [ZERO, *ends, ONE] if len(ends) == 1 else [*ends, ONE][:3]
    if step.op != "const":
        run.refuse("a `range` whose step is not fixed by the block", "write a `range` for each step, or a `while` loop")
    run.raise_if(lift(step is ZERO), "a `range` has the step 0")
    return Range(step.value, start, stop)


def _index(run: Run, items: Value, wanted: Value) -> Value:
    missing = partial(throw, run, ValueError, _NOT_FOUND)
    pairs, position, item = partial(for_each, run, lazy(run, "enumerate", [items], ZERO)), _half(run, 0), _half(run, 1)
    return algorithms.search(run, pairs, lambda pair: is_same(run, item(pair), wanted), position, missing)


def _positions(run: Run, items: Value, ends: list[Value], descends: bool = False) -> Range:
    low, high = between(run, size_of(run, items), *ends)
    return Range(-1, tidy(high - 1), tidy(low - 1)) if descends else Range(1, low, high)


def _first(run: Run, positions: Range, is_it: Callable[[Value], Term], missing: Callable[[], Value]) -> Value:
    return algorithms.search(run, partial(for_each, run, positions), is_it, lambda position: position, missing)


def _bisect(run: Run, items: Value, wanted: Value, is_left: bool) -> Value:
    """Halving finds the first item that belongs after it, if all later ones do too."""

    def is_after(position: Value) -> Term:
        return is_less(run, wanted, subscript(run, items, position), or_equal=is_left)

    positions = _positions(run, items, [])
    found = run.term(_first(run, positions, is_after, lambda: positions.stop))
    is_unsorted = has_any(run, positions, lambda position: (run.term(position) > found) & ~is_after(position))
    run.raise_if(is_unsorted, "`bisect` is given a list that is not in order", is_stray=True)
    return found


def _half(run: Run, which: int) -> Callable[[Value], Value]:
    return lambda pair: (
        pair[which]
        if isinstance(pair, tuple)
        else pair
        if pair is NOTHING
        else run.refuse("this order", "order by numbers, or tuples of them")
    )


def _with_keys(run: Run, items: Value, keywords: Keywords) -> Listed:
    def keyed(item: Value) -> Value:
        return run.each(keywords.get("key"), lambda key: item if key is None else call_back(run, key, item)), item

    def with_rank(pair: Value) -> Value:
        return (ranked(pair[0]), pair[1]) if isinstance(pair, tuple) else pair

    pairs = collect(run, items, keyed)
    return _each_item(pairs, with_rank) if holds_float(pairs) else pairs


def _each_item(items: Listed, change: Callable[[Value], Value]) -> Listed:
    if isinstance(items, Items):
        return Items(tuple(map(change, items.values)))
    return replace(items, item=change(items.item))


def _extreme(run: Run, name: str, items: Value, keywords: Keywords) -> Value:
    def missing() -> Value:
        if "default" not in keywords:
            throw(run, ValueError, f"`{name}` is given nothing")
        return NOTHING, keywords["default"]

    order = natural_order(run, _half(run, 0))
    return _half(run, 1)(algorithms.least(run, _with_keys(run, items, keywords), order, name == "max", missing))


def _sorted(run: Run, items: Value, keywords: Keywords) -> Listed:
    descends = number(run, keywords.get("reverse", FALSE), none_raises=False)
    if descends not in (ZERO, ONE):
        run.refuse("sorting in a direction that is not fixed", "negate the key")
    order, item = natural_order(run, _half(run, 0)), _half(run, 1)
    pairs = algorithms.in_order(run, _with_keys(run, items, keywords), order, descends is ONE, is_stable=True)
    return _each_item(pairs, item)
