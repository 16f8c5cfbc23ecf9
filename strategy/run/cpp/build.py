"""Compiles a solution as the contest does, and links it to one of our hosts."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError, Undecided
from strategy.run.cpp import purity
from strategy.source import Source
from strategy.toolchain.cache import cached
from strategy.toolchain.gxx import (
    HEADER,
    IS_X86,
    JUDGES_RELEASE,
    SOURCE_FILE,
    compiler,
    environment,
    fingerprint,
    lay_out,
)

_HERE = Path(__file__).parent
_LIKE_X86 = () if IS_X86 else ("-fsanitize=integer-divide-by-zero",)
"""There, dividing by zero crashes."""
_INTRINSIC = re.compile(r"error: .*\b(_mm\w+|__m\d+\w*|__builtin_ia32\w+|__?(rdtsc|pext|pdep|tzcnt|lzcnt|popcnt)\w*)")
_MACHINE_TROUBLE = re.compile(
    r"^(?!\s).*(No space left on device|File too large|File size limit exceeded|Disk quota exceeded|out of memory"
    r"|memory exhausted|Cannot allocate memory|signal terminated program|terminated with signal|cannot execute"
    r"|Too many open files|Resource temporarily unavailable|internal compiler error)",
    re.MULTILINE,
)
_FUNCTIONS = {
    "_Z4initii": "void init(int N, int M)",
    "_Z13receive_blockiiii": "std::pair<int, int> receive_block(int TL, int TR, int BL, int BR)",
}
_WRAPPED = """__assert_fail clock_gettime gettimeofday time clock getpid _ZNSt13random_device9_M_getvalEv signal
sigaction""".split()
_NEW_HEADERS = "format", "stdfloat"
_MESSAGE_LINES = 40


class Recipe(NamedTuple):
    host: str
    link: tuple[str, ...]
    checks: tuple[str, ...] = ("-fsanitize-undefined-trap-on-error",)
    """Further flags for the solution's compilation."""
    is_tiling: bool = True
    """If not, the host has the contest's two functions, and the solution may have a `main` that is never called."""


class Build(NamedTuple):
    executable: Path
    doubt: str | None


class _Rejected(Exception):
    """By a tool, with this message."""


def build(source: Source, recipe: Recipe) -> Build:
    inputs = [*fingerprint(_HERE), source.data, repr((recipe.checks, recipe.is_tiling)).encode()]
    try:
        host = cached([*fingerprint(_HERE), recipe.host.encode()], lambda folder: _compile_host(recipe, folder))
        compiled = cached(inputs, lambda folder: _compile(source, recipe, folder))
        objects = [host / "host.o", compiled / "solution.o"]
        linked = cached([*inputs, repr(recipe).encode()], lambda folder: _link(objects, recipe, folder))
    except _Rejected as rejection:
        raise _explained(source.name, str(rejection)) from None
    return Build(linked / "solution", (compiled / "doubt").read_text() or None)


def _compile_host(recipe: Recipe, folder: Path) -> None:
    _run(folder, *compiler().compile, f"-I{HEADER.parent}", "-c", str(_HERE / recipe.host), "-o", "host.o")


def _compile(source: Source, recipe: Recipe, folder: Path) -> None:
    lay_out(source.data, folder)
    _run(folder, *compiler().compile, *_LIKE_X86, *recipe.checks, "-I.", "-MMD", "-c", SOURCE_FILE)

    # A header from elsewhere would be part of the proof but not of the hash.
    included = {name.removeprefix("./") for name in (folder / "solution.d").read_text().split()}
    if others := included - {"solution.o:", SOURCE_FILE, "tiling.h", "\\"}:
        raise _not_self_contained(source.name, min(others))
    kinds = dict(
        line.split()[:2] for line in _run(folder, compiler().companion("nm"), "-gP", "solution.o").splitlines()
    )
    if recipe.is_tiling and kinds.get("main") == "T":
        raise InputError(f"{source.name} defines `main`, as the grader does: remove it, or put it in `#ifndef EVAL`")
    for symbol, declaration in _FUNCTIONS.items():
        if recipe.is_tiling and kinds.get(symbol, "U") == "U":
            raise InputError(f"{source.name} does not define `{declaration}`")
    # A global called `read` would otherwise take the place of the C library's function.
    hidden = [f"-L{name}" for name, kind in kinds.items() if kind in "BDR" and not name.startswith("_Z")]
    hidden += [] if recipe.is_tiling else [f"-L{name}" for name in ("main", *_FUNCTIONS)]
    _run(folder, compiler().companion("objcopy"), *hidden, "solution.o")
    undefined = [name for name, kind in kinds.items() if kind in "Uwv"]
    disassembly = _run(folder, compiler().companion("objdump"), "-d", "--no-show-raw-insn", "solution.o")
    (folder / "doubt").write_text(purity.doubt(source.data, undefined, disassembly) or "")


def _link(objects: list[Path], recipe: Recipe, folder: Path) -> None:
    wraps = [f"-Wl,--wrap={name}" for name in _WRAPPED]
    try:
        _run(folder, *compiler().command, *map(str, objects), *recipe.link, *wraps, "-o", "solution")
    except _Rejected as rejection:
        raise _Rejected(str(rejection).replace(f"{objects[0].parents[2]}/", "")) from None


def _run(folder: Path, *command: str) -> str:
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
        raise Undecided(
            f"{Path(command[0]).name} could not work on this machine: {found[1] if found else 'it was killed'}"
        )
    raise _Rejected(done.stderr)


def _not_self_contained(name: str, header: str) -> InputError:
    return InputError(f"{name} includes {header}, but a solution must be one self-contained file")


def _explained(name: str, message: str) -> InputError | Undecided:
    is_old = compiler().release < JUDGES_RELEASE
    if missing := re.search(r"fatal error: (.*): No such file or directory", message):
        if is_old and missing[1] in _NEW_HEADERS:
            return Undecided(
                f"g++ {compiler().version} has no <{missing[1]}>: set CXX to g++ {JUDGES_RELEASE} or later"
            )
        return _not_self_contained(name, missing[1])
    if not IS_X86 and (intrinsic := _INTRINSIC.search(message)):
        return Undecided(f"it uses `{intrinsic[1]}`, which needs an x86 machine")
    if missing := re.search(r"undefined reference to `(.*)'", message):
        return InputError(f"{name} uses `{missing[1]}`, but does not define it")
    shown = "\n".join(message.splitlines()[:_MESSAGE_LINES]).replace(f"{SOURCE_FILE}:", f"{name}:")
    remark = f" with g++ {compiler().version}, which is older than the IOI's g++ {JUDGES_RELEASE}" * is_old
    return InputError(f"{name} does not build{remark}:\n{shown}")
