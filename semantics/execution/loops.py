"""Runs a loop in the simplest way that is exact.

1. A few rounds are written out.
2. If no round changes anything that a later one can see, one trial stands for them all, as `trials` explains.
3. Anything else becomes a `Loop`, which will need an invariant and a ranking.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, NoReturn

from semantics.execution.memory import new, read, require_unchanged, write
from semantics.execution.orderings import new_axis, new_name
from semantics.execution.run import BranchEnded, Run
from semantics.execution.state import Exit, Stream
from semantics.execution.store import WITNESS, Place
from semantics.execution.trials import NeedsALoop, summarise
from semantics.execution.values import LONGEST_SHORT, UNBOUND, UNKNOWN, Choice, Value
from semantics.execution.widening import Head, named_terms
from semantics.machine.linear import tidy
from semantics.machine.machine import Loop
from semantics.machine.terms import FALSE, TRUE, Term, lift

Body = Callable[[Value], object]


class Walk(NamedTuple):
    """A value for each position from `low` to before `high`."""

    low: Term
    high: Term
    at: Callable[[Term], Value]
    descends: bool = False
    through: tuple[Place, ...] = ()
    """The containers whose size must stay the same meanwhile."""
    is_written_out: bool = False
    stream: Stream | None = None
    """The same values in the same order, as they are now, if there is a better way to say them."""
    counts: bool = False
    """Whether each value is its position."""

    def after(self, rounds: Term) -> Value:
        return self.at(tidy(self.high - 1 - rounds if self.descends else self.low + rounds))


class Locals(NamedTuple):
    """Variables that a loop assigns. Those that it does not keep are unknown in the next round, and afterwards."""

    targets: tuple[Place, ...] = ()
    others: tuple[Place, ...] = ()
    """Kept if they have a value before the loop."""

    def forget(self, run: Run) -> None:
        for place in self.targets + self.others:
            if place in self.targets or (not place.route and _may_be_missing(run.now.store[place.scope])):
                write(run, place, UNKNOWN)


NO_LOCALS = Locals()


def _may_be_missing(value: Value) -> bool:
    if isinstance(value, Choice):
        return _may_be_missing(value.then) or _may_be_missing(value.otherwise)
    return value is UNBOUND or value is UNKNOWN


def traverse(run: Run, walk: Walk, body: Body, variables: Locals = NO_LOCALS) -> None:
    witnesses = tuple(container.field(WITNESS) for container in walk.through)
    kept = new(run, "", witnesses)

    def one_round(value: Value) -> None:
        body(value)
        if (found := run.now.store[kept.scope]) != witnesses:
            require_unchanged(run, found)
            write(run, kept, witnesses)

    def stand_in() -> None:
        for container in walk.through if walk.stream else ():
            read(run, container)  # So that no round may change it
        one_round(walk.stream.value if walk.stream else walk.at(axis.variable))

    count = tidy(walk.high - walk.low)
    if count.op == "const" and (count.value <= LONGEST_SHORT or walk.is_written_out):
        for turn in range(count.value):
            run.spend()
            one_round(walk.after(lift(turn)))
        return
    variables.forget(run)
    axis = new_axis(run, walk.low, walk.high)
    positions = Stream(axis.variable, (axis,), TRUE, (-axis.variable if walk.descends else axis.variable,))
    if not summarise(run, walk.stream or positions, stand_in):
        name = variables.targets[-1].scope.name if walk.counts and variables.targets else None
        _count_through(run, walk, one_round, name or "position")


def _count_through(run: Run, walk: Walk, body: Body, name: str) -> None:
    counter = new(run, name, tidy(walk.high - 1) if walk.descends else walk.low)

    def one_round(done: Exit) -> None:
        position = run.term(read(run, counter))
        run.branch(position < walk.low if walk.descends else position >= walk.high, lambda: run.leave(done))
        body(walk.at(position))
        write(run, counter, position - 1 if walk.descends else position + 1)

    run.with_exit(lambda done: _as_loop(run, lambda: one_round(done)))


def repeat(run: Run, one_round: Callable[[], object], variables: Locals = NO_LOCALS) -> NoReturn:
    """Run rounds until one leaves through an exit. They are written out if it is clear which one that is."""
    undo, arrivals = run.checkpoint(), run.now.arrivals
    for _ in range(LONGEST_SHORT + 1):
        one_round()
        if len(run.now.arrivals) > len(arrivals):
            break
    undo()
    variables.forget(run)
    _as_loop(run, one_round)


def _as_loop(run: Run, one_round: Callable[[], object]) -> NoReturn:
    if run.now.trials:
        raise NeedsALoop
    name, entered, first, earlier = new_name(run, "loop"), run.now.is_here, run.now.store, run.now.definitions
    outer, run.now.before_loop = run.now.before_loop, first
    head, undo = Head(name, first), run.checkpoint()
    while True:
        run.now.store, run.now.definitions = head.store, ()
        again, last = FALSE, head.store
        with suppress(BranchEnded):
            one_round()
            again, last = run.now.is_here, run.now.store
        if not head.widen(last):
            break
        undo()
    starts, nexts = head.values_in(first), head.values_in(last)
    firsts, following, body = tuple(starts.values()), tuple(map(nexts.__getitem__, starts)), run.now.definitions
    names = tuple(named_terms(head.store))
    loop = Loop(name, tuple(starts), entered, firsts, body, entered & again, following, run.now.lineno, names)
    run.now.definitions, run.now.before_loop = (*earlier, loop), outer
    raise BranchEnded
