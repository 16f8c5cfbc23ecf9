"""How work says how far it has got."""

from collections.abc import Callable

Progress = Callable[[float | None, str], None]
"""Told the fraction done, if that is known, and the same in words."""


def silent(fraction: float | None, words: str) -> None:
    pass
