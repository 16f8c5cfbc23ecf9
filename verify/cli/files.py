"""Output files and certificates, each written whole or not at all."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from game.errors import InputError, Undecided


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
        with _staged(path.resolve()) as (new, commit):
            new.write_text(text, encoding="utf-8")
            commit()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def require_replaceable(folder: Path) -> None:
    """Refuse a place that holds anything but one of our certificates."""
    from proofs.checker.folder import survey
    from proofs.checker.manifest import Invalid

    try:
        if folder.exists() and any(folder.iterdir()):
            survey(folder)
        if folder.resolve() == Path.cwd():
            raise Invalid("it is the working folder")
    except (Invalid, Undecided) as reason:
        raise InputError(f"will not replace {folder}, which is not just a certificate: {reason}") from None
    except OSError as error:
        raise InputError(f"cannot write a certificate to {folder}: {error.strerror}") from None


def write_certificate(folder: Path, files: Mapping[str, bytes]) -> None:
    require_replaceable(folder)
    try:
        with _staged(folder.resolve()) as (new, commit):
            for name, data in files.items():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_bytes(data)
            commit()
    except OSError as error:
        raise InputError(f"cannot write a certificate to {folder}: {error.strerror}") from None


@contextmanager
def _staged(target: Path) -> Iterator[tuple[Path, Callable[[], None]]]:
    """A place to write, and a way to put that in the target's place. Neither an error nor a signal leaves a trace."""
    from tempfile import TemporaryDirectory

    beside = next(parent for parent in target.parents if parent.exists())
    with _signals_deferred() as signals, TemporaryDirectory(prefix=".charos-", dir=beside) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")

        def commit() -> None:
            if signals:
                return
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.is_dir():
                target.rename(old)
            try:
                new.replace(target)
            except OSError:
                with suppress(FileNotFoundError):
                    old.rename(target)
                raise

        yield new, commit


@contextmanager
def _signals_deferred() -> Iterator[list[int]]:
    received: list[int] = []
    heeded = [
        each for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if signal.getsignal(each) != signal.SIG_IGN
    ]
    handlers = {each: signal.signal(each, lambda number, frame: received.append(number)) for each in heeded}
    try:
        yield received
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
