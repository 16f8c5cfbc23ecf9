"""The invariant of a loop that keeps the best so far, in the loop's own terms.

A round at a slot that the loop has passed would change nothing. And what it holds is either what it began with, or
what the round at the slot that it holds would have made of that.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice

from proofs.inference.board_layouts import BoardLayouts, at_slot
from proofs.inference.counters import Counter, counter_among, is_passed, nests, outer_names
from proofs.inference.prover import Clause
from proofs.obligations.facts import BOARD, filled
from semantics.machine.linear import tidy
from semantics.machine.machine import SLOT, Definition, Loop, inside
from semantics.machine.terms import ZERO, Term, all_equal, all_of, equal, substitute, symbols

_MOST_WAYS = 16


def selections(
    body: Sequence[Definition], case: str, meanings: Mapping[Term, Term], views: BoardLayouts
) -> Iterator[list[Clause]]:
    """Alternatives, the strongest first. The meanings are what the variables are for the slot `SLOT`."""
    for nest in nests(body):
        counters = [counter for loop in nest if (counter := counter_among(loop, meanings))]
        yield from _of_nest(nest, counters, case, meanings, views) if len(counters) == len(nest) else ()


def _of_nest(
    nest: Sequence[Loop], counters: Sequence[Counter], case: str, meanings: Mapping[Term, Term], views: BoardLayouts
) -> Iterator[list[Clause]]:
    pairs = zip(nest[-1].variables, nest[-1].next, strict=True)
    rounds = {x: each.value for x, each in pairs if not x.args and x is not counters[-1].variable}
    if not (held := _held_position(list(rounds), counters, meanings, views)):
        return
    names = outer_names(nest, list(rounds))
    anywhere = {each.variable: meanings[each.variable] for each in counters}
    made_first = substitute(list(rounds.values()), held | dict(zip(rounds, names[0], strict=True)))
    known = [each for each in rounds if each in meanings]
    lines = views.coordinates(tuple(map(meanings.__getitem__, known)), known)
    is_on_board = all_of(inside((BOARD[axis],), [x]) for axis, x in lines.items())
    for depth, (loop, kept) in enumerate(zip(nest, names[1:], strict=True), 1):
        point, renaming = f"{loop.name}.{case}", dict(zip(rounds, kept, strict=True))
        is_ahead = ~is_passed(counters[:depth], anywhere)
        # A round takes a slot that is as good as the one held, if the later is to win a tie.
        is_earlier = ~is_passed(
            [each._replace(variable=anywhere[each.variable]) for each in counters],
            {anywhere[x]: y for x, y in held.items()},
        )
        exceptions = (), (filled(SLOT),), substitute([is_earlier & is_on_board], renaming)
        for old, new in zip(kept, substitute(list(rounds.values()), anywhere | renaming), strict=True):
            yield [Clause(point, (is_ahead, *unless, equal(new, old))) for unless in exceptions]
        # And the one held would have been taken in place of any earlier one.
        alone = substitute(list(rounds.values()), anywhere | dict(zip(rounds, names[0], strict=True)))
        is_taken = all_equal(rounds, substitute(list(rounds.values()), held | dict(zip(rounds, alone, strict=True))))
        literals = is_ahead, *substitute([~is_earlier, ~is_on_board, is_taken], renaming)
        yield [Clause(point, (*literals, *unless)) for unless in exceptions[:2]]
        is_held = all_equal(rounds, made_first) & is_passed(counters[:depth], held) & is_on_board
        # Beside a flag that says that nothing is held yet, a score may be anything.
        as_at_first = list(map(equal, kept, names[0]))
        ways = (each for size in range(len(kept), 0, -1) for each in combinations(as_at_first, size))
        yield [Clause(point, (all_of(each), *substitute([is_held], renaming))) for each in islice(ways, _MOST_WAYS)]


def _held_position(
    kept: Sequence[Term], counters: Sequence[Counter], meanings: Mapping[Term, Term], views: BoardLayouts
) -> dict[Term, Term]:
    """What the counters were in the round that set the variables. Empty if those do not show it."""
    known = [each for each in kept if each in meanings]
    lines, position = views.coordinates(tuple(map(meanings.__getitem__, known)), known), {}
    for variable, _, _ in counters:
        gaps = ((each, tidy(meanings[variable] - meanings[each])) for each in known)
        if copies := [each + gap for each, gap in gaps if gap.op == "const"]:
            position[variable] = copies[0]
        elif all(axis in lines for axis, x in enumerate(SLOT) if x in symbols([meanings[variable]])):
            [position[variable]] = at_slot([meanings[variable]], [lines.get(axis, ZERO) for axis in range(2)])
        else:
            return {}
    return position
