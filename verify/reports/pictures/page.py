"""A game as one offline page that steps through its moves."""

import json
from pathlib import Path

from game.tiling.rules import BLOCKS
from verify.reports.pictures.scene import COLOURS, Scene


def draw(scene: Scene, caption: str) -> str:
    game = {
        "n": scene.n,
        "m": scene.m,
        "moves": [(*move, BLOCKS.index(block)) for move, block in scene.placed],
        "marks": [mark._asdict() | {"dashed": mark.is_dashed} for mark in scene.marks()],
        "frame": [(each.start, each.stop) for each in scene.frame(scene.whole)],
        "note": scene.note,
        "colours": COLOURS,
        "caption": caption,
    }
    # The caption may quote a solution's error message, which must not be able to close the script.
    data = json.dumps(game, separators=(",", ":")).replace("<", "\\u003c")
    return Path(__file__).with_name("page.html").read_text(encoding="utf-8").replace("GAME_AS_JSON", data)
