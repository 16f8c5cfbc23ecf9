"""Decides one goal in a scene, and finds the instances of facts that this takes.

It starts with none. While z3 has a model, it adds the instances that the model breaks, at the slots that the formulas
speak of. A model that breaks none is a state from which the goal really seems to fail.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import NamedTuple, TypeVar

from game.claims import Claim
from proofs.inference.board_layouts import BoardLayouts, Slot, at_slot, axis_of
from proofs.inference.products import LinearSession, Refutation, has_products
from proofs.obligations.duties import ANY_SLOT, DUE, FREE_IN_LINE, WHOLE_BOARD, Scene, blocks_of
from proofs.obligations.facts import (
    CORNERS,
    LINES,
    TURN,
    TURN_FACTS,
    WHITES,
    WITNESS,
    Fact,
    block_facts,
    clause_fact,
    ordering_facts,
)
from proofs.obligations.grounding import Grounding
from proofs.obligations.induction import sized_by
from proofs.solvers.z3_session import Context, Session
from semantics.machine.compiled import Values, compiled
from semantics.machine.machine import SLOT, TILES, M, N, Ordering
from semantics.machine.terms import ZERO, Bounds, Term, all_of, any_of, between, implies, indices, read, symbols, walk
from semantics.machine.text import FILLED

_MOST_ROUNDS = 60
_VAST = 1 << 20
_X = TypeVar("_X")

Places = dict[tuple[int, ...], dict[tuple[int, int], Slot]]
"""For a fact about a row, a column or both: a slot to try for each that differs in a model."""


class Clause(NamedTuple):
    point: str
    literals: tuple[Term, ...]
    table: str = ""
    """If its row and column are this table's own indices. Otherwise it speaks only of slots on the board."""

    @property
    def term(self) -> Term:
        return _joined(self.literals, bool(self.table))


@cache
def _joined(literals: tuple[Term, ...], is_everywhere: bool) -> Term:
    return any_of(literals) if is_everywhere else on_the_board(any_of(literals))


def entries_for(clause: Clause, points: Iterable[tuple[_X, ...]], zero: _X) -> list[tuple[_X, ...]]:
    """Its row and column at these entries of its table. Of a list, it may speak of two."""
    points = list(points)
    is_of_two = points and len(points[0]) < len(_axes_of(clause.term))
    return [one + other for one, other in permutations(points, 2)] if is_of_two else [(*at, zero)[:2] for at in points]


def on_the_board(clause: Term) -> Term:
    used = symbols([clause])
    return implies(all_of((x >= 0) & (x < side) for x, side in zip(SLOT, (N, M), strict=True) if x in used), clause)


class Use(NamedTuple):
    """An instance of a clause, or of an ordering's fact by its name."""

    source: Clause | str
    arguments: tuple[Term, ...]


class Counterexample(NamedTuple):
    values: Values
    slots: list[tuple[int, int]]
    """Those on the board that matter."""
    principal: int
    """How many of the first of them have all their entries."""


class _Spots:
    """The slots, rows, columns and reads that some formulas speak of, each once and in order."""

    def __init__(self, views: BoardLayouts) -> None:
        self._views = views
        self.slots: dict[Slot, None] = {}
        self.lines: tuple[dict[Term, None], ...] = {}, {}
        self.reads: dict[str, dict[tuple[Term, ...], None]] = {}

    def copy(self) -> "_Spots":
        """It keeps today's slots, and shares the reads."""
        other = _Spots(self._views)
        other.slots, other.lines, other.reads = dict(self.slots), tuple(map(dict, self.lines)), self.reads
        return other

    def add_slot(self, slot: Slot) -> None:
        self.slots[slot] = self.lines[0][slot[0]] = self.lines[1][slot[1]] = None

    def places(self, values: Values) -> Places:
        rows, columns = (_by_value([*line, ZERO], values) for line in self.lines)
        return {
            (0,): {(x, 0): (term, ZERO) for x, term in rows.items()},
            (1,): {(0, x): (ZERO, term) for x, term in columns.items()},
            (0, 1): _slots_by_value(self, values),
        }

    def add(self, reads: Sequence[Term], takes_slots: bool = True) -> None:
        for term in reads:
            self.reads.setdefault(self._views.leaders.get(term.name, term.name), {})[term.args] = None
            found = _coordinates(self._views, term) if takes_slots else {}
            if len(found) == 2:
                self.add_slot((found[0], found[1]))
            for axis, coordinate in found.items():
                self.lines[axis][coordinate] = None


@cache
def _coordinates(views: BoardLayouts, term: Term) -> dict[int, Term]:
    return views.coordinates(views.of_table(term), term.args)


class Prover:
    def __init__(self, scene: Scene, views: BoardLayouts, context: Context, claim: Claim, word: Bounds | None) -> None:
        self._scene, self._views, self._word = scene, views, word
        tables = {each.name for each in (*scene.symbols, *(x for o in scene.orderings for x in o.symbols)) if each.args}
        self._session = LinearSession(Session(context), tables | {FILLED}, claim.largest and max(claim.largest))
        self._guards = {point.name: when for point, when in scene.points}
        self._facts = {name: fact for each in scene.orderings for name, fact in ordering_facts(each).items()}
        self._of_block = block_facts(blocks_of(scene.case, claim), claim.subtask) if scene.case else {}
        self._facts |= TURN_FACTS | self._of_block
        self._grounding, self._fits = Grounding(sized_by(claim), scene.orderings, word), cache(self._within_bounds)
        self._has_parameters = {symbol.name for each in scene.orderings if each.parameters for symbol in each.symbols}
        self._remembered: dict[Use, None] = {}
        self._instance = cache(self._instantiate)

    def _fact(self, source: Clause | str) -> Fact:
        return (
            self._facts[source]
            if isinstance(source, str)
            else _clause_fact(source.term, self._guards[source.point], self._word)
        )

    def _instantiate(self, use: Use) -> Term:
        return self._fact(use.source).at(use.arguments)

    def prove(
        self, failure: Sequence[Term], clauses: Sequence[Clause], corner: Ordering | None
    ) -> list[Use] | Counterexample:
        """The instances that rule the failure out, or a state in which it happens."""
        given = [self._scene.premise, *failure]
        usable = self._relevant([each for each in clauses if each.point in self._guards], given)
        tried = {Use(each, (ZERO, ZERO)): None for each in usable if not _axes_of(each.term)}
        spots = self._spots_of(given, tried, corner)
        tried |= {use: None for use in self._remembered if use.source in usable and self._is_at(spots, use)}
        tried |= dict.fromkeys(self._counts_of_lines(usable, spots))
        mentioned = set(symbols([*failure, *(each.term for each in usable)]))
        is_exact = any(map(has_products, given)) or not mentioned.isdisjoint(WHITES)
        if not mentioned.isdisjoint(TILES + WHITES):
            tried |= {Use(name, ()): None for name in self._of_block}
        tallies = {name for each in usable if TURN in (names := symbols(each.literals)) for name in names} - {N, M}
        counts = self._scene.case and tallies.intersection(symbols(failure[-1:]))
        near = spots.copy()
        self._look_at([use for use in tried if _speaks_of_ghosts(self._instance(use))], spots, near)

        def broken_by(values: Values) -> Iterator[Iterable[Use]]:
            """The likeliest first."""
            yield self._broken(values, spots, near, usable)
            yield [Use(name, ()) for name, fact in TURN_FACTS.items() if counts and not _test(fact)(values)[0]][:1]
            yield self._too_long(values, spots, is_exact)
            if corner:  # Look also at the slots that the orderings read when they consider those.
                spots.add([each for use in self._of_orderings(near, values) for each in _reads(self._instance(use))])
                yield self._broken(values, spots, near, usable)

        for _ in range(_MOST_ROUNDS):
            uses = {self._instance(use): use for use in tried}
            conditions = [*given, *uses]
            answer = self._session.decide([*conditions, *map(self._fits, conditions if self._word else ())])
            if isinstance(answer, Refutation):
                core = [uses[term] for term in answer.conditions if term in uses]
                self._remembered |= dict.fromkeys(core)
                return [*sorted(core, key=list(tried).index), *(Use(*each) for each in answer.facts)]
            values = answer
            new = ([use for use in each if use not in tried] for each in broken_by(values))
            if not (broken := next(filter(None, new), [])):
                break
            tried |= dict.fromkeys(broken)
            self._look_at(broken, spots, near)
        return _counterexample(values, spots)

    def _relevant(self, clauses: Sequence[Clause], given: Sequence[Term]) -> dict[Clause, None]:
        """A list of slots brings many instances, so its clauses count only if the goal rests on it."""
        roots = [*given[1:], *(each.term for each in clauses if each.point != DUE and not _axes_of(each.term))]
        wanted = set(symbols(roots)) - {N, M, *SLOT, WITNESS, WHOLE_BOARD} if self._views.leaders else set()
        lists = {
            self._views.leaders.get(x.name)
            for each in clauses
            if wanted & _symbols(each.term)
            for x in _reads(each.term)
        }
        lists |= {name for each in roots for name in _lists_in(self._views, each)}
        return {each: None for each in clauses if each.point != DUE or lists >= _lists_in(self._views, each.term)}

    def _spots_of(self, given: Sequence[Term], assumed: Iterable[Use], corner: Ordering | None) -> _Spots:
        spots = _Spots(self._views)
        if ANY_SLOT[0] in walk(given[1:]):
            spots.add_slot(ANY_SLOT)
        spots.add([each for term in reversed(given) for each in _reads(term)])
        spots.add([each for use in assumed for each in _reads(self._instance(use)) if each.name in self._views.leaders])
        if not self._scene.case:
            spots.add_slot((ZERO, ZERO))
        for slot in self._views.expected.get(self._scene.case.routine, ()) if self._scene.case else ():
            spots.add_slot(slot)
        if corner:
            spots.add(items := corner.item((), ZERO))
            row, column = items
            down, across = (1 if key in indices(2) else -1 for key in corner.key)
            behind = [(row - down, column), (row, column - across)] * bool(self._views.leaders)
            for slot in (row, column), *behind, *self._ends_of_lines(items):
                spots.add_slot(slot)
        return spots

    def _counts_of_lines(self, clauses: Iterable[Clause], spots: _Spots) -> Iterator[Use]:
        """A model cannot break these before it knows of the count."""
        for clause, axis in product(clauses, range(2)):
            if any(each.name == FREE_IN_LINE[axis].name for each in _reads(clause.term)):
                items = (each for ordering in self._scene.orderings for each in self._items_read(ordering, spots))
                lines = [*spots.lines[axis], *(each[axis] for each in items if axis in each)]
                yield from (Use(clause, (ZERO, line) if axis else (line, ZERO)) for line in lines)

    def _items_read(self, ordering: Ordering, spots: _Spots) -> Iterator[dict[int, Term]]:
        """The row, the column or both of each."""
        for *arguments, position in spots.reads.get(ordering.symbols[1].name, ()):
            yield self._views.coordinates(self._views.of_ordering(ordering), ordering.item(arguments, position))
        if ordering.symbols[0].name in spots.reads and not ordering.parameters:
            yield self._views.coordinates(self._views.of_ordering(ordering), ordering.item((), ZERO))

    def _look_at(self, uses: Iterable[Use], spots: _Spots, near: _Spots) -> None:
        """At what they read, and at the first free slot of each line that they count."""
        spots.add([each for use in uses for each in _reads(self._instance(use))], takes_slots=False)
        for axis, ordering in enumerate(LINES):
            for [line] in spots.reads.get(ordering.symbols[0].name, ()):
                [gap] = ordering.item([line], ZERO)
                for each in spots, near:
                    each.add_slot((line, gap) if axis == 0 else (gap, line))

    def _too_long(self, values: Values, spots: _Spots, is_exact: bool) -> Iterator[Use]:
        """The volume of a box is a product, and so is left out until nothing else will do."""
        for ordering in self._scene.orderings:
            name, length = f"{ordering.name}.within", ordering.symbols[0]
            for at in spots.reads.get(length.name, ()) if name in self._facts else ():
                is_wanted = is_exact or len(ordering.box) == 1 or _value(read(length.name, at))(values)[0] > _VAST
                if is_wanted and not _test(self._facts[name])(values, *(_value(x)(values)[0] for x in at))[0]:
                    yield Use(name, at)

    def _ends_of_lines(self, slot: Sequence[Term]) -> Iterator[Slot]:
        """The slots that a table of rows may name in this one's row, and a table of columns in its column."""
        for table in self._scene.symbols:
            view = self._views.of_table(table) if len(table.args) == 1 else ()
            if view and view[0] is not None and (axis := axis_of(view[0])) is not None:
                entry = read(table.name, at_slot([view[0]], slot))
                yield from ((slot[0], end) if axis == 0 else (end, slot[1]) for end in (entry, entry - 1))

    def _is_at(self, spots: _Spots, use: Use) -> bool:
        return all(x is ZERO or x in line for x, line in zip(use.arguments, spots.lines, strict=True))

    def _within_bounds(self, condition: Term) -> Term:
        """What SAT will assume of its numbers."""
        bounds = {each: self._grounding.of(each).bounds for each in walk([condition]) if each.name}
        return all_of(between(ends[0], each, ends[1]) for each, ends in bounds.items() if ends)

    def _of_orderings(self, spots: _Spots, values: Values) -> list[Use]:
        """The outermost first, since their instances say for which arguments the inner ones matter."""
        places, uses = spots.places(values), list[Use]()
        for ordering in (each for each in reversed(self._scene.orderings) if each not in CORNERS + LINES):
            uses += (found := list(self._trials(ordering, spots, places)))
            if any(self._has_parameters.intersection(each.name for each in _reads(term)) for term in ordering.terms):
                reads = (each for use in found for each in _reads(self._instance(use)))
                spots.add([each for each in reads if each.name in self._has_parameters], takes_slots=False)
        return uses

    def _broken(self, values: Values, spots: _Spots, near: _Spots, clauses: Iterable[Clause]) -> Iterator[Use]:
        places = spots.places(values)
        slots, (rows, columns) = places[0, 1], (_by_value([*line, ZERO], values) for line in spots.lines)
        tests = [(each, _test(self._fact(each)), _axes_of(each.term)) for each in clauses if not each.table]
        broken = [
            Use(clause, slot)
            for clause, test, axes in tests
            for point, slot in places.get(axes, {}).items()
            if not test(values, *point)[0]
        ]
        others = [Use(each, at) for each in clauses for at in entries_for(each, spots.reads.get(each.table, ()), ZERO)]
        others += [use for corner in CORNERS for use in self._trials(corner, spots, places)]
        others += _of_lines(spots, list(slots.values()))
        for use in [*others, *self._of_orderings(near, values)]:
            if not _test(self._fact(use.source))(values, *(_value(x)(values)[0] for x in use.arguments))[0]:
                broken.append(use)
        yield from broken
        if broken:
            return
        # Elsewhere a slot may be filled or not, as the clauses like, unless they disagree.
        plain = [(each, test) for each, test, axes in tests if len(axes) == 2 and _reads_only_filled(each.term)]
        for point in product(rows, columns) if plain else ():
            objections = []
            for guess in [values[FILLED][point]] if point in slots or point in values[FILLED] else range(2):
                values[FILLED][point] = guess
                objections.append([each for each, test in plain if not test(values, *point)[0]])
                if not objections[-1]:
                    break
            else:
                yield from (Use(each[0], (rows[point[0]], columns[point[1]])) for each in objections)

    def _trials(self, ordering: Ordering, spots: _Spots, places: Places) -> Iterator[Use]:
        length, item, *_ = ordering.symbols
        items = list(spots.reads.get(item.name, ())) + [
            each for other in ordering.symbols[2:-1] for each in spots.reads.get(other.name, ())
        ]
        counted = dict.fromkeys(
            [*spots.reads.get(length.name, ()), *(each[:-1] for each in items if each[-1] is not ZERO)]
        )
        yield from (Use(f"{ordering.name}.placed", at) for at in list(spots.reads.get(ordering.symbols[-1].name, ())))
        if not (items or counted):
            return
        points = [
            _at_slot(view, slot)
            for view in _possible(self._views.of_ordering(ordering))
            for slot in places.get(_axes_of(*view), {}).values()
        ]
        points += [each[ordering.parameters :] for each in spots.reads.get(ordering.symbols[-1].name, ())]
        for arguments in dict.fromkeys(each[:-1] for each in items if each[-1] is ZERO):
            if arguments not in counted:
                yield from (Use(f"{ordering.name}.least", (*arguments, *point)) for point in points)
        for arguments in counted:
            positions = dict.fromkeys([*(each[-1] for each in items if each[:-1] == arguments)] or [ZERO])
            yield Use(f"{ordering.name}.counted", arguments)
            yield from (Use(f"{ordering.name}.listed", (*arguments, position)) for position in positions)
            for point in points:
                yield Use(f"{ordering.name}.placed", (*arguments, *point))
                yield from (Use(f"{ordering.name}.sorted", (*arguments, *point, position)) for position in positions)


def _of_lines(spots: _Spots, slots: Iterable[Slot]) -> Iterator[Use]:
    """A count is 0 just if the line has no free slot."""
    for axis, ordering in enumerate(LINES):
        for [line] in spots.reads.get(FREE_IN_LINE[axis].name, ()):
            yield from (Use(f"{ordering.name}.counted", (line,)), Use(f"{ordering.name}.listed", (line, ZERO)))
            for other in (slot[1 - axis] for slot in slots):
                yield from (
                    Use(f"{ordering.name}.placed", (line, other)),
                    Use(f"{ordering.name}.sorted", (line, other, ZERO)),
                )


def _counterexample(values: Values, spots: _Spots) -> Counterexample:
    n, m = values[N.name], values[M.name]
    rows, columns = (
        [x for x in _by_value(line, values) if 0 <= x < side] or [0]
        for line, side in zip(spots.lines, (n, m), strict=True)
    )
    slots = [slot for slot in _slots_by_value(spots, values) if 0 <= slot[0] < n and 0 <= slot[1] < m]
    principal = len(slots) or 1
    slots += [(row, columns[0]) for row in rows] + [(rows[0], column) for column in columns]
    return Counterexample(values, list(dict.fromkeys(slots)), principal)


@cache
def _symbols(term: Term) -> set[Term]:
    return set(symbols([term]))


@cache
def _lists_in(views: BoardLayouts, term: Term) -> set[str]:
    leaders = list(dict.fromkeys(views.leaders.values()))
    places = {leaders[each.args[0].value] for each in _reads(term) if each.name == WITNESS.name}
    return places | {views.leaders[each.name] for each in _reads(term) if each.name in views.leaders}


@cache
def _speaks_of_ghosts(term: Term) -> bool:
    return any(each in (TURN, WITNESS, *FREE_IN_LINE, *WHITES) for each in symbols([term]))


def _possible(view: Sequence[Term | None]) -> Iterator[tuple[Term, ...]]:
    return product(*(SLOT if x is None else [x] for x in view))


def _by_value(terms: Sequence[Term] | dict[Term, None], values: Values) -> dict[int, Term]:
    found: dict[int, Term] = {}
    for term in terms:
        found.setdefault(_value(term)(values)[0], term)
    return found


def _slots_by_value(spots: _Spots, values: Values) -> dict[tuple[int, int], Slot]:
    found: dict[tuple[int, int], Slot] = {}
    for slot in spots.slots:
        found.setdefault((_value(slot[0])(values)[0], _value(slot[1])(values)[0]), slot)
    return found


_clause_fact, _at_slot = cache(clause_fact), cache(at_slot)


@cache
def _value(term: Term) -> Callable[..., tuple[int, ...]]:
    return compiled([term])


@cache
def _test(fact: Fact) -> Callable[..., tuple[int, ...]]:
    return compiled([fact.term], fact.formals)


@cache
def _reads(term: Term) -> list[Term]:
    return [each for each in walk([term]) if each.op == "read" or each.name.endswith(".length")]


@cache
def _axes_of(*terms: Term) -> tuple[int, ...]:
    return tuple(axis for axis, x in enumerate(SLOT) if x in symbols(terms))


@cache
def _reads_only_filled(term: Term) -> bool:
    return all(each.name == FILLED or len(each.args) < 2 for each in _reads(term))
