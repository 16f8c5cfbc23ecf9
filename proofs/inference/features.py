"""The numbers that a clause at a point may compare: the file's own, each measured in rows, columns or neither."""

from collections.abc import Iterator
from enum import Enum
from itertools import product
from math import gcd
from typing import NamedTuple

from proofs.inference.board_layouts import (
    BoardLayouts,
    at_slot,
    axis_of,
    forms,
    route,
    routine_terms,
    seen_through,
    unwrapped,
)
from proofs.inference.samples import TALL, WIDE, Samples
from proofs.obligations.duties import Point, played_slot
from proofs.obligations.facts import filled
from semantics.machine.compiled import Values, compiled
from semantics.machine.linear import as_sum, divided, tidy
from semantics.machine.machine import SLOT, Loop, M, Machine, N, Ordering, Routine, nested
from semantics.machine.terms import (
    ONE,
    ZERO,
    Term,
    as_integer,
    assign,
    lift,
    read,
    substitute,
    symbols,
    walk,
)

_LARGEST_SAMPLED = 8


class Sort(Enum):
    ROW, COLUMN = 0, 1
    PLACE = 2
    """It grows with both sides, like a position in a list of slots."""
    FLAG = 3


class Feature(NamedTuple):
    term: Term
    sort: Sort | str
    """Or the name of the ordering in which it is a position."""


def features(
    machine: Machine, point: Point, routine: Routine | None, views: BoardLayouts, anywhere: Samples
) -> list[Feature]:
    """The routine is the one that holds the point's loop."""

    def own_parts(term: Term) -> set[Term]:
        return as_sum(term).keys() - {ONE, N, M}

    def is_known(term: Term) -> bool:
        return set(symbols([term])) <= {*point.symbols, *SLOT}

    found = [Feature(term, Sort(axis)) for axis, side in enumerate((N, M)) for term in (SLOT[axis], ZERO, side - 1)]
    found.append(Feature(as_integer(filled(SLOT)), Sort.FLAG))
    found += [Feature(form, Sort(axis)) for form, axis in _positions(machine, point, routine, views)]
    for each in nested(machine.init.body + (routine.body if routine else ())):
        if isinstance(each, Ordering) and not each.parameters and _is_listed(each, machine):
            view = [x for x in views.of_ordering(each) if x is not None]
            found += [Feature(term, each.name) for term in (each.length(()), each.position((), view))]
    found = [each for each in found if is_known(each.term)]

    placed = {part for each in found if len(parts := own_parts(each.term)) == 1 for part in parts}
    moments, pointers = anywhere.moments[point.name], _pointers(machine)
    for name, held in names_at(machine, point).items():
        for term in entries(name, held, views):
            if is_known(term) and own_parts(term) and _matters(term, name, views, moments):
                into = [pointers[each] for each in as_sum(term) if each in pointers]
                measured = [Feature(term, into[0])] if into else _measured(term, moments)
                found += [each for each in measured if each.sort is Sort.FLAG or not placed >= own_parts(term)]
    return list(dict.fromkeys(found))


def names_at(machine: Machine, point: Point) -> dict[Term, Term]:
    """What the file's variables and tables hold there."""
    if not point.loop:
        return {each: each for each in machine.state}
    variables = _variables(machine)
    return {name: term for name, term in point.loop.names if not name.args or variables.intersection(symbols([term]))}


def _variables(machine: Machine) -> set[Term]:
    loops = (each for routine in machine.routines for each in nested(routine.body) if isinstance(each, Loop))
    return {*machine.state, *(variable for loop in loops for variable in loop.variables)}


def _pointers(machine: Machine) -> dict[Term, str]:
    """The variables that are positions in an ordering of `init`'s, as the state has them and as loops do."""
    items = {each.symbols[1].name: each.name for each in machine.init.body if isinstance(each, Ordering)}
    found: dict[Term, str] = {}
    for case in machine.cases:
        loops = [each for each in nested(case.routine.body) if isinstance(each, Loop)]
        firsts = {each: first.value for loop in loops for each, first in zip(loop.variables, loop.first, strict=True)}
        for term in walk(routine_terms(case.routine)):
            waiting = [unwrapped(term.args[-1])] if term.name in items else []
            while waiting:
                variables = [each for each in as_sum(waiting.pop()) if each in firsts or each in machine.state]
                found |= dict.fromkeys(variables, items[term.name])
                waiting += [firsts[each] for each in variables if each in firsts]
    return found


def _is_listed(ordering: Ordering, machine: Machine) -> bool:
    """Whether anything but its first item is read."""
    reads = walk(term for routine in machine.routines for term in routine_terms(routine))
    return any(each.name == ordering.symbols[1].name and each.args[-1] is not ZERO for each in reads)


def entries(name: Term, held: Term, views: BoardLayouts) -> list[Term]:
    """A variable, or a table at the slot and then all round the board."""
    view = [x for x in views.of_route(route(name), len(name.args)) if x is not None]
    slots = product((SLOT[0], lift(-1), N), (SLOT[1], lift(-1), M)) if len(view) == len(name.args) else ()
    found = (substitute([held], dict(zip(name.args, at_slot(view, slot), strict=True)))[0] for slot in slots)
    return list(dict.fromkeys(found))


def _matters(entry: Term, name: Term, views: BoardLayouts, moments: list[Values]) -> bool:
    """An entry off the board does only if the table has a border."""
    view = [x for x in views.of_route(route(name), len(name.args)) if x is not None]
    is_on_board = set(symbols(view)) & set(SLOT) <= set(symbols([entry]))
    return is_on_board or any(as_sum(x).keys() - {*SLOT} == {ONE} for x in view) or any(_values(entry, moments[::20]))


def _positions(machine: Machine, point: Point, here: Routine | None, views: BoardLayouts) -> Iterator[tuple[Term, int]]:
    """What the row or column of a move, or of an entry that is read, may be. These need no guess at an offset."""
    for routine in [here] if here else [case.routine for case in machine.cases]:
        coordinates = list(zip(played_slot(routine.move), range(2), strict=False))
        for term in walk(routine_terms(routine)):
            for index, view in zip(term.args, views.of_table(term) if term.op == "read" else (), strict=False):
                if view is not None and (axis := axis_of(view)) is not None:
                    coordinates.append((seen_through(view, unwrapped(index)), axis))
        for loop in (each for each in nested(routine.body) if isinstance(each, Loop)):
            for table, (value, _) in zip(loop.variables, loop.next, strict=True):
                tests = [each.args for each in walk([value]) if each.op == "=" and each.args[0] in table.args]
                for formal, index in tests:
                    view = views.of_table(table)[table.args.index(formal)]
                    if view is not None and (axis := axis_of(view)) is not None:
                        coordinates.append((seen_through(view, unwrapped(index)), axis))
        for coordinate, axis in dict.fromkeys(coordinates):
            whole = _brought_to(point, routine, coordinate)
            # No sample reaches a branch on a large number, so a clause about that would be a guess.
            is_plain = not any(each.op == "read" or abs(each.value) > _LARGEST_SAMPLED for each in walk([whole]))
            for form in [*forms(whole), *[whole] * is_plain]:
                entries = {each: views.of_table(each) for each in as_sum(form) if each.op == "read"}
                if all(view and None not in view for view in entries.values()):
                    generic = {each: read(each.name, view) for each, view in entries.items()}  # type: ignore[arg-type]
                    if as_sum(form).keys() - {ONE, N, M} and unwrapped(form) is form:
                        yield tidy(substitute([form], generic)[0]), axis


def _brought_to(point: Point, routine: Routine, term: Term) -> Term:
    """A loop that is yet to come starts from what is there now."""
    for loop in reversed([each for each in nested(routine.body) if isinstance(each, Loop)]):
        starts = zip(loop.variables, loop.first, strict=True)
        [term] = assign([term], {each: first.value for each, first in starts if each not in point.symbols})
    return term


def _values(term: Term, moments: list[Values]) -> list[int]:
    """At the corners."""
    value = compiled([term], SLOT)
    return [value(each, *slot)[0] for each in moments for slot in product((0, each[N.name] - 1), (0, each[M.name] - 1))]


def _measured(term: Term, moments: list[Values]) -> list[Feature]:
    tall, wide = (
        max(map(abs, _values(term, [each for each in moments if (each[N.name], each[M.name]) == board])), default=0)
        for board in (TALL, WIDE)
    )
    values = _values(term, moments[:: len(moments) // 300 + 1])
    if len(set(values)) <= 4 and (max(tall, wide) <= 4 or tall == wide):
        return [Feature(term, Sort.FLAG)]
    sort = Sort.ROW if 2 * tall > 3 * wide else Sort.COLUMN if 2 * wide > 3 * tall else Sort.PLACE
    if sort is not Sort.PLACE and gcd(*(value - values[0] for value in values)) == 2:
        return [Feature(divided(term, 2), sort), Feature(term % 2, Sort.FLAG)]
    return [Feature(term, sort)]
