"""One translation, and its control flow: both sides of each branch are run, and joined.

An exception loses the game, and one that is caught is an exit like any other. So it is enough to collect the condition
under which one is raised, and what the other terms say under that condition never matters. The same goes for straying.
"""

from collections.abc import Callable, Container
from contextlib import suppress
from copy import copy
from functools import cache
from typing import Any, NamedTuple, NoReturn

from semantics.execution.notes import MOST_NOTES, Conversion, Rounds, Test
from semantics.execution.passages import OUTPUT, Passages
from semantics.execution.state import Arrival, Exit, Failure, Note, Path, State
from semantics.execution.store import Store, surviving
from semantics.execution.values import NOTHING, UNBOUND, UNKNOWN, Choice, Value, merge, size
from semantics.machine.terms import FALSE, TRUE, Term, all_of, any_of, as_boolean, integer
from semantics.refusal import Untranslatable

MAX_STEPS = 100_000
"""Python has them for each call. C++ has them once, since it is much quicker to search by running it."""
MAX_VALUE_SIZE = 1000


def nothing() -> None:
    """For a branch that does nothing."""


class BranchEnded(Exception):
    """Every branch that came here has left, or raised."""


class Limit(NamedTuple):
    """The largest N or M that the machine covers, and what may happen beyond it."""

    side: int
    line: int
    what: str


class Run:
    """Only `now` is ever taken back."""

    def __init__(self, lower: Callable[[Any], Any], store: Store) -> None:
        self.now = State(store)
        self.code_of = cache(lower)
        """The front end's lowering of a function, which is asked for when that is first called."""
        self.steps = 0
        self.passages = Passages()
        self.limits: dict[Term, Limit] = {}
        self.unknowns: set[Term] = set()
        self.dependent: set[object] = set()
        """The loops for which a trial has failed, which each attempt at an outer loop would otherwise repeat."""
        self.kept: Container[object] = ()
        """The iterators that an earlier attempt has found to be used more than once."""
        self.printed: set[tuple[int, Term]] = set()
        """Each number that is turned into text, with its line."""
        self.output_lines: set[int] = set()
        """Those that may write to standard output."""

    def checkpoint(self) -> Callable[[], None]:
        saved = copy(self.now)
        return lambda: setattr(self, "now", copy(saved))

    def unknown(self) -> Term:
        """A new variable, which is replaced before any machine holds it."""
        self.unknowns.add(variable := integer(f"#{len(self.unknowns)}"))
        return variable

    def refuse(self, what: str, instead: str = "") -> NoReturn:
        raise Untranslatable(self.now, what, instead)

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            self.refuse(f"code that takes over {MAX_STEPS:,} steps to unfold", "make fewer calls within calls")

    def measured(self, value: Value) -> Value:
        """Charge for a value, since tuples of tuples can double in size with each line."""
        parts = size(value)
        if parts > MAX_VALUE_SIZE:
            self.refuse(f"a value with over {MAX_VALUE_SIZE} parts", "build it with a loop over a range")
        self.spend(parts)
        return value

    def note(self, what: Test | Conversion | Rounds) -> None:
        if len(self.now.notes) < MOST_NOTES:
            self.now.notes += (Note(self.now.lineno, self.now.path, self.now.axes, what),)

    def note_intricate(self, is_intricate: bool = True) -> None:
        if is_intricate:
            self.passages.note_intricate(self.now.lineno)

    def note_output(self, is_standard: bool = True) -> None:
        if is_standard:
            self.output_lines.add(self.now.lineno)
            self.raise_if(TRUE if OUTPUT in self.passages.barred else FALSE, "it may print", is_stray=True)

    # Failing

    def raise_if(self, condition: Term, what: str, is_stray: bool = False, is_undefined: bool = False) -> None:
        if condition is not FALSE:
            self.now.failures += (Failure(self.now.lineno, what, is_stray, (*self.now.path, condition), is_undefined),)
        if condition is TRUE:
            raise BranchEnded

    def fail(self, what: str, is_stray: bool = False, is_undefined: bool = False) -> NoReturn:
        self.raise_if(TRUE, what, is_stray, is_undefined)
        raise AssertionError

    def undefined_if(self, condition: Term, what: str) -> None:
        path = self.now.path
        is_known = any(x.path[-1] is condition and x.path[:-1] == path[: len(x.path) - 1] for x in self.now.failures)
        self.raise_if(FALSE if is_known and condition is not TRUE else condition, what, True, is_undefined=True)

    def undefined(self, what: str) -> NoReturn:
        self.fail(what, is_stray=True, is_undefined=True)

    def require_set(self, value: Value) -> Value:
        if value is UNBOUND or value is NOTHING:
            self.undefined("it reads a variable that is not set")
        return value

    def term(self, value: Value) -> Term:
        term = value if isinstance(value, Term) else self.each(value, self.require_set)
        if not isinstance(term, Term):
            self.refuse("using this as a number")
        return term

    # Branching

    def branch(self, condition: Term, then: Callable[[], Value], otherwise: Callable[[], Value] = nothing) -> Value:
        condition = as_boolean(condition)
        if condition.op == "const":
            return then() if condition is TRUE else otherwise()
        self.spend()
        store, path = self.now.store, self.now.path
        ends = []
        for guard, action in (condition, then), (~condition, otherwise):
            self.now.store, self.now.path = store, (*path, guard)
            with suppress(BranchEnded):
                ends.append((action(), self.now.store, self.now.path[len(path) :]))
        if not ends:
            raise BranchEnded
        value, self.now.store, _ = ends[-1]
        self._narrow(path, any_of(all_of(rest) for _, _, rest in ends))
        return self._join(condition, ends[0][0], ends[0][1], value) if len(ends) == 2 else value

    def each(self, value: Value, action: Callable[[Value], Value], name: str | None = None) -> Value:
        """Apply the action to every alternative of a choice, each on its own branch."""
        if value is UNKNOWN:
            self.fail(f"the translation does not keep {f'`{name}`' if name else 'a value'}", is_stray=True)
        if not isinstance(value, Choice):
            return action(value)
        condition, then, otherwise = value.condition, value.then, value.otherwise
        return self.branch(condition, lambda: self.each(then, action, name), lambda: self.each(otherwise, action, name))

    def with_exit(self, action: Callable[[Exit], Value]) -> Value:
        """Join all the ways in which the action ends, by returning or through the exit."""
        path, earlier = self.now.path, len(self.now.arrivals)
        way_out = Exit(len(path), self.now.store)
        with suppress(BranchEnded):
            self.leave(way_out, action(way_out))
        own = self.now.endings = [each for each in self.now.arrivals[earlier:] if each.exit is way_out]
        self.now.arrivals = tuple(each for each in self.now.arrivals if each.exit is not way_out)
        if not own:
            raise BranchEnded
        conditions = [all_of(each.path[way_out.depth :]) for each in own]
        self._narrow(path, any_of(conditions) if len(self.now.arrivals) > earlier else TRUE)
        value, self.now.store = own[-1].value, own[-1].store
        for condition, arrival in reversed(list(zip(conditions, own[:-1], strict=False))):
            value = self._join(condition, arrival.value, arrival.store, value)
        return value

    def leave(self, way_out: Exit, value: Value = None) -> NoReturn:
        store = surviving(self.now.store, way_out.before)
        self.now.arrivals += (Arrival(way_out, self.now.lineno, self.now.path, value, store, self.now.store),)
        raise BranchEnded

    def _narrow(self, path: Path, condition: Term) -> None:
        self.now.path = path if condition is TRUE else (*path, condition)

    def _join(self, condition: Term, value: Value, store: Store, current: Value) -> Value:
        """Merge in the result of another branch, which is the one taken when the condition holds."""
        self.spend(len(store) // 50)
        # An object made on one branch only cannot be reached on the other, so it is kept as it is.
        merged = store | self.now.store
        for scope, held in store.items():
            if merged[scope] is not held:
                merged[scope] = self.measured(merge(condition, held, merged[scope]))
        self.now.store = merged
        return self.measured(merge(condition, value, current))
