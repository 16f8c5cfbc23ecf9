# Up to two black tiles: a table gives the corner to fill from, row by row. Three black tiles: one quadrant per kind.
# Wins subtasks: 1, 2, 3
CORNER = {
    "1000": "UL",
    "0100": "UR",
    "0010": "DL",
    "0001": "DR",
    "1100": "UR",
    "0011": "DL",
    "1010": "UL",
    "0101": "DR",
    "1001": "DL",
    "0110": "DR",
}
QUAD = {"1110": (0, 0), "1101": (0, 1), "1011": (1, 0), "0111": (1, 1)}


def init(N, M):
    global rows, half, count
    rows = [[i, 0, M - 1] for i in range(N)]
    half = max(N // 2, 1)
    count = dict.fromkeys(QUAD, 0)


def receive_block(TL, TR, BL, BR):
    s = "%d%d%d%d" % (TL, TR, BL, BR)
    if s in QUAD:
        a, b = QUAD[s]
        k = count[s]
        count[s] += 1
        return (2 * (a * half + k // half), 2 * (b * half + k % half))
    v, h = CORNER[s]
    at = 0 if v == "U" else -1
    row = rows[at]
    if h == "L":
        c = row[1]
        row[1] += 1
    else:
        c = row[2]
        row[2] -= 1
    if row[1] > row[2]:
        rows.pop(at)
    return (2 * row[0], 2 * c)
