"""No command, and no call of the library, destroys a file that can't be made again."""

import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from support import BOOK, DEMO, ROOT, SOUND, cli

import starcert


@pytest.fixture(autouse=True)
def files(here):
    shutil.copy(BOOK, "b.csv")
    shutil.copy(DEMO, "demo.csv")
    shutil.copy(ROOT / "examples/rules.json", "f.json")
    Path("g.py").write_text("print('AAABAABBCCDDCCDD')")
    Path("t.toml").write_text('"domino" = { weight = 8 }')
    Path("token").write_text("secret")
    starcert.keygen("k")
    starcert.certify(SOUND, store="s")
    os.symlink("b.csv", "link.csv")
    os.link("b.csv", "hard.csv")


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "line",
    [
        "book b.csv --out o --sign-key k --csv k",
        "book b.csv --csv k",
        "book b.csv --csv k --force",
        "book b.csv --html k.pub",
        "book b.csv --grade --store s --jsonl s",
        "book b.csv --jsonl s",
        "book b.csv --grade --store new --jsonl ./new",
        "book b.csv --csv r --junit r",
        "book b.csv --out o --jsonl o/book-certificate.json",
        "book b.csv --out o --store o/certificates.zip",
        "book b.csv --out o --html o",
        "book b.csv --csv link.csv",
        "book b.csv --csv hard.csv",
        "book . --csv demo.csv",
        "book --csv demo.csv b.csv",
        "book b.csv --techniques t.toml --html t.toml",
        "book b.csv --token-file token --jsonl token --force",
        "generate model --rules f.json --out f.json",
        "generate model --rules f.json --out f.json --force",
        "sweep --seeds 1 --junit g.py -- python g.py {seed}",
        "sweep --seeds 1 --junit g.py -- python -m g {seed}",
        "convert b.csv --out link.csv",
        "convert b.csv --to json --out k",
        "audit demo.csv --fix demo.csv",
        "audit demo.csv --fix x.svg --out x.svg",
        "audit demo.csv --fix pictures/0001.svg --out pictures",
        "grade b.csv --out hard.csv",
        "grade b.csv --out x.csv --store x.csv",
        "certify b.csv --out k",
    ],
)
def test_a_clash_is_refused_before_any_work(line):
    before = everything()
    ran = cli(*line.split())
    assert (ran.status, ran.out) == (2, "")
    assert "file" in ran.err
    assert everything() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda: starcert.check_book("b.csv", out="o", sign_key="k", csv="k"),
        lambda: starcert.check_book("b.csv", grade=True, store="new", jsonl="new"),
        lambda: starcert.check_book("b.csv", csv="r", junit=Path("r")),
        lambda: starcert.check_book("b.csv", techniques="t.toml", html="t.toml", force=True),
        lambda: starcert.sweep([sys.executable, "g.py", "{seed}"], [1], junit="g.py"),
        lambda: starcert.write("b.csv", starcert.iter_read("b.csv")),
        lambda: starcert.write("k", SOUND, "json"),
        lambda: starcert.certify(SOUND).certificate.save("s"),
    ],
)
def test_so_it_is_in_the_library(call):
    before = everything()
    with pytest.raises(starcert.InvalidArgument):
        call()
    assert everything() == before


def test_a_book_can_be_written_back_on_purpose():
    starcert.write("b.csv", starcert.read("b.csv")[:1])
    assert len(starcert.read("b.csv")) == 1


@pytest.mark.parametrize("mode", [0o600, 0o666, 0o750])
def test_a_replaced_file_keeps_its_mode(mode):
    assert cli("book", "b.csv", "--csv", "r").status == 0
    os.chmod("r", mode)
    assert cli("book", "demo.csv", "--csv", "r").status == 1
    assert "ambiguous" in Path("r").read_text()
    assert stat.S_IMODE(os.stat("r").st_mode) == mode


def test_a_device_may_take_several_reports():
    assert cli("book", "b.csv", "--csv", os.devnull, "--junit", os.devnull).status == 0


@pytest.mark.parametrize("out", ["new.csv", "new.pdf"])
def test_a_generated_book_is_replaced_only_by_itself_or_by_force(out):
    line = ["generate", "star-battle", "--size", 5, "--out", out]
    assert cli(*line, "--count", 3).status == 0
    first = Path(out).read_bytes()
    assert cli(*line, "--count", 3).status == 0
    for other in (["--count", 2], ["--count", 3, "--seed", 1]):
        ran = cli(*line, *other)
        assert (ran.status, "--force" in ran.err, Path(out).read_bytes()) == (2, True, first)
    assert cli(*line, "--force").status == 0
    assert Path(out).read_bytes() != first


def release():
    return [Path("o", name).read_bytes() for name in ("book-certificate.json", "certificates.zip")]


def test_a_signed_release_is_replaced_only_by_itself_or_by_force():
    assert cli("book", "b.csv", "--out", "o", "--sign-key", "k").status == 0
    signed = release()
    assert cli("book", "b.csv", "--out", "o", "--sign-key", "k").status == 0
    for other in (["b.csv"], ["f.json", "--sign-key", "k"]):
        ran = cli("book", *other, "--out", "o")
        assert (ran.status, "--force" in ran.out, release()) == (2, True, signed)
    assert not starcert.check_book("b.csv", out="o")
    assert cli("book", "f.json", "--out", "o", "--force").status == 0
    assert cli("verify", "o", "--book", "f.json").status == 0


def test_a_passed_release_outlives_a_failed_one_whose_report_is_still_written():
    assert cli("book", "f.json", "--out", "o").status == 0
    assert cli("book", "b.csv", "--out", "o").status == 0
    passed = release()
    ran = cli("book", "demo.csv", "--out", "o", "--csv", "report.csv")
    assert (ran.status, "--force" in ran.out, release()) == (1, True, passed)
    assert "no-solution" in Path("report.csv").read_text()
    assert cli("book", "demo.csv", "--out", "o", "--force").status == 1
    assert cli("verify", "o", "--book", "demo.csv", "--expect", "any").status == 0


def test_a_signed_certificate_is_not_replaced_by_an_unsigned_one():
    assert cli("certify", "f.json", "--out", "o", "--sign-key", "k").status == 0
    assert cli("certify", "f.json", "--out", "o", "--sign-key", "k").status == 0
    assert cli("certify", "f.json", "--out", "o").status == 2
    assert cli("verify", "o", "--trust", "k.pub").status == 0
    assert cli("certify", "f.json", "--out", "o", "--force").status == 0


def interrupt_after_three(done, total):
    if done == 3:
        signal.raise_signal(signal.SIGINT)


def test_ctrl_c_keeps_what_was_generated(monkeypatch):
    with pytest.raises(KeyboardInterrupt) as caught:
        starcert.generate("star-battle", 1000, size=6, on_progress=interrupt_after_three)
    made = caught.value.book
    assert [result.verdict for result in starcert.check_many(made)] == ["unique"] * 3

    monkeypatch.setattr("starcert.cli.console.Console.progress", staticmethod(interrupt_after_three))
    for path in ("new.csv", "new-part1.csv"):  # a part never takes a file's place
        with pytest.raises(KeyboardInterrupt):
            cli("generate", "star-battle", "--size", 6, "--count", 1000, "--out", "new.csv", "--force")
        assert starcert.read(path) == made


@pytest.mark.parametrize("command", [["check"], ["convert", "--to", "text"]])
def test_redirected_output_keeps_every_character_under_a_code_page(command):
    Path("one.txt").write_text("name: Łódź\nAAAB\nAABB\nCCDD\nCCDD\n", encoding="utf-8")
    line = [sys.executable, "-m", "starcert", *command, "one.txt"]
    ran = subprocess.run(line, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "Łódź" in ran.stdout.decode()
    assert b"?" not in ran.stdout


def test_no_other_output_replaces_a_release_a_page_or_a_book_with_nothing(here):
    starcert.write("b.csv", [starcert.StarBattle("AAAB AABB CCDD CCDD")])
    cli("keygen", "k")
    cli("book", "b.csv", "--out", "rel", "--sign-key", "k")
    (here / "index.html").write_text("<html>my site</html>")
    (here / "other.csv").write_text("kept")
    before = {path: path.read_bytes() for path in here.rglob("*") if path.is_file()}
    for command in (
        "book b.csv --jsonl rel/book-certificate.json",
        "convert b.csv --out rel/book-certificate.json",
        "convert b.csv --to csv --out rel/certificates.zip",
        "audit b.csv --fix rel/book-certificate.json",
        "book b.csv --html index.html",
        "grade b.csv --tier Grandmaster --out other.csv",
    ):
        assert cli(*command.split()).status
    assert {path: path.read_bytes() for path in before} == before
