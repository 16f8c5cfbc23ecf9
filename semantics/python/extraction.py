"""From a file's `init`, `receive_block` and hints to a machine."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from game.errors import Undecided
from semantics.building import Entries, build
from semantics.execution.run import BranchEnded, Run
from semantics.execution.values import UNBOUND, Value
from semantics.machine.machine import SLOT, Hints, M, N
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, lift
from semantics.python.calls import call
from semantics.python.iteration import unpack
from semantics.python.keeping import MustKeep, require_none_waiting
from semantics.python.lowering import RAISES
from semantics.python.module import load
from semantics.python.objects import LIST, Class, Function, Origin, kind_of
from semantics.python.operators import number, truth
from semantics.python.printing import require_printable
from semantics.python.probing import number_passages, probed
from semantics.python.survey import refusals
from semantics.refusal import OutsideSubset, Untranslatable, all_lines
from semantics.source import USUAL_STACK, Source, fresh_stack
from semantics.translation import Translation

Globals = Callable[[str], Value]


def translate_python(source: Source, barred: frozenset[int] = frozenset()) -> Translation:
    """Raises `Undecided`, with the lines, if the file is outside the subset."""
    number_passages(tree := source.syntax_tree())
    with _within_stack():
        try:
            translation = _with_iterators_kept(tree, source, barred)
        except Untranslatable as first:
            later: list[Untranslatable] = []
            with suppress(Undecided, RecursionError):
                _with_iterators_kept(tree, source, barred, later)
            raise all_lines([first, *refusals(tree), *later]) from None

    def with_probes() -> bytes:
        with fresh_stack(2 * USUAL_STACK), _within_stack():
            number_passages(copy := source.syntax_tree())
            return probed(copy, translation.intricate, translation.spots)

    return replace(translation, probed=with_probes)


def _with_iterators_kept(
    tree: ast.Module, source: Source, barred: frozenset[int], skipped: list[Untranslatable] | None = None
) -> Translation:
    kept: set[Origin] = set()
    while True:
        try:
            return _translate(*load(tree, source.syntax_tree(), kept, skipped), barred)
        except MustKeep as found:
            if found.origin in kept:
                raise
            kept.add(found.origin)


def _translate(run: Run, held_by: Globals, barred: frozenset[int]) -> Translation:
    def enter(name: str, arguments: Sequence[Value]) -> Value:
        receive_block, run.steps = _function(run, held_by, "receive_block"), 0
        with run.passages.watched():
            result = call(run, _function(run, held_by, name), arguments)
        if held_by("receive_block") != receive_block:
            run.refuse("rebinding `receive_block`", "let it call a function that a variable holds")
        return result

    def pair(move: Value) -> Value:
        if not (isinstance(move, tuple | Term | None) or kind_of(move) is LIST or isinstance(kind_of(move), Class)):
            run.refuse("returning anything but a tuple or list", "return `row, column`")
        return move

    run.passages.barred = barred
    entries = Entries(
        lambda: enter("init", [N, M]),
        lambda block: enter("receive_block", list(map(lift, block))),
        lambda move: [number(run, each) for each in unpack(run, run.each(move, pair), 2)],
        lambda state: require_none_waiting(run, state),
    )
    translation = build(run, entries)
    if run.printed and translation.traced:
        require_printable(run.printed, translation.traced())
    hints, trouble = _hints(run, held_by)
    return replace(translation, hints=hints, hint_trouble=trouble)


def translate_functions(source: Source) -> Callable[[str, Sequence[Term], int], tuple[list[Term], Term]]:
    """A way to call a file's stateless functions on terms.

    It takes a name, the arguments and how many integers to expect, and gives those integers and when the call raises.
    """
    with _within_stack():
        run, held_by = load(source.syntax_tree(), source.syntax_tree())
    start_again, loaded, is_loaded_plainly = run.checkpoint(), run.now.store, not run.now.failures

    def result_of(name: str, arguments: Sequence[Term], count: int) -> tuple[list[Term], Term]:
        start_again()
        answer, raises, run.steps = [ZERO] * count, TRUE, 0
        with _within_stack(), suppress(BranchEnded):
            value = call(run, _function(run, held_by, name), arguments)
            answer = [number(run, part) for part in ([value] if count == 1 else unpack(run, value, count))]
            raises = run.now.has_failed(is_stray=False)
            if any(run.now.store[scope] != held for scope, held in loaded.items()):
                run.refuse("a helper that keeps state")
        if not is_loaded_plainly or run.now.definitions or run.printed or run.now.has_failed(True) is not FALSE:
            run.refuse("a helper with a long loop or list")
        return answer, raises

    return result_of


@contextmanager
def _within_stack() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise Undecided("the file is nested too deeply to translate") from None


def _function(run: Run, held_by: Globals, name: str) -> Function:
    """The run is then at its line."""
    if not isinstance(function := held_by(name), Function):
        raise OutsideSubset(f"the file defines no function `{name}`")
    run.now.lineno = getattr(function.node, "lineno", 1)
    return function


def _hints(run: Run, held_by: Globals) -> tuple[Hints | None, str]:
    """The hints, and what is wrong with them."""
    troubles: list[str] = []

    def condition(name: str, arguments: Sequence[Value]) -> Term:
        # Any formula is safe as a hint, because the proof checks it. One that raises counts as false.
        undo, holds, run.steps = run.checkpoint(), FALSE, 0
        with suppress(BranchEnded):
            holds = truth(run, call(run, _function(run, held_by, name), arguments))
            holds &= ~run.now.has_failed(is_stray=False)
        if run.now.definitions:
            run.refuse("a hint with a long loop", "write it with integers alone")
        mistakes = [each for each in run.now.failures if each.path[-1] is TRUE and each.what is not RAISES]
        troubles.extend(f"line {each.line}: in `{name}`, {each.what}" for each in mistakes)
        undo()
        return holds

    if UNBOUND in (held_by("invariant"), held_by("is_free")):
        return None, ""
    try:
        with _within_stack():
            hints = Hints(condition("invariant", [N, M]), condition("is_free", SLOT))
    except Undecided as refusal:
        return None, str(refusal)
    return hints, "; ".join(dict.fromkeys(troubles))
