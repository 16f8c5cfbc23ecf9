"""`python -m verify path judge`: who wins a Path Game board, and how."""

import json
from argparse import Namespace

from game.console import Exit
from game.errors import InputError
from game.path.formats import parse_board, parse_cell
from game.path.rules import PLAYERS, PathBoard, from_cells, from_rows
from game.text import read_text
from strategy.shortcuts import grundy, winning_move
from verify.reports.path import drawn


def main(arguments: Namespace) -> Exit:
    board = _board(arguments)
    move, value = winning_move(*board), grundy(*board)
    winner = PLAYERS[move is not None]
    if arguments.json:
        print(json.dumps({"winner": winner, "grundy": value, "move": move}))
        return Exit.YES
    print(*drawn(board, move), f"Winner: {winner}", f"Grundy number: {value}", sep="\n")
    print("Winning move: " + ("row {}, column {}".format(*move) if move else "none"))
    return Exit.YES


def _board(arguments: Namespace) -> PathBoard:
    ways = [bool(arguments.rows), arguments.width is not None, arguments.file is not None]
    if ways.count(True) != 1 or (arguments.black and arguments.width is None):
        raise InputError(
            "give the board in one way: 'TOP' 'BOTTOM' in quotes, --width W with --black cells, or --file F"
        )
    if arguments.rows:
        return from_rows(arguments.rows)
    if arguments.file is not None:
        return parse_board(read_text(arguments.file))
    return from_cells(arguments.width, map(parse_cell, arguments.black))
