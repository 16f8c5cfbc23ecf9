import pytest

from game.advice import NextStep
from game.claims import Claim, Verdict
from game.errors import Undecided
from game.progress import silent
from game.tiling.subtasks import SUBTASKS
from proofs.encode import smtlib
from proofs.obligations import exposure
from proofs.obligations.obligation import Obligation
from proofs.solvers import cadical, cvc5, z3
from search.minimax.exposure import compare
from semantics.machine.terms import FALSE
from semantics.source import read_source, shipped
from tests.support import EXAMPLES, ROWS, command, command_json, edited, engine, obligations_of, task
from tests.support.losers import LOSERS
from verify.engines.hunting import barchin
from verify.workflows.proving import run


def is_satisfiable(premise):
    return z3.decide(smtlib.script(Obligation("", "", premise, FALSE))) is not None


@pytest.mark.parametrize("source", [shipped(), read_source(str(EXAMPLES / "columns.py"))], ids=["shipped", "columns"])
@pytest.mark.parametrize("subtask", SUBTASKS)
def test_both_strategies_are_proved_for_all_sizes(source, subtask):
    outcome = engine("smt")(task(source, subtask=subtask), silent)
    assert outcome.verdict is Verdict.PROVED
    assert ("cvc5" in outcome.detail) == cvc5.is_installed()


def test_the_contests_largest_board_is_proved_by_default():
    code, report = command_json("--n", 100, "--m", 100)
    assert code == 0
    assert [each["verdict"] for each in report["engines"]] == ["skipped", "skipped", "proved", "proved"]


def test_no_premise_is_vacuous():
    obligations = [*obligations_of(ROWS, Claim(up_to=100), 8), *exposure.steps()]
    assert all(is_satisfiable(obligation.premise) for obligation in obligations)


FREE = "    if row == top.index:"
INVARIANT = '"""What holds whenever a block is due."""'


def failing(obligations):
    return {each.kind for each in obligations if z3.decide(smtlib.script(each)) is not None}


@pytest.mark.parametrize(
    ("source", "obligation"),
    [
        (edited(INVARIANT, "return False"), "invariant-at-start"),
        (edited(INVARIANT, "raise ValueError"), "invariant-at-start"),
        (edited(INVARIANT, "return True"), "move-inside"),
        (edited("0 <= top.index <=", "0 == top.index <="), "invariant-kept"),
        (edited(FREE, "    return False\n" + FREE), "invariant-at-start"),
        (edited(FREE, "    return True\n" + FREE), "invariant-kept"),
        (LOSERS["raises in init"], "init-returns"),
        (LOSERS["raises"], "move-returns"),
        (LOSERS["odd slot"], "move-even"),
        (LOSERS["outside slot"], "move-inside"),
        (edited("    return move", "    return 0, 0"), "move-free"),
        (LOSERS["top and bottom only"], "first-touch-white"),
        (LOSERS["left and right only"], "first-touch-white"),
    ],
)
def test_each_obligation_can_fail(source, obligation):
    assert obligation in failing(obligations_of(source, Claim()))
    in_words = obligations_of(source, Claim(up_to=7), 4)
    assert any(isinstance(cadical.decide(each), dict) for each in in_words if each.kind == obligation)


def misplaying(condition):
    return edited(
        "    last_column = M - 1",
        "    global rows, moves\n    last_column, rows, moves = M - 1, N, 0",
        "    return move",
        f"    global moves\n    moves += {int('moves' in condition)}\n    return (0, 0) if {condition} else move",
    )


@pytest.mark.slow
def test_a_counter_that_outgrows_its_word_is_not_proved():
    source = misplaying("moves == 1500")
    assert failing(obligations_of(source, Claim(up_to=100), 8)) == {"state-fits-again"}
    result = run(task(source, up_to=100), ["sat"])
    assert result.outcomes["sat"].verdict is Verdict.UNDECIDED
    assert result.game.loss.turn == 1499


@pytest.mark.slow
def test_a_fault_on_one_board_is_found_and_spoils_only_claims_that_hold_it():
    source = misplaying("rows == 83 and last_column == 58")
    for name, up_to in ("sat", 83), ("smt", None):
        assert run(task(source, up_to=up_to), [name]).game[:2] == (83, 59)
    assert run(task(source, up_to=82), ["sat"]).verdict is Verdict.PROVED


def test_a_fault_on_boards_too_big_to_play_is_undecided():
    source = misplaying("last_column >= 2**40")
    outcome = engine("smt")(task(source), silent)
    assert (outcome.verdict, "a move to a filled slot" in outcome.detail) == (Verdict.UNDECIDED, True)
    assert outcome.next_step is NextStep.CHECK_SIZES
    assert barchin(task(source), 0.3, outcome.leads, silent).verdict is Verdict.UNDECIDED
    assert engine("smt")(task(source, up_to=2**40), silent).verdict is Verdict.PROVED
    assert engine("smt")(task(source, up_to=2**40 + 1), silent).verdict is Verdict.UNDECIDED


def test_a_second_solver_that_disagrees_is_our_fault():
    pytest.importorskip("cvc5")
    with pytest.raises(AssertionError, match="cvc5 answers sat"):
        cvc5.confirm(smtlib.script(Obligation("", "", ~FALSE, FALSE)), 5)


def test_the_exposure_theorem():
    assert command("theorem").stdout.endswith("Verdict: proved\n")


@pytest.mark.parametrize(("subtask", "n", "m"), [(4, 2, 2), (3, 2, 3)])
def test_the_exposure_theorem_is_false_with_fewer_blocks(subtask, n, m):
    assert compare(SUBTASKS[subtask], n, m)[1] > 0


def test_no_step_of_the_theorem_holds_without_its_premise():
    assert all(is_satisfiable(~step.goal) for step in exposure.steps()[:3])


def test_words_need_a_bounded_claim():
    """Or the free slot would have to fit a word, and with that corner full nothing would be left to show."""
    with pytest.raises(Undecided, match="cannot hold every N and M"):
        obligations_of(ROWS, Claim(), 8)
