"""Proves the exposure theorem: its steps by SMT for all sizes, and the statement by minimax on small boards."""

from game.claims import Verdict
from game.progress import Progress
from game.tiling.subtasks import SUBTASKS
from proofs.checker.evidence import Method
from proofs.obligations import exposure
from verify.engines.discharge import by_smt
from verify.engines.outcome import Outcome

_BOARDS = (1, 5), (5, 1), (2, 2), (2, 3), (3, 2), (2, 4)


def smt(progress: Progress) -> Outcome:
    return by_smt(exposure.steps(), Method(), progress).outcome


def minimax(progress: Progress) -> Outcome:
    from search.minimax.exposure import compare

    total = 0
    for n, m in _BOARDS:
        positions, exceptions = compare(SUBTASKS[5], n, m)
        if exceptions:
            raise AssertionError(f"minimax contradicts the exposure theorem on {n} x {m}")
        total += positions
    boards = ", ".join(f"{n}x{m}" for n, m in _BOARDS)
    return Outcome(Verdict.PROVED, f"for {boards} only: the statement holds in all {total:,} distinct positions")
