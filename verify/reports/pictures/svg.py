"""A whole game as SVG."""

from verify.reports.pictures.scene import COLOURS, Scene

_CELL, _MARGIN, _LINE = 24, 6, 20


def draw(scene: Scene) -> str:
    width, height, marks = 2 * scene.m * _CELL, 2 * scene.n * _CELL, list(scene.marks())
    page = max(width, 200 * bool(marks)) + 2 * _MARGIN, height + 2 * _MARGIN + _LINE * len(marks) + 4 * bool(marks)

    def cells(colour: int) -> str:
        return "".join(
            f"M{x * _CELL} {y * _CELL}h{_CELL}v{_CELL}h-{_CELL}z"
            for (y, x), tile in scene.tiles(*scene.crop(scene.n, scene.m))
            if tile == colour
        )

    def outline(colour: str, x: int, y: int, side: int) -> str:
        style = f'fill="none" stroke="#{COLOURS[colour]}" stroke-width="3"'
        return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" {style}/>'

    rules = [f"M0 {y}H{width}" for y in range(0, height + 1, 2 * _CELL)] + [
        f"M{x} 0V{height}" for x in range(0, width + 1, 2 * _CELL)
    ]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page[0]}" height="{page[1]}" '
        f'viewBox="-{_MARGIN} -{_MARGIN} {page[0]} {page[1]}" font-family="sans-serif" font-size="12">',
        f"<title>A Tiling Game on {scene.n} x {scene.m} slots, with the moves numbered</title>",
        f'<rect x="-{_MARGIN}" y="-{_MARGIN}" width="100%" height="100%" fill="#FFFFFF"/>',
        f'<rect width="{width}" height="{height}" fill="#{COLOURS["free"]}"/>',
        f'<path d="{cells(0)}" fill="#{COLOURS["white"]}"/>',
        f'<path d="{cells(1)}" fill="#{COLOURS["black"]}"/>',
        f'<path d="{"".join(rules)}" stroke="#{COLOURS["grid"]}" stroke-width="1.5" stroke-linecap="square"/>',
    ]
    for line, (colour, (row, column), label, _) in enumerate(marks):
        y = height + 12 + line * _LINE
        parts += [outline(colour, column * _CELL, row * _CELL, 2 * _CELL), outline(colour, 2, y, 10)]
        parts.append(f'<text x="20" y="{y + 9}">{label}</text>')
    parts.append('<g text-anchor="middle" font-size="11">')
    for number, ((row, column), _) in enumerate(scene.placed, 1):
        x, y, half = (column + 1) * _CELL, (row + 1) * _CELL, max(4 + 3 * len(str(number)), 8)
        parts.append(
            f'<rect x="{x - half}" y="{y - 8}" width="{2 * half}" height="16" rx="8" fill="#FFFFFF" '
            f'stroke="#{COLOURS["grid"]}"/><text x="{x}" y="{y + 4}">{number}</text>'
        )
    return "\n".join([*parts, "</g></svg>\n"])
