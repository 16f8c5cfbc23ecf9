import json

import pytest

from game.claims import PathClaim, Verdict
from game.path.formats import parse_board
from game.path.rules import from_rows
from game.progress import silent
from proofs.encode import smtlib
from proofs.evidence import Kind
from proofs.obligations.obligation import Obligation
from proofs.obligations.path import shortcuts
from proofs.solvers import z3
from search.path import connectivity
from search.path.solvers import minimax
from strategy.model.terms import FALSE
from strategy.path import judge
from strategy.source import shipped
from tests.proofs.checker.test_check import SOURCE, forge
from tests.support import command_json, run_here
from verify.engines import path
from verify.workflows.mutants import mutants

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


@pytest.mark.parametrize("width", range(1, 7))
def test_the_column_test_is_real_connectivity(width):
    assert connectivity.agrees(width)


def test_a_wrong_column_test_would_be_caught(monkeypatch):
    monkeypatch.setattr(connectivity, "from_rows", lambda rows: from_rows([rows[0], "." * len(rows[0])]))
    assert not connectivity.agrees.__wrapped__(2)


def test_minimax_counts_the_known_wins():
    values = minimax(12)
    assert (len(values), sum(map(bool, values.values()))) == (47_321, 30_590)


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


@pytest.mark.parametrize(
    "text",
    [
        "#...\n..#.",
        "\n #... \r\n\r\n..#.\r\n",
        "# . . .\n. . # .",
        '{"#...", "..#."}',
        '{ "#...",\r\n  "..#." }\n',
        "4\n1,2\n0 0\n",
        "4\r0\t0\r\r1 , 2\r0,0",
    ],
)
def test_every_form_of_file_gives_the_same_board(text):
    assert parse_board(text) == (4, [0, 1], [0, 2])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("#.\n.#", "no path"),
        ("#.\n#.", "no path"),
        ("#..\n..", "differ in length"),
        ("#..", "2 rows"),
        ("#..\n\n.o.", "line 3: expected `.` or `#`, but found 'o'"),
        ('{"#..", "..."', "two quoted rows"),
        ('{"", ""}', "width must be"),
        ("4\n2,1", "off the board"),
        ("4\n0,4", "off the board"),
        ("4\n0,-1", "off the board"),
        ("4\n0,1\n\n0,1,2", "line 4: expected a black cell"),
        ("4\n0\n1", "line 2: expected a black cell"),
        ("4 0,1", "line 1: expected the width"),
        ("1000000000000000001", "width must be"),
    ],
)
def test_a_bad_board_gets_a_clear_error(save, text, cause):
    code, message = run_here("path", "judge", "--file", save(text, "board.txt"))
    assert (code, cause in message) == (2, True), message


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
    result = path.prove(wrong, PathClaim(), None, 1000)
    assert result.verdict is Verdict.REFUTED and result.outcomes[Kind.SMT].verdict is Verdict.UNDECIDED
    assert "does not win" in result.outcomes["exhaustive"].mistake[1]
