from collections import Counter
from itertools import product

import pytest

from game.bits import bits
from game.claims import Verdict
from game.errors import OurFault
from game.progress import silent
from game.tiling.attack import Attack
from game.tiling.bitboard import Bitboard
from game.tiling.subtasks import SUBTASKS
from search.exhaustive import explore as exploration
from search.exhaustive import layers
from search.exhaustive.explore import explore
from search.minimax.solver import Solver, plain_value
from strategy.run.hosted import HostedAutomaton
from strategy.run.vectorised import MachineAutomaton
from strategy.source import read_source, shipped
from strategy.translate.python.extraction import translate
from tests.support import EXAMPLES, ROWS, edited, play_directly, python, task
from tests.support.losers import LOSERS
from verify.engines.confirm import confirm
from verify.engines.outcome import Outcome
from verify.engines.table import ENGINES
from verify.workflows.proving import Result, engine

every_engine = pytest.mark.parametrize("name", ENGINES)


@every_engine
@pytest.mark.parametrize(
    ("n", "m", "subtask"), [(1, 1, 5), (3, 1, 5), (2, 3, 5), (2, 3, 1), (2, 2, 2), (1, 4, 3), (2, 2, 4)]
)
def test_every_engine_proves_the_shipped_strategy(name, n, m, subtask):
    assert engine(name)(task(shipped(), n, m, subtask), silent).verdict is Verdict.PROVED


@every_engine
@pytest.mark.parametrize("loser", LOSERS)
def test_every_engine_refutes_every_loser(name, loser):
    outcome = engine(name)(task(LOSERS[loser], 2, 3), silent)
    assert outcome.verdict is Verdict.REFUTED
    assert play_directly(LOSERS[loser], 2, 3, outcome.game.blocks).loss.turn == outcome.game.loss.turn


QUADRANTS = python(
    """
    def init(N, M):
        pass

    def receive_block(TL, TR, BL, BR):
        return 2 * (not (TL and TR)), 2 * (not (TL and BL))
    """
)


@every_engine
@pytest.mark.parametrize(
    ("source", "right", "wrong"), [(QUADRANTS, 2, 5), (LOSERS["raises"], 3, 4), (LOSERS["a forgotten colouring"], 1, 2)]
)
def test_every_engine_honours_the_subtask(name, source, right, wrong):
    assert engine(name)(task(source, 2, 2, right), silent).verdict is Verdict.PROVED
    assert SUBTASKS[wrong].holds_game(2, 2, engine(name)(task(source, 2, 2, wrong), silent).game.blocks)


@every_engine
def test_a_number_wider_than_a_machine_word_cannot_hide_a_move(name):
    source = edited("    return move", "    return move[0] + 2**70 * TL * TR, move[1]")
    assert engine(name)(task(source, 1, 2), silent).verdict is Verdict.REFUTED


@pytest.mark.parametrize("loser", [None, *list(LOSERS)[1:]])
def test_merged_search_agrees_with_brute_force(loser):
    source = LOSERS[loser] if loser else ROWS
    source = type(source)(source.name, compile(source.data, "solution.py", "exec"))
    automaton = MachineAutomaton(translate(LOSERS[loser] if loser else ROWS))
    for n, m, number in (1, 2, 5), (2, 1, 5), (1, 3, 4), (2, 2, 3), (2, 2, 2):
        subtask = SUBTASKS[number]
        games = [game for game in product(subtask.blocks, repeat=n * m) if subtask.holds_game(n, m, game)]
        wins_all = all(play_directly(source, n, m, game).loss is None for game in games)
        assert (explore(automaton, subtask, n, m).attack is None) == wins_all


@pytest.mark.parametrize(("n", "m", "subtask", "count"), [(2, 3, 5, 11_390_625), (4, 4, 2, 63_063_000)])
def test_the_sequences_reported_are_the_paths_of_the_graph(n, m, subtask, count):
    outcome = engine("exhaustive")(task(ROWS, n, m, subtask, keep_graph=True), silent)
    paths = Counter({0: 1})
    for layer in outcome.graph:
        earlier, paths = paths, Counter()
        for state, edges in enumerate(layer):
            for *_, target in edges:
                paths[target] += earlier[state]
    assert paths.total() == count == int(outcome.facts["sequences"])


@pytest.mark.parametrize(("n", "m", "subtask"), [(3, 3, 5), (1, 6, 4), (4, 2, 3), (2, 2, 2)])
def test_the_machine_and_the_real_functions_have_the_same_states(n, m, subtask):
    with HostedAutomaton(ROWS) as program:
        real = explore(program, SUBTASKS[subtask], n, m)
    assert real == explore(MachineAutomaton(translate(ROWS)), SUBTASKS[subtask], n, m)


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
    assert explore(MachineAutomaton(translate(python(FORGETFUL.format(column)))), SUBTASKS[4], 1, 2).attack


@pytest.mark.parametrize("last", [0, 2])
def test_nor_are_they_when_no_window_is_exposed(last):
    """The first block is dealt to either end by the corner rule, and then forgotten."""
    source = python(FORGETFUL.format(f"(2 if TR or BR else 0) if turn == 1 else {last}"))
    assert explore(MachineAutomaton(translate(source)), SUBTASKS[3], 1, 2).attack


def test_small_batches_and_a_lost_trail_change_nothing(monkeypatch):
    loser = MachineAutomaton(translate(LOSERS["wrong when the last two rows meet"]))
    winner = MachineAutomaton(translate(ROWS))
    expected = [explore(each, SUBTASKS[5], 4, 4) for each in (loser, winner)]
    for module, name in (
        (layers, "BATCH"),
        (exploration, "BATCH"),
        (exploration, "_TRAIL_STATES"),
        (layers, "_CACHED_BYTES"),
    ):
        monkeypatch.setattr(module, name, 17)
    assert [explore(each, SUBTASKS[5], 4, 4) for each in (loser, winner)] == expected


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


def test_a_refutation_that_does_not_replay_is_our_fault():
    with pytest.raises(AssertionError, match="a game that it wins"):
        confirm(task(ROWS, 2, 2), Attack(2, 2, ()))


def test_engines_that_disagree_give_no_verdict():
    with pytest.raises(OurFault, match="disagree"):
        Result({"sat": Outcome(Verdict.PROVED, ""), "smt": Outcome(Verdict.REFUTED, "")})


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
    ],
)
def test_two_cores_find_what_one_does(monkeypatch, source, subtask):
    monkeypatch.setattr(exploration, "_WORTH_SHARING", 3)
    automaton = MachineAutomaton(translate(source))
    assert explore(automaton, SUBTASKS[subtask], 6, 6, two_cores=True) == explore(automaton, SUBTASKS[subtask], 6, 6)


def test_the_states_are_those_that_spin_stores():
    assert explore(MachineAutomaton(translate(ROWS)), SUBTASKS[5], 10, 10).states == 143_111


def test_a_range_is_refuted_on_its_smallest_losing_board():
    game = engine("exhaustive")(task(LOSERS["wrong when the last two rows meet"], up_to=4), silent).game
    assert (game.n, game.m) == (2, 2)
