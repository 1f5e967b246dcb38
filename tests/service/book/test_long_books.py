"""A long book, whose parts the workers read by themselves, gets the very report that one process gives."""

import gzip
import json
import random
from pathlib import Path

import pytest
from support import AMBIGUOUS, IMPOSSIBLE, cli, generated

import starcert
from starcert_puzzles.formats.parts import Part

HEADER = "name,stars,board_1,board_2,solution,note"
PUZZLES = generated(90, 6, 1, 2)
SUDOKU = starcert.generate("sudoku", 1, seed=1)[0]
ANSWER = starcert.check(SUDOKU).solution


@pytest.fixture(autouse=True)
def parts_read(here, monkeypatch):
    """Makes a few rows a long book. Lists, for each part that is read in this process, whether it could be."""
    monkeypatch.setattr("starcert_puzzles.formats.decoding._BLOCK", 1024)
    monkeypatch.setattr("starcert_service.book.batches._LEAST_BYTES_A_WORKER", 1)
    monkeypatch.setattr("starcert_service.book.batches._SECONDS_A_PART", 1e-9)
    monkeypatch.setattr("starcert_service.execution.runners._SECONDS_BEFORE_PROCESSES", 1e9)
    outcomes, read = [], Part.entries

    def noting(part):
        entries = read(part)
        outcomes.append(entries is not None)
        return entries

    monkeypatch.setattr(Part, "entries", noting)
    return outcomes


def table_rows():
    rows = [f"p{at},1,{','.join(it.boards)},{it.answer},fine" for at, it in enumerate(PUZZLES)]
    rows[20] = f"loose,1,{AMBIGUOUS.boards[0]},,,"
    rows[31] = f",1,{IMPOSSIBLE.boards[0]},,,"
    rows[47] = "torn,1,AAB,,,"
    rows[66] = rows[3].replace("p3,", "again,")
    rows[70] = rows[70].replace("p70,", "p5,")
    return rows


def outcome(path, workers, **options):
    problems = []
    report = starcert.check_book(path, workers=workers, on_problem=problems.append, **options)
    rows = [[row.to_json() for row in some] for some in (problems, report.rows)]
    return rows, report.files, report.counts, report.rules, report.exit_status


def require_same(path, **options):
    for keep_rows in (False, True):
        assert outcome(path, 2, keep_rows=keep_rows, **options) == outcome(path, 1, keep_rows=keep_rows, **options)


def json_lines():
    return [json.dumps(it.to_json()) for it in (*PUZZLES[:40], AMBIGUOUS, SUDOKU, PUZZLES[7], *PUZZLES[40:])]


def sudoku_lines():
    return [SUDOKU.givens.replace(".", "0")[:-1] + str(at % 10) for at in range(80)]


CLEAN = {
    "a table": lambda: "\n".join([HEADER, *table_rows()]),
    "a title, semicolons and Windows' line ends": lambda: "\r\n".join(["Spring", "", HEADER, *table_rows()]).replace(
        ",", ";"
    ),
    "empty lines and comments": lambda: "\n\n# checked\n".join([HEADER, *table_rows()]) + "\n\n",
    "no header": lambda: "".join(f"p{at},6,{','.join(it.boards)},{it.answer}\n" for at, it in enumerate(PUZZLES * 2)),
    "JSON Lines": lambda: "\n".join(json_lines()),
    "a Sudoku on each line": lambda: "\n".join(["# hard ones", *sudoku_lines()]),
}


@pytest.mark.parametrize("layout", CLEAN)
def test_a_book_with_a_row_on_each_line_is_read_in_parts(layout, parts_read):
    Path("book").write_bytes(CLEAN[layout]().encode())
    require_same("book")
    assert len(parts_read) > 10
    assert all(parts_read)


@pytest.mark.parametrize("code", ["repeated-answer", "schedule-gap"])
def test_findings_that_need_other_rows_are_the_same(code):
    Path("book.csv").write_text(CLEAN["a table"]())
    Path("manifest.json").write_text(json.dumps({"categories": [{"id": "book", "stars": 2}]}))
    require_same("book.csv", deny=[code], ignore=["duplicate-name"])
    assert {code, "stars-mismatch"} <= {it.code for it in starcert.check_book("book.csv", deny=[code]).findings}


UPSETS = {
    "a second header": (lambda: [HEADER, *table_rows()], "name,stars,board_2,board_1,solution,givens"),
    "one that looks like a comment": (
        lambda: [f"#,{HEADER}", *(f"7,{row}" for row in table_rows())],
        "#,name,note,board_1,board_2,solution,stars",
    ),
    "a quoted line break": (lambda: [HEADER, *table_rows()], f'odd,1,{IMPOSSIBLE.boards[0]},,,"one\ntwo"'),
    "a quotation that never ends": (lambda: [HEADER, *table_rows()], f'odd,1,{IMPOSSIBLE.boards[0]},,,"one'),
    "an empty row": (lambda: [HEADER, *table_rows()], ",,,,,"),
    "two records on a line": (json_lines, json.dumps([AMBIGUOUS.to_json(), IMPOSSIBLE.to_json()])),
    "an answer under its puzzle": (sudoku_lines, f"{SUDOKU.givens}\n{ANSWER}"),
}


@pytest.mark.parametrize("upset", UPSETS)
def test_a_line_that_is_no_row_changes_nothing_wherever_it_falls(upset, parts_read):
    lines, odd = UPSETS[upset]
    for at in range(14, 26):  # more than a block, so also at a part's very end and start
        Path("book").write_text("\n".join([*lines()[:at], odd, *lines()[at:32]]))
        assert outcome("book", 2) == outcome("book", 1)
    assert set(parts_read) == {True, False}


@pytest.mark.parametrize("heading", ['"my\nname"', '"Puzzle\n#"'])
def test_a_header_with_a_line_break_and_a_json_document_are_read_as_usual(heading):
    rows = [row.replace(",1,", ",2,") for row in table_rows()]
    Path("a.csv").write_text("\n".join([HEADER.replace("name", heading), *rows]))
    starcert.write("b.json", PUZZLES)
    require_same(["a.csv", "b.json"])


@pytest.mark.parametrize("damage", ["cut gzip", "another encoding"])
def test_a_book_that_breaks_off_fails_at_the_same_row(damage, parts_read):
    noise = random.Random(1)
    data = "\n".join([HEADER, *(f"{row} é{noise.random()}" for row in table_rows() * 5)]).encode()
    Path("book").write_bytes(gzip.compress(data)[:-3000] if damage == "cut gzip" else data + b"\n\xff\xfe\n")
    require_same("book")
    assert (
        "can't be read after puzzle"
        in cli("book", "book", "--workers", "2", "--json").records[-1]["findings"][0]["message"]
    )
    assert parts_read


def test_parts_go_to_other_processes(monkeypatch, parts_read):
    monkeypatch.setattr("starcert_service.execution.runners._SECONDS_BEFORE_PROCESSES", 0)
    Path("book").write_text(CLEAN["JSON Lines"]())
    assert outcome("book", 2) == outcome("book", 1)
    assert parts_read == []
