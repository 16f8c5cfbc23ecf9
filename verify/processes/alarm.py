"""Translates a file in this process, since terms reach the jobs through the fork, and yet within a time limit."""

import signal
import time
from types import FrameType

from game.advice import NextStep
from semantics.front_ends import translate
from semantics.source import Source
from semantics.translation import Translation

_LONGEST_ALARM = 10**6


class _TimeUp(BaseException):
    """No handler inside the translator may take it for a refusal."""


def translate_within(source: Source, seconds: float | None, barred: frozenset[int] = frozenset()) -> Translation:
    def give_up(*signal_and_frame: object) -> None:
        raise _TimeUp

    def interrupt(number: int, frame: FrameType | None) -> None:
        """A pool of jobs only takes note of Ctrl-C, and would wait for the translation."""
        if callable(on_interrupt):
            on_interrupt(number, frame)
        raise _TimeUp

    started, previous = time.monotonic(), signal.signal(signal.SIGALRM, give_up)
    on_interrupt = signal.signal(signal.SIGINT, interrupt)
    try:
        try:
            # It repeats, since Python drops an exception that happens to be raised in a weak reference's callback.
            signal.setitimer(signal.ITIMER_REAL, min(seconds or 0, _LONGEST_ALARM), 0.5)
            return translate(source, barred=barred)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except _TimeUp:
        cause = f"time ran out after {time.monotonic() - started:.2g} s of translating"
        return Translation(refusal=cause, next_step=NextStep.RAISE_TIMEOUT)
    finally:
        signal.signal(signal.SIGALRM, previous)
        signal.signal(signal.SIGINT, on_interrupt)
