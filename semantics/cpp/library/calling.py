"""One call of the library, and how it calls back into the file: comparators, predicates and `std::function`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NoReturn, TypeAlias

from semantics.cpp.conversions import bound, convert, numbers_in
from semantics.cpp.kinds import ORDERS, TUPLES
from semantics.cpp.objects import invoke
from semantics.cpp.operands import Callee, Operand, place_of
from semantics.cpp.shapes import members, order_of, position_in, record
from semantics.cpp.tree import BOOL, INT, NUMBERS, Function, Type
from semantics.execution.memory import at, read, scoped
from semantics.execution.run import Run
from semantics.execution.store import CAPTURED, Place
from semantics.execution.values import LONGEST_SHORT, UNKNOWN, Items, Record, Value
from semantics.library.algorithms import KeyOf
from semantics.library.comparators import formula_of
from semantics.library.integers import are_equal, negated
from semantics.machine.terms import Term, walk

Operands = Sequence[Operand]
Answer: TypeAlias = "Operand | Value"
"""A value alone has the type of the call."""


@dataclass(frozen=True)
class Call:
    run: Run
    name: str
    result: Type
    callbacks: tuple[Function, ...]
    """The file's own functions that the library's code may call."""
    is_discarded: bool = False
    called: list[Function] = field(default_factory=list)
    """Those that the model has accounted for."""

    @property
    def sign(self) -> str:
        return self.name.removeprefix("operator")

    @property
    def unspecified(self) -> Operand:
        """A result that the model does not give. It is harmless unless it is used."""
        return Operand(UNKNOWN, self.result, True)

    def refuse(self, type_: Type | None = None) -> NoReturn:
        what = f"this use of `{self.name}`" + (f" on a `{type_.spelling}`" if type_ else "")
        self.run.refuse(what, "write it out, with loops and integers")


def holds(run: Run, answer: Operand) -> Term:
    return run.term(convert(run, answer, BOOL))


def equals(call: Call, one: Operand, other: Operand) -> Term:
    if not are_alike(one.type, other.type):
        call.refuse(one.type)
    return are_equal(call.run, numbers_in(call.run, one), numbers_in(call.run, other))


def are_alike(one: Type, other: Type) -> bool:
    """Whether comparing them converts no number to another."""
    one, other = one.referent, other.referent
    if one.kind in TUPLES and one.kind == other.kind and len(one.arguments) == len(other.arguments):
        return all(map(are_alike, one.arguments, other.arguments))
    return one is other or all(each.kind in NUMBERS and (each.low < 0 or each.size < INT.size) for each in (one, other))


def invokers(call: Call, callee: Operand) -> list[Callable[..., Operand]]:
    """A generic lambda may have been instantiated in several ways."""
    run, place = call.run, place_of(call.run, callee)

    def direct(function: Function, *arguments: Operand) -> Operand:
        return invoke(run, function, place if function.owner else None, arguments)

    def erased(*arguments: Operand) -> Operand:
        """Each value passes through the signature, whose parameters end with the call."""
        result, *parameters = (callee.type if callee.type.kind == "function" else callee.type.element).arguments

        def plain(code: Value) -> Value:
            if not isinstance(code, Callee):
                run.undefined("it calls an empty function")
            pairs = zip(parameters, arguments, strict=True)
            given = [Operand(bound(run, x, each), x.referent, x.kind == "reference") for x, each in pairs]
            state = at(run, place, lambda each: each.field(CAPTURED)) if code.function.owner else None
            answer = invoke(run, code.function, state, given)
            if result.kind == "reference" and not (answer.is_place and answer.type is result.element):
                run.undefined("a function returns a reference to a temporary")
            return bound(run, result, answer)

        held = run.each(read(run, place), lambda each: each["code"] if isinstance(each, Record) else None)
        return Operand(scoped(run, lambda: run.each(held, plain)), result.referent, result.kind == "reference")

    if callee.type.kind in ("pointer", "function", "std::function"):
        return [erased]
    functions = [each for each in call.callbacks if each.owner is callee.type and each.name == "operator()"]
    call.called.extend(functions)
    if not functions:
        run.refuse(f"calling a `{callee.type.spelling}`", "use a lambda")
    return [partial(direct, each) for each in functions]


def matcher(call: Call, wanted: Operand, is_predicate: bool) -> Callable[[Operand], Term]:
    """Whether an item meets the predicate, or else equals the value."""
    run, tests = call.run, invokers(call, wanted) if is_predicate else []
    if len(tests) > 1:
        run.refuse("this predicate", "give its parameter a type")

    def matches(item: Operand) -> Term:
        return holds(run, tests[0](item)) if tests else equals(call, wanted, item)

    return lambda item: run.term(scoped(run, partial(matches, item)))


def order_by(call: Call, type_: Type, comparator: Operand | None) -> KeyOf:
    run, kind = call.run, comparator.type.kind if comparator else "std::less"

    def comes_before(test: Callable[..., Operand], *places: Place) -> Term:
        return holds(run, test(*(Operand(each, type_, True) for each in places)))

    if comparator and kind not in ORDERS:
        tests = invokers(call, comparator)
    elif comparator and comparator.type.element is not type_ and comparator.type.element.kind != "void":
        run.refuse(f"`{comparator.type.spelling}` for another type", "use `less<>` or `greater<>`")
    else:
        name = "operator<" if kind == "std::less" else "operator>"
        own = [each for each in call.callbacks if each.name == name]
        if not own:
            return lambda items: negated(numbers_in(run, Operand(items.value, type_)), kind != "std::less")
        if any((each.owner or each.parameters[0].type.referent) is not type_ for each in own):
            run.refuse(f"`{name}` on a part of an item", "pass a comparator for the whole item")
        call.called.extend(own)
        tests = [partial(_call_operator, run, each) for each in own]
    one, other = _unknown(run, type_), _unknown(run, type_)
    formula, *rest = (formula_of(run, one, other, partial(comes_before, each)) for each in tests)
    if any(each != formula for each in rest) or {axis.variable for axis in run.now.axes} & set(walk(formula.parts)):
        run.refuse("a comparator whose order may change", "let it read only the two items and constants")
    return partial(formula.of, run)


def order_in(call: Call, container: Place, type_: Type) -> KeyOf:
    """Of a set, a map or a priority queue."""
    return order_by(call, type_.element, Operand(container.field("order"), order_of(type_), True))


def _call_operator(run: Run, function: Function, one: Operand, other: Operand) -> Operand:
    if function.owner:
        return invoke(run, function, place_of(run, one), [other])
    return invoke(run, function, None, [one, other])


def _unknown(run: Run, type_: Type) -> Value:
    if type_.kind in NUMBERS:
        return run.unknown()
    if type_.kind in ("struct", *TUPLES):
        return record(type_, [_unknown(run, each) for each in members(type_).values()])
    if type_.kind not in ("array", "std::array") or type_.length > LONGEST_SHORT:
        run.refuse(f"a comparator for a `{type_.spelling}`", "order numbers, or pairs, tuples or structs of them")
    return Items(tuple(_unknown(run, type_.element) for _ in range(type_.length)), position_in(type_))
