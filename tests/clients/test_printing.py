"""Books in print, read back from their PDF."""

import json
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import MENDED, ROOT, SQUARES, cli

import starcert
from starcert import Seating, StarBattle
from starcert_service.families import FAMILIES
from starcert_service.render.printing.items import example_of, game_of

GAMES = ROOT / "examples" / "games.jsonl"
MARKUP = '<b>#panic("x") *a* $b$ \\ ]'
TWO_BOARDS = StarBattle([MENDED.boards[0], SQUARES.boards[0]])
EVERY_FAMILY = [starcert.parse(game_of(name).example)[0] for name in FAMILIES if name != "model"]
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler's tools are not installed")


def output_of(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def pages_of(puzzles, **options):
    starcert.write("book.pdf", puzzles, **options)
    return output_of("pdftotext", "book.pdf", "-").split("\f")[:-1]


def mended(**keys):
    """A unique puzzle, read from a record with these further keys."""
    return starcert.parse(json.dumps(MENDED.to_json() | keys))[0]


def test_every_game_has_rules_and_a_unique_example():
    assert all(game_of(name).rules for name in FAMILIES)
    assert all(len(example_of(puzzle.family)) == 2 for puzzle in EVERY_FAMILY)


@needs_poppler
def test_a_booklet_has_puzzles_and_then_the_answers_that_they_point_to(here):
    pages = pages_of([mended(tier="Hard")] * 5, per_page=2)
    assert [re.findall(r"(\d)\. Hard", page) for page in pages[:3]] == [["1", "2"], ["3", "4"], ["5"]]
    assert pages[3].startswith("Answers")
    assert re.findall(r"p\.\s(\d) · (\w+)", pages[2]) == [("4", MENDED.digest[:8])]


@needs_poppler
def test_a_book_has_its_front_matter_and_sections(here):
    puzzles = [mended(tier="Beginner"), mended(tier="Hard"), TWO_BOARDS, EVERY_FAMILY[-1]]
    title, blank, contents, rules, *rest = pages_of(puzzles, title="Two Skies", author="Night Press", paper="6x9")
    assert (title.split(), blank) == (["Two", "Skies", "Night", "Press"], "")
    assert all(section in contents for section in ("Star Battle: Beginner", "Star Battle: Hard", "Yajilin", "Answers"))
    assert "No two stars touch" in " ".join(rules.split())
    assert "These 2 boards share one solution." in " ".join(rest[2].split())


@needs_poppler
@pytest.mark.parametrize(("paper", "size"), [("6x9", (432, 648)), ("A5", (420, 595)), ("170 x 240 mm", (482, 680))])
def test_pages_have_their_size_margins_fonts_and_lines(here, paper, size):
    starcert.write("book.pdf", EVERY_FAMILY, title="All", paper=paper)
    for number, page in enumerate(output_of("pdftotext", "-bbox", "book.pdf", "-").split("<page ")[1:], 1):
        assert tuple(round(float(it)) for it in re.match(r'width="(.*?)" height="(.*?)"', page).groups()) == size
        left, right = (45, 36) if number % 2 else (36, 45)
        for start, end in re.findall(r'xMin="(.*?)".*?xMax="(.*?)"', page):
            assert left - 2 <= float(start) <= float(end) <= size[0] - right + 2
    assert all(line.split()[-5] == "yes" for line in output_of("pdffonts", "book.pdf").splitlines()[2:])
    drawn = output_of("pdftocairo", "-svg", "-f", "12", "-l", "16", "book.pdf", "-")
    strokes = re.findall(r'stroke-width[=:]"?([\d.]+)[^>]*transform="matrix\(([\d.]+)', drawn)
    assert len(strokes) > 10
    assert min(float(width) * float(scale) for width, scale in strokes) >= 0.7499


@needs_poppler
def test_names_stay_text_in_any_script(here):
    names = [MARKUP, "Łódź", "Nguyễn", "Café", "Ωμέγα"]
    table = Seating([[MARKUP.replace("!", ""), "Bo"]], [["Bo", "at", "1"]], {"1": [], "2": []}, {})
    puzzles = [*(mended(name=unicodedata.normalize("NFD", name)) for name in names), table]
    text = "".join(pages_of(puzzles, title=MARKUP))
    assert all(name in text for name in [*names, "Bo is at 1."])


@needs_poppler
def test_a_model_prints_its_clues_and_an_ambiguous_puzzle_says_so(here):
    assert "Ann beat Bob" in pages_of(starcert.read(ROOT / "examples/rules.json"))[0]
    assert "It may not be the only one." in pages_of(SQUARES, expect="solvable")[1]


@needs_poppler
def test_a_template_of_your_own_gets_the_book(here):
    Path("own.typ").write_text("#json(bytes(sys.inputs.book)).sections.at(0).pages.at(0).items.at(0).notes.at(0)")
    assert pages_of(mended(name="First"), template="own.typ", font="dejavu sans mono")[0].strip() == "First"


def test_the_command_writes_the_same_bytes_as_the_library(here):
    svg = cli("convert", GAMES, "--to", "svg", "--per-page", 2).out
    assert svg == starcert.convert(starcert.read(GAMES), "svg", per_page=2)
    assert [group.get("class") for group in ElementTree.fromstring(svg)][:3] == ["page"] * 3
    assert cli("convert", GAMES, "--out", "command.pdf", "--title", "Games").status == 0
    starcert.write("library.pdf", starcert.read(GAMES), title="Games")
    assert Path("command.pdf").read_bytes() == Path("library.pdf").read_bytes()


@needs_poppler
def test_a_release_stands_alone_and_the_book_names_it(here):
    key = starcert.keygen("press.key")
    assert cli("book", GAMES, "--out", "release", "--sign-key", "press.key", "--workers", 1).status == 0
    puzzles = starcert.read(GAMES)
    said = output_of(sys.executable, "-I", "release/verifier.py", "release", "--list")
    assert "def nonogram" not in Path("release/verifier.py").read_text()
    assert all(
        it.digest[:8] in said and it.digest[:8] in Path("release/certified-puzzles.html").read_text() for it in puzzles
    )
    colophon = "".join(pages_of(puzzles, release="release")[-1].split())
    assert re.search(r"digest is (\w{64})", said)[1] in colophon
    assert key in colophon
    with pytest.raises(starcert.ConvertError, match="not among the certified"):
        starcert.write("other.pdf", [*puzzles, MENDED], release="release")


def test_a_release_does_not_replace_someone_elses_verifier(here):
    Path("verifier.py").write_text("mine")
    assert cli("book", GAMES, "--out", ".", "--workers", 1).status == 2
    assert Path("verifier.py").read_text() == "mine"


def test_another_edition_passes_if_its_puzzles_are_the_same(here):
    puzzles = starcert.read(GAMES)
    starcert.write("book.jsonl", puzzles)
    assert cli("book", "book.jsonl", "--out", "release", "--workers", 1).status == 0
    Path("book.jsonl").write_bytes(Path("book.jsonl").read_bytes().replace(b"\n", b"\r\n"))
    assert starcert.verify_book("release", "book.jsonl")
    starcert.write("second.jsonl", [mended(name="new"), *puzzles[1:-1]])
    reason = starcert.verify_book("release", "second.jsonl").reason
    assert reason.endswith(f"changed: row 1 (new); removed: the certified row {len(puzzles)}")


@pytest.mark.parametrize(
    ("keys", "flags", "complaint"),
    [
        ({"solution": "x....x....x....x"}, [], "stored answer is wrong"),
        ({"givens": "xx" + "?" * 14}, [], "verdict is none"),
        ({"boards": ["AAB"]}, [], "line 1"),
        ({"name": "\U00016a40"}, [], "no font has '\U00016a40'"),
        ({"name": "long " * 4000}, [], "too large"),
        ({}, ["--per-page", 21], "from 1 to 20"),
        ({}, ["--paper", "7x10"], "with its unit"),
        ({}, ["--font", "No Such Sans"], "neither a font file"),
        ({}, ["--template", "absent.typ"], "no template"),
        ({}, ["--release", "absent"], "is no release"),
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
