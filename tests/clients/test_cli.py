import os
import pty
import subprocess
import sys
import termios
from contextlib import suppress
from pathlib import Path

import pytest
from servers import free_port
from support import BOOK, DATA, DEMO, MENDED, ROOT, SOUND, TANGO, cli

from starcert.cli.arguments import COMMANDS

STARCERT = [sys.executable, "-m", "starcert"]
CHECK_KEYS = {"verdict", "solutions", "count", "complete", "stopped_by", "nodes", "engines", "warnings", "error"}
KEYS = {
    "check": CHECK_KEYS,
    "certify --out certs": CHECK_KEYS | {"certificate"},
    "book --out certs": {"verdict", "certified", "findings"},
    "audit": {"verdict", "count", "complete", "conflict", "repairs"},
    "grade --trace": {"solved", "tier", "score", "steps"},
    "hint": {"technique", "stars", "dots", "reason"},
}


@pytest.fixture
def mixed(here):
    """Files with every verdict, a bad row, a file that is absent, and both families."""
    Path("bad.csv").write_text(f"name,board\nshort,AAB\nfine,{MENDED.boards[0]}\n")
    return [DEMO, "bad.csv", "absent.csv", TANGO]


@pytest.mark.parametrize("command", KEYS)
def test_each_command_prints_a_record_a_puzzle_and_the_same_through_a_server(server, mixed, command):
    for flags in ([], ["--json"]):
        embedded = cli(*command.split(), *mixed, *flags)
        assert cli(*command.split(), *mixed, *flags, "--server", server.address) == embedded
        assert embedded.status == 2
        if not command.startswith("book"):
            assert "bad.csv, line 2" in embedded.out
    records = embedded.records
    assert [it["name"] for it in records[:6]] == ["sound", "ambiguous", "impossible", "short", "fine", "absent.csv"]
    assert [it["verdict"] for it in records[:6]] == ["unique", "multiple", "none", "invalid", "unique", "invalid"]
    assert all(KEYS[command] <= set(record) for record in records)
    assert [it["distinct_lines"] for it in records[6:]] == [False, False, False, True]


def test_verify_through_a_server(server, here):
    paths = [it["certificate"] for it in cli("certify", DEMO, "--out", "certs", "--json").records]
    Path("junk.json").write_text("junk")
    embedded = cli("verify", *paths, "junk.json", "--json")
    assert cli("verify", *paths, "junk.json", "--json", "--server", server.address) == embedded
    assert [(it["valid"], it["verdict"]) for it in embedded.records] == [
        (True, "unique"),
        (True, "multiple"),
        (True, "none"),
        (False, None),
    ]
    assert embedded.status == 1
    assert cli("verify", "certs", "--expect", "any").status == 0


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ([BOOK], 0, "12 puzzles: 12 unique"),
        ([DEMO, "--row", 2], 1, "[★]"),
        ([DEMO, "--name", "sound", "--stars", 2], 1, "none"),
        ([BOOK, "--budget", 1], 3, "the budget ran out"),
        ([BOOK, DEMO, "--budget", 3], 1, "none"),
        ([DEMO, "--row", 2, "--max-solutions", 9], 1, "(2 solutions"),
        ([DEMO, "--row", 1, "--givens", "x" + "?" * 48], 1, "1 given"),
        ([DEMO, "--row", 1, "--givens", "x"], 2, "givens must be 49"),
        ([DEMO, "--row", 1, "--known", SOUND.answer[::-1]], 1, "NOT valid"),
        ([DEMO, "--row", 1, "--needed", "--known", "stored"], 0, "nothing can be left out"),
        ([TANGO, "--row", 4, "--no-distinct-lines"], 1, "with distinct lines, the verdict would be unique"),
        ([DEMO, "--family", "takuzu"], 2, "both sides must be even"),
        ([DEMO, "--format", "json"], 2, "not JSON"),
        (["https://puzz.link/p?starbattle/4/4/1/94g1s0"], 1, "4x4"),
        ([DEMO, "--row", 9], 2, "no puzzle in row 9"),
        ([DEMO, "--budget", 0], 2, "at least 1"),
        ([ROOT / "examples"], 2, "this is a folder"),
        ([DEMO, "--server", "nonsense"], 2, "HOST:PORT"),
        ([], 2, "required"),
    ],
)
def test_check(arguments, status, said):
    ran = cli("check", *arguments)
    assert ran.status == status, ran
    assert said in ran.out + ran.err, ran


def test_a_server_that_is_not_there():
    ran = cli("check", DEMO, "--server", f"127.0.0.1:{free_port()}", "--timeout", 0.5)
    assert ran.status == 4
    assert ran.out == ""
    assert "is unavailable" in ran.err


def test_an_output_that_cannot_be_written(here):
    Path("file").write_text("")
    for arguments in (
        ["certify", DEMO, "--out", "file"],
        ["book", DEMO, "--html", "file/r.html"],
        ["keygen", "file/key"],
    ):
        ran = cli(*arguments)
        assert ran.status == 2
        assert ran.err.startswith("starcert: ")
        assert "file" in ran.err


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command):
    ran = cli(command, "--help")
    assert ran.status == 0
    assert ran.out.startswith(f"usage: starcert {command}")


def test_a_model_holds_one_puzzle():
    assert "pick it with --row" in cli("convert", DEMO, "--to", "dimacs").err
    assert "\np cnf " in cli("convert", DEMO, "--to", "dimacs", "--row", 1).out


def test_standard_input_and_a_closed_pipe():
    ran = subprocess.run([*STARCERT, "check", "-", "--json"], input=DEMO.read_bytes(), capture_output=True)
    assert ran.returncode == 1
    assert len(ran.stdout.splitlines()) == 3
    assert ran.stderr == b""
    with subprocess.Popen(
        [*STARCERT, "check", "--draw", *[BOOK] * 30], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as reader:
        reader.stdout.close()
        assert reader.stderr.read() == b""


def test_on_a_terminal_there_is_colour_and_long_work_shows_progress():
    master, terminal = pty.openpty()
    code = "import starcert.cli as cli, starcert.cli.console as console; console._PATIENCE = 0; cli.main()"
    environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | {"TERM": "xterm"}
    termios.tcsetwinsize(terminal, (24, 100))
    slow = [DATA / "load" / "costly_nodes.json", "--engine", "enumerator", "--budget", "1500"]
    command = [sys.executable, "-c", code, "check", DEMO, *slow, "--workers", "1"]
    shown = ""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        with suppress(OSError):  # which is how a terminal ends
            while chunk := os.read(master, 1 << 16):
                shown += chunk.decode(errors="replace")
    bold_green = "\x1b[1;32m"
    assert f"{bold_green}unique" in shown
    assert shown.count("/4 [") > 1  # it is drawn again and again while the last puzzle is searched


def test_outputs_that_would_surprise_are_named(here):
    ran = cli("audit", DEMO, "--out", "picture.png")
    assert ran.status == 2
    assert ".svg or .html" in ran.err
    assert os.listdir() == []
    assert "needs --out" in cli("grade", DEMO, "--tier", "beginner").err
    assert "was not written" in cli("grade", DEMO, "--row", 2, "--tier", "beginner", "--out", "easy.csv").err
    Path("key.csv").write_text(f"name,board,solution\nwrong,{MENDED.boards[0]},..x.x......x.x..\n")
    assert "The stored answer is no solution: region A has 2 stars" in cli("audit", "key.csv").out


def test_the_demo_shows_every_verdict():
    ran = cli("demo")
    assert ran.status == 0
    assert all(f" {verdict}: " in ran.out for verdict in ("unique", "multiple", "none"))
