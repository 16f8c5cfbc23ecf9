"""What every picture of a game shows."""

from collections.abc import Iterator, Sequence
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
    "winning": "16A34A",
    "illegal": "A21CAF",
    "lost": "E11D48",
}
EXPOSED = "A window is exposed if it has a covered cell, and all its covered cells are black."

Crop = tuple[range, range]
"""The rows and columns of cells of some whole slots."""


class Mark(NamedTuple):
    """Outlines round two by two cells."""

    kind: str
    corners: Sequence[Cell]
    label: str
    turn: int
    """The move that brings it about."""

    @property
    def is_dashed(self) -> bool:
        """It shows where no block went."""
        return self.kind in ("winning", "illegal")


@dataclass(frozen=True)
class Scene:
    n: int
    m: int
    placed: list[tuple[Cell, Block]]
    """The legal moves, in order."""
    black_window: Cell | None = None
    illegal_move: Cell | None = None
    blunder: int | None = None
    """The turn of the move that gave away a won position."""
    exposed_window: Cell | None = None
    winning_moves: Sequence[Cell] = ()

    @property
    def whole(self) -> Crop:
        return range(2 * self.n), range(2 * self.m)

    def tiles(self, rows: range, columns: range) -> Iterator[tuple[Cell, int]]:
        """The covered cells of some whole slots, with their colours."""
        for move, block in self.placed:
            if move[0] in rows and move[1] in columns:
                yield from zip(square(move), block, strict=True)

    def marks(self) -> Iterator[Mark]:
        turn = self.blunder
        if turn is not None and turn < len(self.placed):
            yield Mark("blunder", [self.placed[turn][0]], f"the blunder, move {turn + 1}", turn)
            if self.exposed_window and self.exposed_window != self.black_window:
                yield Mark("exposed", [self.exposed_window], "the window that it exposed", turn)
        if turn is not None and self.winning_moves:
            yield Mark("winning", self.winning_moves, f"where move {turn + 1} would have won", turn)
        if self.illegal_move:
            # One that is far outside is drawn just beyond the nearest edge.
            row, column = (
                min(max(x, -2), 2 * side) for x, side in zip(self.illegal_move, (self.n, self.m), strict=True)
            )
            label = f"move {len(self.placed) + 1}, to {self.illegal_move}, which is illegal"
            yield Mark("illegal", [(row, column)], label, len(self.placed))
        if self.black_window:
            yield Mark("lost", [self.black_window], "the black window", len(self.placed) - 1)

    @property
    def note(self) -> str:
        return EXPOSED if self.exposed_window else ""

    def crops(self, most_rows: int, most_columns: int) -> list[Crop]:
        """Parts of at most so many slots: one that has both the blunder and the loss, or else one for each."""
        corners = {mark.kind: mark.corners[0] for mark in self.marks()}
        last = self.placed[-1][0] if self.placed else (0, 0)
        end = corners.get("lost") or corners.get("illegal") or last
        start = corners.get("blunder", end)

        def around(*foci: Cell) -> Crop:
            def span(axis: int, slots: int, shown: int) -> range:
                low, high = min(each[axis] for each in foci) // 2, (max(each[axis] for each in foci) + 1) // 2
                first = max(0, min((low + high + 1 - shown) // 2, slots - shown))
                return range(2 * first, 2 * min(first + shown, slots))

            return span(0, self.n, most_rows), span(1, self.m, most_columns)

        both = around(start, end)
        return [both] if self.shows(both, start) and self.shows(both, end) else [around(start), around(end)]

    def shows(self, crop: Crop, corner: Cell) -> bool:
        """Whether the crop has all of that square that is on the board, or else the nearest edge."""
        return all(
            min(max(x + step, 0), 2 * side - 1) in cells
            for x, side, cells in zip(corner, (self.n, self.m), crop, strict=True)
            for step in (0, 1)
        )

    def marks_in(self, crop: Crop) -> list[Mark]:
        """So that a legend names only what is drawn."""
        marks = (mark._replace(corners=[x for x in mark.corners if self.shows(crop, x)]) for mark in self.marks())
        return [mark for mark in marks if mark.corners]

    def frame(self, crop: Crop) -> Crop:
        """The crop, with room for a move outside the grid."""
        corners = [corner for mark in self.marks_in(crop) for corner in mark.corners]
        rows, columns = (
            range(min([cells.start, *(x[axis] for x in corners)]), max([cells.stop, *(x[axis] + 2 for x in corners)]))
            for axis, cells in enumerate(crop)
        )
        return rows, columns

    def caption(self, crop: Crop) -> str:
        rows, columns = crop
        part = f"rows {rows.start} to {rows[-1]} and columns {columns.start} to {columns[-1]}"
        return "" if crop == self.whole else f"{part}, of {2 * self.n} x {2 * self.m} cells"


def scene_of(game: Game) -> Scene:
    placed = list(zip(game.moves, game.blocks, strict=False))
    if not game.loss or game.loss.window:
        return Scene(game.n, game.m, placed, game.loss.window if game.loss else None)
    illegal = game.moves[game.loss.turn] if game.loss.turn < len(game.moves) else None
    return Scene(game.n, game.m, placed[: game.loss.turn], illegal_move=illegal)
