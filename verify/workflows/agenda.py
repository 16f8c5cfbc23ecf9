"""Jobs that wait their turn for a core. What one job finds may add others, or make them pointless."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from game.errors import out_of_time
from game.progress import Progress
from verify.engines.outcome import Outcome
from verify.processes.cores import CORES
from verify.processes.jobs import Ended, Pool


class Share:
    """The time that some steps have between them. It passes while any of them runs."""

    def __init__(self, seconds: float) -> None:
        self.whole, self._left = seconds, seconds
        self._running, self._since = 0, 0.0

    @property
    def left(self) -> float:
        return self._left - (time.monotonic() - self._since) * bool(self._running)

    def count(self, started: int) -> None:
        """That so many more steps are running, or fewer."""
        self._left, self._since = self.left, time.monotonic()
        self._running += started


class Step(NamedTuple):
    name: str
    work: Callable[[Progress], Outcome]
    seconds: float
    share: Share
    then: Callable[[Ended[Outcome]], None]


class Agenda:
    def __init__(self, pool: Pool[Outcome]) -> None:
        self._pool = pool
        self._waiting: deque[Step] = deque()
        self._running: dict[str, Step] = {}

    def put_first(self, step: Step) -> None:
        self.drop(step.name)
        self._waiting.appendleft(step)

    def put_last(self, step: Step) -> None:
        self.drop(step.name)
        self._waiting.append(step)

    def drop(self, name: str) -> None:
        self._waiting = deque(step for step in self._waiting if step.name != name)
        if step := self._running.pop(name, None):
            step.share.count(-1)
        self._pool.cancel(name)

    def work_through(self) -> None:
        self._fill()
        for ended in self._pool.results():
            step = self._running.pop(ended.name)
            step.share.count(-1)
            step.then(ended)
            self._fill()

    def _fill(self) -> None:
        while self._waiting and len(self._pool) < CORES and not self._pool.interrupted:
            step = self._waiting.popleft()
            if (seconds := round(min(step.seconds, step.share.left), 1)) <= 0:
                step.then(Ended(step.name, out_of_time(step.share.whole), 0))
                continue
            self._running[step.name] = step
            step.share.count(1)
            self._pool.start(step.name, step.work, seconds)
