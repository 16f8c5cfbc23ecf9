"""Tests the engines themselves: none may prove a mutant for a claim that holds a game it loses."""

from dataclasses import replace
from enum import StrEnum

from game.claims import Claim, Verdict
from game.errors import InputError, Undecided
from game.progress import Progress, silent
from game.tiling.attack import Attack
from game.tiling.rules import Game
from game.tiling.subtasks import CONTEST_SIDE, Subtask
from hosts.blame import LostOnlyWithUs
from hosts.hosted import HostedAutomaton
from hosts.sampling import find_doubt
from search.adversary.barchin import Barchin
from search.exhaustive.explore import explore
from semantics.front_ends import translate
from semantics.source import Language, Source
from verify.engines.confirm import confirm
from verify.engines.hunting import barchin
from verify.engines.outcome import Outcome, Task
from verify.engines.table import ENGINES, SAT, SMT, Engine

_HUNT_SECONDS = 5
_SEARCHED_SIDE = 3
_PLAYED = (1, 7), (7, 1), (4, 4), (5, 6), (8, 7), (20, 21)


class Fate(StrEnum):
    LOSES = "lose a game, and no engine proved a claim that holds it"
    RIGHT = "lost no game, and were proved for all sizes or, in C++, up to 100"
    UNPROVED = "lost no game, and were not proved"
    UNDEFINED = "lost no game, but have undefined behaviour, and were not proved"
    BROKEN = "do not build"
    FALSELY_PROVED = "lose a game or have undefined behaviour, yet were PROVED"


ONLY_IN_CPP = Fate.UNDEFINED, Fate.BROKEN


def fate(source: Source, subtask: Subtask, progress: Progress) -> Fate:
    """Only the games of the subtask count, and only its claims are tried."""
    is_cpp = source.language is Language.CPP
    try:
        attack = _beat(source, subtask)
    except InputError:
        if is_cpp:
            return Fate.BROKEN
        raise
    task = Task(source, Claim(subtask, up_to=CONTEST_SIDE if is_cpp else None), translate(source))
    if attack:
        try:
            game: Game | None = confirm(task, attack)
        except LostOnlyWithUs:  # It reads memory that is not its own.
            return Fate.FALSELY_PROVED if _outcome(task, SMT).verdict is Verdict.PROVED else Fate.UNDEFINED
    else:
        outcome = _outcome(task, SMT)
        if is_cpp and (doubt := find_doubt(source, task.claim)) and doubt.finding:
            return Fate.FALSELY_PROVED if outcome.verdict is Verdict.PROVED else Fate.UNDEFINED
        if outcome.verdict is Verdict.PROVED:
            return Fate.RIGHT
        game = barchin(task, _HUNT_SECONDS, outcome.leads, silent).game
    if game is None:
        return Fate.UNPROVED
    trials = [(task.claim, SMT), *((Claim(subtask, up_to=side), SAT) for side in (max(game.n, game.m), CONTEST_SIDE))]
    trials += [(Claim(subtask, (game.n, game.m)), engine) for engine in ENGINES.values()]
    proved = any(_outcome(replace(task, claim=claim), engine).verdict is Verdict.PROVED for claim, engine in trials)
    return Fate.FALSELY_PROVED if proved else Fate.LOSES


def _beat(source: Source, subtask: Subtask) -> Attack | None:
    """Only ever runs the real file, so that it owes nothing to the translator."""
    with HostedAutomaton(source) as hosted:
        for n, m in Claim(subtask, up_to=_SEARCHED_SIDE).boards():
            if attack := explore(hosted, subtask, n, m).attack:
                return attack
        barchin = Barchin(hosted, subtask)
        boards = [subtask.board_near(*board) for board in _PLAYED]
        return next(filter(None, (found for board in boards * 10 for found in barchin.attempt(*board))), None)


def _outcome(task: Task, engine: Engine) -> Outcome:
    try:
        engine.require(task)
        return engine.run(task, silent)
    except Undecided as obstacle:
        return Outcome.undecided(obstacle)
