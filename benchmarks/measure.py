"""Runs a command, and measures its time on the clock and the peak memory of all its processes together."""

import os
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parents[1]
LIMIT_SECONDS = 90


class Run(NamedTuple):
    words: Sequence[object]
    expected: str
    """Text that the output must hold, so that a fast failure is never taken for a fast answer."""
    input: Path | None = None


class Measurement(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def ours(words: str, expected: str = "Verdict: proved") -> Run:
    return Run([sys.executable, "-m", "verify", *words.split()], expected)


def measure(run: Run, repeats: int) -> Measurement | None:
    """The medians, or None if a run passed the limit."""
    found = []
    for _ in range(repeats):
        if (once := _once(run)) is None:
            return None
        found.append(once)
    return Measurement(*map(statistics.median, zip(*found, strict=True)))


def _once(run: Run) -> Measurement | None:
    with tempfile.TemporaryFile("w+") as output, open(run.input or os.devnull) as given:
        started, peak = time.perf_counter(), 0
        process = subprocess.Popen(list(map(str, run.words)), cwd=ROOT, stdin=given, stdout=output, stderr=output)
        ended = os.pidfd_open(process.pid)
        while not select.select([ended], [], [], 0.02)[0] and time.perf_counter() - started < LIMIT_SECONDS:
            peak = max(peak, _resident_bytes(process.pid))
        seconds = time.perf_counter() - started
        os.close(ended)
        process.kill()
        process.wait()
        if seconds >= LIMIT_SECONDS:
            return None
        output.seek(0)
        if run.expected not in (text := output.read()):
            raise SystemExit(f"{run.words} did not print {run.expected!r}:\n{text[-2000:]}")
    return Measurement(seconds, peak / 2**20)


def _resident_bytes(pid: int) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in (root := psutil.Process(pid), *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += member.memory_info().rss
    return total


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        cells = (f"over {LIMIT_SECONDS} s" if cell is None else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
