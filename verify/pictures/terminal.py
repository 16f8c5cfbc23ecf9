"""A board as text. Colour only adds emphasis, and a big board is cropped to the trouble."""

import os
import sys

from game.rules import square
from verify.pictures.scene import Scene

_ROWS, _COLUMNS = 8, 14
"""The most slots shown."""
_STYLES = {"##": "90;40", "..": "37;107", "XX": "1;97;41", "!!": "1;30;43"}


def draw(scene: Scene) -> str:
    marks = {cell: "##" if black else ".." for cell, black in scene.tiles()}
    legend = ["## black", ".. white"]
    if scene.blunder is not None and scene.blunder < len(scene.placed):
        for cell in square(scene.placed[scene.blunder][0]):
            marks[cell] = "!!" if marks[cell] == "##" else marks[cell]
        legend += ["!! black in the blunder"] * ("!!" in marks.values())
    if scene.black_window:
        marks |= dict.fromkeys(square(scene.black_window), "XX")
        legend = [entry for entry in legend if entry[:2] in marks.values()] + ["XX the black window"]

    focus = scene.black_window or (scene.placed[-1][0] if scene.placed else (0, 0))
    rows, columns = _around(focus[0], scene.n, _ROWS), _around(focus[1], scene.m, _COLUMNS)
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def paint(y: int, x: int) -> str:
        mark = marks.get((y, x), "  ")
        return f"\x1b[{_STYLES[mark]}m{mark}\x1b[0m" if coloured and mark in _STYLES else mark

    margin = len(str(rows[-1])) + 2
    indent, step = " " * (margin + 1), 1 if columns[-1] < 10_000 else 2
    rule = indent + "+" + "----+" * len(columns)
    lines = [indent + " " + "".join(str(x).ljust(5 * step) for x in columns[::step]).rstrip(), rule]
    for top in rows:
        for y, label in (top, str(top)), (top + 1, ""):
            lines.append(label.rjust(margin) + " |" + "".join(paint(y, x) + paint(y, x + 1) + "|" for x in columns))
        lines.append(rule)
    if len(rows) < scene.n or len(columns) < scene.m:
        legend.append(f"part of {2 * scene.n} x {2 * scene.m} cells")
    return "\n".join([*lines, indent + "   ".join(legend)])


def _around(cell: int, slots: int, shown: int) -> range:
    first = max(0, min(cell // 2 - shown // 2, slots - shown))
    return range(2 * first, 2 * min(first + shown, slots), 2)
