"""One thing to prove, stated once for every solver."""

from dataclasses import dataclass

from semantics.machine.terms import TRUE, Term

Model = dict[str, int]
"""A value for each variable, by name. A variable that is absent may have any value."""


@dataclass(frozen=True)
class Obligation:
    name: str
    meaning: str
    premise: Term
    goal: Term
    case: Term = TRUE
    """Where, within the premise, the goal says something. Only tests read it, to show that this is somewhere."""

    @property
    def kind(self) -> str:
        """What its name shares with those for other blocks and loops."""
        return self.name.partition(".")[0]

    @property
    def violation(self) -> Term:
        """The formula that is unsatisfiable exactly when the obligation holds."""
        return self.premise & ~self.goal
