"""Gives obligations to a solver, and keeps what a checker will need."""

from collections.abc import Sequence
from typing import NamedTuple

from game.claims import Verdict
from game.progress import Progress
from proofs.checker.evidence import Evidence, Kind, Method
from proofs.encode import smtlib
from proofs.obligations.obligation import Model, Obligation
from verify.engines.outcome import Outcome, Ruling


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
    failed = list(dict.fromkeys(obligation.kind for obligation, _ in failures))
    rulings = tuple(dict.fromkeys(Ruling(each.kind, each.meaning, each.kind not in failed) for each in obligations))
    if failed:
        names = ", ".join(f"`{name}`" for name in failed)
        return Attempt(Outcome(Verdict.UNDECIDED, f"{names} failed", rulings=rulings), failures)
    return Attempt(Outcome(Verdict.PROVED, detail, evidence=evidence, rulings=rulings), [])


PROVERS = {Kind.SAT: by_sat, Kind.SMT: by_smt}
