"""Learns an invariant, one clause for each goal that fails.

A goal that fails has a state to show for it. If a clause that every sample obeys rules that state out, it is assumed,
and once a proof has used it, it becomes a goal itself. If there is none, a clause is given up, and a goal of safety is
stuck.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

from game.claims import Claim
from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.rules import Block
from game.tiling.subtasks import CONTEST_SIDE
from proofs.inference.board_layouts import BoardLayouts
from proofs.inference.forms import variables_of
from proofs.inference.guesses import Guesses
from proofs.inference.prover import Clause, Counterexample, Prover, Use
from proofs.inference.rankings import ranking
from proofs.inference.related_variables import circles
from proofs.inference.samples import lifelike, plausible, sample
from proofs.inference.steering import lead
from proofs.inference.words import bounds_of_lists, word_bits
from proofs.obligations.duties import DUE, Descends, Duty, Keeps, blocks_of, duties, played_slot
from proofs.obligations.facts import CORNERS, WITNESS
from proofs.obligations.induction import falls, is_kept, word_of
from proofs.obligations.invariant import Instance, Invariant
from proofs.obligations.windows import rule_for
from proofs.solvers.z3_session import Context
from semantics.machine.compiled import compiled
from semantics.machine.machine import RETURNS, M, Machine, N, Ordering
from semantics.machine.terms import (
    TRUE,
    Bounds,
    Term,
    all_equal,
    all_of,
    between,
    lift,
    symbol_of,
    symbols,
    walk,
)

_SEARCHES_A_GOAL, _SEARCHES_WITHOUT_A_CORNER = 20, 8
_SMALL_SIDE, _MOST_STEERINGS = 12, 2


class Goal(NamedTuple):
    duty: Duty
    clause: Clause | None = None
    """Which one, if the duty is to keep clauses."""


@dataclass
class Stuck(Exception):
    duty: Duty
    state: Counterexample
    block: Block
    lead: Attack
    is_of_size: bool
    """Whether the goal holds on small boards."""
    concerned: dict[Term, Bounds]
    """The variables on which it rests, each with the values that it can plausibly hold."""


class Learner:
    def __init__(self, machine: Machine, claim: Claim, has_words: bool, region: Term, by_colours: bool) -> None:
        self.region, self.by_colours = region, by_colours
        self.samples, anywhere = sample(machine, claim, region, by_colours)
        self.word_bits = max(word_bits(machine, claim, x) for x in (self.samples, anywhere)) if has_words else None
        word = word_of(self.word_bits)
        views, context = BoardLayouts(machine, anywhere), Context()
        self._duties = duties(machine, claim, word, by_colours)
        self._keeping = defaultdict[str, list[Duty]](list)
        for duty in self._duties:
            if isinstance(duty.goal, Keeps):
                self._keeping[duty.goal.point.name].append(duty)
        self._prover = cache(lambda scene: Prover(scene, views, context, claim, word))
        self.guesses = Guesses(machine, self._duties, views, self.samples, anywhere, claim, by_colours)
        for clause in bounds_of_lists(machine, anywhere) if has_words else ():
            self.guesses.offer(clause)
        self._witness = cache(
            lambda duty: self.guesses.lists.witness(duty.scene.case.routine if duty.scene.case else machine.init)
        )
        loops = (point for point in self.guesses.points.values() if point.loop)
        self.rankings = {
            point.name: ranking(point, self.samples.rounds[point.name], self.guesses.places) for point in loops
        }
        self._steerings, self._rule = 0, rule_for(by_colours)
        self._proofs: dict[Goal, list[Use]] = {}
        self._corners: dict[Duty, Ordering] = {}
        self._machine, self._claim, self._sizes = machine, claim, _sizes(claim) & region
        self._small = TRUE if claim.board else _at_most(_SMALL_SIDE)

    def learn(self, progress: Progress) -> None:
        """Raises `Stuck`. Safety comes first, so that a fault shows where it is."""
        safety = [Goal(duty) for duty in self._duties if not isinstance(duty.goal, Keeps)]
        while goal := next((goal for goal in chain(safety, self._needed()) if goal not in self._proofs), None):
            progress(None, f"{len(self.guesses.clauses)} clauses learned")
            answer = self._attempt(goal, self.guesses.clauses)
            if isinstance(answer, Counterexample):
                answer = self._strive(goal)
            if isinstance(answer, list):
                self._proofs[goal] = answer
            elif goal.clause:
                self._give_up(goal.clause)
            else:
                raise self._stuck(goal, answer)

    def _needed(self) -> Iterator[Goal]:
        """The goals of safety, and after each the goals of the clauses that its proof uses, depth first."""
        waiting = [Goal(duty) for duty in reversed(self._duties) if not isinstance(duty.goal, Keeps)]
        seen: set[Clause | str] = set()
        while waiting:
            yield (goal := waiting.pop())
            for source, _ in self._proofs.get(goal, ()):
                if isinstance(source, Clause) and source not in seen:
                    seen.add(source)
                    waiting += [Goal(duty, source) for duty in reversed(self._keeping[source.point])]

    def _term(self, goal: Goal) -> Term:
        match goal.duty.goal:
            case Keeps():
                assert goal.clause
                return _is_kept(goal.duty, goal.clause.term, self._witness(goal.duty), word_of(self.word_bits))
            case Descends(point) as descends:
                return falls(descends, self.rankings[point.name])
            case term:
                return term

    def _attempt(self, goal: Goal, clauses: Iterable[Clause], limit: Term = TRUE) -> list[Use] | Counterexample:
        if (term := self._term(goal)) is TRUE:
            return []
        failure = [self._sizes, limit, goal.duty.given, ~term]
        return self._prover(goal.duty.scene).prove(failure, list(clauses), self._corners.get(goal.duty))

    def _strive(self, goal: Goal) -> list[Use] | Counterexample:
        """Learn on small boards. What then fails on a large one is a fault of size, of which samples know nothing."""
        corners, searches = self._corners_for(goal.duty), 0
        while isinstance(answer := self._attempt(goal, self.guesses.clauses, self._small), Counterexample):
            # Once a search is known to need a corner, the clauses that are learned without one are accidents.
            is_due = goal.duty not in self._corners and searches >= (
                0 if self._corners or self.guesses.lists.is_choosy else _SEARCHES_WITHOUT_A_CORNER
            )
            may_search = searches < _SEARCHES_A_GOAL and not (corners and is_due)
            if may_search and self.guesses.rule_out(goal.duty, self._term(goal), answer):
                searches += 1
            elif corners:
                self._corners[goal.duty] = corners.pop(0)
            else:
                return answer
        if isinstance(answer := self._attempt(goal, self.guesses.clauses), list):
            return answer
        playable = (self._attempt(goal, self.guesses.clauses, _at_most(side)) for side in (100, 1000))
        answer = next((each for each in playable if isinstance(each, Counterexample)), answer)
        self._steerings += 1
        is_worth_steering = not goal.clause or self._steerings <= _MOST_STEERINGS
        if is_worth_steering and ((stuck := self._stuck(goal, answer)).lead.opening or not goal.clause):
            raise stuck
        return answer

    def _corners_for(self, duty: Duty) -> list[Ordering]:
        """A search may be sure to succeed only at the first free slot from the corner opposite a white tile."""
        case = duty.scene.case
        is_due = duty.name.startswith(("move-", self._rule.name)) or self.guesses.lists.is_choosy
        if not (case and case.routine.body and is_due):
            return list({corner: None for other, corner in self._corners.items() if case and other.scene.case is case})
        whites = [sum(not block[-1 - k] for block in case.blocks) for k in range(len(CORNERS))]
        return [corner for corner, count in zip(CORNERS, whites, strict=True) if count == max(whites)]

    def _stuck(self, goal: Goal, state: Counterexample) -> Stuck:
        scene, clauses = goal.duty.scene, self.guesses.clauses
        names = circles(scene, self._term(goal), goal.duty.given)[2]
        concerned = {each: plausible(each, self.samples) for each in variables_of(self._machine) if each.name in names}
        entries = [x for x in walk([scene.premise, self._term(goal)]) if x.name and symbol_of(x) in concerned]
        is_tame = all_of(between(ends[0], x, ends[1]) for x in entries if (ends := concerned[symbol_of(x)]))
        on_its_board = all_equal((N, M), (lift(state.values[side.name]) for side in (N, M)))
        is_lifelike = all_of(lifelike(symbol_of(x), x, self.samples) for x in entries) & _at_most(CONTEST_SIDE)
        wishes = is_lifelike & on_its_board, is_lifelike, on_its_board
        tamer = (self._attempt(goal, clauses, is_tame & each) for each in wishes)
        state = next((each for each in tamer if isinstance(each, Counterexample)), state)
        case, values = scene.case, state.values
        blocks = [each for each in self._claim.subtask.blocks if not case or each in case.blocks]
        if case and goal.duty.name.startswith(self._rule.name):
            # Of blocks that get the same move, only some may leave a window without white.
            played = played_slot(case.routine.move)
            blocks.sort(key=lambda each: not compiled([self._rule.holds(played, [each])])(values)[0])
        is_of_size = isinstance(self._attempt(goal, clauses, self._small), list)
        attack = lead(self._machine, self._claim, values, blocks[-1], self.by_colours)
        return Stuck(goal.duty, state, blocks[-1], attack, is_of_size, concerned)

    def _give_up(self, clause: Clause) -> None:
        del self.guesses.clauses[clause]
        self._proofs = {goal: uses for goal, uses in self._proofs.items() if clause not in dict(uses)}

    def used(self) -> list[Clause]:
        needed = {goal.clause for goal in self._needed()}
        return [clause for clause in self.guesses.clauses if clause in needed]

    def moves(self) -> Iterator[tuple[list[Block], list[int]]]:
        """Each kind of block, with the lines that the invariant leaves able to return its move."""
        for duty in (each for each in self._duties if each.name.startswith(self._rule.name)):
            assert duty.scene.case
            prover, lines = self._prover(duty.scene), dict[int, None]()
            returns = [each for each in duty.scene.case.routine.endings if each.what == RETURNS]
            for ending in returns:
                failure = [self._sizes, duty.given, ending.when]
                if len(returns) == 1 or not isinstance(prover.prove(failure, self.used(), None), list):
                    lines[ending.line] = None
            yield blocks_of(duty.scene.case, self._claim), sorted(lines)

    def prune(self) -> None:
        """Drop each clause without which all the others can still be proved."""
        for clause in reversed(self.used()):
            others, proofs = [each for each in self.used() if each != clause], {}
            for goal in self._needed():
                if goal.clause != clause and clause in dict(self._proofs[goal]):
                    answer = self._attempt(goal, others)
                    if isinstance(answer, Counterexample):
                        break
                    proofs[goal] = answer
            else:
                self._proofs |= proofs

    def invariant(self) -> Invariant:
        clauses = {name: [each for each in self.used() if each.point == name] for name in self.guesses.points}
        instances: dict[str, dict[Instance, None]] = {duty.name: {} for duty in self._duties}
        for goal in self._needed():
            for source, arguments in self._proofs[goal]:
                name = (
                    source if isinstance(source, str) else f"{source.point}.{clauses[source.point].index(source) + 1}"
                )
                instances[goal.duty.name][Instance(name, arguments)] = None
        has_witness = WITNESS in symbols(each.term for each in self.used())
        return Invariant(
            {name: tuple(each.term for each in found) for name, found in clauses.items()},
            {name: terms for name, terms in self.rankings.items() if terms},
            {name: tuple(used) for name, used in instances.items() if used},
            {duty.name: self._witness(duty) for duty in self._keeping[DUE] if has_witness},
            self.by_colours,
        )


@cache
def _is_kept(duty: Duty, clause: Term, witness: Term, word: Bounds | None) -> Term:
    assert isinstance(duty.goal, Keeps)
    return is_kept(duty.goal, clause, witness, word)


def _sizes(claim: Claim) -> Term:
    if claim.board:
        return all_equal((N, M), map(lift, claim.board))
    return all_of(side <= most for side, most in zip((N, M), claim.largest or (), strict=False))


def _at_most(side: int) -> Term:
    return (N <= side) & (M <= side)
