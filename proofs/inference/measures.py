"""Takes from the file itself what each of its numbers means, as a term over `SLOT`.

It solves the move for the file's variables: if the move is `(k // M, k % M)`, then `k` stands for `row * M + column`.
So it goes on through each index, each variable of a loop, and each list of slots. A number that stands for a place is
a *peer* of that place.
"""

from collections.abc import Sequence
from typing import NamedTuple

from proofs.inference.board_layouts import BoardLayouts, Entries, axis_of
from proofs.inference.fillings import fillings
from proofs.inference.forms import forms, is_steady, loops_in, plain_divisor, routine_terms
from proofs.obligations.duties import played_slot
from proofs.obligations.facts import WITNESS
from semantics.machine.linear import as_sum, divided, from_sum, tidy
from semantics.machine.machine import SLOT, Machine, Ordering, Routine, nested
from semantics.machine.terms import ONE, ZERO, Term, apply, lift, read, symbol_of, symbols, walk, with_arguments

_PASSES = 3


class Peer(NamedTuple):
    term: Term
    measure: Term


class SlotList(NamedTuple):
    """Tables of the state that name a slot at each position."""

    tables: tuple[Term, ...]
    place: Term
    """The entry of `WITNESS` that is to say where `SLOT` is."""


class Measures:
    def __init__(self, machine: Machine, views: BoardLayouts) -> None:
        self.lists: list[SlotList] = []
        self.meanings: dict[Routine, dict[Term, Term]] = {}
        self._machine, self._views = machine, views
        self.fillings = list(fillings(machine))
        filled = [table for each in self.fillings for table, _, _ in each.writes()]
        self._unlaid = [each for each in (*machine.state, *filled) if views.of_table(each) == (None,)]
        self.peers = {case.routine: self._solve(case.routine) for case in machine.cases}

    def _solve(self, routine: Routine) -> list[Peer]:
        self._known: dict[Term, Term] = {}
        self._peers: dict[Peer, None] = {}
        own = [each for each in nested(self._machine.init.body + routine.body) if isinstance(each, Ordering)]
        boxes = (x.box for table, x in zip(self._machine.state, routine.state, strict=True) if table in self._unlaid)
        ends = {*symbols(end for box in boxes for end in box[0])}.intersection(self._machine.state)
        self._sizes = {*ends, *(each.symbols[0] for each in own)}
        self._entries: dict[str, Entries] = {each.name: each for each in self._unlaid}
        self._entries |= {item.name: (each, axis) for each in own for axis, item in enumerate(each.symbols[1:-1])}
        conditions = [each.at([each.condition], *_first_item(each))[0] for each in own]
        reads = [each for each in walk([*routine_terms(routine), *conditions]) if each.op == "read"]
        names = {
            each.name
            for each in walk(played_slot(routine.move) + [x.value for loop in loops_in(routine) for x in loop.first])
        }
        for _ in range(_PASSES):
            for half, x in zip(played_slot(routine.move), SLOT, strict=True):
                self._equate(half, x)
            self._follow_assignments(routine)
            for each in reads:
                for index, view in zip(each.args, self._views.of_table(each), strict=False):
                    self._equate(index, view)
            self._find_lists([each for each in self._unlaid if each.name in names and each in self._views.items])
            for each in reads:
                self._equate(each.args[-1], self._position(each))
        self.meanings[routine] = self._known
        return list(self._peers)

    def _equate(self, term: Term, target: Term | None) -> None:
        for form in forms(term) if target is not None else ():
            assert target is not None
            parts, is_new = as_sum(form), axis_of(target) is None and not is_steady(form)
            unknown = [each for each in parts if self._meaning(each) is None]
            if is_new and _is_a_place(target) and all(each.op in ("const", "var") or is_steady(each) for each in parts):
                position = from_sum(as_sum(target) | {ONE: 0})
                self._peers[Peer(from_sum(parts | {ONE: 0}), position if position.op == "read" else target)] = None
            if len(unknown) == 1 and (rest := self._meaning(from_sum(parts | {unknown[0]: 0}))) is not None:
                times = parts[unknown[0]]
                self._learn(unknown[0], divided(target - rest if times > 0 else rest - target, abs(times)))

    def _learn(self, atom: Term, meaning: Term) -> None:
        if any(each.op == "div" and not is_steady(each) for each in as_sum(meaning)) or is_steady(meaning):
            return
        if atom.name in self._entries:
            self._views.items[self._entries[atom.name]] = meaning
        elif atom.op in ("var", "div", "mod"):
            self._known[atom] = meaning
        if atom.op == "div" and atom.args[1] is lift(2):
            self._equate(atom.args[0], meaning * 2)
        elif atom.op in ("div", "mod"):
            major, minor = (self._known.get(each) for each in _halves(*atom.args))
            if major is not None and minor is not None:
                self._equate(atom.args[0], self._views.place(major, plain_divisor(atom.args[1]), minor))

    def _meaning(self, root: Term) -> Term | None:
        """What it is for the slot `SLOT`, if that is known of all its parts."""
        if root.name in self._entries:
            return self._views.items.get(self._entries[root.name])
        if is_steady(root) or root in self._sizes:
            return root
        if root.op == "var" or root in self._known:
            return self._known.get(root)
        parts = [self._meaning(forms(each)[0] if root.op == "read" else each) for each in root.args]
        known = [each for each in parts if each is not None]
        if len(known) < len(parts):
            return None
        return with_arguments(root, known) if root.is_bool else tidy(with_arguments(root, known))

    def _follow_assignments(self, routine: Routine) -> None:
        """A variable stands for the same as whatever it is given."""
        for loop in reversed(loops_in(routine)):
            for variable, first, following in zip(loop.variables, loop.first, loop.next, strict=True):
                for form in () if variable.args else forms(following.value) + forms(first.value):
                    if as_sum(form).keys() <= {variable, ONE} or is_steady(form):
                        continue
                    self._equate(form, self._known.get(variable))
        for table, contents in zip(self._machine.state, self._machine.init.state, strict=True):
            self._equate(contents.value, self._views.items.get(table))

    def _find_lists(self, tables: Sequence[Term]) -> None:
        """The tables that name the move, if they have no view yet."""
        if not tables or self._views.of_table(tables[0]) != (None,):
            return
        if tables[0] not in self._machine.state:
            for filling in self.fillings:
                filling.lay(tables, self._views)
        elif self._views.lay_list(tables, place := read(WITNESS.name, (lift(len(self.lists)), *SLOT))):
            self.lists.append(SlotList(tuple(tables), place))

    def _position(self, entry: Term) -> Term | None:
        """The place, if this is an item of a list of slots."""
        match self._entries.get(entry.name):
            case (ordering, _) if not ordering.parameters and entry.args[-1] is not ZERO:
                view = [x for x in self._views.of_ordering(ordering) if x is not None]
                return ordering.position((), view) if len(view) == len(ordering.box) else None
        return next((each.place for each in self.lists if symbol_of(entry) in each.tables), None)


def _first_item(ordering: Ordering) -> tuple[Sequence[Term], Sequence[Term]]:
    arguments = ordering.formals[: ordering.parameters]
    return arguments, ordering.item(arguments, ZERO)


def _halves(dividend: Term, divisor: Term) -> tuple[Term, Term]:
    quotient = divided(dividend, divisor.value) if divisor.op == "const" else apply("div", dividend, divisor)
    return quotient, apply("mod", dividend, divisor)


def _is_a_place(term: Term) -> bool:
    return any(each.op in ("read", "*") or abs(times) > 2 for each, times in as_sum(term).items() if each is not ONE)
