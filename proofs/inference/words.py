"""Guesses how wide a word the state needs. The obligations check that it fits."""

from collections.abc import Iterator
from math import prod

from game.claims import Claim
from proofs.inference.prover import Clause
from proofs.inference.samples import Samples
from proofs.obligations.duties import DUE
from proofs.obligations.facts import TURN
from proofs.obligations.induction import MAX_WORD_BITS
from semantics.machine.compiled import Table, compiled
from semantics.machine.machine import Loop, M, Machine, N, nested
from semantics.machine.terms import Term, symbols

_SLACK = 4


def word_bits(machine: Machine, claim: Claim, samples: Samples) -> int:
    """Scale the largest number on the sampled boards up to the claim's."""
    assert claim.largest
    loops = [each for routine in machine.routines for each in nested(routine.body) if isinstance(each, Loop)]
    names = {variable.name for variable in (*machine.state, *(each for loop in loops for each in loop.variables))}
    ends = [end for contents in machine.init.state for ends in contents.box for end in ends]
    boxes = compiled([each for each in ends if set(symbols([each])) <= {N, M}])
    largest: dict[int, int] = {}
    for moments in samples.moments.values():
        for values in moments:
            held = [values[name] for name in names if name in values]
            numbers = [x for each in held for x in (each.values() if isinstance(each, Table) else [each])]
            side = max(values[N.name], values[M.name])
            largest[side] = max([largest.get(side, 0), *map(abs, numbers)])
    side, small, large = max(claim.largest), largest.get(4, 0), largest.get(8, 0)
    is_area = large > 3 * small
    guess = large * (side // 8 + 1) ** 2 * 2 if is_area else large + (side - 8) * -((small - large) // 4) + 2
    guess += max(_growth(machine, samples).values(), default=0) * prod(claim.largest)
    in_boxes = map(abs, boxes(dict.fromkeys((N.name, M.name), side)))
    return min(max(guess, large, side + 2, *in_boxes).bit_length() + 1, MAX_WORD_BITS)


def bounds_of_lists(machine: Machine, samples: Samples) -> Iterator[Clause]:
    """A list that keeps stale entries may be short in every game, and yet have no simpler bound than the turn."""
    first = dict(zip(machine.state, machine.init.state, strict=True))
    for end, step in _growth(machine, samples).items():
        yield Clause(DUE, (end <= first[end].value + TURN * step,))


def _growth(machine: Machine, samples: Samples) -> dict[Term, int]:
    """For the end of each list that grows, a generous bound on what one block adds. A tight one is harder to show."""
    ends = (each for each in machine.state if each.name.endswith(".stop") and not each.args)
    steps = {x: max((new[x.name] - old[x.name] for old, new in samples.rounds[DUE]), default=0) for x in ends}
    return {end: step * _SLACK for end, step in steps.items() if step > 0}
