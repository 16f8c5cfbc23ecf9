"""Serves the mailbox's commands for a Python solution.

A state is restored by running the file again and replaying the blocks that led to it, which is right for any kind of
state. Two histories get the same number when the solution's memory after them has the same snapshot.
"""

import errno
import operator
import os
import resource
import signal
import sys
import time
from contextlib import suppress
from io import TextIOWrapper
from typing import NoReturn, cast

from game.tiling.rules import BLOCKS, Cell, is_far_outside
from hosts import mailbox
from hosts.mailbox import Mailbox, Stage
from hosts.python.environment import OUTPUT_COUNTS, Environment, Module
from hosts.python.purity import FILE_NAME, compile_plainly, compile_solution
from hosts.python.snapshot import Snapshots

_TILES = list(map(tuple, BLOCKS))
"""A plain tuple is the quickest to unpack."""


class Unusable(Exception):
    """From an adapter: the file is no solution at all."""


class Misbehaved(Exception):
    """From an adapter: what the solution did in place of answering."""


def flush_output() -> None:
    """It follows every call, so it spares itself a `suppress`."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except Exception:  # The solution may have closed or replaced them.
        pass


def _is_refusal_by_the_system(error: BaseException) -> bool:
    """A thread's stack counts against our limit on addresses, and not against a judge's on memory."""
    lacks = errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG
    return error.errno in lacks if isinstance(error, OSError) else error.args == ("can't start new thread",)


class Server:
    def __init__(self, name: str, source: bytes, box: Mailbox, bare: bool, short_of_memory: bool) -> None:
        self.name, self.box, self.bare, self.short_of_memory = name, box, bare, short_of_memory
        self.doubted = False
        self.solution = compile_plainly(source) if bare else compile_solution(source, self.doubt)
        self.snapshots = Snapshots(self.solution, self.doubt)
        self.game: Module | None = None
        self.layer: list[bytes] = []
        self.next_layer: list[bytes] = []
        self.numbers: dict[object, int] = {}

    def doubt(self, reason: str) -> None:
        if not self.doubted:
            self.doubted = True
            self.box.write(mailbox.DOUBT_TEXT, reason)

    def stop(self, text: str, status: int = 1) -> NoReturn:
        self.box.write(mailbox.FAULT_TEXT, text)
        os._exit(status)

    def stop_for(self, error: BaseException) -> NoReturn:
        if OUTPUT_COUNTS:
            flush_output()
        line, trace = 0, error.__traceback__
        while trace:
            line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == FILE_NAME else line
            trace = trace.tb_next
        if isinstance(error, Unusable):
            self.stop(f"{self.name} {error}", mailbox.EXIT_UNUSABLE)
        if isinstance(error, Misbehaved):
            self.stop(str(error))
        if isinstance(error, ModuleNotFoundError):
            self.stop(f"{self.name}, line {line}: {error}; a solution must be self-contained", mailbox.EXIT_UNUSABLE)
        if isinstance(error, MemoryError) and self.short_of_memory:
            self.stop("the system allows the solution less memory than a judge does", mailbox.EXIT_REFUSED)
        if _is_refusal_by_the_system(error):
            self.stop(f"the system refused the solution what a judge may give it: {error}", mailbox.EXIT_REFUSED)
        status = mailbox.EXIT_OUT_OF_MEMORY if isinstance(error, MemoryError) else 1
        where = f" at line {line}" if line else ""
        self.stop(f"raised {type(error).__name__}{where}" + (f": {error}" if str(error) else ""), status)

    def enter(self, stage: Stage) -> None:
        self.box.header[mailbox.HEARTBEAT] += 1
        self.box.header[mailbox.STAGE] = stage

    def begin(self, environment: Module) -> None:
        header = self.box.header
        try:
            self.enter(Stage.LOADING)
            exec(self.solution.code, environment.names)
            for name in "init", "receive_block":
                if name not in environment.names:
                    self.stop(f"{self.name} defines no function `{name}`", mailbox.EXIT_UNUSABLE)
            self.enter(Stage.INIT)
            environment.names["init"](header[mailbox.BOARD_N], header[mailbox.BOARD_M])
            if OUTPUT_COUNTS:
                flush_output()
        except BaseException as error:
            self.stop_for(error)
        header[mailbox.STAGE] = Stage.BLOCK

    def call(self, environment: Module, block: int) -> Cell:
        self.box.header[mailbox.HEARTBEAT] += 1
        environment.clock_readings = 0
        try:
            move = environment.names["receive_block"](*_TILES[block])
            if OUTPUT_COUNTS:
                flush_output()
            try:
                row, column = move
                cell = operator.index(row), operator.index(column)
            except (TypeError, ValueError):
                self.stop(f"returned a {type(move).__name__} that is not a pair of integers")
        except BaseException as error:
            self.stop_for(error)
        if is_far_outside(cell):
            self.stop("returned a move far outside the grid")
        return cell

    def save(self, environment: Environment, history: bytes) -> int:
        self.enter(Stage.OURS)
        environment.look_for_traces()
        try:
            number = self.numbers.setdefault(self.snapshots.snapshot(environment) or history, len(self.next_layer))
        except MemoryError:
            self.stop("the solution's states filled the memory of its process", mailbox.EXIT_TOO_MANY_STATES)
        if number == len(self.next_layer):
            self.next_layer.append(history)
        return number

    def advance(self) -> None:
        self.layer, self.next_layer, self.numbers = self.next_layer, [], {}

    def replayed(self, history: bytes) -> Environment:
        self.begin(environment := Environment(self.doubt, self.solution))
        for block in history:
            self.call(environment, block)
        return environment

    def obey(self, command: bytes) -> None:
        header, records = self.box.header, self.box.records
        offsets = range(0, header[mailbox.COUNT] * mailbox.RECORD_WORDS, mailbox.RECORD_WORDS)
        started = time.process_time_ns()
        if command == mailbox.INIT:
            self.game = Module() if self.bare else Environment(self.doubt, self.solution)
            self.begin(self.game)
            header[mailbox.GAME_NANOSECONDS] = time.process_time_ns() - started
        elif command == mailbox.PLAY:
            game = self.game
            assert game
            self.enter(Stage.BLOCK)
            blocks, rows, columns = (
                self.box.field(word, len(offsets)) for word in (mailbox.BLOCK, mailbox.ROW, mailbox.COLUMN)
            )
            for done, block in enumerate(blocks):
                rows[done], columns[done] = self.call(game, block)
                header[mailbox.DONE] = done + 1
            header[mailbox.GAME_NANOSECONDS] += time.process_time_ns() - started
            self.enter(Stage.OURS)
            if len(offsets) < mailbox.MAX_RECORDS:
                game.look_for_traces()
        elif command == mailbox.STEP:
            for at in offsets:
                history, block = self.layer[records[at + mailbox.STATE]], records[at + mailbox.BLOCK]
                environment = self.replayed(history)
                records[at + mailbox.ROW], records[at + mailbox.COLUMN] = self.call(environment, block)
                records[at + mailbox.STATE] = self.save(environment, history + bytes([block]))
                header[mailbox.DONE] += 1
        else:
            if command == mailbox.START:
                self.advance()
                self.save(self.replayed(b""), b"")
            self.advance()
        self.enter(Stage.OURS)


def main() -> None:
    name, mode = sys.argv[2:4]
    shared, commands, replies = map(int, sys.argv[4:])
    memory, allowed = int(os.environ["MEMORY_BYTES"]), resource.getrlimit(resource.RLIMIT_AS)[0]
    short_of_memory = allowed != resource.RLIM_INFINITY and allowed < memory
    with suppress(ValueError, OSError):  # The limit may be lower already.
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if OUTPUT_COUNTS:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        cast(TextIOWrapper, sys.stdout).reconfigure(line_buffering=True)  # So that the two streams stay in order.
    source = os.pread(shared, os.fstat(shared).st_size - mailbox.SIZE, mailbox.SIZE)
    if mode == "bare":
        import random

        random.seed(0)
    server = Server(name, source, Mailbox(shared), mode == "bare", short_of_memory)
    while command := os.read(commands, 1):
        server.obey(command)
        os.write(replies, command)
