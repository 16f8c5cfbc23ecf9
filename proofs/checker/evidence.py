"""What an engine leaves for a sceptic to check."""

from dataclasses import dataclass
from enum import StrEnum

MACHINE, INVARIANT, LEMMAS = "machine.txt", "invariant.txt", "lemmas.txt"
GAME_INPUT, GAME_MOVES = "input.txt", "moves.txt"


class Kind(StrEnum):
    SAT = "sat"
    """For each obligation, DIMACS and an LRAT proof."""
    SMT = "smt"
    """For each obligation, an SMT-LIB script."""
    COQ = "coq"
    """A project that Coq builds by itself, and the data from which it is generated."""
    GRAPH = "graph"
    """For each board, the explored state graph."""
    GAME = "game"
    """A lost game."""


PROOFS = Kind.SAT, Kind.SMT, Kind.COQ
"""The kinds that are about a machine's terms. The others are played."""


@dataclass(frozen=True)
class Method:
    """Which obligations are derived from a claim about a Tiling Game strategy."""

    unrolled: bool = False
    word_bits: int | None = None


@dataclass(frozen=True)
class Evidence:
    kind: Kind
    files: dict[str, bytes]
    method: Method = Method()

    def with_file(self, name: str, data: bytes) -> "Evidence":
        return Evidence(self.kind, self.files | {name: data}, self.method)
