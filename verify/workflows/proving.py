"""Runs the engines on a task, side by side, and reaches one verdict."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module

from game.claims import Verdict
from game.errors import InputError, OurFault, Undecided
from game.progress import Progress
from game.tiling.rules import Board, Game
from verify.engines import table
from verify.engines.outcome import Outcome, Task
from verify.processes.jobs import DEFAULT_MEGABYTES, Ended, Pool

DEFAULT_SECONDS = 60
"""The time limit when we choose the engines. Engines that the user names have none."""
_HUNT_SECONDS = 8
_SECOND_OPINION_SECONDS = 10
_AGREEMENT = "comparing the file with its translation"

_MODULES = {"exhaustive": "explicit", "minimax": "explicit", "sat": "symbolic", "smt": "symbolic"}


@dataclass(frozen=True)
class Result:
    outcomes: dict[str, Outcome]
    interrupted: bool = False
    needs_all: bool = False
    """Whether each engine covers only a part, so that a proof takes all of them."""

    def __post_init__(self) -> None:
        if self._saying(Verdict.PROVED) and self._saying(Verdict.REFUTED) and not self.needs_all:
            lines = (f"{name}: {outcome.verdict}: {outcome.detail}" for name, outcome in self.outcomes.items())
            raise OurFault("the engines disagree:\n" + "\n".join(lines))

    @property
    def verdict(self) -> Verdict:
        if self._saying(Verdict.REFUTED):
            return Verdict.REFUTED
        incomplete = self.interrupted or (self.needs_all and self._saying(Verdict.UNDECIDED))
        return Verdict.PROVED if self._saying(Verdict.PROVED) and not incomplete else Verdict.UNDECIDED

    @property
    def game(self) -> Game | None:
        return next((outcome.game for outcome in self.outcomes.values() if outcome.game), None)

    def _saying(self, verdict: Verdict) -> bool:
        return any(outcome.verdict is verdict for outcome in self.outcomes.values())


def outcome_of(ended: Ended[Outcome]) -> Outcome:
    if isinstance(ended.result, InputError):
        raise ended.result
    outcome = Outcome(Verdict.UNDECIDED, str(ended.result)) if isinstance(ended.result, Undecided) else ended.result
    return replace(outcome, seconds=ended.seconds)


def engine(name: str) -> Callable[[Task, Progress], Outcome]:
    """Imported by name, so that each job loads only its own solver."""
    return getattr(import_module(f"verify.engines.{_MODULES[name]}"), name)  # type: ignore[no-any-return]


def time_limit(named: Sequence[str], timeout: float | None) -> float | None:
    return timeout or (None if named else DEFAULT_SECONDS)


def run(
    task: Task,
    named: Sequence[str] = (),
    timeout: float | None = None,
    megabytes: int = DEFAULT_MEGABYTES,
    started: float | None = None,
) -> Result:
    began, timeout = started or time.monotonic(), time_limit(named, timeout)
    engines = [name for name in table.ENGINES if name in named or not named]
    excuse = table.obstacle if named else table.reason_to_skip
    outcomes = {name: Outcome(None, reason) for name in engines if (reason := excuse(name, task))}
    agreement = Outcome(None, "there is no machine") if isinstance(task.machine, str) else None
    with Pool[Outcome](megabytes) as pool:

        def start_hunt(leads: Sequence[Board]) -> None:
            left = None if timeout is None else timeout - (time.monotonic() - began)
            if "barchin" not in engines and not pool.interrupted and (left is None or left > 0):
                engines.append("barchin")
                seconds = _HUNT_SECONDS if left is None else min(_HUNT_SECONDS, 0.8 * left)
                pool.start("barchin", partial(hunt, task, seconds, leads), None)

        if timeout:
            pool.stop_all_in(timeout - (time.monotonic() - began), f"time ran out after {timeout:g} s")
        for name in engines:
            if name not in outcomes:
                pool.start(name, partial(_work, name, task), None)
        if len(pool) and not agreement:
            pool.start(_AGREEMENT, partial(agree, task), None)
        largest = task.claim.largest
        if not named and not task.has_hints and (largest is None or largest[0] * largest[1] > 9):
            start_hunt([])  # A search may never finish, and a loss may be easy to find.
        for ended in pool.results():
            if ended.name == _AGREEMENT:
                agreement = outcome_of(ended)
            else:
                outcomes[ended.name] = outcome_of(ended)
            verdicts = {each.verdict for each in outcomes.values()}
            if Verdict.REFUTED in verdicts:
                pool.cancel(_AGREEMENT)
                pool.stop_all_in(_SECOND_OPINION_SECONDS / 3, "stopped, since the claim was already refuted")
            elif Verdict.PROVED in verdicts and agreement and not (named or task.keep_evidence or task.keep_graph):
                left = _SECOND_OPINION_SECONDS - (time.monotonic() - began)
                pool.stop_all_in(max(left, 1), "stopped, since the claim was already proved")
            if Verdict.PROVED in verdicts:
                pool.cancel("barchin")
                if "barchin" in outcomes and not outcomes["barchin"].game:
                    del outcomes["barchin"]  # Beside a proof, what it covered is noise.
            elif Verdict.REFUTED not in verdicts and {"sat", "smt"}.intersection(engines) <= outcomes.keys():
                leads = [board for name in ("smt", "sat") if name in outcomes for board in outcomes[name].leads]
                if leads:
                    start_hunt(leads)
    result = Result({name: outcomes[name] for name in engines if name in outcomes}, pool.interrupted)
    if result.verdict is Verdict.PROVED:
        assert agreement
        return Result({name: _if_agreed(outcome, agreement) for name, outcome in result.outcomes.items()})
    return result


def agree(task: Task, progress: Progress) -> Outcome:
    """The outcome has no verdict if the real file moves as its machine does."""
    from strategy.run.sampling import require_agreement

    require_agreement(task.source, task.require_machine(), task.claim)
    return Outcome(None, "they agree")


def _if_agreed(outcome: Outcome, agreement: Outcome) -> Outcome:
    if outcome.verdict is not Verdict.PROVED or agreement.verdict is None:
        return outcome
    detail = f"it holds of the translation, which could not be compared with the file: {agreement.detail}"
    return Outcome(Verdict.UNDECIDED, detail, facts=outcome.facts, seconds=outcome.seconds)


def run_all(works: Mapping[str, Callable[[Progress], Outcome]], timeout: float | None, megabytes: int) -> Result:
    """Run the parts of one proof side by side."""
    with Pool[Outcome](megabytes) as pool:
        for name, work in works.items():
            pool.start(name, work, timeout)
        outcomes = {ended.name: outcome_of(ended) for ended in pool.results()}
    return Result({name: outcomes[name] for name in works}, pool.interrupted, needs_all=True)


def _work(name: str, task: Task, progress: Progress) -> Outcome:
    outcome = engine(name)(task, progress)
    return replace(
        outcome,
        evidence=outcome.evidence if task.keep_evidence else None,
        graph=outcome.graph if task.keep_graph else None,
    )


def hunt(task: Task, seconds: float, leads: Sequence[Board], progress: Progress) -> Outcome:
    from verify.engines.hunting import barchin

    return barchin(task, seconds, leads, progress)
