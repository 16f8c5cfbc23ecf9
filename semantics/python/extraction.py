"""From a file's `init`, `receive_block` and hints to a machine."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from game.errors import Undecided
from game.tiling.rules import Block
from semantics.execution.branching import BranchEnded
from semantics.execution.building import build
from semantics.execution.values import MODULE, Value
from semantics.library.containers import LIST
from semantics.machine.machine import SLOT, Hints, M, N
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, lift
from semantics.python import operators
from semantics.python.interpreter import Interpreter
from semantics.python.iteration import unpack
from semantics.python.module import load
from semantics.python.objects import Class, Function, kind_of
from semantics.python.probing import number_passages, probed
from semantics.python.survey import refusals
from semantics.refusal import OutsideSubset, Untranslatable, all_lines
from semantics.source import USUAL_STACK, Source, fresh_stack
from semantics.translation import Translation


def translate_python(source: Source, barred: frozenset[int] = frozenset()) -> Translation:
    """Raises `Undecided`, with the lines, if the file is outside the subset."""
    number_passages(tree := source.syntax_tree())
    with _within_stack():
        try:
            translation = _translate(tree, barred)
        except Untranslatable as first:
            raise all_lines([first, *refusals(tree)]) from None

    def with_probes() -> bytes:
        with fresh_stack(2 * USUAL_STACK), _within_stack():
            number_passages(copy := source.syntax_tree())
            return probed(copy, translation.intricate, translation.spots)

    return replace(translation, probed=with_probes)


def _translate(tree: ast.Module, barred: frozenset[int]) -> Translation:
    loaded = load(tree)
    loaded.passages.barred = barred

    def call(run: Interpreter, name: str, arguments: list[Value]) -> Value:
        function, receive_block = _function(run, name), _function(run, "receive_block")
        run.node = function.code.nodes[0]
        with run.passages.watched():
            result = run.call(function, arguments)
        if run.store[MODULE.scope]["receive_block"] != receive_block:
            run.refuse("rebinding `receive_block`")
        return result

    def receive(run: Interpreter, block: Block) -> tuple[Term, Term]:
        result, endings = call(run, "receive_block", list(map(lift, block))), run.endings
        row, column = unpack(run, run.each(result, lambda move: _pair(run, move)), 2)
        run.endings = endings
        return operators.number(run, row), operators.number(run, column)

    translation, due = build(loaded, Interpreter, lambda run: call(run, "init", [N, M]), receive)
    hints, trouble = _hints(due)
    return replace(translation, hints=hints, hint_trouble=trouble)


def _pair(run: Interpreter, move: Value) -> Value:
    if not (isinstance(move, tuple | Term | None) or kind_of(move) == LIST or isinstance(kind_of(move), Class)):
        run.refuse("returning anything but a tuple or list")
    return move


def translate_functions(source: Source) -> Callable[[str, Sequence[Term], int], tuple[list[Term], Term]]:
    """A way to call a file's stateless functions on terms.

    It takes a name, the arguments and how many integers to expect, and gives those integers and when the call raises.
    """
    with _within_stack():
        loaded = load(source.syntax_tree())

    def call(name: str, arguments: Sequence[Term], results: int) -> tuple[list[Term], Term]:
        function, run = _function(loaded, name), Interpreter(loaded.store, loaded)
        run.node = function.code.nodes[0]
        answer, raises = [ZERO] * results, TRUE
        with _within_stack(), suppress(BranchEnded):
            value = run.call(function, list(arguments))
            parts = [value] if results == 1 else unpack(run, value, results)
            answer = [operators.number(run, part) for part in parts]
            raises = run.has_failed(is_stray=False)
            if any(run.store[scope] != fields for scope, fields in loaded.store.items()):
                run.refuse("a helper that keeps state")
        is_plain = not (loaded.definitions or loaded.failures or run.definitions or run.printed)
        if not is_plain or run.has_failed(is_stray=True) is not FALSE:
            run.refuse("a helper with a long loop or list")
        return answer, raises

    return call


@contextmanager
def _within_stack() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise Undecided("the file is nested too deeply to translate") from None


def _function(run: Interpreter, name: str) -> Function:
    function = run.store[MODULE.scope].get(name)
    if not isinstance(function, Function):
        raise OutsideSubset(f"the file defines no function `{name}`")
    return function


def _hints(run: Interpreter) -> tuple[Hints | None, str]:
    """The hints, and what is wrong with them."""
    troubles: list[str] = []

    def condition(name: str, arguments: list[Value]) -> Term:
        # Any formula is safe as a hint, because the proof checks it. One that raises counts as false.
        function, undo, holds = _function(run, name), run.checkpoint(), FALSE
        run.node, run.steps = function.code.nodes[0], 0
        with suppress(BranchEnded):
            holds = operators.truth(run, run.call(function, arguments))
            holds &= ~run.has_failed(is_stray=False)
        if run.definitions:
            run.refuse("a hint with a long loop")
        mistakes = [each for each in run.failures if each.path[-1] is TRUE and each.what != "it raises"]
        troubles.extend(f"line {each.line}: in `{name}`, {each.what}" for each in mistakes)
        undo()
        return holds

    if not run.store[MODULE.scope].keys() >= {"invariant", "is_free"}:
        return None, ""
    try:
        with _within_stack():
            hints = Hints(condition("invariant", [N, M]), condition("is_free", list(SLOT)))
    except Undecided as refusal:
        return None, str(refusal)
    return hints, "; ".join(dict.fromkeys(troubles))
