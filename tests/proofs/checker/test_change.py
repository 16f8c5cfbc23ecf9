"""A later release is a copy of this code with an edit. It must accept what this code wrote."""

import shutil

import pytest

from tests.support import EXAMPLES, ROOT, command, needs_gxx, run_here
from tests.support.coq import needs_coq

AGAIN = "the claim proved again from the source"
PAGES = "pages were not compared"
LOOPS = "--all-sizes", "--strategy", EXAMPLES / "everyday/scan_rows.py"
CPP = "--up-to", 100, "--strategy", EXAMPLES / "solutions/right_set.cpp"
LABEL = "semantics/execution/orderings.py", 'new_name(run, "order")', 'new_name(run, "listing")'
THOROUGH = pytest.mark.thorough
CHANGES = {
    "a label of the translator's": (*LABEL, LOOPS, AGAIN),
    "the same, for C++": pytest.param(*LABEL, CPP, AGAIN, marks=needs_gxx),
    "the same, for Coq": pytest.param(*LABEL, (*LOOPS, "--engine", "coq"), AGAIN, marks=[needs_coq, THOROUGH]),
    "the name of the state": (
        *("semantics/building.py", 'Head("state", first)', 'Head("state.of", first)'),
        ("--n", 1, "--m", 3),
        AGAIN,
    ),
    "SMT-LIB": ("proofs/encode/smtlib.py", "_LONGEST_INLINE = 100", "_LONGEST_INLINE = 50", ["theorem"], AGAIN),
    "CNF": ("proofs/encode/cnf.py", '["c", kind,', '["c", "is", kind,', ("--up-to", 3, "--engine", "sat"), AGAIN),
    "the Coq theory": pytest.param(
        *("proofs/coq/theory/Rules.v", "Definition wins", "(* At last: *) Definition wins"),
        ("theorem", "--engine", "coq"),
        "the stored Coq files neither compared nor built",
        marks=needs_coq,
    ),
    "the written argument": ("proofs/obligations/induction.md", "\n\n", "\n\n\n", ["--all-sizes"], PAGES),
    "the claim's sentence": ("game/claims.py", "Game on {where}", "Game upon {where}", ["--all-sizes"], PAGES),
}


@pytest.mark.parametrize(("file", "old", "new", "words", "remark"), CHANGES.values(), ids=CHANGES)
@pytest.mark.slow
def test_no_certificate_is_voided_by_a_change_to(tmp_path, file, old, new, words, remark):
    for package in "game", "strategy", "semantics", "hosts", "search", "proofs", "verify":
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("certificates"))
    text = (tmp_path / file).read_text()
    assert old in text
    (tmp_path / file).write_text(text.replace(old, new, 1))
    own_copy = CPP[2:] if words is CPP else ()

    assert run_here(*words, "--out", tmp_path / "earlier")[0] == 0
    done = command("check", tmp_path / "earlier", *own_copy, cwd=tmp_path)
    assert (done.returncode, remark in done.stdout) == (0, True), done
