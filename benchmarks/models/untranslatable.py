"""The row strategy in a generator that takes `yield` as an operand, so that it can only be run."""

from collections.abc import Generator

Move = tuple[int, int]
_Player = Generator[Move, tuple[int, int, int, int], None]
player: _Player


def play(n: int, m: int) -> _Player:
    low, high = [0] * n, [m - 1] * n
    top, bottom = 0, n - 1
    move = 0, 0
    while True:
        _, tr, bl, br = tuple((yield move))
        row, right_tile = (bottom, tr) if bl and br else (top, br)
        if right_tile == 0:
            move = 2 * row, 2 * low[row]
            low[row] += 1
        else:
            move = 2 * row, 2 * high[row]
            high[row] -= 1
        if low[row] > high[row]:
            top, bottom = (top + 1, bottom) if row == top else (top, bottom - 1)


def init(N: int, M: int) -> None:
    global player
    player = play(N, M)
    next(player)


def receive_block(TL: int, TR: int, BL: int, BR: int) -> Move:
    return player.send((TL, TR, BL, BR))
