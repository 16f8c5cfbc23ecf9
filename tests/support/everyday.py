"""Solutions with lists and loops, and their invariants."""

from functools import cache

from game.claims import Claim
from game.progress import silent
from proofs.encode import smtlib
from proofs.inference.inferring import infer
from proofs.obligations.induction import induction
from proofs.solvers import z3
from semantics.source import Source
from tests.support import EXAMPLES, machine_of


def everyday(name, *replacements):
    """An example, with each old text replaced by the new text that follows it."""
    text = (EXAMPLES / f"everyday/{name}.py").read_text()
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return Source("solution.py", text.encode())


@cache
def inferred(name, up_to=None):
    """With a bound, it is for words."""
    return infer(machine_of(everyday(name)), [], Claim(up_to=up_to), bool(up_to), False, silent)


def failing(machine, invariant, claim=None, word_bits=None):
    obligations = induction(machine, invariant, claim or Claim(), word_bits)
    return {each.kind for each in obligations if z3.decide(smtlib.script(each)) is not None}
