"""A solution that really runs, in a child process, as an automaton."""

import numpy as np

from game.tiling.rules import Block
from hosts import mailbox
from hosts.automaton import Answers, Fault, Integers
from hosts.host import HostFull
from hosts.player import NUMBER, Player


class HostedAutomaton(Player):
    overflow: HostFull | None = None
    """Set if the last fault was a lack of room, for which only a plain game can show the solution to blame."""

    def start(self, n: int, m: int) -> Integers:
        self._begin(n, m)
        if self._ask(mailbox.START):
            raise Fault
        return np.zeros((1, 1), np.int32)

    def behaviour(self, block: Block) -> Block:
        return block

    def step(self, states: Integers, block: Block) -> Answers:
        assert self._host
        box = self._host.mailbox
        records = np.frombuffer(box.records, np.int64).reshape(-1, mailbox.RECORD_WORDS).T
        answers = np.empty((mailbox.RECORD_WORDS, states.shape[1]), np.int64)
        self.overflow = None
        for start in range(0, states.shape[1], mailbox.MAX_RECORDS):
            batch = states[0, start : start + mailbox.MAX_RECORDS]
            records[mailbox.STATE, : len(batch)], records[mailbox.BLOCK, : len(batch)] = batch, NUMBER[block]
            try:
                failed = self._ask(mailbox.STEP, len(batch)) is not None
            except HostFull as full:
                failed, self.overflow = True, full
            if failed:
                raise Fault(start + box.header[mailbox.DONE])
            answers[:, start : start + len(batch)] = records[:, : len(batch)]
        return Answers(answers[mailbox.ROW], answers[mailbox.COLUMN], answers[[mailbox.STATE]].astype(np.int32))

    def advance(self) -> None:
        self._ask(mailbox.ADVANCE)
