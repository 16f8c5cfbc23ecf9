"""Proposes lemmas for an unrolled game: for each turn, the situations that play reaches, as a decision diagram.

It knows no invariant, no hint and no theorem. A situation that it missed would only make an obligation fail.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from game.tiling.bitboard import Bitboard, Position
from game.tiling.rules import Cell, square
from game.tiling.subtasks import Subtask
from proofs.obligations.lemmas import Lemma, filled, numbers, white
from proofs.obligations.unrolled import require_unrollable
from semantics.machine.flat import FlatMachine, State
from semantics.machine.terms import TRUE, Term, all_of, any_of, equal, implies, walk

_MOST_SITUATIONS = 100_000
_MOST_WORK = 100_000_000
"""Situations times the terms of the machine."""
_MOST_BITS = 62

_Situation = tuple[State, Position]
"""The lemma's numbers, and the position."""


class _Column(NamedTuple):
    values: Sequence[int]
    """In each situation."""
    test: Callable[[int], Term]


def reachable_lemmas(machine: FlatMachine, subtask: Subtask, n: int, m: int) -> dict[int, Lemma]:
    """None at all if some game is lost, which the solver should find, or if the situations are too many."""
    require_unrollable(n, m)
    board, symbols = Bitboard(n, m), numbers(machine, subtask)
    layers = _layers(machine, subtask, board)
    return {turn: _lemma(layers[turn], symbols, board) for turn in range(1, len(layers) - 1)}


def _layers(machine: FlatMachine, subtask: Subtask, board: Bitboard) -> list[list[_Situation]]:
    n, m, width = board.n, board.m, len(machine.state)
    if (first := machine.first_state(n, m)) is None:
        return []
    one_of_each = {outputs: block for block, outputs in machine.by_block.items()}
    alike = {block: one_of_each[outputs] for block, outputs in machine.by_block.items()}
    terms = len(walk([machine.raises, *machine.move, *machine.next]))
    # On a tiny board, a strategy with more situations than this is quicker to solve whole.
    room = min(_MOST_SITUATIONS, _MOST_WORK // terms, 3 ** (n * m + 1))
    layers, player = [[((*first, *subtask.stock(n, m)), board.start)]], machine.player(n, m)
    for _ in range(n * m):
        play, reached = cache(player), set[_Situation]()
        for values, position in layers[-1]:
            if any(value.bit_length() > _MOST_BITS for value in values) or len(reached) > room:
                return []
            for block, stock in subtask.offers(values[width:]):
                answer = play(values[:width], alike[block])
                if not (answer and (after := board.play(position, block, answer[0]))):
                    return []
                reached.add((answer[1] + stock, after))
        room -= len(reached)
        layers.append(sorted(reached))
    return layers


def _lemma(situations: Sequence[_Situation], symbols: Sequence[Term], board: Bitboard) -> Lemma:
    def is_filled(slot: Cell, is_free: int) -> Term:
        return ~filled(slot) if is_free else filled(slot)

    def is_safe(window: Cell, is_exposed: int) -> Term:
        cells = square(window)
        return TRUE if is_exposed else implies(any_of(map(filled, cells)), any_of(map(white, cells)))

    def column(masks: Sequence[int], bit: int, test: Callable[[int], Term]) -> _Column:
        return _Column([mask >> bit & 1 for mask in masks], cache(test))

    by_number = list(zip(*(values for values, _ in situations), strict=True))
    columns = [_Column(values, cache(partial(equal, each))) for each, values in zip(symbols, by_number, strict=True)]
    free, exposed = [position[0] for _, position in situations], [board.exposed(each) for _, each in situations]
    columns += [column(free, board.slot(slot), partial(is_filled, slot)) for slot in board.moves(board.slots)]
    for y, x in product(range(2 * board.n - 1), range(2 * board.m - 1)):
        columns.append(column(exposed, board.slot((y + 1, x + 1)), partial(is_safe, (y, x))))
    return Lemma(tuple((min(each), max(each)) for each in by_number), _diagram(range(len(situations)), columns))


def _diagram(rows: Sequence[int], columns: Sequence[_Column]) -> Term:
    """What all the rows share, and then a choice on the first column in which they differ."""
    shared, varying = [], []
    for column in columns:
        if len({column.values[row] for row in rows}) == 1:
            shared.append(column.test(column.values[rows[0]]))
        else:
            varying.append(column)
    if varying:
        branches = defaultdict(list)
        for row in rows:
            branches[varying[0].values[row]].append(row)
        shared.append(any_of(_diagram(branch, varying) for branch in branches.values()))
    return all_of(shared)
