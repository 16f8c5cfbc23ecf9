"""From a C++ file's `init` and `receive_block` to a machine."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.errors import Undecided
from game.tiling.rules import BLOCKS, Block
from semantics.building import Entries, build
from semantics.cpp.conversions import numbers_in
from semantics.cpp.expressions import Expressions
from semantics.cpp.objects import invoke
from semantics.cpp.operands import Operand
from semantics.cpp.parsing import parse
from semantics.cpp.probing import probed
from semantics.cpp.statements import declaration, lowered
from semantics.cpp.survey import refusals
from semantics.cpp.tree import INT, Function, Program
from semantics.execution.code import execute
from semantics.execution.run import Limit, Run
from semantics.execution.values import Value
from semantics.machine.machine import M, N
from semantics.machine.terms import Term, lift
from semantics.refusal import Untranslatable, all_lines
from semantics.source import Source
from semantics.translation import Translation


def translate_cpp(source: Source, barred: frozenset[int] = frozenset()) -> Translation:
    """Raises `Undecided`, with the lines, if the file is outside the subset."""
    return lower(parse(source), barred)


def lower(program: Program, barred: frozenset[int] = frozenset(), blocks: Sequence[Block] = BLOCKS) -> Translation:
    def enter(function: Function, arguments: Sequence[Term]) -> Value:
        with run.passages.watched():
            return invoke(run, function, None, [Operand(each, INT) for each in arguments]).result

    def init() -> None:
        for variable in program.statics:
            execute(run, declaration(Expressions(), variable, variable.initial))
        enter(program.init, (N, M))

    run = Run(lowered, {})
    run.limits = dict.fromkeys((N, M), Limit(INT.high, program.init.lineno, "a side does not fit in an `int`"))
    run.passages.barred, run.now.lineno = barred, program.init.lineno
    entries = Entries(
        init,
        lambda block: enter(program.receive_block, [lift(int(tile)) for tile in block]),
        lambda move: numbers_in(run, Operand(move, program.receive_block.result)),
    )
    try:
        built = build(run, entries, blocks)
    except Untranslatable as first:
        raise all_lines([first, *refusals(program)]) from None
    except RecursionError:
        raise Undecided("it is nested too deeply to translate") from None
    return replace(built, probed=partial(probed, program, built.intricate, built.spots))
