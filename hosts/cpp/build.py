"""Compiles a solution as the contest does, and links it to one of our hosts."""

import re
from pathlib import Path
from typing import NamedTuple

from game.advice import NextStep
from game.errors import InputError, Undecided
from hosts.cpp import judge, purity
from hosts.cpp.precompiled import NAME, library_flags
from hosts.cpp.tools import Rejected, run_tool
from semantics.cpp.toolchain.cache import cached, depend_on
from semantics.cpp.toolchain.gxx import (
    HEADER,
    IS_X86,
    JUDGES_RELEASE,
    SOURCE_FILE,
    compiler,
    dependencies_in,
    fingerprint,
    lay_out,
    starts_with_the_library,
)
from semantics.source import Source

_HERE = Path(__file__).parent
_LIKE_X86 = () if IS_X86 else ("-fsanitize=integer-divide-by-zero",)
"""There, dividing by zero crashes."""
_INTRINSIC = re.compile(r"error: .*\b(_mm\w+|__m\d+\w*|__builtin_ia32\w+|__?(rdtsc|pext|pdep|tzcnt|lzcnt|popcnt)\w*)")
_FUNCTIONS = {
    "_Z4initii": "void init(int N, int M)",
    "_Z13receive_blockiiii": "std::pair<int, int> receive_block(int TL, int TR, int BL, int BR)",
}
_WRAPPED = """__assert_fail clock_gettime gettimeofday time clock getpid _ZNSt13random_device9_M_getvalEv signal
sigaction""".split()
_NEW_HEADERS = "format", "stdfloat"
_MESSAGE_LINES = 40
_NO_CHECKS = ("-fsanitize-undefined-trap-on-error",)
QUICKLY = *_NO_CHECKS, "-O0", "-w"
_USUAL_CHECKS = _NO_CHECKS, QUICKLY
"""Every proof needs these two builds. A precompiled header for each of the others would not be worth its 150 MB."""


class Recipe(NamedTuple):
    host: str
    link: tuple[str, ...]
    checks: tuple[str, ...] = _NO_CHECKS
    """Further flags for the solution's compilation."""
    is_tiling: bool = True
    """If not, the host has the contest's two functions, and the solution may have a `main` that is never called."""


class Build(NamedTuple):
    executable: Path
    doubt: str | None
    caveat: str | None
    """Why the judge might not build it."""


def build(source: Source, recipe: Recipe) -> Build:
    inputs = [*fingerprint(_HERE, source), repr((recipe.checks, recipe.is_tiling)).encode()]
    try:
        host = cached([*fingerprint(_HERE), recipe.host.encode()], lambda folder: _compile_host(recipe, folder))
        compiled = cached(inputs, lambda folder: _compile(source, recipe, folder))
        objects = [host / "host.o", compiled / "solution.o"]
        parts = [*fingerprint(_HERE), repr(recipe).encode(), *(each.read_bytes() for each in objects)]
        linked = cached(parts, lambda folder: _link(objects, recipe, folder))
        caveat = judge.caveat(source) if recipe.is_tiling else None
    except Rejected as rejection:
        raise _explained(source, rejection) from None
    return Build(linked / "solution", (compiled / "doubt").read_text() or None, caveat)


def _compile_host(recipe: Recipe, folder: Path) -> None:
    run_tool(folder, *compiler().compile(), f"-I{HEADER.parent}", "-MD", "-c", str(_HERE / recipe.host), "-o", "host.o")
    depend_on(folder, dependencies_in(folder / "host.d"))


def _compile(source: Source, recipe: Recipe, folder: Path) -> None:
    lay_out(source.data, folder)
    flags = *_LIKE_X86, *recipe.checks
    kept = library_flags(flags) if recipe.checks in _USUAL_CHECKS and starts_with_the_library(source.data) else []
    command = *compiler().compile(source.macros), *flags, "-I.", "-MD", "-c", SOURCE_FILE
    try:
        run_tool(folder, *command, *kept)
    except Rejected:
        if not kept:
            raise
        # The header may have no guard, or another run may have removed the copy.
        run_tool(folder, *command)
        kept = []
    headers = set(dependencies_in(folder / "solution.d")) - {*kept, NAME * bool(kept)}
    depend_on(folder, headers)

    # A header from elsewhere would be part of the proof but not of the hash.
    if others := {each for each in headers if not compiler().provides(each)} - {SOURCE_FILE, HEADER.name}:
        raise _not_self_contained(source.name, min(others))
    symbols = run_tool(folder, compiler().companion("nm"), "-gP", "solution.o")
    kinds = dict(line.split()[:2] for line in symbols.splitlines())
    if recipe.is_tiling and kinds.get("main") == "T":
        advice = f"remove it, or put it in `#ifndef EVAL`. {source.macro_hint or ''}".rstrip(". ")
        raise InputError(f"{source.name} defines `main`, as the grader does: {advice}")
    for symbol, declaration in _FUNCTIONS.items():
        if recipe.is_tiling and kinds.get(symbol, "U") == "U":
            raise InputError(f"{source.name} does not define `{declaration}`")
    variables = [name for name, kind in kinds.items() if kind in "BDR" and not name.startswith("_Z")]
    if recipe.is_tiling and recipe.checks == _NO_CHECKS:
        judge.require_links(folder, variables)
    # A global called `read` would otherwise take the place of the function that our host calls.
    hidden = [f"-L{name}" for name in variables]
    hidden += [] if recipe.is_tiling else [f"-L{name}" for name in ("main", *_FUNCTIONS)]
    run_tool(folder, compiler().companion("objcopy"), *hidden, "solution.o")
    undefined = [name for name, kind in kinds.items() if kind in "Uwv"]
    disassembly = run_tool(folder, compiler().companion("objdump"), "-d", "--no-show-raw-insn", "solution.o")
    (folder / "doubt").write_text(purity.doubt(source.data, undefined, disassembly) or "")


def _link(objects: list[Path], recipe: Recipe, folder: Path) -> None:
    wraps = [f"-Wl,--wrap={name}" for name in _WRAPPED]
    try:
        run_tool(folder, *compiler().command, *map(str, objects), *recipe.link, *wraps, "-o", "solution")
    except Rejected as rejection:
        raise Rejected(rejection.message.replace(f"{objects[0].parents[2]}/", "")) from None


def _not_self_contained(name: str, header: str) -> InputError:
    return InputError(f"{name} includes {header}, but a solution must be one self-contained file")


def _explained(source: Source, rejection: Rejected) -> InputError | Undecided:
    name, message, is_old = source.name, rejection.message, compiler().release < JUDGES_RELEASE
    if missing := re.search(r"fatal error: (.*): No such file or directory", message):
        if is_old and missing[1] in _NEW_HEADERS:
            return Undecided(
                f"g++ {compiler().version} has no <{missing[1]}>: set CXX to g++ {JUDGES_RELEASE} or later",
                NextStep.SET_CXX,
            )
        return _not_self_contained(name, missing[1])
    if not (IS_X86 or rejection.by) and (intrinsic := _INTRINSIC.search(message)):
        return Undecided(f"it uses `{intrinsic[1]}`, which needs an x86 machine", NextStep.USE_X86)
    if missing := re.search(r"undefined reference to `(.*)'", message):
        return InputError(f"{name} uses `{missing[1]}`, but does not define it")
    if clash := re.search(r"multiple definition of `(.*?)'", message):
        return InputError(f"{name} does not link at the judge, whose C library has its own `{clash[1]}`: rename yours")
    lines = message.splitlines()
    first = next((k for k, line in enumerate(lines) if "error" in line), 0) if rejection.by else 0
    shown = "\n".join(lines[first:][:_MESSAGE_LINES]).replace(f"{SOURCE_FILE}:", f"{name}:")
    remark = f" with g++ {compiler().version}, which is older than the IOI's g++ {JUDGES_RELEASE}" * is_old
    remark = f" with {rejection.by}, as at the judge" if rejection.by else remark
    return InputError("\n".join(filter(None, [f"{name} does not build{remark}:", shown, source.macro_hint])))
