"""Keeps `<bits/stdc++.h>` precompiled, since reading it takes three quarters of the time of a build.

g++ itself checks that the copy fits the flags and macros of a build, and otherwise reads the header as usual.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.errors import Undecided
from hosts.cpp.tools import Rejected, run_tool
from semantics.cpp.toolchain.cache import cached, depend_on
from semantics.cpp.toolchain.gxx import HEADER, INCLUDES_THE_LIBRARY, compiler, dependencies_in, fingerprint

NAME = "library.h"


def library_flags(flags: Sequence[str]) -> list[str]:
    """It takes as long as three builds to make, so a cache that is used only once gets none."""

    def make(folder: Path) -> None:
        (folder / NAME).write_bytes(INCLUDES_THE_LIBRARY)
        run_tool(folder, *compiler().compile(), *flags, "-MD", "-MF", "read.d", "-xc++-header", NAME)
        depend_on(folder, dependencies_in(folder / "read.d"))

    inputs, first_use = [*fingerprint(HEADER.parent), repr(flags).encode()], list[Path]()
    cached([*inputs, b"wanted"], first_use.append)
    with suppress(Undecided, Rejected):  # It only saves time.
        return [] if first_use else ["-include", str(cached(inputs, make) / NAME), "-fpch-deps"]
    return []
