import json
import subprocess
import sys
from itertools import islice

import pytest

from game.path.rules import has_path
from hosts.path import PathPlayer
from search.path.boards import every_board, shaped_boards, smaller_boards
from strategy.path import judge
from tests.support import EXAMPLES, command_json, cpp, needs_gxx, python, run_here

RIGHT = """
from strategy.path import judge as truth
seen = []
class PathGame:
    def judge(self, board):
        print(board)
        seen.append(board)
        {}
        return truth(seen[0])
if __name__ == "__main__":
    input()
"""
ROOM = """
def room():
    try:
        return 1 + room()
    except RecursionError:
        return 0
at_the_top = room()
class PathGame:
    def judge(self, board):
        return [at_the_top, room()]
"""
IN_A_CHAR = """
#include <string>
#include <vector>
int calls;
struct PathGame {
    std::string judge(std::vector<std::string> rows) {
        if (calls++) return "Again";
        int width = rows[0].size(), last = -1, last_row = 0;
        char grundy = 0;
        for (int x = 0; x < width; x++)
            for (int row : {0, 1})
                if (rows[row][x] == '#')
                    grundy ^= last < 0 ? x : (x - last + (row == last_row)) % 2, last = x, last_row = row;
        grundy ^= last < 0 ? width % 2 : width - 1 - last;
        return grundy ? "Snuke" : "Sothe";
    }
};
"""
GRUNDY = (EXAMPLES / "path/right_grundy.cpp").read_text()


def test_the_boards_are_legal_and_both_players_win_wide_ones():
    assert [len(every_board(width)) for width in range(1, 7)] == [3, 7, 17, 41, 99, 239]
    shaped = [rows for each in islice(shaped_boards(9), 6) for rows in each]
    assert all(map(has_path, [*every_board(5), *shaped, *smaller_boards(shaped[20])]))
    assert {judge(rows) for rows in shaped if len(rows[0]) > 900 and "#" in rows[0]} == {"Snuke", "Sothe"}


@pytest.mark.parametrize("bit", [1 << power for power in range(10)])
def test_a_lost_bit_of_either_margin_shows_on_the_first_boards(bit):
    def margins(rows):
        black = [column for column, cells in enumerate(zip(*rows, strict=True)) if "#" in cells]
        return (black[0], len(rows[0]) - 1 - black[-1]) if black else (0, 0)

    boards = [rows for each in islice(shaped_boards(9), 2) for rows in each]
    assert all(len(rows[0]) <= 1000 for rows in boards)
    assert {(0, bit), (bit, 0)} <= {margins(rows) for rows in boards if judge(rows) == "Snuke"}
    assert any(left ^ right == bit and min(left, right) > 200 for left, right in map(margins, boards))


@pytest.mark.parametrize(
    ("start", "is_fresh", "trace"),
    [
        ("seen = []", "not seen", "seen.append(1)"),
        ("import sys", "sys.getrecursionlimit() == 1000", "sys.setrecursionlimit(5000)"),
        ("import sys; sys.setrecursionlimit(3000)", "sys.getrecursionlimit() == 3000", "sys.setrecursionlimit(50)"),
        ("import math", "math.pi > 3", "math.pi = 3"),
        ("from sys import path", "'x' not in path", "path.append('x')"),
        ("import os", "'SEEN' not in os.environ", "os.environ['SEEN'] = '1'"),
        ("", "not hasattr(__builtins__, 'x')", "__builtins__.x = 1"),
        ("import random; random.seed(1)", "random.random() == random.Random(1).random()", "pass"),
    ],
)
def test_no_board_finds_a_trace_of_another(start, is_fresh, trace):
    method = f"def judge(self, board): fresh = {is_fresh}; {trace}; return 'Snuke' if fresh else 'Sothe'"
    with PathPlayer(python(f"{start}\nclass PathGame:\n {method}")) as player:
        assert player.answers(every_board(1)) == ["Snuke"] * 3


@pytest.mark.parametrize("start", ["", "import os", "import sys; sys.setrecursionlimit(1500)"])
def test_python_has_just_the_stack_of_a_plain_script(save, start):
    text = start + ROOM
    plain = subprocess.run([sys.executable, save(text + "print(PathGame().judge(0))")], capture_output=True, text=True)
    with PathPlayer(python(text)) as player:
        assert player.answers(every_board(1)) == [f"returned {plain.stdout.strip()}"]


@pytest.mark.parametrize(
    ("end", "words"), [("os.abort()", "crashed (Aborted)"), ("os._exit(0)", "exited with status 0")]
)
def test_a_board_that_ends_its_process_is_the_last(end, words):
    with PathPlayer(python("import os" + RIGHT.format(f"if len(board[0]) == 2: {end}"))) as player:
        assert player.answers([(".", "."), ("..", ".."), (".", ".")]) == ["Snuke", words]


def test_a_wrong_answer_that_does_not_recur_is_reported(save, tmp_path):
    once = f"if not os.path.exists(mark := {str(tmp_path / 'mark')!r}): os.mkdir(mark); return 'Sothe'"
    code, text = run_here("path", "test", save("import os" + RIGHT.format(once)))
    assert (code, "width 1: it answers Sothe" in text, "Asked again, it was right" in text) == (1, True, True)


@needs_gxx
@pytest.mark.slow
def test_cpp_starts_each_board_afresh_and_a_grundy_number_in_a_char_is_caught(save):
    with PathPlayer(cpp(IN_A_CHAR)) as player:
        assert player.answers(every_board(3)) == list(map(judge, every_board(3)))
    code, text = run_here("path", "test", save(IN_A_CHAR, "a.cpp"), "--up-to", 2)
    assert (code, "width 257: it answers Sothe" in text) == (1, True), text


def test_a_right_solution_passes(save, monkeypatch):
    monkeypatch.setattr("verify.workflows.path_testing._ROUNDS", 3)
    code, text = run_here("path", "test", save(RIGHT.format("")), "--up-to", 4, "--json")
    report = json.loads(text)
    assert (code, report["every_board_up_to"], report["widest"]) == (0, 4, 1000)


def test_the_smallest_wrong_board_comes_with_the_winning_move():
    code, report = command_json("path", "test", EXAMPLES / "path/wrong_parity.py")
    found = report["counterexample"]
    assert (code, found["board"], found["winner"], found["move"]) == (1, ["..#", "..."], "Snuke", [1, 0])


def test_a_fault_on_wide_boards_is_narrowed_down(save):
    code, text = run_here("path", "test", save(RIGHT.format("assert len(board[0]) < 70")), "--up-to", 2)
    assert (code, "width 70: it raised AssertionError at line 8" in text) == (1, True)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("x = 1", 2, "no class `PathGame`"),
        (RIGHT.format("xrange(3)"), 2, "Python 2"),
        ("table = xrange(3)" + RIGHT.format(""), 2, "Python 2"),
        (RIGHT.format("return True"), 1, "it returned True"),
    ],
)
def test_what_is_no_solution_or_no_answer(save, text, code, words):
    result, message = run_here("path", "test", save(text))
    assert (result, words in message) == (code, True)


@needs_gxx
@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("int value", "int size;\nint also = size;\nint value", 0, "No wrong answer"),
        ("int width =", "if (board[0].size() == 4) __builtin_abort();\nint width =", 1, "width 4: it crashed"),
    ],
)
def test_cpp_may_have_a_main_print_and_take_a_reference(save, old, new, code, words):
    result, text = run_here("path", "test", save(GRUNDY.replace(old, new, 1), "a.cpp"), "--up-to", 4)
    assert (result, words in text) == (code, True), text
