"""How a solution is given to g++: as a judge on x86 would give it, whatever machine this is."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from codecs import BOM_UTF8
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.advice import NextStep
from game.errors import InputError, Undecided
from semantics.source import Source

SOURCE_FILE = "solution.cpp"
HEADER = Path(__file__).with_name("tiling.h")
IS_X86 = platform.machine() == "x86_64"
JUDGES_RELEASE = 13
ONE_THAT_WORKS = "set CXX to a g++ from 12 to 16"
INCLUDES_THE_LIBRARY = b"#include <bits/stdc++.h>\n"

_COMMENT = rb"//[^\r\n\\]*+(?=[\r\n])|/\*(?>[^\\]*?\*/)"
_INCLUDE = rb'#include ?(<[\w.]+>|"tiling\.h")(?=[ \t]*(//|[\r\n]))'
_LIBRARY_FIRST = re.compile(rb'(\s|%b|%b)*+#include ?[<"]bits/stdc\+\+\.h[>"]' % (_COMMENT, _INCLUDE))
_STANDARD = "-std=gnu++20"
_AS_AT_THE_JUDGE = "-fsigned-char", f"-isystem{HEADER.with_name('judge')}"
_FLAGS = _STANDARD, "-O2", "-pipe", "-fPIE", *_AS_AT_THE_JUDGE
_SEARCH_PATHS = "CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH"
_X86_ONLY = {
    rb"(?m)^[ \t]*#[ \t]*pragma[ \t]+GCC[ \t]+target[ \t(]*(\"[\w,.=+ -]*\"[ \t,]*)+\)?": b"",
    rb"(?m)^[ \t]*#[ \t]*include[ \t]*[<\"](x86|imm|[xeptsnw]mm)intrin\.h[>\"]": b"#include <stdlib.h>",
    rb"(__attribute__ *\(\( *|gnu::)target *\( *\"[^)\n]*\)": rb"\1unused",
}


class Compiler(NamedTuple):
    command: tuple[str, ...]
    macros: dict[str, str]
    """Those that it defines with its library. They tell one release, target and C library from another."""

    def compile(self, macros: Sequence[str] = ()) -> tuple[str, ...]:
        # Since g++ 15, a mistake in a template that is never used is an error.
        lenience = ["-Wno-template-body"] * (self.release >= 15)
        return *self.command, *_FLAGS, *lenience, *(f"-D{each}" for each in macros)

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

    def provides(self, header: str) -> bool:
        """Whether it lies in a folder where the compiler looks by itself."""
        return os.path.isabs(header) and os.path.normpath(header).startswith(
            _folders(self.compile(), repr(_search_paths()))
        )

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
    return examined((os.path.abspath(path), *options))


@cache
def examined(command: tuple[str, ...]) -> Compiler:
    question = [*command, _STANDARD, "-dM", "-E", "-xc++", "-"]
    done = subprocess.run(question, input="#include <version>\n", capture_output=True, text=True, errors="replace")
    macros = dict(sorted(re.findall(r"^#define (\w+) (.*)", done.stdout, re.MULTILINE)))
    if "__clang__" in macros:
        raise Undecided(
            f"{command[0]} is clang, and C++ is proved as g++ builds it: {ONE_THAT_WORKS}", NextStep.SET_CXX
        )
    if done.returncode or not macros.keys() >= {"__GNUC__", "__GLIBCXX__"}:
        complaint = " ".join(done.stderr.splitlines()[:1]) or "it is no g++"
        raise Undecided(f"{command[0]} cannot compile C++20 ({complaint}): {ONE_THAT_WORKS}", NextStep.SET_CXX)
    return Compiler(command, macros)


@cache
def _folders(command: tuple[str, ...], search_paths: str) -> tuple[str, ...]:
    question = [*command, "-E", "-v", "-xc++", os.devnull]
    said = subprocess.run(question, env=environment(Path.cwd()), capture_output=True).stderr
    folders = search_folders(os.fsdecode(said))
    return tuple(os.path.join(way(each), "") for each in folders for way in (os.path.normpath, os.path.realpath))


def dependencies_in(rule: Path) -> list[str]:
    """The files that g++ has read, as it lists them for make."""
    words = re.findall(r"(?:\\[ #]|\S)+", os.fsdecode(rule.read_bytes()).partition(": ")[2].replace("\\\n", " "))
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]


def search_folders(verbose_output: str) -> list[str]:
    found = re.search(r"<\.\.\.> search starts here:\n(.*)\nEnd of search", verbose_output, re.DOTALL)
    return [each.strip() for each in found[1].splitlines()] if found else []


def fingerprint(user: Path, source: Source | None = None) -> list[bytes]:
    """All that the work of this package depends on, but for the headers that it reads."""
    # A new file in one of these folders may hide a header.
    folders = [each for paths in _search_paths().values() for each in paths.split(os.pathsep)]
    changes = [os.stat(each).st_mtime_ns for each in folders if os.path.isdir(each)]
    setting = compiler().compile(source.macros if source else ()), compiler().macros, _search_paths(), changes
    return [repr(setting).encode(), source.data if source else b"", *_files_of(user)]


def _search_paths() -> dict[str, str]:
    """The compiler works in a folder of ours, where a relative one would mean something else."""
    given = {name: os.environ[name].split(os.pathsep) for name in _SEARCH_PATHS if os.environ.get(name)}
    return {name: os.pathsep.join(os.path.abspath(each) for each in paths if each) for name, paths in given.items()}


@cache
def _files_of(user: Path) -> list[bytes]:
    ours = sorted([*user.iterdir(), *HEADER.parent.iterdir(), *HEADER.with_name("judge").rglob("*")])
    return [path.read_bytes() for path in ours if path.is_file()]


def starts_with_the_library(text: bytes) -> bool:
    """Only then does it mean the same to have read `<bits/stdc++.h>` beforehand."""
    return bool(_LIBRARY_FIRST.match(text.removeprefix(BOM_UTF8)))


def lay_out(text: bytes, folder: Path) -> None:
    text = text.removeprefix(BOM_UTF8)
    for pattern, replacement in () if IS_X86 else _X86_ONLY.items():
        text = re.sub(pattern, replacement, text)
    (folder / SOURCE_FILE).write_bytes(text)
    shutil.copy(HEADER, folder)


def environment(folder: Path) -> dict[str, str]:
    return os.environ | _search_paths() | {"LC_ALL": "C", "TMPDIR": str(folder)}
