"""Runs a compiler or linker, and tells its complaints about a file from trouble with the machine."""

import re
import subprocess
from pathlib import Path

from game.advice import NextStep
from game.errors import Undecided
from game.shortage import shortage
from semantics.cpp.toolchain.gxx import environment

_STEP_FOR_COMPLAINT = {
    "No space left on device": NextStep.FREE_DISK,
    "Disk quota exceeded": NextStep.FREE_DISK,
    "File too large": NextStep.LIFT_LIMIT,
    "File size limit exceeded": NextStep.LIFT_LIMIT,
    "Too many open files": NextStep.LIFT_LIMIT,
    "Resource temporarily unavailable": NextStep.LIFT_LIMIT,
    "out of memory": NextStep.FREE_MEMORY,
    "memory exhausted": NextStep.FREE_MEMORY,
    "Cannot allocate memory": NextStep.FREE_MEMORY,
    "signal terminated program": NextStep.SPARE_THE_COMPILER,
    "terminated with signal": NextStep.SPARE_THE_COMPILER,
    "cannot execute": NextStep.INSTALL_GXX,
    "internal compiler error": NextStep.INSTALL_GXX,
    "error while loading shared": NextStep.INSTALL_GXX,
}
"""The tools exit with the same status whatever went wrong, so only their words can tell."""
_MACHINE_TROUBLE = re.compile(rf"^(?!\s).*({'|'.join(_STEP_FOR_COMPLAINT)})", re.MULTILINE)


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
    found = _MACHINE_TROUBLE.search(done.stderr)
    if not found and done.returncode > 0:
        raise Rejected(done.stderr)
    cause, step = (found[1], _STEP_FOR_COMPLAINT[found[1]]) if found else ("it was killed", NextStep.SPARE_THE_COMPILER)
    if lack := shortage():
        cause, step = lack, NextStep.LIFT_LIMIT
    raise Undecided(f"{Path(command[0]).name} could not work on this machine: {cause}", step)
