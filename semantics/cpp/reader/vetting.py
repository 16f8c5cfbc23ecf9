"""The declarations that a file may hold, and the code that surely does nothing. What is not listed is refused."""

import re
from collections.abc import Iterator

from semantics.cpp.reader.cursors import (
    CLASSES,
    FUNCTIONS,
    TEMPLATES,
    ClangType,
    Cursor,
    bare,
    descendants,
    folded,
    initialiser_of,
    is_declaration,
    is_definition,
    is_generic,
    is_left_out,
    is_own,
    is_static,
    kind_of,
    line_of,
    operands,
    operator_of,
    printed_declaration,
    qualified_name,
    type_kind,
    unqualified,
)
from semantics.cpp.tree import Node

_SCOPES = "NAMESPACE", "LINKAGE_SPEC", *CLASSES, "UNION_DECL", *TEMPLATES
_INERT = frozenset(
    """CONCEPT_DECL CXX_ACCESS_SPEC_DECL ENUM_DECL FIELD_DECL FRIEND_DECL NAMESPACE_ALIAS STATIC_ASSERT
    TEMPLATE_NON_TYPE_PARAMETER TEMPLATE_TEMPLATE_PARAMETER TEMPLATE_TYPE_PARAMETER TYPEDEF_DECL TYPE_ALIAS_DECL
    TYPE_ALIAS_TEMPLATE_DECL USING_DECLARATION USING_DIRECTIVE""".split()
)
"""Declarations of nothing that could run."""

_CONSTANT_SYNTAX = re.compile(
    r"""(INTEGER|FLOATING|CHARACTER)_LITERAL | CXX_BOOL_LITERAL_EXPR | (UNEXPOSED|PAREN|INIT_LIST|CXX_UNARY)_EXPR
    | (CSTYLE|CXX_STATIC|CXX_FUNCTIONAL)_CAST_EXPR | (UNARY|BINARY|CONDITIONAL)_OPERATOR
    | (TYPE|TEMPLATE|NAMESPACE)_REF""",
    re.VERBOSE,
)
_IDLE_SYNTAX = "STRING_LITERAL", "CXX_NULL_PTR_LITERAL_EXPR", "GNU_NULL_EXPR", "MEMBER_REF_EXPR", "VAR_DECL"
"""Beside the syntax of a constant."""
_IDLE_CALL = re.compile(
    r"""(std::)?(time|clock|srand|acos|asin|atan2?|cos|sin|sqrt|pow|exp|log2?|abs|min|max)l?
    | std::(ios_base::sync_with_stdio|basic_ios::tie|numeric_limits::\w+|random_device::operator\(\))
    | std::chrono::.* | std::mersenne_twister_engine::(seed|operator\(\))""",
    re.VERBOSE,
)
_OF_FLOATS = re.compile(r"(std::)?(acos|asin|atan2?|cos|sin|sqrt|pow|exp|log2?)l?")
_TAKES_ANY_NUMBER = re.compile(
    rf"{_OF_FLOATS.pattern}|(std::)?srand|.*_engine::.*|.*::(count|time_since_epoch|sync_with_stdio)"
)
"""Any other call may fail on some, as a duration's `/` does, or the making of a `pair<vector<int>, int>`."""
_IDLE_VALUES = re.compile(
    r"std::(pair|tuple|array|complex|allocator|less|greater|chrono::\w+|\w+_engine|uniform_(int|real)_distribution)"
)
_IDLE_CONTAINERS = re.compile(
    r"""std::(vector|deque|list|queue|stack|priority_queue|(unordered_)?(multi)?(set|map)|basic_string|bitset|function
    |optional|unique_ptr|shared_ptr|basic_[io]?stringstream|random_device) | __gnu_pbds::tree""",
    re.VERBOSE,
)
"""Only if they start empty, or as a list in braces. A string may also start as a literal."""
_CALLED_UNASKED = re.compile(
    r"w?mem(move|cpy|set|cmp|chr)|str(n?len|n?cmp|n?cpy|chr)|b(cmp|zero)|abort|(_Z|_Unwind|__)\w+"
)
"""By g++ or the library's templates. A global of such a name would be called in its place."""
_OF_A_LOOP = "operator<=>", "operator==", "operator!=", "operator++", "operator*"
_FLOATS = "FLOAT", "DOUBLE", "LONGDOUBLE"
_PAST_INT = 1 << 31
_STREAMS = "std::cin", "std::cout"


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
        elif kind not in _IDLE_SYNTAX and not _CONSTANT_SYNTAX.fullmatch(kind):
            return False
        if _may_fail_at_times(cursor) or _reaches_memory(cursor):
            return False
        if kind in ("VAR_DECL", "CALL_EXPR", "INIT_LIST_EXPR") and mentions_own(cursor.type):
            return False
    return True


def _reaches_memory(cursor: Cursor) -> bool:
    """An address differs from run to run, and may lead to anything."""
    kind = kind_of(cursor)
    if kind.endswith("CAST_EXPR"):  # Clang puts a conversion of the value beneath it, so this one reinterprets.
        return any(unqualified(each.type) != unqualified(cursor.type) for each in operands(cursor)[-1:])
    if kind not in ("UNARY_OPERATOR", "BINARY_OPERATOR") or operator_of(cursor) == ",":
        return False
    has_pointer = any(type_kind(each.type.get_canonical()) == "POINTER" for each in (cursor, *operands(cursor)))
    return has_pointer or operator_of(cursor) in ("=", "++", "--", "x++", "x--")


def _may_fail_at_times(cursor: Cursor) -> bool:
    """On what a call gives, such as the time."""
    kind, result = kind_of(cursor), type_kind(cursor.type.get_canonical())
    if kind == "CALL_EXPR":
        given = (each for operand in operands(cursor) for each in descendants(operand))
        return not _TAKES_ANY_NUMBER.fullmatch(qualified_name(cursor.referenced)) and any(map(_may_vary, given))
    if result not in _FLOATS and any(type_kind(each.type.get_canonical()) in _FLOATS for each in operands(cursor)):
        return any(map(_may_vary, descendants(cursor)))
    if kind in ("UNARY_OPERATOR", "BINARY_OPERATOR"):
        is_unsigned = result in ("UINT", "ULONG", "ULONGLONG")
        is_total = result == "DOUBLE" or operator_of(cursor) in "^ & | ~ ,".split() + "+ - *".split() * is_unsigned
    else:
        is_total = kind != "CONDITIONAL_OPERATOR"
    return not is_total and any(kind_of(each) == "CALL_EXPR" for each in descendants(cursor))


def _may_vary(cursor: Cursor) -> bool:
    if kind_of(cursor) != "CALL_EXPR" or (target := cursor.referenced) is None:
        return False
    name = qualified_name(target)
    return not (
        kind_of(target) == "CONSTRUCTOR" or name.startswith("std::numeric_limits::") or _OF_FLOATS.fullmatch(name)
    )


def _is_idle_use(cursor: Cursor, target: Cursor) -> bool:
    if kind_of(target) not in FUNCTIONS:
        is_constant = kind_of(target) == "ENUM_CONSTANT_DECL" or (_is_constant(target) and folded(target) is not None)
        return is_constant or qualified_name(target) in _STREAMS
    if is_own(target.get_definition() or target):
        return False
    if kind_of(target) != "CONSTRUCTOR":
        return bool(_IDLE_CALL.fullmatch(qualified_name(target)))
    made, given = (
        qualified_name(target.semantic_parent),
        [bare(x) for x in cursor.get_arguments() if not is_left_out(x)],
    )
    is_hashed = "unordered" in made  # The library's hash of an item may call a `std::hash` of the file's.
    starts = [[], ["INIT_LIST_EXPR"] * (not is_hashed), ["STRING_LITERAL"] * (made == "std::basic_string")]
    return bool(
        _IDLE_VALUES.fullmatch(made) or (_IDLE_CONTAINERS.fullmatch(made) and list(map(kind_of, given)) in starts)
    )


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
        return all(_is_stream(each) or is_ceremony(each) for each in objects) and all(map(_is_seed, arguments))
    if name == "basic_ios::tie":
        return all(map(_is_stream, objects)) and all(map(_is_literal, arguments))
    return name == "srand" and all(map(_is_seed, arguments))


def _is_stream(cursor: Cursor) -> bool:
    return kind_of(cursor) == "DECL_REF_EXPR" and qualified_name(cursor.referenced) in _STREAMS


def _is_literal(cursor: Cursor) -> bool:
    kinds = "INTEGER_LITERAL", "CXX_BOOL_LITERAL_EXPR", "CXX_NULL_PTR_LITERAL_EXPR", "GNU_NULL_EXPR"
    return kind_of(bare(cursor)) in kinds or is_left_out(cursor)


def _is_seed(cursor: Cursor) -> bool:
    if kind_of(cursor) != "CALL_EXPR" or cursor.referenced is None or is_own(cursor.referenced):
        return _is_literal(cursor)
    return qualified_name(cursor.referenced) == "time" and all(map(_is_literal, cursor.get_arguments()))


def declarations(cursor: Cursor) -> Iterator[Cursor]:
    """It, and all that it declares outside functions."""
    yield cursor
    for child in cursor.get_children() if kind_of(cursor) in (*_SCOPES, "FRIEND_DECL") else ():
        yield from declarations(child) if is_declaration(child) else ()


def objections(tops: list[Cursor]) -> Iterator[Node]:
    """To the file's declarations, even if nothing uses them."""
    for cursor in (each for top in tops for each in declarations(top)):
        if what := _objection(cursor):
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


def _objection(cursor: Cursor) -> str | None:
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
        is_seen = not is_in_template(cursor) or is_constexpr(cursor) or is_idle(cursor)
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
