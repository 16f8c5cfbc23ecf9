"""A translated machine as an automaton, evaluated on whole arrays of states."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial, reduce
from typing import Any

import numpy as np

from game.errors import Undecided
from game.tiling.rules import Block
from hosts.automaton import Answers, Fault, Integers
from semantics.machine.flat import FlatMachine
from semantics.machine.machine import M, N
from semantics.machine.terms import FALSE, MEANING, TRUE, Term, apply, evaluator, integer, lift, walk

_Word = type[np.signedinteger[Any]]
_WORDS = np.int8, np.int16, np.int32, np.int64
_FEW = 400
_LEAST_BITS = 5
"""Such numbers can be doubled within the narrowest word, so smaller ones need no program of their own."""


class TooWide(Undecided):
    def __init__(self) -> None:
        super().__init__("the strategy's numbers may not fit in 64 bits")


class MachineAutomaton:
    def __init__(self, machine: FlatMachine) -> None:
        self._machine = machine

    def start(self, n: int, m: int) -> Integers:
        self._board = n, m
        self._program = cache(self._compile)
        state = self._machine.first_state(n, m)
        if state is None:
            raise Fault
        if any(value.bit_length() > 62 for value in state):
            raise TooWide
        return np.array(state, np.int64).reshape(-1, 1)

    def behaviour(self, block: Block) -> tuple[Term, ...]:
        return self._machine.by_block[block]

    def step(self, states: Integers, block: Block) -> Answers:
        bits = max(-int(states.min(initial=0)), int(states.max(initial=0))).bit_length()
        word, program = self._program(self.behaviour(block), max(bits, _LEAST_BITS))
        raises, *outputs = program(states.astype(word, copy=False))
        if raises is not False and np.any(raises):
            raise Fault(int(np.argmax(raises)))
        table = np.empty((len(outputs), states.shape[1]), word)
        for row, output in zip(table, outputs, strict=True):
            row[:] = output
        return Answers(table[0], table[1], table[2:])

    def advance(self) -> None:
        pass

    def _compile(self, outputs: Sequence[Term], bits: int) -> tuple[_Word, Callable[[Iterable[Any]], Any]]:
        """The step for states below 2^bits in size, in the narrowest word that no subterm can overflow."""
        state = [integer(variable.name, (-(2**bits), 2**bits)) for variable in self._machine.state]
        image = dict(zip((N, M, *self._machine.state), (*map(lift, self._board), *state), strict=True))
        for term in walk(outputs, image):
            image[term] = _decided(apply(term.op, *map(image.__getitem__, term.args))) if term.args else term
        terms = [image[each] for each in outputs]
        numbers = [term for term in walk([*state, *terms]) if not term.is_bool]
        bounds, constants = {term.bounds for term in numbers}, [term for term in numbers if term.op == "const"]
        for word in _WORDS:
            if all(pair and max(map(abs, pair)) <= np.iinfo(word).max for pair in bounds):
                # numpy would convert a plain integer anew at each use.
                values = [np.array(each.value, word) for each in constants]
                return word, partial(_with, values, evaluator([*constants, *state], terms, _ON_ARRAYS))
        raise TooWide


def _with(constants: list[Any], program: Callable[[Iterable[Any]], Any], states: Iterable[Any]) -> Any:
    return program([*constants, *states])


def _decided(term: Term) -> Term:
    """A comparison that the bounds settle. A test for overflow would otherwise ask for the widest word."""
    if term.op == "<" and (left := term.args[0].bounds) and (right := term.args[1].bounds):
        return TRUE if left[1] < right[0] else FALSE if left[0] >= right[1] else term
    return term


def _select(condition: Any, then: Any, otherwise: Any) -> Any:
    if len(condition) < _FEW:
        return np.where(condition, then, otherwise)
    # This has no branch to mispredict. The difference may wrap round, but the sum wraps back.
    return (then - otherwise) * condition.view(np.int8) + otherwise


_ON_ARRAYS: dict[str, Callable[..., Any]] = MEANING | {
    "ite": _select,
    "not": operator.invert,
    "and": lambda *values: reduce(operator.and_, values),
    "or": lambda *values: reduce(operator.or_, values),
}
