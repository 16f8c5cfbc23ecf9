"""A game as a TikZ picture. A big board is cropped to the trouble, since neither TeX nor a page can hold it."""

from collections.abc import Iterator

from verify.reports.pictures.scene import COLOURS, Crop, Scene

_SLOTS, _SLOTS_OF_EACH_PART = 12, 7
_LINE = 0.8


def draw(scene: Scene) -> str:
    lines = [r"% Needs \usepackage{tikz}.", r"\begin{tikzpicture}[x=0.5cm,y=-0.5cm,font=\scriptsize]"]
    lines += [rf"\definecolor{{charos{name}}}{{HTML}}{{{value}}}" for name, value in COLOURS.items()]
    crops = scene.crops(_SLOTS, _SLOTS)
    top = 0.0
    for crop in crops if len(crops) == 1 else scene.crops(_SLOTS_OF_EACH_PART, _SLOTS):
        top += 2 * (top > 0)
        lines += _part(scene, crop, top)
        top += len(scene.frame(crop)[0]) + _LINE * (len(scene.marks_in(crop)) + bool(scene.caption(crop)))
    if scene.note:
        lines.append(rf"\node[right,inner xsep=0] at (0,{top + 0.7:g}) {{{scene.note}}};")
    return "\n".join([*lines, "\\end{tikzpicture}\n"])


def _part(scene: Scene, crop: Crop, top: float) -> Iterator[str]:
    (rows, columns), (frame_rows, frame_columns) = crop, scene.frame(crop)

    def at(y: float, x: float) -> str:
        return f"({x - frame_columns.start:g},{y - frame_rows.start + top:g})"

    yield rf"\fill[charosfree] {at(rows.start, columns.start)} rectangle {at(rows.stop, columns.stop)};"
    for (y, x), black in scene.tiles(*crop):
        yield rf"\fill[charos{'black' if black else 'white'}] {at(y, x)} rectangle +(1,1);"
    rules = [f"{at(y, columns.start)} -- {at(y, columns.stop)}" for y in range(rows.start, rows.stop + 1, 2)]
    rules += [f"{at(rows.start, x)} -- {at(rows.stop, x)}" for x in range(columns.start, columns.stop + 1, 2)]
    yield rf"\draw[charosgrid,thick,line cap=rect] {' '.join(rules)};"
    step = 1 if columns.stop <= 1000 else 2
    yield from (
        rf"\node[above,font=\tiny] at {at(frame_rows.start, x + 0.5)} {{${x}$}};" for x in frame_columns[::step]
    )
    yield from (rf"\node[left,font=\tiny] at {at(y + 0.5, frame_columns.start)} {{${y}$}};" for y in frame_rows)
    below = frame_rows.stop + 0.7
    for mark in scene.marks_in(crop):
        pen, inset = rf"\draw[charos{mark.kind},ultra thick{',densely dotted' * mark.is_dashed}]", 0.15 * mark.is_dashed
        side = f"{2 - 2 * inset:g}"
        yield from (f"{pen} {at(y + inset, x + inset)} rectangle +({side},{side});" for y, x in mark.corners)
        yield f"{pen} {at(below - 0.2, frame_columns.start)} rectangle +(0.4,0.4);"
        yield rf"\node[right] at {at(below, frame_columns.start + 0.5)} {{{mark.label}}};"
        below += _LINE
    if caption := scene.caption(crop):
        yield rf"\node[right,inner xsep=0] at {at(below, frame_columns.start)} {{{caption}}};"
    for number, ((y, x), _) in enumerate(scene.placed, 1):
        if y in rows and x in columns:
            style = "fill=white,draw=charosgrid,rounded corners=2pt,inner sep=1.5pt"
            yield rf"\node[{style}] at {at(y + 1, x + 1)} {{{number}}};"
