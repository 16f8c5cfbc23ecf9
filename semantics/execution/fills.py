"""One trial can stand for a loop that changes lists, if each round keeps to its own item of each."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from semantics.execution.bounds import at_most
from semantics.execution.run import Run
from semantics.execution.state import Axis, Stream, Trial
from semantics.execution.store import SHAPE, Lifetime, Site, Store, holds_place, may_overlap
from semantics.execution.values import UNBOUND, UNKNOWN, Items, Record, Span, Value, instance, merge, split, with_parts
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, TRUE, Term, all_of, equal, lift, substitute, walk

_DEEPEST_SPLIT = 6


class Dependent(Exception):
    """One round may see what another has done."""


def after_all_rounds(run: Run, trial: Trial, stream: Stream, keep: Callable[[Value], Value]) -> Store:
    """The store, but for additions. `keep` makes a value of this round one that can outlast it."""
    going_on, store = all_of(run.now.path[trial.depth :]), dict(trial.before)
    made = [held for x, held in run.now.store.items() if x not in store and x.lifetime is Lifetime.REACHABLE]
    if holds_place(tuple(made), lambda place: place.may_dangle and place.scope in trial.moved and place.scope in store):
        raise Dependent  # A later round may spoil what an earlier one has made.
    for scope, before in trial.before.items():
        if not _is_unchanged(before, after := run.now.store[scope], going_on):
            may_dangle = holds_place((before, after), lambda place: place.may_dangle and place.scope in trial.moved)
            if may_dangle or run.now.arrivals or len(stream.axes) != 1 or stream.condition is not TRUE:
                raise Dependent
            routes = [site[1:] for site in trial.seen if site[0] is scope]
            store[scope] = _filled(run, stream, before, keep(after), routes)
    return store


def _is_unchanged(before: Value, after: Value, given: Term, depth: int = _DEEPEST_SPLIT) -> bool:
    """What a round changes only on its way out, such as a flag that ends a search, the next round does not see."""
    if after is before or before is UNKNOWN or after == before or given is FALSE:
        return True
    if not (isinstance(before, Term) and isinstance(after, Term)):
        (kind, olds), (other_kind, news) = split(before), split(after)
        is_alike = bool(olds) and kind == other_kind
        return is_alike and all(_is_unchanged(*pair, given, depth) for pair in zip(olds, news, strict=True))
    if substitute([after], truths(given))[0] is before:
        return True
    if after.op != "ite" or not depth:
        return False
    condition, then, otherwise = after.args
    return all(
        _is_unchanged(before, value, substitute([given], truths(case))[0] & case, depth - 1)
        for value, case in ((then, condition), (otherwise, ~condition))
    )


def truths(fact: Term) -> dict[Term, Term]:
    """What it says of its parts, if it holds."""
    if fact.op == "not" and fact.args[0].op == "or":
        return {fact.args[0]: FALSE} | truths(all_of(~each for each in fact.args[0].args))
    if fact.op == "and":
        return {fact: TRUE} | {atom: truth for each in fact.args for atom, truth in truths(each).items()}
    return {fact.args[0]: FALSE} if fact.op == "not" else {fact: TRUE}


def _filled(run: Run, stream: Stream, before: Value, after: Value, routes: Sequence[Site]) -> Value:
    """The routes are to all that the round has read or written in this value."""
    if after == before:
        return before
    if () in routes or split(before)[0] != split(after)[0]:
        raise Dependent
    routes = [each for each in routes if each != (SHAPE,)]
    if (
        isinstance(before, Span)
        and isinstance(after, Span)
        and (before.start, before.stop) == (after.start, after.stop)
    ):
        indices = {each[0] for each in routes}
        if len(indices) == 1 and isinstance(index := indices.pop(), Term) and _is_of_this_round(run, index):
            position = tidy(before.start + index)
            if point := stream.solved([position], [before.at]):
                [(variable, low, high)] = stream.axes
                there = tidy(substitute([position], point)[0])
                is_hit = all_of([point[variable] >= low, point[variable] < high, equal(before.at, there)])
                if before.item is UNBOUND:  # It is then plain if no item is left unset.
                    every, own = [Axis(before.at, before.start, before.stop)], point[variable]
                    is_inside = at_most(run, low, own, every) & at_most(run, own + 1, high, every)
                    is_hit = is_inside & equal(before.at, there)
                item = instance(instance(after.item, {equal(before.at, position): TRUE}), point)
                return replace(before, item=merge(is_hit, item, before.item))
        return replace(before, item=_filled(run, stream, before.item, after.item, [each[1:] for each in routes]))
    if not isinstance(before, Items | Record) or not isinstance(after, Items | Record):
        raise Dependent
    if len(before.values) != len(after.values):
        raise Dependent
    steps = before.names if isinstance(before, Record) else map(lift, range(len(before.values)))
    parts = tuple(
        _filled(run, stream, old, new, [each[1:] for each in routes if may_overlap(each, (step,))])
        for step, old, new in zip(steps, before.values, after.values, strict=True)
    )
    return with_parts(before, parts if isinstance(before, Record) else [parts])


def _is_of_this_round(run: Run, index: Term) -> bool:
    """Whether it does not depend on the round of some inner loop."""
    return run.unknowns.intersection(walk([index])) <= {axis.variable for axis in run.now.axes}
