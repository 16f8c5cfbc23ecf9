"""What an unrolled game may be given, beside the machine. Nothing in it is trusted."""

from collections.abc import Mapping
from typing import NamedTuple

from game.tiling.rules import Cell
from game.tiling.subtasks import Subtask
from proofs.obligations import facts
from semantics.machine.flat import FlatMachine
from semantics.machine.terms import Bounds, Term, integer, lift, read
from semantics.machine.text import WHITE, Line, Section, dump, load, require


class Lemma(NamedTuple):
    """About the situation between two blocks, in terms of `numbers`, `filled` and `white`."""

    bounds: tuple[Bounds, ...]
    """Of each of the numbers."""
    formula: Term


def numbers(machine: FlatMachine, subtask: Subtask) -> tuple[Term, ...]:
    """The strategy's state, and how many of each rationed block are left."""
    return *machine.state, *(integer(f"stock.{k}") for k in range(len(subtask.blocks)) if subtask.rationed)


def filled(cell: Cell) -> Term:
    """Of the slot that holds the cell."""
    return facts.filled((lift(cell[0] // 2), lift(cell[1] // 2)))


def white(cell: Cell) -> Term:
    return read(WHITE, map(lift, cell), is_bool=True)


def dump_lemmas(lemmas: Mapping[int, Lemma]) -> bytes:
    def lines(lemma: Lemma) -> list[Line | Section]:
        return [Line("bounds", [lift(end) for pair in lemma.bounds for end in pair]), Line("holds", [lemma.formula])]

    return dump([Section(f"after block {turn}", lines(lemmas[turn])) for turn in sorted(lemmas)])


def load_lemmas(data: bytes) -> dict[int, Lemma]:
    lemmas = {}
    for section in load(data).sections:
        turn, ends = section.title.removeprefix("after block "), [end.value for end in section.terms("bounds", False)]
        require(turn.isdecimal() and len(turn) < 10, "a title is not `after block K`")
        lemmas[int(turn)] = Lemma(tuple(zip(ends[::2], ends[1::2], strict=False)), section.condition("holds"))
    require(dump_lemmas(lemmas) == data, "it is not in canonical form")
    return lemmas
