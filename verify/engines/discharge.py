"""Gives obligations to a solver, and keeps what a checker will need."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import NamedTuple

from game.claims import Verdict
from game.progress import Progress
from proofs.checker.evidence import Evidence, Kind, Method
from proofs.encode import smtlib
from proofs.obligations.obligation import Model, Obligation
from verify.engines.outcome import Outcome, Ruling
from verify.processes.cores import on_all_cores

_CVC5_PATIENCE = 10
"""How many times as long as z3 it may take, beyond half a second."""


class Attempt(NamedTuple):
    """Either some obligations failed, or the outcome is a proof."""

    outcome: Outcome
    failures: list[tuple[Obligation, Model]]


class _Held(NamedTuple):
    files: dict[str, bytes]
    """By suffix."""
    clauses: int = 0
    steps: int = 0
    is_confirmed: bool = False


def by_sat(obligations: Sequence[Obligation], method: Method, progress: Progress, keeps_files: bool = True) -> Attempt:
    from proofs.solvers import cadical

    def decide(obligation: Obligation) -> _Held | Model:
        answer = cadical.decide(obligation, trims=keeps_files)
        if isinstance(answer, dict):
            return answer
        files = {"cnf": answer.formula.dimacs(), "lrat": answer.proof} if keeps_files else {}
        return _Held(files, len(answer.formula.clauses), answer.steps)

    held, failures = _decide_each(decide, obligations, progress)
    clauses, steps = sum(each.clauses for each in held.values()), sum(each.steps for each in held.values())
    detail = f"{clauses:,} clauses, {steps:,} LRAT steps checked"
    return _attempt(obligations, failures, detail, Evidence(Kind.SAT, _files(held), method))


def by_smt(obligations: Sequence[Obligation], method: Method, progress: Progress, keeps_files: bool = True) -> Attempt:
    from proofs.solvers import cvc5, z3

    # cvc5 is several times slower on an unrolled game, which three other engines also cover.
    asks_cvc5 = not method.unrolled and cvc5.is_installed()
    is_confirmed = asks_cvc5

    def decide(obligation: Obligation) -> _Held | Model:
        nonlocal is_confirmed
        script, started = smtlib.script(obligation), time.monotonic()
        if (model := z3.decide(script)) is not None:
            return model
        # Nothing rests on the second opinion, so it may not hold the proof up for long.
        is_confirmed = is_confirmed and cvc5.confirm(script, 0.5 + _CVC5_PATIENCE * (time.monotonic() - started))
        return _Held({"smt2": script.encode()} if keeps_files else {}, is_confirmed=is_confirmed)

    held, failures = _decide_each(decide, obligations, progress)
    detail = "unsatisfiable in z3"
    if asks_cvc5:
        detail += " and cvc5" if all(each.is_confirmed for each in held.values()) else "; cvc5 gave no answer in time"
    return _attempt(obligations, failures, detail, Evidence(Kind.SMT, _files(held), method))


def _decide_each(
    decide: Callable[[Obligation], _Held | Model], obligations: Sequence[Obligation], progress: Progress
) -> tuple[dict[str, _Held], list[tuple[Obligation, Model]]]:
    held, failures = {}, []
    answers = on_all_cores(
        lambda number: decide(obligations[number]), range(len(obligations)), len(obligations) // 4 + 1
    )
    with closing(answers):
        for done, obligation in enumerate(obligations):
            progress(done / len(obligations) or None, f"to obligation `{obligation.name}`")
            _, answer = next(answers)
            if isinstance(answer, dict):
                failures.append((obligation, answer))
            else:
                held[obligation.name] = answer
    return held, failures


def _files(held: dict[str, _Held]) -> dict[str, bytes]:
    return {f"{name}.{suffix}": data for name, each in held.items() for suffix, data in each.files.items()}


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
