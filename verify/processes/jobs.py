"""Runs work in forked processes, which is the only way to really stop a solver.

Each job leads a process group, so that it and whatever it started die together. A tiny shell in the group waits on a
pipe that only we hold open, and kills the group if we die first, however that happens.
"""

import math
import os
import pickle
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, NoReturn, Self, TypeVar

from game.errors import InputError, OurFault, Undecided, describe
from game.progress import Progress
from strategy.run.usage import Unwatchable, resident_bytes
from verify.processes.display import Display

T = TypeVar("T")

DEFAULT_MEGABYTES = 4096

_TICK = 0.05
_MEMORY_TICK = 0.2
_LENGTH_BYTES = 8


@dataclass(frozen=True)
class Ended(Generic[T]):
    name: str
    result: T | Undecided | InputError
    seconds: float


@dataclass
class _Job:
    name: str
    pid: int
    pipe: int
    seconds: float | None
    started: float = field(default_factory=time.monotonic)
    reached: str = ""


class Pool(Generic[T]):
    def __init__(self, megabytes: int = DEFAULT_MEGABYTES) -> None:
        self._megabytes = megabytes
        self._jobs: list[_Job] = []
        self._lifeline = os.pipe()
        self._display = Display()
        self._cutoff: tuple[float, str] | None = None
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

    def start(self, name: str, work: Callable[[Progress], T], seconds: float | None) -> None:
        reading, writing = os.pipe()
        pid = os.fork()
        if pid == 0:
            _serve(work, writing, self._lifeline)
        with suppress(OSError):
            os.setpgid(pid, pid)  # The child does so too: either of us may get there first.
        os.close(writing)
        self._jobs.append(_Job(name, pid, reading, seconds))

    def cancel(self, name: str) -> None:
        """End a job, if it is running, without a result."""
        for job in list(self._jobs):
            if job.name == name:
                self._reap(job)

    def stop_all_in(self, seconds: float, reason: str) -> None:
        cutoff = time.monotonic() + seconds, reason
        self._cutoff = min(cutoff, self._cutoff or cutoff)

    def results(self) -> Iterator[Ended[T]]:
        """Each job as it ends, those started meanwhile included."""
        while self._jobs:
            ready = select.select([job.pipe for job in self._jobs], [], [], _TICK)[0]
            memory = self._memory()
            for job in list(self._jobs):
                if job not in self._jobs:
                    continue
                result = self._receive(job) if job.pipe in ready else None
                if result is None and (reason := self._reason_to_stop(job, memory.get(job.pid, 0))):
                    result = [Undecided(f"{reason}; it got {job.reached}" if job.reached else reason)]
                if result is not None:
                    seconds = time.monotonic() - job.started
                    self._reap(job)
                    yield Ended(job.name, result[0], seconds)
            self._display.refresh([job.name for job in self._jobs])

    def _interrupt(self, *signal_and_frame: object) -> None:
        self.interrupted = True
        self.stop_all_in(0, "interrupted")

    def _receive(self, job: _Job) -> list[T | Undecided | InputError] | None:
        message = _read(job.pipe, int.from_bytes(_read(job.pipe, _LENGTH_BYTES)))
        if not message:
            status = self._reap(job)
            if status == -signal.SIGKILL:
                return [Undecided("killed, most likely by the system for want of memory")]
            raise OurFault(f"{job.name} died with status {status}")
        match pickle.loads(message):
            case "progress", fraction, words:
                job.reached = words
                self._display.update(job.name, fraction, words)
                return None
            case "result", result:
                return [result]
            case OurFault() as fault:
                raise fault
            case report:
                raise OurFault(f"{job.name} failed:\n{report}")

    def _memory(self) -> dict[int, int]:
        """The bytes that each job's group holds, when it is time to look."""
        if time.monotonic() < self._memory_due:
            return {}
        self._memory_due = time.monotonic() + _MEMORY_TICK
        try:
            return resident_bytes({job.pid for job in self._jobs})
        except Unwatchable as reason:
            print(f"note: the cap on memory is not enforced, since {reason}", file=sys.stderr)
            self._memory_due = math.inf
            return {}

    def _reason_to_stop(self, job: _Job, memory: int) -> str | None:
        now = time.monotonic()
        if self._cutoff and now >= self._cutoff[0]:
            return self._cutoff[1]
        if job.seconds is not None and now - job.started >= job.seconds:
            return f"time ran out after {job.seconds:g} s"
        if memory > self._megabytes << 20:
            return f"memory passed the cap of {self._megabytes:,} MB"
        return None

    def _reap(self, job: _Job) -> int:
        if job not in self._jobs:
            return 0
        self._jobs.remove(job)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(job.pid, signal.SIGKILL)
        os.close(job.pipe)
        return os.waitstatus_to_exitcode(os.waitpid(job.pid, 0)[1])


def run_one(name: str, work: Callable[[Progress], T], seconds: float | None, megabytes: int = DEFAULT_MEGABYTES) -> T:
    """Run one job, and raise what it raised."""
    with Pool[T](megabytes) as pool:
        pool.start(name, work, seconds)
        result = next(pool.results()).result
    if isinstance(result, Undecided | InputError):
        raise result
    return result


def _serve(work: Callable[[Progress], object], pipe: int, lifeline: tuple[int, int]) -> NoReturn:
    last_report = 0.0

    def send(message: object) -> None:
        data = pickle.dumps(message)
        with open(pipe, "wb", closefd=False) as stream:
            stream.write(len(data).to_bytes(_LENGTH_BYTES) + data)

    def progress(fraction: float | None, words: str) -> None:
        nonlocal last_report
        if time.monotonic() - last_report > _TICK:
            last_report = time.monotonic()
            send(("progress", fraction, words))

    try:
        os.setpgid(0, 0)
        os.close(lifeline[1])
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # We never use it, and its threads slow the import of numpy.
        actions = [(os.POSIX_SPAWN_DUP2, lifeline[0], 0), (os.POSIX_SPAWN_CLOSE, 1), (os.POSIX_SPAWN_CLOSE, 2)]
        os.posix_spawn("/bin/sh", ["sh", "-c", "read _; kill -9 0"], {}, file_actions=actions)
        send(("result", work(progress)))
    except Undecided as error:
        send(("result", Undecided(str(error))))
    except InputError as error:
        send(("result", error))
    except OurFault as fault:
        send(fault)
    except OSError as error:
        send(("result", Undecided(describe(error))))
    except MemoryError:
        send(("result", Undecided("memory ran out")))
    except BaseException:
        import traceback

        send(traceback.format_exc())
    finally:
        with suppress(OSError):
            sys.stderr.flush()
        os._exit(0)


def _read(pipe: int, size: int) -> bytes:
    """Exactly so many bytes, or none if the writer died first."""
    data = bytearray()
    while len(data) < size and (part := os.read(pipe, size - len(data))):
        data += part
    return bytes(data) if len(data) == size else b""
