"""Checks a certificate of format 1, whose formulas today's derivation need not reproduce.

Its evidence is checked as it stands, so that the certificate is whole. That ties it to nothing, so the claim is then
proved again from the source. Only what cannot be derived any more is written down here.
"""

import re
from functools import cached_property
from itertools import accumulate

from game.claims import Claim, PathClaim, Subject
from game.tiling.rules import Game
from proofs.checker import lrat
from proofs.checker.evidence import Kind, Method
from proofs.checker.manifest import Invalid
from proofs.checker.steps import Steps
from proofs.encode.circuit import Clause
from strategy.model.machine import Invariant, Machine
from strategy.source import Language

_STATE_FITS = "state-fits-at-start state-fits-again "
_INDUCTION = """init-returns invariant-at-start all-free-at-start move-returns move-even move-inside move-free
first-touch-white invariant-kept free-slots-kept"""
_PATH = """gap-parity-is-a-bit lost-white-board lost-margin-move lost-gap-move won-white-board won-margin-move
odd-gap-exists won-gap-move parity-from-the-ends peeling-agrees peeling-agrees-on-white"""
_EXPOSURE = "corner-move-exists corner-move-exposes-nothing repeating-keeps-it-exposed black-is-covered-and-exposed"

_COMMAND = re.compile(
    r"\((set-info :smt-lib-version 2\.6|set-logic QF_(BV|LIA|NIA)|check-sat"
    r"|(declare-const|define-fun|assert) [\w.%+*<=() -]+)\)",
    re.ASCII,
)


class Migration(Steps):
    @cached_property
    def machine(self) -> Machine | None:
        return self.translation.machine if isinstance(self.manifest.subject, Claim) else None

    def invariant(self, kind: Kind, machine: Machine) -> Invariant:
        return self.translation.require_hints()

    def sat(self, method: Method) -> str:
        names = _obligation_names(self.manifest.subject, method)
        stored = {name: _read_clauses(file := f"sat/{name}.cnf", self.take(file)) for name in names}
        steps = sum(self.stored_proof(name, clauses) for name, clauses in stored.items())
        for name, formula in self.formulas(method):
            if formula.clauses != stored.get(name):  # If they are equal, it has just been proved.
                if (proof := self.solvers.lrat_proof(formula)) is None:
                    raise Invalid(f"the claim cannot be proved again, since `{name}` fails")
                lrat.check(formula.clauses, proof)
        return f"{steps:,} stored LRAT steps checked, and the claim proved again from the source, with checked proofs"

    def smt(self, method: Method) -> str:
        names = _obligation_names(self.manifest.subject, method)
        stored = {name: _read_script(file := f"smt/{name}.smt2", self.take(file)) for name in names}
        self.solve_stored(stored)
        for name, script in self.scripts(method).items():
            if script != stored.get(name) and not self.solvers.is_unsatisfiable(script):
                raise Invalid(f"the claim cannot be proved again, since `{name}` fails")
        return "stored SMT-LIB solved again, and the claim proved again from the source, which trusts the solver"

    def is_same_loss(self, own: Game, stored: Game) -> bool:
        # C++ was run with other contents of unset memory, so today such a file may lose in another way.
        return self.manifest.language is Language.CPP or super().is_same_loss(own, stored)


def _obligation_names(subject: Subject, method: Method) -> list[str]:
    if not isinstance(subject, Claim):
        return (_PATH if isinstance(subject, PathClaim) else _EXPOSURE).split()
    return ["whole-game"] if method.unrolled else (_STATE_FITS * bool(method.word_bits) + _INDUCTION).split()


def _read_clauses(name: str, data: bytes) -> list[Clause]:
    header, _, body = data.partition(b"\n")
    try:
        rows = [tuple(map(int, line.split())) for line in body.splitlines()]
        if re.fullmatch(rb"p cnf \d+ %d" % len(rows), header) and all(row.index(0) == len(row) - 1 for row in rows):
            return [row[:-1] for row in rows]
    except ValueError:
        pass
    raise Invalid(f"{name} is not DIMACS")


def _read_script(name: str, data: bytes) -> str:
    """Only declarations and assertions may reach a solver, since SMT-LIB can also read and write files."""
    lines = [line for line in data.decode(errors="replace").removesuffix("\n").split("\n") if not line.startswith(";")]
    for line in lines:
        depths = list(accumulate(1 if bracket == "(" else -1 for bracket in re.findall(r"[()]", line)))
        if not (_COMMAND.fullmatch(line) and depths[-1] == 0 and min(depths[:-1]) > 0):
            raise Invalid(f"{name} holds more than declarations and assertions")
    return "".join(f"{line}\n" for line in lines)
