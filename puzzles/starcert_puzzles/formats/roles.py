"""Which key plays which role. A key always plays the role of its own name, and `--map` adds to this table."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ..errors import InvalidArgument
from ..words import shown

# In lower case and without separators. Where a role takes one key, the first here wins.
_USUAL_NAMES = {
    "name": "name id ptitle puzzleid",
    "game": "family $game game type kind puzzletype gametype genre",
    "solution": "solution solutions solved answer answers solutiongrid solutionpath solvedgrid solvedboard",
    # One or more grids, which each family takes in its own way.
    "grid": "grid board puzzle puzzles cells quiz quizzes question sudoku matrix cellgrid initial initialgrid clues",
    "boards": "boards regions colorregions colourregions colorgrid regiongrid regionmap areas puzz layout",
    "givens": "givens given prefilled symbols",
    "preset": "presetcellidxes",  # cells whose values are in the solution
    "size": "size n gridsize boardsize side",
    "width": "width cols columns gw gridcolsize",
    "height": "height rows gh gridrowsize",
    "stars": "stars starcount",
    "pieces_placed": "queens crowns",
    "signs": "signs constraints edges walls relations clues equal equals opposite opposites",
    "distinct_lines": "distinctlines",
    "numbers": "numbers nodes checkpoints waypoints orderedsequence orderedsequencepositions",
    "voids": "voids blocked holes",
    "row_runs": "rowruns rows rowclues",
    "column_runs": "columnruns columns cols columnclues colclues",
    "antiknight": "antiknight",
    "antiking": "antiking",
    "nonconsecutive": "nonconsecutive",
    "box": "box $box",
    "diagonals": "diagonals diagonal",
    "line": "url link sbn task unruly",  # a whole puzzle in a one-line format
}
_NUMBERED = {
    "boards": re.compile(r"boards?[0-9]+"),
    "grid": re.compile(r"grid[0-9]+"),
    "stars": re.compile(r"(stars|queens|crowns)per(row|col|column|line|region|unit|group)"),
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")

KeyMap = tuple[tuple[str, str], ...]  # roles, each with a key or a dotted path


@lru_cache(maxsize=4096)
def words_of(key: str) -> tuple[str, ...]:
    """In lower case: 'hWalls' has h and walls."""
    return tuple(word.lower() for word in _WORD.findall(key))


def plain(key: str) -> str:
    """A key's last part, in lower case and without separators: 'Board #1' is board1."""
    return re.sub(r"[^\w$]|_", "", key.strip(". ").rpartition(".")[2].lower())


@lru_cache(maxsize=1024)
def keys_by_role(keys: tuple[str, ...], mapped: KeyMap) -> dict[str, list[str]]:
    """The keys that may play each role, the likeliest first. Don't change what it returns."""
    found: dict[str, list[str]] = {}
    for role, path in mapped:
        found.setdefault(role, []).extend(key for key in keys if key.strip().lower() == path.lower())
    usual = {key: plain(key) for key in keys if not any(key in taken for taken in found.values())}
    for role, names in _USUAL_NAMES.items():
        found.setdefault(role, []).extend(key for name in names.split() for key in usual if usual[key] == name)
    for role, pattern in _NUMBERED.items():
        numbered = [key for key in usual if pattern.fullmatch(usual[key])]
        found[role] += sorted(numbered, key=lambda key: (len(usual[key]), usual[key]))
    for key in usual:
        own = "_".join(words_of(key.rpartition(".")[2]))
        if own not in _USUAL_NAMES and not re.search("[0-9]", key):
            found.setdefault(own, []).append(key)
    return {role: its_keys for role, its_keys in found.items() if its_keys}


def key_map(given: Mapping[str, str] | Iterable[str] | str | None) -> KeyMap:
    """From a mapping, or from words such as givens=clues."""
    if isinstance(given, Mapping):
        given = [f"{role}={key}" for role, key in given.items()]
    pairs = [str(word).partition("=") for word in ([given] if isinstance(given, str) else given or ())]
    for role, _, key in pairs:
        if not role.strip() or not key.strip():
            raise InvalidArgument(f"--map takes ROLE=KEY, such as givens=clues; not {shown(role + _ + key)}", "map")
    return tuple((role.strip().lower().replace("-", "_"), key.strip()) for role, _, key in pairs)
