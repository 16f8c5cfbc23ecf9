"""Tests the engines themselves: none may prove a mutant for a claim that holds a game it loses."""

from dataclasses import replace
from enum import StrEnum

from game.claims import Claim, Verdict
from game.errors import Undecided
from game.progress import Progress, silent
from game.tiling.attack import Attack
from game.tiling.rules import Game
from game.tiling.subtasks import SUBTASKS
from search.adversary.barchin import Barchin
from search.exhaustive.explore import explore
from strategy.run.hosted import HostedAutomaton
from strategy.source import Source
from strategy.translate.front_ends import translate
from verify.engines.confirm import confirm
from verify.engines.hunting import barchin
from verify.engines.outcome import Outcome, Task
from verify.engines.table import ENGINES, SAT, SMT, Engine

_HUNT_SECONDS = 5
_SEARCHED = Claim(up_to=3)
_PLAYED = (1, 7), (7, 1), (4, 4), (5, 6), (8, 7), (20, 21)


class Fate(StrEnum):
    LOSES = "lose a game, and no engine proved a claim that holds it"
    RIGHT = "lost no game, and were proved for all sizes"
    UNPROVED = "lost no game, and were not proved"
    FALSELY_PROVED = "lose a game, yet were PROVED"


def fate(source: Source, progress: Progress) -> Fate:
    task = Task(source, Claim(), translate(source))
    attack = _beat(source)
    if attack:
        game: Game | None = confirm(task, attack)
    else:
        outcome = _outcome(task, SMT)
        if outcome.verdict is Verdict.PROVED:
            return Fate.RIGHT
        game = barchin(task, _HUNT_SECONDS, outcome.leads, silent).game
    if game is None:
        return Fate.UNPROVED
    trials = [(Claim(), SMT), (Claim(up_to=max(game.n, game.m)), SAT), (Claim(up_to=100), SAT)]
    trials += [(Claim(board=(game.n, game.m)), engine) for engine in ENGINES.values()]
    proved = any(_outcome(replace(task, claim=claim), engine).verdict is Verdict.PROVED for claim, engine in trials)
    return Fate.FALSELY_PROVED if proved else Fate.LOSES


def _beat(source: Source) -> Attack | None:
    """Only ever runs the real file, so that it owes nothing to the translator."""
    with HostedAutomaton(source) as hosted:
        for n, m in _SEARCHED.boards():
            if attack := explore(hosted, SUBTASKS[5], n, m).attack:
                return attack
        barchin = Barchin(hosted, SUBTASKS[5])
        return next(filter(None, (found for board in _PLAYED * 10 for found in barchin.attempt(*board))), None)


def _outcome(task: Task, engine: Engine) -> Outcome:
    try:
        engine.require(task)
        return engine.run(task, silent)
    except Undecided as obstacle:
        return Outcome(Verdict.UNDECIDED, str(obstacle))
