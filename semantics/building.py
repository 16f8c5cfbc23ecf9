"""From a front end's way to run `init` and `receive_block` to a machine."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from game.tiling.rules import BLOCKS, Block
from semantics.execution.between_calls import Homes
from semantics.execution.run import BranchEnded, Run
from semantics.execution.state import State
from semantics.execution.store import Store
from semantics.execution.values import Value
from semantics.execution.widening import Head
from semantics.machine.machine import RETURNS, Case, Contents, Definition, Ending, Loop, Machine, Routine, nested
from semantics.machine.terms import ZERO, Term, all_of, any_of, lift, symbols
from semantics.translation import Narrated, Translation

MAX_STATE_VARIABLES = 64


class Entries(NamedTuple):
    """How a front end calls the file."""

    init: Callable[[], object]
    receive_block: Callable[[Block], Value]
    move_of: Callable[[Value], Sequence[Term]]
    vet_state: Callable[[Store], None] = lambda state: None
    """It is shown what each call leaves behind."""


class _Played(NamedTuple):
    end: State
    move: tuple[Term, ...]
    state: Store


def build(run: Run, entries: Entries, blocks: Sequence[Block] = BLOCKS) -> Translation:
    """It leaves the run where a block is due.

    Each block is translated by itself, so that whatever the block alone decides, such as a direction, is a constant.
    """
    homes, ending = Homes(), None
    with suppress(BranchEnded):
        entries.init()
        entries.vet_state(ending := homes.state(run))
    begun, first = run.now, ending or {}
    head = Head("state", first)

    def make_due() -> None:
        run.now = State(head.store, lineno=begun.lineno, names=begun.names, orderings=begun.orderings)
        run.dependent.clear()

    def play(block: Block) -> _Played:
        make_due()
        with suppress(BranchEnded):
            result = run.fail("`init` has failed") if ending is None else entries.receive_block(block)
            endings, move = run.now.endings, tuple(entries.move_of(result))
            run.now.endings = endings
            entries.vet_state(state := homes.state(run))
            return _Played(run.now, move, state)
        return _Played(run.now, (ZERO, ZERO), head.store)

    played: dict[Block, _Played] = {}
    # Blocks with one white tile differ most. So they show soonest what varies, and fewest are played twice.
    for block in cycle(sorted(blocks, key=sum, reverse=True)):
        if len(played) == len(blocks):
            break
        played[block] = play(block)
        if head.widen(played[block].state):
            played.clear()
            if len(head.values_in(first)) > MAX_STATE_VARIABLES:
                run.refuse(f"a state of over {MAX_STATE_VARIABLES} integers and lists", "keep like things in one list")
    make_due()

    starts = head.values_in(first)
    groups: dict[Routine, list[Block]] = {}
    routines: dict[Block, Routine] = {}
    for block in blocks:
        end, move, state = played[block]
        routines[block] = _routine(end, move, tuple(map(head.values_in(state).__getitem__, starts)))
        groups.setdefault(_pruned(routines[block], ()), []).append(block)
    later = [term for routine in groups for each in (routine, *nested(routine.body)) for term in each.terms]
    cases = tuple(Case(tuple(alike), routine) for routine, alike in groups.items())
    init = _within_limits(run, _routine(begun, (), tuple(starts.values())))

    def traced() -> Machine:
        each_block = tuple(Case((block,), _traced(routines[block], played[block].end)) for block in blocks)
        return Machine(tuple(starts), _traced(init, begun), each_block)

    def narrated() -> Narrated:
        each_block = tuple(Case((block,), routines[block]) for block in blocks)
        ends = {block: played[block].end for block in blocks}
        return Narrated(Machine(tuple(starts), init, each_block), head.store, begun, ends)

    machine = Machine(tuple(starts), _pruned(init, later), cases)
    output_line, passages = min(run.output_lines, default=None), run.passages
    return Translation(
        machine,
        output_line=output_line,
        intricate=passages.intricate,
        spots=passages.spots,
        traced=traced,
        narrated=narrated,
    )


def _routine(end: State, move: tuple[Term, ...], state: tuple[Contents, ...]) -> Routine:
    endings = [Ending(each.line, each.what, all_of(each.path), each.is_undefined) for each in end.failures]
    endings += [Ending(each.line, RETURNS, all_of(each.path)) for each in end.endings]
    return Routine(end.definitions, end.has_failed(False), end.has_failed(True), move, state, tuple(endings))


def _within_limits(run: Run, init: Routine) -> Routine:
    endings = [
        Ending(line, f"{what}, or may on so large a board", side > most)
        for side, (most, line, what) in run.limits.items()
    ]
    strays = any_of([*(each.when for each in endings), init.strays])
    return replace(init, strays=strays, endings=(*endings, *init.endings))


def _traced(routine: Routine, end: State) -> Routine:
    triples = ((lift(spot), all_of(path), value) for spot, path, value in dict.fromkeys(end.readings))
    return replace(routine, move=tuple(term for triple in triples for term in triple))


def _pruned(routine: Routine, later: Iterable[Term]) -> Routine:
    """Without the orderings that nothing reads. Every loop stays, since it must be shown to end."""
    needed = set(symbols([*routine.terms, *later]))

    def kept(body: Sequence[Definition]) -> tuple[Definition, ...]:
        definitions: list[Definition] = []
        for each in reversed(body):
            if isinstance(each, Loop) or needed.intersection(each.symbols):
                needed.update(symbols(each.terms))
                definitions.append(replace(each, body=kept(each.body)) if isinstance(each, Loop) else each)
        return tuple(reversed(definitions))

    return replace(routine, body=kept(routine.body))
