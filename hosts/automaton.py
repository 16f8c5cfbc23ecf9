"""How the explicit engines see any strategy: as an automaton that is asked in batches, one layer after another."""

from collections.abc import Hashable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from game.tiling.rules import Block
from game.tiling.subtasks import Subtask

Integers = NDArray[np.signedinteger[Any]]


class Fault(Exception):
    """The strategy gave no move, and so has lost, in the state at this index of the batch."""

    def __init__(self, index: int = 0) -> None:
        self.index = index


class Answers(NamedTuple):
    rows: Integers
    columns: Integers
    states: Integers


class Automaton(Protocol):
    """A batch of states is an array with a column for each. Within a layer, equal columns behave alike for ever."""

    def start(self, n: int, m: int) -> Integers:
        """The one state after `init`."""

    def behaviour(self, block: Block) -> Hashable:
        """Equal only for blocks that provably get the same answers in every state on this board."""

    def step(self, states: Integers, block: Block) -> Answers:
        """The move and next state for each state of the batch, which is of the current layer."""

    def advance(self) -> None:
        """Make the states that `step` has returned the current layer."""


def block_groups(automaton: Automaton, subtask: Subtask) -> list[tuple[Block, ...]]:
    """The blocks that a search may try as one. Rationed blocks leave different stocks, however alike their answers."""
    groups: dict[Hashable, list[Block]] = {}
    for block in subtask.blocks:
        groups.setdefault(block if subtask.rationed else automaton.behaviour(block), []).append(block)
    return list(map(tuple, groups.values()))
