"""What check, sample and certify return."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from starcert_puzzles.bits import members_of, unpack
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import FilePath, holds, write_file
from starcert_puzzles.overwriting import start_of
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.searching import BUDGET, CAP, EXHAUSTED, Found

from .errors import Incomplete

STOPS = {EXHAUSTED: "exhausted", CAP: "cap", BUDGET: "budget"}


class Verdict(StrEnum):
    """How many solutions a puzzle has. `unknown` means not decided, and `invalid` means not a puzzle."""

    NONE = "none"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    UNKNOWN = "unknown"
    INVALID = "invalid"

    def __repr__(self) -> str:
        return repr(self.value)


NONE = Verdict.NONE
UNIQUE = Verdict.UNIQUE
MULTIPLE = Verdict.MULTIPLE
UNKNOWN = Verdict.UNKNOWN
INVALID = Verdict.INVALID


def verdict_of(count: int, stop: int) -> Verdict:
    """The only place where a puzzle is called unique."""
    if count > 1:
        return MULTIPLE
    if stop != EXHAUSTED:
        return UNKNOWN
    return UNIQUE if count else NONE


class EngineRun(NamedTuple):
    """What one engine said, and how many nodes it searched."""

    name: str
    version: str
    verdict: Verdict
    nodes: int


def is_signed_file(path: FilePath) -> bool:
    """Whether the file holds a signed certificate, of a puzzle or of a book."""
    return b'"application/vnd.starcert.' in start_of(path, 200)


class Certificate(bytes):
    """The bytes of a certificate file."""

    def save(self, path: FilePath, *, force: bool = False) -> None:
        """Writes the whole file, or leaves it as it was. Without `force`, it replaces no other signed certificate."""
        if not force and is_signed_file(path) and not holds(path, self):
            raise InvalidArgument(f"{os.fspath(path)} is signed, so it is replaced only with --force", "force")
        write_file(path, bytes(self))

    def to_json(self) -> dict[str, Any]:
        """The file's JSON, parsed but not verified."""
        return dict(json.loads(self))

    def __repr__(self) -> str:
        return f"<Certificate of {len(self):,} bytes>"


class Result:
    """One puzzle's verdict. Solutions stay packed until they are asked for."""

    # Set only when they apply, which keeps a plain result cheap to make.
    runs: tuple[EngineRun, ...] | None = None
    notes: tuple[str, ...] = ()
    known_valid: bool | None = None  # with `known`: whether that is a solution
    other: str | None = None  # with `known`: a solution that is not that one
    needed: tuple[bool | None, ...] | None = None  # for each board or clue; None where undecided
    certificate: Certificate | None = None

    def __init__(self, puzzle: Entry, found: Found, enumerator: str = "") -> None:
        self.puzzle = puzzle
        self.count, self.nodes, self.stop, self.packed = found
        self.enumerator = enumerator  # its version, if it was the only engine

    @classmethod
    def invalid(cls, row: Invalid) -> Result:
        """The result for a row that is not a puzzle."""
        return cls(row, (0, 0, BUDGET, b""))

    @property
    def name(self) -> str:
        """The puzzle's name."""
        return self.puzzle.name

    @property
    def verdict(self) -> Verdict:
        """What the search showed."""
        return INVALID if type(self.puzzle) is Invalid else verdict_of(self.count, self.stop)

    @property
    def error(self) -> str | None:
        """Why the row is invalid, if it is."""
        return self.puzzle.error if isinstance(self.puzzle, Invalid) else None

    @property
    def complete(self) -> bool:
        """Whether `count` is all that there are."""
        return self.stop == EXHAUSTED

    @property
    def stopped_by(self) -> str | None:
        """Why the search ended: `exhausted`, `cap` or `budget`. None for an invalid row."""
        return None if isinstance(self.puzzle, Invalid) else STOPS[self.stop]

    @property
    def engines(self) -> tuple[EngineRun, ...]:
        """Each engine that ran, with its own verdict."""
        if self.runs is None and self.enumerator:
            return (EngineRun("enumerator", self.enumerator, self.verdict, self.nodes),)
        return self.runs or ()

    @property
    def warnings(self) -> list[str]:
        """What the reader assumed, what may be a slip in the puzzle, and then the notes on this search."""
        puzzle = self.puzzle
        if isinstance(puzzle, Invalid):
            return list(self.notes)
        return [*puzzle.reading_notes(), *(caution.message for caution in puzzle.cautions()), *self.notes]

    @property
    def solution_bits(self) -> list[int]:
        """Each listed solution as an integer, whose bit i is answer variable i: in a grid, cell i."""
        return unpack(self.packed, self.puzzle.packed_size) if isinstance(self.puzzle, Puzzle) else []

    @property
    def solutions(self) -> list[str]:
        """Each listed solution as text."""
        return list(self.iter_solutions())

    def iter_solutions(self) -> Iterator[str]:
        """The same, one at a time, for when there are very many."""
        if isinstance(self.puzzle, Puzzle):
            size = self.puzzle.packed_size
            for at in range(0, len(self.packed), size):
                yield self.puzzle.to_text(int.from_bytes(self.packed[at : at + size], "little"))

    @property
    def solution_cells(self) -> list[tuple[int, ...]]:
        """Each listed solution as the row-major indexes of its stars, or of its 1s."""
        return [tuple(members_of(bits)) for bits in self.solution_bits]

    @property
    def assignments(self) -> list[dict[str, int | str]] | None:
        """Where answers have names: each listed solution as every variable's value, or every guest's seat."""
        puzzle = self.puzzle
        if not isinstance(puzzle, Puzzle) or not puzzle.has_assignments:
            return None
        return list(map(puzzle.assignment, self.solution_bits))

    @property
    def solution(self) -> str | None:
        """The solution of a unique puzzle."""
        if not self.packed or self.verdict is not UNIQUE or isinstance(self.puzzle, Invalid):
            return None
        return self.puzzle.to_text(int.from_bytes(self.packed, "little"))

    def solution_set(self) -> frozenset[str]:
        """Every solution. Raises Incomplete rather than let a part pass for the whole."""
        solutions = frozenset(self.solutions)
        if not self.complete or len(solutions) != self.count:
            cause = "not all are listed" if self.complete else f"the search was stopped by its {self.stopped_by}"
            raise Incomplete(f"these {len(solutions):,} solutions may not be all: {self.error or cause}")
        return solutions

    @property
    def redundant(self) -> list[str]:
        """With `needed`: the boards or clues, by name, any one of which could be left out."""
        if not self.needed or False not in self.needed or not isinstance(self.puzzle, Puzzle):
            return []
        return [name for name, needed in zip(self.puzzle.part_names(), self.needed) if needed is False]

    def to_json(self, with_solutions: bool = True) -> dict[str, Any]:
        """The result as `--json` prints it."""
        record: dict[str, Any] = {
            "name": self.name,
            "verdict": self.verdict.value,
            "solutions": self.solutions if with_solutions else [],
            "count": self.count,
            "complete": self.complete,
            "stopped_by": self.stopped_by,
            "nodes": self.nodes,
            "engines": [run._asdict() for run in self.engines],
            "warnings": self.warnings,
            "error": self.error,
        }
        if isinstance(self.puzzle, Puzzle) and self.puzzle.has_assignments:
            record["assignments"] = self.assignments if with_solutions else []
        if self.known_valid is not None:
            record |= {"known_valid": self.known_valid, "other": self.other}
        if self.needed is not None:
            record |= {"needed": list(self.needed), "redundant": self.redundant}
        if isinstance(self.puzzle, Puzzle):
            record |= self.puzzle.stated_rules()
        return record

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return (self.to_json(), self.certificate) == (other.to_json(), other.certificate)

    def __repr__(self) -> str:
        detail = self.error or f"count={self.count}, stopped_by={self.stopped_by}, nodes={self.nodes}"
        return f"<Result {self.verdict}: {detail}>"


def tally_in_words(verdicts: Mapping[str, int], undecided: str = "undecided") -> str:
    """Such as '3 unique, 1 with no solution'."""
    words = {
        UNIQUE: "unique",
        MULTIPLE: "with several solutions",
        NONE: "with no solution",
        UNKNOWN: undecided,
        INVALID: "invalid",
    }
    return ", ".join(f"{verdicts[verdict]:,} {word}" for verdict, word in words.items() if verdicts.get(verdict))
