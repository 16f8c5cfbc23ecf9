"""Expands a file's macros with the g++ that builds it, so that clang cannot take another branch of an `#if`."""

import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.advice import NextStep
from game.errors import Undecided
from semantics.cpp.toolchain.gxx import SOURCE_FILE, compiler, dependencies_in, environment, search_folders
from semantics.cpp.words import is_harmless_optimisation

_MARKER = re.compile(rb'\n# (\d+) ".*"((?: \d)*)(?=\n)')
_INCLUDE = re.compile(rb'#include [<"]([\w+-]+/)*[\w.+-]+[>"]')
_HARMLESS_PRAGMA = re.compile(
    rb"#pragma (GCC (target|diagnostic|unroll|(push|pop)_options)|comment|once|(end)?region|warning)\b.*"
)


class Expanded(NamedTuple):
    own: bytes
    """Line for line, with its `#include`s."""
    headers: list[bytes]
    """The words of all that those bring in."""
    folders: list[str]
    """Where g++ looks for them."""
    files: set[str]

    @property
    def includes(self) -> bytes:
        return b"".join(line + b"\n" for line in self.own.split(b"\n") if _INCLUDE.fullmatch(line))


def expand(folder: Path, macros: Sequence[str] = (), name: str = SOURCE_FILE) -> Expanded:
    command = [*compiler().compile(macros), "-E", "-MD", "-MF", "read.d", "-Werror=date-time", "-dI", "-v", "-I.", name]
    done = subprocess.run(command, cwd=folder, env=environment(folder), stdin=subprocess.DEVNULL, capture_output=True)
    folders = search_folders(os.fsdecode(done.stderr))
    if b"[-Werror=date-time]" in done.stderr:
        raise Undecided(
            "using the time at which it is built is outside the translatable subset", NextStep.KEEP_TO_SUBSET
        )
    if done.returncode or not folders:
        raise Undecided("g++ cannot preprocess it")
    lines, headers, depth = defaultdict[int, bytes](bytes), list[bytes](), 0
    _, *parts = _MARKER.split(b"\n" + done.stdout)
    for first, flags, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        depth += (b"1" in flags) - (b"2" in flags)
        if depth:
            headers += text.split()
            continue
        for number, line in enumerate(text.split(b"\n")[1:], int(first)):
            if line.strip() and not _is_harmless_pragma(line):
                if number < max(lines, default=0) or number > 1 << 20:
                    raise Undecided("`#line` is outside the translatable subset", NextStep.KEEP_TO_SUBSET)
                if line.startswith(b"#") and not _INCLUDE.fullmatch(line):
                    raise Undecided(
                        f"line {number}: this directive is outside the translatable subset", NextStep.KEEP_TO_SUBSET
                    )
                lines[number] += line + b" "
    own = b"\n".join(lines[number].rstrip() for number in range(1, max(lines, default=0) + 1))
    return Expanded(own, headers, folders, set(dependencies_in(folder / "read.d")))


def _is_harmless_pragma(line: bytes) -> bool:
    start, _, options = line.decode("latin-1").partition("#pragma GCC optimize")
    return bool(_HARMLESS_PRAGMA.fullmatch(line)) or (not start and is_harmless_optimisation(options))


def require_same_headers(folder: Path, expanded: Expanded) -> None:
    """Clang gets them without the file's macros, so those must not have changed them."""
    (folder / "includes.cpp").write_bytes(expanded.includes)
    if expand(folder, name="includes.cpp").headers != expanded.headers:
        raise Undecided("a macro that changes a header is outside the translatable subset", NextStep.KEEP_TO_SUBSET)
