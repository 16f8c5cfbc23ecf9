import json
import os
import random
import re
import shutil
import subprocess
from html import unescape
from xml.etree import ElementTree

import networkx as nx
import pytest

from game.bits import bits
from game.tiling.bitboard import Bitboard
from game.tiling.formats import format_input
from game.tiling.rules import BLOCKS, referee
from game.tiling.subtasks import SUBTASKS
from search.minimax.blunder import find_blunder
from search.minimax.oracle import Oracle
from search.minimax.solver import plain_value
from tests.game.test_rules import random_games
from tests.support import EXAMPLES, command, command_json, edited, run_here

LOST = ["replay", EXAMPLES / "game.in", "--strategy", EXAMPLES / "solutions/partial_only_br.py"]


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


@pytest.mark.parametrize("number", [3, 4, 5])
def test_the_blunder_is_the_last_move_from_a_won_position(number):
    subtask, checked = SUBTASKS[number], 0
    for n, m, sequence, moves in random_games(3000):
        game = referee(n, m, sequence, moves)
        if n * m <= 6 and game.loss and subtask.holds_game(n, m, sequence):
            bitboard = Bitboard(n, m)
            is_won, blunder = plain_value(bitboard, subtask), find_blunder(game, subtask)
            positions = [
                bitboard.position(zip(moves[:turn], sequence, strict=False)) for turn in range(game.loss.turn + 1)
            ]
            assert blunder.turn == max(turn for turn, position in enumerate(positions) if is_won(position, ()))
            position, block = positions[blunder.turn], sequence[blunder.turn]
            winning = sum(is_won(bitboard.place(position, block, slot), ()) << slot for slot in bits(position[0]))
            assert blunder.better == (bitboard.moves(winning), True)
            checked += 1
    assert checked > 20


@pytest.mark.parametrize(("n", "m", "number"), [(2, 2, 5), (1, 4, 5), (2, 2, 4), (2, 3, 3), (2, 2, 2)])
def test_the_oracle_agrees_with_plain_minimax_everywhere(n, m, number):
    bitboard, subtask = Bitboard(n, m), SUBTASKS[number]
    oracle, is_won = Oracle(bitboard, subtask), plain_value(bitboard, subtask)
    layer = {(bitboard.start, subtask.stock(n, m))}
    while layer:
        following = set()
        for position, stock in layer:
            assert oracle.is_won(position, stock) == is_won(position, stock)
            for block, rest in subtask.offers(stock):
                options = {slot: bitboard.place(position, block, slot) for slot in bits(position[0])}
                winning = sum(is_won(after, rest) << slot for slot, after in options.items())
                assert oracle.replies(position, block, rest).moves == bitboard.moves(winning)
                following |= {(after, rest) for after in options.values()}
        layer = following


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


def test_a_big_board_is_cropped_to_the_trouble(save, tmp_path):
    source = edited("leftmost=white_right", "leftmost=white_right or top.index == 50")
    game = save(format_input(100, 100, random.Random(0).choices(BLOCKS, k=10_000)), "in.txt")
    code, text = run_here("replay", game, "--strategy", save(source), "--tikz", tmp_path / "game.tex")
    assert (code, text.count("XX")) == (1, 5)
    assert len(text.splitlines()) < 40 and len((tmp_path / "game.tex").read_text().splitlines()) < 1000


def test_the_svg_numbers_each_move_and_names_each_mark(tmp_path):
    report = command_json(*LOST, "--svg", tmp_path / "game.svg")[1]
    texts = [each.text for each in ElementTree.parse(tmp_path / "game.svg").findall(".//{*}text")]
    assert texts[:3] == ["the blunder, move 3", "the window that it exposed", "the black window"]
    assert texts[3:] == [str(number + 1) for number in range(len(report["moves"]))]


def test_a_picture_never_replaces_an_input_and_a_bad_place_writes_nothing(save, tmp_path):
    game = save("1 1\n0000", "in.txt")
    assert run_here("replay", game, "--svg", game)[0] == 2
    assert run_here("replay", game, "--svg", tmp_path / "a.svg", "--html", tmp_path / "missing/a.html")[0] == 2
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"in.txt": "1 1\n0000"}


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_tikz_compiles(tmp_path):
    run_here(*LOST, "--tikz", tmp_path / "game.tex")
    (tmp_path / "main.tex").write_text(
        r"\documentclass{article}\usepackage{tikz}\begin{document}\input{game}\end{document}"
    )
    assert (
        subprocess.run(["pdflatex", "-halt-on-error", "main"], cwd=tmp_path, stdin=subprocess.DEVNULL).returncode == 0
    )


DRIVER = """<script>
const seen = [], pixel = () => [...brush.getImageData(0, 0, 1, 1).data].join();
const note = () => seen.push([byId("status").textContent, pixel()]);
for (const key of ["Home", "ArrowRight", "End", "ArrowLeft"])
  document.dispatchEvent(new KeyboardEvent("keydown", { key })), note();
slider.value = 0; slider.dispatchEvent(new Event("input")); note();
document.title = JSON.stringify([seen, byId("caption").textContent]);
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_steps_by_key_and_slider_and_shows_messages_as_text(save, tmp_path):
    source = edited("    return move", "    assert top.left < 3, '</script><b>bold'\n    return move")
    page = tmp_path / "game.html"
    run_here("replay", save("1 4\n" + "0000\n" * 4, "in.txt"), "--strategy", save(source), "--html", page)
    assert not re.search(r"https?:|src=|</script><b>", page.read_text())
    page.write_text(page.read_text() + DRIVER)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync"
    words = [*flags.split(), f"--user-data-dir={tmp_path}/profile", *["--no-sandbox"] * (os.geteuid() == 0)]
    dom = subprocess.run(["chromium", *words, "--dump-dom", page.as_uri()], capture_output=True, text=True).stdout
    seen, caption = json.loads(unescape(re.search("<title>(.*)</title>", dom)[1]))
    assert [status[:11] for status, _ in seen] == [f"Move {count} of 2" for count in (0, 1, 2, 1, 0)]
    assert seen[0][1] == seen[4][1] != seen[1][1] and "</script><b>bold" in caption


def test_the_state_graph_is_exported(tmp_path):
    code, report = command_json("--n", 2, "--m", 2, "--engine", "exhaustive", "--graph", tmp_path / "states.graphml")
    graph = nx.read_graphml(tmp_path / "states.graphml")
    assert (code, len(graph)) == (0, report["engines"][0]["states"]) and nx.is_directed_acyclic_graph(graph)
    assert sum(len(blocks.split()) for *_, blocks in graph.out_edges("0.0", data="blocks")) == 15
