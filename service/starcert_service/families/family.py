"""What the service needs to know of a family. Each part is loaded when it is first used."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from starcert_puzzles.general.genre import Genre
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import Enumerator

from .editing import Editing, of_genre

if TYPE_CHECKING:
    from starcert_encoders.model import Model


def _encode_statement(puzzle: Any) -> Model:
    from starcert_encoders import general

    return general.model(puzzle)


def _general_enumerator(family: str) -> Enumerator:
    from starcert_checkers import general

    return general.enumerate_all


def tuned_enumerator(family: str) -> Enumerator:
    """For a family that has one in checkers/native/tuned."""
    from starcert_checkers import tuned

    return tuned.ENUMERATORS[family]


@dataclass(frozen=True)
class Family:
    """Its specialists are the modules `audit`, `grade`, `generate` and `arrays` in its folder, if it has them."""

    puzzle: type[Puzzle]
    encode: Callable[[Any], Model] = _encode_statement
    find_enumerator: Callable[[str], Enumerator] = _general_enumerator
    redundancy_code: str = "redundant-clue"  # the gate's finding for a part that is not needed
    # Without a new solution, before the enumerator hands over. No fewer than a server's quick check gets.
    nodes_before_learning: int = 100
    # From this width on, learning pays at once, and the enumerator gets only the usual 100 nodes.
    learns_early_from_width: int = 0
    lists_by_learning: bool = True  # or else plain search is the quicker at finding more than two solutions
    # Before a linear program looks for a counting step. With 0 none does, since plain search or the prover will.
    conflicts_before_counting: int = 5_000
    # The answer variables up to which making a puzzle and starting its search is sure to be quick, so that a server
    # may try it in its own process.
    quick_up_to: int = 0
    declared_editing: Editing | None = None  # a genre needs none

    def _specialist(self, module: str, name: str) -> Any:
        folder = f"{__package__}.{self.puzzle.family}"
        is_there = find_spec(folder) and find_spec(f"{folder}.{module}")
        return getattr(import_module(f"{folder}.{module}"), name) if is_there else None

    @cached_property
    def editing(self) -> Editing:
        """How the workbench edits it."""
        kind = self.puzzle
        return self.declared_editing or (of_genre(kind) if issubclass(kind, Genre) else Editing(kind.family))

    @cached_property
    def enumerator(self) -> Enumerator:
        return self.find_enumerator(self.puzzle.family)

    @cached_property
    def auditor(self) -> Any:
        """Its `Auditor`."""
        usual = "genres" if issubclass(self.puzzle, Genre) else "general"
        return self._specialist("audit", "AUDITOR") or import_module(f"starcert_service.audit.{usual}").AUDITOR

    @cached_property
    def techniques(self) -> Any:
        """Its `Techniques`."""
        return self._specialist("grade", "TABLE") or import_module("starcert_service.grade.general").TABLE

    @cached_property
    def generator(self) -> Any:
        """Its `Generator`, or None."""
        return self._specialist("generate", "GENERATOR")

    @cached_property
    def array_form(self) -> Any:
        """Its `ArrayForm`, or None."""
        return self._specialist("arrays", "FORM")
