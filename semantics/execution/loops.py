"""Lowers a loop in the simplest way that is exact.

1. A few rounds are written out.
2. If no round changes anything that a later one can see, one trial stands for them all. The loop is then a search for
   the first round that leaves it, or it adds a stream of values to a container.
3. Anything else becomes a `Loop`, which will need an invariant and a ranking.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn

from semantics.execution.branching import Arrival, BranchEnded, Exit, Failure, Path
from semantics.execution.heap import Heap, Stream, Trial, may_overlap
from semantics.execution.values import (
    BOX,
    FRAME,
    LONGEST_SHORT,
    NOTHING,
    UNBOUND,
    UNKNOWN,
    Choice,
    Reference,
    Scope,
    Store,
    Value,
    instance,
    leaves,
    transformed,
)
from semantics.execution.widening import Head, named_terms
from semantics.machine.linear import tidy
from semantics.machine.machine import Loop
from semantics.machine.terms import FALSE, TRUE, Term, all_of, any_of, as_boolean, indices, substitute, walk

Body = Callable[[Value], object]


class Walk(NamedTuple):
    """A value for each position from `low` to before `high`."""

    low: Term
    high: Term
    at: Callable[[Term], Value]
    descends: bool = False
    through: tuple[Reference, ...] = ()
    """The containers whose size must stay the same meanwhile."""
    is_written_out: bool = False
    stream: Stream | None = None
    """The same values in the same order, if there is a better way to say them."""
    counts: bool = False
    """Whether each value is its position."""


class Locals(NamedTuple):
    """The names that a loop assigns. Those that it does not keep are unknown in the next round, and afterwards."""

    targets: tuple[tuple[Reference, str], ...] = ()
    others: tuple[tuple[Reference, str], ...] = ()
    """Kept if they have a value before the loop."""

    def forget(self, run: Heap) -> None:
        for owner, name in self.targets + self.others:
            if (owner, name) in self.targets or _may_be_missing(run.store[owner.scope].get(name, UNBOUND)):
                run.save(owner, name, UNKNOWN)


class NeedsALoop(Exception):
    """A `Loop` cannot be part of a trial."""


def _may_be_missing(value: Value) -> bool:
    if isinstance(value, Choice):
        return _may_be_missing(value.then) or _may_be_missing(value.otherwise)
    return value is UNBOUND or value is UNKNOWN


def traverse(run: Heap, walked: Walk, body: Body, names: Locals) -> None:
    cell = run.allocate(FRAME, {"resized": FALSE})

    def one_round(value: Value) -> None:
        watches = run.watches
        run.watches += tuple((container, cell) for container in walked.through)
        try:
            body(value)
        finally:
            run.watches = watches
        if (resized := run.load(cell, "resized")) is not FALSE:
            assert isinstance(resized, Term)
            run.raise_if(as_boolean(resized), "a container changes size while a loop goes through it", is_stray=True)
            run.save(cell, "resized", FALSE)

    count = tidy(walked.high - walked.low)
    if count.op == "const" and (count.value <= LONGEST_SHORT or walked.is_written_out):
        for turn in range(count.value):
            run.spend()
            one_round(walked.at(tidy(walked.high - 1 - turn if walked.descends else walked.low + turn)))
        return
    names.forget(run)
    axis = run.new_axis(walked.low, walked.high)
    positions = Stream(axis.variable, (axis,), TRUE, (-axis.variable if walked.descends else axis.variable,))
    stream = walked.stream or positions
    if not summarise(run, stream, lambda: one_round(stream.value if walked.stream else walked.at(axis.variable))):
        _count_through(run, walked, one_round, names.targets[-1][1] if walked.counts and names.targets else "position")


def _count_through(run: Heap, walked: Walk, body: Body, name: str) -> None:
    counter = run.allocate(FRAME, {name: tidy(walked.high - 1) if walked.descends else walked.low})

    def one_round(done: Exit) -> None:
        position = run.load(counter, name)
        assert isinstance(position, Term)
        is_over = position < walked.low if walked.descends else position >= walked.high
        run.branch(is_over, lambda: run.leave(done), lambda: None)
        body(walked.at(position))
        run.save(counter, name, position - 1 if walked.descends else position + 1)

    run.with_exit(lambda done: _repeat(run, lambda: one_round(done)))


def repeat(run: Heap, one_round: Callable[[], object], names: Locals) -> NoReturn:
    """Run rounds until one leaves through an exit. They are written out if it is clear which one that is."""
    undo, arrivals = run.checkpoint(), run.arrivals
    for _ in range(LONGEST_SHORT + 1):
        one_round()
        if len(run.arrivals) > len(arrivals):
            break
    undo()
    names.forget(run)
    _repeat(run, one_round)


def _repeat(run: Heap, one_round: Callable[[], object]) -> NoReturn:
    if run.trials:
        raise NeedsALoop
    name, line, entered, first, earlier = run.new_name("loop"), run.line, run.is_here, run.store, run.definitions
    head = Head(name, first)
    run.versions, run.birth = {}, object()  # An earlier round may have resized anything.
    while True:
        undo = run.checkpoint()
        run.store, run.definitions = head.store, ()
        again, last = FALSE, head.store
        with suppress(BranchEnded):
            one_round()
            again, last = run.is_here, run.store
        if not head.widen(last):
            break
        undo()
    starts, nexts = head.values_in(first), head.values_in(last)
    variables, names = tuple(starts), tuple(named_terms(head.store))
    following = tuple(nexts[variable] for variable in variables)
    loop = Loop(
        name, variables, entered, tuple(starts.values()), run.definitions, entered & again, following, line, names
    )
    run.definitions = (*earlier, loop)
    raise BranchEnded


def summarise(run: Heap, stream: Stream, body: Callable[[], object], collects: bool = True) -> bool:
    """Run the body for each point of the stream, if one trial can stand for them all. Otherwise do nothing."""
    undo, trial = run.checkpoint(), Trial(run.store, len(run.path), collects)
    path, axes, trials, node, failures, arrivals = run.path, run.axes, run.trials, run.node, run.failures, run.arrivals
    run.axes, run.trials, run.failures, run.arrivals = axes + stream.axes, (*trials, trial), (), ()
    try:
        body()
    except BranchEnded:
        run.store = run.store | trial.before
    except NeedsALoop:
        undo()
        return False
    after = run.after_all_rounds(trial, stream)
    if after is None or not _additions_are_independent(run, trial, stream):
        undo()
        return bool(trial.added) and summarise(run, stream, body, collects=False)

    last = run.store
    new_failures: Sequence[Failure] = run.failures
    new_arrivals: Sequence[Arrival] = run.arrivals
    run.store, run.path, run.axes, run.trials, run.node = after, path, axes, trials, node

    def within(whole: Path) -> Term:
        return all_of(whole[len(path) :])

    stops = any_of(map(within, [each.path for each in new_failures] + [each.path for each in new_arrivals]))
    found, point = run.first(stream._replace(condition=stream.condition & stops))

    def there(whole: Path) -> Path:
        return (*path, found, *substitute([within(whole)], point))

    run.failures = failures + tuple(each._replace(path=there(each.path)) for each in new_failures)
    run.arrivals = arrivals + tuple(
        each._replace(path=there(each.path), value=instance(each.value, point), store=_at(each.store, trial, point))
        for each in new_arrivals
    )
    if new_arrivals:
        run.path = (*path, ~found)
    family = _Families(run, last, stream)
    for whole, addition in trial.added:
        added = addition.stream
        condition, order = stream.condition & within(whole) & added.condition, stream.order + added.order
        run.add(addition._replace(stream=Stream(family.of(added.value), stream.axes + added.axes, condition, order)))
    return True


def _additions_are_independent(run: Heap, trial: Trial, stream: Stream) -> bool:
    variables, additions = {axis.variable for axis in stream.axes}, [addition for _, addition in trial.added]
    is_total = all(variable in stream.order or -variable in stream.order for variable in variables)
    return not any(
        run.arrivals
        or any(may_overlap(site, seen) for seen in trial.seen)
        or variables & set(walk(step for step in site if isinstance(step, Term)))
        or (is_ordered and (sum(may_overlap(site, each.site) for each in additions) > 1))
        or (is_ordered and added.order and not is_total)
        for site, is_ordered, added, _ in additions
    )


def _at(store: Store, trial: Trial, point: dict[Term, Term]) -> Store:
    return {
        scope: fields
        if fields is trial.before.get(scope)
        else {name: instance(value, point) for name, value in fields.items()}
        for scope, fields in store.items()
    }


class _Families:
    """Turns each object that a trial made into a family, with a member for each round."""

    def __init__(self, run: Heap, last: Store, stream: Stream) -> None:
        self._run, self._last, self._axes = run, last, stream.axes
        self._variables: Sequence[Term] = [axis.variable for axis in stream.axes]
        self._families: dict[Scope, Scope] = {}

    def of(self, value: Value) -> Value:
        return transformed(value, self._member)

    def _member(self, value: Value) -> Value:
        if not isinstance(value, Reference) or value.scope in self._run.store:
            return value
        if value.scope not in self._last:
            return NOTHING  # It was made on a branch that failed.
        if value.scope not in self._families:
            family = self._families[value.scope] = Scope(value.scope.kind)
            fields, old = self._last[value.scope], indices(len(value.which))
            formals = dict(zip([*self._variables, *old], indices(len(self._axes) + len(old)), strict=True))
            box = (*(end for axis in self._axes for end in axis[1:]), *leaves(fields.get(BOX)))
            made = {name: instance(self.of(each), formals) for name, each in (fields | {BOX: box}).items()}
            self._run.store = self._run.store | {family: made}
            self._run.versions = self._run.versions | {family: object()}  # The trial may have resized it.
        return Reference(self._families[value.scope], (*self._variables, *value.which))
