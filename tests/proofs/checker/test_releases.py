"""Certificates that other code wrote. Each archive in tests/frozen/ holds some of the release that it is named for."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

from game.claims import Claim
from proofs.checker import folder
from proofs.checker.evidence import Kind, Method
from proofs.checker.manifest import Entry
from proofs.solvers import cadical
from tests.support import EXAMPLES, ROOT, ROWS, edited, needs_gxx, run_here
from tests.support.coq import needs_coq
from tests.support.forgery import SOURCE, forge
from tests.support.losers import LOSERS

ARCHIVES = sorted((ROOT / "tests/frozen").glob("*.tar.xz"))


def names_in(archive):
    with tarfile.open(archive) as packed:
        return [name.removesuffix("/manifest.json") for name in packed.getnames() if name.endswith("/manifest.json")]


NAMES = [name for archive in ARCHIVES for name in names_in(archive)]


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    root = tmp_path_factory.mktemp("frozen")
    for archive in ARCHIVES:
        with tarfile.open(archive) as packed:
            packed.extractall(root, filter="data")
    return root


@pytest.fixture
def copy(frozen, tmp_path):
    return lambda name: Path(shutil.copytree(frozen / name, tmp_path / "copy"))


def checked(path, *options):
    manifest = (path / "manifest.json").read_bytes()
    expect = json.loads(manifest)["verdict"]
    return run_here("check", path, "--expect", expect, "--digest", folder.sha256(manifest), *options)


def with_marks(name):
    marks = [needs_coq] * ("/coq-" in name) + [needs_gxx] * ("/cpp-" in name)
    return pytest.param(name, marks=marks + [pytest.mark.slow] * bool(marks or "/run-" in name))


@pytest.mark.parametrize("name", [with_marks(name) for name in NAMES if "/false-" not in name])
def test_each_still_checks_with_the_digest_that_was_cited(frozen, save, name):
    options, path = [], frozen / name
    if path.name.startswith(("run-", "cpp-")):
        assert "pass your own copy" in checked(path)[1]
        (source,) = path.glob("strategy.*.txt")
        options = ["--strategy", save(source.read_bytes(), source.stem)]
    code, text = checked(path, *options)
    assert code == 0, text


@pytest.mark.parametrize("name", [name for name in NAMES if "/false-" in name])
def test_one_of_a_false_claim_does_not(frozen, name):
    """Its release mistranslated the source."""
    code, text = checked(frozen / name)
    assert (code, "the claim is false" in text or "the strategy loses" in text) == (1, True), text


def test_the_output_says_what_was_done_and_what_was_not(frozen):
    text = checked(frozen / "1.0.0/induction")[1]
    assert "stored LRAT steps checked, and the claim proved again from the source" in text
    assert "release 1.0.0 wrote it" in text and "pages were not compared" in text
    assert "were not compared" in run_here("cite", frozen / "1.0.0/induction")[1]


def test_the_solver_that_proves_it_again_is_not_trusted(frozen, monkeypatch):
    monkeypatch.setattr(cadical, "solve", lambda formula: b"99999 0 1 0\n")
    code, text = checked(frozen / "1.0.0/induction")
    assert (code, "BadProof" in text) == (4, True)


def script(text):
    return {"smt/move-free.smt2": text.encode()}


LOSER = LOSERS["top and bottom only"].data
LATE_LOSER = edited("    return move", "    return move if last_column != 72 else (0, 0)").data
LOSER_WITH_LISTS = (EXAMPLES / "everyday/intervals_rows.py").read_bytes().replace(b"2 * r", b"0 * r")
UNROLLED = (Entry("smt", Kind.SMT, Method(unrolled=True)),)
FORGERIES = {
    "other strategy, SAT": ("1.0.0/unrolled", {SOURCE: LOSER}, {}, "the claim is false"),
    "other strategy, SMT": ("1.0.0/all-sizes", {SOURCE: LOSER}, {}, "the claim is false"),
    "one that loses on one large board": ("1.1.0/sets", {SOURCE: LATE_LOSER}, {}, " x 73"),
    "one with lists": ("1.1.0/lists", {SOURCE: LOSER_WITH_LISTS}, {}, "the claim is false"),
    "other strategy, graph": ("1.0.0/all-engines", {SOURCE: LOSER}, {}, "the strategy loses"),
    "other strategy, game": ("1.1.0/refutation", {SOURCE: ROWS.data}, {}, "does not play this game"),
    "other moves for the same machine": ("1.1.0/refutation", {"game/moves.txt": b""}, {}, "does not play this game"),
    "wider claim": (
        "1.0.0/quadrants",
        {"graph/2x2.graph": None},
        {"subject": Claim(board=(2, 2)), "entries": UNROLLED},
        "the claim is false",
    ),
    "no proof": ("1.0.0/unrolled", {"sat/whole-game.lrat": b""}, {}, "proves nothing"),
    "no proof of the same formula": ("1.1.0/induction", {"sat/move-free.0001.lrat": b""}, {}, "proves nothing"),
    "lost proof": ("1.0.0/unrolled", {"sat/whole-game.lrat": None}, {}, "is missing"),
    "no formula": ("1.0.0/unrolled", {"sat/whole-game.lrat": None, "sat/whole-game.cnf": None}, {}, "holds no formula"),
    "no DIMACS": ("1.0.0/unrolled", {"sat/whole-game.cnf": b"p cnf 1 1\n1 0 -1 0\n"}, {}, "is not DIMACS"),
    "pruned graph": ("1.0.0/all-engines", {"graph/1x2.graph": lambda data: data[: data.index(b"\n1 ")]}, {}, "no edge"),
    "satisfiable script": ("1.0.0/all-sizes", script("(assert true)\n"), {}, "is satisfiable"),
    "huge model": (
        "1.0.0/all-sizes",
        script(f"(declare-const x Int)\n(assert (= x {'9' * 5000}))\n"),
        {},
        "is satisfiable",
    ),
    "huge word": (
        "1.0.0/all-sizes",
        script("(declare-const x (_ BitVec 20000))\n(assert (= x (bvnot (_ bv0 20000))))\n"),
        {},
        "is satisfiable",
    ),
    "broken script": ("1.0.0/all-sizes", script("(assert nothing)\n"), {}, "not SMT-LIB"),
    "script that reads": ("1.0.0/all-sizes", script('(include "other")\n'), {}, "more than declarations"),
    "second command": ("1.0.0/all-sizes", script("(assert false) (exit)\n"), {}, "more than declarations"),
    "stowaway": ("1.0.0/all-sizes", {"smt/run.sh": b""}, {}, "no part of the evidence"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_gains_nothing_by_passing_for_old(copy, name):
    original, files, fields, reason = FORGERIES[name]
    forge(path := copy(original), files, **fields)
    code, text = checked(path)
    assert (code, reason in text) == (1, True), text


def test_a_claim_that_is_not_proved_again_is_undecided_and_names_its_release(copy):
    forge(path := copy("1.1.0/lists"), {SOURCE: lambda data: data + b"HALF = 0.5\n"})
    code, text = checked(path)
    assert (code, "release 1.1.0 wrote it" in text, "the release that wrote it" in text) == (3, True, True), text


def test_your_own_copy_is_run_to_find_the_loss_that_makes_it_invalid(copy, save):
    forge(path := copy("1.0.0/all-sizes"), {SOURCE: (source := LOSER + b"HALF = 0.5\n")})
    assert checked(path)[0] == 3
    code, text = checked(path, "--strategy", save(source))
    assert (code, "the claim is false" in text) == (1, True), text


def test_a_refutation_holds_if_your_copy_loses_in_any_way_and_not_if_it_wins(copy, save):
    path = copy("1.1.0/run-game")
    for source, expected in (edited("    return move", "    return 1, 1"), 0), (ROWS, 1):
        forge(path, {SOURCE: (data := source.data + b"HALF = 0.5\n")})
        code, text = checked(path, "--strategy", save(data))
        assert (code, "refuted again" in text, "proved to win" in text) == (expected, not expected, bool(expected))


@pytest.mark.thorough
def test_the_stored_invariant_is_where_inference_starts(copy, monkeypatch):
    def unfit(data):
        return data + b"for nothing:\n  due.1 = 0, 0\n"

    forge(path := copy("1.1.0/lists"), {"smt/invariant.txt": unfit})
    monkeypatch.setattr("proofs.inference.guesses.Guesses.rule_out", lambda *_: False)
    assert checked(path)[0] == 0
    forge(path, {"smt/invariant.txt": b""})
    assert checked(path)[0] == 3
