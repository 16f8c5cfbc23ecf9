"""Every engine against brute force, on sets of blocks that no subtask of the contest's has."""

import random
from itertools import product

import pytest

from game.claims import Claim, Verdict
from game.progress import silent
from game.tiling.bitboard import Bitboard
from game.tiling.rules import BLOCKS
from game.tiling.subtasks import SUBTASKS, of_blocks
from hosts.hosted import HostedAutomaton
from hosts.sampling import games_on
from search.adversary.barchin import Barchin
from search.adversary.hunt import Hunt
from search.minimax.blunder import find_blunder
from search.minimax.oracle import Oracle
from search.minimax.solver import plain_value
from semantics.front_ends import translate
from tests.support import ROWS, blocks, engine, play_directly
from tests.support.losers import LOSERS
from verify.engines.fidelity import agree, cover
from verify.engines.outcome import Task

ONE_AXIS = LOSERS["top and bottom only"]
SETS = [of_blocks(blocks(text)) for text in ("0000", "1110", "0101 1010", "0000 0111 1011")]


def random_sets(count):
    generator = random.Random(0)
    return [of_blocks(generator.sample(BLOCKS, generator.randint(1, 4))) for _ in range(count)]


def compare_engines(source, subtask, n, m):
    translation, claim = translate(source), Claim(subtask, (n, m))
    games = (play_directly(source, n, m, each) for each in product(subtask.blocks, repeat=n * m))
    expected = Verdict.REFUTED if any(game.loss for game in games) else Verdict.PROVED
    for name in "exhaustive", "minimax", "sat", "smt":
        outcome = engine(name)(Task(source, claim, translation, unrolls=True), silent)
        assert outcome.verdict is expected, (name, claim)
        assert not outcome.game or subtask.holds_game(n, m, outcome.game.blocks)
    if game := outcome.game:
        bitboard = Bitboard(n, m)
        is_won = plain_value(bitboard, subtask)
        before = [bitboard.position(zip(game.moves[:turn], game.blocks, strict=False)) for turn in range(n * m)]
        turn = max(turn for turn in range(game.loss.turn + 1) if is_won(before[turn], ()))
        assert find_blunder(game, subtask).turn == turn
    return expected


def test_the_engines_agree_with_brute_force():
    verdicts = [compare_engines(ONE_AXIS, subtask, 2, 2) for subtask in SETS]
    assert verdicts == [Verdict.PROVED] * 2 + [Verdict.REFUTED] * 2


@pytest.mark.slow
def test_and_on_random_sets():
    assert len({compare_engines(LOSERS["left and right only"], subtask, 2, 2) for subtask in random_sets(6)}) == 2


@pytest.mark.parametrize("subtask", SETS, ids=lambda each: each.block_words)
def test_the_oracle_agrees_with_plain_minimax(subtask):
    """The blocks already placed may be any."""
    bitboard, generator = Bitboard(2, 3), random.Random(0)
    is_won, oracle = plain_value(bitboard, subtask), Oracle(bitboard, subtask)
    for _ in range(30):
        moves = generator.sample(bitboard.moves(bitboard.slots), 3)
        position = bitboard.position((move, generator.choice(BLOCKS)) for move in moves)
        assert oracle.is_won(position) == is_won(position, ())
        for block in subtask.blocks:
            after = {move: bitboard.place(position, block, bitboard.slot(move)) for move in bitboard.moves(position[0])}
            assert oracle.replies(position, block, ()) == ([move for move in after if is_won(after[move], ())], True)


def test_the_guards_take_a_single_block():
    task = Task(ROWS, Claim(SETS[0], up_to=3), translate(ROWS))
    assert agree(task, silent).verdict is cover(task, 1, silent).verdict is None


def test_the_adversary_takes_a_single_block_that_exposes_windows():
    with HostedAutomaton(ONE_AXIS) as hosted:
        claim = Claim(of_blocks(blocks("0101")), up_to=4)
        assert not any(found for _ in range(10) for found in Barchin(hosted, claim.subtask).attempt(2, 3))
        assert Hunt(hosted, hosted, claim).run(0.1, silent) is None


def test_each_block_gets_a_game_of_its_own_though_none_is_odd():
    games = [set(each.opening) for each in games_on(SETS[2], (3, 3, ()))]
    assert all({block} in games for block in SETS[2].blocks)


def test_which_subtasks_hold_which():
    held = {number: [other for other in SUBTASKS if each.holds(SUBTASKS[other])] for number, each in SUBTASKS.items()}
    assert held == {1: [1], 2: [2], 3: [1, 3], 4: [1, 3, 4], 5: [1, 2, 3, 4, 5]}
