"""Spreads one job's work over the cores."""

import os
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from itertools import count
from multiprocessing.connection import wait
from typing import TypeVar

from game.advice import NextStep
from game.errors import Undecided
from verify.processes.fork import Link, Trouble, attempt, forked

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_all_cores(work: Callable[[T], R], items: Iterable[T], most: int = CORES) -> Generator[tuple[T, R], None, None]:
    """Each item with its result, in order."""

    def serve(link: Link) -> None:
        while True:
            link.send(attempt(lambda: work(link.recv())))

    waiting = enumerate(items)
    busy: dict[Link, tuple[int, T]] = {}
    finished: dict[int, tuple[T, R | Trouble]] = {}

    def feed(link: Link) -> None:
        if entry := next(waiting, None):
            busy[link] = entry
            link.send(entry[1])

    def collect() -> None:
        ready = wait(list(busy))
        for link in [link for link in busy if link in ready]:
            number, item = busy.pop(link)
            try:
                finished[number] = item, link.recv()
            except (EOFError, ConnectionError):
                raise Undecided(
                    "a worker was killed, most likely by the system for want of memory", NextStep.FREE_MEMORY
                ) from None
            feed(link)

    with ExitStack() as workers:
        for _ in range(min(CORES, most)):
            feed(workers.enter_context(forked(serve)))
        for awaited in count():
            while busy and awaited not in finished:
                collect()
            if awaited not in finished:
                return
            item, result = finished.pop(awaited)
            if isinstance(result, Trouble):
                raise result
            yield item, result
