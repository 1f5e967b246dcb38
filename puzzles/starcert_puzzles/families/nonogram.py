"""Nonograms: shade cells, so that each row and column has its runs."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Self

from starcert_puzzles.drawing.scene import Scene, Square
from starcert_puzzles.errors import ConvertError, InvalidPuzzle
from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import Genre
from starcert_puzzles.general.grid_puzzle import listed, valid_shape
from starcert_puzzles.general.stating import Stating
from starcert_puzzles.general.word_grids import EMPTY
from starcert_puzzles.grid import SYMMETRIES
from starcert_puzzles.puzzle import Controls
from starcert_puzzles.source import Source
from starcert_puzzles.words import counted, shown

_LONGEST_SIDE = 150
_SECTIONS = {"rows": "row_runs", "columns": "column_runs"}


def _valid_runs(lines: Any, field: str) -> list[list[int] | None]:
    """Each line's lengths: as a list, or with spaces or commas between. A lone 0 is none."""
    valid: list[list[int] | None] = []
    for line in listed(lines, field):
        words = (
            None if line is None else re.findall(r"[^\s,\[\]]+", str(list(line) if isinstance(line, tuple) else line))
        )
        if words is not None and words != ["0"] and not all(re.fullmatch("[1-9][0-9]{0,3}", word) for word in words):
            raise InvalidPuzzle(
                f"in the {field}: the lengths of runs are whole numbers up to 9,999, not {shown(line)}", field
            )
        valid.append(words if words is None else [int(word) for word in words if word != "0"])
    return valid


def _is_non(head: str) -> bool:
    """Every file is asked, so the quick test comes first."""
    return "columns" in head and all(
        re.search(f"(?m)^{key}", head) for key in (r"rows\b", r"columns\b", "width +[0-9]")
    )


def _read_non(lines: Iterable[str], context: object) -> dict[str, Any]:
    """Steve Simpson's format: keywords, of which two are followed by a line for each row or column."""
    record: dict[str, Any] = {}
    section = None
    for line in lines:
        keyword, _, rest = line.partition(" ")
        if line[0].isdigit() and section:
            record[section].append(line)
        elif section := _SECTIONS.get(keyword):
            record[section] = []
        elif keyword.startswith("color"):
            raise InvalidPuzzle("this nonogram has colours, and starcert reads only black and white ones")
        elif not keyword.startswith("#"):
            record[{"goal": "solution", "title": "name"}.get(keyword, keyword)] = rest.strip('" ') or True
    return record


class Nonogram(Genre):
    """The runs of each row from the left, and of each column from the top. A line with None may have any."""

    family, title, link_names = "nonogram", "Nonogram", ("nonogram", "picross")
    keys = ("row_runs", "column_runs")
    files = (("non", _is_non, _read_non, (".non",)),)

    def __init__(
        self,
        row_runs: Any,
        column_runs: Any,
        givens: Any = (),
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
    ) -> None:
        self.row_runs, self.column_runs = _valid_runs(row_runs, "row_runs"), _valid_runs(column_runs, "column_runs")
        self.shape = valid_shape(len(self.column_runs), len(self.row_runs), _LONGEST_SIDE)
        self.region_of = []
        self._finish(givens, name, answer, source)

    def state_rules(self, stating: Stating) -> None:
        for (name, line), lengths in zip(stating.lines().items(), self.row_runs + self.column_runs):
            if lengths is not None:
                stating.clue(name, {"runs": self.named(line), "lengths": list(lengths)})

    def without(self, clues: Collection[str]) -> Self:
        names = Stating({}, self.shape).lines()
        runs = [None if name in clues else lengths for name, lengths in zip(names, self.row_runs + self.column_runs)]
        rest = super().without([clue for clue in clues if clue not in names])
        return rest._changed(row_runs=runs[: self.height], column_runs=runs[self.height :])

    def blank_scene(self) -> Scene:
        left, top = (
            [["?"] if it is None else list(map(str, it or [0])) for it in lines]
            for lines in (self.row_runs, self.column_runs)
        )
        return Scene(self.width, [Square()] * self.cells, left=left, top=top)

    def _turned(self, symmetry: str, shape: tuple[int, int], name_of: Mapping[str, str]) -> Self:
        transpose, flip_rows, flip_columns = SYMMETRIES[symmetry]
        rows, columns = (self.column_runs, self.row_runs) if transpose else (self.row_runs, self.column_runs)
        down, across = -1 if flip_rows else 1, -1 if flip_columns else 1
        return type(self)(
            [runs and runs[::across] for runs in rows[::down]],
            [runs and runs[::down] for runs in columns[::across]],
            self._turned_answer(" ".join(self.given_literals), symmetry, name_of),
        )

    @classmethod
    def from_lines(cls, lines: list[list[str]], width: int, height: int) -> Self:
        """The columns come first."""
        if len(lines) != width + height:
            raise InvalidPuzzle(f"the problem has {counted(len(lines), 'line')}, but its header says {width + height}")
        return cls(list(map(" ".join, lines[width:])), list(map(" ".join, lines[:width])))

    @classmethod
    def from_address(cls, address: Address) -> Self:
        """Each column and then each row has room for all the runs that could fit, the last run first."""
        rooms = [(address.height + 1) // 2] * address.width + [(address.width + 1) // 2] * address.height
        words = iter(address.numbers(sum(rooms)))
        runs = [" ".join(reversed([word for _, word in zip(range(room), words) if word != EMPTY])) for room in rooms]
        return cls(runs[address.width :], runs[: address.width])

    def to_address(self) -> str:
        words = []
        for lines, length in ((self.column_runs, self.height), (self.row_runs, self.width)):
            for runs in lines:
                if runs is None or 2 * len(runs) > length + 1:
                    raise ConvertError("a link can't hold a line without a clue, or with more runs than fit")
                words += [*map(str, reversed(runs)), *[EMPTY] * ((length + 1) // 2 - len(runs))]
        return addresses.numbers(words)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls([[1], [1]], [[1], [1]]), impossible=cls([[2], [1]], [[1], [1]]))


PUZZLE = Nonogram
