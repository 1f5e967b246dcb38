"""Arrays of puzzles, against the general enumerator. STARCERT_ARRAY_PUZZLES sets how many of each kind."""

import os
from collections import Counter

import numpy as np
import pytest

import starcert
from starcert_checkers import general
from starcert_checkers.enumerator import NATIVE
from starcert_puzzles.searching import BUDGET

pytestmark = pytest.mark.native
PUZZLES = int(os.environ.get("STARCERT_ARRAY_PUZZLES", 1_000 if NATIVE else 40))  # fewer would not use the tables
SOLVED = (np.arange(9) + np.arange(9)[:, None] * 3 + np.arange(9)[:, None] // 3) % 9


def random_boards(rng, side, boards, count, stars=1):
    """Each cell belongs to the nearest star of some solution, and one in ten to another region, which may spoil it."""
    solutions = starcert.sample(starcert.StarBattle("A" * side * side, stars), 12)
    starred = np.array([[at for at, mark in enumerate(it) if mark == "x"] for it in solutions])
    cells = np.indices((side, side)).reshape(2, -1).T
    centres = cells[rng.permuted(starred[rng.integers(len(starred), size=(count, 1)).repeat(boards, 1)], axis=-1)]
    distances = abs(cells[:, None] - centres[:, :, None]).sum(-1) * rng.integers(1, 9, (count, boards, 1, side * stars))
    labels = np.where(rng.random((count, boards, side * side)) < 0.1, rng.integers(side), distances.argmin(-1) // stars)
    return labels.reshape(count, boards, side, side)


def random_sudokus(rng, count):
    """Some cells of a shuffled grid, of which one may be wrong."""

    def shuffled_lines():
        return np.concatenate([3 * band + rng.permutation(3) for band in rng.permutation(3)])

    grids = np.array([rng.permutation(9)[SOLVED[shuffled_lines()][:, shuffled_lines()]] + 1 for _ in range(count)])
    grids *= rng.random(grids.shape) < rng.uniform(0.25, 0.6, (count, 1, 1))
    grids[::3, 4, 4] = rng.integers(0, 10, len(grids[::3]))
    return grids


def generally_counted(puzzle):
    if not NATIVE:
        return starcert.check(puzzle, engine="sat").count
    (count, _, stop, _), _ = general.Reading(puzzle).learn(2, 2, 10**7, False)
    assert stop != BUDGET
    return count


def assert_right(puzzles, counts, grids, symbols):
    assert counts.tolist() == list(map(generally_counted, puzzles))
    assert len(Counter(counts.tolist())) == 3 or PUZZLES < 1_000
    for puzzle, count, pair in zip(puzzles[:200], counts, grids):
        texts = {"".join(symbols[cell] for cell in grid.flat) for grid in pair[:count]}
        assert len(texts) == count
        assert all(map(puzzle.is_solution, texts))
        assert not pair[count:].any()


@pytest.mark.parametrize(("side", "stars", "boards"), [(5, 1, 1), (8, 1, 3), (9, 1, 3), (9, 2, 1), (10, 2, 2)])
def test_star_battles(side, stars, boards):
    array = random_boards(np.random.default_rng(side), side, boards, 2 * PUZZLES, stars)
    array = np.array([it for it in array if all(len(set(board.flat)) == side for board in it)])[:PUZZLES]
    counts, grids = starcert.check_array(array, stars=stars, solutions=True)
    assert_right([starcert.StarBattle(it, stars) for it in array], counts, grids, ".x")
    assert (starcert.check_array(array[:30], stars=stars) == counts[:30]).all()


def test_sudokus():
    array = random_sudokus(np.random.default_rng(0), PUZZLES)
    counts, grids = starcert.check_array(array, "sudoku", solutions=True)
    assert_right([starcert.Sudoku(it) for it in array], counts, grids, ".123456789")


def test_any_integers_are_labels_here_and_on_a_server(client):
    array = random_boards(np.random.default_rng(1), 6, 2, 30)
    array[3, 1][array[3, 1] == 5] = 0
    counts, grids = starcert.check_array(array, solutions=True)
    assert counts[3] == -2 and (counts >= 0).any()
    for same in (array * 256, array - 3, array.astype(np.uint16).transpose(0, 1, 3, 2)):
        assert (client.check_array(same) == counts).all()
    assert (client.check_array(array, solutions=True)[1][counts == 1] == grids[counts == 1]).all()


def test_a_digit_that_would_wrap_round_makes_no_puzzle(client):
    array = np.array([SOLVED + 1] * 4)
    array[1:, 0, 0] = 257, -255, 10
    assert client.check_array(array, "sudoku").tolist() == [1, -2, -2, -2]


def test_other_sizes_and_a_budget():
    assert starcert.check_array(np.zeros((1, 4, 4), int), "sudoku").tolist() == [2]
    assert starcert.check_array(np.zeros((1, 9, 9), int), "sudoku", budget=1).tolist() == [-1]
    assert starcert.check_array(np.zeros((0, 8, 8), int)).tolist() == []


@pytest.mark.parametrize(
    ("array", "options", "cause"),
    [
        (np.zeros((8, 8), int), {}, "the shape must be"),
        (np.zeros((1, 8, 8)), {}, "plain integers"),
        (np.zeros((1, 10, 10), int), {}, "how many stars"),
        (np.zeros((1, 8, 8), int), {"stars": 0}, "star count"),
        (np.zeros((1, 8, 8), int), {"family": "zip"}, "star_battle or sudoku"),
        (np.zeros((1, 2, 9, 9), int), {"family": "sudoku"}, "have the shape"),
    ],
)
def test_a_slip_is_refused(array, options, cause):
    with pytest.raises(starcert.InvalidArgument, match=cause):
        starcert.check_array(array, **options)


def test_a_server_gives_the_same_for_many_sudokus_and_two_stars(server):
    rng = np.random.default_rng(2)
    with starcert.connect(server.address) as client:
        for array, kind in (
            (random_sudokus(rng, 300), ["sudoku"]),
            (random_boards(rng, 9, 1, 60, 2), ["star_battle", 2]),
        ):
            (counts, grids), (same, others) = (
                it.check_array(array, *kind, solutions=True) for it in (starcert, client)
            )
            assert {0, 2} <= set(counts) and (counts == same).all() and (grids == others).all()
