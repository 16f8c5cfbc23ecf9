"""Constants, and code that surely does nothing. What is not listed is translated, or refused.

A variable is idle if its value is fixed, so that a fault in making it would show in every run, or if it is a seed,
which varies but is made by steps that cannot fail.
"""

import re

from semantics.cpp.reader.cursors import (
    FUNCTIONS,
    ClangType,
    Cursor,
    bare,
    descendants,
    folded,
    initialiser_of,
    is_definition,
    is_generic,
    is_left_out,
    is_own,
    is_static,
    kind_of,
    operands,
    operator_of,
    printed_declaration,
    qualified_name,
    type_kind,
    unqualified,
    wrapped_by,
)

_CONSTANT_SYNTAX = re.compile(
    r"""(INTEGER|FLOATING|CHARACTER)_LITERAL | CXX_BOOL_LITERAL_EXPR | (UNEXPOSED|PAREN|INIT_LIST|CXX_UNARY)_EXPR
    | (CSTYLE|CXX_STATIC|CXX_FUNCTIONAL)_CAST_EXPR | (UNARY|BINARY|CONDITIONAL)_OPERATOR
    | (TYPE|TEMPLATE|NAMESPACE)_REF""",
    re.VERBOSE,
)
_FIXED_SYNTAX = "STRING_LITERAL", "CXX_NULL_PTR_LITERAL_EXPR", "GNU_NULL_EXPR"
"""Beside the syntax of a constant."""
_FIXED_CALL = re.compile(
    r"(std::)?(acos|asin|atan2?|cos|sin|sqrt|pow|exp|log2?|abs|min|max)l?|std::numeric_limits::\w+"
)
_SEED_CALL = re.compile(
    r"""(std::)?(time|clock) | std::random_device::operator\(\) | std::(?P<engine>\w+_engine)::(?P=engine)
    | std::chrono::(\w+::)*(now|time_since_epoch|count)""",
    re.VERBOSE,
)
_PURE_OPERATORS = "+ - * / % << >> & | ^ ~ ! && || < > <= >= == !=".split()
_INTEGER = re.compile(r"BOOL|CHAR_[SU]|[SU]CHAR|U?(SHORT|INT|LONG|LONGLONG|INT128)")
_NUMBER = re.compile(rf"{_INTEGER.pattern}|ENUM|FLOAT|DOUBLE|LONGDOUBLE")
_IDLE_VALUES = re.compile(
    r"std::(pair|tuple|array|complex|allocator|less|greater|chrono::\w+|\w+_engine|uniform_(int|real)_distribution)"
)
_IDLE_CONTAINERS = re.compile(
    r"""std::(vector|deque|list|queue|stack|priority_queue|(unordered_)?(multi)?(set|map)|basic_string|bitset|function
    |optional|unique_ptr|shared_ptr|basic_[io]?stringstream|random_device) | __gnu_pbds::tree""",
    re.VERBOSE,
)
"""Only if they start empty, or as a list in braces. A string may also start as a literal."""
_STREAMS = "std::cin", "std::cout"
_CLOSED_NAMESPACE = re.compile(r"(std|__gnu\w*)::")
"""The file may add no operator to these."""
_MAY_CALL = "CALL_EXPR", "INIT_LIST_EXPR"
"""Libclang does not show the constructors that a list in braces calls for its items."""


def constant_of(declaration: Cursor) -> int | None:
    """The value of an enumerator, or of an integer that has it before any code has run."""
    if kind_of(declaration) == "ENUM_CONSTANT_DECL":
        # The binding takes it as signed unless the enumeration names an unsigned type directly.
        value, type_ = int(declaration.enum_value), declaration.semantic_parent.enum_type.get_canonical()
        modulus: int = 2 if type_kind(type_) == "BOOL" else 1 << 8 * type_.get_size()
        return value % modulus if re.match("BOOL|U|CHAR(16|32)", type_kind(type_)) else value
    return number if _is_constant(declaration) and isinstance(number := folded(declaration), int) else None


def _is_constant(variable: Cursor) -> bool:
    """Clang also folds what g++ leaves until the program starts, and a global may be read before that."""
    if kind_of(variable) != "VAR_DECL" or not variable.type.get_canonical().is_const_qualified():
        return False
    variable = variable.get_definition() or variable
    if not (is_own(variable) and is_static(variable)) or is_constexpr(variable):
        return True
    if is_generic(variable) and is_definition(variable):  # We never run its initialiser, and g++ does not check it.
        return False

    def is_fixed(part: Cursor) -> bool:
        if kind_of(part) not in ("DECL_REF_EXPR", "CALL_EXPR") or (target := part.referenced) is None:
            return bool(_CONSTANT_SYNTAX.fullmatch(kind_of(part)))
        if not is_own(target):
            return constant_of(target) is not None or qualified_name(target).startswith("std::numeric_limits::")
        is_earlier = (target.get_definition() or target).location.offset < variable.location.offset
        return kind_of(target) == "ENUM_CONSTANT_DECL" or (is_earlier and _is_constant(target))

    return (initial := initialiser_of(variable)) is not None and all(map(is_fixed, descendants(initial)))


def is_constexpr(declaration: Cursor) -> bool:
    return bool(
        re.match(
            r"(template <[^{]*> )?((static|inline|extern|explicit|friend) )*const(expr|eval) ",
            printed_declaration(declaration),
        )
    )


def mentions_own(type_: ClangType) -> bool:
    """Whether the library's code for this type could call the file's, which may also give operators to C's structs."""
    type_ = type_.get_canonical()
    match type_kind(type_):
        case "POINTER" | "LVALUEREFERENCE" | "RVALUEREFERENCE":
            return mentions_own(type_.get_pointee())
        case "CONSTANTARRAY" | "INCOMPLETEARRAY":
            return mentions_own(type_.element_type)
        case "FUNCTIONPROTO":
            return any(map(mentions_own, [type_.get_result(), *type_.argument_types()]))
        case "RECORD" | "ENUM":
            declaration = type_.get_declaration()
            name = qualified_name(declaration)
            arguments = map(type_.get_template_argument_type, range(type_.get_num_template_arguments()))
            if is_own(declaration) or not _CLOSED_NAMESPACE.match(name) or any(map(mentions_own, arguments)):
                return True
            return name.startswith("__gnu_pbds::") and _has_foreign_base(type_)
    return type_kind(type_) in ("UNEXPOSED", "DEPENDENT", "DEPENDENTSIZEDARRAY", "AUTO", "MEMBERPOINTER")


def _has_foreign_base(type_: ClangType) -> bool:
    """Libclang hides an argument that is a template, but a tree inherits from the one that updates its nodes."""
    bases = (each.type.get_canonical() for each in type_.get_bases()) if type_kind(type_) == "RECORD" else ()
    return any(_has_foreign_base(x) if _is_part_of_a_tree(x) else mentions_own(x) for x in bases)


def _is_part_of_a_tree(type_: ClangType) -> bool:
    return qualified_name(type_.get_declaration()).startswith("__gnu_pbds::")


def is_idle(variable: Cursor, has_late_headers: bool) -> bool:
    """Whether making it uses none of the file's variables and code, and does nothing that the subset could notice."""
    if has_late_headers and any(kind_of(each) in _MAY_CALL for each in descendants(variable)):
        return False  # A header that follows a function of the file's may call it, whatever the types.
    return not mentions_own(variable.type) and all(map(_is_idle_value, operands(variable)))


def _is_idle_value(cursor: Cursor) -> bool:
    cursor = bare(cursor)
    if kind_of(cursor) == "BINARY_OPERATOR" and operator_of(cursor) == ",":
        return all(map(_is_idle_value, operands(cursor)))
    return _is_seed(cursor) or is_ceremony(cursor)


def _is_seed(cursor: Cursor) -> bool:
    """A fixed value is one too."""
    if all(map(_is_fixed_step, descendants(cursor))):
        return True
    kind = kind_of(cursor)
    if kind == "CALL_EXPR":
        given = [*cursor.get_arguments(), *(x for each in operands(cursor)[:1] for x in _object_of(bare(each)))]
        return _calls(cursor, _SEED_CALL) and not mentions_own(cursor.type) and all(map(_is_seed, given))
    if kind == "BINARY_OPERATOR":
        is_total = operator_of(cursor) == "^"
    elif kind.endswith("CAST_EXPR"):
        is_total = _only_converts(cursor)
    else:
        is_total = kind == "PAREN_EXPR" or wrapped_by(cursor) is not None
    is_exact = _has_type(cursor, _INTEGER) or type_kind(cursor.type.get_canonical()) == "RECORD"
    return is_total and is_exact and all(map(_is_seed, operands(cursor)))


def _object_of(callee: Cursor) -> list[Cursor]:
    return operands(callee) if kind_of(callee) == "MEMBER_REF_EXPR" else []


def _is_fixed_step(cursor: Cursor) -> bool:
    kind, target = kind_of(cursor), cursor.referenced
    if kind in _MAY_CALL and mentions_own(cursor.type):
        return False
    is_hashed = kind in _MAY_CALL and "unordered" in cursor.type.get_canonical().spelling
    if is_hashed and not all(map(is_left_out, operands(cursor))):
        return False  # Even inside a pair, the library's hash of an item may call a `std::hash` of the file's.
    if kind in ("CALL_EXPR", "DECL_REF_EXPR"):
        if target is None or kind_of(target) in FUNCTIONS:
            return _calls(cursor, _FIXED_CALL) or _constructs_idly(cursor)
        return kind_of(target) == "ENUM_CONSTANT_DECL" or (_is_constant(target) and folded(target) is not None)
    if kind in ("UNARY_OPERATOR", "BINARY_OPERATOR"):  # An address differs from run to run.
        return operator_of(cursor) in _PURE_OPERATORS and all(
            _has_type(x, _NUMBER) for x in (cursor, *operands(cursor))
        )
    if kind.endswith("CAST_EXPR") and not _only_converts(cursor):
        return False
    return kind in _FIXED_SYNTAX or bool(_CONSTANT_SYNTAX.fullmatch(kind))


def _has_type(cursor: Cursor, kinds: re.Pattern[str]) -> bool:
    return bool(kinds.fullmatch(type_kind(cursor.type.get_canonical())))


def _only_converts(cast: Cursor) -> bool:
    """Clang puts a conversion beneath the cast, so one that itself changes the type reinterprets."""
    return all(unqualified(each.type) == unqualified(cast.type) for each in operands(cast)[-1:])


def _calls(cursor: Cursor, names: re.Pattern[str]) -> bool:
    if (target := cursor.referenced) is None or is_own(target.get_definition() or target):
        return False
    return bool(names.fullmatch(qualified_name(target)))


def _constructs_idly(call: Cursor) -> bool:
    if (target := call.referenced) is None or kind_of(target) != "CONSTRUCTOR":
        return False
    made = qualified_name(target.semantic_parent)
    given = [kind_of(bare(each)) for each in call.get_arguments() if not is_left_out(each)]
    starts = [[], ["INIT_LIST_EXPR"], ["STRING_LITERAL"] * (made == "std::basic_string")]
    return bool(_IDLE_VALUES.fullmatch(made) or (_IDLE_CONTAINERS.fullmatch(made) and given in starts))


def is_ceremony(cursor: Cursor) -> bool:
    """Whether it only sets up the streams or `rand`, none of which the subset uses."""
    cursor = bare(cursor)
    if kind_of(cursor) == "BINARY_OPERATOR":
        return operator_of(cursor) == "," and all(map(is_ceremony, operands(cursor)))
    if kind_of(cursor) != "CALL_EXPR" or cursor.referenced is None or is_own(cursor.referenced):
        return False
    callee, *arguments = map(bare, operands(cursor)) if operands(cursor) else [cursor]
    objects, name = list(map(bare, operands(callee))), qualified_name(cursor.referenced).removeprefix("std::")
    if name == "ios_base::sync_with_stdio":
        return all(_is_stream(each) or is_ceremony(each) for each in objects) and all(
            map(_is_literal_or_time, arguments)
        )
    if name == "basic_ios::tie":
        return all(map(_is_stream, objects)) and all(map(_is_literal, arguments))
    return name == "srand" and all(map(_is_literal_or_time, arguments))


def _is_stream(cursor: Cursor) -> bool:
    return kind_of(cursor) == "DECL_REF_EXPR" and qualified_name(cursor.referenced) in _STREAMS


def _is_literal(cursor: Cursor) -> bool:
    kinds = "INTEGER_LITERAL", "CXX_BOOL_LITERAL_EXPR", "CXX_NULL_PTR_LITERAL_EXPR", "GNU_NULL_EXPR"
    return kind_of(bare(cursor)) in kinds or is_left_out(cursor)


def _is_literal_or_time(cursor: Cursor) -> bool:
    if kind_of(cursor) != "CALL_EXPR" or cursor.referenced is None or is_own(cursor.referenced):
        return _is_literal(cursor)
    return qualified_name(cursor.referenced) == "time" and all(map(_is_literal, cursor.get_arguments()))
