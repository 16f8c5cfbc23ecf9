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
    return _unroll(task, Kind.SAT, progress) or induct(task, Kind.SAT, progress)


def smt(task: Task, progress: Progress) -> Outcome:
    return _unroll(task, Kind.SMT, progress) or induct(task, Kind.SMT, progress)


def _unroll(task: Task, kind: Kind, progress: Progress) -> Outcome | None:
    board, flat = task.claim.board, task.translation.flat
    if not (board and is_unrolled(task)):
        return None
    if not flat:
        from strategy.run.guessing import written_out

        if not (flat := written_out(task.translation.require_machine(), *board)):
            return None
    outcome, failures = PROVERS[kind]([unrolled(flat, task.claim.subtask, *board)], Method(unrolled=True), progress)
    if failures:
        from verify.engines.confirm import is_real, refuted

        attack = attack_from(failures[0][1], *board)
        return refuted(task, attack) if task.translation.flat or is_real(task, attack) else None
    return replace(outcome, detail=f"unrolled game: {outcome.detail}", rulings=())
