"""How to start the host of a C++ solution. No way of building is used until it has worked for a known good solution."""

import re
from contextlib import closing
from functools import cache

from game.advice import NextStep
from game.errors import InputError, Undecided
from game.tiling.rules import Finding
from hosts import mailbox
from hosts.cpp.build import QUICKLY, Build, Recipe, build
from hosts.host import Host, Launch
from hosts.setting import BARE, SANITIZED, UNOPTIMISED, Setting
from semantics.cpp.toolchain.cache import trouble
from semantics.cpp.toolchain.gxx import SOURCE_FILE, compiler
from semantics.source import Language, Source

_CHECKS = "-O1", "-g1", "-D_GLIBCXX_DEBUG", "-fsanitize=float-cast-overflow", "-fno-sanitize-recover=all"
_FIXED = (Recipe("shim.cpp", ("-static", "-s")),)
_QUICKLY_BUILT = (_FIXED[0]._replace(checks=QUICKLY),)
_BARE = (Recipe("plain.cpp", ("-static", "-s", "-pthread")),)
# These checks need no library, so they can guard every path of a search.
_TRAPS = "-fsanitize=undefined", "-fno-sanitize=vptr", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS"
_MOVED = (
    Recipe("shim.cpp", ("-static-pie", "-s"), _TRAPS),
    Recipe("shim.cpp", ("-static", "-s", "-Wl,-Ttext-segment=0x10510000"), _TRAPS),
)
# The address sanitizer reserves terabytes, which `ulimit -v` forbids.
_SANITIZED = tuple(
    Recipe("plain.cpp", (flag, "-no-pie", "-pthread"), (flag, *_CHECKS))
    for flag in ("-fsanitize=address,undefined", "-fsanitize=undefined")
)
_SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0:hard_rss_limit_mb=3000",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
_SANITIZER_SLOWDOWN = 10

_KNOWN_GOOD = Source(
    "that solution",
    b"""#include <cstdlib>
    #include "tiling.h"
    int* kept;
    void init(int N, int M) { *(kept = static_cast<int*>(malloc(sizeof(int)))) = N + M; }
    std::pair<int, int> receive_block(int, int, int, int) { return {++*kept, 0}; }""",
    Language.CPP,
)

_FINDING = re.compile(
    r"runtime error: (?P<undefined>.*)|Assertion '(?P<library>.*)' failed|ERROR: AddressSanitizer: "
    r"(?:attempting )?(?P<address>[\w-]+)|\nError: (?P<misuse>(?s:.*?))\.\n"
)


def cpp_launch(source: Source, setting: Setting) -> tuple[Launch, Build]:
    return _launch(source, setting, _working_recipe(setting))


def path_launch(source: Source, standard: str) -> Launch:
    recipe = _working_recipe(BARE)
    recipe = recipe._replace(host="path.cpp", checks=(*recipe.checks, f"-std={standard}"), is_tiling=False)
    return _launch(source, BARE, recipe)[0]


def has_address_sanitizer() -> bool:
    return _working_recipe(SANITIZED) is _SANITIZED[0]


def _launch(source: Source, setting: Setting, recipe: Recipe) -> tuple[Launch, Build]:
    executable, *_ = built = build(source, recipe)
    if setting.sanitized:
        return Launch([str(executable)], _SANITIZER_OPTIONS, b"", _SANITIZER_SLOWDOWN, _finding), built._replace(
            doubt=None
        )
    numbers = {"SHIFT": setting.shift, "HEAP_JUNK": setting.heap_junk, "STACK_JUNK": setting.stack_junk}
    environment = {name: str(number) for name, number in numbers.items()}
    return Launch(
        [str(executable)], environment, slowdown=_SANITIZER_SLOWDOWN if setting.shift or not setting.optimised else 1
    ), built


@cache
def _working_recipe(setting: Setting) -> Recipe:
    compiler()  # What is wrong with that needs no other words around it.
    by_setting = {SANITIZED: _SANITIZED, BARE: _BARE, UNOPTIMISED: _QUICKLY_BUILT}
    for recipe in by_setting.get(setting, _MOVED if setting.shift else _FIXED):
        try:
            _try_out(_launch(_KNOWN_GOOD, setting, recipe)[0])
            return recipe
        except (InputError, Undecided) as error:
            cause = " ".join(str(error).splitlines()[:2])
            step = error.next_step if isinstance(error, Undecided) else None
    what = "building with the sanitizers" if setting.sanitized else "building and running C++"
    raise Undecided(f"here, {what} fails on a known good solution: {cause}", step or NextStep.INSTALL_GXX)


def _try_out(launch: Launch) -> None:
    try:
        host = Host(launch)
    except PermissionError:
        raise trouble("programs may not be run from it") from None
    with closing(host):
        host.mailbox.header[mailbox.BOARD_N], host.mailbox.header[mailbox.BOARD_M] = 2, 3
        failure = host.ask(mailbox.INIT, 0, lambda seconds: None) or host.ask(mailbox.PLAY, 2, lambda seconds: None)
        if failure or list(host.mailbox.field(mailbox.ROW, 2)) != [6, 7]:
            raise Undecided(f"it {failure.what if failure else 'gave wrong answers'}")


def _finding(report: str) -> Finding | None:
    """What a sanitizer found, with the innermost line of the solution's own."""
    found = _FINDING.search(report)
    if not found:
        return None
    if found["library"]:
        what = f"the standard library's check `{found['library']}` fails"
    elif found["misuse"]:
        what = f"the standard library objects: {' '.join(found['misuse'].split())}"
    else:
        # Addresses differ from run to run.
        what = re.sub(r" ?0x[0-9a-f]+", "", found["undefined"] or found["address"].replace("-", " "))
        what = {"SEGV": "a bad address is used", "ABRT": "the program aborts"}.get(what, what)
    start = report.rfind("\n", 0, found.start()) + 1
    line = re.search(rf"\b{re.escape(SOURCE_FILE)}:(\d+)", report[start:])
    return Finding(what, int(line[1]) if line else None)
