"""Invariants and failing states for people, in the file's own names."""

import re
from collections.abc import Iterator, Sequence

from proofs.inference.forms import route
from proofs.inference.learning import Learner, Stuck
from proofs.inference.prover import Clause
from proofs.obligations.duties import DUE, Descends, Keeps, Point
from semantics.machine.compiled import compiled, ending_of
from semantics.machine.linear import as_sum
from semantics.machine.machine import SLOT, M, Machine, N
from semantics.machine.terms import ONE, TRUE, Term, assign, integer, symbols, walk
from semantics.machine.text import ATOM, FILLED, expression

_SLOT_NAMES = ("row", "column"), ("r", "c"), ("y", "x"), ("any_row", "any_column")


def invariant_lines(learner: Learner) -> list[str]:
    """A loop whose clauses are the same for several kinds of block is shown once."""
    cases: dict[tuple[str, ...], list[str]] = {}
    for point in sorted(learner.guesses.points.values(), key=lambda each: each.loop.line if each.loop else 0):
        clauses = [each for each in learner.used() if each.point == point.name]
        title = f"At the head of the loop in line {point.loop.line}" if point.loop else "Whenever a block is due"
        cases.setdefault((title, *_lines_at(learner, point, clauses)), []).append(point.name.partition(".")[2])
    point = learner.guesses.points[DUE]
    lines = [] if learner.region is TRUE else [f"On a board with {_text(learner.region, point)}"]
    for (title, *body), names in cases.items():
        blocks = f", for blocks like {' and '.join(dict.fromkeys(names))}" if names[0].isdigit() else ""
        lines += [f"{title}{blocks}:", *(f"  {line}" for line in body)]
    for ordering in dict.fromkeys(re.findall(r"\border(\d+)(_\d+|)\.", "\n".join(lines))):
        lines.append(f"`order{''.join(ordering)}` is a list that line {ordering[0]} makes.")
    return lines


def _lines_at(learner: Learner, point: Point, clauses: Sequence[Clause]) -> Iterator[str]:
    shown = [learner.guesses.in_names(point, each.literals) for each in clauses]
    taken = {route(each) for literals in shown for each in symbols(literals)}
    slot = next((names for names in _SLOT_NAMES if taken.isdisjoint(names)), _SLOT_NAMES[-1])
    quantified: dict[str, list[str]] = {"": []}
    for clause, literals in zip(clauses, shown, strict=True):
        *guards, last = assign(literals, dict(zip(SLOT, map(integer, slot), strict=True)))
        text = " and ".join(_text(~guard, point, slot, is_part=True) for guard in guards)
        text = f"if {text}: " * bool(guards) + _text(last, point, slot)
        is_general = set(SLOT) & set(symbols(literals))
        scope = f"for all integers {' and '.join(slot)}" if clause.table else f"for every slot ({', '.join(slot)})"
        quantified.setdefault(scope if is_general else "", []).append(text)
    for scope, texts in quantified.items():
        yield from [f"{scope}:", *(f"  {text}" for text in sorted(texts))] if scope else sorted(texts)
    if ranking := learner.rankings.get(point.name):
        parts = [_text(each, point, slot) for each in learner.guesses.in_names(point, ranking)]
        yield f"it ends, since this falls: {', or else '.join(parts)}"


def _text(root: Term, point: Point, slot: Sequence[str] = (), is_part: bool = False) -> str:
    written: dict[Term, tuple[str, int]] = {}
    for term in walk([root]):
        if term.name:
            name = _name(term.name, [written[each][0] for each in term.args])
            is_old = point.loop and term.name.startswith(("state.", "loop"))
            written[term] = f"old({name})" if is_old else name, ATOM
        else:
            written[term] = expression(term, written)
    test = root.args[0] if root.op == "not" else root
    if test.op in ("<", "="):
        left, right = (as_sum(each).keys() - {ONE, N, M} for each in test.args)
        is_slot_first = any(each.name in slot for each in left)
        if right and not is_slot_first and (not left or root is not test or any(each.name in slot for each in right)):
            sign = {"<": " <= " if root is not test else " > ", "=": " != " if root is not test else " == "}[test.op]
            if all(each.op != "ite" for each in test.args):
                return sign.join(written[each][0] for each in reversed(test.args))
    return f"({written[root][0]})" if is_part and root.op == "or" else written[root][0]


def _name(name: str, arguments: list[str]) -> str:
    """`state.rows._.left` at r is `rows[r].left`."""
    first, *parts = name.split(".")
    if not parts or first.startswith(("order", "corner")):
        return name + f"({', '.join(arguments)})" * bool(arguments)
    text, left = parts[0], list(arguments)
    for part in parts[1:]:
        text += f"[{left.pop(0)}]" if part == "_" and left else f"[{part}]" if part.isdigit() else f".{part}"
    return text + f"({', '.join(left)})" * bool(left)


def failure_lines(machine: Machine, stuck: Stuck) -> list[str]:
    duty, values, scene = stuck.duty, stuck.state.values, stuck.duty.scene
    routine, facts = scene.case.routine if scene.case else machine.init, {}
    if isinstance(duty.goal, Descends) and duty.goal.point.loop:
        where = f" at line {duty.goal.point.loop.line}, where the loop may never end"
    elif isinstance(duty.goal, Keeps) and duty.goal.point.loop:
        where = f" at line {duty.goal.point.loop.line}"
    elif ending := ending_of(routine, values):
        where = f" at line {ending.line}, where {ending.what}"
    else:
        where = ""
    facts["board"] = f"N = {values[N.name]}, M = {values[M.name]}"
    for point, when in scene.points:
        variables = point.loop.variables if point.loop else machine.state
        if compiled([when])(values)[0] and (
            point.name == DUE or not scene.case or point.name.endswith(scene.case.name)
        ):
            entries = (
                f"{_name(each.name, list(map(str, at)))} = {value}"
                for each in variables
                for at, value in (sorted(values[each.name].items()) if each.args else [((), values[each.name])])
                if len(at) == len(each.args) and min(at, default=0) >= -2
            )
            facts[f"line {point.loop.line}" if point.loop else "state"] = ", ".join(entries)
    if scene.case:
        slots = stuck.state.slots[: stuck.state.principal]
        facts["slots"] = ", ".join(f"{at} {'filled' if values[FILLED][at] else 'free'}" for at in sorted(slots))
        facts["block"] = str(stuck.block)
        if duty.name.startswith(("move-", "first-", "state-fits-again")) and not compiled([routine.fails])(values)[0]:
            facts["move"] = str(compiled(routine.move)(values))
    lines = [f"  {label:<8} {text}" for label, text in facts.items() if text]
    return [f"`{duty.name.partition('.')[0]}` fails{where}, in a state that no game need reach:", *lines]
