"""What is known of one solution, subtask by subtask."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from game.claims import Verdict
from game.errors import InputError, OurFault, Undecided, interruption
from game.tiling.attack import Attack
from game.tiling.rules import Cause, Finding, Game
from game.tiling.subtasks import SUBTASKS, Subtask
from semantics.source import Source
from semantics.translation import Translation
from verify.engines.outcome import Hunted, Outcome, Trial
from verify.engines.trials import Judge, input_of

_INTERRUPTED = Outcome.undecided(interruption())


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


@dataclass
class Grade:
    file: str
    judge: Judge
    defines: Sequence[str] = ()
    source: Source | None = None
    translation: Translation = field(default_factory=Translation)
    error: str | None = None
    crash: str | None = None
    """What went wrong in our own code."""
    caveat: str | None = None
    """Why the judge might not build it."""
    sanitized: list[Finding] = field(default_factory=list)
    """What the sanitizers found where a proof failed."""
    findings: dict[int, Outcome] = field(default_factory=dict)
    """What the proof or the hunt of each subtask came to."""
    failed_proofs: dict[int, Outcome] = field(default_factory=dict)
    trials: list[Trial] = field(default_factory=list)
    untimed: Outcome | None = _INTERRUPTED
    """Why the largest games were not timed, until they have been."""
    caught: set[int] | None = None
    """The subtasks in which one of the user's tests beats it, once those have run."""

    def failed_with(self, result: object) -> bool:
        """Take note of it, if it is an error of the file's or a fault of ours."""
        self.error = str(result) if isinstance(result, InputError) else self.error
        self.crash = str(result) if isinstance(result, OurFault) else self.crash
        return isinstance(result, InputError | OurFault)

    @property
    def fault(self) -> str | None:
        for number, finding in self.findings.items():
            for game in self.losses if finding.verdict is Verdict.PROVED else ():
                if game.loss and game.loss.cause not in (Cause.TIME, Cause.MEMORY) and within(SUBTASKS[number], game):
                    return f"subtask {number} was proved, yet on {game.n} x {game.m}, {game.loss.reason}"
        return self.crash

    @property
    def undefined(self) -> Finding | None:
        in_losses = (game.loss.undefined for game in self.losses if game.loss and game.loss.undefined)
        return min([*self.sanitized, *in_losses], key=lambda each: (each.n * each.m, len(each.opening)), default=None)

    @property
    def losses(self) -> list[Game]:
        games = [each.game for _, each in sorted(self.findings.items())] + [each.game for each in self.trials]
        return [game for game in games if game and game.loss]

    @property
    def causes(self) -> set[Cause]:
        return {game.loss.cause for game in self.losses if game.loss}

    @property
    def cells(self) -> dict[int, Outcome]:
        return {} if self.error or self.fault else {number: self._cell(subtask) for number, subtask in SUBTASKS.items()}

    @property
    def lost(self) -> list[int]:
        return [number for number, cell in self.cells.items() if cell.game]

    @property
    def score(self) -> int:
        """The most points that the solution can deserve."""
        return sum(SUBTASKS[number].points for number, cell in self.cells.items() if not cell.game)

    @property
    def slow_game(self) -> Trial | None:
        """The longest game that is past the limit, if that has cost no points."""
        slow = (each for each in self.trials if each.seconds > self.judge.seconds and not each.game.loss)
        return None if Cause.TIME in self.causes else max(slow, key=lambda each: each.seconds, default=None)

    @property
    def let_through(self) -> list[int] | None:
        return None if self.caught is None else [number for number in self.lost if number not in self.caught]

    @property
    def beaten_by(self) -> set[Attack]:
        return set(map(input_of, [*self.losses, *(cell.game for cell in self.cells.values() if cell.game)]))

    def obstacle(self, number: int) -> Outcome | None:
        """Why a subtask is neither proved nor refuted."""
        cell = self.cells[number]
        if mark_of(cell) is not Mark.NO_LOSS_FOUND:
            return cell if mark_of(cell) is Mark.UNDECIDED else None
        if refusal := self.translation.refusal:
            return Outcome.undecided(Undecided(f"the file cannot be translated: {refusal}", self.translation.next_step))
        return self.failed_proofs.get(number) or self.failed_proofs.get(max(SUBTASKS), _INTERRUPTED)

    def _cell(self, subtask: Subtask) -> Outcome:
        """It has the plainest lost game that the subtask holds, wherever that was found."""
        cell = self.findings.get(subtask.number, _INTERRUPTED)
        games = filter(None, (within(subtask, game) for game in self.losses))
        if not (game := min(games, key=_plainness, default=None)):
            if self.untimed and self.judge.is_strict and mark_of(cell) is not Mark.UNDECIDED:
                detail = f"{cell.detail}; but it was not timed: {self.untimed.detail}"
                return Outcome(Verdict.UNDECIDED, detail, next_step=self.untimed.next_step)
            return cell
        assert game.loss
        detail = f"on {game.n} x {game.m}, {game.loss.reason}"
        detail += f"; the limit is {self.judge.seconds:g} s" * (game.loss.cause is Cause.TIME)
        if cell.verdict is Verdict.PROVED:
            detail += "; its moves are proved right"
        return replace(cell, verdict=Verdict.REFUTED, detail=detail, game=game)


def _plainness(game: Game) -> tuple[bool, int]:
    """A small game is the easiest to read, but a large one shows best that a solution is too slow."""
    assert game.loss
    is_slow = game.loss.cause is Cause.TIME and game.loss.turn > 0
    return is_slow, len(game.blocks) * (-1 if is_slow else 1)


def within(subtask: Subtask, game: Game) -> Game | None:
    """The same loss as a game of the subtask. Blocks after the loss are never seen, so any will do."""
    assert game.loss
    if game.loss.cause is Cause.TIME and len(game.blocks) > game.loss.turn + 1 > 1:
        # Where the time runs out varies, so the whole input must be the subtask's.
        return game if subtask.holds_game(game.n, game.m, game.blocks) else None
    blocks = subtask.complete(game.n, game.m, game.blocks[: game.loss.turn + game.loss.in_play])
    return game._replace(blocks=blocks) if subtask.holds_game(game.n, game.m, blocks) else None
