"""Loads a file's top-level code, all of which is vetted, since any of it could rebind a name."""

import ast
from collections.abc import Callable, Container

from semantics.execution.code import Block, execute
from semantics.execution.memory import write
from semantics.execution.run import BranchEnded, Run
from semantics.execution.store import Lifetime, Place, Scope
from semantics.execution.values import UNBOUND, Value
from semantics.python.classes import class_of, named_tuple
from semantics.python.imports import as_type, meaning_of
from semantics.python.lowering import TOP_LEVEL, Lowering, Module
from semantics.python.objects import Alias, Library
from semantics.python.scopes import scopes_of
from semantics.python.subset import is_main_guard, vet
from semantics.refusal import Untranslatable


def load(
    tree: ast.Module, copy: ast.Module, kept: Container[object] = (), refusals: list[Untranslatable] | None = None
) -> tuple[Run, Callable[[str], Value]]:
    """Also a way to see what a global holds at any moment. It uses up the copy."""
    scopes, names = scopes_of(tree, copy)
    variables = {name: Place(Scope(Lifetime.GAME, name)) for name in sorted(names | {"annotations"})}
    module = Module(scopes, variables, not any(map(is_future, tree.body)), refusals)
    run = Run(module.lowered, {each.scope: UNBOUND for each in variables.values()})
    run.kept = kept
    stored = (x.attr for x in ast.walk(tree) if isinstance(x, ast.Attribute) and isinstance(x.ctx, ast.Store))
    top, attributes = Lowering(module, TOP_LEVEL), set(stored)
    for statement in tree.body:
        run.now.lineno = statement.lineno
        try:
            _top_level(run, top, statement, attributes)
        except BranchEnded:
            raise Untranslatable(statement, "top-level code that raises", "run the file to see the error") from None
    return run, lambda name: run.now.store.get(variables[name].scope, UNBOUND) if name in variables else UNBOUND


def is_future(statement: ast.stmt) -> bool:
    match statement:
        case ast.ImportFrom(module="__future__", names=[ast.alias(name="annotations", asname=None)], level=0):
            return True
    return False


def _top_level(run: Run, top: Lowering, statement: ast.stmt, attributes: set[str]) -> None:
    variables = top.module.variables
    if is_future(statement):
        write(run, variables["annotations"], Alias(None))
    elif isinstance(statement, ast.ClassDef):
        write(run, variables[statement.name], class_of(run, top, statement, attributes))
    elif not is_main_guard(statement):
        vet([statement])
        match statement:
            case ast.Assign([ast.Name(name)], ast.Subscript(ast.Name() | ast.Attribute()) as value) if alias := as_type(
                run, value, top.global_place
            ):
                write(run, variables[name], alias)
            case ast.Assign([ast.Name(name)], ast.Call(callee, [_, _], []) as value) if meaning_of(
                run, callee, top.global_place
            ) == Library("collections.namedtuple"):
                write(run, variables[name], named_tuple(run, top, value))
            case _:
                execute(run, Block(top.statements([statement]), is_scope=True))
