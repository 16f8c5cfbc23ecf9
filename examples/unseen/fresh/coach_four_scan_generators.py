# Four readers walk over the board, one starting from each corner, and skip the
# slots already used. A block is given to the reader that starts diagonally
# opposite one of its white tiles. Of the blocks meeting in any 2x2 square, the
# earliest one then contributes a white tile. Total time O(NM).

scans = []


def scan(rows, cols, used):
    for r in rows:
        for c in cols:
            if (r, c) not in used:
                used.add((r, c))
                yield r, c


def init(N, M):
    global scans
    used = set()
    down = range(0, 2 * N, 2)
    right = range(0, 2 * M, 2)
    up, left = down[::-1], right[::-1]
    scans = [
        scan(up, left, used),  # TL is white
        scan(up, right, used),  # TR is white
        scan(down, left, used),  # BL is white
        scan(down, right, used),  # BR is white
    ]


def receive_block(TL, TR, BL, BR):
    return next(scans[(TL, TR, BL, BR).index(0)])
