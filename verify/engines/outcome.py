"""What an engine is asked, and what it answers."""

from dataclasses import dataclass, field

from game.claims import Claim, Verdict
from game.errors import Undecided
from game.tiling.graph import Graph
from game.tiling.rules import Board, Game
from proofs.evidence import Evidence
from strategy.model.machine import Machine
from strategy.source import Source


@dataclass(frozen=True)
class Task:
    source: Source
    claim: Claim
    machine: Machine | str
    """Or why the file cannot be translated."""
    keep_evidence: bool = False
    keep_graph: bool = False

    @property
    def has_hints(self) -> bool:
        return not isinstance(self.machine, str) and not isinstance(self.machine.hints, str)

    def require_machine(self) -> Machine:
        if isinstance(self.machine, str):
            raise Undecided(f"the file cannot be translated: {self.machine}")
        return self.machine


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict | None
    """None if the engine was skipped."""
    detail: str
    game: Game | None = None
    """With a refutation: the game, as the real file lost it before the plain referee."""
    mistake: tuple[list[str], str] | None = None
    """Or, in the Path Game: a board's rows, and what a shortcut gets wrong on it."""
    evidence: Evidence | None = None
    facts: dict[str, object] = field(default_factory=dict)
    """Further keys for the engine's entry in JSON."""
    leads: tuple[Board, ...] = ()
    """Boards on which an induction step failed."""
    slowest: tuple[float, Board] | None = None
    """The longest game played, in seconds."""
    graph: Graph | None = None
    seconds: float = 0.0
