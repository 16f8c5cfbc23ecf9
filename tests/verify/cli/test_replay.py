import pytest

from game.tiling.formats import format_input
from tests.support import ROWS, blocks, command, command_json, edited, play_directly, run_here
from tests.support.losers import LOSERS


def test_the_shipped_strategy_wins_from_standard_input():
    done = command("replay", "-", input="1 2\n1011\n0111")
    assert (done.returncode, done.stdout[:12]) == (0, "Won on 1 x 2")


@pytest.mark.parametrize(
    ("moves", "code", "words"),
    [
        ("0 0\n0 2", 0, "Won"),
        ("0 2\n0 0", 1, "move 1: block 1011 on (0, 2) left the window at (0, 1) exposed. It would have won on (0, 0)."),
        ("0 0\n0 0", 1, "The blunder was move 2: the position was still won"),
        ("0 0", 1, "gave no move"),
        ("0 0\n0 2\n0 4", 2, "line 3: too many moves"),
        ("0 0\n0 two", 2, "line 2: expected two whole numbers"),
    ],
)
def test_recorded_moves_are_judged(save, moves, code, words):
    result = run_here("replay", save("1 2\n1 0 1 1\n0 1 1 1\n", "in.txt"), "--moves", save(moves, "out.txt"))
    assert (result[0], words in result[1]) == (code, True), result[1]


def test_solve_depends_on_the_subtask(save):
    words = "solve", "--n", 1, "--m", 2, "--position", save(".#??\n.#??", "position.txt")
    assert command_json(*words)[1]["winner"] == "Barchin"
    report = command_json(*words, "--subtask", 3)[1]
    assert (report["winner"], report["method"], report["replies"]["1000"]["moves"]) == ("Charos", "minimax", [[0, 2]])
    assert command_json("solve", "--n", 100, "--m", 100)[1]["replies"]["1110"] == {"moves": [[0, 0]], "complete": True}


@pytest.mark.parametrize(
    ("text", "extra", "cause"),
    [
        (".#\n.?", [], "line 1: the slot at (0, 0) is only partly covered"),
        ("##\n##", [], "all-black"),
        ("..\n...", [], "line 2: this row has 3 cells"),
        ("...\n...", [], "2N x 2M"),
        ("..\n.x", [], "line 2: expected one of"),
        ("..\n..", ["--n", 2], "not what --n and --m say"),
        ("..??\n..??\n????\n????", ["--subtask", 2], "do not fit subtask 2"),
    ],
)
def test_a_bad_position_gets_a_clear_error(save, text, extra, cause):
    code, message = run_here("solve", "--position", save(text, "position.txt"), *extra)
    assert (code, cause in message) == (2, True), message


def test_a_crash_is_not_called_an_illegal_move(save):
    text = run_here("replay", save("1 1\n0000", "in.txt"), "--strategy", save(edited("    return move", "    1 / 0")))[
        1
    ]
    assert "No move was at fault" in text and "legal" not in text


def test_the_time_and_the_solutions_own_prints_are_shown(save):
    source = edited(
        "    return move", "    print('at', move); print(TL, file=__import__('sys').stderr)\n    return move"
    )
    words = "replay", save("1 2\n1011\n0111", "in.txt"), "--strategy", save(source)
    code, report = command_json(*words, "--show-output")
    assert (code, report["prints"], report["output"]) == (0, True, {"1": "at (0, 0)\n1\n", "2": "at (0, 2)\n0\n"})
    assert report["seconds"] >= 0 and "at (0, 0)" not in run_here(*words)[1]


@pytest.mark.parametrize("loser", [None, "top and bottom only", "repeated slot"])
def test_a_long_game_gets_the_plain_referees_ruling(save, loser):
    """From 50,000 blocks on, a quicker look comes first."""
    source, sequence = LOSERS[loser] if loser else ROWS, blocks("0000 1110 1101 1011 0111") * 10_000
    game = save(format_input(2, 25_000, sequence), "game.in")
    code, text = run_here("replay", game, "--json", "--strategy", save(source))
    loss = play_directly(source, 2, 25_000, sequence).loss
    assert (code, bool(loss)) == (int(bool(loser)), bool(loser))
    assert not loss or loss.reason in text
