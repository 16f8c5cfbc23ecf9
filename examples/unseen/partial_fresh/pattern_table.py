# A table worked out by hand sends each pattern with at most two black tiles to a corner.
# Wins subtasks: 1, 3, 4
from collections import deque

WHERE = {
    "1000": "NW",
    "0100": "NE",
    "0010": "SW",
    "0001": "SE",
    "1100": "NW",
    "0011": "SE",
    "1010": "SW",
    "0101": "NE",
    "1001": "NE",
    "0110": "NW",
}
lines = deque()


def init(N, M):
    lines.clear()
    for r in range(0, 2 * N, 2):
        lines.append(deque((r, c) for c in range(0, 2 * M, 2)))


def receive_block(TL, TR, BL, BR):
    vert, side = WHERE.get(f"{TL}{TR}{BL}{BR}", "NW")
    idx = 0 if vert == "N" else -1
    line = lines[idx]
    cell = line.popleft() if side == "W" else line.pop()
    if not line:
        del lines[idx]
    return cell
