"""Partial solutions are proved for their subtasks, from games of those alone, and no twin that loses is."""

import random
from dataclasses import replace
from itertools import islice, repeat

import pytest

from game.claims import Claim
from game.progress import silent
from game.tiling.subtasks import SUBTASKS
from proofs.inference.inferring import Inferred, infer
from proofs.inference.playing import Supply, varied_blocks
from semantics.source import read_source
from tests.support import EXAMPLES, ROOT, needs_gxx, task
from tests.support.everyday import failing

QUICK = {"by_block.py", "two_ends_by_pairs.py", "two_rows.py"}
LONG = {"quarters_filtered.cpp", "quarters_filtered.py", "tests_windows.py"}


def case(name, *values):
    folder = EXAMPLES / "solutions" if name.startswith("partial_") else ROOT / "tests/support/solutions/partial"
    marks = [pytest.mark.thorough if name in LONG else pytest.mark.slow] * (name not in QUICK)
    marks += [needs_gxx] * name.endswith(".cpp")
    return pytest.param(read_source(str(folder / name)), *values, id=f"{name}-{values[0]}", marks=marks)


def found_for(source, subtask):
    machine, claim = task(source).translation.require_machine(), Claim(SUBTASKS[subtask], up_to=100)
    found = infer(machine, [], claim, False, False, silent)
    assert not isinstance(found, Inferred) or not failing(machine, found.invariant, claim)
    return found


@pytest.mark.parametrize(
    ("source", "subtask", "by_colours"),
    [
        case("by_block.py", 2, True),
        case("by_block.py", 3, False),
        case("by_board.cpp", 3, False),
        case("partial_quadrants.cpp", 2, True),
        case("quarters_by_pairs.py", 2, True),
        case("quarters_by_pairs.cpp", 2, True),
        case("quarters_listed.py", 2, True),
        case("quarters_filtered.py", 2, True),
        case("quarters_filtered.cpp", 2, True),
        case("quarters_scanned.cpp", 2, True),
        case("turn_divided.py", 3, False),
        case("two_ends.cpp", 3, False),
        case("two_ends_by_pairs.py", 3, False),
        case("two_rows.py", 1, False),
        case("two_rows.cpp", 1, False),
        case("many_counters.cpp", 3, False),
        case("partial_last_two_rows.cpp", 3, False),
        case("tests_windows.py", 3, False),
        case("tests_exposure.cpp", 3, False),
    ],
)
def test_it_is_proved_by_the_quicker_rule_that_holds(source, subtask, by_colours):
    assert found_for(source, subtask).invariant.by_colours == by_colours


@pytest.mark.parametrize(
    ("source", "subtask", "old", "new", "reason"),
    [
        case("by_block.py", 2, "h = N // 2", "h = min(N // 2, 20)", "returns a move"),
        case("by_block.py", 4, "", "", "turns a window black"),
        case("quarters_by_pairs.py", 2, "[BR, BL, TR, TL]", "[TL, TR, BL, BR]", "turns a window black"),
        case("quarters_filtered.py", 2, "r >= N // 2", "r > N // 2", "in a game on 2 x 2"),
        case("many_counters.cpp", 3, "2 * TL", "1000000 * TL", "a signed integer overflows"),
    ],
)
def test_a_twin_that_loses_is_not_and_its_lead_is_a_game_of_the_claim(source, subtask, old, new, reason):
    assert old.encode() in source.data
    found = found_for(replace(source, data=source.data.replace(old.encode(), new.encode())), subtask)
    assert reason in found.reason
    n, m, _ = found.lead
    assert SUBTASKS[subtask].holds_game(n, m, SUBTASKS[subtask].complete(*found.lead))


def test_a_divisor_that_depends_on_the_board_stays_in_the_proof():
    [source] = case("by_block.py", 2).values[:1]
    assert b"h = N // 2" in source.data
    guarded = replace(source, data=source.data.replace(b"h = N // 2", b"h = max(1, N // 2)"))
    assert isinstance(found_for(guarded, 2), Inferred)


def test_the_supply_keeps_to_the_stock():
    rationed, block = SUBTASKS[2], SUBTASKS[2].blocks[0]
    for wanted in repeat(block), varied_blocks([[each] for each in rationed.blocks], random.Random(0)):
        assert rationed.holds_game(4, 4, list(islice(Supply(rationed, (4, 4)).instead_of(wanted), 16)))
    assert set(islice(Supply(SUBTASKS[5], (4, 4)).instead_of(repeat(block)), 16)) == {block}
