"""Evaluates expressions on symbolic values, in Python's own order."""

import ast
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self

from semantics.execution.branching import Exit
from semantics.execution.loops import Body, Locals
from semantics.execution.values import CONTENTS, FRAME, MODULE, Items, Reference, Store, Value
from semantics.library.containers import LIST
from semantics.machine.terms import FALSE, Term, lift
from semantics.python import functions, operators, subscripts
from semantics.python.iteration import for_each, lazy, unpack
from semantics.python.library import is_builtin
from semantics.python.objects import (
    DICT,
    Alias,
    Class,
    Code,
    Decorated,
    Entries,
    Function,
    Library,
    Method,
    Runtime,
    Slice,
    Text,
    kind_of,
)
from semantics.python.probing import PLAIN_EXPRESSIONS, are_numbers, passage_of, spot_of
from semantics.python.subset import Comprehension, assigned_in, names_of


class Context(NamedTuple):
    """Where in the file we are."""

    code: Code = Code(())
    frames: tuple[Reference, ...] = ()
    """One for each of the code's nodes."""
    returns: Exit | None = None
    loop: tuple[Exit, Exit] | None = None
    """Where `break` and `continue` go."""


class Evaluator(Runtime):
    def __init__(self, store: Store, after: Self | None = None) -> None:
        super().__init__(store, after)
        self.context = Context()
        self.evaluates_annotations: bool = after.evaluates_annotations if after else True

    @contextmanager
    def within(self, context: Context) -> Iterator[None]:
        outer, node, self.context = self.context, self.node, context
        try:
            yield
        finally:
            self.context, self.node = outer, node

    @abstractmethod
    def function(self, node: ast.FunctionDef | ast.Lambda) -> Function: ...

    def evaluate(self, node: ast.expr) -> Value:
        self.spend()
        with self.passing(passage_of(node)):
            self.note_intricate(not isinstance(node, PLAIN_EXPRESSIONS))
            value = self._evaluate(node)
        self.note_reading(spot_of(node), value)
        return value

    def _evaluate(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=int(value)):
                return lift(value)
            case ast.Constant(value=None | str() as value):
                return value
            case ast.Name(id=name):
                return self.look_up(name)
            case ast.Attribute(value=owner, attr=name):
                return self.attribute(self.evaluate(owner), name)
            case ast.Subscript(value=container, slice=index):
                return subscripts.subscript(self, self.evaluate(container), self.evaluate(index))
            case ast.Slice(lower=start, upper=stop, step=step):
                return Slice(*(self.evaluate(end) if end else None for end in (start, stop, step)))
            case ast.BinOp(left=left, op=op, right=right):
                one, other = self.evaluate(left), self.evaluate(right)
                self.note_intricate(not are_numbers(one, other))
                return operators.arithmetic(self, op, one, other)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return ~self.test(operand)
            case ast.UnaryOp(op=sign, operand=operand):
                term = operators.number(self, self.evaluate(operand))
                return term if isinstance(sign, ast.UAdd) else -term - int(isinstance(sign, ast.Invert))
            case ast.BoolOp(op=connective, values=operands):
                return self._short_circuit(isinstance(connective, ast.And), operands)
            case ast.Compare(left=left, ops=ops, comparators=operands):
                return self._chain(self.evaluate(left), ops, operands)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return self.branch(self.test(test), lambda: self.evaluate(body), lambda: self.evaluate(orelse))
            case ast.Call(func=callee_node, args=argument_nodes, keywords=keyword_nodes):
                callee = self.evaluate(callee_node)
                arguments = list(self._spread(argument_nodes))
                return self.call(
                    callee, arguments, {str(each.arg): self.evaluate(each.value) for each in keyword_nodes}
                )
            case ast.Lambda():
                return self.function(node)
            case ast.JoinedStr(values=parts):
                for part in parts:
                    functions.show(self, self.evaluate(part.value if isinstance(part, ast.FormattedValue) else part))
                return Text()
        return self._display(node)

    def _display(self, node: ast.expr) -> Value:
        match node:
            case ast.Tuple(elts=items):
                return self.measured(self._spread(items))
            case ast.List(elts=items):
                return self.allocate(LIST, {CONTENTS: self.measured(Items(self._spread(items)))})
            case ast.Set(elts=items):
                return functions.call_function(self, "set", [tuple(map(self.evaluate, items))], {})
            case ast.Dict(keys=keys, values=values):
                pairs = [
                    (self.evaluate(key), self.evaluate(value)) for key, value in zip(keys, values, strict=True) if key
                ]
                return self._dict(tuple(pairs))
        if not isinstance(node, Comprehension):
            self.refuse("this expression")
        clauses = Function(Code((node, *self.context.code.nodes), self.context.code.owner), self.context.frames)
        elements = lazy(self, "generator", [self.evaluate(node.generators[0].iter)], clauses)
        if isinstance(node, ast.GeneratorExp):
            return elements
        if isinstance(node, ast.DictComp):
            return self._dict(elements)
        return functions.call_function(self, "set" if isinstance(node, ast.SetComp) else "list", [elements], {})

    def _spread(self, nodes: Sequence[ast.expr]) -> tuple[Value, ...]:
        values: list[Value] = []
        for node in nodes:
            if not isinstance(node, ast.Starred):
                values.append(self.evaluate(node))
            elif isinstance(items := self.evaluate(node.value), tuple):  # Python may go through a list only later.
                self.note_intricate()
                values += items
            else:
                self.refuse("`*` before anything but a tuple")
        return tuple(values)

    def _dict(self, pairs: Value) -> Value:
        made = self.allocate(DICT, {CONTENTS: Entries((), ())})
        for_each(self, pairs, lambda pair: subscripts.set_item(self, made, *unpack(self, pair, 2)))
        return made

    def generate(self, clauses: Function, source: Value, body: Body, names: Locals) -> None:
        node, consumer = clauses.code.nodes[0], self.context
        assert isinstance(node, Comprehension)
        context = Context(clauses.code, (self.allocate(FRAME, {}), *clauses.frames))

        def emit() -> None:
            if isinstance(node, ast.DictComp):
                element: Value = self.evaluate(node.key), self.evaluate(node.value)
            else:
                element = self.evaluate(node.elt)
            with self.within(consumer):
                body(element)

        def go_through(depth: int, iterable: Value) -> None:
            clause, *inner = node.generators[depth:]

            def proceed(tests: Sequence[ast.expr]) -> None:
                if tests:
                    self.branch(self.test(tests[0]), lambda: proceed(tests[1:]), lambda: None)
                elif inner:
                    go_through(depth + 1, self.evaluate(inner[0].iter))
                else:
                    emit()

            def one_round(item: Value) -> None:
                with self.within(context):
                    self.assign(clause.target, item)
                    proceed(clause.ifs)

            own = tuple((context.frames[0], name) for name in assigned_in(each.target for each in [*inner, clause]))
            for_each(self, iterable, one_round, Locals(names.targets + own, names.others))

        go_through(0, source)

    def test(self, node: ast.expr) -> Term:
        return operators.truth(self, self.evaluate(node))

    def _short_circuit(self, is_and: bool, operands: Sequence[ast.expr]) -> Value:
        first = self.evaluate(operands[0])
        if len(operands) == 1:
            return first
        holds = operators.truth(self, first)
        kept = lift(not is_and) if first is holds else first
        return self.branch(holds if is_and else ~holds, lambda: self._short_circuit(is_and, operands[1:]), lambda: kept)

    def _chain(self, left: Value, ops: Sequence[ast.cmpop], operands: Sequence[ast.expr]) -> Value:
        right = self.evaluate(operands[0])
        self.note_intricate(not are_numbers(left, right))
        match op := ops[0]:
            case ast.Lt() | ast.LtE():
                holds = operators.is_less(self, left, right, isinstance(op, ast.LtE))
            case ast.Gt() | ast.GtE():
                holds = operators.is_less(self, right, left, isinstance(op, ast.GtE))
            case ast.In() | ast.NotIn():
                holds = subscripts.contains(self, right, left)
            case _:
                holds = operators.is_same(self, left, right, by_identity=isinstance(op, ast.Is | ast.IsNot))
        holds = ~holds if isinstance(op, ast.NotIn | ast.NotEq | ast.IsNot) else holds
        if len(ops) == 1:
            return holds
        return self.branch(holds, lambda: self._chain(right, ops[1:], operands[1:]), lambda: FALSE)

    def owner_of(self, name: str) -> Reference:
        for node, frame in zip(self.context.code.nodes, self.context.frames, strict=True):
            names = names_of(node, self.context.code.owner)
            if name in names.own or name in names.shared:
                return frame if name in names.own else MODULE
        return MODULE

    def look_up(self, name: str) -> Value:
        owner = self.owner_of(name)

        def unbound() -> Value:
            return Library(name) if owner is MODULE and is_builtin(name) else self.fail(f"`{name}` is not defined")

        return self.each(self.load(owner, name, unbound), self._usable)

    def _usable(self, value: Value) -> Value:
        if isinstance(value, Alias):
            self.refuse("using a type")
        if isinstance(value, Library) and value.name not in functions.FUNCTIONS and value.name not in functions.INERT:
            self.refuse(f"`{value.name}`")
        return value

    def attribute(self, owner: Value, name: str) -> Value:
        def of_class(instance: Reference, kind: Class) -> Value:
            value = self.load(kind.attributes, name, lambda: self.fail(f"an object has no attribute `{name}`"))
            return self.each(value, lambda plain: bound(plain, instance))

        def bound(value: Value, instance: Reference | None) -> Value:
            match value:
                case Decorated("staticmethod", function):
                    return function
                case Decorated(_, getter):
                    return self.call(getter, [instance]) if instance else self.refuse("a property of a class")
            return Method(value, instance) if isinstance(value, Function) and instance else value

        def read(plain: Value) -> Value:
            match plain, kind_of(plain):
                case None, _:
                    self.fail(f"None has no attribute `{name}`")
                case Reference() as instance, Class() as kind:
                    return self.load(instance, name, lambda: of_class(instance, kind))
                case Class(attributes), _:
                    value = self.load(attributes, name, lambda: self.refuse(f"this use of `{name}`"))
                    return self.each(value, lambda each: bound(each, None))
                case Library(module), _:
                    return self._usable(Library(f"{module}.{name}"))
                case Reference(), str(container) if name in functions.METHODS.get(container, ()):
                    return Method(Library(name), plain)
                case tuple(), _ if name in ("index", "count"):
                    return Method(Library(name), plain)
            self.refuse(f"`.{name}` of this")

        return self.each(owner, read)

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        def write(plain: Value) -> None:
            if plain is None:
                self.fail(f"None has no attribute `{name}`")
            kind = plain if isinstance(plain, Class) else kind_of(plain)
            if isinstance(kind, Class) and isinstance(self.store[kind.attributes.scope].get(name), Decorated):
                self.refuse("setting a property or static method")
            if isinstance(plain, Class):
                self.save(plain.attributes, name, value)
            elif isinstance(plain, Reference) and isinstance(kind_of(plain), Class):
                self.save(plain, name, value)
            else:
                self.refuse("setting an attribute of anything but the file's own classes and their objects")

        self.each(owner, write)

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(id=name):
                self.save(self.owner_of(name), name, value)
            case ast.Attribute(value=owner, attr=name):
                self.set_attribute(self.evaluate(owner), name, value)
            case ast.Subscript(value=container, slice=index):
                subscripts.set_item(self, self.evaluate(container), self.evaluate(index), value)
            case ast.Tuple(elts=targets) | ast.List(elts=targets) if ast.Starred not in map(type, targets):
                self.note_intricate(not isinstance(value, tuple))
                for inner, item in zip(targets, unpack(self, value, len(targets)), strict=True):
                    self.assign(inner, item)
            case _:
                self.refuse("this assignment")
