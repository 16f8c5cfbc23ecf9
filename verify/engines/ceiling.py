"""A C++ file's integers and arrays end somewhere. This finds how far its invariant goes."""

from bisect import bisect_left

from game.claims import Claim
from game.tiling.subtasks import CONTEST_SIDE
from proofs.obligations.induction import induction
from proofs.obligations.invariant import Invariant
from proofs.solvers.z3_session import Context, Session
from semantics.machine.machine import M, Machine, N

_LARGEST_INT = 2**31 - 1


def ceiling(machine: Machine, invariant: Invariant, claim: Claim) -> int:
    """It must hold for the contest's boards. The answer is only a proposal."""
    context, most = Context(), _LARGEST_INT
    for obligation in induction(machine, invariant, claim):
        session, violation = Session(context), obligation.violation

        def fails(side: int) -> bool:
            return isinstance(session.decide([violation, (N <= side) & (M <= side)]), dict)  # noqa: B023

        if fails(most):
            most = bisect_left(range(most), True, CONTEST_SIDE + 1, key=fails) - 1
    return most
