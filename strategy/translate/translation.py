"""What a front end makes of a file."""

from dataclasses import dataclass

from game.errors import Undecided
from strategy.model.machine import Invariant, Machine


@dataclass(frozen=True)
class Translation:
    machine: Machine | None = None
    hints: Invariant | None = None
    refusal: str = ""
    """Why the first of those that is missing is missing."""

    def require_machine(self) -> Machine:
        if not self.machine:
            raise Undecided(f"the file cannot be translated: {self.refusal}")
        return self.machine

    def require_hints(self) -> Invariant:
        self.require_machine()
        if not self.hints:
            raise Undecided(f"induction needs hints, but {self.refusal}")
        return self.hints
