"""The orderings that a routine defines on its way. Searching, filtering and sorting a long list all come to these."""

from collections.abc import Set
from itertools import product

from semantics.execution.bounds import at_most, larger
from semantics.execution.run import Run
from semantics.execution.state import Axis, Stream
from semantics.machine.linear import as_sum, divided, from_sum, tidy
from semantics.machine.machine import Ordering
from semantics.machine.terms import FALSE, TRUE, ZERO, Term, indices, ite, substitute, walk

_MOST_CUTS = 4


def new_axis(run: Run, low: Term, high: Term) -> Axis:
    return Axis(run.unknown(), tidy(low), tidy(high))


def new_name(run: Run, kind: str) -> str:
    name, count = f"{kind}{run.now.lineno}", 1
    while name in run.now.names:
        name = f"{kind}{run.now.lineno}_{(count := count + 1)}"
    run.now.names |= {name}
    return name


def define(run: Run, stream: Stream) -> tuple[Ordering, tuple[Term, ...]]:
    """An ordering of the stream's points, and its arguments here. No two are shared, since ties may differ."""
    arguments = tuple(axis.variable for axis in run.now.axes)
    variables = [*arguments, *(axis.variable for axis in stream.axes)]
    formals = dict(zip(variables, indices(len(variables)), strict=True))
    lows, highs = (substitute([axis[end] for axis in stream.axes], formals) for end in (1, 2))
    condition, *key = substitute([stream.condition, *stream.order], formals)
    box = tuple(zip(lows, highs, strict=True))
    ordering = Ordering(new_name(run, "order"), len(arguments), box, condition, tuple(key))
    run.now.definitions += (ordering,)
    run.now.orderings = {**run.now.orderings, **{table.name: ordering for table in ordering.symbols}}
    return ordering, arguments


def boxed(run: Run, stream: Stream) -> Stream:
    """If the condition only picks a box, as `r < N // 2 and 2 * c >= M` does, that box. Its volume is then known."""
    axes = {axis.variable: axis for axis in stream.axes}
    cuts = {test: cut for test in walk([stream.condition]) if test.op == "<" and (cut := _cut(test, axes.keys()))}
    if not 0 < len(cuts) <= _MOST_CUTS:
        return stream
    cases = [dict(zip(cuts, truths, strict=True)) for truths in product((TRUE, FALSE), repeat=len(cuts))]
    kept = [(case, rest) for case in cases if (rest := substitute([stream.condition], case)[0]) is not FALSE]
    if len(kept) != 1 or kept[0][1] is not TRUE:
        return stream
    for test, (variable, at, holds_below) in cuts.items():
        _, low, high = axes[variable]
        if (kept[0][0][test] is TRUE) == holds_below:
            axes[variable] = Axis(variable, low, ite(at_most(run, at, high), at, high))
        else:
            axes[variable] = Axis(variable, larger(run, at, low), high)
    return stream._replace(axes=tuple(axes.values()), condition=TRUE)


def _cut(test: Term, variables: Set[Term]) -> tuple[Term, Term, bool] | None:
    """The one variable that it is about, the value at which its truth changes, and whether it holds below that."""
    parts = as_sum(test.args[1] - test.args[0])
    own = [each for each in parts if not variables.isdisjoint(walk([each]))]
    if len(own) != 1 or own[0] not in variables:
        return None
    times, rest = parts[own[0]], from_sum(parts | {own[0]: 0})
    return own[0], divided(rest - times - 1, -times) if times < 0 else divided(-rest + times, times), times < 0


def first(run: Run, stream: Stream) -> tuple[Term, dict[Term, Term]]:
    """Whether the stream has a point, and the first one."""
    if not stream.axes or stream.condition is FALSE:
        return stream.condition, {axis.variable: ZERO for axis in stream.axes}
    ordering, arguments = define(run, stream)
    point = ordering.item(arguments, ZERO)
    return ordering.lists(arguments, point), dict(zip((axis.variable for axis in stream.axes), point, strict=True))


def happens(run: Run, stream: Stream, condition: Term) -> Term:
    """Whether it holds at some point of the stream."""
    return first(run, stream._replace(condition=stream.condition & condition))[0]
