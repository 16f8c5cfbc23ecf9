"""Grades solutions by subtask: a proof where the induction finds one, and otherwise a hunt for a lost game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from game.claims import Claim, Verdict
from game.errors import InputError
from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.rules import Cause
from game.tiling.subtasks import CONTEST_SIDE, SUBTASKS
from proofs.checker.evidence import Kind
from strategy.source import Source, read_source
from verify.engines.inductive import induct
from verify.engines.outcome import NOTHING_HUNTED, Hunted, Outcome, Task, Trial
from verify.engines.trials import Judge, input_of, subtasks_of
from verify.processes.alarm import translate_within
from verify.processes.jobs import Ended, Pool
from verify.workflows.agenda import Agenda, Step
from verify.workflows.grades import Grade, within
from verify.workflows.proving import borne_out, build
from verify.workflows.result import outcome_of

_WHOLE = max(SUBTASKS)
_LIKELIEST_LOST_FIRST = 5, 4, 2, 3, 1
_PROOF, _HUNT, _TIMING, _TESTS = "proof", "hunt", "timing", "tests"
_BUILD_SECONDS, _PROOF_SECONDS = 120, 15
_LONG_GAME_SECONDS = 3
_OVERRUN_SECONDS = 30
"""Allowed on top of a hunt's time, to tell a hang, simplify a loss and confirm it."""


def grade(grades: Iterable[Grade], tests: Sequence[Attack], seconds: float, pool: Pool[Outcome]) -> None:
    """Fill in the grades. Each solution's hunts share so many seconds."""
    agenda = Agenda(pool)
    for each in grades:
        _Examiner(each, agenda, tests, seconds).start()
    agenda.work_through()


def playing(trials: Callable[[Progress], Iterable[Trial]]) -> Callable[[Progress], Outcome]:
    return lambda progress: Outcome(None, "played", trials=tuple(trials(progress)))


class _Examiner:
    """Decides, from what is known of one solution, what to try next.

    The last subtask holds every game, so its proof comes first, with a short hunt beside it if a core is idle. Once
    either shows the solution in doubt, each subtask gets a short hunt and then a proof. The time that is left goes, in
    rounds, to the subtasks that are still open.
    """

    def __init__(self, grade: Grade, agenda: Agenda, tests: Sequence[Attack], seconds: float) -> None:
        self._grade, self._agenda, self._tests, self._seconds = grade, agenda, tests, seconds
        self._left, self._short = seconds, seconds / (3 * len(SUBTASKS))
        self._tasks: dict[int, Task] = {}
        self._leads: dict[int, Sequence[Attack]] = {}
        self._awaited: set[tuple[int, str]] = set()
        self._is_in_doubt = False

    def start(self) -> None:
        try:
            source = self._grade.source = read_source(self._grade.file)
        except InputError as error:
            self._grade.error = str(error)
        else:
            step = self._step(0, "build", partial(build, source), _BUILD_SECONDS, partial(self._after_build, source))
            self._agenda.put_last(step)

    def _after_build(self, source: Source, built: Outcome) -> None:
        if built.verdict:
            self._grade.findings |= dict.fromkeys(SUBTASKS, built)
            return
        judge, translation = self._grade.judge, translate_within(source, max(self._seconds, _PROOF_SECONDS))
        for number, subtask in SUBTASKS.items():
            self._tasks[number] = Task(source, Claim(subtask, up_to=CONTEST_SIDE), translation, limits=judge.limits)
        if translation.machine:
            self._agenda.put_last(self._hunt(_WHOLE, self._short))
            self._agenda.put_first(self._proof(_WHOLE))
        else:
            self._is_in_doubt = True
            self._next_round()
        self._agenda.put_first(self._step(0, _TIMING, playing(partial(judge.timing, source)), None, self._after_timing))
        if self._tests:
            work = playing(partial(judge.testing, source, self._tests))
            self._agenda.put_first(self._step(0, _TESTS, work, None, self._after_tests))

    def _after_timing(self, timed: Outcome) -> None:
        self._grade.untimed = timed.detail if timed.verdict else None

    def _after_tests(self, tested: Outcome) -> None:
        lost = (input_of(each.game) for each in tested.trials if each.game.loss)
        self._grade.caught = None if tested.verdict else {number for test in lost for number in subtasks_of(test)}

    def _after_hunt(self, number: int, hunted: Outcome) -> None:
        self._grade.findings[number] = hunted
        self._left -= hunted.covered.seconds if isinstance(hunted.covered, Hunted) else 0
        if hunted.game:
            self._doubt(may_prove=True)

    def _after_proof(self, number: int, proof: Outcome) -> None:
        if proof.verdict is Verdict.PROVED:
            settled = list(SUBTASKS) if number == _WHOLE else [number]
            self._grade.findings |= dict.fromkeys(settled, proof)
            self._drop(settled, _HUNT)
            if number == _WHOLE and self._tests and not self._grade.judge.is_strict:
                self._drop([0], _TESTS)
                self._grade.caught = set()
            return
        self._leads[number] = proof.leads
        # If that proof merely took too long, so would the others.
        self._doubt(may_prove=bool(proof.leads))

    def _doubt(self, may_prove: bool) -> None:
        if self._is_in_doubt:
            return
        self._is_in_doubt = True
        others = [number for number in self._open() if number != _WHOLE] if may_prove else []
        for number in reversed(others):
            self._agenda.put_first(self._hunt(number, self._short))
            self._agenda.put_last(self._proof(number))

    def _next_round(self) -> None:
        numbers = [number for number in self._open() if self._can_go_on(number)]
        share = self._left / max(len(numbers), 1)
        for number in reversed(numbers):
            if share >= self._short or self._leads.get(number) or number not in self._grade.findings:
                self._agenda.put_first(self._hunt(number, max(share, self._short)))

    def _can_go_on(self, number: int) -> bool:
        """A hunt that was cut short would be so again."""
        return number not in self._grade.findings or isinstance(self._grade.findings[number].covered, Hunted)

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

    def _proof(self, number: int) -> Step:
        work, seconds = partial(_prove, self._tasks[number]), max(self._seconds, _PROOF_SECONDS)
        return self._step(number, _PROOF, work, seconds, partial(self._after_proof, number))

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
        seconds: float | None,
        then: Callable[[Outcome], None],
    ) -> Step:
        def receive(ended: Ended[Outcome]) -> None:
            self._awaited.discard((number, kind))
            try:
                outcome = outcome_of(ended)
            except InputError as error:
                self._grade.error = str(error)
                return self._drop([0, *SUBTASKS], _PROOF, _HUNT, _TIMING, _TESTS)
            self._grade.trials += outcome.trials
            then(outcome)
            closed = SUBTASKS.keys() - self._open()
            self._drop(closed, _HUNT, *[_PROOF] * self._is_in_doubt)
            if self._is_in_doubt and not any(kind in (_PROOF, _HUNT) for _, kind in self._awaited):
                self._next_round()

        self._awaited.add((number, kind))
        return Step(self._name(number, kind), work, seconds, receive)

    def _drop(self, numbers: Iterable[int], *kinds: str) -> None:
        for number, kind in product(numbers, kinds):
            self._awaited.discard((number, kind))
            self._agenda.drop(self._name(number, kind))

    def _name(self, number: int, kind: str) -> str:
        return f"{self._grade.file}, {f'subtask {number}, ' * bool(number)}{kind}"


def _prove(task: Task, progress: Progress) -> Outcome:
    outcome = induct(task, Kind.SMT, progress)
    if outcome.verdict is not Verdict.PROVED:
        return outcome
    from verify.engines.fidelity import agree, cover

    guards = [agree(task, progress), cover(task, _LONG_GAME_SECONDS, progress)]
    return next((each for each in guards if each.game), None) or borne_out(outcome, guards)


def _hunt(
    task: Task, judge: Judge, seconds: float, leads: Sequence[Attack], earlier: Hunted, progress: Progress
) -> Outcome:
    from verify.engines.hunting import barchin

    outcome = barchin(task, seconds, leads, progress, earlier)
    slowest = outcome.covered.slowest if isinstance(outcome.covered, Hunted) and not outcome.game else None
    if slowest and slowest[0] > judge.seconds:
        return replace(outcome, trials=(judge.trial(task.source, slowest[1], patience=judge.seconds),))
    return outcome
