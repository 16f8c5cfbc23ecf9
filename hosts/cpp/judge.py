"""Whether the judge would build a file that we can. It is on x86, and links with nothing hidden."""

import ctypes
import re
import shutil
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from game.errors import Undecided
from hosts.cpp.tools import Rejected, run_tool
from semantics.cpp.toolchain.cache import cached, depend_on
from semantics.cpp.toolchain.gxx import (
    HEADER,
    IS_X86,
    JUDGES_RELEASE,
    SOURCE_FILE,
    Compiler,
    compiler,
    dependencies_in,
    examined,
    fingerprint,
)
from semantics.source import Source

_HERE = Path(__file__).parent
_TARGET = re.compile(rb'\bGCC\s+target\b|\btarget(__)?\s*\(\s*"')
_CROSS_COMPILERS = [f"x86_64-linux-gnu-g++{ending}" for ending in ("-13", "-14", "-15", "-16", "")]


def caveat(source: Source) -> str | None:
    """Why the judge might not build it, if we cannot tell. Raises `Rejected` if it surely would not."""
    if not _TARGET.search(source.data):
        return None
    if not (x86 := _like_the_judges()):
        return (
            f"it names an x86 target, which g++ {JUDGES_RELEASE} often rejects before `<bits/stdc++.h>`, and there is "
            f"no x86 g++ {JUDGES_RELEASE} or later here to try that"
        )

    def compile_unchanged(folder: Path) -> None:
        (folder / SOURCE_FILE).write_bytes(source.data)
        run_tool(
            folder, *x86.compile(source.macros), f"-I{HEADER.parent}", "-MD", "-S", SOURCE_FILE, "-o", "solution.s"
        )
        depend_on(folder, dependencies_in(folder / "solution.d"))

    try:
        cached([*fingerprint(_HERE, source), repr(x86).encode()], compile_unchanged)
    except Rejected as rejection:
        raise Rejected(rejection.message, f"x86 g++ {x86.version}") from None
    return None


def _like_the_judges() -> Compiler | None:
    found = [compiler()] * IS_X86
    for path in filter(None, map(shutil.which, _CROSS_COMPILERS)):
        try:
            found.append(examined((path,)))
        except Undecided:
            continue
    return next((each for each in found if each.release >= JUDGES_RELEASE), None)


def require_links(folder: Path, names: Iterable[str]) -> None:
    """A global called `free` clashes with the C library's. Only such a name is worth the time of a link."""
    if any(name.startswith("_") or hasattr(_c_library(), name) for name in names):
        stub = cached([*fingerprint(_HERE), b"stub"], _compile_stub) / "stub.o"
        run_tool(folder, *compiler().command, str(stub), "solution.o", "-static", "-s", "-o", "linked")
        (folder / "linked").unlink()


@cache
def _c_library() -> ctypes.CDLL:
    """With what it needs, which is the rest of the C library."""
    return ctypes.CDLL("libm.so.6")


def _compile_stub(folder: Path) -> None:
    run_tool(folder, *compiler().compile(), f"-I{HEADER.parent}", "-c", str(_HERE / "stub.cpp"))
