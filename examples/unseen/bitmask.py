"""Each row is a bitmask of free slots; take its lowest or highest set bit."""

mask = []
lo = hi = 0


def init(N, M):
    global mask, lo, hi
    mask = [(1 << M) - 1] * N
    lo, hi = 0, N - 1


def receive_block(TL, TR, BL, BR):
    global lo, hi
    while not mask[lo]:
        lo += 1
    while not mask[hi]:
        hi -= 1
    r, b = (lo, BR) if TL & TR else (hi, TR)
    x = mask[r]
    if not b:
        x &= -x
    c = x.bit_length() - 1
    mask[r] ^= 1 << c
    return r << 1, c << 1
