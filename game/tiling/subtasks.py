"""The five subtasks, and any made of chosen blocks: which boards each holds, and which blocks Barchin may hand over."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import factorial
from typing import NamedTuple

from game.errors import InputError
from game.tiling.rules import BLOCKS, Block, Board

CONTEST_SIDE = 100
"""The contest's bound on N and M."""

Stock = tuple[int, ...]
"""How many of each of a subtask's blocks remain. Empty when the supply has no limit."""


class Subtask(NamedTuple):
    number: int
    points: int
    blocks: tuple[Block, ...]
    block_words: str
    board_words: str = ""
    rows: int | None = None
    """The only N allowed, if there is one."""
    rationed: bool = False
    """Whether N = M is even and each block comes equally often."""

    @property
    def name(self) -> str:
        return f"subtask {self.number}" if self.number else f"only {self.block_words}"

    @property
    def rules(self) -> str:
        return self.block_words + f", and {self.board_words}" * bool(self.board_words)

    @property
    def tightest_blocks(self) -> Sequence[Block]:
        """Those with one or three black tiles leave the fewest choices, if it has any."""
        return [block for block in self.blocks if sum(block) % 2] or self.blocks

    def board_near(self, n: int, m: int) -> Board:
        return (max(n // 2, 1) * 2,) * 2 if self.rationed else (self.rows or n, m)

    def holds(self, other: "Subtask") -> bool:
        """Whether every game of the other is one of its own."""
        if self.rationed:
            return self == other
        return self.rows in (None, other.rows) and set(other.blocks) <= set(self.blocks)

    def holds_board(self, n: int, m: int) -> bool:
        return self.rows in (None, n) and (not self.rationed or (n == m and n % 2 == 0))

    def holds_game(self, n: int, m: int, blocks: Sequence[Block]) -> bool:
        counts = Counter(blocks)
        return (
            self.holds_board(n, m)
            and len(blocks) == n * m
            and counts.keys() <= set(self.blocks)
            and (not self.rationed or tuple(counts[block] for block in self.blocks) == self.stock(n, m))
        )

    def stock(self, n: int, m: int, used: Sequence[Block] = ()) -> Stock:
        return tuple(n * m // len(self.blocks) - used.count(block) for block in self.blocks) if self.rationed else ()

    def offers(self, stock: Stock) -> list[tuple[Block, Stock]]:
        """Each block that may come next, with the stock that it leaves."""
        if not self.rationed:
            return [(block, stock) for block in self.blocks]
        return [(self.blocks[i], (*stock[:i], left - 1, *stock[i + 1 :])) for i, left in enumerate(stock) if left]

    def complete(self, n: int, m: int, opening: Sequence[Block]) -> tuple[Block, ...]:
        """A whole input of this subtask that starts with the opening."""
        if not self.rationed:
            return (*opening, *[self.blocks[0]] * (n * m - len(opening)))
        supply = Counter(dict(zip(self.blocks, self.stock(n, m), strict=True)))
        return (*opening, *(supply - Counter(opening)).elements())

    def sequences(self, n: int, m: int) -> int:
        """How many inputs the subtask holds on this board."""
        kinds, slots = len(self.blocks), n * m
        return int(factorial(slots) // factorial(slots // kinds) ** kinds if self.rationed else kinds**slots)


def of_blocks(blocks: Iterable[Block]) -> Subtask:
    """One that the contest did not have: any board, and any sequence of these blocks. Its number is 0."""
    chosen = tuple(sorted(set(blocks)))
    *others, last = map(str, chosen)
    return Subtask(0, 0, chosen, f"the blocks {', '.join(others)} and {last}" if others else f"the block {last}")


def of_spellings(words: Sequence[str]) -> Subtask:
    """The same, of blocks that are written as in `0111`."""
    blocks = {str(block): block for block in BLOCKS}
    if not any(words):
        raise InputError("the list of blocks is empty")
    for word in words:
        if word == "1111":
            raise InputError("1111 is no block, since a block is never all black")
        if word not in blocks:
            raise InputError(f"a block is four digits, each 0 or 1, as in 0111, and not {word[:40]!a}")
    return of_blocks(blocks[word] for word in words)


def _with_black_tiles(*counts: int) -> tuple[Block, ...]:
    return tuple(block for block in BLOCKS if sum(block) in counts)


SUBTASKS = {
    1: Subtask(1, 6, _with_black_tiles(1), "blocks with one black tile", "N = 2", rows=2),
    2: Subtask(
        2, 16, _with_black_tiles(3), "equally many of each block with three black tiles", "even N = M", rationed=True
    ),
    3: Subtask(3, 10, _with_black_tiles(1), "blocks with one black tile"),
    4: Subtask(4, 29, _with_black_tiles(0, 1, 2), "blocks with at most two black tiles"),
    5: Subtask(5, 39, BLOCKS, "the 15 blocks"),
}
