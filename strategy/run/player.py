"""A solution that really runs, in a child process, as a player of whole games."""

from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from game.tiling.rules import BLOCKS, Block, Cell, Game, Loss, referee
from strategy.run import mailbox
from strategy.run.host import Failure, Host
from strategy.run.mailbox import Stage
from strategy.run.setting import USUAL, Setting
from strategy.source import Language, Source

NUMBER = {block: number for number, block in enumerate(BLOCKS)}
_BEFORE_PLAY = {Stage.LOADING: "while loading", Stage.INIT: "in `init`"}


class Play(NamedTuple):
    rows: "array[int]"
    columns: "array[int]"
    failure: Failure | None
    seconds: float

    @property
    def moves(self) -> list[Cell]:
        return list(zip(self.rows, self.columns, strict=True))

    def judged(self, n: int, m: int, blocks: Sequence[Block]) -> Game:
        failure = self.failure
        if failure and failure.stage in _BEFORE_PLAY:
            reason = f"the strategy failed {_BEFORE_PLAY[failure.stage]}: it {failure.what}"
            return Game(n, m, tuple(blocks), (), Loss(0, reason, in_play=False))
        return referee(n, m, blocks, self.moves, failure.what if failure else "")


class Player:
    def __init__(self, source: Source, setting: Setting = USUAL) -> None:
        self.source = source
        self.doubt: str | None = None
        """Why this solution's answers may depend on more than its state, once we have seen a reason."""
        self.on_wait: Callable[[float], None] = lambda seconds: None
        """Told now and then how much processor time a game has taken. It may raise, to give up."""
        self._host: Host | None = None
        self._first_reading: float | None = None
        if source.language is Language.PYTHON:
            from strategy.run.python.launch import python_launch

            self._launch = python_launch(source, setting)
        else:
            from strategy.run.cpp.launch import cpp_launch

            self._launch, self.doubt = cpp_launch(source, setting)
        # Only the Python host can load a solution anew, and only one that is seen to leave no trace outside its module.
        self._can_reload = source.language is Language.PYTHON and not setting.bare

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._host:
            self._host.close()
            self._host = None

    def play(self, n: int, m: int, numbers: Sequence[int]) -> Play:
        """Play a game, or its opening, whose blocks are given by number."""
        box = self._begin(n, m).mailbox
        rows, columns = array("q"), array("q")
        failure = self._ask(mailbox.INIT)
        for start in range(0, len(numbers) + 1, mailbox.MAX_RECORDS):
            if failure:
                break
            batch = array("q", numbers[start : start + mailbox.MAX_RECORDS])
            box.field(mailbox.BLOCK, len(batch))[:] = memoryview(batch)
            failure = self._ask(mailbox.PLAY, len(batch))
            rows.frombytes(box.field(mailbox.ROW, box.header[mailbox.DONE]).tobytes())
            columns.frombytes(box.field(mailbox.COLUMN, box.header[mailbox.DONE]).tobytes())
        return Play(rows, columns, failure, box.header[mailbox.GAME_NANOSECONDS] / 1e9)

    def play_blocks(self, n: int, m: int, blocks: Sequence[Block]) -> Play:
        return self.play(n, m, [NUMBER[block] for block in blocks])

    def _begin(self, n: int, m: int) -> Host:
        if self.doubt or not self._can_reload:
            self.close()
        host = self._host = self._host or Host(self._launch)
        host.mailbox.header[mailbox.BOARD_N], host.mailbox.header[mailbox.BOARD_M] = n, m
        self._first_reading = None
        return host

    def _ask(self, command: bytes, count: int = 0) -> Failure | None:
        host = self._host
        assert host

        def on_wait(processor: float) -> None:
            if self._first_reading is None or not host.mailbox.header[mailbox.HEARTBEAT]:
                self._first_reading = processor
            self.on_wait(processor - self._first_reading)

        try:
            failure = host.ask(command, count, on_wait)
        except BaseException:
            self.close()
            raise
        self.doubt = self.doubt or host.mailbox.read(mailbox.DOUBT_TEXT) or None
        if failure:
            self.close()
        return failure
