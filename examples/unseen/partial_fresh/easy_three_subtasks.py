# Blocks with three black tiles get fixed quadrants; the rest are stacked from the top or the bottom.
# Wins subtasks: 1, 2, 3
n = m = 0
first = last = 0
seen = {}


def init(N, M):
    global n, m, first, last, seen
    n, m = N, M
    first, last = 0, N * M - 1
    seen = {}


def receive_block(TL, TR, BL, BR):
    global first, last
    block = (TL, TR, BL, BR)
    if sum(block) == 3:
        k = seen.get(block, 0)
        seen[block] = k + 1
        r, c = divmod(k, max(m // 2, 1))
        if TL == 0 or TR == 0:
            r += n // 2
        if TL == 0 or BL == 0:
            c += m // 2
    elif BL + BR == 0:
        r, c = divmod(first, m)
        first += 1
    else:
        r, c = divmod(last, m)
        last -= 1
    return 2 * r, 2 * c
