import shutil
from array import array

import numpy as np
import pytest

from game.claims import Claim, Verdict
from game.progress import silent
from game.tiling.rules import BLOCKS, referee
from game.tiling.subtasks import SUBTASKS
from hosts.blame import judged_game
from hosts.hosted import HostedAutomaton
from hosts.player import Play
from search.adversary.barchin import Barchin
from search.adversary.hunt import Hunt
from search.adversary.survey import won_game
from semantics.source import read_source, shipped
from tests.support import EXAMPLES, cpp, edited, needs_gxx, random_games, task
from verify.engines.hunting import barchin


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_a_loss_that_no_board_under_12_slots_shows_is_reported_on_12():
    source = read_source(str(EXAMPLES / "solutions/partial_black_to_wall.cpp"))
    assert len(barchin(task(source, up_to=100, subtask=3), 60, [], silent).game.blocks) == 12


def test_one_careless_move_on_a_big_board_becomes_a_lost_game():
    source = edited("leftmost=white_right", "leftmost=white_right or (top.index, top.left) == (20, 9)")
    with HostedAutomaton(source) as program:
        player = Barchin(program, SUBTASKS[5])
        attack = next(filter(None, (found for _ in range(50) for found in player.attempt(100, 100))))
    assert judged_game(source, 100, 100, attack.opening).loss.window


@pytest.mark.parametrize("number", SUBTASKS)
@pytest.mark.slow
def test_barchin_keeps_to_the_subtask_and_cannot_beat_a_right_strategy(number):
    outcome = barchin(task(shipped(), up_to=100, subtask=number), 1, [], silent)
    assert outcome.verdict is Verdict.UNDECIDED and outcome.covered.games > 0


# Each black tile points at the wall while it can, and then at a vertex that has room. That can run out.
CROWDING = """
#include <utility>
static int n, m, next_slot[4][3], blacks[101][101];
static bool taken[10000];
void init(int N, int M) { n = N, m = M; }
std::pair<int, int> receive_block(int TL, int TR, int BL, int) {
    int tile = TL ? 0 : TR ? 1 : BL ? 2 : 3;
    for (int tolerance = 0;; tolerance++)
        for (int& slot = next_slot[tile][tolerance]; slot < n * m; slot++) {
            int r = slot / m, c = slot % m, y = r + tile / 2, x = c + tile % 2;
            bool is_inner = y % n && x % m;
            if (taken[slot] || is_inner * (1 + (blacks[y][x] >= 2)) > tolerance) continue;
            taken[slot] = true, blacks[y][x] += is_inner;
            return {2 * r, 2 * c};
        }
}
"""


@needs_gxx
@pytest.mark.slow
def test_a_loss_after_the_rim_is_used_up_is_found_before_its_board_is_searched_whole():
    with HostedAutomaton(cpp(CROWDING)) as hosted:
        hunt = Hunt(hosted, hosted, Claim(SUBTASKS[3], up_to=100))
        attack = hunt.run(60, silent)
    assert (attack.n, attack.m, attack.opening[:11]) == (3, 6, (SUBTASKS[3].blocks[0],) * 11)
    assert (3, 5) not in hunt.searched


def test_the_survey_and_the_plain_referee_agree_on_who_won():
    won = 0
    for n, m, sequence, moves in random_games(300):
        play = Play(array("q", [row for row, _ in moves]), array("q", [column for _, column in moves]), None, 0)
        is_won = won_game(n, m, np.array([BLOCKS.index(block) for block in sequence]), play) is not None
        assert is_won == (referee(n, m, sequence, moves).loss is None)
        won += is_won
    assert 20 < won < 280
