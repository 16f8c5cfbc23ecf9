"""CaDiCaL, through python-sat. An answer of unsatisfiable counts only once our checker has accepted its proof."""

import os
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pysolvers

from proofs.checker import lrat
from proofs.encode.cnf import Formula, blast
from proofs.obligations.obligation import Model, Obligation


@dataclass(frozen=True)
class Unsatisfiable:
    """A formula and the checked LRAT proof that it is unsatisfiable."""

    formula: Formula
    proof: bytes
    steps: int


def decide(obligation: Obligation, trims: bool = True) -> Unsatisfiable | Model:
    formula = blast(obligation.violation)
    answer = solve(formula.clauses)
    if isinstance(answer, list):
        return formula.decode(answer)
    proof = trim(answer, len(formula.clauses)) if trims else answer
    return Unsatisfiable(formula, proof, lrat.check(formula.clauses, proof))


def solve(clauses: Iterable[Sequence[int]]) -> bytes | list[int]:
    """The solver's own LRAT proof, or the literals of a model."""
    # Only the low-level module lets us ask for LRAT before the proof is opened.
    solver = pysolvers.cadical195_new()
    pysolvers.cadical195_set(solver, "lrat", 1)
    pysolvers.cadical195_set(solver, "binary", 0)
    pysolvers.cadical195_set(solver, "stabilize", 0)  # We expect no model, and proofs are a third shorter.
    with tempfile.TemporaryFile() as file:
        stream = pysolvers.cadical195_tracepr(solver, file)
        try:
            for clause in clauses:
                pysolvers.cadical195_add_cl(solver, clause)
            if pysolvers.cadical195_solve(solver, [], 0):
                return list(pysolvers.cadical195_model(solver) or [])
            pysolvers.flushpr(stream)
            os.write(file.fileno(), b"\n")  # The solver says nothing if the disk fills, but this raises.
            file.seek(0)
            return file.read()
        finally:
            pysolvers.cadical195_del(solver, file)


def trim(proof: bytes, original_clauses: int) -> bytes:
    """Keep the steps that the empty clause depends on, numbered in a row. The result is checked, not trusted."""
    lines: dict[bytes, bytes] = {}
    for line in proof.splitlines():
        identifier, _, rest = line.partition(b" ")
        if line and not rest.startswith(b"d"):
            lines[identifier] = rest
            if rest.startswith(b"0"):
                break
    needed = set(list(lines)[-1:])
    kept = []
    for identifier, rest in reversed(lines.items()):
        if identifier in needed:
            words = rest.split()
            end = words.index(b"0") + 1
            needed.update(words[end:])
            kept.append((identifier, words[:end], words[end:]))
    kept.reverse()
    renamed = {identifier: b"%d" % new for new, (identifier, _, _) in enumerate(kept, original_clauses + 1)}
    return b"".join(
        b" ".join([renamed[identifier], *literals, *map(renamed.get, hints, hints)]) + b"\n"
        for identifier, literals, hints in kept
    )
