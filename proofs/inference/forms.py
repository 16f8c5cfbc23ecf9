"""Reads a machine's terms as the file meant them, leaving out what the translator added for odd cases."""

from functools import cache
from itertools import product

from semantics.machine.linear import before_wrapping, divided, tidy
from semantics.machine.machine import Loop, M, Machine, N, Routine, nested
from semantics.machine.terms import Term, apply, symbols

_MOST_FORMS = 40


def route(symbol: Term) -> str:
    """Its name in the file, which the state and the loops share."""
    return symbol.name.partition(".")[2]


def loops_in(*routines: Routine) -> list[Loop]:
    return [each for routine in routines for each in nested(routine.body) if isinstance(each, Loop)]


def variables_of(machine: Machine) -> set[Term]:
    return {*machine.state, *(variable for loop in loops_in(*machine.routines) for variable in loop.variables)}


def routine_terms(routine: Routine) -> list[Term]:
    return [*routine.terms, *(term for loop in loops_in(routine) for term in loop.terms)]


@cache
def is_steady(term: Term) -> bool:
    """Whether it depends on the board alone."""
    return set(symbols([term])) <= {N, M}


def plain_divisor(divisor: Term) -> Term:
    """As it was before it was made `positive`."""
    return divisor if divisor.op == "const" else divisor.args[0].args[0]


def unwrapped(term: Term) -> Term:
    """A number, supposing that it fits its type, and that no index, size, dividend or divisor is negative."""
    if term.op != "ite":
        return term
    condition, then, otherwise = term.args
    if condition is (then >= 0) or (then.op in ("div", "mod") and condition is (then.args[0] >= 0)):
        return then
    test = condition.args[0] if condition.op == "not" else condition
    if test.op == "<" and test is (test.args[0] < 0) and is_steady(test):
        return unwrapped(otherwise if test is condition else then)
    return before_wrapping(term)


@cache
def forms(term: Term) -> list[Term]:
    """The sums that a term may equal, on one branch or another."""
    if (plain := unwrapped(term)) is not term:
        return forms(plain)
    if term.op == "ite":
        options = forms(term.args[1]) + forms(term.args[2])
    elif term.op == "div" and term.args[1].op == "const":
        options = [divided(each, term.args[1].value) for each in forms(term.args[0])]
    elif term.op in ("div", "mod"):  # On another branch a divisor may be 0.
        options = [apply(term.op, each, term.args[1]) for each in forms(term.args[0])]
    elif term.op in ("+", "-", "*"):
        options = [tidy(apply(term.op, *pair)) for pair in product(*map(forms, term.args))]
    else:
        options = [term]
    return list(dict.fromkeys(options))[:_MOST_FORMS]
