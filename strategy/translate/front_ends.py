"""Picks the front end for a file."""

from game.errors import Undecided
from strategy.source import Language, Source
from strategy.translate.python.extraction import translate_python
from strategy.translate.translation import Translation


def translate(source: Source) -> Translation:
    """Raises `InputError` for a file that is not of its language at all."""
    if source.language is not Language.PYTHON:
        return Translation(refusal="it is not Python")
    try:
        return translate_python(source)
    except Undecided as refusal:
        return Translation(refusal=str(refusal))
