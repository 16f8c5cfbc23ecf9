"""`python -m verify grade`: a table of solutions by subtask."""

import hashlib
import json
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from game.console import Exit
from game.errors import InputError
from game.tiling.formats import format_input
from semantics.source import LANGUAGES, Language
from verify.cli import files
from verify.cli.folders import find_solutions, read_tests
from verify.engines.outcome import Outcome
from verify.engines.trials import CONTEST_SECONDS, Judge
from verify.processes.jobs import Pool
from verify.reports import grades as report
from verify.reports.grades_text import as_text
from verify.workflows import expectations
from verify.workflows.expectations import Comparison, Marks
from verify.workflows.grades import Grade, Mark, mark_of
from verify.workflows.grading import grade
from verify.workflows.selection import Chosen, choose_tests

_TABLE = "beats.csv"


def main(arguments: Namespace) -> Exit:
    folders = find_solutions(arguments.files)
    earlier = None if arguments.expect is None else expectations.read_earlier(arguments.expect)
    tests = [] if arguments.tests is None else read_tests(arguments.tests)
    out = None if arguments.out is None else _ready(arguments.out)
    grades = [
        Grade(file, _judge(file, folder, arguments.time_limit), arguments.define * _is_cpp(file))
        for file, folder in folders.items()
    ]
    with Pool[Outcome](arguments.memory) as pool:
        grade(grades, tests, arguments.timeout, pool)
        chosen = choose_tests(grades, arguments.timeout, pool) if out else []
    saved = {_save(out, each): each for each in chosen if out}
    if out:
        files.write(out / _TABLE, report.beats_csv(grades, saved))
    comparisons, absent = _compare(grades, folders, earlier)
    whole = report.Report(grades, comparisons, absent, len(tests), saved)
    if arguments.csv:
        print(report.as_csv(whole), end="")
    else:
        print(json.dumps(report.as_json(whole)) if arguments.json else as_text(whole, arguments.verbose))
    codes = {_exit_code(each, comparisons.get(each.file)) for each in grades}
    return next((code for code in (Exit.OUR_FAULT, Exit.BAD_INPUT, Exit.NO, Exit.UNDECIDED) if code in codes), Exit.YES)


def _is_cpp(file: str) -> bool:
    return LANGUAGES.get(Path(file).suffix.lower()) is Language.CPP


def _judge(file: str, folder: str | None, limit: float | None) -> Judge:
    """The contest's limit is for C++, so Python is held to one only when that is asked for."""
    return Judge(limit or CONTEST_SECONDS, _is_cpp(file) or limit is not None or folder in expectations.MAY_BE_SLOW)


def _compare(
    grades: Sequence[Grade], folders: Mapping[str, str | None], earlier: Mapping[str, Marks] | None
) -> tuple[dict[str, Comparison], list[str]]:
    """Also the files that only the earlier run has."""
    grades = [each for each in grades if not each.fault]
    if earlier is None:
        laid_out = ((each, folder) for each in grades if (folder := folders[each.file]))
        return {each.file: expectations.against_folder(each, folder) for each, folder in laid_out}, []
    pairs = expectations.pair_up(list(folders), earlier)
    before = {file: earlier[name] for file, name in pairs.items()}
    comparisons = {each.file: expectations.against_earlier(each, before.get(each.file)) for each in grades}
    return comparisons, [name for name in earlier if name not in pairs.values()]


def _exit_code(each: Grade, comparison: Comparison | None) -> Exit:
    is_cut_short = Mark.UNDECIDED in map(mark_of, each.cells.values())
    if each.fault:
        return Exit.OUR_FAULT
    if comparison is None:
        is_wrong = each.lost or each.undefined
        return Exit.BAD_INPUT if each.error else Exit.NO if is_wrong else Exit.UNDECIDED if is_cut_short else Exit.YES
    if is_cut_short:
        return Exit.UNDECIDED
    return Exit.YES if not comparison.differences else Exit.BAD_INPUT if each.error else Exit.NO


def _ready(name: str) -> Path:
    table = files.make_folder(name) / _TABLE
    if table.exists() and not (table.is_file() and table.read_bytes().startswith(f'"{report.BEATS_TITLE}"'.encode())):
        raise InputError(f"will not replace {table}, which is not a table of ours")
    return table.parent


def _save(folder: Path, chosen: Chosen) -> str:
    """The name ends in a hash of the contents, so it never replaces a different test."""
    text = format_input(*chosen.test)
    mark = hashlib.sha256(text.encode()).hexdigest()[:8]
    path = folder / f"subtask{'-'.join(map(str, chosen.subtasks))}_{chosen.test.n}x{chosen.test.m}_{mark}.in"
    files.write(path, text)
    return str(path)
