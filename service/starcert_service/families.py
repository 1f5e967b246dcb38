"""The one table that says where each family's parts are. Nothing else in the service knows the families."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from starcert_checkers import enumerator
from starcert_puzzles.puzzle import Puzzle

if TYPE_CHECKING:
    from starcert_encoders.model import Model


class Family(NamedTuple):
    """Modules go by name, and are loaded when first needed."""

    encoder: str  # has model(puzzle)
    auditor: str  # has conflict, repairs, rivals and alone; see audit/auditing.py
    techniques: str  # has start and TECHNIQUES; see grading/grader.py
    spare_code: str  # the book's finding for a part that is not needed


FAMILIES = {
    "star_battle": Family(
        "starcert_encoders.families.star_battle",
        "starcert_service.audit.star_battle.repairs",
        "starcert_service.grade.star_battle",
        "redundant-board",
    ),
    "takuzu": Family(
        "starcert_encoders.families.takuzu",
        "starcert_service.audit.takuzu.repairs",
        "starcert_service.grade.takuzu",
        "redundant-clue",
    ),
}
ENUMERATORS = {family: enumerator.for_family(family) for family in FAMILIES}


def model_of(puzzle: Puzzle) -> "Model":
    model: Model = import_module(FAMILIES[puzzle.family].encoder).model(puzzle)
    return model


def auditor_of(puzzle: Puzzle) -> Any:
    return import_module(FAMILIES[puzzle.family].auditor)


def techniques_of(family: str) -> Any:
    return import_module(FAMILIES[family].techniques)
