"""A machine with no table and no loop, as functions of its state, N, M and the tiles. Searches and unrolling use it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from game.tiling.rules import Block, Cell, is_far_outside
from semantics.machine.machine import TILES, M, Machine, N
from semantics.machine.terms import Term, evaluator, ite, substitute

State = tuple[int, ...]


@dataclass(frozen=True)
class Step:
    move: tuple[Term, Term]
    state: tuple[Term, ...]
    raises: Term
    """When `receive_block` raises, or returns anything but two integers. The other fields then mean nothing."""


@dataclass(frozen=True)
class FlatMachine:
    state: tuple[Term, ...]
    start: tuple[Term, ...]
    start_raises: Term
    move: tuple[Term, Term]
    next: tuple[Term, ...]
    raises: Term
    by_block: Mapping[Block, tuple[Term, ...]] = field(compare=False)
    """The last three again, without the tiles: whether it raises, the move and the next state."""

    def begin(self, n: Term, m: Term) -> tuple[tuple[Term, ...], Term]:
        """The state after `init`, and when that raises."""
        raises, *state = substitute([self.start_raises, *self.start], {N: n, M: m})
        return tuple(state), raises

    def step(self, n: Term, m: Term, state: Sequence[Term], tiles: Sequence[Term]) -> Step:
        values = dict(zip((N, M, *self.state, *TILES), (n, m, *state, *tiles), strict=True))
        raises, row, column, *after = substitute([self.raises, *self.move, *self.next], values)
        return Step((row, column), tuple(after), raises)

    def first_state(self, n: int, m: int) -> State | None:
        raises, *state = evaluator([N, M], [self.start_raises, *self.start])([n, m])
        return None if raises else tuple(state)

    def player(self, n: int, m: int) -> Callable[[State, Block], tuple[Cell, State] | None]:
        """The step on plain integers. It gives None where the strategy raises."""

        @cache
        def program(block: Block) -> Callable[[Sequence[int]], list[int]]:
            return evaluator([N, M, *self.state], self.by_block[block])

        def play(state: State, block: Block) -> tuple[Cell, State] | None:
            raises, row, column, *after = program(block)((n, m, *state))
            return None if raises else ((row, column), tuple(after))

        return play

    def game(self, n: int, m: int, blocks: Sequence[Block]) -> Iterator[tuple[Cell, State]]:
        """The answer to each block, and the state after it, up to the first that is no move."""
        state, play = self.first_state(n, m), self.player(n, m)
        for block in blocks:
            answer = None if state is None else play(state, block)
            if answer is None or is_far_outside(answer[0]):
                return
            yield answer
            state = answer[1]

    def moves(self, n: int, m: int, blocks: Sequence[Block]) -> list[Cell]:
        return [move for move, _ in self.game(n, m, blocks)]


def flatten(machine: Machine | None) -> FlatMachine | None:
    if machine is None or not machine.is_flat:
        return None
    by_block = {
        block: (routine.raises, *routine.move, *(each.value for each in routine.state))
        for blocks, routine in machine.cases
        for block in blocks
    }

    def outputs(known: tuple[int, ...]) -> Sequence[Term]:
        """Given the last few tiles."""
        if len(known) == len(TILES):
            return by_block.get(Block(*known)) or by_block[Block(0, *known[1:])]  # No block is all black.
        tile = TILES[-1 - len(known)]
        return [ite(tile, *pair) for pair in zip(outputs((1, *known)), outputs((0, *known)), strict=True)]

    raises, row, column, *after = outputs(())
    start = tuple(each.value for each in machine.init.state)
    return FlatMachine(machine.state, start, machine.init.raises, (row, column), tuple(after), raises, by_block)
