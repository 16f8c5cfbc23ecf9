"""z3. Only an answer of `unsat` is a proof."""

from decimal import Decimal
from typing import Any

import z3

from game.errors import Undecided
from proofs.obligations.obligation import Model


class BadScript(Exception):
    pass


def is_unsatisfiable(script: str) -> bool:
    return _satisfied(script) is None


def decide(script: str) -> Model | None:
    """A model of an SMT-LIB script, or None if z3 finds it unsatisfiable."""
    if (solver := _satisfied(script)) is None:
        return None
    model = solver.model()
    return {symbol.name(): _number(model[symbol]) for symbol in model.decls() if symbol.arity() == 0}


def _satisfied(script: str) -> Any:
    """The solver, once it has found a model."""
    solver = z3.SolverFor("QF_BV") if "(set-logic QF_BV)" in script else z3.SimpleSolver()
    if "(div " not in script and "(mod " not in script and "(set-logic QF_BV)" not in script:
        solver.set("arith.solver", 2)  # The plain simplex solver is twice as fast on an unrolled game.
    try:
        solver.from_string(script)
    except z3.Z3Exception as error:
        raise BadScript(error) from None
    answer = solver.check()
    if answer == z3.unsat:
        return None
    if answer != z3.sat:
        raise Undecided(f"z3 gave up: {solver.reason_unknown()}")
    return solver


def _number(value: Any) -> int:
    if z3.is_bv_value(value):
        return int(value.as_signed_long())
    # Decimal, because `int` refuses a text of thousands of digits.
    return int(Decimal(value.as_string()) if z3.is_int_value(value) else z3.is_true(value))
