"""CSV with a record in each row, which holds any family."""

import csv
import io
import json
import re

import pytest
from support import MENDED, ROOT

import starcert

TAKUZU = {"family": "takuzu", "width": 4, "height": 4, "givens": "0???????????????", "signs": ["A1=B1", "C3xC4"]}
MODEL = {"family": "model", "variables": {"lamp": "bool", "pet": ["cat", 'a, "b"']}, "rules": [{"any": ["lamp"]}]}
CORNER = {"family": "zip", "width": 2, "height": 2, "numbers": ["A1", "A2"]}
GAMES = [json.loads(line) for line in (ROOT / "examples" / "games.jsonl").read_text().splitlines()]
RECORDS = [TAKUZU | {"distinct_lines": True}, MODEL, *GAMES]


def read(record):
    return starcert.parse(json.dumps(record))[0]


def rows_of(puzzles):
    return list(csv.DictReader(io.StringIO(starcert.convert(puzzles, "csv"))))


def parse_rows(rows, delimiter=","):
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0], delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return starcert.parse(out.getvalue())


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["family"])
def test_a_round_trip_keeps_rules_name_answer_and_columns(record):
    answer = starcert.check(read(record)).solutions[0]
    puzzle = read(record | {"name": '=Zoë, "the first"', "solution": answer, "tier": "Hard", "score": 7})
    text = starcert.convert(puzzle, "csv")
    (back,) = starcert.parse(text)
    assert (back.to_record(), back.name, back.answer) == (puzzle.to_record(), puzzle.name, answer)
    assert back.source.extras == {"tier": "Hard", "score": "7"}
    assert starcert.convert(back, "csv") == text
    assert rows_of(puzzle)[0]["name"].startswith("'=")


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_families_may_be_mixed(delimiter):
    puzzles = [*map(read, RECORDS), MENDED]
    assert parse_rows(rows_of(puzzles), delimiter) == puzzles


def test_a_star_battle_book_takes_no_other_family():
    with pytest.raises(starcert.ConvertError, match="only Star Battle"):
        starcert.convert([MENDED, read(CORNER)], "csv")


@pytest.mark.parametrize(
    ("column", "answer"),
    [
        ("", "0011101001011100"),
        ("11101001011100", "0011101001011100"),
        ("1.1101E+13", "0011101001011100"),
        ("1100010110100011", "1100010110100011"),
    ],
)
def test_an_edited_answer_counts_but_not_one_that_became_a_number(column, answer):
    (row,) = rows_of(read(TAKUZU | {"solution": "0011101001011100"}))
    assert parse_rows([row | {"solution": column}])[0].answer == answer


@pytest.mark.parametrize("damage", [{"record": "{"}, {"record": "[]"}, {"record": ""}, {"family": "sudoku"}])
def test_a_bad_row_is_invalid_and_the_next_is_read(damage):
    (row,) = rows_of(read(CORNER))
    bad, good = parse_rows([row | damage, row])
    assert isinstance(bad, starcert.Invalid)
    assert "line 2" in bad.error
    assert good == read(CORNER)


def test_a_record_that_could_not_be_read_back_is_refused():
    large = read(MODEL | {"rules": MODEL["rules"] * 100_000})
    with pytest.raises(starcert.ConvertError, match="too large"):
        starcert.convert(large, "csv")


def test_the_example_in_the_manual():
    (text,) = re.findall(r"^```csv\n(.*?)^```", (ROOT / "docs" / "formats.md").read_text(), re.MULTILINE | re.DOTALL)
    (puzzle,) = starcert.parse(text)
    assert puzzle == read(CORNER)
    assert puzzle.answer == starcert.check(puzzle).solution
