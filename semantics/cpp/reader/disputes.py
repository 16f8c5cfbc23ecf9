"""Clang reads the file and g++ builds it, and they differ in the fine rules of overloads, templates and layout.

So no fine rule may be needed, even where clang folds a constant or only takes a type. All code counts but a template or
an overload that nothing else names.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import combinations
from pathlib import PurePath

from semantics.cpp.reader.cursors import (
    CLASSES,
    FUNCTIONS,
    TEMPLATES,
    ClangType,
    Cursor,
    descendants,
    identity,
    initialiser_of,
    is_declaration,
    is_expression,
    is_generic,
    is_own,
    kind_of,
    line_of,
    operands,
    overloaded_by,
    template_of,
    templated_kind,
    type_kind,
    unqualified,
    words,
)
from semantics.cpp.reader.idle import is_constexpr, mentions_own
from semantics.cpp.tree import Node

_CALLABLE = *FUNCTIONS, "FUNCTION_TEMPLATE"
_PATTERNS = *TEMPLATES, "FUNCTION_TEMPLATE", "TYPE_ALIAS_TEMPLATE_DECL", "CONCEPT_DECL"
_NAMES = "TEMPLATE_REF", "TYPE_REF", "DECL_REF_EXPR", "MEMBER_REF_EXPR", "CALL_EXPR"
_QUESTIONS = "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION", "CONCEPT_SPECIALIZATION_EXPR", "REQUIRES_EXPR"
_HEADERS_OF_QUESTIONS = "type_traits", "concepts"
_SOUGHT_BY_THE_LIBRARY = "swap", "iter_swap", "iter_move", "begin", "end", "rbegin", "rend", "size", "get"
_REWRITTEN = dict.fromkeys([f"operator{sign}" for sign in ("!=", "<", ">", "<=", ">=", "<=>")], "operator==")
"""C++20 may rewrite one comparison as another."""


def disputes(tops: list[Cursor]) -> Iterator[Node]:
    functions = [each for top in tops for each in descendants(top) if kind_of(each) in _CALLABLE]
    overloaded = {identity(each): _family(each) for each in _overloaded(functions, _sealed(tops))}
    found: list[tuple[Cursor, str]] = []
    live = list(_live(tops, overloaded))
    for cursor in live:
        kind, targets = kind_of(cursor), _named_by(cursor)
        meant = {overloaded[key] for each in targets if (key := identity(_pattern(each))) in overloaded}
        if names := meant.union(each for each in _open_names(cursor) if each in overloaded.values()):
            found.append((cursor, f"`{min(names)}`, with overloads that take as many arguments,"))
        elif kind in _QUESTIONS or any(map(_is_a_trait, targets)):
            found.append((cursor, "asking about a type"))
        elif kind == "CXX_UNARY_EXPR" and not all(_has_one_layout(each.type) for each in descendants(cursor)):
            found.append((cursor, "the size of this type"))
        elif any(_is_own_call(each) for part in _folded_parts(cursor) for each in descendants(part)):
            found.append((cursor, "calling the file's own function for a size, an enumerator or the like"))
        elif kind == "FUNCTION_TEMPLATE" and _is_infix(cursor) and _owner(cursor) is None:
            found.append((cursor, f"a template of `{cursor.spelling}`"))
    found += (
        (each, f"declaring `{each.spelling}` after a template that may call it") for each in _late(functions, live)
    )
    return (Node("refused", line_of(cursor), value=what) for cursor, what in found)


def _live(tops: list[Cursor], overloaded: Container[int]) -> Iterator[Cursor]:
    sleeping, waiting, named = defaultdict[str, list[Cursor]](list), list(tops), set[str]()
    while waiting:
        cursor = waiting.pop()
        name = _family(cursor) if is_declaration(cursor) else ""
        if name and name not in named and (kind_of(cursor) in _PATTERNS or identity(cursor) in overloaded):
            sleeping[name].append(cursor)
            continue
        yield cursor
        waiting += cursor.get_children()
        for name in [*map(_family, _named_by(cursor)), *_open_names(cursor)]:
            named.add(name)
            waiting += sleeping.pop(name, [])


def _open_names(cursor: Cursor) -> list[str]:
    """A template may also name what is declared later, or is a member of a type that is yet unknown."""
    is_open = kind_of(cursor) == "OVERLOADED_DECL_REF" or (kind_of(cursor) in _NAMES and cursor.referenced is None)
    return words(cursor) if is_open else []


def _named_by(cursor: Cursor) -> list[Cursor]:
    if kind_of(cursor) == "OVERLOADED_DECL_REF":
        return overloaded_by(cursor)
    return [cursor.referenced] if kind_of(cursor) in _NAMES and cursor.referenced is not None else []


def _overloaded(functions: Iterable[Cursor], sealed: Container[str]) -> Iterator[Cursor]:
    """Functions of which a call could mean either. A constructor or an operator gives its class instead."""
    families = defaultdict[tuple[int, str], list[tuple[Cursor, Cursor]]](list)
    for each in (each for each in functions if not _is_made_for_us(each)):
        owners = _classes_of(each) if _is_infix(each) else [_owner(each)]
        for owner in owners or [None]:
            is_named = owner is None or (_family(each).isidentifier() and _family(each) != owner.spelling)
            families[0 if owner is None else identity(owner), _family(each)].append((each, each if is_named else owner))
    for family in families.values():
        for (one, blamed), (other, also_blamed) in combinations(family, 2):
            spaces = _namespace(one), _namespace(other)
            is_apart = spaces[0] != spaces[1] and all(each in sealed for each in spaces)
            yield from (blamed, also_blamed) if not is_apart and _compete(one, other) else ()


def _sealed(tops: list[Cursor]) -> set[str]:
    """The namespaces whose types stay inside, and whose functions are named outside only in full."""
    sealed = {top.spelling for top in tops if kind_of(top) == "NAMESPACE" and words(top)[0] != "inline"} - {""}
    for top in tops if sealed else ():
        for cursor in descendants(top):
            if kind_of(cursor) in ("USING_DIRECTIVE", "USING_DECLARATION", "NAMESPACE_ALIAS"):
                sealed -= set(words(cursor))
            for target in _named_by(cursor):
                if _namespace(target) != _namespace(top) and (mentions_own(cursor.type) or _pattern(target) != target):
                    sealed.discard(_namespace(target))
    return sealed


def _namespace(declaration: Cursor) -> str:
    """The outermost."""
    while (parent := declaration.semantic_parent) is not None and kind_of(parent) != "TRANSLATION_UNIT":
        declaration = parent
    return str(declaration.spelling) if kind_of(declaration) == "NAMESPACE" else ""


def _pattern(declaration: Cursor) -> Cursor:
    """A constructor stands for its class, and an instance for its template."""
    declaration = declaration.semantic_parent if kind_of(declaration) == "CONSTRUCTOR" else declaration
    return declaration if (pattern := template_of(declaration)) is None else _pattern(pattern)


def _compete(one: Cursor, other: Cursor) -> bool:
    """Two that take the same types do not, such as a method and its `const` twin."""
    if identity(one) == identity(other):
        return False
    if "FUNCTION_TEMPLATE" in (kind_of(one), kind_of(other)):
        return True
    if one.spelling != other.spelling:  # Two comparisons, of which one may stand in for the other
        names, (own, others) = (
            {one.spelling, other.spelling},
            ((_operands(x), x.is_const_method()) for x in (one, other)),
        )
        return "operator<=>" in names or (names == {"operator==", "operator!="} and own != others)
    (least, most), (other_least, other_most) = _counts_taken(one), _counts_taken(other)
    return max(least, other_least) <= min(most, other_most) and _operands(one) != _operands(other)


def _counts_taken(function: Cursor) -> tuple[int, float]:
    """Each declaration is compared, since a later one may add a default."""
    defaults = sum(initialiser_of(each) is not None for each in function.get_arguments())
    count = len(_operands(function))
    return count - defaults, float("inf") if function.type.get_canonical().is_function_variadic() else count


def _operands(function: Cursor) -> list[ClangType]:
    is_member = _is_infix(function) and _owner(function) is not None
    types = [*[function.semantic_parent.type] * is_member, *function.type.get_canonical().argument_types()]
    return [x if type_kind(x) == "INVALID" else unqualified(x) for x in types]  # A template has no type.


def _classes_of(operator: Cursor) -> list[Cursor]:
    """The file's own that it takes. One for the library's classes belongs to no class."""
    types = [] if kind_of(operator) == "FUNCTION_TEMPLATE" else _operands(operator)
    declared = [(x.get_pointee() if type_kind(x).endswith("REFERENCE") else x).get_declaration() for x in types]
    classes = [_pattern(each) for each in (*declared, _owner(operator)) if each is not None and is_own(each)]
    return list({identity(each): each for each in classes}.values())


def _is_made_for_us(function: Cursor) -> bool:
    return kind_of(function) in FUNCTIONS and bool(function.is_default_method() or function.is_deleted_method())


def _family(declaration: Cursor) -> str:
    kind = templated_kind(declaration) if kind_of(declaration) == "FUNCTION_TEMPLATE" else kind_of(declaration)
    name: str = (declaration.semantic_parent if kind == "CONSTRUCTOR" else declaration).spelling
    return _REWRITTEN.get(name, name)


def _is_infix(function: Cursor) -> bool:
    name: str = function.spelling
    return name.startswith("operator") and not name.isidentifier() and name not in ("operator()", "operator[]")


def _owner(function: Cursor) -> Cursor | None:
    parent = function.semantic_parent
    return parent if kind_of(parent) in (*CLASSES, *TEMPLATES, "UNION_DECL") else None


def _folded_parts(cursor: Cursor) -> list[Cursor]:
    """The expressions that only clang evaluates for us."""
    kind, parts = kind_of(cursor), operands(cursor)
    if kind in ("VAR_DECL", "PARM_DECL", "FIELD_DECL"):
        return [each for each in parts if each.extent.end != cursor.extent.end]
    if kind in ("MEMBER_REF_EXPR", "DECL_REF_EXPR"):
        return [each for each in parts if each.extent.start != cursor.extent.start]
    if kind == "CASE_STMT" or kind.endswith("CAST_EXPR"):
        return [each for each in list(cursor.get_children())[:-1] if is_expression(each)]
    return parts if is_declaration(cursor) and kind not in ("CONSTRUCTOR", "UNEXPOSED_DECL", "STATIC_ASSERT") else []


def _is_own_call(cursor: Cursor) -> bool:
    """Of what a constant may call."""
    if kind_of(cursor) != "CALL_EXPR" or (target := cursor.referenced) is None:
        return kind_of(cursor) == "CALL_EXPR"
    return is_own(target) and not _is_made_for_us(target) and (is_constexpr(target) or target.spelling == "operator()")


def _is_a_trait(target: Cursor) -> bool:
    file = target.location.file
    return bool(file) and PurePath(file.name).name in _HEADERS_OF_QUESTIONS


def _has_one_layout(type_: ClangType) -> bool:
    """A lambda, a base and a type that a template has yet to learn may not."""
    type_ = type_.get_canonical()
    if type_kind(type_) in ("CONSTANTARRAY", "LVALUEREFERENCE"):
        return _has_one_layout(type_.element_type if type_kind(type_) == "CONSTANTARRAY" else type_.get_pointee())
    if type_kind(type_) != "RECORD":
        return type_kind(type_) in ("ENUM", "POINTER") or not mentions_own(type_)
    parts = [*type_.get_fields(), *type_.get_bases()]
    is_derived = is_own(type_.get_declaration()) and any(True for _ in type_.get_bases())
    return "(lambda at " not in type_.spelling and not is_derived and all(_has_one_layout(each.type) for each in parts)


def _late(functions: list[Cursor], live: list[Cursor]) -> Iterator[Cursor]:
    """Clang may instantiate a template where it is first used, and g++ waits for the end of the file."""
    calls = (each for each in live if kind_of(each) == "CALL_EXPR" and each.referenced is not None)
    uses = [
        x.location.offset
        for x in calls
        if is_generic(x.referenced) and any(mentions_own(y.type) for y in descendants(x))
    ]
    sought = {name for each in live for name in _open_names(each)}.union(_SOUGHT_BY_THE_LIBRARY)
    for each in functions:
        if _owner(each) is None and (each.spelling in sought or _is_infix(each) or each.spelling.startswith("_")):
            types = [x.type for x in each.get_children() if kind_of(x) == "PARM_DECL" and mentions_own(x.type)]
            start = min((_earliest_use(x) for x in types), default=each.location.offset)
            yield from [each] * any(start <= use < each.canonical.location.offset for use in uses)


def _earliest_use(type_: ClangType) -> int:
    type_ = type_.get_canonical()
    declaration = (type_.get_pointee() if type_kind(type_).endswith("REFERENCE") else type_).get_declaration()
    return int(declaration.canonical.location.offset) if is_own(declaration) else 0
