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
    by_colours: bool = False
    """Whether it is to show that no window is black, and not that none is exposed."""


_BY_COLOURS = Section("by colours", [])


def dump_invariant(invariant: Invariant) -> bytes:
    points = [
        Section(f"at {point}", [*(Line("clause", [each]) for each in clauses), *_ranking(invariant, point)])
        for point, clauses in invariant.clauses.items()
    ]
    uses = [Section(f"for {name}", [Line(*each) for each in used]) for name, used in invariant.instances.items()]
    witnesses = [Section(f"after {name}", [Line("witness", [term])]) for name, term in invariant.witnesses.items()]
    return dump([_BY_COLOURS] * invariant.by_colours + points + uses + witnesses)


def _ranking(invariant: Invariant, point: str) -> list[Line]:
    return [Line("ranking", ranking)] if (ranking := invariant.rankings.get(point)) else []


def load_invariant(data: bytes) -> Invariant:
    clauses, rankings, instances, witnesses = {}, {}, {}, dict[str, Term]()
    sections = load(data).sections
    for section in (each for each in sections if each != _BY_COLOURS):
        word, _, name = section.title.partition(" ")
        if word == "at":
            clauses[name], rankings[name] = section.terms("clause", True), section.terms("ranking", False)
        elif word == "after":
            witnesses |= zip([name], section.terms("witness", False), strict=False)
        else:
            instances[name] = tuple(Instance(label, tuple(terms)) for label, terms in section.lines)
    rankings = {point: terms for point, terms in rankings.items() if terms}
    invariant = Invariant(clauses, rankings, instances, witnesses, _BY_COLOURS in sections)
    require(dump_invariant(invariant) == data, "it is not in canonical form")
    return invariant
