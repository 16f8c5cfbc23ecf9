"""What else a refused file would be refused for, as far as its tree shows. No machine rests on this."""

from collections.abc import Iterator

from semantics.cpp.kinds import ADAPTORS, BIT, BOXES, ITERATORS, LISTS, ORDERS, SETS, TUPLES, unknown_type
from semantics.cpp.library.signatures import objection
from semantics.cpp.recursion import RECURSION, tail_calls
from semantics.cpp.shapes import element_of
from semantics.cpp.tree import NUMBERS, Function, Node, Program, Variable
from semantics.refusal import Untranslatable

_CONTAINERS = *LISTS, *ADAPTORS, *SETS, *BOXES
_OTHERS = *NUMBERS, *ITERATORS, *TUPLES, *ORDERS, BIT, "double", "reference", "struct", "closure", "std::function"


def refusals(program: Program) -> Iterator[Untranslatable]:
    yield from (Untranslatable(each, each.value, each.instead) for each in program.refused)
    for variable in program.statics:
        yield from _of_variable(variable, None)
    for function in program.functions:
        for node in *(function.members or {}).values(), function.body:
            yield from _of_code(node, function)


def _of_variable(variable: Variable, function: Function | None) -> Iterator[Untranslatable]:
    type_ = variable.type
    while type_.kind in _CONTAINERS:
        type_ = element_of(type_)
    if type_.kind not in (*_OTHERS, "std::strong_ordering"):
        yield Untranslatable(variable, *unknown_type(type_))
    yield from _of_code(variable.initial, function)


def _of_code(code: Node | None, function: Function | None) -> Iterator[Untranslatable]:
    for node in code.nested() if code else ():
        if node.kind == "declare":
            yield from _of_variable(node.value, function)
        elif node.kind == "library" and (refusal := objection(node.value, [each.type for each in node.parts])):
            yield Untranslatable(node, *refusal)
        elif function and node.value is function and node.kind == "call" and node not in tail_calls(function):
            yield Untranslatable(node, *RECURSION)
