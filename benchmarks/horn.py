"""A machine's duties as Horn clauses, in which the invariant is the unknown: the input of z3's Spacer.

Spacer's task is made easier than ours. It is told which entries of the tables our invariant speaks of, and at which
slots each proof assumes it, and it need not show that loops end. So a solution exists, and has no quantifier.
"""

from collections.abc import Sequence

import z3

from game.claims import Claim
from proofs.obligations.duties import ANY_SLOT, Descends, Duty, Keeps, Point, duties
from proofs.obligations.facts import ordering_facts
from proofs.obligations.grounding import Grounding
from proofs.obligations.invariant import Invariant
from proofs.solvers.z3_session import Context
from semantics.machine.machine import SLOT, Machine
from semantics.machine.terms import FALSE, TRUE, Term, all_of, as_integer, assign, read, substitute, symbols, walk


def horn_script(machine: Machine, invariant: Invariant) -> str:
    context, owed = Context(), duties(machine, Claim())
    rules = [_rule(duty, invariant) for duty in owed if not isinstance(duty.goal, Descends)]
    for point in dict.fromkeys(point for duty in owed for point, _ in duty.scene.points):
        # Nothing is known at a loop that is not entered.
        rules.append((TRUE, _relation(point, _arguments(point, FALSE, SLOT, invariant), Grounding({}, (), None))))
    solver = z3.SolverFor("HORN", ctx=context.z3)
    for body, head in rules:
        unknowns = [each for each in symbols([body, head]) if not each.args]
        premise, conclusion, *variables = (
            z3.z3._to_expr_ref(context.build(each), context.z3) for each in (body, head, *unknowns)
        )
        rule = z3.Implies(premise, conclusion)
        solver.add(z3.ForAll(variables, rule) if variables else rule)
    return f"(set-logic HORN)\n{solver.sexpr()}\n(check-sat)\n"


def _rule(duty: Duty, invariant: Invariant) -> tuple[Term, Term]:
    """Its body and its head."""
    grounding = Grounding({}, (), None)
    facts = {name: fact for ordering in duty.scene.orderings for name, fact in ordering_facts(ordering).items()}
    points = {point.name: (point, when) for point, when in duty.scene.points}
    body = [grounding.of(duty.scene.premise & duty.given)]
    for name, slot in invariant.instances.get(duty.name, ()):
        if name in facts:
            body.append(grounding.of(facts[name].at(slot)))
        else:
            point, when = points[name.rpartition(".")[0]]
            body.append(_relation(point, _arguments(point, when, slot, invariant), grounding))
    if isinstance(duty.goal, Keeps):
        point, values = duty.goal
        head = _relation(point, assign(_arguments(point, TRUE, ANY_SLOT, invariant), values), grounding)
    else:
        assert isinstance(duty.goal, Term)
        body.append(grounding.of(~duty.goal))
        head = FALSE
    return all_of([*body, grounding.consistency()]), head


def _arguments(point: Point, is_reached: Term, slot: Sequence[Term], invariant: Invariant) -> list[Term]:
    entries = [term for term in walk(invariant.clauses.get(point.name, ())) if term.op == "read"]
    formals = [*(symbol for symbol in point.symbols if not symbol.args), *SLOT, *entries]
    return [is_reached, *substitute(formals, dict(zip(SLOT, slot, strict=True)))]


def _relation(point: Point, arguments: Sequence[Term], grounding: Grounding) -> Term:
    return read(f"at {point.name}", [as_integer(grounding.of(each)) for each in arguments], is_bool=True)
