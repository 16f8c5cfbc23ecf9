"""A solver-neutral language of terms over booleans and unbounded integers.

Machines and obligations are written in it once; CNF, SMT-LIB and array code are derived from it. Equal terms are one
object, so a formula is a graph and `is` compares structure. The operators are SMT-LIB's, and `div` and `mod` only ever
have a positive divisor, where SMT-LIB and Python agree. A *table* is a named function of integers, and `read` applies
it.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NoReturn
from weakref import WeakValueDictionary

from game.errors import Undecided

MAX_BITS = 1024

Bounds = tuple[int, int]

MEANING: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "ite": lambda condition, then, otherwise: then if condition else otherwise,
    "=": operator.eq,
    "<": operator.lt,
    "not": operator.not_,
    "and": lambda *values: all(values),
    "or": lambda *values: any(values),
}


class Term:
    """Build terms with the functions below and Python's operators; `&`, `|` and `~` are the boolean ones."""

    __slots__ = ("__weakref__", "args", "bounds", "is_bool", "name", "op", "value")

    def __init__(self, op: str, args: tuple[Term, ...], name: str, value: int, is_bool: bool, bounds: Bounds | None):
        self.op = op
        """`const`, `var`, `read` or a key of `MEANING`."""
        self.args = args
        self.name = name
        self.value = value
        self.is_bool = is_bool
        self.bounds = bounds
        """What an integer term lies within whenever each variable lies within its own bounds, if that is finite."""

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value")

    def __add__(self, other: Term | int) -> Term:
        return apply("+", self, lift(other))

    def __sub__(self, other: Term | int) -> Term:
        return apply("-", self, lift(other))

    def __mul__(self, other: Term | int) -> Term:
        return apply("*", self, lift(other))

    def __neg__(self) -> Term:
        return ZERO - self

    def __floordiv__(self, other: Term | int) -> Term:
        divisor = lift(other)
        return apply("div", ite(divisor < 0, -self, self), positive(divisor))

    def __mod__(self, other: Term | int) -> Term:
        divisor = lift(other)
        remainder = apply("mod", ite(divisor < 0, -self, self), positive(divisor))
        return ite(divisor < 0, -remainder, remainder)

    def __lt__(self, other: Term | int) -> Term:
        return apply("<", self, lift(other))

    def __gt__(self, other: Term | int) -> Term:
        return lift(other) < self

    def __le__(self, other: Term | int) -> Term:
        return ~(self > other)

    def __ge__(self, other: Term | int) -> Term:
        return ~(self < other)

    def __and__(self, other: Term) -> Term:
        return apply("and", self, other)

    def __or__(self, other: Term) -> Term:
        return apply("or", self, other)

    def __invert__(self) -> Term:
        return apply("not", self)


_terms: WeakValueDictionary[tuple[object, ...], Term] = WeakValueDictionary()


def _intern(*fields: Any) -> Term:
    term = _terms.get(fields)
    if term is None:
        term = _terms[fields] = Term(*fields)
    return term


def lift(value: Term | int) -> Term:
    if isinstance(value, Term):
        return value
    if value.bit_length() > MAX_BITS:
        raise Undecided(f"a number has more than {MAX_BITS} bits")
    is_bool = isinstance(value, bool)
    return _intern("const", (), "", value, is_bool, None if is_bool else (value, value))


TRUE, FALSE, ZERO, ONE = lift(True), lift(False), lift(0), lift(1)


def boolean(name: str) -> Term:
    return _intern("var", (), name, 0, True, None)


def integer(name: str, bounds: Bounds | None = None) -> Term:
    """A variable. Its bounds are a premise of every formula that mentions it."""
    return _intern("var", (), name, 0, False, bounds)


def read(name: str, arguments: Iterable[Term], is_bool: bool = False) -> Term:
    """A table's entry. A table of no dimensions is a variable."""
    arguments = tuple(arguments)
    return _intern("read" if arguments else "var", arguments, name, 0, is_bool, None)


@cache
def indices(count: int) -> tuple[Term, ...]:
    """The variables in which a whole table is written: read at these, it stands for itself."""
    return tuple(integer(f"i{k}") for k in range(count))


def symbol_of(term: Term) -> Term:
    """The variable or whole table that a term reads."""
    return read(term.name, indices(len(term.args)), term.is_bool)


def symbols(roots: Iterable[Term]) -> list[Term]:
    return list(dict.fromkeys(symbol_of(term) for term in walk(roots) if term.name))


def as_integer(term: Term) -> Term:
    return ite(term, ONE, ZERO) if term.is_bool else term


def as_boolean(term: Term) -> Term:
    return term if term.is_bool else ~equal(term, ZERO)


def equal(left: Term, right: Term | int) -> Term:
    right = lift(right)
    return ite(left, right, ~right) if left.is_bool else apply("=", left, right)


def ite(condition: Term, then: Term | int, otherwise: Term | int) -> Term:
    return apply("ite", condition, lift(then), lift(otherwise))


def all_of(terms: Iterable[Term]) -> Term:
    return apply("and", *terms)


def any_of(terms: Iterable[Term]) -> Term:
    return apply("or", *terms)


def between(low: Term | int, term: Term, high: Term | int) -> Term:
    return (term >= low) & (term <= high)


def conjuncts(term: Term) -> list[Term]:
    return [each for part in term.args for each in conjuncts(part)] if term.op == "and" else [term]


def implies(premise: Term, conclusion: Term) -> Term:
    return ~premise | conclusion


def all_equal(left: Iterable[Term], right: Iterable[Term]) -> Term:
    return all_of(equal(a, b) for a, b in zip(left, right, strict=True))


def precedes(left: Sequence[Term], right: Sequence[Term], if_equal: Term = FALSE) -> Term:
    """Lexicographic order."""
    for a, b in reversed(list(zip(left, right, strict=True))):
        if_equal = a <= b if if_equal is TRUE else (a < b) | ((a <= b) & if_equal)
    return if_equal


def positive(divisor: Term) -> Term:
    """The divisor's size. Zero becomes one: whoever divides must deal with that case."""
    return ite(divisor < 0, -divisor, ite(equal(divisor, 0), 1, divisor))


def is_positive(divisor: Term) -> bool:
    """Whether it is so by construction, as every divisor must be."""
    if divisor.op == "const":
        return divisor.value > 0
    return divisor.op == "ite" and divisor.args[0].op == "<" and divisor is positive(divisor.args[0].args[0])


def apply(op: str, *args: Term) -> Term:
    for arg in args:
        if arg.op != "const":
            break
    else:
        return lift(MEANING[op](*[arg.value for arg in args]))
    if op in ("and", "or"):
        neutral, absorbing = (TRUE, FALSE) if op == "and" else (FALSE, TRUE)
        distinct = dict.fromkeys(args)
        distinct.pop(neutral, None)
        for arg in distinct:
            if arg is absorbing or (arg.op == "not" and arg.args[0] in distinct):
                return absorbing
        args = tuple(distinct)
        if len(args) == 1:
            return args[0]
    elif (simpler := _simplify(op, args)) is not None:
        return simpler
    is_bool = op in ("=", "<", "not", "and", "or")
    return _intern(op, args, "", 0, is_bool, None if is_bool else _bounds(op, args))


def _simplify(op: str, args: tuple[Term, ...]) -> Term | None:
    first, last = args[0], args[-1]
    if op == "ite":
        then = args[1]
        if first is TRUE or then is last:
            return then
        if first is FALSE:
            return last
        if then.is_bool:
            return (first & then) | (~first & last)
    elif op == "not" and first.op == "not":
        return first.args[0]
    elif (op in ("+", "-") and last is ZERO) or (op in ("*", "div") and last is ONE):
        return first
    elif (op == "+" and first is ZERO) or (op == "*" and first is ONE):
        return last
    elif op in ("=", "<") and first is last:
        return lift(op == "=")
    elif op == "=" and last.op == "const" and first.op == "ite" and all(arg.op == "const" for arg in first.args[1:]):
        return ite(first.args[0], first.args[1] is last, first.args[2] is last)
    return None


def _bounds(op: str, args: tuple[Term, ...]) -> Bounds | None:
    left, right = args[-2].bounds, args[-1].bounds
    if op == "mod" and right:
        return 0, max(right[1], 1) - 1
    if left is None or right is None:
        return None
    if op == "div":
        right = max(right[0], 1), max(right[1], 1)
    # The other operators are monotone in each argument, so they are extreme at the corners.
    ends = [*left, *right] if op == "ite" else [MEANING[op](a, b) for a in left for b in right]
    return (min(ends), max(ends)) if max(map(int.bit_length, ends)) <= MAX_BITS else None


def walk(roots: Iterable[Term], known: Container[Term] = ()) -> list[Term]:
    """Every subterm not yet known, once, after its arguments, in an order that depends on the structure alone."""
    done: dict[Term, None] = {}
    stack: list[tuple[Term, Iterator[Term]]] = []
    rest = iter(roots)
    while True:
        for term in rest:
            if term not in done and term not in known:
                stack.append((term, rest))
                rest = iter(term.args)
                break
        else:
            if not stack:
                return list(done)
            term, rest = stack.pop()
            done[term] = None


def with_arguments(term: Term, arguments: Sequence[Term]) -> Term:
    return read(term.name, arguments, term.is_bool) if term.op == "read" else apply(term.op, *arguments)


def substitute(roots: Sequence[Term], values: Mapping[Term, Term]) -> list[Term]:
    """Replace subterms, all at once."""
    image = dict(values)
    for term in walk(roots, values):
        arguments = tuple(map(image.__getitem__, term.args))
        image[term] = term if arguments == term.args else with_arguments(term, arguments)
    return [image[root] for root in roots]


def assign(roots: Sequence[Term], values: Mapping[Term, Term]) -> list[Term]:
    """Replace variables and whole tables, all at once."""
    image: dict[Term, Term] = {}
    for term in walk(roots):
        arguments = [image[arg] for arg in term.args]
        if term.op == "read" and (table := symbol_of(term)) in values:
            [image[term]] = substitute([values[table]], dict(zip(table.args, arguments, strict=True)))
        else:
            image[term] = with_arguments(term, arguments) if arguments else values.get(term, term)
    return [image[root] for root in roots]


def evaluator(
    inputs: Sequence[Term], outputs: Sequence[Term], meaning: Mapping[str, Callable[..., Any]] = MEANING
) -> Callable[[Iterable[Any]], list[Any]]:
    """A function from the values of the input variables to those of the outputs."""
    order = walk([*inputs, *outputs])
    index = {term: i for i, term in enumerate(order)}
    if unknown := [term.name for term in order[len(inputs) :] if term.op == "var"]:
        raise KeyError(f"no input gives {unknown}")
    constants = [term.value for term in order[len(inputs) :]]
    steps = [(index[term], meaning[term.op], [index[arg] for arg in term.args]) for term in order if term.args]
    results = [index[term] for term in outputs]

    def evaluate(arguments: Iterable[Any]) -> list[Any]:
        values = [*arguments, *constants]
        for target, function, sources in steps:
            values[target] = function(*[values[source] for source in sources])
        return [values[result] for result in results]

    return evaluate
