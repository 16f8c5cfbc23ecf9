"""How a file came to one of its moves: the branches that it took, what its variables held, and what did not fit."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.tiling.rules import Block, Game
from semantics.execution.notes import MOST_NOTES, Conversion, Rounds, Test
from semantics.execution.state import Axis, Note, Path, State
from semantics.machine.compiled import NoMove, Runnable, Values, Work
from semantics.machine.machine import Loop, M, N
from semantics.machine.terms import FALSE, ONE, Term
from semantics.source import Source
from semantics.translation import Narrated, Translation
from verify.telling.variables import value_of, variables

_MOST_STEPS, _STEPS_A_BLOCK, _MOST_TRIALS = 1_000_000, 20, 100_000
"""So that a long game is told within a second or two, or not at all."""


class Narrowing(NamedTuple):
    line: int
    before: int
    after: int
    bits: int
    is_signed: bool


class Story(NamedTuple):
    line: int
    """That of the `return`, or of the failure."""
    has_returned: bool = True
    branches: Sequence[tuple[int, bool]] = ()
    """Each test's line, and whether it held. Of a long loop it has only the last round."""
    variables: Sequence[str] = ()
    """At the `return`, or else as the block found them."""
    narrowings: Sequence[Narrowing] = ()
    """For each line, the first in the game so far."""


class Teller(NamedTuple):
    source: Source
    translate: Callable[[], Translation]
    """It is called only when there is a blunder to tell."""

    def story(self, game: Game, turn: int) -> Story | None:
        narrated = self.translate().narrated
        return _story(self.source, narrated(), game, turn) if narrated else None


def _story(source: Source, narrated: Narrated, game: Game, turn: int) -> Story | None:
    """If the machine cannot follow the game that far, there is at most the line."""
    block, follower = game.blocks[turn], _Follower(narrated)
    end, names = narrated.after[block], re.findall(r"\w+", source.data.decode(errors="replace"))
    with suppress(NoMove):
        before, values = follower.play(game, turn)
        tests = ((note, note.what.holds) for note in end.notes if isinstance(note.what, Test))
        branches = [
            (x.line, bool(value)) for x, holds in tests if (value := _value_on(x.path, holds, values)) is not None
        ]
        narrowings = sorted(follower.narrowings.values())
        for failure in (each for each in end.failures if _value_on(each.path, ONE, values)):
            held = list(variables(narrated.due, before, names, source.language))
            return Story(failure.line, False, branches, held, narrowings)
        for arrival in (each for each in end.endings if _value_on(each.path, ONE, values)):
            held = list(variables(arrival.whole_store, values, names, source.language))
            return Story(arrival.line, True, branches, held, narrowings)
    lines = {each.line for each in end.endings}
    return Story(lines.pop()) if len(lines) == 1 and turn < len(game.moves) else None


def _value_on(path: Path, term: Term, values: Values) -> int | None:
    """None if control does not get there, or if that cannot be told."""
    with suppress(KeyError):
        if all(value_of(each, values) for each in path):
            return value_of(term, values)
    return None


class _Follower:
    def __init__(self, narrated: Narrated) -> None:
        self._narrated, self._runnable = narrated, Runnable(narrated.machine)
        self._steps, self._trials = _MOST_STEPS, _MOST_TRIALS
        self.narrowings: dict[int, Narrowing] = {}

    def play(self, game: Game, turn: int) -> tuple[Values, Values]:
        """The state at that turn, and the same with all that its block's routine defines. Raises `NoMove`."""
        self._inside({N.name: game.n, M.name: game.m}, None, 0)
        values = self._runnable.start(game.n, game.m, Work(self._steps))
        for number, block in enumerate(game.blocks[: turn + 1]):
            wanted, rotation, after = game.moves[number] if number < len(game.moves) else None, 0, values
            try:
                move, after, work = self._runnable.towards(values, block, wanted, self._steps)
            except NoMove as stop:
                if number < turn or not stop.ending:
                    raise
            else:
                self._steps, rotation = work.left - _STEPS_A_BLOCK, work.rotation
                if move != wanted or self._steps < 0:
                    raise NoMove("the machine does not follow the file")
            if number == turn:
                break
            if self._conversions(self._narrated.after[block]):
                self._inside(values, block, rotation)
            values = after
        return values, self._inside(values, game.blocks[turn], rotation)

    def _inside(self, before: Values, block: Block | None, rotation: int) -> Values:
        end = self._narrated.after[block] if block else self._narrated.after_init

        def look_at(values: Values) -> Values:
            values = _in_the_last_rounds(end.notes, values)
            for note in self._conversions(end):
                self._look_for_narrowing(note, end.notes, values)
            return values

        def in_a_round(loop: Loop, values: Values, following: Values | None) -> None:
            if self._conversions(end):
                look_at(values)

        return look_at(self._runnable.defined(before, block, Work(self._steps, rotation), in_a_round))

    def _conversions(self, end: State) -> list[Note]:
        """Those that are still worth a look. If there were too many notes, one may lack that of its loop."""
        notes = end.notes if self._trials > 0 and len(end.notes) < MOST_NOTES else ()
        return [each for each in notes if isinstance(each.what, Conversion) and each.line not in self.narrowings]

    def _look_for_narrowing(self, note: Note, notes: Sequence[Note], values: Values) -> None:
        conversion = note.what
        assert isinstance(conversion, Conversion)
        axes = [each for each in note.axes if each.variable.name not in values]
        own = {each.variable for each in axes}
        loops = [each.what for each in notes if isinstance(each.what, Rounds) and not own.isdisjoint(each.what.last)]
        if any(each.is_left is not FALSE for each in loops):  # Not all of their rounds are known to run.
            return
        path = (*(each.condition for each in loops), *note.path)
        with suppress(KeyError):
            for point in _points(axes, dict(values)):
                self._trials -= 1
                before, after = (_value_on(path, each, point) for each in (conversion.before, conversion.after))
                if before is not None and after is not None and before != after:
                    self.narrowings[note.line] = Narrowing(note.line, before, after, *conversion[2:])
                if before != after or self._trials <= 0:
                    return


def _in_the_last_rounds(notes: Sequence[Note], values: Values) -> Values:
    """With the counters of each search as they were when it stopped. An outer search is noted after an inner one."""
    values = dict(values)
    for note in reversed(notes):
        if isinstance(note.what, Rounds) and _value_on(note.path, note.what.is_left, values):
            values |= {variable.name: value_of(term, values) for variable, term in note.what.last.items()}
    return values


def _points(axes: Sequence[Axis], values: Values) -> Iterator[Values]:
    """It changes the values in place."""
    if not axes:
        yield values
        return
    (variable, low, high), *others = axes
    for x in range(value_of(low, values), value_of(high, values)):
        values[variable.name] = x
        yield from _points(others, values)
