"""The rules of a nonogram"""

from typing import Any

from .board import GenreLowering
from .grids import cell_names, grid_lines
from .registry import family
from .rules import Rules
from .shapes import lower_runs
from .values import a_list


@family("nonogram")
def nonogram(row_runs: Any, column_runs: Any, givens: Any) -> Rules:
    """Each row and column has its runs, unless those are null."""
    width, height = len(a_list(column_runs)), len(a_list(row_runs))
    lowering = GenreLowering(cell_names(width, height, 150), givens)
    for line, lengths in zip(grid_lines(width, height), row_runs + column_runs):
        if lengths is not None:
            lower_runs(lowering, line, a_list(lengths))
    return lowering.finished()
