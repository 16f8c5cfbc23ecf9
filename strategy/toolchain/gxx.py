"""How a solution is given to g++: as a judge on x86 would give it, whatever machine this is."""

import os
import platform
import re
import shutil
import subprocess
import sys
from codecs import BOM_UTF8
from functools import cache
from pathlib import Path

from game.errors import InputError

SOURCE_FILE = "solution.cpp"
HEADER = Path(__file__).with_name("tiling.h")
COMPILE = "g++", "-std=gnu++20", "-O2", "-pipe", "-fPIE", "-fsigned-char", "-DEVAL", "-DONLINE_JUDGE"
IS_X86 = platform.machine() == "x86_64"

_X86_ONLY = {
    rb"(?m)^[ \t]*#[ \t]*pragma[ \t]+GCC[ \t]+target.*": b"",
    rb"(?m)^[ \t]*#[ \t]*include[ \t]*[<\"](x86|imm|[xeptsnw]mm)intrin\.h[>\"]": b"#include <stdlib.h>",
    rb"(__attribute__ *\(\( *|gnu::)target *\( *\"[^)\n]*\)": rb"\1unused",
}


@cache
def fingerprint(user: Path) -> list[bytes]:
    """All but the solution that the work of this package depends on."""
    compiler = shutil.which("g++")
    if sys.platform != "linux" or not compiler:
        raise InputError("C++ solutions need Linux and g++")
    version = subprocess.run([compiler, "--version"], capture_output=True).stdout
    ours = sorted([*user.iterdir(), *HEADER.parent.iterdir()])
    return [os.fsencode(compiler), version, *(path.read_bytes() for path in ours if path.is_file())]


def lay_out(text: bytes, folder: Path) -> None:
    text = text.removeprefix(BOM_UTF8)
    for pattern, replacement in () if IS_X86 else _X86_ONLY.items():
        text = re.sub(pattern, replacement, text)
    (folder / SOURCE_FILE).write_bytes(text)
    shutil.copy(HEADER, folder)


def environment(folder: Path) -> dict[str, str]:
    return os.environ | {"LC_ALL": "C", "TMPDIR": str(folder)}
