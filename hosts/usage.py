"""What processes have used so far. psutil is imported late, since quick commands never ask."""

import os
import warnings
from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from game.advice import NextStep
from game.errors import Undecided


class Unwatchable(Undecided):
    """This system does not tell us."""


class Activity(NamedTuple):
    processor_seconds: float
    asleep: bool
    """Waiting of its own accord, as against running or waiting for a processor."""


@contextmanager
def _watching() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            import psutil
        yield
    except ImportError:
        raise Unwatchable("psutil is not installed", NextStep.REINSTALL) from None
    except (OSError, psutil.Error):
        raise Unwatchable("this system does not report on its processes", NextStep.SHOW_PROCESSES) from None


def activity(pid: int) -> Activity:
    """Of a child that has not been waited for."""
    with _watching():
        import psutil

        process = psutil.Process(pid)
        return Activity(sum(process.cpu_times()[:2]), process.status() == psutil.STATUS_SLEEPING)


def resident_bytes(groups: Container[int], cap: int) -> dict[int, int]:
    """Of each of these process groups. Past the cap, it takes the time to count shared pages only once."""
    with _watching():
        import psutil

        def size(process: psutil.Process, is_exact: bool = False) -> int:
            with suppress(psutil.NoSuchProcess):
                with suppress(psutil.AccessDenied, AttributeError):  # Only Linux tells, and not of every process.
                    if is_exact:
                        return int(process.memory_full_info().pss)
                return int(process.memory_info().rss)
            return 0

        psutil.Process()  # Where we cannot even see ourselves, an empty list of processes would mean nothing.
        members = defaultdict(list)
        for pid in psutil.pids():
            with suppress(ProcessLookupError, PermissionError, psutil.NoSuchProcess):
                if (group := os.getpgid(pid)) in groups:
                    members[group].append(psutil.Process(pid))
        roughly = {group: sum(map(size, each)) for group, each in members.items()}
        return roughly | {g: sum(size(each, True) for each in members[g]) for g in roughly if roughly[g] > cap}
