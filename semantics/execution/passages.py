"""Which parts of a file the translator comes to and what it reads there, so that the real file can bear that out.

A *passage* is a statement, or an operand that is evaluated only sometimes, less the passages inside it. It is *plain*
if it only compares and calculates with integers, indexes, assigns, and calls the file's own functions. Each front end
numbers its passages, and lists its plain forms. Any other form makes a passage *intricate*.

A *spot* is an expression that gives an integer from a variable, a container or a call. A *reading* is its value.

Nothing here changes a machine, but for the barring of passages, and no certificate holds such a machine.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from semantics.machine.terms import Term

MARK = "\1"
"""A probed file prints this and a passage's number on a line, when it first comes to that passage. For each new reading
it prints this, the spot's number, `=` and the value."""
OUTPUT = -1
"""It stands among the barred passages for all writing to standard output."""
MODULUS, MOST_AT_A_SPOT = 1 << 64, 64
"""Of the readings that it prints."""


class Reading(NamedTuple):
    spot: int
    path: tuple[Term, ...]
    value: Term


def marked_in(output: bytes) -> set[int]:
    return set(map(int, re.findall(f"{MARK}([0-9]+)\n".encode(), output)))


def readings_in(output: bytes) -> dict[int, set[int]]:
    """At each spot for which all are known."""
    readings: dict[int, set[int]] = {}
    for spot, value in re.findall(f"{MARK}([0-9]+)=([0-9]+)\n".encode(), output):
        readings.setdefault(int(spot), set()).add(int(value))
    return {spot: values for spot, values in readings.items() if len(values) < MOST_AT_A_SPOT}


@dataclass
class Passages:
    """All the runs of one translation share it, and nothing in it is taken back."""

    barred: frozenset[int] = frozenset()
    """The machine is to fail at these, so that a proof shows that no game comes to them."""
    intricate: dict[int, int] = field(default_factory=dict)
    """With the line of the first form that is not plain."""
    spots: dict[int, int] = field(default_factory=dict)
    """With their lines."""
    current: int | None = None
    is_on: bool = False
    """Only within `init` and `receive_block`. What runs before them has no input, and so runs alike in every game."""

    @contextmanager
    def watched(self) -> Iterator[None]:
        self.is_on = True
        try:
            yield
        finally:
            self.is_on = False

    def note_intricate(self, line: int) -> None:
        if self.is_on and self.current is not None:
            self.intricate.setdefault(self.current, line)
