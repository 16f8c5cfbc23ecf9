"""Python raises when it prints an integer of over 4,300 digits, which one that doubles at each block soon has."""

from collections.abc import Sequence

from semantics.machine.machine import Definition, Loop, M, Machine, N, nested
from semantics.machine.terms import Term, symbols, walk

_LONGEST_SIDE = 1 << 64
_HUGE = 1 << 4000


def may_outgrow_printing(printed: Term, machine: Machine, definitions: Sequence[Definition]) -> bool:
    """It cannot if it is linear in numbers that only ever grow by adding, in any number of steps that can be run."""
    sources: dict[Term, list[Term]] = {}
    for routine in machine.routines:
        for variable, contents in zip(machine.state, routine.state, strict=True):
            sources.setdefault(variable, []).extend(contents.terms)
    for each in nested([*definitions, *(each for routine in machine.routines for each in routine.body)]):
        if isinstance(each, Loop):
            for variable, *values in zip(each.variables, each.first, each.next, strict=True):
                sources.setdefault(variable, []).extend(term for contents in values for term in contents.terms)
        else:
            for table in each.symbols[1:-1]:
                sources.setdefault(table, []).extend(end for ends in each.box for end in ends)
    if max(_bound(printed)) >= _HUGE:
        return True
    waiting = symbols([printed])
    while waiting:
        for value in sources.pop(waiting.pop(), []):
            factor, offset = _bound(value)
            if factor > 1 or offset >= _HUGE:
                return True
            waiting += symbols([value])
    return False


def _bound(root: Term) -> tuple[int, int]:
    """Its size is at most the first of these times that of the largest variable, plus the second."""
    bounds: dict[Term, tuple[int, int]] = {}
    for term in walk([root]):
        if term.is_bool or term.op == "const" or term in (N, M):
            bound = 0, _LONGEST_SIDE if term in (N, M) else max(abs(term.value), 1)
        elif term.name:
            # What an ordering lists depends on its arguments.
            given = [bounds[arg] for arg in term.args if term.name.startswith("order")]
            bound = max([1, *(factor for factor, _ in given)]), max([0, *(offset for _, offset in given)])
        else:
            (a, b), (c, d) = (bounds[arg] for arg in term.args[-2:])
            by_operator = {"ite": (max(a, c), max(b, d)), "div": (a, b), "mod": (c, d)}
            by_operator["*"] = _HUGE if a and c else a * d + b * c, b * d
            bound = by_operator.get(term.op, (a + c, b + d))
        bounds[term] = min(bound[0], _HUGE), min(bound[1], _HUGE)
    return bounds[root]
