"""The numbers that a clause at a point may compare: the file's own, each measured in rows, columns or neither."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from itertools import permutations, product
from math import gcd
from typing import NamedTuple

from game.claims import Claim
from game.tiling.rules import Board
from proofs.inference.board_layouts import BoardLayouts, at_slot, axis_of, seen_through
from proofs.inference.forms import forms, is_steady, route, routine_terms, unwrapped, variables_of
from proofs.inference.measures import Measures
from proofs.inference.products import has_products
from proofs.inference.rations import HALF
from proofs.inference.samples import TALL, WIDE, Samples
from proofs.obligations.duties import Point, played_slot
from proofs.obligations.facts import WITNESS, filled, is_black
from semantics.machine.compiled import Values, compiled
from semantics.machine.linear import as_sum, divided, from_sum, tidy
from semantics.machine.machine import SLOT, Loop, M, Machine, N, Ordering, Routine, nested
from semantics.machine.terms import (
    ONE,
    ZERO,
    Term,
    as_integer,
    assign,
    equal,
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
    sort: Sort | Term
    """Or the measure that it is, or is a peer or an end of."""
    is_general: bool = False
    """Whether it says something of the slot or the board, and is no number of the file's."""


def general_features(claim: Claim, samples: Samples, by_colours: bool) -> list[Feature]:
    """Those that are no numbers of the file's. Of each tile, it is the rarer colour that says much."""
    found = [Feature(term, Sort(axis)) for axis, side in enumerate((N, M)) for term in (SLOT[axis], ZERO, side - 1)]
    found += [Feature(HALF, Sort(axis)) for axis in range(2) if samples.is_rationed]
    flags = [filled(SLOT)]
    for tile, colours in enumerate(zip(*claim.subtask.blocks, strict=True)) if by_colours else ():
        flags.append(filled(SLOT) & equal(is_black(tile, SLOT), lift(2 * sum(colours) <= len(colours))))
    return found + [Feature(as_integer(each), Sort.FLAG) for each in flags]


def features(
    machine: Machine, point: Point, routine: Routine | None, views: BoardLayouts, measures: Measures, anywhere: Samples
) -> list[Feature]:
    """The routine is the one that holds the point's loop."""

    def own_parts(term: Term) -> set[Term]:
        return {each for each in as_sum(term) if not is_steady(each)}

    def is_known(term: Term) -> bool:
        return set(symbols([term])) <= {*point.symbols, *SLOT}

    lines = list(_positions(machine, point, routine, views))
    # A place that is added to, as in `turn % N - taken`, is no longer the place of the move.
    is_mixed = any(_is_divided(form) and len(own_parts(form)) > 1 for form, _ in lines)
    found = [Feature(form, Sort(axis)) for form, axis in lines if is_mixed or not _is_part_of_a_place(form, views)]
    found += _measured_by_the_file(machine, point, routine, measures)
    found = [each for each in found if is_known(each.term)]

    placed = {part for each in found if len(parts := own_parts(each.term)) == 1 for part in parts}
    peers = {route(x) for each in measures.peers.values() for peer in each for x in symbols([peer.term]) if not x.args}
    moments, tests = anywhere.moments[point.name], _tests_of_tables(machine)
    for name, held in names_at(machine, point).items():
        for term in entries(name, held, views):
            if (
                is_known(term)
                and route(name) not in peers
                and not is_steady(term)
                and _matters(term, name, views, moments)
            ):
                measured = _measured(term, moments)
                found += [each for each in measured if each.sort is Sort.FLAG or not placed >= own_parts(term)]
                if measured[0].sort is not Sort.FLAG and set(SLOT) <= set(symbols([term])):
                    found += [Feature(as_integer(equal(term, each)), Sort.FLAG) for each in tests.get(route(name), ())]
    return list(dict.fromkeys(found))


def _is_part_of_a_place(line: Term, views: BoardLayouts) -> bool:
    """Such as `k % M`. Clauses about those are many, true and useless."""
    return _is_divided(line) or any(each.name in views.leaders for each in walk([line]))


def _is_divided(line: Term) -> bool:
    return any(each.op in ("div", "mod") and each.args[1] is not lift(2) for each in walk([line]))


def _measured_by_the_file(
    machine: Machine, point: Point, here: Routine | None, measures: Measures
) -> Iterator[Feature]:
    current = {*symbols(names_at(machine, point).values()), *SLOT, N, M}
    lengths = {
        x.symbols[-1].name: x.symbols[0]
        for x in nested(machine.init.body + (here.body if here else ()))
        if isinstance(x, Ordering)
    }
    for routine in [here] if here else measures.peers:
        # All that is needed of a list with a witness comes from `slot_lists`.
        for term, measure in (each for each in measures.peers.get(routine, ()) if each.measure.name != WITNESS.name):
            for peer in forms(_brought_to(point, routine, term)):
                peer = from_sum(as_sum(peer) | {ONE: 0})
                if not is_steady(peer) and variables_of(machine).intersection(symbols([peer])) <= current:
                    ends = [lengths[measure.name]] if measure.name in lengths else [N * M] * has_products(measure)
                    yield from (Feature(each, measure, is_general=True) for each in (*ends, measure))
                    yield Feature(peer, measure)


@cache
def _tests_of_tables(machine: Machine) -> dict[str, list[int]]:
    """The constants that the file compares entries with."""
    orderings = (x.condition for each in machine.routines for x in nested(each.body) if isinstance(x, Ordering))
    found: dict[str, dict[int, None]] = {}
    for term in walk([*orderings, *(x for each in machine.routines for x in routine_terms(each))]):
        for entry, constant in permutations(term.args) if term.op in ("=", "<") else ():
            if entry.op == "read" and constant.op == "const" and abs(constant.value) < 1 << 30:
                found.setdefault(route(entry), {})[constant.value] = None
    return {name: list(constants) for name, constants in found.items()}


def names_at(machine: Machine, point: Point) -> dict[Term, Term]:
    """What the file's variables and tables hold there."""
    if not point.loop:
        return {each: each for each in machine.state}
    variables = variables_of(machine)
    return {name: term for name, term in point.loop.names if not name.args or variables.intersection(symbols([term]))}


def entries(name: Term, held: Term, views: BoardLayouts) -> list[Term]:
    """A variable, or a table at the slot and then all round the board."""
    view = [x for x in views.of_route(route(name), len(name.args)) if x is not None]
    if len(view) != len(name.args) or any(x.name == WITNESS.name for x in view):
        return []
    has_border = all(axis_of(x) is not None or ONE in as_sum(x) for x in view)
    slots = product((SLOT[0], lift(-1), N), (SLOT[1], lift(-1), M)) if has_border else [SLOT]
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
            branches = (
                x for each in forms(coordinate) if each.op != "var" for x in forms(_brought_to(point, routine, each))
            )
            for form in [*forms(whole), *branches, *[whole] * is_plain]:
                entries = {each: views.of_table(each) for each in as_sum(form) if each.op == "read"}
                if all(view and None not in view for view in entries.values()):
                    generic = {each: read(each.name, view) for each, view in entries.items()}  # type: ignore[arg-type]
                    if not is_steady(form) and unwrapped(form) is form:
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
    def largest_on(board: Board) -> int:
        return max(map(abs, _values(term, [x for x in moments if (x[N.name], x[M.name]) == board])), default=0)

    values = _values(term, moments[:: len(moments) // 300 + 1])
    if all(each[N.name] == each[M.name] for each in moments):  # Then only its size tells what it is.
        small, large = largest_on((4, 4)), largest_on((8, 8))
        is_flag = len(set(values)) <= 4 and small == large
        sorts = [Sort.PLACE] if large > 3 * small + 2 else [Sort.ROW, Sort.COLUMN]
    else:
        tall, wide = largest_on(TALL), largest_on(WIDE)
        is_flag = len(set(values)) <= 4 and (max(tall, wide) <= 4 or tall == wide)
        sorts = [Sort.ROW if 2 * tall > 3 * wide else Sort.COLUMN if 2 * wide > 3 * tall else Sort.PLACE]
    if is_flag:
        return [Feature(term, Sort.FLAG)]
    if Sort.PLACE not in sorts and gcd(*(value - values[0] for value in values)) == 2:
        return [*(Feature(divided(term, 2), sort) for sort in sorts), Feature(term % 2, Sort.FLAG)]
    return [Feature(term, sort) for sort in sorts]
