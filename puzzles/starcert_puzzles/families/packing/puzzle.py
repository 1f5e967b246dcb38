"""Packing: every piece is used, and together they fill the open cells exactly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, Self

from starcert_puzzles.bits import members_of
from starcert_puzzles.drawing.scene import Scene, Square
from starcert_puzzles.errors import InvalidArgument, InvalidPuzzle
from starcert_puzzles.frozen import thawed
from starcert_puzzles.general.grid_puzzle import StatedGrid, listed, valid_shape
from starcert_puzzles.general.statement import BOOL, Constraint, Statement
from starcert_puzzles.grid import SYMMETRIES, Cell, column_name, images, moved, rows_of, sides
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import Assignment, Controls
from starcert_puzzles.source import Source
from starcert_puzzles.stopping import poll
from starcert_puzzles.words import counted, in_full, in_words, shown

from .shapes import Shape, as_rows, orientations, shape_of

OPEN, BOOKED = ".", "#"
LARGEST_PIECE = 40  # cells
MOST_PLACED_CELLS = 1_000_000  # over all the ways to place each kind of piece, roughly


def _rows(value: Any, symbols: str, field: str) -> list[str]:
    rows = listed(value, field)
    if not rows or not all(isinstance(row, str) and row and not row.strip(symbols) for row in rows):
        raise InvalidPuzzle(f"a {field} is rows of {' and '.join(symbols)}, not {shown(value)}", field)
    return rows


def _piece(given: Any, number: int) -> tuple[Shape, int]:
    """Its shape, and how many there are."""
    piece = given if isinstance(given, Mapping) else {"shape": given}
    try:
        if unknown := piece.keys() - {"shape", "count", "name", "id", "color", "colour"}:
            raise InvalidPuzzle(f"it has no key {shown(unknown.pop())}")
        rows, count = _rows(piece.get("shape"), "x.", "shape"), piece.get("count", 1)
        places = [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == "x"]
        if not 1 <= len(places) <= LARGEST_PIECE or max(len(rows), *map(len, rows)) > MAX_SIDE:
            raise InvalidPuzzle(f"a piece has 1 to {LARGEST_PIECE} cells, and sides of at most {MAX_SIDE}")
        if type(count) is not int or not 1 <= count <= MAX_SIDE**2:
            raise InvalidPuzzle(f"its count must be from 1 to {MAX_SIDE**2:,}, not {shown(count)}")
    except InvalidPuzzle as error:
        raise InvalidPuzzle(f"piece {number}: {error}", "pieces") from None
    return shape_of(places), count


class Packing(StatedGrid):
    """`page` is rows of . (open) and # (booked). A piece is rows of x and ., or a mapping of `shape` and `count`.

    `turn` allows quarter turns, and `flip` a mirror. Pieces that those moves make alike are interchangeable, so a
    solution is a division of the open cells. It lists each piece's cells, like A1+B1 A2+B2.
    """

    family = "packing"
    how_to_change = "make a new `Packing` from `list(puzzle.page)` and `list(puzzle.pieces)`"

    def __init__(
        self,
        page: Iterable[str] | str,
        pieces: Iterable[Any],
        turn: bool = True,
        flip: bool = True,
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
    ) -> None:
        self.page = _rows(page, OPEN + BOOKED, "page")
        self.shape = valid_shape(len(self.page[0]), len(self.page), MAX_SIDE)
        if any(len(row) != self.width for row in self.page):
            raise InvalidPuzzle("the rows of the page differ in length", "page")
        for field, switch in (("turn", turn), ("flip", flip)):
            if type(switch) is not bool:
                raise InvalidPuzzle(f"{field} must be true or false, not {shown(switch)}", field)
        self.turn, self.flip = turn, flip
        kinds = Counter[Shape]()
        for number, piece in enumerate(listed(pieces, "pieces"), 1):
            shape, count = _piece(piece, number)
            kinds[orientations(shape, turn, flip)[0]] += count
        self.kinds = dict(sorted(kinds.items()))  # how many there are of each
        if not kinds or max(kinds.values()) > MAX_SIDE**2:
            raise InvalidPuzzle(f"a packing has pieces, and at most {MAX_SIDE**2:,} alike", "pieces")
        if sum(len(kind) * len(orientations(kind, turn, flip)) for kind in kinds) * self.cells > MOST_PLACED_CELLS:
            raise InvalidPuzzle("there are too many ways to place its pieces", "pieces")
        super().__init__(name, answer, source)

    @property
    def pieces(self) -> list[dict[str, Any]]:
        """Each kind once, with its `shape` and its `count`."""
        return self._frozen([{"shape": as_rows(kind), "count": count} for kind, count in self.kinds.items()])

    @property
    def open_cells(self) -> list[Cell]:
        """In reading order."""
        return [cell for cell, symbol in enumerate("".join(self.page)) if symbol == OPEN]

    def to_json(self) -> dict[str, Any]:
        return {
            "family": self.family,
            "page": list(self.page),
            "pieces": thawed(self.pieces),
            "turn": self.turn,
            "flip": self.flip,
        }

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        return cls(rules.page, rules.pieces, rules.turn, rules.flip)

    @classmethod
    def from_message(cls, message: Any) -> Self:
        pieces = [{"shape": list(it.shape), "count": it.count if it.HasField("count") else 1} for it in message.pieces]
        turn, flip = (getattr(message, key) or not message.HasField(key) for key in ("turn", "flip"))
        return cls(message.page, pieces, turn, flip)

    def to_message(self) -> dict[str, Any] | None:
        return self.to_record()

    @classmethod
    def controls(cls) -> Controls:
        dominoes = [{"shape": "xx", "count": 2}]
        return Controls(ambiguous=cls(".. ..", dominoes), impossible=cls("... #.#", dominoes))

    def captions_for_print(self) -> list[str]:
        turning, flipping = ("may" if is_allowed else "may not" for is_allowed in (self.turn, self.flip))
        return [f"Pieces {turning} be turned, and {flipping} be flipped."]

    def describe(self) -> str:
        moves = in_words(word for word, allowed in (("turned", self.turn), ("flipped", self.flip)) if allowed)
        pieces = counted(sum(self.kinds.values()), "piece")
        freedom = f"which may be {moves}" if moves else "as they lie"
        return f"a packing of {counted(len(self.open_cells), 'cell')}, {pieces}, {freedom}"

    def grids(self) -> list[str]:
        return ["".join(self.page)]

    # The answer: a variable for each way to place a piece

    @cached_property
    def placements(self) -> dict[tuple[Cell, ...], Shape]:
        """The cells of each, sorted, with the kind of piece."""
        width, is_open = self.width, set(self.open_cells)
        found = {}
        for kind in self.kinds:
            for shape in orientations(kind, self.turn, self.flip):
                poll()
                offsets = [row * width + column for row, column in shape]
                for top in range(self.height - shape[-1][0]):
                    for left in range(width - max(column for _, column in shape)):
                        cells = tuple(top * width + left + offset for offset in offsets)
                        if is_open.issuperset(cells):
                            found[cells] = kind
        return self._frozen(dict(sorted(found.items())))

    def shown_variables(self) -> dict[str, str]:
        return {"+".join(self.names[cell] for cell in cells): BOOL for cells in self.placements}

    def state(self) -> Statement:
        variables = self.shown_variables()
        covering: dict[Cell, list[str]] = {cell: [] for cell in self.open_cells}
        of_kind: dict[Shape, list[str]] = {kind: [] for kind in self.kinds}
        for variable, (cells, kind) in zip(variables, self.placements.items()):
            of_kind[kind].append(variable)
            for cell in cells:
                covering[cell].append(variable)
        rules: list[Constraint] = [{"count": ways, "min": 1, "max": 1} for ways in covering.values()]
        rules += [{"count": of_kind[kind], "min": count, "max": count} for kind, count in self.kinds.items()]
        names = [f"the need to cover {self.names[cell]} once" for cell in covering]
        names += [f"the need to use {'/'.join(as_rows(kind))} {counted(n, 'time')}" for kind, n in self.kinds.items()]
        return Statement(variables, list(variables), rules, {}, names)

    def variable_named(self, name: str) -> int:
        """A lone cell that is no placement stands for itself, as a negative number, so that a drawing can mark it."""
        if name in self.names and name not in self.numbering.number_of:
            return ~self.names.index(name)
        return super().variable_named(name)

    def part_names(self) -> list[str]:
        return []

    def without(self, clues: Collection[str]) -> Self:
        return self

    def parse_assignment(self, value: Any, field: str, partial: bool = False) -> str:
        """From each piece's cells, or from rows with a label for each piece. A wrong piece stays in an answer."""
        words = listed(value, field)
        if len(words) == self.height and all(isinstance(row, str) and len(row) == self.width for row in words):
            labels = "".join(words)
            if "+" not in labels and not labels[-1].isdigit():
                words = [[n for n, own in zip(self.names, labels) if own == it] for it in set(labels) - {OPEN, BOOKED}]
        pieces = []
        for word in words:
            names = word.removeprefix("!").split("+") if isinstance(word, str) else listed(word, field)
            is_ruled_out = partial and isinstance(word, str) and word.startswith("!")
            pieces.append((sorted(self.cells_named(names, field)), "!" * is_ruled_out))
        tidy = [sign + "+".join(self.names[cell] for cell in cells) for cells, sign in sorted(pieces)]
        return super().parse_assignment(tidy, field, partial) if partial else " ".join(tidy)

    def to_bits(self, text: str) -> int:
        """An answer with something that is no piece has no variable true."""
        words = text.split()
        return (
            super().to_bits(text)
            if self.numbering.number_of.keys() >= set(words) and len(set(words)) == len(words)
            else 0
        )

    def broken_rules(self, solution: str) -> list[str]:
        strays = [f"no piece can lie on {word}" for word in solution.split() if word not in self.numbering.number_of]
        return strays or [rule.replace("it breaks", "it fails") for rule in super().broken_rules(solution)]

    def say_values(self, values: Assignment) -> str:
        placed, ruled_out = (self.variable_names(members_of(bits)) for bits in values)
        said = [f"a piece lies on {name}" for name in placed]
        return in_full(said + [f"no piece lies on {in_full(ruled_out, 'or')}"] * bool(ruled_out))

    def say_step(self, reason: str, values: Assignment) -> str:
        ruled_out = self.variable_names(members_of(values.false))
        if len(ruled_out) > 1 and not values.true and all(name in reason for name in ruled_out):
            return f"{reason[0].upper()}{reason[1:]}, so no piece lies in any of those ways."
        return super().say_step(reason, values)

    def scenes(self, marks: str = "", highlights: Mapping[int, str] | None = None) -> list[Scene]:
        placements = list(self.placements)
        placed = [placements[variable] for variable in members_of(self.values_in(marks).true)]
        cells_of = {**dict(enumerate(placements)), **{~cell: (cell,) for cell in range(self.cells)}}
        lit = {cell: style for variable, style in (highlights or {}).items() for cell in cells_of[variable]}
        kinds = [list(self.kinds).index(self.placements[cells]) for cells in placed]
        page = _scene(self.width, "".join(self.page), dict(zip(placed, kinds)), lit)
        is_full = sum(map(len, placed)) == len(self.open_cells)
        return [page] if is_full else [page, self._pieces_scene()]

    def solution_scenes(self, solution: str, highlights: Mapping[int, str] | None = None) -> list[Scene]:
        return self.scenes(self.to_text(self.to_bits(solution)) if solution else "", highlights)

    def _pieces_scene(self) -> Scene:
        """One of each kind, in rows."""
        width = max(12, *(len(as_rows(kind)[0]) for kind in self.kinds))
        placed = []
        top = left = bottom = 0
        for kind in self.kinds:
            rows = as_rows(kind)
            if left + len(rows[0]) > width:
                top, left = bottom + 1, 0
            placed.append(tuple((top + row) * width + left + column for row, column in kind))
            left, bottom = left + len(rows[0]) + 1, max(bottom, top + len(rows))
        scene = _scene(width, OPEN * width * bottom, {cells: kind for kind, cells in enumerate(placed)}, {})
        for cells, count in zip(placed, self.kinds.values()):
            scene.squares[cells[0]] = scene.squares[cells[0]]._replace(glyph=str(count))
        scene.title = "pieces, with their counts"
        scene.is_loose = True
        return scene

    def transformed(self, symmetry: str) -> Self:
        """Without turns, a mirror from left to right means another move once the page is on its side."""
        if symmetry in SYMMETRIES and SYMMETRIES[symmetry].transpose and self.flip and not self.turn:
            raise InvalidArgument("pieces that may be flipped but not turned can't be put on their side", "symmetry")
        return super().transformed(symmetry)

    @property
    def _usable_symmetries(self) -> list[str]:
        return [name for name, steps in SYMMETRIES.items() if self.turn or not self.flip or not steps.transpose]

    def _turned(self, symmetry: str, shape: tuple[int, int], name_of: Mapping[str, str]) -> Self:
        def turned(rows: list[str]) -> list[str]:
            width, height = len(rows[0]), len(rows)
            new_width = height if SYMMETRIES[symmetry].transpose else width
            return rows_of(moved("".join(rows), images(symmetry, width, height)), new_width)

        pieces = [piece | {"shape": turned(piece["shape"])} for piece in self.pieces]
        return type(self)(turned(self.page), pieces, self.turn, self.flip)


def _scene(width: int, page: str, placed: Mapping[tuple[Cell, ...], int], lit: Mapping[Cell, str]) -> Scene:
    """Each piece has the letter of its kind."""
    kinds = list(placed.values())
    piece_at = {cell: number for number, cells in enumerate(placed) for cell in cells}
    squares = []
    for cell, symbol in enumerate(page):
        piece = piece_at.get(cell)
        caption = "" if piece is None else column_name(kinds[piece]).lower()
        squares.append(
            Square("", False, lit.get(cell, ""), piece, caption, blocked=symbol == BOOKED, shaded=piece is not None)
        )
    pairs = [(a, b) for a, beside in enumerate(sides(width, len(page) // width)) for b in beside if a < b]
    return Scene(width, squares, borders={(a, b) for a, b in pairs if piece_at.get(a) != piece_at.get(b)})
