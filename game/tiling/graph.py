"""The states that a strategy passes through on one board."""

Graph = list[list[list[tuple[int, int, int, int]]]]
"""For each turn and each state, its edges: the block's number, the move's row and column, and the next state."""
