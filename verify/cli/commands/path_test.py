"""`python -m verify path test`: look for a board that a solution of the Path Game gets wrong."""

import json
from argparse import Namespace
from functools import partial

from game.console import Exit
from game.errors import InputError
from game.path.rules import PLAYERS, from_rows
from semantics.source import read_source
from strategy.shortcuts import winning_move
from verify.processes.jobs import run_one
from verify.reports.path import drawn
from verify.workflows.path_testing import MAX_WIDTH, try_solution


def main(arguments: Namespace) -> Exit:
    if (arguments.up_to or 0) > MAX_WIDTH:
        raise InputError(f"every board can be tried up to width {MAX_WIDTH}; wider ones are sampled anyway")
    work = partial(try_solution, read_source(arguments.file, arguments.define), arguments.up_to)
    whole_width, boards, widest, mistake = run_one("path test", work, arguments.timeout, arguments.memory)
    fields = {"file": arguments.file, "every_board_up_to": whole_width, "boards": boards, "widest": widest}
    if not mistake:
        covered = f"every legal board up to width {whole_width}, and shaped boards up to width {widest:,}"
        text = f"No wrong answer found in {boards:,} boards: {covered}. That is no proof."
        print(
            json.dumps({"verdict": "no-wrong-answer-found", **fields, "counterexample": None})
            if arguments.json
            else text
        )
        return Exit.YES
    board = from_rows(mistake.rows)
    move = winning_move(*board)
    winner, is_answer = PLAYERS[move is not None], mistake.answer in PLAYERS.values()
    reason = f"it {'answers ' * is_answer}{mistake.answer}, but {winner} wins"
    if arguments.json:
        found = {"board": mistake.rows, "answer": mistake.answer if is_answer else None, "winner": winner, "move": move}
        counterexample = {**found, "reason": reason, "recurs": mistake.recurs}
        print(json.dumps({"verdict": "wrong", **fields, "counterexample": counterexample}))
        return Exit.NO
    which = "No narrower board is wrong." if board.width == whole_width + 1 else "It is the smallest that was found."
    if not mistake.recurs:
        which = "Asked again, it was right, so it depends on more than the board: on chance, say, or unset memory."
    how = "Snuke wins by blackening row {}, column {}.".format(*move) if move else "Snuke has no winning move."
    lines = [f"Wrong on a board of width {board.width:,}: {reason}. {which}", "", *drawn(board, move), how]
    print(*lines, 'As an argument: {{"{}", "{}"}}'.format(*mistake.rows), sep="\n")
    return Exit.NO
