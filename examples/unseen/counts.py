"""Count how many blocks went in from the left and from the right of every row."""

import sys

MAXN = 105
cntL = [0] * MAXN
cntR = [0] * MAXN
n, m = 0, 0


def init(N, M):
    global n, m
    n, m = N, M


def getRow(fromTop):
    i = 0 if fromTop else n - 1
    while cntL[i] + cntR[i] == m:
        i += 1 if fromTop else -1
    return i


def putLeft(i):
    cntL[i] += 1
    return (2 * i, 2 * (cntL[i] - 1))


def putRight(i):
    cntR[i] += 1
    return (2 * i, 2 * (m - cntR[i]))


def receive_block(TL, TR, BL, BR):
    # print(TL, TR, BL, BR, file=sys.stderr)
    if BR == 0:
        return putLeft(getRow(True))
    if BL == 0:
        return putRight(getRow(True))
    if TR == 0:
        return putLeft(getRow(False))
    return putRight(getRow(False))
