"""Grades solutions by subtask: a proof where the induction finds one, and otherwise a hunt for a lost game."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial

from game.claims import Claim, Verdict
from game.errors import InputError, OurFault
from game.progress import Progress
from game.tiling.rules import Game
from game.tiling.subtasks import CONTEST_SIDE, SUBTASKS, Subtask
from proofs.checker.evidence import Kind
from strategy.source import Source, read_source
from verify.engines.inductive import induct
from verify.engines.outcome import Hunted, Outcome, Task
from verify.processes.alarm import translate_within
from verify.processes.cores import CORES
from verify.processes.jobs import Pool
from verify.workflows.proving import agree, hunt
from verify.workflows.result import outcome_of

GAME_SECONDS = 1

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


@dataclass(frozen=True)
class _Step:
    name: str
    grade: Grade
    work: Callable[[Progress], Outcome]
    seconds: float
    then: Callable[[Outcome], None]


def grade(files: Sequence[str], seconds: float, megabytes: int) -> list[Grade]:
    grades = [Grade(file) for file in files]
    waiting: deque[_Step] = deque()
    share = seconds / len(SUBTASKS)

    def after_build(each: Grade, source: Source, built: Outcome) -> None:
        translation = translate_within(source, seconds / 2)
        tasks = [Task(source, Claim(subtask, up_to=CONTEST_SIDE), translation) for subtask in SUBTASKS.values()]
        if built.verdict:
            each.cells |= dict.fromkeys(SUBTASKS, built)
        elif translation.machine:
            prove(each, tasks[-1], partial(after_whole_proof, each, tasks))
        else:
            for task in reversed(tasks):
                after_proof(each, task, built)

    def prove(each: Grade, task: Task, then: Callable[[Outcome], None]) -> None:
        queue(each, task, partial(_prove, task), max(seconds, _PROOF_SECONDS), then)

    def after_whole_proof(each: Grade, tasks: list[Task], proof: Outcome) -> None:
        """The last subtask holds every game. If its proof merely took too long, so would the others."""
        for task in reversed(tasks):
            if task is not tasks[-1] and proof.leads:
                prove(each, task, partial(after_proof, each, task))
            else:
                after_proof(each, task, proof)

    def after_proof(each: Grade, task: Task, proof: Outcome) -> None:
        record = partial(each.cells.__setitem__, task.claim.subtask.number)
        if proof.verdict is Verdict.PROVED:
            record(proof)
        else:
            queue(each, task, partial(hunt, task, share, proof.leads), share + _OVERRUN_SECONDS, record)

    def queue(
        each: Grade, task: Task, work: Callable[[Progress], Outcome], limit: float, then: Callable[[Outcome], None]
    ) -> None:
        waiting.appendleft(_Step(f"{each.file}, subtask {task.claim.subtask.number}", each, work, limit, then))

    for each in grades:
        try:
            source = read_source(each.file)
            waiting.append(
                _Step(each.file, each, partial(_build, source), _BUILD_SECONDS, partial(after_build, each, source))
            )
        except InputError as error:
            each.error = str(error)
    _work_through(waiting, megabytes)
    for each in grades:
        each.cells = {} if each.error else _with_shared_losses(each.cells)
    return grades


def _build(source: Source, progress: Progress) -> Outcome:
    from strategy.run.player import Player

    Player(source)
    return Outcome(None, "built")


def _prove(task: Task, progress: Progress) -> Outcome:
    outcome = induct(task, Kind.SMT, progress)
    if outcome.verdict is Verdict.PROVED:
        agree(task, progress)
    return outcome


def _work_through(waiting: deque[_Step], megabytes: int) -> None:
    running: dict[str, _Step] = {}
    with Pool[Outcome](megabytes) as pool:

        def fill() -> None:
            while waiting and len(pool) < CORES and not pool.interrupted and waiting[0].name not in running:
                step = waiting.popleft()
                if not step.grade.error:
                    running[step.name] = step
                    pool.start(step.name, step.work, step.seconds)

        fill()
        for ended in pool.results():
            step = running.pop(ended.name)
            try:
                step.then(outcome_of(ended))
            except InputError as error:
                step.grade.error = str(error)
            fill()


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
