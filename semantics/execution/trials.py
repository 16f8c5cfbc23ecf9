"""Lets one round, at an unknown point, stand for all the rounds of a loop if none can see what another has done.

The loop is then a search for the first round that leaves it, or it adds a stream of values to a container, or it fills
lists item by item. Each object that the round makes and keeps becomes a family.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from semantics.execution.bounds import at_most
from semantics.execution.fills import Dependent, after_all_rounds
from semantics.execution.memory import add
from semantics.execution.notes import Rounds
from semantics.execution.orderings import first
from semantics.execution.run import BranchEnded, Run
from semantics.execution.state import Axis, Path, Stream, Trial
from semantics.execution.store import Lifetime, Place, Scope, Step, Store, holds_place, may_overlap
from semantics.execution.values import NOTHING, Family, Value, instance, leaves, transformed
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, TRUE, Term, all_of, any_of, integer, substitute, walk


class NeedsALoop(Exception):
    """A `Loop` cannot be part of a trial."""


@dataclass
class _FirstRoundOnly(Dependent):
    action: Callable[[], object]


def hoister(run: Run, place: Place) -> Callable[[Value, Callable[[], object]], None]:
    """For an action that only the first round takes, such as making the entry in `rows[r].insert(c)` for each `c`.

    It can come before the loop instead, if that round is sure to get to it and has not looked at the place by now.
    """
    trial = run.now.trials[-1] if run.now.trials else None
    is_unseen = trial and place.scope in trial.before and not any(may_overlap(place.site, each) for each in trial.seen)

    def hoist(operand: Value, action: Callable[[], object]) -> None:
        now = run.now
        if trial and is_unseen and not (now.path[trial.depth :] or now.failures or now.arrivals or now.added):
            is_same_in_each = now.axes[-1].variable not in walk(leaves((place, operand)))
            if is_same_in_each and not holds_place(operand, lambda _: True):
                raise _FirstRoundOnly(action)

    return hoist


def summarise(run: Run, stream: Stream, body: Callable[[], object], collects: bool = True) -> bool:
    """Run the body for each point of the stream, if one trial can stand for them all. Otherwise do nothing."""
    undo, now = run.checkpoint(), run.now
    path, axes, trials, failures, arrivals = now.path, now.axes, now.trials, now.failures, now.arrivals
    trial, put_off, now.added = Trial(now.store, len(path), collects), now.added, ()
    now.axes, now.trials, now.failures, now.arrivals = axes + stream.axes, (*trials, trial), (), ()
    try:
        try:
            body()
        except BranchEnded:
            run.now.store = run.now.store | trial.before
        families = _Families(trial.before, run.now.store, stream.axes)
        after = after_all_rounds(run, trial, stream, families.of)
        _require_independent_additions(run, trial, stream)
    except (NeedsALoop, Dependent) as obstacle:
        may_do_otherwise = isinstance(obstacle, Dependent) and bool(run.now.added)
        undo()
        if isinstance(obstacle, _FirstRoundOnly) and len(stream.axes) == 1 and stream.condition is TRUE:
            return _after_hoisting(run, stream, obstacle.action, partial(summarise, run, stream, body, collects))
        return may_do_otherwise and summarise(run, stream, body, collects=False)

    def within(whole: Path) -> Term:
        return all_of(whole[len(path) :])

    def there(whole: Path) -> Path:
        return (*path, found, *substitute([within(whole)], point))

    now, leaving = run.now, run.now.arrivals
    added = [(within(whole), addition, families.of(addition.stream.value)) for whole, addition in now.added]
    now.store, now.path, now.axes, now.trials, now.added = after | families.made, path, axes, trials, put_off
    stops = any_of(map(within, [each.path for each in now.failures] + [each.path for each in leaving]))
    found, point = first(run, stream._replace(condition=stream.condition & stops))
    now.failures = failures + tuple(each._replace(path=there(each.path)) for each in now.failures)
    now.arrivals = arrivals + tuple(
        each._replace(path=there(each.path), value=instance(each.value, point), store=_at(each.store, trial, point))
        for each in leaving
    )
    run.note(Rounds(stream.condition, found if leaving else FALSE, point))
    if leaving:
        now.path = (*path, ~found)
    for happens, (container, is_ordered, (_, inner, condition, order), action), value in added:
        whole = Stream(value, stream.axes + inner, stream.condition & happens & condition, stream.order + order)
        add(run, container, whole, action, is_ordered)
    return True


def _after_hoisting(run: Run, stream: Stream, action: Callable[[], object], rounds: Callable[[], bool]) -> bool:
    def if_any() -> None:
        action()
        if not rounds():
            raise Dependent

    undo, [(_, low, high)] = run.checkpoint(), stream.axes
    try:
        run.branch(at_most(run, low + 1, high), if_any)
    except Dependent:
        undo()
        return False
    return True


def _require_independent_additions(run: Run, trial: Trial, stream: Stream) -> None:
    variables, additions = {axis.variable for axis in stream.axes}, [addition for _, addition in run.now.added]
    is_total = all(variable in stream.order or -variable in stream.order for variable in variables)
    for container, is_ordered, added, _ in additions:
        if (
            run.now.arrivals
            or any(may_overlap(container.site, seen) for seen in trial.seen)
            or variables & set(walk(container.indices))
            or (is_ordered and sum(may_overlap(container.site, each.container.site) for each in additions) > 1)
            or (is_ordered and added.order and not is_total)
        ):
            raise Dependent


def _at(store: Store, trial: Trial, point: dict[Term, Term]) -> Store:
    return {scope: held if held is trial.before.get(scope) else instance(held, point) for scope, held in store.items()}


def _depth(value: Value) -> int:
    return 1 + _depth(value.item) if isinstance(value, Family) else 0


class _Families:
    """Turns each object that a trial made into a family, with a member for each round."""

    def __init__(self, before: Store, last: Store, axes: tuple[Axis, ...]) -> None:
        self._before, self._last, self._axes = before, last, axes
        self._scopes: dict[Scope, Scope] = {}
        self.made: Store = {}

    def of(self, value: Value) -> Value:
        return transformed(value, self._member)

    def _member(self, place: Value) -> Value:
        if not isinstance(place, Place) or place.scope in self._before or place.scope.lifetime is Lifetime.BLOCK:
            return place
        if place.scope not in self._last:
            return NOTHING  # It was made on a branch that failed.
        if place.scope not in self._scopes:
            family = self._scopes[place.scope] = Scope(place.scope.lifetime, place.scope.name, place.scope.kind)
            value = self.of(self._last[place.scope])
            for height, (variable, low, high) in enumerate(reversed(self._axes), _depth(value)):
                position = integer(f"member.{height}")
                value = Family(low, high, instance(value, {variable: position}), position)
            self.made[family] = value
        indices = tuple(tidy(variable - low) for variable, low, _ in self._axes)
        return Place(self._scopes[place.scope], (Step.FIXED,) * len(indices) + place.route, indices + place.indices)
