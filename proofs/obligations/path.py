"""The obligations for the Path Game's shortcuts. path.md argues that they imply the claim.

A board with black cells is summed up by its width, its first and last black cells, and the parity of its gaps. All the
arithmetic about those is translated from the shipped helpers; only the rules of the game are written here.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.claims import PathClaim
from proofs.obligations.obligation import Obligation
from semantics.machine.terms import (
    ZERO,
    Term,
    all_of,
    any_of,
    as_boolean,
    as_integer,
    between,
    equal,
    integer,
    ite,
    lift,
)
from semantics.python.extraction import translate_functions
from semantics.source import Source


class _Cell(NamedTuple):
    row: Term
    column: Term


def _may_precede(left: _Cell, right: _Cell) -> Term:
    """Whether two black cells in this order leave a path."""
    return right.column - left.column >= ite(equal(left.row, right.row), 1, 2)


def shortcuts(source: Source, claim: PathClaim) -> list[Obligation]:
    translated = translate_functions(source)
    raises: list[Term] = []

    def call(name: str, *arguments: Term, results: int = 1) -> list[Term]:
        values, failure = translated(name, arguments, results)
        raises.append(failure)
        return values

    def says(name: str, *arguments: Term) -> Term:
        return as_boolean(call(name, *arguments)[0])

    def move(name: str, *arguments: Term) -> _Cell:
        return _Cell(*call(name, *arguments, results=2))

    def gap(left: _Cell, right: _Cell) -> Term:
        return call("gap_parity", *left, *right)[0]

    def number(name: str) -> Term:
        return integer(name, None if claim.up_to is None else (0, claim.up_to))

    def cell(name: str) -> _Cell:
        return _Cell(integer(f"{name}.row", (0, 1)), number(f"{name}.column"))

    width, count, parity = number("width"), number("count"), integer("parity", (0, 1))
    first, last, before, after, played = map(cell, ("first", "last", "before", "after", "played"))

    def on_board(at: _Cell) -> Term:
        return between(0, at.row, 1) & between(0, at.column, width - 1)

    def lost(left: _Cell = first, right: _Cell = last, change: Term = ZERO) -> Term:
        return says("xor_is_zero", width, left.column, right.column, (parity + change) % 2)

    def lost_after_opening(at: _Cell) -> Term:
        return says("xor_is_zero", width, at.column, at.column, ZERO)

    def in_margin(at: _Cell) -> Term:
        return on_board(at) & (_may_precede(at, first) | _may_precede(last, at))

    def lost_after_margin(at: _Cell) -> Term:
        return ite(at.column < first.column, lost(at, last, gap(at, first)), lost(first, at, gap(last, at)))

    def in_gap(at: _Cell) -> Term:
        return on_board(at) & _may_precede(before, at) & _may_precede(at, after)

    def lost_after_gap(at: _Cell) -> Term:
        return lost(change=gap(before, at) + gap(at, after) - gap(before, after))

    def prefers_gap() -> Term:
        return says("wins_in_a_gap", width, first.column, last.column, parity)

    def ends_differ(end: _Cell) -> Term:
        return as_integer(~equal(first.row, end.row))

    def parity_from_ends(end: _Cell, cells: Term) -> Term:
        return (end.column - first.column + cells - 1 + ends_differ(end)) % 2

    white = width >= 1
    board = on_board(first) & on_board(last) & (first.column <= last.column)
    neighbours = all_of(
        [board, first.column <= before.column, _may_precede(before, after), after.column <= last.column]
    )
    counted = board & between(1, count, width) & equal(parity, parity_from_ends(last, count))

    obligations = []

    def require(name: str, meaning: str, setting: Term, statement: Callable[[], tuple[Term, Term]]) -> None:
        """In the setting no helper raises, and the statement's first half implies its second."""
        raises.clear()
        case, conclusion = statement()
        obligations.append(Obligation(name, meaning, setting, ~any_of(raises) & (~case | conclusion), case))

    always = lift(True)
    require(
        "gap-parity-is-a-bit",
        "a gap adds 0 or 1",
        neighbours,
        lambda: (always, between(0, gap(before, after), 1)),
    )
    require(
        "lost-white-board",
        "from a white board called lost, every move leads to a board called won",
        white & on_board(played),
        lambda: (says("white_is_lost", width), ~lost_after_opening(played)),
    )
    require(
        "lost-margin-move",
        "from a board called lost, every move in a margin leads to one called won",
        board & in_margin(played),
        lambda: (lost(), ~lost_after_margin(played)),
    )
    require(
        "lost-gap-move",
        "from a board called lost, every move in a gap leads to one called won",
        neighbours & in_gap(played),
        lambda: (lost(), ~lost_after_gap(played)),
    )
    require(
        "won-white-board",
        "on a white board called won, the shipped move leads to a board called lost",
        white,
        lambda: (~says("white_is_lost", width), on_board(at := move("white_move", width)) & lost_after_opening(at)),
    )
    require(
        "won-margin-move",
        "the shipped move in a margin is legal, and leads to a board called lost",
        board,
        lambda: (
            ~lost() & ~prefers_gap(),
            in_margin(at := move("margin_move", width, *first, *last, parity)) & lost_after_margin(at),
        ),
    )
    require(
        "odd-gap-exists",
        "the move is in a gap only if the parity is odd",
        board,
        lambda: (~lost() & prefers_gap(), equal(parity, 1)),
    )
    require(
        "won-gap-move",
        "the shipped move in an odd gap is legal, and leads to a board called lost",
        neighbours,
        lambda: (
            ~lost() & prefers_gap() & equal(gap(before, after), 1),
            in_gap(at := move("gap_move", *before)) & lost_after_gap(at),
        ),
    )
    require(
        "parity-from-the-ends",
        "one more black cell keeps the parity a function of the ends and the count",
        counted & on_board(played) & _may_precede(last, played),
        lambda: (always, equal((parity + gap(last, played)) % 2, parity_from_ends(played, count + 1))),
    )
    require(
        "peeling-agrees",
        "peeling calls the same boards lost",
        counted,
        lambda: (
            always,
            equal(says("peeled_is_lost", width, first.column, last.column, count, ends_differ(last)), lost()),
        ),
    )
    require(
        "peeling-agrees-on-white",
        "peeling calls the same white boards lost",
        white,
        lambda: (always, equal(says("peeled_white_is_lost", width), says("white_is_lost", width))),
    )
    return obligations
