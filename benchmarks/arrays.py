"""`check_array` against backtracking in C, and Sudoku against tdoku, if the path of its shared library is given."""

import ctypes
from collections.abc import Callable
from functools import partial

import numpy as np
from baselines import rows_in_c
from measuring import duration, heading, number, one_core, row, seconds
from workloads import CORPUS, workload

import starcert

_STAR_BATTLES = ("8x8, two boards", "8x8 candidates", "10x10, two stars", "10x10 candidates")
_SUDOKUS = {"17 clues": "puzzles2_17_clue.txt", "the hardest": "puzzles6_forum_hardest_1106.txt"}
_LEAST_PUZZLES = 2_000


def _star_battles() -> None:
    heading("Puzzles", "`check_array`", "`check_many`", "Rows in C", "Times as fast, with an array")
    for name in _STAR_BATTLES:
        puzzles = [it for it in workload(name) if len(it.boards) == len(workload(name)[0].boards)]
        puzzles *= -(-_LEAST_PUZZLES // len(puzzles))
        letters = np.frombuffer("".join(board for it in puzzles for board in it.boards).encode(), np.uint8)
        side, stars = puzzles[0].size, puzzles[0].stars
        array = np.unique(letters, return_inverse=True)[1].reshape(len(puzzles), -1, side, side)
        assert starcert.check_array(array, stars=stars).tolist() == rows_in_c(puzzles, 60)[0]
        works: list[Callable[[], object]] = [
            partial(starcert.check_array, array, stars=stars),
            partial(starcert.check_many, puzzles),
            partial(rows_in_c, puzzles, 60),
        ]
        times = [seconds(work, 0.5) / len(puzzles) for work in works]
        row(name, *map(duration, times), number(times[2] / times[0]))


def _tdoku_seconds(library: str, lines: list[bytes]) -> float:
    """Less what the calls themselves cost, which is measured on a function that does next to nothing."""
    solve, nothing = ctypes.CDLL(library).TdokuSolverDpllTriadSimd, ctypes.CDLL(None).abs
    rest = ctypes.c_size_t(2), 0, ctypes.create_string_buffer(82), ctypes.byref(ctypes.c_size_t())
    assert {solve(line, *rest) for line in lines} == {1}
    with_work = seconds(lambda: [solve(line, *rest) for line in lines], 0.5)
    return with_work - seconds(lambda: [nothing(line, *rest) for line in lines], 0.2)


def _sudokus(tdoku: str) -> None:
    heading("Sudoku", "`check_array`", "`parse` and `check_many`", "tdoku", "Times as fast", "With reading")
    for name, file in _SUDOKUS.items():
        rows = [line for line in (CORPUS / "sudoku" / file).read_text().splitlines(True) if line[0] != "#"]
        text = "".join(rows * -(-_LEAST_PUZZLES // len(rows)))
        lines = [puzzle.givens.encode() for puzzle in starcert.parse(text) if isinstance(puzzle, starcert.Sudoku)]
        array = np.frombuffer(b"".join(lines).replace(b".", b"0"), np.uint8).reshape(-1, 9, 9) - ord("0")
        assert set(starcert.check_array(array, "sudoku").tolist()) == {1}
        times = [
            seconds(partial(starcert.check_array, array, "sudoku"), 0.5),
            seconds(lambda: starcert.check_many(starcert.parse(text)), 0.5),  # noqa: B023
            _tdoku_seconds(tdoku, lines),
        ]
        row(name, *(duration(it / len(lines)) for it in times), *(number(times[2] / it) for it in times[:2]))


def main(tdoku: str | None) -> None:
    with one_core():
        _star_battles()
        if tdoku:
            _sudokus(tdoku)
