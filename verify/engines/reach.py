"""Which tasks each engine can take, and which it finishes in a few seconds, as measured in docs/performance.md."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING

from game.advice import NextStep
from game.errors import Undecided
from game.tiling.formats import MAX_SLOTS

if TYPE_CHECKING:
    from game.claims import Claim
    from verify.engines.outcome import Task

_ALWAYS_UNROLLED_SLOTS = 16
_QUICKLY_UNROLLED_SLOTS = 9
_QUICKLY_RUN_SLOTS = 9
_QUICKLY_WRITTEN_OUT_SLOTS = 6
_QUICK_SAT_SIDE = 10_000


def is_unrolled(task: Task) -> bool:
    """Whether the solvers get the whole game, and not an induction."""
    from proofs.obligations.unrolled import MAX_SLOTS

    if task.unrolls:
        return True
    if task.translation.flat:
        most = _ALWAYS_UNROLLED_SLOTS if task.translation.hints else MAX_SLOTS
    else:  # A checker writes out no loop, so a certificate takes the induction.
        most = 0 if task.keep_evidence else _QUICKLY_WRITTEN_OUT_SLOTS
    return bool(task.claim.board and _slots(task) <= most and not task.shows_invariant)


def is_thin(claim: Claim) -> bool:
    """Whether it is a range in which only M grows, so that a search may well settle all of it."""
    return bool(claim.up_to and claim.subtask.rows)


def require_searchable(task: Task) -> None:
    if task.claim.largest is None:
        raise Undecided("a search cannot cover infinitely many boards", NextStep.USE_SMT)
    if _slots(task) > MAX_SLOTS:
        raise Undecided(f"a search takes at most {MAX_SLOTS:,} slots", NextStep.USE_SMT)


def require_formulas(task: Task) -> None:
    task.translation.require_machine()


def require_bounded_formulas(task: Task) -> None:
    if task.claim.largest is None:
        raise Undecided("words of a fixed width cannot hold every N and M", NextStep.USE_SMT)
    require_formulas(task)


def suits_exhaustive(task: Task) -> bool:
    return _is_no_harder_than_a_square(task, side=20) if task.translation.flat else _slots(task) <= _QUICKLY_RUN_SLOTS


def may_finish_exhaustive(task: Task) -> bool:
    if is_thin(task.claim) or (task.translation.flat and not task.translation.hints):
        return _slots(task) <= 900
    return not task.translation.flat and _slots(task) <= 64


def suits_minimax(task: Task) -> bool:
    return _is_no_harder_than_a_square(task, side=8) if task.translation.flat else _slots(task) <= _QUICKLY_RUN_SLOTS


def may_finish_minimax(task: Task) -> bool:
    return not task.translation.flat and _slots(task) <= 16


def suits_sat(task: Task) -> bool:
    """Without hints it would only repeat the inference, and take far longer over the proof."""
    is_quick = is_unrolled(task) or bool(task.translation.flat and task.translation.hints)
    return is_quick and suits_smt(task) and max(task.claim.largest or ()) <= _QUICK_SAT_SIDE


def suits_smt(task: Task) -> bool:
    if is_unrolled(task):
        return bool(task.translation.flat) and _slots(task) <= _QUICKLY_UNROLLED_SLOTS
    # A certificate of the induction can be checked without running the file.
    is_wanted = task.translation.flat or task.keep_evidence or task.shows_invariant
    return bool(is_wanted) or not task.claim.largest or not suits_exhaustive(task)


def _slots(task: Task) -> int:
    assert task.claim.largest
    return prod(task.claim.largest)


def _is_no_harder_than_a_square(task: Task, side: int) -> bool:
    # Each state carries a board, so the slots count too.
    return _states_of_claim(task.claim) <= _states_on(side, side) and _slots(task) <= 2 * side**2


def _states_on(short: int, long: int) -> int:
    """Up to a constant, the states of a row strategy whose rows run the long way."""
    of_one_row = short * long**2  # Which row it is, and where its two free ends are.
    return of_one_row if short == 1 else of_one_row**2  # The first and the last unfinished row.


def _states_of_claim(claim: Claim) -> int:
    """The two factors were fitted to counts for the shipped strategy."""
    assert claim.largest
    short, long = sorted(claim.largest)
    for_smaller_boards = 1 if claim.board or short == 1 else max(long**2 // 10, 1)
    stocks_for_each_state = (short**2 // 8 + 1) ** 2 // 3 + 1 if claim.subtask.rationed else 1
    return _states_on(short, long) * for_smaller_boards * stocks_for_each_state
