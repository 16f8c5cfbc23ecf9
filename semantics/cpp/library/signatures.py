"""The overloads of the library that have a model. Any other is refused before a model sees it.

A signature is a letter for each argument, by its type as the compiler has resolved it:

    n  an integer          i  an iterator or pointer     l  a list in braces      t  a pair or tuple
    v  the owner's item    k  the owner's key            s  the owner's own type, or else the first argument's
    f  something to call   w  a value that holds no reference
    x  anything: the model converts it as C++ would, or refuses
"""

import re
from collections.abc import Sequence

from semantics.cpp.kinds import ORDERS, TUPLES, holds_references
from semantics.cpp.shapes import element_of
from semantics.cpp.tree import Type

_ENDS = "begin end rbegin rend"
_COMPARISONS = "operator== operator!= operator< operator> operator<= operator>= operator<=>"

_MEMBERS = {
    "vector deque basic_string array initializer_list": {
        f"{_ENDS} size length empty front back data": "",
        "operator[] at": "n",
    },
    "vector deque basic_string": {
        "push_back push_front operator+=": "v",
        "emplace_back emplace_front": "x*",
        "pop_back pop_front clear shrink_to_fit": "",
        "reserve": "n",
        "resize": "nv?",
        "assign": "nv|ii|l",
        "erase": "i",
        "insert": "iv",
        "operator=": "l|i",
    },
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
    "set map unordered_set unordered_map": {
        f"{_ENDS} size empty clear": "",
        "count contains find lower_bound upper_bound at operator[]": "k",
        "erase": "k|i",
        "emplace": "x+",
        "operator=": "l",
    },
    "set unordered_set": {"insert": "k"},
    "map unordered_map": {"insert": "t"},
    "pair tuple": {"operator=": "t"},
    "function": {"operator=": "x"},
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
    "abs labs llabs __lg __builtin_popcount __builtin_ctz __builtin_clz": "n",
    "__builtin_popcountl __builtin_ctzl __builtin_clzl __builtin_popcountll __builtin_ctzll __builtin_clzll": "n",
    "operator& operator| operator^": "xs",
    "min max": "xs|l",
    "swap": "xs",
    "make_pair make_tuple tie": "x*",
    "next prev": "in?",
    "advance": "in",
    "distance reverse": "is",
    "iota find count": "isx",
    "fill": "isw",
    "fill_n": "inw",
    "find_if any_of all_of none_of": "isf",
    "sort stable_sort min_element max_element": "isf?",
    "memset": "inn",
    "fprintf": "iin*",
    "operator+ operator-": "in|ii",
    f"{_COMPARISONS} operator<<": "xx",
    "exit _Exit": "n",
    "__builtin_expect": "nn",
}
_CONSTRUCTORS = {
    "vector deque basic_string": "nx?|ii|l|x",
    "set map unordered_set unordered_map priority_queue": "l|f|s",
    "pair tuple": "x+",
}
"""Any other class is made from one value, or by the file's own constructor."""


def is_known_function(name: str, given: Sequence[Type]) -> bool:
    """With no argument there is only one meaning."""
    return not given or any(_fits(each, given[0], given) for each in _look_up(_FUNCTIONS, name))


def is_known_member(owner: Type, name: str, given: Sequence[Type]) -> bool:
    tables = [_OF_ANY_CLASS, *(each for kinds, each in _MEMBERS.items() if _short(owner) in kinds.split())]
    is_streamed = name == "operator<<" and owner.kind == "std::basic_ostream" and len(given) == 1
    return is_streamed or any(_fits(each, owner, given) for table in tables for each in _look_up(table, name))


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
        "t": type_.kind in TUPLES,
        "vk": is_item,
        "s": type_ is owner,
        "f": type_.kind in ("closure", "struct", "pointer", "function", "std::function", *ORDERS),
        "w": not holds_references(type_),
        "x": True,
    }
    return "".join(letters for letters, holds in tests.items() if holds)
