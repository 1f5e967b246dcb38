"""Bad news never ends in the status 0."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from support import AMBIGUOUS, BOOK, IMPOSSIBLE, MENDED, ROOT, SOUND, SQUARES, cli, generated

import starcert
from starcert_checkers import verifier

pytestmark = pytest.mark.usefixtures("here")


def by_both(path, *flags):
    """The status and the output of `starcert verify`, and of the lone verifier."""
    ours = cli("verify", path, *flags)
    lone = subprocess.run([sys.executable, "-S", verifier.__file__, path, *flags], capture_output=True, text=True)
    assert ours.status == lone.returncode
    return ours.status, ours.out, lone.stdout


@pytest.mark.parametrize(("puzzle", "verdict"), [(AMBIGUOUS, "multiple"), (IMPOSSIBLE, "none")])
def test_both_verifiers_expect_unique(puzzle, verdict):
    starcert.certify(puzzle).certificate.save("c.json")
    status, *outputs = by_both("c.json")
    assert status == 1
    assert all(f"proves the verdict {verdict}" in output for output in outputs)
    assert by_both("c.json", "--expect", "any")[0] == by_both("c.json", "--expect", verdict)[0] == 0
    outcome = starcert.verify("c.json")
    assert (outcome.valid, outcome.verdict, outcome.passed) == (True, verdict, False)


def test_both_expect_a_passed_gate():
    starcert.keygen("k")
    starcert.write("twice.csv", [SOUND, SOUND.rotated()])
    assert cli("book", "twice.csv", "--out", "o", "--sign-key", "k").status == 1
    status, *outputs = by_both("o/book-certificate.json")
    assert status == 1
    assert all("failed the gate" in output for output in outputs)
    assert by_both("o/book-certificate.json", "--expect", "any")[0] == 0
    assert cli("verify", "o", "--trust", "k.pub").status == 1
    assert not starcert.verify_book("o").passed


def test_a_row_without_a_certificate_counts_for_nothing():
    starcert.write("b.jsonl", [AMBIGUOUS])
    starcert.check_book("b.jsonl", out="o")
    with zipfile.ZipFile("o/certificates.zip", "w") as archive:
        archive.writestr("rows.jsonl", json.dumps({"book": 1, "row": 1, "verdict": "multiple", "certified": False}))
    certificate = Path("o/book-certificate.json")
    archive_hash = hashlib.sha256(Path("o/certificates.zip").read_bytes()).hexdigest()
    certificate.write_text(json.dumps(json.loads(certificate.read_text()) | {"archive_sha256": archive_hash}))
    assert by_both("o/book-certificate.json", "--expect", "multiple")[0] == 1
    status, *outputs = by_both("o/book-certificate.json", "--expect", "any")
    assert status == 0
    assert all("1 without a certificate" in output for output in outputs)
    assert starcert.verify_book("o").verdict == "unknown"


def test_a_signature_that_was_not_checked_is_named():
    starcert.keygen("k")
    envelope = starcert.certify(SOUND, sign_key="k").certificate.to_json()
    envelope["signatures"][0]["sig"] = base64.b64encode(bytes(64)).decode()
    Path("c.json").write_text(json.dumps(envelope))
    status, *outputs = by_both("c.json")
    assert status == 0
    assert all("signature was not checked" in output for output in outputs)
    assert cli("verify", "c.json", "--json").records[0]["signature_checked"] is False
    assert cli("verify", "c.json", "--trust", "k.pub").status == 1
    assert starcert.verify(starcert.certify(SOUND)).signature_checked is None


@pytest.mark.parametrize("word", [verifier.BOOK_FORMAT, verifier.BOOK_PAYLOAD_TYPE, "payloadType", "witnesses"])
def test_a_model_may_use_the_formats_own_words(word):
    model = starcert.Model({"format": [word], word: [1]})
    starcert.certify(model).certificate.save("c.json")
    status, ours, lone = by_both("c.json")
    assert (status, "signature" in ours + lone) == (0, False)


@pytest.mark.parametrize("literal", ["a!!=1", "a!!!=1", "!a=1", "!a!=1", "a=1=1"])
def test_the_verifier_refuses_a_malformed_literal_after_a_good_one(literal):
    record = {"family": "model", "variables": {"a": [1, 2]}, "show": ["a"], "clues": {}}
    assert verifier.rules_of(record | {"rules": [{"any": ["a!=1"]}]})
    with pytest.raises(verifier.Refused):
        verifier.rules_of(record | {"rules": [{"any": ["a!=1", "a=1", literal]}]})


@pytest.fixture
def folder():
    Path("books").mkdir()
    shutil.copy(BOOK, "books")
    Path("books/app.js").write_text("const sizes = [4, 5, 6];\nconsole.log('this that with from', sizes);\n")
    Path("books/build.py").write_text("def main():\n    return [1, 2]\n")
    Path("books/index.html").write_text("<p>Our puzzles</p>")
    Image.new("RGB", (300, 400), "teal").save("books/cover.png")
    return Path("books")


def test_what_holds_no_puzzle_is_passed_over(folder):
    report = starcert.check_book(folder, strict=True)
    assert report.passed
    assert sorted(Path(path).name for path in report.skipped) == ["app.js", "build.py", "cover.png", "index.html"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("levels.js", 'const levels = [{regions: ["AABB", "AABB", "CCDD", "CCDD"]}];'),
        ("cut.js", 'const levels = [{regions: ["AABB", "AABB", "CCDD", "CC'),
        ("levels.py", "def levels():\n    return [[0, 0, 1, 1], [0, 0, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]]"),
        ("levels.yaml", "level:\n  - AABB\n  - AABB\n  - CCDD\n  - CCDD\n"),
        ("page.html", "<script>var task = '1,1,2,2,1,1,2,2,3,3,4,4,3,3,4,4';</script>"),
        ("shot.png", (ROOT / "examples/screenshot.png").read_bytes()),
        ("cut.png", (ROOT / "examples/screenshot.png").read_bytes()[:999]),
    ],
    ids=lambda it: it if len(it) < 20 else "",
)
def test_a_script_or_a_picture_with_a_puzzle_is_gated(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    ran = cli("book", folder, "--strict")
    assert ran.status in (1, 2)
    assert name in ran.out.partition("error")[0]


@pytest.mark.parametrize("out", ["book.pdf", "book.svg"])
def test_only_a_unique_puzzle_is_printed_unless_asked(out):
    starcert.write("b.jsonl", [MENDED, SQUARES.with_answer(".x.....xx.....x.")])
    ran = cli("convert", "b.jsonl", "--out", out)
    assert (ran.status, "line 2" in ran.err, "--expect solvable" in ran.err) == (2, True, True)
    assert cli("grade", "b.jsonl", "--out", out).status == 2
    assert not Path(out).exists()
    assert cli("convert", "b.jsonl", "--out", out, "--expect", "solvable").status == 0


def test_an_undecided_puzzle_is_not_printed():
    with pytest.raises(starcert.ConvertError, match="budget ran out"):
        starcert.write("book.pdf", SOUND, budget=1)


def test_a_pool_gives_no_puzzle_twice():
    puzzles = generated(3, 6, 1, 1)
    starcert.write("pool.csv", [copy for puzzle in puzzles for copy in (puzzle, puzzle, puzzle.rotated())])
    tiers = [flag for grade in starcert.grade_many(puzzles) for flag in ("--tier", grade.tier)]
    assert cli("grade", "pool.csv", *tiers, "--count", 4, "--out", "picked.csv").status == 3
    assert sorted(it.digest for it in starcert.read("picked.csv")) == sorted(it.digest for it in puzzles)
