"""Helpers for the tests that run Coq."""

import random
import shutil
from contextlib import suppress

import pytest

from game.tiling.rules import BLOCKS
from proofs.coq.export import games_text
from proofs.coq.project import Project
from proofs.coq.statement import strategy_text
from proofs.coq.working import Played
from semantics.machine.compiled import NoMove, Runnable, Work

needs_coq = pytest.mark.skipif(not (shutil.which("coqc") or shutil.which("rocq")), reason="needs Coq")


def playing(machine, seed=0):
    """A project that builds only if Coq makes the machine's moves, and fails where it does. And how many they are."""
    runnable, generator, games = Runnable(machine), random.Random(seed), []
    for n, m in (3, 4), (1, 1), (5, 2):
        blocks, moves = generator.choices(BLOCKS, k=5), []
        with suppress(NoMove):
            values = runnable.start(n, m, Work(10**6))
            for block in blocks:
                move, values = runnable.step(values, block, Work(10**6))
                moves.append(move)
        games.append(Played(n, m, blocks, moves))
    files = {"Strategy.v": strategy_text(machine), "Games.v": games_text(games)}
    return Project(["Rules", "Memo", "Machine"], files), sum(len(game.moves) for game in games)
