"""`python -m verify solve`: who wins a position, and where each next block may go."""

import json
from argparse import Namespace
from typing import NamedTuple

from game.claims import Claim
from game.console import Exit
from game.errors import InputError
from game.progress import Progress
from game.text import read_text
from game.tiling.bitboard import Bitboard
from game.tiling.formats import MAX_SLOTS, parse_position
from game.tiling.rules import Block, Cell
from game.tiling.subtasks import Subtask
from search.minimax.oracle import Oracle, Replies
from verify.cli.arguments import chosen_subtask
from verify.processes.jobs import run_one
from verify.reports.lost_game import list_moves
from verify.reports.pictures import terminal
from verify.reports.pictures.scene import Scene

_EFFORT = 400_000


class _Solution(NamedTuple):
    charos_wins: bool
    method: str
    replies: dict[Block, Replies]


def main(arguments: Namespace) -> Exit:
    n, m, placed = _position(arguments)
    subtask = Claim(chosen_subtask(arguments), (n, m)).subtask
    solution = run_one(
        "solve", lambda progress: _solve(subtask, n, m, placed, progress), arguments.timeout, arguments.memory
    )
    winner = "Charos" if solution.charos_wins else "Barchin"
    if arguments.json:
        replies = {str(block): each._asdict() for block, each in solution.replies.items()}
        blocks = list(map(str, subtask.blocks))
        print(json.dumps({"winner": winner, "method": solution.method, "blocks": blocks, "replies": replies}))
        return Exit.YES
    if placed:
        print(terminal.draw(Scene(n, m, placed)) + "\n")
    print(f"Winner: {winner}, by {solution.method} ({subtask.name})")
    if solution.replies:
        print("\nNext block  Winning moves")
    for block, (moves, complete) in solution.replies.items():
        print(f"{block}        {list_moves(moves) or 'none'}" + "; others may win too" * (not complete))
    return Exit.YES


def _position(arguments: Namespace) -> tuple[int, int, list[tuple[Cell, Block]]]:
    if arguments.position is not None:
        n, m, placed = parse_position(read_text(arguments.position))
        if (arguments.n or n, arguments.m or m) != (n, m):
            raise InputError(f"the position has {n} x {m} slots, which is not what --n and --m say")
        return n, m, placed
    if arguments.n is None or arguments.m is None:
        raise InputError("give the board: --n N --m M, or --position FILE")
    if arguments.n * arguments.m > MAX_SLOTS:
        raise InputError(f"N*M must be at most {MAX_SLOTS:,}; Charos wins every empty board, as `theorem` proves")
    return arguments.n, arguments.m, []


def _solve(subtask: Subtask, n: int, m: int, placed: list[tuple[Cell, Block]], progress: Progress) -> _Solution:
    blocks = [block for _, block in placed]
    if subtask.rationed and not subtask.holds_game(n, m, subtask.complete(n, m, blocks)):
        raise InputError(f"the blocks already placed do not fit {subtask.name}, which has {subtask.rules}")
    bitboard = Bitboard(n, m)
    position, stock = bitboard.position(placed), subtask.stock(n, m, blocks)
    if bitboard.black(position):
        return _Solution(False, f"the black window at {bitboard.windows(bitboard.black(position))[0]}", {})
    oracle = Oracle(bitboard, subtask)
    charos_wins = oracle.is_won(position, stock)
    method = "minimax" if oracle.values else "the exposure theorem"
    oracle.limit_effort(_EFFORT)
    offers = subtask.offers(stock) if position[0] else []
    return _Solution(charos_wins, method, {block: oracle.replies(position, block, rest) for block, rest in offers})
