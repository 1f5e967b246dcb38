"""What the pencil genres have in common: a grid of clues, maybe regions, and givens. A genre adds its rules."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

from ..bits import members_of
from ..drawing.marks import marked
from ..drawing.scene import Scene, Square
from ..errors import InvalidPuzzle
from ..frozen import thawed
from ..grid import Cell, cell_name, images, sides
from ..puzzle import Assignment
from ..source import Source
from ..words import counted, in_full, shown
from .addresses import Address
from .grid_puzzle import CELL_NAME, StatedGrid, cell_numbers, listed
from .statement import BOOL, Constraint, Domain, Statement
from .stating import Stating
from .word_grids import EMPTY, labelled_pieces, turned_direction, words_in_rows

NUMBER = "0|[1-9][0-9]{0,3}"
SHADING = ("is shaded", "is unshaded")
LOOP = ("is part of the loop", "is no part of the loop")


class Genre(StatedGrid):
    """`grid` is rows of words with spaces between, with . for an empty cell. `givens` are literals of the solution.

    Its answer variables are named for where they are: A1 is a cell, A1-B1 a step from one cell to another, and A1|B1
    the side between two. A1|n is a side on the grid's northern edge.
    """

    title: ClassVar[str]
    link_names: ClassVar[Sequence[str]] = ()
    keys: ClassVar[Sequence[str]] = ("grid",)  # of its record, but for `givens`
    clue_pattern: ClassVar[str] = ""  # what a cell may hold
    spellings: ClassVar[Mapping[str, str]] = {}  # other words for those
    says: ClassVar[tuple[str, str]] = SHADING  # of a variable that is true, and of one that is false
    harmless_flags: ClassVar[Sequence[str]] = ()  # that a link may have before its size
    files: ClassVar[Sequence[tuple[Any, ...]]] = ()  # its own file formats, each as the arguments of a `FileFormat`
    how_to_change = "`with_word`, `with_givens` and `without` give a changed copy"

    def __init__(
        self,
        grid: Any = None,
        regions: Any = None,
        givens: Any = (),
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
    ) -> None:
        for key, value in (("grid", grid), ("regions", regions)):
            if value is not None and key not in self.keys:
                raise InvalidPuzzle(f"{self.title} has no {key}", key)
        self.region_of: list[int] = []
        if "regions" in self.keys:
            self.shape, labels = words_in_rows(regions, "regions")
            self.region_of = labelled_pieces(labels, *self.shape)
            if EMPTY in labels:
                raise InvalidPuzzle(f"{cell_name(labels.index(EMPTY), self.width)} is in no region", "regions")
            first_region = dict(zip(labels[::-1], self.region_of[::-1]))
            if split := next((it for it, region in zip(labels, self.region_of) if first_region[it] != region), None):
                raise InvalidPuzzle(f"the region {shown(split)} is in pieces; give each a label of its own", "regions")
        if "grid" in self.keys:
            shape, self.words = words_in_rows(grid, "grid", self.spellings)
            self.shape = getattr(self, "shape", shape)
            if shape != self.shape:
                raise InvalidPuzzle("the regions don't have the grid's size", "regions")
            for word in set(self.words) - {EMPTY}:
                if not re.fullmatch(self.clue_pattern, word):
                    place = cell_name(self.words.index(word), shape[0])
                    raise InvalidPuzzle(f"{shown(word)} at {place} is no clue of {self.title}", "grid")
        self._finish(givens, name, answer, source)

    def _finish(self, givens: Any, name: str, answer: Any, source: Source | None) -> None:
        self.words = getattr(self, "words", None) or [EMPTY] * self.cells
        self.given_literals = self._valid_givens(givens)
        self._check()
        StatedGrid.__init__(self, name, answer, source)

    def _valid_givens(self, givens: Any) -> list[str]:
        literals = list(map(str, listed(givens, "givens")))
        return self.numbering.literals(self.numbering.parse(literals, "givens")) if literals else []

    def _check(self) -> None:
        """Raises InvalidPuzzle for a fault that no single word shows."""

    def _rows(self, words: Sequence[Any]) -> list[str]:
        return [" ".join(map(str, words[start : start + self.width])) for start in range(0, self.cells, self.width)]

    def to_json(self) -> dict[str, Any]:
        grids: dict[str, Sequence[Any]] = {"grid": self.words, "regions": self.region_of}
        parts = {key: self._rows(grids[key]) if key in grids else thawed(getattr(self, key)) for key in self.keys}
        return {"family": self.family, **parts, "givens": list(self.given_literals)}

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        return cls(**{key: getattr(rules, key) for key in (*cls.keys, "givens")})

    def _changed(self, **parts: Any) -> Self:
        record = {key: value for key, value in self.to_json().items() if key != "family"} | parts
        other = type(self)(**record, name=self.name, source=self.source)
        other.answer = self.answer
        return other

    def with_word(self, cell: Cell, word: str) -> Self:
        """A copy with another word in one cell."""
        return self._changed(grid=self._rows([*self.words[:cell], word, *self.words[cell + 1 :]]))

    def describe(self) -> str:
        facts = [f"{self.width}x{self.height} {self.title}"]
        numbers = {
            "region": max(self.region_of, default=0),
            "clue": len(self.clue_cells),
            "given": len(self.given_literals),
        }
        return ", ".join(facts + [counted(number, noun) for noun, number in numbers.items() if number])

    # The grid

    @property
    def clue_cells(self) -> dict[Cell, str]:
        """Those that are not empty, with their words."""
        return {cell: word for cell, word in enumerate(self.words) if word != EMPTY}

    @property
    def pairs(self) -> list[tuple[Cell, Cell]]:
        """Of neighbours, in reading order."""
        return [(cell, other) for cell, beside in enumerate(sides(*self.shape)) for other in beside if cell < other]

    @property
    def region_cells(self) -> list[list[Cell]]:
        """Each one's cells."""
        found: list[list[Cell]] = [[] for _ in range(max(self.region_of, default=0))]
        for cell, region in enumerate(self.region_of):
            found[region - 1].append(cell)
        return found

    def named(self, cells: Iterable[Cell], prefix: str = "") -> list[str]:
        """Their names, or with the prefix ! their opposites."""
        names = self.names
        return [prefix + names[cell] for cell in cells]

    def step(self, first: Cell, second: Cell, joint: str = "-") -> str:
        """The name of the step between two cells, or with | of the side."""
        return joint.join(self.named(sorted((first, second))))

    # The rules

    def shown_variables(self) -> dict[str, Domain]:
        return dict.fromkeys(self.names, BOOL)

    @abstractmethod
    def state_rules(self, stating: Stating) -> None:
        """Adds the genre's rules and clues."""

    def state(self) -> Statement:
        stating = Stating(self.shown_variables(), self.shape)
        self.state_rules(stating)
        for literal in self.given_literals:
            stating.clue(f"the given {literal}", {"any": [literal]})
        return stating.statement()

    def clue_name(self, cell: Cell) -> str:
        """It ends in the cell's name."""
        return f"the {self.words[cell]} at {self.names[cell]}"

    def struck_out(self, word: str, clue: str) -> str:
        """What is left of a cell's word when this clue of it is struck out."""
        return EMPTY

    def without(self, clues: Collection[str]) -> Self:
        words = list(self.words)
        for clue in clues:
            if not clue.startswith("the given "):
                cell = cell_numbers(*self.shape)[clue.rpartition(" ")[2]]
                words[cell] = self.struck_out(words[cell], clue)
        givens = [literal for literal in self.given_literals if f"the given {literal}" not in clues]
        return self._changed(givens=givens, **({"grid": self._rows(words)} if "grid" in self.keys else {}))

    def clues_for(self, true: Collection[str]) -> Iterator[tuple[Cell, str, list[Constraint]]]:
        """The words that could be put in cells for a solution with these true variables, and what each demands."""
        return iter(())

    def with_givens(self, givens: Any) -> Self:
        return self._changed(givens=givens)

    def giving(self, values: Assignment) -> Self:
        return self.with_givens([*self.given_literals, *self.numbering.literals(values)])

    def variable_named(self, name: str) -> int:
        """A cell that is no variable stands for itself, as a negative number, so that a drawing can mark it."""
        if name not in self.numbering.number_of and name in cell_numbers(*self.shape):
            return ~cell_numbers(*self.shape)[name]
        return super().variable_named(name)

    def variables_of(self, clues: Iterable[str]) -> int:
        return super().variables_of(clue for clue in clues if clue in self.statement.clues)

    @property
    def is_small(self) -> bool:
        return self.answer_variables <= 20

    # Other programs' files

    @classmethod
    def from_address(cls, address: Address) -> Self:
        """From what follows the size in a puzz.link address. Only a genre with `link_names` has it."""
        raise NotImplementedError

    @property
    def address_shape(self) -> tuple[int, int]:
        """The width and the height that an address states."""
        return self.shape

    def to_address(self) -> str:
        """The inverse of `from_address`."""
        raise NotImplementedError

    @classmethod
    def from_lines(cls, lines: list[list[str]], width: int, height: int) -> Self:
        """From the words of puzzlekit's text, below its header: a grid for each of the record's."""
        if len(lines) != height * len(cls.keys) or any(len(line) != width for line in lines):
            raise InvalidPuzzle(f"the problem does not have the {height} rows of {width} cells that its header says")
        parts: dict[str, Any] = {key: lines[at * height : (at + 1) * height] for at, key in enumerate(cls.keys)}
        return cls(**parts)

    def literals_in_grid(self, words: list[str]) -> Iterable[str]:
        """What is true in an answer that has a word for each cell. A word such as ne says where the loop goes."""
        for cell, word in enumerate(words):
            if re.fullmatch("[nswe]{2}", word):
                beside = (Stating({}, self.shape).ray(cell, direction)[:1] for direction in word)
                yield from (self.step(cell, others[0]) if others else word for others in beside)
            elif word not in (EMPTY, "0"):
                yield self.names[cell]

    def parse_assignment(self, value: Any, field: str, partial: bool = False) -> str:
        """From literals, or from a grid: rows of words, or a row-major string of x and dots."""
        is_flat = isinstance(value, str) and len(value) == self.cells > 3 and not value.strip("x.01")
        is_in_rows = isinstance(value, list | tuple) and value and (isinstance(value[0], list) or " " in str(value[0]))
        if is_flat:
            value = list(self.literals_in_grid(list(value)))
        elif is_in_rows or (isinstance(value, str) and "\n" in value.strip()):
            rows = (value.strip().splitlines() if isinstance(value, str) else value)[: self.height]
            shape, words = words_in_rows(rows, field)
            if shape != self.shape:
                raise InvalidPuzzle(f"the {field} is {shape[0]}x{shape[1]}, which is not the grid's size", field)
            value = list(self.literals_in_grid(words))
        return super().parse_assignment(value, field, partial)

    # Words and pictures

    def say_values(self, values: Assignment) -> str:
        if any(domain != BOOL for domain in self.numbering.domains.values()):
            return super().say_values(values)
        groups: dict[str, list[str]] = {}
        for is_false, variables in enumerate(values):
            for name in self.variable_names(members_of(variables)):
                groups.setdefault((LOOP if "-" in name else self.says)[is_false], []).append(self.say_place(name))
        return ", and ".join(f"{_listed(names)} {_agreeing(said, len(names))}" for said, names in groups.items())

    def say_place(self, name: str) -> str:
        """A variable's place in a sentence."""
        cell, is_side, beyond = name.partition("|")
        edge = {"n": "top", "s": "bottom", "w": "left", "e": "right"}.get(beyond)
        return f"the {edge} side of {cell}" if edge else f"the side {name}" if is_side else name

    def blank_scene(self) -> Scene:
        """Its clues and regions."""
        squares = [Square("" if word == EMPTY else word) for word in self.words]
        borders = {(a, b) for a, b in self.pairs if self.region_of[a] != self.region_of[b]} if self.region_of else set()
        return Scene(self.width, squares, borders=borders)

    def _scenes_with(self, values: Assignment, highlights: Mapping[int, str]) -> list[Scene]:
        given = self.numbering.parse(self.given_literals, "givens")
        return [marked(self.blank_scene(), self.numbering, values, given, highlights, self.says == SHADING)]

    # Turns and mirrors

    def turned_word(self, word: str, symmetry: str) -> str:
        """A cell's word when the grid is turned or mirrored."""
        return word

    def _turned(self, symmetry: str, shape: tuple[int, int], name_of: Mapping[str, str]) -> Self:
        order = sorted(range(self.cells), key=images(symmetry, *self.shape).__getitem__)
        words = [self.turned_word(word, symmetry) for word in self.words]
        grids: dict[str, Sequence[Any]] = {"grid": words, "regions": self.region_of}
        starts = range(0, self.cells, shape[0])
        rows = [order[at : at + shape[0]] for at in starts]
        parts: dict[str, Any] = {key: [[grids[key][cell] for cell in row] for row in rows] for key in self.keys}
        return type(self)(**parts, givens=self._turned_answer(" ".join(self.given_literals), symmetry, name_of))

    def _turned_answer(self, answer: str, symmetry: str, name_of: Mapping[str, str]) -> str:
        def turned(place: re.Match[str]) -> str:
            cell, joint, other = name_of[place[1]], place[2] or "", place[3] or ""
            if other in name_of:
                return joint.join(sorted((cell, name_of[other]), key=_reading_order))
            return cell + joint + (other and turned_direction(other, symmetry))

        return re.sub(rf"({CELL_NAME.pattern})(?:([-|])({CELL_NAME.pattern}|[nswe]))?", turned, answer)


def _reading_order(name: str) -> tuple[int, int, str]:
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]), len(letters), letters


def _listed(places: list[str]) -> str:
    """Several sides between cells are called so only once."""
    sides = [place.removeprefix("the side ") for place in places if place.startswith("the side ")]
    if len(sides) < 2:
        return in_full(places)
    return "the sides " + in_full(sides + [place for place in places if not place.startswith("the side ")])


def _agreeing(said: str, subjects: int) -> str:
    if subjects == 1:
        return said
    return re.sub("^has", "have", re.sub("^is", "are", re.sub("^is (?:a |(no ))border", r"is \1borders", said)))
