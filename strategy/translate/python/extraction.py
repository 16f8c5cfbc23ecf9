"""From a file's `init`, `receive_block` and hints to a machine."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from game.errors import Undecided
from strategy.model.machine import SLOT, TILES, Invariant, M, Machine, N
from strategy.model.terms import FALSE, TRUE, ZERO, Term, as_integer, integer
from strategy.source import Source
from strategy.translate.branching import BranchEnded
from strategy.translate.python import operators
from strategy.translate.python.interpreter import Interpreter
from strategy.translate.python.module import load
from strategy.translate.state import Leaves, Shape, read_state, write_state
from strategy.translate.translation import Translation
from strategy.translate.values import MODULE, Function, Store, Value

MAX_STATE_VARIABLES = 64


def translate_python(source: Source) -> Translation:
    """Raises `Undecided`, with the line, if the file is outside the subset."""
    with _within_stack():
        store = load(source.syntax_tree())
        init, receive_block = _function(store, "init"), _function(store, "receive_block")
        run = _interpreter(store, init)
        try:
            run.call(init, [N, M], {})
        except BranchEnded:
            return Translation(Machine((), (), TRUE, (ZERO, ZERO), (), TRUE), refusal="`init` always raises")
        shape, start = read_state(run)
        if shape["receive_block"] is not receive_block:
            run.refuse("rebinding `receive_block`")

        # A leaf that no block changes keeps its first value, and so needs no variable. Assume that of all of them,
        # and give it up for those that change, until the assumption holds by induction.
        variables: Leaves = {}
        while True:
            before = start | variables
            step = _interpreter(write_state(shape, before), receive_block)
            step.steps = run.steps  # All the rounds share one budget.
            move, after, raises = _step(step, receive_block, shape, before)
            run.steps = step.steps
            changed = {name for name in start if name in variables or after[name] is not before[name]}
            if len(changed) == len(variables):
                break
            if len(changed) > MAX_STATE_VARIABLES:
                run.refuse(f"a state of over {MAX_STATE_VARIABLES} integers")
            variables = {name: integer(f"state.{name}") for name in start if name in changed}
        machine = Machine(
            state=tuple(variables.values()),
            start=tuple(start[name] for name in variables),
            start_raises=run.raises,
            move=move,
            next=tuple(after[name] for name in variables),
            raises=raises,
        )
        try:
            return Translation(machine, _hints(write_state(shape, before)))
        except Undecided as refusal:
            return Translation(machine, refusal=str(refusal))


def translate_functions(source: Source) -> Callable[[str, Sequence[Term], int], tuple[list[Term], Term]]:
    """A way to call a file's stateless functions on terms.

    It takes a name, the arguments and how many integers to expect, and gives those integers and when the call raises.
    """
    with _within_stack():
        store = load(source.syntax_tree())

    def call(name: str, arguments: Sequence[Term], results: int) -> tuple[list[Term], Term]:
        function = _function(store, name)
        run = _interpreter(store, function)
        with _within_stack(), suppress(BranchEnded):
            value = run.call(function, list(arguments), {})
            if run.store[MODULE] is not store[MODULE] or len(store) > 1:
                run.refuse("a helper that keeps state")
            parts = [value] if results == 1 else operators.unpack(run, value, results)
            return [operators.number(run, part) for part in parts], run.raises
        return [ZERO] * results, TRUE

    return call


@contextmanager
def _within_stack() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise Undecided("the file is nested too deeply to translate") from None


def _function(store: Store, name: str) -> Function:
    function = store[MODULE].get(name)
    if not isinstance(function, Function):
        raise Undecided(f"the file defines no function `{name}`")
    return function


def _interpreter(store: Store, function: Function) -> Interpreter:
    run = Interpreter(store)
    run.node = function.node
    return run


def _step(
    run: Interpreter, receive_block: Function, shape: Shape, before: Leaves
) -> tuple[tuple[Term, Term], Leaves, Term]:
    try:
        result = run.call(receive_block, [as_integer(tile) for tile in TILES], {})
        row, column = (operators.number(run, part) for part in operators.unpack(run, result, 2))
    except BranchEnded:
        return (ZERO, ZERO), before, TRUE
    new_shape, after = read_state(run)
    if new_shape != shape:
        route = min((new_shape.keys() ^ shape.keys()) or (name for name in shape if shape[name] != new_shape[name]))
        run.refuse(f"state that `init` does not set, or whose type changes, as with `{route}`,")
    return (row, column), after, run.raises


def _hints(store: Store) -> Invariant:
    def condition(name: str, arguments: list[Value]) -> Term:
        # Any formula is safe as a hint, because the proof checks it. One that raises counts as false.
        function = _function(store, name)
        run = _interpreter(store, function)
        if len(function.node.args.args) != len(arguments):
            raise Undecided(f"line {function.node.lineno}: `{name}` must take {len(arguments)} arguments")
        with suppress(BranchEnded):
            return operators.truth(run, run.call(function, arguments, {})) & ~run.raises
        return FALSE

    return Invariant(condition("invariant", [N, M]), condition("is_free", list(SLOT)))
