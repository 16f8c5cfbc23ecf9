"""Subtask 1 by search, and which proofs `grade` tries and lets settle which subtasks."""

from dataclasses import replace

import pytest

from game.claims import Verdict
from game.errors import Undecided
from game.progress import silent
from game.tiling.rules import Cause, referee
from tests.support import ROWS, blocks, engine, python, task
from verify.engines import explicit, fidelity, inductive
from verify.engines.forecast import require_hope
from verify.engines.outcome import Hunted, Outcome
from verify.engines.trials import Judge
from verify.processes.jobs import Ended
from verify.workflows import grading, proving
from verify.workflows.grades import Grade

BY_COLUMN = """
def init(N, M):
    global count, first
    count, first = 0, 0

def receive_block(TL, TR, BL, BR):
    global count, first
    {}
    first = 2 - first if count % 2 else 0 if TL or TR else 2
    count += 1
    return first, (count - 1) // 2 * 2
"""
RUN = "seen = []\nHALF = 0.5"
NO_INVARIANT = Outcome(Verdict.UNDECIDED, "no invariant found")
PROVED = Outcome(Verdict.PROVED, "")
NO_LOSS = Outcome(Verdict.UNDECIDED, "", covered=Hunted([], 1, (1, 1), None, 60))
LOST = Outcome(Verdict.REFUTED, "", referee(1, 2, blocks("1011 0111"), [(0, 2), (0, 0)]))


def by_column(statement="pass", head=""):
    return python(head + BY_COLUMN.format(statement))


@pytest.mark.parametrize("statement", ["seen.append((TL, TR, BL))", "seen.append(TL); seen.sort()"])
def test_a_search_whose_states_explode_gives_up_at_once(statement):
    """They grow as a power of 4, and as a square."""
    with pytest.raises(Undecided, match="its states grow too fast"):
        engine("exhaustive")(task(by_column(statement, RUN), up_to=100, subtask=1, search_seconds=15), silent)


def test_one_with_few_states_has_hope():
    require_hope(task(by_column(head=RUN), up_to=100, subtask=1), 15)


@pytest.mark.slow
def test_a_range_is_searched_by_default(monkeypatch):
    monkeypatch.setattr(inductive, "_with_hints", lambda *_: None)
    monkeypatch.setattr(inductive, "_with_inference", lambda *_: NO_INVARIANT)
    assert proving.run(task(ROWS, up_to=33, subtask=1)).outcomes["exhaustive"].verdict is Verdict.PROVED


class Script:
    """Stands for the agenda, and gives each step the outcome that is written for it."""

    def __init__(self, save, source, outcomes):
        self.steps, self.names = [], []
        self.grade = Grade(save(source), Judge(1, False))
        grading._Examiner(self.grade, self, [], 60).start()
        while self.steps:
            step = self.steps.pop(0)
            self.names.append(name := step.name.partition(", ")[2].removeprefix("subtask "))
            usual = NO_LOSS if "hunt" in name else NO_INVARIANT if name[0].isdigit() else Outcome(None, "")
            outcome = outcomes.get(name, usual)
            step.then(Ended(step.name, outcome(step) if callable(outcome) else outcome, 0))

    def put_first(self, step):
        self.drop(step.name)
        self.steps.insert(0, step)

    def put_last(self, step):
        self.drop(step.name)
        self.steps.append(step)

    def drop(self, name):
        self.steps = [step for step in self.steps if step.name != name]

    @property
    def proved(self):
        return [number for number, cell in self.grade.cells.items() if cell.verdict is Verdict.PROVED]


@pytest.mark.parametrize(("number", "settled"), [(4, [1, 3, 4]), (3, [1, 3]), (2, [2]), (1, [1])])
def test_once_subtask_5_is_lost_a_proof_settles_just_what_it_holds(save, number, settled):
    """The first proof ends with no lead, before the hunt finds the loss."""
    script = Script(save, ROWS, {"5, hunt": LOST, f"{number}, proof": PROVED})
    assert script.proved == settled
    assert ("1, search" in script.names) == (1 not in settled)


def test_a_proof_that_only_took_too_long_leaves_just_the_search(save):
    script = Script(save, ROWS, {"1, search": PROVED})
    assert (script.proved, [name for name in script.names if "proof" in name]) == ([1], ["5, proof"])


def searched(save, monkeypatch, source):
    """The real search, on a range that is narrower than the contest's and still gets a forecast."""
    monkeypatch.setattr(grading, "CONTEST_SIDE", 18)
    monkeypatch.setattr(explicit, "MOST_SLOTS", 0)
    return Script(save, source, {"1, search": lambda step: step.work(silent)}).grade.cells[1]


@pytest.mark.slow
@pytest.mark.parametrize("head", ["", RUN], ids=["flat", "run"])
def test_the_search_proves_a_file_only_if_it_never_prints(save, monkeypatch, head):
    assert searched(save, monkeypatch, by_column(head=head)).verdict is Verdict.PROVED
    game = searched(save, monkeypatch, by_column("if count == 33 and BR and first: print(1)", head)).game
    assert (game.m, game.loss.cause) == (17, Cause.OUTPUT)


@pytest.mark.slow
def test_nor_if_a_guard_objects(save, monkeypatch):
    assert searched(save, monkeypatch, by_column("__import__('time').time()")).verdict is Verdict.UNDECIDED
    monkeypatch.setattr(fidelity, "cover", lambda *_: replace(NO_INVARIANT, detail="line 1 ran in no game"))
    assert searched(save, monkeypatch, by_column()).verdict is Verdict.UNDECIDED


def test_with_no_invariant_a_search_shows_that_a_line_runs_in_no_game(monkeypatch):
    monkeypatch.setattr(fidelity, "_by_induction", lambda barred: [])
    source = by_column("if TL and TR: first = abs(first)")
    assert fidelity.cover(task(source, up_to=9, subtask=1), 1, silent).verdict is None
    with pytest.raises(Undecided, match="line 8 ran in no game"):
        fidelity.cover(task(source, subtask=1), 1, silent)
