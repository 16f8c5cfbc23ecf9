"""Reads a Python file, without running it, into terms. Whatever it accepts means exactly what it means in Python."""

from strategy.translator.extraction import translate, translate_functions, try_translate

__all__ = ["translate", "translate_functions", "try_translate"]
