"""No proof from a machine counts until the real file has moved as the machine does."""

import json

import pytest

from game.errors import Undecided
from strategy.run import sampling
from strategy.translate import front_ends
from tests.support import ROWS, edited, run_here

MISPLAYS = {
    "--n 2 --m 3 --engine sat": "last_column == 2",
    "--all-sizes": "last_column == 1",
    "--up-to 100 --engine sat": "last_column == 99",
    "--n 60 --m 70": "last_column == 69",
}


def misplaying(condition):
    return edited("    return move", f"    return (0, 0) if {condition} else move")


@pytest.fixture
def faulty_translator(monkeypatch):
    translation = front_ends.translate(ROWS)
    monkeypatch.setattr(front_ends, "translate_python", lambda source: translation)


@pytest.mark.parametrize("words", MISPLAYS)
def test_a_fault_of_the_translators_is_ours_and_no_proof(faulty_translator, save, tmp_path, words):
    code, text = run_here(*words.split(), "--strategy", save(misplaying(MISPLAYS[words])), "--out", tmp_path / "out")
    assert (code, "the file and its translation disagree" in text, (tmp_path / "out").exists()) == (4, True, False)


def test_grade_compares_them_too(faulty_translator, save):
    code, text = run_here("grade", save(misplaying("last_column == 99")))
    assert (code, "disagree" in text) == (4, True)


def test_and_so_does_check_when_it_is_given_the_file(faulty_translator, monkeypatch, save, tmp_path):
    path = save(misplaying("last_column == 99"))
    with monkeypatch.context() as blind:
        blind.setattr(sampling, "require_agreement", lambda *arguments: None)
        assert run_here("--all-sizes", "--strategy", path, "--out", tmp_path / "out")[0] == 0
    code, text = run_here("check", tmp_path / "out", "--strategy", path)
    assert (code, "disagree" in text) == (4, True)


def test_without_the_comparison_there_is_no_proof(monkeypatch):
    def refuse(*arguments):
        raise Undecided("no room")

    monkeypatch.setattr(sampling, "require_agreement", refuse)
    code, text = run_here("--all-sizes", "--json")
    assert (code, "could not be compared" in json.loads(text)["engines"][3]["detail"]) == (3, True)


def test_a_mangled_global_is_refuted(save):
    method = "    def spoil(self):\n        global __bad\n        _Row__bad = 1\n\n    def is_full"
    source = edited(
        *("    def is_full", method, "last_column: int", "_Row__bad = 0"),
        *("    return move", "    row.spoil()\n    return (0, 0) if _Row__bad else move"),
    )
    assert run_here("--all-sizes", "--strategy", save(source))[0] == 1


@pytest.mark.parametrize(("first", "following"), [("N**180", "spare + 1"), ("3", "spare * spare")])
def test_huge_numbers_do_not_stop_the_comparison(save, first, following):
    source = edited(
        *("    last_column = M - 1", f"    global spare\n    last_column, spare = M - 1, {first}"),
        *("    return move", f"    global spare\n    spare = {following}\n    return move"),
    )
    assert run_here("--all-sizes", "--strategy", save(source))[0] == 0
