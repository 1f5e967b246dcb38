"""Checks puzzles that come as one NumPy array. A family that takes part has a module `arrays` with a `FORM`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from starcert_checkers.arrays import INVALID, UNDECIDED, kernels
from starcert_puzzles.errors import InvalidArgument, InvalidPuzzle
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.words import in_words, shown

from ..api.results import UNKNOWN, Result
from ..families import FAMILIES

Bytes = NDArray[np.uint8]
Counts = NDArray[np.int8]

_KERNELS_NODES = 2_000  # for one puzzle, after which the engines that learn take over


class ArrayForm(NamedTuple):
    """Cells have the axes puzzle, board, row and column."""

    as_bytes: Callable[[NDArray[Any], int | None], Bytes]  # from any integers and the stars. It refuses a wrong shape
    search: Callable[[Bytes, NDArray[np.int8], Bytes, int, int | None], None]  # leaves undecided what it can't do
    puzzle: Callable[[Bytes, int | None], Puzzle]
    numbers: Callable[[str], Iterable[int]]  # of a solution's cells
    are_solutions: Callable[[Bytes, Bytes, int | None], bool]  # of some puzzles, and a grid for each


Look = Callable[[str, Bytes, int | None, int], tuple[Counts, Bytes]]  # like `quick_look`, always with the solutions


def form_of(family: str) -> ArrayForm:
    """Raises InvalidArgument for a family that has none."""
    form: ArrayForm | None = FAMILIES[family].array_form if family in FAMILIES else None
    if form is None:
        able = [name for name, each in FAMILIES.items() if each.array_form]
        raise InvalidArgument(f"an array holds puzzles of {in_words(able, last='or')}, not {shown(family)}", "family")
    return form


def undecided(cells: Bytes, with_solutions: bool = True) -> tuple[Counts, Bytes]:
    """Room for the counts and the solutions."""
    grids = np.zeros((len(cells) * with_solutions, 2, *cells.shape[2:]), np.uint8)
    return np.full(len(cells), UNDECIDED, np.int8), grids


def quick_look(
    family: str, cells: Bytes, stars: int | None, budget: int, with_solutions: bool = True
) -> tuple[Counts, Bytes]:
    """What the family's kernel decides in a short search of each puzzle."""
    counts, grids = undecided(cells, with_solutions)
    if kernels:
        form_of(family).search(cells, counts, grids, min(budget, _KERNELS_NODES), stars)
    return counts, grids


def check_array(
    array: Any,
    family: str,
    stars: int | None,
    budget: int,
    with_solutions: bool,
    check: Callable[[Iterable[Puzzle]], Iterator[Result]],
    look_elsewhere: Look | None,
) -> tuple[Counts, Bytes]:
    """The counts and the solutions. `check` gets what a quick look leaves undecided."""
    form = form_of(family)
    cells = form.as_bytes(_with_four_axes(array), stars)
    if look_elsewhere:
        counts, grids = look_elsewhere(family, cells, stars, budget)
    else:
        counts, grids = quick_look(family, cells, stars, budget, with_solutions)
    sent: list[int] = []

    def valid_puzzles() -> Iterator[Puzzle]:
        for at in np.flatnonzero(counts == UNDECIDED):
            try:
                puzzle = form.puzzle(cells[at], stars)
            except InvalidPuzzle:
                counts[at] = INVALID
                continue
            sent.append(int(at))
            yield puzzle

    for number, result in enumerate(check(valid_puzzles())):
        at = sent[number]
        counts[at] = UNDECIDED if result.verdict is UNKNOWN else result.count
        if with_solutions:
            grids[at] = 0
            for which, solution in enumerate(result.solutions):
                grids[at, which].flat = list(form.numbers(solution))
    return counts, grids


def _with_four_axes(array: Any) -> NDArray[Any]:
    try:
        cells = np.asarray(array)
    except ValueError:
        raise InvalidArgument("the puzzles of an array must all have the same shape", "array") from None
    if cells.dtype.kind not in "iu" or np.ma.is_masked(array):
        raise InvalidArgument(f"the array must hold plain integers, not {cells.dtype} or masked ones", "array")
    if cells.ndim not in (3, 4) or cells.shape[-1] != cells.shape[-2] or 0 in cells.shape[1:]:
        raise InvalidArgument(
            f"the shape must be (puzzles, N, N) or (puzzles, boards, N, N), not {cells.shape}", "array"
        )
    return cells if cells.ndim == 4 else cells[:, np.newaxis]
