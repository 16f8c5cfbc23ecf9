"""Evaluates expressions and initialisers on symbolic values."""

from abc import ABC
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Self

from game.errors import Undecided
from semantics.cpp import library
from semantics.cpp.integers import COMPARISONS, arithmetic, compared, converted, promoted
from semantics.cpp.kinds import ARRAYS, TUPLES, VECTORS
from semantics.cpp.memory import CAPTURED, FIXED_ITEM, Location
from semantics.cpp.objects import (
    assign,
    blank,
    bound,
    convert,
    member,
    padded,
    position_in,
    record,
    value_initialised,
)
from semantics.cpp.pointers import (
    Pointer,
    address_of,
    advanced,
    compared_pointers,
    distance,
    element,
    followed,
)
from semantics.cpp.probing import is_plain
from semantics.cpp.runtime import Code, Operand, Runtime, Zeroing
from semantics.cpp.tree import INT, NUMBERS, THIS, Node, Type, Variable
from semantics.execution.values import UNKNOWN, Items, Record, Store, Value
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, as_integer, lift
from semantics.refusal import Untranslatable

_LISTS = (*VECTORS, "std::initializer_list")


class Cell(NamedTuple):
    location: Location
    is_indirect: bool = False
    """Whether it holds the object's place, and not the object."""


class Evaluator(Runtime, ABC):
    def __init__(self, store: Store, after: Self | None = None) -> None:
        super().__init__(store, after)
        self.statics: dict[Variable, Cell] = after.statics if after else {}
        self.locals: dict[Variable, Cell] = {}
        self._moved_from: dict[Node, Value] = {}

    def operand(self, node: Node) -> Operand:
        outer, self.node = self.node, node
        self.spend()
        try:
            with self.passing(node.passage):
                self.note_intricate(not is_plain(node))
                result = self._evaluate(node)
            if node.parts and node.parts[-1].kind == "move":
                self._forget_moved(node)
        except Untranslatable:
            raise
        except Undecided as error:
            self.refuse(f"code in which {error}")
        self.node = outer
        return Operand(result, node.type, node.is_place, node.spot)

    def _forget_moved(self, node: Node) -> None:
        """An assignment may have been to the very object that was moved from."""
        if node.kind == "assign" or (node.kind == "library" and node.value.name == "operator="):
            self.write(self._moved_from[node.parts[-1]], UNKNOWN)

    def operands(self, nodes: Sequence[Node], is_sequenced: bool = False) -> list[Operand]:
        results = self.together([partial(lambda node: self.operand(node).result, each) for each in nodes], is_sequenced)
        return [Operand(result, node.type, node.is_place) for result, node in zip(results, nodes, strict=True)]

    def value_of(self, node: Node) -> Value:
        return self.value(self.operand(node))

    def test(self, node: Node) -> Term:
        return self.truth(self.operand(node))

    def as_result(self, node: Node, operand: Operand) -> Value:
        return self.place(operand) if node.is_place else convert(self, operand, node.type)

    def place_of(self, variable: Variable) -> Value:
        cell = self.locals.get(variable) or self.statics.get(variable)
        if cell and (cell.location.scope in self.store or variable.constant is None):
            return self.read(cell.location) if cell.is_indirect else cell.location
        if variable.constant is None:
            self.refuse(f"using `{variable.name}` here")
        return self.new(variable.name, lift(variable.constant))

    def _evaluate(self, node: Node) -> Value:
        parts = node.parts
        match node.kind:
            case "number":
                return lift(bool(node.value) if node.type.kind == "bool" else node.value)
            case "text" | "null":
                return None if node.kind == "null" else str(node.value)
            case "variable":
                return self.place_of(node.value)
            case "function":
                return Record(("code", CAPTURED), (Code(node.value), None))
            case "member":
                return self.as_result(node, member(self, self.operand(parts[0]), node.value))
            case "part":
                return self.place(library.part_of(self, self.operand(parts[0]), node.value))
            case "convert":
                return convert(self, self.operand(parts[0]), node.type)
            case "decay":
                return Pointer(1, self.within(self.operand(parts[0]), lambda array: array.item(ZERO, FIXED_ITEM)))
            case "address":
                is_offset = parts[0].kind == "index"
                return self._offset(*parts[0].parts) if is_offset else self._address(parts[0])
            case "follow":
                pointer = self.value_of(parts[0])
                return self.new("function", pointer) if node.type.kind == "function" else followed(self, pointer)
            case "index":
                return self._index(*(parts if parts[1].type.kind in NUMBERS else parts[::-1]))
            case "unary":
                return self._unary(node)
            case "binary":
                return self._binary(node)
            case "assign" | "step":
                return self._update(node)
            case "choose":
                then, otherwise = (partial(lambda each: self.as_result(node, self.operand(each)), p) for p in parts[1:])
                return self.branch(self.test(parts[0]), then, otherwise)
            case "list" | "default":
                return self.initial_value(node.type, node)
            case "construct":
                return self.initial_value(node.type, node)
            case "call" | "compound call":
                is_assignment = node.kind == "compound call"
                given = self.operands(parts[::-1], True)[::-1] if is_assignment else self.operands(parts)
                this = self.place(given.pop(0)) if node.value.owner else None
                return self.as_result(node, self.invoke(node.value, this, given))
            case "library":
                return self._library(node)
            case "move":
                value = self.value(moved := self.operand(parts[0]))
                self._moved_from[node] = self.place(moved)
                self.write(self._moved_from[node], UNKNOWN)
                return value
            case "lambda":
                return self._closure(node.type.captures)
        self.refuse(node.value)

    def _address(self, node: Node) -> Value:
        return self.value_of(node) if node.type.kind == "function" else address_of(self, self.place(self.operand(node)))

    def _values(self, nodes: Sequence[Node], is_sequenced: bool = False) -> list[Value]:
        return self.together([partial(self.value_of, each) for each in nodes], is_sequenced)

    def _offset(self, pointer: Node, count: Node) -> Value:
        start, offset = self._values([pointer, count] if count.type.kind in NUMBERS else [count, pointer])
        return advanced(self, start, as_integer(self.term(offset)))

    def _index(self, array: Node, index: Node) -> Value:
        if array.kind != "decay":
            return followed(self, self._offset(array, index))
        actions = [lambda: self.place(self.operand(array.parts[0])), lambda: self.value_of(index)]
        place, position = self.together(actions)
        return self.at(place, lambda each: element(self, each, as_integer(self.term(position)), FIXED_ITEM))

    def _unary(self, node: Node) -> Value:
        if node.value == "!":
            return ~self.test(node.parts[0])
        term = self.number(self.operand(node.parts[0]))
        if node.value == "~":
            return lift(-1 if node.type.low else node.type.high) - term
        return arithmetic(self, node.value, ZERO, term, node.type)

    def _binary(self, node: Node) -> Value:
        sign, (left, right) = node.value, node.parts
        if sign == ",":
            self.operand(left)
            return self.operand(right).result
        if sign in ("&&", "||"):
            first, second = self.test(left), partial(self.test, right)
            return (
                self.branch(first, second, lambda: FALSE) if sign == "&&" else self.branch(first, lambda: TRUE, second)
            )
        if node.type.kind == "pointer" and sign == "+":
            return self._offset(left, right)
        one, other = self._values(node.parts)
        if node.type.kind == "pointer":
            return advanced(self, one, -as_integer(self.term(other)))
        if left.type.kind not in NUMBERS or right.type.kind not in NUMBERS:
            if "pointer" not in (left.type.kind, right.type.kind):
                self.refuse(f"`{sign}` on a `{left.type.spelling}`")
            return distance(self, other, one) if sign == "-" else compared_pointers(self, sign, one, other)
        if sign in COMPARISONS:
            return compared(self, sign, self.term(one), self.term(other))
        if node.type.kind != "integer":
            self.refuse(f"`{sign}`")
        return arithmetic(self, sign, self.term(one), self.term(other), node.type)

    def _update(self, node: Node) -> Value:
        """The right side comes first. Compilers have got that wrong, so the two sides must not depend on it."""
        target, type_ = node.parts[0], node.parts[0].type
        value: Value
        if node.kind == "step":
            sign, other, value, place = node.value[-1], INT, ONE, self.operand(target).result
            other = promoted(type_) if type_.kind in NUMBERS else other
        else:
            sign, other = node.value, node.parts[1].type
            is_list = node.parts[1].kind == "list"
            right = (
                partial(self.initial_value, type_, node.parts[1]) if is_list else partial(self.value_of, node.parts[1])
            )
            other = type_ if is_list else other
            value, place = self.together([right, lambda: self.place(self.operand(target))])
        if not sign:
            assign(self, Operand(place, type_, True), Operand(value, other))
            return place
        old, amount = self.value(Operand(place, type_, True)), as_integer(self.term(value))
        if type_.kind == "pointer":
            new = advanced(self, old, amount if sign == "+" else -amount)
        else:
            common = promoted(type_) if sign in ("<<", ">>") else other
            if common.kind != "integer" or (sign not in ("<<", ">>") and common.size < promoted(type_).size):
                self.refuse(f"`{sign}=` with a `{other.spelling}`")
            result = arithmetic(self, sign, converted(self, self.term(old), type_, common), amount, common)
            new = converted(self, result, common, type_)
        self.write(place, new)
        return place if node.is_place else old

    def _library(self, node: Node) -> Value:
        call, parts = node.value, node.parts
        if call.name == "memset" and parts[0].kind == "convert":
            parts = parts[0].parts + parts[1:]  # Its model needs the pointer's own type.
        given = self.operands(parts, is_sequenced=node.is_braced or call.name == "operator<<")
        result = library.call(self, call, given, node.type)
        return self.place(result) if node.is_place or result.result is UNKNOWN else self.value(result)

    def _closure(self, captures: dict[Variable, bool]) -> Record:
        fields = {}
        for number, (variable, is_reference) in enumerate(captures.items()):
            if variable in self.locals:
                place = self.place_of(variable)
                fields[f"{variable.name}_{number}"] = place if is_reference else self.read(place)
        return Record(tuple(fields), tuple(fields.values()))

    def initial_value(self, type_: Type, node: Node, zeroing: Zeroing = Zeroing.NONE) -> Value:
        self.note_intricate(type_.kind == "reference" or not is_plain(node))
        if node.kind == "default" and node.type is type_:
            return blank(self, type_, max(zeroing, Zeroing.VALUE) if node.value else zeroing)
        if node.kind == "construct" and node.type is type_:
            return self.invoke(node.value, None, self.operands(node.parts, node.is_braced), zeroing).result
        if node.kind != "list":
            return bound(self, type_, self.operand(node))
        outer, self.node = self.node, node
        value = self._from_list(type_, deque(node.parts))
        self.node = outer
        return value

    def _from_list(self, type_: Type, nodes: deque[Node]) -> Value:
        """Libclang gives a braced list as it is written, so its meaning is worked out here."""
        kind, is_single = type_.kind, len(nodes) == 1
        if kind == "reference":
            self.refuse("a braced list for a reference")
        takes_lists = any(
            p.type.referent.kind == "std::initializer_list" for c in type_.constructors for p in c.parameters
        )
        is_unknown = type_.is_template and not (type_.is_aggregate or type_.has_own_default)
        has_integers = any(each.type.kind in ("integer", "bool") and each.kind != "list" for each in nodes)
        is_count = kind in _LISTS and type_.element.kind not in ("integer", "bool") and has_integers
        if takes_lists or is_unknown or is_count:
            self.refuse(f"this braced list for a `{type_.spelling}`")
        if not nodes and not type_.is_aggregate:
            return Items((), position_in(type_)) if kind in _LISTS else value_initialised(self, type_)
        is_copy = is_single and nodes[0].kind != "list" and nodes[0].type is type_
        is_text = is_single and nodes[0].kind == "text" and kind in ("array", "std::basic_string")
        if is_copy or (is_text and _is_character(type_.element)) or (is_single and kind in (*NUMBERS, "pointer")):
            return self.initial_value(type_, nodes[0])
        if kind in _LISTS:
            return Items(tuple(self._in_order([type_.element] * len(nodes), nodes)), position_in(type_))
        if kind in TUPLES and len(nodes) == len(type_.arguments):
            return record(type_, self._in_order(type_.arguments, nodes))
        if _is_aggregate(type_):
            is_doubled = kind == "std::array" and is_single and nodes[0].kind == "list"
            value = self._aggregate(type_, nodes := deque(nodes[0].parts) if is_doubled else nodes)
            if not nodes:
                return value
        fitting = [each for each in type_.constructors if sum(not p.initial for p in each.parameters) <= len(nodes)]
        fitting = [each for each in fitting if len(each.parameters) >= len(nodes)]
        if len(fitting) != 1 or type_.is_template:
            self.refuse(f"this braced list for a `{type_.spelling}`")
        types = [each.type for each in fitting[0].parameters[: len(nodes)]]
        pairs = zip(self._in_order(types, nodes), types, strict=True)
        return self.invoke(fitting[0], None, [Operand(v, t.referent, t.kind == "reference") for v, t in pairs]).result

    def _in_order(self, types: Sequence[Type], nodes: Sequence[Node]) -> list[Value]:
        """As they may be arguments of a constructor, their order is not relied on."""
        return self.together([partial(self.initial_value, *pair) for pair in zip(types, nodes, strict=True)])

    def _aggregate(self, type_: Type, nodes: deque[Node]) -> Value:
        """It takes the nodes that it needs, since inner braces may be left out."""

        def next_part(inner: Type) -> Value:
            is_text = nodes[0].kind == "text" and inner.kind == "array" and _is_character(inner.element)
            if _is_aggregate(inner) and nodes[0].kind != "list" and nodes[0].type is not inner and not is_text:
                return self._aggregate(inner, nodes)
            return self.initial_value(inner, nodes.popleft())

        def missing(field: Variable) -> Value:
            if field.initial and _uses_this(field.initial):
                self.refuse("a field's default that uses another field")
            return self.initial_value(field.type, field.initial or Node("list", self.line))

        actions: list[Callable[[], Value]]
        if type_.kind == "struct":
            actions = [partial(lambda each: next_part(each.type) if nodes else missing(each), f) for f in type_.fields]
            return record(type_, self.together(actions, is_sequenced=True))
        actions = [lambda: next_part(type_.element) if nodes else UNKNOWN] * min(type_.length, len(nodes))
        return padded(self, type_, [each for each in self.together(actions, is_sequenced=True) if each is not UNKNOWN])


def _is_character(type_: Type) -> bool:
    return type_.kind == "integer" and type_.size == 1


def _is_aggregate(type_: Type) -> bool:
    return type_.is_aggregate or type_.kind in ARRAYS[:2]


def _uses_this(node: Node) -> bool:
    return node.value is THIS or node.kind == "lambda" or any(map(_uses_this, node.parts))
