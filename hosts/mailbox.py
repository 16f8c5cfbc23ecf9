"""The shared memory through which we talk to the process that hosts a solution. `cpp/mailbox.h` mirrors it.

We fill in the header and the records, and send a command byte down a pipe. The host overwrites each record with its
answer, and sends a byte back. A fault ends the host, and what it has written so far tells us where and why.
"""

import mmap
from enum import IntEnum

INIT = b"I"
"""Call `init` afresh."""
PLAY = b"P"
"""Go on with that game: call `receive_block` for each record's block. A batch that is not full is the last."""
START = b"S"
"""Call `init` afresh, and save the result as state 0 of the current layer."""
STEP = b"T"
"""For each record: restore its state, call `receive_block`, and save the result in the next layer."""
ADVANCE = b"A"
"""Make the next layer the current one."""
END = b"X"
"""End as a program does, which runs the destructors of its globals. Only a plain C++ host knows this and the next."""
GAMES = b"G"
"""Play whole games, one after another in the records, each in a fresh copy of the process that then ends."""

BOARD_N, BOARD_M, COUNT, DONE, HEARTBEAT, GAME_NANOSECONDS, STAGE = range(7)
"""Indices of the header's 64-bit words. The heartbeat counts calls into the solution."""

STATE, BLOCK, ROW, COLUMN = range(4)
RECORD_WORDS = 4
MAX_RECORDS = 4096

FAULT_TEXT, DOUBT_TEXT = slice(64, 1024), slice(1024, 2048)
RECORDS = 2048
SIZE = RECORDS + 8 * RECORD_WORDS * MAX_RECORDS

EXIT_UNUSABLE = 86
"""With a fault text: the file is no solution at all."""
EXIT_REFUSED = 87
"""The system has no room for the host, which is not the solution's fault."""
EXIT_OUT_OF_MEMORY = 88
"""The solution has used all the memory that it is allowed."""
EXIT_TOO_MANY_STATES = 89
"""The host has no room for more states, which is not the solution's fault either."""


class Stage(IntEnum):
    """Whose code the host is running. No time or death at our own stage counts against the solution."""

    OURS = 0
    LOADING = 1
    INIT = 2
    BLOCK = 3
    EXIT = 4


class Mailbox:
    def __init__(self, descriptor: int) -> None:
        self.memory = mmap.mmap(descriptor, SIZE)
        self.header = memoryview(self.memory)[: FAULT_TEXT.start].cast("q")
        self.records = memoryview(self.memory)[RECORDS:].cast("q")

    def field(self, word: int, count: int) -> memoryview:
        """One word of each of the first records."""
        return self.records[word : count * RECORD_WORDS : RECORD_WORDS]

    def read(self, place: slice) -> str:
        text = self.memory[place].partition(b"\0")[0].decode(errors="replace")
        return "".join(character if character.isprintable() else " " for character in text)

    def write(self, place: slice, text: str) -> None:
        length = place.stop - place.start
        self.memory[place] = text.encode(errors="replace")[:length].ljust(length, b"\0")
