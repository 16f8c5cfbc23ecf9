"""The counts of the lines, the witness, and the facts of boxes and of products, with an invariant written by hand."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from game.claims import Claim, Verdict
from game.errors import Undecided
from game.progress import silent
from game.tiling.subtasks import SUBTASKS
from proofs.coq.export import THEORY, strategy_project
from proofs.coq.project import Rejected
from proofs.encode import smtlib
from proofs.encode.circuit import Circuit
from proofs.inference.inferring import Inferred, infer
from proofs.obligations.duties import ANY_SLOT, DUE, FREE_IN_LINE, SPARE, played_slot
from proofs.obligations.facts import BOARD, LINES, PRODUCT_FACTS, TURN, WITNESS, filled, ordering_facts
from proofs.obligations.induction import induction
from proofs.obligations.invariant import Instance, Invariant, dump_invariant, load_invariant
from proofs.solvers import cadical, z3
from proofs.solvers.coq import workshop
from semantics.machine.compiled import compiled
from semantics.machine.machine import SLOT, M, N, Ordering, inside
from semantics.machine.terms import (
    TRUE,
    ZERO,
    all_equal,
    equal,
    evaluator,
    implies,
    indices,
    integer,
    ite,
    lift,
    positive,
    read,
    walk,
)
from semantics.machine.text import FILLED
from semantics.source import read_source
from tests.support import EXAMPLES, engine, machine_of, python, task
from tests.support.coq import needs_coq
from verify.engines.coq import coq, find_working

FROM_BOTH_ENDS = """
    def init(N, M):
        global width, low, high
        width, low = M, 0
        high = len(sorted((-row, column) for row in range(N) for column in range(M)))

    def receive_block(TL, TR, BL, BR):
        global low, high
        if BR:
            high -= 1
            k = high
        else:
            k = low
            low += 1
        return 2 * (k // width), 2 * (k % width)
"""
"""It wins subtask 3."""
LOW, HIGH = integer("state.low"), integer("state.high")
ROW, COLUMN = SLOT
IN_ROW, IN_COLUMN = LINES[0].length([ROW]), LINES[1].length([COLUMN])
WHEN_FILLED = read(WITNESS.name, [ROW, COLUMN, ZERO])


@cache
def machine():
    return machine_of(python(FROM_BOTH_ENDS))


def use(fact, *arguments):
    return Instance(fact, tuple(map(lift, arguments)))


def compared(one, other):
    """All that `product.rises` says of two products."""
    return [use("product.rises", *one, *other), use("product.rises", *other, *one)]


@cache
def by_hand(has_words=False):
    place = ROW * M + COLUMN
    clauses = (
        (LOW >= 0) & (HIGH <= N * M),
        implies(inside(BOARD, SLOT), equal(filled(SLOT), (place < LOW) | (place >= HIGH))),
        (IN_ROW >= 0) & implies(equal(TURN, 0), equal(IN_ROW, M) & equal(IN_COLUMN, N)),
        implies(filled(SLOT), IN_COLUMN < N),
        ite(filled(SLOT), (WHEN_FILLED >= 0) & (WHEN_FILLED < TURN), equal(WHEN_FILLED, -1)),
    )

    [slots] = machine().init.body
    counted = [use(f"{slots.name}.within"), use("product.rises", *(ite(x > 0, x, 0) for x in (N, M)), N, M)]
    on_board = [use("product.rises", -1, M, ANY_SLOT[0], M), use("product.rises", ANY_SLOT[0], M, N, M)]
    instances = {"invariant-at-start": counted + on_board}
    witnesses = {"invariant-at-start": lift(-1)}
    for case, k, step in zip(machine().cases, (LOW, HIGH - 1), (-1, 1), strict=True):
        row, column = played = played_slot(case.routine.move)
        divided, whole = [use("product.divides", k, M)], (row, positive(M))
        ends = [use("due.1", 0, 0), use("due.2", *SPARE)]
        here = [*divided, *compared(whole, (row, M))]
        behind = [use("due.2", row + step, column), use("due.2", row, column + step)]
        lines = [use("free_in_row.placed", *played), use("free_in_column.within", ANY_SLOT[1])]
        old = [use(f"due.{number}", *ANY_SLOT) for number in range(2, 6)]
        for kind, used in {
            "move-inside": [*ends, *divided, *compared(whole, (N, M)), use("product.rises", *whole, -1, M)],
            "move-free": [*ends, *here, use("due.2", *played)],
            "first-touch-white": [*here, *behind, *compared((row, M), (row + step, M))],
            "invariant-kept": [*ends, *divided, *compared(whole, (ANY_SLOT[0], M)), *old, *lines, use("turn.counted")],
        }.items():
            instances[f"{kind}.{case.name}"] = used
        instances |= {f"state-fits-again.{case.name}": ends} if has_words else {}
        witnesses[f"invariant-kept.{case.name}"] = ite(all_equal(indices(2), played), TURN, WITNESS)
    return Invariant({DUE: clauses}, {}, {name: tuple(used) for name, used in instances.items()}, witnesses)


def claim(up_to=None):
    return Claim(SUBTASKS[3], up_to=up_to)


def failing_in_z3(invariant):
    obligations = induction(machine(), invariant, claim())
    return {each.kind for each in obligations if z3.decide(smtlib.script(each)) is not None}


def failing_in_sat(invariant, up_to=3, word_bits=5, kind=""):
    obligations = (each for each in induction(machine(), invariant, claim(up_to), word_bits) if kind in each.kind)
    return {each.kind for each in obligations if isinstance(cadical.decide(each), dict)}


def also(clause):
    """It is assumed too, at the slot at which it is shown."""

    def change(invariant):
        kept = {name: (*used, use("due.6", *ANY_SLOT)) for name, used in invariant.instances.items() if "kept" in name}
        clauses = {DUE: (*invariant.clauses[DUE], clause)}
        return replace(invariant, clauses=clauses, instances=invariant.instances | kept)

    return change


def without(fact):
    def change(invariant):
        kept = {name: tuple(x for x in used if x.fact != fact) for name, used in invariant.instances.items()}
        return replace(invariant, instances=kept)

    return change


def witnessed(duty, term):
    return lambda invariant: replace(invariant, witnesses=invariant.witnesses | {duty: term})


WRONG = {
    "a row is as long as a column": (also(implies(equal(TURN, 0), equal(IN_ROW, N))), "invariant-at-start"),
    "no row loses a slot": (also(equal(IN_ROW, M)), "invariant-kept"),
    "each column loses a slot": (also(equal(IN_COLUMN, N - TURN)), "invariant-kept"),
    "the first witness is 0": (witnessed("invariant-at-start", ZERO), "invariant-at-start"),
    "the witness stays": (witnessed("invariant-kept.0001", WITNESS), "invariant-kept"),
    "a column may be any length": (without("free_in_column.within"), "invariant-kept"),
    "a slot is left over": (also(HIGH - LOW > N * M - TURN), "invariant-at-start"),
}


def test_the_facts_of_products_are_true():
    for fact in PRODUCT_FACTS.values():
        holds = evaluator(fact.formals, [fact.term])
        assert all(holds(point)[0] for point in product(range(-3, 4), repeat=len(fact.formals)))


def test_the_facts_of_the_lines_are_true_however_a_board_is_filled():
    tests = [
        (compiled([fact.term], fact.formals), len(fact.formals))
        for line in LINES
        for fact in ordering_facts(line).values()
    ]
    for slots in product((0, 1), repeat=6):
        taken = {slot: 1 for slot, is_taken in zip(product(range(2), range(3)), slots, strict=True) if is_taken}
        values = listed(LINES, {N.name: 2, M.name: 3, FILLED: defaultdict(int, taken)})
        assert all(test(values, *point)[0] for test, size in tests for point in product(range(-1, 4), repeat=size))
        assert [values[each.name][(1,)] for each in FREE_IN_LINE] == [3 - sum(slots[3:]), 2 - sum(slots[1::3])]


def listed(orderings, values):
    """With the tables of orderings that have one parameter, straight from what an ordering means."""
    for ordering in orderings:
        length, *items, position = tables = [defaultdict(int) for _ in ordering.symbols]
        values |= {symbol.name: table for symbol, table in zip(ordering.symbols, tables, strict=True)}
        given, *point = ordering.formals
        is_listed = compiled([ordering.lists([given], point)], ordering.formals)
        for x in range(-1, 4):
            points = [each for each in product(range(-2, 5), repeat=len(point)) if is_listed(values, x, *each)[0]]
            length[(x,)] = len(points)
            for k, each in enumerate(points):
                position[x, *each] = k
                for table, coordinate in zip(items, each, strict=True):
                    table[x, k] = coordinate
    return values


@pytest.mark.parametrize("condition", [TRUE, indices(3)[1] < indices(3)[2]])
def test_a_list_is_within_its_box_even_if_that_is_inside_out(condition):
    given, *point = indices(3)
    ordering = Ordering("box", 1, ((given, N), (lift(-1), M - given)), condition, tuple(point))
    holds = compiled([ordering_facts(ordering)["box.within"].term], [given])
    for n, m in product(range(-1, 4), repeat=2):
        values = listed([ordering], {N.name: n, M.name: m})
        assert all(holds(values, x)[0] for x in range(-1, 4))


def test_a_triangle_has_no_volume():
    row, column = indices(2)
    for end in row, read("state.width", [row]):
        assert "box.within" not in ordering_facts(Ordering("box", 0, ((ZERO, N), (ZERO, end)), TRUE, (row, column)))


def test_the_invariant_is_enough():
    assert load_invariant(dump_invariant(by_hand())) == by_hand()
    assert failing_in_z3(by_hand()) == failing_in_sat(by_hand(has_words=True)) == set()


@pytest.mark.slow
def test_the_invariant_is_enough_for_the_contest_s_boards():
    assert failing_in_sat(by_hand(has_words=True), 100, 15) == set()


@pytest.mark.parametrize(("change", "kind"), WRONG.values(), ids=WRONG)
def test_a_wrong_invariant_fails(change, kind):
    assert kind in failing_in_z3(change(by_hand()))
    assert kind in failing_in_sat(change(by_hand(has_words=True)), kind=kind)


def test_a_witness_that_outgrows_its_word_proves_nothing():
    """Its entries are assumed to fit, so this clause would be false as a hypothesis, and imply anything."""
    invariant = Invariant({DUE: (WHEN_FILLED >= 100,)}, {}, {}, {"invariant-at-start": lift(100)})
    assert failing_in_sat(invariant, kind="invariant-at-start") == {"invariant-at-start"}


@pytest.mark.parametrize("term", [*ANY_SLOT, SPARE[0], ROW, indices(4)[3]])
def test_a_witness_is_one_table_for_all_slots(term):
    with pytest.raises(Undecided, match="has no value at `invariant-kept"):
        induction(machine(), witnessed("invariant-kept.0000", term)(by_hand()), claim())


def test_a_clause_may_mention_only_the_length_of_a_line():
    with pytest.raises(Undecided, match="has no value at `due"):
        induction(machine(), also(LINES[0].position([ROW], [COLUMN]) >= 0)(by_hand()), claim())


def test_solvers_are_spared_a_swap_and_what_the_facts_speak_of():
    circuit = Circuit()
    one, other = ([circuit.fresh() for _ in range(8)] for _ in range(2))
    assert circuit.multiply(one, other, 15) == circuit.multiply(other, one, 15)
    obligations = {each.name: each for each in induction(machine(), by_hand(), claim())}
    assert not {"*", "div", "mod"} & {term.op for term in walk([obligations["first-touch-white.0000"].violation])}


def test_an_opaque_product_is_known_only_by_the_instances():
    assert "move-inside" in failing_in_z3(without("product.rises")(by_hand()))


@pytest.mark.slow
@needs_coq
@pytest.mark.xdist_group("coq")
def test_coq_accepts_the_invariant_by_linear_lemmas_and_rejects_the_wrong_ones():
    with workshop(2) as shop:
        shop.reuse(THEORY)
        working = find_working(shop, machine(), claim(), by_hand(), [], silent)
        shop.prove(strategy_project(machine(), claim(), by_hand(), working))
        assert all(is_linear(pattern) for lemma in working.lemmas for _, pattern in lemma)
        for change, kind in WRONG.values():
            with pytest.raises(Undecided, match=f"`{kind}.*fails as Coq states it"):
                find_working(shop, machine(), claim(), change(by_hand()), [], silent)
        with pytest.raises(Rejected, match=r"rejects Proofs\.v"):
            shop.prove(strategy_project(machine(), claim(), WRONG["the witness stays"][0](by_hand()), working))


@pytest.mark.thorough
@pytest.mark.parametrize("run", [engine("sat"), pytest.param(coq, marks=needs_coq)], ids=["sat", "coq"])
def test_an_inferred_invariant_with_products_is_enough_too(run):
    source = read_source(str(EXAMPLES / "unseen/mirror_counters.py"))
    assert run(task(source, up_to=100), silent).verdict is Verdict.PROVED


@pytest.mark.thorough
def test_a_stack_with_stale_entries_fits_its_words():
    stacks = machine_of(read_source(str(EXAMPLES / "unseen/candidate_stacks.py")))
    assert isinstance(infer(stacks, [], Claim(up_to=100), True, False, silent), Inferred)


def is_linear(pattern):
    match pattern:
        case ["*", int(), other] | ["*" | "/" | "mod", other, int()]:
            return is_linear(other)
        case [sign, left, right]:
            return sign in ("+", "-", "=", "<") and is_linear(left) and is_linear(right)
    return True
