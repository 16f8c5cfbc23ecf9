"""Compiles a solution as the contest does, links it to the shim, and caches the result."""

import fcntl
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError
from strategy.cpp import purity
from strategy.source import Source

_HERE = Path(__file__).parent
_COMPILE = "g++", "-std=gnu++20", "-O2", "-fPIE"
_IS_X86 = platform.machine() == "x86_64"
_LIKE_X86 = "-fsigned-char", "-fsanitize=integer-divide-by-zero", "-fsanitize-undefined-trap-on-error"
"""Solutions are written for x86, where `char` is signed and dividing by zero crashes."""
_X86_PRAGMA = re.compile(rb"^[ \t]*#[ \t]*pragma[ \t]+GCC[ \t]+target.*", re.MULTILINE)
_WRAPPED = (
    "__assert_fail",
    "clock_gettime",
    "gettimeofday",
    "time",
    "clock",
    "getpid",
    "_ZNSt13random_device9_M_getvalEv",
)
_KEPT_BUILDS = 200
_MESSAGE_LINES = 40


class Build(NamedTuple):
    executable: Path
    movable: Path
    """The same, but loaded at a new address each time."""
    doubt: str | None


def build(source: Source) -> Build:
    if sys.platform != "linux" or not shutil.which("g++"):
        raise InputError("C++ solutions need Linux and g++")
    ours = [path.read_bytes() for path in sorted(_HERE.iterdir()) if path.is_file()]
    toolkit = [_run(_HERE, "g++", "--version").encode(), *ours]

    def compile_shim(folder: Path) -> None:
        _run(folder, *_COMPILE, "-c", str(_HERE / "shim.cpp"))

    def compile_solution(folder: Path) -> None:
        (folder / "solution.cpp").write_bytes(source.data if _IS_X86 else _X86_PRAGMA.sub(b"", source.data))
        shutil.copy(_HERE / "tiling.h", folder)
        try:
            _run(folder, *_COMPILE, *(() if _IS_X86 else _LIKE_X86), "-I.", "-MMD", "-c", "solution.cpp")
            _link(folder, _cached(toolkit, compile_shim) / "shim.o")
        except InputError as error:
            raise InputError(
                f"{source.name} does not build:\n{error}".replace("solution.cpp:", f"{source.name}:")
            ) from None
        # A header from elsewhere would be part of the proof but not of the hash.
        included = {
            Path(name).name if name.startswith("./") else name for name in (folder / "solution.d").read_text().split()
        }
        if others := included - {"solution.o:", "solution.cpp", "tiling.h", "\\"}:
            raise InputError(f"{source.name} includes {min(others)}, but a solution must be self-contained")
        symbols = [line.split()[0] for line in _run(folder, "nm", "-uP", "solution.o").splitlines()]
        disassembly = _run(folder, "objdump", "-d", "--no-show-raw-insn", "solution.o")
        (folder / "doubt").write_text(purity.doubt(source.data, symbols, disassembly) or "")

    folder = _cached([*toolkit, source.data], compile_solution)
    return Build(folder / "static", folder / "static-pie", (folder / "doubt").read_text() or None)


def _link(folder: Path, shim: Path) -> None:
    # A global called `read` would otherwise take the place of the C library's function.
    defined = (line.split() for line in _run(folder, "nm", "-gP", "--defined-only", "solution.o").splitlines())
    hidden = [f"-L{name}" for name, kind, *_ in defined if kind in "BDR" and not name.startswith("_Z")]
    _run(folder, "objcopy", *hidden, "solution.o")
    wraps = [f"-Wl,--wrap={name}" for name in _WRAPPED]
    for kind in "static", "static-pie":
        _run(folder, "g++", f"-{kind}", "-s", "solution.o", str(shim), *wraps, "-o", kind)


def _run(folder: Path, *command: str) -> str:
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise InputError("\n".join(done.stderr.splitlines()[:_MESSAGE_LINES]))
    return done.stdout


def _cached(inputs: list[bytes], make: Callable[[Path], None]) -> Path:
    """A folder that `make` has filled. The lock lets engines that start together share one compilation."""
    root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "charos-verify"
    entry = root / hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in inputs)).hexdigest()
    try:
        entry.mkdir(parents=True, exist_ok=True)
        with open(entry / "lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            os.utime(entry)
            if not (entry / "built").exists():
                with tempfile.TemporaryDirectory(dir=entry) as scratch:
                    (made := Path(scratch, "made")).mkdir()
                    make(made)
                    made.rename(entry / "built")
                for old in sorted(root.iterdir(), key=os.path.getmtime)[:-_KEPT_BUILDS]:
                    shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise InputError(f"cannot build in {root} ({error.strerror}); set XDG_CACHE_HOME to another folder") from None
    return entry / "built"
