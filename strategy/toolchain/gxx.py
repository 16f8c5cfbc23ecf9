"""How a solution is given to g++: as a judge on x86 would give it, whatever machine this is."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from codecs import BOM_UTF8
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError, Undecided

SOURCE_FILE = "solution.cpp"
HEADER = Path(__file__).with_name("tiling.h")
IS_X86 = platform.machine() == "x86_64"
JUDGES_RELEASE = 13
ONE_THAT_WORKS = "set CXX to a g++ from 12 to 16"

_STANDARD = "-std=gnu++20"
# Since g++ 15, a mistake in a template that is never used is an error.
_AS_AT_THE_JUDGE = "-fsigned-char", "-Wno-template-body", f"-isystem{HEADER.with_name('judge')}"
_FLAGS = _STANDARD, "-O2", "-pipe", "-fPIE", *_AS_AT_THE_JUDGE, "-DEVAL", "-DONLINE_JUDGE"
_X86_ONLY = {
    rb"(?m)^[ \t]*#[ \t]*pragma[ \t]+GCC[ \t]+target.*": b"",
    rb"(?m)^[ \t]*#[ \t]*include[ \t]*[<\"](x86|imm|[xeptsnw]mm)intrin\.h[>\"]": b"#include <stdlib.h>",
    rb"(__attribute__ *\(\( *|gnu::)target *\( *\"[^)\n]*\)": rb"\1unused",
}


class Compiler(NamedTuple):
    command: tuple[str, ...]
    macros: dict[str, str]
    """Those that it defines with its library. They tell one release, target and C library from another."""

    @property
    def compile(self) -> tuple[str, ...]:
        return *self.command, *_FLAGS

    @property
    def release(self) -> int:
        return int(self.macros["__GNUC__"])

    @property
    def version(self) -> str:
        return self._dotted("__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__")

    @property
    def description(self) -> str:
        """All that decides what a file means to it, in a word."""
        target = platform.machine().replace("_", "-")
        return f"{self.version}+glibc-{self._dotted('__GLIBC__', '__GLIBC_MINOR__')}+{target}"

    def companion(self, name: str) -> str:
        """Its own `nm` or `objcopy`, which need not be on the PATH."""
        return subprocess.run(
            [*self.command, f"-print-prog-name={name}"], capture_output=True, text=True
        ).stdout.strip()

    def _dotted(self, *names: str) -> str:
        return ".".join(self.macros.get(name, "0") for name in names)


def compiler() -> Compiler:
    """The one that `CXX` names, or else `g++`."""
    try:
        name, *options = shlex.split(os.environ.get("CXX", "")) or ["g++"]
    except ValueError as error:
        raise InputError(f"CXX is not a command: {error}") from None
    if sys.platform != "linux" or not (path := shutil.which(name)):
        missing = f", and there is no `{name}`: install g++, or {ONE_THAT_WORKS}" * (sys.platform == "linux")
        raise InputError(f"C++ solutions need Linux and g++{missing}")
    return _examined((os.path.abspath(path), *options))


@cache
def _examined(command: tuple[str, ...]) -> Compiler:
    question = [*command, _STANDARD, "-dM", "-E", "-xc++", "-"]
    done = subprocess.run(question, input="#include <version>\n", capture_output=True, text=True, errors="replace")
    macros = dict(re.findall(r"^#define (\w+) (.*)", done.stdout, re.MULTILINE))
    if "__clang__" in macros:
        raise Undecided(f"{command[0]} is clang, and C++ is proved as g++ builds it: {ONE_THAT_WORKS}")
    if done.returncode or not macros.keys() >= {"__GNUC__", "__GLIBCXX__"}:
        complaint = " ".join(done.stderr.splitlines()[:1]) or "it is no g++"
        raise Undecided(f"{command[0]} cannot compile C++20 ({complaint}): {ONE_THAT_WORKS}")
    return Compiler(command, macros)


def fingerprint(user: Path) -> list[bytes]:
    """All but the solution that the work of this package depends on."""
    return [repr((compiler().compile, sorted(compiler().macros.items()))).encode(), *_files_of(user)]


@cache
def _files_of(user: Path) -> list[bytes]:
    ours = sorted([*user.iterdir(), *HEADER.parent.iterdir(), *HEADER.with_name("judge").rglob("*")])
    return [path.read_bytes() for path in ours if path.is_file()]


def lay_out(text: bytes, folder: Path) -> None:
    text = text.removeprefix(BOM_UTF8)
    for pattern, replacement in () if IS_X86 else _X86_ONLY.items():
        text = re.sub(pattern, replacement, text)
    (folder / SOURCE_FILE).write_bytes(text)
    shutil.copy(HEADER, folder)


def environment(folder: Path) -> dict[str, str]:
    return os.environ | {"LC_ALL": "C", "TMPDIR": str(folder)}
