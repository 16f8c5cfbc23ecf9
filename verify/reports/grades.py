"""Grades as a table with details, as JSON, and as CSV."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from game.text import printable
from game.tiling.subtasks import SUBTASKS
from verify.engines.trials import subtasks_of
from verify.reports.lost_game import LostGame
from verify.reports.undefined import undefined_json, undefined_text
from verify.workflows.expectations import Comparison
from verify.workflows.grades import Grade, Mark, mark_of
from verify.workflows.selection import Chosen

BEATS_TITLE = "Subtasks in which the test beats"
_LONGEST_GAME_SHOWN = 24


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


def as_text(report: Report) -> str:
    rows = ([each.file, *(mark.replace("-", " ") for mark in _marks(each)), _points(each)] for each in report.grades)
    table = _table(["Solution", *(f"{number} ({each.points})" for number, each in SUBTASKS.items()), "Points"], rows)
    details = (_as_lines(_details(each, report)) for each in report.grades)
    summaries = (_as_lines(lines(report)) for lines in (_test_set, _let_through, _differences))
    return "\n\n".join([table, *details, *filter(None, summaries)])


def _as_lines(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines))


def as_csv(report: Report) -> str:
    def row(each: Grade) -> list[object]:
        comparison, slow = report.comparisons.get(each.file), each.slow_game
        verdict = "" if comparison is None else "; ".join(comparison.differences) or "yes"
        seconds = round(slow.seconds, 2) if slow else ""
        return [
            each.file,
            *_marks(each),
            "" if each.fault else each.score,
            seconds,
            verdict,
            _numbers(each.let_through or ()),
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
    return _csv([[BEATS_TITLE, *(Path(path).name for path in saved)], *_beats(grades, saved)])


def _json(each: Grade, report: Report) -> dict[str, Any]:
    subtasks = [
        {
            "subtask": number,
            "verdict": mark_of(cell),
            "detail": cell.detail,
            "counterexample": cell.game and LostGame(cell.game, SUBTASKS[number]).json(),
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
        "slow_game": slow and {"seconds": round(slow.seconds, 2), "board": (slow.game.n, slow.game.m)},
        "differences": comparison and comparison.differences,
        "let_through": each.let_through,
        "subtasks": subtasks,
    }


def _marks(each: Grade) -> list[str]:
    return [str(mark_of(cell)) for cell in each.cells.values()] or ["fault" if each.fault else "error"] * len(SUBTASKS)


def _points(each: Grade) -> str:
    if each.fault:
        return "unknown"
    undefined = (
        f", undefined behaviour{f' at line {found.line}' * bool(found.line)}" if (found := each.undefined) else ""
    )
    is_exact = not (each.caveat and each.score) and all(
        mark_of(cell) in (Mark.PROVED, Mark.REFUTED) for cell in each.cells.values()
    )
    return "at most " * (not is_exact) + str(each.score) + ", slow" * bool(each.slow_game) + undefined


def _numbers(subtasks: Iterable[int]) -> str:
    return " ".join(map(str, subtasks))


def _details(each: Grade, report: Report) -> Iterator[str]:
    yield each.file
    if each.fault:
        yield from _indented(f"{each.fault}\nThis is a fault in charos-verify, and no verdict.", each.file)
    elif each.error:
        yield from _indented(f"error: {each.error}", each.file)
    if each.undefined:
        yield from _indented(undefined_text(each.undefined), each.file)
    for number, cell in each.cells.items():
        mark = mark_of(cell)
        yield f"  subtask {number}: {'' if mark is Mark.NO_LOSS_FOUND else f'{mark}: '}{cell.detail}"
        if mark is Mark.UNDECIDED and cell.next_step:
            yield f"    Next step: {cell.next_step}"
        if cell.game:
            yield f"    {LostGame(cell.game, SUBTASKS[number]).explanation()}"
        if cell.game and len(cell.game.blocks) <= _LONGEST_GAME_SHOWN:
            yield f"    blocks: {' '.join(map(str, cell.game.blocks))}"
        if path := report.test_for(each, number):
            yield f"    beaten by {path}"
    if slow := each.slow_game:
        took = f"a game on {slow.game.n} x {slow.game.m} took at least {slow.seconds:.2f} s here"
        yield f"  slow: {took}; the limit is {each.judge.seconds:g} s"
    if each.caveat:
        yield f"  The judge may not build it: {each.caveat}."
    if each.lost and each.source and each.source.macro_hint:
        yield f"  {each.source.macro_hint}"


def _indented(text: str, file: str) -> list[str]:
    return [f"  {line}" for line in text.replace(file, printable(file)).expandtabs().split("\n")]


def _beats(grades: Sequence[Grade], saved: Mapping[str, Chosen]) -> Iterator[list[str]]:
    for each in (each for each in grades if each.lost):
        yield [
            each.file,
            *(_numbers(subtasks_of(one.test)) if each.file in one.beats else "" for one in saved.values()),
        ]


def _test_set(report: Report) -> Iterator[str]:
    if report.saved:
        yield "The test set:"
        yield from (f"  T{k}  {path}" for k, path in enumerate(report.saved, 1))
        yield ""
        titles = [BEATS_TITLE, *(f"T{k + 1}" for k in range(len(report.saved)))]
        yield from _table(titles, _beats(report.grades, report.saved)).split("\n")


def _let_through(report: Report) -> Iterator[str]:
    if not report.given_tests:
        return
    lines = []
    for each in report.grades:
        if missed := each.let_through:
            points = sum(SUBTASKS[number].points for number in missed)
            lines.append(f"  {each.file} in subtask{'s' * (len(missed) > 1)} {_numbers(missed)}, for {points} points")
        elif missed is None and each.lost:
            lines.append(f"  perhaps {each.file}, on which they could not be run to the end")
    tests = f"The {report.given_tests} given tests let" if report.given_tests > 1 else "The given test lets"
    yield from [f"{tests} through:", *lines] if lines else [f"{tests} no solution through that is known to be wrong."]


def _differences(report: Report) -> Iterator[str]:
    if not report.comparisons:
        return
    remarks = [f"  {file}: {line}" for file, each in report.comparisons.items() for line in each.remarks]
    remarks += [f"  {file}: only the earlier run has it" for file in report.absent]
    yield from ["Other changes:", *remarks] if remarks else []
    which = "from those folders " * (len(report.comparisons) < len(report.grades))
    differences = [f"  {file}: {line}" for file, each in report.comparisons.items() for line in each.differences]
    yield from ["Not as expected:", *differences] if differences else [f"Every solution {which}does as expected."]


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    from rich.console import Console
    from rich.table import Table

    table = Table(*titles, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(printable, row))
    # A row stays on one line, and a file's name stays text.
    Console(file=(text := StringIO()), width=10_000, markup=False, emoji=False, color_system=None).print(table)
    return "\n".join(map(str.rstrip, text.getvalue().splitlines()))


def _csv(rows: Iterable[Sequence[object]]) -> str:
    def inert(cell: object) -> object:
        """A spreadsheet would run it as a formula, but for the apostrophe."""
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@") else cell

    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(inert, row) for row in rows)
    return text.getvalue().encode(errors="backslashreplace").decode()
