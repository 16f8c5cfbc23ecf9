"""A game as a TikZ picture. A big board is cropped to the trouble, since neither TeX nor a page can hold it."""

from verify.reports.pictures.scene import COLOURS, Scene

_SLOTS = 12


def draw(scene: Scene) -> str:
    rows, columns = scene.crop(_SLOTS, _SLOTS)

    def is_shown(y: int, x: int) -> bool:
        return y in rows and x in columns

    def at(y: float, x: float) -> str:
        return f"({x - columns.start:g},{y - rows.start:g})"

    lines = [r"% Needs \usepackage{tikz}.", r"\begin{tikzpicture}[x=0.5cm,y=-0.5cm,font=\scriptsize]"]
    lines += [rf"\definecolor{{charos{name}}}{{HTML}}{{{value}}}" for name, value in COLOURS.items()]
    lines.append(rf"\fill[charosfree] (0,0) rectangle {at(rows.stop, columns.stop)};")
    for (y, x), black in scene.tiles(rows, columns):
        lines.append(rf"\fill[charos{'black' if black else 'white'}] {at(y, x)} rectangle +(1,1);")
    lines.append(rf"\draw[charosgrid,thick,step=1cm] (0,0) grid {at(rows.stop, columns.stop)} rectangle (0,0);")
    below = rows.stop + 0.7
    for colour, (y, x), label, _ in scene.marks():
        if is_shown(y, x):
            lines.append(rf"\draw[charos{colour},ultra thick] {at(y, x)} rectangle +(2,2);")
        else:
            label += f", outside this part, at ({y}, {x})"
        lines.append(rf"\draw[charos{colour},ultra thick] {at(below - 0.2, columns.start)} rectangle +(0.4,0.4);")
        lines.append(rf"\node[right] at {at(below, columns.start + 0.5)} {{{label}}};")
        below += 0.8
    if (len(rows), len(columns)) != (2 * scene.n, 2 * scene.m):
        part = f"rows {rows.start}--{rows[-1]} and columns {columns.start}--{columns[-1]}"
        lines.append(rf"\node[right,inner xsep=0] at {at(below, columns.start)} {{{part}}};")
    for number, ((y, x), _) in enumerate(scene.placed, 1):
        if is_shown(y, x):
            style = "fill=white,draw=charosgrid,rounded corners=2pt,inner sep=1.5pt"
            lines.append(rf"\node[{style}] at {at(y + 1, x + 1)} {{{number}}};")
    return "\n".join([*lines, "\\end{tikzpicture}\n"])
