"""A board as text. Colour only adds emphasis, and a big board is cropped to the trouble."""

import os
import sys
from collections.abc import Iterable
from itertools import chain

from game.tiling.rules import Cell, square
from verify.reports.pictures.scene import Crop, Mark, Scene

_ROWS, _COLUMNS, _SPACED_COLUMNS = 8, 14, 10
"""The most slots shown."""
_TILES = {"##": "90;40", "..": "37;107", "XX": "1;97;41"}
_BRACKETS = {"winning": ("()", "1;32"), "blunder": ("><", "1;33"), "illegal": ("!!", "1;35")}
_STYLES = _TILES | {sign: style for signs, style in _BRACKETS.values() for sign in signs}


def draw(scene: Scene) -> str:
    # A bracket stands in the place of a slot's edge, unless two marks side by side would have to share one.
    sides = _sides(scene.marks())
    is_spaced = any((y, x + 2) in sides for y, x in sides)
    parts = [_part(scene, crop, is_spaced) for crop in scene.crops(_ROWS, _SPACED_COLUMNS if is_spaced else _COLUMNS)]
    return "\n\n".join(parts) + f"\n{scene.note}" * bool(scene.note)


def _sides(marks: Iterable[Mark]) -> dict[Cell, str]:
    """The brackets round each line of a slot. Where two marks want one slot, each gets a line."""
    corners, sides = {mark.kind: mark.corners for mark in marks}, dict[Cell, str]()
    for kind, (signs, _) in _BRACKETS.items():
        for row, column in corners.get(kind, ()):
            top, left = row - row % 2, column - column % 2
            sides.setdefault((top, left), signs)
            sides[top + 1, left] = signs
    return sides


def _part(scene: Scene, crop: Crop, is_spaced: bool) -> str:
    marks = {mark.kind: mark for mark in scene.marks_in(crop)}
    cells = {cell: "##" if black else ".." for cell, black in scene.tiles(*crop)}
    sides, legend = _sides(marks.values()), ["## black   .. white"]
    legend += [f"{' '.join(signs)} {marks[kind].label}" for kind, (signs, _) in _BRACKETS.items() if kind in marks]
    if "lost" in marks:
        cells |= dict.fromkeys(square(marks["lost"].corners[0]), "XX")
        legend.append(f"XX {marks['lost'].label}")
    rows, columns = (range(each.start - each.start % 2, each.stop, 2) for each in scene.frame(crop))
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def paint(mark: str) -> str:
        return f"\x1b[{_STYLES[mark]}m{mark}\x1b[0m" if coloured and mark in _STYLES else mark

    def is_slot(top: int, left: int) -> bool:
        return top in crop[0] and left in crop[1]

    def edge(y: int, x: int) -> list[str]:
        """Between the slot that ends at x and the one that starts there."""
        plain = "|" if is_slot(y, x) or is_slot(y, x - 2) else " "
        opening, closing = sides.get((y, x), "")[:1], sides.get((y, x - 2), "")[1:]
        if is_spaced:
            return [closing or " ", plain, opening or " "][x == columns[0] :]
        return [opening or closing or plain]

    def line(y: int) -> str:
        slots = ([*edge(y, x), cells.get((y, x), "  "), cells.get((y, x + 1), "  ")] for x in columns)
        return "".join(map(paint, [*chain(*slots), *edge(y, columns[-1] + 2)])).rstrip()

    margin = max(len(str(each)) for each in (rows[0], rows[-1])) + 2
    indent, step = " " * (margin + 1), 1 if columns[-1] < 10_000 else 2
    slot = "------+" if is_spaced else "----+"
    rule = indent + " " * len(slot) * (columns[0] < crop[1][0]) + "+" + slot * (len(crop[1]) // 2)
    lines = [indent + " " * (1 + is_spaced) + "".join(str(x).ljust(len(slot) * step) for x in columns[::step]).rstrip()]
    for top in rows:
        lines += [rule] * (top == crop[0][0])
        lines += [f"{top:>{margin}} {line(top)}", indent + line(top + 1), *[rule] * (top in crop[0])]
    return "\n".join([*lines, *(indent + text for text in [*legend, scene.caption(crop)] if text)])
