"""Runs work in forked processes, which is the only way to really stop a solver.

Each job leads a process group, so that it and whatever it started die together. A tiny shell in the group waits on a
pipe that only we hold open, and kills the group if we die first, however that happens.
"""

import math
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from typing import Generic, NamedTuple, Self, TypeVar

from game.advice import NextStep
from game.errors import OurFault, Undecided, interruption, out_of_time
from game.progress import Progress
from hosts.usage import Unwatchable, resident_bytes
from verify.processes.display import Display
from verify.processes.fork import Child, Link, Trouble, attempt, fault

T = TypeVar("T")

DEFAULT_MEGABYTES = 4096

_TICK = 0.05
_MEMORY_TICK = 0.2


@dataclass(frozen=True)
class Ended(Generic[T]):
    name: str
    result: T | Trouble
    seconds: float


class _Reached(NamedTuple):
    fraction: float | None
    words: str


@dataclass
class _Job:
    name: str
    child: Child
    seconds: float | None
    started: float = field(default_factory=time.monotonic)
    reached: str = ""

    def ended(self, result: T | Trouble) -> Ended[T]:
        return Ended(self.name, result, time.monotonic() - self.started)


class Pool(Generic[T]):
    def __init__(self, megabytes: int = DEFAULT_MEGABYTES) -> None:
        self._megabytes = megabytes
        self._jobs: list[_Job] = []
        self._lifeline = os.pipe()
        self._display = Display()
        self._cutoff: tuple[float, Undecided] | None = None
        self._memory_due = time.monotonic() + _MEMORY_TICK
        self.interrupted = False
        self._on_interrupt = signal.signal(signal.SIGINT, self._interrupt)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for job in list(self._jobs):
            self._reap(job)
        self._display.close()
        for end in self._lifeline:
            os.close(end)
        signal.signal(signal.SIGINT, self._on_interrupt)

    def __len__(self) -> int:
        return len(self._jobs)

    def start(self, name: str, work: Callable[[Progress], T], seconds: float | None = None) -> None:
        child = Child(lambda link: _serve(work, link, self._lifeline))
        with suppress(OSError):
            os.setpgid(child.pid, child.pid)  # The child does so too: either of us may get there first.
        self._jobs.append(_Job(name, child, seconds))

    def cancel(self, name: str) -> None:
        """End a job, if it is running, without a result."""
        for job in list(self._jobs):
            if job.name == name:
                self._reap(job)

    def stop_all_in(self, seconds: float, reason: Undecided) -> None:
        deadline = time.monotonic() + seconds
        if not self._cutoff or deadline < self._cutoff[0]:
            self._cutoff = deadline, reason

    def results(self) -> Iterator[Ended[T]]:
        """Each job as it ends, those started meanwhile included."""
        while self._jobs:
            ready = wait([job.child.link for job in self._jobs], _TICK)
            memory = self._memory()
            for job in list(self._jobs):
                if job not in self._jobs:
                    continue
                ended = self._receive(job) if job.child.link in ready else None
                if not ended and (reason := self._reason_to_stop(job, memory.get(job.child.pid, 0))):
                    cause = f"{reason}; it got {job.reached}" if job.reached else str(reason)
                    ended = job.ended(Undecided(cause, reason.next_step))
                if ended:
                    self._reap(job)
                    yield ended
            self._display.refresh([job.name for job in self._jobs])

    def _interrupt(self, *signal_and_frame: object) -> None:
        self.interrupted = True
        self.stop_all_in(0, interruption())

    def _receive(self, job: _Job) -> Ended[T] | None:
        try:
            message = job.child.link.recv()
        except (EOFError, OSError):
            if (status := self._reap(job)) != -signal.SIGKILL:
                return job.ended(fault(f"{job.name} died with status {status}"))
            return job.ended(Undecided("killed, most likely by the system for want of memory", NextStep.FREE_MEMORY))
        if isinstance(message, OurFault):
            return job.ended(OurFault(f"{job.name}: {message}"))
        if not isinstance(message, _Reached):
            return job.ended(message)
        job.reached = message.words
        self._display.update(job.name, *message)
        return None

    def _memory(self) -> dict[int, int]:
        """The bytes that each job's group holds, when it is time to look."""
        if time.monotonic() < self._memory_due:
            return {}
        self._memory_due = time.monotonic() + _MEMORY_TICK
        try:
            return resident_bytes({job.child.pid for job in self._jobs}, self._megabytes << 20)
        except Unwatchable as reason:
            print(f"note: the cap on memory is not enforced, since {reason}", file=sys.stderr)
            self._memory_due = math.inf
            return {}

    def _reason_to_stop(self, job: _Job, memory: int) -> Undecided | None:
        now = time.monotonic()
        if self._cutoff and now >= self._cutoff[0]:
            return self._cutoff[1]
        if job.seconds is not None and now - job.started >= job.seconds:
            return out_of_time(job.seconds)
        if memory > self._megabytes << 20:
            return Undecided(f"memory passed the cap of {self._megabytes:,} MB", NextStep.RAISE_MEMORY)
        return None

    def _reap(self, job: _Job) -> int | None:
        if job not in self._jobs:
            return None
        self._jobs.remove(job)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(job.child.pid, signal.SIGKILL)
        return job.child.stop()


def run_one(name: str, work: Callable[[Progress], T], seconds: float | None, megabytes: int = DEFAULT_MEGABYTES) -> T:
    """Run one job, and raise what it raised."""
    with Pool[T](megabytes) as pool:
        pool.start(name, work, seconds)
        result = next(pool.results()).result
    if isinstance(result, Trouble):
        raise result
    return result


def _serve(work: Callable[[Progress], object], link: Link, lifeline: tuple[int, int]) -> None:
    last_report = 0.0

    def progress(fraction: float | None, words: str) -> None:
        nonlocal last_report
        if time.monotonic() - last_report > _TICK:
            last_report = time.monotonic()
            link.send(_Reached(fraction, words))

    def watched_work() -> object:
        actions = [(os.POSIX_SPAWN_DUP2, lifeline[0], 0), (os.POSIX_SPAWN_CLOSE, 1), (os.POSIX_SPAWN_CLOSE, 2)]
        os.posix_spawn("/bin/sh", ["sh", "-c", "read _; kill -9 0"], {}, file_actions=actions)
        return work(progress)

    os.setpgid(0, 0)
    os.close(lifeline[1])
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # We never use it, and its threads slow the import of numpy.
    link.send(attempt(watched_work))
