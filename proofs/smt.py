"""z3, with cvc5 as a second opinion when it is installed. Only an answer of `unsat` is a proof."""

from importlib.util import find_spec
from typing import Any

import z3

from game.errors import Undecided
from proofs.obligation import Model


def decide(script: str) -> Model | None:
    """A model of an SMT-LIB script, or None if z3 finds it unsatisfiable."""
    solver = z3.SolverFor("QF_BV") if "(set-logic QF_BV)" in script else z3.SimpleSolver()
    if "(div " not in script and "(mod " not in script and "(set-logic QF_BV)" not in script:
        solver.set("arith.solver", 2)  # The plain simplex solver is twice as fast on an unrolled game.
    solver.from_string(script)
    answer = solver.check()
    if answer == z3.unsat:
        return None
    if answer != z3.sat:
        raise Undecided(f"z3 gave up: {solver.reason_unknown()}")
    model = solver.model()
    return {symbol.name(): _number(model[symbol]) for symbol in model.decls() if symbol.arity() == 0}


def _number(value: Any) -> int:
    if z3.is_bv_value(value):
        return int(value.as_signed_long())
    return int(value.as_long() if z3.is_int_value(value) else z3.is_true(value))


def has_second_solver() -> bool:
    return find_spec("cvc5") is not None


def second_opinion(script: str, seconds: float = 5) -> str:
    """What cvc5 answers: `unsat`, `sat`, or something that starts with `unknown`."""
    import cvc5

    manager = cvc5.TermManager()
    solver = cvc5.Solver(manager)
    solver.setOption("tlimit-per", str(int(1000 * seconds)))
    solver.setOption("strict-parsing", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, parser.getSymbolManager())
    return output.strip()


def confirm(script: str) -> bool:
    """Whether cvc5 agrees that a script is unsatisfiable. It may not know, but it must not disagree."""
    opinion = second_opinion(script)
    if opinion != "unsat" and not opinion.startswith("unknown"):
        raise AssertionError(f"z3 answers unsat, but cvc5 answers {opinion}")
    return opinion == "unsat"
