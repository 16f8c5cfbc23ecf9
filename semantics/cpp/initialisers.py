"""From an initialiser to the executor's code. Libclang gives a braced list as it is written, so it is read here."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from semantics.cpp.conversions import bound
from semantics.cpp.kinds import ARRAYS, BIT, TUPLES, VECTORS
from semantics.cpp.objects import Zeroing, blank, invoke
from semantics.cpp.operands import Operand
from semantics.cpp.probing import is_plain
from semantics.cpp.shapes import padded, position_in, record
from semantics.cpp.tree import NUMBERS, THIS, Node, Type, Variable
from semantics.execution.code import Apply, Code, Marked, apply, refused
from semantics.execution.values import Items

if TYPE_CHECKING:
    from semantics.cpp.expressions import Expressions

_LISTS = (*VECTORS, "std::initializer_list")


def initial_value(lower: Expressions, type_: Type, node: Node, zeroing: Zeroing = Zeroing.NONE) -> Code:
    """For a reference, its place."""
    if node.kind == "default" and node.type is type_:
        code: Code = apply(blank, type_=type_, zeroing=max(zeroing, Zeroing.VALUE) if node.value else zeroing)
    elif node.kind == "construct" and node.type is type_:
        code = lower.on(
            lambda run, *given: invoke(run, node.value, None, given, zeroing).result,
            *node.parts,
            is_unordered=not node.is_braced,
        )
    elif node.kind == "list":
        code = _from_list(lower, type_, deque(node.parts), node.lineno)
    elif type_.kind == "reference":
        code = lower.on(lambda run, operand: bound(run, type_, operand), node)
    else:
        code = lower.converted(node, type_)
    return Marked(code, node.lineno, is_plain=type_.kind != "reference" and is_plain(node))


def _from_list(lower: Expressions, type_: Type, nodes: deque[Node], line: int) -> Code:
    def in_any_order(make: Callable[..., Any], types: Sequence[Type]) -> Code:
        """They may be arguments of a constructor."""
        return Apply(make, [initial_value(lower, *pair) for pair in zip(types, nodes, strict=True)], is_unordered=True)

    kind, is_single = type_.kind, len(nodes) == 1
    refusal = refused(f"this braced list for a `{type_.spelling}`", "name the type, and call its constructor")
    parameters = (each.type.referent for constructor in type_.constructors for each in constructor.parameters)
    takes_lists = any(each.kind == "std::initializer_list" for each in parameters)
    is_unknown = type_.is_template and not (type_.is_aggregate or type_.has_own_default)
    numbers = {each.type for each in nodes if each.type.kind in (*NUMBERS, "double", BIT) and each.kind != "list"}
    is_count = kind in _LISTS and type_.element.kind not in ("integer", "bool") and numbers - {type_.element}
    is_copy = is_single and nodes[0].kind != "list" and nodes[0].type is type_
    may_be_an_item = is_copy and kind in _LISTS and type_.element.kind in ("struct", "std::tuple", "std::function")
    if kind == "reference" or takes_lists or is_unknown or is_count or may_be_an_item or _is_ill_formed(type_, nodes):
        return refusal
    if not nodes and not type_.is_aggregate and kind not in _LISTS:
        return apply(blank, type_=type_, zeroing=Zeroing.VALUE)
    is_text = is_single and nodes[0].kind == "text" and kind in ("array", "std::basic_string")
    if is_copy or (is_text and _is_character(type_.element)) or (is_single and kind in (*NUMBERS, "double", "pointer")):
        return initial_value(lower, type_, nodes[0])
    if kind in _LISTS:
        return in_any_order(lambda run, *items: Items(items, position_in(type_)), [type_.element] * len(nodes))
    if kind in TUPLES and len(nodes) == len(type_.arguments):
        return in_any_order(lambda run, *parts: record(type_, parts), type_.arguments)
    if _is_aggregate(type_):
        is_doubled = kind == "std::array" and is_single and nodes[0].kind == "list"
        code = _aggregate(lower, type_, left := deque(nodes[0].parts) if is_doubled else nodes, line)
        return refusal if left else code
    fitting = [
        each
        for each in type_.constructors
        if sum(not parameter.initial for parameter in each.parameters) <= len(nodes) <= len(each.parameters)
    ]
    if len(fitting) != 1 or type_.is_template:
        return refusal
    types = [each.type for each in fitting[0].parameters[: len(nodes)]]

    def construct(run: Any, *values: Any) -> Any:
        given = [Operand(x, each.referent, each.kind == "reference") for x, each in zip(values, types, strict=True)]
        return invoke(run, fitting[0], None, given).result

    return in_any_order(construct, types)


def _aggregate(lower: Expressions, type_: Type, nodes: deque[Node], line: int) -> Code:
    """It takes the nodes that it needs, since inner braces may be left out. g++ does not always keep their order."""

    def next_part(inner: Type) -> Code:
        is_text = nodes[0].kind == "text" and inner.kind == "array" and _is_character(inner.element)
        if not _is_aggregate(inner) or nodes[0].kind == "list" or nodes[0].type is inner or is_text:
            return initial_value(lower, inner, nodes.popleft())
        return _aggregate(lower, inner, nodes, line)

    def missing(field: Variable) -> Code:
        if field.initial and _uses_this(field.initial):
            return refused("a field's default that uses another field", "give that field a value too")
        return initial_value(lower, field.type, field.initial or Node("list", line))

    def next_field(field: Variable) -> Code:
        if nodes and nodes[0].kind == "designated" and nodes[0].value == field.name:
            return initial_value(lower, field.type, nodes.popleft().parts[0])
        return next_part(field.type) if nodes and nodes[0].kind != "designated" else missing(field)

    if type_.kind == "struct":
        fields = list(map(next_field, type_.fields))
        return Apply(lambda run, *values: record(type_, values), fields, is_unordered=True)
    items: list[Code] = []
    while nodes and len(items) < type_.length:
        items.append(next_part(type_.element))
    return Apply(lambda run, *values: padded(type_, values, lambda: blank(run, type_, Zeroing.VALUE)), items, True)


def _is_ill_formed(type_: Type, nodes: Sequence[Node]) -> bool:
    """Such a list builds inside the braces of a vector, where it is then not one item but all of them."""
    if not nodes or nodes[0].kind != "list":
        return False
    return type_.kind in (*NUMBERS, "double", "pointer") or (type_.kind == "std::array" and len(nodes) > 1)


def _is_character(type_: Type) -> bool:
    return type_.kind == "integer" and type_.size == 1


def _is_aggregate(type_: Type) -> bool:
    return type_.is_aggregate or type_.kind in ARRAYS[:2]


def _uses_this(node: Node) -> bool:
    return node.value is THIS or node.kind == "lambda" or any(map(_uses_this, node.parts))
