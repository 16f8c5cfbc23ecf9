"""The solutions and the tests that folders hold."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from game.errors import InputError
from game.text import printable, read_parsed
from game.tiling.attack import Attack
from game.tiling.formats import parse_input
from game.tiling.subtasks import CONTEST_SIDE
from semantics.source import LANGUAGES
from verify.workflows.expectations import FOLDERS


def find_solutions(paths: Sequence[str]) -> dict[str, str | None]:
    """Each file once, with the folder of problemtools' that it was found in."""
    found: dict[str, str | None] = {}
    for path in paths:
        if not os.path.isdir(path):
            found.setdefault(path, None)
            continue
        inside = {}
        for file in _files_under(path):
            names = [Path(path).resolve().name, *file.relative_to(path).parts[:-1]]
            folder = next((name for name in reversed(names) if name in FOLDERS), None)
            if file.suffix.lower() in LANGUAGES:
                inside[str(file)] = folder
            elif folder:
                _leave_out(file, "it is neither Python nor C++")
        if not inside:
            raise InputError(f"{path} holds no solution: no name ends in {', '.join(LANGUAGES)}")
        # A problem's folder also holds graders, generators and validators.
        is_laid_out = any(inside.values())
        for file_name, folder in inside.items():
            if folder or not is_laid_out:
                found[file_name] = folder
            else:
                _leave_out(file_name, "its folder names no verdict")
    return found


def read_tests(folder: str) -> list[Attack]:
    """Without repeats, and the small ones first."""
    if not os.path.isdir(folder):
        raise InputError(f"{folder} is not a folder")
    tests = set()
    for file in _files_under(folder):
        if file.suffix.lower() == ".in" or file.match("input*.txt"):
            n, m, blocks = read_parsed(str(file), parse_input)
            if max(n, m) > CONTEST_SIDE:
                raise InputError(f"{file}: the contest has N, M <= {CONTEST_SIDE}, not {n} x {m}")
            tests.add(Attack(n, m, tuple(blocks)))
    if not tests:
        raise InputError(f"{folder} holds no test: no file is named *.in or input*.txt")
    return sorted(tests, key=lambda test: (len(test.opening), test))


def _files_under(folder: str) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read {error.filename}: {error.strerror}")

    for parent, children, names in os.walk(folder, onerror=refuse, followlinks=True):
        above = {each.resolve() for each in (Path(parent), *Path(parent).absolute().parents)}  # A link may lead back.
        visible = (name for name in children if not name.startswith((".", "__")))
        children[:] = sorted(name for name in visible if Path(parent, name).resolve() not in above)
        for file in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            if file.is_file() or not file.exists():  # A broken link gets its error later.
                yield file
            else:  # Reading a pipe might never end.
                _leave_out(file, "it is not a regular file")


def _leave_out(file: Path | str, reason: str) -> None:
    print(f"note: {printable(str(file))} is left out, since {reason}", file=sys.stderr)
