"""The command line, as a person reads it."""

import json
import re

import pytest
from support import DEMO, MENDED, SOUND, SQUARES, cli

import starcert

AMBIGUOUS_LINKS = ["https://puzz.link/p?starbattle/5/5/1/8ll41qcb", "https://puzz.link/p?sudoku/4/4/1u"]


@pytest.mark.parametrize("command", ["check", "audit", "grade", "hint", "book", "certify --out out"])
def test_an_error_names_its_place_once(here, command):
    assert cli(*command.split(), "nosuch.csv").out.count("nosuch.csv") == 1
    (here / "book.csv").write_text("name,board\nshort,AAB\n")
    first_line = cli(*command.split(), "book.csv").out.splitlines()[0]
    assert first_line.startswith("book.csv, line 2 (short): ")
    assert first_line.count("book.csv") == 1


def test_totals_are_in_english():
    for command in ("check", "book"):
        assert "1 unique, 1 with several solutions, 1 with no solution" in cli(command, DEMO).out


def test_verify_shows_a_record_that_can_be_read_again(here):
    cli("certify", DEMO, "--out", "certs")
    records = re.findall("about: (.*)", cli("verify", "certs").out)
    assert [starcert.parse(record)[0] for record in records] == starcert.read(DEMO)


def test_a_label_never_touches_a_star():
    drawing = starcert.draw(SOUND, SOUND.answer)
    assert not re.search("[A-Z]★", drawing)
    rows = "".join(line for line in drawing.splitlines() if "┃" in line)
    assert sorted(re.findall("[A-Z]", rows)) == sorted("ABCDEFG" * 2)


@pytest.mark.parametrize("names", ["B1 !A1", "b1,!a1", "B1=x A1=."])
def test_marks_may_be_cell_names(client, names):
    assert client.hint(MENDED, names) == client.hint(MENDED, ".x" + "?" * 14)


def test_a_takuzus_marks_may_be_cell_names():
    puzzle = starcert.Takuzu("0... ..1. .... ....")
    assert puzzle.with_givens("A1=0 C2=1 D4 !A4").givens == "0?????1?????0??1"


@pytest.mark.parametrize(("names", "cause"), [("E9", "no cell E9"), ("A1=7", "not '7'"), ("A1 !A1", "is both")])
def test_wrong_cell_names_are_refused(names, cause):
    ran = cli("hint", "AAAB/AABB/CCDD/CCDD", "--marks", names)
    assert ran.status == 2
    assert cause in ran.out


@pytest.mark.parametrize("link", AMBIGUOUS_LINKS)
def test_an_audit_of_a_link_prints_the_mended_link(link):
    (mended,) = re.findall(r"The mended link: (\S+)", cli("audit", link).out)
    best = json.loads(cli("audit", link, "--json").out)["repairs"][0]["puzzle"]
    assert starcert.parse(mended) == starcert.parse(json.dumps(best))
    assert starcert.check(starcert.parse(mended)[0]).verdict == "unique"


def test_a_takuzus_record_may_have_spaces_between_its_rows():
    record = {"family": "takuzu", "width": 4, "height": 2, "givens": "0??? ??1?"}
    assert starcert.parse(json.dumps(record))[0].givens == "0?????1?"


def test_an_audit_of_a_grid_prints_no_link():
    assert "link" not in cli("audit", SQUARES.boards[0]).out


def test_half_lookahead_names_every_unit_that_it_rests_on():
    positions = json.loads((DEMO.parents[1] / "tests" / "data" / "positions.json").read_text())
    for name in ("half lookahead", "half lookahead across boards"):
        (puzzle,) = starcert.parse(json.dumps(positions[name]["puzzle"]))
        step = starcert.hint(puzzle, positions[name]["marks"]).step
        assert len(step.units) > 1
        assert all(unit in step.reason for unit in step.units)


def test_a_tango_that_needs_a_clue_struck_out_and_another_added_is_mended():
    puzzle = starcert.Takuzu("0... ..1. .... ....", signs=["A1=B1", "B1=C1"])
    audit = starcert.audit(puzzle)
    assert audit.conflict.sentence.endswith("can't both stand")
    assert audit.repairs[0].sentence.startswith("strike out")
    assert starcert.check(audit.repairs[0].puzzle).solution == audit.repairs[0].solution


def test_a_wrong_stored_answer_shows_in_an_audit_and_in_a_books_certificate(here):
    starcert.write("wrong.csv", MENDED.with_answer("xxxx............"))
    assert "store its solution as the answer: .x.....xx.....x." in cli("audit", "wrong.csv").out
    assert cli("book", "wrong.csv", "--out", "certs").status == 1
    assert "the book failed the gate" in cli("verify", "certs", "--book", "wrong.csv").out


def test_convert_takes_its_format_from_the_files_name(here):
    assert cli("convert", DEMO, "--out", "book.jsonl").status == 0
    assert json.loads((here / "book.jsonl").read_text().splitlines()[0])["name"] == "sound"
    assert cli("convert", DEMO).status == 2
