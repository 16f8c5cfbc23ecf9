"""The overloads of the library that have a model. Any other is refused before a model sees it.

A signature is a letter for each argument, by its type as the compiler has resolved it:

    n  an integer          i  an iterator or pointer     l  a list in braces      t  a pair or tuple
    v  the owner's item    k  the owner's key            s  the owner's own type, or else the first argument's
    f  something to call   w  a value that holds no reference                  c  an array, a vector or their like
    x  anything: the model converts it as C++ would, or refuses
"""

import re
from collections.abc import Sequence

from semantics.cpp.kinds import LISTS, ORDERS, TUPLES, holds_references
from semantics.cpp.shapes import element_of
from semantics.cpp.tree import VOID, Call, Type

RANGES = "ranges::"
_OF_RANGES = """all_of any_of binary_search count count_if fill find find_if lower_bound max_element min_element none_of
reverse sort stable_sort upper_bound""".split()
"""Given a whole container, each does what its namesake does between the two ends."""
_CONSTANT_ENDS = {"cbegin": "begin", "cend": "end", "crbegin": "rbegin", "crend": "rend"}
_ENDS = "begin end rbegin rend"
_COMPARISONS = "operator== operator!= operator< operator> operator<= operator>= operator<=>"

_MEMBERS = {
    "vector deque list basic_string array initializer_list": {
        f"{_ENDS} size length empty front back data": "",
        "operator[] at": "n",
    },
    "vector deque list basic_string": {
        "push_back push_front operator+=": "v",
        "emplace_back emplace_front": "x*",
        "pop_back pop_front clear shrink_to_fit": "",
        "reserve": "n",
        "resize": "nv?",
        "assign": "nv|ii|l",
        "erase": "ii?",
        "insert": "iv",
        "operator=": "l|i",
    },
    "list": {"remove": "v", "remove_if": "f"},
    "basic_string": {"find find_first_of rfind find_last_of": "v"},
    "array": {"fill": "v"},
    "bitset": {
        "operator[] test _Find_next operator<< operator>> operator<<= operator>>=": "n",
        "set": "n?n?",
        "reset flip": "n?",
        "size any none all count _Find_first operator~": "",
        "operator&= operator|= operator^= operator== operator!=": "s",
    },
    "_Bit_reference": {"operator=": "n", "operator bool": ""},
    "queue stack priority_queue": {"push": "v", "emplace": "x*", "pop top front back size empty": ""},
    "set multiset map unordered_set unordered_map": {
        f"{_ENDS} size empty clear": "",
        "count contains find lower_bound upper_bound at operator[]": "k",
        "erase": "k|i",
        "emplace": "x+",
        "operator=": "l",
    },
    "set multiset unordered_set": {"insert": "k"},
    "map unordered_map": {"insert": "t"},
    "pair tuple": {"operator=": "t"},
    "function unique_ptr optional": {"operator=": "x"},
    "unique_ptr optional": {"operator bool": "", "operator* operator-> get has_value value reset": "", "value_or": "x"},
    "basic_ostream": {"operator<<": "x", "flush": ""},
    "iterator": {
        "operator* operator->": "",
        "operator++ operator--": "n?",
        "operator[] operator+= operator-= operator+": "n",
        "operator-": "n|i",
        _COMPARISONS: "i",
    },
}
_OF_ANY_CLASS = {"operator= swap": "s", "operator()": "x*"}

_FUNCTIONS = {
    f"{_ENDS} size ssize empty get": "x",
    "div": "nn",
    "popcount countl_zero countr_zero countr_one bit_width": "n",
    "abs labs llabs __lg __builtin_popcount __builtin_ctz __builtin_clz": "n",
    "__builtin_popcountl __builtin_ctzl __builtin_clzl __builtin_popcountll __builtin_ctzll __builtin_clzll": "n",
    "operator& operator| operator^": "xs",
    "min max minmax": "xsf?|l",
    "clamp": "nss",
    "exchange": "nn",
    "erase": "xw",
    "erase_if": "xf",
    "swap": "xs",
    "construct make_pair make_tuple make_unique tie": "x*",
    "next prev": "in?",
    "advance": "in",
    "distance reverse": "is",
    "iota find count": "isx",
    "erase.remove": "isw",
    "accumulate": "isn",
    "copy": "isi",
    "lower_bound upper_bound binary_search": "iswf?",
    "fill": "isw",
    "fill_n": "inw",
    "find_if count_if erase.remove_if any_of all_of none_of": "isf",
    "sort stable_sort min_element max_element": "isf?",
    "memset": "inn",
    "fprintf": "iix*",
    "printf": "ix*",
    "puts fflush": "i",
    "operator+ operator-": "in|ii",
    f"{_COMPARISONS} operator<<": "xx",
    "exit _Exit putchar": "n",
    "__builtin_expect": "nn",
    "abort terminate throw __assert_fail __builtin_trap __builtin_unreachable": "",
    "std::cerr std::clog std::cout stderr stdout std::endl std::flush std::ignore std::nullopt": "",
}
_INSTEAD = {
    "rand random_shuffle shuffle time clock": "choose in a fixed order",
    "std::cin stdin scanf getchar": "leave it out, since the blocks come as arguments",
    "remove remove_if": "write `erase(v, x)`, `erase_if(v, test)` or `v.erase(remove(...), v.end())`",
    "sqrt pow hypot ceil floor round fabs log log2": "use integers",
    "move forward": "leave it out",
    "make_shared malloc calloc": "use `make_unique` or `new`",
}
_LETTERS = {"n": "integer", "i": "iterator", "l": "{...}", "t": "pair", "v": "item", "k": "key", "f": "function"}
_LETTERS |= {"s": "another", "c": "container", "w": "value", "x": "value"}
_CONSTRUCTORS = {
    "vector deque list basic_string": "nx?|ii|l|x",
    "set multiset map unordered_set unordered_map priority_queue": "l|f|s|ii",
    "pair tuple": "x+",
}
"""Any other class is made from one value, or by the file's own constructor."""


def plain_name(call: Call) -> str:
    return _CONSTANT_ENDS.get(call.name, call.name)


def objection(call: Call, given: Sequence[Type]) -> tuple[str, str] | None:
    """What is refused and what to do instead, unless the call is listed."""
    name, owner = plain_name(call), given[0] if given else VOID
    what = f"this use of `{name}`" + f" on a `{owner.spelling}`" * bool(given)
    if call.is_member:
        tables = [_OF_ANY_CLASS, *(each for kinds, each in _MEMBERS.items() if _short(owner) in kinds.split())]
        signatures, given = [each for table in tables for each in _look_up(table, name)], given[1:]
    elif name.startswith(RANGES) and name.removeprefix(RANGES) in _OF_RANGES:
        signatures = ["c" + each.removeprefix("is") for each in _look_up(_FUNCTIONS, name.removeprefix(RANGES))]
    else:
        signatures = _look_up(_FUNCTIONS, name)
    if any(_fits(each, owner, given) for each in signatures):
        return None
    forms = [f"`{name}({_in_words(form)})`" for each in signatures for form in each.split("|")]
    return what, f"write {' or '.join(forms)}" if forms else (
        _look_up(_INSTEAD, name) or ["use simpler calls, or a loop"]
    )[0]


def _in_words(form: str) -> str:
    parts = re.findall(r"(\w)(\W?)", form)
    return ", ".join({"": "{}", "?": "[{}]"}.get(mark, "{}...").format(_LETTERS[letter]) for letter, mark in parts)


def is_known_constructor(made: Type, given: Sequence[Type]) -> bool:
    signatures = _look_up(_CONSTRUCTORS, _short(made)) or ["x*" if made.kind == "struct" else "x"]
    return not given or any(_fits(each, made, given) for each in signatures)


def _short(type_: Type) -> str:
    return type_.kind.removeprefix("std::") if type_.kind.startswith("std::") else ""


def _look_up(table: dict[str, str], name: str) -> list[str]:
    return [each for names, each in table.items() if name in (names, *names.split())]


def _fits(signature: str, owner: Type, given: Sequence[Type]) -> bool:
    """Each argument is written as all the letters that it answers to."""
    written = "".join(f"({_letters(owner, each)})" for each in given)
    return bool(re.fullmatch(re.sub("[a-z]", r"(\\(\\w*\g<0>\\w*\\))", signature), written))


def _letters(owner: Type, type_: Type) -> str:
    is_item = (bool(owner.arguments) or owner.kind == "std::bitset") and type_ is element_of(owner)
    tests = {
        "n": type_.kind in ("integer", "bool"),
        "i": type_.kind in ("std::iterator", "pointer"),
        "l": type_.kind == "std::initializer_list",
        "c": type_.kind in LISTS,
        "t": type_.kind in TUPLES,
        "vk": is_item,
        "s": type_ is owner,
        "f": type_.kind in ("closure", "struct", "pointer", "function", "std::function", *ORDERS),
        "w": not holds_references(type_),
        "x": True,
    }
    return "".join(letters for letters, holds in tests.items() if holds)
