"""One run of a Python solution: its module, and its own view of the built-ins and of every library.

Whatever the solution can read is either part of the environment, and so of its snapshot, or is reported as a
doubt, which rules out a proof. The clock and entropy are replaced by fixed sequences, so that a lost game can be played
again.
"""

import builtins
import io
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

from hosts.python.purity import (
    NOTE_SET,
    OPEN_ITERATOR,
    SET_ORDER,
    Doubt,
    Solution,
    has_fixed_hash,
    open_iterator,
)

MODULE_NAME = "solution"
ENTROPY = "it draws on entropy"
CLOCK = "it reads the clock"
OUTPUT_COUNTS = os.environ.get("OUTPUT") in ("FORBIDDEN", "KEPT")

_PURE_LIBRARIES = """__future__ abc array bisect collections collections.abc copy dataclasses enum fractions functools
heapq itertools math numbers numpy operator random string typing""".split()
_IMPURE_NUMPY = ("empty", "from", "load", "save", "gen", "memmap", "datetime", "set", "get", "err")
_PURE_NAMES = {
    "sys": {"exit", "maxsize", "setrecursionlimit", "getrecursionlimit", "version_info"},
    "types": {"SimpleNamespace"},
    "time": {"sleep"},
}
_CLOCKS = "time", "perf_counter", "monotonic", "process_time", "thread_time"
_IMPURE_BUILTINS = "open", "input", "eval", "exec", "compile", "id", "breakpoint", "help"
_FIXED_READINGS = 3
_RECURSION_LIMIT = sys.getrecursionlimit()
_OUR_FRAMES = 10
_BUILTINS = {name: value for name, value in vars(builtins).items() if name not in ("__loader__", "__spec__")}

_lent: dict[int, tuple[Any, dict[str, Any]]] = {}
"""Library functions and classes that solutions were given. They outlast an environment, so must not change."""


def _unbound(stand_in: Callable[..., Any]) -> Callable[..., Any]:
    """Like the built-in function that it stands for, it must not take `self` when it is kept in a class."""
    return staticmethod(stand_in)


def _watch(thing: object) -> None:
    if id(thing) not in _lent:
        for name in list(vars(thing)) if isinstance(thing, ModuleType) else ():
            getattr(thing, name)  # Since 3.15 a library's first use of a lazy import changes its variables.
        _lent[id(thing)] = thing, dict(vars(thing))


class View(ModuleType):
    """A library as one environment sees it. Assignments land here, and not in the library."""

    __slots__ = ("_fetch",)
    _fetch: Callable[[str], object]

    def __getattr__(self, name: str) -> object:
        return self._fetch(name)


class Module:
    """A fresh module for the solution, with nothing watched."""

    def __init__(self) -> None:
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        self.names = vars(module)
        self.names["__file__"] = f"{MODULE_NAME}.py"
        self.clock_readings = 0
        sys.setrecursionlimit(_RECURSION_LIMIT + _OUR_FRAMES)

    def look_for_traces(self) -> None:
        pass


class Environment(Module):
    def __init__(self, doubt: Doubt, solution: Solution) -> None:
        super().__init__()
        self.doubt, self._solution = doubt, solution
        self.views: dict[str, View] = {}
        self.sets: dict[int, Any] = {}
        self.ticks = self._last_reading = 0
        self.generator: Any = None
        own: dict[str, object] = {"__import__": self._import, "hash": self._hash, NOTE_SET: self._note_set}
        own[OPEN_ITERATOR] = open_iterator
        own |= {"print": self._print} if OUTPUT_COUNTS else {}
        self._builtins_view = View("builtins")
        self._builtins_view._fetch = lambda name: self._fetch(builtins, name)
        self.builtins = self.names["__builtins__"] = vars(self._builtins_view)
        self.builtins.update(_guarded_builtins(doubt), **own)
        sys.setrecursionlimit(_RECURSION_LIMIT)

    def state(self) -> tuple[object, ...]:
        return self.names, self.views, self.generator, self.ticks, sys.getrecursionlimit()

    def look_for_traces(self) -> None:
        for made in self.sets.values():
            self._check_order(made)
        for thing, before in _lent.values():
            now = vars(thing)
            changed = {name for name in {*now, *before} - {"__slotnames__"} if now.get(name) is not before.get(name)}
            if isinstance(thing, ModuleType):  # It may fill a private cache of its own.
                changed = {name for name in changed if name[0] != "_" or name in self._solution.mentioned}
            if changed:
                self.doubt(f"it changes the library's `{thing.__name__}`")

    def _note_set(self, value: Any) -> Any:
        if isinstance(value, set | frozenset):
            self._check_order(islice(value, 16))  # All of it would make a game quadratic; the rest is seen at the end.
            if len(self.sets) < 10_000:
                self.sets[id(value)] = value
        return value

    def _check_order(self, members: Iterable[object]) -> None:
        if not all(map(has_fixed_hash, members)):
            self.doubt(SET_ORDER)

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        """The built-in would miss a `sys.stdout` that the solution has set, since that lands in its view."""
        if file is None and "sys" in self.views:
            file = vars(self.views["sys"]).get("stdout", sys.stdout)
            if file is None:
                return
        print(*values, file=file, **options)

    def _hash(self, value: object) -> int:
        if not has_fixed_hash(value):
            self.doubt("it hashes text or objects, which changes from run to run")
        return hash(value)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        library = builtins.__import__(name, globals, locals, fromlist, level)
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "numpy"}:
            self.doubt(f"it imports `{name}`, which is not part of the file")
        if library.__name__ in ("typing", "dataclasses"):  # `dataclasses` knows these two by identity.
            if id(library) not in _lent:
                # With no view in between, watch whatever the file could be naming.
                _watch(library)
                for member, value in vars(library).items():
                    if member in self._solution.mentioned and isinstance(value, type | FunctionType):
                        _watch(value)
            return library
        view, unused = self._view(library), self._solution.unused_imports
        if unused.isdisjoint(fromlist or ()):
            return view
        once = View(library.__name__)
        once._fetch = lambda member: self._fetch(library, member, False) if member in unused else getattr(view, member)
        return once

    def _view(self, library: ModuleType) -> View:
        if library is builtins:
            self.views["builtins"] = self._builtins_view
        elif library.__name__ not in self.views:
            view = self.views[library.__name__] = View(library.__name__)
            view._fetch = lambda name: self._fetch(library, name)
        return self.views[library.__name__]

    def _fetch(self, library: ModuleType, name: str, is_used: bool = True) -> object:
        if name == "__all__":
            return getattr(library, name, None) or [name for name in vars(library) if name[0] != "_"]
        value, home = getattr(library, name), library.__name__
        if isinstance(value, ModuleType):
            return self._view(value)
        if home == "random" and name[0] != "_":
            return self._random(name, value)
        if home == "time" and name.removesuffix("_ns") in _CLOCKS:
            return _unbound(lambda: self._read_clock() * 1000 if name.endswith("_ns") else self._read_clock() / 10**6)
        if home == "sys" and name in ("stdin", "stdout", "stderr"):
            return _stream_class(self.doubt)(name)
        if value is os.urandom:
            return _unbound(lambda size: _generator_class(self.doubt)(self._draw()).randbytes(size))
        if value is io.TextIOWrapper:
            return _unbound(_stream_class(self.doubt).wrapped)
        pure = home in _PURE_LIBRARIES and name[0] != "_" and not (home == "numpy" and name.startswith(_IMPURE_NUMPY))
        if name in _PURE_NAMES.get(home, ()):
            return value
        if not pure and name != "__path__" and is_used:
            self.doubt(f"it uses `{home}.{name}`, whose state we cannot see")
        elif pure and isinstance(value, type | FunctionType):
            _watch(value)
        return value

    def _random(self, name: str, value: object) -> object:
        if name == "SystemRandom":
            return _system_generator_class(self.doubt)
        if isinstance(value, type):
            return _generator_class(self.doubt)
        self.generator = self.generator or _generator_class(self.doubt)(0).unseeded()
        return getattr(self.generator, name, value)

    def _read_clock(self) -> int:
        """Microseconds. Only a call that keeps reading, as one that waits for a deadline does, sees real time pass."""
        self.doubt(CLOCK)
        self.clock_readings += 1
        now = time.process_time_ns() // 1000
        self.ticks += max(now - self._last_reading, 1) if self.clock_readings > _FIXED_READINGS else 1
        self._last_reading = now
        return self.ticks

    def _draw(self) -> int:
        self.doubt(ENTROPY)
        self.ticks += 1
        return self.ticks


@cache
def _guarded_builtins(doubt: Doubt) -> dict[str, Any]:
    def guarded(name: str) -> Callable[..., Any]:
        def call(*arguments: Any, **keywords: Any) -> Any:
            doubt(f"it calls `{name}`, whose result may not follow from its state")
            if name in ("eval", "exec") and len(arguments) == 1:
                caller = sys._getframe(1)
                arguments = (*arguments, caller.f_globals, caller.f_locals)
            return _BUILTINS[name](*arguments, **keywords)

        return _unbound(call)

    return _BUILTINS | {name: guarded(name) for name in _IMPURE_BUILTINS} | {"exit": sys.exit, "quit": sys.exit}


@cache
def _stream_class(doubt: Doubt) -> Any:
    class Stream:
        """A standard stream, without the buffer that would be state. Only calling `readline` raises a doubt."""

        def __init__(self, name: str, is_text: bool = True) -> None:
            self._name, self._is_text = name, is_text

        def read(self, size: int = -1) -> str:
            doubt("it reads standard input")
            return ""

        def wrapped(self: Any, *arguments: Any, **keywords: Any) -> object:
            """Stands in for `io.TextIOWrapper`."""
            if isinstance(self, Stream) and not self._is_text:
                return Stream(self._name)
            doubt("it uses `io.TextIOWrapper`, whose state we cannot see")
            return io.TextIOWrapper(self, *arguments, **keywords)

        def detach(self) -> object:
            return Stream(self._name, is_text=False)

        def write(self, text: Any) -> int:
            if self._is_text != isinstance(text, str):
                raise TypeError(
                    f"write() argument must be {'str' if self._is_text else 'bytes'}, not {type(text).__name__}"
                )
            if OUTPUT_COUNTS and text and (real := getattr(sys, self._name)):
                real.write(text if self._is_text else bytes(text).decode(errors="replace"))
            return len(text if self._is_text else memoryview(text))

        def writelines(self, lines: Iterable[Any]) -> None:
            for line in lines:
                self.write(line)

        def flush(self, *arguments: object, **keywords: object) -> None:
            pass

        def __getattr__(self, name: str) -> object:
            doubt(f"it uses `sys.{self._name}.{name}`, whose state we cannot see")
            return getattr(getattr(sys, self._name), name)

        readline = readlines = read
        reconfigure = isatty = flush
        buffer = property(detach)

    return Stream


@cache
def _generator_class(doubt: Doubt) -> Any:
    import random

    class Generator(random.Random):
        """The module's own generator is seeded from entropy too, but that only matters if it is used unseeded."""

        from_entropy = False

        def unseeded(self) -> "Generator":
            self.from_entropy = True
            return self

        def seed(self, a: Any = None, version: int = 2) -> None:
            if a is None or (isinstance(a, str) and " at 0x" in a):
                a = None
                doubt(ENTROPY)
            self.from_entropy = False
            super().seed(0 if a is None else a, version)

        def random(self) -> float:
            self._use()
            return super().random()

        def getrandbits(self, k: int) -> int:
            self._use()
            return super().getrandbits(k)

        def getstate(self) -> tuple[Any, ...]:
            self._use()
            return super().getstate()

        def __reduce__(self) -> tuple[Any, ...]:
            return type(self), (0,), self.getstate()

        def _use(self) -> None:
            if self.from_entropy:
                doubt(ENTROPY)

    _watch(Generator)
    return Generator


@cache
def _system_generator_class(doubt: Doubt) -> Any:
    class SystemGenerator(_generator_class(doubt)):  # type: ignore[misc]
        def seed(self, *ignored: object) -> None:
            super().seed(0)
            self.unseeded()

    _watch(SystemGenerator)
    return SystemGenerator
