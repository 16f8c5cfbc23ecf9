"""Translates a file in this process, since terms reach the jobs through the fork, and yet within a time limit."""

import signal

from strategy.source import Source
from strategy.translate.front_ends import translate
from strategy.translate.translation import Translation

_LONGEST_ALARM = 10**6


class _TimeUp(BaseException):
    """No handler inside the translator may take it for a refusal."""


def translate_within(source: Source, seconds: float | None) -> Translation:
    def give_up(*signal_and_frame: object) -> None:
        raise _TimeUp

    previous = signal.signal(signal.SIGALRM, give_up)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, min(seconds or 0, _LONGEST_ALARM))
            return translate(source)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except _TimeUp:
        return Translation(refusal=f"time ran out after {seconds:g} s of translating")
    finally:
        signal.signal(signal.SIGALRM, previous)
