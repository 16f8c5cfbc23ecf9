"""The invariant of a loop that keeps the best so far, in the loop's own terms.

A round at a slot that the loop has passed would change nothing. And what it holds is either what it began with, or
what the round at the slot that it holds would have made of that.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from proofs.inference.board_layouts import BoardLayouts, at_slot
from proofs.inference.prover import Clause
from proofs.obligations.facts import BOARD, filled
from semantics.machine.linear import tidy
from semantics.machine.machine import SLOT, Definition, Loop, inside
from semantics.machine.terms import FALSE, ZERO, Term, all_equal, all_of, equal, substitute, symbols


class _Counter(NamedTuple):
    variable: Term
    first: Term
    rises: bool

    def has_passed(self, position: Term) -> Term:
        if self.rises:
            return (position >= self.first) & (position < self.variable)
        return (position <= self.first) & (position > self.variable)


def selections(
    body: Sequence[Definition],
    case: str,
    meanings: Mapping[Term, Term],
    views: BoardLayouts,
    outer: tuple[Loop, ...] = (),
) -> Iterator[list[Clause]]:
    """Alternatives, the strongest first. The meanings are what the variables are for the slot `SLOT`."""
    for loop in (each for each in body if isinstance(each, Loop)):
        yield from selections(loop.body, case, meanings, views, nest := (*outer, loop))
        counters = [_counter(each, meanings) for each in nest]
        if all(counters) and not any(isinstance(each, Loop) for each in loop.body):
            yield from _of_nest(nest, [each for each in counters if each], case, meanings, views)


def _counter(loop: Loop, meanings: Mapping[Term, Term]) -> _Counter | None:
    for variable, first, following in zip(loop.variables, loop.first, loop.next, strict=True):
        if variable in meanings and (step := tidy(following.value - variable)).op == "const":
            return _Counter(variable, first.value, step.value > 0)
    return None


def _of_nest(
    nest: Sequence[Loop], counters: Sequence[_Counter], case: str, meanings: Mapping[Term, Term], views: BoardLayouts
) -> Iterator[list[Clause]]:
    pairs = zip(nest[-1].variables, nest[-1].next, strict=True)
    rounds = {x: each.value for x, each in pairs if not x.args and x is not counters[-1].variable}
    if not (held := _held_position(list(rounds), counters, meanings, views)):
        return
    names = [list(rounds)]
    for loop in reversed(nest):
        names.insert(
            0, substitute(names[0], {x: each.value for x, each in zip(loop.variables, loop.first, strict=True)})
        )
    anywhere = {each.variable: meanings[each.variable] for each in counters}
    made_first = substitute(list(rounds.values()), held | dict(zip(rounds, names[0], strict=True)))
    known = [each for each in rounds if each in meanings]
    lines = views.coordinates(tuple(map(meanings.__getitem__, known)), known)
    is_on_board = all_of(inside((BOARD[axis],), [x]) for axis, x in lines.items())
    for depth, (loop, kept) in enumerate(zip(nest, names[1:], strict=True), 1):
        point, renaming = f"{loop.name}.{case}", dict(zip(rounds, kept, strict=True))
        is_ahead = ~_is_passed(counters[:depth], anywhere)
        for old, new in zip(kept, substitute(list(rounds.values()), anywhere | renaming), strict=True):
            yield [Clause(point, (is_ahead, *unless, equal(new, old))) for unless in ((), (filled(SLOT),))]
        is_held = all_equal(rounds, made_first) & _is_passed(counters[:depth], held) & is_on_board
        yield [Clause(point, (all_equal(kept, names[0]), *substitute([is_held], renaming)))]


def _is_passed(counters: Sequence[_Counter], position: Mapping[Term, Term]) -> Term:
    passed = FALSE
    for each in reversed(counters):
        passed = each.has_passed(position[each.variable]) | (equal(position[each.variable], each.variable) & passed)
    return passed


def _held_position(
    kept: Sequence[Term], counters: Sequence[_Counter], meanings: Mapping[Term, Term], views: BoardLayouts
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
