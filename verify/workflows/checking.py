"""Gives the certificate checker what it must not import: a solver, and a way to run the user's own file."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from game.advice import NextStep
from game.claims import Claim, Verdict
from game.errors import InputError, Undecided
from game.progress import Progress, silent
from game.tiling.attack import Attack
from game.tiling.rules import Block, Game
from proofs.checker import graph
from proofs.checker.check import Valid, check
from proofs.checker.evidence import Evidence
from proofs.checker.manifest import COQ, Invalid
from proofs.coq.project import Project
from proofs.encode.cnf import Formula
from semantics.front_ends import translate
from semantics.machine.machine import Machine
from semantics.source import Source, read_strategy
from semantics.translation import Translation
from verify.processes.cores import CORES
from verify.processes.jobs import run_one

if TYPE_CHECKING:
    from proofs.solvers.coq import Workshop


def checked(
    folder: str, strategy: str | None, defines: Sequence[str], timeout: float, megabytes: int
) -> Valid | Invalid:
    path = Path(folder)
    if not path.is_dir():
        raise InputError(f"{folder} is not a folder")
    copy = None if strategy is None and not defines else read_strategy(strategy, defines)

    def work(progress: Progress) -> Valid | Invalid:
        try:
            with ExitStack() as resources:
                return check(path, _Solvers(resources), copy, _Runner)
        except Invalid as invalid:
            return invalid

    return run_one("check", work, timeout, megabytes)


class _Solvers:
    def __init__(self, resources: ExitStack) -> None:
        self._resources = resources
        self._leads: list[Attack] = []

    @cached_property
    def _workshop(self) -> "Workshop":
        from proofs.solvers import coq

        return self._resources.enter_context(coq.workshop(CORES))

    def is_unsatisfiable(self, script: str) -> bool:
        try:
            from proofs.solvers import z3
        except ImportError:
            raise Undecided("SMT evidence must be solved again, and z3 is not installed", NextStep.REINSTALL) from None
        try:
            return z3.is_unsatisfiable(script)
        except z3.BadScript:
            raise Invalid("a script is not SMT-LIB") from None

    def lrat_proof(self, formula: Formula) -> bytes | None:
        try:
            from proofs.solvers import cadical
        except ImportError:
            raise Undecided(
                "the claim must be proved again, and python-sat is not installed", NextStep.REINSTALL
            ) from None
        answer = cadical.solve(formula.clauses)
        return None if isinstance(answer, list) else cadical.trim(answer, len(formula.clauses))

    def build(self, project: Project) -> str:
        self._workshop.prove(project)
        return self.version(COQ)

    def version(self, tool: str) -> str:
        from proofs.solvers import coq
        from semantics.cpp.toolchain.gxx import compiler

        return coq.version() if tool == COQ else compiler().description

    def proposals(self, stored: Evidence, translation: Translation, claim: Claim) -> Iterator[Evidence]:
        try:
            from verify.workflows.reproving import proposals
        except ImportError as error:
            raise Undecided(
                f"the claim must be proved again, and {error.name} is not installed", NextStep.REINSTALL
            ) from None
        return proposals(stored, translation, claim, lambda: self._workshop, self._leads)

    def lost_game(self, machine: Machine, claim: Claim) -> Game | None:
        try:
            from verify.workflows.reproving import lost_game
        except ImportError:
            return None
        return lost_game(machine, claim, self._leads)


@dataclass(frozen=True)
class _Runner:
    source: Source

    def game(self, n: int, m: int, blocks: list[Block]) -> Game:
        from hosts.blame import judged_game

        return judged_game(self.source, n, m, blocks)

    def require_agreement(self, machine: Machine, claim: Claim) -> None:
        from verify.engines.fidelity import agree
        from verify.engines.outcome import Task

        if (outcome := agree(Task(self.source, claim, Translation(machine)), silent)).game:
            raise Invalid(f"the claim is false: {outcome.detail}")

    def verdict(self, claim: Claim) -> tuple[Verdict, Game | None]:
        from verify.engines.outcome import Task
        from verify.workflows.proving import run

        result = run(Task(self.source, claim, translate(self.source)))
        return result.verdict, result.game

    def graph(self, claim: Claim, n: int, m: int) -> bytes:
        from verify.engines.explicit import exhaustive
        from verify.engines.outcome import Task

        task = Task(self.source, Claim(claim.subtask, (n, m)), Translation(refusal="it is run"), keep_graph=True)
        outcome = exhaustive(task, silent)
        if outcome.verdict is Verdict.UNDECIDED:  # Only the translation can show that, say, the clock is never used.
            translation = translate(self.source)
            if translation.machine:
                self.require_agreement(translation.machine, task.claim)
                outcome = exhaustive(replace(task, translation=translation), silent)
        if outcome.verdict is Verdict.REFUTED:
            raise Invalid(f"the strategy loses {outcome.detail}")
        if outcome.verdict is not Verdict.PROVED or outcome.graph is None:
            raise Undecided(
                f"running the strategy gave no graph to compare: {outcome.detail}",
                outcome.next_step or NextStep.PROVE_AFRESH,
            )
        return graph.dump(outcome.graph)
