"""Brings equal states side by side."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hosts.automaton import Integers


def sort_columns(table: Integers) -> tuple[Integers, NDArray[np.bool_]]:
    """The lexicographic order of the table's columns, and where in it each differs from the one before."""
    count = table.shape[1]
    ranges = zip(table, table.min(axis=1).tolist(), table.max(axis=1).tolist(), strict=True)
    varying = [(row, low, high - low + 1) for row, low, high in ranges if high > low]
    index_bits, is_first = count.bit_length(), np.ones(count, bool)
    if prod(size for *_, size in varying) << index_bits >= 1 << 63:
        rows = [row for row, *_ in varying]
        order = np.lexsort(rows[::-1])
        ordered = np.array(rows)[:, order]
        is_first[1:] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)
        return order, is_first
    # Read a column as the digits of one number, which is below `limit`, in the narrowest word that holds it.
    packed: NDArray[Any] = np.zeros(count, np.uint8)
    limit = 1
    for row, low, size in varying:
        limit *= size
        packed = packed.astype(np.min_scalar_type(limit), copy=False)
        packed *= size
        packed += (row - low).view(f"u{row.itemsize}")  # If the difference wraps round, its bits are still right.
    # Sorting plain words is several times faster than finding the order, so each word carries its own index.
    keys = packed.astype(np.int64)
    keys <<= index_bits
    keys += np.arange(count)
    keys.sort(kind="stable")  # A merge sort: the successors of sorted states come in long sorted runs.
    order = keys & ((1 << index_bits) - 1)
    keys >>= index_bits
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    return order, is_first
