"""A board of the Path Game as text."""

from game.path.rules import PathBoard

_WIDEST_DRAWN = 100


def drawn(board: PathBoard, move: tuple[int, int] | None) -> list[str]:
    """With the move as `*`. A wide board is not drawn."""
    rows = board.as_rows() if board.width <= _WIDEST_DRAWN else []
    return [
        "  " + "".join("*" if (row, column) == move else cell for column, cell in enumerate(text))
        for row, text in enumerate(rows)
    ]
