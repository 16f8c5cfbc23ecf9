"""Text that nothing reads. But Python raises when it prints an integer of over 4,300 digits."""

import re
from collections.abc import Iterable
from types import SimpleNamespace

from semantics.execution.bounds import Bounds, Range
from semantics.execution.memory import read
from semantics.execution.passages import MARK
from semantics.execution.run import Run
from semantics.execution.state import State
from semantics.execution.store import Place
from semantics.execution.values import UNKNOWN, Mask, Value, split
from semantics.machine.machine import Loop, M, Machine, N, Ordering, nested
from semantics.machine.terms import Term, symbol_of, symbols
from semantics.python.objects import DEQUE, DICT, LIST, SET, VIEW, Class, Text, kind_of
from semantics.refusal import Untranslatable

_DEEPEST = 8
_LONGEST_SIDE, _LONGEST_STEP, _LARGEST_HELD, _LARGEST_PRINTED = 1 << 64, 1 << 200, 1 << 300, 1 << 1000


def show(run: Run, *values: Value, depth: int = 0) -> Text:
    for value in values:
        kind = kind_of(value)
        if isinstance(value, Term) and not value.is_bool:
            ends = (end for axis in run.now.axes for end in axis[1:])
            run.printed |= {(run.now.lineno, term) for term in (value, *ends)}
        elif isinstance(value, str) and re.search(f"[{MARK}\ud800-\udfff]", value):
            run.refuse("printing this character", "print plain text")  # Python raises, or it looks like a probe's.
        elif value is UNKNOWN or isinstance(value, Mask) or kind is VIEW or depth > _DEEPEST:
            run.refuse("printing this", "print numbers, or lists of them")
        elif not isinstance(value, Place):
            show(run, *split(value)[1], depth=depth)
        elif kind in (LIST, DEQUE, SET, DICT) or (isinstance(kind, Class) and kind.fields):
            show(run, read(run, value), depth=depth + 1)
    return Text()


def require_printable(printed: Iterable[tuple[int, Term]], machine: Machine) -> None:
    """A number stays short, in as many steps as can ever be run, if all that it is made of only grows by adding."""
    sources: dict[Term, list[Term]] = {}
    for routine in machine.routines:
        for variable, contents in zip(machine.state, routine.state, strict=True):
            sources.setdefault(variable, []).extend(contents.terms)
    listings: set[Term] = set()
    for each in nested([each for routine in machine.routines for each in routine.body]):
        if isinstance(each, Loop):
            for variable, *values in zip(each.variables, each.first, each.next, strict=True):
                sources.setdefault(variable, []).extend(term for contents in values for term in contents.terms)
        for table in each.symbols[1:-1] if isinstance(each, Ordering) else ():
            assert isinstance(each, Ordering)
            sources.setdefault(table, []).extend(end for ends in each.box for end in ends)
            listings.add(table)

    def held(term: Term) -> Range:
        """What an ordering lists depends on its arguments."""
        most = max([_LARGEST_HELD, *(largest(each) for each in term.args[:-1] if symbol_of(term) in listings)])
        return -most, most

    def largest(term: Term) -> float:
        return max(map(abs, bounds.of(term)))

    bounds = Bounds(State({}), {N: _LONGEST_SIDE, M: _LONGEST_SIDE}, held)
    for line, number in sorted(printed, key=lambda pair: pair[0]):
        waiting, is_short = symbols([number]), largest(number) <= _LARGEST_PRINTED
        while waiting and is_short:
            following = sources.pop(waiting.pop(), [])
            is_short = all(largest(each) <= _LARGEST_HELD + _LONGEST_STEP for each in following)
            waiting += symbols(following)
        if not is_short:
            raise Untranslatable(
                SimpleNamespace(lineno=line), "printing a number that may grow too long to print", "remove the `print`"
            )
