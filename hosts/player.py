"""A solution that really runs, in a child process, as a player of whole games."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from math import inf
from typing import NamedTuple, Self

from game.tiling.rules import BLOCKS, Block, Cause, Cell, Game, Loss, referee
from hosts import mailbox
from hosts.host import Failure, Host, Launch
from hosts.mailbox import Stage
from hosts.setting import LENIENT, USUAL, Limits, Setting
from semantics.source import Language, Source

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
            return Game(n, m, tuple(blocks), (), Loss(0, reason, in_play=False, cause=failure.cause))
        game = referee(n, m, blocks, self.moves, failure.what if failure else "")
        if failure and game.loss and game.loss.cause is not Cause.MOVE:
            return game._replace(loss=game.loss._replace(cause=failure.cause))
        return game


class _OutOfTime(Exception):
    pass


class Player:
    def __init__(
        self, source: Source, setting: Setting = USUAL, limits: Limits = LENIENT, launch: Launch | None = None
    ) -> None:
        """`launch` is for a solution with another interface than the contest's."""
        self.source, self._limits = source, limits
        self.doubt: str | None = None
        """Why this solution's answers may depend on more than its state, once we have seen a reason."""
        self.caveat: str | None = None
        """Why the judge might not build it."""
        self.on_wait: Callable[[float], None] = lambda seconds: None
        """Told now and then how much processor time a game has taken. It may raise, to give up."""
        self._host: Host | None = None
        self._first_reading: float | None = None
        self._busy = 0.0
        self._printed, self._most_printed = b"", 0
        if launch:
            self._launch = launch
        elif source.language is Language.PYTHON:
            from hosts.python.launch import python_launch

            self._launch = python_launch(source, setting)
        else:
            from hosts.cpp.launch import cpp_launch

            self._launch, (_, self.doubt, self.caveat) = cpp_launch(source, setting)
        # Only the Python host can load a solution anew, and only one that is seen to leave no trace outside its module.
        self._can_reload = source.language is Language.PYTHON and not setting.bare
        self._ends_as_a_program = source.language is Language.CPP and not launch and (setting.bare or setting.sanitized)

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
            # A host that was stopped for its time may have answered once more, too late.
            done = min(box.header[mailbox.DONE], max(len(batch) - bool(failure and failure.hung), 0))
            rows.frombytes(box.field(mailbox.ROW, done).tobytes())
            columns.frombytes(box.field(mailbox.COLUMN, done).tobytes())
        seconds = max(box.header[mailbox.GAME_NANOSECONDS] / 1e9, self._busy)
        if rows and not failure and seconds > (self._limits.game_seconds or seconds):
            del rows[-1], columns[-1]  # It came too late.
            failure = Failure(f"ended a game that took {seconds:.2g} s of processor time", Stage.BLOCK, Cause.TIME)
        elif self._ends_as_a_program and not failure and len(rows) == n * m and (failure := self._ask(mailbox.END)):
            del rows[-1], columns[-1]  # A judge counts no answer of a program that then crashes.
        if failure and failure.report:
            opening = tuple(BLOCKS[each] for each in numbers[: 0 if failure.stage in _BEFORE_PLAY else len(rows) + 1])
            failure = failure._replace(report=failure.report._replace(n=n, m=m, opening=opening))
        return Play(rows, columns, failure, seconds)

    def first_to_differ(self, n: int, m: int, games: Sequence[Sequence[tuple[int, int, int]]]) -> int | None:
        """Which of these whole games it fails, or plays otherwise. A turn is a block's number, a row and a column."""
        assert self._ends_as_a_program and n * m <= mailbox.MAX_RECORDS
        box, at_once = self._begin(n, m).mailbox, mailbox.MAX_RECORDS // (n * m)
        for start in range(0, len(games), at_once):
            blocks, *expected = zip(*chain(*games[start : start + at_once]), strict=True)
            box.field(mailbox.BLOCK, len(blocks))[:] = memoryview(array("q", blocks))
            if failure := self._ask(mailbox.GAMES, len(blocks)):
                return start + (box.header[mailbox.DONE] - (failure.stage is Stage.EXIT)) // (n * m)
            moves = zip(*(box.field(word, len(blocks)) for word in (mailbox.ROW, mailbox.COLUMN)), strict=True)
            for turn, (move, wanted) in enumerate(zip(moves, zip(*expected, strict=True), strict=True)):
                if move != wanted:
                    return start + turn // (n * m)
        return None

    def printed_in(self, n: int, m: int, blocks: Sequence[Block], most_bytes: int) -> bytes:
        """All that it prints in a game, even one that it fails. The output must be kept."""
        self._printed, self._most_printed = b"", most_bytes
        self.play_blocks(n, m, blocks)
        return self._printed

    def transcript(self, n: int, m: int, blocks: Sequence[Block], most_bytes: int) -> Iterator[bytes]:
        """What it prints up to the end of `init`, and then at each block. The output must be kept."""
        host = self._begin(n, m)
        for turn in range(len(blocks) + 1):
            host.mailbox.records[mailbox.BLOCK] = NUMBER[blocks[turn - 1]]
            failure = host.ask(mailbox.PLAY if turn else mailbox.INIT, 1, lambda seconds: None)
            yield (printed := host.printed(most_bytes))
            most_bytes -= len(printed)
            if failure or not most_bytes:
                break
        self.close()

    def play_blocks(self, n: int, m: int, blocks: Sequence[Block]) -> Play:
        return self.play(n, m, list(map(NUMBER.__getitem__, blocks)))

    def _begin(self, n: int, m: int) -> Host:
        if self.doubt or not self._can_reload:
            self.close()
        host = self._host = self._host or Host(self._launch, self._limits)
        host.mailbox.header[mailbox.BOARD_N], host.mailbox.header[mailbox.BOARD_M] = n, m
        self._first_reading, self._busy = None, 0.0
        return host

    def _ask(self, command: bytes, count: int = 0) -> Failure | None:
        host = self._host
        assert host
        most = max(self._limits.game_seconds or inf, self._limits.patience)

        def on_wait(processor: float) -> None:
            if self._first_reading is None or not host.mailbox.header[mailbox.HEARTBEAT]:
                self._first_reading = processor
            self._busy = processor - self._first_reading
            self.on_wait(self._busy)
            if self._busy > most and host.mailbox.header[mailbox.STAGE]:
                raise _OutOfTime

        try:
            failure = host.ask(command, count, on_wait)
        except _OutOfTime:
            stage = Stage(host.mailbox.header[mailbox.STAGE])
            failure = Failure(f"had used over {most:g} s of processor time", stage, Cause.TIME)
        except BaseException:
            self.close()
            raise
        if len(self._printed) < self._most_printed:
            self._printed += host.printed(self._most_printed - len(self._printed))
        self.doubt = self.doubt or host.mailbox.read(mailbox.DOUBT_TEXT) or None
        if failure:
            self.close()
        return failure
