"""The working of a strategy's Coq proof, and its JSON. Coq checks all of it, so it need only be harmless as text."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from game.tiling.rules import BLOCKS, Block, Cell

WORKING = "working.json"

OPERATORS = "+", "-", "*", "/", "mod", "=", "<"
"""In the order of `operator` in Machine.v."""

Pattern: TypeAlias = "int | tuple[int] | tuple[str, Pattern, Pattern]"
"""A constant, a numbered variable, or an operator with its operands."""
Lemma = tuple[tuple[bool, Pattern], ...]
"""No integers give each of these patterns the truth value beside it."""
Step = tuple[str, int, *tuple[int, ...]]
"""A `step` of Checker.v: its constructor, and that one's arguments."""


class Refutation(NamedTuple):
    steps: list[Step]
    learnt: list[list[int]]


class Played(NamedTuple):
    """The real file's moves against these blocks."""

    n: int
    m: int
    blocks: Sequence[Block]
    moves: Sequence[Cell]


class Working(NamedTuple):
    lemmas: list[Lemma]
    refutations: list[Refutation]
    games: list[Played]


def dump_working(working: Working) -> bytes:
    def lines(items: list[Any]) -> str:
        return ",\n".join(json.dumps(each, separators=(",", ":")) for each in items)

    parts = (f'"{name}": [\n{lines(items)}\n]' for name, items in working._asdict().items())
    return ("{" + ", ".join(parts) + "}\n").encode()


def load_working(data: bytes) -> Working:
    """It checks only the outline. Whoever writes out a part must raise unless that is made of numbers."""
    parts = json.loads(data)
    games = [
        Played(n, m, [BLOCKS[BLOCKS.index(Block(*each))] for each in blocks], [(row, column) for row, column in moves])
        for n, m, blocks, moves in parts["games"]
    ]
    return Working(parts["lemmas"], [Refutation(*each) for each in parts["refutations"]], games)
