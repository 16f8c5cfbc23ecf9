"""Grades for people: the table, what needs action, and a line on each solution that is not proved."""

from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from pathlib import Path

from game.text import printable
from game.tiling.subtasks import SUBTASKS
from verify.reports.grades import BEATS_TITLE, Report, beats, lost_game, marks, numbers
from verify.reports.undefined import undefined_text
from verify.workflows.grades import Grade, Mark, mark_of

_LONGEST_GAME_SHOWN = 24


def as_text(report: Report, is_verbose: bool) -> str:
    rows = ([each.file, *(mark.replace("-", " ") for mark in marks(each)), _points(each)] for each in report.grades)
    titles = ["Solution", *(f"{number} ({each.points})" for number, each in SUBTASKS.items()), "Points"]
    paragraphs = [_table(titles, rows), _differences(report), *map(_trouble, report.grades), _let_through(report)]
    if is_verbose:
        paragraphs += [*(_details(each, report) for each in report.grades), _who_beats_whom(report)]
    else:
        paragraphs += [_summaries(report.grades), _test_set(report)]
    return "\n\n".join(filter(None, ("\n".join(map(printable, lines)) for lines in paragraphs)))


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


def _trouble(each: Grade) -> Iterator[str]:
    if each.fault:
        yield from _about(each, f"{each.fault}\nThis is a fault in charos-verify, and no verdict.")
    elif each.error:
        yield from _about(each, f"error: {each.error}")
    if each.undefined:
        yield from _about(each, undefined_text(each.undefined))


def _about(each: Grade, text: str) -> list[str]:
    return [f"{each.file}:", *_indented(text, each.file)]


def _summaries(grades: Sequence[Grade]) -> Iterator[str]:
    for each in grades:
        if sentences := [*_plainest_loss(each), *_why_open(each), *_remarks(each)]:
            yield f"{each.file}: {' '.join(sentences)}"


def _plainest_loss(each: Grade) -> Iterator[str]:
    if each.lost:
        number = max(each.lost)  # The last subtask holds the games of all the others.
        story = lost_game(each, number).story
        yield f"Lost {each.cells[number].detail}{f'; see line {story.line}' if story else ''}."


def _why_open(each: Grade) -> Iterator[str]:
    """Of the first subtask that is, which is the likeliest to be won."""
    open_ones = {number: obstacle for number in each.cells if (obstacle := each.obstacle(number))}
    for number, obstacle in list(open_ones.items())[:1]:
        first, *others = obstacle.detail.replace(each.file, printable(each.file)).split("\n")
        yield f"Subtask {number} is open: {first}{f' (and {len(others)} more)' * bool(others)}."
        if obstacle.next_step and mark_of(each.cells[number]) is Mark.UNDECIDED:
            yield obstacle.next_step


def _remarks(each: Grade) -> Iterator[str]:
    if slow := each.slow_game:
        took = f"took {'over ' * slow.is_cut_short}{slow.seconds:.2f} s here"
        yield f"It is slow: a game on {slow.game.n} x {slow.game.m} {took}, and the limit is {each.judge.seconds:g} s."
    if each.caveat:
        yield f"The judge may not build it: {each.caveat}."
    if each.lost and each.source and each.source.macro_hint:
        yield each.source.macro_hint


def _details(each: Grade, report: Report) -> Iterator[str]:
    yield from [each.file] if each.cells else []
    for number, cell in each.cells.items():
        mark, obstacle = mark_of(cell), each.obstacle(number)
        yield f"  subtask {number}: {'' if mark is Mark.NO_LOSS_FOUND else f'{mark}: '}{cell.detail}"
        if obstacle and mark is Mark.NO_LOSS_FOUND:
            yield from _indented(f"  Not proved: {obstacle.detail}", each.file)
        if obstacle and obstacle.next_step:
            yield f"    Next step: {obstacle.next_step}"
        if cell.game:
            lost = lost_game(each, number)
            yield f"    {lost.explanation()}" + (f" See line {lost.story.line}." if lost.story else "")
        if cell.game and len(cell.game.blocks) <= _LONGEST_GAME_SHOWN:
            yield f"    blocks: {' '.join(map(str, cell.game.blocks))}"
        if path := report.test_for(each, number):
            yield f"    beaten by {path}"
    yield from (f"  {remark}" for remark in _remarks(each))


def _indented(text: str, file: str) -> list[str]:
    return [f"  {line}" for line in text.replace(file, printable(file)).expandtabs().split("\n")]


def _test_set(report: Report) -> Iterator[str]:
    for path in list(report.saved)[:1]:
        yield f"Wrote {len(report.saved)} tests to {Path(path).parent}. Its beats.csv says which solutions each beats."


def _who_beats_whom(report: Report) -> Iterator[str]:
    if report.saved:
        yield "The test set:"
        yield from (f"  T{k}  {path}" for k, path in enumerate(report.saved, 1))
        yield ""
        titles = [BEATS_TITLE, *(f"T{k + 1}" for k in range(len(report.saved)))]
        yield from _table(titles, beats(report.grades, report.saved))


def _let_through(report: Report) -> Iterator[str]:
    if not report.given_tests:
        return
    lines = []
    for each in report.grades:
        if missed := each.let_through:
            points = sum(SUBTASKS[number].points for number in missed)
            lines.append(f"  {each.file} in subtask{'s' * (len(missed) > 1)} {numbers(missed)}, for {points} points")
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


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    from rich.console import Console
    from rich.table import Table

    table = Table(*titles, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(printable, row))
    # A row stays on one line, and a file's name stays text.
    Console(file=(text := StringIO()), width=10_000, markup=False, emoji=False, color_system=None).print(table)
    return [line.rstrip() for line in text.getvalue().splitlines()]
