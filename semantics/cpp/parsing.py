"""From a source to its tree, in a child process, since a compiler can crash or run for ever."""

import pickle
import resource
import shlex
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.advice import NextStep
from game.errors import Undecided
from game.shortage import shortage
from semantics.cpp.preprocessing import Expanded, expand, require_same_headers
from semantics.cpp.toolchain.cache import cached, depend_on
from semantics.cpp.toolchain.gxx import compiler, environment, fingerprint, lay_out, starts_with_the_library
from semantics.cpp.tree import Program
from semantics.refusal import OutsideSubset
from semantics.source import Source

_ENTRY = "import sys; sys.path.insert(0, sys.argv[1]); from semantics.cpp.parsing import serve; serve()"
_TREE, _LIBRARY = "tree.pickle", "library.pch"
_DEEPEST = 20_000
_LIMITS = {resource.RLIMIT_AS: 3 << 30, resource.RLIMIT_CPU: 60}


def parse(source: Source) -> Program:
    entry = cached(_tools(source), partial(_read, source))
    answer: Program | Undecided = pickle.loads((entry / _TREE).read_bytes())
    if isinstance(answer, Undecided):
        raise answer
    return answer


def _tools(source: Source | None = None) -> list[bytes]:
    steps = repr(list(NextStep)).encode()  # A refusal is kept with its step.
    return [*fingerprint(Path(__file__).parent, source), *fingerprint(Path(__file__).with_name("reader")), steps]


def _read(source: Source, entry: Path) -> None:
    command = [sys.executable, "-P", "-c", _ENTRY, str(Path(__file__).parents[2]), *source.macros]
    with tempfile.TemporaryDirectory(dir=entry.parent) as folder:
        lay_out(source.data, Path(folder))
        settings = environment(Path(folder)) | {"CXX": shlex.join(compiler().command)}
        done = subprocess.run(command, cwd=folder, env=settings, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        if lack := shortage():
            raise Undecided(lack, NextStep.LIFT_LIMIT)
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Undecided(cause or "libclang was killed as it read the file")
    reply: tuple[bytes, set[str]] | Undecided = pickle.loads(done.stdout)
    if isinstance(reply, Undecided):
        raise reply
    tree, headers = reply
    (entry / _TREE).write_bytes(tree)
    depend_on(entry, headers)


def serve() -> None:
    sys.setrecursionlimit(_DEEPEST)
    for kind, most in _LIMITS.items():
        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(kind, (most, most))
    sys.stdout.buffer.write(pickle.dumps(_reply(Path.cwd(), sys.argv[2:])))


def _reply(folder: Path, macros: list[str]) -> tuple[bytes, set[str]] | Undecided:
    """The answer to keep, with the files that it depends on. Or else trouble that may be the machine's."""
    try:
        expanded = expand(folder, macros)
    except Undecided as trouble:
        return trouble
    answer: Program | Undecided
    try:
        answer = _program_in(folder, expanded)
    except ModuleNotFoundError as error:
        return Undecided(f"reading C++ needs `{error.name}`, which is not installed", NextStep.REINSTALL)
    except Undecided as refusal:
        kind = OutsideSubset if isinstance(refusal, OutsideSubset) else Undecided
        answer = kind(str(refusal), refusal.next_step)
    return pickle.dumps(answer), expanded.files


def _program_in(folder: Path, expanded: Expanded) -> Program:
    from semantics.cpp.reader.program import read_program
    from semantics.cpp.reader.units import ClangObjects, require_readable_headers

    require_same_headers(folder, expanded)
    try:
        return read_program(expanded.own, expanded.folders, _library(expanded))
    except ClangObjects:
        require_readable_headers(expanded.includes, expanded.folders)
        raise


def _library(expanded: Expanded) -> Path | None:
    from semantics.cpp.reader.units import precompile

    def make(entry: Path) -> None:
        precompile(expanded.folders, entry / _LIBRARY)
        depend_on(entry, expanded.files)

    if starts_with_the_library(expanded.own):
        with suppress(Undecided):  # It only saves time.
            inputs = [_LIBRARY.encode(), *_tools(), repr(expanded.folders).encode()]
            return cached(inputs, make) / _LIBRARY
    return None
