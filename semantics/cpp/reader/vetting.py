"""The declarations that a file may hold. What is not listed is refused."""

import re
from collections.abc import Iterator

from semantics.cpp.reader.cursors import (
    CLASSES,
    FUNCTIONS,
    TEMPLATES,
    Cursor,
    bare,
    descendants,
    is_declaration,
    is_definition,
    kind_of,
    line_of,
    operands,
    printed_declaration,
    qualified_name,
    type_kind,
)
from semantics.cpp.reader.idle import is_constexpr, is_idle
from semantics.cpp.tree import Node

_SCOPES = "NAMESPACE", "LINKAGE_SPEC", *CLASSES, "UNION_DECL", *TEMPLATES
_INERT = frozenset(
    """CONCEPT_DECL CXX_ACCESS_SPEC_DECL ENUM_DECL FIELD_DECL FRIEND_DECL NAMESPACE_ALIAS STATIC_ASSERT
    TEMPLATE_NON_TYPE_PARAMETER TEMPLATE_TEMPLATE_PARAMETER TEMPLATE_TYPE_PARAMETER TYPEDEF_DECL TYPE_ALIAS_DECL
    TYPE_ALIAS_TEMPLATE_DECL USING_DECLARATION USING_DIRECTIVE""".split()
)
"""Declarations of nothing that could run."""

_CALLED_UNASKED = re.compile(
    r"w?mem(move|cpy|set|cmp|chr)|str(n?len|n?cmp|n?cpy|chr)|b(cmp|zero)|abort|(_Z|_Unwind|__)\w+"
)
"""By g++ or the library's templates. A global of such a name would be called in its place."""
_OF_A_LOOP = "operator<=>", "operator==", "operator!=", "operator++", "operator*"
_PAST_INT = 1 << 31


def declarations(cursor: Cursor) -> Iterator[Cursor]:
    """It, and all that it declares outside functions."""
    yield cursor
    for child in cursor.get_children() if kind_of(cursor) in (*_SCOPES, "FRIEND_DECL") else ():
        yield from declarations(child) if is_declaration(child) else ()


def objections(tops: list[Cursor], has_late_headers: bool) -> Iterator[Node]:
    """To the file's declarations, even if nothing uses them."""
    for cursor in (each for top in tops for each in declarations(top)):
        if what := _objection(cursor, has_late_headers):
            yield Node("refused", line_of(cursor), value=what)


def _may_replace_a_built_in(function: Cursor) -> bool:
    """The compilers differ on when an operator of the file's is used for an enumeration."""
    types = [each.type.get_canonical() for each in function.get_children() if kind_of(each) == "PARM_DECL"]
    referents = [each.get_pointee() if type_kind(each).endswith("REFERENCE") else each for each in types]
    is_free = kind_of(function.semantic_parent) not in (*CLASSES, *TEMPLATES)
    takes_a_class = any(
        type_kind(x) == "RECORD" or (type_kind(x) == "UNEXPOSED" and "<" in x.spelling) for x in referents
    )
    return is_free and bool(re.match(r"operator[^\w\s\"]", function.spelling)) and not takes_a_class


def _objection(cursor: Cursor, has_late_headers: bool) -> str | None:
    kind, name = kind_of(cursor), cursor.spelling
    if kind == "ENUM_DECL" and _uses_an_open_type(cursor):
        return "an enumerator that is made from one whose type the compiler may choose"
    if kind == "ENUM_DECL" and type_kind(cursor.enum_type.get_canonical()) == "BOOL":
        return "an enumeration that is based on `bool`"
    if kind == "ENUM_DECL" and _is_too_wide(cursor):
        return "an enumeration that may need over 63 bits"
    if re.match(r"std\b|__gnu", whole := qualified_name(cursor)) and not re.match(r"std(::hash\b|$)", whole):
        return "adding to the library's namespace"
    if kind in _INERT:
        return None
    if kind in ("FUNCTION_DECL", "FUNCTION_TEMPLATE") and _may_be_called_unseen(cursor):
        return f"a `{name}` that a range `for` or a structured binding could call"
    if kind in ("FUNCTION_DECL", "FUNCTION_TEMPLATE") and _may_replace_a_built_in(cursor):
        return f"an `{name}` that may be for an enumeration"
    if kind in (*FUNCTIONS, "FUNCTION_TEMPLATE"):
        is_replaced = re.match(r"operator (new|delete)", name) or _has_linkage_of_c(cursor)
        return f"replacing the library's `{name}`" if is_replaced else None
    if kind == "VAR_DECL" and _CALLED_UNASKED.fullmatch(cursor.mangled_name) and cursor.mangled_name == name:
        return f"replacing the library's `{name}`"
    if kind == "VAR_DECL":
        is_seen = not is_in_template(cursor) or is_constexpr(cursor) or is_idle(cursor, has_late_headers)
        return "`thread_local`" if is_thread_local(cursor) else None if is_seen else "this static member of a template"
    if kind == "UNION_DECL" and cursor.is_anonymous() and kind_of(cursor.semantic_parent) not in (*CLASSES, *TEMPLATES):
        return "a union with no name"  # It may declare a variable that libclang does not show.
    is_empty_or_constant = kind == "UNEXPOSED_DECL" and (not printed_declaration(cursor) or is_constexpr(cursor))
    return None if kind in _SCOPES or is_empty_or_constant else "this declaration"


def _may_be_called_unseen(function: Cursor) -> bool:
    """Libclang does not show those calls. It gives a dependent type only as text."""
    children = list(function.get_children())
    if function.spelling == "get":
        return bool(children) and kind_of(children[0]) == "TEMPLATE_NON_TYPE_PARAMETER"
    is_free = kind_of(function.semantic_parent) not in (*CLASSES, *TEMPLATES)
    types = [each.type.get_canonical().spelling for each in children if kind_of(each) == "PARM_DECL"]
    may_be_iterators = all(re.search(r"iterator|typename|decltype|^(const )?type-parameter", each) for each in types)
    return is_free and may_be_iterators and function.spelling in _OF_A_LOOP


def _uses_an_open_type(enumeration: Cursor) -> bool:
    """Until the closing brace, an enumerator that outgrows the type of the one before it has any larger type."""
    enumerators = [each for each in enumeration.get_children() if kind_of(each) == "ENUM_CONSTANT_DECL"]
    uses = {each.spelling for each in descendants(enumeration) if kind_of(each) == "DECL_REF_EXPR"}
    counted = [each for each in enumerators if not operands(each)]
    is_int = all(type_kind(bare(x).type.get_canonical()) == "INT" for each in enumerators for x in operands(each))
    fits = is_int and all(each.enum_value != _PAST_INT for each in counted)
    return not fits and any(each.spelling in uses for each in counted)


def _is_too_wide(enumeration: Cursor) -> bool:
    """Clang cuts such values short, and g++ does not."""
    values = [each.enum_value for each in enumeration.get_children() if kind_of(each) == "ENUM_CONSTANT_DECL"]
    size: int = enumeration.type.get_size()
    return size > 8 or (size == 8 and not all(0 <= each < 1 << 63 for each in values))


def is_thread_local(variable: Cursor) -> bool:
    """Such a global is made when one of them is first used."""
    return bool(variable.tls_kind.name != "NONE")


def _has_linkage_of_c(function: Cursor) -> bool:
    """Then it replaces the library's, even if no header declares that."""
    is_free = kind_of(function) == "FUNCTION_DECL" and kind_of(function.lexical_parent) not in (*CLASSES, *TEMPLATES)
    return is_free and is_definition(function) and not function.mangled_name.startswith("_Z")


def is_in_template(declaration: Cursor) -> bool:
    parent = declaration.semantic_parent
    return parent is not None and (kind_of(parent) in TEMPLATES or is_in_template(parent))
