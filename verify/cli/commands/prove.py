"""`python -m verify`: prove or refute a claim about a strategy."""

import sys
import time
from argparse import Namespace
from pathlib import Path

from game.claims import Claim
from game.console import Exit
from game.errors import InputError
from semantics.source import read_strategy
from verify.cli import files
from verify.cli.arguments import chosen_subtask
from verify.cli.conclusion import conclude, wants_certificate
from verify.engines.outcome import Outcome, Task
from verify.engines.table import EXHAUSTIVE, SAT, SMT
from verify.processes.alarm import translate_within
from verify.processes.jobs import Pool
from verify.workflows.proving import race, start_building, time_limit
from verify.workflows.result import Result


def main(arguments: Namespace) -> Exit:
    board = None if arguments.n is None and arguments.m is None else (arguments.n, arguments.m)
    if [board is not None, arguments.up_to is not None, arguments.all_sizes].count(True) != 1 or None in (board or ()):
        raise InputError("give the boards in one way: --n N --m M, or --up-to K, or --all-sizes")
    claim = Claim(chosen_subtask(arguments), board, arguments.up_to, tuple(arguments.define))
    source = read_strategy(arguments.strategy, arguments.define)
    if arguments.unroll:
        arguments.engine = arguments.engine or [SAT.name, SMT.name]
        if board is None or arguments.invariant or not {SAT.name, SMT.name} & set(arguments.engine):
            raise InputError("--unroll needs one board and the sat or smt engine, and gives no --invariant")
    if arguments.graph is not None:
        if board is None or (arguments.engine and EXHAUSTIVE.name not in arguments.engine):
            raise InputError("--graph needs one board, and the exhaustive engine")
        files.require_writable([arguments.graph], [arguments.strategy])
    started, timeout = time.monotonic(), time_limit(arguments.engine, arguments.timeout)
    keep_evidence = wants_certificate(arguments)
    with Pool[Outcome](arguments.memory) as pool:
        start_building(pool, source)
        # If half the time is not enough, the other half may do to run the file.
        translation = translate_within(source, timeout and timeout / 2)
        keep_graph = arguments.graph is not None
        task = Task(source, claim, translation, keep_evidence, keep_graph, arguments.invariant, arguments.unroll)
        result = race(pool, task, arguments.engine, timeout, started)
    if arguments.graph is not None:
        _export(result, Path(arguments.graph))
    return conclude(arguments, claim, source, result, task.translation)


def _export(result: Result, path: Path) -> None:
    from proofs.checker.graph import MAX_STATES
    from verify.reports.pictures import graphml

    if graph := next((outcome.graph for outcome in result.outcomes.values() if outcome.graph), None):
        files.write(path, graphml.draw(graph))
    else:
        print(
            f"No graph was written: that takes an exhaustive proof in at most {MAX_STATES:,} states.", file=sys.stderr
        )
