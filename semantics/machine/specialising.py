"""Any machine on one small board, as a flat one: each entry that changes is a variable, and each loop is written out.

How many rounds and which entries that takes is only a guess. Wherever the guess is wrong, or the machine strays or has
a choice, the flat machine raises. So if it never loses, nor does the machine.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from game.errors import Undecided
from semantics.machine.flat import FlatMachine, flatten
from semantics.machine.machine import Box, Case, Contents, Definition, Loop, M, Machine, N, Ordering, Routine, inside
from semantics.machine.terms import (
    FALSE,
    TRUE,
    ZERO,
    Term,
    all_equal,
    any_of,
    apply,
    as_integer,
    conjuncts,
    equal,
    indices,
    integer,
    ite,
    lift,
    symbols,
    walk,
)

Point = tuple[int, ...]
Tables = Mapping[str, Callable[..., Term]]
"""What each variable and table is, at any terms."""

_MOST_STEPS, _MOST_POINTS = 500_000, 5000


class Guess(NamedTuple):
    entries: Mapping[str, Sequence[Point]]
    """By variable of the state."""
    rounds: Mapping[str, int]
    """By loop."""
    span: range
    """It holds each coordinate of a box that varies."""


def specialised(machine: Machine, n: int, m: int, guess: Guess) -> FlatMachine:
    """Raises `Undecided` if that is not possible, or too much work."""
    run, init = _Run(guess), machine.init
    fixed = run.defined(init.body, {N.name: lambda: lift(n), M.name: lambda: lift(m)})
    first = run.assigned(machine.state, init.state, fixed)
    places = [(each.name, point) for each in machine.state for point in guess.entries[each.name]]
    variables = {place: integer(f"entry.{number}") for number, place in enumerate(places)}

    def entry(name: str, *at: Term) -> Term:
        found = first[name](*at)
        for point in guess.entries[name]:
            found = ite(all_equal(at, map(lift, point)), variables[name, point], found)
        return found

    def flat(routine: Routine, tables: Tables, after: Tables) -> Routine:
        state = tuple(Contents(after[name](*map(lift, point))) for name, point in places)
        fails, *move = run.values([routine.fails, *routine.move], tables)
        return Routine((), any_of([fails, *run.doubts]), FALSE, tuple(move), state)

    before: Tables = {**fixed, **{each.name: cache(partial(entry, each.name)) for each in machine.state}}
    start, cases = flat(init, fixed, first), []
    for blocks, routine in machine.cases:
        tables = run.defined(routine.body, before)
        after = run.assigned(machine.state, routine.state, tables)
        for variable, new, old in zip(machine.state, routine.state, init.state, strict=True):
            for point in run.may_change(variable, new, old.box, tables):
                is_kept = any_of(all_equal(point, map(lift, each)) for each in guess.entries[variable.name])
                if is_kept is not TRUE:
                    run.doubts.append(~is_kept & ~equal(after[variable.name](*point), before[variable.name](*point)))
        cases.append(Case(blocks, flat(routine, tables, after)))
    flattened = flatten(Machine(tuple(variables.values()), start, tuple(cases)))
    assert flattened
    return flattened


def written(value: Term, table: Term, known: tuple[tuple[Term, Term], ...] = ()) -> list[list[Term]] | None:
    """The few points at which the value may differ from the table, if its form shows them."""
    if value is table:
        return []
    if len(fixed := dict(known)) == len(table.args):
        return [[fixed[formal] for formal in table.args]]
    if value.op != "ite" or len(walk([value])) > 2000:
        return None
    condition, then, otherwise = value.args
    tests = [test.args for test in conjuncts(condition) if test.op == "="]
    more = [(x, at) for x, at in tests if x in table.args and not set(walk([at])) & set(table.args)]
    one, other = written(then, table, (*known, *more)), written(otherwise, table, known)
    return None if one is None or other is None else one + other


class _Run:
    def __init__(self, guess: Guess) -> None:
        self._guess, self._steps = guess, 0
        self.doubts: list[Term] = []
        """When something that has been worked out may be wrong. They speak only of the state."""

    def values(self, terms: Sequence[Term], tables: Tables, at: Sequence[Term] = ()) -> list[Term]:
        image = dict(zip(indices(len(at)), at, strict=True))
        for term in (order := walk(terms, image)):
            arguments = [image[each] for each in term.args]
            image[term] = (
                tables[term.name](*arguments) if term.name else apply(term.op, *arguments) if arguments else term
            )
        self._steps += len(order)
        if self._steps > _MOST_STEPS:
            raise Undecided("its loops and lists are too long to write out")
        return [image[each] for each in terms]

    def assigned(self, variables: Sequence[Term], contents: Sequence[Contents], tables: Tables) -> Tables:
        def value(term: Term, *at: Term) -> Term:
            return self.values([term], tables, at)[0]

        return {each.name: cache(partial(value, new.term)) for each, new in zip(variables, contents, strict=True)}

    def defined(self, body: Sequence[Definition], tables: Tables) -> Tables:
        for each in body:
            tables = (
                self._last_round(each, tables) if isinstance(each, Loop) else {**tables, **self._listed(each, tables)}
            )
        return tables

    def may_change(self, variable: Term, new: Contents, first: Box, tables: Tables) -> list[Sequence[Term]]:
        """Points, among which are all those where the table may."""
        is_steady = new.box == first and set(symbols(end for ends in first for end in ends)) <= {N, M, *variable.args}
        if is_steady and (points := written(new.value, variable)) is not None:
            return [self.values(point, tables) for point in points]
        # Outside its first box and the guess it is 0 now, and outside the new box it will be.
        return [tuple(map(lift, point)) for box in (first, new.box) for point in self._points(box, tables, ())]

    def _points(self, box: Box, tables: Tables, known: tuple[Term, ...]) -> list[Point]:
        if not box:
            return [()]
        low, high = self.values(box[0], tables, known)
        span = range(low.value, high.value) if low.op == high.op == "const" else self._guess.span
        self.doubts.append((low < high) & ((low < span.start) | (high > span.stop)))
        points: list[Point] = []
        for x in span:
            points += [(x, *rest) for rest in self._points(box[1:], tables, (*known, lift(x)))]
            if len(points) > _MOST_POINTS:
                raise Undecided("its lists are too long to write out")
        return points

    def _last_round(self, loop: Loop, tables: Tables) -> Tables:
        def choice(condition: Term, then: Tables, otherwise: Tables) -> Tables:
            def either(name: str, *at: Term) -> Term:
                return ite(condition, then[name](*at), otherwise[name](*at))

            return {
                name: table if table is otherwise[name] else cache(partial(either, name))
                for name, table in then.items()
            }

        [entered] = self.values([loop.entered], tables)
        held = self.assigned(loop.variables, loop.first, tables)
        held = choice(entered, held, dict.fromkeys(held, lambda *_: ZERO)) if entered is not TRUE else held
        rounds, goes_on = list[tuple[Term, Tables]](), entered
        for _ in range(self._guess.rounds.get(loop.name, 1)):
            last = self.defined(loop.body, {**tables, **held})
            [again] = self.values([loop.again], last)
            rounds += [(again, last)] * (again is not TRUE)
            goes_on, held = goes_on & again, self.assigned(loop.variables, loop.next, last)
            for each in loop.variables:
                held[each.name](*[ZERO] * len(each.args))  # Now, so that the calls do not nest as deep as the rounds.
            if again is FALSE:
                break
        self.doubts.append(goes_on)
        for again, earlier in reversed(rounds):
            last = choice(again, last, earlier)
        return last

    def _listed(self, ordering: Ordering, tables: Tables) -> Tables:
        @cache
        def listing(*arguments: Term) -> list[tuple[Point, Term, Term]]:
            """Each point in order, with whether it is listed and how many before it are."""
            found = []
            is_listed = inside(ordering.box, ordering.formals[ordering.parameters :]) & ordering.condition
            for point in self._points(ordering.box, tables, arguments):
                at = (*arguments, *map(lift, point))
                if (holds := self.values([is_listed], tables, at)[0]) is not FALSE:
                    key = self.values(ordering.key, tables, at)
                    if any(each.op != "const" for each in key):
                        raise Undecided("it sorts by keys that vary")
                    found.append(([each.value for each in key], point, holds))
            found.sort(key=lambda each: each[0])
            self.doubts += [a[2] & b[2] for k, a in enumerate(found) for b in found[:k] if a[0] == b[0]]
            counts = accumulate((as_integer(holds) for *_, holds in found), initial=ZERO)
            return [(point, holds, count) for (_, point, holds), count in zip(found, counts, strict=False)]

        def length(*arguments: Term) -> Term:
            return sum((as_integer(holds) for _, holds, _ in listing(*arguments)), ZERO)

        def item(axis: int, *at: Term) -> Term:
            found = ZERO
            for point, holds, count in reversed(listing(*at[:-1])):
                found = ite(holds if at[-1] is ZERO else holds & equal(count, at[-1]), point[axis], found)
            return found

        made: list[Callable[..., Term]] = [length, *(partial(item, axis) for axis in range(len(ordering.box)))]
        return {symbol.name: cache(table) for symbol, table in zip(ordering.symbols, made, strict=False)}
