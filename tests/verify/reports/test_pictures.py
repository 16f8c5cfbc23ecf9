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

from game.tiling.formats import format_input
from game.tiling.rules import BLOCKS
from tests.support import EXAMPLES, command_json, edited, run_here
from verify.reports.pictures import terminal
from verify.reports.pictures.scene import Scene

LOST = ["replay", EXAMPLES / "game.in", "--strategy", EXAMPLES / "solutions/partial_only_br.py"]


def test_a_big_board_is_cropped_to_the_trouble(save, tmp_path):
    source = edited("leftmost=white_right", "leftmost=white_right or top.index == 50")
    game = save(format_input(100, 100, random.Random(0).choices(BLOCKS, k=10_000)), "in.txt")
    code, text = run_here("replay", game, "--strategy", save(source), "--tikz", tmp_path / "game.tex")
    assert (code, text.count("XX")) == (1, 5)
    picture, story = text.split("\n\nMove 6206 was returned")
    assert len(story.splitlines()) < 20
    assert len(picture.splitlines()) < 40 and len((tmp_path / "game.tex").read_text().splitlines()) < 1000


def test_the_svg_has_axes_numbers_each_move_and_names_each_mark(tmp_path):
    report = command_json(*LOST, "--svg", tmp_path / "game.svg")[1]
    groups = ElementTree.parse(tmp_path / "game.svg").findall("{*}g")
    axes, marks, moves = ([each.text for each in group.findall("{*}text")] for group in groups)
    assert axes == [*map(str, range(12)), *map(str, range(8))]
    assert marks[:4] == [
        "the blunder, move 3",
        "the window that it exposed",
        "where move 3 would have won",
        "the black window",
    ]
    assert " ".join(marks[4:]).startswith("A window is exposed if")
    assert moves == [str(number + 1) for number in range(len(report["moves"]))]


@pytest.mark.parametrize(("last", "parts"), [("-2 0", 1), ("78 0", 2), ("77 1", 2), ("99999999999 -5", 2)])
def test_every_mark_in_a_legend_is_drawn(save, last, parts):
    words = "replay", save("40 1\n0011\n" + "0000\n" * 39, "in.txt"), "--moves", save(f"0 0\n78 0\n{last}", "out.txt")
    text = run_here(*words)[1]
    assert text.count("## black") == parts and ">####<" in text
    assert "> < the blunder, move 1" in text and "! ! move 3" in text and re.search(r"!.{4}!", text)


def test_neighbouring_marks_each_have_both_their_brackets():
    scene = Scene(1, 4, [((0, 4), BLOCKS[0])], illegal_move=(0, -2), blunder=0, winning_moves=[(0, 0), (0, 2)])
    assert terminal.draw(scene).splitlines()[:5] == [
        "      -2     0      2      4      6",
        "           +------+------+------+------+",
        "  0  !    !|(    )|(    )|>....<|      |",
        "     !    !|(    )|(    )|>....<|      |",
        "           +------+------+------+------+",
    ]
    assert max(map(len, terminal.draw(Scene(1, 50, [], blunder=0, winning_moves=[(0, 0), (0, 2)])).splitlines())) <= 80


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
const record = () => seen.push([byId("status").textContent, pixel()]);
for (const key of ["Home", "ArrowRight", "End", "ArrowLeft"])
  document.dispatchEvent(new KeyboardEvent("keydown", { key })), record();
slider.value = 0; slider.dispatchEvent(new Event("input")); record();
for (const id of ["next", "last", "back", "first"]) byId(id).click(), record();
const sides = ["in", "fit"].map(id => (byId(id).click(), side));
document.title = JSON.stringify([seen, sides, view.scrollWidth <= view.clientWidth, byId("caption").textContent]);
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_steps_and_zooms_and_shows_messages_as_text(save, tmp_path):
    source = edited("    return move", "    assert top.left < 3, '</script><b>bold'\n    return move")
    page = tmp_path / "game.html"
    run_here("replay", save("1 4\n" + "0000\n" * 4, "in.txt"), "--strategy", save(source), "--html", page)
    assert not re.search(r"https?:|src=|</script><b>", page.read_text())
    page.write_text(page.read_text() + DRIVER)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync"
    words = [*flags.split(), f"--user-data-dir={tmp_path}/profile", *["--no-sandbox"] * (os.geteuid() == 0)]
    dom = subprocess.run(["chromium", *words, "--dump-dom", page.as_uri()], capture_output=True, text=True).stdout
    seen, (zoomed, fitted), is_whole, caption = json.loads(unescape(re.search("<title>(.*)</title>", dom)[1]))
    assert [status[:11] for status, _ in seen] == [f"Move {count} of 2" for count in (0, 1, 2, 1, 0, 1, 2, 1, 0)]
    assert zoomed > fitted and is_whole
    assert seen[0][1] == seen[4][1] != seen[1][1] and "</script><b>bold" in caption


def test_the_state_graph_is_exported(tmp_path):
    code, report = command_json("--n", 2, "--m", 2, "--engine", "exhaustive", "--graph", tmp_path / "states.graphml")
    graph = nx.read_graphml(tmp_path / "states.graphml")
    assert (code, len(graph)) == (0, report["engines"][0]["states"]) and nx.is_directed_acyclic_graph(graph)
    assert sum(len(blocks.split()) for *_, blocks in graph.out_edges("0.0", data="blocks")) == 15
