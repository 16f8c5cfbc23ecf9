# A placement is safe when the two sides of the block away from its white tile
# both touch a wall or an earlier block: every 2x2 square that this block is the
# first to touch (other than those leaving the board) then has that white tile.
# So start on any free slot and slide away from the white tile until stuck.
# At most N + M steps per block.


class Board:
    def __init__(self, n, m):
        # Slots are 1-indexed, with a border of walls.
        self.free = [[1 <= r <= n and 1 <= c <= m for c in range(m + 2)] for r in range(n + 2)]
        self.starts = [(r, c) for r in range(1, n + 1) for c in range(1, m + 1)]

    def drop(self, dr, dc):
        free = self.free
        r, c = self.starts[-1]
        while not free[r][c]:
            self.starts.pop()
            r, c = self.starts[-1]
        while True:
            if free[r + dr][c]:
                r += dr
            elif free[r][c + dc]:
                c += dc
            else:
                break
        free[r][c] = False
        return 2 * (r - 1), 2 * (c - 1)


board = None


def init(N, M):
    global board
    board = Board(N, M)


def receive_block(TL, TR, BL, BR):
    if not BR:
        return board.drop(-1, -1)
    if not BL:
        return board.drop(-1, 1)
    if not TR:
        return board.drop(1, -1)
    return board.drop(1, 1)
