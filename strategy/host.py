"""One child process that hosts a solution, with limits on its time and memory. It is no security sandbox."""

import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence

from game.errors import InputError, Undecided
from strategy import mailbox
from strategy.mailbox import Mailbox
from strategy.usage import processor_seconds

CALL_SECONDS = 2
"""Processor time for one call into the solution; the contest allows one second for a whole game."""
IDLE_SECONDS = 6
"""Time on the clock for one call, which catches a solution that sleeps or waits."""
MEMORY_BYTES = 2 << 30


class HostFull(Undecided):
    pass


class Host:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str], attachment: bytes) -> None:
        """Start the command, with three descriptors and the memory limit as further arguments."""
        their_input, self._commands = os.pipe()
        self._replies, their_output = os.pipe()
        with tempfile.TemporaryFile() as shared:
            shared.truncate(mailbox.SIZE)
            os.pwrite(shared.fileno(), attachment, mailbox.SIZE)
            self.mailbox = Mailbox(shared.fileno())
            descriptors = shared.fileno(), their_input, their_output
            self._process = subprocess.Popen(
                [*command, *map(str, descriptors), str(MEMORY_BYTES)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment,
                pass_fds=descriptors,
            )
        os.close(their_output)
        # Holding the reading end too means that a command to a dead host is no error: we see its death in the reply.
        self._their_input = their_input

    def ask(self, command: bytes, count: int, on_wait: Callable[[float], None]) -> str | None:
        """Run a command on the first `count` records. If the host does not get through it, say what happened."""
        header = self.mailbox.header
        header[mailbox.COUNT], header[mailbox.DONE] = count, 0
        os.write(self._commands, command)
        asked = time.monotonic()
        heartbeat, since, processor_since = None, 0.0, 0.0
        while not select.select([self._replies], [], [], 0.1)[0] and self._process.poll() is None:
            now, processor = time.monotonic(), processor_seconds(self._process.pid)
            if heartbeat != header[mailbox.HEARTBEAT] or header[mailbox.SAVING]:
                heartbeat, since, processor_since = header[mailbox.HEARTBEAT], now, processor
                on_wait(now - asked)
            elif processor - processor_since > CALL_SECONDS or now - since > IDLE_SECONDS:
                return f"hung (no answer within {CALL_SECONDS} s)"
        if self._process.poll() is None and os.read(self._replies, 1):
            return None
        return self._cause_of_death()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for descriptor in self._commands, self._replies, self._their_input:
            os.close(descriptor)

    def _cause_of_death(self) -> str:
        status = self._process.wait()
        text = self.mailbox.read(mailbox.FAULT_TEXT)
        if text and status == mailbox.EXIT_UNUSABLE:
            raise InputError(text)
        if text and status == mailbox.EXIT_HOST_FULL:
            raise HostFull(text)
        if text:
            return text
        return f"crashed ({signal.strsignal(-status)})" if status < 0 else f"exited with status {status}"
