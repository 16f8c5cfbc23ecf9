"""What a check needs and may not import. Each method says whether its answer is believed or checked."""

from collections.abc import Iterator
from typing import Protocol

from game.claims import Claim, Verdict
from game.tiling.rules import Block, Game
from proofs.checker.evidence import Evidence
from proofs.coq.project import Project
from proofs.encode.cnf import Formula
from semantics.machine.machine import Machine
from semantics.translation import Translation


class Solvers(Protocol):
    def is_unsatisfiable(self, script: str) -> bool:
        """Believed."""

    def lrat_proof(self, formula: Formula) -> bytes | None:
        """Checked. None if the formula is satisfiable."""

    def build(self, project: Project) -> str:
        """Believed. It gives Coq's version, and raises `Rejected` unless the theorem is proved with no assumption."""

    def version(self, tool: str) -> str:
        """Of Coq or g++. It decides only whether a difference is called a forgery."""

    def proposals(self, stored: Evidence, translation: Translation, claim: Claim) -> Iterator[Evidence]:
        """Checked. Each has new data for a proof of the same kind: an invariant, lemmas, or Coq's working."""

    def lost_game(self, machine: Machine, claim: Claim) -> Game | None:
        """Believed, but it can only make a certificate invalid. No source is run to find it."""


class Runner(Protocol):
    """Runs the user's own copy of the source. All its answers are believed."""

    def game(self, n: int, m: int, blocks: list[Block]) -> Game: ...

    def graph(self, claim: Claim, n: int, m: int) -> bytes: ...

    def require_agreement(self, machine: Machine, claim: Claim) -> None: ...

    def verdict(self, claim: Claim) -> tuple[Verdict, Game | None]:
        """That of the default engines, with any lost game."""
