"""Sudokus in an array: each cell has its digit, or 0."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from starcert_checkers.arrays import kernels
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.families.sudoku.puzzle import SYMBOLS, Sudoku, usual_box

from ...solve.arrays import ArrayForm, Bytes

_AS_SYMBOLS = f".{SYMBOLS}".ljust(256, "#").encode()


def _as_bytes(digits: NDArray[Any], stars: int | None) -> Bytes:
    if digits.shape[1] != 1 or stars is not None:
        raise InvalidArgument("Sudokus have the shape (puzzles, N, N), and no stars", "array")
    _puzzle(np.zeros(digits.shape[1:], np.uint8), None)  # refuses a size that no puzzle can have
    if digits.size and not 0 <= digits.min() <= digits.max() <= len(SYMBOLS):
        digits = np.where((digits < 0) | (digits > len(SYMBOLS)), len(SYMBOLS) + 1, digits)  # or one might wrap round
    return np.ascontiguousarray(digits, np.uint8)


def _puzzle(digits: Bytes, stars: int | None) -> Sudoku:
    return Sudoku(digits.tobytes().translate(_AS_SYMBOLS).decode())


def _search(cells: Bytes, counts: NDArray[np.int8], grids: Bytes, budget: int, stars: int | None) -> None:
    if cells.shape[-1] == 9:
        kernels.sudoku(cells, counts, grids, budget)


def _are_solutions(cells: Bytes, grids: Bytes, stars: int | None) -> bool:
    (puzzles, side, _), givens = grids.shape, cells[:, 0]
    rows, columns = usual_box(side)
    boxes = grids.reshape(puzzles, columns, rows, rows, columns).swapaxes(2, 3).reshape(grids.shape)
    units = np.sort(np.concatenate([grids, grids.swapaxes(1, 2), boxes]))
    return bool((units == np.arange(1, side + 1)).all() and ((givens == 0) | (givens == grids)).all())


def _numbers(solution: str) -> Iterator[int]:
    return (SYMBOLS.index(symbol) + 1 for symbol in solution)


FORM = ArrayForm(_as_bytes, _search, _puzzle, _numbers, _are_solutions)
