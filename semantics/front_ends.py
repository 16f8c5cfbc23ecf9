"""Picks the front end for a file."""

from collections.abc import Callable

from game.errors import Undecided
from semantics.python.extraction import translate_python
from semantics.refusal import OutsideSubset
from semantics.source import USUAL_STACK, Language, Source, fresh_stack
from semantics.translation import Translation


def translate(source: Source, stack: int = USUAL_STACK, barred: frozenset[int] = frozenset()) -> Translation:
    """Raises `InputError` for a file that is not of its language at all."""
    try:
        with fresh_stack(stack):
            return _front_end(source.language)(source, barred)
    except Undecided as refusal:
        return Translation.refused(refusal, is_outside_subset=isinstance(refusal, OutsideSubset))


def _front_end(language: Language) -> Callable[[Source, frozenset[int]], Translation]:
    if language is Language.PYTHON:
        return translate_python
    from semantics.cpp.extraction import translate_cpp

    return translate_cpp
