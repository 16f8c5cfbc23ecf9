"""One call of the library, and how it calls back into the file: comparators, predicates and `std::function`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from semantics.cpp.keyed import Key
from semantics.cpp.keys import key_of
from semantics.cpp.kinds import ORDERS
from semantics.cpp.memory import CAPTURED
from semantics.cpp.objects import MOST_BYTES, bound, convert, numbers_in
from semantics.cpp.pointers import (
    signed,
)
from semantics.cpp.runtime import Code, Operand, Runtime
from semantics.cpp.tree import BOOL, Call, Function, Type
from semantics.execution.heap import Stream
from semantics.execution.values import UNKNOWN, Record, Value
from semantics.machine.linear import tidy
from semantics.machine.terms import ZERO, Term, lift, walk

Operands = Sequence[Operand]
KeyFunction = Callable[[Stream], Key]


class LibraryCall:
    def __init__(self, run: Runtime, made: Call, result: Type) -> None:
        self.run, self.call, self.result = run, made, result
        self.name = made.name[1:] if re.fullmatch("cr?(begin|end)", made.name) else made.name
        self.sign = self.name.removeprefix("operator")
        self.called: list[Function] = []
        """The callbacks that the model has accounted for."""

    def refuse(self, given: Operands = ()) -> Value:
        self.run.refuse(f"this use of `{self.name}`" + "".join(f" on a `{each.type.spelling}`" for each in given[:1]))

    def count(self, operand: Operand, container: Type) -> Term:
        size, what = tidy(signed(self.run.number(operand))), "a length is negative or vast"
        is_wrong = ~self.run.at_most(ZERO, size) | self.run.exceeds(
            size, lift(MOST_BYTES // max(container.element.size, 1)), what
        )
        self.run.raise_if(is_wrong, what, is_stray=True)
        return size

    def unspecified(self) -> Operand:
        """A result that the model does not give. It is harmless unless it is used."""
        return Operand(UNKNOWN, self.result, True)

    def holds(self, answer: Operand) -> Term:
        return self.run.term(convert(self.run, answer, BOOL))

    def invokers(self, callee: Operand) -> list[Callable[..., Operand]]:
        """A generic lambda may have been instantiated in several ways."""
        run, place = self.run, self.run.place(callee)

        def direct(function: Function, *arguments: Operand) -> Operand:
            return run.invoke(function, place if function.owner else None, arguments)

        def erased(*arguments: Operand) -> Operand:
            """Each value passes through the signature."""
            result, *parameters = (callee.type if callee.type.kind == "function" else callee.type.element).arguments
            pairs = zip(parameters, arguments, strict=True)
            given = [
                Operand(bound(run, type_, each), type_.referent, type_.kind == "reference") for type_, each in pairs
            ]

            def plain(code: Value) -> Value:
                if not isinstance(code, Code):
                    run.undefined("it calls an empty function")
                state = run.at(place, lambda each: each.field(CAPTURED)) if code.function.owner else None
                answer = run.invoke(code.function, state, given)
                if result.kind == "reference" and not (answer.is_place and answer.type is result.element):
                    run.undefined("a function returns a reference to a temporary")
                return bound(run, result, answer)

            held = run.each(run.read(place), lambda each: each["code"] if isinstance(each, Record) else None)
            return Operand(run.each(held, plain), result.referent, result.kind == "reference")

        if callee.type.kind in ("pointer", "function", "std::function"):
            return [erased]
        functions = [each for each in self.call.callbacks if each.owner is callee.type and each.name == "operator()"]
        self.called += functions
        return [partial(direct, each) for each in functions] or run.refuse(f"calling a `{callee.type.spelling}`")

    def key_function(self, type_: Type, comparator: Operand | None) -> KeyFunction:
        run, kind = self.run, comparator.type.kind if comparator else "std::less"
        if comparator and kind not in ORDERS:
            invokers = self.invokers(comparator)
        elif comparator and comparator.type.element is not type_ and comparator.type.element.kind != "void":
            run.refuse(f"`{comparator.type.spelling}` for another type")
        else:
            name, sign = ("operator<", 1) if kind == "std::less" else ("operator>", -1)
            own = [each for each in self.call.callbacks if each.name == name]
            if not own:
                return lambda items: tuple(tidy(each * sign) for each in numbers_in(run, Operand(items.value, type_)))
            if any((each.owner or each.parameters[0].type.referent) is not type_ for each in own):
                run.refuse(f"`{name}` on a part of an item")
            self.called += own
            invokers = [partial(_call_operator, run, each) for each in own]
        keys = [key_of(run, type_, partial(lambda each, a, b: self.holds(each(a, b)), each)) for each in invokers]
        if any(each != keys[0] for each in keys) or {axis.variable for axis in run.axes} & set(walk(keys[0].parts)):
            run.refuse("a comparator whose order may change")
        return partial(keys[0].of, run)


def _call_operator(run: Runtime, function: Function, one: Operand, other: Operand) -> Operand:
    return run.invoke(function, run.place(one), [other]) if function.owner else run.invoke(function, None, [one, other])
