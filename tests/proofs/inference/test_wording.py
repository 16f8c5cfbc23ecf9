"""Why a file wins, and why it is undecided, in its own names and lines."""

import re

import pytest

from game.advice import NextStep
from game.claims import Verdict
from game.progress import silent
from semantics.source import read_source
from tests.support import EXAMPLES, engine, needs_gxx, python, task
from tests.support.everyday import everyday

CPP = [needs_gxx, pytest.mark.slow]


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("everyday/set_rows.py", "not in free"),
        pytest.param("everyday/sorted_pointers.py", "orders[0]) < pointers[0]: filled", marks=pytest.mark.slow),
        pytest.param("unseen/deques.py", "popped(rows) + len(rows) <= N", marks=pytest.mark.slow),
        pytest.param("contest/sorted_pop_back.cpp", "if tl.size() <= index_of({row, column}, tl)", marks=CPP),
        pytest.param("contest/set_map_table.cpp", "spots[3].contains({-row, -column})", marks=CPP),
    ],
)
def test_the_invariant_has_the_forms_of_the_file(path, words):
    outcome = engine("smt")(task(read_source(str(EXAMPLES / path)), up_to=100, shows_invariant=True), silent)
    text = "\n".join(outcome.invariant)
    assert words in text and not re.search(r"order\d|\.(start|stop|has|position)\b", text), text


def test_the_argument_names_only_a_line_that_can_return_the_move():
    source = python("""
        def init(N, M):
            global m, front, back
            m, front, back = M, 0, N * M

        def receive_block(TL, TR, BL, BR):
            global front, back
            if front < 0:
                return 0, 0
            if BR:
                back -= 1
                return back // m * 2, back % m * 2
            front += 1
            return (front - 1) // m * 2, (front - 1) % m * 2
    """)
    lines = engine("smt")(task(source, subtask=3, shows_invariant=True), silent).invariant
    assert [each.strip() for each in lines if each.startswith("    line")] == [
        "line 14 returns a free slot whose top-left corner touches a filled slot or the edge, and whose top-right "
        "corner touches a filled slot or the edge, and whose bottom-left corner touches a filled slot or the edge.",
        "line 12 returns a free slot whose bottom-right corner touches a filled slot or the edge.",
    ]


@pytest.mark.parametrize(("claim", "verdict"), [("<", Verdict.PROVED), (">", Verdict.UNDECIDED)])
def test_an_assertion_is_proved_with_the_rest(claim, verdict):
    source = everyday("intervals_rows", "    return", f"    assert 0 {claim} right[row] + 2\n    return")
    outcome = engine("smt")(task(source), silent)
    assert (outcome.verdict, "assert" in outcome.detail) == (verdict, verdict is Verdict.UNDECIDED)


def test_an_index_out_of_range_on_large_boards_is_named_as_that():
    source = everyday("scan_rows", "[[False] * M for _ in range(N)]", "[[False] * M for _ in range(min(N, 100))]")
    outcome = engine("smt")(task(source, up_to=101), silent)
    [line] = re.findall(r"at line (\d+) an index is out of range", outcome.detail)
    assert [each.meaning for each in outcome.rulings] == [f"line {line} never fails"]
    assert "N = 101" in "".join(outcome.failure) and outcome.next_step is NextStep.CHECK_SIZES
    assert set(re.findall(r"\] = (-?\d+)", "".join(outcome.failure))) <= {"0", "1"}


@pytest.mark.slow
def test_a_step_that_fails_on_small_boards_gets_other_advice():
    """No power of 2 is 3 modulo 8191, but no clause that is tried says so."""
    doubling = "    global power\n    power = power * 2 % 8191\n    assert power != 3\n    white ="
    source = everyday("scan_rows", "import sys", "power = 1", "    white =", doubling)
    outcome = engine("smt")(task(source), silent)
    assert "power = " in "".join(outcome.failure) and outcome.next_step is NextStep.GUARD_THE_LINE
