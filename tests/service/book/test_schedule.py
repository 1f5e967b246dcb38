"""The findings for a repeated answer, and for gaps and doubles in a schedule."""

import json
import re
from pathlib import Path

import pytest
from support import MENDED, cli, generated

import starcert

SCHEDULE = ["schedule-gap", "schedule-double"]
CORNER = {"family": "zip", "width": 2, "height": 2, "numbers": ["A1", "A2"]}

pytestmark = pytest.mark.usefixtures("here")


def write(path, records):
    Path(path).write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def dated(*days, key="date"):
    """A different puzzle for each day."""
    puzzles = generated(8, 6, 1, 1)
    return [{"name": f"p{at}"} | puzzles[at].to_json() | {key: day} for at, day in enumerate(days)]


def found(paths, codes):
    """The name and code of each finding, with these codes denied."""
    rows = starcert.check_book(paths, deny=codes).rows
    return [(row.name, finding.code) for row in rows for finding in row.findings if finding.code in codes]


def test_they_are_off_unless_named():
    same_day_and_answer = [
        CORNER | {"name": "plain", "date": "2027-01-01"},
        CORNER | {"name": "walled", "date": "2027-01-01", "walls": ["A1|A2"]},
    ]
    write("book.jsonl", [*same_day_and_answer, CORNER | {"date": "2027-01-09", "numbers": ["A1", "B1", "A2"]}])
    assert cli("book", "book.jsonl", "--strict").status == 0
    for code in ["repeated-answer", *SCHEDULE]:
        warned = cli("book", "book.jsonl", "--allow", code)
        assert warned.status == 0
        assert re.search(rf": warning: .* \[{code}\]", warned.out)
        assert cli("book", "book.jsonl", "--deny", code).status == 1


def test_an_answer_repeats_only_within_a_book():
    first = MENDED.to_json() | {"name": "first"}
    second = first | {"name": "second", "givens": starcert.check(MENDED).solution[0] + "?" * 15}
    assert found([write("both.jsonl", [first, second])], ["repeated-answer"]) == [("second", "repeated-answer")]
    assert found([write("a.jsonl", [first]), write("b.jsonl", [second])], ["repeated-answer"]) == []


def test_gaps_and_doubles_in_any_order():
    book = write("book.jsonl", dated("2028-03-05", "2028-02-28", "2028-03-01", "2028-02-28"))
    assert found([book], SCHEDULE) == [
        ("p3", "schedule-double"),
        ("2028-02-29", "schedule-gap"),
        ("2028-03-02 to 2028-03-04", "schedule-gap"),
    ]
    assert found([book], ["schedule-double"]) == [("p3", "schedule-double")]


@pytest.mark.parametrize("key", ["date", "Date", "name"])
def test_the_ways_to_write_a_date(key):
    days = dated("2026-12-30T08:00:00", "2026/12/31", "daily 2027.01.01", "20270102", key=key)
    assert found([write("book.jsonl", days)], SCHEDULE) == []


def test_a_puzzle_without_a_true_date_is_named():
    book = write("book.jsonl", dated("2027-02-28", "2027-02-30", "soon"))
    assert found([book], SCHEDULE) == [("p1", "schedule-gap"), ("p2", "schedule-gap")]


def test_all_books_make_one_schedule_for_each_family():
    january, february, again = dated("2027-01-31", "2027-02-01", "2027-01-31")
    zips = [CORNER | {"date": "2027-01-31"}, CORNER | {"date": "2027-02-01"}]
    books = [write("january.jsonl", [january, *zips]), write("february.jsonl", [february])]
    assert found(books, SCHEDULE) == []
    assert found([*books, write("extra.jsonl", [again])], SCHEDULE) == [("p2", "schedule-double")]


def test_a_gap_is_in_every_report_but_is_no_puzzle():
    book = write("book.jsonl", dated("2027-01-01", "2027-01-03"))
    reports = {"html": "report.html", "junit": "report.xml", "csv": "report.csv", "jsonl": "report.jsonl"}
    report = starcert.check_book([book], allow=["schedule-gap"], out="release", **reports)
    assert report.passed
    assert report.verdicts == {"unique": 2}
    for path in reports.values():
        assert "no star_battle puzzle for 2027-01-02" in Path(path).read_text()
    assert cli("verify", "release", "--book", book).status == 0


def test_every_family_must_cover_the_whole_span():
    days = dated(*(f"2027-01-0{day}" for day in range(1, 6)))
    book = write("book.jsonl", [*days, CORNER | {"date": "2027-01-02"}])
    assert found([book], SCHEDULE) == [("2027-01-01", "schedule-gap"), ("2027-01-03 to 2027-01-05", "schedule-gap")]


def test_until_extends_the_span():
    book = write("book.jsonl", dated("2027-01-01", "2027-01-02"))
    assert cli("book", book, "--until", "2027-01-02").status == cli("book", book, "--until", "2026/01/01").status == 0
    short = cli("book", book, "--until", "2027-01-04")
    assert (short.status, "2027-01-03 to 2027-01-04" in short.out) == (1, True)
    assert cli("book", book, "--until", "9999-12-31").status == 1
    assert cli("book", book, "--until", "soon").status == 2


def test_a_level_under_a_date_keeps_it_beside_its_name():
    first, second = dated("", "", key="note")
    Path("days.json").write_text(json.dumps({"2027-01-01": first, "2027-01-03": second}))
    assert [puzzle.name for puzzle in starcert.read("days.json")] == ["p0", "p1"]
    assert found(["days.json"], SCHEDULE) == [("2027-01-02", "schedule-gap")]


def test_several_games_may_be_named_by_one_date():
    games = [MENDED.to_json(), CORNER, {"family": "sudoku", "givens": "1.3. ..2. .3.. ...."}]
    assert starcert.check_book(write("day.jsonl", [game | {"date": "2027-01-01"} for game in games]), strict=True)
