"""What the genres and Sudoku's variants add to a grid in SVG: circles, cages, thermometers, arrows and outer clues."""

from collections.abc import Iterator
from html import escape
from math import atan2, cos, sin

from ..grid import Cell
from .scene import Scene

CELL = 32
INK = "#1d2330"
_GREY = "#b9bec9"
_OUTER_STEP = 17  # from one clue outside the grid to the next
_CAGE_INSET = 3


def text(x: float, y: float, words: str, size: int, style: str = 'text-anchor="middle"') -> str:
    """Whatever the words are, they stay text."""
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" {style}>{escape(words)}</text>'


def room_outside(scene: Scene) -> tuple[int, int]:
    """What the clues take to the left of the grid, and above it."""
    left, top = (max(map(len, lines), default=0) * _OUTER_STEP for lines in (scene.left, scene.top))
    return left, top


def split_clue(down: str, across: str) -> str:
    """About a cell's middle: a Kakuro's two sums, on either side of the diagonal."""
    style = 'text-anchor="middle" fill="#fff"'
    diagonal = '<path d="M-16-16L16 16" stroke="#fff" stroke-width="1.4"/>'
    return diagonal + text(-7, 12, down, 12, style) + text(7, -3, across, 12, style)


def decorations(scene: Scene) -> Iterator[str]:
    """All that lies over the cells' colours, and under their contents."""

    def middle(cell: Cell) -> tuple[int, int]:
        return cell % scene.width * CELL + CELL // 2, cell // scene.width * CELL + CELL // 2

    def through(cells: list[Cell]) -> str:
        return "M" + "L".join("{} {}".format(*middle(cell)) for cell in cells)

    def circle(cell: Cell, radius: float, fill: str, stroke: str) -> str:
        return '<circle cx="{}" cy="{}" r="{}" fill="{}" stroke="{}" stroke-width="1.6"/>'.format(
            *middle(cell), radius, fill, stroke
        )

    for cells in scene.thermos:
        rounded = 'stroke-linecap="round" stroke-linejoin="round"'
        yield f'<path d="{through(cells)}" fill="none" stroke="{_GREY}" stroke-width="9" {rounded}/>'
        yield circle(cells[0], 12, _GREY, _GREY)
    for cells in scene.arrows:
        (from_x, from_y), (x, y) = map(middle, cells[-2:])
        back = atan2(from_y - y, from_x - x)
        head = "".join(f"M{x} {y}l{9 * cos(back + turn):.1f} {9 * sin(back + turn):.1f}" for turn in (-0.6, 0.6))
        yield f'<path d="{through(cells)}{head}" fill="none" stroke="#7d8596" stroke-width="1.8"/>'
        yield circle(cells[0], 13, "#fff", "#7d8596")
    for first, second in sorted(scene.double_lines):
        (x, y), shift = middle(first), "h" if second == first + 1 and scene.width > 1 else "v"
        starts = [(x, y + gap) if shift == "h" else (x + gap, y) for gap in (-4, 4)]
        path = "".join(f"M{left} {top}{shift}{CELL}" for left, top in starts)
        yield f'<path d="{path}" stroke="{INK}" stroke-width="2.4"/>'
    for cell, colour in scene.circles.items():
        yield circle(cell, 12.5 if scene.squares[cell].glyph else 10, "#fff" if colour == "white" else INK, INK)
    if scene.cages:
        path = "".join(stroke for cage in scene.cages for stroke in _cage_sides(set(cage), scene))
        yield f'<path d="{path}" fill="none" stroke="{INK}" stroke-width="1.2" stroke-dasharray="3 2.5"/>'
    for cell, digits in scene.candidates.items():
        x, y = middle(cell)
        for row, start in enumerate(range(0, len(digits), 3)):
            yield text(x, y + 9 * row + 7 - 4.5 * ((len(digits) + 2) // 3), digits[start : start + 3], 10)
    for row, clues in enumerate(scene.left):
        yield from (
            text(-_OUTER_STEP * (at + 0.6), (row + 0.5) * CELL + 5, it, 14) for at, it in enumerate(reversed(clues))
        )
    for column, clues in enumerate(scene.top):
        yield from (text((column + 0.5) * CELL, -_OUTER_STEP * at - 5, it, 14) for at, it in enumerate(reversed(clues)))


def _cage_sides(cage: set[Cell], scene: Scene) -> Iterator[str]:
    """Each side lies a little inside its cell. It stops short at an outer corner, and runs on at an inner one."""
    places = {divmod(cell, scene.width) for cell in cage}
    half = CELL // 2
    for row, column in sorted(places):
        has_sum = bool(scene.squares[row * scene.width + column].caption)
        for down, across in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            if (row + down, column + across) in places:
                continue
            ends = []
            for sign in (-1, 1):
                along = sign * abs(across), sign * abs(down)
                goes_on = (row + along[0], column + along[1]) in places
                turns_out = goes_on and (row + along[0] + down, column + along[1] + across) in places
                reach = half + _CAGE_INSET if turns_out else half if goes_on else half - _CAGE_INSET
                reach = 3 if has_sum and sign < 0 and down + across < 0 else reach  # it leaves room for the sum
                x = column * CELL + half + across * (half - _CAGE_INSET) + along[1] * reach
                ends.append(f"{x} {row * CELL + half + down * (half - _CAGE_INSET) + along[0] * reach}")
            yield "M{}L{}".format(*ends)
