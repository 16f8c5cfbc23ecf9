from collections import Counter

import pytest

from game.claims import Verdict
from game.errors import OurFault
from game.progress import silent
from game.tiling.attack import Attack
from game.tiling.subtasks import SUBTASKS
from semantics.source import shipped
from tests.support import ROWS, edited, engine, play_directly, task
from tests.support.losers import LOSERS, QUADRANTS
from verify.engines.confirm import confirm
from verify.engines.outcome import Outcome
from verify.engines.table import ENGINES
from verify.workflows.result import Result

every_engine = pytest.mark.parametrize("name", ENGINES)


@every_engine
@pytest.mark.parametrize(
    ("n", "m", "subtask"), [(1, 1, 5), (3, 1, 5), (2, 3, 5), (2, 3, 1), (2, 2, 2), (1, 4, 3), (2, 2, 4)]
)
def test_every_engine_proves_the_shipped_strategy(name, n, m, subtask):
    assert engine(name)(task(shipped(), n, m, subtask), silent).verdict is Verdict.PROVED


@every_engine
@pytest.mark.parametrize("loser", [pytest.param(next(iter(LOSERS)), marks=pytest.mark.thorough), *list(LOSERS)[1:]])
def test_every_engine_refutes_every_loser(name, loser):
    outcome = engine(name)(task(LOSERS[loser], 2, 3), silent)
    assert outcome.verdict is Verdict.REFUTED
    assert play_directly(LOSERS[loser], 2, 3, outcome.game.blocks).loss.turn == outcome.game.loss.turn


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


@pytest.mark.parametrize(("n", "m", "subtask", "count"), [(2, 3, 5, 11_390_625), (4, 4, 2, 63_063_000)])
def test_the_sequences_reported_are_the_paths_of_the_graph(n, m, subtask, count):
    outcome = engine("exhaustive")(task(ROWS, n, m, subtask, keep_graph=True), silent)
    paths = Counter({0: 1})
    for layer in outcome.graph:
        earlier, paths = paths, Counter()
        for state, edges in enumerate(layer):
            for *_, target in edges:
                paths[target] += earlier[state]
    assert paths.total() == count == outcome.covered.sequences


def test_a_refutation_that_does_not_replay_is_our_fault():
    with pytest.raises(AssertionError, match="a game that it wins"):
        confirm(task(ROWS, 2, 2), Attack(2, 2, ()))


def test_engines_that_disagree_give_no_verdict():
    with pytest.raises(OurFault, match="disagree"):
        Result({"sat": Outcome(Verdict.PROVED, ""), "smt": Outcome(Verdict.REFUTED, "")})


def test_a_range_is_refuted_on_its_smallest_losing_board():
    game = engine("exhaustive")(task(LOSERS["wrong when the last two rows meet"], up_to=4), silent).game
    assert (game.n, game.m) == (2, 2)
