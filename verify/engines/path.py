"""Proves the Path Game's shortcuts, by brute force up to a width and by the obligations beyond it."""

from types import ModuleType

from game.claims import PathClaim, Verdict
from game.progress import Progress
from proofs.checker.evidence import Kind, Method
from proofs.obligations.path import shortcuts
from search.path.solvers import Mistake, compare
from semantics.source import Source
from verify.engines.discharge import PROVERS
from verify.engines.outcome import Compared, Outcome, WrongAnswer

MAX_WIDTH = 16
_WIDTH_BESIDE_SMT = 9
_CONNECTIVITY_WIDTH = 4


def symbolic(source: Source, claim: PathClaim, kind: Kind, progress: Progress) -> Outcome:
    return PROVERS[kind](shortcuts(source, claim), Method(), progress).outcome


def exhaustive(source: Source, claim: PathClaim, progress: Progress) -> Outcome:
    from search.path import connectivity

    module = ModuleType("shortcuts")
    exec(compile(source.data, source.name, "exec"), vars(module))
    if not all(map(connectivity.agrees, range(1, _CONNECTIVITY_WIDTH + 1))):
        raise AssertionError("the column test disagrees with real connectivity")
    widest, counts = claim.up_to or _WIDTH_BESIDE_SMT, []
    for width in range(1, widest + 1):
        progress(2.4 ** (width - 1 - widest), f"to width {width} of {widest}")
        found = compare(module, width)
        if isinstance(found, Mistake):
            rows = found.board.as_rows()
            return Outcome(
                Verdict.REFUTED, f"on {' / '.join(rows)}, {found.reason}", wrong_answer=WrongAnswer(rows, found.reason)
            )
        counts.append(found)
    scope = f"up to width {widest}" + " only" * (claim.up_to is None)
    detail = f"{scope}: four solvers and the move agree on {sum(counts):,} boards ({counts[-1]:,} of width {widest})"
    return Outcome(Verdict.PROVED, detail, covered=Compared(sum(counts)))
