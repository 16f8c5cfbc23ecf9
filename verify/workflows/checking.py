"""Gives the certificate checker what it must not import: a solver, and a way to run the user's own file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from game.claims import Claim, Verdict
from game.errors import InputError, Undecided
from game.progress import Progress, silent
from game.tiling.rules import Block, Game
from proofs.checker import graph
from proofs.checker.check import Valid, check
from proofs.checker.manifest import Invalid
from proofs.coq.project import Project
from proofs.encode.cnf import Formula
from proofs.inference.hints import from_hints
from proofs.inference.reachable import reachable_lemmas
from proofs.obligations.invariant import Invariant
from strategy.model.machine import Machine
from strategy.source import Source, read_source
from strategy.translate.front_ends import translate
from strategy.translate.translation import Translation
from verify.processes.cores import CORES
from verify.processes.jobs import run_one


def checked(folder: str, strategy: str | None, timeout: float, megabytes: int) -> Valid | Invalid:
    path = Path(folder)
    if not path.is_dir():
        raise InputError(f"{folder} is not a folder")
    copy = None if strategy is None else read_source(strategy)

    def work(progress: Progress) -> Valid | Invalid:
        try:
            return check(path, _Solvers(), _Runner(copy) if copy else None)
        except Invalid as invalid:
            return invalid

    return run_one("check", work, timeout, megabytes)


class _Solvers:
    lemmas = staticmethod(reachable_lemmas)

    def is_unsatisfiable(self, script: str) -> bool:
        try:
            from proofs.solvers import z3
        except ImportError:
            raise Undecided("SMT evidence must be solved again, and z3 is not installed") from None
        try:
            return z3.decide(script) is None
        except z3.BadScript:
            raise Invalid("a script is not SMT-LIB") from None

    def lrat_proof(self, formula: Formula) -> bytes | None:
        try:
            from proofs.solvers import cadical
        except ImportError:
            raise Undecided("the claim must be proved again, and python-sat is not installed") from None
        answer = cadical.solve(formula.clauses)
        return None if isinstance(answer, list) else cadical.trim(answer, len(formula.clauses))

    def build(self, project: Project) -> str:
        from proofs.solvers import coq

        with coq.workshop(CORES) as shop:
            shop.prove(project)
        return coq.version()

    def invariants(
        self, translation: Translation, claim: Claim, word_bits: int | None
    ) -> Iterator[tuple[Invariant, int | None]]:
        machine, hints = translation.require_machine(), translation.hints
        if hints:
            yield from_hints(machine, hints, claim, word_bits), word_bits
        from proofs.inference.inferring import Inferred, infer

        has_words = word_bits is not None and claim.largest is not None
        if isinstance(found := infer(machine, hints, claim, has_words, False, silent), Inferred):
            yield found.invariant, found.word_bits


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
            raise Undecided(f"running the strategy gave no graph to compare: {outcome.detail}")
        return graph.dump(outcome.graph)
