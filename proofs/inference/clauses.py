"""Finds a clause that is true of every sample and false of a given state.

That is a hitting set: each sample must make one of its literals true. Of all such clauses the best is the one that is
false of most shuffled samples, at a price for each literal. The shortest one is seldom the one that a proof needs.
"""

import random
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from proofs.inference.features import Feature, Sort
from proofs.inference.prover import Counterexample, on_the_board
from proofs.inference.related_variables import without_tests
from semantics.machine.compiled import Values, compiled
from semantics.machine.linear import as_sum, from_sum, tidy
from semantics.machine.machine import SLOT, M, N
from semantics.machine.terms import ONE, ZERO, Term, any_of, as_boolean, equal, ite, symbols, walk
from semantics.machine.text import FILLED

_PRICE = 0.2
_DETOURS = 1, 0.8, 0.3, 0.03
_MOST_NODES = 3000
_MOST_SLOTS, _MOST_ROWS, _SHUFFLED = 25, 16_000, 3000
_LARGEST = 1 << 40

Numbers = NDArray[np.int64]


class Literal(NamedTuple):
    """That one feature less another lies within a range, or else that it differs from a number."""

    left: int
    right: int
    low: int
    high: int
    is_negated: bool = False


class Found(NamedTuple):
    score: float
    literals: tuple[int, ...]


def _bits(truths: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


class Clauses:
    def __init__(
        self,
        features: Sequence[Feature],
        moments: Sequence[Values],
        are_related: Callable[[Term, Term], bool],
        banned: Container[Term],
        concerns: Collection[str] | None,
    ) -> None:
        self._are_related, self._banned = cache(are_related), banned
        self._features = [*features, Feature(ZERO, Sort.FLAG)]
        self._measure = compiled([each.term for each in self._features], SLOT)
        table, shuffled = self._tabulate(moments)
        self._literals = list(self._all_literals(table))
        self._columns = np.array(self._literals, np.int64).reshape(-1, 5).T
        self._truth = self._truths(table)
        self._misses = list(map(_bits, ~self._truth))
        self._false = list(map(_bits, ~self._truths(shuffled)))
        self._everyone, self._shuffled = (1 << table.shape[1]) - 1, shuffled.shape[1]
        terms = [(self._features[each.left].term, self._features[each.right].term) for each in self._literals]
        names = cache(
            lambda pair: frozenset(
                symbol.name for symbol in [*without_tests(pair), *(x for x in SLOT if x in symbols(pair))]
            )
        )
        self._names = list(map(names, terms))
        self._prices = [
            self._price(each) * (1 if concerns is None or names.issubset(concerns) else 0.1)
            for each, names in zip(self._literals, self._names, strict=True)
        ]
        self._is_natural = [
            not self._is_odd(*each[:2]) and not each.is_negated and (concerns is None or names.issubset(concerns))
            for each, names in zip(self._literals, self._names, strict=True)
        ]
        self._kin: dict[tuple[int, int], list[int]] = {}
        for k, each in enumerate(self._literals):
            self._kin.setdefault(each[:2], []).append(k)
        self._is_on_slot = [any(map(_is_of_the_slot, pair)) for pair in terms]

    def _tabulate(self, moments: Sequence[Values]) -> tuple[Numbers, Numbers]:
        """A column for each moment and slot, and the same with each feature shuffled among the columns of its board."""
        generator, rows, boards = random.Random(0), list[tuple[int, ...]](), list[int]()
        for values in generator.sample(moments, len(moments)):
            n, m = values[N.name], values[M.name]
            slots = list(product(range(n), range(m)))
            chosen = slots if len(slots) <= _MOST_SLOTS else generator.sample(slots, _MOST_SLOTS)
            rows += [self._measure(values, *slot) for slot in chosen]
            boards += [n << 32 | m] * len(chosen)
            if len(rows) > _MOST_ROWS:
                break
        table = _numbers(rows, len(self._features))
        shuffler = np.random.default_rng(0)
        kept = shuffler.permutation(len(rows))[:_SHUFFLED]
        order = [np.lexsort((shuffler.random(len(kept)), np.array(boards)[kept])) for _ in self._features]
        return table, np.array([feature[kept][each] for feature, each in zip(table, order, strict=True)])

    def _all_literals(self, table: Numbers) -> Iterator[Literal]:
        zero, seen = len(self._features) - 1, set[tuple[object, ...]]()
        pairs = [(a, b) for a, b in combinations(range(zero), 2) if self._are_comparable(a, b)]
        lines = Sort.ROW, Sort.COLUMN
        pairs += [(a, zero) for a in range(zero) if self._features[a].sort not in lines and not self._is_general(a)]
        for a, b in pairs:
            left, right = self._features[a], self._features[b]
            gap = as_sum(left.term - right.term)
            shift = gap.pop(ONE, 0)
            if left.sort is Sort.FLAG:
                values = np.unique(table[a]).tolist()[:6] or [0]
                cuts, points = sorted({*values, *(value - 1 for value in values)}), values
            else:
                cuts, points = [-2, -1, 0, 1], [-1, 0, 1]
            ranges = [(*ends, False) for cut in cuts for ends in ((-_LARGEST * 4, cut), (cut + 1, _LARGEST * 4))]
            for low, high, is_negated in [*ranges, *((k, k, negated) for k in points for negated in (False, True))]:
                ends = [end - shift if abs(end) < _LARGEST else end for end in (low, high)]
                key = frozenset(gap.items()), *ends, is_negated
                if gap and key not in seen:
                    seen |= {key, (frozenset((x, -k) for x, k in gap.items()), -ends[1], -ends[0], is_negated)}
                    yield Literal(a, b, low, high, is_negated)

    def _are_comparable(self, a: int, b: int) -> bool:
        is_one_sort = self._features[a].sort == self._features[b].sort != Sort.FLAG
        return is_one_sort and not (self._is_general(a) and self._is_general(b))

    def _is_general(self, a: int) -> bool:
        """A measure or its end. No clause need speak of those alone."""
        return self._features[a].is_general

    def _is_edge(self, a: int) -> bool:
        return set(symbols([self._features[a].term])) <= {N, M}

    def _price(self, literal: Literal) -> float:
        """Offsets and the edges of the board are what accidents of small boards are made of."""
        a, b, low, high, _ = literal
        if self._features[a].sort is Sort.FLAG:
            return _PRICE
        is_plain = low in (0, 1) or high in (0, -1) if low != high else low == 0
        edges = self._is_edge(a) + self._is_edge(b) + (self._is_edge(b) and self._features[a].term in SLOT)
        is_loose = low == high and self._features[a].term not in SLOT
        oddity = 0.02 if self._is_odd(a, b) else 1
        return _PRICE * oddity * (1 if is_plain else 0.3) * 0.3**edges * (0.7 if is_loose else 1)

    def _is_odd(self, a: int, b: int) -> bool:
        """Whether it compares two of the file's numbers that the file never does."""
        terms = self._features[a].term, self._features[b].term
        is_general = terms[0] in SLOT or any(self._is_edge(k) or self._is_general(k) for k in (a, b))
        return not is_general and not self._are_related(*terms)

    def _truths(self, table: Numbers) -> NDArray[np.bool_]:
        """A row for each literal."""
        left, right, low, high, is_negated = self._columns
        if table.shape[1] == 1:
            gaps = table[left] - table[right]
            return np.not_equal((low[:, None] <= gaps) & (gaps <= high[:, None]), is_negated[:, None])
        gap = cache(lambda a, b: np.clip(table[a] - table[b], -30_000, 30_000).astype(np.int16))
        truths = np.empty((len(self._literals), table.shape[1]), bool)
        for row, (a, b, least, most, negated) in zip(truths, self._literals, strict=True):
            row[:] = ((gap(a, b) >= max(least, -30_000)) & (gap(a, b) <= min(most, 30_000))) ^ negated
        return truths

    def units(self, state: Counterexample, own: Collection[str]) -> list[Found]:
        """Single literals, such as bounds. A state that breaks one is malformed, and would only teach accidents."""
        found = {}
        for slot in state.slots[: state.principal]:
            for k in self._weakest_false(state.values, slot):
                if not self._misses[k] and self._is_natural[k] and self._is_acceptable((k,), own):
                    found[k] = Found(1, (k,))
        return list(found.values())

    def refuting(
        self,
        state: Counterexample,
        circles: Sequence[Collection[str]],
        own: Collection[str],
        longest: int,
        to_beat: float,
    ) -> Found | None:
        """The best clause that is false at one of the slots, and uses one of its `own` names.

        A literal costs more, the later the first circle that holds its names. It must be in one.
        """
        distance = cache(lambda names: next((k for k, circle in enumerate(circles) if names.issubset(circle)), None))
        best, tried = Found(to_beat, ()), set[tuple[int, ...]]()
        falses = [self._weakest_false(state.values, slot) for slot in state.slots]
        for level in range(4):
            for number, false in enumerate(falses):
                prices = {
                    k: self._prices[k] * _DETOURS[far]
                    for k in false
                    if (far := distance(self._names[k])) is not None and self._level_allows(level, k)
                    if number < state.principal or not self._is_on_slot[k] or FILLED in self._names[k]
                }
                if prices and tuple(prices) not in tried:
                    tried.add(tuple(prices))
                    best = self._search(prices, own, longest, best, needs_slot=level == 3)
        return best if best.literals else None

    def _level_allows(self, level: int, k: int) -> bool:
        """First clauses about no slot, then about a row, then a column, and then about a slot."""
        return all(level >> axis & 1 or x.name not in self._names[k] for axis, x in enumerate(SLOT))

    def _weakest_false(self, values: Values, slot: tuple[int, int]) -> list[int]:
        column = _numbers([self._measure(values, *slot)], len(self._features))
        false = np.flatnonzero(~self._truths(column)[:, 0]).tolist()
        weakest: dict[tuple[object, ...], int] = {}
        for k in false:
            a, b, low, high, is_negated = self._literals[k]
            if low != high or is_negated:
                side = "differs" if is_negated else low < -_LARGEST
                if (a, b, side) not in weakest or side is True:
                    weakest[a, b, side] = k
        return [k for k in weakest.values() if self._misses[k] != self._everyone]

    def _search(
        self, prices: dict[int, float], own: Collection[str], longest: int, best: Found, needs_slot: bool
    ) -> Found:
        usable = list(prices)
        truth = self._truth[list(usable)]
        counts = truth.sum(axis=0, dtype=np.uint8 if len(usable) < 256 else np.uint16)
        fewest = int(counts.min(initial=255))
        if not fewest:
            return best
        # Branch on a sample that few literals hit.
        layers = [_bits(counts <= fewest + extra) for extra in (0, 1, 2, 3, 5, 8, 12, 18)] + [self._everyone]
        hitting = cache(lambda sample: [usable[k] for k in np.flatnonzero(truth[:, sample]).tolist()])
        nodes = 0

        def extend(chosen: tuple[int, ...], missed: int, false: int, paid: float, excluded: frozenset[int]) -> None:
            nonlocal best, nodes
            nodes += 1
            hard = next(filter(None, map(missed.__and__, layers)), 0)
            options = hitting(hard.bit_length() - 1) if hard else usable
            if not chosen and needs_slot:
                options = [k for k in usable if self._is_on_slot[k]]
            deeper, may_deepen, most = [], len(chosen) + 1 < longest, (false.bit_count() + 1) * paid
            for k in options:
                if most * prices[k] <= best.score or k in excluded:
                    continue
                score = ((still := false & self._false[k]).bit_count() + 1) * paid * prices[k]
                if score <= best.score:
                    continue
                if rest := missed & self._misses[k]:
                    if may_deepen and score * _PRICE > best.score:
                        deeper.append((score, k, rest, still))
                elif self._is_acceptable(clause := (*chosen, k), own):
                    best = Found(score, clause)
            for score, k, rest, still in sorted(deeper, key=lambda option: -option[0]):
                if score * _PRICE > best.score and nodes < _MOST_NODES:
                    extend((*chosen, k), rest, still, paid * prices[k], excluded)
                    excluded |= {k}

        extend((), self._everyone, (1 << self._shuffled) - 1, 1 / (self._shuffled + 1), frozenset())
        return best

    def _is_acceptable(self, literals: tuple[int, ...], own: Collection[str]) -> bool:
        if not any(self._names[k].intersection(own) for k in literals):
            return False
        return self.term(literals) not in self._banned

    def _holds(self, literals: Sequence[int]) -> bool:
        missed = self._everyone
        for k in literals:
            missed &= self._misses[k]
        return not missed

    def strengthened(self, literals: tuple[int, ...]) -> tuple[int, ...]:
        """Narrow each literal as far as the samples allow, unless that has been tried and has failed."""
        for place in range(len(literals)):
            old = self._literals[literals[place]]
            for k in self._kin[old[:2]]:
                trial = (*literals[:place], k, *literals[place + 1 :])
                if _implies(self._literals[k], self._literals[literals[place]]) and self._holds(trial):
                    literals = literals if self.term(trial) in self._banned else trial
        return literals

    def term(self, literals: Sequence[int]) -> Term:
        return on_the_board(any_of(self.parts(literals)))

    def parts(self, literals: Sequence[int]) -> list[Term]:
        """Those about the slot itself come last."""
        parts = []
        for k in sorted(literals, key=lambda k: (self._is_on_slot[k], k)):
            a, b, low, high, is_negated = self._literals[k]
            gap = as_sum(self._features[a].term - self._features[b].term)
            parts.append(~_within(gap, low, high) if is_negated else _within(gap, low, high))
        return parts


def _numbers(rows: Sequence[Sequence[int]], width: int) -> Numbers:
    try:
        return np.array(rows, np.int64).reshape(-1, width).T.clip(-_LARGEST, _LARGEST)
    except OverflowError:
        return _numbers([[min(max(x, -_LARGEST), _LARGEST) for x in row] for row in rows], width)


@cache
def _is_of_the_slot(term: Term) -> bool:
    return set(SLOT) <= set(walk([term]))


def _implies(one: Literal, other: Literal) -> bool:
    if one.is_negated or other.is_negated:
        return not one.is_negated and not one.low <= other.low <= one.high
    return other.low <= one.low and one.high <= other.high


def _within(gap: dict[Term, int], low: int, high: int) -> Term:
    """As a comparison of two sums with no minus signs."""
    shift = gap.pop(ONE, 0)
    left, right = (from_sum({x: k * sign for x, k in gap.items() if k * sign > 0}) for sign in (1, -1))
    if left.op == "ite" and right is ZERO and left.bounds == (0, 1):
        flag, (if_not, if_so) = as_boolean(left), (low <= shift + value <= high for value in range(2))
        return ite(flag, if_so, if_not)
    if low == high:
        return equal(left, tidy(right + (low - shift)))
    if low < -_LARGEST:
        bound = high - shift
        return left <= tidy(right + bound) if bound >= 0 else left < tidy(right + (bound + 1))
    bound = low - shift
    return left >= tidy(right + bound) if bound <= 0 else left > tidy(right + (bound - 1))
