"""The built theory in the user's cache."""

import pytest

from proofs.coq import project
from proofs.coq.project import Project
from proofs.solvers.coq import workshop
from tests.support.coq import needs_coq

pytestmark = [pytest.mark.slow, needs_coq]

TEXTS = {
    "First": "Definition one := 1.\nCheck 101.\n",
    "Second": "From Charos Require Import First.\nDefinition two := one + one.\nCheck 102.\n",
}
USER = Project(list(TEXTS), {"Main.v": "From Charos Require Import Second.\nCompute two.\n"})
WHOLE, REUSED = ["101", "102", "= 2"], ["= 2"]


@pytest.fixture
def texts(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(project, "hand_written", (texts := dict(TEXTS)).get)
    return texts


def said(reuses=True):
    """Each file prints a number as it is built."""
    with workshop(1) as shop:
        if reuses:
            shop.reuse(USER.theory)
        return [line.strip() for line in shop.build(USER) if ":" not in line]


def test_a_theory_is_built_once_for_those_who_ask(texts):
    assert [said(), said(), said(reuses=False)] == [WHOLE, REUSED, WHOLE]


def test_it_is_built_again_once_it_has_changed_or_is_damaged(texts, tmp_path):
    said()
    [built] = tmp_path.rglob("Second.vo")
    built.write_bytes(built.read_bytes()[:-1])
    assert [said(), said()] == [WHOLE, REUSED]
    texts["First"] = texts["First"].replace(":= 1", ":= 2")
    assert said() == ["101", "102", "= 4"]


def test_a_cache_that_cannot_be_used_only_costs_time(texts, tmp_path):
    (tmp_path / "cache").write_text("no folder")
    assert said() == WHOLE
