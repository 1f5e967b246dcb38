"""Where a model's variables stand on a grid, and its picture there. A layout is no rule."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Generic

from starcert_puzzles.bits import members_of
from starcert_puzzles.drawing.scene import DOT, STAR, Scene, Square
from starcert_puzzles.errors import InvalidArgument, InvalidPuzzle
from starcert_puzzles.general.statement import BOOL, Numbering
from starcert_puzzles.grid import Cell, cell_name, cell_named, column_name, sides
from starcert_puzzles.limits import MAX_LAYOUT_SIDE
from starcert_puzzles.puzzle import Assignment
from starcert_puzzles.words import in_words, printable, shown

from .terms import AnyVariable
from .validation import a_list, an_object, is_word

Layout = dict[str, Any]
Place = tuple[int, int]  # row and column, from 0

FILL = "fill"
_KEYS = ("width", "height", "cells", "lines", "text", "blocked", "symbol", "labels", "rule_names")
_DECORATIONS = ("regions", "cages", "thermos", "arrows", "circles", "corners", "left", "top", "sides")
_WIDEST_TEXT = 7


class Grid(dict[Place, AnyVariable], Generic[AnyVariable]):
    """A model's variables by row and column, which count from 0."""

    def __init__(self, height: int, width: int, write: Callable[[str, str], None]) -> None:
        self.height = height
        self.width = width
        self._write = write

    @staticmethod
    def name(place: Place) -> str:
        """Such as A1."""
        return f"{column_name(place[1])}{place[0] + 1}"

    @property
    def rows(self) -> list[list[AnyVariable]]:
        """The variables of each row."""
        return [self.at((row, column) for column in range(self.width)) for row in range(self.height)]

    @property
    def columns(self) -> list[list[AnyVariable]]:
        """The variables of each column."""
        return [self.at((row, column) for row in range(self.height)) for column in range(self.width)]

    def at(self, places: Any) -> list[AnyVariable]:
        """The variables at those of these places that have one."""
        return [self[place] for place in places if place in self]

    def beside(self, place: Place) -> list[AnyVariable]:
        """The variables of the cells that share a side with this one."""
        row, column = place
        return self.at([(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)])

    def write(self, place: Place, text: object) -> None:
        """Puts a few characters in a cell of the drawing."""
        self._write(self.name(self.checked(place)), printable(str(text))[:_WIDEST_TEXT])

    def checked(self, place: Any) -> Place:
        """Raises InvalidPuzzle unless it is a row and a column of this grid."""
        is_pair = isinstance(place, tuple | list) and len(place) == 2
        if not is_pair or place[0] not in range(self.height) or place[1] not in range(self.width):
            raise InvalidPuzzle(
                f"{shown(place)} is no (row, column) of a grid of {self.height} rows and {self.width} columns"
            )
        return place[0], place[1]


def valid_layout(given: Any, shown_domains: Mapping[str, Any]) -> Layout:
    """Raises InvalidPuzzle unless it can be drawn."""
    try:
        layout = an_object(given, "it")
        if unknown := layout.keys() - {*_KEYS, *_DECORATIONS}:
            raise InvalidPuzzle(f"it takes no key {shown(unknown.pop())}, only {in_words([*_KEYS, *_DECORATIONS], 99)}")
        if not all(map(is_word, an_object(layout.get("labels", {}), "labels").values())):
            raise InvalidPuzzle("a label is a short string")
        if not all(map(is_word, a_list(layout.get("rule_names", []), "rule_names"))):
            raise InvalidPuzzle("a rule's name is a short string")
        if layout.keys() - {"labels", "rule_names"}:
            _require_valid_grid(layout, shown_domains)
            _decorations(layout)
    except InvalidArgument as error:
        raise InvalidPuzzle(f"the layout: {error}", "layout") from None
    return layout


def _require_valid_grid(layout: Layout, shown_domains: Mapping[str, Any]) -> None:
    if not all(type(layout.get(key)) is int and 1 <= layout[key] <= MAX_LAYOUT_SIDE for key in ("width", "height")):
        raise InvalidPuzzle(f"its width and its height must each be from 1 to {MAX_LAYOUT_SIDE}")
    cells, steps, text = (an_object(layout.get(key, {}), key) for key in ("cells", "lines", "text"))
    for name in [*cells, *text, *a_list(layout.get("blocked", []), "blocked")]:
        _cell(layout, name)
    lines = [*steps.items(), *an_object(layout.get("sides", {}), "sides").items()]
    for variable in [*cells.values(), *(variable for _, variable in lines)]:
        if not isinstance(variable, str) or variable not in shown_domains:
            raise InvalidPuzzle(f"{shown(variable)} is no shown variable")
    for between, variable in lines:
        _edge(layout, between)
        if shown_domains[variable] != BOOL:
            raise InvalidPuzzle(f"the line {between} needs a bool")
    _texts([*text.values(), layout.get("symbol", FILL)])


def _texts(texts: Any) -> list[str]:
    valid = [str(each) if type(each) is int else each for each in a_list(texts, "a line's clues")]
    if not all(is_word(each) and len(each) <= _WIDEST_TEXT for each in valid):
        raise InvalidPuzzle(f"a text or a symbol is a string of at most {_WIDEST_TEXT} characters")
    return valid


def _decorations(layout: Layout) -> dict[str, Any]:
    """The fields of a scene that don't depend on a solution. Raises InvalidPuzzle if they can't be drawn."""
    width, height = layout["width"], layout["height"]
    fields: dict[str, Any] = {}
    for key in ("regions", "cages", "thermos", "arrows"):
        groups = a_list(layout.get(key, []), key)
        fields[key] = [[_cell(layout, name) for name in a_list(group, f"each of {key}")] for group in groups]
        if any(len(group) < (2 if key in ("thermos", "arrows") else 1) for group in fields[key]):
            raise InvalidPuzzle(f"one of its {key} has too few cells")
    region_of = {cell: at for at, region in enumerate(fields.pop("regions")) for cell in region}
    pairs = ((min(cell, other), max(cell, other)) for cell in region_of for other in sides(width, height)[cell])
    fields["borders"] = {(a, b) for a, b in pairs if region_of.get(a) != region_of.get(b)}
    circles, corners = (an_object(layout.get(key, {}), key) for key in ("circles", "corners"))
    if not all(colour in ("white", "black") for colour in circles.values()):
        raise InvalidPuzzle("a circle is white or black")
    fields["circles"] = {_cell(layout, name): colour for name, colour in circles.items()}
    fields["corners"] = dict(zip((_cell(layout, name) for name in corners), _texts(list(corners.values()))))
    for key, lines in (("left", height), ("top", width)):
        fields[key] = list(map(_texts, a_list(layout.get(key, []), key)))
        if len(fields[key]) not in (0, lines):
            raise InvalidPuzzle(f"{key} has a list of clues for each of {lines} lines")
    return fields


def _cell(layout: Layout, name: Any) -> Cell:
    return cell_named(str(name), layout["width"], layout["height"])


def _edge(layout: Layout, between: Any) -> tuple[Cell, Cell]:
    one, _, other = str(between).partition("|")
    first, second = sorted((_cell(layout, one), _cell(layout, other)))
    width = layout["width"]
    if second - first != width and (second - first != 1 or second % width == 0):
        raise InvalidPuzzle(f"the line {between} is not between neighbours")
    return first, second


def _in_own_cells(layout: Layout, numbering: Numbering) -> dict[Cell, str]:
    """The variables that have the name of one of the grid's cells."""
    found = {}
    for name in numbering.spans:
        with suppress(InvalidArgument):
            if cell_name(cell := _cell(layout, name), layout["width"]) == name:
                found[cell] = name
    return found


def scene(layout: Layout, numbering: Numbering, values: Assignment, highlights: Mapping[int, str]) -> Scene:
    """A variable stands where `cells` puts it, or else in the cell whose name it has."""
    width = layout["width"]
    true, false = set(members_of(values.true)), set(members_of(values.false))
    is_whole = len(true) + len(false) == numbering.size
    placed = {_cell(layout, name): variable for name, variable in layout.get("cells", {}).items()}
    texts = {_cell(layout, name): text for name, text in layout.get("text", {}).items()}
    blocked = {_cell(layout, name) for name in layout.get("blocked", [])}
    symbol = layout.get("symbol", FILL)
    squares = [Square()] * (width * layout["height"])
    for cell, name in (dict.fromkeys([*texts, *blocked], "") | _in_own_cells(layout, numbering) | placed).items():
        span = numbering.spans.get(name, range(0))
        chosen = [numbering.meanings[variable][1] for variable in span if variable in true]
        is_bool = numbering.domains.get(name) == BOOL
        glyph = ""
        if chosen and not is_bool:
            glyph = str(chosen[0])[:_WIDEST_TEXT]
        elif chosen and symbol != FILL:
            glyph = STAR if symbol == "*" else symbol
        elif is_bool and span[0] in false and not is_whole:
            glyph = DOT
        squares[cell] = Square(
            glyph=str(texts.get(cell, glyph)) if glyph in ("", DOT) else glyph,
            highlight=next((highlights[variable] for variable in span if variable in highlights), ""),
            blocked=cell in blocked,
            filled=bool(chosen) and is_bool and symbol == FILL,
        )
    fields = _decorations(layout)
    for cell, caption in fields.pop("corners").items():
        squares[cell] = squares[cell]._replace(caption=caption)

    def true_among(key: str) -> set[tuple[Cell, Cell]]:
        return {_edge(layout, pair) for pair, name in layout.get(key, {}).items() if numbering.spans[name][0] in true}

    fields["borders"] |= true_among("sides")
    return Scene(width, squares, lines=true_among("lines"), **fields)
