"""Proofs by colours and from the stock, with invariants written by hand, and both rules beside the referee."""

import random
from collections import defaultdict
from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

import pytest

from game.claims import Claim
from game.errors import Undecided
from game.progress import silent
from game.tiling.rules import BLACK, BLOCKS, Grid, square
from game.tiling.subtasks import SUBTASKS, Subtask, of_blocks
from proofs.coq.export import THEORY, strategy_project
from proofs.coq.project import MAIN, Rejected
from proofs.coq.statement import main_text
from proofs.encode import smtlib
from proofs.obligations.duties import ANY_SLOT, COLOURS, DUE, SPARE, blocks_of, played_slot
from proofs.obligations.facts import BOARD, WHITES, filled, is_black
from proofs.obligations.induction import induction
from proofs.obligations.invariant import Instance, Invariant, dump_invariant, load_invariant
from proofs.obligations.windows import FIRST_TOUCH_WHITE, NO_BLACK_WINDOW, windows_at_risk
from proofs.solvers import cadical, z3
from proofs.solvers.coq import workshop
from semantics.machine.compiled import compiled
from semantics.machine.machine import SLOT, M, Machine, N, inside
from semantics.machine.terms import all_of, between, equal, implies, integer, lift, positive, precedes
from semantics.machine.text import FILLED
from semantics.source import read_source
from tests.support import EXAMPLES, blocks, machine_of, python
from tests.support.coq import needs_coq
from verify.engines.coq import find_working

TL, TR, BL, BR = range(4)
ROW, COLUMN = SLOT
HALF = N // 2

QUADRANTS = """
    def init(N, M):
        global half, rows, columns
        half, rows, columns = N // 2, [0, 0, 0, 0], [0, 0, 0, 0]

    def receive_block(TL, TR, BL, BR):
        k = {} if not TL else {} if not TR else {} if not BL else {}
        assert {has_room}
        row, column = k // 2 * half + rows[k], k % 2 * half + columns[k]
        columns[k] += 1
        if columns[k] == half:
            rows[k], columns[k] = rows[k] + 1, 0
        return 2 * row, 2 * column
"""
INWARDS, OUTWARDS = (3, 2, 1, 0), (0, 1, 2, 3)
"""The quadrant for each white tile. With the whites towards the centre, it wins subtask 2."""


class Proof(NamedTuple):
    machine: Machine
    subtask: Subtask
    invariant: Invariant


def use(fact, *arguments):
    return Instance(fact, tuple(map(lift, arguments)))


def compared(one, other):
    return [use("product.rises", *one, *other), use("product.rises", *other, *one)]


def by_colours(clauses, instances):
    return Invariant({DUE: tuple(clauses)}, {}, {name: tuple(used) for name, used in instances.items()}, {}, True)


@cache
def two_ends(subtask=SUBTASKS[3]):
    machine = machine_of(read_source(str(EXAMPLES / "solutions/partial_only_br.py")))
    front, back = integer("state.front"), integer("state.back")
    place, on_board = ROW * M + COLUMN, inside(BOARD, SLOT)
    clauses = [
        (front >= 0) & (back < N * M),
        implies(on_board, equal(filled(SLOT), (place < front) | (place > back))),
        implies(on_board, implies(is_black(BR, SLOT), place > back) & implies(is_black(BL, SLOT), place < front)),
    ]
    instances = {
        "invariant-at-start": [use("product.rises", -1, M, ANY_SLOT[0], M), *compared((ANY_SLOT[0], M), (N, M))]
    }
    for case, k, step in zip(machine.cases, (front, back), (-1, 1), strict=True):
        row, column = played = played_slot(case.routine.move)
        whole, ends = (row, positive(M)), [use("due.1", 0, 0), use("due.2", *SPARE), use("product.divides", k, M)]
        here = [*ends, *compared(whole, (row, M))]
        behind = [use("due.3", row + y, column + x) for y, x in ((step, step), (step, 0), (0, step))]
        old = [use("due.2", *ANY_SLOT), use("due.3", *ANY_SLOT)]
        for kind, used in {
            "move-inside": [*ends, *compared(whole, (N, M)), use("product.rises", *whole, -1, M)],
            "move-free": [*here, use("due.2", *played)],
            "no-black-window": [*here, *behind, *compared((row, M), (row + step, M))],
            "invariant-kept": [*ends, *compared(whole, (ANY_SLOT[0], M)), *old, use("block.due")],
        }.items():
            instances[f"{kind}.{case.name}"] = used
    return Proof(machine, subtask, by_colours(clauses, instances))


@cache
def quadrants(places=INWARDS, has_room="rows[k] < half", miscoloured=0):
    machine = machine_of(python(QUADRANTS.format(*places, has_room=has_room)))
    cursors = [(integer(f"state.rows.{k}"), integer(f"state.columns.{k}")) for k in places]
    counts, fills, colours = [], [], []
    for white, (k, (row, column)) in enumerate(zip(places, cursors, strict=True)):
        within = [x - HALF if is_far else x for x, is_far in zip(SLOT, divmod(k, 2), strict=True)]
        is_there = all_of(between(0, x, HALF - 1) for x in within)
        counts.append((row >= 0) & between(0, column, HALF - 1) & equal(WHITES[white], row * HALF + column))
        fills.append(implies(is_there, equal(filled(SLOT), precedes(within, (row, column)))))
        colours.append(implies(is_there, ~is_black(white ^ miscoloured, SLOT)))

    instances = {}
    for case, (row, _) in zip(machine.cases, cursors, strict=True):
        played, after = played_slot(case.routine.move), case.routine.state[machine.state.index(row)].term
        room = [use("due.1", 0, 0), use("block.due"), use("block.in_stock"), *compared((row, HALF), (HALF, HALF))]
        around = [use("due.3", played[0] + y, played[1] + x) for y, x in product((-1, 0, 1), repeat=2)]
        old = [use("due.2", *ANY_SLOT), use("due.3", *ANY_SLOT)]
        for kind, used in {
            "move-returns": room,
            "move-inside": room,
            "move-free": [*room, use("due.2", *played)],
            "no-black-window": [*room, *around],
            "invariant-kept": [*room, *old, use("product.rises", row, HALF, after, HALF)],
        }.items():
            instances[f"{kind}.{case.name}"] = used
    return Proof(machine, SUBTASKS[2], by_colours(map(all_of, (counts, fills, colours)), instances))


def changed(proof, **fields):
    return proof._replace(invariant=replace(proof.invariant, **fields))


def without(fact, proof):
    instances = proof.invariant.instances
    return changed(proof, instances={name: tuple(x for x in instances[name] if x.fact != fact) for name in instances})


def also(clause, proof, *facts):
    """It is to follow from these facts, with no help from the last turn."""
    instances = proof.invariant.instances
    kept = {name: (*used, *map(use, facts)) for name, used in instances.items() if "kept" in name}
    return changed(proof, clauses={DUE: (*proof.invariant.clauses[DUE], clause)}, instances=instances | kept)


def by_exposure(proof):
    renamed = {k.replace(NO_BLACK_WINDOW.name, FIRST_TOUCH_WHITE.name): x for k, x in proof.invariant.instances.items()}
    return changed(proof, instances=renamed, by_colours=False)


def failing_in_z3(proof):
    obligations = induction(proof.machine, proof.invariant, Claim(proof.subtask))
    return {each.kind for each in obligations if z3.decide(smtlib.script(each)) is not None}


def failing_in_sat(proof, up_to=4, word_bits=6, kind=""):
    claim, instances = Claim(proof.subtask, up_to=up_to), proof.invariant.instances
    cases = [case.name for case in proof.machine.cases if blocks_of(case, claim)]
    fitting = {f"state-fits-again.{case}": instances[f"move-inside.{case}"] for case in cases}
    obligations = induction(proof.machine, changed(proof, instances=instances | fitting).invariant, claim, word_bits)
    return {each.kind for each in obligations if kind in each.kind and isinstance(cadical.decide(each), dict)}


def listed_blocks():
    """No subtask has just these, and the first has two black tiles."""
    return two_ends(of_blocks(blocks("1100 1000 0100 0010 0001")))


def quarters():
    return also(all_of(implies(count > 0, count * 4 <= N * M) for count in WHITES), quadrants(), "block.quota")


RIGHT = {"two ends": two_ends, "listed blocks": listed_blocks, "quadrants": quadrants, "quarters": quarters}
WRONG = {
    "two ends lose subtask 4": (lambda: two_ends(SUBTASKS[4]), {"no-black-window", "invariant-kept"}),
    "two ends must know the block": (lambda: without("block.due", two_ends()), {"invariant-kept"}),
    "a quadrant is one slot too small": (
        lambda: quadrants(has_room="rows[k] < half - 1 or columns[k] < half - 1"),
        {"move-returns"},
    ),
    "quadrants need the stock": (lambda: without("block.in_stock", quadrants()), {"move-returns"}),
    "quarters need the quota": (lambda: without("block.quota", quarters()), {"invariant-kept"}),
    "quadrants lose without a ration": (
        lambda: without("block.in_stock", quadrants())._replace(subtask=of_blocks(SUBTASKS[2].blocks)),
        {"invariant-at-start", "move-returns", "move-inside", "no-black-window"},
    ),
    "quadrants expose windows": (lambda: by_exposure(quadrants()), {"first-touch-white"}),
    "the whites face outwards": (lambda: quadrants(OUTWARDS), {"no-black-window"}),
    "a colour is wrong": (lambda: quadrants(miscoloured=3), {"no-black-window", "invariant-kept"}),
}


@pytest.mark.parametrize("proof", RIGHT.values(), ids=RIGHT)
def test_the_invariant_is_enough(proof):
    assert load_invariant(dump_invariant(proof().invariant)) == proof().invariant
    assert failing_in_z3(proof()) == failing_in_sat(proof()) == set()


@pytest.mark.parametrize(("proof", "kinds"), WRONG.values(), ids=WRONG)
def test_just_the_obligations_that_should_fail_do(proof, kinds):
    assert failing_in_z3(proof()) == kinds
    assert all(failing_in_sat(proof(), kind=kind) for kind in kinds)


@pytest.mark.parametrize("fact", ["block.in_stock", "block.quota"])
@pytest.mark.parametrize("subtask", [SUBTASKS[3], SUBTASKS[5], of_blocks(SUBTASKS[2].blocks)], ids=["3", "5", "listed"])
def test_only_subtask_2_has_a_stock(subtask, fact):
    machine = quadrants().machine
    invariant = by_colours([], {f"move-inside.{machine.cases[0].name}": [use(fact)]})
    induction(machine, invariant, Claim(SUBTASKS[2]))
    with pytest.raises(Undecided, match=f"`move-inside.*cannot assume '{fact}'"):
        induction(machine, invariant, Claim(subtask))


def test_no_block_is_due_in_init():
    machine, subtask, invariant = quadrants()
    with pytest.raises(Undecided, match=r"`invariant-at-start` cannot assume 'block\.due'"):
        induction(machine, replace(invariant, instances={"invariant-at-start": (use("block.due"),)}), Claim(subtask))


def test_the_windows_at_risk_are_those_that_a_block_leaves_without_white():
    for some in [*([each] for each in BLOCKS), *(each.blocks for each in SUBTASKS.values())]:
        exposed = set()
        for block in some:
            (grid := Grid(3, 3)).place(block, (2, 2))
            exposed |= set(filter(grid.is_exposed, grid.windows_touching((2, 2))))
        found = [
            {(2 * row.value + tile // 2, 2 * column.value + tile % 2) for tile, (row, column) in window}
            for window in windows_at_risk([lift(1), lift(1)], some)
        ]
        assert found == [set(square(window)) - set(square((2, 2))) for window in sorted(exposed)]


def positions(count):
    """Small grids, mostly black, with their ghosts and a free slot."""
    generator = random.Random(0)
    for _ in range(count):
        grid = Grid(generator.randint(1, 3), generator.randint(1, 3))
        slots = list(product(range(grid.n), range(grid.m)))
        free, *taken = generator.sample(slots, generator.randint(1, len(slots)))
        ghosts = {name: defaultdict(int) for name in (FILLED, *(each.name for each in COLOURS))}
        for row, column in taken:
            grid.place(block := generator.choice(SUBTASKS[generator.choice([2, 5])].blocks), (2 * row, 2 * column))
            for table, value in zip(ghosts.values(), (1, *block), strict=True):
                table[row, column] = value
        yield grid, ghosts | {N.name: grid.n, M.name: grid.m}, free


@pytest.mark.parametrize("block", BLOCKS, ids=str)
def test_both_rules_agree_with_the_referee(block):
    rules = compiled([rule.holds(SLOT, [block]) for rule in (NO_BLACK_WINDOW, FIRST_TOUCH_WHITE)], SLOT)
    seen = set()
    for grid, values, (row, column) in positions(300):
        (after := deepcopy(grid)).place(block, move := (2 * row, 2 * column))
        windows = list(grid.windows_touching(move))
        bare = [each for each in windows if all(grid.colours[y][x] is None for y, x in square(each))]
        expected = not any(map(after.is_black, windows)), not any(map(after.is_exposed, bare))
        assert tuple(map(bool, rules(values, row, column))) == expected
        seen |= set(enumerate(expected))
    assert len(seen) == (4 if BLACK in block else 2)


@pytest.mark.slow
@needs_coq
@pytest.mark.xdist_group("coq")
class TestInCoq:
    @pytest.fixture(scope="class")
    @staticmethod
    def shop():
        with workshop(2) as one:
            one.reuse(THEORY)
            yield one

    @staticmethod
    def project(shop, proof, up_to=None):
        stated = proof.machine, Claim(proof.subtask, up_to=up_to), proof.invariant
        return strategy_project(*stated, find_working(shop, *stated, [], silent))

    def test_two_ends_win_subtask_3(self, shop):
        shop.prove(self.project(shop, two_ends()))

    def test_quadrants_win_subtask_2(self, shop):
        shop.prove(self.project(shop, quarters()))

    @pytest.mark.thorough
    def test_a_proof_for_listed_blocks_has_bounded_counts_and_serves_no_other_blocks(self, shop):
        bounded = also(all_of(between(1, count + 1, 10) for count in WHITES), listed_blocks())
        shop.prove(project := self.project(shop, bounded, up_to=3))
        wider = main_text(Claim(of_blocks([*bounded.subtask.blocks, *blocks("0011")]), up_to=3))
        with pytest.raises(Rejected, match=r"rejects Main\.v"):
            shop.prove(project._replace(generated=project.generated | {MAIN: wider}))

    def test_two_ends_lose_subtask_4(self, shop):
        with pytest.raises(Undecided, match=r"`no-black-window.*fails as Coq states it"):
            self.project(shop, two_ends(SUBTASKS[4]))
