"""Folders, `--expect` and `--csv`. A solution's text here says how it is graded, so that none need be run."""

import csv
import json
import os

import pytest

from game.claims import Verdict
from game.errors import out_of_time
from game.text import read_parsed
from game.tiling.formats import parse_input
from game.tiling.rules import BLOCKS, Cause, Game, Loss
from game.tiling.subtasks import SUBTASKS
from tests.support import run_here
from verify.cli.folders import read_tests
from verify.engines.outcome import NOTHING_HUNTED, Outcome


@pytest.fixture(autouse=True)
def scripted(monkeypatch, tmp_path):
    def grade(grades, *rest):
        for each in grades:
            each.untimed = None
            what, *numbers = (tmp_path / each.file).read_text().split()
            each.error = "it does not build" if what == "BROKEN" else None
            each.findings = dict.fromkeys(SUBTASKS, Outcome(Verdict.PROVED, ""))
            if what == "CUT":
                each.findings = dict.fromkeys(SUBTASKS, Outcome.undecided(out_of_time(1)))
            if what == "HUNTED":
                hunted = Outcome(Verdict.UNDECIDED, "", covered=NOTHING_HUNTED._replace(games=1))
                each.findings = dict.fromkeys(SUBTASKS, hunted)
            for word in numbers:
                what, number = (word.split(":")[0], int(word[-1])) if ":" in word else (what, int(word))
                loss = Loss(3, "it lost", cause=Cause[what])
                game = Game(2, 2, SUBTASKS[number].complete(2, 2, [BLOCKS[-1]] * 2 * (number == 5)), (), loss)
                each.findings[number] = Outcome(Verdict.REFUTED, "", game)

    monkeypatch.setattr("verify.cli.commands.grade.grade", grade)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def put(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    return write


@pytest.mark.parametrize(
    ("folder", "text", "code"),
    [
        ("accepted", "RIGHT", 0),
        ("accepted", "MOVE 2 5", 1),
        ("accepted", "CUT", 3),
        ("accepted", "BROKEN", 2),
        ("partially_accepted", "CRASH 2 5", 0),
        ("partially_accepted", "RIGHT", 1),
        ("partially_accepted", "MOVE 1 2 3 4 5", 1),
        ("wrong_answer", "MOVE 2 5", 0),
        ("wrong_answer", "OUTPUT 2 5", 0),
        ("wrong_answer", "CRASH 2 5", 1),
        ("wrong_answer", "RIGHT", 1),
        ("run_time_error", "CRASH 2 5", 0),
        ("run_time_error", "MOVE 2 5", 1),
        ("time_limit_exceeded", "TIME 2 5", 0),
        ("time_limit_exceeded", "MOVE 2 5", 1),
        ("time_limit_exceeded", "TIME 2 MOVE:5", 0),
        ("time_limit_exceeded", "TIME 2 CRASH:5", 1),
        ("wrong_answer", "MOVE 2 CRASH:5", 1),
        ("rejected", "CRASH 2 5", 0),
        ("rejected", "RIGHT", 1),
        ("brute_force", "TIME 2 CRASH:5", 0),
        ("brute_force", "TIME 2 MOVE:5", 1),
        ("brute_force", "RIGHT", 1),
    ],
)
def test_each_solution_must_do_as_its_folder_says(put, folder, text, code):
    put(f"problem/submissions/{folder}/a.py", text)
    put("problem/generators/make.py", "BROKEN")
    result, output = run_here("grade", "problem")
    assert (result, f"it is in {folder}/" in output) == (code, code in (1, 2))
    assert "make.py is left out" in output


def test_a_plain_folder_expects_no_loss_and_an_empty_one_is_refused(put):
    put("class/ada/a.py", "MOVE 2 5")
    put("class/.hidden/b.py", "BROKEN")
    put("empty/notes.txt", "")
    assert [run_here("grade", name)[0] for name in ("class", "empty")] == [1, 2]


def test_a_link_may_be_a_folder_and_may_lead_back(put, tmp_path):
    put("all/AC/a.py", "MOVE 2 5")
    (tmp_path / "all/accepted").symlink_to("AC")
    (tmp_path / "all/AC/again").symlink_to("..")
    assert run_here("grade", "all")[0] == 1


def test_an_earlier_run_is_compared_subtask_by_subtask(put):
    put("old/a.py", "MOVE 2 5")
    put("earlier.json", "\ufeff" + run_here("grade", "old", "--json")[1])
    put("new/a.py", "MOVE 2 5")
    assert run_here("grade", "new", "--expect", "earlier.json")[0] == 0
    put("new/a.py", "MOVE 4 5")
    put("new/b.py", "RIGHT")
    code, text = run_here("grade", "new", "--expect", "earlier.json")
    assert code == 1 and "subtask 2 was refuted, and is now proved" in text
    assert "subtask 4 was proved, and is now refuted" in text and "b.py: the earlier run does not have it" in text


def test_a_proof_that_is_lost_is_a_difference(put):
    put("a.py", "RIGHT")
    put("earlier.json", run_here("grade", "a.py", "--json")[1])
    put("a.py", "HUNTED")
    code, text = run_here("grade", "a.py", "--expect", "earlier.json")
    assert (code, "subtask 1 was proved, and is now no loss found" in text) == (1, True)


@pytest.mark.parametrize(
    "text", ["", "[1]", '{"verdict": 1}', json.dumps({"solutions": [{"file": 3, "subtasks": []}]})]
)
def test_a_bad_earlier_run_is_refused(put, text):
    put("a.py", "RIGHT")
    put("earlier.json", text)
    code, message = run_here("grade", "a.py", "--expect", "earlier.json")
    assert code == 2 and "is not the output of `grade --json`" in message


def test_a_pipe_in_a_folder_is_left_out(put, tmp_path):
    put("all/a.py", "RIGHT")
    os.mkfifo(tmp_path / "all/pipe.py")
    code, text = run_here("grade", "all")
    assert (code, "pipe.py is left out, since it is not a regular file" in text) == (0, True)


def test_a_name_cannot_start_a_line_or_drive_the_terminal(put):
    put("all/a\n\x1b[2Jb.py", "MOVE 2 5")
    text = run_here("grade", "all")[1]
    assert "\x1b" not in text and text.count(r"a\n\x1b[2Jb.py") == 2


def test_in_csv_a_name_stays_text(put):
    put(name := '=SUM(1,2)";\n.py', "MOVE 2 5")
    _, row = csv.reader(run_here("grade", name, "--csv")[1].splitlines(keepends=True))
    assert row[:7] == [f"'{name}", "proved", "refuted", "proved", "proved", "refuted", "45"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.out", "", "holds no test"),
        ("a.in", "1 1\n1111", "a.in: line 2"),
        ("a.in", "1 101\n" + "0000\n" * 101, "<= 100"),
    ],
)
def test_bad_tests_are_refused_before_any_work(put, name, text, cause):
    put("a.py", "RIGHT")
    put(f"tests/{name}", text)
    code, message = run_here("grade", "a.py", "--tests", "tests")
    assert (code, cause in message) == (2, True)


def test_a_table_that_is_not_ours_is_not_replaced(put, tmp_path):
    put("a.py", "RIGHT")
    put("out/beats.csv", "mine")
    assert (run_here("grade", "a.py", "--out", "out")[0], (tmp_path / "out/beats.csv").read_text()) == (2, "mine")


def test_an_undecided_cell_has_a_next_step(put):
    put("a.py", "CUT")
    assert run_here("grade", "a.py", "--verbose")[1].count("Next step: Raise `--timeout`.") == 5
    assert run_here("grade", "a.py")[1].count("Raise `--timeout`.") == 1


def test_the_report_leads_with_what_needs_action_and_is_silent_on_a_proof(put):
    put("accepted/lost.py", "MOVE 2 5")
    put("accepted/right.py", "RIGHT")
    table, action, rest = run_here("grade", "accepted")[1].split("\n\n")
    assert "right.py" in table and action.startswith("Not as expected:")
    assert rest == "accepted/lost.py: Lost on 2 x 2, it lost.\n"


def test_a_submission_that_is_a_folder_gets_one_message(put):
    for name in "two/a.cpp", "two/b.cpp", "two/b.h", "two/more/c.h", "one/a.py", "one/notes.txt":
        put(f"accepted/{name}", "RIGHT")
    code, text = run_here("grade", "accepted")
    assert (code, text.count("two"), text.count("accepted/one")) == (0, 1, 1)
    assert "accepted/two is left out, since it is one submission in 2 files" in text


def test_tests_may_have_polygons_names(put):
    put("tests/01", "1 1\n0 0 0 1\n")
    put("tests/01.a", "0 0\n")
    put("tests/invalid_input/a.in", "1 1\n1 1 1 1\n")
    assert [test[:2] for test in read_tests("tests")] == [(1, 1)]


def test_a_test_set_has_each_subtasks_extreme_boards(put):
    put("a.py", "RIGHT")
    boards = {number: set() for number in SUBTASKS}
    for each in json.loads(run_here("grade", "a.py", "--out", "out", "--json")[1])["test_set"]:
        n, m, blocks = read_parsed(each["file"], parse_input)
        for number in each["subtasks"]:
            assert SUBTASKS[number].holds_game(n, m, blocks)
            boards[number].add((n, m))
    assert (boards[1], boards[2]) == ({(2, 1), (2, 100)}, {(2, 2), (100, 100)})
    assert boards[3] == boards[4] == boards[5] == {(1, 1), (1, 100), (100, 1), (100, 100)}
