"""Fills the board in reading order from the front if BR is white, and from the back if not. It tests only BR, as if
a black BR meant a white TL.

Wins subtasks: 1 3
"""

width = front = back = 0


def init(N, M):
    global width, front, back
    width, front, back = M, 0, N * M - 1


def receive_block(TL, TR, BL, BR):
    global front, back
    if BR == 0:
        k = front
        front += 1
    else:
        k = back
        back -= 1
    return k // width * 2, k % width * 2
