"""Hashes all that `check` derives and compares, for many sources.

For a format that has not been released: python -m tests.support.derivation
"""

import hashlib
from contextlib import suppress

from game.claims import Claim, ExposureTheorem, PathClaim, Verdict
from game.errors import Undecided
from game.tiling.subtasks import SUBTASKS
from proofs.checker.evidence import MACHINE, Kind, Method
from proofs.checker.manifest import FORMAT, Entry, Manifest
from proofs.checker.pages import pages
from proofs.encode.cnf import blast
from proofs.encode.smtlib import script
from proofs.inference.hints import from_hints
from proofs.inference.reachable import reachable_lemmas
from proofs.obligations import exposure
from proofs.obligations.induction import induction
from proofs.obligations.invariant import dump_invariant
from proofs.obligations.lemmas import dump_lemmas
from proofs.obligations.path import shortcuts
from proofs.obligations.unrolled import unrolled
from strategy.model.machine_text import dump_machine
from strategy.source import Language, Source
from strategy.translate.front_ends import translate
from tests.support import ROOT, ROWS, python
from tests.support.programs import hinted_program

PINS = ROOT / f"tests/frozen/{FORMAT}-derivation.txt"
SOURCES = 60


def _formulas(obligations, as_cnf):
    for obligation in obligations:
        yield obligation.name.encode() + script(obligation).encode()
        with suppress(Undecided):
            yield blast(obligation.violation).dimacs() if as_cnf else b""


def _of_strategy(source, number, as_cnf):
    translation, subtask = translate(source), SUBTASKS[number % 5 + 1]
    machine, flat = translation.machine, translation.flat
    claim, word_bits = (Claim(subtask, up_to=2), 2) if as_cnf else (Claim(subtask), None)
    invariant = from_hints(machine, translation.hints, claim, word_bits)
    yield dump_machine(machine) + dump_invariant(invariant)
    yield from _formulas(induction(machine, invariant, claim, word_bits), as_cnf)
    if as_cnf:
        game = (subtask, 2, 2) if source is ROWS else (SUBTASKS[4], 1, 1)
        for lemmas in ({}, reachable_lemmas(flat, *game)) if source is ROWS else [{}]:
            yield dump_lemmas(lemmas)
            yield from _formulas(unrolled(flat, *game, lemmas), as_cnf)


def _of_the_rest():
    helpers = Source("", (ROOT / "tests/frozen/1-path/strategy.py.txt").read_bytes())
    yield from _formulas([*exposure.steps(), *shortcuts(helpers, PathClaim())], False)
    yield from _formulas(shortcuts(helpers, PathClaim(5)), True)
    for number in SUBTASKS:
        yield from _of_strategy(ROWS, number, True)
    claims = [Claim(subtask, *sizes) for subtask in SUBTASKS.values() for sizes in ((), ((2, 2),), (None, 4))]
    for subject in *claims, PathClaim(), PathClaim(5), ExposureTheorem():
        for method, verdict, files in (Method(), Verdict.PROVED, {MACHINE: ""}), (Method(True), Verdict.REFUTED, {}):
            entries = tuple(Entry("engine", kind, method) for kind in (*Kind, None))
            manifest = Manifest(subject, verdict, Language.PYTHON, entries, {}, files)
            yield from (manifest.dump(), *pages(manifest).values())


def pin(number):
    """The last is of the fixed formulas and the pages. CNF is slow to derive, so only some sources get it."""
    parts = (
        _of_the_rest() if number == SOURCES else _of_strategy(python(hinted_program(number)), number, number % 11 == 0)
    )
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


if __name__ == "__main__":
    PINS.write_text("".join(f"{pin(number)}\n" for number in range(SOURCES + 1)))
