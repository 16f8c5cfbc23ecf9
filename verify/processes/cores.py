"""Spreads one job's work over the cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

_inherited: list[Callable[[Any], Any]] = []
"""In a worker, its work. That comes through the fork, since terms cannot be pickled."""


def on_all_cores(work: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R]]:
    """Each item with its result, in order. Only a few are started ahead of the one that is awaited."""
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    workers = ProcessPoolExecutor(CORES, get_context("fork"), _inherit, (work,))
    pending: deque[tuple[T, Future[R]]] = deque()
    try:
        for item in items:
            pending.append((item, workers.submit(_work, item)))
            if len(pending) > 2 * CORES:
                oldest, future = pending.popleft()
                yield oldest, future.result()
        yield from ((item, future.result()) for item, future in pending)
    finally:
        workers.shutdown(wait=False, cancel_futures=True)


def _inherit(work: Callable[[Any], Any]) -> None:
    _inherited.append(work)


def _work(item: Any) -> Any:
    return _inherited[-1](item)
