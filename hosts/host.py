"""One child process that hosts a solution, with limits on its time and memory. It is no security sandbox.

Only what the solution does is a failure. What befalls our own code in the host, or comes from outside, is `Undecided`.
"""

import os
import select
import signal
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from game.advice import NextStep
from game.errors import InputError, Undecided, refusal_by_the_system
from game.shortage import shortage
from game.tiling.rules import Cause, Finding
from hosts import mailbox
from hosts.mailbox import Mailbox, Stage
from hosts.setting import LENIENT, Limits, Output
from hosts.usage import Unwatchable, activity

_TICK = 0.1
_SENT_FROM_OUTSIDE: dict[int, NextStep] = {
    **dict.fromkeys((signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, signal.SIGINT), NextStep.RUN_AGAIN),
    **dict.fromkeys((signal.SIGXCPU, signal.SIGXFSZ), NextStep.LIFT_LIMIT),
}


class HostFull(Undecided):
    pass


class Launch(NamedTuple):
    command: Sequence[str]
    """It gets three descriptors as further arguments: the mailbox, the commands and the replies."""
    environment: Mapping[str, str]
    attachment: bytes = b""
    """What follows the mailbox in its file."""
    slowdown: int = 1
    """How many times slower than usual the solution may run."""
    read_report: Callable[[str], Finding | None] | None = None
    """Finds the cause of a death in what the host wrote to standard error, which is otherwise discarded."""


class Failure(NamedTuple):
    """How the solution failed to answer."""

    what: str
    stage: Stage
    cause: Cause = Cause.CRASH
    report: Finding | None = None

    @property
    def hung(self) -> bool:
        return self.cause is Cause.TIME


class Host:
    def __init__(self, launch: Launch, limits: Limits = LENIENT) -> None:
        self._launch, self._limits = launch, limits
        self._printed_so_far = 0
        with ExitStack() as kept, ExitStack() as lent:
            their_input, self._commands = os.pipe()
            self._replies, their_output = os.pipe()
            # With the reading end held too, a command to a dead host is no error: we see its death in the reply.
            for descriptor in their_input, self._commands, self._replies:
                kept.callback(os.close, descriptor)
            lent.callback(os.close, their_output)
            is_read = launch.read_report or limits.output is Output.KEPT
            try:
                shared = lent.enter_context(tempfile.TemporaryFile(buffering=0))
                # Real zeros, since a hole that a full disk cannot fill would crash whoever writes to it.
                with open(shared.fileno(), "wb", closefd=False) as stream:
                    stream.write(bytes(mailbox.SIZE) + launch.attachment)
                self._errors = kept.enter_context(tempfile.TemporaryFile()) if is_read else None
            except OSError as error:
                step = refusal_by_the_system(error).next_step or NextStep.FREE_DISK
                raise Undecided(f"cannot write to the temporary folder: {error.strerror}", step) from None
            self.mailbox = Mailbox(shared.fileno())
            descriptors = shared.fileno(), their_input, their_output
            output = self._errors.fileno() if self._errors and limits.output is Output.KEPT else subprocess.DEVNULL
            if limits.output is Output.FORBIDDEN:  # A pipe that nobody reads ends the host at its first byte.
                unread, output = os.pipe()
                os.close(unread)
                lent.callback(os.close, output)
            settings = {"MEMORY_BYTES": str(limits.memory_bytes), "OUTPUT": limits.output.name}
            self._process = subprocess.Popen(
                [*launch.command, *map(str, descriptors)],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=self._errors or subprocess.DEVNULL,
                env={**launch.environment, **settings},
                pass_fds=descriptors,
            )
            self._resources = kept.pop_all()

    def ask(self, command: bytes, count: int, on_wait: Callable[[float], None]) -> Failure | None:
        """Run a command on the first `count` records. `on_wait` is told now and then the host's processor time."""
        header = self.mailbox.header
        header[mailbox.COUNT], header[mailbox.DONE] = count, 0
        os.write(self._commands, command)
        heartbeat, began, ticks, ticks_asleep = None, 0.0, 0, 0
        most, most_idle = self._limits.call_seconds, self._limits.idle_seconds
        while not select.select([self._replies], [], [], _TICK)[0] and self._process.poll() is None:
            stage, ticks = Stage(header[mailbox.STAGE]), ticks + 1
            try:
                processor, asleep = activity(self._process.pid)
            except Unwatchable as reason:
                if ticks * _TICK > most_idle * self._launch.slowdown:
                    raise Undecided(
                        f"a call got no answer, and we cannot see why: {reason}", reason.next_step
                    ) from None
                processor, asleep = 0, False
            if heartbeat != header[mailbox.HEARTBEAT] or stage is Stage.OURS:
                heartbeat, began, ticks, ticks_asleep = header[mailbox.HEARTBEAT], processor, 0, 0
                on_wait(processor)
            ticks_asleep += asleep
            if processor - began > most * self._launch.slowdown or ticks_asleep * _TICK > max(most_idle, most):
                return Failure(f"hung (no answer within {most:g} s)", stage, Cause.TIME)
        if self._process.poll() is None and os.read(self._replies, 1):
            return None
        return self._cause_of_death()

    def printed(self, most_bytes: int) -> bytes:
        """What has been written to either stream since the last time, if the output is kept."""
        assert self._errors
        unread = os.fstat(self._errors.fileno()).st_size - self._printed_so_far
        data = os.pread(self._errors.fileno(), min(most_bytes, unread), self._printed_so_far)
        self._printed_so_far += len(data)
        return data

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._resources.close()

    def _cause_of_death(self) -> Failure | None:
        """None for a program that has ended as it should."""
        status = self._process.wait()
        text, stage = self.mailbox.read(mailbox.FAULT_TEXT), Stage(self.mailbox.header[mailbox.STAGE])
        if text and status == mailbox.EXIT_UNUSABLE:
            raise InputError(text)
        if text and status == mailbox.EXIT_REFUSED:
            raise HostFull(text, NextStep.LIFT_LIMIT)
        if text and status == mailbox.EXIT_TOO_MANY_STATES:
            raise HostFull(text, NextStep.SHRINK_BOARD)
        if step := _SENT_FROM_OUTSIDE.get(-status):
            raise Undecided(f"the solution's process was stopped from outside ({signal.strsignal(-status)})", step)
        if -status == signal.SIGPIPE and self._limits.output is Output.FORBIDDEN:
            return Failure("wrote to standard output, which the contest's grader uses", stage, Cause.OUTPUT)
        if stage is Stage.EXIT and not status:
            return None
        what = text or (f"crashed ({signal.strsignal(-status)})" if status < 0 else f"exited with status {status}")
        what += " as the program ended, after its last move" * (stage is Stage.EXIT)
        if stage is Stage.OURS:
            step = NextStep.LIFT_LIMIT if shortage() else None
            raise Undecided(f"the process that hosts the solution {what}, outside the solution's own code", step)
        if not (self._errors and self._launch.read_report):
            return Failure(what, stage, Cause.MEMORY if status == mailbox.EXIT_OUT_OF_MEMORY else Cause.CRASH)
        self._errors.seek(0)
        return Failure(what, stage, report=self._launch.read_report(self._errors.read().decode(errors="replace")))
