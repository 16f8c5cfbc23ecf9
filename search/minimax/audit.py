"""Shows that every move a strategy can make keeps a position that minimax values as won.

The strategy's positions are collected forward, and valued backward, so that the solver finds each one's successors
already solved. This walk shares no code with the exhaustive search but the automaton.
"""

from dataclasses import dataclass

import numpy as np

from game.progress import Progress, silent
from game.tiling.attack import Attack
from game.tiling.bitboard import Bitboard, Position
from game.tiling.rules import Block
from game.tiling.subtasks import Stock, Subtask
from hosts.automaton import Automaton, Fault, block_groups
from search.minimax.solver import Solver

_BATCH = 1 << 15

_Node = tuple[tuple[int, ...], Position, Stock]
_History = tuple[Block, "_History"] | None
"""Blocks, the latest first."""


@dataclass(frozen=True)
class Audit:
    positions: int
    attack: Attack | None = None


def audit(automaton: Automaton, subtask: Subtask, n: int, m: int, progress: Progress = silent) -> Audit:
    bitboard = Bitboard(n, m)
    solver = Solver(bitboard, subtask)
    try:
        first = tuple(automaton.start(n, m)[:, 0].tolist())
    except Fault:
        return Audit(0, Attack(n, m, ()))
    groups = block_groups(automaton, subtask)
    layer: dict[_Node, _History] = {(first, bitboard.start, subtask.stock(n, m)): None}
    reached = [(bitboard.start, subtask.stock(n, m))]

    def beaten(history: _History, *ending: Block) -> Audit:
        blocks = []
        while history:
            block, history = history
            blocks.append(block)
        return Audit(len(reached), Attack(n, m, (*blocks[::-1], *ending)))

    for turn in range(n * m):
        progress(turn / (2 * n * m), f"{turn:,} of {n * m:,} blocks deep on {n} x {m}, {len(reached):,} positions")
        following: dict[_Node, _History] = {}
        for group in groups:
            stocks = {stock for _, _, stock in layer}
            left = {stock: rest for stock in stocks for block, rest in subtask.offers(stock) if block == group[0]}
            offered = [node for node in layer if node[2] in left]
            for start in range(0, len(offered), _BATCH):
                nodes = offered[start : start + _BATCH]
                try:
                    rows, columns, states = automaton.step(np.array([node[0] for node in nodes], np.int64).T, group[0])
                except Fault as fault:
                    return beaten(layer[nodes[fault.index]], group[0])
                moves = zip(rows.tolist(), columns.tolist(), strict=True)
                for node, move, state in zip(nodes, moves, map(tuple, states.T.tolist()), strict=True):
                    for block in group:
                        after = bitboard.play(node[1], block, move)
                        if after is None:
                            return beaten(layer[node], block)
                        following.setdefault((state, after, left[node[2]]), (block, layer[node]))
        automaton.advance()
        layer = following
        for (_, position, stock), history in layer.items():
            if finisher := solver.finishing_block(position, stock):
                return beaten(history, *[finisher] * (n * m - turn - 1))
        reached += dict.fromkeys(node[1:] for node in layer)

    for done, (position, stock) in enumerate(reversed(reached)):
        if done % 4096 == 0:
            progress(0.5 + done / (2 * len(reached)), f"{done:,} of {len(reached):,} positions valued on {n} x {m}")
        if not solver.is_won(position, stock):
            raise AssertionError("minimax values as lost a position from which the strategy never loses")
    return Audit(len(reached))
