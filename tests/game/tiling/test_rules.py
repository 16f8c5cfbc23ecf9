from itertools import product

import pytest

from game.claims import Claim
from game.errors import InputError
from game.tiling.bitboard import Bitboard
from game.tiling.rules import BLOCKS, Grid, referee
from game.tiling.subtasks import SUBTASKS
from tests.support import blocks, random_games


def test_the_statements_example_is_won():
    assert referee(1, 2, blocks("1011 0111"), [(0, 0), (0, 2)]).loss is None


@pytest.mark.parametrize(
    ("moves", "turn", "words", "window"),
    [
        ([(0, 2), (0, 0)], 1, "black", (0, 1)),
        ([(0, 1)], 0, "odd", None),
        ([(0, -2)], 0, "outside", None),
        ([(2, 0)], 0, "outside", None),
        ([(0, 0), (0, 4)], 1, "outside", None),
        ([(0, 0), (0, 0)], 1, "taken", None),
        ([(0, 0)], 1, "gave no move", None),
    ],
)
def test_the_referee_says_no(moves, turn, words, window):
    loss = referee(1, 2, blocks("1011 0111"), moves).loss
    assert (loss.turn, loss.window) == (turn, window)
    assert words in loss.reason


def test_a_window_over_four_slots_counts():
    assert referee(2, 2, blocks("0001 0010 0100 1000"), [(0, 0), (0, 2), (2, 0), (2, 2)]).loss.window == (1, 1)


@pytest.mark.parametrize(("number", "count"), [(1, 4**4), (2, 24), (3, 4**4), (4, 11**4), (5, 15**4)])
def test_subtasks_count_their_games(number, count):
    subtask = SUBTASKS[number]
    assert sum(subtask.holds_game(2, 2, game) for game in product(BLOCKS, repeat=4)) == count == subtask.sequences(2, 2)


def test_the_subtasks_are_worth_100_points():
    assert [subtask.points for subtask in SUBTASKS.values()] == [6, 16, 10, 29, 39]


@pytest.mark.parametrize(
    ("number", "board", "up_to"),
    [(1, (3, 3), None), (2, (3, 3), None), (2, (2, 4), None), (1, None, 1), (5, (0, 1), None)],
)
def test_a_claim_must_hold_a_game(number, board, up_to):
    with pytest.raises(InputError):
        Claim(SUBTASKS[number], board, up_to)


def test_a_claim_lists_each_board_once():
    assert sorted(Claim(up_to=5).boards()) == list(product(range(1, 6), repeat=2))
    assert list(Claim(SUBTASKS[2], up_to=5).boards()) == [(2, 2), (4, 4)]
    assert list(Claim(SUBTASKS[1], up_to=3).boards()) == [(2, 1), (2, 2), (2, 3)]


def test_the_bit_set_referee_agrees_with_the_plain_one():
    rulings = set()
    for n, m, sequence, moves in random_games(600):
        bitboard, grid, loss = Bitboard(n, m), Grid(n, m), referee(n, m, sequence, moves).loss
        position = bitboard.start
        for turn, (block, move) in enumerate(zip(sequence, moves, strict=True)):
            position = bitboard.play(position, block, move)
            assert (position is None) == (loss is not None and loss.turn == turn)
            if position is None:
                break
            grid.place(block, move)
            exposed = {window for window in product(range(2 * n - 1), range(2 * m - 1)) if grid.is_exposed(window)}
            assert set(bitboard.windows(bitboard.exposed(position))) == exposed
            assert position == bitboard.position(zip(moves[: turn + 1], sequence, strict=False))
        rulings.add(loss is None)
    assert rulings == {True, False}
