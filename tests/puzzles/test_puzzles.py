import pickle
import string

import numpy
import pytest
from hypothesis import given
from support import MENDED, SOUND, SQUARES, brute_force, chances, puzzles, star_battles, takuzus

import starcert
from starcert import InvalidPuzzle, StarBattle, Takuzu

pytestmark = pytest.mark.native
NUMBERS = [[0, 0, 1, 1], [0, 0, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]]


@pytest.mark.parametrize(
    "boards",
    [
        "AABBAABBCCDDCCDD",
        ["AABBAABBCCDDCCDD"],
        "AABB\nAABB\nCCDD\nCCDD\n",
        ["AABB", "AABB", "CCDD", "CCDD"],
        [["AABB", "AABB", "CCDD", "CCDD"]],
        list("AABBAABBCCDDCCDD"),
        NUMBERS,
        [NUMBERS],
        [number + 9 for row in NUMBERS for number in row],
        [[number for row in NUMBERS for number in row]],
        numpy.array(NUMBERS),
        numpy.array([NUMBERS], dtype=numpy.uint8),
        [numpy.array(NUMBERS).ravel()],
        [[("red", "blue", "green", "yellow")[number] for number in row] for row in NUMBERS],
    ],
)
def test_a_board_may_come_in_any_usual_form(boards):
    assert StarBattle(boards, numpy.int64(1)).digest == SQUARES.digest


def test_an_array_marks_voids_with_a_value_of_its_own():
    grid = numpy.array(NUMBERS)
    grid[0, 0] = -1
    assert StarBattle(grid, void=-1).boards == ("*ABBAABBCCDDCCDD",)


def test_sixteen_small_boards_are_not_the_rows_of_a_large_one():
    assert len(StarBattle(list(SQUARES.boards) * 16).boards) == 16
    assert StarBattle([letter * 16 for letter in string.ascii_uppercase[:16]], 1).size == 16


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["AABBAABBCCCCCCCC"], "board 1 has 3 regions .A, B and C., but a 4x4 grid needs 4"),
        ([["AABBAABBCCDDCCDD", "A" * 25]], "board 2 is 5x5, but board 1 is 4x4"),
        ([["AABBAABBCCDDCCDD", "*ABBAABBCCDDCCDD"]], "board 2 and board 1 differ on whether A1 is a void"),
        (["AABBAA?BCCDDCCDD"], "board 1 leaves cell C2 unpainted"),
        ([[[0, 0, 1, 1], [0, None, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]]], "leaves cell B2 unpainted"),
        ([["AABB", "AAB", "CCDD", "CCDD"]], "row 2 has 3 cells"),
        (["AAB"], "3 cells, which is not a square"),
        (["A" * 33 * 33], "the limit is a side of 32"),
        ([["A" * 25] * 17], "17 boards; a puzzle has 1 to 16"),
        ([[]], "0 boards"),
        ([None], "must be strings"),
        (["****"], "0 regions"),
        (["A" * 16, 0], "star count"),
        (["A" * 16, "2"], "star count"),
        (["A" * 16, 2**70], "star count"),
        (["A" * 16, 1, "x"], "givens must be 16 characters"),
        (["A" * 16, 1, "o" * 16], "not 'o'"),
    ],
)
def test_what_is_no_star_battle_says_why(arguments, message):
    with pytest.raises(InvalidPuzzle, match=message):
        StarBattle(*arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["... ... ..."], "both sides must be even"),
        (["." * 34 * 34], "limit is a side of 32"),
        ([".. .2"], "not '2'"),
        ([".. ..", "A1=B2"], "not between neighbours"),
        ([".. ..", "A1=A3"], "outside the grid"),
        ([".. ..", "A1=B1 B1xA1"], "two signs between A1 and B1"),
        ([".. ..", "A1<B1"], "written like"),
    ],
)
def test_what_is_no_takuzu_says_why(arguments, message):
    with pytest.raises(InvalidPuzzle, match=message):
        Takuzu(*arguments)


def test_a_region_in_pieces_is_solved_as_given_and_named():
    result = starcert.check(StarBattle("AABB AABB CCDD CCDA"))
    assert result.verdict == "multiple"
    assert result.warnings == ["region A of board 1 is in 2 pieces: 4 cells from A1 and D4"]


def test_turns_are_clockwise():
    assert MENDED.rotated().boards == ("CCAACCAADDBADDBB",)
    assert MENDED.reflected().boards == ("BAAABBAADDCCDDCC",)
    assert MENDED.rotated(-1) == MENDED.rotated(3)
    assert Takuzu("1... ....", ["A1=B1"]).rotated() == Takuzu(".1 .. .. ..", ["B1=B2"])


def disguised(puzzle, chance):
    """The same puzzle, turned or mirrored, with its symbols or labels swapped and its boards shuffled."""
    turned = puzzle.transformed(chance.choice(list(starcert.SYMMETRIES)))
    if isinstance(puzzle, Takuzu):
        return turned.with_givens(turned.givens.translate(str.maketrans("01", "10")))
    labels = string.ascii_letters + string.digits
    boards = []
    for board in turned.boards:
        shuffled = "".join(chance.sample(labels, len(labels)))
        boards.append(board.translate(str.maketrans(labels, shuffled)))
    return turned.with_boards(chance.sample(boards, len(boards)))


@given(puzzles, chances)
def test_a_disguise_changes_neither_the_count_nor_the_key(puzzle, chance):
    other = disguised(puzzle, chance)
    assert starcert.check(other, max_solutions=20_000).count == len(brute_force(puzzle))
    assert other.canonical_key == puzzle.canonical_key


def test_the_key_and_the_digest_tell_puzzles_apart():
    tango = Takuzu("1... .... .... ....", ["A1=B1"])
    different = [SQUARES, MENDED, MENDED.with_stars(2), MENDED.with_givens("." + "?" * 15), SOUND, tango]
    different += [tango.with_distinct_lines(True), Takuzu("1... .... .... ....", ["A1xB1"]), tango.with_givens("")]
    assert len({it.canonical_key for it in different}) == len(different)
    assert len({it.digest for it in different}) == len(different)
    assert MENDED.rotated().digest != MENDED.digest


@given(star_battles | takuzus)
def test_a_puzzle_survives_pickling(puzzle):
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_a_large_grid_needs_its_star_count():
    assert StarBattle("A" * 64).stars == StarBattle("A" * 81, 1).stars == 1
    with pytest.raises(InvalidPuzzle, match="how many stars this 9x9"):
        StarBattle("A" * 81)


@pytest.mark.parametrize("answer", [[(0, 1), (1, 3), (2, 0), (3, 2)], [[0, 1, 0, 0]], [0, 1, 0, 0], [1, 7, 8, 16]])
def test_coordinates_and_short_rows_are_not_taken_for_indexes(answer):
    assert MENDED.is_solution([1, 7, 8, 14])
    with pytest.raises(InvalidPuzzle, match="row-major indexes"):
        MENDED.with_answer(answer)
