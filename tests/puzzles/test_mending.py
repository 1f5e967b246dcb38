"""A mended book is the user's own file, with only the mended values changed."""

import difflib
import gzip
import json
import shutil

import pytest
from containers import as_workbook
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import DATA, cli, generated

import starcert

SUDOKU = "..2...5....7..94.2.547..1.862...............1...86....1.5.92..4.3.41..8.........."
ROWS = [SUDOKU[at : at + 9] for at in range(0, 81, 9)]


def rows(board, side):
    return [board[at : at + side] for at in range(0, side * side, side)]


def numbers(board, side):
    return [[ord(label) - 60 for label in row] for row in rows(board, side)]


def as_table(first, second, side):
    return f'Spring;;\n# week 1\nId;Board;Notes\n1; {first} ;"x; y"\n2;AAB;bad\n\n3;{second};-5 points\n'


def as_text(first, second, side):
    grids = ("\n".join(map(" ".join, rows(board, side))) for board in (first, second))
    return "# CC-BY\n" + "\n---\n// next\nauthor: Zoë\n".join(grids)


def as_json(first, second, side):
    levels = [{"regions": numbers(board, side), "id": 7} for board in (first, second)]
    return json.dumps({"title": "Zoë", "levels": levels}, indent=1, ensure_ascii=False)


def as_json_lines(first, second, side):
    return f"{json.dumps(numbers(first, side))}\n{{broken\n{json.dumps({'board': rows(second, side)})}\n"


def as_script(first, second, side):
    levels = f"{{ regions: {numbers(first, side)} }}, // 1\n{{ grid: {rows(second, side)}, }}"
    return f"// Zoë's\nexport const LEVELS: Level[] = [\n{levels}];\n"


# Each writes two boards, with things around them that a rewriting would lose.
LAYOUTS = {"a.csv": as_table, "a.txt": as_text, "a.json": as_json, "a.jsonl": as_json_lines, "a.ts": as_script}
SAVED = [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: text.replace("\n", "\r").encode("cp1252"),
]


@settings(max_examples=40)
@given(st.sampled_from(list(LAYOUTS)), st.sampled_from(SAVED), st.integers(5, 7), st.integers(0, 1000))
def test_no_other_byte_changes_and_the_rows_pass(tmp_path_factory, name, saved, side, seed):
    folder = tmp_path_factory.mktemp("book")
    book, out = folder / name, folder / f"mended-{name}"
    boards = generated(1, side, 1, 2, seed)[0].boards  # by itself, each is mostly ambiguous
    book.write_bytes(saved(LAYOUTS[name](*boards, side)))
    before = [it for it in starcert.read(book) if isinstance(it, starcert.Puzzle)]
    audits = list(map(starcert.audit, before))
    wanted = [it.repairs[0].puzzle if it.repairs and it.verdict != "unique" else it.puzzle for it in audits]
    assume(not any(it.givens for it in wanted))
    cli("audit", book, "--fix", out)
    labels = [str.maketrans(dict(zip(old.boards[0], board))) for old, board in zip(before, boards)]
    assert out.read_bytes() == saved(LAYOUTS[name](*map(str.translate, (it.boards[0] for it in wanted), labels), side))
    assert starcert.check_book(out).verdicts["unique"] == 2


def changes(here, name, text, *flags):
    """The lines that mending takes out and puts in. The mended book must pass the gate."""
    (here / name).write_text(text)
    ran = cli("audit", name, "--fix", f"mended-{name}", *flags)
    assert cli("book", f"mended-{name}", *flags).status == 0, ran.err
    lines = difflib.ndiff(text.splitlines(), (here / f"mended-{name}").read_text().splitlines())
    return [line for line in lines if line[0] in "+-"]


def test_a_sudoku_keeps_its_bars(here):
    drawn = "\n".join(" | ".join(" ".join(row[at : at + 3]) for at in (0, 3, 6)) for row in ROWS)
    old, new, *_ = changes(here, "a.txt", drawn.replace("\n6", "\n------+-------+------\n6"))
    assert sum(a != b for a, b in zip(old[1:], new[1:], strict=True)) in (1, 2)


def test_new_walls_are_written_like_the_old_ones(here):
    level = {"n": 4, "numbers": [{"k": 2, "r": 3, "c": 0}, {"k": 1, "r": 0, "c": 0}]}
    walls = [{"r1": 1, "c1": 2, "r2": 1, "c2": 3}]
    changes(here, "a.json", json.dumps([level | {"walls": walls}]))
    (mended,) = json.loads((here / "mended-a.json").read_text())
    assert {*map(tuple, mended["walls"] + mended["numbers"])} == {tuple(walls[0]), ("k", "r", "c")}


def test_a_link_stays_a_link(here):
    link = starcert.convert(starcert.StarBattle("AABB AABB CCDD CCDD"), "puzzlink").replace(
        "puzz.link/p", "pzv.jp/p.html"
    )
    _, new = changes(here, "a.tsv", f"url\tauthor\n{link.strip()}\tus\n")
    assert new.startswith("+ https://pzv.jp/p.html?starbattle/4/4/1/")
    assert new.endswith("\tus")


def test_a_stored_count_and_par_become_true(here):
    shutil.copy(DATA / "books" / "levels.json", here)
    cli("audit", "levels.json", "--fix", "out.json")
    before, after = (json.loads((here / name).read_text()) for name in ("levels.json", "out.json"))
    before["levels"][0] |= {"solutionsCount": 1, "regions": after["levels"][0]["regions"]}
    assert after == before
    seating = {
        "guests": ["A", "B", "C"],
        "wishes": [],
        "table": "row",
        "start": {"A": "3", "B": "1", "C": "2"},
        "par": 9,
    }
    (here / "s.json").write_text(json.dumps(seating))
    cli("audit", "s.json", "--fix", "out.json")
    assert "wrong-par" not in cli("book", "out.json").out


def test_grades_are_added_as_columns(here):
    text = (DATA / "books" / "spring.csv").read_text()
    (here / "a.csv.gz").write_bytes(gzip.compress(text.encode()))
    cli("grade", "a.csv.gz", "--out", "b.csv.gz")
    lines = gzip.decompress((here / "b.csv.gz").read_bytes()).decode().splitlines()
    assert all(new.startswith(old) for old, new in zip(text.splitlines(), lines, strict=True))
    assert lines[1].endswith(";notes;score;tier;is_solved")
    assert starcert.read("b.csv.gz")[0].source.extras["tier"] == starcert.grade(starcert.read("a.csv.gz")[0]).tier


@pytest.mark.parametrize(
    ("name", "content"), [("a.ods", as_workbook([list(row) for row in ROWS])), ("a.txt", b"6x6:Aezf")]
)
def test_what_cannot_be_written_into_is_refused_before_any_work(here, name, content):
    (here / name).write_bytes(content)
    ran = cli("audit", name, "--fix", f"mended-{name}")
    assert (ran.status, ran.out, "can't write into" in ran.err) == (2, "", True)
