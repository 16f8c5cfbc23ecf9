"""`python -m verify replay`: play an input, judge the game, explain a loss and draw it."""

import json
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from game.console import Exit
from game.errors import InputError
from game.text import printable, read_parsed
from game.tiling.attack import Attack
from game.tiling.formats import parse_input, parse_moves
from game.tiling.rules import Block, referee
from semantics.source import Source, read_strategy
from verify.cli import files
from verify.cli.arguments import chosen_subtask
from verify.processes.alarm import translate_within
from verify.reports.lost_game import LostGame
from verify.reports.pictures import page, svg, terminal, tikz
from verify.reports.pictures.scene import scene_of
from verify.telling.story import Teller
from verify.workflows.replaying import Replayed, replay

MAX_DRAWN_SLOTS = 90_000
_TRANSLATING_SECONDS = 10


def main(arguments: Namespace) -> Exit:
    if arguments.input == arguments.moves == "-":
        raise InputError("the input and the moves cannot both come from standard input")
    if (arguments.show_output or arguments.define) and arguments.moves is not None:
        raise InputError("--show-output and --define need a solution to run, and not --moves")
    outputs = [arguments.svg, arguments.tikz, arguments.html]
    files.require_writable(outputs, [arguments.input, arguments.moves, arguments.strategy])
    subtask = chosen_subtask(arguments)
    n, m, blocks = read_parsed(arguments.input, parse_input)
    if not subtask.holds_game(n, m, blocks):
        raise InputError(f"the input is not of {subtask.name}" + f", which has {subtask.rules}" * bool(subtask.number))
    if (arguments.svg or arguments.html) and n * m > MAX_DRAWN_SLOTS:
        raise InputError(f"--svg and --html draw at most {MAX_DRAWN_SLOTS:,} slots; --tikz crops any board")

    source = read_strategy(arguments.strategy, arguments.define) if arguments.moves is None else None
    game, seconds, prints, output = _play(arguments, source, n, m, blocks)
    teller = Teller(source, partial(translate_within, source, _TRANSLATING_SECONDS)) if source else None
    lost_game = LostGame(game, subtask, teller) if game.loss else None
    scene = lost_game.scene if lost_game else scene_of(game)
    caption = lost_game.summary() if lost_game else f"Won on {n} x {m}: every move is legal, and no window is black."
    if arguments.svg:
        files.write(Path(arguments.svg), svg.draw(scene))
    if arguments.tikz:
        files.write(Path(arguments.tikz), tikz.draw(scene))
    if arguments.html:
        files.write(Path(arguments.html), page.draw(scene, caption))
    if arguments.json:
        fields = {"verdict": "lost" if lost_game else "won", "moves": game.moves, "seconds": seconds, "prints": prints}
        print(json.dumps(fields | {"output": output, "counterexample": lost_game and lost_game.json()}))
    else:
        remarks = [] if seconds is None else [f"It took {seconds:.3f} s of processor time."]
        remarks += ["It writes to standard output, which fails at the contest."] * prints
        parts = [
            "\n".join([caption, *remarks]),
            terminal.draw(scene),
            *(lost_game.in_the_source() if lost_game else []),
        ]
        print("\n\n".join(parts if output is None else [_transcript(output), *parts]))
    return Exit.NO if lost_game else Exit.YES


def _play(arguments: Namespace, source: Source | None, n: int, m: int, blocks: list[Block]) -> Replayed:
    if not source:
        return Replayed(referee(n, m, blocks, read_parsed(arguments.moves, partial(parse_moves, at_most=len(blocks)))))
    replayed = replay(source, Attack(n, m, tuple(blocks)), arguments.show_output, arguments.timeout, arguments.memory)
    if (replayed.game.loss or replayed.prints) and source.macro_hint:
        print(f"note: {source.macro_hint}", file=sys.stderr)
    return replayed


def _transcript(output: dict[int, str]) -> str:
    lines = [
        f"{f'block {turn}' if turn else 'init':>11} | " + printable(line)
        for turn, text in output.items()
        for line in text.expandtabs().splitlines()
    ]
    return "\n".join(["What it printed:", *lines]) if lines else "It printed nothing."
