"""Proofs in which each engine covers a part, so that the verdict needs them all."""

from collections.abc import Callable, Mapping
from functools import partial

from game.claims import PathClaim
from game.progress import Progress
from proofs.checker.evidence import Kind
from semantics.source import Source
from verify.engines import coq, path, theorem
from verify.engines.outcome import Outcome
from verify.processes.jobs import Pool
from verify.workflows.result import Result, outcome_of


def prove_exposure_theorem(in_coq: bool, timeout: float | None, megabytes: int) -> Result:
    if in_coq:
        return _run_all({"coq": coq.exposure}, timeout, megabytes)
    return _run_all({"minimax": theorem.minimax, "smt": theorem.smt}, timeout, megabytes)


def prove_shortcuts(source: Source, claim: PathClaim, in_coq: bool, timeout: float | None, megabytes: int) -> Result:
    if in_coq:
        return _run_all({"coq": partial(coq.shortcuts, source)}, timeout, megabytes)
    kind = Kind.SMT if claim.up_to is None else Kind.SAT
    by_force, by_solver = partial(path.exhaustive, source, claim), partial(path.symbolic, source, claim, kind)
    return _run_all({"exhaustive": by_force, kind.value: by_solver}, timeout, megabytes)


def _run_all(works: Mapping[str, Callable[[Progress], Outcome]], timeout: float | None, megabytes: int) -> Result:
    with Pool[Outcome](megabytes) as pool:
        for name, work in works.items():
            pool.start(name, work, timeout)
        outcomes = {ended.name: outcome_of(ended) for ended in pool.results()}
    return Result({name: outcomes[name] for name in works}, pool.interrupted, needs_all=True)
