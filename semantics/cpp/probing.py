"""The plain forms of C++, and a copy of a file that says where it goes and what it reads."""

from collections.abc import Iterable
from math import inf

from semantics.cpp.toolchain.gxx import INCLUDES_THE_LIBRARY, starts_with_the_library
from semantics.cpp.tree import NUMBERS, Function, Node, Program, Type
from semantics.execution.passages import MARK, MOST_AT_A_SPOT

_PLACES = "variable", "member", "index", "decay"
_STATEMENTS = "evaluate", "block", "if", "return"
_OPERATIONS = "unary", "binary", "assign", "step", "choose"
_ENDINGS = "__assert_fail", "abort", "exit", "throw"
_INDEXED = "std::vector", "std::array", "std::deque"

_PRELUDE = f"""
static bool __charos_seen[__charos_passages];
constexpr bool __charos_ran(int k) {{
    if (!__builtin_is_constant_evaluated() && !__charos_seen[k]) __charos_seen[k] = __builtin_printf("{MARK}%d\\n", k);
    return false;
}}
static unsigned long __charos_values[__charos_spots][{MOST_AT_A_SPOT}], __charos_count[__charos_spots];
static void __charos_note(int k, unsigned long value) {{
    unsigned long *values = __charos_values[k], &count = __charos_count[k], i = 0;
    if (count == {MOST_AT_A_SPOT}) return;
    while (i < count && values[i] != value) i++;
    if (i == count) __builtin_printf("{MARK}%d=%lu\\n", k, values[count++] = value);
}}
template <class T> void __charos_tell(int k, const T& value) {{
    if constexpr (!__is_class(T)) __charos_note(k, (unsigned long)value);
}}
template <class T> constexpr T __charos_read(int k, T&& value) {{
    if (!__builtin_is_constant_evaluated()) __charos_tell(k, value);
    return static_cast<T&&>(value);
}}
"""
"""`__charos_read` gives a place back as a place, so that it hides no misreading of a reference."""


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


def is_spot(node: Node) -> bool:
    """A constant may not be referred to everywhere, and an operator's call may stand for other text than its own."""
    match node.kind:
        case "variable":
            is_own_text = node.value.constant is None
        case "call" | "library":
            is_own_text = not node.value.name.startswith("operator") or node.value.name[-2:] in ("[]", "()")
        case _:
            is_own_text = node.kind in ("member", "index", "follow")
    return is_own_text and node.type.kind in NUMBERS


def probed(program: Program, passages: Iterable[int], spots: Iterable[int]) -> bytes:
    """A passage's number is its offset in the text. What starts at one offset is put in order by where it ends."""
    insertions: list[tuple[int, float, str]] = []
    for start in passages:
        form, end = program.passages[start]
        call = f"__charos_ran({start})"
        forms = {"operand": f"((void){call}, (", "statement": f" if ({call}) {{}} else ", "declaration": f" {call}; "}
        insertions += [(start, -end - 1, forms[form])] + [(end, -inf, "))")] * (form == "operand")
    for spot in spots:
        start, end = program.spots[spot]
        insertions += [(start, -end, f" __charos_read({spot}, "), (end, -inf, ")")]
    text = bytearray(program.text)
    for offset, _, words in sorted(insertions, reverse=True):
        text[offset:offset] = words.encode()
    sizes = f"enum {{ __charos_passages = {len(text)}, __charos_spots = {len(program.spots) + 1} }};"
    return INCLUDES_THE_LIBRARY * starts_with_the_library(program.text) + (sizes + _PRELUDE).encode() + text
