"""A machine that is written out for one board moves as the file does, or raises."""

import random

import pytest

from game.claims import Verdict
from game.progress import silent
from game.tiling.rules import BLOCKS
from hosts import guessing
from semantics.machine.specialising import specialised
from tests.support import blocks, engine, machine_of, play_directly, task
from tests.support.everyday import everyday


@pytest.mark.parametrize(
    "name", ["cursors_padded", "intervals_doubled_pop", "rule_rows", "set_rows", "sorted_pointers"]
)
def test_it_makes_the_files_moves(name):
    flat, generator = guessing.written_out(machine_of(everyday(name)), 2, 3), random.Random(0)
    for game in (generator.choices(BLOCKS, k=6) for _ in range(30)):
        assert flat.moves(2, 3, game) == list(play_directly(everyday(name), 2, 3, game).moves)


@pytest.mark.parametrize("part", ["rounds", "entries"])
def test_it_raises_where_the_guess_is_wrong(part):
    machine, game = machine_of(everyday("cursors_lazy")), blocks("0000 1110 1101 1011 0111 1110")
    guess = guessing._guess(machine, 2, 3)
    assert len(specialised(machine, 2, 3, guess).moves(2, 3, game)) == 6
    less = {"rounds": {}, "entries": {name: points[:4] for name, points in guess.entries.items()}}
    assert len(specialised(machine, 2, 3, guess._replace(**{part: less[part]})).moves(2, 3, game)) < 6


def test_it_raises_where_the_machine_has_a_choice_and_the_file_is_then_run():
    source = everyday("set_nearest_logged", "corner_col), slot", "corner_col)")
    assert guessing.written_out(machine_of(source), 2, 3).moves(2, 3, blocks("0000 " * 6)) == []
    assert engine("exhaustive")(task(source, 2, 2), silent).verdict is Verdict.PROVED


@pytest.mark.parametrize("name", ["exhaustive", "minimax", "sat", "smt"])
def test_each_engine_takes_it(name, monkeypatch):
    monkeypatch.setattr("verify.engines.explicit.REAL_CALL_SLOTS", 0)
    monkeypatch.setattr("verify.engines.explicit.HostedAutomaton", None)
    monkeypatch.setattr("verify.engines.symbolic.induct", None)
    assert engine(name)(task(everyday("scan_rows"), 2, 2), silent).verdict is Verdict.PROVED
    wrong = everyday("cursors_lazy", "used[row][col] = True", "used[row][col] = row + col != 1")
    assert engine(name)(task(wrong, 2, 2), silent).verdict is Verdict.REFUTED


def test_a_guess_that_falls_short_is_mended_by_the_game_that_showed_it(monkeypatch):
    monkeypatch.setattr("verify.engines.explicit.REAL_CALL_SLOTS", 0)
    monkeypatch.setattr("verify.engines.explicit.HostedAutomaton", None)
    monkeypatch.setattr(guessing, "_games", lambda machine, length: [BLOCKS[:1] * length])
    source, game = everyday("cursors_lazy"), blocks("0000 0000 0000 0000 0000 1110")
    assert len(guessing.written_out(machine_of(source), 1, 6).moves(1, 6, game)) < 6
    assert engine("exhaustive")(task(source, 1, 6), silent).verdict is Verdict.PROVED
