"""Lemmas are not trusted: none may hide a loss, and each part of a true one is really checked."""

import pytest

from game.errors import Undecided
from game.tiling.subtasks import SUBTASKS
from proofs.encode.smtlib import script
from proofs.inference.reachable import reachable_lemmas
from proofs.obligations.lemmas import Lemma, dump_lemmas, filled, load_lemmas, white
from proofs.obligations.unrolled import unrolled
from proofs.solvers import z3
from semantics.machine.terms import FALSE, TRUE, boolean, integer
from semantics.machine.text import BadText
from tests.support import ROWS, command_json, edited, flat_of, run_here
from tests.support.losers import LOSERS, QUADRANTS

GAME = SUBTASKS[5], 2, 3
MACHINE = flat_of(ROWS)
LEMMAS = reachable_lemmas(MACHINE, *GAME)


def failing(machine, lemmas, game=GAME):
    return [each.name for each in unrolled(machine, *game, lemmas) if z3.decide(script(each)) is not None]


@pytest.mark.parametrize("cuts", [(), (3,), (1, 5), (1, 2, 3, 4, 5)])
def test_a_game_may_be_cut_anywhere(cuts):
    lemmas = {turn: LEMMAS[turn] for turn in cuts}
    assert len(unrolled(MACHINE, *GAME, lemmas)) == len(cuts) + 1
    assert failing(MACHINE, lemmas) == []
    assert load_lemmas(dump_lemmas(lemmas)) == lemmas


@pytest.mark.parametrize("loser", list(LOSERS)[1:])
def test_a_loser_gets_no_lemma_and_gains_nothing_by_a_winners(loser):
    machine = flat_of(LOSERS[loser])
    assert reachable_lemmas(machine, *GAME) == {}
    wide = ((-9, 9),) * len(machine.state)
    borrowed = LEMMAS if machine.state == MACHINE.state else {3: Lemma(wide, TRUE)}
    assert failing(machine, borrowed) and failing(machine, {3: Lemma(wide, FALSE)})


@pytest.mark.parametrize(
    ("lemma", "stretch"),
    [
        (LEMMAS[3]._replace(formula=FALSE), "blocks.3-3"),
        (LEMMAS[3]._replace(formula=LEMMAS[3].formula & filled((0, 0))), "blocks.3-3"),
        (LEMMAS[3]._replace(formula=LEMMAS[3].formula & ~white((1, 1))), "blocks.3-3"),
        (LEMMAS[3]._replace(bounds=tuple((low, low) for low, _ in LEMMAS[3].bounds)), "blocks.3-3"),
        (LEMMAS[3]._replace(formula=TRUE), "blocks.4-4"),
    ],
)
def test_one_that_says_too_much_or_too_little_fails(lemma, stretch):
    assert failing(MACHINE, LEMMAS | {3: lemma}) == [stretch]


@pytest.mark.parametrize(
    "lemmas",
    [
        {0: LEMMAS[1]},
        {6: LEMMAS[5]},
        {3: LEMMAS[3]._replace(bounds=())},
        *(
            {3: LEMMAS[3]._replace(formula=formula)}
            for formula in (boolean("block4.TL"), integer("stock.0") < 0, filled((4, 0)))
        ),
    ],
)
def test_one_about_anything_else_is_refused(lemmas):
    with pytest.raises(Undecided, match="not about a situation of this game"):
        unrolled(MACHINE, *GAME, lemmas)


def test_the_stock_of_blocks_crosses_a_cut():
    machine, game = flat_of(QUADRANTS), (SUBTASKS[2], 2, 2)
    lemmas = reachable_lemmas(machine, *game)
    assert len(lemmas) == 3 and failing(machine, lemmas, game) == []
    assert failing(machine, {}, game) == [] and failing(machine, {}, (SUBTASKS[5], 2, 2))


def test_with_too_many_situations_there_is_no_cut():
    hoarder = edited(
        *("    last_column = M - 1", "    global seen\n    last_column, seen = M - 1, 0"),
        *("    return move", "    global seen\n    seen = 16 * seen + TL + 2 * TR + 4 * BL + 8 * BR\n    return move"),
    )
    assert reachable_lemmas(flat_of(hoarder), *GAME) == {}


@pytest.mark.parametrize(
    "text",
    [
        "after block x:\n  bounds = ()\n  holds = True\n",
        "after block 1:\n  bounds = 1\n  holds = True\n",
        "after block 1:\n  bounds = x, 1\n  holds = True\n",
        "after block 1:\n  bounds = ()\n  holds = 1\n",
        "after block 1:\n  bounds = ()\n  holds = True\n" * 2,
    ],
)
def test_only_what_we_write_is_read(text):
    with pytest.raises(BadText):
        load_lemmas(text.encode())


def test_unroll_takes_the_place_of_the_induction():
    code, result = command_json("--n", 1, "--m", 17, "--unroll")
    details = {each["name"]: each["detail"].partition(":")[0] for each in result["engines"]}
    assert (code, details) == (0, {"sat": "unrolled game", "smt": "unrolled game"})


@pytest.mark.parametrize(
    ("words", "code", "reason"),
    [
        ("--up-to 2", 2, "needs one board"),
        ("--n 2 --m 2 --engine minimax", 2, "the sat or smt engine"),
        ("--n 9 --m 9 --engine smt", 3, "at most 64 slots"),
        ("--n 2 --m 2 --engine smt --strategy examples/everyday/intervals_rows.py --out OUT", 3, "no list or loop"),
    ],
)
def test_unroll_says_what_it_cannot_do(tmp_path, words, code, reason):
    found, text = run_here("--unroll", *words.replace("OUT", str(tmp_path / "out")).split())
    assert (found, reason in text) == (code, True), text
