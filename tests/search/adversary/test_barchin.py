import shutil

import pytest

from game.claims import Verdict
from game.progress import silent
from game.tiling.subtasks import SUBTASKS
from search.adversary.barchin import Barchin
from strategy.run.blame import judged_game
from strategy.run.hosted import HostedAutomaton
from strategy.source import read_source, shipped
from tests.support import EXAMPLES, edited, task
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
def test_barchin_keeps_to_the_subtask_and_cannot_beat_a_right_strategy(number):
    outcome = barchin(task(shipped(), up_to=100, subtask=number), 1, [], silent)
    assert outcome.verdict is Verdict.UNDECIDED and outcome.covered.games > 0
