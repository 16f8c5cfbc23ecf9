"""Who is to blame when a certificate is not what this code derives: its author, or a change since it was written."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

_PACKAGES = "game", "semantics", "proofs"
"""They hold all that a check imports."""
_SUFFIXES = ".py", ".v", ".md"


class Differs(Exception):
    """A stored file is not what we derive. That is a forgery only if the same code and tools wrote it."""

    def __init__(self, what: str, tool: str | None = None, is_our_limit: bool = False) -> None:
        super().__init__(what)
        self.tool = tool
        """An outside program, another version of which might explain it."""
        self.is_our_limit = is_our_limit


@contextmanager
def differs_on(*errors: type[Exception], saying: str, tool: str | None = None) -> Iterator[None]:
    try:
        yield
    except (Differs, RecursionError, MemoryError):  # The last two are our limits, whatever else is the author's.
        raise
    except errors as error:
        raise Differs(f"{saying}: {error}", tool) from None


@cache
def code_hash() -> str:
    """It changes with any edit, so nobody has to remember to raise a number."""
    home, digest = Path(__file__).parents[2], hashlib.sha256()
    names = (path.relative_to(home) for package in _PACKAGES for path in (home / package).rglob("*"))
    for name in sorted(each.as_posix() for each in names if each.suffix in _SUFFIXES or "judge" in each.parts[:-1]):
        if not name.startswith("proofs/certificates/") and (home / name).is_file():
            digest.update(name.encode() + hashlib.sha256((home / name).read_bytes()).digest())
    return digest.hexdigest()
