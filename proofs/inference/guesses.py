"""The clauses that are being tried, and where new ones come from: hints, the search, and clauses at other points."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product

from game.claims import Claim
from proofs.inference.board_layouts import BoardLayouts
from proofs.inference.clauses import Clauses, Found
from proofs.inference.features import entries, features, general_features, names_at
from proofs.inference.forms import route
from proofs.inference.measures import Measures
from proofs.inference.paintings import (
    Painting,
    copies_ghosts,
    has_a_border,
    is_restored,
    none_is_exposed,
    paintings,
    passed_no_corner,
)
from proofs.inference.products import has_products
from proofs.inference.prover import Clause, Counterexample, entries_for
from proofs.inference.rations import propose_rations
from proofs.inference.related_variables import RelatedVariables, circles, concerns, with_orderings, without_tests
from proofs.inference.samples import Samples
from proofs.inference.selections import selections
from proofs.inference.slot_lists import SlotLists
from proofs.inference.templates import (
    constants,
    definitions,
    degrees,
    growth_bound,
    holds_a_block,
    open_lines,
    supports,
    tallies,
)
from proofs.obligations.duties import COLOURS, WHOLE_BOARD, Duty, Point
from semantics.machine.compiled import Values, compiled
from semantics.machine.machine import SLOT, M, Machine, N, nested
from semantics.machine.terms import Term, assign, substitute, symbols

_MOST_SEARCHES = 150
_MOMENTS_TESTED = 200


class Guesses:
    def __init__(
        self,
        machine: Machine,
        duties: Sequence[Duty],
        views: BoardLayouts,
        samples: Samples,
        anywhere: Samples,
        claim: Claim,
        by_colours: bool,
    ) -> None:
        self._machine, self._views, self._samples, self._anywhere = machine, views, samples, anywhere
        self._general = general_features(claim, samples, by_colours)
        self._scenes = {point.name: duty.scene for duty in duties for point, _ in duty.scene.points}
        self.points = {point.name: point for duty in duties for point, _ in duty.scene.points}
        self._related, self._search = RelatedVariables(machine), cache(self._new_search)
        self._tried: dict[str, set[Term]] = defaultdict(set)
        self.searches = 0
        self.clauses: dict[Clause, None] = {}
        self._measures = Measures(machine, views)
        self.listed_tables = [each.tables[0] for each in self._measures.lists]
        self.lists = SlotLists(machine, views, self._measures)
        for each in {id(each): each for each in (samples, anywhere)}.values():
            self.lists.haunt(each)
        self.lists.propose(self.points.values(), self.offer)
        if samples.is_rationed:
            propose_rations(machine, views, self.offer)
        fetched = (clause for point in self.points.values() if point.loop for clause in definitions(point))
        for clause in chain(
            supports(machine, views),
            open_lines(machine, views, samples),
            fetched,
            constants(machine),
            [holds_a_block(claim.subtask.blocks)] * by_colours,
            *(x.clauses() for x in self._measures.fillings),
        ):
            self.offer(clause)
        for case in machine.cases:
            meanings = self._measures.meanings[case.routine]
            for alternatives in selections(case.routine.body, case.name, meanings, views):
                any(self.offer(each) for each in alternatives if each.point in self.points)
        counted = (
            clause.term
            for clause in chain(tallies(machine, views, samples), degrees(machine, views))
            if self.offer(clause)
        )
        self._explained = {each for each in symbols(counted) if each.args and each in machine.state}
        self._explained -= {*without_tests([x for case in machine.cases for x in case.routine.move])}
        for painting in paintings(machine, views, samples):
            self._describe(painting)
        self._explained |= {table for each in self._measures.fillings for table in each.slots}
        self.places = {
            x
            for peers in self._measures.peers.values()
            for peer in peers
            if has_products(peer.measure)
            for x in symbols([peer.term])
        }

    def _describe(self, painting: Painting) -> None:
        if not all(list(map(self.offer, copies_ghosts(painting)))):
            return
        self._explained.add(painting.table)
        for clause in (
            has_a_border(painting, self._machine),
            *none_is_exposed(),
            *is_restored(painting, self.points.values()),
        ):
            self.offer(clause)
        for case in self._machine.cases:
            for alternatives in passed_no_corner(case, self._measures.meanings[case.routine]):
                any(map(self.offer, alternatives))

    def offer(self, clause: Clause) -> bool:
        """Take it if it is new, and true of some samples."""
        point, moments = self.points[clause.point], self._samples.moments[clause.point]
        if clause.term in self._tried[point.name] or not set(symbols([clause.term])) <= {*point.symbols, *SLOT}:
            return False
        holds = compiled([clause.term], SLOT)
        for each in moments[:: len(moments) // _MOMENTS_TESTED + 1]:
            slots = product(range(each[N.name]), range(each[M.name]))
            points = entries_for(clause, _points(each, clause.table), 0) if clause.table else slots
            if not all(holds(each, *at)[0] for at in points):
                return False
        self._take(clause)
        return True

    def rule_out(self, duty: Duty, goal: Term, state: Counterexample) -> bool:
        """Take a clause that is false in the state, if the search finds one."""
        names = circles(duty.scene, goal, duty.given)
        points = [point for point, when in reversed(duty.scene.points) if compiled([when])(state.values)[0]]
        near = [point for point in points if names[1].intersection(self._own(point))]
        found = [(point, each) for point in near for each in self._search(point).units(state, self._own(point))]
        if not found and self._bound_growth(names[0], state.values):
            return True
        if not found:
            self.searches += 1
            if self.searches > _MOST_SEARCHES:
                return False
            found = self._best(near, names, state) or self._best(
                [each for each in points if each not in near], names, state
            )
        for point, (_, literals) in found:
            search = self._search(point)
            self._take(clause := Clause(point.name, tuple(search.parts(search.strengthened(literals)))))
            for echo in self._echoes(clause):
                self.offer(echo)
        return bool(found)

    def _bound_growth(self, names: frozenset[str], values: Values) -> bool:
        """Of each of those numbers that is out of all proportion to the board."""
        before = len(self.clauses)
        for each in (each for each in self._machine.state if each.name in names and len(each.args) <= len(SLOT)):
            held = values[each.name].values() if each.args else [values[each.name]]
            if max(map(abs, held), default=0) > 4 * values[N.name] * values[M.name]:
                self.offer(growth_bound(self._machine, self._samples, each))
        return len(self.clauses) > before

    def in_names(self, point: Point, terms: Sequence[Term]) -> list[Term]:
        """With the file's own names for what they hold there."""
        own = point.loop.variables if point.loop else ()
        names = sorted(names_at(self._machine, point).items(), key=lambda pair: pair[1] in own)
        written = {
            entry: shown
            for name, held in names
            if name.args and not held.name
            for entry, shown in zip(entries(name, held, self._views), entries(name, name, self._views), strict=False)
        }
        return assign(
            substitute(terms, written), {held: name for name, held in names if held.name.startswith(("state.", "loop"))}
        )

    def _take(self, clause: Clause) -> None:
        self._tried[clause.point].add(clause.term)
        self.clauses[clause] = None

    def _best(
        self, points: Sequence[Point], names: Sequence[frozenset[str]], state: Counterexample
    ) -> list[tuple[Point, Found]]:
        best: list[tuple[Point, Found]] = []
        for longest in 4, 6:
            for point in points:
                to_beat = best[0][1].score if best else 0
                if found := self._search(point).refuting(state, names, self._own(point), longest, to_beat):
                    best = [(point, found)]
            if best:
                break
        return best

    def _own(self, point: Point) -> set[str]:
        """A clause that mentions none of these belongs at an earlier point."""
        return {
            each.name
            for each in (point.loop.variables if point.loop else (*self._machine.state, WHOLE_BOARD, *COLOURS))
        }

    def _new_search(self, point: Point) -> Clauses:
        scene, routine, concerned = self._scenes[point.name], None, None
        if point.loop:
            is_early = any(each is point.loop for each in nested(self._machine.init.body))
            routine = self._machine.init if is_early or not scene.case else scene.case.routine
            concerned = with_orderings(scene, concerns(point.loop))
        known = [each for each in self._general if set(symbols([each.term])) <= {*point.symbols, *SLOT}]
        known += features(self._machine, point, routine, self._views, self._measures, self._anywhere)
        known = [each for each in known if {*map(route, self._explained)}.isdisjoint(map(route, symbols([each.term])))]
        moments, tried = self._samples.moments[point.name], self._tried[point.name]
        return Clauses(known, moments, self._related.are_related, tried, concerned)

    def _echoes(self, clause: Clause) -> Iterator[Clause]:
        """A loop mostly needs the same clauses for each block, and those about the state that it works on."""
        source = self.points[clause.point]
        for point in self.points.values():
            if not point.loop or point is source:
                continue
            if source.loop and source.loop.name == point.loop.name:
                shown = self.in_names(source, clause.literals)
                yield Clause(point.name, tuple(assign(shown, dict(point.loop.names))))
            elif not source.loop:
                pairs = zip(point.loop.variables, point.loop.first, strict=True)
                literals = assign(
                    clause.literals, {first.value: variable for variable, first in pairs if first.value.name}
                )
                if set(symbols(literals)) & set(point.loop.variables):
                    yield Clause(point.name, tuple(literals))


def _points(moment: Values, table: str) -> list[tuple[int, ...]]:
    """Those at which it is not 0, and of a list some at which it may be."""
    written = list(moment[table])
    return [*written, (0,)] if written and len(written[0]) == 1 else written
