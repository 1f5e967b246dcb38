"""The formats of any genre: its record, its puzz.link addresses and puzzlekit's text."""

import re
from functools import partial
from typing import Any

from ..errors import ConvertError, InvalidPuzzle
from ..general.addresses import Address
from ..general.genre import Genre
from ..puzzle import Puzzle
from ..words import shown
from .family import FileFormat, Formats, Link
from .fields import Fields
from .values import whole_number

_LONGEST_HEADER = 3  # numbers; a row of no more could be taken for one
_ROLES = {"regions": "boards"}  # the keys whose usual names are another role's


def _read(genre: type[Genre], fields: Fields) -> Genre:
    answer = fields.answer()
    if problem := fields.values.get("$problem"):
        header, *lines = [line.split() for line in str(problem).strip().splitlines()]
        if len(header) != 2:
            raise InvalidPuzzle(f"the problem must begin with its rows and its columns, not {shown(' '.join(header))}")
        height, width = (whole_number(number, "the size") for number in header)
        fields.taken |= dict.fromkeys(
            (key for key in fields.values if re.fullmatch(r"grid( \d+)?|header", key)), "problem"
        )
        return genre.from_lines(lines, width, height).with_answer(answer)
    parts = {key: _part(fields, key) for key in genre.keys}
    if "regions" in parts and parts["regions"] is None:  # in text, they are the last grid
        parts["regions"] = _part(fields, "grid")
    puzzle = genre(**parts, givens=fields.take("givens", default=()), answer=answer)
    fields.require_shape(*puzzle.shape)
    return puzzle


def _part(fields: Fields, key: str) -> Any:
    for own in fields.keys(_ROLES.get(key, key))[:1]:
        fields.use(own, key)
        return fields.value(own)
    return None


def _read_link(genre: type[Genre], parts: list[str]) -> Puzzle:
    if not parts[0].isdigit() and parts.pop(0) not in genre.harmless_flags:
        raise InvalidPuzzle(f"this link has a flag before its size, which makes it a variant of {genre.title}")
    if len(parts) > 3:
        raise InvalidPuzzle("this link has more parts than a size and its cells, which may be a rule")
    width, height, body = [*parts, ""][:3]
    address = Address(whole_number(width, "the width"), whole_number(height, "the height"), body)
    puzzle = genre.from_address(address)
    if address.rest:
        raise InvalidPuzzle(f"the link goes on after its last cell, with {shown(address.rest)}")
    return puzzle


def _write_link(puzzle: Genre) -> str:
    if not puzzle.link_names:
        raise ConvertError(f"{puzzle.title} has no links")
    if puzzle.given_literals:
        raise ConvertError("a link can't hold givens")
    width, height = puzzle.address_shape
    return f"{width}/{height}/{puzzle.to_address()}"


def _to_text(puzzle: Genre) -> dict[str, Any]:
    record = puzzle.to_json()
    grids = {key: record.pop(key) for key in ("grid", "regions") if key in record}
    notes = {key: value if key == "family" else str(value).replace("None", "null") for key, value in record.items()}
    if puzzle.width <= _LONGEST_HEADER:
        notes |= {key: " / ".join(grids.pop(key)) for key in list(grids)}
    return notes | {"givens": " ".join(record["givens"]), "": list(grids.values()), "solution": puzzle.answer}


def formats_of(genre: type[Genre]) -> Formats:
    """Nothing in a grid shows its genre, so the file or the user must name it."""
    return Formats(
        genre.family,
        games=(genre.title, *genre.link_names),
        roles=(*(_ROLES.get(key, key) for key in genre.keys), "givens"),
        read=partial(_read, genre),
        to_text=_to_text,
        link=Link(genre.link_names, partial(_read_link, genre), _write_link),
        files=[FileFormat(*file) for file in genre.files],
    )
