import random
from itertools import product

import numpy as np
import pytest

from game.tiling.rules import referee
from game.tiling.subtasks import SUBTASKS
from hosts.automaton import Answers
from hosts.hosted import HostedAutomaton
from hosts.vectorised import MachineAutomaton
from search.exhaustive import cores, layers
from search.exhaustive.explore import explore
from search.exhaustive.sorting import sort_columns
from semantics.source import read_source
from tests.support import (
    EXAMPLES,
    ROWS,
    edited,
    flat_of,
    play_directly,
    python,
    random_games,
)
from tests.support.losers import LOSERS, QUADRANTS
from verify.processes.fork import forked


class Scripted:
    def __init__(self, move):
        self.move = move

    def step(self, states, block):
        return Answers(np.array([self.move[0]]), np.array([self.move[1]]), states)


def wide_games(count):
    """On so wide a board the search keeps columns in place of rows."""
    generator = random.Random(1)
    for _ in range(count):
        n, m, first = generator.randint(1, 4), 130, generator.choice([0, 60, 124])
        moves = generator.sample(list(product(range(0, 2 * n, 2), range(2 * first, 2 * first + 12, 2))), 6 * n)
        moves.append(generator.choice([moves[0], (-1, 0), (0, 2 * m), (0, 1)]))
        yield n, m, generator.choices(SUBTASKS[generator.choice([3, 4, 5])].blocks, k=len(moves)), moves


@pytest.mark.parametrize("games", [random_games, wide_games])
def test_the_array_referee_agrees_with_the_plain_one(games):
    for n, m, sequence, moves in games(300):
        geometry, loss, lost_at = layers.Geometry(n, m), referee(n, m, sequence, moves).loss, None
        layer = layers.Layer(np.zeros((1, 1), np.int8), geometry.lines.empty_board(), None)
        for turn, (block, move) in enumerate(zip(sequence, moves, strict=True)):
            try:
                edges = layers.expand(Scripted(move), SUBTASKS[5], geometry, layer, (block,), 0)
            except layers.Lost:
                lost_at = turn
                break
            layer = layers.merge(geometry, layer, edges).layer
        assert lost_at == (loss and loss.turn)


@pytest.mark.parametrize("loser", [None, *list(LOSERS)[1:]])
def test_merged_search_agrees_with_brute_force(loser):
    source = LOSERS[loser] if loser else ROWS
    source = type(source)(source.name, compile(source.data, "solution.py", "exec"))
    automaton = MachineAutomaton(flat_of(LOSERS[loser] if loser else ROWS))
    for n, m, number in (1, 2, 5), (2, 1, 5), (1, 3, 4), (2, 2, 3), (2, 2, 2):
        subtask = SUBTASKS[number]
        games = [game for game in product(subtask.blocks, repeat=n * m) if subtask.holds_game(n, m, game)]
        wins_all = all(play_directly(source, n, m, game).loss is None for game in games)
        assert (explore(automaton, subtask, n, m).attack is None) == wins_all


@pytest.mark.parametrize(("n", "m", "subtask"), [(3, 3, 5), (1, 6, 4), (4, 2, 3), (2, 2, 2)])
def test_the_machine_and_the_real_functions_have_the_same_states(n, m, subtask):
    with HostedAutomaton(ROWS) as program:
        real = explore(program, SUBTASKS[subtask], n, m)
    assert real == explore(MachineAutomaton(flat_of(ROWS)), SUBTASKS[subtask], n, m)


FORGETFUL = """
    def init(N, M):
        global turn
        turn = 0

    def receive_block(TL, TR, BL, BR):
        global turn
        turn += 1
        return 0, {}
    """


@pytest.mark.parametrize("column", ["2 * TL if turn == 1 else 2", "2 * TL if turn == 1 else 0", "2 * turn - 2"])
def test_equal_strategy_states_with_different_boards_are_not_merged(column):
    assert explore(MachineAutomaton(flat_of(python(FORGETFUL.format(column)))), SUBTASKS[4], 1, 2).attack


@pytest.mark.parametrize("last", [0, 2])
def test_nor_are_they_when_no_window_is_exposed(last):
    """The first block is dealt to either end by the corner rule, and then forgotten."""
    source = python(FORGETFUL.format(f"(2 if TR or BR else 0) if turn == 1 else {last}"))
    assert explore(MachineAutomaton(flat_of(source)), SUBTASKS[3], 1, 2).attack


HOARDER = """
def init(N, M):
    global low, high, turn, seen
    low, high, turn, seen = 0, M - 1, 0, 0

def receive_block(TL, TR, BL, BR):
    global low, high, turn, seen
    turn += 1
    if turn <= 8:
        seen = 4 * seen + TR + 2 * BL + 3 * BR
    if turn == 12 and seen == {}:
        return 1, 1
    if TR or BR:
        high -= 1
        return 0, 2 * high + 2
    low += 1
    return 0, 2 * low - 2
"""


def test_large_layers_and_a_long_trail_hide_no_game():
    """It remembers eight blocks: a layer has more states than a batch, and the search more than it keeps a trail of."""
    won = explore(MachineAutomaton(flat_of(python(HOARDER.format(-1)))), SUBTASKS[3], 1, 12)
    assert (won.attack, won.states > 700_000) == (None, True)
    loser = python(HOARDER.format(int("32103213", 4)))
    attack = explore(MachineAutomaton(flat_of(loser)), SUBTASKS[3], 1, 12).attack
    assert play_directly(loser, *attack).loss.turn == 11


@pytest.mark.parametrize(
    ("source", "subtask"),
    [
        (ROWS, 5),
        (ROWS, 2),
        (read_source(str(EXAMPLES / "columns.py")), 4),
        (QUADRANTS, 2),
        (edited("    return move", "    return (0, 0) if top.index == bottom.index == 0 else move"), 5),
        (edited("    return move", "    return (0, 0) if top.index == bottom.index == 5 else move"), 5),
        (edited("leftmost=white_right", "leftmost=white_right or top.index == 3"), 5),
        (edited("leftmost=white_right", "leftmost=white_right or top.index == 3"), 3),
    ],
)
def test_several_cores_find_what_one_does(source, subtask):
    game = MachineAutomaton(flat_of(source)), SUBTASKS[subtask], 6, 6
    alone = explore(*game)
    assert [explore(*game, cores=cores.Cores(number, forked, share=3)) for number in (2, 5)] == [alone] * 2


def test_boards_keep_their_meaning_when_the_numbers_of_lines_outgrow_a_byte():
    found = explore(MachineAutomaton(flat_of(ROWS)), SUBTASKS[5], 1, 40, cores=cores.Cores(3, forked, share=3))
    assert (found.attack, found.states) == (None, 40 * 41 // 2 + 1)
    late = edited("    return move", "    return (0, 0) if top.left == top.right == 20 else move")
    assert explore(MachineAutomaton(flat_of(late)), SUBTASKS[5], 1, 40).attack


@pytest.mark.parametrize("word", [np.int8, np.int16, np.int32, np.int64])
@pytest.mark.parametrize("rows", [0, 1, 2, 3, 9])
def test_sorting_tells_all_columns_apart_even_at_the_ends_of_a_word(word, rows):
    ends = np.iinfo(word)
    values = np.array([ends.min, ends.min + 1, -1, 0, ends.max], word)
    table = np.random.default_rng(0).choice(values, (rows, 300))
    order, is_first = sort_columns(table)
    columns = list(map(tuple, table.T.tolist()))
    assert [columns[k] for k in order] == sorted(columns)
    assert [columns[k] for k in order[is_first]] == sorted(set(columns))


def test_the_states_are_those_that_spin_stores():
    assert explore(MachineAutomaton(flat_of(ROWS)), SUBTASKS[5], 10, 10).states == 143_111
