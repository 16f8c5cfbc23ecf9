import pytest

from game.bits import bits
from game.tiling.bitboard import Bitboard
from game.tiling.rules import referee
from game.tiling.subtasks import SUBTASKS
from search.minimax.blunder import find_blunder
from search.minimax.oracle import Oracle
from search.minimax.solver import Solver, plain_value
from tests.support import random_games


@pytest.mark.parametrize(("n", "m", "number"), [(1, 4, 5), (2, 2, 5), (2, 3, 5), (2, 3, 4), (2, 3, 3), (2, 2, 2)])
def test_the_solvers_short_cuts_agree_with_plain_minimax(n, m, number):
    bitboard, subtask = Bitboard(n, m), SUBTASKS[number]
    solver, plain = Solver(bitboard, subtask), plain_value(bitboard, subtask)
    layer, values = {(bitboard.start, subtask.stock(n, m))}, set()
    while layer:
        for position, stock in layer:
            assert solver.is_won(position, stock) == plain(position, stock)
            values.add(plain(position, stock))
        layer = {
            (bitboard.place(position, block, slot), rest)
            for position, stock in layer
            for block, rest in subtask.offers(stock)
            for slot in bits(position[0])
        }
    assert values == {True, False}


@pytest.mark.parametrize("number", [3, 4, 5])
def test_the_blunder_is_the_last_move_from_a_won_position(number):
    subtask, checked = SUBTASKS[number], 0
    for n, m, sequence, moves in random_games(3000):
        game = referee(n, m, sequence, moves)
        if n * m <= 6 and game.loss and subtask.holds_game(n, m, sequence):
            bitboard = Bitboard(n, m)
            is_won, blunder = plain_value(bitboard, subtask), find_blunder(game, subtask)
            positions = [
                bitboard.position(zip(moves[:turn], sequence, strict=False)) for turn in range(game.loss.turn + 1)
            ]
            assert blunder.turn == max(turn for turn, position in enumerate(positions) if is_won(position, ()))
            position, block = positions[blunder.turn], sequence[blunder.turn]
            winning = sum(is_won(bitboard.place(position, block, slot), ()) << slot for slot in bits(position[0]))
            assert blunder.better == (bitboard.moves(winning), True)
            checked += 1
    assert checked > 20


@pytest.mark.parametrize(("n", "m", "number"), [(2, 2, 5), (1, 4, 5), (2, 2, 4), (2, 3, 3), (2, 2, 2)])
def test_the_oracle_agrees_with_plain_minimax_everywhere(n, m, number):
    bitboard, subtask = Bitboard(n, m), SUBTASKS[number]
    oracle, is_won = Oracle(bitboard, subtask), plain_value(bitboard, subtask)
    layer = {(bitboard.start, subtask.stock(n, m))}
    while layer:
        following = set()
        for position, stock in layer:
            assert oracle.is_won(position, stock) == is_won(position, stock)
            for block, rest in subtask.offers(stock):
                options = {slot: bitboard.place(position, block, slot) for slot in bits(position[0])}
                winning = sum(is_won(after, rest) << slot for slot, after in options.items())
                assert oracle.replies(position, block, rest).moves == bitboard.moves(winning)
                following |= {(after, rest) for after in options.values()}
        layer = following
