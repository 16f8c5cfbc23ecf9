"""Clang chooses among overloads for us, and g++ builds the file. They differ in the fine rules, so none may be needed.

A *rival* is another function of the file's that a call could mean. Where there is one, the call must fit its function
exactly, and no two templates may compete. The same goes for the questions that a template can ask about a type.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import PurePath

from semantics.cpp.reader.cursors import (
    CLASSES,
    FUNCTIONS,
    TEMPLATES,
    ClangType,
    Cursor,
    bare,
    descendants,
    identity,
    initialiser_of,
    is_left_out,
    is_own,
    kind_of,
    overloaded_by,
    template_of,
    type_kind,
    unqualified,
)

_REWRITTEN = {"operator!=": "operator=="} | dict.fromkeys(
    ["operator<", "operator>", "operator<=", "operator>="], "operator<=>"
)
_PATTERNS = *TEMPLATES, "FUNCTION_TEMPLATE", "TYPE_ALIAS_TEMPLATE_DECL", "CONCEPT_DECL"
_QUESTIONS = "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION", "CONCEPT_SPECIALIZATION_EXPR", "REQUIRES_EXPR"
_HEADERS_OF_QUESTIONS = "type_traits", "concepts"


class Overloads:
    def __init__(self, tops: Iterable[Cursor]) -> None:
        self._by_name: dict[str, dict[int, Cursor]] = {}
        for each in chain.from_iterable(map(descendants, tops)):
            if kind_of(each) in (*FUNCTIONS, "FUNCTION_TEMPLATE"):
                self._by_name.setdefault(_family(each), {})[identity(each)] = each

    def rivals(self, function: Cursor, given: list[ClangType] | None = None) -> list[Cursor]:
        """For a call with arguments of these types. An operator may be a member of the class of either."""
        pattern = _pattern(function)
        others = [x for key, x in self._by_name.get(_family(function), {}).items() if key != identity(pattern)]
        if given is None:
            return [each for each in others if _owner(each) == _owner(pattern)]
        if _is_infix(function):
            owners = [identity(_pattern(x.get_declaration())) for x in given if type_kind(x) == "RECORD"]
            return [each for each in others if _owner(each) in (None, _owner(pattern), *owners)]
        return [each for each in others if _owner(each) == _owner(pattern) and len(given) in _counts_taken(each)]

    def is_settled(self, function: Cursor, arguments: list[Cursor]) -> bool:
        arguments = [each for each in arguments if not is_left_out(each)]
        given = [each.type.get_canonical() for each in arguments]
        rivals, is_template = self.rivals(function, given), kind_of(_pattern(function)) == "FUNCTION_TEMPLATE"
        if is_template and is_own(function):  # An operator has rivals in the library too.
            return not rivals and not _is_infix(function)
        if is_template and any(kind_of(each) == "FUNCTION_TEMPLATE" for each in rivals):
            return False
        return not rivals or all(map(_is_unconverted, arguments))

    def is_settled_in_the_library(self, function: Cursor) -> bool:
        """Its calls are not ours to look at. The model of an operator checks that it is for the very type."""
        if _is_infix(function):
            return kind_of(_pattern(function)) != "FUNCTION_TEMPLATE"
        counts = _counts_taken(function)
        return all(max(counts[0], x[0]) > min(counts[-1], x[-1]) for x in map(_counts_taken, self.rivals(function)))


def _counts_taken(function: Cursor) -> range:
    parameters = [each for each in function.get_children() if kind_of(each) == "PARM_DECL"]
    if kind_of(function) == "FUNCTION_TEMPLATE" or function.type.get_canonical().is_function_variadic():
        return range(1 << 31)
    return range(sum(initialiser_of(each) is None for each in parameters), len(parameters) + 1)


def _family(function: Cursor) -> str:
    """C++20 may rewrite one comparison as another."""
    return _REWRITTEN.get(function.spelling, function.spelling)


def _is_infix(function: Cursor) -> bool:
    name: str = function.spelling
    return name.startswith("operator") and not name.isidentifier() and name not in ("operator()", "operator[]")


def _pattern(declaration: Cursor) -> Cursor:
    pattern = template_of(declaration)
    return declaration if pattern is None else _pattern(pattern)


def _owner(function: Cursor) -> int | None:
    parent = function.semantic_parent
    return identity(_pattern(parent)) if kind_of(parent) in (*CLASSES, *TEMPLATES) else None


def _is_unconverted(argument: Cursor) -> bool:
    """A constructor or a list in braces may stand for a conversion. A copy has the extent of what it copies."""
    inner = bare(argument)
    while kind_of(inner) == "CALL_EXPR" and inner.referenced is not None and kind_of(inner.referenced) == "CONSTRUCTOR":
        given = [each for each in inner.get_arguments() if not is_left_out(each)]
        if len(given) != 1 or given[0].extent != inner.extent:
            return any(kind_of(each) in ("TYPE_REF", "TEMPLATE_REF") for each in inner.get_children())
        inner = bare(given[0])
    is_typed = kind_of(inner) != "INIT_LIST_EXPR" and type_kind(inner.type.get_canonical()) != "ENUM"
    return is_typed and bool(unqualified(inner.type) == unqualified(argument.type))


def questions_about_types(tops: list[Cursor]) -> Iterator[Cursor]:
    """Outside templates, and in each template that is named there, at any remove."""
    patterns: dict[str, list[Cursor]] = {}
    waiting = list(tops)
    named: set[str] = set()
    while waiting:
        cursor = waiting.pop()
        if kind_of(cursor) in _PATTERNS and _family(cursor) not in named:
            patterns.setdefault(_family(cursor), []).append(cursor)
            continue
        waiting += cursor.get_children()
        if kind_of(cursor) in _QUESTIONS:
            yield cursor
        for target in _named_by(cursor):
            if is_own(target):
                named.add(_family(target))
                waiting += patterns.pop(_family(target), [])
            elif target.location.file and PurePath(target.location.file.name).name in _HEADERS_OF_QUESTIONS:
                yield cursor


def _named_by(cursor: Cursor) -> list[Cursor]:
    if kind_of(cursor) == "OVERLOADED_DECL_REF":
        return overloaded_by(cursor)
    is_name = kind_of(cursor) in ("TEMPLATE_REF", "TYPE_REF", "DECL_REF_EXPR", "MEMBER_REF_EXPR", "CALL_EXPR")
    return [cursor.referenced] if is_name and cursor.referenced is not None else []
