"""The bit-blaster and the SMT-LIB printer, against Python's own arithmetic."""

import operator
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from proofs.encode import smtlib
from proofs.obligations.obligation import Obligation
from proofs.solvers import cadical, z3
from semantics.machine.terms import TRUE, all_of, equal, evaluator, integer, ite, lift

X, Y = integer("x", (-9, 6)), integer("y", (-3, 4))
OPERATORS = operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod


def extend(terms):
    return st.one_of(
        st.builds(lambda op, a, b: op(a, b), st.sampled_from(OPERATORS), terms, terms),
        st.builds(lambda a, b, c: ite((a < b) | equal(b, c), a, c), terms, terms, terms),
    )


TERMS = st.recursive(st.sampled_from([X, Y]) | st.integers(-9, 9).map(lift), extend, max_leaves=6)


@settings(max_examples=150)
@given(TERMS, st.integers(-9, 6), st.integers(-3, 4))
def test_both_encodings_give_a_term_its_value_and_no_other(term, x, y):
    (value,) = evaluator([X, Y], [term])([x, y])
    assert term.bounds[0] <= value <= term.bounds[1]
    at_point = all_of([equal(X, x), equal(Y, y)])
    right, wrong = (Obligation("", "", at_point, equal(term, guess)) for guess in (value, value + 1))
    assert isinstance(cadical.decide(right), cadical.Unsatisfiable)
    assert cadical.decide(wrong) == {"x": x, "y": y}
    assert z3.decide(smtlib.script(right)) is None
    assert z3.decide(smtlib.script(wrong)).items() >= {("x", x), ("y", y)}


def test_division_is_pythons_at_every_point():
    for op, x, y in product((operator.floordiv, operator.mod), range(-9, 7), (-3, -2, -1, 1, 2, 3, 4)):
        obligation = Obligation(
            "", "", equal(X, x) & equal(Y, y), equal(op(X, Y), op(x, y)) & equal(op(X, y), op(x, y))
        )
        assert isinstance(cadical.decide(obligation), cadical.Unsatisfiable)


def test_a_variable_takes_every_value_within_its_bounds_and_no_other():
    for value in range(-17, 17):
        assert isinstance(cadical.decide(Obligation("", "", TRUE, ~equal(X, value))), dict) == (-9 <= value <= 6)


def test_constant_formulas():
    assert isinstance(cadical.decide(Obligation("", "", TRUE, TRUE)), cadical.Unsatisfiable)
    assert cadical.decide(Obligation("", "", TRUE, ~TRUE)) == {}
