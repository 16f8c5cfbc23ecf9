from itertools import product

import numpy as np
import pytest

from game.tiling.rules import referee
from game.tiling.subtasks import SUBTASKS
from hosts.automaton import Answers
from hosts.hosted import HostedAutomaton
from hosts.vectorised import MachineAutomaton
from search.exhaustive import cores, layers, lines
from search.exhaustive import explore as exploration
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


@pytest.mark.parametrize("longest_row", [1, 128])
def test_the_array_referee_agrees_with_the_plain_one(monkeypatch, longest_row):
    monkeypatch.setattr(lines, "_LONGEST_ROW", longest_row)
    for n, m, sequence, moves in random_games(300):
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


def test_small_batches_and_a_lost_trail_change_nothing(monkeypatch):
    loser = MachineAutomaton(flat_of(LOSERS["wrong when the last two rows meet"]))
    winner = MachineAutomaton(flat_of(ROWS))
    expected = [explore(each, SUBTASKS[5], 4, 4) for each in (loser, winner)]
    for module, name in (
        (layers, "BATCH"),
        (exploration, "BATCH"),
        (exploration, "_TRAIL_STATES"),
        (layers, "_CACHED_BYTES"),
    ):
        monkeypatch.setattr(module, name, 17)
    assert [explore(each, SUBTASKS[5], 4, 4) for each in (loser, winner)] == expected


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
def test_several_cores_find_what_one_does(monkeypatch, source, subtask):
    monkeypatch.setattr(exploration, "SHARE", 3)
    monkeypatch.setattr(cores, "SHARE", 3)
    game = MachineAutomaton(flat_of(source)), SUBTASKS[subtask], 6, 6
    alone = explore(*game)
    assert [explore(*game, cores=cores.Cores(number, forked)) for number in (2, 5)] == [alone] * 2


def test_boards_keep_their_meaning_when_the_numbers_of_lines_outgrow_a_byte(monkeypatch):
    monkeypatch.setattr(exploration, "SHARE", 3)
    monkeypatch.setattr(cores, "SHARE", 3)
    found = explore(MachineAutomaton(flat_of(ROWS)), SUBTASKS[5], 1, 40, cores=cores.Cores(3, forked))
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
