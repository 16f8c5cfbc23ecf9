import re
import shutil
from pathlib import Path

import pytest

from game.claims import Verdict
from game.errors import OurFault
from game.progress import silent
from game.tiling.formats import parse_input
from game.tiling.rules import referee
from game.tiling.subtasks import SUBTASKS
from strategy.run.blame import judged_game
from strategy.source import read_source
from tests.support import EXAMPLES, blocks, command_json, edited, engine, run_here, task
from tests.support.losers import LOSERS
from verify.engines.hunting import barchin
from verify.engines.outcome import Outcome
from verify.workflows.grading import _with_shared_losses

SOLUTIONS = [
    path
    for path in sorted((EXAMPLES / "solutions").iterdir())
    if path.is_file() and (path.suffix == ".py" or shutil.which("g++"))
]


def lost_subtasks(path):
    return sorted(
        SUBTASKS.keys() - set(map(int, re.findall(r"\d", re.search(r"Wins subtasks:.*", path.read_text())[0])))
    )


@pytest.mark.slow
@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.name)
def test_each_example_is_what_it_says(path):
    source = read_source(str(path))
    for number in lost_subtasks(path)[:-1] or lost_subtasks(path):  # The last holds the games of all the others.
        game = barchin(task(source, up_to=100, subtask=number), 60, [], silent).game
        assert SUBTASKS[number].holds_game(game.n, game.m, game.blocks)
    if not lost_subtasks(path):
        assert engine("exhaustive")(task(source, 2, 3), silent).verdict is Verdict.PROVED


def test_the_table_the_score_and_the_saved_games(save, tmp_path):
    files = [
        EXAMPLES / "solutions/partial_one_axis.py",
        save("def (", "broken.py"),
        "missing.cpp",
        EXAMPLES / "columns.py",
    ]
    code, report = command_json("grade", *files, "--timeout", 6, "--out", tmp_path / "tests")
    partial, broken, missing, right = report["solutions"]
    assert code == 2 and "line 1" in broken["error"] and "No such file" in missing["error"]
    assert [each["verdict"] for each in right["subtasks"]] == ["proved"] * 5
    assert [each["verdict"] == "refuted" for each in partial["subtasks"]] == [False, True, False, True, True]
    assert (partial["score"], right["score"]) == (16, 100)
    assert [partial["subtasks"][k]["verdict"] for k in (0, 2)] == ["proved", "proved"]
    for each in partial["subtasks"]:
        if each["saved"]:
            game = parse_input(Path(each["saved"]).read_text())
            assert SUBTASKS[each["subtask"]].holds_game(*game)
            assert judged_game(read_source(partial["file"]), *game).loss
    assert len(list((tmp_path / "tests").iterdir())) == 3


def test_exit_codes_and_text(save):
    assert run_here("grade", EXAMPLES / "columns.py")[0] == 0
    code, text = run_here("grade", save(LOSERS["odd slot"]), "--timeout", 5)
    assert (code, "at most 0" in text) == (1, True)


def test_a_slow_game_is_flagged_and_is_no_loss(save, monkeypatch):
    monkeypatch.setattr("verify.workflows.grading.GAME_SECONDS", 0)
    code, text = run_here("grade", save(edited("def init(", "HALF = 0.5\ndef init(")), "--timeout", 2.5)
    assert (code, "at most 100, slow" in text) == (0, True), text


def test_a_loss_counts_in_each_subtask_that_holds_it():
    game = referee(2, 2, blocks("0001 0000 0000 0000"), [(1, 1)])
    cells = _with_shared_losses({5: Outcome(Verdict.REFUTED, "", game)})
    assert [number for number, cell in cells.items() if cell.game] == [1, 3, 4, 5]
    assert SUBTASKS[1].holds_game(2, 2, cells[1].game.blocks)
    with pytest.raises(OurFault):
        _with_shared_losses({5: Outcome(Verdict.REFUTED, "", game), 3: Outcome(Verdict.PROVED, "")})
