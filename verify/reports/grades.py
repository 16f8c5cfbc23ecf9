"""Grades as a table with details, and as JSON."""

from collections.abc import Mapping, Sequence
from io import StringIO
from typing import Any

from game.tiling.subtasks import SUBTASKS
from verify.reports.lost_game import LostGame
from verify.workflows.grading import GAME_SECONDS, Grade, Mark, mark_of

Saved = Mapping[tuple[str, int], str]
"""Where the lost game of a file and a subtask was written."""

_LONGEST_GAME_SHOWN = 24


def grades_json(grades: Sequence[Grade], saved: Saved) -> dict[str, Any]:
    return {"solutions": [_json(each, saved) for each in grades]}


def grades_text(grades: Sequence[Grade], saved: Saved) -> str:
    return "\n\n".join([_table(grades), *(_details(each, saved) for each in grades)])


def _json(each: Grade, saved: Saved) -> dict[str, Any]:
    subtasks = [
        {
            "subtask": number,
            "verdict": mark_of(cell),
            "detail": cell.detail,
            "counterexample": cell.game and LostGame(cell.game, SUBTASKS[number]).json(),
            "saved": saved.get((each.file, number)),
        }
        for number, cell in each.cells.items()
    ]
    slow = each.slow_game and {"seconds": round(each.slow_game[0], 2), "board": each.slow_game[1]}
    return {"file": each.file, "score": each.score, "error": each.error, "slow_game": slow, "subtasks": subtasks}


def _table(grades: Sequence[Grade]) -> str:
    from rich.console import Console
    from rich.table import Table

    subtasks = [f"{number} ({subtask.points})" for number, subtask in SUBTASKS.items()]
    table = Table("Solution", *subtasks, "Points", box=None, pad_edge=False)
    for each in grades:
        marks = [mark_of(cell).replace("-", " ") for cell in each.cells.values()] or ["error"] * len(SUBTASKS)
        table.add_row(each.file, *marks, f"at most {each.score}" + ", slow" * bool(each.slow_game))
    # A row stays on one line, and a file's name stays text.
    Console(file=(text := StringIO()), width=10_000, markup=False, emoji=False, color_system=None).print(table)
    return "\n".join(map(str.rstrip, text.getvalue().splitlines()))


def _details(each: Grade, saved: Saved) -> str:
    lines = [each.file, *([f"  error: {each.error}"] if each.error else [])]
    for number, cell in each.cells.items():
        lines.append(
            f"  subtask {number}: {'' if mark_of(cell) is Mark.NO_LOSS_FOUND else f'{cell.verdict}: '}{cell.detail}"
        )
        if cell.game:
            lines.append(f"    {LostGame(cell.game, SUBTASKS[number]).explanation()}")
        if cell.game and len(cell.game.blocks) <= _LONGEST_GAME_SHOWN:
            lines.append(f"    blocks: {' '.join(map(str, cell.game.blocks))}")
        if (each.file, number) in saved:
            lines.append(f"    saved as {saved[each.file, number]}")
    if each.slow_game:
        seconds, (n, m) = each.slow_game
        lines.append(f"  slow: a game on {n} x {m} took at least {seconds:.1f} s here; the limit is {GAME_SECONDS} s")
    return "\n".join(lines)
