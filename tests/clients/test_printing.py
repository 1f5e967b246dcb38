"""Books as pages of SVG and PDF."""

import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import MENDED, ROOT, SQUARES, cli

import starcert
from starcert import Seating, StarBattle, Takuzu

GAMES = ROOT / "examples" / "games.jsonl"
SVG = "{http://www.w3.org/2000/svg}"
MARKUP = "<script>(a) & \\b</script>"
TWO_BOARDS = StarBattle([MENDED.boards[0], SQUARES.boards[0]])
TANGO = Takuzu("0... .... .... ....", ["A1=B1", "C3xC4"])
EVERY_FAMILY = [TWO_BOARDS, TANGO, *starcert.read(GAMES)]


def pages_of(puzzles, **options):
    return ElementTree.fromstring(starcert.convert(puzzles, "svg", expect="solvable", **options)).findall(f"{SVG}g")


def words_on(page):
    return [text.text for text in page.iter(f"{SVG}text")]


def mended(**keys):
    """A unique puzzle, read from a record with these further keys."""
    return starcert.parse(json.dumps(MENDED.to_json() | keys))[0]


def table_with(guest):
    return Seating([[guest, "Bo"]], [[guest, "at", "1"]], {"1": [], "2": []}, {})


def points_of(shape):
    if "points" in shape.attrib:
        return [tuple(map(float, point.split(","))) for point in shape.get("points").split()]
    return [(float(shape.get(x)), float(shape.get(y))) for x, y in (("x", "y"), ("cx", "cy")) if x in shape.attrib]


def test_puzzles_come_first_and_answers_at_the_back():
    pages = pages_of([mended(tier="Hard")] * 5, per_page=2)
    assert [words_on(page)[0] for page in pages] == ["Puzzles", "Puzzles", "Puzzles", "Answers"]
    assert [words_on(page)[-1] for page in pages] == ["1", "2", "3", "4"]
    titles = [[word for word in words_on(page) if word.endswith("Hard")] for page in pages]
    assert titles[:3] == [["1. Hard", "2. Hard"], ["3. Hard", "4. Hard"], ["5. Hard"]]
    assert titles[3] == [f"{number}. Hard" for number in range(1, 6)]
    stars = [len(page.findall(f"{SVG}polygon")) for page in pages]
    assert stars == [0, 0, 0, 5 * 4]


def test_large_puzzles_get_more_room():
    small, large = ([starcert.Sudoku("." * side**2)] * 6 for side in (4, 16))
    assert len(pages_of(small)) == 2
    assert len(pages_of(large)) > 3


@pytest.mark.parametrize("per_page", [None, 1, 7, 20])
def test_every_family_stays_within_the_margins(per_page):
    for page in pages_of(EVERY_FAMILY, per_page=per_page):
        for x, y in (point for shape in page for point in points_of(shape)):
            assert 40 < x < 555
            assert 25 < y < 820


def test_wishes_are_with_the_puzzle_and_seats_with_the_answer():
    puzzle, answer = map(words_on, pages_of(table_with("Ann")))
    assert puzzle[puzzle.index("Ann") :][:3] == ["Ann", "____", "at 1"]
    assert answer[answer.index("Ann") :][:4] == ["Ann", "1", "Bo", "2"]


def test_an_ambiguous_puzzle_says_so_and_unsolved_is_no_tier():
    assert "It may not be the only one." in words_on(pages_of(SQUARES)[1])
    assert words_on(pages_of(mended(tier="UNSOLVED"))[1]) == ["Answers", "1.", "2"]


def test_names_stay_text_in_svg():
    (page, _) = pages_of([mended(name=MARKUP + "\x01", tier="<b>星</b>"), table_with(MARKUP)])
    assert {shape.tag.removeprefix(SVG) for shape in page.iter()} <= {"g", "rect", "text", "polyline"}
    assert {"1. <b>星</b>", MARKUP} <= set(words_on(page))
    assert any(word.startswith(MARKUP + "\\x01") for word in words_on(page))


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_names_stay_text_in_pdf(here):
    starcert.write("book.pdf", [mended(name="Zoë"), table_with(MARKUP)])
    text = subprocess.run(["pdftotext", "book.pdf", "-"], capture_output=True, encoding="utf-8", check=True).stdout
    puzzles, answers, _ = text.split("\f")
    assert "Zoë" in puzzles
    assert MARKUP in puzzles
    assert "Answers" in answers


def test_a_pdf_has_its_font_and_the_same_bytes_each_time(here):
    starcert.write("first.pdf", EVERY_FAMILY, expect="solvable")
    starcert.write("second.pdf", EVERY_FAMILY, expect="solvable")
    content = Path("first.pdf").read_bytes()
    assert content == Path("second.pdf").read_bytes()
    assert content.count(b"/Type /Page\n") == len(pages_of(EVERY_FAMILY))
    assert b"/FontFile2" in content


def test_the_command_writes_what_the_library_does(here):
    assert cli("convert", GAMES, "--to", "svg", "--per-page", 2).out == starcert.convert(
        starcert.read(GAMES), "svg", per_page=2
    )
    assert cli("convert", GAMES, "--to", "pdf", "--per-page", 2, "--out", "command.pdf").status == 0
    starcert.write("library.pdf", starcert.read(GAMES), per_page=2)
    assert Path("command.pdf").read_bytes() == Path("library.pdf").read_bytes()


@pytest.mark.parametrize(
    ("keys", "flags", "complaint"),
    [
        ({"solution": "x....x....x....x"}, [], "stored answer is wrong"),
        ({"givens": "xx" + "?" * 14}, [], "verdict is none"),
        ({"boards": ["AAB"]}, [], "line 1"),
        ({"name": "星"}, [], "SVG can show it"),
        ({"name": "long " * 2000}, [], "too large"),
        ({}, ["--per-page", 21], "from 1 to 20"),
    ],
)
def test_a_refusal_writes_nothing(here, keys, flags, complaint):
    Path("book.jsonl").write_text(json.dumps(MENDED.to_json() | keys))
    ran = cli("convert", "book.jsonl", "--to", "pdf", "--out", "book.pdf", *flags)
    assert ran.status == 2
    assert complaint in ran.err
    assert not Path("book.pdf").exists()


def test_a_pdf_needs_a_file():
    ran = cli("convert", GAMES, "--to", "pdf")
    assert (ran.status, ran.out) == (2, "")
    assert "--out" in ran.err
