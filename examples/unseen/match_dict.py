"""Map each unfinished row to its free columns and choose min or max of each by pattern matching."""

remaining: dict[int, set[int]] = {}


def init(N: int, M: int) -> None:
    remaining.clear()
    remaining.update({2 * r: set(range(0, 2 * M, 2)) for r in range(N)})


def _take(pick_row, pick_col) -> tuple[int, int]:
    row = pick_row(remaining)
    col = pick_col(remaining[row])
    remaining[row].discard(col)
    if not remaining[row]:
        del remaining[row]
    return row, col


def receive_block(TL: int, TR: int, BL: int, BR: int) -> tuple[int, int]:
    match (TL, TR, BL, BR):
        case (0, _, _, _):
            return _take(max, max)
        case (_, 0, _, _):
            return _take(max, min)
        case (_, _, 0, _):
            return _take(min, max)
        case (_, _, _, 0):
            return _take(min, min)
        case _:
            raise ValueError("block has no white tile")
