"""The search for a lost game that follows, or runs beside, an attempt at a proof."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from game.claims import Verdict
from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.rules import Board
from search.adversary.hunt import Hunt
from strategy.run.hosted import HostedAutomaton
from strategy.run.vectorised import MachineAutomaton
from verify.engines.confirm import refuted
from verify.engines.outcome import Hunted, Outcome, Task


def barchin(task: Task, seconds: float, leads: Sequence[Attack], progress: Progress) -> Outcome:
    machine = task.translation.flat
    with HostedAutomaton(task.source) as hosted:
        hunt = Hunt(hosted, MachineAutomaton(machine) if machine else hosted, task.claim, leads)
        attack = hunt.run(seconds, progress)
    searched, games = sorted(hunt.searched), hunt.barchin.games
    hunted = Hunted(searched, games, hunt.barchin.slowest)
    if attack:
        return replace(refuted(task, attack), covered=hunted)
    covered = [f"every sequence on {_board_list(searched)}"] if searched else []
    covered += ["{:,} games on boards as large as {} x {}".format(games, *hunt.barchin.largest)] if games else []
    detail = f"no loss found in {', and '.join(covered)}" if covered else "no game could be played"
    if hosted.doubt and not machine:
        detail += f"; all for one fixed seed, since {hosted.doubt}"
    return Outcome(Verdict.UNDECIDED, detail, covered=hunted)


def _board_list(boards: Sequence[Board]) -> str:
    """Sorted boards, with runs of N and of M as ranges: `1 x 1-4, 2-3 x 1-2`."""
    rows = [(n, _ranges([m for _, m in group])) for n, group in groupby(boards, key=itemgetter(0))]
    return ", ".join(
        f"{_ranges([n for n, _ in group])} x {columns}" for columns, group in groupby(rows, key=itemgetter(1))
    )


def _ranges(numbers: Sequence[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])]
    return "/".join(str(run[0]) + f"-{run[-1]}" * (len(run) > 1) for run in runs)
