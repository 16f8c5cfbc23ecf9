"""What every picture of a game shows."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.rules import Block, Cell, Game, square


@dataclass(frozen=True)
class Scene:
    n: int
    m: int
    placed: list[tuple[Cell, Block]]
    """The legal moves, in order."""
    black_window: Cell | None = None
    blunder: int | None = None
    """The turn of the move that gave away a won position."""
    exposed_window: Cell | None = None

    def tiles(self) -> Iterator[tuple[Cell, int]]:
        for move, block in self.placed:
            yield from zip(square(move), block, strict=True)


def scene_of(game: Game, blunder: int | None = None, exposed_window: Cell | None = None) -> Scene:
    placed = list(zip(game.moves, game.blocks, strict=False))
    if game.loss and not game.loss.window:
        del placed[game.loss.turn :]
    return Scene(game.n, game.m, placed, game.loss.window if game.loss else None, blunder, exposed_window)
