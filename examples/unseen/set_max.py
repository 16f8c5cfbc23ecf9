"""Keep the set of free slots and take the one furthest away from the white tile's direction."""

free = set()


def init(N, M):
    free.update((r, c) for r in range(0, 2 * N, 2) for c in range(0, 2 * M, 2))


def receive_block(TL, TR, BL, BR):
    if not TL:
        best = max(free, key=lambda p: (p[0], p[1]))
    elif not TR:
        best = max(free, key=lambda p: (p[0], -p[1]))
    elif not BL:
        best = max(free, key=lambda p: (-p[0], p[1]))
    else:
        best = min(free)
    free.remove(best)
    return best
