"""In every family and container, a rule under an unknown name stops the verdict, and a description doesn't."""

import json

import pytest
from containers import CONTAINERS, RECORDS, as_csv, as_workbook
from hypothesis import given
from hypothesis import strategies as st
from sample_files import FAULTS, FIVE, FIVE_ROWS
from servers import post
from support import AMBIGUOUS, MENDED, cli

import starcert
from starcert import Invalid, Sudoku

SUDOKU = "..2...5....7..94.2.547..1.862...............1...86....1.5.92..4.3.41..8...63....."
ROWS = [SUDOKU[at : at + 9] for at in range(0, 81, 9)]


@st.composite
def rules(draw):
    """A switch, a grid, some cells, or a mark between neighbours, in the shapes that files have."""
    row, column = draw(st.integers(0, 2)), draw(st.integers(0, 2))
    other_row, other_column = draw(st.sampled_from([(row + 1, column), (row, column + 1)]))
    first, second = [row, column], [other_row, other_column]
    sign = draw(st.sampled_from(["=", "x", "×", "equal", "opposite"]))
    shapes = [
        *(True, "yes", 1),
        *("AABBAABBCCDDCCDD", ["AABB", "AABB", "CCDD", "CCDD"], [[0, 1, 0, 0]] * 4),
        *([first], [row * 4 + column], f"r{row + 1}c{column + 1} r4c4", [{"cells": [first, second], "sum": 3}]),
        [[first, second, sign]],
        [{"r1": row, "c1": column, "r2": other_row, "c2": other_column, "sign": sign}],
        {f"{row},{column}-{other_row},{other_column}": sign},
        f"{'ABCD'[column]}{row + 1}={'ABCD'[other_column]}{other_row + 1}",
    ]
    name = draw(
        st.from_regex(r"q[a-z]{2,8}(Q[a-z]{2,5})?", fullmatch=True) | st.sampled_from(["antiknave", "knightMoves"])
    )
    rule = {name: draw(st.sampled_from(shapes))}
    return draw(st.sampled_from([rule, {"meta": rule}, {"options": rule}, {"variant": "fog of war"}]))


DESCRIPTIONS = st.sampled_from(
    [
        {"author": "N. N.", "published_at": "2026-03-01T10:00:00Z"},
        {"Verified": True, "rating": 1, "is_featured": "yes"},
        {"tags": ["spring", "easy"], "colors": {"A": "#ff0000"}, "palette": [[255, 0, 0], [0, 0, 255]]},
        {"comment": "goes on page 3, top; see A4", "clueCount": 24, "antiknave": False, "cages": []},
        {"meta": {"seed": 1, "generator": "ours 2.1", "stats": {"guesses": 0, "time": 1.5}}},
        {"type": "daily", "variant": "Classic", "qanything": "a few words", "qnumber": 17},
    ]
)


def read(container, record, more):
    (entry,) = starcert.parse(CONTAINERS[container](record, more))
    return entry


@pytest.mark.parametrize("container", CONTAINERS)
@given(record=st.sampled_from(RECORDS), rule=rules())
def test_a_rule_under_an_unknown_name_never_leaves_a_verdict(container, record, rule):
    entry = read(container, record, rule)
    assert isinstance(entry, Invalid)
    assert f"--ignore-key {next(iter(rule))}" in entry.error


@pytest.mark.parametrize("container", CONTAINERS)
@given(record=st.sampled_from(RECORDS), description=DESCRIPTIONS)
def test_a_description_never_changes_a_puzzle(container, record, description):
    entry = read(container, record, description)
    assert entry == read("JSON", record, {})
    assert not entry.reading_notes()


@pytest.mark.parametrize(
    "text",
    [
        '{"size": 3, "numbers": [{"row": 0, "col": 0, "isMystery": true}, {"row": 2, "col": 2}]}',
        '{"size": 3, "numbers": [0, 8], "walls": [{"from": [0, 0], "to": [0, 1], "oneWay": true}]}',
        '{"size": 4, "signs": [{"a": [0, 0], "b": [0, 1], "type": "=", "liar": true}]}',
        '{"size": 4, "grid": [[{"value": 1, "given": true}, {"odd": true}, {}, {}]]}',
        f"{SUDOKU} r1c1,r2c2",
        f"https://example.org/sudokux.aspx?bd={SUDOKU}",
        f"https://example.org/?bd={SUDOKU}&knight=1",
        f'<opensudoku><game data="{SUDOKU}" diagonalRule="true"/></opensudoku>',
        "\n".join(ROWS) + "\nrules: digits a knight's move apart differ",
        "min: +1 x1;\n+1 x1 +1 x2 >= 1;",
    ],
)
def test_a_rule_deep_in_a_value_or_in_a_link_is_not_dropped(text):
    (entry,) = starcert.parse(text)
    assert "may be a rule" in entry.error


def test_a_one_is_a_count_where_its_column_has_other_numbers():
    assert starcert.parse(f"puzzle,qmagic\n{SUDOKU},1\n{SUDOKU},3\n") == [Sudoku(SUDOKU)] * 2
    first, second = starcert.parse(f"puzzle,qmagic\n{SUDOKU},1\n{SUDOKU},0\n")
    assert ("qmagic" in first.error, second) == (True, Sudoku(SUDOKU))


ODD_PACK = json.dumps([{"level": 3, "plan": {"zones": FIVE_ROWS, "mood": "calm"}}])


def test_a_refusal_gives_the_flags_that_work_everywhere(here, server):
    (here / "pack.json").write_text(ODD_PACK)
    assert "--map boards=plan.zones" in cli("check", "pack.json").out
    assert starcert.read("pack.json", map={"boards": "plan.zones"}) == [FIVE]
    assert "multiple" in cli("check", "pack.json", "--map", "boards=plan.zones").out
    request = {"file": {"text": ODD_PACK}, "options": {"map": ["boards=plan.zones"]}}
    _, reply, _ = post(f"{server.web}starcert.v1.Certifier/Read", request, {"Content-Type": "application/json"})
    assert reply["rows"][0]["puzzle"]["starBattle"]["boards"] == list(FIVE.boards)
    (here / "manifest.json").write_text('{"categories": [{"id": "pack", "map": {"boards": "plan.zones"}}]}')
    assert starcert.check_book(".").verdicts == {"multiple": 1}
    with pytest.raises(starcert.InvalidArgument, match="no role 'bords'"):
        starcert.parse(ODD_PACK, map=["bords=plan"])


def test_no_ordinary_sudoku_is_refused_for_its_neighbours():
    """A row's last digit and the next row's first may be alike."""
    line = "........1" + "1.......2" + "2.......3" + "3.......4" + "456789..." + "." * 36
    assert starcert.parse(line) == [Sudoku(line)]


def test_every_way_to_hold_a_sudoku():
    sheet = [[int(digit) if digit != "." else "" for digit in row] for row in ROWS]
    forms = [
        as_csv(sheet, "\t"),
        as_csv(sheet, ";"),
        as_workbook([["Spring puzzles"]], sheet),
        "#Aauthor\n#Dfor Tuesday\n" + "\n".join(ROWS),
        "\n".join(" ".join(row).replace(".", "_") for row in ROWS)
        + "\n\nThe solution is unique.\nNumber of Guesses: 1",
        f"0000183b305c {SUDOKU.replace('.', '0')}  1.2",
        SUDOKU.replace(".", "*"),
        json.dumps([0 if digit == "." else int(digit) for digit in SUDOKU]).join(['{"puzzle": ', "}"]),
    ]
    assert [starcert.parse(form) for form in forms] == [[Sudoku(SUDOKU)]] * len(forms)


def test_boxes_that_could_lie_either_way_are_not_guessed():
    turned = (it.transformed("diagonal mirror") for it in starcert.generate("sudoku", size=6, count=4))
    upright = next(it for it in turned if starcert.check(Sudoku(it.givens)).verdict != "unique")
    assert "2x3 or 3x2" in starcert.parse(upright.givens)[0].error
    assert starcert.parse(f"{upright.givens} {upright.answer}") == [upright]


def test_a_tango_passes_the_strict_gate_as_it_is():
    assert cli("book", FAULTS / "tango_letters_and_sign_lines.txt", "--strict").status == 0


def test_text_keeps_what_a_row_says():
    (puzzle,) = starcert.parse(json.dumps({"regions": FIVE_ROWS, "author": "N. N.", "tier": "Hard", "title": "Oak"}))
    (back,) = starcert.parse(starcert.convert(puzzle, "text"))
    assert (back, back.source.extras) == (puzzle, puzzle.source.extras)


def test_damage_beyond_the_start_names_its_line():
    book = ("name,board\nZoë,AAABAABBCCDDCCDD\n" + "a,AAABAABBCCDDCCDD\n" * 10_000).encode() + b"\xff,AAAB\n"
    with pytest.raises(starcert.ReadError, match="line 10003 is damaged"):
        starcert.parse(book)


def test_a_workbook_of_several_sheets_is_gated_certified_and_verified(here):
    sheets = [[["name", "board_1"], [name, puzzle.boards[0]]] for name, puzzle in (("a", MENDED), ("b", AMBIGUOUS))]
    (here / "book.ods").write_bytes(as_workbook(*sheets))
    report = starcert.check_book("book.ods", out="release", html="report.html")
    assert [(file.path, file.rows, file.failed) for file in report.files] == [("book.ods", 2, 1)]
    assert cli("verify", "release", "--book", "book.ods", "--expect", "any").status == 0


@pytest.mark.parametrize("count", [3, 4, 5, 16])
def test_boards_of_one_cell_are_not_read_back_as_one_board(count):
    puzzle = starcert.StarBattle([[["A"]]] * count)
    assert starcert.parse(starcert.convert([puzzle], "json"))[0].boards == ("A",) * count
