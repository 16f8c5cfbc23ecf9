"""The SAT and SMT engines: discharge obligations, and turn a failure into a lost game or a lead."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.claims import Verdict
from game.progress import Progress
from game.tiling.rules import Board
from proofs.checker.evidence import INVARIANT, Evidence, Kind, Method
from proofs.encode import smtlib
from proofs.obligations.induction import Induction, induction, word_sizes
from proofs.obligations.obligation import Model, Obligation
from proofs.obligations.unrolled import attack_from, unrolled
from strategy.model.terms import all_of, walk
from strategy.model.text import dump_invariant
from verify.engines.outcome import Outcome, Ruling, Task
from verify.engines.reach import is_unrolled


class Attempt(NamedTuple):
    """Either some obligations failed, or the outcome is a proof."""

    outcome: Outcome
    failures: list[tuple[Obligation, Model]]


def by_sat(obligations: Sequence[Obligation], method: Method, progress: Progress) -> Attempt:
    from proofs.solvers import cadical

    files: dict[str, bytes] = {}
    failures, clauses, steps = [], 0, 0
    for done, obligation in enumerate(obligations):
        progress(done / len(obligations) or None, f"to obligation `{obligation.name}`")
        answer = cadical.decide(obligation)
        if isinstance(answer, dict):
            failures.append((obligation, answer))
        else:
            files |= {f"{obligation.name}.cnf": answer.formula.dimacs(), f"{obligation.name}.lrat": answer.proof}
            clauses, steps = clauses + len(answer.formula.clauses), steps + answer.steps
    detail = f"{clauses:,} clauses, {steps:,} LRAT steps checked"
    return _attempt(obligations, failures, detail, Evidence(Kind.SAT, files, method))


def by_smt(obligations: Sequence[Obligation], method: Method, progress: Progress) -> Attempt:
    from proofs.solvers import cvc5, z3

    scripts, failures = {}, []
    for done, obligation in enumerate(obligations):
        progress(done / len(obligations) or None, f"to obligation `{obligation.name}`")
        script = scripts[f"{obligation.name}.smt2"] = smtlib.script(obligation)
        if (model := z3.decide(script)) is not None:
            failures.append((obligation, model))
    detail = "unsatisfiable in z3"
    # cvc5 is several times slower on an unrolled game, which three other engines also cover.
    if not failures and not method.unrolled and cvc5.is_installed():
        detail += " and cvc5" if all(map(cvc5.confirm, scripts.values())) else "; cvc5 gave no answer in time"
    files = {name: script.encode() for name, script in scripts.items()}
    return _attempt(obligations, failures, detail, Evidence(Kind.SMT, files, method))


def _attempt(
    obligations: Sequence[Obligation], failures: list[tuple[Obligation, Model]], detail: str, evidence: Evidence
) -> Attempt:
    failed = [obligation.name for obligation, _ in failures]
    rulings = tuple(Ruling(each.name, each.meaning, each.name not in failed) for each in obligations)
    if failed:
        names = ", ".join(f"`{name}`" for name in failed)
        return Attempt(Outcome(Verdict.UNDECIDED, f"{names} failed", rulings=rulings), failures)
    return Attempt(Outcome(Verdict.PROVED, detail, evidence=evidence, rulings=rulings), [])


def sat(task: Task, progress: Progress) -> Outcome:
    return _unroll(task, Kind.SAT, progress) if is_unrolled(task) else induct(task, Kind.SAT, progress)


def smt(task: Task, progress: Progress) -> Outcome:
    return _unroll(task, Kind.SMT, progress) if is_unrolled(task) else induct(task, Kind.SMT, progress)


PROVERS = {Kind.SAT: by_sat, Kind.SMT: by_smt}


def _unroll(task: Task, kind: Kind, progress: Progress) -> Outcome:
    assert task.claim.board
    obligation = unrolled(task.translation.require_machine(), task.claim.subtask, *task.claim.board)
    outcome, failures = PROVERS[kind]([obligation], Method(unrolled=True), progress)
    if failures:
        from verify.engines.confirm import refuted

        return refuted(task, attack_from(failures[0][1], *task.claim.board))
    return replace(outcome, detail=f"unrolled game: {outcome.detail}", rulings=())


def induct(task: Task, kind: Kind, progress: Progress) -> Outcome:
    word_bits = _word_bits(task, progress) if kind is Kind.SAT else None
    obligations = _induction(task, word_bits).obligations
    outcome, failures = PROVERS[kind](obligations, Method(word_bits=word_bits), progress)
    name = "induction" + (f" on {word_bits}-bit words" if word_bits else "")
    if evidence := outcome.evidence:
        files = evidence.files | {INVARIANT: dump_invariant(task.translation.require_hints())}
        return replace(outcome, detail=f"{name}: {outcome.detail}", evidence=replace(evidence, files=files))
    models = [_small_model(*failure) if kind is Kind.SMT else failure[1] for failure in failures]
    leads = list(dict.fromkeys(_board(task, model) for model in models))
    detail = f"{name}: {outcome.detail}, for example with N = {leads[0][0]}, M = {leads[0][1]}; that is no refutation"
    return replace(outcome, detail=detail, leads=tuple(leads))


def _induction(task: Task, word_bits: int | None) -> Induction:
    return induction(task.translation.require_machine(), task.translation.require_hints(), task.claim, word_bits)


def _small_model(obligation: Obligation, model: Model) -> Model:
    """A failure on a board that is small enough to play, if there is one."""
    from proofs.solvers import z3

    sides = [term for term in walk([obligation.violation]) if term.name in ("N", "M")]
    for limit in 10, 100, 1000:
        if all(model.get(side.name, 1) <= limit for side in sides):
            break
        small = replace(obligation, premise=all_of([obligation.premise, *(side <= limit for side in sides)]))
        if found := z3.decide(smtlib.script(small)):
            return found
    return model


def _word_bits(task: Task, progress: Progress) -> int:
    """The narrowest word that the state provably fits. If there is none, the proof will fail and say so."""
    sizes = word_sizes(task.claim)
    fitting = (bits for bits in sizes if not by_sat(_induction(task, bits).state_fits, Method(), progress).failures)
    return next(fitting, sizes[0])


def _board(task: Task, model: Model) -> Board:
    return task.claim.board or (model.get("N", 1), model.get("M", 1))
