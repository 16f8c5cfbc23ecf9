"""Gates and two's-complement words, as clauses. Each gate's output is a new variable, defined to equal it."""

from collections.abc import Iterable

from game.advice import NextStep
from game.errors import Undecided

MAX_CLAUSES = 2_000_000

Clause = tuple[int, ...]

ON = 1 << 62
OFF = -ON
"""The constants. They act like literals, and are folded away before any clause is written."""

Word = list[int]
"""Literals from the lowest bit to the sign, which repeats for ever."""


def constant(value: int) -> Word:
    return [ON if value >> i & 1 else OFF for i in range(value.bit_length() + 1)]


def resize(word: Word, width: int) -> Word:
    return (word + word[-1:] * width)[:width]


class Circuit:
    def __init__(self) -> None:
        self.variables = 0
        self.clauses: list[Clause] = []
        self._gates: dict[tuple[object, ...], int] = {}

    def fresh(self) -> int:
        if len(self.clauses) > MAX_CLAUSES:
            raise Undecided(f"the formula has over {MAX_CLAUSES:,} clauses", NextStep.USE_SMT)
        self.variables += 1
        return self.variables

    def all_of(self, literals: Iterable[int]) -> int:
        distinct = set(literals) - {ON}
        if OFF in distinct or any(-literal in distinct for literal in distinct):
            return OFF
        if len(distinct) <= 1:
            return distinct.pop() if distinct else ON
        inputs = sorted(distinct)
        key = "and", *inputs
        if key not in self._gates:
            out = self._gates[key] = self.fresh()
            self.clauses += [(-out, literal) for literal in inputs]
            self.clauses.append((out, *(-literal for literal in inputs)))
        return self._gates[key]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of(-literal for literal in literals)

    def select(self, condition: int, then: int, otherwise: int) -> int:
        if condition < 0:
            condition, then, otherwise = -condition, otherwise, then
        if condition == ON or then == otherwise:
            return then
        if then in (ON, condition):
            return self.any_of([condition, otherwise])
        if then in (OFF, -condition):
            return self.all_of([-condition, otherwise])
        if otherwise in (ON, -condition):
            return self.any_of([-condition, then])
        if otherwise in (OFF, condition):
            return self.all_of([condition, then])
        if then < 0:
            return -self.select(condition, -then, -otherwise)
        key = "select", condition, then, otherwise
        if key not in self._gates:
            out = self._gates[key] = self.fresh()
            for guard, value in (condition, then), (-condition, otherwise):
                self.clauses += [(-guard, -value, out), (-guard, value, -out)]
        return self._gates[key]

    def differ(self, a: int, b: int) -> int:
        a, b = sorted((a, b), key=abs, reverse=True)
        return self.select(a, -b, b)

    def select_word(self, condition: int, then: Word, otherwise: Word, width: int) -> Word:
        return [
            self.select(condition, a, b) for a, b in zip(resize(then, width), resize(otherwise, width), strict=True)
        ]

    def equal(self, left: Word, right: Word) -> int:
        width = max(len(left), len(right))
        return -self.any_of([self.differ(a, b) for a, b in zip(resize(left, width), resize(right, width), strict=True)])

    def less(self, left: Word, right: Word) -> int:
        """The highest bit that differs decides, and at the sign it decides the other way."""
        width = max(len(left), len(right))
        less = OFF
        for i, (a, b) in enumerate(zip(resize(left, width), resize(right, width), strict=True)):
            less = self.select(self.differ(a, b), b if i < width - 1 else a, less)
        return less

    # Sums, differences and products are modulo 2^width, and so exact whenever the result fits.

    def add(self, left: Word, right: Word, width: int, carry: int = OFF) -> Word:
        total = []
        for a, b in zip(resize(left, width), resize(right, width), strict=True):
            odd = self.differ(a, b)
            total.append(self.differ(odd, carry))
            carry = self.select(odd, carry, a)
        return total

    def subtract(self, left: Word, right: Word, width: int) -> Word:
        return self.add(left, [-bit for bit in right], width, ON)

    def multiply(self, left: Word, right: Word, width: int) -> Word:
        """The factor with fewer unknown bits picks the rows. A tie goes by the literals, so `b * a` is `a * b`."""
        left, right = sorted((left, right), key=lambda word: (sum(abs(bit) != ON for bit in word), word))
        total = [OFF]
        for shift, bit in enumerate(resize(left, width)):
            partial = [self.all_of([bit, other]) for other in resize(right, width - shift)]
            total = self.add(total, [OFF] * shift + partial, width)
        return total

    def divide(self, dividend: Word, divisor: Word) -> tuple[Word, Word]:
        """Floor division by a positive divisor: long division, from a remainder of divisor - 1 if negative."""
        if divisor.count(ON) == 1 and divisor.count(OFF) == len(divisor) - 1:
            shift = divisor.index(ON)
            return dividend[shift:] or dividend[-1:], [*resize(dividend, shift), OFF]
        width, sign = len(divisor) + 1, dividend[-1]
        remainder = self.select_word(sign, self.subtract(divisor, constant(1), width), [OFF], width)
        quotient = [sign]
        for bit in reversed(dividend[:-1]):
            doubled = [bit, *remainder[:-1]]
            reduced = self.subtract(doubled, divisor, width)
            quotient.append(-reduced[-1])
            remainder = self.select_word(reduced[-1], doubled, reduced, width)
        return quotient[::-1], remainder
