"""No proof from a machine counts until the real file has moved as the machine does."""

import json
from dataclasses import replace
from functools import partial

import pytest

from game.advice import NextStep
from semantics import front_ends
from semantics.cpp import extraction
from tests.support import ROWS_IN_CPP, edited, needs_gxx, run_here
from verify.engines import fidelity

MISPLAYS = {
    "--n 2 --m 3 --engine sat": "last_column == 2",
    "--all-sizes": "last_column == 1",
    "--up-to 100 --engine sat": "last_column == 99",
    "--n 60 --m 70": "last_column == 69",
}


@pytest.fixture(autouse=True)
def faulty_translator(monkeypatch):
    """It reads 111 as 222. So `min(111, 222) < 222` is true in the file, and false in the machine."""

    def misread(translate, source, barred):
        translation = translate(replace(source, data=source.data.replace(b"111", b"222")), barred)
        return replace(translation, probed=lambda: translate(source, barred).probed())

    for module, name in (front_ends, "translate_python"), (extraction, "translate_cpp"):
        monkeypatch.setattr(module, name, partial(misread, getattr(module, name)))


def misplaying(condition, misplay="return 0, 0"):
    return edited(
        "    return move", f"    if {condition} and min([111, 222]) < 222:\n        {misplay}\n    return move"
    )


@pytest.mark.parametrize("words", MISPLAYS)
def test_a_loss_that_the_translator_misses_is_found(save, words):
    code, text = run_here(*words.split(), "--strategy", save(misplaying(MISPLAYS[words])))
    assert (code, "but the file itself loses" in text) == (1, True), text


def test_a_fault_of_the_translators_is_ours_and_no_proof(save, tmp_path):
    source = edited("leftmost=white_right", "leftmost=white_right if BL or BR else min([111, 222]) < 222")
    code, text = run_here("--all-sizes", "--strategy", save(source), "--out", tmp_path / "out")
    assert (code, "the file and its translation disagree" in text, (tmp_path / "out").exists()) == (4, True, False)


RARE = "last_column == 40 and bottom.index == 72"


@pytest.mark.parametrize("words", ["--up-to 100", "--all-sizes"])
def test_code_that_no_seeded_game_runs_is_sought_out(save, words):
    code, report = run_here(*words.split(), "--strategy", save(misplaying(RARE)), "--json")
    assert (code, json.loads(report[report.index("{") :])["counterexample"]["m"]) == (1, 41)


@needs_gxx
@pytest.mark.slow
def test_in_cpp_too(save):
    rare = "if (bottom == 72 && high[0] == 40 && std::min({111, 222}) < 222) return {1, 1}"
    source = "#include <algorithm>\n" + ROWS_IN_CPP.replace("blocks++", rare)
    code, text = run_here("--up-to", 100, "--strategy", save(source, "rare.cpp"))
    assert (code, "but the file itself loses" in text) == (1, True), text


def test_a_size_that_the_file_names_is_tried(save):
    """The misread line runs in every game, and only plain code uses what it gives."""
    source = edited(
        *("    last_column = M - 1", "    global odd\n    last_column, odd = M - 1, min([111, 222]) < 222"),
        *("    return move", "    return (0, 1) if last_column + 1 == 37 and odd else move"),
    )
    code, text = run_here("--all-sizes", "--strategy", save(source))
    assert (code, "Lost on 37 x 37" in text) == (1, True), text


def test_a_misreading_that_no_compared_move_shows_stops_a_proof(save):
    source = edited(
        *("    last_column = M - 1", "    global odd\n    last_column, odd = M - 1, [min([111, 222])]"),
        *("    return move", "    return (0, 1) if last_column == 70 + 3 and odd[0] < 222 else move"),
    )
    code, text = run_here("--all-sizes", "--engine", "smt", "--strategy", save(source))
    assert (code, "the two read different values at line" in text) == (3, True), text
    assert text.endswith(f"{NextStep.AVOID_MISREADING}\n")


@needs_gxx
@pytest.mark.slow
def test_such_a_misreading_of_cpp(save):
    source = ROWS_IN_CPP.replace("blocks++", "int odd = 111; blocks += odd > 0")
    code, text = run_here("--up-to", 100, "--engine", "smt", "--strategy", save(source, "odd.cpp"))
    assert (code, "the two read different values at line" in text) == (3, True), text


@pytest.mark.slow
def test_code_that_lies_in_no_game_of_the_claim_does_not_stop_a_proof(save):
    assert run_here("--up-to", 40, "--strategy", save(misplaying(RARE)))[0] == 0


@pytest.mark.slow
def test_code_that_is_neither_run_nor_ruled_out_does(save):
    """The count is never odd, but no invariant that is tried says so."""
    source = edited(
        *("    last_column = M - 1", "    global even\n    last_column, even = M - 1, 0"),
        *(
            "    return move",
            "    global even\n    even += 2 * TL\n    if even == 1001:\n        return min([move])\n    return move",
        ),
    )
    code, text = run_here("--all-sizes", "--engine", "smt", "--strategy", save(source))
    assert (code, "ran in no game that we could find" in text) == (3, True), text
    assert text.endswith(f"{NextStep.REMOVE_DEAD_CODE}\n")


def test_a_whole_game_is_played_on_the_largest_board(save):
    """Even for plain code, and past the blocks that are compared."""
    source = edited(
        "    return move", "    return (0, 0) if top.index == 30 and last_column == 99 and 111 < 222 else move"
    )
    code, text = run_here("--up-to", 100, "--strategy", save(source))
    assert (code, "Lost on 100 x 100" in text) == (1, True), text


@pytest.mark.slow
def test_grade_does_the_same(save):
    code, text = run_here("grade", save(misplaying(RARE)))
    assert (code, "Lost on 73 x 41" in text) == (1, True), text


def test_and_check_compares_them_when_it_is_given_the_file(monkeypatch, save, tmp_path):
    path = save(misplaying("last_column == 1"))
    with monkeypatch.context() as blind:
        for guard in "agree", "cover":
            blind.setattr(fidelity, guard, lambda *arguments: fidelity.Outcome(None, ""))
        assert run_here("--all-sizes", "--strategy", path, "--out", tmp_path / "out")[0] == 0
    code, text = run_here("check", tmp_path / "out", "--strategy", path)
    assert (code, "the claim is false" in text) == (1, True)


def test_a_mangled_global_is_refuted(save):
    method = "    def spoil(self):\n        global __bad\n        _Row__bad = 1\n\n    def is_full"
    source = edited(
        *("    def is_full", method, "last_column: int", "_Row__bad = 0"),
        *("    return move", "    row.spoil()\n    return (0, 0) if _Row__bad else move"),
    )
    assert run_here("--all-sizes", "--strategy", save(source))[0] == 1


@pytest.mark.parametrize(("first", "following"), [("N**180", "spare + 1"), ("3", "spare * spare")])
@pytest.mark.slow
def test_huge_numbers_do_not_stop_the_comparison(save, first, following):
    source = edited(
        *("    last_column = M - 1", f"    global spare\n    last_column, spare = M - 1, {first}"),
        *("    return move", f"    global spare\n    spare = {following}\n    return move"),
    )
    assert run_here("--all-sizes", "--strategy", save(source))[0] == 0


def test_a_file_that_python_cannot_copy_is_no_fault_of_ours(save):
    source = edited(
        "class Row:",
        f"def unused():\n    return 0x{'f' * 4000}\nclass Row:",
        "    return move",
        "    return min([move])",
    )
    code, text = run_here("--all-sizes", "--strategy", save(source))
    assert (code, "cannot write a copy" in text) == (3, True), text
