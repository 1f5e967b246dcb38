"""A whole puzzle in one word: a link, or a family's own one-line format."""

import re
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote

from ..errors import ConvertError, InvalidPuzzle
from ..puzzle import Puzzle
from . import penpa
from .family import UNKNOWN_FORMAT, Decoded, LineFormat, all_formats, unknown_game

LINK = re.compile(r"(?:https?://|www\.|puzz\.link/|pzv\.jp/)\S+$")
_PUZZ_LINK = re.compile(
    r"(?:\S*?\?(?:\w+=\w+&)*)?([a-z0-9-]+?)(?:_edit|_play)?/(v:[^/\s]*/)?((?:[a-z]/)?[0-9]+/[0-9]+(?:/\S*)?)$"
)
_SPELT_OUT = re.compile(r"https?://[^/\s]+(?P<path>\S*?)[/=#?](?P<givens>[0-9.]{81})(?P<query>[&?#/]\S*)?$")
_PAGE_WORDS = re.compile(r"index|html?|php|aspx?|play|print|solver?|share|sudoku|game|board|app|\b[a-z]{1,2}\b")


class Code(NamedTuple):
    """What a word was found to hold."""

    decoded: Decoded
    format: LineFormat

    @property
    def values(self) -> dict[str, Any]:
        """As the keys of a record."""
        return self.decoded.to_record() if isinstance(self.decoded, Puzzle) else self.decoded


def _read_puzz_link(match: re.Match[str]) -> Decoded | None:
    link = all_formats().by_link.get(match[1])
    if link is None:
        if "?" not in match[0]:
            return None
        raise InvalidPuzzle(unknown_game(match[1]), "family")
    puzzle = link.read(match[3].rstrip("/").split("/"))
    return puzzle.to_record() | {"variant": True} if match[2] else puzzle


def to_link(puzzle: Puzzle) -> str:
    """Its address at puzz.link. Raises ConvertError if none can hold it."""
    link = all_formats().families[puzzle.family].link
    if link is None:
        raise ConvertError(f"puzz.link holds no {puzzle.family} puzzle")
    return f"https://puzz.link/p?{link.kinds[0]}/{link.write(puzzle)}"


def _read_spelt_out(match: re.Match[str]) -> Decoded:
    """A site names a variant in its page's address, or by a further parameter."""
    page, _, query = match["path"].lower().partition("?")
    flags = dict(parse_qsl(query + (match["query"] or "").replace("?", "&"), keep_blank_values=False))
    return flags | {"family": "sudoku", "givens": match["givens"], "variant": _PAGE_WORDS.sub("", unquote(page))}


LINKS = (
    LineFormat("penpa", penpa.LINK, penpa.read),
    LineFormat("puzzlink", _PUZZ_LINK, _read_puzz_link, to_link),
    LineFormat("lines", _SPELT_OUT, _read_spelt_out),
)


def code_in(text: str) -> Code | None:
    """What a word holds, or None if it is in no one-line format. Raises InvalidPuzzle for a damaged one."""
    for format, family in all_formats().lines:
        if match := format.pattern.match(text):
            decoded = (
                format.read(match) if format.read else {it: text for it, text in match.groupdict().items() if text}
            )
            if decoded is not None:
                return Code(decoded if isinstance(decoded, Puzzle) else {"family": family} | decoded, format)
    for format in LINKS if "/" in text or "#" in text else ():
        if (match := format.pattern.match(text)) and format.read and (decoded := format.read(match)) is not None:
            return Code(decoded, format)
    return None


def is_code(text: str) -> bool:
    """Whether a word is in a one-line format, whole or damaged."""
    try:
        return len(text) > 4 and code_in(text) is not None
    except InvalidPuzzle:
        return True


def no_code(text: str) -> str:
    """The cause for a line that holds no puzzle."""
    if LINK.match(text):
        return f"starcert fetches nothing, and this link holds no puzzle itself: {UNKNOWN_FORMAT}"
    return f"{text[:37]!r}: {UNKNOWN_FORMAT}"
