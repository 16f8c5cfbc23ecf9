"""Runs in the host: makes a solution of the Path Game speak the protocol that ../path.py describes.

No board may find a trace of another. So the file is loaded once, and each board gets a fork of that process. A fork
costs more than most boards do, so a file that can reach nothing outside its module just gets a new module instead.
"""

import ast
import builtins
import gc
import mmap
import os
import random
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from traceback import walk_stack
from types import FunctionType, ModuleType
from typing import Any

from hosts.python.environment import MODULE_NAME
from hosts.python.purity import compile_plainly
from hosts.python.serve import Misbehaved, Unusable

_OF_PYTHON_2 = "xrange", "reduce", "long", "cmp", "unicode", "basestring", "maxint", "has_key", "iteritems"
_USUAL_DEPTH, _GREATEST_DEPTH = 1000, 2**31 - 1
_get_limit, _set_limit = sys.getrecursionlimit, sys.setrecursionlimit

_PLAIN_LIBRARIES = "bisect", "collections", "functools", "heapq", "itertools", "math", "sys"
_FAR_BUILTINS = "__builtins__", "__import__", *"delattr eval exec getattr globals locals open setattr vars".split()
_FAR_MEMBERS = {"*", *dir(sys)} - {"getrecursionlimit", "setrecursionlimit", "maxsize"}


class Adapter:
    def __init__(self, source: bytes) -> None:
        self._code, self._columns = compile_plainly(source).code, list[tuple[int, int]]()
        try:
            self._needs_forks = any(map(_may_reach_outside, ast.walk(ast.parse(source))))
        except RecursionError:  # Python compiles deeper nesting than it makes a tree of.
            self._needs_forks = True
        self._answer = mmap.mmap(-1, 1)
        self._our_frames = 0
        # The solution's limit on recursion counts no frame of ours.
        vars(sys).update(getrecursionlimit=lambda: _get_limit() - self._our_frames, setrecursionlimit=self._limit)

    def init(self, seconds: int, unused: int) -> None:
        self._seconds = seconds
        gc.freeze()  # So that a collection takes time only for the solution's objects.
        if self._needs_forks:
            random.seed()
            unseeded = random.getstate()
            self._module = self._loaded()
            # A fork seeds `random` anew, as a fresh run does, and so would undo the solution's own seed.
            if (state := random.getstate()) != unseeded:
                os.register_at_fork(after_in_child=lambda: random.setstate(state))

    def receive_block(self, top: int, bottom: int, unused: int, is_end: int) -> tuple[int, int]:
        if not is_end:
            self._columns.append((top, bottom))
            return 0, 0
        board = tuple("".join(".#"[cell] for cell in row) for row in zip(*self._columns, strict=True))
        self._columns.clear()
        return self._judge_apart(board) if self._needs_forks else self._judge(self._loaded(), board), 0

    def _judge(self, module: ModuleType, board: tuple[str, ...]) -> int:
        winner = self._as_a_script(lambda: module.PathGame().judge(board))
        if not (isinstance(winner, str) and winner in ("Snuke", "Sothe")):
            raise Misbehaved(f"returned {winner!r:.40}")
        return int(winner == "Snuke")

    def _judge_apart(self, board: tuple[str, ...]) -> int:
        """A board that ends badly ends this process in the same way."""
        self._answer[0], has_threads = 0, len(sys._current_frames()) > 1
        if not (child := os.fork()):
            signal.setitimer(signal.ITIMER_PROF, self._seconds)
            module = self._loaded() if has_threads else self._module  # No thread outlives a fork.
            self._answer[0] = 1 + self._judge(module, board)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if self._answer[0]:
            return self._answer[0] - 1
        if status == -signal.SIGPROF:
            raise Misbehaved(f"gave no answer within {self._seconds} s")
        if status < 0:
            with suppress(OSError):  # SIGKILL has no handler.
                signal.signal(-status, signal.SIG_DFL)
            signal.raise_signal(-status)
        os._exit(status)

    def _loaded(self) -> ModuleType:
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        vars(module)["__builtins__"] = builtins
        self._limit(_USUAL_DEPTH)
        gc.collect()  # The last module's tables must not count against this one's memory.
        self._as_a_script(FunctionType(self._code, vars(module)))
        if not hasattr(getattr(module, "PathGame", None), "judge"):
            raise Unusable("defines no class `PathGame` with a method `judge`")
        return module

    def _as_a_script(self, top_level: Callable[[], Any]) -> Any:
        """With just the room for recursion that it would have as the first frame of a program."""
        limit, self._our_frames = _get_limit() - self._our_frames, len(list(walk_stack(sys._getframe())))
        self._limit(limit)
        with _refusing_python_2():
            return top_level()

    def _limit(self, depth: int) -> None:
        _set_limit(min(depth + self._our_frames, _GREATEST_DEPTH) if 0 < depth <= _GREATEST_DEPTH else depth)


def _may_reach_outside(node: ast.AST) -> bool:
    """For state that outlasts the module, other than the limit on recursion. A false alarm costs only time."""
    match node:
        case ast.Import(names=names):
            return any(each.name not in _PLAIN_LIBRARIES for each in names)
        case ast.ImportFrom(module=library, names=names):
            return library not in _PLAIN_LIBRARIES or any(_is_far(each.name) for each in names)
        case ast.Attribute(value=ast.Name(id="self")):
            return False
        case ast.Attribute(attr=name, ctx=context):
            return _is_far(name) or not isinstance(context, ast.Load)
        case ast.Name(id=name):
            return name in _FAR_BUILTINS
    return False


def _is_far(member: str) -> bool:
    return member in _FAR_MEMBERS or member.startswith("_")


@contextmanager
def _refusing_python_2() -> Iterator[None]:
    try:
        yield
    except (NameError, AttributeError) as error:
        if error.name in _OF_PYTHON_2:
            raise Unusable(f"uses `{error.name}`, as Python 2 did: port it to Python 3") from None
        raise
