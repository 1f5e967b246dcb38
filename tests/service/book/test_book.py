import csv
import hashlib
import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path
from signal import SIGINT, SIGKILL
from xml.etree import ElementTree

import pytest
from servers import eventually
from support import (
    AMBIGUOUS,
    BOOK,
    DEMO,
    IMPOSSIBLE,
    MENDED,
    ROOT,
    SOUND,
    TANGO,
    cli,
    generated,
    replace_enumerator,
    with_cell,
)

import starcert
from starcert import StarBattle
from starcert_puzzles.searching import EXHAUSTED
from starcert_service.book.own_files import RELEASE_FILES
from starcert_service.solve import certify


def named(puzzle, name):
    """A copy of the puzzle with another name."""
    copy = puzzle.with_answer(puzzle.answer)
    copy.name = name
    return copy


def codes(report):
    """The puzzle's name, the code and the severity of each finding."""
    return [(row.name, finding.code, finding.severity) for row in report.rows for finding in row.findings]


@pytest.fixture
def flawed_books(here):
    """A folder with one of every finding."""
    eights = starcert.read(BOOK)
    spare = StarBattle([*eights[1].boards, "".join(letter * 8 for letter in "ABCDEFGH")], name="spare")
    split = StarBattle(with_cell(MENDED.boards[0], 15, "A"), name="split")
    wrong = named(eights[0].with_answer(eights[0].answer[::-1]), "wrong")
    starcert.write("books/a.csv", [SOUND, AMBIGUOUS, IMPOSSIBLE, wrong, spare, split, named(eights[2], "sound")])
    turned = SOUND.rotated()
    starcert.write(
        "books/daily_hard.csv",
        [named(turned.with_boards(it.lower() for it in turned.boards[::-1]), "again"), eights[-1]],
    )
    Path("books/README.md").write_text("Our books")
    listed = [{"id": "a", "stars": 1}, {"id": "daily", "stars": 1}, {"id": "gone"}]
    Path("books/manifest.json").write_text(json.dumps({"categories": listed}))
    return "books"


def test_every_finding(client, flawed_books):
    report = client.check_book(flawed_books)
    assert codes(report) == [
        ("gone", "missing-book", "error"),
        ("ambiguous", "ambiguous", "error"),
        ("impossible", "no-solution", "error"),
        ("wrong", "wrong-answer", "error"),
        ("spare", "redundant-board", "warning"),
        ("split", "split-region", "warning"),
        ("sound", "duplicate-name", "warning"),
        ("again", "duplicate", "error"),
        ("10x10-4-2", "stars-mismatch", "warning"),
    ]
    messages = {finding.code: finding.message for finding in report.findings}
    assert (
        messages["duplicate"]
        == "again (books/daily_hard.csv, line 2) is the same puzzle as sound (books/a.csv, line 2)"
    )
    assert "without board 3" in messages["redundant-board"]
    assert report.exit_status == 1
    assert report.skipped == ["books/README.md"]
    assert codes(client.check_book("books/manifest.json", workers=2)) == codes(report)


def test_a_wrong_answer_names_its_cells(here):
    starcert.write("b.csv", [MENDED.with_answer(".x.....xx......x")])
    assert (
        starcert.check_book("b.csv").findings[0].message
        == "the stored answer has a wrong star at D4, and lacks the star at C4"
    )


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ([], 0),
        (["--strict"], 1),
        (["--deny", "split-region"], 1),
        (["--strict", "--allow", "split-region"], 0),
        (["--allow", "ambiguous"], 2),
        (["--deny", "typo"], 2),
    ],
)
def test_warnings_can_be_made_errors(flawed_books, flags, status):
    assert cli("book", "books/a.csv", "--name", "split", *flags).status == status


def test_exit_statuses_and_their_order(here):
    Path("bad.csv").write_text("name,board\nbad,AAB\n")
    passed = cli("book", BOOK, TANGO)
    assert passed.status == 0
    assert "Nothing was certified" in passed.out
    assert "3 puzzles read with distinct lines off" in passed.out
    assert cli("book", BOOK, "--budget", 1).status == 3
    assert cli("book", BOOK, DEMO, "--budget", 3).status == 1
    assert cli("book", DEMO, "bad.csv").status == 2
    assert cli("book", BOOK, "absent.csv").status == 2


def test_a_test_of_redundancy_that_runs_out_fails_nothing(here):
    (planted,) = starcert.sample(StarBattle("A" * 81, 1), 1)
    labels = iter("ABCDEFGHI")
    # Eight of the stars are regions of one cell, so this board needs no search. The board without regions does.
    board = "".join(next(labels) if it == "x" else "I" for it in planted)
    starcert.write("b.csv", [StarBattle([board, "A" * 81], 1)])
    report = starcert.check_book("b.csv", budget=1, strict=True, allow=["split-region", "redundant-board"])
    assert report.passed
    assert ("not-tested", "note") in [(finding.code, finding.severity) for finding in report.findings]


def test_binary_puzzles_in_the_same_run(client, here):
    tango = starcert.read(TANGO)[0]
    swapped = tango.with_givens(tango.givens.translate(str.maketrans("01", "10"))).with_answer(None).rotated()
    starcert.write(
        "day.json", [SOUND, tango, named(swapped, "swapped"), named(tango.with_givens(tango.answer), "full")]
    )
    report = client.check_book("day.json")
    found = [(name, code, severity) for name, code, severity in codes(report) if code != "optional-rule"]
    assert found == [("swapped", "duplicate", "error")]
    asked = client.check_book("day.json", allow=["redundant-clue"], name="full")
    assert [finding.code for finding in asked.findings].count("redundant-clue") == 36 + len(tango.signs)


@pytest.mark.parametrize(("family", "book"), [("star_battle", BOOK), ("takuzu", TANGO)])
def test_a_gate_whose_engine_passes_the_controls_fails(monkeypatch, family, book):
    def always_unique(puzzles, *limits):
        count = 1
        nodes = 0
        return [(count, nodes, EXHAUSTED, puzzle.pack([1])) for puzzle in puzzles]

    replace_enumerator(monkeypatch, family, always_unique)
    ran = cli("book", book)
    assert ran.status == 4
    assert "control puzzle came out as unique" in ran.err


def test_no_book_in_a_folder_is_passed_over_or_overwritten(here):
    starcert.write("books/good.csv", [SOUND])
    starcert.write("books/vol2/notice-board.csv", [AMBIGUOUS])
    before = Path("books/good.csv").read_bytes()
    assert cli("book", "books", "--csv", "books/good.csv").status == 2
    assert Path("books/good.csv").read_bytes() == before
    reports = ["--out", "books/vol2"]
    for kind in ("csv", "jsonl", "html", "junit"):
        reports += [f"--{kind}", f"books/r.{kind}"]
    first = cli("book", "books", *reports)
    again = cli("book", "books", *reports)
    assert first.status == 1
    assert "2 puzzles in 2 books" in first.out
    assert again == first
    os.symlink("nowhere", "books/lost.csv")
    assert cli("book", "books").status == 2


def test_reports_keep_names_as_text_and_answers_to_themselves(here):
    names = ["=1+1", "<script>alert(1)</script>", "../../escape", "\x1b[2J\x01]]>"]
    starcert.write("b.json", [*map(named, [AMBIGUOUS, IMPOSSIBLE, SOUND, SOUND], names), starcert.read(BOOK)[0]])
    ran = cli(
        "book", "b.json", "--out", "out", "--html", "r.html", "--csv", "r.csv", "--junit", "r.xml", "--jsonl", "r.jsonl"
    )
    assert "\x1b" not in ran.out
    assert [json.loads(line)["name"] for line in Path("r.jsonl").read_text().splitlines()][:4] == names
    assert next(csv.DictReader(Path("r.csv").read_text("utf-8-sig").splitlines()))["name"] == "'=1+1"
    suite = ElementTree.parse("r.xml").getroot()[0]
    assert suite.get("tests") == "5"
    assert suite.get("failures") == "3"
    assert suite[1].get("name") == names[1]
    page = Path("r.html").read_text()
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert page.count("Best repair") == 2
    assert set(os.listdir("out")) == set(RELEASE_FILES)
    assert zipfile.ZipFile("out/certificates.zip").namelist()[2] == "001/0000003.json"
    for flags, shown in (([], False), (["--show-answers"], True)):
        cli("book", "b.json", "--name", "../../escape", "--html", "r.html", *flags)
        assert ("<polygon" in Path("r.html").read_text()) is shown


def test_grading_a_book(client, here):
    Path("b.csv").write_text(f"name,board_1,board_2,tier\na,{','.join(SOUND.boards)},symmetry\n")
    report = client.check_book("b.csv", grade=True, html="r.html")
    assert codes(report) == [("a", "tier-mismatch", "warning")]
    assert "Scores by tier" in Path("r.html").read_text()
    stuck = client.check_book(
        "b.csv",
        grade=True,
        techniques={
            "last cells": {"enabled": False},
            "tile's last cell": {"enabled": False},
            "region pair": {"enabled": False},
            "region algebra": {"enabled": False},
            "region algebra apart": {"enabled": False},
        },
    )
    assert codes(stuck) == [("a", "needs-guessing", "warning")]


@pytest.fixture
def certified(here):
    starcert.write("books/a.csv", starcert.read(BOOK)[:4])
    starcert.write("books/b.txt", starcert.read(TANGO))
    starcert.keygen("key")
    assert starcert.check_book("books", out="out", sign_key="key").certified == 8
    return here


def test_a_book_certificate_verifies_whole(client, certified):
    outcome = client.verify_book("out", "books", trust="key.pub")
    assert outcome.valid is True
    assert outcome.verdict == "unique"
    assert "your 2 books have the same puzzles" in outcome.covers
    assert cli("verify", "out/book-certificate.json", "--book", "books/a.csv").status == 0
    client.check_book("books", out="again", sign_key="key", workers=2)
    assert Path("again/book-certificate.json").read_bytes() == Path("out/book-certificate.json").read_bytes()
    starcert.keygen("other")
    assert not client.verify_book("out", trust="other.pub")
    os.remove("books/b.txt")
    assert "not among yours" in client.verify_book("out", "books").reason


def reissue(edit_archive=lambda members: None):
    """What a dishonest issuer can do: work out every hash afresh."""
    with zipfile.ZipFile("out/certificates.zip") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    edit_archive(members)
    with zipfile.ZipFile("out/certificates.zip", "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)

    def sha256(path):
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()

    books = [
        {"file": name, "sha256": sha256(f"books/{name}"), "verdicts": {"unique": 4}} for name in ("a.csv", "b.txt")
    ]
    document = {
        "format": "starcert-book-certificate",
        "version": 1,
        "books": books,
        "archive_sha256": sha256("out/certificates.zip"),
        "passed": True,
    }
    Path("out/book-certificate.json").write_text(json.dumps(document))


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda rows: [*rows[:3], AMBIGUOUS], "changed: row 4"),
        (lambda rows: [*rows, AMBIGUOUS], "added: row 5"),
        (lambda rows: rows[:3], "removed: the certified row 4"),
        (lambda rows: [*rows, rows[0]], "added: row 5"),
    ],
)
def test_no_edited_added_or_removed_row_passes(certified, edit, reason):
    reissue()
    assert starcert.verify_book("out", "books")
    starcert.write("books/a.csv", edit(starcert.read("books/a.csv")))
    assert reason in starcert.verify_book("out", "books").reason
    reissue()
    assert reason in starcert.verify_book("out", "books").reason


FIRST = "001/0000001.json"


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda members: members.update({FIRST: starcert.certify(AMBIGUOUS).certificate}), "says multiple, not unique"),
        (lambda members: members.update({FIRST: members[FIRST].replace(b'"stars": 1', b'"stars": 2')}), "digest"),
        (lambda members: members.pop(FIRST), "can't be read"),
        (lambda members: members.update({"extra": b""}), "no row accounts for"),
        (
            lambda members: members.update({"rows.jsonl": members["rows.jsonl"].replace(b"true", b"false", 1)}),
            "without a certificate",
        ),
        (lambda members: members.update({"rows.jsonl": b"[]"}), "not a JSON object"),
    ],
)
def test_no_tampered_archive_passes(certified, edit, reason):
    reissue(edit)
    assert reason in starcert.verify_book("out").reason
    with open("out/certificates.zip", "ab") as archive:
        archive.write(b"!")
    assert "not the archive" in starcert.verify_book("out").reason


def test_a_book_with_a_broken_puzzle_verifies_as_broken(here):
    cli("book", DEMO, "--out", "out")
    ran = cli("verify", "out", "--book", DEMO, "--json")
    assert ran.status == 1
    assert ran.records[0]["valid"] is True
    assert ran.records[0]["verdict"] == "none"


@pytest.mark.parametrize("signal", [SIGKILL, SIGINT])
def test_a_certifying_run_resumes_and_ends_the_same(here, signal, monkeypatch):
    def files_written():
        return {path.name: path.read_bytes() for path in [*Path("out").iterdir(), Path("r.html")]}

    def kept():
        """How many certificates the run has saved to resume from."""
        for path in Path("out").glob(".resume*.sqlite"):
            with sqlite3.connect(path, timeout=30) as db:
                if db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                    return db.execute("SELECT count(*) FROM certificates").fetchone()[0]
        return 0

    starcert.write("b.csv", generated(900, 6, 1, 2))
    arguments = ["book", "b.csv", "--out", "out", "--html", "r.html", "--workers", "1", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "starcert", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as run:
        eventually(lambda: kept() > 10)
        run.send_signal(signal)
        assert b"Traceback" not in run.stderr.read()
    assert not Path("out/book-certificate.json").exists()

    already = kept()
    proved = []
    honest = certify.certify

    def counting_certify(*given):
        proved.append(given)
        return honest(*given)

    monkeypatch.setattr(certify, "certify", counting_certify)
    resumed = cli(*arguments)
    resumed_files = files_written()
    control_puzzles = 2
    assert len(proved) == 900 + control_puzzles - already
    os.rename("out", "resumed")
    assert cli(*arguments) == resumed
    assert files_written() == resumed_files


def test_a_book_certificate_does_not_vouch_for_its_neighbours(here):
    assert cli("book", DEMO, "--out", "certs").status == 1
    assert "valid: not all unique (3 puzzles" in cli("verify", "certs").out
    assert cli("book", BOOK, "--out", "certs").status == 0
    assert cli("certify", BOOK, "--row", 1, "--out", "certs").status == 0
    assert [it["valid"] for it in cli("verify", "certs", "--book", BOOK, "--json").records] == [True, True]
    (loose,) = Path("certs").glob("0001-*.json")
    loose.write_text(loose.read_text().replace('"unique"', '"none"'))
    ran = cli("verify", "certs", "--json")
    assert ran.status == 1
    assert [it["valid"] for it in ran.records] == [False, True]


def test_puzzles_joined_by_a_blank_line_are_pointed_out(here):
    Path("two.txt").write_text("AAAB\nAABB\nCCDD\nCCDD\n\nAABB\nAABB\nCCDD\nCCDD\n")
    assert "without board 2. If these are separate puzzles, put --- between them" in cli("book", "two.txt").out


def test_rows_that_other_processes_inspect_are_the_same(here, monkeypatch):
    monkeypatch.setattr("starcert_service.execution.runners._SECONDS_BEFORE_PROCESSES", 0)
    puzzles = [*starcert.read(ROOT / "examples/demo.csv"), *starcert.read(ROOT / "examples/games.jsonl")]
    starcert.write("book.jsonl", puzzles * 2)
    (here / "book.jsonl").write_text((here / "book.jsonl").read_text() + '{"family": "zip"}\n')
    alone, shared = (starcert.check_book("book.jsonl", workers=workers) for workers in (1, 2))
    assert {"ambiguous", "duplicate", "invalid"} <= {finding.code for finding in alone.findings}
    assert [(row.to_json(), row.result) for row in shared.rows] == [(row.to_json(), row.result) for row in alone.rows]
