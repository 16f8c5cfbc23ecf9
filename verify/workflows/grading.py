"""Grades solutions by subtask: a proof where one is found, and otherwise a hunt for a lost game."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import inf

from game.advice import NextStep
from game.claims import Claim, Verdict
from game.errors import InputError
from game.progress import Progress
from game.text import printable
from game.tiling.attack import Attack
from game.tiling.rules import Cause
from game.tiling.subtasks import CONTEST_SIDE, SUBTASKS
from proofs.checker.evidence import Kind
from semantics.execution.passages import OUTPUT
from semantics.source import Source, read_source
from semantics.translation import Translation
from verify.engines.inductive import induct
from verify.engines.outcome import NOTHING_HUNTED, Hunted, Outcome, Task, Trial
from verify.engines.reach import is_thin
from verify.engines.table import EXHAUSTIVE
from verify.engines.trials import Judge, input_of, subtasks_of
from verify.processes.alarm import translate_within
from verify.processes.fork import attempt
from verify.processes.jobs import Ended, Pool
from verify.workflows.agenda import Agenda, Share, Step
from verify.workflows.grades import Grade, Mark, mark_of, within
from verify.workflows.proving import borne_out, build
from verify.workflows.result import outcome_of

_WHOLE = max(SUBTASKS)
_LIKELIEST_LOST_FIRST = 5, 4, 2, 3, 1
_PROOF, _SEARCH, _HUNT, _TIMING, _TESTS = "proof", "search", "hunt", "timing", "tests"
_LEAST_BUILD_SECONDS, _USUAL_STEP_SECONDS, _LONG_GAME_SECONDS = 10, 15, 3
_OVERRUN_SECONDS = 30
"""Allowed on top of a hunt's time, to tell a hang, simplify a loss and confirm it."""


def grade(grades: Iterable[Grade], tests: Sequence[Attack], seconds: float, pool: Pool[Outcome]) -> None:
    """Fill in the grades. Each solution has so many seconds to be built, and as many for all the rest."""
    agenda = Agenda(pool)
    for each in grades:
        _Examiner(each, agenda, tests, seconds).start()
    agenda.work_through()


def playing(trials: Callable[[Progress], Iterable[Trial]]) -> Callable[[Progress], Outcome]:
    return lambda progress: Outcome(None, "played", trials=tuple(trials(progress)))


class _Examiner:
    """Decides, from what is known of one solution, what to try next.

    The last subtask holds every game, so its proof comes first, with a short hunt beside it if a core is idle. Once
    that subtask is lost, or its induction fails, each of the others gets a short hunt and then a proof. A thin one that
    no induction proves is searched. The time that is left goes, in rounds, to the subtasks that are still open.
    """

    def __init__(self, grade: Grade, agenda: Agenda, tests: Sequence[Attack], seconds: float) -> None:
        self._grade, self._agenda, self._tests = grade, agenda, tests
        self._building, self._share = Share(max(seconds, _LEAST_BUILD_SECONDS)), Share(seconds)
        self._seconds = min(seconds / 2, max(seconds / 4, _USUAL_STEP_SECONDS))
        """For all the hunts together, and for each attempt at a proof."""
        self._left, self._short = self._seconds, self._seconds / (3 * len(SUBTASKS))
        self._tasks: dict[int, Task] = {}
        self._leads: dict[int, Sequence[Attack]] = {}
        self._awaited: set[tuple[int, str]] = set()
        self._begun: set[tuple[int, str]] = set()
        self._cut_short: set[int] = set()
        """The subtasks whose hunt was, and would be again."""
        self._is_in_doubt = self._has_failed_step = False

    def start(self) -> None:
        file = self._grade.file
        try:
            if os.path.exists(file) and not os.path.isfile(file):  # Reading a pipe might never end.
                raise InputError(f"{file} is not a regular file")
            source = self._grade.source = read_source(file, self._grade.defines)
        except InputError as error:
            self._grade.error = str(error)
        else:
            step = self._step(0, "build", partial(build, source), inf, partial(self._after_build, source))
            self._agenda.put_last(step._replace(share=self._building))

    def _after_build(self, source: Source, built: Outcome) -> None:
        if built.verdict:
            self._grade.findings |= dict.fromkeys(SUBTASKS, built)
            return
        judge, self._grade.caveat = self._grade.judge, built.caveat
        # Points take a proof that it never prints, too.
        translation = attempt(partial(translate_within, source, max(self._building.left / 2, 1), frozenset({OUTPUT})))
        if self._grade.failed_with(translation):
            return
        if not isinstance(translation, Translation):
            translation = Translation(refusal=str(translation))
        self._grade.translation = translation
        for number, subtask in SUBTASKS.items():
            self._tasks[number] = Task(source, Claim(subtask, up_to=CONTEST_SIDE), translation, limits=judge.limits)
        if translation.machine:
            self._agenda.put_last(self._hunt(_WHOLE, self._short))
            self._agenda.put_first(self._proof(_WHOLE, _PROOF))
        else:
            self._is_in_doubt = True
            self._go_on()
        timing = playing(partial(judge.timing, source, self._seconds * 2 / 3))
        self._agenda.put_first(
            self._step(0, _TIMING, timing, inf if judge.is_strict else self._seconds, self._after_timing)
        )
        if self._tests:
            work = playing(partial(judge.testing, source, self._tests))
            self._agenda.put_first(self._step(0, _TESTS, work, inf, self._after_tests))

    def _after_timing(self, timed: Outcome) -> None:
        self._grade.untimed = timed if timed.verdict else None

    def _after_tests(self, tested: Outcome) -> None:
        lost = (input_of(each.game) for each in tested.trials if each.game.loss)
        self._grade.caught = None if tested.verdict else {number for test in lost for number in subtasks_of(test)}

    def _after_hunt(self, number: int, hunted: Outcome) -> None:
        earlier = self._grade.findings.get(number)
        if hunted.covered is None and not hunted.game:
            self._cut_short.add(number)
        self._grade.findings[number] = earlier if earlier and number in self._cut_short and not hunted.game else hunted
        self._left -= hunted.covered.seconds if isinstance(hunted.covered, Hunted) else 0
        self._is_in_doubt |= bool(hunted.game)

    def _after_proof(self, number: int, proof: Outcome) -> None:
        if proof.verdict is Verdict.PROVED:
            held = [each for each in SUBTASKS if SUBTASKS[number].holds(SUBTASKS[each])]
            # A lost game is kept, so that a proof which it contradicts shows as our fault.
            self._grade.findings |= {each: proof for each in held if not self._grade.findings.get(each, proof).game}
            if number == _WHOLE and self._tests and not self._grade.judge.is_strict:
                self._drop([0], _TESTS)
                self._grade.caught = set()
            return
        if proof.game:
            self._grade.findings[number] = proof
        self._grade.failed_proofs.setdefault(number, proof)
        self._grade.sanitized += filter(None, [proof.undefined])
        self._leads[number] = (*self._leads.get(number, ()), *proof.leads)
        self._is_in_doubt = True
        self._has_failed_step |= bool(proof.leads)

    def _go_on(self) -> None:
        """With a solution that is in doubt."""
        numbers = self._open()
        # If the first proof merely took too long, and may well be true, the others would take as long.
        if self._tasks[_WHOLE].translation.machine and (self._has_failed_step or _WHOLE in self._grade.lost):
            untried = [number for number in numbers if (number, _PROOF) not in self._begun]
            for number in reversed(untried):
                if (number, _HUNT) not in self._begun:
                    self._agenda.put_first(self._hunt(number, self._short))
            for number in untried:
                self._agenda.put_last(self._proof(number, _PROOF))
        for number in numbers:
            is_due = number in self._grade.findings and (number, _PROOF) not in self._awaited
            if is_due and is_thin(self._tasks[number].claim) and (number, _SEARCH) not in self._begun:
                self._agenda.put_last(self._proof(number, _SEARCH))
        if not any(kind in (_PROOF, _HUNT) for _, kind in self._awaited):
            self._next_round()

    def _next_round(self) -> None:
        resting = self._cut_short | {number for number, kind in self._awaited if kind == _SEARCH}
        numbers = [number for number in self._open() if number not in resting]
        share = self._left / max(len(numbers), 1)
        for number in reversed(numbers):
            if share >= self._short or self._leads.get(number) or number not in self._grade.findings:
                self._agenda.put_first(self._hunt(number, max(share, self._short)))

    def _open(self) -> list[int]:
        """A wrong move in a large test leaves a subtask open, since a hunt finds a game that is easier to read."""
        findings = self._grade.findings
        settled = [each.game for each in findings.values() if each.game]
        settled += [game for game in self._grade.losses if game.loss and game.loss.cause is Cause.TIME]
        return [
            number
            for number in _LIKELIEST_LOST_FIRST
            if not (number in findings and findings[number].verdict is Verdict.PROVED)
            and not any(within(SUBTASKS[number], game) for game in settled)
        ]

    def _proof(self, number: int, kind: str) -> Step:
        seconds = max(self._seconds, min(_USUAL_STEP_SECONDS, self._share.whole))
        task = replace(self._tasks[number], search_seconds=seconds)
        work = partial(_prove, task, kind, min(_LONG_GAME_SECONDS, self._seconds / 4))
        seconds *= 2 if kind == _SEARCH else 1  # It starts only if it has hope, and its forecast is rough.
        return self._step(number, kind, work, seconds, partial(self._after_proof, number))

    def _hunt(self, number: int, seconds: float) -> Step:
        finding, judge = self._grade.findings.get(number), self._grade.judge
        earlier = finding.covered if finding and isinstance(finding.covered, Hunted) else NOTHING_HUNTED
        work = partial(_hunt, self._tasks[number], judge, seconds, self._leads.pop(number, ()), earlier)
        overrun = _OVERRUN_SECONDS + 4 * judge.limits.call_seconds
        return self._step(number, _HUNT, work, seconds + overrun, partial(self._after_hunt, number))

    def _step(
        self,
        number: int,
        kind: str,
        work: Callable[[Progress], Outcome],
        seconds: float,
        then: Callable[[Outcome], None],
    ) -> Step:
        def receive(ended: Ended[Outcome]) -> None:
            self._awaited.discard((number, kind))
            if self._grade.failed_with(ended.result):
                return self._drop([0, *SUBTASKS], _PROOF, _SEARCH, _HUNT, _TIMING, _TESTS)
            outcome = outcome_of(ended)
            self._grade.trials += outcome.trials
            then(outcome)
            closed = SUBTASKS.keys() - self._open()
            self._drop(closed, _HUNT, _SEARCH, *[_PROOF] * self._is_in_doubt)
            if self._is_in_doubt:
                self._go_on()

        self._awaited.add((number, kind))
        self._begun.add((number, kind))
        return Step(self._name(number, kind), work, seconds, self._share, receive)

    def _drop(self, numbers: Iterable[int], *kinds: str) -> None:
        for number, kind in product(numbers, kinds):
            self._awaited.discard((number, kind))
            self._agenda.drop(self._name(number, kind))

    def _name(self, number: int, kind: str) -> str:
        return f"{printable(self._grade.file)}, {f'subtask {number}, ' * bool(number)}{kind}"


def _prove(task: Task, kind: str, game_seconds: float, progress: Progress) -> Outcome:
    outcome = EXHAUSTIVE.run(task, progress) if kind == _SEARCH else induct(task, Kind.SMT, progress)
    if outcome.verdict is not Verdict.PROVED or not task.translation.machine:
        return outcome
    from verify.engines.fidelity import agree, cover

    guards = [agree(task, progress), cover(task, game_seconds, progress)]
    return next((each for each in guards if each.game), None) or borne_out(outcome, guards)


def _hunt(
    task: Task, judge: Judge, seconds: float, leads: Sequence[Attack], earlier: Hunted, progress: Progress
) -> Outcome:
    from verify.engines.hunting import barchin

    outcome = barchin(task, seconds, leads, progress, earlier)
    if mark_of(outcome) is Mark.UNDECIDED:  # Each subtask has small boards, so only time can have been lacking.
        return replace(outcome, next_step=NextStep.RAISE_TIMEOUT)
    slowest = outcome.covered.slowest if isinstance(outcome.covered, Hunted) and not outcome.game else None
    if slowest and slowest[0] > judge.seconds:
        return replace(outcome, trials=(judge.trial(task.source, slowest[1], max(seconds, judge.seconds)),))
    return outcome
