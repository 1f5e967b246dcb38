"""The registry of families: the one module that names them, and says where each one's parts are.

Each part comes from a function that imports it, so that a call loads only what it uses, and yet mypy and
import-linter can follow. docs/architecture.md says how to add a family.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_puzzles.known import PUZZLE_TYPES
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import Enumerator

if TYPE_CHECKING:
    from starcert_encoders.model import Model

    from .audit.auditor import Auditor
    from .grade.technique import Techniques

Kind = TypeVar("Kind", bound=Puzzle)


@dataclass(frozen=True)
class Family(Generic[Kind]):
    """One family's parts."""

    puzzle: type[Kind]
    encode: Callable[[Kind], Model]
    enumerator: Callable[[], Enumerator]
    auditor: Callable[[], Auditor[Kind]]
    techniques: Callable[[], Techniques[Kind]]
    redundancy_code: str = "redundant-clue"  # the gate's finding for a part that is not needed


FAMILIES: dict[str, Family[Any]] = {}


def register(family: Family[Any]) -> None:
    """Makes a family known to every operation, and to the readers."""
    FAMILIES[family.puzzle.family] = family
    PUZZLE_TYPES[family.puzzle.family] = family.puzzle


def model_of(puzzle: Puzzle) -> Model:
    """The puzzle's rules, as the encoders read them."""
    return FAMILIES[puzzle.family].encode(puzzle)


def enumerator_for(puzzle: Puzzle) -> Enumerator:
    """The enumerator of the puzzle's family."""
    return FAMILIES[puzzle.family].enumerator()


# Star Battle


def _encode_star_battle(puzzle: StarBattle) -> Model:
    from starcert_encoders.families import star_battle

    return star_battle.model(puzzle)


@cache
def _star_battle_enumerator() -> Enumerator:
    from starcert_checkers.enumerator import fastest
    from starcert_checkers.plain import star_battle

    return fastest(StarBattle.family, star_battle.solutions)


def _star_battle_auditor() -> Auditor[StarBattle]:
    from .audit import star_battle

    return star_battle.AUDITOR


def _star_battle_techniques() -> Techniques[StarBattle]:
    from .grade import star_battle

    return star_battle.TABLE


register(
    Family(
        StarBattle,
        _encode_star_battle,
        _star_battle_enumerator,
        _star_battle_auditor,
        _star_battle_techniques,
        redundancy_code="redundant-board",
    )
)


# Takuzu and Tango


def _encode_takuzu(puzzle: Takuzu) -> Model:
    from starcert_encoders.families import takuzu

    return takuzu.model(puzzle)


@cache
def _takuzu_enumerator() -> Enumerator:
    from starcert_checkers.enumerator import fastest
    from starcert_checkers.plain import takuzu

    return fastest(Takuzu.family, takuzu.solutions)


def _takuzu_auditor() -> Auditor[Takuzu]:
    from .audit import takuzu

    return takuzu.AUDITOR


def _takuzu_techniques() -> Techniques[Takuzu]:
    from .grade import takuzu

    return takuzu.TABLE


register(Family(Takuzu, _encode_takuzu, _takuzu_enumerator, _takuzu_auditor, _takuzu_techniques))
