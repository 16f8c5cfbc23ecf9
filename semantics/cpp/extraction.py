"""From a C++ file's `init` and `receive_block` to a machine."""

from dataclasses import replace
from functools import partial

from game.errors import Undecided
from game.tiling.rules import Block
from semantics.cpp.interpreter import Interpreter
from semantics.cpp.objects import numbers_in
from semantics.cpp.parsing import parse
from semantics.cpp.probing import probed
from semantics.cpp.ranges import Limits
from semantics.cpp.runtime import Operand
from semantics.cpp.tree import INT, Program
from semantics.execution.building import build
from semantics.machine.machine import M, N
from semantics.machine.terms import Term, lift
from semantics.refusal import Untranslatable, all_lines
from semantics.source import Source
from semantics.translation import Translation


def translate_cpp(source: Source, barred: frozenset[int] = frozenset()) -> Translation:
    """Raises `Undecided`, with the lines, if the file is outside the subset."""
    return lower(parse(source), barred)


def lower(program: Program, barred: frozenset[int] = frozenset()) -> Translation:
    try:
        return _lower(program, barred)
    except Untranslatable as first:
        raise all_lines([first, *(Untranslatable(each, each.value) for each in program.refused)]) from None
    except RecursionError:
        raise Undecided("it is nested too deeply to translate") from None


def _lower(program: Program, barred: frozenset[int]) -> Translation:
    def init(run: Interpreter) -> None:
        for variable in program.statics:
            run.declare(variable, variable.initial)
        with run.passages.watched():
            run.invoke(program.init, None, [Operand(side, INT) for side in (N, M)])

    def receive(run: Interpreter, block: Block) -> tuple[Term, Term]:
        with run.passages.watched():
            move = run.invoke(program.receive_block, None, [Operand(lift(int(tile)), INT) for tile in block])
        endings = run.endings
        row, column = numbers_in(run, move)
        run.endings = endings
        return row, column

    loaded = Interpreter({})
    loaded.limits, loaded.passages.barred = Limits(program.init.lineno), barred
    built, _ = build(loaded, Interpreter, init, receive)
    machine = loaded.limits.imposed_on(built.require_machine())
    return replace(built, machine=machine, probed=partial(probed, program, built.intricate, built.spots))
