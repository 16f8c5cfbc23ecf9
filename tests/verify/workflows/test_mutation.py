import pytest

from game.claims import Verdict
from game.progress import silent
from game.tiling.subtasks import SUBTASKS
from tests.support import (
    ROWS,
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


def test_nor_does_a_campaign_that_stops_early():
    code, text = run_here("mutate", "--timeout", 0.01)
    assert (code, "mutants were not judged" in text) == (3, True)


@pytest.mark.slow
def test_a_mutant_that_is_neither_beaten_nor_proved_is_named(save):
    """The only thing to mutate is never called, and the strategy is hidden from the translator."""
    path = save(f"exec({ROWS.data.decode()!r}, globals())\ndef unused():\n    return True")
    code, text = run_here("mutate", "--strategy", path, "--mutants", 1)
    assert (code, text.count("neither beaten nor proved: line")) == (0, 1), text
    assert run_here("mutate", "--strategy", path, "--mutants", 1, "--decide-all")[0] == 3
