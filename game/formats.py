"""The sample grader's text formats: `N M` and a block a line in, a move a line out."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from game.errors import InputError
from game.rules import BLOCKS, Block, Cell

MAX_SLOTS = 1_000_000
MAX_BYTES = 64 << 20

_SPELLINGS = {str(block): block for block in BLOCKS}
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


def lines(text: str) -> Iterator[tuple[int, list[str]]]:
    """The number and the words of each line that is not blank."""
    return ((number, words) for number, line in enumerate(text.splitlines(), 1) if (words := line.split()))


def quote(words: Iterable[str]) -> str:
    text = " ".join(words)
    return repr(text if len(text) <= 40 else text[:40] + "...")


def parse_pair(number: int, words: Sequence[str], expected: str) -> tuple[int, int]:
    if len(words) != 2 or not all(map(_INTEGER.fullmatch, words)):
        raise InputError(f"line {number}: expected two whole numbers, {expected}, but found {quote(words)}")
    return int(words[0]), int(words[1])


def parse_input(text: str) -> tuple[int, int, list[Block]]:
    rows = lines(text)
    number, words = next(rows, (0, []))
    if not words:
        raise InputError("the input is empty: expected `N M` on line 1")
    n, m = parse_pair(number, words, "`N M`")
    if min(n, m) < 1 or n * m > MAX_SLOTS:
        raise InputError(f"line {number}: N and M must be at least 1, and N*M at most {MAX_SLOTS:,}, not {n} x {m}")
    blocks: list[Block] = []
    for number, words in rows:
        tiles = "".join(words)
        if tiles == "1111":
            raise InputError(f"line {number}: a block is never all black")
        if tiles not in _SPELLINGS:
            raise InputError(f"line {number}: expected four tiles, each 0 or 1, but found {quote(words)}")
        if len(blocks) == n * m:
            raise InputError(f"line {number}: too many blocks: a {n} x {m} board takes {n * m}")
        blocks.append(_SPELLINGS[tiles])
    if len(blocks) < n * m:
        raise InputError(f"line {number}: too few blocks: a {n} x {m} board takes {n * m}, but found {len(blocks)}")
    return n, m, blocks


def parse_moves(text: str, at_most: int) -> list[Cell]:
    moves: list[Cell] = []
    for number, words in lines(text):
        if len(moves) == at_most:
            raise InputError(f"line {number}: too many moves: the input has {at_most} blocks")
        moves.append(parse_pair(number, words, "`R C`"))
    return moves


def format_input(n: int, m: int, blocks: Iterable[Block]) -> str:
    return f"{n} {m}\n" + "".join(f"{tl} {tr} {bl} {br}\n" for tl, tr, bl, br in blocks)


def format_moves(moves: Iterable[Cell]) -> str:
    return "".join(f"{row} {column}\n" for row, column in moves)
