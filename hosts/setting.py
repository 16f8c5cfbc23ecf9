"""The settings in which a solution is run. They differ in what its moves must not depend on, and in what it may do."""

from enum import Enum, auto
from typing import NamedTuple


class Output(Enum):
    DISCARDED = auto()
    FORBIDDEN = auto()
    """Writing to standard output is a failure, as it is at the contest."""
    KEPT = auto()


class Limits(NamedTuple):
    """What a solution may do."""

    output: Output = Output.DISCARDED
    call_seconds: float = 2
    """Processor time for one call into the solution; the contest allows one second for a whole game."""
    game_seconds: float | None = None
    """Processor time too."""
    idle_seconds: float = 6
    """Time that one call may spend asleep. Waiting for a processor does not count."""
    memory_bytes: int = 2 << 30
    patience: float = 0
    """A game that is too slow may still go on for this long in all, so that its whole time can be told."""


class Setting(NamedTuple):
    shift: int = 0
    """Picks the addresses, and the seed of Python's hashes. Shifted C++ also traps at undefined behaviour."""
    heap_junk: int = 0
    stack_junk: int = 0x55
    """The byte that a C++ solution finds where it has stored nothing."""
    bare: bool = False
    """As near to a judge as we come: an ordinary heap and stack, and Python's own libraries with nothing watched."""
    sanitized: bool = False
    optimised: bool = True


LENIENT = Limits()

USUAL = Setting()
"""For every search and every game, so that what is searched is what is played."""
SHIFTED = Setting(1, 0x55, 0), Setting(2, 0xAA, 0xAA), Setting(3, 0xFF, 0xFF)
BARE = Setting(bare=True)
SANITIZED = Setting(sanitized=True)
UNOPTIMISED = Setting(optimised=False)
