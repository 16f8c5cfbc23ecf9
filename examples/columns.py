"""A second right strategy, which works in columns and prefers white tiles at the top left.

It never stores which slots are free. Each side counts the columns that it has finished, and the slots that it has
filled from either end of its current one. When both sides reach the same column, their counts add up.

    python -m verify --all-sizes --strategy examples/columns.py
"""


def init(N, M):
    global height, width, west, east
    height, width = N, M
    west = east = 0, 0, 0


def filled_from_ends(column):
    """How many slots are filled from the top, and from the bottom, of a column that is unfinished."""
    from_top, from_bottom = 0, 0
    if column == west[0]:
        from_top, from_bottom = west[1], west[2]
    if column == width - 1 - east[0]:
        return from_top + east[1], from_bottom + east[2]
    return from_top, from_bottom


def receive_block(TL, TR, BL, BR):
    global west, east
    white_left = not (TL and BL)
    white_above = not (TL if white_left else TR)

    finished, own_top, own_bottom = east if white_left else west
    column = width - 1 - finished if white_left else finished
    from_top, from_bottom = filled_from_ends(column)
    row = height - 1 - from_bottom if white_above else from_top

    if from_top + from_bottom + 1 == height:
        side = finished + 1, 0, 0
    elif white_above:
        side = finished, own_top, own_bottom + 1
    else:
        side = finished, own_top + 1, own_bottom
    if white_left:
        east = side
    else:
        west = side
    return 2 * row, 2 * column


def invariant(N, M):
    counts = min(west[0], west[1], west[2], east[0], east[1], east[2])
    return counts >= 0 and west[0] + east[0] < M and has_room(west[0]) and has_room(M - 1 - east[0])


def has_room(column):
    from_top, from_bottom = filled_from_ends(column)
    return from_top + from_bottom < height


def is_free(row, column):
    from_top, from_bottom = filled_from_ends(column)
    return west[0] <= column < width - east[0] and from_top <= row < height - from_bottom
