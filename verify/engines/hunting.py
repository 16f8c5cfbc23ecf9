"""The search for a lost game that follows, or runs beside, an attempt at a proof."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import prod
from operator import itemgetter

from game.claims import Claim, Verdict
from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.formats import MAX_SLOTS
from game.tiling.rules import Board
from hosts.hosted import HostedAutomaton
from hosts.vectorised import MachineAutomaton
from search.adversary.hunt import Hunt
from verify.engines.confirm import refuted
from verify.engines.outcome import NOTHING_HUNTED, Hunted, Outcome, Task


def barchin(
    task: Task, seconds: float, leads: Sequence[Attack], progress: Progress, earlier: Hunted = NOTHING_HUNTED
) -> Outcome:
    """It goes on from an earlier hunt, with other games."""
    machine = task.translation.flat
    with HostedAutomaton(task.source, limits=task.limits) as hosted:
        hunt = Hunt(hosted, MachineAutomaton(machine) if machine else hosted, task.claim, leads, seed=earlier.games)
        hunt.searched.update(earlier.boards_searched)
        started = time.monotonic()
        attack = hunt.run(seconds, progress)
    searched, games = sorted(hunt.searched), earlier.games + hunt.barchin.games
    largest, (took, slowest) = max(earlier.largest, hunt.barchin.largest, key=prod), hunt.barchin.slowest
    hunted = Hunted(searched, games, largest, slowest and (took, slowest.attack), time.monotonic() - started)
    if attack:
        return replace(refuted(task, attack), covered=hunted)
    covered = [f"every sequence on {_board_list(searched)}"] if searched else []
    covered += ["{:,} games on boards as large as {} x {}".format(games, *largest)] if games else []
    detail = f"no loss found in {', and '.join(covered)}" if covered else _why_no_game(task.claim, seconds)
    if hosted.doubt and not machine:
        detail += f"; all for one fixed seed, since {hosted.doubt}"
    return Outcome(Verdict.UNDECIDED, detail, covered=hunted)


def _why_no_game(claim: Claim, seconds: float) -> str:
    if claim.board and prod(claim.board) > MAX_SLOTS:
        return f"no game could be played, since a game has at most {MAX_SLOTS:,} slots"
    return f"no game came to its end within {seconds:.2g} s"


def _board_list(boards: Sequence[Board]) -> str:
    """Sorted boards, with runs of N and of M as ranges: `1 x 1-4, 2-3 x 1-2`."""
    rows = [(n, _ranges([m for _, m in group])) for n, group in groupby(boards, key=itemgetter(0))]
    return ", ".join(
        f"{_ranges([n for n, _ in group])} x {columns}" for columns, group in groupby(rows, key=itemgetter(1))
    )


def _ranges(numbers: Sequence[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])]
    return "/".join(str(run[0]) + f"-{run[-1]}" * (len(run) > 1) for run in runs)
