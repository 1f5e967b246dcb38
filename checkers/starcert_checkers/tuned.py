"""Tuned enumerators for Zip, Sudoku and packing. The general one stands in where they are not built or don't fit."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby
from typing import Any

from starcert_puzzles import native
from starcert_puzzles.searching import Enumerator, Found
from starcert_puzzles.stopping import poll

_native = native.load("starcert_checkers._tuned")
_LARGEST_SUDOKU = 9

Bounds = tuple[int, ...]  # the arguments of an `Enumerator` after its puzzles


def _zip(puzzle: Any, bounds: Bounds) -> Found | None:
    found: Found = _native.zip(*puzzle.shape, puzzle.number_cells, puzzle.wall_edges, puzzle.void_cells, bounds)
    return found


@lru_cache(maxsize=64)
def _sudoku_units(side: int, box: tuple[int, ...], boards: tuple[str, ...], diagonals: bool) -> Any:
    from . import verifier

    return _native.sudoku_units(side, verifier.sudoku_units(side, list(box), list(boards), diagonals))


def _sudoku(puzzle: Any, bounds: Bounds) -> Found | None:
    if puzzle.side > _LARGEST_SUDOKU or puzzle.variants:
        return None
    units = _sudoku_units(puzzle.side, tuple(puzzle.box), tuple(puzzle.boards), puzzle.diagonals)
    found: Found = units.search(puzzle.givens, bounds)
    return found


def _is_usual(sudoku: Any) -> bool:
    return sudoku.box == [3, 3] and not (sudoku.diagonals or sudoku.variants)


def _sudokus(puzzles: list[Any], *bounds: int) -> list[Found]:
    """The kernel for the usual 9x9 doesn't branch at random, which a seed asks for."""
    found: list[Found] = []
    for is_usual, alike in groupby(puzzles, _is_usual):
        if is_usual and _native and not bounds[-1]:
            found += _native.nine_by_nine([puzzle.givens for puzzle in alike], bounds)
        else:
            found += _search_all(_sudoku, list(alike), *bounds)
    return found


def _packing(puzzle: Any, bounds: Bounds) -> Found | None:
    from . import verifier

    pieces = puzzle.to_json()["pieces"]
    ways_of = [sorted(verifier.ways_to_lie(piece["shape"], puzzle.turn, puzzle.flip)) for piece in pieces]
    ways = [(kind, way) for kind, its_ways in enumerate(ways_of) for way in its_ways]
    found: Found | None = _native.packing(puzzle.page, [piece["count"] for piece in pieces], ways, bounds)
    return found


def _search_all(search: Callable[[Any, Bounds], Found | None], puzzles: list[Any], *bounds: int) -> list[Found]:
    results = []
    for puzzle in puzzles:
        poll()
        results.append((_native and search(puzzle, bounds)) or _generally(puzzle, bounds))
    return results


def _generally(puzzle: Any, bounds: Bounds) -> Found:
    from .general import reading_of

    return reading_of(puzzle).backtrack(*bounds)


ENUMERATORS: dict[str, Enumerator] = {
    "zip": partial(_search_all, _zip),
    "sudoku": _sudokus,
    "packing": partial(_search_all, _packing),
}
