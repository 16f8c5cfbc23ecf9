"""Loads a file's top-level code, all of which is vetted, since any of it could rebind a name."""

import ast
from functools import cache

from strategy.model.terms import FALSE, TRUE, Term
from strategy.translate.branching import BranchEnded
from strategy.translate.python.interpreter import Interpreter
from strategy.translate.python.subset import is_docstring, is_main_guard, local_names, vet, vet_annotation, vet_name
from strategy.translate.refusal import Untranslatable
from strategy.translate.values import MODULE, Class, Function, Store


def load(tree: ast.Module) -> Store:
    loader = _Loader({MODULE: {}})
    for statement in tree.body:
        try:
            loader.top_level(statement)
        except BranchEnded:
            loader.raises = TRUE
        if loader.raises is not FALSE:
            raise Untranslatable(statement, "top-level code that raises")
    return loader.store


class _Loader(Interpreter):
    evaluates_annotations = True

    def top_level(self, statement: ast.stmt) -> None:
        self.node = statement
        match statement:
            case ast.ImportFrom(module="__future__", names=[ast.alias(name="annotations", asname=None)], level=0):
                self.evaluates_annotations = False
            case ast.FunctionDef(name=name):
                vet_name(statement, name, binds=True)
                self.bind(MODULE, name, self.function(statement))
            case ast.ClassDef(name=name):
                vet_name(statement, name, binds=True)
                self.bind(MODULE, name, self.plain_class(statement))
            case _ if not is_main_guard(statement):
                vet(statement)
                self.run([statement])

    def execute(self, statement: ast.stmt) -> None:
        super().execute(statement)
        if isinstance(statement, ast.AnnAssign) and not self.frames:
            self.annotation(statement.annotation)

    def annotation(self, node: ast.expr | None) -> None:
        if self.evaluates_annotations:
            vet_annotation(node, {name for name, value in self.store[MODULE].items() if isinstance(value, Class)})

    def function(self, node: ast.FunctionDef, owner: str = "") -> Function:
        signature = node.args
        if node.decorator_list or getattr(node, "type_params", None):
            raise Untranslatable(node, "a decorator or type parameter")
        if signature.posonlyargs or signature.kwonlyargs or signature.vararg or signature.kwarg:
            raise Untranslatable(node, "`*` or `/` in a signature")
        for parameter in signature.args:
            vet_name(parameter, parameter.arg, binds=True)
            self.annotation(parameter.annotation)
        self.annotation(node.returns)
        return Function(node, tuple(map(self.default, signature.defaults)), cache(lambda: local_names(node, owner)))

    def default(self, node: ast.expr) -> Term:
        literal = node.operand if isinstance(node, ast.UnaryOp) else node
        if not (isinstance(literal, ast.Constant) and isinstance(literal.value, int)):
            raise Untranslatable(node, "a default that is not a literal integer")
        value = self.evaluate(node)
        assert isinstance(value, Term)
        return value

    def plain_class(self, node: ast.ClassDef) -> Class:
        if node.bases or node.keywords or node.decorator_list or getattr(node, "type_params", None):
            raise Untranslatable(node, "a class with a base or decorator")
        methods = {}
        for member in node.body:
            match member:
                case ast.FunctionDef(name=name):
                    if name != "__init__":
                        vet_name(member, name, binds=True)
                    # In the annotations that follow, the name would mean the method.
                    if isinstance(self.store[MODULE].get(name), Class):
                        raise Untranslatable(member, "a method named after a class")
                    methods[name] = self.function(member, node.name)
                case ast.AnnAssign(value=None, simple=1):
                    self.annotation(member.annotation)
                case _ if not (isinstance(member, ast.Pass) or is_docstring(member)):
                    raise Untranslatable(member, "anything but methods in a class")
        return Class(methods)
