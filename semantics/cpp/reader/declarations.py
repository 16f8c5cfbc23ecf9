"""Reads types, variables and functions, each once and only when something uses it."""

import re
from abc import ABC, abstractmethod
from itertools import pairwise

from semantics.cpp.kinds import is_modelled
from semantics.cpp.reader.cursors import (
    CLASSES,
    FUNCTIONS,
    TEMPLATES,
    ClangType,
    Cursor,
    descendants,
    identity,
    initialiser_of,
    is_expression,
    is_generic,
    is_left_out,
    is_own,
    is_static,
    kind_of,
    line_of,
    operands,
    qualified_name,
    template_of,
    templated_kind,
    type_kind,
    unqualified,
)
from semantics.cpp.reader.idle import constant_of, is_constexpr
from semantics.cpp.tree import BOOL, Function, Node, Type, Variable

_SIGNED = "CHAR_S", "SCHAR", "SHORT", "INT", "LONG", "LONGLONG", "INT128"
_UNSIGNED = "UCHAR", "USHORT", "UINT", "ULONG", "ULONGLONG", "UINT128"
_POINTERS = {"POINTER": "pointer", "LVALUEREFERENCE": "reference", "RVALUEREFERENCE": "reference"}
_MEMBERS = *FUNCTIONS, "FIELD_DECL", "FUNCTION_TEMPLATE", "CXX_BASE_SPECIFIER"
_SIMPLE = {"VOID": "void", "DOUBLE": "double", "NULLPTR": "null", "FUNCTIONPROTO": "function"}
_SYNONYMS = {
    "std::bitset::reference": "std::_Bit_reference",
    "std::__cmp_cat::__literal_zero": "std::__cmp_cat::__unspec",  # Its name since g++ 16
}
_ITERATOR = re.compile(
    r"__gnu_cxx::__normal_iterator|std::(reverse|_Bit(_const)?|_Deque|_List(_const)?|_Rb_tree(_const)?|__detail::_Node(_const)?)"
    r"_iterator(_base)?"
)


class Declarations(ABC):
    def __init__(self) -> None:
        self.refused: list[Node] = []
        self.variables: dict[int, Variable] = {}
        self.passages: dict[int, tuple[str, int]] = {}
        self.spots: dict[tuple[int, int], int] = {}
        self._types: dict[object, Type] = {}
        self.functions: dict[int, Function] = {}
        self._reach: dict[int, list[Cursor]] = {}

    @abstractmethod
    def expression(self, cursor: Cursor) -> Node: ...

    @abstractmethod
    def statement(self, cursor: Cursor) -> Node: ...

    def refusal(self, cursor: Cursor, what: str, instead: str = "") -> Node:
        self.refused.append(Node("refused", line_of(cursor), value=what, instead=instead))
        return self.refused[-1]

    def passage(self, node: Node, cursor: Cursor, form: str) -> Node:
        node.passage = cursor.extent.start.offset
        self.passages[node.passage] = form, cursor.extent.end.offset
        return node

    def type_of(self, clang: ClangType) -> Type:
        clang = unqualified(clang)
        kind = type_kind(clang)
        if kind in _POINTERS:
            return self.derived(_POINTERS[kind], self.type_of(clang.get_pointee()))
        if kind == "CONSTANTARRAY":
            return self.derived("array", self.type_of(clang.element_type), clang.element_count)
        if (key := clang.data[0]) not in self._types:
            made = self._types[key] = Type(_SIMPLE.get(kind, "other"), clang.spelling, size=clang.get_size())
            if kind == "BOOL":
                made.kind, made.high = "bool", 1
            elif kind in _SIGNED + _UNSIGNED:
                made.kind, made.low = "integer", -(kind in _SIGNED) << 8 * made.size - 1
                made.high = made.low + (1 << 8 * made.size) - 1
            elif kind == "ENUM":
                declaration = clang.get_declaration().get_definition() or clang.get_declaration()
                values = [constant_of(each) or 0 for each in declaration.get_children()]
                limit = 1 << max((max(each, ~each).bit_length() for each in values), default=0)
                made.kind, made.low, made.high = "enum", -limit * any(each < 0 for each in values), limit - 1
            elif kind == "FUNCTIONPROTO":
                made.arguments = tuple(map(self.type_of, [clang.get_result(), *clang.argument_types()]))
            elif kind == "RECORD":
                is_plain = is_own(clang.get_declaration()) or clang.spelling == "div_t"
                (self._own_class if is_plain else self._library_class)(made, clang)
        return self._types[key]

    def derived(self, kind: str, element: Type, length: int = 0) -> Type:
        spelling = element.spelling + {"pointer": "*", "reference": "&"}.get(kind, f"[{length}]")
        made = Type(kind, spelling, (element,), length, length * element.size)
        made.kind = kind if is_modelled(made) else "other"
        return self._types.setdefault((kind, element, length), made)

    def _library_class(self, made: Type, clang: ClangType) -> None:
        name = qualified_name(clang.get_declaration())
        name = _SYNONYMS.get(name, name)
        arguments = map(clang.get_template_argument_type, range(clang.get_num_template_arguments()))
        made.kind = "std::iterator" if _ITERATOR.fullmatch(name) else name if name.startswith("std::") else "other"
        made.arguments = tuple(self.type_of(each) for each in arguments if type_kind(each) != "INVALID")
        if name == "std::reverse_iterator":
            made.arguments, made.reversals = made.element.arguments[:1], made.element.reversals + 1
        elif made.kind == "std::iterator":
            is_wrapped = name == "__gnu_cxx::__normal_iterator"
            made.arguments = (made.element.arguments if is_wrapped else made.arguments[:1]) or (BOOL,)
        if name == "std::pair":
            made.is_entry = [clang.get_template_argument_type(k).is_const_qualified() for k in (0, 1)] == [True, False]
        if name in ("std::array", "std::bitset"):
            made.length = clang.get_declaration().get_template_argument_unsigned_value(len(made.arguments))
        if not is_modelled(made):
            made.kind = "other"

    def _own_class(self, made: Type, clang: ClangType) -> None:
        declaration = clang.get_declaration().get_definition()
        if declaration is None or kind_of(declaration) not in CLASSES:
            return
        if declaration.spelling.startswith("(lambda at "):
            made.kind, made.spelling = "closure", "a lambda"
            return
        has_members = any(kind_of(each) in _MEMBERS for each in declaration.get_children())
        pattern = declaration if has_members else template_of(declaration) or declaration
        if kind_of(pattern) in TEMPLATES and is_generic(pattern.semantic_parent):
            return  # Libclang does not show the members of a template inside another.
        members, fields = list((pattern.get_definition() or pattern).get_children()), list(clang.get_fields())
        if any(map(_is_special, members)) or any(
            each.is_bitfield() or not each.spelling.isidentifier() for each in fields
        ):
            return
        constructors = [each for each in members if kind_of(each) == "CONSTRUCTOR"]
        written = [each for each in constructors if not (each.is_default_method() or each.is_deleted_method())]
        made.kind, made.is_template, made.is_aggregate = "struct", pattern is not declaration, not constructors
        made.has_own_default = any(each.is_default_constructor() for each in written)
        made.fields = tuple(Variable(name_of(each), self.type_of(each.type), line_of(each)) for each in fields)
        if not is_modelled(made):
            made.kind = "other"
        given = {each.spelling for each in members if kind_of(each) == "FIELD_DECL" and _field_initialiser(each)}
        for field, cursor in zip(made.fields, fields, strict=True):
            if initial := _field_initialiser(cursor):
                field.initial = self.expression(initial)
            elif cursor.spelling in given:
                field.initial = Node("refused", field.lineno, value="this field of a template")
        for each in () if made.is_template else written:
            self.function(each)

    def variable(self, cursor: Cursor) -> Variable:
        if identity(cursor) not in self.variables:
            cursor = cursor.get_definition() or cursor
            type_ = self.type_of(cursor.type)
            if kind_of(cursor) == "PARM_DECL" and type_.kind in ("array", "function"):
                type_ = self.derived("pointer", type_.element if type_.kind == "array" else type_)
            elif (
                kind_of(cursor) == "PARM_DECL" and type_kind(clang := cursor.type.get_canonical()) == "INCOMPLETEARRAY"
            ):
                type_ = self.derived("pointer", self.type_of(clang.element_type))
            made = Variable(name_of(cursor), type_, line_of(cursor), None, constant_of(cursor), is_static(cursor))
            self.variables[identity(cursor)] = made
            if is_own(cursor) and kind_of(cursor) == "VAR_DECL" and (initial := initialiser_of(cursor)):
                made.initial = self.expression(initial)
        return self.variables[identity(cursor)]

    def function(self, cursor: Cursor) -> Function:
        if identity(cursor) in self.functions:
            return self.functions[identity(cursor)]
        cursor = cursor.get_definition() or cursor
        made = self.functions[identity(cursor)] = Function(
            cursor.spelling, line_of(cursor), is_generic=is_generic(cursor), is_constexpr=is_constexpr(cursor)
        )
        if kind_of(cursor) != "FUNCTION_DECL" and not cursor.is_static_method():
            made.owner = self.type_of(cursor.semantic_parent.type)
        made.result, children = self.type_of(cursor.result_type), list(cursor.get_children())
        made.parameters = tuple(map(self.variable, cursor.get_arguments()))
        for parameter, each in zip(made.parameters, cursor.get_arguments(), strict=True):
            parameter.initial = (initial := initialiser_of(each)) and self.expression(initial)
        if kind_of(cursor) == "CONSTRUCTOR" and made.owner:
            made.owner.constructors.append(made)
            pairs = [pair for pair in pairwise(children) if is_expression(pair[1])]
            made.members = {name_of(name): self._member_initialiser(name, initial) for name, initial in pairs}
            if any(kind_of(name) != "MEMBER_REF" for name, _ in pairs):
                made.body = self.refusal(cursor, "a constructor that calls another", "set the fields in each")
                return made
        is_plain = children and kind_of(children[-1]) == "COMPOUND_STMT" and not cursor.type.is_function_variadic()
        made.body = (
            self.statement(children[-1])
            if is_plain
            else self.refusal(cursor, f"calling `{made.name}`", "define it, with a fixed list of parameters")
        )
        return made

    def _member_initialiser(self, name: Cursor, initial: Cursor) -> Node:
        """`x()` has no text, and means `x{}`."""
        is_empty = is_left_out(initial)
        return Node("list", line_of(name), self.type_of(initial.type)) if is_empty else self.expression(initial)

    def callbacks(self, library: Cursor) -> tuple[Function, ...]:
        """Follow the library's code, as it is instantiated for this call, to the file's own."""
        found, waiting, seen = list[Function](), [library], {identity(library)}
        while waiting:
            for callee in self._callees(waiting.pop()):
                if identity(callee) not in seen:
                    seen.add(identity(callee))
                    if is_written(callee):
                        found.append(self.function(callee))
                    else:
                        waiting.append(callee)
        return tuple(found)

    def _callees(self, function: Cursor) -> list[Cursor]:
        if identity(function) not in self._reach:
            uses = descendants(function.get_definition() or function)
            targets = (each.referenced for each in uses if kind_of(each) in ("CALL_EXPR", "DECL_REF_EXPR"))
            self._reach[identity(function)] = [each for each in targets if each and kind_of(each) in FUNCTIONS]
        return self._reach[identity(function)]


def name_of(cursor: Cursor) -> str:
    """One that a machine's text can hold, and that differs from any other."""
    name: str = cursor.spelling
    return name if name.isascii() and name.isidentifier() else f"__{name.encode().hex()}"


def is_written(function: Cursor) -> bool:
    """By the file, and not by the compiler or the library."""
    return is_own(function.get_definition() or function) and not (function.is_default_method() or is_built_in(function))


def is_built_in(function: Cursor) -> bool:
    """Clang declares one where it is first used."""
    return function.spelling.startswith("__builtin_") and function.get_definition() is None


def _field_initialiser(field: Cursor) -> Cursor | None:
    return next((each for each in operands(field) if each.extent.end == field.extent.end), None)


def _is_special(member: Cursor) -> bool:
    """Whether it makes the class more than its fields, which are copied as they are and turn into nothing else."""
    kind = kind_of(member)
    if kind in FUNCTIONS and not member.is_default_method() and not member.is_deleted_method():
        may_copy = _copies(member) or member.spelling == "operator=" or (kind == "CONSTRUCTOR" and _may_name_it(member))
        return bool(kind in ("DESTRUCTOR", "CONVERSION_FUNCTION") or may_copy or member.is_virtual_method())
    if kind == "CONSTRUCTOR" and _copies(member) and member.is_explicit_method():
        return True
    if kind in FUNCTIONS and member.is_default_method():  # Something else could then be what copies a constant.
        types = [each.get_canonical() for each in member.type.argument_types()]
        return any(type_kind(x) == "LVALUEREFERENCE" and not x.get_pointee().is_const_qualified() for x in types)
    if kind == "FUNCTION_TEMPLATE":
        return templated_kind(member) != "CXX_METHOD" or bool(member.spelling == "operator=")
    return kind == "CXX_BASE_SPECIFIER"


def _copies(member: Cursor) -> bool:
    return bool(member.is_copy_constructor() or member.is_move_constructor())


def _may_name_it(constructor: Cursor) -> bool:
    """Whether it might be the copy constructor of some instance of its template."""
    first, owner = next(iter(constructor.type.argument_types()), None), constructor.semantic_parent
    if first is None or kind_of(owner) not in TEMPLATES:
        return False
    return bool(re.search(rf"\b(typename|decltype|{re.escape(owner.spelling)})\b", first.get_canonical().spelling))
