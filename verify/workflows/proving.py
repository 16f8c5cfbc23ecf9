"""Runs the engines on a task, side by side."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf, prod

from game.claims import Verdict
from game.errors import InputError, Undecided, out_of_time
from game.progress import Progress
from game.tiling.attack import Attack
from semantics.source import Language, Source
from verify.engines.outcome import Outcome, Task
from verify.engines.table import ALL_ENGINES, COQ, ENGINES, Engine
from verify.processes.jobs import Pool
from verify.workflows.result import Result, outcome_of

DEFAULT_SECONDS = 60
"""The time limit when we choose the engines. Engines that the user names have none."""
_HUNT_SECONDS = 8
_HEAD_START_SECONDS = 2
"""Most proofs have ended by then, and a blind hunt would have taken a core from them."""
_SECOND_OPINION_SECONDS = 10
_SURELY_SEARCHED_SLOTS = 9

_HUNT = "barchin"
_AGREEMENT, _COVERAGE = _GUARDS = "comparing the file with its translation", "trying all of the file"
_BUILD, _BUILDS = "building", "building the checked versions"


def time_limit(named: Sequence[str], timeout: float | None) -> float | None:
    return timeout or (None if named else DEFAULT_SECONDS)


def run(task: Task, named: Sequence[str] = (), timeout: float | None = None) -> Result:
    with Pool[Outcome]() as pool:
        return race(pool, task, named, timeout, time.monotonic())


def start_building(pool: Pool[Outcome], source: Source) -> None:
    """Building C++ takes as long as reading it, and can be done meanwhile."""
    if source.language is Language.CPP:
        pool.start(_BUILD, partial(build, source))


def race(pool: Pool[Outcome], task: Task, named: Sequence[str], timeout: float | None, started: float) -> Result:
    contest = _Race(task, named, pool, started, time_limit(named, timeout) or inf)
    for ended in pool.results():
        contest.record(ended.name, outcome_of(ended))
    return contest.result()


def build(source: Source, progress: Progress) -> Outcome:
    from hosts.player import Player

    return Outcome(None, "built", caveat=Player(source).caveat)


def hunt(task: Task, seconds: float, leads: Sequence[Attack], progress: Progress, delay: float = 0) -> Outcome:
    time.sleep(delay)
    from verify.engines.hunting import barchin

    return barchin(task, seconds, leads, progress)


def _agree(task: Task, progress: Progress) -> Outcome:
    from verify.engines.fidelity import agree

    return agree(task, progress)


def _cover(task: Task, seconds: float, progress: Progress) -> Outcome:
    from verify.engines.fidelity import cover

    return cover(task, seconds, progress)


def borne_out(outcome: Outcome, guards: Sequence[Outcome]) -> Outcome:
    """A proof stands only if both guards have found nothing. The second speaks only of the machine."""
    if outcome.verdict is not Verdict.PROVED:
        return outcome
    agreement, coverage = guards
    for guard in (agreement,) if outcome.is_by_running and not coverage.game else guards:
        if guard.verdict:
            what = (
                "but the file itself loses"
                if guard.game
                else f"which could not be compared with the file: {guard.detail}"
            )
            detail = f"it holds of the translation, {what}"
            return replace(
                outcome, verdict=Verdict.UNDECIDED, detail=detail, evidence=None, graph=None, next_step=guard.next_step
            )
    return (
        replace(outcome, detail=f"{outcome.detail}; {coverage.detail}")
        if coverage.detail and not coverage.verdict
        else outcome
    )


def _skipped(engine: Engine, task: Task, named: Sequence[str]) -> Outcome | None:
    try:
        if COQ.name in named:  # Then no engine runs, lest its proof be taken for Coq's.
            from proofs.solvers.coq import require_installed

            require_installed()
        engine.require(task)
    except Undecided as obstacle:
        return Outcome(None, str(obstacle), next_step=obstacle.next_step)
    return None if named or engine.suits(task) or engine.may_finish(task) else _too_slow(engine)


def _too_slow(engine: Engine) -> Outcome:
    return Outcome(None, f"too slow at this size; run it anyway with --engine {engine.name}")


class _Race:
    """Starts the jobs, and after each outcome decides which others are still worth their time."""

    def __init__(self, task: Task, named: Sequence[str], pool: Pool[Outcome], started: float, seconds: float) -> None:
        self._task, self._pool, self._started, self._seconds = task, pool, started, seconds
        self._engines = [each for name, each in ALL_ENGINES.items() if name in (named or ENGINES)]
        self._waits_for_all = bool(named) or task.keep_evidence or task.keep_graph or task.shows_invariant
        self._outcomes: dict[str, Outcome] = {}
        self._guards: dict[str, Outcome] = {} if task.translation.machine else dict.fromkeys(_GUARDS, Outcome(None, ""))
        self._caveat: str | None = None
        self._hunt_had_leads: bool | None = None
        self._long_shots: list[Engine] = []

        pool.stop_all_in(seconds - self._elapsed(), out_of_time(seconds))
        for engine in self._engines:
            if skipped := _skipped(engine, task, named):
                self._outcomes[engine.name] = skipped
            else:
                is_long_shot = not named and not task.keep_graph and not engine.suits(task)
                given = replace(task, search_seconds=seconds) if is_long_shot else task
                pool.start(engine.name, partial(_work, engine, given))
                self._long_shots += [engine] * is_long_shot
        is_running = len(self._outcomes) < len(self._engines)
        if is_running and not self._guards:
            pool.start(_AGREEMENT, partial(_agree, task))
            pool.start(_COVERAGE, partial(_cover, task, min(seconds, 10 * DEFAULT_SECONDS) / 2))
        if is_running and task.source.language is Language.CPP and not task.translation.machine:
            pool.start(_BUILDS, partial(_build_ahead, task))
        is_large = task.claim.largest is None or prod(task.claim.largest) > _SURELY_SEARCHED_SLOTS
        # A search may never finish, an inference may take long, and a loss may be easy to find.
        self._hunts_blindly = is_large and not named and not (task.translation.flat and task.translation.hints)
        if self._hunts_blindly and not (is_running and task.translation.machine):
            self._start_hunt([])

    def record(self, job: str, outcome: Outcome) -> None:
        self._caveat = self._caveat or outcome.caveat
        if job in _GUARDS:
            self._guards[job] = outcome
        elif job not in (_BUILD, _BUILDS):
            self._outcomes[job] = outcome
        if outcome.verdict is Verdict.PROVED and outcome.rulings:
            self._drop_long_shots()
        verdicts = {each.verdict for each in self._outcomes.values()}
        if all(engine.name in self._outcomes for engine in self._engines):
            self._pool.cancel(_BUILDS)
            if Verdict.PROVED not in verdicts:
                self._pool.cancel(_COVERAGE)
        if Verdict.REFUTED in verdicts:
            for guard in _GUARDS:
                self._pool.cancel(guard)
            # An inference could only go on to fail.
            grace = 0 if self._hunts_blindly else _SECOND_OPINION_SECONDS / 3
            self._pool.stop_all_in(grace, Undecided("stopped, since the claim was already refuted"))
        elif Verdict.PROVED in verdicts:
            self._pool.cancel(_HUNT)
            self._outcomes.pop(_HUNT, None)  # Beside a proof, what it covered is noise.
            if len(self._guards) == len(_GUARDS) and not self._waits_for_all:
                self._drop_inference()
                left = max(_SECOND_OPINION_SECONDS - self._elapsed(), 1)
                self._pool.stop_all_in(left, Undecided("stopped, since the claim was already proved"))
        elif failures := self._failed_formulas():
            self._start_hunt([lead for each in failures for lead in each.leads])
        elif job == _AGREEMENT and self._hunts_blindly:
            self._start_hunt([], delay=_HEAD_START_SECONDS - self._elapsed())

    def _drop_inference(self) -> None:
        """As a second opinion it is slow, and may well find nothing."""
        for engine in () if self._task.translation.flat else self._engines:
            if engine.gives_leads and engine.name not in self._outcomes:
                self._pool.cancel(engine.name)
                self._outcomes[engine.name] = Outcome(None, "not needed, since a search has proved the claim")

    def _drop_long_shots(self) -> None:
        """Even one that has finished, so that a certificate does not depend on who was quicker."""
        for engine in self._long_shots:
            self._pool.cancel(engine.name)
            if engine.name not in self._outcomes or not self._outcomes[engine.name].game:
                self._outcomes[engine.name] = _too_slow(engine)

    def result(self) -> Result:
        names = [*(engine.name for engine in self._engines), _HUNT]
        outcomes = {name: self._outcomes[name] for name in names if name in self._outcomes}
        guards = [self._guards[name] for name in _GUARDS if name in self._guards]
        if not any(each.game for each in outcomes.values()):
            outcomes = {name: borne_out(outcome, guards) for name, outcome in outcomes.items()}
            outcomes |= next(({_HUNT: each} for each in guards if each.game), {})
        return Result(outcomes, self._pool.interrupted, caveat=self._caveat)

    def _failed_formulas(self) -> list[Outcome]:
        """None until every engine that gives leads has ended."""
        outcomes = [self._outcomes.get(engine.name) for engine in reversed(self._engines) if engine.gives_leads]
        return [each for each in outcomes if each and each.verdict] if all(outcomes) else []

    def _start_hunt(self, leads: Sequence[Attack], delay: float = 0) -> None:
        delay = max(min(delay, (self._seconds - self._elapsed()) / 4), 0)
        left = self._seconds - self._elapsed() - delay
        is_new = self._hunt_had_leads is None or (leads and not self._hunt_had_leads)
        if left > 0 and is_new and not self._pool.interrupted:
            self._hunt_had_leads = bool(leads)
            self._pool.cancel(_HUNT)
            self._pool.start(_HUNT, partial(hunt, self._task, min(_HUNT_SECONDS, 0.8 * left), leads, delay=delay))

    def _elapsed(self) -> float:
        return time.monotonic() - self._started


def _build_ahead(task: Task, progress: Progress) -> Outcome:
    """Fill the cache on another core while the engines wait for the usual build. They report any trouble themselves."""
    from hosts.player import Player
    from hosts.setting import SANITIZED, SHIFTED

    with suppress(InputError):
        for setting in SANITIZED, SHIFTED[0]:
            Player(task.source, setting)
    return Outcome(None, "built")


def _work(engine: Engine, task: Task, progress: Progress) -> Outcome:
    outcome = engine.run(task, progress)
    if outcome.verdict is Verdict.PROVED and (line := task.translation.output_line):
        remark = f"but line {line} writes to standard output, which fails at the contest"
        outcome = replace(outcome, detail=f"{outcome.detail}; {remark}")
    return replace(
        outcome,
        evidence=outcome.evidence if task.keep_evidence else None,
        graph=outcome.graph if task.keep_graph else None,
    )
