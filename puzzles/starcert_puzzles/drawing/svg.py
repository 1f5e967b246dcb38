"""Scenes as SVG. Borders, letters, rings and hatching carry the meaning; colour only helps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import accumulate
from math import cos, pi, sin

from ..grid import column_name, sides
from .scene import DOT, FOCUS, MOON, REASON, STAR, SUN, Scene, Square
from .svg_decorations import CELL, INK, decorations, room_outside, split_clue
from .svg_decorations import text as _text

MARGIN = 22
ACCENT = "#c2181d"
LINE = "#3d7be0"
_THINNEST_IN_PRINT = 0.75  # points
_EDGE = 2  # the room for half of the outer border
_ROW = 22  # of a table
_CHARACTER = 8  # the width of one in a table

_STAR_POINTS = " ".join(
    f"{radius * sin(point * pi / 5):.1f},{0.8 - radius * cos(point * pi / 5):.1f}"
    for point, radius in enumerate([11, 4.6] * 5)
)
_SHAPES = {
    STAR: f'<polygon points="{_STAR_POINTS}" fill="{INK}"/>',
    DOT: f'<circle r="2.4" fill="{INK}"/>',
    SUN: f'<circle r="8.5" fill="#ffd35c" stroke="{INK}" stroke-width="1.5"/>',
    MOON: f'<path d="M2-9.5a9.5 9.5 0 1 0 7.3 12A8 8 0 0 1 2-9.5z" fill="{INK}"/>',
}
_FRAME = f'<rect x="-12" y="-12" width="24" height="24" rx="3" fill="none" stroke="{INK}"/>'
_RING = f'<circle r="13.2" fill="none" stroke="{ACCENT}" stroke-width="2.6"/>'
_EDGE_STROKES = {"=": "m-3.2-1.7h6.4m-6.4 3.4h6.4", "×": "m-2.8-2.8l5.6 5.6m0-5.6l-5.6 5.6"}


def _placed(scene: Scene) -> Iterator[tuple[Square, int, int]]:
    """Each square with its top left corner."""
    for cell, square in enumerate(scene.squares):
        row, column = divmod(cell, scene.width)
        yield square, column * CELL, row * CELL


def _colour(square: Square) -> str:
    if square.blocked:
        return "#4a5160"
    if square.filled:
        return "#7f8ba3"
    if square.tint is None:
        return "#e4e6eb" if square.given or square.shaded else "#fff"
    hue = (square.tint * 137.5 + 20) % 360  # the golden angle keeps close numbers far apart
    saturation = (72, 58)[square.tint // 8 % 2]
    lightness = (87, 80, 91)[square.tint % 3]
    return f"hsl({hue:.0f},{saturation}%,{lightness}%)"


def _labels(scene: Scene) -> Iterator[str]:
    left, top = room_outside(scene)
    yield _text(-left, -top - MARGIN - 3, scene.title, 13, 'font-weight="600"')
    for column in range(scene.width):
        yield _text((column + 0.5) * CELL, -top - 7, column_name(column), 11)
    for row in range(scene.height):
        yield _text(-left - 12, (row + 0.5) * CELL + 4, str(row + 1), 11)


def _fills(scene: Scene) -> Iterator[str]:
    paths: dict[str, list[str]] = {}
    for square, x, y in _placed(scene):
        paths.setdefault(_colour(square), []).append(f"M{x} {y}h{CELL}v{CELL}h-{CELL}z")
    for colour, path in paths.items():
        yield f'<path d="{"".join(path)}" fill="{colour}"/>'


def _hatching(scene: Scene) -> str:
    strokes = []
    for square, x, y in _placed(scene):
        if square.highlight == REASON:
            strokes += [f"M{x} {y + length}l{length}-{length}" for length in (8, 16, 24, 32)]
            strokes += [f"M{x + CELL - length} {y + CELL}l{length}-{length}" for length in (24, 16, 8)]
    return f'<path d="{"".join(strokes)}" stroke="{INK}" stroke-opacity=".42"/>'


def _lattice(scene: Scene) -> str:
    if scene.outline is not None:  # the answer is drawn along the lines, so there are only their ends
        corners = "".join(
            f"M{x * CELL} {y * CELL}h.01" for x in range(scene.width + 1) for y in range(scene.height + 1)
        )
        return f'<path d="{corners}" stroke="{INK}" stroke-width="4" stroke-linecap="round"/>'
    strokes = [f"M{column * CELL} 0V{scene.height * CELL}" for column in range(1, scene.width)]
    strokes += [f"M0 {row * CELL}H{scene.width * CELL}" for row in range(1, scene.height)]
    return f'<path d="{"".join(strokes)}" stroke="{INK}" stroke-opacity=".25"/>'


def _borders(scene: Scene) -> str:
    strokes = [f"M0 0H{scene.width * CELL}V{scene.height * CELL}H0z"] if scene.outline is None else []
    for cell, (_, x, y) in enumerate(_placed(scene)):
        outer = {"n": f"M{x} {y}h", "w": f"M{x} {y}v", "s": f"M{x} {y + CELL}h", "e": f"M{x + CELL} {y}v"}
        strokes += [f"{start}{CELL}" for side, start in outer.items() if (cell, side) in (scene.outline or ())]
        if x and (cell - 1, cell) in scene.borders:
            strokes.append(f"M{x} {y}v{CELL}")
        if (cell - scene.width, cell) in scene.borders:
            strokes.append(f"M{x} {y}h{CELL}")
    return f'<path d="{"".join(strokes)}" fill="none" stroke="{INK}" stroke-width="2.8" stroke-linecap="square"/>'


def _lines(scene: Scene) -> Iterator[str]:
    def middle(cell: int) -> str:
        return f"{cell % scene.width * CELL + CELL // 2} {cell // scene.width * CELL + CELL // 2}"

    if scene.lines:
        path = "".join(f"M{middle(first)}L{middle(second)}" for first, second in sorted(scene.lines))
        yield f'<path d="{path}" stroke="{LINE}" stroke-opacity=".5" stroke-width="9" stroke-linecap="round"/>'


def _contents(scene: Scene) -> Iterator[str]:
    for square, x, y in _placed(scene):
        if square.caption:
            yield _text(x + 3, y + 10.5, square.caption, 9, 'font-weight="700"')
        shapes = []
        if square.blocked and "\\" in square.glyph:
            shapes.append(split_clue(*square.glyph.split("\\", 1)))
        elif square.glyph not in _SHAPES and square.glyph:
            size = min(17, 52 // len(square.glyph))
            style = 'text-anchor="middle" fill="#fff"' if square.blocked else 'text-anchor="middle"'
            shapes.append(_text(0, round(0.35 * size), square.glyph, size, style))
        elif square.glyph and not square.blocked:
            shapes.append(_SHAPES[square.glyph])
        if square.given and square.glyph in (STAR, DOT):  # on a tinted square, no grey would show that it is given
            shapes.append(_FRAME)
        if square.highlight == FOCUS:
            shapes.append(_RING)
        if shapes:
            yield f'<g transform="translate({x + CELL // 2} {y + CELL // 2})">{"".join(shapes)}</g>'


def _edge_marks(scene: Scene) -> Iterator[str]:
    for (first, second), mark in scene.edge_marks.items():
        x = (first % scene.width + second % scene.width + 1) * CELL // 2
        y = (first // scene.width + second // scene.width + 1) * CELL // 2
        yield f'<circle cx="{x}" cy="{y}" r="5.5" fill="#fff"/>'
        if mark in "○●":
            fill = INK if mark == "●" else "#fff"
            yield f'<circle cx="{x}" cy="{y}" r="4" fill="{fill}" stroke="{INK}" stroke-width="1.4"/>'
        elif mark in _EDGE_STROKES:
            yield f'<path d="M{x} {y}{_EDGE_STROKES[mark]}" stroke="{INK}" stroke-width="1.4"/>'
        else:
            yield _text(x, y + 3.5, mark, 10)


def _table(scene: Scene) -> Iterator[str]:
    yield _text(0, -MARGIN - 3, scene.title, 13, 'font-weight="600"')
    starts = list(accumulate((_CHARACTER * (width + 2) for width in scene.column_widths), initial=0))
    for at, row in enumerate(scene.table):
        top = at * _ROW - MARGIN + 4
        yield f'<path d="M0 {top + _ROW}h{starts[-1]}" stroke="{INK}" stroke-opacity=".2"/>'
        for x, text in zip(starts, row.cells):
            yield _text(x + 4, top + 15, text, 13, 'font-family="ui-monospace,monospace"')
        if row.highlight:
            stroke = (
                f'stroke="{ACCENT}" stroke-width="2"'
                if row.highlight == FOCUS
                else f'stroke="{INK}" stroke-dasharray="3"'
            )
            box = f'x="{starts[1]}" y="{top + 1}" width="{starts[2] - starts[1] - 6}" height="{_ROW - 2}"'
            yield f'<rect {box} rx="5" fill="none" {stroke}/>'


def _size(scene: Scene) -> tuple[int, int]:
    if scene.width:
        left, top = room_outside(scene)
        return left + scene.width * CELL, top + scene.height * CELL
    characters = max(len(scene.title), sum(width + 2 for width in scene.column_widths))
    return characters * _CHARACTER, max(0, scene.height * _ROW - MARGIN + 4)


def _scene(scene: Scene, has_labels: bool = True) -> str:
    if not scene.width:
        return "".join(_table(scene))
    under = [
        *(_labels(scene) if has_labels else ()),
        *_fills(scene),
        _hatching(scene),
        _lattice(scene),
        _borders(scene),
    ]
    drawn = "".join([*under, *_lines(scene), *decorations(scene), *_contents(scene), *_edge_marks(scene)])
    return (
        '<g transform="translate({} {})">{}</g>'.format(*room_outside(scene), drawn)
        if scene.left or scene.top
        else drawn
    )


def size_in_cells(scene: Scene) -> tuple[float, float]:
    """Of what `for_print` draws."""
    width, height = _size(scene)
    return (width + 2 * _EDGE) / CELL, (height + 2 * _EDGE) / CELL


def for_print(scene: Scene, cell: float) -> str:
    """One grid in greys, without labels, for cells of so many points. No line is too thin for a press."""
    in_cages = {member for cage in scene.cages for member in cage}
    squares = [  # a caption on a tint only names the region that its borders show
        it._replace(
            tint=None, given=it.given and it.glyph in _SHAPES, caption=it.caption * (it.tint is None or at in in_cages)
        )
        for at, it in enumerate(scene.squares)
    ]
    plain = replace(scene, squares=squares)
    drawn = _pieces(plain) if scene.is_loose else _scene(plain, has_labels=False)
    thinnest = _THINNEST_IN_PRINT * CELL / cell + 0.05
    drawn = re.sub('(?<=stroke-width=")[0-9.]+', lambda width: f"{max(float(width[0]), thinnest):.2f}", drawn)
    drawn = re.sub(r'stroke="(#\w+)" stroke-opacity="([0-9.]+)"', _as_solid_stroke, drawn)
    drawn = re.sub('(?<==")#[0-9a-f]{6}(?=")', lambda colour: _grey(colour[0]), drawn)
    width, height = (CELL * length for length in size_in_cells(scene))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{_EDGE} -{_EDGE} {width:g} {height:g}" '
        f'font-family="Libertinus Serif" stroke-width="{thinnest:.2f}">{drawn}</svg>'
    )


def _grey(colour: str, opacity: float = 1) -> str:
    darkness = 1 if colour == INK else 1 - sum(bytes.fromhex(colour[1:])) / 765
    return "#" + f"{round(255 * (1 - darkness * opacity)):02x}" * 3


def _as_solid_stroke(stroke: re.Match[str]) -> str:
    """A press takes no transparency."""
    return f'stroke="{_grey(stroke[1], float(stroke[2]) + 0.15)}"'


def _pieces(scene: Scene) -> str:
    """Only the shaded squares, with an outline around each piece."""
    shaded = {cell for cell, square in enumerate(scene.squares) if square.shaded}
    beside, steps = sides(scene.width, scene.height), {"n": -scene.width, "s": scene.width, "w": -1, "e": 1}
    outline = {(it, side) for it in shaded for side, step in steps.items() if it + step not in shaded & {*beside[it]}}
    return "".join([*_fills(scene), _borders(replace(scene, outline=outline, borders=set())), *_contents(scene)])


def draw(rows: Sequence[Sequence[Scene]], description: str = "", most_pixels: int = 1300) -> str:
    """Each row's scenes side by side, wrapped if they would be too wide."""
    widths, heights = zip(*(_size(scene) for row in rows for scene in row))
    title_height = 20 if any(scene.title for row in rows for scene in row) else 0
    scene_width = max(widths) + MARGIN + 14
    scene_height = max(heights) + MARGIN + title_height + 10
    per_row = max(2, most_pixels // scene_width)
    wrapped = [row[at : at + per_row] for row in rows for at in range(0, len(row), per_row)]

    groups = []
    for down, row in enumerate(wrapped):
        for across, scene in enumerate(row):
            x = across * scene_width + MARGIN + 4
            y = down * scene_height + MARGIN + title_height
            groups.append(f'<g transform="translate({x} {y})">{_scene(scene)}</g>')
    width = scene_width * max(map(len, wrapped))
    height = scene_height * len(wrapped)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="system-ui,sans-serif" fill="{INK}">'
        f'<title>{escape(description)}</title><rect width="100%" height="100%" rx="6" fill="#fff"/>'
        f"{''.join(groups)}</svg>"
    )
