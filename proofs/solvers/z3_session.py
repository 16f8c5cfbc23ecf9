"""z3 for many small questions in a row, with tables. Inference uses it, and nothing that it answers is believed.

It goes through the C interface, which is several times quicker than z3's Python objects. Effort is counted in z3's own
steps and never by the clock, so the answers are the same on every run.
"""

import re
from collections.abc import Sequence
from typing import Any

import z3

from game.errors import Undecided
from semantics.machine.terms import Term, walk

_MOST_STEPS = 5_000_000
_VARIADIC = {"+": z3.Z3_mk_add, "-": z3.Z3_mk_sub, "*": z3.Z3_mk_mul, "and": z3.Z3_mk_and, "or": z3.Z3_mk_or}
_FIXED = {
    "div": z3.Z3_mk_div,
    "mod": z3.Z3_mk_mod,
    "ite": z3.Z3_mk_ite,
    "=": z3.Z3_mk_eq,
    "<": z3.Z3_mk_lt,
    "not": z3.Z3_mk_not,
}
_DEFINITION = re.compile(r"^s(\d+) -> (?:\{\n(.*?)\n\}|([^\n]*))", re.MULTILINE | re.DOTALL)

Entries = dict[tuple[int, ...], int]
"""A table's values where they matter, and under the empty tuple, everywhere else. A variable has only that."""


class Context:
    def __init__(self) -> None:
        z3.set_param("model.compact", False)
        self.z3 = z3.Context()
        z3.Z3_set_ast_print_mode(self.z3.ref(), z3.Z3_PRINT_SMTLIB_FULL)  # Models then list their entries.
        self._sorts = {False: z3.IntSort(self.z3), True: z3.BoolSort(self.z3)}
        self._built: dict[Term, Any] = {}
        self._functions: dict[str, Any] = {}
        self.names: list[str] = []

    def build(self, root: Term) -> Any:
        context = self.z3.ref()
        for term in walk([root], self._built):
            operands = [self._built[arg] for arg in term.args]
            if term.op == "const" and term.is_bool:
                made = (z3.Z3_mk_true if term.value else z3.Z3_mk_false)(context)
            elif term.op == "const":
                made = z3.Z3_mk_numeral(context, str(term.value), self._sorts[False].ast)
            elif term.name:
                made = z3.Z3_mk_app(context, self._function(term).ast, *_array(operands))
            elif term.op in _VARIADIC:
                made = _VARIADIC[term.op](context, *_array(operands))
            else:
                made = _FIXED[term.op](context, *operands)
            z3.Z3_inc_ref(context, made)
            self._built[term] = made
        return self._built[root]

    def _function(self, term: Term) -> Any:
        key = f"{term.name}/{len(term.args)}"
        if key not in self._functions:
            sorts = [*[self._sorts[False]] * len(term.args), self._sorts[term.is_bool]]
            self._functions[key] = z3.Function(f"s{len(self.names)}", *sorts)
            self.names.append(term.name)
        return self._functions[key]


def _array(operands: Sequence[Any]) -> tuple[int, Any]:
    return len(operands), (z3.Ast * len(operands))(*operands)


class Session:
    def __init__(self, context: Context) -> None:
        self._context, self._solver = context, z3.SimpleSolver(context.z3)
        self._solver.set(rlimit=_MOST_STEPS)
        self._switches: dict[Term, Any] = {}
        self._by_address: dict[int, Term] = {}

    def _switch(self, condition: Term) -> Any:
        if condition not in self._switches:
            context = self._context.z3.ref()
            switch = self._switches[condition] = z3.Bool(f"on{len(self._switches)}", self._context.z3)
            self._by_address[switch.ast.value] = condition
            guarded = z3.Z3_mk_implies(context, switch.ast, self._context.build(condition))
            z3.Z3_solver_assert(context, self._solver.solver, guarded)
        return self._switches[condition].ast

    def decide(self, conditions: Sequence[Term]) -> dict[str, Entries] | list[Term]:
        """A model of all the conditions, or some that have none."""
        context, solver = self._context.z3.ref(), self._solver.solver
        answer = z3.Z3_solver_check_assumptions(context, solver, *_array(list(map(self._switch, conditions))))
        if answer == z3.Z3_L_TRUE:
            model = self._solver.model()
            return self._read(z3.Z3_model_to_string(context, model.model))
        if answer != z3.Z3_L_FALSE:
            raise Undecided(f"z3 gave up: {self._solver.reason_unknown()}")
        core = z3.AstVector(z3.Z3_solver_get_unsat_core(context, solver), self._context.z3)
        return [self._by_address[z3.Z3_ast_vector_get(context, core.vector, k).value] for k in range(len(core))]

    def _read(self, text: str) -> dict[str, Entries]:
        text = re.sub(r"\(-\s+(\d+)\)", r"-\1", text).replace("true", "1").replace("false", "0").replace("else", "")
        model = {}
        try:
            for number, lines, value in _DEFINITION.findall(text):
                rows = [tuple(map(int, line.replace("->", "").split())) for line in (lines or value).splitlines()]
                model[self._context.names[int(number)]] = {row[:-1]: row[-1] for row in rows}
        except (ValueError, IndexError):
            raise Undecided("z3's model has a number that is too long to read") from None
        return model
