"""Grades solutions by subtask: a proof where the induction finds one, and otherwise a hunt for a lost game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from itertools import product

from game.claims import Claim, Verdict
from game.errors import InputError, OurFault
from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.rules import Game
from game.tiling.subtasks import CONTEST_SIDE, SUBTASKS, Subtask
from proofs.checker.evidence import Kind
from strategy.source import Source, read_source
from verify.engines.inductive import induct
from verify.engines.outcome import Hunted, Outcome, Task
from verify.processes.alarm import translate_within
from verify.processes.jobs import Ended, Pool
from verify.workflows.agenda import Agenda, Step
from verify.workflows.proving import agree, build, hunt
from verify.workflows.result import outcome_of

GAME_SECONDS = 1

_WHOLE = max(SUBTASKS)
_PROOF, _HUNT = "proof", "hunt"
_BUILD_SECONDS, _PROOF_SECONDS = 120, 15
_OVERRUN_SECONDS = 30
"""Allowed on top of a hunt's time, to tell a hang, simplify a loss and confirm it."""


@dataclass
class Grade:
    file: str
    error: str | None = None
    cells: dict[int, Outcome] = field(default_factory=dict)

    @property
    def score(self) -> int:
        """The most points that the solution can deserve."""
        return sum(SUBTASKS[number].points for number, cell in self.cells.items() if not cell.game)

    @property
    def slow_game(self) -> tuple[float, tuple[int, int]] | None:
        hunts = [cell.covered for cell in self.cells.values() if isinstance(cell.covered, Hunted)]
        return max((each.slowest for each in hunts if each.slowest[0] > GAME_SECONDS), default=None)


class Mark(StrEnum):
    """What a cell of the table says."""

    PROVED = "proved"
    REFUTED = "refuted"
    NO_LOSS_FOUND = "no-loss-found"
    UNDECIDED = "undecided"
    """The hunt itself was cut short, or played nothing."""


def mark_of(cell: Outcome) -> Mark:
    if cell.verdict in (Verdict.PROVED, Verdict.REFUTED):
        return Mark.PROVED if cell.verdict is Verdict.PROVED else Mark.REFUTED
    has_tried = isinstance(cell.covered, Hunted) and (cell.covered.games or cell.covered.boards_searched)
    return Mark.NO_LOSS_FOUND if has_tried else Mark.UNDECIDED


def grade(files: Sequence[str], seconds: float, megabytes: int) -> list[Grade]:
    grades = {file: Grade(file) for file in files}
    with Pool[Outcome](megabytes) as pool:
        agenda = Agenda(pool)
        for each in grades.values():
            _Examiner(each, agenda, seconds).start()
        agenda.work_through()
    for each in grades.values():
        each.cells = {} if each.error else _with_shared_losses(each.cells)
    return [grades[file] for file in files]


class _Examiner:
    """Decides, from what is known of one solution, what to try next.

    The last subtask holds every game, so its proof comes first, with a hunt beside it if a core is idle. Once either
    shows the solution in doubt, losses are the likelier and the cheaper finds, and so the hunts come first.
    """

    def __init__(self, grade: Grade, agenda: Agenda, seconds: float) -> None:
        self._grade, self._agenda, self._seconds = grade, agenda, seconds
        self._tasks: dict[int, Task] = {}

    def start(self) -> None:
        try:
            source = read_source(self._grade.file)
        except InputError as error:
            self._grade.error = str(error)
        else:
            then = partial(self._receive, partial(self._after_build, source))
            self._agenda.put_last(Step(self._grade.file, partial(build, source), _BUILD_SECONDS, then))

    def _receive(self, then: Callable[[Outcome], None], ended: Ended[Outcome]) -> None:
        try:
            then(outcome_of(ended))
        except InputError as error:
            self._grade.error = str(error)
            self._drop(SUBTASKS, _PROOF, _HUNT)

    def _after_build(self, source: Source, built: Outcome) -> None:
        if built.verdict:
            self._grade.cells |= dict.fromkeys(SUBTASKS, built)
            return
        translation = translate_within(source, max(self._seconds, _PROOF_SECONDS))
        for number, subtask in SUBTASKS.items():
            self._tasks[number] = Task(source, Claim(subtask, up_to=CONTEST_SIDE), translation)
        if translation.machine:
            self._agenda.put_first(self._proof(_WHOLE))
            self._agenda.put_last(self._hunt(_WHOLE, then=self._after_early_hunt))
        else:
            self._doubt(may_prove=False)

    def _after_early_hunt(self, number: int, hunted: Outcome) -> None:
        self._after_hunt(number, hunted)
        if hunted.game:
            self._doubt(may_prove=True)

    def _after_hunt(self, number: int, hunted: Outcome) -> None:
        self._grade.cells[number] = hunted
        self._drop(filter(self._is_lost, SUBTASKS), _PROOF)

    def _after_proof(self, number: int, proof: Outcome) -> None:
        if proof.verdict is Verdict.PROVED:
            settled = list(SUBTASKS) if number == _WHOLE else [number]
            self._grade.cells |= dict.fromkeys(settled, proof)
            self._drop(settled, _HUNT)
        elif number == _WHOLE:
            # If that proof merely took too long, so would the others.
            self._doubt(may_prove=bool(proof.leads), leads=proof.leads)
        elif proof.leads:
            self._agenda.put_first(self._hunt(number, proof.leads))

    def _doubt(self, may_prove: bool, leads: Sequence[Attack] = ()) -> None:
        for number in reversed(SUBTASKS):
            if number not in self._grade.cells or leads:
                self._agenda.put_first(self._hunt(number, leads if number == _WHOLE else ()))
            if may_prove and number != _WHOLE and not self._is_lost(number):
                self._agenda.put_last(self._proof(number))

    def _is_lost(self, number: int) -> bool:
        return any(cell.game and _within(SUBTASKS[number], cell.game) for cell in self._grade.cells.values())

    def _proof(self, number: int) -> Step:
        then = partial(self._receive, partial(self._after_proof, number))
        work = partial(_prove, self._tasks[number])
        return Step(self._name(number, _PROOF), work, max(self._seconds, _PROOF_SECONDS), then)

    def _hunt(
        self, number: int, leads: Sequence[Attack] = (), then: Callable[[int, Outcome], None] | None = None
    ) -> Step:
        share = self._seconds / len(SUBTASKS)
        receive = partial(self._receive, partial(then or self._after_hunt, number))
        work = partial(hunt, self._tasks[number], share, leads)
        return Step(self._name(number, _HUNT), work, share + _OVERRUN_SECONDS, receive)

    def _drop(self, numbers: Iterable[int], *kinds: str) -> None:
        for number, kind in product(numbers, kinds):
            self._agenda.drop(self._name(number, kind))

    def _name(self, number: int, kind: str) -> str:
        return f"{self._grade.file}, subtask {number}, {kind}"


def _prove(task: Task, progress: Progress) -> Outcome:
    outcome = induct(task, Kind.SMT, progress)
    if outcome.verdict is Verdict.PROVED:
        agree(task, progress)
    return outcome


def _with_shared_losses(cells: dict[int, Outcome]) -> dict[int, Outcome]:
    """Give each subtask the smallest lost game that it holds, wherever that was found."""
    shared = {}
    for number, subtask in SUBTASKS.items():
        cell = cells.get(number, Outcome(Verdict.UNDECIDED, "interrupted"))
        losses = [
            replace(cell, verdict=Verdict.REFUTED, detail=other.detail, game=game)
            for _, other in sorted(cells.items())
            if other.game and (game := _within(subtask, other.game))
        ]
        if losses and cell.verdict is Verdict.PROVED:
            raise OurFault(f"subtask {number} was proved, yet the solution loses {losses[0].detail}")
        shared[number] = min(losses, key=lambda loss: len(loss.game.blocks) if loss.game else 0, default=cell)
    return shared


def _within(subtask: Subtask, game: Game) -> Game | None:
    """The same loss as a game of the subtask. Blocks after the loss are never seen, so any will do."""
    assert game.loss
    blocks = subtask.complete(game.n, game.m, game.blocks[: game.loss.turn + 1])
    return game._replace(blocks=blocks) if subtask.holds_game(game.n, game.m, blocks) else None
