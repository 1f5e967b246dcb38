"""Screenshots are read exactly, or refused. None is ever read as another puzzle."""

import struct
import subprocess
import sys
import zlib
from dataclasses import replace
from functools import cache

import painted_boards as paint
import pytest
from painted_boards import STYLES, TANGO_STYLES
from PIL import Image, ImageColor, ImageDraw
from screenshots import DAMAGE, encoded, outcomes, rules_of
from support import CORPUS, cli, generated, needs_corpus

import starcert
from starcert import Invalid, StarBattle, Takuzu

TANGO = Takuzu(["1????0", "??????", "??0???", "??????", "?1????", "?????1"], ["B1=C1", "A3xA4", "D5xE5", "E2=E3"])


@cache
def queens(size=8, boards=1):
    return generated(1, size, 1, boards)[0]


def read(picture, **settings):
    (entry,) = starcert.parse(picture if isinstance(picture, bytes) else encoded(picture), **settings)
    return entry


def assert_read(picture, puzzle, **settings):
    entry = read(picture, **settings)
    assert not isinstance(entry, Invalid), entry.error
    assert rules_of(entry) == rules_of(puzzle)
    return entry


def assert_refused(picture, cause, **settings):
    entry = read(picture, **settings)
    assert isinstance(entry, Invalid)
    assert cause in entry.error


def notes(entry):
    return " ".join(entry.reading_notes())


@pytest.mark.parametrize("style", STYLES)
def test_a_board_is_read_in_every_style_among_the_rest_of_the_screen(style):
    board = paint.regions(queens().boards[0], STYLES[style])
    assert_read(board, queens())
    if style != "newspaper":  # which is hardly larger than the screen's thumbnail
        assert_read(paint.on_a_screen(board, STYLES[style].page), queens())


@pytest.mark.parametrize("style", TANGO_STYLES)
def test_a_tango_is_read_in_every_style(style):
    assert_read(paint.on_a_screen(paint.tango(TANGO, TANGO_STYLES[style]), TANGO_STYLES[style].page), TANGO)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_picture_is_mostly_read_and_never_misread(damage):
    pictured = [(paint.regions(queens().boards[0], style), queens()) for style in STYLES.values()]
    pictured += [(paint.tango(TANGO, style), TANGO) for style in TANGO_STYLES.values()]
    entries = [(read(DAMAGE[damage](picture)), puzzle) for picture, puzzle in pictured]
    readings = [rules_of(entry) == rules_of(puzzle) for entry, puzzle in entries if not isinstance(entry, Invalid)]
    assert all(readings)
    assert len(readings) >= 7


def test_boards_side_by_side_are_one_multiverse_puzzle():
    puzzle = queens(7, boards=3)
    entry = assert_read(paint.side_by_side(*(paint.regions(it, STYLES["print"]) for it in puzzle.boards)), puzzle)
    assert "3 boards were taken for one multiverse puzzle" in notes(entry)


@pytest.mark.parametrize("style", ["print", "queens"])
def test_a_second_board_is_not_left_out_for_being_small_or_having_no_lines(style):
    first, second = (paint.regions(board, STYLES[style]) for board in queens(7, boards=2).boards)
    bare = paint.regions(queens(7, boards=2).boards[1], replace(STYLES[style], thin=0))
    for other in (second.resize((second.width * 2 // 5, second.height * 2 // 5)), bare):
        entry = read(paint.side_by_side(first, other))
        assert isinstance(entry, Invalid) or len(entry.boards) == 2


def test_a_board_that_cannot_be_read_is_not_left_out_of_its_multiverse():
    first, broken = queens(7).boards[0], "A" * 21 + "B" * 28
    assert_refused(paint.side_by_side(*(paint.regions(it, STYLES["print"]) for it in (first, broken))), "board 2 of 2")
    boards = (paint.regions(it, STYLES["print"]) for it in (first, queens().boards[0]))
    assert_refused(paint.side_by_side(*boards), "grids of 7x7 and 8x8")


@pytest.mark.parametrize("style", ["queens", "print", "dark"])
def test_a_players_stars_are_not_givens(style):
    solution = starcert.check(queens()).solution
    entry = assert_read(paint.regions(queens().boards[0], STYLES[style], marks=solution), queens())
    assert not entry.givens
    assert "taken for a player's marks" in notes(entry)


def test_a_players_suns_and_moons_are_not_givens():
    style = TANGO_STYLES["light"]
    assert "2 unshaded cells" in notes(assert_read(paint.tango(TANGO, style, played="?01"), TANGO))
    assert_refused(paint.tango(TANGO, style, shaded=False), "the givens can't be told")
    assert_refused(paint.tango(TANGO, style, played="01" * 18, shaded=False), "the givens can't be told")


def test_the_star_count_follows_the_usual_rule():
    board = "".join(label * 10 for label in "ABCDEFGHI") + "J" * 9 + "I"
    assert read(paint.regions(queens().boards[0], STYLES["print"])).stars == 1
    assert_refused(paint.regions(board, STYLES["print"]), "give --stars")
    assert read(paint.regions(board, STYLES["print"]), stars=2).stars == 2
    assert_refused(paint.regions(board, STYLES["queens"]), "give --stars")


def test_a_cell_under_the_pointer_is_named_as_doubtful():
    entry = assert_read(paint.regions(queens().boards[0], STYLES["queens"], fills={10: "#b0a8a0"}), queens())
    assert "look again at C2" in notes(entry)
    assert_refused(paint.regions(queens().boards[0], STYLES["colours alone"], fills={10: "#b0a8a0"}), "9 regions")


def test_colours_and_borders_that_disagree_are_refused():
    picture = paint.regions("AAABAABBCCDDCCDD", STYLES["queens"], fills={2: paint.region_colour(1, STYLES["queens"])})
    assert_refused(picture, "disagree")


def test_a_filled_cell_is_not_taken_for_an_open_one():
    assert_refused(paint.regions(queens().boards[0], STYLES["print"], fills={27: "#333"}), "can't be read for sure")


def test_other_games_are_refused():
    boxes = "".join("ABCDEFGHI"[row // 3 * 3 + column // 3] for row in range(9) for column in range(9))
    digits = ("123456789" + "?" * 4) * 4
    assert_refused(paint.regions(boxes, STYLES["print"], marks=digits), "Sudoku", stars=1)
    assert_refused(paint.regions(queens().boards[0], STYLES["print"], marks=digits), "numbers or letters")
    assert_refused(paint.regions(queens().boards[0], STYLES["print"], marks="2??4??7"), "numbers or letters")
    assert_refused(paint.zip_board(), "no sun or moon")
    assert_refused(Image.effect_noise((300, 300), 60), "no board was found")
    assert_refused(paint.zip_board(), "can't be read as zip", family="zip")


def test_filled_cells_are_not_taken_for_regions():
    dark_cells = dict.fromkeys([1, 10, 14, 24, 34], "black")  # which with the rest make six patches
    assert_refused(
        paint.regions("A" * 36, replace(STYLES["print"], thick=0), fills=dark_cells), "can't be read for sure"
    )


def test_naming_the_family_reads_a_board_that_looks_like_a_sudoku():
    squares = StarBattle("AABB AABB CCDD CCDD")
    assert_read(paint.regions(squares.boards[0], STYLES["print"]), squares, family="star-battle")


@pytest.mark.parametrize("style", ["queens", "print"])
@pytest.mark.parametrize(("across", "down"), [(6.55, 7), (6, 6), (6, 6.5), (5.5, 5.5), (7, 6)])
def test_a_board_that_is_cut_off_is_refused(style, across, down):
    # Without its last row and column, this is still a board with the right number of regions.
    board = "AAAAABB" + "ACCAABB" + "ACCDDBB" + "EEEDDBB" + "EEFFFFF" + "EFFFFFF" + "EFFGGFF"
    assert_read(paint.regions(board, STYLES[style]), StarBattle(board))
    cell = STYLES[style].cell
    picture = paint.regions(board, STYLES[style]).crop((0, 0, (across + 0.52) * cell, (down + 0.52) * cell))
    assert_refused(picture, "cut off")


def test_a_covered_board_is_refused():
    picture = paint.regions(queens().boards[0], STYLES["print"])
    ImageDraw.Draw(picture).rounded_rectangle((110, 150, 330, 290), 12, "white", "#888")
    assert isinstance(read(picture), Invalid)


@pytest.mark.parametrize("columns_left", [0.6, 2, 4.5])
def test_a_second_board_that_is_cut_off_is_not_left_out(columns_left):
    first, second = (paint.regions(board, STYLES["queens"]) for board in queens(7, boards=2).boards)
    second = second.crop((0, 0, (columns_left + 0.5) * STYLES["queens"].cell, second.height))
    assert_refused(paint.side_by_side(first, second), "cut off")


@pytest.mark.parametrize("shade", ["#fff3b0", "#dcebff", "#fafafa"])
def test_a_tangos_cell_that_is_lit_up_is_not_taken_for_a_given(shade):
    picture = paint.tango(TANGO, TANGO_STYLES["light"], played="?0", shaded=shade != "#fafafa")
    ImageDraw.floodfill(picture, (120, 45), ImageColor.getrgb(shade), thresh=6)
    assert_refused(picture, "the shading of B1")


def test_tiny_cells_are_refused():
    assert_refused(paint.regions(queens().boards[0], replace(STYLES["queens"], cell=12, thick=2)), "too small")


def test_a_photograph_is_turned_as_its_camera_says_and_transparency_is_white():
    board = paint.regions(queens().boards[0], STYLES["print"])
    turned = Image.Exif()
    turned[0x0112] = 6
    assert_read(encoded(board.rotate(90), "JPEG", exif=turned), queens())
    ink_alone = Image.new("RGBA", board.size, "black")
    ink_alone.putalpha(board.convert("L").point(lambda level: 255 - level))
    assert_read(ink_alone, queens())
    assert_read(board.convert("L").convert("I").point(lambda level: level * 257).convert("I;16"), queens())


def png_claiming(width, height):
    picture = encoded(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + picture[24:29]
    return picture[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: png_claiming(8000, 8000), "limit of 50,000,000 pixels"),
        (lambda: png_claiming(100_000, 100_000), "limit of 50,000,000 pixels"),
        (lambda: b"\x89PNG" + bytes(33 * 2**20), "limit of 32 MiB"),
        (lambda: encoded(paint.zip_board())[:2000], "damaged"),
        (lambda: b"\xff\xd8\xff\xe0 and nothing more", "damaged"),
        (lambda: encoded(paint.zip_board(), "WEBP"), "save it as PNG"),
    ],
)
def test_a_file_that_is_too_large_or_damaged_says_so(content, cause):
    with pytest.raises(starcert.ReadError, match=cause):
        starcert.parse(content())


@pytest.mark.parametrize("command", ["check --json", "audit", "grade", "hint", "certify --out out", "convert --to sbn"])
def test_every_command_draws_what_it_read(here, command):
    paint.regions(queens().boards[0], STYLES["queens"]).save("shot.png")
    run = cli(*command.split(), "shot.png")
    assert run.status == 0
    assert starcert.draw(starcert.read("shot.png")[0]) in run.err


def test_the_gate_says_what_it_read(here):
    paint.regions("AAABAABBCCDDCCDD", STYLES["queens"]).save("shot.png")
    assert "as AAAB/AABB/CCDD/CCDD" in cli("book", "shot.png").out


def test_the_image_libraries_are_loaded_only_for_a_picture():
    program = "import starcert, sys; starcert.parse('AAAB AABB CCDD CCDD'); print({'PIL', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@needs_corpus
def test_real_screenshots_are_read_or_refused():
    counts, _ = outcomes(CORPUS / "pictures", None)
    assert counts["misread"] == 0
    assert counts["exact"] >= 0.95 * (counts["exact"] + counts["refused"]) > 0


@needs_corpus
@pytest.mark.parametrize(("first", "damage"), list(enumerate(DAMAGE)))
def test_damaged_real_screenshots_are_never_misread(first, damage):
    """Each picture meets one kind of damage here, to save time. The benchmark tries them all."""
    counts, _ = outcomes(CORPUS / "pictures", damage, slice(first, None, len(DAMAGE)))
    assert counts["misread"] == 0
    assert counts["exact"] > counts["refused"]
