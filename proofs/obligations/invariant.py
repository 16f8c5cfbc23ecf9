"""What a proof by induction is given, beside the machine. Nothing in it is trusted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from semantics.machine.terms import Term
from semantics.machine.text import Line, Section, dump, load, require


class Instance(NamedTuple):
    """A fact that holds for all integers, at these."""

    fact: str
    arguments: tuple[Term, ...]


@dataclass(frozen=True)
class Invariant:
    clauses: Mapping[str, tuple[Term, ...]]
    """By point. Each holds there for every row and column, on the board or off it."""
    rankings: Mapping[str, tuple[Term, ...]]
    """By the point of a loop. It falls in each round, in lexicographic order."""
    instances: Mapping[str, tuple[Instance, ...]]
    """By obligation: all that it may assume of the clauses and the facts."""
    witnesses: Mapping[str, Term] = field(default_factory=dict)
    """By obligation: what the table `witness` is when the next block is due. It is 0 if this does not say."""


def dump_invariant(invariant: Invariant) -> bytes:
    points = [
        Section(f"at {point}", [*(Line("clause", [each]) for each in clauses), *_ranking(invariant, point)])
        for point, clauses in invariant.clauses.items()
    ]
    uses = [Section(f"for {name}", [Line(*each) for each in used]) for name, used in invariant.instances.items()]
    witnesses = [Section(f"after {name}", [Line("witness", [term])]) for name, term in invariant.witnesses.items()]
    return dump(points + uses + witnesses)


def _ranking(invariant: Invariant, point: str) -> list[Line]:
    return [Line("ranking", ranking)] if (ranking := invariant.rankings.get(point)) else []


def load_invariant(data: bytes) -> Invariant:
    clauses, rankings, instances, witnesses = {}, {}, {}, dict[str, Term]()
    for section in load(data).sections:
        word, _, name = section.title.partition(" ")
        if word == "at":
            clauses[name], rankings[name] = section.terms("clause", True), section.terms("ranking", False)
        elif word == "after":
            witnesses |= zip([name], section.terms("witness", False), strict=False)
        else:
            instances[name] = tuple(Instance(label, tuple(terms)) for label, terms in section.lines)
    invariant = Invariant(clauses, {point: terms for point, terms in rankings.items() if terms}, instances, witnesses)
    require(dump_invariant(invariant) == data, "it is not in canonical form")
    return invariant
