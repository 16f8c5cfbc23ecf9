"""`python -m verify grade`: a table of solutions by subtask."""

import hashlib
import json
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from game.tiling.formats import format_input
from game.tiling.rules import Game
from game.tiling.subtasks import SUBTASKS
from verify.cli import files
from verify.reports.lost_game import LostGame
from verify.workflows.grading import GAME_SECONDS, Grade, cell_verdict, grade

_LONGEST_GAME_SHOWN = 24


def main(arguments: Namespace) -> int:
    folder = None if arguments.out is None else files.make_folder(arguments.out)
    grades = grade(arguments.files, arguments.timeout, arguments.memory)
    saved = {
        (each.file, number): _save(folder, each.file, number, cell.game)
        for each in grades
        for number, cell in each.cells.items()
        if folder and cell.game
    }
    if arguments.json:
        print(json.dumps({"solutions": [_json(each, saved) for each in grades]}))
    else:
        print("\n\n".join([_table(grades), *(_details(each, saved) for each in grades)]))
    verdicts = {cell_verdict(cell) for each in grades for cell in each.cells.values()}
    return (
        2 if any(each.error for each in grades) else 1 if "refuted" in verdicts else 3 if "undecided" in verdicts else 0
    )


def _save(folder: Path, file: str, subtask: int, game: Game) -> str:
    """The name ends in a hash of the contents, so it never replaces a different test."""
    text = format_input(game.n, game.m, game.blocks)
    mark = hashlib.sha256(text.encode()).hexdigest()[:8]
    path = folder / f"{Path(file).stem[:100]}-subtask{subtask}-{game.n}x{game.m}-{mark}.in"
    files.write(path, text)
    return str(path)


def _json(each: Grade, saved: dict[tuple[str, int], str]) -> dict[str, Any]:
    subtasks = [
        {
            "subtask": number,
            "verdict": cell_verdict(cell),
            "detail": cell.detail,
            "counterexample": cell.game and LostGame(cell.game, SUBTASKS[number]).json(),
            "saved": saved.get((each.file, number)),
        }
        for number, cell in each.cells.items()
    ]
    slow = each.slow_game and {"seconds": round(each.slow_game[0], 2), "board": each.slow_game[1]}
    return {"file": each.file, "score": each.score, "error": each.error, "slow_game": slow, "subtasks": subtasks}


def _table(grades: Sequence[Grade]) -> str:
    rows = [["Solution", *(f"{number} ({subtask.points})" for number, subtask in SUBTASKS.items()), "Points"]]
    for each in grades:
        cells = [cell_verdict(cell).replace("-", " ") for cell in each.cells.values()] or ["error"] * len(SUBTASKS)
        rows.append([each.file, *cells, f"at most {each.score}" + ", slow" * bool(each.slow_game)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _details(each: Grade, saved: dict[tuple[str, int], str]) -> str:
    lines = [each.file, *([f"  error: {each.error}"] if each.error else [])]
    for number, cell in each.cells.items():
        lines.append(
            f"  subtask {number}: {'' if cell_verdict(cell) == 'no-loss-found' else f'{cell.verdict}: '}{cell.detail}"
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
