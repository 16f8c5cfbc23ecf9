"""What is expected of a solution, by the folder that it is in or by an earlier run, and how it differs from that."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.errors import InputError
from game.text import read_text
from game.tiling.rules import Cause
from game.tiling.subtasks import SUBTASKS
from verify.workflows.grades import Grade, Mark, mark_of

ACCEPTED, PARTIAL = "accepted", "partially_accepted"
_WRONG, _CRASH, _SLOW = {Cause.MOVE, Cause.OUTPUT}, {Cause.CRASH, Cause.MEMORY}, {Cause.TIME}


class _Failing(NamedTuple):
    required: set[Cause]
    """Some game must be lost by one of these."""
    barred: set[Cause]


_FAILURES = {
    "wrong_answer": _Failing(_WRONG, barred=_CRASH | _SLOW),
    "time_limit_exceeded": _Failing(_SLOW, barred=_CRASH),
    "run_time_error": _Failing(_CRASH, barred=set()),
    "brute_force": _Failing(_SLOW | _CRASH, barred=_WRONG),
    "rejected": _Failing(set(Cause), barred=set()),
}
FOLDERS = ACCEPTED, PARTIAL, *_FAILURES
"""Those of Kattis's problem package format."""
MAY_BE_SLOW = [folder for folder, failing in _FAILURES.items() if Cause.TIME in failing.required]

Marks = dict[int, Mark]
"""Empty for a file that was broken."""


class Comparison(NamedTuple):
    differences: list[str]
    remarks: list[str]
    """Changes that neither cost or gain points, nor lose a proof."""


def against_folder(grade: Grade, folder: str) -> Comparison:
    lost, causes = grade.lost, " and ".join(sorted(grade.causes))
    found = f"it loses subtask{'s' * (len(lost) > 1)} {', '.join(map(str, lost))}, by {causes}"
    if folder in _FAILURES:
        required, barred = _FAILURES[folder]
        is_met = bool(grade.causes & required) and not grade.causes & barred
    else:
        is_met = not lost if folder == ACCEPTED else 0 < len(lost) < len(SUBTASKS)
    if folder == ACCEPTED and (finding := grade.undefined) and not lost:
        is_met, found = False, f"it has undefined behaviour: {finding}"
    elif not lost:
        found = "no loss was found" + " (it is slow, but not far past the limit)" * bool(grade.slow_game)
    return Comparison(
        [] if is_met and not grade.error else [f"it is in {folder}/, but {'it is broken' if grade.error else found}"],
        [],
    )


def against_earlier(grade: Grade, before: Marks | None) -> Comparison:
    now = {number: mark_of(cell) for number, cell in grade.cells.items()}
    if before is None:
        return Comparison(["the earlier run does not have it"], [])
    if not (before and now):
        return Comparison(
            ["it was broken, and is not now" if now else "it is broken, and was not"] * (before != now), []
        )
    comparison = Comparison([], [])
    for number in (number for number in SUBTASKS if before[number] is not now[number]):
        is_different = Mark.REFUTED in (before[number], now[number]) or before[number] is Mark.PROVED
        lines = comparison.differences if is_different else comparison.remarks
        lines.append(f"subtask {number} was {before[number]}, and is now {now[number]}".replace("-", " "))
    return comparison


def read_earlier(path: str) -> dict[str, Marks]:
    text = read_text(path)
    try:
        earlier = {
            os.path.normpath(each["file"]): {cell["subtask"]: Mark(cell["verdict"]) for cell in each["subtasks"]}
            for each in json.loads(text)["solutions"]
        }
        if all(not marks or marks.keys() == SUBTASKS.keys() for marks in earlier.values()):
            return earlier
        reason = "a solution lacks some subtasks"
    except json.JSONDecodeError as error:
        reason = f"line {error.lineno}: {error.msg}"
    except KeyError as error:
        reason = f"{error} is missing"
    except (ValueError, TypeError, RecursionError) as error:
        reason = str(error)[:80]
    raise InputError(f"{path} is not the output of `grade --json`: {reason}")


def pair_up(files: Sequence[str], earlier: Mapping[str, Marks]) -> dict[str, str]:
    """Each file's name in the earlier run: the same path, or else the only one that shares as much of its end."""

    def end(name: str, parts: int | None) -> tuple[str, ...]:
        return tuple(os.path.normpath(name).split(os.sep)[-parts if parts else 0 :])

    pairs: dict[str, str] = {}
    for parts in None, 4, 3, 2, 1:
        sides: dict[tuple[str, ...], tuple[list[str], list[str]]] = {}
        taken = set(pairs.values())
        for side, names in enumerate(([x for x in files if x not in pairs], [x for x in earlier if x not in taken])):
            for name in names:
                sides.setdefault(end(name, parts), ([], []))[side].append(name)
        pairs |= {now[0]: before[0] for now, before in sides.values() if len(now) == len(before) == 1}
    return pairs
