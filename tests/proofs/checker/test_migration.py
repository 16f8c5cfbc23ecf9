"""Certificates of every released format. Each in tests/frozen/ was written by the release of its format."""

import json
import shutil
from pathlib import Path

import pytest

from game.claims import Claim
from proofs.checker import folder
from proofs.checker.evidence import Kind, Method
from proofs.checker.manifest import FORMAT, Entry
from proofs.solvers import cadical
from strategy.model import terms
from tests.support import ROOT, needs_gxx, run_here
from tests.support.coq import needs_coq
from tests.support.forgery import SOURCE, forge
from tests.support.losers import LOSERS

FROZEN = ROOT / "tests/frozen"
FALSE_CLAIMS = sorted(FROZEN.glob("*-false-*/"))
TRUE_CLAIMS = sorted(set(FROZEN.glob("*/")) - set(FALSE_CLAIMS))


def checked(path, *options):
    manifest = (path / "manifest.json").read_bytes()
    expect = json.loads(manifest)["verdict"]
    return run_here("check", path, "--expect", expect, "--digest", folder.sha256(manifest), *options)


def marks(name):
    return [needs_coq, pytest.mark.slow] * ("-coq-" in name) + [needs_gxx] * ("-cpp-" in name)


@pytest.mark.parametrize("path", [pytest.param(each, id=each.name, marks=marks(each.name)) for each in TRUE_CLAIMS])
def test_each_still_checks_with_the_digest_that_was_cited(save, path):
    options, (number, kind, *_) = [], path.name.split("-")
    if kind in ("run", "cpp"):
        assert checked(path)[0] == 3
        (source,) = path.glob("strategy.*.txt")
        options = ["--strategy", save(source.read_bytes(), source.stem)]
    code, text = checked(path, *options)
    assert (code, f"Format: {number}, checked by migration" in text) == (0, int(number) < FORMAT), text


def test_todays_format_has_one_with_each_kind_of_evidence():
    manifests = [folder.read(path)[0] for path in FROZEN.glob(f"{FORMAT}-*/")]
    assert {entry.kind for each in manifests for entry in each.entries} >= set(Kind)


@pytest.mark.parametrize("path", FALSE_CLAIMS, ids=lambda path: path.name)
def test_one_of_a_false_claim_does_not(path):
    """That release mistranslated a private name after `global`."""
    code, text = checked(path)
    assert (code, "cannot be proved again" in text or "does not make the move" in text) == (1, True), text


@pytest.fixture
def new_derivation(monkeypatch):
    """The bit-blaster already knows that x - x is 0, so the CNF needs a change of its own."""
    monkeypatch.setattr("proofs.obligations.unrolled.any_of", lambda parts: terms.any_of(list(parts)[::-1]))
    simplify = terms._simplify
    monkeypatch.setattr(
        terms, "_simplify", lambda op, args: terms.ZERO if op == "-" and args[0] is args[1] else simplify(op, args)
    )


@pytest.mark.parametrize("name", ["1-cancelling-sat", "1-cancelling-smt"])
def test_a_new_derivation_voids_none(new_derivation, name):
    assert checked(FROZEN / name)[0] == 0


def test_the_solver_that_proves_it_again_is_not_trusted(new_derivation, monkeypatch):
    monkeypatch.setattr(cadical, "solve", lambda formula: b"99999 0 1 0\n")
    code, text = checked(FROZEN / "1-cancelling-sat")
    assert (code, "BadProof" in text) == (4, True)


def script(text):
    return {"smt/move-free.smt2": text.encode()}


LOSER = LOSERS["top and bottom only"].data
UNROLLED = (Entry("smt", Kind.SMT, Method(unrolled=True)),)
FORGERIES = {
    "other strategy, SAT": ("1-cancelling-sat", {SOURCE: LOSER}, {}, "cannot be proved again"),
    "other strategy, SMT": ("1-all-sizes", {SOURCE: LOSER}, {}, "cannot be proved again"),
    "wider claim": ("1-quadrants", {}, {"subject": Claim(board=(2, 2)), "entries": UNROLLED}, "cannot be proved again"),
    "no proof": ("1-cancelling-sat", {"sat/whole-game.lrat": b""}, {}, "proves nothing"),
    "no DIMACS": ("1-cancelling-sat", {"sat/whole-game.cnf": b"p cnf 1 1\n1 0 -1 0\n"}, {}, "is not DIMACS"),
    "missing script": ("1-all-sizes", {"smt/move-free.smt2": None}, {}, "is missing"),
    "satisfiable script": ("1-all-sizes", script("(assert true)\n"), {}, "is satisfiable"),
    "huge model": (
        "1-all-sizes",
        script(f"(declare-const x Int)\n(assert (= x {'9' * 5000}))\n"),
        {},
        "is satisfiable",
    ),
    "broken script": ("1-all-sizes", script("(assert nothing)\n"), {}, "not SMT-LIB"),
    "script that reads": ("1-all-sizes", script('(include "other")\n'), {}, "more than declarations"),
    "second command": ("1-all-sizes", script("(assert false) (exit)\n"), {}, "more than declarations"),
    "boastful page": ("1-all-sizes", {"README.md": b"All is proved."}, {}, "README.md is not what follows"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_gains_nothing_by_an_old_format(tmp_path, name):
    original, files, fields, reason = FORGERIES[name]
    forge(path := Path(shutil.copytree(FROZEN / original, tmp_path / "copy")), files, **fields)
    code, text = checked(path)
    assert (code, reason in text) == (1, True), text
