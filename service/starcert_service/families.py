"""The registry of families: the one module that names them, and says where each one's parts are.

Each part comes from a function that imports it, so that a call loads only what it uses, and yet mypy and
import-linter can follow. docs/add-a-family.md says how to add a family.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from starcert_puzzles import known
from starcert_puzzles.families.arrows.puzzle import Arrows
from starcert_puzzles.families.model.builder import Model as OwnRules
from starcert_puzzles.families.packing.puzzle import Packing
from starcert_puzzles.families.seating.puzzle import Seating
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.families.sudoku.puzzle import Sudoku
from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_puzzles.families.zip.puzzle import Zip
from starcert_puzzles.formats.family import Formats, register_formats
from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import Enumerator

if TYPE_CHECKING:
    from starcert_checkers.verifier import Rules
    from starcert_encoders.model import Model

    from .audit.auditor import Auditor
    from .generate.generator import Generator
    from .grade.technique import Techniques

Kind = TypeVar("Kind", bound=Puzzle)


# What a `StatedPuzzle` gets unless its family names a specialist


def _encode_statement(puzzle: Any) -> Model:
    from starcert_encoders import general

    return general.model(puzzle)


def _general_enumerator() -> Enumerator:
    from starcert_checkers import general

    return general.enumerate_all


def _general_auditor() -> Auditor[Any]:
    from .audit import general

    return general.AUDITOR


def _general_techniques() -> Techniques[Any]:
    from .grade import general

    return general.TABLE


def _completes(puzzle: StatedPuzzle, solution: int) -> bool:
    from .solve.general import witness

    return witness(puzzle, solution) is not None


known.completes = _completes


@dataclass(frozen=True)
class Family(Generic[Kind]):
    """One family's parts."""

    puzzle: type[Kind]
    formats: Callable[[], Formats]
    encode: Callable[[Kind], Model] = _encode_statement
    enumerator: Callable[[], Enumerator] = _general_enumerator
    auditor: Callable[[], Auditor[Kind]] = _general_auditor
    techniques: Callable[[], Techniques[Kind]] = _general_techniques
    generator: Callable[[], Generator] | None = None
    redundancy_code: str = "redundant-clue"  # the gate's finding for a part that is not needed
    # Without a new solution, before the enumerator hands over. No fewer than a server's quick check gets.
    nodes_before_learning: int = 100
    # The answer variables up to which making a puzzle and starting its search is sure to be quick, so that a server
    # may try it in its own process.
    quick_up_to: int = 0
    # The checkers' reading, whose arguments are the keys of `to_json`, for a family that verifier.py doesn't have.
    rules: Callable[..., Rules] | None = None


FAMILIES: dict[str, Family[Any]] = {}


def register(family: Family[Any]) -> None:
    """Makes a family known to every operation, and to the readers."""
    name = family.puzzle.family
    FAMILIES[name] = family
    known.PUZZLE_TYPES[name] = family.puzzle
    register_formats(name, family.formats)
    if family.rules:
        from inspect import signature

        from starcert_checkers import verifier

        verifier.FAMILIES[name] = (family.rules, set(signature(family.rules).parameters))


def model_of(puzzle: Puzzle) -> Model:
    """The puzzle's rules, as the encoders read them."""
    return FAMILIES[puzzle.family].encode(puzzle)


def enumerator_for(puzzle: Puzzle) -> Enumerator:
    """The enumerator of the puzzle's family."""
    return FAMILIES[puzzle.family].enumerator()


def _verdict_of(puzzle: Puzzle) -> str:
    from .solve.check import check_one

    return str(check_one(puzzle, 200_000).verdict)


def _formats(family: str) -> Callable[[], Formats]:
    def load() -> Formats:
        module = import_module(f"starcert_puzzles.families.{family}.formats")
        return getattr(module, "FORMATS", None) or module.formats(_verdict_of)  # type: ignore[no-any-return]

    return load


# Generators


def _star_battle_generator() -> Generator:
    from .generate.star_battle import GENERATOR

    return GENERATOR


def _takuzu_generator() -> Generator:
    from .generate.takuzu import GENERATOR

    return GENERATOR


def _model_generator() -> Generator:
    from .generate.model import GENERATOR

    return GENERATOR


def _zip_generator() -> Generator:
    from .generate.zip import GENERATOR

    return GENERATOR


def _seating_generator() -> Generator:
    from .generate.seating import GENERATOR

    return GENERATOR


def _packing_generator() -> Generator:
    from .generate.packing import GENERATOR

    return GENERATOR


def _sudoku_generator() -> Generator:
    from .generate.sudoku import GENERATOR

    return GENERATOR


def _arrows_generator() -> Generator:
    from .generate.arrows import GENERATOR

    return GENERATOR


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
        _formats("star_battle"),
        _encode_star_battle,
        _star_battle_enumerator,
        _star_battle_auditor,
        _star_battle_techniques,
        redundancy_code="redundant-board",
        nodes_before_learning=3_000,
        quick_up_to=1024,
        generator=_star_battle_generator,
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


register(
    Family(
        Takuzu,
        _formats("takuzu"),
        _encode_takuzu,
        _takuzu_enumerator,
        _takuzu_auditor,
        _takuzu_techniques,
        nodes_before_learning=3_000,
        quick_up_to=1024,
        generator=_takuzu_generator,
    )
)


# Your own rules

register(Family(OwnRules, _formats("model"), generator=_model_generator))


# Zip, seating, packing, Sudoku and arrows


def _tuned(family: str) -> Callable[[], Enumerator]:
    def enumerator() -> Enumerator:
        from starcert_checkers import tuned

        return tuned.ENUMERATORS[family]

    return cache(enumerator)


def _zip_auditor() -> Auditor[Zip]:
    from .audit.zip import AUDITOR

    return AUDITOR


def _seating_auditor() -> Auditor[Seating]:
    from .audit.seating import AUDITOR

    return AUDITOR


def _packing_auditor() -> Auditor[Packing]:
    from .audit.packing import AUDITOR

    return AUDITOR


def _arrows_auditor() -> Auditor[Arrows]:
    from .audit.arrows import AUDITOR

    return AUDITOR


def _zip_techniques() -> Techniques[Zip]:
    from .grade.zip import TABLE

    return TABLE


def _seating_techniques() -> Techniques[Seating]:
    from .grade.seating import TABLE

    return TABLE


def _arrows_techniques() -> Techniques[Arrows]:
    from .grade.arrows import TABLE

    return TABLE


register(
    Family(
        Zip,
        _formats("zip"),
        enumerator=_tuned("zip"),
        auditor=_zip_auditor,
        techniques=_zip_techniques,
        nodes_before_learning=20_000,
        quick_up_to=1024,
        generator=_zip_generator,
    )
)
register(
    Family(
        Seating,
        _formats("seating"),
        auditor=_seating_auditor,
        techniques=_seating_techniques,
        nodes_before_learning=1_000,
        generator=_seating_generator,
    )
)
register(
    Family(
        Packing,
        _formats("packing"),
        enumerator=_tuned("packing"),
        auditor=_packing_auditor,
        nodes_before_learning=250_000,
        generator=_packing_generator,
    )
)
register(
    Family(
        Sudoku,
        _formats("sudoku"),
        enumerator=_tuned("sudoku"),
        nodes_before_learning=3_000,
        quick_up_to=9**3,
        generator=_sudoku_generator,
    )
)
register(
    Family(
        Arrows, _formats("arrows"), auditor=_arrows_auditor, techniques=_arrows_techniques, generator=_arrows_generator
    )
)
