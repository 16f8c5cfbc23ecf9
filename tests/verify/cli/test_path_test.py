from itertools import islice

import pytest

from game.path.rules import has_path
from search.path.boards import every_board, shaped_boards, smaller_boards
from strategy.path import judge
from tests.support import EXAMPLES, command_json, needs_gxx, run_here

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
GRUNDY = (EXAMPLES / "path/right_grundy.cpp").read_text()


def test_the_boards_are_legal_and_both_players_win_wide_ones():
    assert [len(every_board(width)) for width in range(1, 7)] == [3, 7, 17, 41, 99, 239]
    shaped = [rows for each in islice(shaped_boards(9), 6) for rows in each]
    assert all(map(has_path, [*every_board(5), *shaped, *smaller_boards(shaped[20])]))
    assert {judge(rows) for rows in shaped if len(rows[0]) > 900 and "#" in rows[0]} == {"Snuke", "Sothe"}


def test_a_right_solution_passes_with_fresh_globals_for_each_board(save):
    code, report = command_json("path", "test", save(RIGHT.format("")), "--up-to", 5)
    assert (code, report["every_board_up_to"], report["widest"]) == (0, 5, 1000)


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
