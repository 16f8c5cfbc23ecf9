"""Reads statements. Libclang leaves out the parts of a header that are missing, so the tokens say which is which."""

from collections.abc import Iterator

from semantics.cpp.kinds import LISTS, ORDERED
from semantics.cpp.reader.cursors import (
    Cursor,
    bare,
    bracketed,
    descendants,
    folded,
    identity,
    initialiser_of,
    is_definition,
    is_expression,
    is_static,
    kind_of,
    line_of,
    type_kind,
    words,
)
from semantics.cpp.reader.declarations import name_of
from semantics.cpp.reader.expressions import Expressions
from semantics.cpp.reader.idle import is_ceremony, is_idle
from semantics.cpp.reader.vetting import is_thread_local, objections
from semantics.cpp.tree import BOOL, Node, Variable

_CASES = "CASE_STMT", "DEFAULT_STMT"
_OTHER_LOOPS = "count with an index, or go through a `vector`, a `set` or a `map`"
_NO_CODE = """CLASS_DECL ENUM_DECL FUNCTION_DECL NAMESPACE_ALIAS STATIC_ASSERT STRUCT_DECL TYPEDEF_DECL TYPE_ALIAS_DECL
USING_DECLARATION USING_DIRECTIVE""".split()


class Reader(Expressions):
    def __init__(self) -> None:
        super().__init__()
        self.static_locals: list[Variable] = []

    def statement(self, cursor: Cursor) -> Node:
        kind, line, children = kind_of(cursor), line_of(cursor), list(cursor.get_children())
        if is_expression(cursor):
            return (
                Node("block", line)
                if is_ceremony(cursor)
                else Node("evaluate", line, parts=(_discarded(self.expression(cursor)),))
            )
        match kind, children:
            case "COMPOUND_STMT" | "NULL_STMT", _:
                return Node("block", line, parts=tuple(node for each in children for node in self._flattened(each)))
            case "UNEXPOSED_STMT", [inner] if words(cursor)[:2] == ["[", "["]:
                return self.statement(inner)
            case "DECL_STMT", _:
                return Node("block", line, parts=tuple(self._unmarked(cursor)))
            case "RETURN_STMT", _:
                parts = tuple(map(self.expression, children))
                if any(map(_converts_a_variable, children, parts)):
                    return self.refusal(
                        cursor, "returning a variable that the file's own code converts", "write the conversion out"
                    )
                return Node("return", line, parts=parts)
            case "BREAK_STMT" | "CONTINUE_STMT", []:
                return Node("jump", line, value=kind.removesuffix("_STMT").lower())
            case "GOTO_STMT", [label]:
                return Node("jump", line, value=label.spelling)
            case "DO_STMT", [body, test]:
                return Node("do", line, parts=(self.expression(test), self._part(body), Node("block", line)))
            case "CXX_FOR_RANGE_STMT", [variable, items, body] if len(bracketed(cursor, ";")) == 1:
                item, *bindings = self._declared(variable, is_given=True)
                whole = self.passage(Node("block", line, parts=(*bindings, self.statement(body))), body, "statement")
                loop = Node("for each", line, parts=(self.expression(items), whole), value=item.value)
                if (type_ := loop.parts[0].type).kind not in (*LISTS, *ORDERED) and loop.parts[0].kind != "refused":
                    return self.refusal(cursor, f"going through a `{type_.spelling}`", _OTHER_LOOPS)
                return item if item.kind == "refused" else loop
            case "IF_STMT" | "WHILE_STMT" | "FOR_STMT" | "SWITCH_STMT", _:
                return self._with_header(cursor, kind, children)
        if kind == "CXX_TRY_STMT":
            return self.refusal(cursor, "`try`", "test for the case with `if`")
        return self.refusal(cursor, "this statement", "use a plain `if`, `for` or `while`")

    def _part(self, cursor: Cursor) -> Node:
        return self.passage(self.statement(cursor), cursor, "statement")

    def _with_header(self, cursor: Cursor, kind: str, children: list[Cursor]) -> Node:
        line, header = line_of(cursor), list[Cursor | None]()
        for tokens in bracketed(cursor, ";"):
            offsets = {token.location.offset for token in tokens}
            inside = [each for each in children if each.extent.start.offset in offsets]
            if kind == "IF_STMT" and len(inside) == 2 and kind_of(inside[0]) == "VAR_DECL" and not header:
                return self._if_declared(*children)
            if len(inside) != bool(tokens) or not all(
                is_expression(each) or kind_of(each) == "DECL_STMT" for each in inside
            ):
                return self.refusal(cursor, "this header", "declare its variable before the statement")
            header.append(inside[0] if inside else None)
        bodies = children[sum(each is not None for each in header) :]
        after = header.pop() if kind == "FOR_STMT" else None
        if (condition := header.pop()) is None and kind != "FOR_STMT":
            return self.refusal(cursor, "this header", "declare its variable before the statement")
        before = [node for each in header if each is not None for node in self._unmarked(each)]
        test = Node("number", line, BOOL, value=1) if condition is None else self.expression(condition)
        if kind == "IF_STMT":
            node = Node("if", line, parts=(test, *map(self._part, bodies)))
        elif kind == "SWITCH_STMT":
            node = self._switch(test, bodies[0])
        else:
            step = Node("block", line) if after is None else self.passage(self.statement(after), after, "operand")
            node = Node("while", line, parts=(test, self._part(bodies[0]), step))
        return Node("block", line, parts=(*before, node), value="for" if kind == "FOR_STMT" else None)

    def _if_declared(self, variable: Cursor, condition: Cursor, *bodies: Cursor) -> Node:
        declared, test = list(self._declared(variable)), self.expression(condition)
        for each in test.nested():
            each.spot = None  # It has no text of its own.
        node = Node("if", test.lineno, parts=(test, *map(self._part, bodies)))
        return Node("block", test.lineno, parts=(*declared, node))

    def _switch(self, test: Node, body: Cursor) -> Node:
        statements = body.get_children() if kind_of(body) == "COMPOUND_STMT" else [body]
        parts = tuple(node for each in statements for node in self._flattened(each, in_switch=True))
        if sum(each.kind == "label" and not isinstance(each.value, str) for each in parts) != _cases_in(body):
            return self.refusal(body, "a `case` inside another statement, or for a range,", "use `if`")
        return Node("switch", test.lineno, parts=(test, *parts))

    def _flattened(self, cursor: Cursor, in_switch: bool = False) -> Iterator[Node]:
        """A label is a statement of its own. Its value is a name, the number of a case, or None for `default`."""
        kind, children = kind_of(cursor), list(cursor.get_children())
        if kind == "LABEL_STMT" or (in_switch and kind in _CASES and len(children) == 1 + (kind == "CASE_STMT")):
            value = {"LABEL_STMT": cursor.spelling, "DEFAULT_STMT": None}.get(kind, cursor)
            if value is not cursor or isinstance(value := folded(children[0]), int):
                yield Node("label", line_of(cursor), value=value)
            yield from self._flattened(children[-1], in_switch)
        else:
            form = "declaration" if kind == "DECL_STMT" else "statement"
            yield from (self.passage(node, cursor, form) for node in self._unmarked(cursor))

    def _unmarked(self, cursor: Cursor) -> list[Node]:
        if kind_of(cursor) != "DECL_STMT":
            return [self.statement(cursor)]
        return [node for each in cursor.get_children() for node in self._declared(each)]

    def _declared(self, cursor: Cursor, is_given: bool = False) -> Iterator[Node]:
        kind, line = kind_of(cursor), line_of(cursor)
        if any(type_kind(each.type.get_canonical()) == "VARIABLEARRAY" for each in descendants(cursor)):
            yield self.refusal(cursor, "an array whose length is not a constant", "use a `vector`")
        elif kind == "UNEXPOSED_DECL" and cursor.spelling.startswith("[") and not is_static(cursor):
            whole = Variable("whole", self.type_of(cursor.type), line)
            whole.initial = None if is_given else self.expression(initialiser_of(cursor))
            yield Node("declare", line, value=whole)
            owner = Node("variable", line, whole.type.referent, (), whole, "lvalue")
            for number, name in enumerate(each for each in cursor.get_children() if kind_of(each) == "UNEXPOSED_DECL"):
                type_ = self.type_of(name.type).referent
                part = Node("part", line, type_, (owner,), number, "lvalue")
                self.variables[identity(name)] = Variable(name_of(name), self.derived("reference", type_), line, part)
                yield Node("declare", line, value=self.variables[identity(name)])
        elif kind == "VAR_DECL" and is_thread_local(cursor):
            yield self.refusal(cursor, "`thread_local`", "leave it out")
        elif kind == "VAR_DECL" and is_given:
            variable = self.variables[identity(cursor)] = Variable(name_of(cursor), self.type_of(cursor.type), line)
            yield Node("declare", line, value=variable)
        elif kind == "VAR_DECL" and is_static(cursor) and is_definition(cursor):
            variable = self.variable(cursor)
            self.static_locals.append(variable)
            if is_idle(cursor, self.has_late_headers):
                # We make it at the start, but g++ may make it here, so no jump may pass this.
                yield Node("block", line, value="static")
            else:
                # It is made when control first comes here.
                made = Variable(f"has_{variable.name}", BOOL, line, is_static=True)
                self.static_locals.append(made)
                yield Node("declare once", line, value=(variable, variable.initial, made))
                variable.initial = Node("later", line)
        elif kind == "VAR_DECL" and is_definition(cursor):
            yield Node("declare", line, value=self.variable(cursor))
        elif kind not in (*_NO_CODE, "VAR_DECL"):
            yield self.refusal(cursor, "this declaration", "move it out of the function")
        elif kind in _NO_CODE:
            yield from objections([cursor], self.has_late_headers)


def _discarded(node: Node) -> Node:
    if node.kind == "library":
        node.value = node.value._replace(is_discarded=True)
    elif (
        node.kind == "choose"
        or (node.kind, node.value) == ("binary", ",")
        or (node.kind, node.type.kind) == ("convert", "void")
    ):
        for each in node.parts[node.kind == "choose" :]:
            _discarded(each)
    return node


def _converts_a_variable(result: Cursor, node: Node) -> bool:
    """The compilers differ on whether it is first tried as if it were moved, and so on which overload runs."""
    while node.kind == "convert":
        node = node.parts[0]
    named = [each for each in descendants(result) if kind_of(each) == "DECL_REF_EXPR"]
    return node.kind in ("construct", "call") and any(
        kind_of(each.referenced) in ("VAR_DECL", "PARM_DECL") and _is_all_of(each, result) for each in named
    )


def _is_all_of(part: Cursor, whole: Cursor) -> bool:
    wrappers = (
        each for each in descendants(whole) if kind_of(each) == "PAREN_EXPR" and bare(each).extent == part.extent
    )
    return any(each.extent == whole.extent for each in (part, *wrappers))


def _cases_in(cursor: Cursor) -> int:
    own = kind_of(cursor) in _CASES
    return own + sum(_cases_in(each) for each in cursor.get_children() if kind_of(each) != "SWITCH_STMT")
