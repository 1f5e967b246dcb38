"""A file is read as the puzzle that its author meant, or refused, or the guess is shown."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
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
    if verdicts == "invalid":
        assert "refused" in allowed
        assert row["cause"] in records[0]["error"].removeprefix(str(FAULTS / row["file"]))
    elif "warned" in allowed:
        assert row["cause"] in records[0]["warnings"][0]
    else:
        assert verdicts in allowed


@st.composite
def rules(draw):
    """A sign or a wall between two neighbours, in one of the shapes that files have."""
    row, column = draw(st.integers(0, 2)), draw(st.integers(0, 2))
    other_row, other_column = draw(st.sampled_from([(row + 1, column), (row, column + 1)]))
    first, second = [row, column], [other_row, other_column]
    sign = draw(st.sampled_from(["=", "x", "×", "equal", "opposite"]))
    shapes = [
        [[first, second]],
        [[first, second, sign]],
        [{"from": first, "to": second, "type": sign}],
        [{"a": {"row": row, "col": column}, "b": {"row": other_row, "col": other_column}, "kind": sign}],
        [{"r1": row, "c1": column, "r2": other_row, "c2": other_column, "sign": sign}],
        {f"{row},{column}-{other_row},{other_column}": sign},
        f"{'ABCD'[column]}{row + 1}={'ABCD'[other_column]}{other_row + 1}",
    ]
    value = draw(st.sampled_from(shapes))
    return draw(st.sampled_from([value, {"inner": value}]))


KEYS = st.from_regex(r"[a-z]{2,8}([A-Z][a-z]{2,5})?", fullmatch=True) | st.sampled_from(["clues", "meta", "hints"])


@given(st.sampled_from([TANGO, QUEENS]), KEYS, rules(), st.booleans())
def test_a_rule_under_any_key_changes_the_puzzle_or_is_mentioned(record, key, rule, beside):
    before = only(record)
    after = only({"puzzles": [record], key: rule} if beside else record | {key: rule})
    is_refused = isinstance(after, starcert.Invalid)
    assert is_refused or after != before or key in " ".join(starcert.check(after).warnings)


def test_a_key_that_only_looks_like_a_rule_can_be_ignored():
    record = QUEENS | {"tutorial": [[[0, 0], [0, 1]]]}
    assert "--ignore-key tutorial" in only(record).error
    assert only(record, ignore_keys=["tutorial"]) == FIVE


def test_an_unread_list_is_named_once():
    puzzles = starcert.parse(json.dumps([QUEENS | {"tags": ["easy"]}] * 3))
    assert [len(result.warnings) for result in starcert.check_many(puzzles)] == [1, 0, 0]


@pytest.mark.parametrize("command", ["check", "audit", "grade", "hint", "book", "convert --to json"])
@pytest.mark.parametrize("remote", [False, True])
def test_every_command_shows_a_guess(command, remote, server):
    where = ["--server", server.address] if remote else []
    for style in ([], ["--json"]):
        ran = cli(*command.split(), FAULTS / "bare_array_two_stars.json", *where, *style)
        assert (ran.out + ran.err).count("one was assumed") == 1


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
        ("https://puzz.link/p?nurikabe/5/5/g5k", "family 'nurikabe', which starcert does not read"),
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
