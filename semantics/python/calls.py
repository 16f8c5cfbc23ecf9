"""Calling a value."""

import ast
from collections.abc import Sequence

from semantics.execution import code
from semantics.execution.memory import read
from semantics.execution.run import Run
from semantics.execution.store import Place
from semantics.execution.values import UNBOUND, Record, Value
from semantics.machine.terms import Term
from semantics.python.coroutines import SENT
from semantics.python.exceptions import uncaught
from semantics.python.objects import BuiltIn, Class, Coroutine, Decorated, Function, Keywords, Method, allocate

_WRONG_ARGUMENTS = "a call has the wrong arguments"


def call(run: Run, callee: Value, arguments: Sequence[Value], keywords: Keywords | None = None) -> Value:
    return run.each(callee, lambda plain: _call(run, plain, list(arguments), keywords or {}))


def call_back(run: Run, callee: Value, *arguments: Value) -> Value:
    """From within Python's library."""
    return uncaught(run, lambda: call(run, callee, arguments))


def enter(run: Run, function: Function, names: dict[str, object]) -> Value:
    outer = zip(function.outer.names, function.outer.values, strict=True)
    return code.call(run, (function.node, function.stage), dict([*outer, *names.items()]))


def send(run: Run, name: str, arguments: list[Value], keywords: Keywords) -> Value:
    match arguments:
        case [Coroutine(resume), sent] if not keywords:
            return enter(run, resume, {SENT: sent})
    run.fail(_WRONG_ARGUMENTS)


def _call(run: Run, callee: Value, arguments: list[Value], keywords: Keywords) -> Value:
    run.note_intricate(not isinstance(callee, Function | Method))
    match callee:
        case Function():
            return enter(run, callee, {**by_name(run, callee, arguments, keywords)})
        case Method(function, receiver):
            return call(run, function, [receiver, *arguments], keywords)
        case Class(_, blank, tuple(fields)):
            defaults = {name: value for name, value in fields if value is not UNBOUND}
            bound = _bound(run, [name for name, _ in fields], defaults, arguments, keywords)
            bound = {name: _made(run, bound[name]) for name, _ in fields}
            if callee.is_tuple:
                return callee.tuples(bound.values())
            return allocate(run, callee, Record(blank.names, tuple(bound.get(name, UNBOUND) for name in blank.names)))
        case Class(attributes, blank):
            made = allocate(run, callee, blank)
            if (constructor := read(run, attributes.field("__init__"))) is not UNBOUND:
                result = call(run, constructor, [made, *arguments], keywords)
                run.each(result, lambda plain: None if plain is None else run.fail("`__init__` returns a value"))
            elif arguments or keywords:
                run.fail(_WRONG_ARGUMENTS)
            return made
        case BuiltIn(name, model):
            return model(run, name, arguments, keywords)
        case None | Term() | tuple() | str() | Place():
            run.fail("it calls what is no function")
    run.refuse("calling this", "call a function, or a class with no base")


def by_name(run: Run, function: Function, arguments: list[Value], keywords: Keywords) -> Keywords:
    assert isinstance(function.node, ast.FunctionDef | ast.Lambda)
    signature = function.node.args
    names = [parameter.arg for parameter in signature.args]
    defaults = dict(zip(reversed(names), reversed(function.defaults), strict=False))
    rest = {signature.vararg.arg: tuple(arguments[len(names) :])} if signature.vararg else {}
    return {**_bound(run, names, defaults, arguments[: len(names) if rest else None], keywords), **rest}


def _made(run: Run, field: Value) -> Value:
    return call_back(run, field.function) if isinstance(field, Decorated) else field


def _bound(run: Run, names: list[str], defaults: Keywords, arguments: list[Value], keywords: Keywords) -> Keywords:
    bound = {**defaults, **dict(zip(names, arguments, strict=False)), **keywords}
    if len(arguments) > len(names) or keywords.keys() - names[len(arguments) :] or len(bound) < len(names):
        run.fail(_WRONG_ARGUMENTS)
    return bound
