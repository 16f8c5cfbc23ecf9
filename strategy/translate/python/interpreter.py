"""Executes the subset on symbolic values, in Python's own order of evaluation."""

import ast
import builtins
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.errors import Undecided
from strategy.model.terms import TRUE, Term, lift
from strategy.translate.branching import BranchEnded, Branching
from strategy.translate.python import operators
from strategy.translate.python.subset import BUILTINS
from strategy.translate.refusal import Untranslatable
from strategy.translate.values import MODULE, UNBOUND, Builtin, Class, Function, Method, Scope, Store, Value

MAX_CALL_DEPTH = 20

_SITE_BUILTINS = ("copyright", "credits", "exit", "help", "license", "quit")


@dataclass
class Frame:
    function: Function
    scope: Scope = field(default_factory=Scope)
    returns: list[tuple[Term, Value, Store]] = field(default_factory=list)


class Interpreter(Branching):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.frames: list[Frame] = []

    def run(self, statements: Sequence[ast.stmt]) -> Value:
        for statement in statements:
            self.node = statement
            self.spend()
            try:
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
            case ast.AnnAssign(target=target, value=ast.expr() as expression):
                self.assign(target, self.evaluate(expression))
            case ast.AugAssign(target=ast.Attribute(value=owner_node, attr=name), op=op, value=expression):
                owner = self.evaluate(owner_node)
                value = operators.arithmetic(self, op, self.attribute(owner, name), self.evaluate(expression))
                self.set_attribute(owner, name, value)
            case ast.AugAssign(target=target, op=op, value=expression):
                self.assign(target, operators.arithmetic(self, op, self.evaluate(target), self.evaluate(expression)))
            case ast.If(test=test, body=body, orelse=orelse):
                self.branch(self.test(test), lambda: self.run(body), lambda: self.run(orelse))
            case ast.Return(value=result):
                self.leave(self.evaluate(result) if result else None)
            case ast.Raise():
                self.fail()
            case ast.Assert(test=test):
                self.raise_if(~self.test(test))
            case ast.Expr(value=ast.Constant(value=str())):
                pass
            case ast.Expr(value=expression):
                self.evaluate(expression)
            case ast.Pass() | ast.Global() | ast.AnnAssign():
                pass
            case _:
                self.refuse("this statement")

    def evaluate(self, node: ast.expr) -> Value:
        self.spend()
        match node:
            case ast.Constant(value=None):
                return None
            case ast.Constant(value=int(value)):
                return lift(value)
            case ast.Name(id=name):
                return self.look_up(name)
            case ast.Attribute(value=owner, attr=name):
                return self.attribute(self.evaluate(owner), name)
            case ast.Tuple(elts=items):
                return self.measured(tuple(map(self.evaluate, items)))
            case ast.Subscript(value=container, slice=index):
                return operators.subscript(self, self.evaluate(container), self.evaluate(index))
            case ast.BinOp(left=left, op=op, right=right):
                return operators.arithmetic(self, op, self.evaluate(left), self.evaluate(right))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return ~self.test(operand)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                term = operators.number(self, self.evaluate(operand))
                return -term if isinstance(sign, ast.USub) else term
            case ast.BoolOp(op=connective, values=operands):
                return self.short_circuit(isinstance(connective, ast.And), operands)
            case ast.Compare(left=left, ops=ops, comparators=operands):
                return self.chain(self.evaluate(left), ops, operands)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return self.branch(self.test(test), lambda: self.evaluate(body), lambda: self.evaluate(orelse))
            case ast.Call(func=callee_node, args=argument_nodes, keywords=keyword_nodes):
                callee = self.evaluate(callee_node)
                arguments = list(map(self.evaluate, argument_nodes))
                keywords = {str(keyword.arg): self.evaluate(keyword.value) for keyword in keyword_nodes}
                return self.each(callee, lambda plain: self.call(plain, arguments, keywords))
        self.refuse("this expression")

    def test(self, node: ast.expr) -> Term:
        return operators.truth(self, self.evaluate(node))

    def short_circuit(self, is_and: bool, operands: Sequence[ast.expr]) -> Value:
        first = self.evaluate(operands[0])
        if len(operands) == 1:
            return first
        holds = operators.truth(self, first)
        kept = lift(not is_and) if first is holds else first
        return self.branch(holds if is_and else ~holds, lambda: self.short_circuit(is_and, operands[1:]), lambda: kept)

    def chain(self, left: Value, ops: Sequence[ast.cmpop], operands: Sequence[ast.expr]) -> Value:
        right = self.evaluate(operands[0])
        holds = operators.compare(self, ops[0], left, right)
        if len(ops) == 1:
            return holds
        return self.branch(holds, lambda: self.chain(right, ops[1:], operands[1:]), lambda: lift(False))

    def scope_of(self, name: str) -> Scope:
        return self.frames[-1].scope if self.frames and name in self.frames[-1].function.local_names() else MODULE

    def look_up(self, name: str) -> Value:
        scope = self.scope_of(name)

        def bound(value: Value) -> Value:
            if value is not UNBOUND:
                return value
            if scope is MODULE and name in BUILTINS:
                return Builtin(name)
            if scope is MODULE and (hasattr(builtins, name) or name in _SITE_BUILTINS):
                self.refuse(f"`{name}`")
            self.fail()

        return self.each(self.store[scope].get(name, UNBOUND), bound)

    def object_of(self, value: Value) -> Scope:
        if value is None:
            self.fail()
        if not isinstance(value, Scope):
            self.refuse("an attribute of anything but an object of the file's own classes")
        return value

    def attribute(self, owner: Value, name: str) -> Value:
        def method(scope: Scope) -> Value:
            if scope.cls is None or name not in scope.cls.methods:
                self.fail()
            return Method(scope.cls.methods[name], scope)

        def read(plain: Value) -> Value:
            scope = self.object_of(plain)
            return self.each(self.store[scope].get(name, UNBOUND), lambda own: method(scope) if own is UNBOUND else own)

        return self.each(owner, read)

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        self.each(owner, lambda plain: self.bind(self.object_of(plain), name, value))

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(id=name):
                self.bind(self.scope_of(name), name, value)
            case ast.Attribute(value=owner, attr=name):
                self.set_attribute(self.evaluate(owner), name, value)
            case ast.Tuple(elts=targets):
                for inner, item in zip(targets, operators.unpack(self, value, len(targets)), strict=True):
                    self.assign(inner, item)
            case _:
                self.refuse("this assignment")

    def call(self, callee: Value, arguments: list[Value], keywords: Mapping[str, Value]) -> Value:
        match callee:
            case Function():
                return self.enter(callee, self.parameters(callee, arguments, keywords))
            case Method(function=function, receiver=receiver):
                return self.call(function, [receiver, *arguments], keywords)
            case Class(methods=methods):
                made = Scope(callee)
                self.store = self.store | {made: {}}
                if "__init__" in methods:
                    result = self.call(methods["__init__"], [made, *arguments], keywords)
                    self.raise_if(operators.compare(self, ast.IsNot(), result, None))
                elif arguments or keywords:
                    self.fail()
                return made
            case Builtin(name=name):
                if keywords:
                    self.refuse(f"a keyword argument of `{name}`")
                return operators.call_builtin(self, name, arguments)
        self.fail()

    def parameters(self, function: Function, arguments: list[Value], keywords: Mapping[str, Value]) -> dict[str, Value]:
        names = [parameter.arg for parameter in function.node.args.args]
        defaults = dict(zip(reversed(names), reversed(function.defaults), strict=False))
        bound = {**defaults, **dict(zip(names, arguments, strict=False)), **keywords}
        if len(arguments) > len(names) or keywords.keys() - names[len(arguments) :] or len(bound) < len(names):
            self.fail()
        return bound

    def enter(self, function: Function, parameters: dict[str, Value]) -> Value:
        if len(self.frames) == MAX_CALL_DEPTH or any(frame.function is function for frame in self.frames):
            self.refuse(f"recursion, or a chain of over {MAX_CALL_DEPTH} calls,")
        function.local_names()  # Vets the whole body, even if no name is looked up
        frame, caller = Frame(function), (self.called, self.reached, self.node)
        self.frames.append(frame)
        self.called, self.reached, self.store = self.called & self.reached, TRUE, self.store | {frame.scope: parameters}
        try:
            self.leave(self.run(function.node.body))
        except BranchEnded:
            self.frames.pop()
        self.called, self.reached, self.node = caller
        if not frame.returns:
            raise BranchEnded
        _, value, self.store = frame.returns.pop()
        for reached, earlier, store in reversed(frame.returns):
            value = self.join(reached, earlier, store, value)
        return value

    def leave(self, value: Value) -> None:
        frame = self.frames[-1]
        outlasting = {scope: names for scope, names in self.store.items() if scope is not frame.scope}
        frame.returns.append((self.reached, value, outlasting))
        raise BranchEnded
