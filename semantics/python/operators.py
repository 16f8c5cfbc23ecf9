"""Python's arithmetic and comparisons."""

import ast
import operator
from collections.abc import Callable
from functools import reduce

from semantics.execution.bounds import at_most, is_natural, larger
from semantics.execution.run import Run
from semantics.execution.store import Place
from semantics.execution.values import LONGEST_SHORT, Items, Listed, Mask, Span, Value, length
from semantics.library import maps, masks
from semantics.library.integers import bitwise, comes_before, is_equal, is_long, shifted
from semantics.library.sequences import joined, size, whole
from semantics.machine.linear import tidy
from semantics.machine.terms import (
    FALSE,
    MAX_BITS,
    ONE,
    TRUE,
    ZERO,
    Term,
    all_equal,
    all_of,
    apply,
    as_boolean,
    as_integer,
    equal,
    ite,
    lift,
    positive,
)
from semantics.python.containers import as_list, flattened, machine_sized
from semantics.python.floats import Float, comparable, folded
from semantics.python.objects import (
    BYTES,
    DICT,
    LIST,
    SEQUENCES,
    SET,
    VIEW,
    Class,
    Function,
    Keywords,
    Member,
    Method,
    Range,
    allocate,
    kind_of,
)

_ARITHMETIC: dict[type[ast.AST], Callable[[Term, Term], Term]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_BITWISE: dict[type[ast.AST], str] = {ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"}
_SHIFTS: dict[type[ast.AST], str] = {ast.LShift: "<<", ast.RShift: ">>"}
_ON_MASKS: dict[type[ast.AST], str] = {**_BITWISE, ast.Add: "+", ast.Sub: "-"}
_WIDTH = tidy(maps.SLOT_RANGE[1])


def number(run: Run, value: Value, none_raises: bool = True) -> Term:
    def convert(plain: Value) -> Term:
        if plain is None and none_raises:
            run.fail("None is used as a number")
        if isinstance(plain, Float):
            run.fail("a float is used as more than a bound", is_stray=True)
        if not isinstance(plain, Term):
            run.refuse("this use of a mask" if isinstance(plain, Mask) else "arithmetic on anything but integers")
        return as_integer(plain)

    return run.term(run.each(value, convert))


def truth(run: Run, value: Value) -> Term:
    def convert(plain: Value) -> Term:
        match plain:
            case Term():
                return as_boolean(plain)
            case Mask():
                return masks.has_any(run, _mask(run, plain))
            case None | tuple() | str():
                return lift(bool(plain))
            case Range(step, start, stop):
                return start < stop if step > 0 else start > stop
            case Place() if kind_of(plain) in SEQUENCES:
                return size(run, as_list(run, plain)) > 0
            case Place() if kind_of(plain) in (SET, DICT):
                return maps.has_any(run, plain)
            case Place() | Function() | Method() | Class() if kind_of(plain) is not VIEW:
                return TRUE
        run.refuse("this condition")

    return run.term(run.each(value, convert))


def unary(run: Run, value: Value, op: ast.unaryop) -> Value:
    if isinstance(value, Float) and isinstance(op, ast.USub):
        return Float(-value.value)
    if isinstance(op, ast.Not):
        return ~truth(run, value)
    if isinstance(value, Mask) and not isinstance(op, ast.UAdd):
        return masks.negated(run, _mask(run, value)) if isinstance(op, ast.USub) else masks.inverted(_mask(run, value))
    return number(run, value) if isinstance(op, ast.UAdd) else -number(run, value) - int(isinstance(op, ast.Invert))


def arithmetic(run: Run, left: Value, right: Value, op: ast.operator) -> Value:
    def plain(a: Value, b: Value) -> Value:
        run.note_intricate(not isinstance(a, Term | None) or not isinstance(b, Term | None))
        if constant := folded(a, b, op):
            return constant
        if isinstance(op, ast.Mult) and isinstance(a, Term) and not isinstance(b, Term | None):
            a, b = b, a
        match op, a, b:
            case ast.Mod(), str(form), _:
                return _formatted(run, form, b if isinstance(b, tuple) else (b,))
            case ast.Add(), tuple(first), tuple(second):
                return run.measured(first + second)
            case ast.Mult(), tuple(items), Term(op="const", value=copies) if copies <= LONGEST_SHORT:
                return run.measured(items * max(copies, 0))
            case ast.Add(), Place() as one, Place() as other if kind_of(a) is kind_of(b) is LIST:
                return allocate(run, LIST, run.measured(joined(whole(run, one), whole(run, other))))
            case ast.Mult(), Place() as one, Term() as times if kind_of(a) in (LIST, BYTES):
                count = machine_sized(run, tidy(as_integer(times)))
                return allocate(run, kind_of(a), _repeated(run, whole(run, one), count))
        if isinstance(a, Term | Mask) and isinstance(b, Term | Mask) and _makes_a_mask(type(op), a, b):
            return _on_masks(run, type(op), a, b)
        # `None | SomeClass` is a type, and no error.
        return _on_numbers(run, type(op), *(number(run, each, not isinstance(op, ast.BitOr)) for each in (a, b)))

    return run.each(left, lambda a: run.each(right, lambda b: plain(a, b)))


def _formatted(run: Run, form: str, values: tuple[Value, ...]) -> str:
    """Only by `%d`, which alone writes True as 1. The translation cannot tell those two apart."""
    numbers = tuple(each.value for each in values if isinstance(each, Term) and each.op == "const")
    if not form.count("%") == form.count("%d") == len(values) == len(numbers):
        run.refuse("this `%` on text", "use only `%d`, with numbers that the block decides; or print an f-string")
    run.spend(len(form))
    return form % numbers


def _repeated(run: Run, contents: Listed, times: Term) -> Value:
    """The very same objects again, as in `[[0] * M] * N`."""
    if isinstance(contents, Items) and times.op == "const" and times.value <= LONGEST_SHORT:
        return run.measured(Items(contents.values * max(times.value, 0)))
    if not (isinstance(contents, Items) and len(contents.values) == 1):
        run.refuse("repeating a list of several items many times")
    return Span(ZERO, larger(run, times, ZERO), contents.values[0])


def _on_numbers(run: Run, kind: type[ast.AST], left: Term, right: Term) -> Term:
    if kind in (ast.FloorDiv, ast.Mod):
        if right.op != "const" and is_natural(run, right - 1):
            return apply("div" if kind is ast.FloorDiv else "mod", left, positive(right))
        run.raise_if(equal(right, 0), "it divides by zero")
    if kind in _ARITHMETIC:
        return _ARITHMETIC[kind](left, right)
    if kind in _BITWISE:
        return bitwise(run, _BITWISE[kind], left, right)
    if kind in _SHIFTS:
        run.raise_if(FALSE if right.bounds and right.bounds[0] >= 0 else right < 0, "a shift is negative")
        return shifted(run, _SHIFTS[kind], left, right)
    if kind is ast.Pow and right.op == "const" and 0 <= right.value < MAX_BITS:
        run.spend(right.value)
        return reduce(Term.__mul__, [left] * right.value, ONE)
    run.refuse(f"`{kind.__name__}` on these operands")


def _mask(run: Run, value: Value) -> Mask:
    return masks.checked(run, value, _WIDTH)


def _makes_a_mask(kind: type[ast.AST], left: Term | Mask, right: Term | Mask) -> bool:
    is_shift = kind in _SHIFTS or (kind is ast.Pow and left is lift(2))
    return masks.is_used(left, right) or (is_shift and isinstance(right, Term) and is_long(as_integer(right)))


def _on_masks(run: Run, kind: type[ast.AST], left: Value, right: Value) -> Value:
    if kind in _ON_MASKS:
        return masks.arithmetic(run, _ON_MASKS[kind], left, right, _WIDTH)
    is_power = kind is ast.Pow and left is lift(2)
    if kind not in _SHIFTS and not is_power:
        run.refuse(f"`{kind.__name__}` on a mask")
    mask, count = _mask(run, ONE if is_power else left), tidy(number(run, right))
    run.raise_if(~at_most(run, ZERO, count), "a shift or power is negative", is_stray=is_power)
    if kind is not ast.RShift:
        masks.require_room(run, mask, count)
    return masks.shifted(_SHIFTS.get(kind, "<<"), mask, count)


def count_bits(run: Run, name: str, arguments: list[Value], keywords: Keywords) -> Term:
    """The method `bit_length` or `bit_count`."""
    if len(arguments) != 1 or keywords:
        run.refuse(f"this call of `{name}`")
    if isinstance(value := arguments[0], Term) and value.op == "const":
        return lift(value.value.bit_count() if name == "bit_count" else value.value.bit_length())
    mask = _mask(run, value)
    run.raise_if(mask.is_negative, f"`{name}` is given a negative mask", is_stray=True)
    if name == "bit_count":
        return masks.count(run, mask)
    found, highest = masks.nearest(run, mask, -1)
    return ite(found, highest + 1, ZERO)


def is_less(run: Run, left: Value, right: Value, or_equal: bool = False) -> Term:
    def plain(a: Value, b: Value) -> Term:
        if a is None or b is None:
            run.fail("None is compared by size")
        if masks.is_used(a, b):
            return masks.compared(run, "<=" if or_equal else "<", _mask(run, a), _mask(run, b))
        (shape, first), (other_shape, second) = (flattened(run, each) for each in comparable(a, b))
        if shape != other_shape:
            run.refuse("ordering tuples of different shapes")
        return comes_before(run, first, second, lift(or_equal))

    return run.term(run.each(left, lambda a: run.each(right, lambda b: plain(a, b))))


def is_same(run: Run, left: Value, right: Value, by_identity: bool = False) -> Term:
    def plain(a: Value, b: Value) -> Term:
        run.spend()
        if isinstance(a, Member | None) or isinstance(b, Member | None):
            return lift(a is b)
        classes = [kind for each in (a, b) if isinstance(kind := kind_of(each), Class)]
        if not by_identity and any(each.fields is not None for each in classes):
            run.refuse("comparing dataclasses")
        if isinstance(a, Place) and isinstance(b, Place) and (classes or by_identity):
            return all_equal(a.indices, b.indices) if a.scope is b.scope else FALSE
        if classes:
            return FALSE
        if isinstance(a, Place) and isinstance(b, Place) and kind_of(a) is kind_of(b) is LIST:
            one, other = whole(run, a), whole(run, b)
            if isinstance(one, Items) and isinstance(other, Items):
                return is_same(run, one.values, other.values)
            if Items(()) in (one, other):
                return equal(length(one), length(other))
        if masks.is_used(a, b) and not by_identity:
            return masks.compared(run, "==", _mask(run, a), _mask(run, b))
        if Float in (type(a), type(b)) and not by_identity:
            a, b = comparable(a, b)
        if by_identity or not (isinstance(a, Term | tuple | str) and isinstance(b, Term | tuple | str)):
            run.refuse("this comparison")
        if isinstance(a, Term) and isinstance(b, Term):
            return is_equal(run, a, b)
        if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
            return all_of(is_same(run, *pair) for pair in zip(a, b, strict=True))
        return lift(isinstance(a, str) and a == b)

    return run.term(run.each(left, lambda a: run.each(right, lambda b: plain(a, b))))
