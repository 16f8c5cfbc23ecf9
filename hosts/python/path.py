"""Runs in the host: makes a solution of the Path Game speak the protocol that ../path.py describes."""

import sys
from collections.abc import Callable
from types import ModuleType

from hosts.python.environment import MODULE_NAME
from hosts.python.purity import compile_plainly
from hosts.python.serve import Misbehaved, Unusable

_OF_PYTHON_2 = "xrange", "reduce", "long", "cmp", "unicode", "basestring", "maxint", "has_key", "iteritems"


def receiver(source: bytes) -> Callable[[int, int, int, int], tuple[int, int]]:
    code, columns = compile_plainly(source).code, list[tuple[int, int]]()

    def receive_block(top: int, bottom: int, unused: int, is_end: int) -> tuple[int, int]:
        if not is_end:
            columns.append((top, bottom))
            return 0, 0
        board = tuple("".join(".#"[cell] for cell in row) for row in zip(*columns, strict=True))
        columns.clear()
        # Each board gets a module of its own, so that no global keeps anything from the last.
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        try:
            exec(code, vars(module))
            if not hasattr(getattr(module, "PathGame", None), "judge"):
                raise Unusable("defines no class `PathGame` with a method `judge`")
            winner = module.PathGame().judge(board)
        except (NameError, AttributeError) as error:
            if error.name in _OF_PYTHON_2:
                raise Unusable(f"uses `{error.name}`, as Python 2 did: port it to Python 3") from None
            raise
        if not (isinstance(winner, str) and winner in ("Snuke", "Sothe")):
            raise Misbehaved(f"returned {winner!r:.40}")
        return int(winner == "Snuke"), 0

    return receive_block
