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
    """Each file once, with the verdict's folder that it was found in."""
    found: dict[str, str | None] = {}
    for path in paths:
        if not os.path.isdir(path):
            found.setdefault(path, None)
            continue
        inside = _solutions_under(path)
        if not inside:
            raise InputError(f"{path} holds no solution that is one file, with a name in {', '.join(LANGUAGES)}")
        # A problem's folder also holds graders, generators and validators.
        is_laid_out = any(inside.values())
        for file_name, folder in inside.items():
            if folder or not is_laid_out:
                found[file_name] = folder
            else:
                _leave_out(file_name, "its folder names no verdict")
    return found


def _solutions_under(path: str) -> dict[str, str | None]:
    submissions: dict[tuple[Path, str | None], list[str]] = {}
    for file in _files_under(path):
        names = [Path(path).resolve().name, *file.relative_to(path).parts]
        depth = max((depth for depth, name in enumerate(names[:-1]) if name in FOLDERS), default=None)
        # Each entry of a verdict's folder is one submission, even if it is a folder.
        key = (file, None) if depth is None else (Path(path, *names[1 : depth + 2]), names[depth])
        submissions.setdefault(key, []).extend([str(file)] * (file.suffix.lower() in LANGUAGES))
    for (entry, folder), sources in submissions.items():
        if len(sources) > 1:
            _leave_out(entry, f"it is one submission in {len(sources)} files: join them into one to have it graded")
        elif folder and not sources:
            _leave_out(entry, "it is neither Python nor C++")
    return {sources[0]: folder for (_, folder), sources in submissions.items() if len(sources) == 1}


def read_tests(folder: str) -> list[Attack]:
    """Without repeats, and the small ones first."""
    if not os.path.isdir(folder):
        raise InputError(f"{folder} is not a folder")
    tests = set()
    for file in _files_under(folder):
        is_input = file.suffix.lower() == ".in" or file.match("input*.txt") or file.name.isdecimal()
        if is_input and "invalid_input" not in file.relative_to(folder).parts:  # Those are for a package's validators.
            n, m, blocks = read_parsed(str(file), parse_input)
            if max(n, m) > CONTEST_SIDE:
                raise InputError(f"{file}: the contest has N, M <= {CONTEST_SIDE}, not {n} x {m}")
            tests.add(Attack(n, m, tuple(blocks)))
    if not tests:
        raise InputError(f"{folder} holds no test: no file is named *.in or input*.txt, or by a number alone")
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
