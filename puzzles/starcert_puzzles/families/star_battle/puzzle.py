"""Multiverse Star Battle: k stars in every row, column and region of every board, no two touching."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self

from starcert_puzzles.bits import members_of
from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.grid import Cell, cell_name, images, moved, pieces, rows_of
from starcert_puzzles.puzzle import OPEN, Controls
from starcert_puzzles.source import Caution, Source
from starcert_puzzles.two_symbol_grid import TwoSymbolGrid
from starcert_puzzles.words import counted, in_words

from .fast_rules import fast
from .labels import WholeBoards, boards_from
from .rules import MAX_BOARDS, VOID, broken_rules, regionless, regions, relabelled, validate

if TYPE_CHECKING:
    from starcert_puzzles.drawing.scene import Scene

LARGEST_USUAL_SIDE = 8  # beyond it, one star and two are both common
_LARGEST_IN_COLUMNS = 10  # the side; beyond it the search costs far more than the wire
_KIND = attrgetter("size", "stars", "givens")
_BOARDS = attrgetter("boards")
_BOARD_NAMES = [f"board {number}" for number in range(1, MAX_BOARDS + 1)]
_valid_size = fast.valid_size
_fill = fast.fill


class StarBattle(TwoSymbolGrid):
    """One or more boards over the same grid.

    A board is a row-major string of labels, a list of rows, a flat list of labels, or an array.
    `boards` is one board or a list of them. `*`, or the value given as `void`, marks a void.
    `stars` may be left out on a side up to 8, and is then 1.
    """

    __slots__ = ("boards", "stars", "size")
    family = "star_battle"
    symbols = ".x"
    symbol_names = ("dot", "star")
    how_to_change = "`with_boards`, `with_stars` and `with_givens` give a changed copy"
    boards: tuple[str, ...]
    stars: int
    size: int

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
        count = 1 if stars is None else stars
        # Generators make millions of these from valid row-major strings, so those are tried first.
        kind = type(boards)
        texts = tuple(boards) if kind is list or kind is WholeBoards or kind is tuple else (boards,)
        size = _valid_size(texts, count, "")
        could_be_rows = len(texts) == size * size > 1  # N rows of N labels may pass for N small boards
        if not size or could_be_rows or void is not VOID:
            texts = boards_from(boards, void)
            count = _plain_integer(count)
            size = _valid_size(texts, count, "") or validate(texts, count, "")
        if stars is None and size > LARGEST_USUAL_SIDE:
            raise InvalidPuzzle(f"nothing says how many stars this {size}x{size} puzzle has; give stars", "stars")
        _fill(self, texts, count, size, "", name, None, source)
        if answer is not None:
            self.answer = self.parse_assignment(answer, "answer")
        if givens is not None and len(givens):
            self._set(givens=self.with_givens(givens).givens)

    def _state(self) -> tuple[Any, ...]:
        return self.boards, self.stars, self.size, self.givens, self.name, self.answer, self.source

    # Several times quicker than what pickle and copy do for slots by themselves.
    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._state()

    def __copy__(self) -> StarBattle:
        return _restore(*self._state())

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        boards = WholeBoards(rules.boards[:])  # a message's list slices faster than it iterates
        return cls(boards, rules.stars, rules.givens)

    @classmethod
    def from_message(cls, message: Any) -> Self:
        return cls(message.boards[:], message.stars, message.givens)

    @classmethod
    def to_columns(cls, puzzles: Sequence[Self]) -> dict[str, Any] | None:
        (size, stars, givens), *other_kinds = set(map(_KIND, puzzles))
        boards = list(map(_BOARDS, puzzles))
        if other_kinds or givens or size > _LARGEST_IN_COLUMNS or len(set(map(len, boards))) > 1:
            return None
        return {"size": size, "stars": stars, "boards_each": len(boards[0]), "boards": "".join(chain(*boards))}

    @classmethod
    def from_columns(cls, message: Any, most: int) -> list[Any]:
        text, size, stars, each = message.boards, message.size, message.stars, message.boards_each
        cells = size * size
        if not 0 < each <= MAX_BOARDS or not cells or len(text) % (cells * each):
            raise InvalidPuzzle("the boards don't divide into puzzles of that shape", "boards")
        boards = [text[at : at + cells] for at in range(0, min(len(text), most * each * cells), cells)]
        grouped = list(zip(*(boards[number::each] for number in range(each))))
        for its_boards in grouped:
            if not _valid_size(its_boards, stars, ""):
                validate(its_boards, stars, "")
        return [_restore(its_boards, stars, size, "", "", None, None) for its_boards in grouped]

    def to_record(self) -> dict[str, Any]:
        record = self.to_json()
        if len(self.boards) == self.cells > 1:  # they would pass for the rows of one larger board
            record["boards"] = [" ".join(rows_of(board, self.size)) for board in self.boards]
        elif self.cells == 1 and len(self.boards) > 3:  # or for its cells
            record["boards"] = [[[board]] for board in self.boards]
        return record

    def to_message(self) -> dict[str, Any] | None:
        return self.to_record() if self.cells > 1 else self.to_json()

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls("AABB AABB CCDD CCDD"), impossible=cls("ABBB CBBB CDDD CDDD"))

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
    def packed_size(self) -> int:
        return (self.size * self.size + 7) // 8  # asked for each result, so it spares two calls

    @property
    def has_parts(self) -> bool:
        return len(self.boards) > 1

    @property
    def has_regions(self) -> bool:
        """Whether some board is not regionless."""
        return any(map(regions, self.boards))

    @property
    def voids(self) -> list[Cell]:
        """The cells that are in no region and hold no star."""
        return self._frozen([cell for cell, label in enumerate(self.boards[0]) if label == VOID])

    def with_boards(self, boards: Iterable[str]) -> Self:
        """A copy with other row-major boards of the same size."""
        other = self._with(boards=tuple(boards))
        if _valid_size(other.boards, self.stars, "") != self.size:
            size = validate(other.boards, self.stars, "")
            raise InvalidPuzzle(f"the new boards are {size}x{size}, not {self.size}x{self.size}", "boards")
        return other

    def with_stars(self, stars: int) -> Self:
        """A copy with another star count."""
        validate(self.boards, stars, "")
        return self._with(stars=stars)

    def to_json(self) -> dict[str, Any]:
        return {"family": self.family, "boards": list(self.boards), "stars": self.stars, "givens": self.givens}

    def grids(self) -> list[str]:
        return list(self.boards)

    def captions_for_print(self) -> list[str]:
        sharing = f"These {len(self.boards)} boards share one solution."
        return [f"{counted(self.stars, 'star')} in each row, column and region.", *[sharing] * (len(self.boards) > 1)]

    def describe(self) -> str:
        facts = [f"{self.size}x{self.size}", counted(self.stars, "star")]
        facts.append(counted(len(self.boards), "board") if self.has_regions else "regionless")
        if self.givens:
            facts.append(counted(len(self.given_cells), "given"))
        return ", ".join(facts)

    def broken_rules(self, solution: str) -> list[str]:
        return broken_rules(self.boards, self.stars, self.givens, list(members_of(self.to_bits(solution))))

    def are_solutions(self, packed: bytes) -> bool:
        return fast.are_solutions(self.boards, self.stars, self.givens, packed)

    def part_names(self) -> list[str]:
        return _BOARD_NAMES[: len(self.boards)]

    def remainders(self) -> list[Any]:
        boards = self.boards
        others = [boards[:at] + boards[at + 1 :] or (regionless(board),) for at, board in enumerate(boards)]
        return [
            _restore(rest, self.stars, self.size, self.givens, self.name, self.answer, self.source) for rest in others
        ]

    def cautions(self) -> list[Caution]:
        if not fast.has_split_region(self.boards):
            return []
        found = []
        for number, board in enumerate(self.boards, 1):
            for label, cells in regions(board).items():
                names = [self._name_piece(piece) for piece in pieces(cells, self.size)]
                if len(names) > 1:
                    message = f"region {label} of board {number} is in {len(names)} pieces: {in_words(names)}"
                    found.append(Caution("split-region", message))
        return found

    def _name_piece(self, piece: list[Cell]) -> str:
        first = cell_name(piece[0], self.size)
        return first if len(piece) == 1 else f"{len(piece)} cells from {first}"

    def differences_from_manifest(self, listed_stars: int) -> list[Caution]:
        if self.stars == listed_stars:
            return []
        message = f"it has {counted(self.stars, 'star')}, but the manifest says {listed_stars}"
        return [Caution("stars-mismatch", message)]

    def advice_on_spare_parts(self) -> str:
        # In text, a blank line makes boards of what may have been meant as puzzles.
        if self.source and self.source.file.lower().endswith((".txt", ".txt.gz")):
            return "If these are separate puzzles, put --- between them"
        return ""

    def scenes(self, marks: str = "", highlights: Mapping[int, str] | None = None) -> list[Scene]:
        from .scene import scenes

        return scenes(self, marks, highlights or {})

    def solution_scenes(self, solution: str, highlights: Mapping[int, str] | None = None) -> list[Scene]:
        return self.scenes(solution.replace(".", OPEN), highlights)  # easier to read without its dots

    def _turned_rules(self, symmetry: str) -> dict[str, object]:
        image = images(symmetry, self.size, self.size)
        return {"boards": tuple(moved(board, image) for board in self.boards)}

    def _digest_lines(self) -> list[str]:
        return [str(self.stars), self.givens, *map(relabelled, self.boards)]

    def _canonical_form(self) -> bytes:
        shape = b"star_battle %d %d " % (self.size, self.stars)
        return shape + fast.canonical_form(self.boards, self.givens)


def _plain_integer(value: Any) -> Any:
    """numpy's integers become Python's. Anything else is left for validation to refuse."""
    is_integer = hasattr(value, "__index__") and not isinstance(value, bool)
    return operator.index(value) if is_integer else value


def _restore(*state: Any) -> StarBattle:
    puzzle = StarBattle.__new__(StarBattle)
    _fill(puzzle, *state)
    return puzzle
