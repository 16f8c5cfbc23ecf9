"""A list of slots that is written to. That it holds every slot of some kind needs a witness: where each one is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from proofs.inference.board_layouts import BoardLayouts, Slot, at_slot
from proofs.inference.measures import Measures, SlotList
from proofs.inference.prover import Clause
from proofs.inference.samples import Samples
from proofs.inference.templates import is_at_a_slot
from proofs.obligations.duties import DUE, Point
from proofs.obligations.facts import WITNESS, filled, is_free
from semantics.machine.compiled import Lookup, Values, compiled
from semantics.machine.linear import as_sum, tidy
from semantics.machine.machine import SLOT, Machine, Ordering, Routine, nested
from semantics.machine.terms import ZERO, Term, all_equal, all_of, equal, indices, ite, precedes, substitute, walk

[_POSITION] = indices(1)
_NEIGHBOURS = (-1, 0), (1, 0), (0, -1), (0, 1)
_MOST_POSITIONS = 400


class SlotLists:
    def __init__(self, machine: Machine, views: BoardLayouts, measures: Measures) -> None:
        self._machine, self._views, self._measures = machine, views, measures
        self._ends: dict[SlotList, tuple[Term, Term]] = {}
        self.is_choosy = False
        """Whether some list holds only slots with filled neighbours. A corner shows that there is one."""

    def witness(self, routine: Routine) -> Term:
        """The first position at which the slot is, among those that are written or that it may have moved to."""
        whole = WITNESS if routine is not self._machine.init else ZERO
        following = {x: each.value for x, each in zip(self._machine.state, routine.state, strict=True) if not x.args}
        for each in self._measures.lists:
            items = [routine.state[self._machine.state.index(table)].value for table in each.tables]
            where = each.place if routine is not self._machine.init else ZERO
            low, high = substitute(self._ends.get(each, (ZERO, ZERO)), following)
            for position in dict.fromkeys([*[ZERO] * (routine is self._machine.init), *self._positions(each, items)]):
                is_there = all_equal(substitute(items, {_POSITION: position}), self._view(each))
                where = ite(is_there & (position >= low) & (position < high), position, where)
            [where] = substitute([where], dict(zip(SLOT, WITNESS.args[1:], strict=True)))
            whole = ite(equal(WITNESS.args[0], each.place.args[0]), where, whole)
        return whole

    def _positions(self, listed: SlotList, items: Sequence[Term]) -> Iterator[Term]:
        orderings = {x.symbols[1].name: x for x in nested(self._machine.init.body) if isinstance(x, Ordering)}
        for term in walk(items):
            index = term.args[-1] if term.op == "read" else term.args[0] - term.args[1] if term.op == "=" else ZERO
            if as_sum(index).get(_POSITION) != 1:
                continue
            if term.op == "=":
                yield tidy(_POSITION - index)
            elif term.name == listed.tables[0].name and index is not _POSITION:
                yield tidy(listed.place + _POSITION - index)
            elif term.name in orderings and None not in (view := self._views.of_ordering(orderings[term.name])):
                yield tidy(orderings[term.name].position((), [x for x in view if x is not None]) + _POSITION - index)

    def _view(self, listed: SlotList) -> list[Term]:
        return [self._views.items[table] for table in listed.tables]

    def _ranges(self, listed: SlotList) -> Iterator[tuple[Term, Term]]:
        """A list has its own ends. Those of an array are among the variables that point into it."""
        machine, k = self._machine, self._machine.state.index(listed.tables[0])
        numbers = [(x, [routine.state[j].value for routine in machine.routines]) for j, x in enumerate(machine.state)]
        ends = zip(*(routine.state[k].box[0] for routine in machine.routines), strict=True)
        low, high = (next((x for x, values in numbers if values == list(end)), end[0]) for end in ends)
        peers = (peer for each in self._measures.peers.values() for peer in each if peer.measure is listed.place)
        pointers = [x for x in dict.fromkeys(peer.term for peer in peers) if x in machine.state]
        yield from [(low, high)] if high in machine.state else product([*pointers, low], pointers)

    def is_listed(self, listed: SlotList, low: Term, high: Term) -> Term:
        items = substitute(listed.tables, {_POSITION: listed.place})
        return all_of([listed.place >= low, listed.place < high, all_equal(items, self._view(listed))])

    def haunt(self, samples: Samples) -> None:
        """Give each moment a witness."""
        finders = [
            (each.tables, compiled(self._view(each), SLOT), compiled(next(self._ranges(each), (ZERO, ZERO))))
            for each in self._measures.lists
        ]

        def where(values: Values, at: tuple[int, ...]) -> int:
            tables, view, ends = finders[at[0]]
            wanted, positions = view(values, *at[1:]), reversed(range(*ends(values))[:_MOST_POSITIONS])
            found = (k for k in positions if all(values[x.name][k,] == y for x, y in zip(tables, wanted, strict=True)))
            return next(found, hash(at) % 7 - 2)

        for point, moments in samples.moments.items() if finders else ():
            for values in moments if not point.endswith(".init") else ():
                values[WITNESS.name] = Lookup(partial(where, values))

    def propose(self, points: Iterable[Point], offer: Callable[[Clause], bool]) -> None:
        for listed in self._measures.lists:
            for low, high in self._ranges(listed):
                if low is not high and self._describe(listed, low, high, offer):
                    self._ends[listed] = low, high
                    for point in points:
                        for alternatives in self._of_pointers(listed, low, high, point):
                            any(map(offer, alternatives))
                    break

    def _slot(self, listed: SlotList) -> Slot:
        """The one at the position `SLOT[0]`."""
        slot = self._views.slot_at(self._view(listed), substitute(listed.tables, {_POSITION: SLOT[0]}))
        assert slot
        return slot

    def _of_pointers(self, listed: SlotList, low: Term, high: Term, point: Point) -> Iterator[list[Clause]]:
        """A loop stays within the list, and may have gone past filled slots only. The strongest come first."""
        peers = {x.term for each in self._measures.peers.values() for x in each if x.measure is listed.place}
        position, is_filled = SLOT[0], filled(self._slot(listed))
        for pointer in (each for each in (point.loop.variables if point.loop else ()) if each in peers):
            yield [Clause(point.name, (pointer >= each,)) for each in (low + 1, low, low - 1)]
            yield [Clause(point.name, (pointer <= each,)) for each in (high - 1, high)]
            aheads = position < pointer, position <= pointer, position >= pointer, position >= pointer - 1
            table = listed.tables[0].name
            yield [Clause(point.name, (position < low, position >= high, each, is_filled), table) for each in aheads]

    def _describe(self, listed: SlotList, low: Term, high: Term, offer: Callable[[Clause], bool]) -> bool:
        """What is true of each of its slots; and that it holds all the free slots of which that is true."""

        def of_each(fact: Term) -> bool:
            return offer(Clause(DUE, (SLOT[0] < low, SLOT[0] >= high, fact), listed.tables[0].name))

        items, slot = substitute(listed.tables, {_POSITION: SLOT[0]}), self._slot(listed)
        if not of_each(is_at_a_slot(self._view(listed), items, dict(enumerate(slot)))):
            return False
        offer(Clause(DUE, (low <= high,)))
        later = substitute(items, {SLOT[0]: SLOT[1]})
        for way in (1, -1)[: len(items)]:
            is_sorted = precedes(items[::way], later[::way])
            offer(Clause(DUE, (SLOT[0] < low, SLOT[0] >= SLOT[1], SLOT[1] >= high, is_sorted), listed.tables[0].name))
        of_each(~filled(slot))
        of_each(equal(at_slot([listed.place], slot)[0], SLOT[0]))
        beside = (is_free((SLOT[0] + down, SLOT[1] + across)) for down, across in _NEIGHBOURS)
        never = [each for each in beside if of_each(~substitute([each], dict(zip(SLOT, slot, strict=True)))[0])]
        self.is_choosy |= bool(never)
        offer(Clause(DUE, (filled(SLOT), *never, self.is_listed(listed, low, high))))
        return True
