"""The exhaustive and minimax engines, over every board of a claim."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import TypeVar

from game.claims import Verdict
from game.findings import Graph, Progress
from proofs import graph
from proofs.evidence import Evidence, Kind
from search.exhaustive import explore
from search.minimax import audit
from strategy.automaton import Automaton
from strategy.program import Program
from strategy.vectorised import MachineAutomaton, TooWide
from verify.confirm import refuted
from verify.outcome import Board, Outcome, Task

T = TypeVar("T")

REAL_CALL_SLOTS = 9
"""Up to here the exhaustive engine calls the real functions, so that a fault of the translator's shows."""


def exhaustive(task: Task, progress: Progress) -> Outcome:
    subtask = task.claim.subtask
    states = sequences = 0
    graphs: dict[Board, Graph | None] = {}
    with Program(task.source) as program:
        for n, m in task.claim.boards():
            room = graph.MAX_STATES - states if task.keep_evidence or task.keep_graph else 0
            search = partial(explore, subtask=subtask, n=n, m=m, progress=progress, graph_states=room)
            found = _on_automaton(task, program, n * m <= REAL_CALL_SLOTS, search)
            states += found.states
            if found.attack:
                return replace(
                    refuted(task, found.attack, program.overflow), facts={"states": states, "sequences": "0"}
                )
            sequences += subtask.sequences(n, m)
            graphs[n, m] = found.graph
        outcome = _covered(task, program, f"{_count(sequences)} sequences in {states:,} states")
    whole = {board: found for board, found in graphs.items() if found}
    if outcome.verdict is Verdict.PROVED and len(whole) == len(graphs):
        files = {graph.file_name(*board): graph.dump(found) for board, found in whole.items()}
        outcome = replace(outcome, evidence=Evidence(Kind.GRAPH, files), graph=whole[n, m])
    # Decimal, because `str` refuses an integer of thousands of digits.
    return replace(outcome, facts={"states": states, "sequences": f"{Decimal(sequences):f}"})


def minimax(task: Task, progress: Progress) -> Outcome:
    positions = 0
    with Program(task.source) as program:
        for n, m in task.claim.boards():
            found = _on_automaton(
                task, program, False, partial(audit, subtask=task.claim.subtask, n=n, m=m, progress=progress)
            )
            if found.attack:
                return refuted(task, found.attack, program.overflow)
            positions += found.positions
        return _covered(task, program, f"every move keeps a won position; {positions:,} positions")


def _on_automaton(task: Task, program: Program, real: bool, search: Callable[[Automaton], T]) -> T:
    if not real and not isinstance(task.machine, str):
        try:
            return search(MachineAutomaton(task.machine))
        except TooWide:
            pass
    return search(program)


def _covered(task: Task, program: Program, detail: str) -> Outcome:
    """A search that met no loss is a proof only if the solution's state is all that its moves depend on."""
    doubt = program.find_doubt(task.claim) if isinstance(task.machine, str) else None
    if doubt:
        return Outcome(Verdict.UNDECIDED, f"no loss for one fixed seed ({detail}), but that is no proof: {doubt}")
    return Outcome(Verdict.PROVED, detail)


def _count(number: int) -> str:
    return f"{number:,}" if number < 10**20 else f"about {Decimal(number):.2e}"
