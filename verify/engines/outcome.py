"""What an engine is asked, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

from game.advice import NextStep
from game.claims import Claim, Verdict
from game.errors import Undecided
from game.tiling.attack import Attack
from game.tiling.graph import Graph
from game.tiling.rules import Board, Finding, Game
from hosts.setting import LENIENT, Limits
from proofs.checker.evidence import Evidence
from semantics.source import Source
from semantics.translation import Translation


@dataclass(frozen=True)
class Task:
    source: Source
    claim: Claim
    translation: Translation
    keep_evidence: bool = False
    keep_graph: bool = False
    shows_invariant: bool = False
    unrolls: bool = False
    limits: Limits = LENIENT
    """For the searches of the real file. In grading they look for more than wrong moves."""
    search_seconds: float | None = None
    """An exhaustive search of a thin range gives up if it would plainly take longer."""


class Ruling(NamedTuple):
    """A solver's, on one obligation."""

    name: str
    meaning: str
    holds: bool


class Explored(NamedTuple):
    states: int
    sequences: int


class Hunted(NamedTuple):
    boards_searched: list[Board]
    games: int
    largest: Board
    slowest: tuple[float, Attack] | None
    """The longest game, and its seconds under our instruments."""
    seconds: float
    """Spent on hunting, as against building and confirming."""


NOTHING_HUNTED = Hunted([], 0, (0, 0), None, 0)


class Trial(NamedTuple):
    """A game as a judge would play it."""

    game: Game
    seconds: float
    is_cut_short: bool = False
    """Whether it was given up for its time, and so would have taken longer."""


class Compared(NamedTuple):
    """Of the Path Game."""

    boards: int


class WrongAnswer(NamedTuple):
    """In the Path Game: a board's rows, and what a shortcut gets wrong on it."""

    board: list[str]
    reason: str


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict | None
    """None if the engine was skipped."""
    detail: str
    game: Game | None = None
    """With a refutation: the game, as the real file lost it before the plain referee."""
    wrong_answer: WrongAnswer | None = None
    evidence: Evidence | None = None
    covered: Explored | Hunted | Compared | None = None
    rulings: tuple[Ruling, ...] = ()
    leads: tuple[Attack, ...] = ()
    """Boards on which an induction failed, perhaps with an opening that leads there."""
    invariant: tuple[str, ...] = ()
    failure: tuple[str, ...] = ()
    """These two are lines for people."""
    graph: Graph | None = None
    trials: tuple[Trial, ...] = ()
    is_by_running: bool = False
    """With a proof: whether it was the real file that was searched."""
    undefined: Finding | None = None
    caveat: str | None = None
    """Why the judge might not build the file."""
    next_step: NextStep | None = None
    seconds: float = 0.0

    @classmethod
    def undecided(cls, obstacle: Undecided) -> "Outcome":
        return cls(Verdict.UNDECIDED, str(obstacle), next_step=obstacle.next_step)

    @property
    def finding(self) -> Finding | None:
        return self.undefined or (self.game.loss.undefined if self.game and self.game.loss else None)
