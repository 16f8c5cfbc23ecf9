"""The built-in functions, and the methods of containers. A call that fits no case here is refused."""

import ast
from collections.abc import Callable

from semantics.execution.heap import Stream
from semantics.execution.values import (
    CONTENTS,
    FRAME,
    NOTHING,
    UNKNOWN,
    Items,
    Reference,
    Span,
    Value,
    instance,
    merge,
    split,
)
from semantics.library.containers import (
    DEQUE,
    EMPTY_SET,
    LIST,
    SET,
    Listed,
    add_all,
    change,
    contents_of,
    discard,
    has_member,
    listed,
    members_of,
    note_resizing,
    require_modest,
    stream_of,
    with_first,
)
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, any_of, as_integer, equal, ite, lift
from semantics.python.heaps import call_heapq
from semantics.python.iteration import collect, find, for_each, has_any, lazy
from semantics.python.objects import (
    DICT,
    ITERATOR,
    VIEW,
    Class,
    Keywords,
    Library,
    Range,
    Runtime,
    Text,
    kind_of,
)
from semantics.python.operators import (
    arithmetic,
    is_less,
    is_same,
    number,
    sort_key,
    truth,
)
from semantics.python.subscripts import look_up, remove_at, size_of

_DEEPEST_PRINTED = 8
_KEYWORDS = {
    **dict.fromkeys(["min", "max"], ("key", "default")),
    **dict.fromkeys(["sorted", "sort"], ("key", "reverse")),
    "enumerate": ("start",),
    "zip": ("strict",),
    "itertools.product": ("repeat",),
    "print": ("file", "sep", "end", "flush"),
}
FUNCTIONS = frozenset(
    """abs all any bool divmod enumerate filter int iter len list map max min next print range reversed set sorted sum
    tuple zip collections.deque itertools.product sys.setrecursionlimit sys.stderr.write sys.stderr.flush
    heapq.heapify heapq.heappop heapq.heappush""".split()
)
INERT = frozenset("collections heapq itertools sys sys.stderr sys.stdin sys.stdin.readline".split())
"""What may be named, and not called."""
METHODS = {
    LIST: frozenset("append clear copy count extend index insert pop remove reverse sort".split()),
    DEQUE: frozenset("append appendleft clear count extend index pop popleft remove reverse".split()),
    SET: frozenset("add clear copy discard remove update".split()),
    DICT: frozenset("get items keys values".split()),
}


def call_function(run: Runtime, name: str, arguments: list[Value], keywords: Keywords) -> Value:
    _require_known(run, name, keywords)
    match name, arguments:
        case "bool", [value]:
            return truth(run, value)
        case "int", [value]:
            return number(run, value)
        case "abs", [value]:
            term = number(run, value)
            return ite(run.at_most(ZERO, term), term, -term)
        case "divmod", [left, right]:
            return arithmetic(run, ast.FloorDiv(), left, right), arithmetic(run, ast.Mod(), left, right)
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
        case "next", [iterator, *default] if kind_of(iterator) == ITERATOR and len(default) < 2:
            missing = (lambda: default[0]) if default else lambda: run.fail("`next` finds nothing")
            return find(run, iterator, lambda _: TRUE, lambda item: item, missing)
        case "sum", [items, *start] if len(start) < 2:
            return _sum(
                run, items, lambda item: number(run, item), number(run, start[0], none_raises=False) if start else ZERO
            )
        case "sorted", [items]:
            return run.allocate(LIST, {CONTENTS: _sorted(run, _new(run, LIST, [items]), keywords)})
        case "list" | "set" | "collections.deque", [] | [_]:
            return _new(run, name.removeprefix("collections."), arguments)
        case "tuple", [items] if isinstance(contents := collect(run, items), Items):
            return contents.values
        case "iter", [source]:
            return run.each(source, lambda plain: plain if kind_of(plain) == ITERATOR else lazy(run, name, [plain]))
        case "reversed", [source] if isinstance(source, tuple | Range) or kind_of(source) in (LIST, DEQUE):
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
            pools = [each if isinstance(each, tuple | Range) else _new(run, LIST, [each]) for each in arguments]
            return lazy(run, "product", pools * times.value)
        case "print", _ if keywords.get("file") == Library("sys.stderr"):
            if not all(isinstance(keywords.get(each), str | Text | None) for each in ("sep", "end")):
                run.refuse("this call of `print`")
            truth(run, keywords.get("flush"))
            show(run, tuple(arguments))
            return None
        case "print", _:
            run.refuse("printing to anything but `sys.stderr`")
        case "sys.stderr.write", [str() | Text()]:
            return Library("the result of sys.stderr.write")
        case "sys.stderr.flush", []:
            return None
        case "heapq.heappush" | "heapq.heappop" | "heapq.heapify", [heap, *rest]:
            return run.each(heap, lambda plain: call_heapq(run, name, plain, rest))
        case "sys.setrecursionlimit", [Term(op="const", value=limit)] if 1000 <= limit < 1 << 31:
            return None
    run.refuse(f"this call of `{name}`")


def call_method(run: Runtime, name: str, container: Value, arguments: list[Value], keywords: Keywords) -> Value:
    _require_known(run, name, keywords)
    if name in ("index", "count") and len(arguments) == 1:
        return (_index if name == "index" else _count)(run, container, arguments[0])
    if not isinstance(container, Reference):
        run.refuse(f"this call of `{name}`")
    kind = kind_of(container)
    match name, arguments:
        case "append", [item]:
            add_all(run, container, Stream(item))
        case "add", [item]:
            run.each(item, lambda plain: add_all(run, container, Stream(plain)))
        case "extend" | "update", [items]:
            for_each(run, items, lambda item: add_all(run, container, Stream(item)))
        case "appendleft", [item]:
            change(run, container, lambda contents: with_first(contents, item))
        case "insert", [position, item] if position is ZERO:
            change(run, container, lambda contents: with_first(contents, item))
        case "pop", []:
            return remove_at(run, container, lift(-1))
        case "pop", [index] if kind == LIST:
            return remove_at(run, container, index)
        case "popleft", []:
            return remove_at(run, container, ZERO)
        case "remove" | "discard", [item] if kind == SET:

            def remove(member: Value) -> None:
                if name == "remove":
                    run.raise_if(~has_member(run, container, member), "it removes what is not in the set")
                discard(run, container, member)

            run.each(item, remove)
        case "remove", [item]:
            remove_at(run, container, _index(run, container, item))
        case "clear", []:
            change(run, container, lambda _: EMPTY_SET if kind == SET else Items(()))
        case "copy", []:
            return run.allocate(kind, {CONTENTS: (members_of if kind == SET else contents_of)(run, container)})
        case "reverse", []:
            backwards = collect(run, lazy(run, "reversed", [container]))
            change(run, container, lambda _: backwards)
        case "sort", []:
            # Python empties the list meanwhile, which a key could see.
            copy = call_method(run, "copy", container, [], {})
            run.save(container, CONTENTS, UNKNOWN)
            run.save(container, CONTENTS, _sorted(run, copy, keywords))
            note_resizing(run, container)
        case "get", [key, *default] if len(default) < 2:
            return look_up(run, container, key, lambda: default[0] if default else None)
        case "keys" | "values" | "items", []:
            return lazy(run, name.replace("keys", "iter"), [container], wrapper=VIEW)
        case _:
            run.refuse(f"this call of `{name}`")
    return None


def show(run: Runtime, value: Value, within: tuple[Reference, ...] = ()) -> None:
    """Turn a value into text that nothing reads."""
    kind = kind_of(value)
    if isinstance(value, Term) and not value.is_bool:
        run.printed += tuple((run.node, term) for term in (value, *(end for axis in run.axes for end in axis[1:])))
    elif value is UNKNOWN or kind == VIEW or len(within) > _DEEPEST_PRINTED:
        run.refuse("printing this")
    elif not isinstance(value, Reference):
        for each in split(value)[1]:
            show(run, each, within)
    elif kind in (LIST, DEQUE, DICT) or (isinstance(kind, Class) and kind.fields):
        for name in [name for name, _ in kind.fields or ()] if isinstance(kind, Class) else [CONTENTS]:
            show(run, run.load(value, name), (*within, value))


def _require_known(run: Runtime, name: str, keywords: Keywords) -> None:
    if unknown := keywords.keys() - _KEYWORDS.get(name, ()):
        run.refuse(f"the keyword `{min(unknown)}` of `{name}`")


def _new(run: Runtime, kind: str, sources: list[Value]) -> Reference:
    made = run.allocate(kind, {CONTENTS: EMPTY_SET if kind == SET else Items(())})
    for source in sources:
        for_each(run, source, lambda item: add_all(run, made, Stream(item)))
    return made


def _len(run: Runtime, value: Value) -> Term:
    if kind_of(value) == ITERATOR:
        run.refuse("`len` of an iterator")
    size = size_of(run, value)
    if isinstance(value, Range):
        require_modest(run, size)
    return size


def _range(run: Runtime, ends: list[Term]) -> Range:
    start, stop, step = [ZERO, *ends, ONE] if len(ends) == 1 else [*ends, ONE][:3]
    if step.op != "const":
        run.refuse("a `range` whose step is not fixed by the block")
    run.raise_if(lift(step is ZERO), "a `range` has the step 0")
    return Range(step.value, start, stop)


def _sum(run: Runtime, items: Value, worth: Callable[[Value], Term], start: Term) -> Value:
    cell = run.allocate(FRAME, {"sum": start})
    for_each(run, items, lambda item: run.save(cell, "sum", worth(item) + run.term(run.load(cell, "sum"))))
    return run.load(cell, "sum")


def _count(run: Runtime, items: Value, wanted: Value) -> Value:
    return _sum(run, items, lambda item: as_integer(is_same(run, item, wanted)), ZERO)


def _index(run: Runtime, items: Value, wanted: Value) -> Value:
    pairs = lazy(run, "enumerate", [items], ZERO)
    return find(
        run,
        pairs,
        lambda pair: is_same(run, split(pair)[1][1], wanted),
        lambda pair: split(pair)[1][0],
        lambda: run.fail("`index` or `remove` finds nothing"),
    )


def _with_keys(run: Runtime, items: Value, keywords: Keywords) -> Listed:
    key = keywords.get("key")

    def keyed(item: Value) -> Value:
        return run.each(key, lambda function: item if function is None else run.call(function, [item])), item

    return collect(run, items, keyed)


def _by_key(run: Runtime, pairs: Listed, descends: bool) -> Stream:
    """Items with equal keys keep their order."""
    stream = stream_of(run, pairs)
    if stream.value is NOTHING:
        return stream
    if not isinstance(stream.value, tuple):
        run.refuse("ordering these")
    key, item = stream.value
    terms = [tidy(-term if descends else term) for term in sort_key(run, key)[1]]
    return stream._replace(value=item, order=(*terms, *stream.order))


def _extreme(run: Runtime, name: str, items: Value, keywords: Keywords) -> Value:
    def missing() -> Value:
        return keywords["default"] if "default" in keywords else run.fail(f"`{name}` is given nothing")

    pairs = _with_keys(run, items, keywords)
    if isinstance(pairs, Span):
        stream = _by_key(run, pairs, name == "max")
        found, point = run.first(stream)
        return run.branch(found, lambda: instance(stream.value, point), missing)
    if not pairs.values:
        return missing()
    best, *others = pairs.values
    for other in others:
        keys = split(other)[1][0], split(best)[1][0]
        best = run.measured(merge(is_less(run, *(keys if name == "min" else keys[::-1])), other, best))
    return split(best)[1][1]


def _sorted(run: Runtime, items: Value, keywords: Keywords) -> Listed:
    descends = number(run, keywords.get("reverse", FALSE), none_raises=False)
    if descends not in (ZERO, ONE):
        run.refuse("sorting in a direction that is not fixed")
    pairs = _with_keys(run, items, keywords)
    if isinstance(pairs, Items):
        keys = [sort_key(run, split(pair)[1][0]) for pair in pairs.values]
        if len({shape for shape, _ in keys}) < 2 and all(term.op == "const" for _, terms in keys for term in terms):
            order = sorted(range(len(keys)), key=lambda k: [term.value for term in keys[k][1]], reverse=descends is ONE)
            return Items(tuple(split(pairs.values[k])[1][1] for k in order))
    return listed(run, _by_key(run, pairs, descends is ONE))
