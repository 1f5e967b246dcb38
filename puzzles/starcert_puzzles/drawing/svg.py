"""Panels as SVG. Borders, letters, rings and hatching carry the meaning; colour only helps."""

from collections.abc import Sequence
from html import escape
from math import cos, pi, sin

from ..grid import column_name
from .scene import VOID, Panel

CELL = 32
MARGIN = 22
INK = "#1d2330"
ACCENT = "#c2181d"
_STAR = " ".join(
    f"{radius * sin(point * pi / 5):.1f},{0.8 - radius * cos(point * pi / 5):.1f}"
    for point, radius in enumerate([11, 4.6] * 5)
)
_SHAPES = {
    "x": f'<polygon points="{_STAR}" fill="{INK}"/>',
    ".": f'<circle r="2.4" fill="{INK}"/>',
    "0": f'<circle r="8.5" fill="#ffd35c" stroke="{INK}" stroke-width="1.5"/>',
    "1": f'<path d="M2-9.5a9.5 9.5 0 1 0 7.3 12A8 8 0 0 1 2-9.5z" fill="{INK}"/>',
}


def _tint(number: int) -> str:
    return f"hsl({(number * 137.5 + 20) % 360:.0f},{(72, 58)[number // 8 % 2]}%,{(87, 80, 91)[number % 3]}%)"


def _text(x: float, y: float, text: str, size: int, extra: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" {extra}>{escape(text)}</text>'


def _panel(panel: Panel) -> str:
    colours, captions = panel.colours(), panel.captions()
    across, down = panel.width * CELL, panel.height * CELL
    areas: dict[str, str] = {}
    hatching, walls, top = "", f"M0 0H{across}V{down}H0z", []
    for cell, label in enumerate(panel.labels):
        row, column = divmod(cell, panel.width)
        x, y = column * CELL, row * CELL
        symbol, given = panel.symbol(cell)
        fill = "#4a5160" if label == VOID else _tint(colours[label]) if colours else "#fff"
        fill = "#e4e6eb" if given and fill == "#fff" else fill
        areas[fill] = areas.get(fill, "") + f"M{x} {y}h{CELL}v{CELL}h-{CELL}z"
        walls += f"M{x} {y}v{CELL}" if column and panel.label(row, column - 1) != label else ""
        walls += f"M{x} {y}h{CELL}" if row and panel.label(row - 1, column) != label else ""
        if panel.highlights.get(cell) == "reason":
            hatching += f"M{x} {y + 8}l8-8M{x} {y + 16}l16-16M{x} {y + 24}l24-24M{x} {y + 32}l32-32"
            hatching += f"M{x + 8} {y + 32}l24-24M{x + 16} {y + 32}l16-16M{x + 24} {y + 32}l8-8"
        if cell in captions:
            top.append(_text(x + 3, y + 10.5, captions[cell], 9, 'font-weight="700"'))
        shape = _SHAPES.get(symbol, "") if label != VOID else ""
        if given and symbol in "x.":
            shape += f'<rect x="-12" y="-12" width="24" height="24" rx="3" fill="none" stroke="{INK}"/>'
        if panel.highlights.get(cell) == "focus":
            shape += f'<circle r="13.2" fill="none" stroke="{ACCENT}" stroke-width="2.6"/>'
        if shape:
            top.append(f'<g transform="translate({x + CELL // 2} {y + CELL // 2})">{shape}</g>')
    for (a, b), sign in panel.signs.items():
        x = (a % panel.width + b % panel.width + 1) * CELL // 2
        y = (a // panel.width + b // panel.width + 1) * CELL // 2
        strokes = "m-3.2-1.7h6.4m-6.4 3.4h6.4" if sign == "=" else "m-2.8-2.8l5.6 5.6m0-5.6l-5.6 5.6"
        top.append(f'<circle cx="{x}" cy="{y}" r="5.5" fill="#fff"/>')
        top.append(f'<path d="M{x} {y}{strokes}" stroke="{INK}" stroke-width="1.4"/>')
    lattice = "".join(f"M{at} 0V{down}" for at in range(CELL, across, CELL))
    lattice += "".join(f"M0 {at}H{across}" for at in range(CELL, down, CELL))
    return "".join(
        [
            _text(0, -MARGIN - 3, panel.title, 13, 'font-weight="600"'),
            *(_text((at + 0.5) * CELL, -7, column_name(at), 11) for at in range(panel.width)),
            *(_text(-12, (at + 0.5) * CELL + 4, str(at + 1), 11) for at in range(panel.height)),
            *(f'<path d="{path}" fill="{fill}"/>' for fill, path in areas.items()),
            f'<path d="{hatching}" stroke="{INK}" stroke-opacity=".42"/>',
            f'<path d="{lattice}" stroke="{INK}" stroke-opacity=".25"/>',
            f'<path d="{walls}" fill="none" stroke="{INK}" stroke-width="2.8" stroke-linecap="square"/>',
            *top,
        ]
    )


def draw(rows: Sequence[Sequence[Panel]], description: str = "", most_pixels: int = 1300) -> str:
    """Each row's panels side by side, wrapped if they would be too wide."""
    first = rows[0][0]
    heading = 20 * any(panel.title for row in rows for panel in row)
    across, down = first.width * CELL + MARGIN + 14, first.height * CELL + MARGIN + heading + 10
    each = max(2, most_pixels // across)
    wrapped = [row[at : at + each] for row in rows for at in range(0, len(row), each)]
    width, height = across * max(map(len, wrapped)), down * len(wrapped)
    body = "".join(
        f'<g transform="translate({x * across + MARGIN + 4} {y * down + MARGIN + heading})">{_panel(panel)}</g>'
        for y, row in enumerate(wrapped)
        for x, panel in enumerate(row)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="system-ui,sans-serif" fill="{INK}">'
        f'<title>{escape(description)}</title><rect width="100%" height="100%" rx="6" fill="#fff"/>{body}</svg>'
    )
