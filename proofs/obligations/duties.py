"""What the induction must show of a machine, before an invariant is chosen. induction.md argues that it is enough."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.claims import Claim
from game.tiling.rules import Block
from proofs.obligations.facts import (
    BOARD,
    CORNERS,
    LINES,
    TURN,
    WHITES,
    WITNESS,
    filled,
    is_black,
    is_free,
    whites_after,
)
from proofs.obligations.premises import is_allowed_board
from proofs.obligations.windows import rule_for
from semantics.machine.linear import divided, tidy
from semantics.machine.machine import TILES, Case, Contents, Definition, Loop, M, Machine, N, Ordering, inside
from semantics.machine.terms import (
    FALSE,
    TRUE,
    ZERO,
    Bounds,
    Term,
    all_equal,
    all_of,
    between,
    equal,
    implies,
    indices,
    integer,
    ite,
    substitute,
    walk,
)

DUE = "due"
"""The point where a block is due. The other points are the heads of loops."""

SPARE = integer("spare.row"), integer("spare.column")
"""Some free slot."""
ANY_SLOT = integer("slot.row"), integer("slot.column")
WHOLE_BOARD = filled(indices(2))
COLOURS = tuple(is_black(tile, indices(2)) for tile in range(len(TILES)))
FREE_IN_LINE = tuple(each.symbols[0] for each in LINES)
GHOSTS = WHOLE_BOARD, TURN, *FREE_IN_LINE, WITNESS, *COLOURS, *WHITES


@dataclass(frozen=True, eq=False)
class Point:
    name: str
    symbols: tuple[Term, ...]
    """All that its clauses and its ranking may mention."""
    loop: Loop | None = None


@dataclass(frozen=True, eq=False)
class Scene:
    """What is known at some moment."""

    premise: Term
    symbols: tuple[Term, ...] = (N, M)
    points: tuple[tuple[Point, Term], ...] = ()
    """Those whose clauses hold, and on what condition."""
    orderings: tuple[Ordering, ...] = ()
    case: Case | None = None
    """None in `init`."""

    def named(self, name: str) -> str:
        return f"{name}.{self.case.name if self.case else 'init'}"


class Keeps(NamedTuple):
    """The point's clauses hold, at `ANY_SLOT`, of these values of its variables."""

    point: Point
    values: dict[Term, Term]


class Descends(NamedTuple):
    """The point's ranking falls when its variables take these values."""

    point: Point
    values: dict[Term, Term]


@dataclass(frozen=True, eq=False)
class Duty:
    name: str
    """What kind it is and, after a dot, which one of the kind."""
    meaning: str
    scene: Scene
    given: Term
    goal: Term | Keeps | Descends


def duties(machine: Machine, claim: Claim, word: Bounds | None = None, by_colours: bool = False) -> list[Duty]:
    """With a word, they include that every variable and every entry of a table fits in one.

    By colours they ask that no window is black. Otherwise they ask more, which takes no colours: that none is exposed.
    """
    before = Scene(is_allowed_board(N, M, claim.subtask))
    found, started = _through(machine.init.body, before, word)
    due = Point(DUE, (*started.symbols, *machine.state, *GHOSTS))
    returns = ~machine.init.fails
    start = _values(machine.state, machine.init.state)
    start |= dict.fromkeys([WHOLE_BOARD, *COLOURS], FALSE) | dict.fromkeys([TURN, *WHITES], ZERO)
    start |= dict(zip(FREE_IN_LINE, (M, N), strict=True))
    found.append(Duty("init-returns", "init does not fail", started, TRUE, returns))
    found.append(Duty("invariant-at-start", "the invariant holds after init", started, returns, Keeps(due, start)))
    found += _fits("state-fits-at-start", started, returns, machine.init.state, word)
    for case in machine.cases:
        if blocks_of(case, claim):
            premise = started.premise & returns & is_free(SPARE)
            orderings = started.orderings + CORNERS + LINES
            scene = Scene(premise, due.symbols, (*started.points, (due, TRUE)), orderings, case)
            in_loops, ended = _through(case.routine.body, scene, word)
            found += [*in_loops, *_of_move(machine, claim, ended, due, word, by_colours)]
    return found


def _through(body: Sequence[Definition], scene: Scene, word: Bounds | None) -> tuple[list[Duty], Scene]:
    """The duties of the loops, and what is known once all the definitions have been made."""
    found: list[Duty] = []
    for each in body:
        defined = each.symbols if isinstance(each, Ordering) else each.variables
        assert not {symbol.name for symbol in scene.symbols}.intersection(symbol.name for symbol in defined)
        if isinstance(each, Ordering):
            scene = replace(scene, symbols=scene.symbols + each.symbols, orderings=(*scene.orderings, each))
            continue
        name = scene.named(each.name)
        point = Point(name, scene.symbols + each.variables, each)
        first, following = _values(each.variables, each.first), _values(each.variables, each.next)
        found.append(
            Duty(f"loop-starts.{name}", "a loop's invariant holds on entry", scene, each.entered, Keeps(point, first))
        )
        found += _fits(f"state-fits-on-entry.{name}", scene, each.entered, each.first, word)
        head = replace(scene, symbols=point.symbols, points=(*scene.points, (point, each.entered)))
        inner, scene = _through(each.body, head, word)
        found += inner
        found.append(
            Duty(f"loop-keeps.{name}", "a loop's invariant holds again", scene, each.again, Keeps(point, following))
        )
        found.append(Duty(f"loop-ends.{name}", "a loop's ranking falls", scene, each.again, Descends(point, following)))
        found += _fits(f"state-fits-in-loop.{name}", scene, each.again, each.next, word)
        scene = replace(scene, premise=scene.premise & ~each.again)
    return found, scene


def _of_move(
    machine: Machine, claim: Claim, scene: Scene, due: Point, word: Bounds | None, by_colours: bool
) -> Iterator[Duty]:
    """Each may assume those before it."""
    assert scene.case
    blocks, routine = blocks_of(scene.case, claim), scene.case.routine
    played, given = played_slot(routine.move), TRUE
    is_even = all_of(equal(tidy(x - half * 2), 0) for x, half in zip(routine.move, played, strict=True))
    for name, meaning, goal in [
        ("move-returns", "receive_block returns two integers", ~routine.fails),
        ("move-even", "both coordinates are even", is_even),
        ("move-inside", "the move is on the board", inside(BOARD, played)),
        ("move-free", "the move is to a free slot", ~filled(played)),
    ]:
        yield Duty(scene.named(name), meaning, scene, given, goal)
        given &= goal
    name, meaning, rule = rule_for(by_colours)
    yield Duty(scene.named(name), meaning, scene, given, rule(played, blocks))
    # Another block is due only if a different slot is free.
    given &= ~all_equal(SPARE, played)
    is_played = all_equal(indices(2), played)
    after = _values(machine.state, routine.state) | {WHOLE_BOARD: WHOLE_BOARD | is_played, TURN: TURN + 1}
    after |= {table: ite(is_played, tile, table) for table, tile in zip(COLOURS, TILES, strict=True)}
    after |= dict(zip(WHITES, whites_after(), strict=True))
    for count, line in zip(FREE_IN_LINE, played, strict=True):
        after[count] = ite(equal(count.args[0], line), count - 1, count)
    yield Duty(scene.named("invariant-kept"), "the invariant holds again", scene, given, Keeps(due, after))
    yield from _fits(scene.named("state-fits-again"), scene, given, routine.state, word)


def blocks_of(case: Case, claim: Claim) -> list[Block]:
    return [each for each in case.blocks if each in claim.subtask.blocks]


def played_slot(move: Sequence[Term]) -> list[Term]:
    """A move is mostly twice something on each branch, and solvers are quicker without the division."""
    halves: dict[Term, Term] = {}
    choices = [term for term in walk(move) if term.op == "ite"]
    for term in choices:
        condition, *branches = term.args
        halves[term] = ite(condition, *(halves[each] if each in halves else divided(each, 2) for each in branches))
    return [halves[x] if x in halves else divided(x, 2) for x in move]


def _values(variables: Sequence[Term], contents: Sequence[Contents]) -> dict[Term, Term]:
    return {variable: each.term for variable, each in zip(variables, contents, strict=True)}


def _fits(name: str, scene: Scene, given: Term, contents: Sequence[Contents], word: Bounds | None) -> list[Duty]:
    """A table's box must fit too, so that `any_entry` can name each entry that is not 0."""
    if word is None:
        return []
    goals = []
    for value, box in contents:
        goal, entry = between(word[0], value, word[1]), indices(len(box))
        for x, (low, high) in reversed(list(zip(entry, box, strict=True))):
            goal = (low >= word[0]) & (high <= word[1] + 1) & implies((x >= low) & (x < high), goal)
        goals += substitute([goal], dict(zip(entry, any_entry(len(box)), strict=True)))
    return [Duty(name, "the state fits its words", scene, given, all_of(goals))]


def any_entry(dimensions: int) -> list[Term]:
    return [integer(f"entry.{k}") for k in range(dimensions)]
