"""The way in: an invariant for a machine, or why none was found."""

from collections.abc import Sequence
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
from proofs.inference.prover import Clause
from proofs.inference.regions import joined, regions
from proofs.inference.samples import Failed
from proofs.inference.wording import failure_lines, invariant_lines
from proofs.obligations.duties import DUE, Duty, blocks_of
from proofs.obligations.facts import filled
from proofs.obligations.invariant import Invariant
from proofs.obligations.windows import FIRST_TOUCH_WHITE
from semantics.machine.compiled import compiled
from semantics.machine.machine import SLOT, Hints, Machine
from semantics.machine.terms import Term, conjuncts


class Inferred(NamedTuple):
    invariant: Invariant
    word_bits: int | None
    lines: list[str]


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


def hinted(hints: Hints | None) -> list[Clause]:
    if not hints:
        return []
    ties = [(~hints.is_free, ~filled(SLOT)), (hints.is_free, filled(SLOT))]
    return [Clause(DUE, literals) for literals in [*((each,) for each in conjuncts(hints.holds)), *ties]]


def infer(
    machine: Machine, guesses: Sequence[Clause], claim: Claim, has_words: bool, prunes: bool, progress: Progress
) -> Inferred | NotFound:
    """Whichever of the guesses are true of the samples are tried first."""
    machine = replace(machine, cases=tuple(each for each in machine.cases if blocks_of(each, claim)))
    attempt = partial(_infer, machine, guesses, claim, has_words, prunes, progress)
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
        return NotFound(str(failure), failure.attack, strays=failure.strays, only_exposes=failure.only_exposes)
    except Stuck as stuck:
        reason = f"`{stuck.duty.name.partition('.')[0]}` fails"
        routine = stuck.duty.scene.case.routine if stuck.duty.scene.case else machine.init
        strays = (
            stuck.duty.name.startswith(("init-returns", "move-returns"))
            and compiled([routine.strays])(stuck.state.values)[0]
        )
        lines, exposes = tuple(failure_lines(machine, stuck)), stuck.duty.name.startswith(FIRST_TOUCH_WHITE.name)
        return NotFound(reason, stuck.lead, stuck.duty, lines, bool(strays), only_exposes=exposes)
    except Undecided as obstacle:
        return NotFound(str(obstacle), next_step=obstacle.next_step)
    invariant = joined([(region, each.invariant()) for region, each in learners.items()])
    word_bits = max(each.word_bits or 0 for each in learners.values()) or None
    return Inferred(invariant, word_bits, [line for each in learners.values() for line in invariant_lines(each)])
