"""The plain forms of C++, and a copy of a file that says which passages it comes to."""

from collections.abc import Iterable

from strategy.translate.cpp.tree import Function, Node, Program, Type
from strategy.translate.passages import MARK

_PLACES = "variable", "member", "index", "decay"
_STATEMENTS = "evaluate", "block", "if", "return"
_OPERATIONS = "unary", "binary", "assign", "step", "choose"
_ENDINGS = "__assert_fail", "abort", "exit", "throw"
_INDEXED = "std::vector", "std::array", "std::deque"

_PRELUDE = f"""static bool __charos_seen[{{size}}];
constexpr bool __charos_ran(int k) {{{{
    if (!__builtin_is_constant_evaluated() && !__charos_seen[k]) __charos_seen[k] = __builtin_printf("{MARK}%d\\n", k);
    return false;
}}}}
"""


def is_plain(node: Node) -> bool:
    """Of the node itself, and not of its parts."""
    are_simple = all(map(_is_simple, [node.type, *(each.type for each in node.parts)]))
    match node.kind:
        case "jump":
            return node.value in ("break", "continue")
        case "declare":
            return _is_simple(node.value.type)
        case "number":
            return are_simple and abs(node.value) < 1 << 31
        case "convert":
            is_index = node.type.kind == "integer" and node.type.size == 8 and _is_simple(node.parts[0].type)
            return are_simple or is_index
        case "call":
            return _is_ordinary(node.value)
        case "library" if node.value.name == "operator[]":
            return node.parts[0].type.kind in _INDEXED and node.type.kind != "std::_Bit_reference"
        case "library":
            return node.value.name in _ENDINGS or (are_simple and node.value.name in ("construct", "min", "max"))
        case "default":
            return are_simple
    return node.kind in (*_PLACES, *_STATEMENTS) or (node.kind in _OPERATIONS and are_simple)


def _is_simple(type_: Type) -> bool:
    """A truth value, a signed integer, or a move."""
    if type_.kind == "std::pair":
        return all(each.kind == "integer" and _is_simple(each) for each in type_.arguments)
    return type_.kind in ("void", "bool") or (type_.kind == "integer" and type_.low < 0 and type_.size <= 8)


def _is_ordinary(function: Function) -> bool:
    """The instances of a template share their passages, so what one has run says little of another."""
    return not function.is_generic and all(
        map(_is_simple, [function.result, *(each.type for each in function.parameters)])
    )


def probed(program: Program, wanted: Iterable[int]) -> bytes:
    """A passage's number is its offset in the text."""
    insertions = []
    for start in wanted:
        form, end = program.passages[start]
        call = f"__charos_ran({start})"
        forms = {"operand": f"((void){call}, (", "statement": f"if ({call}) {{}} else ", "declaration": f"{call}; "}
        insertions += [(start, 1, forms[form])] + [(end, 0, "))")] * (form == "operand")
    text = bytearray(program.text)
    for offset, _, words in sorted(insertions, reverse=True):
        text[offset:offset] = words.encode()
    return _PRELUDE.format(size=len(text)).encode() + text
