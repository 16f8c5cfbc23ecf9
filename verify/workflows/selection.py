"""Picks each subtask's tests: its extreme boards, and a few that beat every solution known to lose it."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from game.progress import Progress
from game.text import printable
from game.tiling.attack import Attack
from game.tiling.subtasks import CONTEST_SIDE, SUBTASKS
from verify.engines.outcome import Outcome, Trial
from verify.engines.trials import input_of, random_game, subtasks_of
from verify.processes.jobs import Ended, Pool
from verify.workflows.agenda import Agenda, Share, Step
from verify.workflows.grades import Grade, Mark, mark_of
from verify.workflows.grading import playing

_RANDOM_SIDES = 4, 8, 16
"""The smallest lost game of one solution seldom beats another, but a random game beats many."""
_EXTREMES = list(product((1, CONTEST_SIDE), repeat=2))
"""The smallest board, the two thinnest and the largest."""


class Chosen(NamedTuple):
    test: Attack
    subtasks: list[int]
    """Those whose set it is in."""
    beats: list[str]


def choose_tests(grades: Sequence[Grade], seconds: float, pool: Pool[Outcome]) -> list[Chosen]:
    """It tries each solution on the others' lost games, for up to so many seconds, and may find it new losses."""
    found = _shown(grades)
    made = {random_game(number, side, side) for number in SUBTASKS for side in _RANDOM_SIDES} if found else set()
    extremes = {number: {random_game(number, *board) for board in _EXTREMES} for number in SUBTASKS}
    candidates = sorted(found.union(made, *extremes.values()), key=_size)
    agenda = Agenda(pool)
    for each in grades:
        unsafe = {number for number, cell in each.cells.items() if mark_of(cell) is not Mark.PROVED}
        tests = [test for test in candidates if unsafe.intersection(subtasks_of(test))]
        if tests:
            work = playing(partial(_try, each, tests, seconds / 2))
            agenda.put_last(
                Step(
                    f"{printable(each.file)}, the others' tests", work, seconds, Share(seconds), partial(_record, each)
                )
            )
    agenda.work_through()
    chosen = _killers(grades, found | made | _shown(grades))
    for number, tests_of_subtask in extremes.items():
        for test in sorted(tests_of_subtask, key=_size):
            chosen.setdefault(test, set()).add(number)
    beaten = {each.file: each.beaten_by for each in grades}
    return [
        Chosen(test, sorted(numbers), [file for file in beaten if test in beaten[file]])
        for test, numbers in chosen.items()
    ]


def _size(test: Attack) -> tuple[int, Attack]:
    return len(test.opening), test


def _shown(grades: Sequence[Grade]) -> set[Attack]:
    return {input_of(cell.game) for each in grades for cell in each.cells.values() if cell.game}


def _try(grade: Grade, tests: Sequence[Attack], seconds: float, progress: Progress) -> Iterator[Trial]:
    assert grade.source
    known, started = grade.beaten_by, time.monotonic()
    for done, test in enumerate(tests):
        progress(done / len(tests), f"to test {done + 1} of {len(tests)}")
        if test not in known and time.monotonic() - started < seconds:
            yield grade.judge.trial(grade.source, test, patience=grade.judge.seconds)


def _record(grade: Grade, ended: Ended[Outcome]) -> None:
    grade.failed_with(ended.result)
    grade.trials += ended.result.trials if isinstance(ended.result, Outcome) else ()


def _killers(grades: Sequence[Grade], candidates: set[Attack]) -> dict[Attack, set[int]]:
    """With their subtasks. They are picked greedily, and a tie goes to a test that another subtask has."""
    beats: dict[Attack, list[str]] = {}
    for each in grades:
        for test in each.beaten_by & candidates:
            beats.setdefault(test, []).append(each.file)
    holders = {test: subtasks_of(test) for test in beats}
    chosen: dict[Attack, set[int]] = {}
    for number in SUBTASKS:
        tests = sorted((test for test in beats if number in holders[test]), key=_size)
        unbeaten, picks = {each.file for each in grades if number in each.lost}, list[Attack]()
        while unbeaten:
            picks.append(max(tests, key=lambda test: (len(unbeaten.intersection(beats[test])), test in chosen)))
            unbeaten -= set(beats[picks[-1]])
        for test in list(picks):
            if set(beats[test]) <= {file for other in picks if other != test for file in beats[other]}:
                picks.remove(test)
            else:
                chosen.setdefault(test, set()).add(number)
    return chosen
