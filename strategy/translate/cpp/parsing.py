"""From a source to its tree, in a child process, since a compiler can crash or run for ever."""

import pickle
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.errors import Undecided
from strategy.toolchain.cache import cached
from strategy.toolchain.gxx import fingerprint, lay_out
from strategy.translate.cpp.preprocessing import CannotPreprocess, Expanded, expand, require_same_headers
from strategy.translate.cpp.tree import Program

_ENTRY = "import sys; sys.path.insert(0, sys.argv[1]); from strategy.translate.cpp.parsing import serve; serve()"
_TREE, _LIBRARY = "tree.pickle", "library.pch"
_DEEPEST = 20_000
_LIMITS = {resource.RLIMIT_AS: 3 << 30, resource.RLIMIT_CPU: 60}


def parse(text: bytes) -> Program:
    answer: Program | str = pickle.loads((cached([*_tools(), text], partial(_read, text)) / _TREE).read_bytes())
    if isinstance(answer, str):
        raise Undecided(answer)
    return answer


def _tools() -> list[bytes]:
    return [*fingerprint(Path(__file__).parent), *fingerprint(Path(__file__).with_name("reader"))]


def _read(text: bytes, entry: Path) -> None:
    command = [sys.executable, "-P", "-c", _ENTRY, str(Path(__file__).parents[3])]
    with tempfile.TemporaryDirectory(dir=entry.parent) as folder:
        lay_out(text, Path(folder))
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Undecided(cause or "libclang was killed as it read the file")
    (entry / _TREE).write_bytes(done.stdout)


def serve() -> None:
    sys.setrecursionlimit(_DEEPEST)
    for kind, most in _LIMITS.items():
        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(kind, (most, most))
    answer: Program | str
    try:
        answer = _program_in(Path.cwd())
    except CannotPreprocess as trouble:
        sys.exit(str(trouble))  # It may be the machine's, and so it is not kept.
    except Undecided as refusal:
        answer = str(refusal)
    sys.stdout.buffer.write(pickle.dumps(answer))


def _program_in(folder: Path) -> Program:
    from strategy.translate.cpp.reader.program import read_program
    from strategy.translate.cpp.reader.units import ClangObjects, require_readable_headers

    expanded = expand(folder)
    require_same_headers(folder, expanded)
    try:
        return read_program(expanded.own, expanded.folders, _library(expanded))
    except ClangObjects:
        require_readable_headers(expanded.includes, expanded.folders)
        raise


def _library(expanded: Expanded) -> Path | None:
    from strategy.translate.cpp.reader.units import precompile, starts_with_the_library

    if starts_with_the_library(expanded.own):
        with suppress(Undecided):  # It only saves time.
            inputs = [_LIBRARY.encode(), *_tools(), repr(expanded.folders).encode()]
            return cached(inputs, lambda entry: precompile(expanded.folders, entry / _LIBRARY)) / _LIBRARY
    return None
