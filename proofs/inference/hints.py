"""A file's own hints as an invariant. They need no search, since it is plain at which slots they are needed."""

from game.claims import Claim
from proofs.obligations.duties import DUE, duties
from proofs.obligations.facts import BOARD, filled
from proofs.obligations.induction import goal_of, word_of
from proofs.obligations.invariant import Instance, Invariant
from semantics.machine.machine import SLOT, Hints, Machine, inside
from semantics.machine.terms import ZERO, equal, implies, walk
from semantics.machine.text import FILLED


def from_hints(machine: Machine, hints: Hints, claim: Claim, word_bits: int | None) -> Invariant:
    clauses = {DUE: (hints.holds, implies(inside(BOARD, SLOT), equal(filled(SLOT), ~hints.is_free)))}
    instances = {}
    for duty in (each for each in duties(machine, claim, word_of(word_bits)) if each.scene.case):
        terms = walk([duty.scene.premise, duty.given, goal_of(duty, Invariant(clauses, {}, {}))])
        slots = [Instance(f"{DUE}.2", each.args) for each in terms if each.name == FILLED]
        instances[duty.name] = Instance(f"{DUE}.1", (ZERO, ZERO)), *slots
    return Invariant(clauses, {}, instances)


def word_sizes(claim: Claim) -> list[int]:
    """The widths worth trying with hints: room for a side, for a cell's coordinate or a small constant, and for N*M."""
    assert claim.largest
    bits = max(claim.largest).bit_length()
    return sorted({bits + 1, bits + 4, max(2 * bits + 4, 34)})
