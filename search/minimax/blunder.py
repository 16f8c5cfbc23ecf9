"""Why a game was lost: the move that turned a won position into a lost one for the last time."""

from functools import lru_cache
from typing import NamedTuple

from game.errors import Undecided
from game.tiling.bitboard import Bitboard, Position
from game.tiling.rules import Cell, Game, Grid, square
from game.tiling.subtasks import Stock, Subtask
from search.minimax.oracle import Oracle, Replies

_EFFORT = 300_000


class Blunder(NamedTuple):
    turn: int
    exposed: Cell | None
    """A window that the move exposed or left exposed, unless there was no legal move."""
    better: Replies
    certain: bool
    """If not, minimax ran out of room: the position was won before this move, and lost by it or by a later one."""


def find_blunder(game: Game, subtask: Subtask) -> Blunder:
    assert game.loss
    bitboard = Bitboard(game.n, game.m)
    oracle = Oracle(bitboard, subtask)
    oracle.limit_effort(_EFFORT)

    @lru_cache(2)
    def before(turn: int) -> tuple[Position, Stock]:
        blocks = game.blocks[:turn]
        return bitboard.position(zip(game.moves, blocks, strict=False)), subtask.stock(game.n, game.m, blocks)

    at_the_end = set(bitboard.windows(bitboard.exposed(before(game.loss.turn)[0])))
    turn, certain = _last_turn_with_nothing_exposed(game, game.loss.turn, at_the_end), True
    if not oracle.theorem_holds:
        # The position may have stayed won for a while. Late positions are the cheap ones, so work backward.
        try:
            for later in range(game.loss.turn, turn, -1):
                if (game.loss.turn - later) * game.n * game.m > _EFFORT:
                    raise Undecided
                if oracle.is_won(*before(later)):
                    turn = later
                    break
        except Undecided:
            certain = False
    (position, stock), block = before(turn), game.blocks[turn]
    after = before(turn + 1)[0] if turn < game.loss.turn or game.loss.window else None
    exposed = [] if after is None else bitboard.windows(bitboard.exposed(after))
    window = game.loss.window if game.loss.window in exposed else next(iter(exposed), None)
    return Blunder(turn, window, oracle.replies(position, block, dict(subtask.offers(stock))[block]), certain)


def _last_turn_with_nothing_exposed(game: Game, turn: int, exposed: set[Cell]) -> int:
    """Takes blocks back, from a turn before which those windows are exposed."""
    grid = Grid(game.n, game.m)
    for move, block in zip(game.moves[:turn], game.blocks, strict=False) if exposed else ():
        grid.place(block, move)
    while exposed:
        turn -= 1
        for row, column in square(game.moves[turn]):
            grid.colours[row][column] = None
        touched = set(grid.windows_touching(game.moves[turn]))
        exposed -= touched
        exposed.update(filter(grid.is_exposed, touched))
    return turn
