"""Keep a half-open interval of free slots for each column, and fill the outermost open columns first."""


def init(N, M):
    global spans
    spans = [[0, N] for _ in range(M)]


def receive_block(TL, TR, BL, BR):
    if TR == 0 or BR == 0:
        columns, from_top = range(len(spans)), BR == 0
    else:
        columns, from_top = reversed(range(len(spans))), BL == 0
    for col in columns:
        span = spans[col]
        if span[0] == span[1]:
            continue
        if from_top:
            span[0] += 1
            return 2 * (span[0] - 1), 2 * col
        span[1] -= 1
        return 2 * span[1], 2 * col
    raise RuntimeError("the board is full")
