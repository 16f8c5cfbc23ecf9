"""What in a file can act without being called, and what surely cannot."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any

from strategy.translate.cpp.reader.cursors import (
    CLASSES,
    FUNCTIONS,
    TEMPLATES,
    ClangType,
    Cursor,
    descendants,
    folded,
    is_definition,
    is_own,
    kind_of,
    line_of,
    qualified_name,
    type_kind,
    word_of,
    words,
)
from strategy.translate.cpp.tree import Node

_HARMLESS_ATTRIBUTES = frozenset(
    """aligned always_inline cold deprecated fallthrough flatten gnu hot likely maybe_unused nodiscard noinline optimize
    target unlikely unused""".split()
)
_IDLE_CALL = re.compile(
    r"""(std::)?(time|clock|srand|acos|asin|atan2?|cos|sin|sqrt|pow|exp|log2?|abs|min|max)l?
    | std::(ios_base::sync_with_stdio|basic_ios::tie|numeric_limits::\w+|random_device::operator\(\))
    | std::chrono::.* | std::mersenne_twister_engine::(seed|operator\(\))""",
    re.VERBOSE,
)
_IDLE_SYNTAX = re.compile(
    r"""\w+_LITERAL(_EXPR)? | (UNEXPOSED|PAREN|INIT_LIST|CXX_UNARY|MEMBER_REF|GNU_NULL)_EXPR
    | (CSTYLE|CXX_STATIC|CXX_FUNCTIONAL)_CAST_EXPR | (UNARY|BINARY|CONDITIONAL)_OPERATOR
    | (TYPE|TEMPLATE|NAMESPACE)_REF | VAR_DECL""",
    re.VERBOSE,
)
_SCOPES = "NAMESPACE", "LINKAGE_SPEC", *CLASSES, "UNION_DECL", *TEMPLATES


def constant_of(declaration: Cursor) -> int | None:
    """The value of an enumerator, or of a constant integer."""
    if kind_of(declaration) == "ENUM_CONSTANT_DECL":
        # The binding takes it as signed unless the enumeration names an unsigned type directly.
        value, type_ = int(declaration.enum_value), declaration.semantic_parent.enum_type.get_canonical()
        modulus: int = 2 if type_kind(type_) == "BOOL" else 1 << 8 * type_.get_size()
        return value % modulus if re.match("BOOL|U|CHAR(16|32)", type_kind(type_)) else value
    is_constant = kind_of(declaration) == "VAR_DECL" and declaration.type.get_canonical().is_const_qualified()
    return number if is_constant and isinstance(number := folded(declaration), int) else None


def mentions_own(type_: ClangType) -> bool:
    """Whether the library's code for this type could call the file's."""
    type_ = type_.get_canonical()
    match type_kind(type_):
        case "POINTER" | "LVALUEREFERENCE" | "RVALUEREFERENCE":
            return mentions_own(type_.get_pointee())
        case "CONSTANTARRAY":
            return mentions_own(type_.element_type)
        case "RECORD" | "ENUM":
            arguments = map(type_.get_template_argument_type, range(type_.get_num_template_arguments()))
            return is_own(type_.get_declaration()) or any(map(mentions_own, arguments))
    return type_kind(type_) in ("UNEXPOSED", "DEPENDENT", "DEPENDENTSIZEDARRAY", "AUTO")


def is_idle(root: Cursor) -> bool:
    """Whether it uses none of the file's variables and code, and does nothing that the subset could notice."""
    for cursor in descendants(root):
        kind, target = kind_of(cursor), cursor.referenced
        if kind in ("CALL_EXPR", "DECL_REF_EXPR"):
            if target is None or not _is_idle_use(cursor, target):
                return False
        elif not _IDLE_SYNTAX.fullmatch(kind):
            return False
        if kind in ("VAR_DECL", "CALL_EXPR", "INIT_LIST_EXPR") and mentions_own(cursor.type):
            return False
    return True


def _is_idle_use(cursor: Cursor, target: Cursor) -> bool:
    if kind_of(target) not in FUNCTIONS:
        is_constant = kind_of(target) == "VAR_DECL" and target.type.is_const_qualified() and folded(target) is not None
        return is_constant or constant_of(target) is not None or qualified_name(target) in ("std::cin", "std::cout")
    name = qualified_name(target)
    may_throw = re.search("vector|deque|basic_string", name) and list(cursor.get_arguments())
    if is_own(target.get_definition() or target) or may_throw or "fstream" in name:
        return False
    return kind_of(target) == "CONSTRUCTOR" or bool(_IDLE_CALL.fullmatch(name))


def declarations(cursor: Cursor) -> Iterator[Cursor]:
    """It, and all that it declares outside functions."""
    yield cursor
    for child in cursor.get_children() if kind_of(cursor) in (*_SCOPES, "FRIEND_DECL") else ():
        yield from declarations(child)


def objections(tops: list[Cursor], tokens: list[Any]) -> Iterator[Node]:
    """To the file's declarations, even if nothing uses them. Clang drops the attributes that only g++ knows."""
    for cursor in (each for top in tops for each in declarations(top)):
        if what := _objection(cursor):
            yield Node("refused", line_of(cursor), value=what)
    depth = 0
    for token, following in pairwise(tokens):
        word = word_of(token)
        if word in ("asm", "__asm", "__asm__", "__restrict", "__restrict__", "<:", "<%", ":>", "%>"):
            yield Node("refused", token.location.line, value=f"`{word}`")
        elif depth:
            depth += (word in ("(", "[")) - (word in (")", "]"))
            if word.isidentifier() and word.strip("_") not in _HARMLESS_ATTRIBUTES:
                yield Node("refused", token.location.line, value=f"the attribute `{word}`")
            depth = 0 if depth == 1 and word in (")", "]") else depth
        elif word.startswith("__attribute") or word == word_of(following) == "[":
            depth = 1 + (word == "[")


def _objection(cursor: Cursor) -> str | None:
    kind, name = kind_of(cursor), cursor.spelling
    if kind in (*_SCOPES, *FUNCTIONS, "FUNCTION_TEMPLATE", "VAR_DECL"):
        if re.match(r"std\b|__gnu", qualified_name(cursor)) and not re.match(
            r"std(::hash\b|$)", qualified_name(cursor)
        ):
            return "adding to the library's namespace"
        if re.match(r"operator (new|delete)", name) or (kind in FUNCTIONS and _replaces_library(cursor)):
            return f"replacing the library's `{name}`"
    if kind == "VAR_DECL" and is_in_template(cursor) and not ("constexpr" in _specifiers(cursor) or is_idle(cursor)):
        return "this static member of a template"
    if kind == "UNION_DECL" and cursor.is_anonymous() and kind_of(cursor.semantic_parent) not in (*CLASSES, *TEMPLATES):
        return "a union with no name"  # It may declare a variable that libclang does not show.
    if kind in ("UNEXPOSED_DECL", "UNKNOWN"):
        text = words(cursor)
        is_guide = "->" in text and text[-1] in (">", ">>") and not {"=", "{"} & set(text)
        is_harmless = is_guide or text in ([], [";"]) or {"constexpr", "concept"} & _specifiers(cursor)
        return None if is_harmless else "this declaration"
    return None


def _specifiers(declaration: Cursor) -> set[str]:
    """Its words up to the first bracket. A later one may belong to a lambda in its type or its initialiser."""
    return set(takewhile(lambda word: word not in ("(", "[", "{"), words(declaration)))


def _replaces_library(function: Cursor) -> bool:
    """A function with C's linkage does, even if no header declares it."""
    is_free = kind_of(function) == "FUNCTION_DECL" and kind_of(function.lexical_parent) not in (*CLASSES, *TEMPLATES)
    return is_free and is_definition(function) and not function.mangled_name.startswith("_Z")


def is_in_template(declaration: Cursor) -> bool:
    parent = declaration.semantic_parent
    return parent is not None and (kind_of(parent) in TEMPLATES or is_in_template(parent))
