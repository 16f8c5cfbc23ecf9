"""What the translator notes, so that a lost game can be told in the lines of the file. No proof rests on it."""

from collections.abc import Mapping
from typing import NamedTuple

from semantics.machine.terms import Term

MOST_NOTES = 2000


class Test(NamedTuple):
    """Of an `if`, or of a conditional expression."""

    holds: Term


class Conversion(NamedTuple):
    """Of an integer to a type that may not hold it."""

    before: Term
    after: Term
    bits: int
    is_signed: bool


class Rounds(NamedTuple):
    """Those for which a trial has stood. They are the points of its axes that meet the condition."""

    condition: Term
    is_left: Term
    last: Mapping[Term, Term]
    """The one that leaves the loop, if any does."""
