"""From an obligation to a standard SMT-LIB 2.6 script. This text is what both solvers read and certificates store.

Numbers are mathematical integers. The exception is a formula that multiplies unknowns, or divides by anything but 2,
where integer solvers stall: if every subterm is bounded it is written in bit vectors, of a width that none overflows.
"""

from collections import Counter
from collections.abc import Sequence

from proofs.obligations.obligation import Obligation
from semantics.machine.terms import Term, lift, walk

_LONGEST_INLINE = 100
_VECTOR_FORMS = {
    "+": "(bvadd {0} {1})",
    "-": "(bvsub {0} {1})",
    "*": "(bvmul {0} {1})",
    "<": "(bvslt {0} {1})",
    "mod": "(bvsmod {0} {1})",
    "div": "(bvsdiv (bvsub {0} (bvsmod {0} {1})) {1})",
}


def script(obligation: Obligation) -> str:
    terms = walk([obligation.premise, obligation.goal])
    width = _vector_width(terms)
    uses = Counter(arg for term in terms for arg in term.args)

    def numeral(value: int) -> str:
        if width:
            return f"(_ bv{value % 2**width} {width})"
        return str(value) if value >= 0 else f"(- {-value})"

    def application(op: str, *operands: str) -> str:
        return _VECTOR_FORMS[op].format(*operands) if width and op in _VECTOR_FORMS else f"({op} {' '.join(operands)})"

    text: dict[Term, str] = {}
    declarations: list[str] = []
    definitions: list[str] = []
    for term in terms:
        sort = "Bool" if term.is_bool else f"(_ BitVec {width})" if width else "Int"
        if term.op == "const":
            text[term] = str(term.value).lower() if term.is_bool else numeral(term.value)
        elif term.op == "var":
            name = text[term] = symbol(term.name)
            declarations.append(f"(declare-const {name} {sort})")
            if term.bounds:
                low, high, at_most = *map(numeral, term.bounds), "bvsle" if width else "<="
                declarations.append(f"(assert (and ({at_most} {low} {name}) ({at_most} {name} {high})))")
        else:
            text[term] = application(term.op, *(text[arg] for arg in term.args))
            if uses[term] > 1 or len(text[term]) > _LONGEST_INLINE:
                name = f"t{len(definitions) + 1}"
                definitions.append(f"(define-fun {name} () {sort} {text[term]})")
                text[term] = name
    lines = [
        "(set-info :smt-lib-version 2.6)",
        f"(set-logic {'QF_BV' if width else 'QF_LIA' if all(map(_is_in_lia, terms)) else 'QF_NIA'})",
        *declarations,
        *definitions,
        f"(assert {text[obligation.premise]})",
        f"(assert (not {text[obligation.goal]}))",
        "(check-sat)",
    ]
    return "\n".join(lines) + "\n"


def symbol(name: str) -> str:
    """Python names may hold any letter, and SMT-LIB's plain symbols may not."""
    return "".join(character if character.isascii() else f"%{ord(character):x}%" for character in name)


def _is_in_lia(term: Term) -> bool:
    """The standard's QF_LIA has no `div` or `mod`, even by a constant, and multiplies only a variable by a constant."""
    return term.op not in ("div", "mod") and (term.op != "*" or {arg.op for arg in term.args} == {"const", "var"})


def _vector_width(terms: Sequence[Term]) -> int | None:
    def is_hard(term: Term) -> bool:
        if term.op == "*":
            return all(arg.op != "const" for arg in term.args)
        return term.op in ("div", "mod") and term.args[1] is not lift(2)

    bounds = [term.bounds for term in terms if not term.is_bool]
    if None in bounds or not any(map(is_hard, terms)):
        return None
    # One bit for the sign, and one for the difference inside `div`.
    return max(abs(end) for pair in bounds for end in pair or ()).bit_length() + 2
