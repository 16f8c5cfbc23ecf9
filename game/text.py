"""Reading the files that people write, for both games."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from game.errors import InputError

T = TypeVar("T")

MAX_BYTES = 64 << 20
_INTEGER = re.compile(r"[+-]?[0-9]{1,19}")


def read_bytes(path: str, limit: int = MAX_BYTES) -> bytes:
    """The contents of a file, or of standard input for `-`."""
    if path == "-" and sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path} is over the limit of {limit >> 20} MB")
    return data


def read_text(path: str) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: {path} is not UTF-8 text; save it as UTF-8") from None


def read_parsed(path: str, parse: Callable[[str], T]) -> T:
    text = read_text(path)
    try:
        return parse(text)
    except InputError as error:
        raise InputError(f"{'standard input' if path == '-' else path}: {error}") from None


def lines(text: str) -> Iterator[tuple[int, list[str]]]:
    return numbered(text.splitlines())


def numbered(rows: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """The number and the words of each line that is not blank."""
    return ((number, words) for number, line in enumerate(rows, 1) if (words := line.split()))


def printable(text: str) -> str:
    """So that a name or a message cannot start a line of its own, or drive the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def quote(words: Iterable[str]) -> str:
    text = " ".join(words)
    return repr(text if len(text) <= 40 else text[:40] + "...")


def parse_pair(number: int, words: Sequence[str], expected: str) -> tuple[int, int]:
    if len(words) != 2 or not all(map(_INTEGER.fullmatch, words)):
        raise InputError(f"line {number}: expected two whole numbers, {expected}, but found {quote(words)}")
    return int(words[0]), int(words[1])
