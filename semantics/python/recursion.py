"""A function that calls itself only in a `return` is a loop. But Python raises near a depth of 1000."""

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NoReturn

from semantics.execution.code import Code, execute, within
from semantics.execution.loops import repeat
from semantics.execution.memory import new, read, write
from semantics.execution.run import Run
from semantics.execution.state import Exit
from semantics.execution.values import Value
from semantics.machine.terms import ZERO
from semantics.python.calls import by_name, call
from semantics.python.objects import Function, Keywords, Method
from semantics.python.subset import has_yield, own_nodes, parameters

DEEPEST = 500
_AGAIN = ".again"
"""The name of what a tail call does, given the function and its arguments."""


def tail_calls(node: ast.AST) -> frozenset[ast.AST]:
    """Those to something of the function's own name. One in a `try` is not the last thing that it does."""

    def calls_in(value: ast.expr | None) -> Iterator[ast.AST]:
        match value:
            case ast.IfExp(body=one, orelse=other):
                yield from (*calls_in(one), *calls_in(other))
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name == getattr(node, "name", None):
                yield value

    nodes = list(own_nodes(node.body)) if isinstance(node, ast.FunctionDef) and not has_yield(node.body) else []
    guarded = {part for each in nodes if isinstance(each, ast.Try) for part in own_nodes(each.body)}
    returned = (each.value for each in nodes if isinstance(each, ast.Return) and each not in guarded)
    return frozenset(each for value in returned for each in calls_in(value))


def as_loop(run: Run, node: ast.FunctionDef, body: Code, outer: Sequence[str]) -> Value:
    def again(next_round: Exit, callee: Value, arguments: list[Value], keywords: Keywords) -> Value:
        if isinstance(callee, Method):
            return again(next_round, callee.function, [callee.receiver, *arguments], keywords)
        if not isinstance(callee, Function) or (callee.node, callee.outer.values) != (node, closure):
            return call(run, callee, arguments, keywords)
        for name, value in by_name(run, callee, arguments, keywords).items():
            write(run, held[name], value)
        write(run, depth, deeper := run.term(read(run, depth)) + 1)
        run.raise_if(deeper > DEEPEST, f"calls nest over {DEEPEST} deep", is_stray=True)
        run.leave(next_round)

    def one_call(done: Exit, next_round: Exit) -> NoReturn:
        names = dict(context.names)
        names.update({name: read(run, held[name]) for name in held} | {_AGAIN: partial(again, next_round)})
        run.leave(done, within(run, context._replace(names=names, calls=calls), partial(execute, run, body)))

    context = run.now.context
    if _AGAIN in context.calls:  # Their depths would add up.
        run.refuse("recursion within recursion", "use a loop")
    calls, closure = (*context.calls, _AGAIN), tuple(context.names[name] for name in outer)
    held = {each.arg: new(run, each.arg, context.names[each.arg]) for each in parameters(node)}
    depth = new(run, "depth", ZERO)
    return run.with_exit(lambda done: repeat(run, lambda: run.with_exit(partial(one_call, done))))


def call_again(run: Run, callee: Value, arguments: Sequence[Value], *values: Value, names: Sequence[str]) -> Value:
    again: Callable[..., Value] = run.now.context.names[_AGAIN]
    return run.each(callee, lambda plain: again(plain, list(arguments), dict(zip(names, values, strict=True))))
