"""Guesses why a loop ends: sums that are not negative, and that fall in lexicographic order in every sampled round."""

from collections.abc import Container, Sequence

from proofs.inference.samples import Round
from proofs.obligations.duties import Point
from semantics.machine.compiled import Values, compiled
from semantics.machine.linear import tidy
from semantics.machine.machine import M, N
from semantics.machine.terms import ZERO, Term, assign, symbols, walk

_MOST_ROUNDS = 600


def ranking(point: Point, rounds: Sequence[Round], places: Container[Term]) -> tuple[Term, ...]:
    """`places` are the variables that run through all the slots."""
    options = _options(point, rounds[0].before if rounds else {}, places)
    value = compiled(options)
    left = [(value(before), value(after)) for before, after in rounds[:: len(rounds) // _MOST_ROUNDS + 1]]
    if not left:
        return tuple(option for option in options if _always_falls(point, option))[:1]
    chosen = []
    while left:
        falls = [
            sum(after[k] < before[k] for before, after in left)
            * all(after[k] == before[k] or after[k] < before[k] >= 0 for before, after in left)
            for k in range(len(options))
        ]
        if not any(falls):
            break
        best = falls.index(max(falls))
        chosen.append(options[best])
        left = [(before, after) for before, after in left if after[best] == before[best]]
    return tuple(chosen)


def _options(point: Point, known: Values, places: Container[Term]) -> list[Term]:
    """The loop's own tests first, since no invariant is needed to bound those."""
    loop = point.loop
    assert loop
    own, parts = set(loop.variables), walk([loop.again])
    gaps = [
        gap for test in parts if test.op == "<" for gap in (test.args[1] - test.args[0], test.args[0] - test.args[1])
    ]
    numbers = [each for each in loop.variables if not each.args]
    numbers += [each for each in parts if each.op == "read" and symbols([each])[-1] in own]
    lengths = [each for each in point.symbols if each.name.endswith(".length") and not each.args and each.name in known]
    limits = [N, M, N + 2, M + 2, N * 2 + 2, M * 2 + 2, (N + M) * 2 + 4, *lengths, N * M]
    gaps += [N * M - x for x in numbers if x in places]
    gaps += [x + limit for limit in (ZERO, ZERO + 2, *limits) for x in numbers]
    gaps += [limit - x for limit in limits for x in numbers]
    usable = (gap for gap in map(tidy, gaps) if set(point.symbols) >= (used := set(symbols([gap]))) and used & own)
    return list(dict.fromkeys(usable))


def _always_falls(point: Point, option: Term) -> bool:
    assert point.loop
    following = {variable: each.value for variable, each in zip(point.loop.variables, point.loop.next, strict=True)}
    change = tidy(assign([option], following)[0] - option)
    return change.op == "const" and change.value < 0
