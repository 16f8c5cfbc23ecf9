"""`python -m verify` and `charos`."""

import gc
import os
import sys
from importlib import import_module


def _import_our_packages() -> None:
    """Their names are common words, so take them from beside this file, and nothing from the working folder."""
    home = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    others = sys.path[1:] if sys.path[0] == os.getcwd() else sys.path[:]
    sys.path[:] = [home, *others]
    for name in "game", "strategy", "semantics", "hosts", "search", "proofs", "verify":
        import_module(name)
    sys.path[:] = others


def main() -> int:
    gc.set_threshold(200_000)  # Terms are many and form no cycles, so frequent collections find nothing.
    _import_our_packages()
    from verify.cli.main import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
