"""A folder that Coq builds by itself: some hand-written files, and some generated ones that end in `Main.v`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from proofs.coq.notation import folded

PROJECT_FILE, MAIN = "_CoqProject", "Main.v"
CLOSED = "Closed under the global context"
"""What `Print Assumptions`, which is the last line of `Main.v`, says of a theorem that rests on no axiom."""

_THEORY = Path(__file__).with_name("theory")


class Rejected(Exception):
    """Coq finds fault with a generated file, or the theorem rests on an assumption."""


class Project(NamedTuple):
    theory: Sequence[str]
    generated: Mapping[str, str]

    @property
    def files(self) -> dict[str, bytes]:
        files = {f"{name}.v": hand_written(name).encode() for name in self.theory}
        files |= {name: folded(text).encode() for name, text in self.generated.items()}
        return {PROJECT_FILE: "\n".join(["-Q . Charos", *files, ""]).encode()} | files


def hand_written(name: str) -> str:
    return (_THEORY / f"{name}.v").read_text(encoding="utf-8")


def exposure_project() -> Project:
    return Project(("Rules", "Positions", "PositionFacts", "Exposure"), {MAIN: hand_written("ExposureMain")})
