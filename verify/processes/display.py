"""Progress on standard error, once a run has proved long: bars in a terminal, and now and then a line in a log."""

import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_QUIET_SECONDS = 1
_LOG_SECONDS = 10


class Display:
    def __init__(self) -> None:
        self._due = time.monotonic() + (_QUIET_SECONDS if sys.stderr.isatty() else _LOG_SECONDS)
        self._latest: dict[str, tuple[float | None, str]] = {}
        self._bars: Progress | None = None
        self._rows: dict[str, TaskID] = {}

    def update(self, name: str, fraction: float | None, words: str) -> None:
        self._latest[name] = fraction, words

    def refresh(self, running: Sequence[str]) -> None:
        if time.monotonic() < self._due:
            return
        states = {name: self._latest.get(name, (None, "working")) for name in running}
        if sys.stderr.isatty():
            self._draw(states)
        else:
            sys.stderr.writelines(f"{name}: {words}\n" for name, (_, words) in states.items())
        self._due = time.monotonic() + (0.2 if sys.stderr.isatty() else _LOG_SECONDS)

    def close(self) -> None:
        if self._bars:
            self._bars.stop()

    def _draw(self, states: dict[str, tuple[float | None, str]]) -> None:
        if self._bars is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn

            name, words = (TextColumn(text, markup=False) for text in ("{task.description}", "{task.fields[words]}"))
            # No refreshing thread, because we fork.
            self._bars = Progress(
                name, BarColumn(20), words, console=Console(stderr=True), transient=True, auto_refresh=False
            )
            self._bars.start()
        for job in self._rows.keys() - states.keys():
            self._bars.remove_task(self._rows.pop(job))
        for job, (fraction, text) in states.items():
            if job not in self._rows:
                self._rows[job] = self._bars.add_task(job, total=None, words="")
            self._bars.update(self._rows[job], total=None if fraction is None else 1, completed=fraction, words=text)
        self._bars.refresh()
