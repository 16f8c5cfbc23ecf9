"""What a front end makes of a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from game.advice import NextStep
from game.errors import Undecided
from game.tiling.rules import Block
from semantics.execution.state import State
from semantics.execution.store import Store
from semantics.machine.flat import FlatMachine, flatten
from semantics.machine.machine import Hints, Machine


class Narrated(NamedTuple):
    """All that it takes to tell a game in the file's own lines and names."""

    machine: Machine
    """With a case for each block, and every definition."""
    due: Store
    """The variables when a block is due."""
    after_init: State
    after: Mapping[Block, State]


@dataclass(frozen=True)
class Translation:
    machine: Machine | None = None
    hints: Hints | None = None
    refusal: str = ""
    """Why there is no machine, with a line of text for each line of the file that is to blame."""
    next_step: NextStep | None = None
    is_outside_subset: bool = False
    """Whether the refusal is the file's doing, and no limit of ours or of this machine."""
    hint_trouble: str = ""
    """What is wrong with the file's hints, as far as reading them shows."""
    output_line: int | None = None
    """The first that may write to standard output, which the contest forbids."""
    intricate: Mapping[int, int] = field(default_factory=dict)
    """The line of each such passage that the machine can come to."""
    spots: Mapping[int, int] = field(default_factory=dict)
    """The line of each."""
    probed: Callable[[], bytes] = bytes
    """The text of a copy of the file that says which of those passages it comes to, and what it reads at the spots."""
    traced: Callable[[], Machine] | None = None
    """A machine whose moves are its readings: for each, the spot, whether it comes there, and the value."""
    narrated: Callable[[], Narrated] | None = None

    @classmethod
    def refused(cls, refusal: Undecided, is_outside_subset: bool = False) -> "Translation":
        """Whatever keeps a file from being translated, it can still be run."""
        step = refusal.next_step or NextStep.RUN_INSTEAD
        return cls(refusal=str(refusal), next_step=step, is_outside_subset=is_outside_subset)

    @cached_property
    def flat(self) -> FlatMachine | None:
        return flatten(self.machine)

    def require_machine(self) -> Machine:
        if not self.machine:
            raise Undecided(f"the file cannot be translated: {self.refusal}", self.next_step)
        return self.machine
