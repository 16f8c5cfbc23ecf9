"""`python -m verify replay`: play an input, judge the game, explain a loss and draw it."""

import json
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from game.console import Exit
from game.errors import InputError
from game.progress import Progress
from game.text import read_text
from game.tiling.formats import parse_input, parse_moves
from game.tiling.rules import Block, Game, referee
from game.tiling.subtasks import SUBTASKS
from strategy.source import read_source, shipped
from verify.cli import files
from verify.processes.jobs import run_one
from verify.reports.lost_game import LostGame
from verify.reports.pictures import page, svg, terminal, tikz
from verify.reports.pictures.scene import scene_of

T = TypeVar("T")

MAX_DRAWN_SLOTS = 90_000


def main(arguments: Namespace) -> Exit:
    if arguments.input == arguments.moves == "-":
        raise InputError("the input and the moves cannot both come from standard input")
    outputs = [arguments.svg, arguments.tikz, arguments.html]
    files.require_writable(outputs, [arguments.input, arguments.moves, arguments.strategy])
    subtask = SUBTASKS[arguments.subtask]
    n, m, blocks = _parsed(arguments.input, parse_input)
    if not subtask.holds_game(n, m, blocks):
        raise InputError(f"the input is not of subtask {subtask.number}, which has {subtask.rules}")
    if (arguments.svg or arguments.html) and n * m > MAX_DRAWN_SLOTS:
        raise InputError(f"--svg and --html draw at most {MAX_DRAWN_SLOTS:,} slots; --tikz crops any board")

    game = _play(arguments, n, m, blocks)
    lost_game = LostGame(game, subtask) if game.loss else None
    scene = lost_game.scene if lost_game else scene_of(game)
    caption = lost_game.summary() if lost_game else f"Won on {n} x {m}: every move is legal, and no window is black."
    if arguments.svg:
        files.write(Path(arguments.svg), svg.draw(scene))
    if arguments.tikz:
        files.write(Path(arguments.tikz), tikz.draw(scene))
    if arguments.html:
        files.write(Path(arguments.html), page.draw(scene, caption))
    if arguments.json:
        print(
            json.dumps(
                {
                    "verdict": "lost" if lost_game else "won",
                    "moves": game.moves,
                    "counterexample": lost_game and lost_game.json(),
                }
            )
        )
    else:
        print(f"{caption}\n\n{terminal.draw(scene)}")
    return Exit.NO if lost_game else Exit.YES


def _parsed(path: str, parse: Callable[[str], T]) -> T:
    text = read_text(path)
    try:
        return parse(text)
    except InputError as error:
        raise InputError(f"{'standard input' if path == '-' else path}: {error}") from None


def _play(arguments: Namespace, n: int, m: int, blocks: list[Block]) -> Game:
    if arguments.moves is not None:
        return referee(n, m, blocks, _parsed(arguments.moves, lambda text: parse_moves(text, len(blocks))))
    source = shipped() if arguments.strategy is None else read_source(arguments.strategy)

    def work(progress: Progress) -> Game:
        from strategy.run.blame import judged_game

        return judged_game(source, n, m, blocks)

    return run_one("replay", work, arguments.timeout, arguments.memory)
