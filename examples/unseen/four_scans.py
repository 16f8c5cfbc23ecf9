"""Scan the board from the corner opposite a white tile and take the first empty spot."""

n = 0
m = 0
used = []


def init(N, M):
    global n, m, used
    n = N
    m = M
    used = [[False for j in range(M)] for i in range(N)]


def receive_block(TL, TR, BL, BR):
    if BR == 0:
        # start from top left
        for i in range(n):
            for j in range(m):
                if not used[i][j]:
                    used[i][j] = True
                    return (i * 2, j * 2)
    if BL == 0:
        # start from top right
        for i in range(n):
            for j in range(m - 1, -1, -1):
                if not used[i][j]:
                    used[i][j] = True
                    return (i * 2, j * 2)
    if TR == 0:
        # start from bottom left
        for i in range(n - 1, -1, -1):
            for j in range(m):
                if not used[i][j]:
                    used[i][j] = True
                    return (i * 2, j * 2)
    if TL == 0:
        # start from bottom right
        for i in range(n - 1, -1, -1):
            for j in range(m - 1, -1, -1):
                if not used[i][j]:
                    used[i][j] = True
                    return (i * 2, j * 2)
    return (-1, -1)
