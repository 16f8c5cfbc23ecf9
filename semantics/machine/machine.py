"""A strategy as terms: its state, and what `init` and each block make of that state.

The state is integer variables and tables. A routine first makes its definitions, in order, and each may use the state
and the definitions before it. Those of `init` stay in force for the whole game. The rest of a routine is terms over
them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from game.tiling.rules import Block
from semantics.machine.terms import FALSE, ZERO, Term, all_of, boolean, indices, integer, ite, read, substitute

N, M = integer("N"), integer("M")
TILES = tuple(map(boolean, ("TL", "TR", "BL", "BR")))
"""True for black."""
SLOT = integer("row"), integer("column")

Box = tuple[tuple[Term, Term], ...]
"""For each coordinate, its least value and one more than its greatest. They may use the coordinates before it."""


def inside(box: Box, coordinates: Sequence[Term]) -> Term:
    return all_of((x >= low) & (x < high) for x, (low, high) in zip(coordinates, box, strict=True))


class Contents(NamedTuple):
    """The new value of a variable, or of a table at its `indices`. A table is 0 outside the box."""

    value: Term
    box: Box = ()

    @property
    def term(self) -> Term:
        return ite(inside(self.box, indices(len(self.box))), self.value, ZERO)

    @property
    def terms(self) -> list[Term]:
        return [self.value, *(end for ends in self.box for end in ends)]


@dataclass(frozen=True)
class Ordering:
    """Lists the points of a box that meet a condition, by rising key. Points with equal keys come in any order.

    Searches, filters, `min` and sorting are all this. It defines the tables `length`, `item` and `position`, which are
    0 where they mean nothing. Its terms are over `indices`: first its parameters, with a list for each value of them,
    and then the coordinates of a point.
    """

    name: str
    parameters: int
    box: Box
    condition: Term
    key: tuple[Term, ...]

    @property
    def formals(self) -> tuple[Term, ...]:
        return indices(self.parameters + len(self.box))

    def length(self, arguments: Sequence[Term]) -> Term:
        return read(f"{self.name}.length", arguments)

    def item(self, arguments: Sequence[Term], position: Term) -> tuple[Term, ...]:
        return tuple(read(f"{self.name}.item.{axis}", [*arguments, position]) for axis in range(len(self.box)))

    def position(self, arguments: Sequence[Term], point: Sequence[Term]) -> Term:
        return read(f"{self.name}.position", [*arguments, *point])

    def at(self, terms: Sequence[Term], arguments: Sequence[Term], point: Sequence[Term]) -> list[Term]:
        return substitute(terms, dict(zip(self.formals, [*arguments, *point], strict=True)))

    def lists(self, arguments: Sequence[Term], point: Sequence[Term]) -> Term:
        return self.at([inside(self.box, self.formals[self.parameters :]) & self.condition], arguments, point)[0]

    @cached_property
    def symbols(self) -> tuple[Term, ...]:
        *arguments, position = indices(self.parameters + 1)
        point = self.formals[self.parameters :]
        return self.length(arguments), *self.item(arguments, position), self.position(arguments, point)

    @property
    def terms(self) -> list[Term]:
        return [*(end for ends in self.box for end in ends), self.condition, *self.key]


@dataclass(frozen=True)
class Loop:
    """Sets its variables to `first` (or, if it is not entered, to 0), and makes the definitions of its body. While
    `again` holds, it sets them to `next` and makes those anew. What follows sees the values of the last round.
    """

    name: str
    variables: tuple[Term, ...]
    entered: Term
    first: tuple[Contents, ...]
    body: tuple[Definition, ...]
    again: Term
    """It implies `entered`."""
    next: tuple[Contents, ...]
    line: int = field(default=0, compare=False)
    names: tuple[tuple[Term, Term], ...] = field(default=(), compare=False)
    """What each of the file's own variables and lists holds at the head of the loop. No proof rests on this."""

    @property
    def terms(self) -> list[Term]:
        return [self.entered, self.again, *(term for each in self.first + self.next for term in each.terms)]


Definition = Ordering | Loop


def nested(body: Sequence[Definition]) -> Iterator[Definition]:
    """Every definition at any depth, with each loop before its body."""
    for definition in body:
        yield definition
        if isinstance(definition, Loop):
            yield from nested(definition.body)


RETURNS = "it returns"


class Ending(NamedTuple):
    """A way in which a routine may end. No proof rests on these."""

    line: int
    what: str
    when: Term
    is_undefined: bool = False


@dataclass(frozen=True)
class Routine:
    body: tuple[Definition, ...]
    raises: Term
    """When it raises, or returns anything but two integers for a move. The move and the state then mean nothing."""
    strays: Term
    """When it does something that the machine does not follow. Nothing is then known of what the file does."""
    move: tuple[Term, ...]
    """Empty for `init`."""
    state: tuple[Contents, ...]
    endings: tuple[Ending, ...] = field(default=(), compare=False)
    """The failures first, and then the returns."""

    @property
    def fails(self) -> Term:
        return self.raises | self.strays

    @property
    def terms(self) -> list[Term]:
        return [self.raises, self.strays, *self.move, *(term for each in self.state for term in each.terms)]


class Case(NamedTuple):
    """Blocks that `receive_block` treats alike, and what it does with them."""

    blocks: tuple[Block, ...]
    routine: Routine

    @property
    def name(self) -> str:
        return str(self.blocks[0])


@dataclass(frozen=True)
class Machine:
    state: tuple[Term, ...]
    init: Routine
    cases: tuple[Case, ...]

    @property
    def routines(self) -> list[Routine]:
        return [self.init, *(case.routine for case in self.cases)]

    @property
    def is_flat(self) -> bool:
        """Whether a few integers and no loop say all that the file does."""
        has_tables = any(variable.args for variable in self.state)
        return not has_tables and all(not each.body and each.strays is FALSE for each in self.routines)


class Hints(NamedTuple):
    """A file's own guess at its invariant, over the state, N and M. It is checked, never trusted."""

    holds: Term
    is_free: Term
    """Also over `SLOT`."""
