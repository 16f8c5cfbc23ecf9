"""What stood in the way of a proof: in words, with its line, and with a state that shows it."""

from collections.abc import Iterator
from typing import NamedTuple

from game.advice import NextStep
from proofs.inference.learning import Stuck
from proofs.inference.names import Names
from proofs.obligations.duties import DUE, Descends, Keeps
from semantics.machine.compiled import compiled, ending_of
from semantics.machine.machine import Box, M, Machine, N, inside
from semantics.machine.terms import Term, equal, lift, read
from semantics.machine.text import FILLED

_WRONG_MOVES = {
    "move-even": "with an odd coordinate",
    "move-inside": "off the board",
    "move-free": "to a filled slot",
    "first-touch-white": "that leaves a window exposed",
    "no-black-window": "that turns a window black",
}
_MOST_ENTRIES = 12


class Obstacle(NamedTuple):
    what: str
    """That which could not be ruled out, as in "at line 9 an index is out of range"."""
    goal: str
    """What was to be shown."""
    line: int | None
    next_step: NextStep
    strays: bool
    """Whether it is something that the machine does not follow, such as undefined behaviour."""


def obstacle_of(machine: Machine, stuck: Stuck) -> Obstacle:
    duty, values, step = stuck.duty, stuck.state.values, NextStep.KEEP_SLOTS_PLAINLY
    routine, kind = duty.scene.case.routine if duty.scene.case else machine.init, duty.name.partition(".")[0]
    loop = duty.goal.point.loop if isinstance(duty.goal, Keeps | Descends) else None
    ending = None if loop else ending_of(routine, values)
    line, fails = loop.line if loop else ending.line if ending else None, kind in ("init-returns", "move-returns")
    if isinstance(duty.goal, Descends):
        what, step = f"the loop at line {line} never ends", NextStep.BOUND_THE_LOOP
    elif fails and ending:
        what, step = f"at line {line} {ending.what}", NextStep.GUARD_THE_LINE
    elif kind in _WRONG_MOVES and line:
        what = f"line {line} returns a move {_WRONG_MOVES[kind]}"
    elif kind.startswith("state-fits"):
        what, step = "a number outgrows the words that SAT holds it in", NextStep.USE_SMT
    else:
        what = f"{f'the loop at line {line}' if loop else 'the file'} breaks a rule that it keeps in small games"
    strays = fails and bool(compiled([routine.strays])(values)[0])
    goal = f"line {line} never fails" if fails and ending else duty.meaning
    return Obstacle(
        what, goal, line, NextStep.CHECK_SIZES if stuck.is_of_size and step is not NextStep.USE_SMT else step, strays
    )


def state_lines(machine: Machine, stuck: Stuck, names: Names) -> list[str]:
    """Only the variables that matter, and of those only the entries that the file could hold."""
    duty, values, scene = stuck.duty, stuck.state.values, stuck.duty.scene
    routine, facts = scene.case.routine if scene.case else machine.init, {}
    facts["board"] = f"N = {values[N.name]}, M = {values[M.name]}"
    for point, when in scene.points:
        is_own = point.name == DUE or not scene.case or point.name.endswith(scene.case.name)
        if is_own and compiled([when])(values)[0]:
            pairs = (
                zip(point.loop.variables, point.loop.next, strict=True)
                if point.loop
                else zip(machine.state, routine.state, strict=True)
            )
            entries = (
                x for each, (_, box) in pairs if each in stuck.concerned for x in _entries(each, box, stuck, names)
            )
            facts[f"line {point.loop.line}" if point.loop else "state"] = ", ".join(entries)
    if scene.case:
        slots = stuck.state.slots[: stuck.state.principal]
        facts["slots"] = ", ".join(f"{at} {'filled' if values[FILLED][at] else 'free'}" for at in sorted(slots))
        facts["block"] = str(stuck.block)
        if not isinstance(duty.goal, Keeps | Descends) and not compiled([routine.fails])(values)[0]:
            facts["move"] = str(compiled(routine.move)(values))
    return [f"  {label:<8} {text}" for label, text in facts.items() if text]


def _entries(variable: Term, box: Box, stuck: Stuck, names: Names) -> Iterator[str]:
    values, (low, high) = stuck.state.values, stuck.concerned[variable]
    held = sorted(values[variable.name].items()) if variable.args else [((), values[variable.name])]
    has = compiled([inside(box, variable.args)], variable.args)
    held = [(at, x) for at, x in held if len(at) == len(variable.args) and low <= x <= high and has(values, *at)[0]]
    for at, value in held[:_MOST_ENTRIES]:
        entry = read(variable.name, map(lift, at))
        yield names.text(equal(entry, value))[0] if names.is_truth(entry) else f"{names.text(entry)[0]} = {value}"
