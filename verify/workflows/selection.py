"""Picks, for each subtask, a few tests that between them beat every solution known to lose it."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from game.progress import Progress
from game.text import printable
from game.tiling.attack import Attack
from game.tiling.subtasks import SUBTASKS
from verify.engines.outcome import Outcome, Trial
from verify.engines.trials import input_of, random_game, subtasks_of
from verify.processes.jobs import Ended, Pool
from verify.workflows.agenda import Agenda, Share, Step
from verify.workflows.grades import Grade, Mark, mark_of
from verify.workflows.grading import playing

_RANDOM_SIDES = 4, 8, 16
"""The smallest lost game of one solution seldom beats another, but a random game beats many."""


class Chosen(NamedTuple):
    test: Attack
    subtasks: list[int]
    """Those whose set it is in."""
    beats: list[str]


def choose_tests(grades: Sequence[Grade], seconds: float, pool: Pool[Outcome]) -> list[Chosen]:
    """It tries each solution on the others' lost games, for up to so many seconds, and may find it new losses."""
    found = _shown(grades)
    made = {random_game(number, side) for number, side in product(SUBTASKS, _RANDOM_SIDES)} if found else set()
    candidates = sorted(found | made, key=lambda test: (len(test.opening), test))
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
    return _cover(grades, {*candidates, *_shown(grades)})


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


def _cover(grades: Sequence[Grade], candidates: set[Attack]) -> list[Chosen]:
    """Greedily, and with a test that another subtask has already where that is no worse."""
    beats: dict[Attack, list[str]] = {}
    for each in grades:
        for test in each.beaten_by & candidates:
            beats.setdefault(test, []).append(each.file)
    holders = {test: subtasks_of(test) for test in beats}
    chosen: dict[Attack, list[int]] = {}
    for number in SUBTASKS:
        tests = sorted((test for test in beats if number in holders[test]), key=lambda test: (len(test.opening), test))
        unbeaten, picks = {each.file for each in grades if number in each.lost}, list[Attack]()
        while unbeaten:
            picks.append(max(tests, key=lambda test: (len(unbeaten.intersection(beats[test])), test in chosen)))
            unbeaten -= set(beats[picks[-1]])
        for test in list(picks):
            if set(beats[test]) <= {file for other in picks if other != test for file in beats[other]}:
                picks.remove(test)
            else:
                chosen.setdefault(test, []).append(number)
    return [Chosen(test, subtasks, beats[test]) for test, subtasks in chosen.items()]
