"""Scenes as text. Borders and brackets carry the meaning; colour only helps."""

from collections.abc import Sequence
from dataclasses import replace

from ..grid import Cell, cell_name, column_name
from ..words import printable
from .scene import DOT, FOCUS, MOON, REASON, STAR, SUN, Scene, Square

_JUNCTIONS = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"  # by the sum of their arms
_BENDS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_GLYPHS = {STAR: "★", DOT: "·", SUN: "0", MOON: "1"}
_GLYPHS_BESIDE_SIGNS = _GLYPHS | {SUN: "☼", MOON: "☾"}  # there, the sentences too speak of suns and moons
_CIRCLES = {"white": "○", "black": "●"}
_DOUBLED = {"│": "║", "─": "═"}
_SMALL = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BLOCKED = "▒"
_FILLED = "█"
_BRACKETS = {FOCUS: ("[", "]"), REASON: (":", ":")}
_BACKGROUNDS = [217, 153, 157, 229, 183, 223, 159, 225, 187, 147, 151, 216, 195, 181, 193, 252]
_OUTSIDE = Square()

Place = tuple[int, int]  # row and column, maybe outside the grid


class _Drawing:
    """A cell is one character high and usually three wide, with one more each way for the borders."""

    def __init__(self, scene: Scene, colour: bool) -> None:
        self._scene = _with_captions_clear(scene)
        self._colour = colour
        self._cell_width = _cell_width(scene)
        self._margin = _margin(scene)
        self._cage_of = {cell: at for at, cage in enumerate(scene.cages) for cell in cage}

    def lines(self) -> list[str]:
        scene = self._scene
        width = _width(scene)
        headings = " ".join(f"{column_name(column):^{self._cell_width}}" for column in range(scene.width))
        margin = " " * self._margin
        lines = [f"{margin}{printable(scene.title)}"[:width].ljust(width), f"{margin} {headings} "]
        for row in range(scene.height):
            lines += [self._line_above(row), self._line_of(row)]
        lines.append(self._line_above(scene.height))
        for depth in range(max(map(len, scene.top), default=0)):  # these go below, clear of the columns' names
            clues = (printable(clues[depth]) if depth < len(clues) else "" for clues in scene.top)
            lines.append(f"{margin} {' '.join(clue.center(self._cell_width) for clue in clues)}")
        return [line.ljust(width) if scene.left or scene.top else line for line in lines + _notes(scene)]

    def _line_above(self, row: int) -> str:
        pieces = [" " * self._margin]
        border = "━" * self._cell_width
        for column in range(self._scene.width):
            pieces += [self._junction(row, column), self._edge((row - 1, column), (row, column), border, "│")]
        return "".join([*pieces, self._junction(row, self._scene.width)])

    def _line_of(self, row: int) -> str:
        pieces = [f"{row + 1} ".rjust(self._margin)]
        for column in range(self._scene.width):
            pieces += [self._edge((row, column - 1), (row, column), "┃", "─"), self._inside((row, column))]
        last = "┃" if self._has_border((row, self._scene.width - 1), (row, self._scene.width)) else " "
        clues = [" ", printable(" ".join(self._scene.left[row]))] if self._scene.left else []
        return "".join([*pieces, last, *clues])

    def _cell(self, place: Place) -> Cell | None:
        row, column = place
        inside = 0 <= row < self._scene.height and 0 <= column < self._scene.width
        return row * self._scene.width + column if inside else None

    def _square(self, place: Place) -> Square:
        cell = self._cell(place)
        return _OUTSIDE if cell is None else self._scene.squares[cell]

    def _has_border(self, first: Place, second: Place) -> bool:
        a, b = self._cell(first), self._cell(second)
        if a is None or b is None:
            if a == b or self._scene.outline is None:
                return a != b
            side = (
                (b, "w" if first[0] == second[0] else "n") if a is None else (a, "e" if first[0] == second[0] else "s")
            )
            return side in self._scene.outline
        return (a, b) in self._scene.borders

    def _has_line(self, first: Place, second: Place) -> bool:
        return (self._cell(first), self._cell(second)) in self._scene.lines

    def _junction(self, row: int, column: int) -> str:
        """The top left corner of a cell."""
        here, left, above, diagonal = (row, column), (row, column - 1), (row - 1, column), (row - 1, column - 1)
        arms = {_UP: (diagonal, above), _DOWN: (left, here), _LEFT: (diagonal, left), _RIGHT: (above, here)}
        drawn = sum(arm for arm, places in arms.items() if self._has_border(*places))
        if drawn:
            return _JUNCTIONS[drawn]
        square = self._square(here)
        if self._scene.outline is not None:
            return "·"
        if all(self._square(place).filled for place in (here, left, above, diagonal)):
            return _FILLED
        return self._paint(_BLOCKED if square.blocked else " ", square)

    def _edge(self, before: Place, here: Place, border: str, line: str) -> str:
        if self._has_border(before, here):
            return border
        square = self._square(here)
        if square.blocked:
            return _BLOCKED * len(border)
        if square.filled and self._square(before).filled:
            return _FILLED * len(border)
        if self._has_line(before, here):
            return self._paint(line.center(len(border)), square)
        edge = (self._cell(before) or 0, self._cell(here) or 0)
        if edge in self._scene.double_lines and None not in (self._cell(before), self._cell(here)):
            return _DOUBLED[line].center(len(border))
        parts_cages = self._cage_of.get(edge[0]) != self._cage_of.get(edge[1])
        mark = self._scene.edge_marks.get(edge) or (
            ("┆" if len(border) == 1 else "╌" * len(border)) if parts_cages else " "
        )
        return self._paint(mark.center(len(border)), square)

    def _inside(self, place: Place) -> str:
        square, (row, column) = self._square(place), place
        arms = {
            _UP: ((row - 1, column), place),
            _DOWN: (place, (row + 1, column)),
            _LEFT: ((row, column - 1), place),
            _RIGHT: (place, (row, column + 1)),
        }
        lines = sum(arm for arm, places in arms.items() if self._has_line(*places))
        background = _BLOCKED if square.blocked else _FILLED if square.filled else " "
        glyphs = _GLYPHS_BESIDE_SIGNS if self._scene.edge_marks else _GLYPHS
        middle = printable(glyphs.get(square.glyph, square.glyph))
        if square.blocked and square.glyph in _GLYPHS:
            middle = ""
        cell = row * self._scene.width + column
        circle = self._scene.circles.get(cell)
        if circle and not middle:
            middle = _CIRCLES[circle]
        elif not middle and (cell, cell + 1) in self._scene.double_lines:
            return "═" * self._cell_width
        elif not middle and (cell, cell + self._scene.width) in self._scene.double_lines:
            middle = "║"
        if square.highlight and (square.highlight == FOCUS or not square.blocked):
            left, right = _BRACKETS[square.highlight]
            left = _FILLED if square.filled and middle else left  # or its number would hide that it is shaded
        elif square.blocked or square.filled:
            left = right = background
        elif square.given or (circle and square.glyph):
            left, right = "(", ")"
        else:
            left, right = "─" if lines & _LEFT else " ", "─" if lines & _RIGHT else " "
        if not middle:
            middle = background if background != " " else _small(square.caption) or _BENDS[lines]
        before = (self._cell_width - len(middle)) // 2
        after = self._cell_width - len(middle) - before
        text = _padding(left, before, background)[::-1] + middle + _padding(right, after, background)
        return text if square.blocked else self._paint(text, square, bold=bool(square.glyph))

    def _paint(self, text: str, square: Square, bold: bool = False) -> str:
        codes = ["1"] if bold else []
        if square.tint is not None:
            codes.append(f"38;5;16;48;5;{_BACKGROUNDS[square.tint % len(_BACKGROUNDS)]}")
        return f"\x1b[{';'.join(codes)}m{text}\x1b[0m" if codes and self._colour else text


def _small(caption: str) -> str:
    """A cage's sum must not pass for a digit of the answer."""
    return printable(caption).translate(_SMALL) if caption.isdigit() else printable(caption)


def _notes(scene: Scene) -> list[str]:
    """What has no room in the grid."""

    def names(cells: list[Cell]) -> list[str]:
        return [cell_name(cell, scene.width) for cell in cells]

    notes = [f"thermometer: {' < '.join(names(cells))}" for cells in scene.thermos]
    notes += [f"arrow: {names(cells)[0]} = {' + '.join(names(cells[1:]))}" for cells in scene.arrows]
    notes += [f"{cell_name(cell, scene.width)} may be {digits}" for cell, digits in sorted(scene.candidates.items())]
    return [" " * _margin(scene) + note for note in notes]


def _with_captions_clear(scene: Scene) -> Scene:
    """A cell has room for one symbol, so a region's label moves from a marked cell to an empty one, if it has any."""
    squares = list(scene.squares)
    for square in scene.squares:
        if not (square.caption and square.glyph) or square.tint is None:
            continue
        for cell, other in enumerate(squares):
            if other.tint == square.tint and not (other.glyph or other.caption or other.blocked):
                squares[cell] = other._replace(caption=square.caption)
                break
    return replace(scene, squares=squares)


def _padding(nearest: str, length: int, background: str) -> str:
    """What stands on one side of a cell's text, from there outward. A line goes on to the edge."""
    return nearest.ljust(length, nearest if nearest == "─" else background)[:length]


def _cell_width(scene: Scene) -> int:
    longest = max(len(printable(_GLYPHS.get(square.glyph, square.glyph))) for square in scene.squares)
    return 3 if longest <= 1 else longest + 2


def _margin(scene: Scene) -> int:
    return max(3, len(str(scene.height)) + 1)


def _width(scene: Scene) -> int:
    if not scene.width:
        return len(_table_lines(scene)[0])
    beside = max((len(" ".join(clues)) + 1 for clues in scene.left), default=0)
    return _margin(scene) + (_cell_width(scene) + 1) * scene.width + 1 + beside


def _table_lines(scene: Scene) -> list[str]:
    """All are equally long."""
    rows = [row._replace(cells=tuple(map(printable, row.cells))) for row in scene.table]
    widths = Scene(0, [], table=rows).column_widths
    lines = [f"   {printable(scene.title)}"]
    for (first, second, *rest), highlight in rows:
        left, right = _BRACKETS.get(highlight, (" ", " "))
        cells = [first.ljust(widths[0]), f"{left}{second}{right}".ljust(widths[1] + 2)]
        lines.append("   " + " ".join([*cells, *map(str.ljust, rest, widths[2:])]))
    longest = max(map(len, lines))
    return [line.ljust(longest) for line in lines]


def _lines(scene: Scene, colour: bool) -> list[str]:
    return _Drawing(scene, colour).lines() if scene.width else _table_lines(scene)


def draw(scenes: Sequence[Scene], colour: bool = False, columns: int = 100) -> str:
    """The scenes side by side, as many in a row as fit."""
    per_row = max(1, (columns + 2) // (_width(scenes[0]) + 2))
    lines = []
    for start in range(0, len(scenes), per_row):
        drawings = [_lines(scene, colour) for scene in scenes[start : start + per_row]]
        height = max(map(len, drawings))
        padded = [drawing + [" " * len(drawing[0])] * (height - len(drawing)) for drawing in drawings]
        lines += ["  ".join(parts).rstrip() for parts in zip(*padded)]
    return "\n".join(line for line in lines if line)
