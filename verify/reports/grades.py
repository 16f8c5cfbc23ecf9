"""Grades for programs, as JSON and as CSV."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from game.tiling.subtasks import SUBTASKS
from verify.engines.outcome import Trial
from verify.engines.trials import subtasks_of
from verify.reports.lost_game import LostGame
from verify.reports.undefined import undefined_json
from verify.telling.story import Teller
from verify.workflows.expectations import Comparison
from verify.workflows.grades import Grade, mark_of
from verify.workflows.selection import Chosen

BEATS_TITLE = "Subtasks in which the test beats"


class Report(NamedTuple):
    grades: Sequence[Grade]
    comparisons: Mapping[str, Comparison]
    """For each file of which something is expected."""
    absent: Sequence[str]
    given_tests: int
    saved: Mapping[str, Chosen]

    def test_for(self, each: Grade, number: int) -> str | None:
        return next(
            (path for path, one in self.saved.items() if number in one.subtasks and each.file in one.beats), None
        )


def as_json(report: Report) -> dict[str, Any]:
    tests = [{"file": path, "subtasks": each.subtasks, "beats": each.beats} for path, each in report.saved.items()]
    return {"solutions": [_json(each, report) for each in report.grades], "test_set": tests}


def as_csv(report: Report) -> str:
    def row(each: Grade) -> list[object]:
        comparison, slow = report.comparisons.get(each.file), each.slow_game
        verdict = "" if comparison is None else "; ".join(comparison.differences) or "yes"
        seconds = round(slow.seconds, 2) if slow else ""
        return [
            each.file,
            *marks(each),
            "" if each.fault else each.score,
            seconds,
            verdict,
            numbers(each.let_through or ()),
            each.error or each.fault or "",
            str(each.undefined or ""),
            each.caveat or "",
        ]

    titles = (
        "file",
        *(f"subtask {number}" for number in SUBTASKS),
        "points",
        "slow",
        "as expected",
        "let through",
        "error",
        "undefined behaviour",
        "caveat",
    )
    return _csv([titles, *map(row, report.grades)])


def beats_csv(grades: Sequence[Grade], saved: Mapping[str, Chosen]) -> str:
    return _csv([[BEATS_TITLE, *(Path(path).name for path in saved)], *beats(grades, saved)])


def _json(each: Grade, report: Report) -> dict[str, Any]:
    subtasks = [
        {
            "subtask": number,
            "verdict": mark_of(cell),
            "detail": cell.detail,
            "counterexample": cell.game and lost_game(each, number).json(),
            "why_open": (obstacle := each.obstacle(number)) and obstacle.detail,
            "saved": report.test_for(each, number),
        }
        for number, cell in each.cells.items()
    ]
    slow, comparison = each.slow_game, report.comparisons.get(each.file)
    return {
        "file": each.file,
        "score": None if each.fault else each.score,
        "error": each.error,
        "fault": each.fault,
        "undefined": undefined_json(each.undefined, SUBTASKS[max(SUBTASKS)]),
        "caveat": each.caveat,
        "slow_game": slow and _slow_json(slow),
        "differences": comparison and comparison.differences,
        "let_through": each.let_through,
        "subtasks": subtasks,
    }


def _slow_json(slow: Trial) -> dict[str, Any]:
    return {"seconds": round(slow.seconds, 2), "board": (slow.game.n, slow.game.m), "ended": not slow.is_cut_short}


def lost_game(each: Grade, number: int) -> LostGame:
    game = each.cells[number].game
    assert game
    return LostGame(game, SUBTASKS[number], Teller(each.source, lambda: each.translation) if each.source else None)


def marks(each: Grade) -> list[str]:
    return [str(mark_of(cell)) for cell in each.cells.values()] or ["fault" if each.fault else "error"] * len(SUBTASKS)


def numbers(subtasks: Iterable[int]) -> str:
    return " ".join(map(str, subtasks))


def beats(grades: Sequence[Grade], saved: Mapping[str, Chosen]) -> Iterator[list[str]]:
    for each in (each for each in grades if each.lost):
        yield [
            each.file,
            *(numbers(subtasks_of(one.test)) if each.file in one.beats else "" for one in saved.values()),
        ]


def _csv(rows: Iterable[Sequence[object]]) -> str:
    def inert(cell: object) -> object:
        """A spreadsheet would run it as a formula, but for the apostrophe."""
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@") else cell

    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(inert, row) for row in rows)
    return text.getvalue().encode(errors="backslashreplace").decode()
