def init(N, M):
    global its, seen
    seen = set()
    its = []
    for dx in (-1, 1):
        for dy in (-1, 1):
            its.append(iter([(x, y) for x in range(0, 2 * N, 2)[::dx] for y in range(0, 2 * M, 2)[::dy]]))


def receive_block(TL, TR, BL, BR):
    for p in its[[TL, TR, BL, BR].index(0)]:
        if p not in seen:
            seen.add(p)
            return p
