"""The SAT and SMT engines: a whole small game as one formula, or else the induction."""

from dataclasses import replace

from game.progress import Progress
from proofs.checker.evidence import Kind, Method
from proofs.obligations.unrolled import attack_from, unrolled
from verify.engines.discharge import PROVERS
from verify.engines.inductive import induct
from verify.engines.outcome import Outcome, Task
from verify.engines.reach import is_unrolled


def sat(task: Task, progress: Progress) -> Outcome:
    return _unroll(task, Kind.SAT, progress) if is_unrolled(task) else induct(task, Kind.SAT, progress)


def smt(task: Task, progress: Progress) -> Outcome:
    return _unroll(task, Kind.SMT, progress) if is_unrolled(task) else induct(task, Kind.SMT, progress)


def _unroll(task: Task, kind: Kind, progress: Progress) -> Outcome:
    assert task.claim.board and task.translation.flat
    obligation = unrolled(task.translation.flat, task.claim.subtask, *task.claim.board)
    outcome, failures = PROVERS[kind]([obligation], Method(unrolled=True), progress)
    if failures:
        from verify.engines.confirm import refuted

        return refuted(task, attack_from(failures[0][1], *task.claim.board))
    return replace(outcome, detail=f"unrolled game: {outcome.detail}", rulings=())
