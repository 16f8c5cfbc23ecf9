"""A blunder is shown in the source."""

import pytest

from game.tiling.subtasks import SUBTASKS
from semantics.front_ends import translate
from tests.support import blocks, command_json, edited, needs_gxx, play_directly, python, run_here
from verify.reports.lost_game import LostGame
from verify.telling.story import Teller

WRONG_SIDE = python("""\
    def init(n, m):
        global M, used, seen
        M, used, seen = m, [[False] * m for _ in range(n)], set()

    def receive_block(tl, tr, bl, br):
        rows = range(len(used)) if bl + br < 2 else range(len(used) - 1, -1, -1)
        for r in rows:
            for c in range(M):
                if not used[r][c]:
                    used[r][c] = True
                    seen.add((r, c))
                    if c == 4:
                        return used[9][9]
                    return 2 * r, 2 * c
""")
NARROW = """\
#include <utility>
#include <vector>
std::vector<signed char> order;
int k;
void init(int N, int M) {
    for (int i = 0; i < M; i++)
        order.push_back(i * 2);
}
std::pair<int, int> receive_block(int, int, int, int) {
    return {0, order[k++]};
}
"""


def lost(source, n, m, opening):
    game = play_directly(source, n, m, SUBTASKS[5].complete(n, m, blocks(opening)))
    return LostGame(game, SUBTASKS[5], Teller(source, lambda: translate(source)))


def test_it_has_the_line_the_tests_and_the_variables():
    story = lost(WRONG_SIDE, 1, 3, "0000 0101 1010").story
    assert (story.line, story.has_returned, story.branches) == (14, True, [(6, True), (9, True), (12, False)])
    assert {"c = 1", "used = [[1, 1, 0]]", "seen = {(0, 0), (0, 1)}"} <= set(story.variables)


def test_a_failure_has_the_variables_as_the_block_found_them():
    [text] = lost(WRONG_SIDE, 1, 5, "0000").in_the_source()
    assert "At block 5 it failed at line 13" in text and "used = [[1, 1, 1, 1, 0]]" in text


def test_a_game_that_the_machine_does_not_follow_gets_no_variables():
    game = lost(WRONG_SIDE, 1, 3, "0000 0101 1010").game
    other = edited()
    assert not LostGame(game, SUBTASKS[5], Teller(other, lambda: translate(other))).story.variables


def test_json_has_the_line_if_the_file_can_be_translated(save):
    refused = python(WRONG_SIDE.data.decode().replace("2 * r,", "int(str(2 * r)),"))
    for source, line in (WRONG_SIDE, 14), (refused, None):
        _, report = command_json("--n", 1, "--m", 2, "--engine", "exhaustive", "--strategy", save(source))
        assert report["counterexample"]["blunder"]["line"] == line


@needs_gxx
@pytest.mark.slow
@pytest.mark.parametrize("width", [64, 65])
def test_a_conversion_is_named_only_if_it_changed_a_value(save, width):
    game = save(f"1 {width}\n0101\n1010\n" + "0000\n" * (width - 2), "game.in")
    code, text = run_here("replay", game, "--strategy", save(NARROW, "solution.cpp"))
    assert code == 1 and "Move 1 was returned at line 10" in text
    assert ("line 7 turned 128 into -128, to make it a signed integer of 8 bits" in text) == (width == 65)


def test_a_long_input_is_left_to_a_file():
    assert "0 1 0 1" in lost(WRONG_SIDE, 1, 3, "0101 1010").text()
    assert "0 1 0 1" not in (text := lost(WRONG_SIDE, 6, 3, "0101 1010").text()) and "--out" in text
