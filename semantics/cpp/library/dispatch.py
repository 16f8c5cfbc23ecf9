"""Routes a call to its model, and has those of the plain functions. A call that fits no case is refused.

Each model fails wherever the real call may throw or is undefined. Where the standard leaves an order open, the model
allows any. A vector is taken to move whenever it grows.
"""

import re
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from semantics.cpp import tree
from semantics.cpp.conversions import assign, convert, numbers_in, part_of
from semantics.cpp.integers import arithmetic
from semantics.cpp.kinds import (
    ADAPTORS,
    ARRAYS,
    BIT,
    BOXES,
    EMPTIES,
    ITERATORS,
    LISTS,
    ORDERS,
    SETS,
    TUPLES,
    VECTORS,
    holds_references,
)
from semantics.cpp.library import bits, containers
from semantics.cpp.library.calling import Answer, Call, Operands, are_alike, equals, invokers, order_by
from semantics.cpp.library.constructors import constructed
from semantics.cpp.library.iterators import by_sign, on_iterator
from semantics.cpp.library.signatures import RANGES, objection, plain_name
from semantics.cpp.objects import lending
from semantics.cpp.operands import Operand, number_of, place_of, replace_object, require_copyable, value_of
from semantics.cpp.pointers import Pointer, advanced, signed, with_range, with_target
from semantics.cpp.shapes import box, members, order_of, record, repeated
from semantics.cpp.tree import BOOL, NUMBERS, Type
from semantics.execution.bounds import at_most
from semantics.execution.memory import at, read
from semantics.execution.run import Run
from semantics.execution.state import Stream
from semantics.execution.store import Place
from semantics.execution.values import Atom, Items, Record, Value, merge
from semantics.library.algorithms import KeyOf, least
from semantics.library.integers import COMPARISONS, comes_before
from semantics.machine.linear import as_sum, divided
from semantics.machine.terms import ZERO, Term, as_boolean, equal, lift

_ERROR_STREAM, _OUTPUT_STREAM, _MANIPULATOR = Atom(), Atom(), Atom()
_NAMES = dict.fromkeys(["std::cerr", "std::clog", "stderr"], _ERROR_STREAM)
_NAMES |= dict.fromkeys(["std::cout", "stdout"], _OUTPUT_STREAM)
_NAMES |= dict.fromkeys(["std::endl", "std::flush", "std::ignore", "std::nullopt"], _MANIPULATOR)
_ENDINGS = {"__assert_fail": "an assertion fails", "throw": "it throws"}
_ENDINGS |= {name: f"it calls `{name}`" for name in ("exit", "_Exit", "abort", "terminate", "__builtin_trap")}
_CHANGING = "=", "++", "--", "+=", "-="
_FORMAT = r"%(?:%|\d*((?:ll?|z)?[diu])|(?:[1-9]\d*)?([cs])|())"
"""The group that matches holds the conversion. It is empty for one that has no model, and `%%` has none."""


def call(run: Run, made: tree.Call, given: Operands, result: Type) -> Operand:
    it = Call(run, plain_name(made), result, made.callbacks, made.is_discarded)
    if refusal := objection(made, [each.type for each in given]):
        run.refuse(*refusal)
    with nullcontext() if it.name == "operator()" else lending(run):
        answer = _member(it, given[0], given[1:]) if made.is_member else _function(it, given, made.number)
    if unused := [each for each in made.callbacks if each.members is None and each not in it.called]:
        run.refuse(f"a call of the library that may call `{unused[0].name}`", "call that yourself, in a loop")
    if isinstance(answer, Operand) and result.kind == BIT and answer.type.kind == "bool":
        return Operand(Pointer(1, answer.result), result)
    return answer._replace(type=result) if isinstance(answer, Operand) else Operand(answer, result)


def _function(call: Call, given: Operands, number: int | None) -> Answer:
    run, name, result = call.run, call.name, call.result
    match name, given:
        case _, [] if name in _NAMES:
            return _NAMES[name]
        case _ if name in _ENDINGS:
            run.fail(_ENDINGS[name])
        case "__builtin_unreachable", []:
            run.undefined("it comes to `__builtin_unreachable`")
        case "__builtin_expect", [value, _]:
            return value
        case _, [word] if name in bits.COUNTS:
            return bits.counted(call, word)
        case "operator&" | "operator|" | "operator^", [one, other] if one.type.kind == "std::bitset":
            return bits.operator(call, call.sign, one, other)
        case "construct" | "make_pair" | "make_tuple" | "tie", _:
            return constructed(call, result, given)
        case "make_unique", _ if result.kind == "std::unique_ptr":
            return box(constructed(call, result.element, given))
        case "get", [whole] if number is not None:
            return part_of(run, whole, number)
        case "abs" | "labs" | "llabs", [value] if result.kind == "integer":
            term = number_of(run, value)
            return run.branch(at_most(run, ZERO, term), lambda: term, lambda: arithmetic(run, "-", ZERO, term, result))
        case "div", [one, other] if result.kind == "struct":
            parts = (arithmetic(run, sign, number_of(run, one), number_of(run, other), one.type) for sign in "/%")
            return record(result, list(parts))
        case "min" | "max" | "minmax", [one, other, *order] if one.type is other.type:
            is_before = partial(_comes_before, run, order_by(call, one.type, order[0] if order else None))
            is_other = is_before(one, other) if name == "max" else is_before(other, one)
            a, b = place_of(run, one), place_of(run, other)
            if name == "minmax":
                return record(result, [merge(is_other, b, a), merge(is_other, a, b)])
            return Operand(merge(is_other, b, a), result, True)
        case "min" | "max" | "minmax", [braced] if isinstance(items := value_of(run, braced), Items):
            extreme = partial(least, run, items, order_by(call, braced.type.element, None), missing=call.refuse)
            if name == "minmax" and result.element.kind in NUMBERS:  # Of others, it takes the last that is greatest.
                return record(result, [extreme(False), extreme(True)])
            return extreme(name == "max") if name != "minmax" else call.refuse(braced.type)
        case "clamp", [value, low, high]:
            run.undefined_if(_is_less(run, high, low), "the ends of `clamp` are the wrong way round")
            not_low = merge(_is_less(run, high, value), place_of(run, high), place_of(run, value))
            return Operand(merge(_is_less(run, value, low), place_of(run, low), not_low), result, True)
        case "exchange", [target, value]:
            old = value_of(run, target)
            assign(run, target, value)
            return old
        case "erase" | "erase_if", [container, wanted] if container.type.kind in VECTORS:
            return _member(replace(call, name=name.replace("erase", "remove")), container, [wanted])
        case _, [container, *rest] if name.startswith(RANGES):
            iterator = Type("std::iterator", container.type.spelling, (container.type.element,))
            first, last = (_member(Call(run, end, iterator, ()), container, []) for end in ("begin", "end"))
            assert isinstance(first, Operand) and isinstance(last, Operand)
            answer = on_iterator(replace(call, name=name.removeprefix(RANGES)), first, [last, *rest])
            return call.unspecified if answer is None else answer
        case "swap", [one, other] if one.type is other.type:
            return _swap(call, one, other)
        case "begin" | "end" | "rbegin" | "rend" | "size" | "ssize" | "empty", [container]:
            return _member(call, container, [])
        case "memset", [target, byte, size] if target.type.kind == "pointer":
            return _memset(call, target, number_of(run, byte), number_of(run, size))
        case "fprintf", [stream, text, *values]:
            return _printf(call, value_of(run, stream), value_of(run, text), values)
        case "printf", [text, *values]:
            return _printf(call, _OUTPUT_STREAM, value_of(run, text), values)
        case "puts" | "putchar", _:
            return _printf(call, _OUTPUT_STREAM, "%s" if name == "puts" else "%c", given)
        case "fflush", [stream] if value_of(run, stream) in (_ERROR_STREAM, _OUTPUT_STREAM):
            return call.unspecified
        case _, [first, *rest] if first.type.kind in ITERATORS:
            return on_iterator(call, first, rest)
        case _, [one, other] if call.sign != name:
            return _operator(call, one, other)
    call.refuse(*(each.type for each in given[:1]))


def _member(call: Call, owner: Operand, given: Operands) -> Answer:
    run, kind = call.run, owner.type.kind
    if call.sign in _CHANGING:  # As in `--v.end()`, the answer is the changed temporary.
        owner = Operand(place_of(run, owner), owner.type, True)
    match call.name, given:
        case "operator()", _:
            if kind in ORDERS:
                run.refuse(f"calling a `{kind}`", "use `<` or `>`")
            [invoke] = invokers(call, owner)
            return invoke(*given)
        case "operator=", [source] if kind in (*TUPLES, BIT):
            assign(run, owner, source)
            return owner
        case "operator=", [source] if _is_plainly_assigned(owner.type, source.type):
            assign(run, owner, Operand(constructed(call, owner.type, [source]), owner.type))
            return owner
        case "swap", [other]:
            return _swap(call, owner, other)
        case "flush", [] if value_of(run, owner) in (_ERROR_STREAM, _OUTPUT_STREAM):
            return owner
        case "operator bool", [] if kind == BIT:
            return convert(run, owner, BOOL)
        case _ if kind == "std::iterator":
            return on_iterator(call, owner, given)
        case _, [other] if kind not in (*LISTS, *ADAPTORS, *SETS, *BOXES) and call.sign != call.name:
            return _operator(call, owner, other)
    models = dict.fromkeys((*LISTS, *ADAPTORS), containers.of_list) | dict.fromkeys(SETS, containers.of_set)
    models |= {"std::bitset": bits.of_bitset} if call.name not in ("operator[]", "test", "size") else {}
    models |= dict.fromkeys(BOXES, containers.of_box) | {"std::priority_queue": containers.of_priority_queue}
    model = models.get(kind) or call.refuse(owner.type)
    answers: list[Operand] = []

    def on_each(container: Place) -> Value:
        with lending(run, container):
            answer = model(call, container, owner.type, given)
        answers.append(answer if isinstance(answer, Operand) else Operand(answer, call.result))
        return answers[-1].result

    result = at(run, place_of(run, owner), on_each)
    return answers[0]._replace(result=result)


def _is_plainly_assigned(target: Type, source: Type) -> bool:
    """Whether that is as good as making a new object of the source."""
    if target.kind in (*VECTORS, *SETS) and source is not target:
        has_order = target.kind in SETS and order_of(target).kind not in ORDERS
        return source.kind in ("std::initializer_list", "pointer") and not has_order
    if target.kind == "std::optional":
        return source in (target, target.element) or source.kind == "std::nullopt_t" or target.element.kind in NUMBERS
    return target.kind != "std::initializer_list"


def _swap(call: Call, one: Operand, other: Operand) -> Value:
    type_ = BOOL if one.type.kind == BIT else one.type
    if holds_references(type_) or (one.type.kind == BIT and one.is_place):  # A bitset's would not be swapped.
        call.refuse(one.type)
    for each in (one, other) if type_.kind in ARRAYS[:2] else ():
        require_copyable(call.run, type_, value_of(call.run, each))
    first = Operand(convert(call.run, one, type_), type_)
    assign(call.run, one, other)
    assign(call.run, other, first)
    return None


def _comes_before(run: Run, key: KeyOf, one: Operand, other: Operand) -> Term:
    return comes_before(run, key(Stream(value_of(run, one))), key(Stream(value_of(run, other))))


def _is_less(run: Run, one: Operand, other: Operand) -> Term:
    return comes_before(run, numbers_in(run, one), numbers_in(run, other))


def _operator(call: Call, one: Operand, other: Operand) -> Answer:
    run, sign, kinds = call.run, call.sign, [one.type.kind, other.type.kind]
    if sign == "<<" and kinds[0] == "std::basic_ostream":
        _write_to(call, value_of(run, one))
        if not isinstance(value_of(run, other), str | Atom) and kinds[1] not in (*NUMBERS, "std::basic_string"):
            call.refuse(other.type)
        return one
    if sign in COMPARISONS and "std::__cmp_cat::__unspec" in kinds:  # The 0 in `(a <=> b) < 0`
        way = 1 if kinds.index("std::__cmp_cat::__unspec") else -1
        if not isinstance(gap := value_of(run, (one, other)[::way][0]), Record):
            call.refuse(one.type)
        return by_sign(sign, *map(run.term, gap.values[::way]))
    if sign in ("==", "!=") and EMPTIES.get(kinds[0]) == kinds[1]:
        is_full = as_boolean(run.term(at(run, place_of(run, one), lambda each: read(run, each.field("has")))))
        return is_full if sign == "!=" else ~is_full
    if sign not in (*COMPARISONS, "<=>") or not are_alike(one.type, other.type):
        call.refuse(one.type)
    if sign in ("==", "!="):
        return equals(call, one, other) if sign == "==" else ~equals(call, one, other)
    return by_sign(sign, _is_less(run, one, other), _is_less(run, other, one))


def _write_to(call: Call, stream: Value) -> None:
    if stream is _OUTPUT_STREAM:
        call.run.note_output()
    elif stream is not _ERROR_STREAM:
        call.refuse()


def _printf(call: Call, stream: Value, text: Value, values: Operands) -> Operand:
    def fits(mark: str, value: Operand) -> bool:
        if mark == "s":
            return isinstance(value_of(call.run, value), str)
        return bool(mark) and value.type.kind == "integer" and value.type.size == (4 if len(mark) == 1 else 8)

    _write_to(call, stream)
    found = re.finditer(_FORMAT, text) if isinstance(text, str) else call.refuse()
    marks = [each[each.lastindex] for each in found if each.lastindex]
    return call.unspecified if len(marks) == len(values) and all(map(fits, marks, values)) else call.refuse()


def _memset(call: Call, target: Operand, byte: Term, size: Term) -> Operand:
    run, type_ = call.run, target.type.element

    def pattern(inner: Type) -> Value:
        if inner.kind == "integer" or (inner.kind == "bool" and byte.value in (0, 1)):
            return lift(int.from_bytes(bytes([byte.value % 256]) * inner.size, signed=inner.low < 0))
        if inner.kind in ARRAYS[:2]:
            return repeated(run, inner, lift(inner.length), lambda: pattern(inner.element))
        if inner.kind not in ("struct", "std::pair"):
            call.refuse(inner)
        return record(inner, [pattern(each) for each in members(inner).values()])

    def fill(start: Place, direction: int) -> Value:
        count, item = divided(signed(size), type_.size), pattern(type_)
        if start.is_item and direction:
            end = advanced(run, Pointer(1, start), count)
            return with_range(run, Pointer(1, start), end, lambda stretch: stretch.overwrite(run, lambda _: item))
        run.undefined_if(~equal(count, 1), "`memset` leaves its object")
        replace_object(run, start, item)
        return None

    if byte.op != "const" or type_.size < 1 or any(each % type_.size for each in as_sum(signed(size)).values()):
        call.refuse(target.type)
    with_target(run, value_of(run, target), fill)
    return call.unspecified
