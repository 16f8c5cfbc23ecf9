"""A change to what is derived voids users' certificates, unless it comes with a new format and a migration."""

import re
import subprocess
import sys

import pytest

from strategy.model import terms
from tests.support import ROOT
from tests.support.derivation import PINS, SOURCES, pin


def changed(numbers):
    pins = PINS.read_text().split()
    return (number for number in numbers if pin(number) != pins[number])


@pytest.mark.parametrize("half", [0, 1])
def test_this_format_derives_what_it_did(half):
    assert list(changed(range(half, SOURCES + 1, 2))) == [], "the derivation has changed: see docs/architecture.md"


@pytest.mark.slow
def test_one_new_simplification_is_noticed(monkeypatch):
    simplify = terms._simplify
    monkeypatch.setattr(
        terms, "_simplify", lambda op, args: terms.ZERO if op == "-" and args[0] is args[1] else simplify(op, args)
    )
    assert next(changed(range(SOURCES)), None) is not None


def test_the_manual_counts_the_lines_that_are_trusted():
    code = "import sys, proofs.checker.check\nfor each in sys.modules.values(): print(getattr(each, '__file__', ''))"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT, text=True).splitlines()
    lines = sum(len((ROOT / name).read_bytes().splitlines()) for name in loaded if name.startswith(str(ROOT)))
    stated = re.search(r"\| In all \|.*?([\d,]+) \|", (ROOT / "docs/proof.md").read_text())[1]
    assert int(stated.replace(",", "")) == pytest.approx(lines, rel=0.03)
