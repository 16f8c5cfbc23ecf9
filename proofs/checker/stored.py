"""What a certificate holds, and what its proofs show as they stand, with no regard to where the formulas came from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import NamedTuple

from game.claims import Claim, ExposureTheorem
from proofs.checker import lrat
from proofs.checker.evidence import MACHINE, Evidence, Kind
from proofs.checker.manifest import SOURCE_FILES, Invalid, Manifest
from proofs.checker.pages import PAGES
from proofs.checker.tools import Solvers
from proofs.encode.circuit import Clause
from semantics.source import MAX_SOURCE_BYTES, Source

_FILE_NAMES = {
    Kind.SAT: r".+\.(cnf|lrat)|invariant\.txt|lemmas\.txt",
    Kind.SMT: r".+\.smt2|invariant\.txt|lemmas\.txt",
    Kind.COQ: r"\w+\.v|_CoqProject|invariant\.txt|working\.json",
    Kind.GRAPH: r"\d+x\d+\.graph",
    Kind.GAME: r"input\.txt|moves\.txt",
}
_COMMAND = re.compile(
    r"\((set-info :smt-lib-version 2\.6|set-logic QF_(BV|LIA|NIA)|check-sat"
    r"|(declare-const|declare-fun|define-fun|assert) [\w.@%+*<=>() -]+)\)",
    re.ASCII,
)


class Contents(NamedTuple):
    source: Source | None
    machine: bytes | None
    pages: dict[str, bytes]
    evidence: list[Evidence]


def contents(manifest: Manifest, files: Mapping[str, bytes]) -> Contents:
    """Every file must have its place."""
    left, source, evidence = dict(files), None, []
    if manifest.language:
        data = left.pop(SOURCE_FILES[manifest.language], None)
        if data is None or len(data) > MAX_SOURCE_BYTES:
            raise Invalid("the source is missing, or over 1 MB")
        source = Source(SOURCE_FILES[manifest.language], data, manifest.language, manifest.macros)
    if (source is None) != isinstance(manifest.subject, ExposureTheorem):
        raise Invalid("every claim but the exposure theorem is about a source")
    for kind, method in ((entry.kind, entry.method) for entry in manifest.entries if entry.kind):
        names = [name for name in left if re.fullmatch(f"{kind}/({_FILE_NAMES[kind]})", name)]
        evidence.append(Evidence(kind, {name.partition("/")[2]: left.pop(name) for name in names}, method))
    machine = left.pop(MACHINE, None) if isinstance(manifest.subject, Claim) else None
    pages = {name: left.pop(name) for name in PAGES if name in left}
    if left:
        raise Invalid(f"{min(left)!a} is no part of the evidence")
    return Contents(source, machine, pages, evidence)


@contextmanager
def invalid_on(*errors: type[Exception], saying: str) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise Invalid(f"{saying}: {error}") from None


def file_of(evidence: Evidence, name: str) -> bytes:
    if name not in evidence.files:
        raise Invalid(f"{f'{evidence.kind}/{name}'!a} is missing")
    return evidence.files[name]


def formula_names(evidence: Evidence) -> list[str]:
    """Without their endings."""
    names = [name.rpartition(".")[0] for name in evidence.files if name.endswith((".cnf", ".lrat", ".smt2"))]
    if not names:
        raise Invalid(f"{evidence.kind}/ holds no formula")
    return list(dict.fromkeys(names))


def check_proof(evidence: Evidence, name: str, clauses: Sequence[Clause]) -> int:
    """The number of LRAT steps that refute them."""
    with invalid_on(lrat.BadProof, saying=f"{f'sat/{name}.lrat'!a} proves nothing"):
        return lrat.check(clauses, file_of(evidence, f"{name}.lrat"))


def solve_scripts(scripts: Mapping[str, str], solvers: Solvers) -> None:
    for name, script in scripts.items():
        if not solvers.is_unsatisfiable(script):
            raise Invalid(f"{f'smt/{name}.smt2'!a} is satisfiable")


def read_clauses(evidence: Evidence, name: str) -> list[Clause]:
    lines = [line for line in file_of(evidence, f"{name}.cnf").splitlines() if not line.startswith(b"c ")]
    try:
        header, *body = lines
        rows = [tuple(map(int, line.split())) for line in body]
        if re.fullmatch(rb"p cnf \d+ %d" % len(rows), header) and all(row.index(0) == len(row) - 1 for row in rows):
            return [row[:-1] for row in rows]
    except ValueError:
        pass
    raise Invalid(f"{f'sat/{name}.cnf'!a} is not DIMACS")


def read_script(evidence: Evidence, name: str) -> str:
    """Only declarations and assertions may reach a solver, since SMT-LIB can also read and write files."""
    text = file_of(evidence, f"{name}.smt2").decode(errors="replace")
    lines = [line for line in text.split("\n") if line and not line.startswith(";")]
    for line in lines:
        depths = list(accumulate(1 if bracket == "(" else -1 for bracket in re.findall(r"[()]", line)))
        if not (_COMMAND.fullmatch(line) and depths[-1] == 0 and min(depths[:-1]) > 0):
            raise Invalid(f"{f'smt/{name}.smt2'!a} holds more than declarations and assertions")
    return "".join(f"{line}\n" for line in lines)
