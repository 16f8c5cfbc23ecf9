import json

import pytest

from game.claims import PathClaim, Verdict
from game.progress import silent
from proofs.checker.evidence import Kind
from proofs.encode import smtlib
from proofs.obligations.obligation import Obligation
from proofs.obligations.path import shortcuts
from proofs.solvers import z3
from semantics.machine.terms import FALSE
from semantics.source import shipped
from strategy.path import judge
from tests.support import command_json, run_here
from tests.support.forgery import SOURCE, forge
from verify.engines import path
from verify.workflows.mutants import mutants
from verify.workflows.theorems import prove_shortcuts

SHIPPED = shipped("shortcuts.py")


@pytest.mark.parametrize(
    ("top", "bottom", "winner"),
    [
        ("#..", "...", "Snuke"),
        ("#", ".", "Sothe"),
        (".....", "..#..", "Sothe"),
        (".#...", ".....", "Snuke"),
        (".....#..#........##.......", "..........#..........#....", "Snuke"),
    ],
)
def test_the_statements_examples(top, bottom, winner):
    assert judge([top, bottom]) == winner


def test_a_huge_board_and_its_winning_move():
    words = ["path", "judge", "--width", 10**18, "--black", "0,5", "--black", "1,77"]
    code, won = command_json(*words)
    assert (code, won["winner"], won["grundy"]) == (0, "Snuke", 5 ^ (10**18 - 78))
    assert command_json(*words, "--black", "{},{}".format(*won["move"]))[1] == {
        "winner": "Sothe",
        "grundy": 0,
        "move": None,
    }


def test_a_small_board_is_drawn_with_its_move():
    assert run_here("path", "judge", "#..", "...")[1].startswith("  #..\n  ..*\nWinner: Snuke\n")


@pytest.mark.parametrize("words", [["--up-to", 6], ["--all-sizes"]])
def test_the_proof_its_certificate_and_a_forgery(tmp_path, words):
    code, text = run_here("path", "prove", *words, "--out", tmp_path, "--json")
    assert (code, json.loads(text)["verdict"]) == (0, "proved")
    assert "Path Game" in run_here("cite", tmp_path)[1]
    forge(tmp_path, {SOURCE: SHIPPED.data.replace(b"width // 2", b"width // 3")})
    assert run_here("check", tmp_path)[0] == 1


def test_no_case_is_vacuous():
    for obligation in shortcuts(SHIPPED, PathClaim()):
        assert z3.decide(smtlib.script(Obligation("", "", obligation.premise & obligation.case, FALSE))) is not None


@pytest.mark.slow
@pytest.mark.parametrize("half", [0, 1])
def test_a_mutated_helper_is_refuted_unless_it_is_still_right(half):
    folds = "parity_of_gaps", "grundy", "wins_by_peeling", "winning_move"
    verdicts = []
    for mutant in [each for each in mutants(SHIPPED) if each.function not in folds][half::2]:
        by_force = path.exhaustive(mutant.source, PathClaim(7), silent).verdict
        scripts = map(smtlib.script, shortcuts(mutant.source, PathClaim()))
        assert by_force is Verdict.PROVED or any(z3.decide(script) is not None for script in scripts), mutant.change
        verdicts.append(by_force)
    assert verdicts.count(Verdict.REFUTED) > 0.8 * len(verdicts) > 40


def test_a_wrong_shortcut_is_refuted_with_a_board():
    wrong = type(SHIPPED)("", SHIPPED.data.replace(b"distance = 2", b"distance = 1"))
    result = prove_shortcuts(wrong, PathClaim(), False, None, 1000)
    assert result.verdict is Verdict.REFUTED and result.outcomes[Kind.SMT].verdict is Verdict.UNDECIDED
    assert "does not win" in result.outcomes["exhaustive"].wrong_answer.reason
