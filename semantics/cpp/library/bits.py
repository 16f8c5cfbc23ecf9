"""A `bitset`, and the built-ins that count bits."""

from semantics.cpp.integers import WIDEST
from semantics.cpp.library.calling import Answer, Call, Operands
from semantics.cpp.operands import Operand, number_of, value_of
from semantics.cpp.pointers import element, signed
from semantics.cpp.shapes import position_in
from semantics.cpp.tree import Type
from semantics.execution.bounds import at_most
from semantics.execution.memory import read, write
from semantics.execution.run import Run
from semantics.execution.store import Place, Step
from semantics.execution.values import BIT, Listed, Mask, Span, Value, item_at, mask_of
from semantics.library import masks
from semantics.machine.terms import TRUE, ZERO, Term, as_boolean, ite, lift

_STANDARD = {"popcount": "__builtin_popcount", "countl_zero": "__builtin_clz", "bit_width": "__lg"}
_STANDARD |= dict.fromkeys(["countr_zero", "countr_one"], "__builtin_ctz")
"""They are defined for 0 too."""
COUNTS = (
    "__lg",
    *_STANDARD,
    *(f"__builtin_{name}{size}" for name in ("popcount", "ctz", "clz") for size in ("", "l", "ll")),
)


def counted(call: Call, word: Operand) -> Term:
    run, name, value = call.run, _STANDARD.get(call.name, call.name.rstrip("l")), value_of(call.run, word)
    if call.name == "countr_one":
        value = (
            lift(word.type.high) - value if isinstance(value, Term) and value.op == "const" else call.refuse(word.type)
        )
    if isinstance(value, Mask):
        mask = masks.checked(run, value, WIDEST)
        if name == "__builtin_popcount":
            return masks.count(run, mask)
        found, position = masks.nearest(run, mask, 1 if name == "__builtin_ctz" else -1)
        found &= ~mask.is_negative
    elif isinstance(value, Term) and value.op == "const":
        if name == "__builtin_popcount":
            return lift(value.value.bit_count())
        kept = value.value & -value.value if name == "__builtin_ctz" else value.value
        found, position = value > 0, lift(kept.bit_length() - 1)
    else:
        call.refuse(word.type)
    count = lift(8 * word.type.size - 1) - position if name == "__builtin_clz" else position
    if call.name in _STANDARD:
        return ite(found, count + 1, 0) if call.name == "bit_width" else ite(found, count, 8 * word.type.size)
    run.undefined_if(~found, f"`{call.name}` is given no bit")
    return count


def _mask_in(run: Run, bitset: Operand) -> Mask:
    contents = run.each(value_of(run, bitset), run.require_set)
    if not (isinstance(contents, Listed) and bitset.type.length):
        run.refuse("this use of a bitset")
    return mask_of(as_boolean(run.term(item_at(contents, BIT))), lift(bitset.type.length))


def _as_bitset(mask: Mask, type_: Type) -> Value:
    return Span(ZERO, lift(type_.length), mask.at(position_in(type_)), position_in(type_))


def of_number(run: Run, number: Operand, type_: Type) -> Value:
    """The constructor takes an `unsigned long long`."""
    mask = masks.checked(run, value_of(run, number), WIDEST)
    return _as_bitset(mask_of((BIT < 64) & mask.bit, WIDEST), type_)


def operator(call: Call, sign: str, one: Operand, *others: Operand) -> Value:
    run, mask = call.run, _mask_in(call.run, one)
    match sign, others:
        case "~", []:
            return _as_bitset(masks.inverted(mask), one.type)
        case "&" | "|" | "^", [other] if other.type is one.type:
            return _as_bitset(masks.combined(sign, mask, _mask_in(run, other)), one.type)
        case "==" | "!=", [other] if other.type is one.type:
            return masks.compared(run, sign, mask, _mask_in(run, other))
        case "<<" | ">>", [count] if count.type.kind == "integer":
            return _as_bitset(masks.shifted(sign, mask, _at_least(call, count, 0)), one.type)
    call.refuse(one.type)


def _at_least(call: Call, position: Operand, least: int) -> Term:
    run, term = call.run, signed(number_of(call.run, position))
    is_plain = at_most(run, lift(least), term) & at_most(run, term, lift(1 << 32))
    run.raise_if(~is_plain, f"`{call.name}` is given a number that is negative or vast", is_stray=True)
    return term


def of_bitset(call: Call, container: Place, type_: Type, given: Operands) -> Answer:
    """But for what any list can do."""
    run, name, own = call.run, call.name, Operand(container, type_, True)

    def item(index: Operand) -> Value:
        return element(run, container, number_of(run, index), Step.FIXED)

    match name, given:
        case "any" | "none" | "all", []:
            mask = _mask_in(run, own)
            found, _ = masks.nearest(run, masks.inverted(mask) if name == "all" else mask, 1)
            return found if name == "any" else ~found
        case "count", []:
            return masks.count(run, _mask_in(run, own))
        case ("_Find_first", []) | ("_Find_next", [_]):
            mask, is_later = _mask_in(run, own), _at_least(call, given[0], -1) < BIT if given else TRUE
            return ite(*masks.nearest(run, mask_of(is_later & mask.bit, mask.width), 1), mask.width)
        case "set" | "reset", []:
            write(run, container, _as_bitset(mask_of(lift(name == "set"), WIDEST), type_))
        case "set" | "reset", [index, *value]:
            write(run, item(index), as_boolean(number_of(run, value[0])) if value else lift(name == "set"))
        case "flip", []:
            write(run, container, operator(call, "~", own))
        case "flip", [index]:
            write(run, place := item(index), ~as_boolean(run.term(read(run, place))))
        case "operator&=" | "operator|=" | "operator^=" | "operator<<=" | "operator>>=", [other]:
            write(run, container, operator(call, call.sign[:-1], own, other))
        case _:
            return operator(call, call.sign, own, *given)
    return own
