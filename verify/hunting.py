"""The search for a lost game that follows, or runs beside, an attempt at a proof."""

from collections.abc import Sequence
from dataclasses import replace

from game.claims import Verdict
from game.findings import Progress
from search.hunt import Hunt
from strategy.program import Program
from strategy.vectorised import MachineAutomaton
from verify.confirm import refuted
from verify.outcome import Board, Outcome, Task


def barchin(task: Task, seconds: float, leads: Sequence[Board], progress: Progress) -> Outcome:
    with Program(task.source) as program:
        automaton = program if isinstance(task.machine, str) else MachineAutomaton(task.machine)
        hunt = Hunt(program, automaton, task.claim, leads)
        attack = hunt.run(seconds, progress)
    searched, games = sorted(hunt.coverage.searched), hunt.barchin.games
    slowest, slow_board = hunt.barchin.slowest
    facts: dict[str, object] = {
        "boards_searched": searched,
        "games": games,
        "slowest_game": {"seconds": round(slowest, 3), "n": slow_board[0], "m": slow_board[1]},
    }
    if attack:
        return replace(refuted(task, attack), facts=facts)
    covered = [f"every sequence on {_board_list(searched)}"] if searched else []
    covered += ["{:,} games on boards as large as {} x {}".format(games, *hunt.coverage.largest)] if games else []
    detail = f"no loss found in {', and '.join(covered)}" if covered else "no game could be played"
    if program.doubt and isinstance(task.machine, str):
        detail += f"; all for one fixed seed, since {program.doubt}"
    return Outcome(Verdict.UNDECIDED, detail, facts=facts)


def _board_list(boards: Sequence[Board]) -> str:
    """Sorted boards, with runs of M written as ranges: `1x1-4, 2x1-2`."""
    runs: list[list[int]] = []
    for n, m in boards:
        if runs and runs[-1][0] == n and runs[-1][2] == m - 1:
            runs[-1][2] = m
        else:
            runs.append([n, m, m])
    return ", ".join(f"{n}x{first}" + f"-{last}" * (last > first) for n, first, last in runs)
