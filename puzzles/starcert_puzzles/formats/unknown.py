"""What to say of a format, or a kind of puzzle, that starcert does not read."""

import re

from ..errors import InvalidPuzzle
from ..words import in_words, shown
from .family import all_formats

_CONTAINERS = (
    "grids of text",
    "JSON",
    "screenshots",
    "level packs in JavaScript or TypeScript",
    "LEGUP's XML",
    "Penpa+ links",
)
# Games whose files could pass for a family's, by the names that those files use.
_OTHER_GAMES = {
    **dict.fromkeys(["akari", "lightup"], "Akari"),
    **dict.fromkeys(["nonogram", "picross"], "nonogram"),
    **{name.lower(): name for name in ("Slitherlink", "Kakuro", "Hitori", "Nurikabe", "Futoshiki", "Norinori", "LITS")},
}
LINK = re.compile(r"(?:https?://|www\.|puzz\.link/|pzv\.jp/)\S+$")
_PUZZ_LINK_KIND = re.compile(
    r"\?(?:type=\w+&)?(?:pzprv3[.0-9]*/)?([a-z0-9]+?)(?:_edit|_play)?/(?:[a-z:]+/)?[0-9]+/[0-9]"
)


def unknown_format() -> str:
    """The cause, with what is read."""
    known = [*_CONTAINERS, *(title for formats in all_formats().families.values() for title in formats.titles)]
    return f"this is in no format that starcert reads. It reads {in_words(dict.fromkeys(known), 40)}"


def unknown_family(kind: str) -> str:
    """The cause, with what is read."""
    known = in_words(game for formats in all_formats().families.values() for game in formats.games)
    return f"this is a puzzle of the family {shown(kind)}, which starcert does not read. It reads {known}"


def unknown_line(line: str) -> str:
    """The cause for a line that holds no puzzle."""
    if not LINK.match(line):
        return f"{shown(line)}: {unknown_format()}"
    if kind := _PUZZ_LINK_KIND.search(line):
        return unknown_family(kind[1])
    return f"starcert fetches nothing, and this link holds no puzzle itself: {unknown_format()}"


def refuse_other_game(name: object) -> None:
    """Raises InvalidPuzzle if a file calls its puzzle by the name of a game that is no family."""
    game = _OTHER_GAMES.get(re.sub(r"[\s_-]", "", name).lower()) if isinstance(name, str) else None
    if game:
        raise InvalidPuzzle(unknown_family(game), "family")
