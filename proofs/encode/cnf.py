"""From a term to CNF. Each subterm gets a word wide enough for its bounds, so no arithmetic can overflow."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.advice import NextStep
from game.errors import Undecided
from proofs.encode.circuit import OFF, ON, Circuit, Clause, Word, constant, resize
from proofs.encode.smtlib import symbol
from proofs.obligations.obligation import Model
from semantics.machine.terms import Term, walk


@dataclass(frozen=True)
class Formula:
    """No clause repeats a variable, and the only unit clause is the last, so the solver numbers them as we do."""

    variables: int
    clauses: list[Clause]
    words: dict[str, Word]

    def dimacs(self) -> bytes:
        lines = []
        for name, word in self.words.items():
            kind, bits = ("unsigned", word[:-1]) if word[-1] == OFF else ("signed", word)
            lines.append(" ".join(["c", kind, symbol(name), *map(str, bits)]) + "\n")
        lines.append(f"p cnf {self.variables} {len(self.clauses)}\n")
        lines += [" ".join(map(str, clause)) + " 0\n" for clause in self.clauses]
        return "".join(lines).encode()

    def decode(self, true_literals: Iterable[int]) -> Model:
        true = {ON, *true_literals}
        return {
            name: sum(1 << i for i, bit in enumerate(word[:-1]) if bit in true) - ((word[-1] in true) << len(word) - 1)
            for name, word in self.words.items()
        }


def blast(formula: Term) -> Formula:
    """CNF that is satisfiable exactly when the formula is, with each variable within its bounds."""
    circuit = Circuit()
    words: dict[Term, Word] = {}
    required = []
    for term in walk([formula]):
        operands = [words[arg] for arg in term.args]
        if term.is_bool:
            words[term] = [_boolean(circuit, term, operands), OFF]
            continue
        if term.bounds is None:
            raise Undecided("a number in the formula has no bound that a word could hold", NextStep.USE_SMT)
        low, high = term.bounds
        width = max(high, ~low, 0).bit_length() + 1
        word = words[term] = resize(_integer(circuit, term, operands, width), width)
        if low >= 0:
            word[-1] = OFF
        if term.op == "var":
            required += [-circuit.less(word, constant(low)), -circuit.less(constant(high), word)]
    goal = circuit.all_of([*required, words[formula][0]])
    if abs(goal) == ON:
        # A constant has no literal, so stand in a gate that has its value.
        gate, anything = circuit.fresh(), circuit.fresh()
        circuit.clauses += [(-gate, anything), (-gate, anything if goal == ON else -anything)]
        goal = gate
    circuit.clauses.append((goal,))
    return Formula(circuit.variables, circuit.clauses, {t.name: word for t, word in words.items() if t.op == "var"})


def _boolean(circuit: Circuit, term: Term, operands: list[Word]) -> int:
    match term.op:
        case "const":
            return ON if term.value else OFF
        case "var":
            return circuit.fresh()
        case "not":
            return -operands[0][0]
        case "and":
            return circuit.all_of(word[0] for word in operands)
        case "or":
            return circuit.any_of(word[0] for word in operands)
    return {"=": circuit.equal, "<": circuit.less}[term.op](*operands)


def _integer(circuit: Circuit, term: Term, operands: list[Word], width: int) -> Word:
    match term.op:
        case "const":
            return constant(term.value)
        case "var":
            return [circuit.fresh() for _ in range(width)]
        case "ite":
            return circuit.select_word(operands[0][0], operands[1], operands[2], width)
        case "div" | "mod":
            return circuit.divide(*operands)[term.op == "mod"]
    left, right = operands
    return {"+": circuit.add, "-": circuit.subtract, "*": circuit.multiply}[term.op](left, right, width)
