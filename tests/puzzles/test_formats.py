import codecs
import csv
import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import ANSWER, CLEAN, FIVE, FIVES, FLAT, SBN, SEEDS, SMALL_TANGO, TASK, URL, drawn
from support import BOOK, MENDED, SOUND, chances, cli, generated, puzzles

import starcert
from starcert import Invalid, StarBattle, Takuzu
from starcert_puzzles.families.star_battle import csv_book
from starcert_puzzles.formats.table import PADDING

pytestmark = pytest.mark.native

HEADER, *ROWS = CLEAN.splitlines()
A, B = SOUND.boards


def facts(entries):
    return [(it.name, getattr(it, "error", None) or it.to_json(), getattr(it, "answer", None)) for it in entries]


def quoted(text):
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(csv.reader(text.splitlines()))
    return out.getvalue()


SAVED = {
    "a byte order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "quotes": quoted(CLEAN),
    "a loud header": "\n".join([HEADER.upper().replace("_", " #"), *ROWS]),
    "a title": "Spring book,,,\n\nsecond printing, 2026\n" + CLEAN,
    "a title in a Windows code page": "Rätsel\n".encode("cp1252") + CLEAN.encode(),
    "empty rows and comments": CLEAN.replace("\n", "\n,,,\n\n# a, remark\n"),
    "the header again": "\n".join([HEADER, *ROWS[:3], HEADER, *ROWS[3:]]),
    "more fields than headings": "\n".join([HEADER, *(f"{row},True,834.0" for row in ROWS)]),
    "a column without a heading": CLEAN.replace("name,", "name,,")
    .replace(",8,1,", ",,8,1,")
    .replace(",6,1,", ",,6,1,")
    .replace(",10,2,", ",,10,2,"),
    "capital X": CLEAN.replace(".x", ".X").replace("x.", "X."),
    "numbers with decimals": CLEAN.replace(",8,1,", ",8.0,1.0,"),
    "numbers with exponents": CLEAN.replace(",10,2,", ",1.00E+01,2E0,"),
    "a fence": f"```csv\n{CLEAN}```\n",
    "stars from the answers": CLEAN.replace("stars", "remark"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_book_reads_the_same_however_it_was_saved(how):
    assert facts(starcert.parse(SAVED[how])) == facts(starcert.read(BOOK))


def test_a_book_without_a_header_and_with_an_empty_first_board():
    first, second = starcert.parse(f"one,7,{A},{B},{SOUND.answer},834.0,UNSOLVED,False\ntwo,7,,{B},,1,free text,True\n")
    assert (first, first.answer, first.source.extras["tier"]) == (SOUND, SOUND.answer, "UNSOLVED")
    assert (second.boards, second.source.line) == ((B,), 2)


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (f"name,N,board_1\na,7,{A}\nb,7,{A[1:]}\nc,7,{A}", [None, "line 3: board 1 has 48 cells", None]),
        (f"name,N,board_1\na,seven,{A}\nTotal", ["N must be a whole number", "line 3: there is no puzzle"]),
        (f'name,N,board_1\n"a,7,{A}\nb,7,{A}\nc",7,{A}', ["lines 2 to 4 were not read"]),
        (f'name,N,board_1\n"two\nlines",7,{A}\nb,7,{A[1:]}', [None, "line 4"]),
        (f"name,N,board_1\nBoard 1,7,{A}\nBoard 2,7,{A[1:]}", [None, "48 cells"]),
        (f"a,{A}\nname,board\nz,{A}", ["line 1", None]),
        (f'"a,7,{A},,"\nb,7,{A},,', ["line 1", None]),
        (f"a;7;{A[1:]}\nb,7,{A},,", ["line 1", None]),
        (f"name,N,board_1\na,7,{A},{B}", ["column 'column_4' may be a rule"]),
        (f"name,N,board_1,score\na,7,{A},{B}", ["column 'score' may be a rule"]),
        (f"name,N,board_1,original board\na,7,{A},{B}", [None]),
        (f"a,7,{A},{SOUND.answer},3,Hard,True", ["holds an answer"]),
        (f"name,board,solution,answer\na,{A},{SOUND.answer},{SOUND.answer[::-1]}", ["say different things"]),
        (f"name,board,solution\na,{A},x..", ["answer must be 49 characters"]),
        (f"name,board\na,{'A' * 81}", ["give --stars"]),
        (
            f"{SBN}\n{SBN[:-1]}\n{SBN}0\n{SBN[:-1]}!\nsome words",
            [None, "7 wall digits, not 6", "not 8", "'!' is not", "no format"],
        ),
        (
            f"{URL[:-1]}\n{URL.replace('5/5', '5/6')}\n{URL[:-8]}00000000",
            ["8 wall digits, not 7", "must be square", "1 region"],
        ),
        (f"{TASK}0012", ["glued"]),
        (
            '{"grid": ["AB", "AB"]}\n{"grid": [\n{"grid": ["AB", "AB"]}\n7\n{"x": 1}',
            [None, "line 2: this is not JSON", None, "not a puzzle", "no puzzle under"],
        ),
        ('[{"grid": ["AB", "AB"]}, {"grid": }, {}]', [None, "nothing after it was read"]),
        ('{"data": {"a": {"problem": "x"}, "a": {"problem": "y"}}}', ["'a' is there twice"]),
        ('{"size": 3, "grid": ["AB", "AB"]}', ["size is 3"]),
        ("[" * 100_000, ["nested too deeply"]),
        ("6\n1\n" + drawn("ABCDE"), ["side of 6"]),
        ("AABB\nAAB\nCCDD\nCCDD", ["row 2 has 3 cells"]),
        ("AABB\nA.BB\nCCDD\nCCDD", ["B2 unpainted"]),
        ("5 5 1\n" + drawn("@1234"), ["4 regions"]),
        (f"AABB\nAABB\nCCDD\nCCDD\n\n{SBN}", ["board 2"]),
        ("A A\n\x0c\n\u3000", ["2 cells"]),
        ("0 1 2 0\n0 0 0 0\n0 0 0 0\n1 0 0 2", ["give --family star-battle or --family takuzu"]),
        ("0 1 2 .\n. . . .", ["0 could be a value or a blank"]),
        ("6x6#12345\n6x6:Ca", ["random seed", "covers 3 cells"]),
        ('{"size": 4, "prefilled": {"9,0": "☀️"}}', ["outside the 4x4 grid"]),
        ('{"gridSize": 4, "presetCellIdxes": [1], "edges": []}', ["only in the solution"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_row_names_its_line_and_cause_and_costs_no_other(text, causes):
    entries = starcert.parse(text)
    assert [isinstance(it, Invalid) for it in entries] == [bool(cause) for cause in causes]
    for entry, cause in zip(entries, causes):
        assert not cause or (cause in entry.error and entry.error.startswith("text, line "))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no puzzle"),
        (HEADER, "no puzzle"),
        (b"PK\x03\x04", "no workbook"),
        (bytes(range(256)), "not a text"),
        (gzip.compress(CLEAN.encode())[:-30], "can't be read"),
    ],
)
def test_an_unreadable_file(content, cause):
    with pytest.raises(starcert.ReadError, match=cause):
        starcert.parse(content)


@pytest.mark.parametrize("name", FIVES)
def test_every_format_of_one_board(name):
    (puzzle,) = starcert.parse(FIVES[name] if isinstance(FIVES[name], str) else json.dumps(FIVES[name], indent=1))
    assert puzzle.digest == FIVE.digest, puzzle
    assert puzzle.answer in (None, ANSWER)


def test_the_wall_formats_are_written_as_described():
    assert (starcert.convert(FIVE, "sbn"), starcert.convert(FIVE, "puzzlink")) == (f"{SBN}\n", f"{URL}\n")


@pytest.mark.parametrize(
    "text",
    [
        "0...\n..1.\n....\n....\nsigns: A1 = B1, C3xC4",
        '{"size": 4, "prefilled": {"0,0": "☀️", "1,2": "🌑"}, '
        '"constraints": [["0,1", "0,0", "="], ["2,2", "3,2", "x"]]}',
        '{"grid_size": [4, 4], "symbols": [[0, 0, "S"], [1, 2, "M"]], '
        '"walls": [[[0, 0], [0, 1], "="], [[2, 2], [3, 2], "x"]]}',
        json.dumps(
            {
                "lotkaGamePuzzle": {
                    "gridSize": 4,
                    "presetCellIdxes": [0, 6],
                    "edges": [
                        {"startIdx": 0, "endIdx": 1, "isEqual": True},
                        {"startIdx": 10, "endIdx": 14, "isEqual": False},
                    ],
                    "solution": [f"LotkaCellValue_{'ONE' if it == '1' else 'ZERO'}" for it in "0011011011001001"],
                }
            }
        ),
    ],
)
def test_every_format_of_tango(text):
    assert starcert.parse(text) == [SMALL_TANGO]


@pytest.mark.parametrize(
    ("text", "options", "distinct"),
    [
        ("6 6\n2 - - - - 1\n" + "- - - - - -\n" * 5, {}, False),
        ("A Monday puzzle\n1xxxx0\n" + "xxxxxx\n" * 5, {}, False),
        ("1,,,,,0\n" + ",,,,,\n" * 5, {"distinct_lines": True}, True),
        ("200001\n" + "000000\n" * 5, {"family": "takuzu"}, False),
        (json.dumps([[1, None, None, None, None, 0]] + [[None] * 6] * 5), {}, False),
        ("6x6udn:Aezf", {}, True),
        ("6u:Aezf", {"distinct_lines": False}, False),
        (
            "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\n"
            "GAME    :6:Unruly\nPARAMS  :5:6x6dt\nDESC    :4:Aezf\n",
            {},
            False,
        ),
        ("1d0zd", {}, True),
    ],
)
def test_every_format_of_takuzu(text, options, distinct):
    assert starcert.parse(text, **options) == [Takuzu("1....0" + "." * 30, distinct_lines=distinct)]


def test_boards_of_one_puzzle_and_puzzles_of_one_file():
    first, second = ("\n".join(board[at : at + 7] for at in range(0, 49, 7)) for board in SOUND.boards)
    apart = [StarBattle(A), StarBattle(B)]
    assert (
        starcert.parse(f"{first}\n\n\n{second}") == starcert.parse(f"Board 1\n{first}\n\nBoard 2\n{second}") == [SOUND]
    )
    for template in (
        "Puzzle 1\n{}\n\nPuzzle 2\n{}",
        "# Level 1\n{}\n\n# Level 2\n{}",
        "{}\n---\n{}",
        "7 1\n{}\n\n7 1\n{}",
    ):
        assert starcert.parse(template.format(first, second)) == apart
    game = FIVES["the player's file"]
    assert [it.digest for it in starcert.parse(f"{game}\n{game}")] == [FIVE.digest] * 2


def test_wide_grids_of_numbers_are_not_tasks():
    grid = "\n".join(",".join([str(row + 1)] * 16) for row in range(16))
    assert [len(it.boards) for it in starcert.parse(f"# two boards\n{grid}\n\n{grid}", 1)] == [2]
    assert starcert.parse(f"{TASK}\n" * 25) == [FIVE] * 25


def test_nothing_in_json_is_passed_over():
    def parsed(value):
        return starcert.parse(json.dumps(value))

    assert parsed({"board1": A, "url": URL}) == [StarBattle(A)]
    assert parsed({"board": A, "board2": B}) == [SOUND]
    assert parsed({"task": TASK, "stars": 2}) == [FIVE.with_stars(2)]
    assert parsed({"sbn": SBN, "solution": ANSWER})[0].answer == ANSWER
    shelves = {
        "stars": 2,
        "categories": [],
        "puzzles": [{"board": A}],
        "bonus": [{"board": B}],
        "authors": [{"name": "us"}],
    }
    assert parsed(shelves) == [StarBattle(A, 2), StarBattle(B, 2)]


def test_where_the_star_count_comes_from(here):
    ten = starcert.read(BOOK)[-1]

    def stars(column, answer, **options):
        (here / "b.csv").write_text("#,board_1,stars,solution\n" + f"1,{ten.boards[0]},{column},{answer}\n" * 2)
        first, second = (getattr(it, "stars", None) for it in starcert.read("b.csv", **options))
        assert first == second
        return first

    assert stars("", "") is None
    (here / "manifest.json").write_text('{"categories": [{"id": "b", "stars": 5}]}')
    assert [stars(3, ten.answer, stars=4), stars(3, ten.answer), stars("", ten.answer), stars("", "")] == [4, 3, 2, 5]


@settings(max_examples=max(200, settings.default.max_examples))
@given(st.lists(puzzles, min_size=1, max_size=3), st.sampled_from(["csv", "json", "jsonl", "text", "sbn", "puzzlink"]))
def test_writing_then_reading_returns_the_same_puzzles_or_writing_refuses(some, format):
    try:
        text = starcert.convert(some, format)
    except starcert.ConvertError:
        assert format in ("sbn", "puzzlink") or (format == "csv" and any(isinstance(it, Takuzu) for it in some))
    else:
        assert [getattr(it, "digest", it) for it in starcert.parse(text)] == [it.digest for it in some]


@pytest.mark.parametrize("format", ["sbn", "puzzlink"])
def test_wall_formats_hold_plain_boards_and_refuse_the_rest(format):
    plain = [*generated(6, 10, 2, 1), *generated(5, 7, 1, 1), *generated(1, 13, 3, 1)]
    assert [it.digest for it in starcert.parse(starcert.convert(plain, format))] == [it.digest for it in plain]
    unfit = {
        "boards": SOUND,
        "voids": StarBattle("*" + FLAT[1:]),
        "pieces": StarBattle(FLAT[:-1] + "A"),
        "regionless": StarBattle("A" * 25),
    }
    for word, puzzle in (unfit | {"givens": FIVE.with_givens(ANSWER), "only Star|no takuzu": SMALL_TANGO}).items():
        with pytest.raises(starcert.ConvertError, match=word):
            starcert.convert(puzzle, format)


@given(
    st.text(st.characters(exclude_categories=["Cs", "Cc"]), min_size=1, max_size=8)
    | st.sampled_from(["=1+1", "'=1", "#1", "-", "@a", 'a,"b', "board_1"])
)
def test_names_survive_a_csv_and_never_become_formulas(name):
    text = starcert.convert(StarBattle(A, name=name), "csv")
    assert starcert.parse(text)[0].name == (name.strip(PADDING) or "puzzle 1")
    assert not list(csv.reader(text.split("\n")))[1][0].startswith(("=", "@"))


def test_converting_keeps_other_columns_and_bad_rows(here):
    (here / "in.csv").write_text(f"name,N,board_1,tier\na,7,{A},Hard\nb,7,{A[1:]},Easy\n")
    assert cli("convert", "in.csv", "--to", "csv", "--out", "out.csv").status == 2
    good, bad = starcert.read("out.csv")
    assert (good.source.extras["tier"], bad.name, A[1:] in bad.source.extras["unreadable"]) == ("Hard", "b", True)
    assert cli("convert", "in.csv", "--to", "json", "--out", "out.json").status == 2
    assert sorted(path.name for path in here.iterdir()) == ["in.csv", "out.csv"]


def spoilt(text, chance):
    for _ in range(chance.randint(1, 3)):
        at, pieces = (
            chance.randrange(len(text) + 1),
            [*"\n,;\"'#*?.x0 []{}:\\é\x0c", "", "null", "-1", "99999999999", text[:20]],
        )
        text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 0, 1, 1, 5]) :]
    return text


def outcome(text):
    try:
        return [(*fact, it.source) for it, fact in zip(starcert.parse(text), facts(starcert.parse(text)))]
    except starcert.ReadError as error:
        return str(error)


@settings(max_examples=max(600, settings.default.max_examples))
@given(st.sampled_from(SEEDS + [CLEAN] * 10), chances)
def test_damage_raises_nothing_else_and_the_shortcut_changes_nothing(seed, chance):
    text = spoilt(seed, chance)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(csv_book, "CleanRows", None)
        plain = outcome(text)
    assert repr(outcome(text)) == repr(plain)


@pytest.mark.lengthy
def test_long_files_are_read_across_their_pages():
    many = starcert.read(BOOK) * 150
    for format in ("csv", "json", "jsonl", "text"):
        read = starcert.parse(starcert.convert(many, format))
        assert (read == many, read[-1].source.row) == (True, len(many))
    assert starcert.parse(starcert.convert(many, "csv"))[-1].source.line == len(many) + 1


@pytest.mark.parametrize("header", ["name,N,stars,regions", "id;size;stars;layout", "name\tN\tstars\tgrid"])
def test_a_board_is_found_under_its_other_headings(header):
    row = header[4 if header[0] == "n" else 2].join(["first", "4", "1", MENDED.boards[0]])
    assert starcert.parse(f"{header}\n{row}\n") == [MENDED]
    assert starcert.parse("Stars, moons and more\nAAAB\nAABB\nCCDD\nCCDD\n") == [MENDED]


def test_a_bad_row_stays_recognisable_in_a_rewritten_book():
    (kept,) = starcert.parse(starcert.convert(starcert.parse("name,N,board\nshort,4,AAB\n"), "csv"))
    assert kept.error.endswith("an earlier book had a row that was no puzzle: 'short,4,AAB'")
