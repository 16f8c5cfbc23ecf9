"""cvc5, as a second opinion when it is installed."""

from importlib.util import find_spec


def is_installed() -> bool:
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


def confirm(script: str, seconds: float) -> bool:
    """Whether cvc5 agrees that a script is unsatisfiable. It may not know, but it must not disagree."""
    opinion = second_opinion(script, seconds)
    if opinion != "unsat" and not opinion.startswith("unknown"):
        raise AssertionError(f"z3 answers unsat, but cvc5 answers {opinion}")
    return opinion == "unsat"
