import re
import shutil
from pathlib import Path

import pytest

from game.claims import Verdict
from game.progress import silent
from game.tiling.attack import Attack
from game.tiling.formats import parse_input
from game.tiling.rules import BLOCKS, Cause, referee
from game.tiling.subtasks import SUBTASKS
from hosts.player import Player
from semantics.source import read_source
from tests.support import (
    EXAMPLES,
    ROWS,
    blocks,
    command_json,
    cpp,
    edited,
    engine,
    needs_gxx,
    play_directly,
    run_here,
    task,
    thorough,
)
from tests.support.losers import LOSERS
from verify.engines.hunting import barchin
from verify.engines.outcome import Outcome
from verify.engines.trials import Judge
from verify.processes.jobs import Pool
from verify.workflows import grading
from verify.workflows.grades import Grade

HARD_TO_BEAT = "wrong_greedy.cpp", "partial_fallback.cpp"
SOLUTIONS = [
    thorough(path) if path.name in HARD_TO_BEAT else path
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


def printing(condition):
    return edited("    return move", f"    if {condition}: print('here')\n    return move")


def verdicts(solution):
    return [each["verdict"] for each in solution["subtasks"]]


@pytest.mark.slow
def test_the_table_the_score_and_the_test_set(save, tmp_path):
    files = [
        EXAMPLES / "solutions/partial_one_axis.py",
        save("def (", "broken.py"),
        "missing.cpp",
        EXAMPLES / "columns.py",
        save(LOSERS["odd slot"]),
    ]
    save("1 2\r\n1 0 1 1\r\n0 1 1 1\r\n", "given.in")
    code, report = command_json("grade", *files, "--timeout", 20, "--out", tmp_path / "set", "--tests", tmp_path)
    partial, broken, missing, right, odd = report["solutions"]
    assert code == 2 and "line 1" in broken["error"] and "No such file" in missing["error"]
    assert verdicts(right) == ["proved"] * 5
    assert verdicts(partial) == ["proved", "refuted", "proved", "refuted", "refuted"]
    assert (partial["score"], right["score"], odd["score"]) == (16, 100, 0)
    assert (partial["let_through"], right["let_through"], odd["let_through"]) == ([2, 4], [], [1, 2, 3, 4, 5])
    for solution in partial, odd:
        for each in (each for each in solution["subtasks"] if each["verdict"] == "refuted"):
            game = parse_input(Path(each["saved"]).read_text())
            assert SUBTASKS[each["subtask"]].holds_game(*game)
            assert play_directly(read_source(solution["file"]), *game).loss
    written = [path.read_text() for path in (tmp_path / "set").glob("*.in")]
    assert len(set(written)) == len(written) == len(report["test_set"])
    assert len({each["saved"] for solution in (partial, odd) for each in solution["subtasks"]} - {None}) <= 3
    assert partial["subtasks"][4]["counterexample"]["blunder"]["line"]
    assert len((tmp_path / "set/beats.csv").read_text().splitlines()) == 3


def test_exit_codes_and_text(save):
    code, text = run_here("grade", EXAMPLES / "columns.py")
    assert (code, "proved  100\n" in text) == (0, True)


@pytest.mark.slow
def test_printing_loses_just_the_subtasks_in_which_it_happens(save):
    code, report = command_json("grade", save(printing("TL + TR + BL + BR == 2")))
    [solution] = report["solutions"]
    assert (code, solution["score"]) == (1, 32)
    assert solution["subtasks"][3]["counterexample"]["cause"] == "output"
    assert "wrote to standard output" in solution["subtasks"][3]["detail"]


@pytest.mark.parametrize("target", ["sys.stderr", "open('/dev/null', 'w')", "None"])
def test_prints_that_are_sent_elsewhere_lose_nothing(target):
    source = edited(
        "def init(", f"import sys\nsys.stdout = {target}\ndef init(", "    return move", "    print(1)\n    return move"
    )
    with Player(source, limits=Judge(60, False).limits) as player:
        assert player.play(1, 2, [0, 0]).failure is None


@needs_gxx
@pytest.mark.slow
def test_a_crash_that_only_an_ordinary_heap_shows_is_a_loss():
    text = """#include <cstdlib>
    #include "tiling.h"
    void init(int, int) { char* volatile kept = (char*)malloc(8); free(kept); free(kept); }
    std::pair<int, int> receive_block(int, int, int, int) { return {0, 0}; }"""
    assert "double free" in Judge(60, True).trial(cpp(text), Attack(1, 1, BLOCKS[:1])).game.loss.reason


def test_a_proof_is_about_moves_and_says_that_the_file_prints(save):
    code, text = run_here("--n", 1, "--m", 2, "--engine", "exhaustive", "--strategy", save(printing("TL")))
    assert (code, "writes to standard output" in text) == (0, True)


@pytest.mark.thorough
def test_python_is_not_judged_by_the_contests_time(save):
    wait = "start = time.process_time()\n    while N * M == 10_000 and time.process_time() < start + 1.2: pass"
    source = edited(
        "class Row:", "import time\nclass Row:", "    last_column = M - 1", f"    last_column = M - 1\n    {wait}"
    )
    code, text = run_here("grade", save(source), "--timeout", 30)  # A hunt may overrun by a slow game or two.
    assert (code, "100, slow" in text) == (0, True), text
    assert float(re.search(r"took ([\d.]+) s", text)[1]) >= 1.2  # The whole game's time, and not the limit.
    assert "Subtask 1 is open: the file cannot be translated" in text


@pytest.mark.slow
def test_a_slow_game_is_flagged_and_costs_points_only_with_a_limit():
    lenient = Grade(str(EXAMPLES / "columns.py"), Judge(1e-9, is_strict=False))
    with Pool() as pool:
        grading.grade([lenient], [], 60, pool)
    assert (lenient.score, bool(lenient.slow_game)) == (100, True)
    code, report = command_json("grade", EXAMPLES / "columns.py", "--time-limit", 1e-9)
    assert (code, report["solutions"][0]["score"]) == (1, 0)
    assert "processor time; the limit is 1e-09 s" in report["solutions"][0]["subtasks"][4]["detail"]


@needs_gxx
@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ('std::ios::sync_with_stdio(false), std::cout << "x";', Cause.OUTPUT),
        ('std::cerr << "x";', None),
        ("for (volatile int k = 0; k < 50'000'000; k = k + 1);", Cause.TIME),
    ],
)
@pytest.mark.slow
def test_cpp_is_judged_on_its_output_and_its_time(statement, cause):
    text = f"""#include <iostream>
    int column;
    void init(int, int) {{}}
    std::pair<int, int> receive_block(int, int, int, int) {{ {statement} return {{0, 2 * column++}}; }}"""
    test = Attack(1, 100, (BLOCKS[0],) * 100)
    loss = Judge(0.01 if cause is Cause.TIME else 60, True).trial(cpp(text), test).game.loss
    assert (loss and loss.cause) is cause


def test_a_loss_counts_in_each_subtask_that_holds_it():
    game = referee(2, 2, blocks("0001 0000 0000 0000"), [(1, 1)])
    grade = Grade("", Judge(1, False), findings={5: Outcome(Verdict.REFUTED, "", game)})
    assert grade.lost == [1, 3, 4, 5] and SUBTASKS[1].holds_game(2, 2, grade.cells[1].game.blocks)
    grade.findings[3] = Outcome(Verdict.PROVED, "")
    assert not grade.cells and grade.fault.startswith("subtask 3 was proved, yet on 2 x 2")


def test_a_fault_of_ours_takes_only_that_files_row(save, monkeypatch):
    def induct(task, *rest):
        return real(task, *rest) if task.source.name.endswith("fine.py") else 1 // 0

    real = grading.induct
    monkeypatch.setattr(grading, "induct", induct)
    code, text = run_here("grade", save(ROWS, "unlucky.py"), save(ROWS, "fine.py"))
    assert (code, [line.split()[-2:] for line in text.splitlines()[1:3]]) == (
        4,
        [["fault", "unknown"], ["proved", "100"]],
    )
    assert "ZeroDivisionError" in text


def test_a_solution_that_sleeps_has_only_its_share(save):
    """Its largest game would take hours."""
    source = edited("    return move", "    __import__('time').sleep(1)\n    return move")
    code, text = run_here("grade", save(source), "--timeout", 1)
    assert (code, "Raise `--timeout`" in text) == (3, True)
