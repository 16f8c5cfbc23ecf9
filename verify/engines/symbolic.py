"""The SAT and SMT engines: a whole small game unrolled, or else the induction."""

from dataclasses import replace

from game.advice import NextStep
from game.errors import Undecided
from game.progress import Progress
from proofs.checker.evidence import LEMMAS, Kind, Method
from proofs.inference.reachable import reachable_lemmas
from proofs.obligations.lemmas import dump_lemmas
from proofs.obligations.unrolled import attack_from, require_unrollable, unrolled
from verify.engines.discharge import PROVERS
from verify.engines.inductive import induct
from verify.engines.outcome import Outcome, Task
from verify.engines.reach import is_unrolled


def sat(task: Task, progress: Progress) -> Outcome:
    return _prove(task, Kind.SAT, progress)


def smt(task: Task, progress: Progress) -> Outcome:
    return _prove(task, Kind.SMT, progress)


def _prove(task: Task, kind: Kind, progress: Progress) -> Outcome:
    if is_unrolled(task) and (outcome := _unroll(task, kind, progress)):
        return outcome
    if task.unrolls:
        raise Undecided(
            "its loops and lists could not be written out for this board; leave out --unroll", NextStep.DROP_UNROLL
        )
    return induct(task, kind, progress)


def _unroll(task: Task, kind: Kind, progress: Progress) -> Outcome | None:
    board, flat = task.claim.board, task.translation.flat
    assert board
    require_unrollable(*board)
    if not flat:
        from hosts.guessing import written_out

        if task.keep_evidence:
            raise Undecided(
                "only a file with no list or loop gets a certificate of its unrolling; leave out --unroll",
                NextStep.DROP_UNROLL,
            )
        if not (flat := written_out(task.translation.require_machine(), *board)):
            return None
    subtask, method = task.claim.subtask, Method(unrolled=True)
    progress(None, "to the lemmas")
    lemmas = reachable_lemmas(flat, subtask, *board)
    outcome, failures = PROVERS[kind](unrolled(flat, subtask, *board, lemmas), method, progress, task.keep_evidence)
    if failures and lemmas:
        raise AssertionError(f"`{failures[0][0].name}` fails, although no game was lost on the way to its lemmas")
    if failures:
        from verify.engines.confirm import is_real, refuted

        attack = attack_from(failures[0][1], *board)
        return refuted(task, attack) if task.translation.flat or is_real(task, attack) else None
    if outcome.evidence and task.keep_evidence:
        outcome = replace(outcome, evidence=outcome.evidence.with_file(LEMMAS, dump_lemmas(lemmas)))
    return replace(outcome, detail=f"unrolled game: {outcome.detail}", rulings=())
