"""Play the shipped strategy as the contest's sample grader would.

usage: python -m strategy < INPUT

Reads `N M` and N*M lines `TL TR BL BR`, and prints one line `R C` a block.

example: printf '1 2\\n1 0 1 1\\n0 1 1 1\\n' | python -m strategy
"""

import sys

from game.console import Exit, run_guarded
from game.errors import InputError
from game.text import read_text
from game.tiling.formats import format_moves, parse_input
from strategy import charos


def main() -> Exit:
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__, end="")
        return Exit.YES
    if sys.argv[1:] not in ([], ["-"]):
        raise InputError("the input comes on standard input: python -m strategy < INPUT")
    n, m, blocks = parse_input(read_text("-"))
    charos.init(n, m)
    sys.stdout.write(format_moves(charos.receive_block(*block) for block in blocks))
    return Exit.YES


if __name__ == "__main__":
    sys.exit(run_guarded(main))
