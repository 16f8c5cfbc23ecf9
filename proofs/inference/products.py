"""Asks z3 about `t * d` and `k // d`, where d depends on the board alone, and yet keeps every question linear.

Each becomes a variable. A model is looked for on one board, where d is a number. A proof must hold on all, and so may
use only the `PRODUCT_FACTS`, at the instances that some model has broken.
"""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import Any, NamedTuple

from proofs.inference.forms import is_steady, plain_divisor
from proofs.obligations.facts import PRODUCT_FACTS
from proofs.obligations.invariant import Instance
from proofs.solvers.z3_session import Entries, Session
from semantics.machine.compiled import compiled
from semantics.machine.machine import M, N
from semantics.machine.terms import ONE, ZERO, Term, apply, equal, integer, lift, symbols, walk, with_arguments

_FIRST_BOARD = 3, 4
_MOST_ROUNDS = 40


class _Table(Entries):
    def __missing__(self, point: tuple[int, ...]) -> int:
        return self.get((), 0)


class Model(dict[str, Any]):
    """An integer or a table, by name. What z3 does not mention is 0."""

    def __init__(self, found: dict[str, Entries], tables: Container[str]) -> None:
        super().__init__({name: _Table(x) if name in tables else x[()] for name, x in found.items()})
        self._tables = tables

    def __missing__(self, name: str) -> Entries | int:
        return self.setdefault(name, _Table()) if name in self._tables else 0


class Refutation(NamedTuple):
    conditions: list[Term]
    facts: list[Instance]


class Product(NamedTuple):
    factor: Term
    steady: Term


class LinearSession:
    def __init__(self, session: Session, tables: Container[str], largest: int | None) -> None:
        self._session, self._tables, self._board = session, tables, _FIRST_BOARD
        self._landmarks = [ZERO, ONE, -ONE, *([lift(largest)] if largest else [])]
        self._known: dict[Instance, None] = {}

    def decide(self, conditions: Sequence[Term]) -> Model | Refutation:
        """A model that is true of the products, or failing that, one that the facts allow."""
        nonlinear = list(dict.fromkeys(each for condition in conditions for each in _nonlinear_in(condition)))
        if nonlinear and (exact := self._on_board(conditions, nonlinear)):
            return exact
        originals, products = {_linear(each): each for each in conditions}, self._products(nonlinear)
        facts = dict.fromkeys(fact for each in nonlinear for fact in _defining(each))
        facts |= {each: None for each in self._known if {each.arguments[:2], each.arguments[2:]} <= products.keys()}
        for _ in range(_MOST_ROUNDS):
            stated = {_stated(each): each for each in facts}
            answer = self._session.decide([*originals, *stated])
            if isinstance(answer, list):
                used = [stated[each] for each in answer if each in stated]
                self._known |= dict.fromkeys(used)
                return Refutation([originals[each] for each in answer if each in originals], used)
            model = Model(answer, self._tables)
            if not (broken := [each for each in _broken(list(products), model) if each not in facts]):
                break
            facts |= dict.fromkeys(broken)
        if not nonlinear:
            return model
        self._board = model[N.name], model[M.name]
        return self._on_board(conditions, nonlinear) or model

    def _on_board(self, conditions: Sequence[Term], nonlinear: Sequence[Term]) -> Model | None:
        exact = (term for each in nonlinear for term in _exact(each, self._board))
        answer = self._session.decide([*map(_linear, conditions), *dict.fromkeys(exact)])
        return None if isinstance(answer, list) else Model(answer, self._tables)

    def _products(self, nonlinear: Sequence[Term]) -> dict[tuple[Term, ...], None]:
        found = [each for term in nonlinear for each in _readings(term)]
        return dict.fromkeys([*found, *(Product(t, each.steady) for each in found for t in self._landmarks)])


def has_products(term: Term) -> bool:
    return bool(_nonlinear_in(term))


def _is_nonlinear(term: Term) -> bool:
    if term.op == "*":
        return all(symbols([each]) for each in term.args) and any(map(is_steady, term.args))
    return term.op in ("div", "mod") and term.args[1].op != "const" and is_steady(term.args[1])


@cache
def _nonlinear_in(condition: Term) -> list[Term]:
    """But for what C++ would make of a negative dividend, which is left open."""
    found = list(filter(_is_nonlinear, walk([condition])))
    negatives = {apply(each.op, -each.args[0], each.args[1]) for each in found if each.op != "*"}
    return [each for each in found if each not in negatives]


_images: dict[Term, Term] = {}


def _linear(root: Term) -> Term:
    for term in walk([root], _images):
        arguments = tuple(map(_images.__getitem__, term.args))
        plain = term if arguments == term.args else with_arguments(term, arguments)
        _images[term] = integer(f"#{len(_images)}") if _is_nonlinear(term) else plain
    return _images[root]


@cache
def _stated(fact: Instance) -> Term:
    return _linear(PRODUCT_FACTS[fact.fact].at(fact.arguments))


def _readings(term: Term) -> list[Product]:
    """`N * M` is a multiple of either side."""
    if term.op != "*":
        return [Product(apply("div", *term.args), term.args[1])]
    return [Product(*pair) for pair in (term.args, term.args[::-1]) if is_steady(pair[1])]


def _defining(term: Term) -> list[Instance]:
    if term.op != "*":
        return [Instance("product.divides", (term.args[0], plain_divisor(term.args[1])))]
    return [Instance("product.swaps", term.args)] * is_steady(term.args[0])


@cache
def _exact(term: Term, board: tuple[int, int]) -> list[Term]:
    steady = _readings(term)[0].steady
    other = term.args[0] if term.args[1] is steady else term.args[1]
    [value] = compiled([steady])({N.name: board[0], M.name: board[1]})
    sides = [equal(side, size) for side, size in zip((N, M), board, strict=True) if side in symbols([steady])]
    return [*sides, equal(_linear(term), apply(term.op, _linear(other), lift(value)))]


_measure = cache(lambda t, d: compiled([_linear(t), _linear(d), _linear(t * d)]))


def _broken(products: Sequence[tuple[Term, ...]], model: Model) -> Iterator[Instance]:
    measured = {each: _measure(*each)(model) for each in products}
    for one, other in permutations(products, 2):
        (t, d, small), (u, e, large) = measured[one], measured[other]
        if d == e >= 0 and t <= u and (large != small + (u - t) * d if u - t < 2 else large < small + d):
            yield Instance("product.rises", (*one, *other))
