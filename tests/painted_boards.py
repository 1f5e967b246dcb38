"""Pictures of puzzles, drawn in the styles that games and newspapers use."""

import colorsys
import math
from dataclasses import dataclass, replace

from PIL import Image, ImageDraw, ImageFilter, ImageFont

FINER = 3  # pictures are drawn this much larger and scaled down, for smooth edges


@dataclass(frozen=True)
class Style:
    cell: int = 48
    thin: float = 1
    thick: float = 4  # 0 for no borders
    page: str = "white"
    paper: str = "white"
    ink: str = "black"
    thin_ink: str = "black"
    colours: int = 0  # how many the regions share; 0 for none
    lightness: float = 0.75
    blur: float = 0


STYLES = {
    "queens": Style(colours=32, thick=3),
    "colours alone": Style(colours=32, thick=0, thin_ink="#555"),
    "tiles": Style(colours=32, thick=0, thin=5, thin_ink="white"),
    "print": Style(thin_ink="#999"),
    "dark": Style(page="#15171c", paper="#23262e", ink="#eee", thin_ink="#666"),
    "dark queens": Style(page="#15171c", colours=32, lightness=0.4, thick=3),
    "newspaper": Style(cell=22, thin=0.7, thick=2.4, page="#e8e4d8", paper="#ece8dc", colours=3, blur=0.5),
}
TANGO_STYLES = {
    "light": Style(cell=72, thin=1.5, thin_ink="#e4e0da", ink="#8c724c"),
    "dark": Style(cell=60, thin=1.5, page="#15171c", paper="#1b1f23", thin_ink="#3c4046", ink="#d8d0c0"),
    "small": Style(cell=44, thin=1, thin_ink="#ccc", ink="#333"),
}


class Canvas:
    """Draws in units of one cell, with half a cell of page around the board."""

    def __init__(self, side, style):
        self.side, self.style, self.unit = side, style, style.cell * FINER
        self.image = Image.new("RGB", ((side + 1) * self.unit,) * 2, style.page)
        self.draw = ImageDraw.Draw(self.image)

    def at(self, *places):
        return [(place + 0.5) * self.unit for place in places]

    def middle(self, cell):
        return cell % self.side + 0.5, cell // self.side + 0.5

    def fill(self, cell, colour):
        x, y = self.middle(cell)
        self.draw.rectangle(self.at(x - 0.5, y - 0.5, x + 0.5, y + 0.5), colour)

    def line(self, x, y, to_x, to_y, pixels, colour):
        self.draw.line(self.at(x, y, to_x, to_y), colour, round(pixels * FINER))

    def lattice(self):
        for place in range(self.side + 1):
            self.line(place, 0, place, self.side, self.style.thin, self.style.thin_ink)
            self.line(0, place, self.side, place, self.style.thin, self.style.thin_ink)

    def disc(self, x, y, radius, colour):
        self.draw.ellipse(self.at(x - radius, y - radius, x + radius, y + radius), colour)

    def cross(self, x, y, reach, pixels, colour):
        self.line(x - reach, y - reach, x + reach, y + reach, pixels, colour)
        self.line(x - reach, y + reach, x + reach, y - reach, pixels, colour)

    def star(self, x, y):
        corners = []
        for point in range(10):
            radius, angle = (0.14 if point % 2 else 0.34), point * math.pi / 5
            corners += self.at(x + radius * math.sin(angle), y - radius * math.cos(angle))
        self.draw.polygon(corners, self.style.ink)

    def write(self, cell, text, colour):
        font = ImageFont.load_default(0.55 * self.unit)
        self.draw.text(self.at(*self.middle(cell)), text, colour, font, anchor="mm")

    def finished(self):
        return self.image.reduce(FINER).filter(ImageFilter.GaussianBlur(self.style.blur))


def region_colour(number, style):
    if not style.colours:
        return style.paper
    number %= style.colours
    shade = style.lightness + (-0.08, 0, 0.08)[number % 3]
    return tuple(round(255 * part) for part in colorsys.hls_to_rgb(number * 0.382 % 1, shade, 0.7))


def regions(board, style, marks="", fills=None):
    """`marks` has x for a star, . for a cross, a digit for itself, and ? for nothing. `fills` recolours cells."""
    side = math.isqrt(len(board))
    canvas = Canvas(side, style)
    labels = sorted(set(board))
    for cell, label in enumerate(board):
        canvas.fill(cell, (fills or {}).get(cell) or region_colour(labels.index(label), style))
    canvas.lattice()
    if style.thick:
        _draw_borders(canvas, board)
    for cell, mark in enumerate(marks):
        if mark == "x":
            canvas.star(*canvas.middle(cell))
        elif mark == ".":
            canvas.cross(*canvas.middle(cell), 0.1, style.cell / 30, "#c22")
        elif mark.isdigit():
            canvas.write(cell, mark, style.ink)
    return canvas.finished()


def _draw_borders(canvas, board):
    side, style = canvas.side, canvas.style

    def label(column, row):
        return board[row * side + column] if 0 <= column < side and 0 <= row < side else None

    for row in range(side + 1):
        for column in range(side + 1):
            if label(column, row) != label(column - 1, row):
                canvas.line(column, row, column, row + 1, style.thick, style.ink)
            if label(column, row) != label(column, row - 1):
                canvas.line(column, row, column + 1, row, style.thick, style.ink)


def tango(puzzle, style, played="", shaded=True):
    """`played` has a player's suns and moons."""
    canvas = Canvas(puzzle.width, style)
    shade = "#ebe8e1" if style.paper == "white" else "#34383f"
    for cell in range(puzzle.cells):
        given = puzzle.givens[cell : cell + 1].strip("?")
        paper = shade if given and shaded else style.paper
        canvas.fill(cell, paper)
        x, y = canvas.middle(cell)
        symbol = given or played[cell : cell + 1]
        if symbol in ("0", "1"):
            canvas.disc(x, y, 0.24, "#ffab1f" if symbol == "0" else "#4a86e0")
        if symbol == "1":
            canvas.disc(x - 0.12, y - 0.1, 0.21, paper)
    canvas.lattice()
    for sign in puzzle.to_json()["signs"]:
        _draw_sign(canvas, puzzle, sign)
    return canvas.finished()


def _draw_sign(canvas, puzzle, sign):
    ends = [canvas.middle(puzzle.variable_named(name)) for name in sign.replace("x", "=").split("=")]
    x, y = ((first + second) / 2 for first, second in zip(*ends))
    style = canvas.style
    canvas.disc(x, y, 0.15, style.paper)
    if "x" in sign:
        canvas.cross(x, y, 0.07, style.cell / 36, style.ink)
    else:
        for bar in (y - 0.04, y + 0.04):
            canvas.line(x - 0.09, bar, x + 0.09, bar, style.cell / 36, style.ink)


def zip_board(side=6):
    canvas = Canvas(side, replace(STYLES["print"], cell=64))
    canvas.lattice()
    for number, cell in enumerate(range(1, side * side, 5), 1):
        canvas.disc(*canvas.middle(cell), 0.33, "black")
        canvas.write(cell, str(number), "white")
    return canvas.finished()


def on_a_screen(board, page="white"):
    """With a title bar, a list, buttons and a thumbnail of the board around it."""
    screen = Image.new("RGB", (board.width + 420, board.height + 240), page)
    draw, font = ImageDraw.Draw(screen), ImageFont.load_default(18)
    draw.rectangle((0, 0, screen.width, 50), "#2a5db0")
    draw.text((20, 14), "Daily puzzle 118    02:41", "white", font)
    for top in range(80, board.height, 38):
        draw.rectangle((board.width + 110, top, screen.width - 20, top + 38), outline="#888")
        draw.text((board.width + 125, top + 12), f"Level {top // 38}", "#888", font)
    for left in (70, 230):
        draw.rounded_rectangle((left, board.height + 130, left + 140, board.height + 175), 20, outline="#888", width=2)
    screen.paste(board, (50, 90))
    screen.paste(board.resize((120, 120)), (board.width + 200, board.height + 100))
    return screen


def side_by_side(*boards):
    page = Image.new("RGB", (sum(board.width for board in boards), max(board.height for board in boards)), "white")
    for at, board in enumerate(boards):
        page.paste(board, (sum(earlier.width for earlier in boards[:at]), 0))
    return page
