"""Keep four stacks of all slots, each with those nearest one corner on top. Pop until a free slot turns up."""


def make_stack(N, M, corner_row, corner_col):
    stack = [(row, col) for row in range(N) for col in range(M)]
    stack.sort(key=lambda slot: abs(slot[0] - corner_row) + abs(slot[1] - corner_col), reverse=True)
    return stack


def init(N, M):
    global stacks, used
    stacks = [make_stack(N, M, row, col) for row in (N - 1, 0) for col in (M - 1, 0)]
    used = set()


def receive_block(TL, TR, BL, BR):
    stack = stacks[[TL, TR, BL, BR].index(0)]
    while stack[-1] in used:
        stack.pop()
    row, col = stack.pop()
    used.add((row, col))
    return 2 * row, 2 * col
