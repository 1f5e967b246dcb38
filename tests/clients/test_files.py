"""Files that are too large to read, and files that can't be written."""

import gzip
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import BOOK, DEMO, MENDED, SQUARES, cli, empty

import starcert
from starcert_puzzles.files import locked_folder

STARCERT = [sys.executable, "-m", "starcert"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"name,board\n" + b"," * 20_000_000, "line is longer"),
        (lambda: b"name,board\n" + b"," * 1_000_000, "20,000 columns"),
        (lambda: b"AB\n" * 3_000_000, "too much text"),
        (lambda: b"AB\n\n" * 3_000_000, "over 1,000 boards"),
        (lambda: b'{"name": "' + b"a" * 70_000_000, "64 MiB"),
    ],
)
def test_what_would_fill_the_memory_is_refused(here, content, cause):
    Path("large.gz").write_bytes(gzip.compress(content(), 1))
    ran = cli("check", "large.gz")
    assert ran.status == 2
    assert cause in ran.out + ran.err


def test_many_solutions_are_streamed_as_the_same_json():
    (record,) = cli("check", "--json", "A" * 100, "--stars", 2, "--max-solutions", 9000).records
    assert record == json.loads(
        json.dumps(starcert.check(empty(10, 2), max_solutions=9000).to_json() | {"name": "puzzle 1"})
    )


def test_a_folder_in_use_is_refused(here):
    with locked_folder("release"):
        ran = cli("book", BOOK, "--out", "release")
    assert (ran.status, ran.err) == (
        2,
        "starcert: release: can't be written: another run of starcert is writing there\n",
    )
    assert cli("book", BOOK, "--out", "release").status == 0


# It sets the limit and then becomes the command. A preexec_fn would fork this process, which gRPC doesn't survive.
WITH_NO_ROOM = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
os.execv(sys.argv[1], sys.argv[1:])
"""


def with_no_room(*command):
    return subprocess.run([sys.executable, "-c", WITH_NO_ROOM, *map(str, command)], capture_output=True, text=True)


@pytest.mark.parametrize("command", ["convert --to json --out kept.json", "book --html kept.json", "book --out kept"])
def test_a_failed_write_names_the_users_file_and_loses_nothing(here, command):
    Path("kept.json").write_text("old")
    ran = with_no_room(*STARCERT, *command.split(), BOOK)
    assert ran.returncode == 2
    assert ran.stderr.startswith("starcert: kept")
    assert Path("kept.json").read_text() == "old"
    assert not list(here.glob("**/*.tmp"))


def test_a_full_temporary_disk_is_not_blamed_on_the_proof():
    code = (
        "from starcert_encoders.gluecard import Gluecard; from pysat.examples.genhard import PHP;"
        "solver = Gluecard(proof=True); solver.add_clauses(PHP(6).clauses); solver.solve(10**6); solver.proof()"
    )
    assert "WriteError: a proof can't be written" in with_no_room(sys.executable, "-c", code).stderr


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
def test_an_output_that_is_closed_or_full(redirection):
    ran = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *STARCERT, "check", DEMO], capture_output=True)
    assert ran.returncode == 2
    assert ran.stderr.startswith(b"starcert: standard output")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without names")
def test_a_killed_writer_leaves_nothing(here):
    code = "import os; from starcert_puzzles.files import replacing\nwith replacing('a.txt'): os.kill(os.getpid(), 9)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == -9
    assert list(here.iterdir()) == []


def test_junit_cases_have_names_of_their_own_and_failures_have_text(here):
    Path("book.jsonl").write_text("\n".join(json.dumps(it.to_json() | {"name": "same"}) for it in (MENDED, SQUARES)))
    cli("book", "book.jsonl", "--junit", "report.xml")
    report = ElementTree.parse("report.xml")
    assert [case.get("name") for case in report.iter("testcase")] == ["same", "same (row 2)"]
    assert "more than one solution" in report.find(".//failure").text
