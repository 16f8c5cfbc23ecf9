"""Runs any machine on plain integers, by turning its terms into Python. No proof rests on this.

Only numbers and the structure of terms reach the generated text: names are passed beside it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import count, groupby, islice
from operator import itemgetter
from typing import Any

from game.tiling.rules import Block, Cell
from semantics.machine.linear import as_sum
from semantics.machine.machine import (
    Contents,
    Definition,
    Ending,
    Loop,
    M,
    Machine,
    N,
    Ordering,
    Routine,
    inside,
    nested,
)
from semantics.machine.specialising import Point, written
from semantics.machine.terms import ZERO, Term, as_boolean, conjuncts, indices, lift, substitute, symbols, walk

Values = dict[str, Any]
"""An integer or a table, by name."""

_LONGEST_LISTED, _LONGEST_ROW = 16, 128
_FORMS = {"ite": "{1} if {0} else {2}", "not": "not {0}", "=": "{0} == {1}", "div": "{0} // {1}", "mod": "{0} % {1}"}


class Table(dict[Point, int]):
    def __missing__(self, point: Point) -> int:
        return 0

    def copy(self) -> "Table":
        return Table(self)

    def put(self, point: Point, entry: int) -> None:
        self[point] = entry
        if not entry:
            del self[point]


class _VastTable(Table):
    """For an array that is far larger than the board. It holds only what has been written since it was filled."""

    def __init__(self, filling: Callable[[Point], int]) -> None:
        self._filling = filling

    def __missing__(self, point: Point) -> int:
        return self._filling(point)

    def copy(self) -> Table:
        other = _VastTable(self._filling)
        other.update(self)
        return other

    def put(self, point: Point, entry: int) -> None:
        if entry != self[point]:
            self[point] = entry


class NoMove(Exception):
    """The machine raises, strays, or goes round a loop for too long."""

    def __init__(self, what: str, is_known: bool = False, ending: Ending | None = None) -> None:
        super().__init__(what)
        self.ending = ending
        self.is_known = is_known
        """Whether the file surely gives no move either."""


def compiled(terms: Sequence[Term], formals: Sequence[Term] = ()) -> Callable[..., tuple[int, ...]]:
    """A function of the values and of each formal."""
    text = {formal: f"x{k}" for k, formal in enumerate(formals)}
    lines, constants = [f"def function(values, {', '.join(text.values())}):"], dict[str, Any]()
    for number, term in enumerate(walk(terms, text)):
        operands, text[term] = [text[arg] for arg in term.args], f"v{number}"
        if term.op == "const":
            constants[text[term]] = term.value
            continue
        if term.name:
            constants[f"n{number}"] = term.name
            expression = f"values[n{number}]" + f"[{', '.join(operands)},]" * bool(operands)
        else:
            expression = _FORMS[term.op].format(*operands) if term.op in _FORMS else f" {term.op} ".join(operands)
        lines.append(f" v{number} = {expression}")
    exec("\n".join([*lines, f" return ({''.join(text[term] + ', ' for term in terms)})"]), constants)
    function: Callable[..., tuple[int, ...]] = constants["function"]
    return function


class _Box:
    def __init__(self, box: Sequence[tuple[Term, Term]], before: int = 0) -> None:
        self._ends = [compiled(ends, indices(before + axis)) for axis, ends in enumerate(box)]

    def points(self, values: Values, known: Point = (), signs: Sequence[int] = (), axis: int = 0) -> Iterator[Point]:
        """In rising order, but for the axes with a negative sign."""
        span = range(*self._ends[axis](values, *known))[:: signs[axis] if signs else 1]
        if axis + 1 == len(self._ends):
            return ((*known, x) for x in span)
        return (point for x in span for point in self.points(values, (*known, x), signs, axis + 1))


class _Assignment:
    def __init__(self, variables: Sequence[Term], contents: Sequence[Contents], changing: Sequence[Term]) -> None:
        pairs = list(zip(variables, contents, strict=True))
        self._names = [variable.name for variable, each in pairs if not each.box]
        self._numbers = compiled([each.value for _, each in pairs if not each.box])
        self._tables = {each.name: _table_maker(each, value, changing) for each, value in pairs if value.box}

    def __call__(self, values: Values, work: "Work") -> Values:
        changed: Values = dict(zip(self._names, self._numbers(values), strict=True))
        return changed | {name: make(values, work) for name, make in self._tables.items()}


def _table_maker(variable: Term, contents: Contents, changing: Sequence[Term]) -> Callable[[Values, "Work"], Table]:
    value, box = contents
    is_vast = any(high.value > _LONGEST_LISTED for _, high in box)
    is_steady = not set(symbols(end for ends in box for end in ends)) & set(changing)
    base = value
    while base.op == "ite":
        base = base.args[2]
    is_whole = is_vast or set(symbols(end for ends in box for end in ends)) <= {N, M}
    is_copy = base is variable or (is_whole and base.args == variable.args and base.name.startswith(("state.", "loop")))
    changes = written(value, base) if is_steady and is_copy else None
    if (
        changes is None
        and is_vast
        and is_steady
        and is_copy
        and box[-1][0] is ZERO
        and 0 < box[-1][1].value <= _LONGEST_ROW
    ):
        # A row that is replaced at each block, as a mask is, would otherwise pile up tables on demand.
        rows = written(value, base, ((last := variable.args[-1], last),))
        changes = rows and [substitute(row, {last: lift(k)}) for row in rows for k in range(box[-1][1].value)]
    places, entry, whole = [compiled(point) for point in changes or ()], compiled([value], variable.args), _Box(box)

    def point_by_point(values: Values, work: Work) -> Table:
        table: Table = Table() if changes is None else values[base.name].copy()
        for point in whole.points(values) if changes is None else (place(values) for place in places):
            work.left -= 1
            work.check()
            table.put(point, entry(values, *point)[0])
        return table

    def on_demand(values: Values, work: Work) -> Table:
        return _VastTable(cache(partial(lambda known, point: anywhere(known, *point)[0], dict(values))))

    anywhere = compiled([contents.term], variable.args)
    return on_demand if is_vast and changes is None else point_by_point


class Work:
    """What a routine may still spend, and how it orders points with equal keys."""

    def __init__(self, steps: int, rotation: int = 0) -> None:
        self.left, self.rotation = steps, rotation
        self.ties: list[int] = []
        """The size of each group of such points that it has met."""

    def check(self) -> None:
        if self.left < 0:
            raise NoMove("a loop goes on for very long")


class Lister:
    def __init__(self, ordering: Ordering) -> None:
        self.ordering = ordering
        axes = ordering.formals[ordering.parameters :]
        self.length = ordering.symbols[0]
        self.box = _Box(ordering.box, ordering.parameters)
        self.test = compiled([inside(ordering.box, axes) & ordering.condition], ordering.formals)
        self.key = compiled(ordering.key, ordering.formals)
        keys = list(map(as_sum, ordering.key))
        signs = [key.get(axis, 0) for key, axis in zip(keys, axes, strict=False)]
        is_scan = len(keys) == len(axes) and all(len(key) == 1 for key in keys) and set(signs) <= {1, -1}
        self.signs = signs if is_scan else []
        """If the key is just the axes, the first item can be found without a look at the rest."""
        tables = [each for each in symbols([ordering.condition]) if each.args == ordering.formals and not each.is_bool]
        required = [each.name for each in tables if as_boolean(each) in conjuncts(ordering.condition)]
        self.within = required[0] if required and not (self.signs or ordering.parameters) else ""
        """A table that holds every point, as a set's does. It is far smaller than the box."""

    def define(self, values: Values, work: Work, is_counted: bool) -> None:
        known, cut = dict(values), self.ordering.parameters
        listing = cache(lambda arguments: _Listing(self, known, arguments, work))
        length, *items, position = (symbol.name for symbol in self.ordering.symbols)
        if cut:
            values[length] = Lookup(lambda at: len(listing(at).points))
        elif is_counted:
            values[length] = len(listing(()).points)
        values[position] = Lookup(lambda at: listing(at[:cut]).positions.get(at, 0))
        for axis, name in enumerate(items, cut):
            values[name] = Lookup(partial(lambda axis, at: listing(at[:cut]).item(at[cut], axis), axis))


class Lookup(dict[Point, int]):
    """A table whose entries are worked out when they are first read."""

    def __init__(self, find: Callable[[Point], int]) -> None:
        self._find = find

    def __missing__(self, point: Point) -> int:
        return self.setdefault(point, self._find(point))


class _Listing:
    def __init__(self, lister: Lister, values: Values, arguments: Point, work: Work) -> None:
        self._lister, self._values, self._arguments, self._work = lister, values, arguments, work

    def _members(self) -> Iterator[Point]:
        lister, test, values, work = self._lister, self._lister.test, self._values, self._work
        points = lister.box.points(values, self._arguments, lister.signs)
        for point in sorted(values[lister.within]) if isinstance(values.get(lister.within), Table) else points:
            work.left -= 1
            if work.left < 0:
                work.check()
            if test(values, *point)[0]:
                yield point

    @cached_property
    def points(self) -> list[Point]:
        keyed = sorted((self._lister.key(self._values, *point), point) for point in self._members())
        points: list[Point] = []
        for _, equals in groupby(keyed, key=itemgetter(0)):
            group = [point for _, point in equals]
            turn = self._work.rotation % len(group)
            self._work.ties += [len(group)] * (len(group) > 1)
            points += group[turn:] + group[:turn]
        return points

    @cached_property
    def positions(self) -> dict[Point, int]:
        return {point: position for position, point in enumerate(self.points)}

    @cached_property
    def _first(self) -> list[Point]:
        return list(islice(self._members(), 1))

    def item(self, position: int, axis: int) -> int:
        points = self._first if position == 0 and self._lister.signs else self.points
        return points[position][axis] if 0 <= position < len(points) else 0


Watcher = Callable[[Loop, Values, Values | None], None]
"""It is shown each round of each loop, and the new values of its variables if another round follows."""


class _Body:
    def __init__(self, body: Sequence[Definition], counted: set[Term]) -> None:
        self._steps = [_Repeater(each, counted) if isinstance(each, Loop) else Lister(each) for each in body]
        self._counted = counted

    def __call__(self, values: Values, work: Work, watcher: Watcher | None) -> None:
        for step in self._steps:
            if isinstance(step, Lister):
                step.define(values, work, step.length in self._counted)
            else:
                step(values, work, watcher)


class _Repeater:
    def __init__(self, loop: Loop, counted: set[Term]) -> None:
        self._loop, self._body = loop, _Body(loop.body, counted)
        self._entered, self._again = compiled([loop.entered]), compiled([loop.again])
        self._first = _Assignment(loop.variables, loop.first, ())
        self._next = _Assignment(loop.variables, loop.next, loop.variables)

    def __call__(self, values: Values, work: Work, watcher: Watcher | None) -> None:
        if not self._entered(values)[0]:
            values |= {variable.name: Table() if variable.args else 0 for variable in self._loop.variables}
            return self._body(values, work, watcher)
        following: Values | None = self._first(values, work)
        while following is not None:
            work.left -= 10
            work.check()
            values |= following
            self._body(values, work, watcher)
            following = self._next(values, work) if self._again(values)[0] else None
            if watcher:
                watcher(self._loop, values, following)


class _Routine:
    def __init__(self, machine: Machine, routine: Routine, counted: set[Term]) -> None:
        self._routine, self._body = routine, _Body(routine.body, counted)
        self._results = compiled([routine.raises, routine.strays, *routine.move])
        self._state = _Assignment(machine.state, routine.state, machine.state)

    def defined(self, before: Values, work: Work, watcher: Watcher | None) -> Values:
        self._body(values := dict(before), work, watcher)
        return values

    def __call__(self, before: Values, work: Work, watcher: Watcher | None) -> tuple[Point, Values, Values]:
        values = self.defined(before, work, watcher)
        raises, strays, *move = self._results(values)
        if raises or strays:
            ending = ending_of(self._routine, values)
            raise NoMove(f"at line {ending.line} {ending.what}" if ending else "it gives no move", not strays, ending)
        return tuple(move), values, self._state(values, work)


def ending_of(routine: Routine, values: Values) -> Ending | None:
    known = (each for each in routine.endings if all(symbol.name in values for symbol in symbols([each.when])))
    return next((each for each in known if compiled([each.when])(values)[0]), None)


class Runnable:
    """A machine's state is its `Values`. They are never changed in place, so a game may go on from any of them."""

    def __init__(self, machine: Machine, watched: Sequence[Term] = ()) -> None:
        """An ordering's length is worked out only if the machine or one of the `watched` terms reads it."""
        parts = [each for routine in machine.routines for each in (routine, *nested(routine.body))]
        counted = set(symbols([*(term for each in parts for term in each.terms), *watched]))
        self._init = _Routine(machine, machine.init, counted)
        routines = [_Routine(machine, case.routine, counted) for case in machine.cases]
        self._by_block = {
            block: each for case, each in zip(machine.cases, routines, strict=True) for block in case.blocks
        }

    def start(self, n: int, m: int, work: Work, watcher: Watcher | None = None) -> Values:
        _, values, state = self._init({N.name: n, M.name: m}, work, watcher)
        return values | state

    def results(self, n: int, m: int, blocks: Sequence[Block], steps: int) -> Iterator[Point]:
        """The move of `init` and of each block, however many numbers it has, for as long as all is certain."""
        values: Values = {N.name: n, M.name: m}
        for routine in self._init, *map(self._by_block.__getitem__, blocks):
            try:
                move, made, state = routine(values, work := Work(steps), None)
            except NoMove:
                return
            if work.ties:
                return
            yield move
            values = (made if routine is self._init else values) | state

    def defined(self, values: Values, block: Block | None, work: Work, watcher: Watcher | None = None) -> Values:
        """With all that the block's routine defines, or with no block, `init`. It may be about to fail."""
        return (self._by_block[block] if block else self._init).defined(values, work, watcher)

    def towards(self, values: Values, block: Block, wanted: Cell | None, steps: int) -> tuple[Cell, Values, Work]:
        """A step with ties broken so as to give that move, if one of the orders that are tried does."""
        for choice in count():
            move, after = self.step(values, block, work := Work(steps, choice))
            if move == wanted or choice + 1 >= max(work.ties, default=0):
                break
        return move, after, work

    def step(self, values: Values, block: Block, work: Work, watcher: Watcher | None = None) -> tuple[Cell, Values]:
        (row, column), _, state = self._by_block[block](values, work, watcher)
        return (row, column), values | state
