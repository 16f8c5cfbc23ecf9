"""Symbolic control flow: run both sides of each branch and join them.

An exception loses the game and nothing in the subset catches one. So it is enough to collect the condition under which
one is raised, and what the other terms say under that condition never matters. The same goes for straying.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, NoReturn

from semantics.execution.values import UNKNOWN, Choice, Store, Value, merge, merge_stores, size
from semantics.machine.terms import FALSE, TRUE, Term, all_of, any_of, as_boolean
from semantics.refusal import Untranslatable

MAX_STEPS = 100_000
MAX_VALUE_SIZE = 500

Path = tuple[Term, ...]
"""The conditions under which control gets somewhere, the outermost first."""


class BranchEnded(Exception):
    """Every branch that came here has left, or raised."""


class Exit(NamedTuple):
    """Where `return`, `break` or `continue` goes."""

    number: int
    depth: int


class Arrival(NamedTuple):
    exit: Exit
    line: int
    path: Path
    value: Value
    store: Store


class Failure(NamedTuple):
    line: int
    what: str
    is_stray: bool
    path: Path
    is_undefined: bool = False
    """Whether it strays because the language gives the code no meaning."""


class Branching:
    """No field is changed in place, so that a branch, or a trial that is taken back, can hold its own."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.path: Path = ()
        self.failures: tuple[Failure, ...] = ()
        self.arrivals: tuple[Arrival, ...] = ()
        """At the exits that are still open."""
        self.exits = 0
        self.endings: list[Arrival] = []
        """At the exit that was closed last."""
        self.node: object = None
        """What is being translated, for its line number."""
        self.steps = 0

    @property
    def line(self) -> int:
        return getattr(self.node, "lineno", 1)

    def refuse(self, what: str) -> NoReturn:
        raise Untranslatable(self.node, what)

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            self.refuse(f"code that takes over {MAX_STEPS:,} steps to unfold")

    def measured(self, value: Value) -> Value:
        """Charge for a value, since tuples of tuples can double in size with each line."""
        parts = size(value)
        if parts > MAX_VALUE_SIZE:
            self.refuse(f"a value with over {MAX_VALUE_SIZE} parts")
        self.spend(parts)
        return value

    def has_failed(self, is_stray: bool) -> Term:
        return any_of(all_of(each.path) for each in self.failures if each.is_stray == is_stray)

    @property
    def is_here(self) -> Term:
        return all_of([*self.path, ~self.has_failed(False), ~self.has_failed(True)])

    def raise_if(self, condition: Term, what: str, is_stray: bool = False, is_undefined: bool = False) -> None:
        if condition is not FALSE:
            self.failures += (Failure(self.line, what, is_stray, (*self.path, condition), is_undefined),)
        if condition is TRUE:
            raise BranchEnded

    def fail(self, what: str, is_stray: bool = False) -> NoReturn:
        self.raise_if(TRUE, what, is_stray)
        raise AssertionError

    def branch(self, condition: Term, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        if condition.op == "const":
            return then() if condition is TRUE else otherwise()
        self.spend()
        store, path = self.store, self.path
        ends = []
        for guard, run in (condition, then), (~condition, otherwise):
            self.store, self.path = store, (*path, guard)
            with suppress(BranchEnded):
                ends.append((run(), self.store, self.path[len(path) :]))
        if not ends:
            raise BranchEnded
        value, self.store, _ = ends[-1]
        self._narrow(path, any_of(all_of(rest) for _, _, rest in ends))
        return self._join(condition, ends[0][0], ends[0][1], value) if len(ends) == 2 else value

    def each(self, value: Value, action: Callable[[Value], Value], name: str = "") -> Value:
        """Apply the action to every alternative of a choice, each on its own branch."""
        if value is UNKNOWN:
            self.fail(f"the translation does not keep {f'`{name}`' if name else 'a value'}", is_stray=True)
        if not isinstance(value, Choice):
            return action(value)
        then, otherwise = value.then, value.otherwise
        condition = as_boolean(value.condition)
        return self.branch(condition, lambda: self.each(then, action, name), lambda: self.each(otherwise, action, name))

    def with_exit(self, action: Callable[[Exit], Value]) -> Value:
        """Join all the ways in which the action ends, by returning or through the exit."""
        path, earlier, way_out = self.path, len(self.arrivals), Exit(self.exits, len(self.path))
        self.exits += 1
        with suppress(BranchEnded):
            self.leave(way_out, action(way_out))
        self.exits = way_out.number
        own = [each for each in self.arrivals[earlier:] if each.exit == way_out]
        self.arrivals = tuple(each for each in self.arrivals if each.exit != way_out)
        self.endings = own
        if not own:
            raise BranchEnded
        conditions = [all_of(each.path[way_out.depth :]) for each in own]
        self._narrow(path, any_of(conditions) if len(self.arrivals) > earlier else TRUE)
        value, self.store = own[-1].value, own[-1].store
        for condition, arrival in reversed(list(zip(conditions, own[:-1], strict=False))):
            value = self._join(condition, arrival.value, arrival.store, value)
        return value

    def leave(self, way_out: Exit, value: Value = None) -> NoReturn:
        self.arrivals += (Arrival(way_out, self.line, self.path, value, self.store),)
        raise BranchEnded

    def _narrow(self, path: Path, condition: Term) -> None:
        self.path = path if condition is TRUE else (*path, condition)

    def _join(self, condition: Term, value: Value, store: Store, current: Value) -> Value:
        """Merge in the result of another branch, which is the one taken when the condition holds."""
        self.spend(len(store) // 50)
        for scope, names in store.items():
            if self.store.get(scope, names) is not names:
                for member in (*names.values(), *self.store[scope].values()):
                    self.measured(member)
        self.store = merge_stores(condition, store, self.store)
        return self.measured(merge(condition, value, current))
