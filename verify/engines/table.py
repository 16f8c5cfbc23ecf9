"""Which engines can run on a task, and which suit its size. The reach is that measured in docs/performance.md."""

from game.tiling.formats import MAX_SLOTS
from proofs.obligations.unrolled import MAX_SLOTS as MAX_UNROLLED_SLOTS
from verify.engines.outcome import Task
from verify.engines.symbolic import is_unrolled

ENGINES = "exhaustive", "minimax", "sat", "smt"

_UNROLLED_REACH = 9
_SAT_REACH = 10_000
_SEARCH_REACH = {"exhaustive": 20, "minimax": 8}
"""The side of the largest square board that takes a few seconds."""
_PROGRAM_REACH = {"exhaustive": 64, "minimax": 16}
"""The same in slots, for a file that has to be run."""


def obstacle(engine: str, task: Task) -> str | None:
    """Why the engine cannot run at all."""
    largest = task.claim.largest
    if engine in _SEARCH_REACH:
        if largest is None:
            return "a search cannot cover infinitely many boards"
        return f"a search takes at most {MAX_SLOTS:,} slots" if largest[0] * largest[1] > MAX_SLOTS else None
    if engine == "sat" and largest is None:
        return "words of a fixed width cannot hold every N and M"
    if isinstance(task.machine, str):
        return f"the file cannot be translated: {task.machine}"
    if largest and is_unrolled(task) and largest[0] * largest[1] <= MAX_UNROLLED_SLOTS:
        return None
    return f"induction needs hints, but {task.machine.hints}" if isinstance(task.machine.hints, str) else None


def reason_to_skip(engine: str, task: Task) -> str | None:
    """Why the engine is not among the defaults for this task."""
    if reason := obstacle(engine, task):
        return reason
    if task.claim.largest is None:
        return None
    short, long = sorted(task.claim.largest)
    if engine not in _SEARCH_REACH:
        suits = short * long <= _UNROLLED_REACH if is_unrolled(task) else engine == "smt" or long <= _SAT_REACH
    elif isinstance(task.machine, str):
        suits = short * long <= _PROGRAM_REACH[engine]
    else:
        # Two rows are unfinished at a time, each with two ends. All boards up to K cost some K^2/10 times the largest.
        work = long**2 if short == 1 else short**2 * long**4 * (1 if task.claim.board else max(long**2 // 10, 1))
        work *= (short**2 // 8 + 1) ** 2 // 3 + 1 if task.claim.subtask.rationed else 1  # The stock is state too.
        only_hope = engine == "exhaustive" and not task.has_hints and short * long <= 900
        suits = only_hope or (work <= _SEARCH_REACH[engine] ** 6 and short * long <= 2 * _SEARCH_REACH[engine] ** 2)
    return None if suits else f"too slow at this size; run it anyway with --engine {engine}"
