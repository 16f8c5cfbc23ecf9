"""How many faults `grade` finds in the example solutions, beside uniform random games given the same time."""

import random
import re
import time
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.measure import ROOT, print_table
from game.tiling.attack import Attack
from game.tiling.rules import BLOCKS
from game.tiling.subtasks import CONTEST_SIDE, SUBTASKS, Subtask
from hosts.hosted import HostedAutomaton
from search.adversary.barchin import Barchin
from semantics.source import read_source
from verify.engines.outcome import Outcome
from verify.engines.trials import CONTEST_SECONDS, Judge
from verify.processes.jobs import Pool
from verify.workflows.grades import Grade
from verify.workflows.grading import grade

_SECONDS = 15
"""For the hunts, which get a quarter of the whole."""


def random_testing(hosted: HostedAutomaton, subtask: Subtask) -> bool:
    """Half the games are small and half of any size. Barchin only referees them, since it does that fastest."""
    generator, judge = random.Random(0), Barchin(hosted, subtask)
    deadline = time.monotonic() + _SECONDS / len(SUBTASKS)
    while time.monotonic() < deadline:
        longest = generator.choice([10, CONTEST_SIDE])
        n, m = subtask.rows or generator.randint(1, longest), generator.randint(1, longest)
        if subtask.rationed:
            n = m = n + n % 2
            blocks = generator.sample(subtask.complete(n, m, ()), n * m)
        else:
            blocks = generator.choices(subtask.blocks, k=n * m)
        numbers = np.array(list(map(BLOCKS.index, blocks)))
        if isinstance(judge.survey(n, m, numbers), Attack):
            return True
    return False


def detection() -> None:
    def rows() -> Iterator[Sequence[object]]:
        totals = [0, 0, 0]
        for path in sorted((ROOT / "examples/solutions").glob("[pw]*")):
            won = re.findall(r"Wins subtasks:(.*)", path.read_text())[0]
            lost = [number for number in SUBTASKS if str(number) not in won]
            with Pool[Outcome]() as pool:
                grade([graded := Grade(str(path), Judge(CONTEST_SECONDS, False))], (), 4 * _SECONDS, pool)
            by_grade = graded.lost
            with HostedAutomaton(read_source(str(path))) as hosted:
                by_chance = [number for number in lost if random_testing(hosted, SUBTASKS[number])]
            found = lost, by_grade, by_chance
            totals = [total + len(numbers) for total, numbers in zip(totals, found, strict=True)]
            yield f"`{path.name}`", *(" ".join(map(str, numbers)) or "none" for numbers in found)
        yield "Total", *totals

    print_table(["Solution", "Subtasks that it loses", "Found by `grade`", "Found by random games"], rows())
