"""Jobs that wait their turn for a core. What one job finds may add others, or make them pointless."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from game.progress import Progress
from verify.engines.outcome import Outcome
from verify.processes.cores import CORES
from verify.processes.jobs import Ended, Pool


class Step(NamedTuple):
    name: str
    work: Callable[[Progress], Outcome]
    seconds: float | None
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
        self._running.pop(name, None)
        self._pool.cancel(name)

    def work_through(self) -> None:
        self._fill()
        for ended in self._pool.results():
            self._running.pop(ended.name).then(ended)
            self._fill()

    def _fill(self) -> None:
        while self._waiting and len(self._pool) < CORES and not self._pool.interrupted:
            step = self._waiting.popleft()
            self._running[step.name] = step
            self._pool.start(step.name, step.work, step.seconds)
