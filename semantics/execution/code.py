"""The small language that both front ends lower to, and its executor. Every piece of code gives a value."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from game.errors import Undecided
from semantics.execution.memory import scoped, together
from semantics.execution.notes import Test
from semantics.execution.passages import Reading
from semantics.execution.run import Run
from semantics.execution.state import Context, Exit
from semantics.execution.values import Value
from semantics.machine.terms import Term
from semantics.refusal import Untranslatable

MAX_CALL_DEPTH = 20
_MOST_READINGS = 2000


@dataclass(frozen=True)
class Constant:
    value: Any


@dataclass(frozen=True)
class Name:
    """What was last bound to it in this call. For a variable that is a place."""

    name: object


@dataclass(frozen=True)
class Bind:
    name: object
    code: Code


@dataclass(frozen=True)
class Apply:
    """Give an operation the run, and the value of each part."""

    operation: Callable[..., Any]
    parts: Sequence[Code] = ()
    is_unordered: bool = False


@dataclass(frozen=True)
class If:
    test: Code
    then: Code
    otherwise: Code = Constant(None)


@dataclass(frozen=True)
class Block:
    """It gives the value of its last part. If it has a label, or is a scope, its variables end with it."""

    parts: Sequence[Code]
    label: object = None
    is_scope: bool = False


@dataclass(frozen=True)
class Leave:
    """Go to the end of the block that has this label, and make this its value."""

    label: object
    code: Code = Constant(None)


@dataclass(frozen=True)
class Later:
    """A function that runs the code as if from here, with the names bound to its arguments. A loop is given one."""

    code: Code
    names: Sequence[object] = ()


@dataclass(frozen=True)
class Marked:
    """Where in the file it comes from. `passages` explains the last three."""

    code: Code
    line: int
    passage: int | None = None
    is_plain: bool = True
    spot: int | None = None


Code = Constant | Name | Bind | Apply | If | Block | Leave | Later | Marked
NO_CODE = Constant(None)


def apply(operation: Callable[..., Any], *parts: Code, **fixed: Any) -> Apply:
    """The keywords are what the front end already knows, such as types."""
    return Apply(partial(operation, **fixed) if fixed else operation, parts)


def noted(test: Code) -> Code:
    """For a test that the file itself makes, to choose between two branches."""

    def note(run: Run, holds: Term) -> Term:
        run.note(Test(holds))
        return holds

    return apply(note, test)


def refused(what: str, instead: str = "") -> Code:
    """It matters only if the translation comes to it."""
    return apply(Run.refuse, what=what, instead=instead)


def execute(run: Run, code: Code) -> Any:
    if not isinstance(code, Marked):
        return _execute(run, code)
    line, passage, passages = run.now.lineno, run.passages.current, run.passages
    run.now.lineno, passages.current = code.line, passage if code.passage is None else code.passage
    try:
        run.spend()
        if passages.is_on and code.passage in passages.barred:
            run.fail("it comes to code that never ran")
        run.note_intricate(not code.is_plain)
        value = _execute(run, code.code)
        # In a trial there is no one value. In a `Loop` it is that of the last round.
        is_read = isinstance(value, Term) and not run.now.axes and len(run.now.readings) < _MOST_READINGS
        if code.spot is not None and is_read:
            run.now.readings += (Reading(code.spot, run.now.path, value),)
            passages.spots.setdefault(code.spot, code.line)
        return value
    except Untranslatable:
        raise
    except Undecided as error:
        run.refuse(f"code in which {error}")
    finally:
        run.now.lineno, passages.current = line, passage


def _execute(run: Run, code: Code) -> Any:
    match code:
        case Apply(operation, [part]):
            return operation(run, execute(run, part))
        case Apply(operation, parts, is_unordered):
            return operation(run, *together(run, [partial(execute, run, part) for part in parts], is_unordered))
        case Constant(value):
            return value
        case Name(name):
            return run.now.context.names.get(name)
        case Bind(name, inner):
            value = execute(run, inner)
            run.now.context = run.now.context._replace(names={**run.now.context.names, name: value})
            return value
        case If(test, then, otherwise):
            return run.branch(execute(run, test), partial(execute, run, then), partial(execute, run, otherwise))
        case Block(parts, None, False):
            value = None
            for part in parts:
                value = execute(run, part)
            return value
        case Block(parts, None):
            return scoped(run, partial(_execute, run, Block(parts)))
        case Block(parts, label):
            return run.with_exit(partial(_labelled, run, Block(parts), label))
        case Leave(label, inner):
            if label not in run.now.context.exits:
                run.refuse("a `goto` that goes back, or into a block,")
            run.leave(run.now.context.exits[label], execute(run, inner))
        case Later(inner, names):
            return from_here(run, lambda *values: _execute(run, Block([*_bindings(names, values), inner])))
    return execute(run, code)


def _bindings(names: Sequence[object], values: Sequence[Any]) -> list[Code]:
    return [Bind(name, Constant(value)) for name, value in zip(names, values, strict=True)]


def _labelled(run: Run, code: Code, label: object, way_out: Exit) -> Any:
    context = run.now.context
    return within(run, context._replace(exits={**context.exits, label: way_out}), partial(_execute, run, code))


def within(run: Run, context: Context, action: Callable[[], Any]) -> Any:
    outer, run.now.context = run.now.context, context
    try:
        return action()
    finally:
        run.now.context = outer


def from_here(run: Run, action: Callable[..., Any]) -> Callable[..., Any]:
    """The action, with this code's names and labels wherever it is called from."""
    context = run.now.context
    return lambda *values: within(run, context, partial(action, *values))


def call(run: Run, function: object, names: Mapping[object, Any]) -> Value:
    """Run the code that the front end gives for a function, with these names alone."""
    calls = run.now.context.calls
    if len(calls) >= MAX_CALL_DEPTH or function in calls:
        run.refuse(f"recursion, or a chain of over {MAX_CALL_DEPTH} calls,", "use a loop")
    value: Value = within(run, Context(names, {}, (*calls, function)), partial(execute, run, run.code_of(function)))
    return value
