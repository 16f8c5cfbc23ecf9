"""Reads a Python file, without running it, into terms. Whatever it accepts means exactly what it means in Python."""

from strategy.translator.extraction import translate, translate_functions
from strategy.translator.subset import Untranslatable

__all__ = ["Untranslatable", "translate", "translate_functions"]
