"""A board as text. Colour only adds emphasis, and a big board is cropped to the trouble."""

import os
import sys
from itertools import chain

from game.tiling.rules import Cell, square
from verify.reports.pictures.scene import Scene

_ROWS, _COLUMNS = 8, 14
"""The most slots shown."""
_STYLES = {"##": "90;40", "..": "37;107", "XX": "1;97;41", ">": "1;33", "<": "1;33"}


def draw(scene: Scene) -> str:
    rows, columns = (cells[::2] for cells in scene.crop(_ROWS, _COLUMNS))
    marks = {cell: "##" if black else ".." for cell, black in scene.tiles(rows, columns)}
    legend = ["## black", ".. white"]
    edges: dict[Cell, str] = {}
    for colour, corner, label, _ in scene.marks():
        if colour == "lost":
            marks |= dict.fromkeys(square(corner), "XX")
            legend.append(f"XX {label}")
        elif colour == "blunder":
            edges = {corner: ">", (corner[0], corner[1] + 2): "<"}
            legend.append(f"> < {label}")
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def paint(mark: str) -> str:
        return f"\x1b[{_STYLES[mark]}m{mark}\x1b[0m" if coloured and mark in _STYLES else mark

    def line(top: int, y: int) -> str:
        slots = ([edges.get((top, x), "|"), marks.get((y, x), "  "), marks.get((y, x + 1), "  ")] for x in columns)
        return "".join(map(paint, [*chain(*slots), edges.get((top, columns[-1] + 2), "|")]))

    margin = len(str(rows[-1])) + 2
    indent, step = " " * (margin + 1), 1 if columns[-1] < 10_000 else 2
    rule = indent + "+" + "----+" * len(columns)
    lines = [indent + " " + "".join(str(x).ljust(5 * step) for x in columns[::step]).rstrip(), rule]
    for top in rows:
        lines += [f"{top:>{margin}} {line(top, top)}", indent + line(top, top + 1), rule]
    if len(rows) < scene.n or len(columns) < scene.m:
        legend.append(f"part of {2 * scene.n} x {2 * scene.m} cells")
    return "\n".join([*lines, indent + "   ".join(legend)])
