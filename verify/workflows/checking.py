"""Gives the certificate checker what it must not import: a solver, and a way to run the user's own file."""

from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path

from game.claims import Claim, Verdict
from game.errors import InputError, Undecided
from game.progress import Progress, silent
from game.tiling.rules import Block, Game
from proofs.checker import check, graph
from proofs.checker.check import Valid
from proofs.checker.manifest import Invalid
from strategy.model.machine import Machine
from strategy.source import Source, read_source
from verify.processes.jobs import run_one


def checked(arguments: Namespace) -> Valid | Invalid:
    path = Path(arguments.folder)
    if not path.is_dir():
        raise InputError(f"{arguments.folder} is not a folder")
    copy = None if arguments.strategy is None else read_source(arguments.strategy)

    def work(progress: Progress) -> Valid | Invalid:
        try:
            return check.check(path, _is_unsatisfiable, copy, _Runner(copy) if copy else None)
        except Invalid as invalid:
            return invalid

    return run_one("check", work, arguments.timeout, arguments.memory)


def _is_unsatisfiable(script: str) -> bool:
    try:
        from proofs.solvers import z3
    except ImportError:
        raise Undecided("SMT evidence must be solved again, and z3 is not installed") from None
    return z3.decide(script) is None


@dataclass(frozen=True)
class _Runner:
    source: Source

    def game(self, n: int, m: int, blocks: list[Block]) -> Game:
        from strategy.run.blame import judged_game

        return judged_game(self.source, n, m, blocks)

    def require_agreement(self, machine: Machine, claim: Claim) -> None:
        from strategy.run.sampling import require_agreement

        require_agreement(self.source, machine, claim)

    def graph(self, claim: Claim, n: int, m: int) -> bytes:
        from verify.engines.explicit import exhaustive
        from verify.engines.outcome import Task

        outcome = exhaustive(Task(self.source, Claim(claim.subtask, (n, m)), "it is run", keep_graph=True), silent)
        if outcome.verdict is Verdict.REFUTED:
            raise Invalid(f"the strategy loses {outcome.detail}")
        if outcome.verdict is not Verdict.PROVED or outcome.graph is None:
            raise Undecided(f"running the strategy gave no graph to compare: {outcome.detail}")
        return graph.dump(outcome.graph)
