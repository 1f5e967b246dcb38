"""Panels as text. Borders and brackets carry the meaning; colour only helps."""

from collections.abc import Sequence
from itertools import zip_longest

from ..grid import column_name
from .scene import VOID, Panel

_CORNERS = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"  # by bits: up, down, left, right
_GLYPHS = {"x": "★", ".": "·"}
_BACKGROUNDS = [217, 153, 157, 229, 183, 223, 159, 225, 187, 147, 151, 216, 195, 181, 193, 252]
_BRACKETS = {"focus": ("[", "]"), "reason": (":", ":"), "": (" ", " ")}


def printable(text: str) -> str:
    """Users' text, with nothing left in it that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _lines(panel: Panel, colour: bool) -> list[str]:
    label, colours, captions = panel.label, panel.colours(), panel.captions()

    def paint(text: str, region: str, bold: bool = False) -> str:
        if not colour or region not in colours:
            return f"\x1b[1m{text}\x1b[0m" if colour and bold else text
        background = _BACKGROUNDS[colours[region] % len(_BACKGROUNDS)]
        return f"\x1b[{'1;' * bold}38;5;16;48;5;{background}m{text}\x1b[0m"

    def inside(row: int, column: int) -> str:
        cell = row * panel.width + column
        if label(row, column) == VOID:
            return "[▒]" if panel.highlights.get(cell) == "focus" else "▒▒▒"
        symbol, given = panel.symbol(cell)
        left, right = _BRACKETS[panel.highlights.get(cell, "")]
        if left == " " and given:
            left, right = "(", ")"
        if left == " " and symbol and cell in captions:
            left = captions[cell]
        glyph = _GLYPHS.get(symbol, symbol) or captions.get(cell, " ")
        return paint(left + glyph + right, label(row, column), bold=bool(symbol))

    lines = ["    " + " ".join(f"{column_name(column):^3}" for column in range(panel.width)) + " "]
    for row in range(panel.height + 1):
        border, cells = "   ", f"{row + 1:>2} "
        for column in range(panel.width + 1):
            cell, here = row * panel.width + column, label(row, column)
            left, above, corner = label(row, column - 1), label(row - 1, column), label(row - 1, column - 1)
            arms = (corner != above) + 2 * (left != here) + 4 * (corner != left) + 8 * (above != here)
            border += _CORNERS[arms] if arms else paint("▒" if here == VOID else " ", here)
            between = "▒" if here == VOID else panel.signs.get((cell - 1, cell), " ")
            cells += "┃" if left != here else paint(between, here)
            if column < panel.width:
                between = "▒▒▒" if here == VOID else f" {panel.signs.get((cell - panel.width, cell), ' ')} "
                border += "━━━" if above != here else paint(between, here)
                cells += inside(row, column) if here else ""
        lines += [border, cells]
    return [f"   {printable(panel.title)}"[: _width(panel)].ljust(_width(panel)), *lines[:-1]]


def _width(panel: Panel) -> int:
    return 4 * panel.width + 4


def draw(panels: Sequence[Panel], colour: bool = False, columns: int = 100) -> str:
    """Side by side, as many as fit."""
    each = max(1, (columns + 2) // (_width(panels[0]) + 2))
    lines = [
        "  ".join(parts).rstrip()
        for at in range(0, len(panels), each)
        for parts in zip_longest(*(_lines(panel, colour) for panel in panels[at : at + each]), fillvalue="")
    ]
    return "\n".join(filter(None, lines))
