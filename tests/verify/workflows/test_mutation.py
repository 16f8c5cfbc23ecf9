import pytest

from game.claims import Verdict
from game.progress import silent
from game.tiling.subtasks import SUBTASKS, of_blocks
from tests.support import (
    ROWS,
    blocks,
    run_here,
)
from tests.support.losers import LOSERS
from verify.engines.outcome import Outcome
from verify.engines.table import Engine
from verify.workflows import mutation
from verify.workflows.mutants import mutants
from verify.workflows.mutation import Fate


def test_mutants_cover_the_hints_and_differ_from_the_file():
    found = list(mutants(ROWS))
    assert {"init", "take", "receive_block", "invariant", "is_free"} <= {mutant.function for mutant in found}
    assert len({mutant.source.data for mutant in found}) == len(found) > 100


def test_the_campaign_catches_an_engine_that_proves_anything(monkeypatch):
    loser = LOSERS["top and bottom only"]
    assert mutation.fate(loser, SUBTASKS[5], silent) is Fate.LOSES
    monkeypatch.setattr(Engine, "run", lambda *_: Outcome(Verdict.PROVED, ""))
    assert mutation.fate(loser, SUBTASKS[5], silent) is Fate.FALSELY_PROVED


def test_a_mutant_that_was_not_judged_does_not_pass_the_campaign(save):
    """It sleeps until the cap on memory has been looked at."""
    slow = "import time\ntime.sleep(int('5'))\ndef f():\n    return 2"
    code, text = run_here("mutate", "--strategy", save(slow), "--memory", 1)
    assert (code, "not judged: line 4" in text) == (3, True)


@pytest.mark.slow
def test_nor_does_a_campaign_that_stops_early():
    code, text = run_here("mutate", "--timeout", 0.01)
    assert (code, "mutants were not judged" in text) == (3, True)


@pytest.mark.thorough
def test_a_mutant_that_is_neither_beaten_nor_proved_is_named(save):
    """The only thing to mutate is never called, and the strategy is hidden from the translator."""
    path = save(f"exec({ROWS.data.decode()!r}, globals())\ndef unused():\n    return True")
    code, text = run_here("mutate", "--strategy", path, "--mutants", 1)
    assert (code, text.count("neither beaten nor proved: line")) == (0, 1), text
    assert run_here("mutate", "--strategy", path, "--mutants", 1, "--decide-all")[0] == 3


@pytest.mark.parametrize("subtask", [SUBTASKS[1], SUBTASKS[2], of_blocks(blocks("0000"))], ids=lambda each: each.name)
def test_for_a_subtask_only_its_claims_are_tried_and_a_false_proof_is_caught(monkeypatch, subtask):
    def run(engine, task, progress):
        assert task.claim.subtask == subtask
        return Outcome(Verdict.PROVED if task.claim.board else Verdict.UNDECIDED, "")

    monkeypatch.setattr(Engine, "run", run)
    assert mutation.fate(LOSERS["repeated slot" if subtask.rationed else "odd slot"], subtask, silent) is (
        Fate.FALSELY_PROVED
    )


def test_a_game_of_another_subtask_beats_no_mutant():
    assert mutation.fate(LOSERS["raises"], of_blocks(blocks("0111 1101")), silent) is Fate.RIGHT


def test_a_false_proof_fails_the_campaign_of_a_subtask(monkeypatch, save):
    monkeypatch.setattr(Engine, "run", lambda *_: Outcome(Verdict.PROVED, ""))
    code, text = run_here("mutate", "--strategy", save(LOSERS["odd slot"]), "--mutants", 1, "--subtask", 1)
    assert (code, "falsely proved: line" in text, "tried (subtask 1)" in text) == (4, True, True)
