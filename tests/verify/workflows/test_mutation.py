from game.claims import Verdict
from game.errors import Undecided
from game.progress import silent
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
    assert mutation.fate(loser, silent) is Fate.LOSES
    monkeypatch.setattr(Engine, "run", lambda *_: Outcome(Verdict.PROVED, ""))
    assert mutation.fate(loser, silent) is Fate.FALSELY_PROVED


def test_a_mutant_that_was_not_judged_does_not_pass_the_campaign(monkeypatch, save):
    def fate(source, progress):
        if b"3" in source.data:
            raise Undecided("time ran out")
        return Fate.LOSES

    monkeypatch.setattr("verify.cli.commands.mutate.fate", fate)
    code, text = run_here("mutate", "--strategy", save("def f():\n    return 2"))
    assert (code, "not judged: line 2" in text) == (3, True)


def test_nor_does_a_campaign_that_stops_early():
    code, text = run_here("mutate", "--timeout", 0.01)
    assert (code, "mutants were not judged" in text) == (3, True)


def test_a_mutant_that_is_neither_beaten_nor_proved_is_named(monkeypatch):
    monkeypatch.setattr("verify.cli.commands.mutate.fate", lambda source, progress: Fate.UNPROVED)
    code, text = run_here("mutate", "--mutants", 2)
    assert (code, text.count("neither beaten nor proved: line"), "2 of 2 mutants" in text) == (0, 2, True)
    assert run_here("mutate", "--mutants", 2, "--decide-all")[0] == 3
