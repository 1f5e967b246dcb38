"""What the genres have in common: a grid of clues, and givens"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any

from .grids import cell_names, neighbouring_cells
from .lowering import Lowering
from .refusal import need
from .rules import Count, Graph, Rules
from .values import a_list, word_by_word

EMPTY = "."
NUMBER = "0|[1-9][0-9]{0,3}"
DIRECTIONS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}


@cache
def geometry(width: int, height: int) -> tuple[list[str], list[tuple[int, int]], list[list[int]]]:
    """The cells' names, the pairs of neighbours, and each cell's neighbours in reading order."""
    names, pairs = cell_names(width, height, 64), neighbouring_cells(width, height)
    beside: list[list[int]] = [[] for _ in names]
    for first, second in pairs:
        beside[first].append(second)
        beside[second].append(first)
    return names, pairs, beside


class Board:
    """Rows of words with single spaces between. Cells count from 0, row by row."""

    def __init__(self, rows: Any, pattern: str) -> None:
        words = [row.split(" ") for row in a_list(rows)]
        self.width, self.height = len(words[0]), len(words)
        self.names, self.pairs, self.beside = geometry(self.width, self.height)
        self.at = [word for row in words for word in row]
        need(all(len(row) == self.width for row in words), "the grid's rows differ in length")
        need(all(re.fullmatch(pattern, word) for word in set(self.at) - {EMPTY}), "the grid holds what is no clue")
        self.cells = range(len(self.at))
        self.clues = [(cell, word) for cell, word in enumerate(self.at) if word != EMPTY]
        self.empty = [cell for cell, word in enumerate(self.at) if word == EMPTY]
        self.rows = [self.cells[start : start + self.width] for start in self.cells[:: self.width]]
        self.columns = [self.cells[start :: self.width] for start in range(self.width)]

    def ray(self, cell: int, direction: str) -> range:
        """The cells from beside this one to the edge."""
        row, column = divmod(cell, self.width)
        line, at = (self.columns[column], row) if direction in "ns" else (self.rows[row], column)
        return line[at + 1 :] if direction in "se" else line[:at][::-1]

    def corridors(self, lines: list[range]) -> list[list[int]]:
        """The longest straight stretches of empty cells in these lines."""
        stretches = (groupby(line, lambda cell: self.at[cell] == EMPTY) for line in lines)
        return [list(cells) for line in stretches for is_empty, cells in line if is_empty]

    def blocks(self) -> list[tuple[int, int, int, int]]:
        """Each square of two by two cells."""
        below = self.width
        return [(cell, cell + 1, cell + below, cell + below + 1) for row in self.rows[:-1] for cell in row[:-1]]

    def regions(self) -> list[list[int]]:
        """The cells that have the same word, in the order of their first cells."""
        cells_of: dict[str, list[int]] = {}
        for cell, word in enumerate(self.at):
            cells_of.setdefault(word, []).append(cell)
        return list(cells_of.values())


class GenreLowering(Lowering):
    """`words` say how a solution writes each shown variable. Each given is such a word, or its opposite."""

    def __init__(self, words: list[str], givens: Any) -> None:
        super().__init__(len(words))
        self.version = 3
        self.words = words
        number = {word: variable for variable, word in enumerate(words, 1)} if a_list(givens) else {}
        for given in givens:
            word = given.replace("!", "", 1)
            need(given in (word, word.replace("=", "!=") if "=" in word else f"!{word}"), "a given is malformed")
            self.clause([number[word] if given == word else -number[word]])

    def add_clauses(self, clauses: Iterable[list[int]]) -> None:
        self.clauses += clauses

    def one_of(self, literals: list[int], or_none: bool = False) -> None:
        """Of different variables."""
        self.grow(len(literals))
        self.counts.append(Count(literals, 1, not or_none))

    def one_piece(self, literal_at: dict[int, int], pairs: Iterable[tuple[int, int]]) -> None:
        """The cells whose literals are true hang together. A helper for each pair of them says that both are."""
        node = {cell: at for at, cell in enumerate(literal_at, 1)}
        inner = [(first, second) for first, second in pairs if first in node and second in node]
        both = self.new_variables(len(inner))
        self.grow(7 * len(inner))
        for helper, (first, second) in zip(both, inner):
            one, other = literal_at[first], literal_at[second]
            self.clauses += ([-helper, one], [-helper, other], [helper, -one, -other])
        edges = [(node[first], node[second], helper) for helper, (first, second) in zip(both, inner)]
        self.graphs.append(Graph(list(literal_at.values()), edges))

    def apart_in_one_piece(self, board: Board) -> None:
        """With a variable for each cell: no two shaded ones are neighbours, and the others hang together."""
        self.add_clauses([-first - 1, -second - 1] for first, second in board.pairs)
        self.one_piece({cell: -cell - 1 for cell in board.cells}, board.pairs)

    def sea(self, board: Board) -> None:
        """With a variable for each cell: the shaded ones hang together, and fill no block."""
        self.add_clauses([-cell - 1 for cell in block] for block in board.blocks())
        self.one_piece({cell: cell + 1 for cell in board.cells}, board.pairs)

    def finished(self) -> Rules:
        return self.rules(word_by_word(self.words))
