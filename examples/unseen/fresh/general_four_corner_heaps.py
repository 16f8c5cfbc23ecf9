import heapq

heaps = []
taken = set()


def init(N, M):
    global heaps, taken
    taken = set()
    heaps = []
    # heap k: slots by distance to the corner opposite to tile k
    for cr, cc in ((N - 1, M - 1), (N - 1, 0), (0, M - 1), (0, 0)):
        h = [((r - cr) ** 2 + (c - cc) ** 2, r, c) for r in range(N) for c in range(M)]
        heapq.heapify(h)
        heaps.append(h)


def receive_block(TL, TR, BL, BR):
    h = heaps[[TL, TR, BL, BR].index(0)]
    while True:
        _, r, c = heapq.heappop(h)
        if (r, c) not in taken:
            taken.add((r, c))
            return 2 * r, 2 * c
