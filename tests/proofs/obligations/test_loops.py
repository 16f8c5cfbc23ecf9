"""The obligations of loops, orderings and tables, each given an invariant that is right for another file."""

import ast
import random
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from game.claims import Claim
from game.errors import Undecided
from game.progress import silent
from game.tiling.rules import BLOCKS
from proofs.inference.inferring import infer
from proofs.inference.samples import Failed, sample
from proofs.obligations.duties import DUE
from proofs.obligations.facts import ordering_facts
from proofs.obligations.induction import induction
from semantics.machine.compiled import Lister, Runnable, Work, compiled
from semantics.machine.machine import Ordering, nested
from semantics.machine.terms import FALSE, integer, walk
from semantics.source import Source
from tests.support import machine_of
from tests.support.everyday import everyday, failing, inferred
from verify.workflows.mutants import mutants

LOOP = "loop17.0000"


def cursors(*replacements):
    return machine_of(everyday("cursors_lazy", *replacements))


def test_the_invariant_that_was_found_is_enough():
    assert failing(cursors(), inferred("cursors_lazy").invariant) == set()


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        (("        col += dc", "        col += dc * (width != 59)"), "loop-ends"),
        (("        col += dc", "        col += dc * (1 + (width == 59))"), "loop-keeps"),
        (("row, col = cursors[white]", "row, col = cursors[white if width != 59 else 0]"), "loop-starts"),
        (("[[False] * M for", "[[False] * min(M, 58) for"), "move-returns"),
        (("    return 2 * row", "    far = {999 * (width == 59)}\n    return 2 * row"), "move-returns"),
        (("[[False] * M for", "[[M == 59] * M for"), "invariant-at-start"),
        (("used[row][col] = True", "used[row][col] = width != 59"), "invariant-kept"),
    ],
)
def test_a_fault_on_one_width_breaks_an_obligation(change, kind):
    assert kind in failing(cursors(*change), inferred("cursors_lazy").invariant)


@pytest.mark.parametrize("ranking", [(), (integer("loop17.col"),), (-integer("loop17.row"), integer("loop17.col"))])
def test_a_ranking_must_fall(ranking):
    invariant = inferred("cursors_lazy").invariant
    assert failing(cursors(), replace(invariant, rankings={**invariant.rankings, LOOP: ranking})) == {"loop-ends"}


def test_a_ranking_must_not_be_negative():
    invariant = inferred("cursors_lazy").invariant
    lowered = tuple(part - 5 for part in invariant.rankings[LOOP])
    assert failing(cursors(), replace(invariant, rankings={**invariant.rankings, LOOP: lowered})) == {"loop-ends"}


def test_a_false_clause_of_a_loop_is_not_assumed_on_entry():
    invariant = inferred("cursors_lazy").invariant
    clauses = {**invariant.clauses, LOOP: (FALSE,) * len(invariant.clauses[LOOP])}
    assert "loop-starts" in failing(cursors(), replace(invariant, clauses=clauses))


def test_a_clause_of_a_loop_in_init_may_not_speak_of_what_is_filled():
    machine = machine_of(
        everyday("cursors_padded", "    width = M\n", "    width = 0\n    while width < M:\n        width += 1\n")
    )
    invariant = infer(machine, [], Claim(), False, False, silent).invariant
    about_filled = next(each for each in invariant.clauses[DUE] if "filled" in {term.name for term in walk([each])})
    clauses = {**invariant.clauses, "loop9.init": (about_filled,)}
    with pytest.raises(Undecided, match="has no value at `loop9"):
        induction(machine, replace(invariant, clauses=clauses), Claim())


def test_an_entry_or_a_box_that_outgrows_its_word_is_not_proved():
    found, claim = inferred("scan_rows", 7), Claim(up_to=7)
    assert failing(machine_of(everyday("scan_rows")), found.invariant, claim, found.word_bits) == set()
    for change in ("[False] * M", "[False] * (M + 99)"), ("[False] * M", "[False] * M + [99]"):
        assert "state-fits-at-start" in failing(
            machine_of(everyday("scan_rows", *change)), found.invariant, claim, found.word_bits
        )


@pytest.mark.parametrize("name", ["sorted_diagonal_pop", "scan_diagonal_class", "set_nearest_logged"])
def test_the_facts_of_an_ordering_are_true_of_the_sorted_list(name):
    machine = machine_of(everyday(name))
    runnable = Runnable(machine)
    values = runnable.start(2, 3, Work(10**6))
    values = runnable.step(values, BLOCKS[9], Work(10**6))[1]
    for ordering in nested(machine.init.body + machine.cases[0].routine.body):
        if isinstance(ordering, Ordering):
            Lister(ordering).define(values, Work(10**6, rotation=1), is_counted=True)
            for fact in ordering_facts(ordering).values():
                holds = compiled([fact.term], fact.formals)
                assert all(holds(values, *at)[0] for at in product(range(-1, 7), repeat=len(fact.formals)))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["intervals_class", "rule_rows", "set_rows", "cursors_lazy"])
def test_no_mutant_that_loses_meets_the_obligations(name):
    """Inference gives up at the first lost sample, so here the original's invariant is forced on each."""
    generator, judged = random.Random(0), 0
    source = Source("", ast.unparse(everyday(name).syntax_tree()).encode())  # With the lines that the mutants have
    invariant = infer(machine_of(source), [], Claim(), False, False, silent).invariant
    for mutant in generator.sample(list(mutants(source)), 8):
        machine = machine_of(mutant.source)
        try:
            sample(machine, Claim())
        except Failed:
            with suppress(Undecided):
                assert failing(machine, invariant), mutant.change
                judged += 1
    assert judged >= 2
