"""Star Battles in an array: each cell has its region's number, and a solution has 1 for a star."""

from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from starcert_checkers.arrays import kernels
from starcert_puzzles.families.star_battle.labels import WholeBoards
from starcert_puzzles.families.star_battle.puzzle import StarBattle

from ...solve.arrays import ArrayForm, Bytes

_LABELS = (ascii_uppercase + ascii_lowercase).encode()
_AS_LETTERS = _LABELS.ljust(256)


def _as_bytes(labels: NDArray[Any], stars: int | None) -> Bytes:
    _puzzle(np.zeros(labels.shape[1:], np.uint8), stars)  # refuses a size or stars that no puzzle can have
    if labels.size and not 0 <= labels.min() <= labels.max() < len(_LABELS):
        labels = _ranks(labels.reshape(*labels.shape[:2], -1)).reshape(labels.shape)
    return np.ascontiguousarray(labels, np.uint8)


def _ranks(boards: NDArray[Any]) -> NDArray[Any]:
    """Each label's place among those of its board. A board with too many still has too many."""
    order = boards.argsort()
    rising = np.take_along_axis(boards, order, -1)
    ranks = np.zeros(boards.shape, np.int16)
    np.put_along_axis(ranks, order[..., 1:], (rising[..., 1:] != rising[..., :-1]).cumsum(-1), -1)
    return np.minimum(ranks, len(_LABELS) - 1)


def _puzzle(boards: Bytes, stars: int | None) -> StarBattle:
    return StarBattle(WholeBoards(board.tobytes().translate(_AS_LETTERS).decode() for board in boards), stars)


def _search(cells: Bytes, counts: NDArray[np.int8], grids: Bytes, budget: int, stars: int | None) -> None:
    kernels.star_battle(cells, counts, grids, budget, int(stars or 1))


def _are_solutions(cells: Bytes, grids: Bytes, stars: int | None) -> bool:
    (puzzles, boards, side, _), wanted = cells.shape, stars or 1
    in_blocks = grids[:, 1:, 1:] + grids[:, 1:, :-1] + grids[:, :-1, 1:] + grids[:, :-1, :-1]
    if (grids > 1).any() or (in_blocks > 1).any() or (grids.sum(1) != wanted).any() or (grids.sum(2) != wanted).any():
        return False
    # In order, the stars' labels must come in runs of just so many, unless the board has no regions.
    starred = cells[np.broadcast_to(grids[:, np.newaxis] == 1, cells.shape)]
    runs = np.sort(starred.reshape(puzzles, boards, side * wanted)).reshape(puzzles, boards, side, wanted)
    have_shares = (runs[..., 0] == runs[..., -1]).all(-1) & (runs[..., 1:, 0] != runs[..., :-1, 0]).all(-1)
    return bool((have_shares | (cells == cells[:, :, :1, :1]).all((2, 3))).all())


FORM = ArrayForm(_as_bytes, _search, _puzzle, lambda solution: map("x".__eq__, solution), _are_solutions)
