"""Runs a compiler or linker, and tells its complaints about a file from trouble with the machine."""

import re
import subprocess
from pathlib import Path

from game.errors import Undecided
from game.shortage import shortage
from semantics.cpp.toolchain.gxx import environment

_MACHINE_TROUBLE = re.compile(
    r"^(?!\s).*(No space left on device|File too large|File size limit exceeded|Disk quota exceeded|out of memory"
    r"|memory exhausted|Cannot allocate memory|signal terminated program|terminated with signal|cannot execute"
    r"|Too many open files|Resource temporarily unavailable|internal compiler error|error while loading shared)",
    re.MULTILINE,
)


class Rejected(Exception):
    def __init__(self, message: str, by: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.by = by
        """The compiler, if it is not the usual one."""


def run_tool(folder: Path, *command: str) -> str:
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment(folder),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if not done.returncode:
        return done.stdout
    if (found := _MACHINE_TROUBLE.search(done.stderr)) or done.returncode < 0:
        cause = found[1] if found else "it was killed"
        raise Undecided(f"{Path(command[0]).name} could not work on this machine: {shortage() or cause}")
    raise Rejected(done.stderr)
