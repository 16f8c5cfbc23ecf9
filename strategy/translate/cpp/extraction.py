"""From a C++ file's `init` and `receive_block` to a machine."""

from dataclasses import replace
from functools import partial

from game.errors import Undecided
from game.tiling.rules import Block
from strategy.model.machine import M, N
from strategy.model.terms import Term, lift
from strategy.source import Source
from strategy.translate.building import build
from strategy.translate.cpp.interpreter import Interpreter
from strategy.translate.cpp.objects import numbers_in
from strategy.translate.cpp.parsing import parse
from strategy.translate.cpp.probing import probed
from strategy.translate.cpp.ranges import Limits
from strategy.translate.cpp.runtime import Operand
from strategy.translate.cpp.tree import INT, Program
from strategy.translate.refusal import Untranslatable, all_lines
from strategy.translate.translation import Translation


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
