"""A strategy as terms: integer state, and the move and next state as functions of state, N, M and the block."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from game.tiling.rules import Block, Cell, is_far_outside
from strategy.model.terms import Term, boolean, evaluator, integer, lift, substitute

N, M = integer("N"), integer("M")
TILES = tuple(map(boolean, ("TL", "TR", "BL", "BR")))
"""True for black."""
SLOT = integer("row"), integer("column")

State = tuple[int, ...]


@dataclass(frozen=True)
class Invariant:
    """A guess for the induction, over the state, N and M. It is checked, never trusted."""

    holds: Term
    is_free: Term
    """Also over `SLOT`."""


@dataclass(frozen=True)
class Step:
    move: tuple[Term, Term]
    state: tuple[Term, ...]
    raises: Term
    """When `receive_block` raises, or returns anything but two integers. The other fields then mean nothing."""


@dataclass(frozen=True)
class Machine:
    state: tuple[Term, ...]
    start: tuple[Term, ...]
    start_raises: Term
    move: tuple[Term, Term]
    next: tuple[Term, ...]
    raises: Term

    def begin(self, n: Term, m: Term) -> tuple[tuple[Term, ...], Term]:
        """The state after `init`, and when that raises."""
        raises, *state = substitute([self.start_raises, *self.start], {N: n, M: m})
        return tuple(state), raises

    def step(self, n: Term, m: Term, state: Sequence[Term], tiles: Sequence[Term]) -> Step:
        values = dict(zip((N, M, *self.state, *TILES), (n, m, *state, *tiles), strict=True))
        raises, row, column, *after = substitute([self.raises, *self.move, *self.next], values)
        return Step((row, column), tuple(after), raises)

    def outputs(self, n: int, m: int, state: Sequence[Term], block: Block) -> tuple[Term, ...]:
        """Whether it raises, the move and the next state, for one board and block."""
        step = self.step(lift(n), lift(m), state, [lift(bool(tile)) for tile in block])
        return step.raises, *step.move, *step.state

    def first_state(self, n: int, m: int) -> State | None:
        raises, *state = evaluator([N, M], [self.start_raises, *self.start])([n, m])
        return None if raises else tuple(state)

    def player(self, n: int, m: int) -> Callable[[State, Block], tuple[Cell, State] | None]:
        """The step on plain integers. It gives None where the strategy raises."""

        @cache
        def program(block: Block) -> Callable[[Sequence[int]], list[int]]:
            step = self.step(N, M, self.state, [lift(bool(tile)) for tile in block])
            return evaluator([N, M, *self.state], [step.raises, *step.move, *step.state])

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
