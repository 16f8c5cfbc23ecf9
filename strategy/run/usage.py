"""What processes have used so far. psutil is imported late, since quick commands never ask."""

import os
import warnings
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple


class Unwatchable(Exception):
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
        raise Unwatchable("psutil is not installed") from None
    except (OSError, psutil.Error):
        raise Unwatchable("this system does not report on its processes") from None


def activity(pid: int) -> Activity:
    """Of a child that has not been waited for."""
    with _watching():
        import psutil

        process = psutil.Process(pid)
        return Activity(sum(process.cpu_times()[:2]), process.status() == psutil.STATUS_SLEEPING)


def resident_bytes(groups: Container[int]) -> Counter[int]:
    """Of each of these process groups."""
    with _watching():
        import psutil

        psutil.Process()  # Where we cannot even see ourselves, an empty list of processes would mean nothing.
        total: Counter[int] = Counter()
        for pid in psutil.pids():
            with suppress(ProcessLookupError, PermissionError, psutil.NoSuchProcess):
                if (group := os.getpgid(pid)) in groups:
                    total[group] += psutil.Process(pid).memory_info().rss
        return total
