"""One trial can stand for a loop that changes lists, if each round keeps to its own item of each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from semantics.cpp.memory import SHAPE, UNSET, Memory
from semantics.execution.heap import Site, Stream, Trial, may_overlap
from semantics.execution.values import (
    UNBOUND,
    UNKNOWN,
    Items,
    Record,
    Scope,
    Span,
    Store,
    Value,
    instance,
    merge,
    split,
    transformed,
    with_parts,
)
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, TRUE, Term, all_of, equal, lift, substitute, walk

_DEEPEST_SPLIT = 6


class _Dependent(Exception):
    """One round may see what another has done."""


def after_all_rounds(run: Memory, trial: Trial, stream: Stream) -> Store | None:
    going_on = all_of(run.path[trial.depth :])
    store = dict(trial.before)
    try:
        for scope, fields in trial.before.items():
            for name, before in fields.items() if run.store[scope] is not fields else ():
                after = run.store[scope][name]
                if before is UNBOUND or before is UNKNOWN:
                    store[scope] = {name: before if after is before else UNKNOWN}
                    if before is UNBOUND and after is not before:
                        _allow_for_earlier_rounds(run, scope, name)
                elif not _is_unchanged(before, after, going_on):
                    if run.arrivals or len(stream.axes) != 1 or stream.condition is not TRUE:
                        raise _Dependent
                    routes = [site[2:] for site in trial.seen if site[0] is scope]
                    store[scope] = {name: _filled(run, stream, before, after, routes)}
    except _Dependent:
        return None
    return store


def _allow_for_earlier_rounds(run: Memory, scope: Scope, name: str) -> None:
    """They may have set the variable, so the file is not to blame for reading it."""

    def unknown(value: Value) -> Value:
        return UNKNOWN if value is UNBOUND else value

    what = f"the translation does not keep `{name}`"
    run.failures = tuple(
        each._replace(what=what, is_undefined=False) if each.what == UNSET else each for each in run.failures
    )
    run.arrivals = tuple(
        each._replace(store=each.store | {scope: {name: transformed(each.store[scope][name], unknown)}})
        for each in run.arrivals
    )


def _is_unchanged(before: Value, after: Value, given: Term, depth: int = _DEEPEST_SPLIT) -> bool:
    """What a round changes only on its way out, such as a flag that ends a search, the next round does not see."""
    if after == before or given is FALSE:
        return True
    if not (isinstance(before, Term) and isinstance(after, Term)):
        (kind, olds), (other_kind, news) = split(before), split(after)
        is_alike = bool(olds) and kind == other_kind
        return is_alike and all(_is_unchanged(*pair, given, depth) for pair in zip(olds, news, strict=True))
    if substitute([after], _truths(given))[0] is before:
        return True
    if after.op != "ite" or not depth:
        return False
    condition, then, otherwise = after.args
    return all(
        _is_unchanged(before, value, substitute([given], _truths(case))[0] & case, depth - 1)
        for value, case in ((then, condition), (otherwise, ~condition))
    )


def _truths(fact: Term) -> dict[Term, Term]:
    if fact.op == "not" and fact.args[0].op == "or":
        return {fact.args[0]: FALSE} | _truths(all_of(~each for each in fact.args[0].args))
    if fact.op == "and":
        return {fact: TRUE} | {atom: truth for each in fact.args for atom, truth in _truths(each).items()}
    return {fact.args[0]: FALSE} if fact.op == "not" else {fact: TRUE}


def _filled(run: Memory, stream: Stream, before: Value, after: Value, routes: Sequence[Site]) -> Value:
    """The routes are to all that the round has read or written in this value."""
    if after == before:
        return before
    if () in routes or split(before)[0] != split(after)[0]:
        raise _Dependent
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
                item = instance(instance(after.item, {equal(before.at, position): TRUE}), point)
                return replace(before, item=merge(is_hit, item, before.item))
        return replace(before, item=_filled(run, stream, before.item, after.item, [each[1:] for each in routes]))
    if not isinstance(before, Items | Record) or not isinstance(after, Items | Record):
        raise _Dependent
    if len(before.values) != len(after.values):
        raise _Dependent
    steps = before.names if isinstance(before, Record) else map(lift, range(len(before.values)))
    parts = tuple(
        _filled(run, stream, old, new, [each[1:] for each in routes if may_overlap(each, (step,))])
        for step, old, new in zip(steps, before.values, after.values, strict=True)
    )
    return with_parts(before, parts if isinstance(before, Record) else [parts])


def _is_of_this_round(run: Memory, index: Term) -> bool:
    """Whether it does not depend on the round of some inner loop."""
    outer = {axis.variable for axis in run.axes}
    return all(each in outer for each in walk([index]) if each.name.startswith("#"))
