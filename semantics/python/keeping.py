"""An iterator that is used more than once is *kept*: as a position in a list, which is made when the iterator is.

Python would work that list out later, and bit by bit. The two agree if making it changes nothing, and if all that it
has read is still the same whenever an item is asked for. Which iterators to keep is found by trying without.
"""

from collections.abc import Callable, Sequence
from typing import NoReturn

from semantics.execution.loops import Body, Locals, repeat
from semantics.execution.memory import read, write
from semantics.execution.run import Run
from semantics.execution.state import Exit
from semantics.execution.store import Place, Scope, Store, holds_place
from semantics.execution.values import UNKNOWN, Listed, Record, Value, item_at, length, split
from semantics.machine.terms import ZERO
from semantics.python.exceptions import straying, uncaught
from semantics.python.objects import DEQUE, DICT, ITERATOR, SET, Lazy, Origin, Spent, allocate, kind_of
from semantics.refusal import Untranslatable

_FIELDS = "position", "items", "seen", "step"


class MustKeep(Untranslatable):
    """The translation is to start again, and keep the iterators of this origin."""

    def __init__(self, run: Run, origin: Origin) -> None:
        super().__init__(run.now, "using this iterator again", "make a list of it")
        self.origin = origin


def require_none_waiting(run: Run, state: Store) -> None:
    """An iterator that is left for the next block must be kept. One that leads to others is met before them."""

    def visit(value: Value) -> None:
        if isinstance(value, Lazy):
            raise MustKeep(run, value.origin)
        for part in split(value)[1]:
            visit(part)

    for scope in (each for each in state if each.kind is ITERATOR):
        visit(state[scope])


def in_advance(run: Run, action: Callable[[], Value], own: Sequence[Value] = ()) -> tuple[Value, tuple[Value, ...]]:
    """Also each place that it has read, with what is there. It may write only to its own, and use iterators up."""
    before, known, readings = run.now.store, len(run.now.accesses), run.now.readings
    result = straying(run, lambda: uncaught(run, action))
    run.now.readings, seen = readings, dict[Place, Value]()
    for (scope, *steps), is_write in run.now.accesses[known:]:
        if not isinstance(scope, Scope) or scope not in before or (place := Place(scope)) in own:
            continue
        held = run.now.store[place.scope]
        if kind_of(place) is ITERATOR and isinstance(held, Spent):
            continue
        # Python notices even a change that is undone, in any of these.
        if is_write or kind_of(place) in (DEQUE, SET, DICT):
            _refuse(run)
        if steps and type(held) is Record and isinstance(name := steps[0], str):
            place, held = place.field(name), held[name]
        seen[place] = held
    return result, tuple(seen.items())


def cursor(run: Run, items: Value, seen: Value, step: Value, older: Store) -> Place:
    """The step says what becomes of each item. Python might not yet have made, or finished with, a newer object."""
    if holds_place(items, lambda place: place.scope not in older):
        _refuse(run)
    return allocate(run, ITERATOR, Record(_FIELDS, (ZERO, items, seen, step)))


def resume(run: Run, iterator: Place, body: Body, variables: Locals) -> None:
    def one_round(done: Exit) -> None:
        position, items, seen = (read(run, iterator.field(name)) for name in _FIELDS[:3])
        if not isinstance(items, Listed) or not isinstance(seen, tuple) or _holds(seen, lambda part: part is UNKNOWN):
            _refuse(run)
        if any(not isinstance(pair, tuple) or read(run, pair[0]) != pair[1] for pair in seen):
            _refuse(run)
        run.branch(run.term(position) >= length(items), lambda: run.leave(done))
        write(run, iterator.field("position"), run.term(position) + 1)
        body(item_at(items, run.term(position)))

    run.with_exit(lambda done: repeat(run, lambda: one_round(done), variables))


def _holds(value: Value, test: Callable[[Value], bool]) -> bool:
    return test(value) or any(_holds(part, test) for part in split(value)[1])


def _refuse(run: Run) -> NoReturn:
    run.refuse(
        "keeping an iterator of this kind",
        "let `for` loops go through ranges or lists that never change, and end the innermost one with the `yield`",
    )
