"""Serves the mailbox's commands for a Python solution.

A state is restored by running the file again and replaying the blocks that led to it, which is right for any kind of
state. Two histories get the same number when the solution's memory after them has the same picture.
"""

import operator
import os
import resource
import sys
import time
from contextlib import suppress
from typing import NoReturn

from game.rules import BLOCKS, Cell, is_far_outside
from strategy import mailbox
from strategy.mailbox import Mailbox
from strategy.python.picture import Camera
from strategy.python.vigil import FILE_NAME, compile_solution
from strategy.python.world import World


class Server:
    def __init__(self, name: str, source: bytes, box: Mailbox) -> None:
        self.name, self.box = name, box
        self.doubted = False
        self.solution = compile_solution(source, self.doubt)
        self.camera = Camera(self.solution, self.doubt)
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
        line, trace = 0, error.__traceback__
        while trace:
            line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == FILE_NAME else line
            trace = trace.tb_next
        if isinstance(error, ModuleNotFoundError):
            self.stop(f"{self.name}, line {line}: {error}; a solution must be self-contained", mailbox.EXIT_UNUSABLE)
        where = f" at line {line}" if line else ""
        self.stop(f"raised {type(error).__name__}{where}" + (f": {error}" if str(error) else ""))

    def begin(self) -> World:
        header = self.box.header
        header[mailbox.HEARTBEAT] += 1
        world = World(self.doubt, self.solution.mentioned)
        try:
            exec(self.solution.code, world.names)
            for name in "init", "receive_block":
                if name not in world.names:
                    self.stop(f"{self.name} defines no function `{name}`", mailbox.EXIT_UNUSABLE)
            world.names["init"](header[mailbox.BOARD_N], header[mailbox.BOARD_M])
        except BaseException as error:
            self.stop_for(error)
        return world

    def call(self, world: World, block: int) -> Cell:
        self.box.header[mailbox.HEARTBEAT] += 1
        world.clock_readings = 0
        try:
            move = world.names["receive_block"](*BLOCKS[block])
            try:
                row, column = map(operator.index, move)
            except (TypeError, ValueError):
                self.stop(f"returned a {type(move).__name__} that is not a pair of integers")
        except BaseException as error:
            self.stop_for(error)
        if is_far_outside((row, column)):
            self.stop("returned a move far outside the grid")
        return row, column

    def save(self, world: World, history: bytes) -> int:
        self.box.header[mailbox.SAVING] = 1
        world.look_for_traces()
        try:
            number = self.numbers.setdefault(self.camera.picture(world) or history, len(self.next_layer))
        except MemoryError:
            self.stop("the solution's states filled the memory of its process", mailbox.EXIT_HOST_FULL)
        self.box.header[mailbox.SAVING] = 0
        if number == len(self.next_layer):
            self.next_layer.append(history)
        return number

    def advance(self) -> None:
        self.layer, self.next_layer, self.numbers = self.next_layer, [], {}

    def obey(self, command: bytes) -> None:
        header, records = self.box.header, self.box.records
        offsets = range(0, header[mailbox.COUNT] * mailbox.RECORD_WORDS, mailbox.RECORD_WORDS)
        if command == mailbox.PLAY:
            started = time.process_time_ns()
            world = self.begin()
            for at in offsets:
                records[at + mailbox.ROW], records[at + mailbox.COLUMN] = self.call(world, records[at + mailbox.BLOCK])
                header[mailbox.DONE] += 1
            header[mailbox.GAME_NANOSECONDS] = time.process_time_ns() - started
            world.look_for_traces()
        elif command == mailbox.STEP:
            for at in offsets:
                world, history = self.begin(), self.layer[records[at + mailbox.STATE]]
                for block in history:
                    self.call(world, block)
                block = records[at + mailbox.BLOCK]
                records[at + mailbox.ROW], records[at + mailbox.COLUMN] = self.call(world, block)
                records[at + mailbox.STATE] = self.save(world, history + bytes([block]))
                header[mailbox.DONE] += 1
        else:
            if command == mailbox.START:
                self.advance()
                self.save(self.begin(), b"")
            self.advance()


def main() -> None:
    name = sys.argv[2]
    shared, commands, replies, memory = map(int, sys.argv[3:])
    with suppress(ValueError, OSError):  # The limit may be lower already.
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    source = os.pread(shared, os.fstat(shared).st_size - mailbox.SIZE, mailbox.SIZE)
    server = Server(name, source, Mailbox(shared))
    while command := os.read(commands, 1):
        server.obey(command)
        os.write(replies, command)
