"""The command line's grammar. It imports nothing heavy, so that `--help` is instant."""

import os
import re
import sys
from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
    _ActionsContainer,
    _SubParsersAction,
)
from collections.abc import Sequence
from typing import Any, TypeAlias

from game.console import Exit
from game.errors import InputError
from game.tiling.subtasks import SUBTASKS, Subtask, of_spellings
from verify import __version__
from verify.engines.table import ALL_ENGINES

_Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"

_STRATEGY = "a solution in Python or C++; default: the shipped one"


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 30 and int(text) > 0):
        raise ArgumentTypeError(f"expected a whole number of at least 1, not {text[:40]!r}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a positive number of seconds, not {text[:40]!r}")


def _name(text: str) -> str:
    if not text:
        raise ArgumentTypeError("the name is empty")
    return text


def _line(text: str) -> str:
    line = " ".join(text.split())
    if not (line and line.isprintable()):
        raise ArgumentTypeError(f"expected some printable text, not {text[:40]!a}")
    return line


def _year(text: str) -> str:
    if not re.fullmatch(r"[1-9][0-9]{3}", text.strip()):
        raise ArgumentTypeError(f"expected a year of four digits, not {text[:40]!r}")
    return text.strip()


def _url(text: str) -> str:
    if not re.match(r"https?://[^/ ]", url := _line(text), re.IGNORECASE):
        raise ArgumentTypeError(f"expected an address that starts with https:// or http://, not {text[:40]!r}")
    return url


def _blocks(text: str) -> Subtask:
    try:
        return of_spellings([word.strip() for word in text.split(",")])
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None


def _program() -> str:
    """As it was started, since the other name may not work in that shell."""
    return "charos" if os.path.basename(sys.argv[0]) == "charos" else "python -m verify"


def _manual(description: str, *examples: str) -> dict[str, Any]:
    lines = "".join(f"  {_program()} {example}\n" for example in examples)
    exits = "    ".join(f"{code} {code.meaning}" for code in Exit)
    return {
        "description": description,
        "epilog": f"examples:\n{lines}\nexit codes:\n  {exits}",
        "formatter_class": RawDescriptionHelpFormatter,
        "allow_abbrev": False,
    }


def _add_command(commands: _Commands, name: str, summary: str, description: str, *examples: str) -> ArgumentParser:
    """`name` has all the command's words, and gives the name of its module."""
    parser = commands.add_parser(name.split()[-1], help=summary, **_manual(description, *examples))
    parser.set_defaults(command=name.replace(" ", "_"), parser=parser)
    return parser


def _add_board(parser: ArgumentParser) -> None:
    parser.add_argument("--n", type=_positive, help="rows of slots")
    parser.add_argument("--m", type=_positive, help="columns of slots")


def _add_subtask(parser: ArgumentParser) -> None:
    games = parser.add_mutually_exclusive_group()
    games.add_argument("--subtask", type=int, choices=SUBTASKS, help="default: 5, which is every game")
    games.add_argument("--blocks", type=_blocks, metavar="LIST", help="only these blocks arrive, as in 0111,1011")


def chosen_subtask(arguments: Namespace) -> Subtask:
    subtask: Subtask = arguments.blocks or SUBTASKS[arguments.subtask or max(SUBTASKS)]
    return subtask


def _add_strategy(parser: ArgumentParser, meaning: str = _STRATEGY) -> None:
    parser.add_argument("--strategy", metavar="FILE", help=meaning)
    _add_define(parser)


def _add_define(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--define",
        action="append",
        default=[],
        metavar="NAME[=VALUE]",
        help="a macro for C++, beside EVAL; may be repeated",
    )


def _add_limits(parser: ArgumentParser, timeout: str = "stop after this long, with `undecided`") -> None:
    parser.add_argument("--timeout", type=_seconds, metavar="SECONDS", help=timeout)
    parser.add_argument(
        "--memory", type=_positive, metavar="MB", default=4096, help="cap for each engine; default: 4096"
    )


def _add_json(parser: _ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _add_out(parser: ArgumentParser, meaning: str = "write a certificate to this folder") -> None:
    parser.add_argument("--out", type=_name, metavar="DIR", help=meaning)


def _add_coq(parser: ArgumentParser) -> None:
    parser.add_argument("--engine", choices=["coq"], help="prove it whole in Coq; default: by solvers and search")


def _add_certificate(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=_name, metavar="DIR", help="a certificate")
    _add_strategy(parser, "your copy of the source: it must match, and is run")
    _add_limits(parser, "stop after this long, with `undecided`; default: 600")
    parser.set_defaults(timeout=600)


def _prove() -> ArgumentParser:
    manual = _manual(
        "Prove that a strategy for the IOI 2026 Tiling Game never loses, or find a game that beats it.",
        "--n 2 --m 3",
        "--all-sizes",
        "--all-sizes --engine coq --out proof",
        "--n 3 --m 3 --strategy mine.py --subtask 4",
        "--up-to 100 --strategy mine.py --blocks 0111,1011",
    )
    parser = ArgumentParser(_program(), **manual)
    parser.set_defaults(command="prove", parser=parser)
    _add_board(parser)
    parser.add_argument("--up-to", type=_positive, metavar="K", help="every board with N, M <= K")
    parser.add_argument("--all-sizes", action="store_true", help="every board")
    _add_strategy(parser)
    _add_subtask(parser)
    parser.add_argument(
        "--engine",
        action="append",
        default=[],
        choices=list(ALL_ENGINES),
        help="may be repeated; default: each one that suits the size, but never coq",
    )
    parser.add_argument("--unroll", action="store_true", help="have sat and smt unroll the game, and use no induction")
    _add_limits(parser, "stop after this long, with `undecided`; default: 60, or none with --engine or --unroll")
    _add_out(parser)
    parser.add_argument("--invariant", action="store_true", help="print the invariant that an induction rests on")
    parser.add_argument("--graph", type=_name, metavar="F", help="export a small exhaustive run's states as GraphML")
    _add_json(parser)
    parser.add_argument("--version", action="version", version=f"charos-verify {__version__}")
    return parser


def _check(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "check",
        "check a certificate",
        "Check a certificate: derive its formulas again and check its evidence. No code from it is run.",
        "check proofs/certificates/up-to-100",
        "check lost --expect refuted --strategy mine.cpp",
    )
    _add_certificate(parser)
    parser.add_argument("--expect", choices=["proved", "refuted"], default="proved", help="default: proved")
    parser.add_argument("--digest", type=str.lower, metavar="SHA256", help="the digest that it must have")


def _cite(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "cite",
        "print a citation for a certificate",
        "Check a certificate and print a citation.",
        "cite proofs/certificates/all-sizes --format latex",
        "cite proof --author 'Ada Lovelace' --year 2027 --url https://example.org/proof",
    )
    _add_certificate(parser)
    parser.add_argument("--format", choices=["bibtex", "latex", "markdown"], default="bibtex", help="default: bibtex")
    parser.add_argument("--author", type=_line, metavar="TEXT", help="who made it; join several names with `and`")
    parser.add_argument("--year", type=_year, metavar="YEAR", help="when it was made")
    parser.add_argument("--url", type=_url, metavar="URL", help="where readers can get it")


def _grade(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "grade",
        "grade contest solutions by subtask",
        "Grade contest solutions by subtask. This runs the files, and is no security sandbox.",
        "grade mine.cpp theirs.py",
        "grade submissions --tests data --out new-tests",
        "grade submissions --expect earlier.json --csv",
    )
    parser.add_argument("files", nargs="+", metavar="PATH", help="a solution in Python or C++, or a folder of them")
    parser.add_argument(
        "--time-limit", type=_seconds, metavar="SECONDS", help="for a game; default: 1, which only flags Python"
    )
    parser.add_argument(
        "--tests", type=_name, metavar="DIR", help="run these inputs first, and say what they let through"
    )
    parser.add_argument("--expect", type=_name, metavar="EARLIER.json", help="compare with an earlier --json output")
    _add_define(parser)
    _add_limits(parser, "time for each solution, once it is built; default: 60")
    parser.set_defaults(timeout=60)
    _add_out(parser, "write tests for each subtask: its extreme boards, and games that beat every wrong solution")
    output = parser.add_mutually_exclusive_group()
    _add_json(output)
    output.add_argument("--csv", action="store_true", help="print a row for each solution, for a spreadsheet")
    output.add_argument("--verbose", action="store_true", help="give the detail of every subtask")


def _replay(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "replay",
        "judge one game, explain a loss, and draw it",
        "Play an input, judge the game, and explain a loss.",
        "replay examples/game.in",
        "replay examples/game.in --strategy examples/solutions/partial_only_br.py --html game.html",
    )
    parser.add_argument("input", metavar="INPUT", help="in the sample grader's format; - for standard input")
    player = parser.add_mutually_exclusive_group()
    player.add_argument("--strategy", metavar="FILE", help=_STRATEGY)
    player.add_argument("--moves", metavar="OUTPUT", help="recorded moves, a line `R C` each")
    _add_define(parser)
    _add_subtask(parser)
    parser.add_argument("--svg", type=_name, metavar="F", help="draw the game as SVG")
    parser.add_argument("--tikz", type=_name, metavar="F", help="draw it as a TikZ picture")
    parser.add_argument("--html", type=_name, metavar="F", help="write a page that steps through it")
    parser.add_argument("--show-output", action="store_true", help="show what the solution prints, block by block")
    _add_limits(parser)
    _add_json(parser)


def _solve(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "solve",
        "say who wins a position",
        "Say who wins a position, and the winning moves for each next block.",
        "solve --n 3 --m 3 --subtask 4",
        "solve --position examples/position.txt",
    )
    _add_board(parser)
    _add_subtask(parser)
    parser.add_argument("--position", metavar="FILE", help="rows of cells: # black, . white, ? free; default: empty")
    _add_limits(parser, "stop after this long, with `undecided`; default: 60")
    parser.set_defaults(timeout=60)
    _add_json(parser)


def _path_judge(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "path judge",
        "say who wins a board",
        "Say who wins a board of the Path Game, with its Grundy number and a winning move (drawn as *).",
        "path judge '#..' '...'",
        "path judge --width 1000000000000 --black 0,5 --black 1,77",
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="the top row and the bottom row, of `.` and `#`")
    parser.add_argument("--width", type=_positive, metavar="W", help="a white board of so many columns")
    parser.add_argument("--black", action="append", default=[], metavar="ROW,COLUMN", help="a black cell on it, from 0")
    parser.add_argument("--file", metavar="F", help='two rows, or {"#..", "..."}, or a width and then a cell a line')
    _add_json(parser)


def _path_prove(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "path prove",
        "prove the two shortcuts",
        "Prove the Path Game's two shortcuts.",
        "path prove --up-to 12",
        "path prove --all-sizes",
        "path prove --all-sizes --engine coq",
    )
    widths = parser.add_mutually_exclusive_group(required=True)
    widths.add_argument("--up-to", type=_positive, metavar="W", help="try every legal board up to this width")
    widths.add_argument("--all-sizes", action="store_true", help="prove it for every width")
    _add_coq(parser)
    _add_limits(parser)
    _add_out(parser)
    _add_json(parser)


def _path_test(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "path test",
        "look for a board that your solution gets wrong",
        "Look for a board that a solution of TopCoder's gets wrong. This runs the file, and is no security sandbox.",
        "path test examples/path/right_grundy.cpp",
        "path test mine.py --up-to 10",
    )
    parser.add_argument("file", metavar="FILE", help="Python or C++, with a class `PathGame` that has `judge`")
    parser.add_argument(
        "--up-to",
        type=_positive,
        metavar="W",
        help="try every legal board up to this width; default: 8, if it is quick",
    )
    _add_define(parser)
    _add_limits(parser)
    _add_json(parser)


def _path(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "path",
        "judge a Path Game board, test a solution, or prove the shortcuts",
        "TopCoder's Path Game.",
        "path judge '#..' '...'",
        "path prove --all-sizes",
    )
    inner = parser.add_subparsers(title="commands, each with its own --help", required=True, metavar="COMMAND")
    _path_judge(inner)
    _path_test(inner)
    _path_prove(inner)


def _theorem(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "theorem",
        "prove the exposure theorem",
        "Prove the exposure theorem.",
        "theorem",
        "theorem --engine coq --out exposure",
    )
    _add_coq(parser)
    _add_limits(parser)
    _add_out(parser)
    _add_json(parser)


def _mutate(commands: _Commands) -> None:
    parser = _add_command(
        commands,
        "mutate",
        "test the engines on mutants of a strategy",
        "Test the engines: none may prove a mutant of a strategy that loses a game.",
        "mutate",
        "mutate --strategy examples/everyday/scan_rows.py --mutants 20 --seed 1",
        "mutate --strategy examples/solutions/partial_one_axis.py --subtask 3",
    )
    _add_strategy(parser, "the file to mutate; default: the shipped one")
    _add_subtask(parser)
    parser.add_argument("--seed", type=int, default=0, help="fixes the order of the mutants; default: 0")
    parser.add_argument("--mutants", type=_positive, metavar="K", help="try only the first K; default: all")
    parser.add_argument(
        "--decide-all", action="store_true", help="end `undecided` if a mutant is neither beaten nor proved"
    )
    _add_limits(parser, "start no more mutants after this long, and end `undecided`; default: try them all")


def parse(words: Sequence[str]) -> tuple[str, Namespace]:
    """The name of the command's module, and its arguments."""
    parser = _prove()
    # After an option of the main job's there is no command: it would silently lose that option.
    if not (words and words[0].startswith("-")) or {"-h", "--help"} & set(words):
        commands = parser.add_subparsers(
            title="other commands, each with its own --help", metavar="[COMMAND]", prog=parser.prog
        )
        for add in _grade, _replay, _solve, _check, _cite, _theorem, _mutate, _path:
            add(commands)
    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        arguments.parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    return arguments.command, arguments
