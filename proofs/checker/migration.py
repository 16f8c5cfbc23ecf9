"""Checks a certificate of format 1, whose formulas today's derivation need not reproduce.

Its evidence is checked as it stands, so that the certificate is whole. That ties it to nothing, so the claim is then
proved again from the source. Only what cannot be derived any more is written down here.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate

from game.claims import Claim, PathClaim, Subject
from game.errors import Undecided
from game.tiling.rules import Game
from proofs.checker import lrat
from proofs.checker.evidence import Kind, Method
from proofs.checker.manifest import Invalid
from proofs.checker.steps import Steps, as_cnf, invalid_on
from proofs.encode import smtlib
from proofs.encode.circuit import Clause
from proofs.obligations.induction import induction
from proofs.obligations.lemmas import Lemma
from proofs.obligations.obligation import Obligation
from strategy.model.machine import Machine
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
        is_about_one = isinstance(self.manifest.subject, Claim) and self.translation.flat
        return self.translation.machine if is_about_one else None

    def sat(self, method: Method) -> str:
        names = _obligation_names(self.manifest.subject, method)
        stored = {name: _read_clauses(file := f"sat/{name}.cnf", self.take(file)) for name in names}
        steps = sum(self.stored_proof(name, clauses) for name, clauses in stored.items())

        def holds(obligation: Obligation) -> bool:
            formula = as_cnf(obligation)
            if formula.clauses == stored.get(obligation.name):  # It has just been proved.
                return True
            proof = self.solvers.lrat_proof(formula)
            return proof is not None and lrat.check(formula.clauses, proof) > 0

        self._prove_again(Kind.SAT, method, holds)
        return f"{steps:,} stored LRAT steps checked, and the claim proved again from the source, with checked proofs"

    def smt(self, method: Method) -> str:
        names = _obligation_names(self.manifest.subject, method)
        stored = {name: _read_script(file := f"smt/{name}.smt2", self.take(file)) for name in names}
        self.solve_stored(stored)

        def holds(obligation: Obligation) -> bool:
            script = smtlib.script(obligation)
            return script == stored.get(obligation.name) or self.solvers.is_unsatisfiable(script)

        self._prove_again(Kind.SMT, method, holds)
        return "stored SMT-LIB solved again, and the claim proved again from the source, which trusts the solver"

    def coq(self) -> str:
        raise Invalid("format 1 has no Coq evidence")

    def lemmas(self, kind: Kind) -> dict[int, Lemma]:
        assert self.flat and self.claim.board
        return self.solvers.lemmas(self.flat, self.claim.subtask, *self.claim.board)

    def _prove_again(self, kind: Kind, method: Method, holds: Callable[[Obligation], bool]) -> None:
        """Format 1 holds no invariant, so one must be proposed."""
        reason = "no invariant was found"
        for obligations in self._attempts(kind, method):
            failed = next((each for each in obligations if not holds(each)), None)
            if failed is None:
                return
            reason = f"`{failed.kind}` fails"
        raise Invalid(f"the claim cannot be proved again, since {reason}")

    def _attempts(self, kind: Kind, method: Method) -> Iterator[list[Obligation]]:
        if method.unrolled or not self.machine:
            yield self.obligations(kind, method)
            return
        with invalid_on(Undecided, saying="no formulas follow from the source and the claim"):
            for invariant, word_bits in self.solvers.invariants(self.translation, self.claim, method.word_bits):
                yield induction(self.machine, invariant, self.claim, word_bits)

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
