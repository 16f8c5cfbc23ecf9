"""Runs a loop that steps a counter, so that it needs no invariant where its rounds are independent.

The range of the counter is only guessed here. Each round still runs the real test and the real step.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from semantics.execution.bounds import larger
from semantics.execution.loops import Locals
from semantics.execution.memory import has_written, write
from semantics.execution.orderings import new_axis
from semantics.execution.run import BranchEnded, Run, nothing
from semantics.execution.state import Axis, Stream
from semantics.execution.store import Place
from semantics.execution.trials import NeedsALoop, summarise
from semantics.execution.values import LONGEST_SHORT, Value
from semantics.machine.linear import as_sum, divided, from_sum, tidy
from semantics.machine.terms import TRUE, ZERO, Term, all_of, conjuncts, substitute, walk


class Rounds(NamedTuple):
    loop: Hashable
    has_flag: bool
    """Whether its test may ask more than that the counter is in range."""
    counter: Place
    values: range
    """Those that the counter can hold."""
    stride: int
    test: Callable[[], Term]
    leave: Callable[[], Value]
    body_and_step: Callable[[], object]


def count_through(run: Run, rounds: Rounds, variables: Locals) -> bool:
    """Run as many rounds as can be seen in advance, and say whether the test is then sure to be false."""
    start = run.now.store[rounds.counter.scope]
    if not isinstance(start, Term) or (count := _count(run, rounds, start)) is None:
        return False
    if count.op == "const" and count.value <= LONGEST_SHORT:
        for _ in range(count.value):
            run.branch(rounds.test(), nothing, rounds.leave)
            rounds.body_and_step()
        return False
    if rounds.loop in run.dependent:
        return False
    undo = run.checkpoint()
    variables._replace(targets=(*variables.targets, rounds.counter)).forget(run)
    if any(_summarised(run, rounds, start, count, tests_early) for tests_early in (False, True)[: 1 + rounds.has_flag]):
        write(run, rounds.counter, tidy(start + larger(run, count, ZERO) * rounds.stride))
        return True
    undo()
    run.dependent.add(rounds.loop)
    return False


def _count(run: Run, rounds: Rounds, start: Term) -> Term | None:
    """After this many steps some part of the test is false, if nothing else that it reads has changed."""
    undo, definitions = run.checkpoint(), run.now.definitions
    low, high = (start, ZERO + rounds.values.stop) if rounds.stride > 0 else (ZERO + rounds.values.start, start + 1)
    axis = new_axis(run, low, high)
    try:
        run.now.axes += (axis,)
        write(run, rounds.counter, axis.variable)
        tests = conjuncts(rounds.test())
        is_plain = run.now.definitions == definitions
    except BranchEnded:
        return None
    finally:
        undo()
    for test in tests if is_plain else ():
        if (room := _room(test, axis.variable, rounds.stride)) is not None:
            first, fall = tidy(substitute([room], {axis.variable: start})[0]), -as_sum(room)[axis.variable]
            return divided(first + (fall * rounds.stride - 1), fall * rounds.stride)
    return None


def _room(test: Term, counter: Term, stride: int) -> Term | None:
    """A sum that falls with each step, and is positive while the test holds."""
    plain = test.args[0] if test.op == "not" else test
    if plain.op != "<":
        return None
    gap = plain.args[1] - plain.args[0]
    parts = as_sum(gap if test is plain else -gap + 1)
    falls = parts.get(counter, 0) * stride < 0 and counter not in walk([from_sum(parts | {counter: 0})])
    return from_sum(parts) if falls else None


def _summarised(run: Run, rounds: Rounds, start: Term, count: Term, tests_early: bool) -> bool:
    """A round that makes the test false, as by setting `found`, can be seen to leave if it is tested early."""
    if abs(rounds.stride) == 1:
        axis = new_axis(run, *((start, start + count) if rounds.stride > 0 else (start - count + 1, start + 1)))
        position, order = axis.variable, tidy(axis.variable * rounds.stride)
    else:
        axis = new_axis(run, ZERO, count)
        position, order = tidy(start + axis.variable * rounds.stride), axis.variable

    def one_round() -> None:
        write(run, rounds.counter, position)
        run.branch(rounds.test(), nothing, rounds.leave)
        rounds.body_and_step()
        following = run.now.store[rounds.counter.scope]
        if not isinstance(following, Term) or as_sum(following) != as_sum(position + rounds.stride):
            raise NeedsALoop
        if tests_early:
            _leave_if_stopped(run, rounds, axis)

    return summarise(run, Stream(None, (axis,), TRUE, (order,)), one_round)


def _leave_if_stopped(run: Run, rounds: Rounds, axis: Axis) -> None:
    known, store = len(run.now.accesses), run.now.store
    parts = conjuncts(rounds.test())
    if has_written(run, known, store):
        raise NeedsALoop
    flags = all_of(each for each in parts if all(_room(each, axis.variable, way) is None for way in (1, -1)))
    run.branch(flags, nothing, rounds.leave)
