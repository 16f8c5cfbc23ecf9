"""From expressions to the executor's code. What each operator does is in `operators`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from semantics.cpp import operators
from semantics.cpp.conversions import convert, member, part_of
from semantics.cpp.initialisers import initial_value
from semantics.cpp.kinds import holds_references
from semantics.cpp.library import dispatch
from semantics.cpp.objects import Zeroing, allocated, invoke, new_array
from semantics.cpp.operands import Operand, place_of, value_of
from semantics.cpp.pointers import address_of, followed
from semantics.cpp.probing import is_plain
from semantics.cpp.recursion import go_round_if_own
from semantics.cpp.shapes import pointer_to
from semantics.cpp.tree import NUMBERS, THIS, Function, Node, Type, Variable
from semantics.cpp.variables import closure, place_of_variable
from semantics.execution.code import Apply, Block, Code, Constant, If, Marked, apply, noted, refused
from semantics.execution.memory import new, write
from semantics.execution.run import Run
from semantics.execution.values import UNKNOWN, Value
from semantics.library.integers import COMPARISONS, compared
from semantics.machine.terms import FALSE, TRUE, as_boolean, lift


@dataclass(frozen=True)
class Expressions:
    """Those of one function, or of the globals."""

    function: Function | None = None
    tail_calls: frozenset[Node] = frozenset()

    def result(self, node: Node) -> Code:
        """A place or a value, as the node is."""
        return Marked(self._result(node), node.lineno, node.passage, is_plain(node))

    def value(self, node: Node) -> Code:
        """A template's text may have other types too, and what the compiler evaluates prints nothing."""
        is_silent = self.function and (self.function.is_generic or self.function.is_constexpr)
        return Marked(self.on(value_of, node), node.lineno, spot=None if is_silent else node.spot)

    def test(self, node: Node) -> Code:
        return apply(lambda run, value: as_boolean(run.term(value)), self.value(node))

    def place(self, node: Node) -> Code:
        return self.result(node) if node.is_place else self.on(place_of, node)

    def converted(self, node: Node, target: Type) -> Code:
        if node.type.kind not in NUMBERS or target.kind == "void":
            return self.on(convert, node, target=target)
        return apply(lambda run, value: convert(run, Operand(value, node.type), target), self.value(node))

    def is_indirect(self, variable: Variable) -> bool:
        """Whether it holds its object's place, and not the object."""
        captures = self.function.owner.captures if self.function and self.function.owner else {}
        return variable is THIS or variable.type.kind == "reference" or variable in captures

    def on(self, operation: Callable[..., Any], *nodes: Node, is_unordered: bool = True, **fixed: Any) -> Code:
        """The operation is given an `Operand` for each node."""

        def with_operands(run: Run, *results: Value) -> Any:
            given = [_operand(run, node, result) for node, result in zip(nodes, results, strict=True)]
            answer = operation(run, *given, **fixed)
            for node, result in zip(nodes, results, strict=True):
                if node.kind == "move":  # An assignment may have been to the very object that was moved from.
                    write(run, result, UNKNOWN, moves=TRUE)
            return answer

        parts = [self.place(each.parts[0]) if each.kind == "move" else self.result(each) for each in nodes]
        return Apply(with_operands, parts, is_unordered and len(nodes) > 1)

    def _as_result(self, node: Node, inner: Node) -> Code:
        return self.place(inner) if node.is_place else self.converted(inner, node.type)

    def _result(self, node: Node) -> Code:
        parts, type_, value = node.parts, node.type, node.value
        match node.kind:
            case "number":
                return Constant(lift(bool(value) if type_.kind == "bool" else value))
            case "text" | "null":
                return Constant(value)
            case "variable":
                return apply(place_of_variable, variable=value, is_indirect=self.is_indirect(value))
            case "function":
                return Constant(pointer_to(value))
            case "member":
                return self.on(lambda run, whole: _as(run, node, member(run, whole, value)), *parts)
            case "part":
                return self.on(lambda run, whole: place_of(run, part_of(run, whole, value)), *parts)
            case "convert":
                return self.converted(parts[0], type_)
            case "decay":
                return apply(operators.decayed, self.place(parts[0]))
            case "address" if parts[0].kind == "index":
                return self._offset(*parts[0].parts)
            case "address":
                is_function = parts[0].type.kind == "function"
                return self.value(parts[0]) if is_function else apply(address_of, self.place(parts[0]))
            case "follow" if type_.kind == "function":
                return apply(new, Constant("function"), self.value(parts[0]))
            case "follow":
                return apply(followed, self.value(parts[0]))
            case "index":
                array, index = parts if parts[1].type.kind in NUMBERS else parts[::-1]
                if array.kind != "decay":
                    return apply(followed, self._offset(array, index))
                return Apply(operators.indexed, [self.place(array.parts[0]), self.value(index)], is_unordered=True)
            case "unary" if type_.kind == "double":  # The reader lets only `-` through.
                return apply(lambda run, number: -number, self.value(parts[0]))
            case "unary":
                return apply(operators.unary, self.value(parts[0]), sign=value, type_=type_)
            case "binary":
                return self._binary(node, value, *parts)
            case "assign" | "step":
                return self._update(node, parts[0])
            case "choose":
                return If(noted(self.test(parts[0])), *(self._as_result(node, each) for each in parts[1:]))
            case "list" | "default" | "construct":
                return initial_value(self, type_, node)
            case "new" if value:
                return self.on(new_array, *parts, type_=value[0], zeroing=Zeroing(value[1]))
            case "new":
                initial = initial_value(self, type_.element, parts[0])
                return apply(address_of, apply(allocated, initial, type_=type_.element))
            case "call" | "library" if self.function and node in self.tail_calls:
                return self.on(partial(_tail_call, self.function, node), *parts)
            case "call":
                return self.on(partial(_call, node), *parts)
            case "library" if any(each.kind == "move" for each in parts) and _may_refer_to_its_arguments(node):
                return refused("moving into something that takes a reference", "leave `move` out")
            case "library":
                if value.name == "memset" and parts[0].kind == "convert":
                    parts = parts[0].parts + parts[1:]  # Its model needs the pointer's own type.
                is_sequenced = node.is_braced or value.name == "operator<<"
                return self.on(partial(_library, node), *parts, is_unordered=not is_sequenced)
            case "designated":
                return refused(f"naming `{value}` in these braces", "give the fields in their order")
            case "move":
                return self.on(value_of, node)
            case "lambda":
                return apply(closure, captures=type_.captures, is_indirect=self.is_indirect)
        return refused(value, node.instead)

    def _values(self, operation: Callable[..., Any], nodes: Sequence[Node], **fixed: Any) -> Code:
        return Apply(partial(operation, **fixed), list(map(self.value, nodes)), is_unordered=True)

    def _offset(self, one: Node, other: Node) -> Code:
        return self._values(operators.offset, [one, other] if other.type.kind in NUMBERS else [other, one])

    def _binary(self, node: Node, sign: str, left: Node, right: Node) -> Code:
        match sign:
            case ",":
                return Block([self.result(left), self.result(right)])
            case "&&":
                return If(self.test(left), self.test(right), Constant(FALSE))
            case "||":
                return If(self.test(left), Constant(TRUE), self.test(right))
            case _ if left.type.kind == right.type.kind == "double" and sign in COMPARISONS:
                return self._values(lambda run, one, other: compared(run, sign, one, other), node.parts)
            case "+" if node.type.kind == "pointer":
                return self._offset(left, right)
        return self._values(operators.binary, node.parts, sign=sign, types=(left.type, right.type, node.type))

    def _update(self, node: Node, target: Node) -> Code:
        """The right side comes first. Compilers have got that wrong, so the two sides must not depend on it."""
        if node.kind == "step":
            step = partial(operators.stepped, sign=node.value[-1], type_=target.type, gives_old=not node.is_place)
            return apply(step, self.result(target))
        source = node.parts[1]
        if source.kind == "move":
            return self.on(
                lambda run, new, old: operators.assigned(run, new, place_of(run, old), target.type), source, target
            )
        is_list = source.kind == "list"
        right, type_ = (
            (initial_value(self, target.type, source), target.type) if is_list else (self.value(source), source.type)
        )

        def update(run: Run, value: Value, place: Value) -> Value:
            return operators.assigned(run, Operand(value, type_), place, target.type, node.value)

        return Apply(update, [right, self.place(target)], is_unordered=True)


def _operand(run: Run, node: Node, result: Value) -> Operand:
    """A move happens only in the call, once all its arguments are there."""
    if node.kind != "move":
        return Operand(result, node.type, node.is_place)
    value = value_of(run, Operand(result, node.type, True))
    write(run, result, UNKNOWN, moves=TRUE)
    return Operand(value, node.type)


def _may_refer_to_its_arguments(call: Node) -> bool:
    """Then nothing need be moved at all, and what it refers to may change."""
    constructors = (each for each in call.value.callbacks if each.members is not None)
    types = call.type, *(each.type for each in call.parts), *(x.type for each in constructors for x in each.parameters)
    return any(map(holds_references, types))


def _as(run: Run, node: Node, operand: Operand) -> Value:
    return place_of(run, operand) if node.is_place else convert(run, operand, node.type)


def _call(node: Node, run: Run, *given: Operand) -> Value:
    this = place_of(run, given[0]) if node.value.owner else None
    return _as(run, node, invoke(run, node.value, this, given[bool(node.value.owner) :]))


def _tail_call(function: Function, node: Node, run: Run, *given: Operand) -> Value:
    go_round_if_own(run, function, node, given)
    return _library(node, run, *given)


def _library(node: Node, run: Run, *given: Operand) -> Value:
    result = dispatch.call(run, node.value, given, node.type)
    return place_of(run, result) if node.is_place or result.result is UNKNOWN else value_of(run, result)
