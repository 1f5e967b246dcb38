"""XML: LEGUP's puzzles, and OpenSudoku's collections. A file may declare no entities, and refer to no other file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..errors import InvalidPuzzle, ReadError
from ..puzzle import Entry
from ..words import shown
from .context import Context, Record
from .decoding import Text
from .interpreting import entry_of
from .values import whole_number

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

STARTS = re.compile(r"\s*<(?:.*?<)?(?:Legup|opensudoku)\b", re.DOTALL)
# By LEGUP's name for a game: what it says beside its board, and its cells' values.
_LEGUP_GAMES: dict[str, tuple[dict[str, Any], dict[str, str]]] = {
    "StarBattle": ({}, {"": "", "0": "", "-3": "", "-2": "x", "-1": "."}),
    "Binary": ({"distinct_lines": True}, {"0": "0", "1": "1", "2": ""}),
}


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of one file or several joined. A proof saved beside a puzzle is left out."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, fromstring

    for first_line, text in source.sections(r"<\?xml "):
        try:
            root = fromstring(text.strip().rstrip("\x1a"), forbid_dtd=True)
        except DefusedXmlException:
            raise ReadError("the XML has a DOCTYPE, entities or outside files, which starcert never reads") from None
        except (ParseError, ValueError) as error:
            raise ReadError(f"this is not well-formed XML: {error}") from None
        tag, values_of = ("game", _open_sudoku) if root.tag == "opensudoku" else ("puzzle", _legup)
        starts = (start.start() for start in re.finditer(rf"<{tag}\b", text))
        line, counted = first_line, 0
        shared = {it.tag: it.text for it in root if tag == "game" and it.tag not in (tag, "folder", "name")}
        for element, start in zip(root.iter(tag), starts):
            line, counted = line + text.count("\n", counted, start), start
            try:
                values = shared | values_of(element)
            except InvalidPuzzle as error:
                yield context.refuse(line, str(error))
            else:
                yield entry_of(Record(values, line, "attribute"), context)


def _open_sudoku(game: Element) -> dict[str, Any]:
    """Since version 2, each cell is its value, the player's notes and whether it can be edited."""
    values: dict[str, Any] = {key: value for key, value in game.items() if key not in ("state", "command_stack")}
    givens = values.pop("data", "")
    if givens.startswith("version"):
        parts = givens.partition("\n")[2].split("|") if "\n" in givens else givens.split(maxsplit=2)[-1].split("|")
        givens = "".join(value if editable == "0" else "0" for value, editable in zip(parts[::3], parts[2::3]))
    return values | {child.tag: [child.attrib or child.text] for child in game} | {"family": "sudoku", "givens": givens}


def _legup(puzzle: Element) -> dict[str, Any]:
    game = puzzle.get("name", "")
    if game not in _LEGUP_GAMES:
        return {"family": game or "unnamed"}
    rules, symbols = _LEGUP_GAMES[game]
    boards = puzzle.findall("board")
    if len(boards) != 1:
        raise InvalidPuzzle(f"a puzzle has one board element, not {len(boards)}")
    (board,) = boards
    values: dict[str, Any] = {"stars" if key == "puzzle_num" else key: value for key, value in board.items()}
    values |= {it.tag: [it.attrib or True] for it in board.iter() if it.tag not in ("board", "region", "cells", "cell")}
    values["regions"] = [[_place(cell) for cell in region.iter("cell")] for region in board.iter("region")]
    values["givens"] = []
    for cell in board.iter("cell"):
        if (value := cell.get("value", "")) not in symbols:
            raise InvalidPuzzle(f"a cell has the value {shown(value)}, which LEGUP's {game} doesn't have")
        if symbols[value]:
            values["givens"].append({"cell": _place(cell), "value": symbols[value]})
        values |= {f"cell.{key}": part for key, part in cell.items() if key not in ("x", "y", "value")}
    return {"family": game} | rules | values


def _place(cell: Element) -> list[int]:
    return [whole_number(cell.get(axis), f"a cell's {axis}") for axis in "yx"]
