"""What libclang knows of a cursor, with the calls that its Python binding lacks."""

from collections.abc import Iterator
from ctypes import c_double, c_int, c_longlong, c_ulonglong, c_void_p
from functools import cache
from typing import Any

from clang import cindex

from semantics.cpp.toolchain.gxx import SOURCE_FILE

Cursor = Any
ClangType = Any

FUNCTIONS = "FUNCTION_DECL", "CXX_METHOD", "CONSTRUCTOR", "CONVERSION_FUNCTION", "DESTRUCTOR"
CLASSES = "STRUCT_DECL", "CLASS_DECL"
TEMPLATES = "CLASS_TEMPLATE", "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION"

# In the order of CXBinaryOperatorKind and CXUnaryOperatorKind, in clang-c/Index.h.
_BINARY = "? .* ->* * / % + - << >> <=> < > <= >= == != & ^ | && || = *= /= %= += -= <<= >>= &= ^= |= ,".split()
_UNARY = "? x++ x-- ++ -- & * + - ~ ! __real __imag __extension__ co_await".split()
_EXPRESSIONS = range(100, 200)
_INTEGER, _FLOAT = 1, 2
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")


@cache
def _function(name: str, argument: Any, result: Any) -> Any:
    function = cindex.conf.lib[f"clang_{name}"]
    function.argtypes, function.restype = [argument], result
    if result in (cindex.Cursor, cindex.Type):
        function.errcheck = lambda answer, _, arguments: result.from_result(answer, arguments[0])
    return function


def kind_of(cursor: Cursor) -> str:
    try:
        return str(cursor.kind.name)
    except ValueError:
        return "UNKNOWN"


def type_kind(type_: ClangType) -> str:
    try:
        return str(type_.kind.name)
    except ValueError:
        return "UNKNOWN"


def identity(declaration: Cursor) -> int:
    return int(declaration.canonical.data[0])


def is_definition(declaration: Cursor) -> bool:
    """The binding compares whole cursors, which differ with the way that they were reached."""
    definition = declaration.get_definition()
    return definition is not None and definition.data[0] == declaration.data[0]


def is_same_expression(one: Cursor, other: Cursor) -> bool:
    return bool(one.data[1] == other.data[1])


def line_of(cursor: Cursor) -> int:
    return int(cursor.location.line)


def is_own(cursor: Cursor) -> bool:
    file = cursor.location.file
    return bool(file and file.name == SOURCE_FILE)


def is_expression(cursor: Cursor) -> bool:
    return cursor._kind_id in _EXPRESSIONS


def is_declaration(cursor: Cursor) -> bool:
    """So is a kind that the binding does not know."""
    return kind_of(cursor) == "UNKNOWN" or bool(cursor.kind.is_declaration())


def is_left_out(argument: Cursor) -> bool:
    """Whether it stands for a default."""
    return kind_of(argument) == "UNEXPOSED_EXPR" and not argument.extent.start.file and not operands(argument)


def printed_declaration(declaration: Cursor) -> str:
    """As clang would write it, without its initialiser. Only this shows that it is `constexpr`."""
    policy = cindex.PrintingPolicy.create(declaration)
    policy.set_property(cindex.PrintingPolicyProperty.SuppressInitializers, 1)
    return str(declaration.pretty_printed(policy))


def is_derived(type_: ClangType, base: ClangType) -> bool:
    bases = (
        [unqualified(each.type) for each in unqualified(type_).get_bases()]
        if type_kind(unqualified(type_)) == "RECORD"
        else []
    )
    return any(each == unqualified(base) or is_derived(each, base) for each in bases)


def operands(cursor: Cursor) -> list[Cursor]:
    return list(filter(is_expression, cursor.get_children()))


def descendants(cursor: Cursor) -> Iterator[Cursor]:
    waiting = [cursor]
    while waiting:
        yield (each := waiting.pop())
        waiting += reversed(list(each.get_children()))


def wrapped_by(cursor: Cursor) -> Cursor | None:
    """The operand, if this is a node with no text of its own, such as an implicit conversion or a temporary."""
    children = list(cursor.get_children()) if kind_of(cursor) == "UNEXPOSED_EXPR" else []
    return children[0] if len(children) == 1 and _stands_for(cursor, children[0]) else None


def _stands_for(cursor: Cursor, child: Cursor) -> bool:
    """A comparison that C++20 rewrites has another extent than what it becomes."""
    if child.extent == cursor.extent:
        return True
    is_operator = kind_of(child) in ("UNARY_OPERATOR", "BINARY_OPERATOR") or child.spelling.startswith("operator")
    return is_operator and type_kind(cursor.type) == "BOOL" and not "".join(words(cursor)).startswith("__")


def bare(cursor: Cursor) -> Cursor:
    inner = operands(cursor)[0] if kind_of(cursor) == "PAREN_EXPR" else wrapped_by(cursor)
    return cursor if inner is None else bare(inner)


def word_of(token: Any) -> str:
    try:
        return str(token.spelling)
    except UnicodeDecodeError:  # A string in another encoding
        return '""'


def words(cursor: Cursor) -> list[str]:
    return [word_of(token) for token in cursor.get_tokens()]


def bracketed(cursor: Cursor, separator: str) -> list[list[Any]]:
    """The tokens inside its first pair of brackets, split at the separator."""
    groups: list[list[Any]] = [[]]
    depth = 0
    for token in cursor.get_tokens():
        word = word_of(token)
        if word in _CLOSING and not (depth := depth - 1):
            break
        if depth == 1 and word == separator:
            groups.append([])
        elif depth:
            groups[-1].append(token)
        depth += word in _OPENING
    return groups


def qualified_name(declaration: Cursor) -> str:
    """Without inline namespaces."""
    names = [declaration.spelling]
    while (declaration := declaration.semantic_parent) is not None and kind_of(declaration) != "TRANSLATION_UNIT":
        if declaration.spelling and not _function("Cursor_isInlineNamespace", cindex.Cursor, c_int)(declaration):
            names.append(declaration.spelling)
    return "::".join(reversed(names))


def operator_of(cursor: Cursor) -> str:
    if kind_of(cursor) == "UNARY_OPERATOR":
        return _UNARY[int(_function("getCursorUnaryOperatorKind", cindex.Cursor, c_int)(cursor))]
    return _BINARY[int(_function("getCursorBinaryOperatorKind", cindex.Cursor, c_int)(cursor))]


def initialiser_of(variable: Cursor) -> Cursor | None:
    return _function("Cursor_getVarDeclInitializer", cindex.Cursor, cindex.Cursor)(variable)


def is_static(variable: Cursor) -> bool:
    return bool(_function("Cursor_hasVarDeclGlobalStorage", cindex.Cursor, c_int)(variable) == 1)


def template_of(declaration: Cursor) -> Cursor | None:
    return _function("getSpecializedCursorTemplate", cindex.Cursor, cindex.Cursor)(declaration)


def templated_kind(template: Cursor) -> str:
    return str(cindex.CursorKind.from_id(_function("getTemplateCursorKind", cindex.Cursor, c_int)(template)).name)


def overloaded_by(reference: Cursor) -> list[Cursor]:
    """All that a name in a template may come to mean."""
    library = cindex.conf.lib
    found = (
        library.clang_getOverloadedDecl(reference, k) for k in range(library.clang_getNumOverloadedDecls(reference))
    )
    return [cindex.Cursor.from_result(each, reference) for each in found]


def is_generic(declaration: Cursor) -> bool:
    """Whether it is made from a template, or lies in something that is."""
    parent = declaration.semantic_parent
    return template_of(declaration) is not None or (parent is not None and is_generic(parent))


def unqualified(type_: ClangType) -> ClangType:
    return _function("getUnqualifiedType", cindex.Type, cindex.Type)(type_.get_canonical())


def folded(cursor: Cursor) -> int | float | None:
    """Clang folds even what has side effects or overflows, so the caller must know that this has neither."""
    result = _function("Cursor_Evaluate", cindex.Cursor, c_void_p)(cursor)
    if not result:
        return None

    def ask(name: str, returns: Any) -> Any:
        return _function(f"EvalResult_{name}", c_void_p, returns)(result)

    kind, number = ask("getKind", c_int), None
    if kind == _INTEGER and cursor.type.get_size() <= 8:
        number = ask("getAsUnsigned", c_ulonglong) if ask("isUnsignedInt", c_int) else ask("getAsLongLong", c_longlong)
    elif kind == _FLOAT:
        number = ask("getAsDouble", c_double)
    ask("dispose", None)
    return number
