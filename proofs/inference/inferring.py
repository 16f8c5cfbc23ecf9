"""The way in: an invariant for a machine, or why none was found."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.advice import NextStep
from game.claims import Claim
from game.errors import Undecided
from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.rules import BLOCKS
from proofs.inference.learning import Learner, Stuck
from proofs.inference.names import Names
from proofs.inference.obstacles import Obstacle, obstacle_of, state_lines
from proofs.inference.prover import Clause
from proofs.inference.regions import joined, regions
from proofs.inference.samples import Failed
from proofs.inference.wording import proof_lines
from proofs.obligations.duties import DUE, Duty, blocks_of
from proofs.obligations.facts import filled
from proofs.obligations.invariant import Invariant
from proofs.obligations.windows import FIRST_TOUCH_WHITE
from semantics.machine.machine import SLOT, Hints, Machine
from semantics.machine.terms import Term, conjuncts


class Inferred(NamedTuple):
    invariant: Invariant
    word_bits: int | None
    lines: Callable[[], list[str]]
    """It and the argument, for people."""


class NotFound(NamedTuple):
    reason: str
    lead: Attack | None = None
    """A board on which to look for a lost game, and perhaps its opening."""
    duty: Duty | None = None
    lines: tuple[str, ...] = ()
    strays: bool = False
    """Whether what stands in the way is something that the machine does not follow, such as undefined behaviour."""
    next_step: NextStep | None = None
    only_exposes: bool = False
    """Whether it is only that a window may be exposed."""
    obstacle: Obstacle | None = None


def hinted(hints: Hints | None) -> list[Clause]:
    if not hints:
        return []
    ties = [(~hints.is_free, ~filled(SLOT)), (hints.is_free, filled(SLOT))]
    return [Clause(DUE, literals) for literals in [*((each,) for each in conjuncts(hints.holds)), *ties]]


def infer(
    machine: Machine,
    guesses: Sequence[Clause],
    claim: Claim,
    has_words: bool,
    prunes: bool,
    progress: Progress,
    names: Names | None = None,
) -> Inferred | NotFound:
    """Whichever of the guesses are true of the samples are tried first."""
    machine = replace(machine, cases=tuple(each for each in machine.cases if blocks_of(each, claim)))
    attempt = partial(_infer, machine, guesses, claim, has_words, prunes, progress, names or Names())
    found = attempt(by_colours=False)
    # Against all the blocks an exposed window loses, by the exposure theorem.
    may_win = isinstance(found, NotFound) and found.only_exposes and claim.subtask.blocks != BLOCKS
    return attempt(by_colours=True) if may_win else found


def _infer(
    machine: Machine,
    guesses: Sequence[Clause],
    claim: Claim,
    has_words: bool,
    prunes: bool,
    progress: Progress,
    names: Names,
    by_colours: bool,
) -> Inferred | NotFound:
    learners: dict[Term, Learner] = {}
    try:
        for region, part in regions(machine, claim):
            learner = learners[region] = Learner(part, claim, has_words, region, by_colours)
            for guess in guesses:
                if guess.point in learner.guesses.points:
                    learner.guesses.offer(guess)
            learner.learn(progress)
            if prunes:
                learner.prune()
    except Failed as failure:
        step = NextStep.KEEP_TO_SUBSET if failure.strays else None
        return NotFound(str(failure), failure.attack, None, (), failure.strays, step, failure.only_exposes)
    except Stuck as stuck:
        obstacle, exposes = obstacle_of(machine, stuck), stuck.duty.name.startswith(FIRST_TOUCH_WHITE.name)
        reason, lines = f"it cannot be ruled out that {obstacle.what}", tuple(state_lines(machine, stuck, names))
        return NotFound(reason, stuck.lead, stuck.duty, lines, obstacle.strays, obstacle.next_step, exposes, obstacle)
    except Undecided as trouble:
        return NotFound(str(trouble), next_step=trouble.next_step or NextStep.KEEP_SLOTS_PLAINLY)
    invariant = joined([(region, each.invariant()) for region, each in learners.items()])
    word_bits = max(each.word_bits or 0 for each in learners.values()) or None
    return Inferred(invariant, word_bits, partial(proof_lines, list(learners.values()), names))
