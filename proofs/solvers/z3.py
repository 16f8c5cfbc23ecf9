"""z3. Only an answer of `unsat` is a proof."""

from collections.abc import Iterator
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
    for solver in _solvers(script):
        try:
            solver.from_string(script)
        except z3.Z3Exception as error:
            raise BadScript(error) from None
        if (answer := solver.check()) != z3.unknown:
            return solver if answer == z3.sat else None
    raise Undecided(f"z3 gave up: {solver.reason_unknown()}")


def _solvers(script: str) -> Iterator[Any]:
    if "(set-logic QF_BV)" in script:
        yield z3.SolverFor("QF_BV")
        return
    if "(div " not in script and "(mod " not in script:
        # The plain simplex solver is twice as fast on an unrolled game. On a product of unknowns it may never stop.
        simplex = z3.SimpleSolver()
        simplex.set("arith.solver", 2, "arith.nl", False)
        yield simplex
    yield z3.SimpleSolver()


def _number(value: Any) -> int:
    if z3.is_bv_value(value):
        return int(value.as_signed_long())
    # Decimal, because `int` refuses a text of thousands of digits.
    return int(Decimal(value.as_string()) if z3.is_int_value(value) else z3.is_true(value))
