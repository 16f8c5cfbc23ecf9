"""One heap per corner keyed on distance to that corner, with lazy deletion."""

import heapq

pq = [[] for _ in range(4)]
taken = set()


def init(N, M):
    for i in range(N):
        for j in range(M):
            heapq.heappush(pq[0], (-i - j, i, j))
            heapq.heappush(pq[1], (-i + j, i, j))
            heapq.heappush(pq[2], (i - j, i, j))
            heapq.heappush(pq[3], (i + j, i, j))


def receive_block(TL, TR, BL, BR):
    h = pq[[TL, TR, BL, BR].index(0)]
    while True:
        _, i, j = heapq.heappop(h)
        if (i, j) not in taken:
            taken.add((i, j))
            return 2 * i, 2 * j
