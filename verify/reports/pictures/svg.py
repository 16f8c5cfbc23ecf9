"""A whole game as SVG."""

from textwrap import wrap

from verify.reports.pictures.scene import COLOURS, Mark, Scene

_CELL, _AXIS, _MARGIN, _LINE, _LETTER = 24, 26, 6, 20, 7


def draw(scene: Scene) -> str:
    width, height, marks = 2 * scene.m * _CELL, 2 * scene.n * _CELL, list(scene.marks())
    rows, columns = scene.frame(scene.whole)
    left, top, bottom = columns.start * _CELL - _AXIS, rows.start * _CELL - _AXIS + 6, rows.stop * _CELL
    longest = max((len(mark.label) * _LETTER + 20 for mark in marks), default=0)
    right = max(columns.stop * _CELL, longest, 300 * bool(scene.note))
    notes = wrap(scene.note, right // _LETTER + 4)
    page = right - left + _MARGIN, bottom - top + _LINE * (len(marks) + len(notes)) + 2 * _MARGIN

    def cells(colour: int) -> str:
        return "".join(
            f"M{x * _CELL} {y * _CELL}h{_CELL}v{_CELL}h-{_CELL}z"
            for (y, x), tile in scene.tiles(*scene.whole)
            if tile == colour
        )

    def outline(mark: Mark, x: int, y: int, side: int) -> str:
        dashes = f' stroke-dasharray="{side // 6 + 2} {side // 12 + 2}"' * mark.is_dashed
        style = f'fill="none" stroke="#{COLOURS[mark.kind]}" stroke-width="3"{dashes}'
        return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" {style}/>'

    rules = [f"M0 {y}H{width}" for y in range(0, height + 1, 2 * _CELL)] + [
        f"M{x} 0V{height}" for x in range(0, width + 1, 2 * _CELL)
    ]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page[0]}" height="{page[1]}" '
        f'viewBox="{left} {top} {page[0]} {page[1]}" font-family="sans-serif" font-size="12">',
        f"<title>A Tiling Game on {scene.n} x {scene.m} slots, with the moves numbered</title>",
        f'<rect x="{left}" y="{top}" width="100%" height="100%" fill="#FFFFFF"/>',
        f'<rect width="{width}" height="{height}" fill="#{COLOURS["free"]}"/>',
        f'<path d="{cells(0)}" fill="#{COLOURS["white"]}"/>',
        f'<path d="{cells(1)}" fill="#{COLOURS["black"]}"/>',
        f'<path d="{"".join(rules)}" stroke="#{COLOURS["grid"]}" stroke-width="1.5" stroke-linecap="square"/>',
        '<g id="axes" font-size="10" fill="#59636E">',
        *(f'<text x="{x * _CELL + 12}" y="{top + 14}" text-anchor="middle">{x}</text>' for x in columns),
        *(f'<text x="{left + _AXIS - 5}" y="{y * _CELL + 16}" text-anchor="end">{y}</text>' for y in rows),
        '</g><g id="marks">',
    ]
    for line, mark in enumerate(marks):
        y, inset = bottom + 12 + line * _LINE, 4 * mark.is_dashed
        parts += [outline(mark, x * _CELL + inset, row * _CELL + inset, 2 * (_CELL - inset)) for row, x in mark.corners]
        parts += [outline(mark, 2, y, 10), f'<text x="20" y="{y + 9}">{mark.label}</text>']
    parts += [f'<text y="{bottom + 21 + line * _LINE}">{text}</text>' for line, text in enumerate(notes, len(marks))]
    parts.append('</g><g id="moves" text-anchor="middle" font-size="11">')
    for number, ((row, column), _) in enumerate(scene.placed, 1):
        x, y, half = (column + 1) * _CELL, (row + 1) * _CELL, max(4 + 3 * len(str(number)), 8)
        parts.append(
            f'<rect x="{x - half}" y="{y - 8}" width="{2 * half}" height="16" rx="8" fill="#FFFFFF" '
            f'stroke="#{COLOURS["grid"]}"/><text x="{x}" y="{y + 4}">{number}</text>'
        )
    return "\n".join([*parts, "</g></svg>\n"])
