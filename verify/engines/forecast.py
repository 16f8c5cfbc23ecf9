"""Tells from two narrow boards that the search of a thin range cannot finish in time. It never makes a proof."""

from contextlib import ExitStack, suppress
from math import log2

from game.errors import Undecided
from hosts.hosted import HostedAutomaton
from hosts.vectorised import MachineAutomaton
from search.exhaustive.explore import TooManyStates, explore
from verify.engines.outcome import Task

_WIDTH = 16
_MACHINE_STATE_SECONDS, _RUN_STATE_SECONDS = 1.5e-6, 2e-4
"""Nominal, so that every machine decides alike. C++ runs faster than Python, but each of its moves is rehearsed too."""


def require_hope(task: Task, seconds: float) -> None:
    """It takes the states of a board to grow as some power of M."""
    assert task.claim.largest
    (n, widest), flat = task.claim.largest, task.translation.flat
    most = int(seconds / (_MACHINE_STATE_SECONDS if flat else _RUN_STATE_SECONDS))
    with ExitStack() as stack, suppress(TooManyStates):
        automaton = (
            MachineAutomaton(flat) if flat else stack.enter_context(HostedAutomaton(task.source, limits=task.limits))
        )
        counts = []
        for m in _WIDTH // 2, _WIDTH:
            found = explore(automaton, task.claim.subtask, n, m, max_states=most // (widest - m))
            if found.attack:  # The search will end there, if not before.
                return
            counts.append(found.states)
        degree = max(log2(counts[1] / counts[0]), 0)
        if counts[1] * (widest / _WIDTH) ** degree * widest / (degree + 1) <= most:
            return
    raise Undecided(f"its states grow too fast for a search of {seconds:g} s; run it anyway with --engine exhaustive")
