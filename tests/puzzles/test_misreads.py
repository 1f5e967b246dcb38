"""A file is read as the puzzle that its author meant, or refused, or the guess is shown."""

import csv
import json

import pytest
from sample_files import FAULTS, FIVE, FIVE_ROWS, penpa_link
from servers import post
from support import MENDED, cli

import starcert
from starcert import StarBattle

with open(FAULTS / "expected.tsv") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t"))

TANGO = {"grid": [[0, 0, 1, 1], [1, 1, 0, 0], [0, 1, 0, 1], [1, 0, None, None]]}
QUEENS = {"regions": FIVE_ROWS}


def only(value, **settings):
    (entry,) = starcert.parse(value if isinstance(value, str) else json.dumps(value), **settings)
    return entry


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: f"{row['file']} {row['flags']}")
def test_files_that_were_misread_or_refused(row):
    records = cli("check", "--json", FAULTS / row["file"], *row["flags"].split()).records
    verdicts = ",".join(record["verdict"] for record in records)
    allowed = row["right"].split(" or ")
    if set(verdicts.split(",")) == {"invalid"}:
        assert "refused" in allowed
        assert row["cause"] in records[0]["error"].removeprefix(str(FAULTS / row["file"]))
    else:
        assert verdicts in allowed


def test_a_wrong_answer_in_a_table_fails_the_gate():
    assert "wrong-answer" in cli("book", FAULTS / "table_answer.csv").out


def test_a_key_that_only_looks_like_a_rule_can_be_ignored():
    record = QUEENS | {"tutorial": [[[0, 0], [0, 1]]]}
    assert "--ignore-key tutorial" in only(record).error
    assert only(record, ignore_keys=["tutorial"]) == FIVE


@pytest.mark.parametrize("command", ["check", "audit", "grade", "hint", "book", "convert --to json"])
@pytest.mark.parametrize("remote", [False, True])
def test_every_command_shows_a_guess(command, remote, server):
    where = ["--server", server.address] if remote and "convert" not in command else []
    for style in ([], ["--json"]):
        ran = cli(*command.split(), FAULTS / "board_then_marks.txt", *where, *style)
        assert (ran.out + ran.err).count("taken for a player's marks") == 1


def test_rows_are_one_board_by_every_way_in(server):
    rows = ["AAAB", "AABB", "CCDD", "CCDD"]
    assert only(" ".join(rows)) == only({"boards": rows}) == StarBattle(rows) == MENDED
    request = {"puzzle": {"starBattle": {"boards": rows, "stars": 1}}}
    _, reply, _ = post(f"{server.web}starcert.v1.Certifier/Check", request, {"Content-Type": "application/json"})
    assert reply["result"]["verdict"] == "VERDICT_UNIQUE"


def test_four_tiny_boards_stay_four(client):
    tiny = StarBattle(["AA BB", "AB AB", "AA AB", "AB BB"])
    assert len(tiny.boards) == 4
    assert client.check(tiny).verdict == "none"
    assert only(starcert.convert(tiny, "json")) == tiny


def test_a_schedule_is_named_by_its_dates():
    assert [puzzle.name for puzzle in starcert.read(FAULTS / "schedule_by_date.json")] == ["2027-01-01", "2027-01-03"]


@pytest.mark.parametrize("code", ["levels[0].regions[0] = 'AAAAA';", "levels.push(makeLevel());"])
def test_a_script_that_changes_its_levels_is_refused(code):
    script = f"const levels = [{json.dumps(QUEENS)}];\n"
    assert only(script) == FIVE
    assert "never runs" in only(script + code).error


def test_xml_may_declare_no_entity():
    plain = (FAULTS / "legup_star.xml").read_text()
    declared = '<!DOCTYPE Legup [<!ENTITY five "5">]>' + plain[plain.index("<Legup") :]
    with pytest.raises(starcert.ReadError, match="entit"):
        starcert.parse(declared)


def test_a_drawing_with_marks_that_mean_nothing_is_refused():
    assert "shading" in only(penpa_link(FIVE_ROWS, zS={"20": 1})).error
    assert "cut short" in only(penpa_link(FIVE_ROWS)[:-12]).error


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("https://example.org/daily", "fetches nothing"),
        ("https://puzz.link/p?fillomino/5/5/g5k", "family 'fillomino', which starcert does not read"),
    ],
)
def test_a_link_that_is_not_read_says_so(argument, cause):
    ran = cli("check", argument)
    assert ran.status == 2
    assert cause in ran.out + ran.err


def test_a_typed_grid_is_a_puzzle_and_a_lone_puzzle_has_its_files_name(here):
    assert cli("check", "AAAB AABB CCDD CCDD").status == 0
    (here / "monday.txt").write_text("\n".join(FIVE_ROWS))
    assert cli("check", "monday.txt").out.startswith("monday.txt: multiple")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"family": "heyawake", "regions": ["a b a"], "grid": ["2 . ."]}', "is in pieces"),
        ('{"family": "lits", "regions": ["1 1 1 1", "2 2 2 ."]}', "D2 is in no region"),
        (json.dumps({"size": 4, "grid": [[{"value": 1}, {}, {}, {}], *[[{}] * 4] * 3]}), "may be a player's"),
    ],
)
def test_a_genre_or_a_variant_that_could_be_meant_in_two_ways_is_refused(text, cause):
    (entry,) = starcert.parse(text)
    assert cause in entry.error


def test_a_narrow_grid_of_numbers_is_not_taken_for_its_own_header():
    puzzle = starcert.Hitori("2 2 / 1 2 / 2 1")
    assert starcert.parse(starcert.convert(puzzle, "text")) == [puzzle]
