"""`python -m verify`: prove or refute a claim about a strategy."""

from argparse import Namespace

from game.claims import Claim
from game.errors import InputError
from game.subtasks import SUBTASKS
from strategy.source import read_source, shipped
from strategy.translator import try_translate
from verify.commands.conclusion import conclude, wants_certificate
from verify.outcome import Task
from verify.run import run


def main(arguments: Namespace) -> int:
    board = None if arguments.n is None and arguments.m is None else (arguments.n, arguments.m)
    if [board is not None, arguments.up_to is not None, arguments.all_sizes].count(True) != 1 or None in (board or ()):
        raise InputError("give the boards in one way: --n N --m M, or --up-to K, or --all-sizes")
    claim = Claim(SUBTASKS[arguments.subtask], board, arguments.up_to)
    source = shipped() if arguments.strategy is None else read_source(arguments.strategy)
    task = Task(source, claim, try_translate(source), wants_certificate(arguments))
    result = run(task, arguments.engine, arguments.timeout, arguments.memory)
    return conclude(arguments, claim, source, result)
