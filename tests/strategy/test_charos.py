import random

import pytest

from game.tiling.formats import format_input, parse_moves
from game.tiling.rules import BLOCKS, referee
from semantics.source import shipped
from tests.support import command, play_directly


@pytest.mark.parametrize(("n", "m"), [(1, 1), (1, 100), (100, 1), (2, 99), (100, 100)])
def test_it_wins_random_games(n, m):
    assert play_directly(shipped(), n, m, random.Random(n).choices(BLOCKS, k=n * m)).loss is None


def test_it_plays_the_sample_graders_format():
    sequence = random.Random(0).choices(BLOCKS, k=35)
    done = command(module="strategy", input=format_input(5, 7, sequence))
    assert referee(5, 7, sequence, parse_moves(done.stdout, 35)).loss is None


def test_bad_input_gives_a_message_and_no_moves():
    done = command(module="strategy", input="1 2\n0 0 0 0\n1 1 1 1\n")
    assert (done.returncode, done.stdout, done.stderr) == (2, "", "error: line 3: a block is never all black\n")
