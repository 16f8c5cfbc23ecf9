"""From a certificate's source and claim to what this code derives: a machine, obligations, and Coq files."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.claims import Claim, ExposureTheorem, PathClaim, Subject
from game.errors import InputError, Undecided
from game.tiling.subtasks import CONTEST_SIDE
from proofs.checker.evidence import INVARIANT, LEMMAS, Evidence
from proofs.checker.origin import Differs, differs_on
from proofs.checker.tools import Runner, Solvers
from proofs.coq.export import strategy_project
from proofs.coq.path import path_project
from proofs.coq.project import Project, exposure_project
from proofs.coq.working import WORKING, Played, load_working
from proofs.obligations import exposure
from proofs.obligations.induction import induction
from proofs.obligations.invariant import Invariant, load_invariant
from proofs.obligations.lemmas import load_lemmas
from proofs.obligations.obligation import Obligation
from proofs.obligations.path import shortcuts
from proofs.obligations.unrolled import unrolled
from semantics.machine.flat import FlatMachine
from semantics.machine.machine import Machine
from semantics.machine.text import BadText
from semantics.source import Source
from semantics.translation import Translation


@dataclass(frozen=True)
class Reading:
    subject: Subject
    source: Source | None
    translation: Translation
    is_as_stored: bool
    """Whether the machine is the one in the certificate."""
    is_tied: bool
    """Whether we made it from the source. If not, it was read from the certificate, and may be malformed in any way."""
    solvers: Solvers
    runner: Runner | None

    @property
    def claim(self) -> Claim:
        assert isinstance(self.subject, Claim)
        return self.subject

    @property
    def machine(self) -> Machine:
        if not self.translation.machine:
            raise Differs(f"the source cannot be translated: {self.translation.refusal}", is_our_limit=True)
        return self.translation.machine

    @property
    def flat(self) -> FlatMachine | None:
        """Only such a machine is played here."""
        return self.translation.flat if self.is_tied else None

    @property
    def why_run(self) -> str:
        return self.translation.refusal or "it has loops or lists"

    def obligations(self, evidence: Evidence) -> list[Obligation]:
        if isinstance(self.subject, ExposureTheorem):
            return exposure.steps()
        errors = (Undecided, InputError) if self.is_tied else (Exception,)
        with differs_on(*errors, saying="no formulas follow from the source and the claim"):
            if isinstance(self.subject, PathClaim):
                assert self.source
                return shortcuts(self.source, self.subject)
            if not evidence.method.unrolled:
                return induction(self.machine, _invariant(evidence), self.claim, evidence.method.word_bits)
            if not (self.machine and self.translation.flat and self.claim.board):
                raise Undecided("a machine with loops or lists can only have a proof by induction")
            with differs_on(BadText, Undecided, saying=f"{evidence.kind}/{LEMMAS} cannot be read"):
                lemmas = load_lemmas(_data(evidence, LEMMAS))
            return unrolled(self.translation.flat, self.claim.subtask, *self.claim.board, lemmas)

    def coq_project(self, evidence: Evidence) -> tuple[Project, list[Played]]:
        if isinstance(self.subject, ExposureTheorem):
            return exposure_project(), []
        if isinstance(self.subject, PathClaim):
            assert self.source
            with differs_on(Undecided, InputError, saying="no theorem follows from the source"):
                return path_project(self.source), []
        machine, invariant, data = self.machine, _invariant(evidence), _data(evidence, WORKING)
        try:
            working = load_working(data)
            project = strategy_project(machine, self.claim, invariant, working)
        except (ValueError, LookupError, TypeError, AssertionError, RecursionError, Undecided) as error:
            raise Differs(f"no Coq files follow from the stored data ({str(error)[:80]!a})") from None
        if not all(1 <= side <= CONTEST_SIDE for game in working.games for side in (game.n, game.m)):
            raise Differs("a game in coq/Games.v has no board of the contest's")
        return project, working.games

    def data_names(self, evidence: Evidence) -> set[str]:
        """The files that nothing ties to the source, since the proof checks them."""
        if not isinstance(self.subject, Claim):
            return set()
        return {LEMMAS} if evidence.method.unrolled else {INVARIANT} | ({WORKING} & evidence.files.keys())


def require_same(stored: Mapping[str, bytes], derived: Mapping[str, bytes], folder: str, origin: str) -> None:
    for name, data in derived.items():
        if name not in stored:
            raise Differs(f"{folder}{name} is missing")
        if stored[name] != data:
            raise Differs(f"{folder}{name} is not what follows from {origin}")
    if others := stored.keys() - derived.keys():
        raise Differs(f"{folder + min(others)!a} is no part of the evidence")


def _data(evidence: Evidence, name: str) -> bytes:
    if name not in evidence.files:
        raise Differs(f"{evidence.kind}/{name} is missing")
    return evidence.files[name]


def _invariant(evidence: Evidence) -> Invariant:
    with differs_on(BadText, Undecided, saying=f"{evidence.kind}/{INVARIANT} cannot be read"):
        return load_invariant(_data(evidence, INVARIANT))
