"""Multiverse Star Battle: k stars in every row, column and region of every board, no two touching."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from operator import index
from typing import TYPE_CHECKING, Any, Self

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.grid import Cell, cell_name, cells_of, counted, images, in_words, moved, pieces
from starcert_puzzles.puzzle import OPEN, Caution, Puzzle, Source

from .fast_rules import chores
from .labels import Boards, boards_from
from .rules import VOID, broken_rules, regions, relabelled, validate

if TYPE_CHECKING:
    from starcert_puzzles.drawing.scene import Panel

LARGEST_USUAL_SIDE = 8  # beyond it, one star and two are both common
_valid_size = chores.valid_size


class StarBattle(Puzzle):
    """One or more boards over the same grid.

    A board is a row-major string of labels, a list of rows, a flat list of labels, or an array.
    `boards` is one board or a list of them. `*`, or the value given as `void`, marks a void.
    `stars` may be left out on a side up to 8, and is then 1.
    """

    __slots__ = ("boards", "stars", "size")
    family = "star_battle"
    symbols = ".x"
    symbol_names = ("dot", "star")

    def __init__(
        self,
        boards: Any,
        stars: int | None = None,
        givens: Any = "",
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
        void: Any = VOID,
    ) -> None:
        kind = type(boards)
        texts = tuple(boards) if kind is list or kind is Boards or kind is tuple else (boards,)
        assumed = stars is None
        stars = 1 if stars is None else stars
        size = _valid_size(texts, stars, "")
        # N strings of N labels are the rows of one board, though they may pass for N small boards.
        if not size or len(texts) == size * size > 1 or void is not VOID:
            texts = boards_from(boards, void)
            stars = index(stars) if hasattr(stars, "__index__") and stars is not True else stars
            size = _valid_size(texts, stars, "") or validate(texts, stars, "")
        if assumed and size > LARGEST_USUAL_SIDE:
            raise InvalidPuzzle(f"nothing says how many stars this {size}x{size} puzzle has; give stars", "stars")
        self.boards: tuple[str, ...] = texts
        self.stars = stars
        self.size = size
        self.name = name
        self.source = source
        self.givens = ""
        self.answer = None if answer is None else self.filling(answer, "answer")
        if givens is not None and len(givens):
            self.givens = self.with_givens(givens).givens

    def _values(self) -> tuple[Any, ...]:
        return self.boards, self.stars, self.size, self.givens, self.name, self.answer, self.source

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._values()

    def __copy__(self) -> StarBattle:
        return _restore(*self._values())

    @property
    def width(self) -> int:
        return self.size

    @property
    def height(self) -> int:
        return self.size

    @property
    def cells(self) -> int:
        return self.size * self.size

    @property
    def has_parts(self) -> bool:
        return len(self.boards) > 1

    @property
    def voids(self) -> list[Cell]:
        return [cell for cell, label in enumerate(self.boards[0]) if label == VOID]

    def with_boards(self, boards: Iterable[str]) -> Self:
        other = copy.copy(self)
        other.boards = tuple(boards)
        if _valid_size(other.boards, self.stars, "") != self.size:
            size = validate(other.boards, self.stars, "")
            raise InvalidPuzzle(f"the new boards are {size}x{size}, not {self.size}x{self.size}", "boards")
        return other

    def with_stars(self, stars: int) -> Self:
        validate(self.boards, stars, "")
        other = copy.copy(self)
        other.stars = stars
        return other

    def to_json(self) -> dict[str, Any]:
        return {"family": self.family, "boards": list(self.boards), "stars": self.stars, "givens": self.givens}

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        return cls(
            Boards(rules.boards[:]), rules.stars, rules.givens
        )  # a message's list slices faster than it iterates

    def describe(self) -> str:
        boards = counted(len(self.boards), "board") if any(map(regions, self.boards)) else "regionless"
        givens = f", {counted(self.cells - self.givens.count(OPEN), 'given')}" if self.givens else ""
        return f"{self.size}x{self.size}, {counted(self.stars, 'star')}, {boards}{givens}"

    def broken_rules(self, solution: str) -> list[str]:
        return broken_rules(self.boards, self.stars, self.givens, list(cells_of(self.to_bits(solution))))

    def are_solutions(self, packed: bytes) -> bool:
        return chores.are_solutions(self.boards, self.stars, self.givens, packed)

    def parts(self) -> list[tuple[str, Self]]:
        boards = self.boards
        return [
            (f"board {at + 1}", self.with_boards(boards[:at] + boards[at + 1 :] or [regionless(boards[0])]))
            for at in range(len(boards))
        ]

    def cautions(self) -> list[Caution]:
        if not chores.has_split_region(self.boards):
            return []
        return [
            Caution(
                "split-region",
                f"region {label} of board {number} is in {len(found)} pieces: "
                + in_words(map(self._name_piece, found)),
            )
            for number, board in enumerate(self.boards, 1)
            for label, cells in regions(board).items()
            if len(found := pieces(cells, self.size)) > 1
        ]

    def _name_piece(self, piece: list[Cell]) -> str:
        first = cell_name(piece[0], self.size)
        return first if len(piece) == 1 else f"{len(piece)} cells from {first}"

    def panels(self, marks: str = "", highlights: Mapping[Cell, str] | None = None) -> list[Panel]:
        from starcert_puzzles.drawing.scene import Panel

        return [
            Panel(
                self.size,
                title=f"board {number}" if len(self.boards) > 1 else "",
                labels=board,
                givens=self.givens,
                marks=marks,
                highlights=dict(highlights or {}),
            )
            for number, board in enumerate(self.boards, 1)
        ]

    def _move(self, symmetry: str) -> None:
        self.boards = tuple(moved(board, images(symmetry, self.size, self.size)) for board in self.boards)

    def _digested(self) -> list[str]:
        return [str(self.stars), self.givens, *map(relabelled, self.boards)]

    def _canonical(self) -> bytes:
        shape = b"star_battle %d %d " % (self.size, self.stars)
        return shape + chores.canonical_form(self.boards, self.givens)


def regionless(board: str) -> str:
    return "".join(label if label == VOID else "A" for label in board)


def _restore(*values: Any) -> StarBattle:
    it = StarBattle.__new__(StarBattle)
    it.boards, it.stars, it.size, it.givens, it.name, it.answer, it.source = values
    return it
