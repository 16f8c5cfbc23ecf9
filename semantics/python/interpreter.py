"""Executes statements and calls on symbolic values."""

import ast
from collections.abc import Callable, Sequence
from typing import NoReturn, Self

from game.errors import Undecided
from semantics.execution.branching import Exit
from semantics.execution.loops import Locals, repeat
from semantics.execution.values import FRAME, MODULE, UNBOUND, Choice, Reference, Store, Value
from semantics.library.containers import DEQUE, LIST
from semantics.machine.terms import Term
from semantics.python import functions, operators, subscripts
from semantics.python.expressions import Context, Evaluator
from semantics.python.iteration import for_each
from semantics.python.library import HARMLESS_MODULES, as_type, imported, is_builtin
from semantics.python.objects import Alias, Class, Code, Function, Keywords, Library, Method, Slice, kind_of
from semantics.python.probing import PLAIN_STATEMENTS, are_numbers, passage_of
from semantics.python.subset import assigned_in, names_of, parameters
from semantics.refusal import Untranslatable

MAX_CALL_DEPTH = 20


class Interpreter(Evaluator):
    def __init__(self, store: Store, after: Self | None = None) -> None:
        super().__init__(store, after)
        self.calls: tuple[ast.AST, ...] = ()

    def run(self, statements: Sequence[ast.stmt]) -> Value:
        for statement in statements:
            self.node = statement
            self.spend()
            try:
                with self.passing(passage_of(statement)):
                    self.note_intricate(not isinstance(statement, PLAIN_STATEMENTS))
                    self.execute(statement)
            except Untranslatable:
                raise
            except Undecided as error:
                self.refuse(f"code in which {error}")
        return None

    def execute(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign(targets=targets, value=expression):
                value = self.evaluate(expression)
                for target in targets:
                    self.assign(target, value)
            case ast.AnnAssign(target=target, value=expression, annotation=annotation):
                if expression:
                    self.assign(target, self.evaluate(expression))
                if not self.context.frames:
                    self.annotation(annotation)
            case ast.AugAssign():
                self._update(statement)
            case ast.Delete(targets=targets):
                for target in targets:
                    self._delete(target)
            case ast.If(test=test, body=body, orelse=orelse):
                self.branch(self.test(test), lambda: self.run(body), lambda: self.run(orelse))
            case ast.For() | ast.While():
                self.with_exit(lambda broken: self._loop(statement, broken))
            case ast.Break() | ast.Continue():
                assert self.context.loop
                self.leave(self.context.loop[isinstance(statement, ast.Continue)])
            case ast.Return(value=result):
                self._return(self.evaluate(result) if result else None)
            case ast.Raise():
                self.fail("it raises")
            case ast.Assert(test=test):
                self.raise_if(~self.test(test), "an assertion fails")
            case ast.Expr(value=expression):
                self.evaluate(expression)
            case ast.FunctionDef(name=name, decorator_list=[]):
                self.save(self.owner_of(name), name, self.function(statement))
            case ast.Import() | ast.ImportFrom():
                for name, value in imported(statement):
                    self.save(self.owner_of(name), name, value)
            case ast.Pass() | ast.Global() | ast.Nonlocal():
                pass
            case _:
                self.refuse("this statement")

    def _update(self, statement: ast.AugAssign) -> None:
        def result(old: Value) -> Value:
            operand = self.evaluate(statement.value)

            def plain(left: Value) -> Value:
                self.note_intricate(not are_numbers(left, operand))
                if not isinstance(left, Reference) or isinstance(kind_of(left), Class):
                    return operators.arithmetic(self, statement.op, left, operand)
                if kind_of(left) not in (LIST, DEQUE) or not isinstance(statement.op, ast.Add):
                    self.refuse("this operator on a container")
                functions.call_method(self, "extend", left, [operand], {})
                return left

            return self.each(old, plain)

        match statement.target:
            case ast.Attribute(value=owner_node, attr=name):
                owner = self.evaluate(owner_node)
                self.set_attribute(owner, name, result(self.attribute(owner, name)))
            case ast.Subscript(value=container_node, slice=index_node):
                container, index = self.evaluate(container_node), self.evaluate(index_node)
                subscripts.set_item(self, container, index, result(subscripts.subscript(self, container, index)))
            case target:
                self.assign(target, result(self.evaluate(target)))

    def _delete(self, target: ast.expr) -> None:
        if not isinstance(target, ast.Subscript):
            self.refuse("this `del`")
        container, index = self.evaluate(target.value), self.evaluate(target.slice)
        if not isinstance(container, Reference) or kind_of(container) not in (LIST, DEQUE) or isinstance(index, Slice):
            self.refuse("this `del`")
        subscripts.remove_at(self, container, index)

    def _loop(self, loop: ast.For | ast.While, broken: Exit) -> Value:
        context = self.context

        def owned(nodes: Sequence[ast.AST]) -> tuple[tuple[Reference, str], ...]:
            return tuple((self.owner_of(name), name) for name in assigned_in(nodes))

        def one_round(begin: Callable[[], object]) -> None:
            def body(continued: Exit) -> Value:
                with self.within(context._replace(loop=(broken, continued))):
                    self.node = loop
                    begin()
                    with self.passing(passage_of(loop.body[0])):
                        self.note_intricate()  # A loop has run only once it has had a round.
                    return self.run(loop.body)

            self.with_exit(body)

        if isinstance(loop, ast.For):
            target, names = loop.target, Locals(owned([loop.target]), owned(loop.body))
            for_each(self, self.evaluate(loop.iter), lambda item: one_round(lambda: self.assign(target, item)), names)
        else:
            test = loop.test

            def rounds(done: Exit) -> Value:
                def begin() -> None:
                    self.branch(self.test(test), lambda: None, lambda: self.leave(done))

                repeat(self, lambda: one_round(begin), Locals((), owned(loop.body)))

            self.with_exit(rounds)
        return self.run(loop.orelse)

    def annotation(self, node: ast.expr | None) -> None:
        """Python evaluates the annotations of a module, class or signature, so they must neither raise nor act."""
        if node and self.evaluates_annotations and not self.type_of(node):
            raise Untranslatable(node, "this annotation")

    def type_of(self, node: ast.expr) -> Alias | None:
        return as_type(node, self.meaning_of)

    def meaning_of(self, node: ast.expr) -> Value:
        """What a global name, or a name in a module, stands for. None if that is not plain."""
        if isinstance(node, ast.Attribute) and isinstance(module := self.meaning_of(node.value), Library):
            return (
                Library(f"{module.name}.{node.attr}")
                if module.name in HARMLESS_MODULES and "." not in module.name
                else None
            )
        if not isinstance(node, ast.Name) or self.owner_of(node.id) is not MODULE:
            return None
        value = self.store[MODULE.scope].get(node.id, UNBOUND)
        return Library(node.id) if value is UNBOUND and is_builtin(node.id) else value

    def function(self, node: ast.FunctionDef | ast.Lambda) -> Function:
        defaults = tuple(map(self.evaluate, node.args.defaults))
        for annotation in [*(each.annotation for each in parameters(node)), getattr(node, "returns", None)]:
            self.annotation(annotation)
        return Function(Code((node, *self.context.code.nodes), self.context.code.owner), self.context.frames, defaults)

    def call(self, callee: Value, arguments: list[Value], keywords: Keywords | None = None) -> Value:
        return self.each(callee, lambda plain: self._call(plain, arguments, keywords or {}))

    def _call(self, callee: Value, arguments: list[Value], keywords: Keywords) -> Value:
        self.note_intricate(
            not isinstance(callee, Function | Method) or isinstance(getattr(callee, "function", 0), Library)
        )
        match callee:
            case Function():
                return self.with_frames(callee, lambda plain: self._enter(plain, arguments, keywords))
            case Method(Choice() as function, receiver):
                return self.each(function, lambda plain: self._call(Method(plain, receiver), arguments, keywords))
            case Method(Library(name), receiver):
                return self.each(receiver, lambda plain: functions.call_method(self, name, plain, arguments, keywords))
            case Method(function, receiver):
                return self.call(function, [receiver, *arguments], keywords)
            case Class(_, tuple(fields)):
                defaults = {name: value for name, value in fields if value is not UNBOUND}
                return self.allocate(callee, self._bind([name for name, _ in fields], defaults, arguments, keywords))
            case Class(attributes):
                made = self.allocate(callee, {})
                if (constructor := self.store[attributes.scope].get("__init__")) is not None:
                    result = self.call(constructor, [made, *arguments], keywords)
                    self.raise_if(~operators.is_same(self, result, None), "`__init__` returns a value")
                elif arguments or keywords:
                    self.fail("a call has the wrong arguments")
                return made
            case Library(name):
                return functions.call_function(self, name, arguments, keywords)
            case None | Term() | tuple() | str() | Reference():
                self.fail("it calls what is no function")
        self.refuse("calling this")

    def _bind(
        self, names: list[str], defaults: Keywords, arguments: list[Value], keywords: Keywords
    ) -> dict[str, Value]:
        bound = {**defaults, **dict(zip(names, arguments, strict=False)), **keywords}
        if len(arguments) > len(names) or keywords.keys() - names[len(arguments) :] or len(bound) < len(names):
            self.fail("a call has the wrong arguments")
        return bound

    def _enter(self, function: Function, arguments: list[Value], keywords: Keywords) -> Value:
        node = function.code.nodes[0]
        assert isinstance(node, ast.FunctionDef | ast.Lambda)
        names = [parameter.arg for parameter in node.args.args]
        defaults = dict(zip(reversed(names), reversed(function.defaults), strict=False))
        if rest := node.args.vararg:
            bound = self._bind(names, defaults, arguments[: len(names)], keywords)
            bound[rest.arg] = tuple(arguments[len(names) :])
        else:
            bound = self._bind(names, defaults, arguments, keywords)
        if len(self.calls) == MAX_CALL_DEPTH or node in self.calls:
            self.refuse(f"recursion, or a chain of over {MAX_CALL_DEPTH} calls,")
        names_of(node, function.code.owner)  # Vets the whole body, even if no name is looked up
        frames = self.allocate(FRAME, bound), *function.frames

        def body(returns: Exit) -> Value:
            with self.within(Context(function.code, frames, returns)):
                self._return(self.evaluate(node.body) if isinstance(node, ast.Lambda) else self.run(node.body))

        calls, self.calls = self.calls, (*self.calls, node)
        try:
            return self.with_exit(body)
        finally:
            self.calls = calls

    def _return(self, value: Value) -> NoReturn:
        code, frames, returns, _ = self.context
        assert returns
        if not names_of(code.nodes[0], code.owner).is_captured:
            self.store = {scope: fields for scope, fields in self.store.items() if scope is not frames[0].scope}
        self.leave(returns, value)
