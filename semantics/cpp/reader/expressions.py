"""Reads expressions. Libclang does not name its implicit nodes, so they are told apart by their types."""

import ast
import re
from abc import ABC

from semantics.cpp.kinds import may_be_kept
from semantics.cpp.probing import is_spot
from semantics.cpp.reader.cursors import (
    FUNCTIONS,
    ClangType,
    Cursor,
    bare,
    descendants,
    folded,
    initialiser_of,
    is_derived,
    is_left_out,
    is_own,
    is_same_expression,
    kind_of,
    line_of,
    operands,
    operator_of,
    qualified_name,
    type_kind,
    unqualified,
    words,
    wrapped_by,
)
from semantics.cpp.reader.declarations import Declarations, is_built_in, is_written, name_of
from semantics.cpp.reader.idle import constant_of, mentions_own
from semantics.cpp.tree import NUMBERS, THIS, Call, Category, Node, Type

_CASTS = "CSTYLE_CAST_EXPR", "CXX_STATIC_CAST_EXPR", "CXX_FUNCTIONAL_CAST_EXPR"
_SPOTS = "DECL_REF_EXPR", "MEMBER_REF_EXPR", "ARRAY_SUBSCRIPT_EXPR", "UNARY_OPERATOR", "CALL_EXPR"
_FLOAT_SYNTAX = "FLOATING_LITERAL", "INTEGER_LITERAL", "PAREN_EXPR", "UNEXPOSED_EXPR"
_CATEGORIES: dict[str, Category] = {"LVALUEREFERENCE": "lvalue", "RVALUEREFERENCE": "xvalue"}
_MAY_TAKE_A_MOVE = "construct", "operator=", "push_back", "emplace_back"
_NAMESPACES = "^(std::(__detail::)?|__gnu_cxx::)"
_NEW_OF_A_NAME = r"new (?!.*(decltype|typeof|__attribute))[\w:<>,* ]+"
_FLOATING = "floating point", "use integers; a `double` may only hold whole numbers and be compared"
_WORDS = {
    "CXX_NEW_EXPR": ("this `new`", "write `new T(...)`, `new T[n]` or `new T[n]()`"),
    "CXX_DELETE_EXPR": ("`delete`", "leave it out, or use a `vector` or a `unique_ptr`"),
    "FLOATING_LITERAL": _FLOATING,
}


class Expressions(Declarations, ABC):
    has_late_headers = False
    """Whether a header comes after a function of the file's, which its templates could then call."""

    def expression(self, cursor: Cursor) -> Node:
        node = self._expression(cursor)
        if kind_of(cursor) in _SPOTS and is_own(cursor) and is_spot(node):
            node.spot = self.spots.setdefault((cursor.extent.start.offset, cursor.extent.end.offset), len(self.spots))
        return node

    def _expression(self, cursor: Cursor) -> Node:
        kind, line, type_, parts = kind_of(cursor), line_of(cursor), self.type_of(cursor.type), operands(cursor)
        if (inner := wrapped_by(cursor)) is not None:
            return self._converted(inner, cursor.type)
        match kind, parts:
            case "PAREN_EXPR", [inner]:
                return self.expression(inner)
            case _ if _is_plain_literal(cursor, type_) and isinstance(number := folded(cursor), int):
                return Node("number", line, type_, value=number)
            case _ if type_.kind == "double" and all(map(_is_float_syntax, descendants(cursor))):
                if isinstance(number := folded(cursor), float) and number.is_integer():
                    return Node("number", line, type_, value=int(number))
                return self.refusal(cursor, *_FLOATING)
            case "UNARY_OPERATOR" | "BINARY_OPERATOR" | "COMPOUND_ASSIGNMENT_OPERATOR", _ if (
                type_.kind == "double" and operator_of(cursor) != "=" and (operator_of(cursor), len(parts)) != ("-", 1)
            ):
                return self.refusal(cursor, *_FLOATING)
            case "CXX_NULL_PTR_LITERAL_EXPR" | "GNU_NULL_EXPR", []:
                return Node("null", line, type_)
            case "STRING_LITERAL", [] if re.fullmatch(r'"[ -~]*"', cursor.spelling):
                return Node("text", line, type_, value=ast.literal_eval(f"b{cursor.spelling}").decode("latin-1"))
            case "UNEXPOSED_EXPR", [] if type_.kind in NUMBERS and words(cursor)[-2:] == ["(", ")"]:
                is_type = not any(word.startswith("__") for word in words(cursor))
                return Node("number", line, type_, value=0) if is_type else self.refusal(cursor, "this built-in")
            case "DECL_REF_EXPR", [argument] if not cursor.spelling and argument.extent == cursor.extent:
                return self._converted(argument, cursor.type)  # For a template's parameter
            case "DECL_REF_EXPR", _ if cursor.referenced is not None:
                return self._name(cursor, cursor.referenced, type_)
            case "CXX_THIS_EXPR", []:
                return Node("address", line, type_, (self._this(cursor, type_.element),))
            case "MEMBER_REF_EXPR", [] | [_] if kind_of(cursor.referenced) == "FIELD_DECL":
                owner, is_reference = self._object(cursor), type_kind(cursor.referenced.type.get_canonical())
                category: Category = "lvalue" if is_reference in _CATEGORIES else owner.category
                return Node("member", line, type_, (owner,), name_of(cursor.referenced), category)
            case "MEMBER_REF_EXPR", [] if kind_of(cursor.referenced) == "VAR_DECL":
                return self._name(cursor, cursor.referenced, type_)
            case "ARRAY_SUBSCRIPT_EXPR", [_, _]:
                return Node("index", line, type_, self._all(parts), None, "lvalue")
            case "UNARY_OPERATOR", [operand]:
                return self._unary(cursor, operator_of(cursor), type_, self.expression(operand))
            case "BINARY_OPERATOR" | "COMPOUND_ASSIGNMENT_OPERATOR", [_, _]:
                operator, left = operator_of(cursor), self.expression(parts[0])
                right = self._sometimes(parts[1]) if operator in ("&&", "||") else self.expression(parts[1])
                if operator == "=" or kind == "COMPOUND_ASSIGNMENT_OPERATOR":
                    return Node("assign", line, type_, (left, right), operator[:-1], "lvalue")
                category = right.category if operator == "," else "prvalue"
                return Node("binary", line, type_, (left, right), operator, category)
            case "CONDITIONAL_OPERATOR", [_, _, _]:
                then, otherwise = map(self._alternative, parts[1:])
                if (
                    type_.kind == "pointer"
                    and then.is_place
                    and len({unqualified(bare(x).type).spelling for x in parts[1:]}) > 1
                ):
                    return self.refusal(cursor, "choosing between pointers of two types")  # g++ makes a temporary.
                if then.category == otherwise.category and (then.type.kind == "void") == (
                    otherwise.type.kind == "void"
                ):
                    return Node(
                        "choose", line, type_, (self.expression(parts[0]), then, otherwise), None, then.category
                    )
            case _, [*_, operand] if kind in _CASTS:
                return self._cast(cursor, operand, type_)
            case "INIT_LIST_EXPR", [_, *_] if all(names := list(map(_designator, parts))):
                values = self._all([operands(each)[0] for each in parts])
                named = (
                    Node("designated", line, parts=(x,), value=name) for name, x in zip(names, values, strict=True)
                )
                return Node("list", line, type_, tuple(named))
            case "INIT_LIST_EXPR", _:
                items = self._all(parts)
                # It may be for a reference, and so must stay a place.
                is_itself = len(items) == 1 and items[0].is_place and items[0].type is type_
                return items[0] if is_itself else Node("list", line, type_, items)
            case "CALL_EXPR", _:
                return self._call(cursor, type_)
            case "CXX_NEW_EXPR", _ if may_be_kept(type_.element) and (made := self._new(cursor, type_, parts)):
                return made
            case "LAMBDA_EXPR", _:
                return self._lambda(cursor, type_)
            case "CXX_THROW_EXPR", _:
                return Node("library", line, type_, value=Call("throw"))
        return self.refusal(cursor, *_WORDS.get(kind, (f"`{' '.join(words(cursor))[:40]}`", "")))

    def _all(self, cursors: list[Cursor]) -> tuple[Node, ...]:
        return tuple(map(self.expression, cursors))

    def _sometimes(self, cursor: Cursor) -> Node:
        """A literal is no passage, since a probe would keep `0` from being a pointer. Nor may a `throw` have one."""
        node, inner = self.expression(cursor), bare(cursor)
        is_fixed = kind_of(inner) == "CXX_THROW_EXPR" or (
            not operands(inner) and node.kind != "variable" and inner.referenced is None
        )
        return node if is_fixed else self.passage(node, cursor, "operand")

    def _alternative(self, cursor: Cursor) -> Node:
        """Clang reads each side of a `?:` that gives a value. Of one that gives a place, it may only add `const`."""
        node, own = self._sometimes(cursor), cursor.type.get_canonical()
        is_read = node.type.kind in (*NUMBERS, "double", "pointer") and wrapped_by(cursor) is not None
        return by_value(node) if is_read and not own.is_const_qualified() else node

    def _converted(self, operand: Cursor, wanted: ClangType) -> Node:
        return self._whole_number(operand, self.type_of(wanted)) or self._conversion(
            self.expression(operand), operand, wanted
        )

    def _whole_number(self, operand: Cursor, target: Type) -> Node | None:
        """As in `int(1e9 + 7)`."""
        if target.kind == "integer" and type_kind(operand.type.get_canonical()) == "DOUBLE":
            is_literal = all(map(_is_float_syntax, descendants(operand)))
            number = folded(operand) if is_literal else None
            if number is not None and target.low - 1 < number < target.high + 1:
                return Node("number", line_of(operand), target, value=int(number))
        return None

    def _conversion(self, node: Node, operand: Cursor, wanted: ClangType) -> Node:
        target = self.type_of(wanted)
        if node.type is target or node.kind == "refused":
            return node
        if node.type.kind.startswith("std::") and is_derived(operand.type, wanted):  # Its model covers its bases.
            return node
        if {node.type.spelling, target.spelling} & {"float", "long double"}:
            return self.refusal(operand, *_FLOATING)
        if node.kind == "list" and target.kind == "std::initializer_list":
            return Node("list", node.lineno, target, node.parts)
        is_decay = node.type.kind == "array" and target.kind == "pointer" and node.kind != "text"
        return Node("decay" if is_decay else "convert", node.lineno, target, (node,))

    def _cast(self, cursor: Cursor, operand: Cursor, target: Type) -> Node:
        """The type of a cast never shows that it is to a reference. But a cast to a value first reads its operand."""
        if number := self._whole_number(operand, target):
            return number
        inner, own = self.expression(operand), cursor.type.get_canonical()
        if any(_drops_const(each.type, own) for each in descendants(operand) if each.extent == operand.extent):
            return self.refusal(cursor, "casting `const` away", "leave `const` out")
        reads = operands(operand) if kind_of(operand) == "INIT_LIST_EXPR" else [operand]
        is_read = target.kind in (*NUMBERS, "double", "pointer") and all(wrapped_by(each) is not None for each in reads)
        if inner.is_place and target.kind != "void" and (own.is_const_qualified() or not is_read):
            return self.refusal(cursor, "this cast", "cast to a number, or declare a variable of that type")
        node = self._conversion(inner, operand, own)
        # A list with a type before it must not be taken for the braces of whatever it initialises.
        return Node("convert", node.lineno, target, (node,)) if node.is_place or node.kind == "list" else node

    def _name(self, cursor: Cursor, target: Cursor, type_: Type) -> Node:
        line = line_of(cursor)
        if kind_of(target) == "FUNCTION_DECL" and is_written(target):
            return Node("function", line, type_, value=self.function(target))
        if kind_of(target) in ("VAR_DECL", "PARM_DECL", "UNEXPOSED_DECL") and is_own(target):
            return Node("variable", line, type_, (), self.variable(target), "lvalue")
        if qualified_name(target) == "std::basic_string::npos":  # Clang does not instantiate it.
            return Node("number", line, type_, value=type_.high)
        if (number := constant_of(target)) is not None:
            return Node("number", line, type_, value=number)
        return Node("library", line, type_, value=Call(qualified_name(target)))

    def _this(self, cursor: Cursor, type_: Type) -> Node:
        return Node("variable", line_of(cursor), type_, (), THIS, "lvalue")

    def _object(self, member: Cursor) -> Node:
        """Its other operands are a template's arguments, or lie in a qualifier."""
        if not (parts := [each for each in operands(member) if each.extent.start == member.extent.start]):
            return self._this(member, self.type_of(member.referenced.semantic_parent.type))
        owner = self.expression(parts[-1])
        return self._unary(member, "*", owner.type.element, owner) if owner.type.kind == "pointer" else owner

    def _unary(self, cursor: Cursor, operator: str, type_: Type, operand: Node) -> Node:
        line = line_of(cursor)
        match operator:
            case "*" if operand.kind == "address":
                return operand.parts[0]
            case "*":
                return Node("follow", line, type_, (operand,), None, "lvalue")
            case "&":
                return Node("address", line, type_, (operand,))
            case "++" | "--" | "x++" | "x--":
                return Node("step", line, type_, (operand,), operator, "prvalue" if "x" in operator else "lvalue")
            case "+" | "-" | "~" | "!":
                return Node("unary", line, type_, (operand,), operator)
        return self.refusal(cursor, f"`{operator}`")

    def _call(self, cursor: Cursor, type_: Type) -> Node:
        line, arguments = line_of(cursor), list(cursor.get_arguments())
        callees = [each for each in operands(cursor) if not any(is_same_expression(each, a) for a in arguments)]
        if cursor.referenced is not None and kind_of(cursor.referenced) == "CONSTRUCTOR":
            is_made_here = not callees or self.type_of(cursor.referenced.semantic_parent.type) is type_
            if is_made_here and not any(type_kind(each.type) == "POINTER" for each in callees):
                return self._construction(cursor, cursor.referenced, type_, arguments)
        if len(callees) != 1:
            return self.refusal(cursor, "this call", "call a function or a lambda by its name")
        callee = bare(callees[0])
        target = callee.referenced if kind_of(callee) in ("DECL_REF_EXPR", "MEMBER_REF_EXPR") else None
        if target is None or kind_of(target) not in FUNCTIONS:
            pointer = callees[0].type.get_canonical()
            if type_kind(pointer) != "POINTER" or "&" in pointer.get_pointee().get_result().spelling:
                return self.refusal(cursor, "this call", "call a function or a lambda by its name")
            given = self._arguments(None, pointer.get_pointee(), arguments)
            return Node(
                "library", line, type_, (by_value(self.expression(callees[0])), *given), Call("operator()", True)
            )
        name, is_member = target.spelling, kind_of(target) != "FUNCTION_DECL" and not target.is_static_method()
        if not is_member and kind_of(callee) == "MEMBER_REF_EXPR" and operands(callee):
            return self.refusal(cursor, "calling a static member through an object", "name its class instead")
        if qualified_name(target).startswith("std::numeric_limits::") and isinstance(number := folded(cursor), int):
            return Node("number", line, type_, value=number)
        if name == "__assert_fail" and not is_own(target):
            return Node("library", line, type_, value=Call(name))
        objects: tuple[Node, ...] = ()
        if is_member:
            objects = (
                self._object(callee) if kind_of(callee) == "MEMBER_REF_EXPR" else self.expression(arguments.pop(0)),
            )
        if objects and objects[0].type.kind == "closure" and kind_of(target) == "CONVERSION_FUNCTION":
            return Node("convert", line, type_, objects)
        if kind_of(target) == "CONVERSION_FUNCTION" and is_own(target):
            return self.refusal(cursor, "a conversion operator", "use a named method")
        parts = objects + self._arguments(target, target.type.get_canonical(), arguments)
        category = _CATEGORIES.get(type_kind(target.result_type.get_canonical()), "prvalue")
        is_operator = kind_of(callee) == "DECL_REF_EXPR" and callee.extent.start != cursor.extent.start
        if is_written(target):
            return Node("call", line, type_, parts, self.function(target), category)
        if is_own(target) and not is_built_in(target):
            is_copy = name == "operator=" and is_operator
            if not is_copy:
                return self.refusal(cursor, f"`{name}`", "write its body, and call it as an operator")
            return Node("assign", line, type_, parts, "", category)
        if name == "operator()" and parts[0].kind == "library" and parts[0].value.name.startswith("std::ranges::"):
            call = self._library(target, parts[0].value.name.removeprefix("std::"), False, arguments)
            return Node("library", line, type_, parts[1:], call, category)
        if name == "operator<<" and not is_member and words(callee) != ["<<"]:  # Its operands then come in any order.
            return self.refusal(cursor, "calling `operator<<` by its name", "write `stream << value`")
        if name == "erase" and is_member and len(parts) == 3:
            _join_to_erase(parts[1])
        name = name if is_member else re.sub(_NAMESPACES, "", qualified_name(target))
        return Node("library", line, type_, parts, self._library(target, name, is_member, arguments), category)

    def _library(self, target: Cursor, name: str, is_member: bool, arguments: list[Cursor]) -> Call:
        types = [each.type for each in arguments] + [target.semantic_parent.type] * (is_member or name == "construct")
        types += [target.result_type] * (name == "make_unique")
        callbacks = self.callbacks(target) if self.has_late_headers or any(map(mentions_own, types)) else ()
        is_numbered = name == "get" and not is_member and target.get_template_argument_type(0).spelling == ""
        return Call(name, is_member, callbacks, target.get_template_argument_value(0) if is_numbered else None)

    def _construction(self, cursor: Cursor, target: Cursor, type_: Type, arguments: list[Cursor]) -> Node:
        line, is_braced = line_of(cursor), words(cursor)[-1:] == ["}"]
        function = self.function(target) if is_written(target) else None
        if all(map(is_left_out, arguments)):
            return Node("default", line, type_, value=is_braced or words(cursor)[-2:] == ["(", ")"])
        parts = self._arguments(target, target.type.get_canonical(), arguments)
        if function:
            return Node("construct", line, type_, parts, function, is_braced=is_braced)
        if is_own(target):
            return by_value(parts[0]) if len(parts) == 1 else self.refusal(cursor, "this constructor")
        call = self._library(target, "construct", False, arguments)
        return Node("library", line, type_, parts, call, is_braced=is_braced)

    def _arguments(self, target: Cursor | None, signature: ClangType, arguments: list[Cursor]) -> tuple[Node, ...]:
        """The library's default arguments are left out, and its models know them."""
        nodes, types = [], list(signature.argument_types())
        for number, argument in enumerate(arguments):
            if is_left_out(argument):
                if target is None or not is_written(target):
                    break
                given = initialiser_of(list(target.get_arguments())[number])
                node = self.expression(given) if given else self.refusal(target, "this default argument")
            elif (moved := _moved(argument)) is not None and target is not None and _may_take_a_move(target):
                node = Node("move", line_of(argument), self.type_of(moved.type), (self.expression(moved),))
            else:
                node = self.expression(argument)
            category = _CATEGORIES.get(type_kind(types[number])) if number < len(types) else None
            is_unseen = target is not None and not is_written(target)
            if category == "xvalue" and is_unseen and node.is_place and node.type.kind not in NUMBERS:
                node = Node("move", node.lineno, node.type, (node,))  # As in `return items;`
            nodes.append(node if category else by_value(node))
        return tuple(nodes)

    def _new(self, cursor: Cursor, pointer: Type, parts: list[Cursor]) -> Node | None:
        """Libclang lists a template's arguments, a length and an initialiser alike. Their positions tell them apart."""
        line, tokens, text = line_of(cursor), list(cursor.get_tokens()), words(cursor)
        opening = next((k for k, word in enumerate(text) if word in ("(", "[", "{")), len(text))
        head, tail = " ".join(text[:opening]), text[opening:]
        if not re.fullmatch(_NEW_OF_A_NAME, head) or head.count("<") != head.count(">"):
            return None
        end = tokens[opening - 1].extent.end.offset
        if any(kind_of(each) != "CALL_EXPR" and each.extent.end.offset == end for each in parts):
            return None  # The name is of an array, and this is its length.
        parts = [each for each in parts if each.extent.end.offset > end]
        is_zeroed = tail[-2:] in (["(", ")"], ["{", "}"])
        if tail[:1] == ["["]:
            lengths = [each for each in parts if each.extent.start.offset == tokens[opening + 1].location.offset]
            if len(lengths) != 1 or not (is_zeroed or tail[-1] == "]"):
                return None
            array = self.derived("array", pointer.element)
            return Node("new", line, pointer, (self.expression(lengths[0]),), (array, is_zeroed))
        if len(parts) == 1:
            return Node("new", line, pointer, (self.expression(parts[0]),))
        blank = Node("default", line, pointer.element, value=bool(tail))
        return Node("new", line, pointer, (blank,)) if tail in ([], ["(", ")"]) else None

    def _lambda(self, cursor: Cursor, type_: Type) -> Node:
        """Each field of its class lies where the variable is named, and its type says how that is captured."""
        named: dict[int, list[Cursor]] = {}
        for use in descendants(cursor):
            if kind_of(use) in ("DECL_REF_EXPR", "VARIABLE_REF") and use.referenced is not None:
                named.setdefault(use.location.offset, []).append(use.referenced)
        captures = type_.captures = {THIS: True}
        for field in cursor.type.get_canonical().get_fields():
            kind, targets = type_kind(field.type.get_canonical()), named.get(field.location.offset, [])
            variables = [each for each in targets if kind_of(each) in ("VAR_DECL", "PARM_DECL", "UNEXPOSED_DECL")]
            is_this = not variables and kind == "POINTER"
            if not is_this and not (variables and all(x.location.offset < cursor.location.offset for x in variables)):
                return self.refusal(
                    cursor, "this capture", "declare the variable first, and capture with `[&]` or `[=]`"
                )
            captures |= dict.fromkeys(map(self.variable, variables), kind == "LVALUEREFERENCE")
        for member in cursor.type.get_canonical().get_declaration().get_children():
            if kind_of(member) == "CXX_METHOD" and member.spelling == "operator()":
                type_.call = self.function(member)
        return Node("lambda", line_of(cursor), type_)


def by_value(node: Node) -> Node:
    return Node("convert", node.lineno, node.type, (node,)) if node.is_place else node


def _designator(item: Cursor) -> str | None:
    """The `x` of `.x = 1`."""
    children = list(item.get_children())
    is_one = kind_of(item) == "UNEXPOSED_EXPR" and len(children) == 2 and kind_of(children[0]) == "MEMBER_REF"
    return name_of(children[0]) if is_one and words(item)[:1] == ["."] else None


def _join_to_erase(first: Node) -> None:
    """`remove` has a model only as the first argument of `erase`."""
    if first.kind == "library" and first.value.name == "construct" and len(first.parts) == 1:
        _join_to_erase(first.parts[0])
    elif first.kind == "library" and first.value.name in ("remove", "remove_if") and not first.value.is_member:
        first.value = first.value._replace(name=f"erase.{first.value.name}")


def _is_plain_literal(cursor: Cursor, type_: Type) -> bool:
    """`'ab'` and `noexcept(...)` are the compiler's own choice."""
    match kind_of(cursor):
        case "INTEGER_LITERAL" | "CXX_BOOL_LITERAL_EXPR" | "SIZE_OF_PACK_EXPR":
            return True
        case "CHARACTER_LITERAL":
            return type_.size == 1
        case "CXX_UNARY_EXPR":
            return type_.kind == "integer"
    return False


def _is_float_syntax(cursor: Cursor) -> bool:
    """An operator on integers might overflow, and clang would fold it all the same."""
    is_operator = kind_of(cursor).endswith("ARY_OPERATOR") and type_kind(cursor.type.get_canonical()) == "DOUBLE"
    return is_operator or kind_of(cursor) in _FLOAT_SYNTAX


def _drops_const(source: ClangType, target: ClangType) -> bool:
    """From what it points to, at any depth."""
    source, target = (each.get_canonical().get_pointee() for each in (source, target))
    if "INVALID" in (type_kind(source), type_kind(target)):
        return False
    return (source.is_const_qualified() and not target.is_const_qualified()) or _drops_const(source, target)


def _moved(argument: Cursor) -> Cursor | None:
    call = bare(argument)
    is_call = kind_of(call) == "CALL_EXPR" and call.referenced is not None and len(list(call.get_arguments())) == 1
    return next(call.get_arguments()) if is_call and qualified_name(call.referenced) == "std::move" else None


def _may_take_a_move(function: Cursor) -> bool:
    return not is_written(function) and (kind_of(function) == "CONSTRUCTOR" or function.spelling in _MAY_TAKE_A_MOVE)
