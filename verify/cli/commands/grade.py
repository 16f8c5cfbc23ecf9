"""`python -m verify grade`: a table of solutions by subtask."""

import hashlib
import json
from argparse import Namespace
from pathlib import Path

from game.console import Exit
from game.tiling.formats import format_input
from game.tiling.rules import Game
from verify.cli import files
from verify.reports.grades import grades_json, grades_text
from verify.workflows.grading import Mark, grade, mark_of


def main(arguments: Namespace) -> Exit:
    folder = None if arguments.out is None else files.make_folder(arguments.out)
    grades = grade(arguments.files, arguments.timeout, arguments.memory)
    saved = {
        (each.file, number): _save(folder, each.file, number, cell.game)
        for each in grades
        for number, cell in each.cells.items()
        if folder and cell.game
    }
    print(json.dumps(grades_json(grades, saved)) if arguments.json else grades_text(grades, saved))
    if any(each.error for each in grades):
        return Exit.BAD_INPUT
    marks = {mark_of(cell) for each in grades for cell in each.cells.values()}
    return Exit.NO if Mark.REFUTED in marks else Exit.UNDECIDED if Mark.UNDECIDED in marks else Exit.YES


def _save(folder: Path, file: str, subtask: int, game: Game) -> str:
    """The name ends in a hash of the contents, so it never replaces a different test."""
    text = format_input(game.n, game.m, game.blocks)
    mark = hashlib.sha256(text.encode()).hexdigest()[:8]
    path = folder / f"{Path(file).stem[:100]}-subtask{subtask}-{game.n}x{game.m}-{mark}.in"
    files.write(path, text)
    return str(path)
