"""Output files, each written whole or not at all."""

import os
from collections.abc import Iterable
from pathlib import Path

from game.errors import InputError


def make_folder(name: str) -> Path:
    try:
        Path(name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {name}: {error.strerror}") from None
    return Path(name)


def require_writable(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse, before any work, an output that has no folder or would replace another file of the same command."""
    taken = {Path(name).resolve() for name in inputs if name}
    for name in filter(None, outputs):
        path = Path(name).resolve()
        if path in taken:
            raise InputError(f"will not write {name}: this command already uses that file")
        if os.path.isdir(name) or not os.path.isdir(Path(name).parent):
            raise InputError(f"cannot write {name}: it must be a file in a folder that exists")
        taken.add(path)


def write(path: Path, text: str) -> None:
    try:
        if path.exists() and not path.is_file():  # A device such as /dev/stdout must not be replaced.
            path.write_text(text, encoding="utf-8")
            return
        target = path.resolve()
        scratch = target.with_name(f".charos-{os.getpid()}.tmp")
        try:
            scratch.write_text(text, encoding="utf-8")
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
