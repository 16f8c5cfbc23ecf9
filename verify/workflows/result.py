"""The engines' outcomes as one verdict."""

from dataclasses import dataclass, replace

from game.advice import NextStep, most_pressing
from game.claims import Verdict
from game.errors import InputError, OurFault, Undecided
from game.tiling.rules import Finding, Game
from verify.engines.outcome import Outcome
from verify.engines.table import SMT
from verify.processes.jobs import Ended


@dataclass(frozen=True)
class Result:
    outcomes: dict[str, Outcome]
    interrupted: bool = False
    needs_all: bool = False
    """Whether each engine covers only a part, so that a proof takes all of them."""
    caveat: str | None = None
    """Why the judge might not build the file."""

    def __post_init__(self) -> None:
        if self._saying(Verdict.PROVED) and self._saying(Verdict.REFUTED) and not self.needs_all:
            lines = (f"{name}: {outcome.verdict}: {outcome.detail}" for name, outcome in self.outcomes.items())
            raise OurFault("the engines disagree:\n" + "\n".join(lines))

    @property
    def verdict(self) -> Verdict:
        if self._saying(Verdict.REFUTED):
            return Verdict.REFUTED
        incomplete = self.interrupted or self.undefined or (self.needs_all and self._saying(Verdict.UNDECIDED))
        return Verdict.PROVED if self._saying(Verdict.PROVED) and not incomplete else Verdict.UNDECIDED

    @property
    def next_step(self) -> NextStep | None:
        if self.verdict is not Verdict.UNDECIDED:
            return None
        if self.interrupted:
            return NextStep.RUN_AGAIN
        steps = {outcome.next_step for outcome in self.outcomes.values()}
        return most_pressing(steps - {NextStep.USE_SMT} if SMT.name in self.outcomes else steps)

    @property
    def game(self) -> Game | None:
        return next((outcome.game for outcome in self.outcomes.values() if outcome.game), None)

    @property
    def undefined(self) -> Finding | None:
        return next((outcome.finding for outcome in self.outcomes.values() if outcome.finding), None)

    def _saying(self, verdict: Verdict) -> bool:
        return any(outcome.verdict is verdict for outcome in self.outcomes.values())


def outcome_of(ended: Ended[Outcome]) -> Outcome:
    if isinstance(ended.result, InputError | OurFault):
        raise ended.result
    outcome = Outcome.undecided(ended.result) if isinstance(ended.result, Undecided) else ended.result
    return replace(outcome, seconds=ended.seconds)
