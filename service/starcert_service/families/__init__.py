"""The registry of families. One with specialists has a folder here. docs/add-a-family.md says how to add one."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from starcert_puzzles import known
from starcert_puzzles.formats.family import Formats, register_formats
from starcert_puzzles.general.genre import Genre
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import Enumerator

from .family import Family

if TYPE_CHECKING:
    from starcert_encoders.model import Model

NAMES = [
    *("star_battle", "takuzu", "model", "zip", "seating", "packing", "sudoku", "arrows"),
    *("akari", "hashi", "heyawake", "hitori", "kakuro", "lits"),
    *("masyu", "nonogram", "nurikabe", "shikaku", "slitherlink", "yajilin"),
]
FAMILIES: dict[str, Family] = {}

_NODES_FOR_A_READER = 200_000


def register(family: Family) -> None:
    """Makes a family known to every operation, and to the readers."""
    name = family.puzzle.family
    FAMILIES[name] = family
    known.PUZZLE_TYPES[name] = family.puzzle
    register_formats(name, partial(_formats_of, family.puzzle))


def model_of(puzzle: Puzzle) -> Model:
    """The puzzle's rules, as the encoders read them."""
    return FAMILIES[puzzle.family].encode(puzzle)


def enumerator_for(puzzle: Puzzle) -> Enumerator:
    """The enumerator of the puzzle's family."""
    return FAMILIES[puzzle.family].enumerator


def _formats_of(kind: type[Puzzle]) -> Formats:
    """Those that stand beside its class. They may want a solver, to tell whether a guess would matter."""
    if issubclass(kind, Genre):
        return import_module("starcert_puzzles.formats.genres").formats_of(kind)  # type: ignore[no-any-return]
    module: Any = import_module(f"{kind.__module__.rpartition('.')[0]}.formats")
    return getattr(module, "FORMATS", None) or module.formats(_verdict_of)  # type: ignore[no-any-return]


def _verdict_of(puzzle: Puzzle) -> str:
    return str(import_module("starcert_service.solve.check").check_one(puzzle, _NODES_FOR_A_READER).verdict)


def _completes(puzzle: Any, solution: int) -> bool:
    return import_module("starcert_service.solve.general").witness(puzzle, solution) is not None


def _family_named(name: str) -> Family:
    if find_spec(f"{__name__}.{name}"):
        return import_module(f"{__name__}.{name}").FAMILY  # type: ignore[no-any-return]
    return Family(import_module(f"starcert_puzzles.families.{name}").PUZZLE)


known.completes = _completes
for _name in NAMES:
    register(_family_named(_name))
