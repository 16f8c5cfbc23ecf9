"""A coroutine is a generator that stops at one place for ever, so its variables are all of its state.

def play(n, m):
    move = None                 # start
    while True:
        shown = move            # before
        block = yield shown     # `shown` is the last of before, and the assignment the first of after
        move = choose(block)    # after
"""

import ast
from typing import NamedTuple

from semantics.execution.memory import read, write
from semantics.execution.run import Run
from semantics.execution.values import Value
from semantics.machine.terms import TRUE, Term, as_boolean
from semantics.python.stages import has_jump
from semantics.python.subset import has_yield, own_nodes

SENT = ".sent"


class Parts(NamedTuple):
    start: list[ast.stmt]
    after: list[ast.stmt]
    before: list[ast.stmt]
    """It ends by returning what is yielded."""


def parts_of(node: ast.AST) -> Parts | None:
    match node:
        case ast.FunctionDef(body=[*start, ast.While(test=ast.Constant(1), body=body, orelse=[])]):
            returns = any(isinstance(each, ast.Return) for each in own_nodes(node.body))
            if returns or has_yield(node.body) or has_jump(body, ast.Break, ast.Continue):
                return None
            for k, stop in enumerate(body):
                if isinstance(stop, ast.Assign) and isinstance(stop.value, ast.Yield):
                    sent = ast.copy_location(ast.Name(SENT, ast.Load()), stop)
                    taken = ast.copy_location(ast.Assign(stop.targets, sent), stop)
                    given = ast.copy_location(ast.Return(stop.value.value), stop)
                    return Parts(start, [taken, *body[k + 1 :]], [*body[:k], given])
    return None


def body_of(node: ast.FunctionDef | ast.Lambda) -> list[ast.AST]:
    """What is to be vetted."""
    if parts := parts_of(node):
        return [*parts.start, *parts.before, *parts.after]
    return [node.body] if isinstance(node, ast.Lambda) else list(node.body)


def had_started(run: Run, flag: Value, sent: Value) -> Term:
    """It has now."""
    answer = as_boolean(run.term(read(run, flag)))
    run.each(sent, lambda plain: None if plain is None else run.raise_if(~answer, "it sends before the first `next`"))
    write(run, flag, TRUE)
    return answer
