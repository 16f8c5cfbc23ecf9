"""From a front end's way to run `init` and `receive_block` to a machine."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple, TypeVar

from game.tiling.rules import BLOCKS, Block
from semantics.execution.branching import BranchEnded
from semantics.execution.growth import may_outgrow_printing
from semantics.execution.heap import Heap
from semantics.execution.state import Homes
from semantics.execution.values import Store
from semantics.execution.widening import Head
from semantics.machine.machine import Case, Contents, Definition, Ending, Loop, Machine, Routine, nested
from semantics.machine.terms import ZERO, Term, all_of, lift, symbols
from semantics.refusal import Untranslatable
from semantics.translation import Translation

MAX_STATE_VARIABLES = 64

R = TypeVar("R", bound=Heap)


class _Played(NamedTuple):
    run: Heap
    move: tuple[Term, ...]
    state: Store


def build(
    loaded: R,
    start: Callable[[Store, R], R],
    init: Callable[[R], object],
    receive: Callable[[R, Block], tuple[Term, Term]],
) -> tuple[Translation, R]:
    """Also a run that stands where a block is due. `start` makes a run that follows an earlier one.

    Each block is translated by itself, so that whatever the block alone decides, such as a direction, is a constant.
    """
    homes = Homes()
    try:
        init(loaded)
    except BranchEnded:
        failing = _routine(loaded, (), ())
        never = Case(BLOCKS, replace(failing, body=(), move=(ZERO, ZERO)))
        return Translation(Machine((), failing, (never,))), loaded
    first = homes.state(loaded)
    head = Head("state", first)

    played: dict[Block, _Played] = {}
    for block in cycle(BLOCKS):
        if len(played) == len(BLOCKS):
            break
        run = start(head.store, loaded)
        played[block] = _Played(run, (ZERO, ZERO), head.store)
        with suppress(BranchEnded):
            played[block] = _Played(run, receive(run, block), homes.state(run))
        if head.widen(played[block].state):
            played.clear()
            if len(head.values_in(first)) > MAX_STATE_VARIABLES:
                loaded.refuse(f"a state of over {MAX_STATE_VARIABLES} integers and lists")

    starts = head.values_in(first)
    groups: dict[Routine, list[Block]] = {}
    routines: dict[Block, Routine] = {}
    for block in BLOCKS:
        each = played[block]
        routines[block] = _routine(each.run, each.move, tuple(map(head.values_in(each.state).__getitem__, starts)))
        groups.setdefault(_pruned(routines[block], ()), []).append(block)
    later = [term for routine in groups for each in (routine, *nested(routine.body)) for term in each.terms]
    cases = tuple(Case(tuple(blocks), routine) for routine, blocks in groups.items())
    beginning = _routine(loaded, (), tuple(starts.values()))
    machine = Machine(tuple(starts), _pruned(beginning, later), cases)
    runs: list[Heap] = [loaded, *(each.run for each in played.values())]
    for done in runs:
        for node, term in done.printed:
            if may_outgrow_printing(term, machine, [*loaded.definitions, *done.definitions]):
                raise Untranslatable(node, "printing a number that may grow too long to print")

    def traced() -> Machine:
        each_block = tuple(Case((block,), _traced(routines[block], played[block].run)) for block in BLOCKS)
        return Machine(machine.state, _traced(beginning, loaded), each_block)

    passages = loaded.passages
    translation = Translation(machine, intricate=passages.intricate, spots=passages.spots, traced=traced)
    return translation, start(head.store, loaded)


def _traced(routine: Routine, run: Heap) -> Routine:
    triples = ((lift(spot), all_of(path), value) for spot, path, value in dict.fromkeys(run.readings))
    return replace(routine, move=tuple(term for triple in triples for term in triple))


def _routine(run: Heap, move: tuple[Term, ...], state: tuple[Contents, ...]) -> Routine:
    endings = [Ending(each.line, each.what, all_of(each.path), each.is_undefined) for each in run.failures]
    endings += [Ending(each.line, "it returns", all_of(each.path)) for each in run.endings]
    return Routine(run.definitions, run.has_failed(False), run.has_failed(True), move, state, tuple(endings))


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
