"""The cache of builds and parsed files.

An entry is sealed with its hash and with the state of each header that was read for it. It is made again once either
no longer matches.
"""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from game.advice import NextStep
from game.errors import Undecided

_KEPT_ENTRIES = 400
_DEPENDENCIES = "dependencies"


def trouble(cause: str | None) -> Undecided:
    return Undecided(
        f"cannot use the build cache {_root()} ({cause}); set XDG_CACHE_HOME to another folder", NextStep.MOVE_CACHE
    )


def cached(inputs: Iterable[bytes], make: Callable[[Path], None]) -> Path:
    """A folder that `make` has filled. The lock lets engines that start together share one compilation."""
    entry = _root() / _digest(inputs)
    built, seal = entry / "built", entry / "seal"
    try:
        entry.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # A cache that cannot be written is still of use.
            os.utime(entry)
        if not _is_whole(built, seal):
            from filelock import FileLock

            with FileLock(entry / "lock"), tempfile.TemporaryDirectory(dir=entry) as scratch:
                if not _is_whole(built, seal):
                    (made := Path(scratch, "made")).mkdir()
                    make(made)
                    seal.write_text(_fingerprint(made))
                    with suppress(FileNotFoundError):
                        built.rename(Path(scratch, "damaged"))
                    made.rename(built)
            with suppress(FileNotFoundError):  # Another process is tidying too.
                for old in sorted(entry.parent.iterdir(), key=os.path.getmtime)[:-_KEPT_ENTRIES]:
                    shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise trouble(error.strerror) from None
    return built


def depend_on(folder: Path, paths: Iterable[str]) -> None:
    """For `make` to call. Relative paths are those of its own files."""
    (folder / _DEPENDENCIES).write_bytes(
        b"\0".join(os.fsencode(each) for each in sorted(set(paths)) if os.path.isabs(each))
    )


def _root() -> Path:
    return user_cache_path("charos-verify").absolute()


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def _fingerprint(folder: Path) -> str:
    files = sorted(folder.iterdir())
    own = [b"%a %d %b" % (file.name, file.stat().st_mode & 0o100, _contents(file)) for file in files]
    paths = (folder / _DEPENDENCIES).read_bytes().split(b"\0") if folder / _DEPENDENCIES in files else []
    states = ((each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in map(os.stat, filter(None, paths)))
    return _digest([*own, repr(list(states)).encode()])


def _contents(file: Path) -> bytes:
    """A precompiled header takes too long to hash, and is known as the header itself is."""
    state = file.stat()
    is_vast = file.suffix in (".gch", ".pch")
    return repr((state.st_size, state.st_mtime_ns, state.st_ctime_ns)).encode() if is_vast else file.read_bytes()


def _is_whole(built: Path, seal: Path) -> bool:
    with suppress(OSError):
        return seal.read_bytes() == _fingerprint(built).encode()
    return False
