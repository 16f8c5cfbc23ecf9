"""Picks the front end for a file."""

from game.errors import Undecided
from strategy.source import Language, Source
from strategy.translate.python.extraction import translate_python
from strategy.translate.translation import Translation


def translate(source: Source) -> Translation:
    """Raises `InputError` for a file that is not of its language at all."""
    try:
        if source.language is Language.PYTHON:
            return translate_python(source)
        from strategy.translate.cpp.extraction import translate_cpp

        return translate_cpp(source)
    except Undecided as refusal:
        return Translation(refusal=str(refusal))
