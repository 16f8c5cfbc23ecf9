"""What every picture of a game shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from game.tiling.rules import Block, Cell, Game, square

COLOURS = {
    "black": "2B2F36",
    "white": "FFFFFF",
    "free": "DDE3EA",
    "grid": "8793A1",
    "blunder": "F59E0B",
    "exposed": "0EA5E9",
    "lost": "E11D48",
}


class Mark(NamedTuple):
    """An outline round two by two cells."""

    colour: str
    corner: Cell
    label: str
    turn: int
    """The move that brings it about."""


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

    def tiles(self, rows: range, columns: range) -> Iterator[tuple[Cell, int]]:
        """The covered cells of some whole slots, with their colours."""
        for move, block in self.placed:
            if move[0] in rows and move[1] in columns:
                yield from zip(square(move), block, strict=True)

    def marks(self) -> Iterator[Mark]:
        if self.blunder is not None and self.blunder < len(self.placed):
            yield Mark("blunder", self.placed[self.blunder][0], f"the blunder, move {self.blunder + 1}", self.blunder)
            if self.exposed_window and self.exposed_window != self.black_window:
                yield Mark("exposed", self.exposed_window, "the window that it exposed", self.blunder)
        if self.black_window:
            yield Mark("lost", self.black_window, "the black window", len(self.placed) - 1)

    def crop(self, most_rows: int, most_columns: int) -> tuple[range, range]:
        """The rows and columns of cells around the trouble, for at most so many slots."""
        focus = self.black_window or (self.placed[-1][0] if self.placed else (0, 0))

        def around(cell: int, slots: int, shown: int) -> range:
            first = max(0, min(cell // 2 - shown // 2, slots - shown))
            return range(2 * first, 2 * min(first + shown, slots))

        return around(focus[0], self.n, most_rows), around(focus[1], self.m, most_columns)


def scene_of(game: Game, blunder: int | None = None, exposed_window: Cell | None = None) -> Scene:
    placed = list(zip(game.moves, game.blocks, strict=False))
    if game.loss and not game.loss.window:
        del placed[game.loss.turn :]
    return Scene(game.n, game.m, placed, game.loss.window if game.loss else None, blunder, exposed_window)
