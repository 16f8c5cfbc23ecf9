"""A solution that really runs, in a child process: as a player of whole games, and as an automaton."""

import os
import random
import sys
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Self

import numpy as np

from game.claims import Claim
from game.rules import BLOCKS, Block, Cell, Game, referee
from strategy import mailbox
from strategy.automaton import Answers, Fault, Integers
from strategy.host import Host, HostFull
from strategy.source import Source

_NUMBER = {block: number for number, block in enumerate(BLOCKS)}
_OTHER_LAYOUTS, _GAMES_PER_LAYOUT = 3, 10
_PYTHON_HOST = "import sys; sys.path.insert(0, sys.argv[1]); from strategy.python.serve import main; main()"


class Play(NamedTuple):
    moves: Integers
    """A row for each move that was made."""
    fault: str | None
    seconds: float


class Program:
    def __init__(self, source: Source, layout: int = 0) -> None:
        """Different layouts differ in what a solution must not depend on: addresses, hash seeds, unset memory."""
        self.source = source
        self.doubt: str | None = None
        """Why this solution's answers may depend on more than its state, once we have seen a reason."""
        self.overflow: str | None = None
        """Set if the last fault was a lack of room, for which only a plain game can show the solution to blame."""
        self._host: Host | None = None
        self.on_wait: Callable[[float], None] = lambda seconds: None
        """Told now and then how long the solution has been busy with one request. It may raise, to give up."""
        if source.language == "python":
            source.syntax_tree()
            self._command = [
                sys.executable,
                "-P",
                "-B",
                "-c",
                _PYTHON_HOST,
                str(Path(__file__).parents[1]),
                source.name,
            ]
            self._environment = os.environ | {"PYTHONHASHSEED": str(layout), "OPENBLAS_NUM_THREADS": "1"}
        else:
            from strategy.cpp.build import build

            fixed, movable, self.doubt = build(source)
            self._command, self._environment = [str(movable if layout else fixed)], {"LAYOUT": str(layout)}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        if self._host:
            self._host.close()
            self._host = None

    def play(self, n: int, m: int, blocks: Sequence[int] | Integers) -> Play:
        """Play a whole game, whose blocks are given by number."""
        host = self._begin(n, m)
        records = _records(host, len(blocks))
        records[:, mailbox.BLOCK] = blocks
        fault = self._ask(host, mailbox.PLAY, len(blocks))
        header = host.mailbox.header
        moves = records[: header[mailbox.DONE], mailbox.ROW :].copy()
        return Play(moves, fault, header[mailbox.GAME_NANOSECONDS] / 1e9)

    def judged_game(self, n: int, m: int, blocks: Sequence[Block]) -> Game:
        """Play in a fresh process, before the plain referee."""
        self.close()
        play = self.play(n, m, [_NUMBER[block] for block in blocks])
        moves: list[Cell] = [(row, column) for row, column in play.moves.tolist()]
        return referee(n, m, blocks, moves, play.fault or "")

    def find_doubt(self, claim: Claim) -> str | None:
        """Any doubt so far, or one raised by a few games in other layouts. A sample can only ever add doubt."""
        if self.doubt:
            return self.doubt
        generator = random.Random(0)
        boards = list(islice(claim.boards(), 100))
        for layout in range(1, _OTHER_LAYOUTS + 1):
            with Program(self.source, layout) as other:
                for n, m in generator.choices(boards, k=_GAMES_PER_LAYOUT):
                    numbers = [_NUMBER[block] for block in claim.subtask.shuffled(n, m, generator)]
                    if (
                        not self.doubt
                        and self.play(n, m, numbers).moves.tolist() != other.play(n, m, numbers).moves.tolist()
                    ):
                        self.doubt = "its moves depend on addresses, hash seeds or memory that it never set"
        return self.doubt

    def start(self, n: int, m: int) -> Integers:
        if self._ask(self._begin(n, m), mailbox.START):
            raise Fault
        return np.zeros((1, 1), np.int32)

    def alike(self, blocks: Sequence[Block]) -> list[tuple[Block, ...]]:
        return [(block,) for block in blocks]

    def step(self, states: Integers, block: Block) -> Answers:
        host = self._host
        assert host
        records = _records(host, states.shape[1])
        records[:, mailbox.STATE], records[:, mailbox.BLOCK] = states[0], _NUMBER[block]
        self.overflow = None
        try:
            fault = self._ask(host, mailbox.STEP, len(records))
        except HostFull as full:
            fault = self.overflow = str(full)
        if fault:
            raise Fault(host.mailbox.header[mailbox.DONE])
        answers = records.T.copy()
        return Answers(answers[mailbox.ROW], answers[mailbox.COLUMN], answers[[mailbox.STATE]].astype(np.int32))

    def advance(self) -> None:
        assert self._host
        if fault := self._ask(self._host, mailbox.ADVANCE):
            raise RuntimeError(f"between two layers the solution's process {fault}")

    def _begin(self, n: int, m: int) -> Host:
        # Only the Python host can load a solution anew, and only one that has left no trace outside its module.
        if self.source.language != "python" or self.doubt:
            self.close()
        host = self._host = self._host or Host(self._command, self._environment, self.source.data)
        host.mailbox.header[mailbox.BOARD_N], host.mailbox.header[mailbox.BOARD_M] = n, m
        return host

    def _ask(self, host: Host, command: bytes, count: int = 0) -> str | None:
        try:
            fault = host.ask(command, count, self.on_wait)
        except BaseException:
            self.close()
            raise
        self.doubt = self.doubt or host.mailbox.read(mailbox.DOUBT_TEXT) or None
        if fault:
            self.close()
        return fault


def _records(host: Host, count: int) -> Integers:
    return np.frombuffer(host.mailbox.records, np.int64, count * mailbox.RECORD_WORDS).reshape(-1, mailbox.RECORD_WORDS)
