"""The obligations of the proof by induction: a machine's duties, for one invariant. induction.md has the argument.

A fact about every slot is assumed only at the instances that the invariant names, and shown at an arbitrary slot. So no
obligation has a quantifier.
"""

from collections.abc import Iterable, Sequence
from math import prod

from game.advice import NextStep
from game.claims import Claim
from game.errors import Undecided
from proofs.obligations.duties import ANY_SLOT, DUE, SPARE, Descends, Duty, Keeps, Scene, any_entry, blocks_of, duties
from proofs.obligations.facts import (
    PRODUCT_FACTS,
    TURN,
    TURN_FACTS,
    WHITES,
    WITNESS,
    Fact,
    block_facts,
    clause_fact,
    ordering_facts,
)
from proofs.obligations.grounding import Grounding
from proofs.obligations.invariant import Invariant
from proofs.obligations.obligation import Obligation
from semantics.machine.machine import SLOT, M, Machine, N
from semantics.machine.terms import (
    FALSE,
    TRUE,
    ZERO,
    Bounds,
    Term,
    all_of,
    assign,
    between,
    integer,
    ite,
    lift,
    substitute,
    symbols,
    walk,
)

MAX_WORD_BITS = 200
_MOST_DIMENSIONS = 8


def induction(machine: Machine, invariant: Invariant, claim: Claim, word_bits: int | None = None) -> list[Obligation]:
    """Over unbounded integers, or with each variable in a signed word of this many bits.

    A duty whose goal is plainly true gives no obligation.
    """
    if word_bits is not None and claim.largest is None:
        raise Undecided("words of a fixed width cannot hold every N and M", NextStep.USE_SMT)
    word, obligations = word_of(word_bits), []
    owed = duties(machine, claim, word, invariant.by_colours)
    points = {point.name for duty in owed for point, _ in duty.scene.points}
    if stray := (invariant.clauses.keys() - points) | (
        {*invariant.instances, *invariant.witnesses} - {duty.name for duty in owed}
    ):
        raise Undecided(f"the invariant speaks of {min(stray)[:40]!a}, which is no part of the proof")
    for duty in owed:
        if (goal := goal_of(duty, invariant, word)) is TRUE:
            continue
        grounding = Grounding(sized_by(claim), duty.scene.orderings, word)
        premise = grounding.of(all_of([duty.scene.premise, duty.given, *_assumed(duty, invariant, claim, word)]))
        goal = grounding.of(goal)
        parts = substitute([premise & grounding.consistency(), goal], _opaque(duty, invariant, grounding))
        obligations.append(Obligation(duty.name, duty.meaning, *parts))
    return obligations


def _opaque(duty: Duty, invariant: Invariant, grounding: Grounding) -> dict[Term, Term]:
    """A variable for each product, quotient and remainder of unknowns of which an assumed fact speaks.

    That only forgets what they mean. The facts say what is needed, and no solver has to multiply or divide.
    """
    terms: list[Term] = []
    for name, arguments in invariant.instances.get(duty.name, ()):
        if fact := PRODUCT_FACTS.get(name):
            terms += [Fact(fact.formals, each).at(arguments) for each in walk([fact.term]) if _is_nonlinear(each)]
    grounded = dict.fromkeys(filter(_is_nonlinear, map(grounding.of, terms)))
    return {each: integer(f"opaque@@{k}", each.bounds) for k, each in enumerate(grounded)}


def _is_nonlinear(term: Term) -> bool:
    unknowns = term.args if term.op == "*" else term.args[1:]
    return term.op in ("*", "div", "mod") and all(each.op != "const" for each in unknowns)


def word_of(bits: int | None) -> Bounds | None:
    return None if bits is None else (-(1 << bits - 1), (1 << bits - 1) - 1)


def goal_of(duty: Duty, invariant: Invariant, word: Bounds | None = None) -> Term:
    if isinstance(duty.goal, Term):
        return duty.goal
    point = duty.goal.point
    if isinstance(duty.goal, Descends):
        return falls(duty.goal, _within(invariant.rankings.get(point.name, ()), point.symbols, point.name))
    clauses = _within(invariant.clauses.get(point.name, ()), point.symbols + SLOT, point.name)
    [witness] = _within([invariant.witnesses.get(duty.name, ZERO)], duty.scene.symbols + WITNESS.args, duty.name)
    return is_kept(duty.goal, all_of(clauses), witness, word)


def is_kept(goal: Keeps, clause: Term, witness: Term, word: Bounds | None) -> Term:
    """The witness changes only where a block falls due. It may be anything, and so is simply made to fit a word."""
    fitting = ite(between(word[0], witness, word[1]), witness, 0) if word else witness
    values = goal.values | {WITNESS: fitting} if goal.point.name == DUE else goal.values
    return assign(substitute([clause], dict(zip(SLOT, ANY_SLOT, strict=True))), values)[0]


def falls(goal: Descends, ranking: Sequence[Term]) -> Term:
    """Some part that is not negative falls, and none before it rises. That cannot go on for ever."""
    result = FALSE
    for before, after in reversed(list(zip(ranking, assign(ranking, goal.values), strict=True))):
        result = ((before >= 0) & (after < before)) | ((after <= before) & result)
    return result


def _facts(scene: Scene, invariant: Invariant, claim: Claim, word: Bounds | None) -> dict[str, Fact]:
    facts = {name: fact for ordering in scene.orderings for name, fact in ordering_facts(ordering).items()}
    facts |= PRODUCT_FACTS | (
        TURN_FACTS | block_facts(blocks_of(scene.case, claim), claim.subtask) if scene.case else {}
    )
    for point, when in scene.points:
        clauses = _within(invariant.clauses.get(point.name, ()), point.symbols + SLOT, point.name)
        facts |= {f"{point.name}.{number}": clause_fact(clause, when, word) for number, clause in enumerate(clauses, 1)}
    return facts


def _assumed(duty: Duty, invariant: Invariant, claim: Claim, word: Bounds | None) -> list[Term]:
    facts, assumed = _facts(duty.scene, invariant, claim, word), []
    known = [*duty.scene.symbols, *SPARE, *ANY_SLOT, *any_entry(_MOST_DIMENSIONS)]
    known += [symbol for ordering in duty.scene.orderings for symbol in ordering.symbols]
    for name, arguments in invariant.instances.get(duty.name, ()):
        fact = facts.get(name)
        if fact is None or len(arguments) != len(fact.formals) or any(each.is_bool for each in arguments):
            raise Undecided(f"`{duty.name}` cannot assume {name[:40]!a} at these arguments")
        assumed.append(fact.at(_within(arguments, known, duty.name)))
    return assumed


def _within(terms: Sequence[Term], allowed: Iterable[Term], where: str) -> Sequence[Term]:
    """A clause about what is defined later, or changes meanwhile, would mean something else when it is assumed."""
    known = set(allowed)
    for symbol in symbols(terms):
        if symbol not in known:
            raise Undecided(f"the invariant mentions {symbol.name[:40]!a}, which has no value at `{where}`")
    return terms


def sized_by(claim: Claim) -> dict[Term, Term]:
    """N, M, the counts of blocks and the free slot, within the claim's bounds. They need no word."""
    sized = {x: integer(x.name, (0, prod(claim.largest) - 1)) for x in (TURN, *WHITES)} if claim.largest else {}
    for side, spare, largest in zip((N, M), SPARE, claim.largest or (), strict=False):
        sized[side] = lift(largest) if claim.board else integer(side.name, (1, largest))
        sized[spare] = integer(spare.name, (0, largest - 1))
    return sized
