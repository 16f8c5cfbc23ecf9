"""No engine's word is taken for a loss: the real file must lose, in a fresh process, before the plain referee."""

from contextlib import suppress

from game.advice import NextStep
from game.claims import Verdict
from game.errors import Undecided
from game.tiling.attack import Attack
from game.tiling.rules import Game
from hosts.blame import LostOnlyWithUs, judged_game
from hosts.guessing import failure_in
from hosts.sampling import find_own_loss
from verify.engines.outcome import Outcome, Task


def confirm(task: Task, attack: Attack, excuse: Undecided | None = None) -> Game:
    n, m, opening = attack
    blocks = task.claim.subtask.complete(n, m, opening)
    if not (task.claim.holds_board(n, m) and task.claim.subtask.holds_game(n, m, blocks)):
        raise AssertionError("an engine proposed a game from outside the claim")
    try:
        game = judged_game(task.source, n, m, blocks, task.limits)
    except LostOnlyWithUs:
        if other := find_own_loss(task.source, task.claim, task.limits):
            return other
        raise
    if game.loss:
        return game
    if excuse:
        raise excuse
    if not task.translation.flat:
        raise Undecided(
            f"a loss on {n} x {m} did not happen again in a fresh process, so the file is not deterministic",
            NextStep.BE_DETERMINISTIC,
        )
    raise AssertionError(f"an engine says that the strategy loses a game that it wins: {attack}")


def is_real(task: Task, attack: Attack) -> bool:
    """Whether the file loses a game that its machine, as written out for the board, has lost."""
    n, m, opening = attack
    with suppress(LostOnlyWithUs):
        return bool(judged_game(task.source, n, m, task.claim.subtask.complete(n, m, opening), task.limits).loss)
    return False


def undefined_behaviour(task: Task, attack: Attack) -> str | None:
    n, m, opening = attack
    ending = failure_in(
        task.translation.require_machine(), Attack(n, m, tuple(task.claim.subtask.complete(n, m, opening)))
    )
    return f"on {n} x {m}, at line {ending.line}, {ending.what}" if ending and ending.is_undefined else None


def refuted(task: Task, attack: Attack, excuse: Undecided | None = None) -> Outcome:
    game = confirm(task, attack, excuse)
    assert game.loss
    return Outcome(Verdict.REFUTED, f"on {game.n} x {game.m}, {game.loss.reason}", game)
