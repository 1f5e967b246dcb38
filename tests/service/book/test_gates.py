"""A gate stops what it was asked to stop, and no flag is idle in silence."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sample_files import FAULTS
from support import BOOK, DEMO, MENDED, SOUND, SQUARES, TANGO, cli

import starcert
from starcert_checkers import verifier

HARD = FAULTS / "needs_lookahead.csv"
OWN_TIERS = 'tiers = ["Gentle", "Tricky", "Fiendish"]\n"domino" = { tier = "Tricky" }\n'


def findings(*arguments):
    """The exit status, and each finding's severity and code."""
    ran = cli("book", "--json", *arguments)
    return ran.status, [f"{it['severity']} {it['code']}" for row in ran.records for it in row["findings"]]


def saved(puzzle, **keys):
    Path("one.json").write_text(json.dumps(puzzle.to_json() | keys))
    return "one.json"


def test_a_flag_that_needs_grading_implies_it():
    table = FAULTS / "no_lookahead.toml"
    assert "error needs-guessing" in findings(HARD, "--deny", "needs-guessing", "--techniques", table)[1]
    for flags in (["--techniques", table], ["--no-symmetry"], ["--allow", "tier-mismatch"], ["--max-tier", "hard"]):
        assert "tier" in cli("book", "--json", HARD, *flags).records[0]


def test_max_tier():
    assert findings(HARD, "--max-tier", "Expert") == (1, ["error too-hard"])
    assert findings(HARD, "--max-tier", "Grandmaster") == (0, [])
    assert findings(HARD, "--max-tier", "Expert", "--ignore", "too-hard") == (0, [])
    assert cli("book", HARD, "--max-tier", "Gentle").status == 2


@pytest.mark.parametrize("flags", [["--ignore", "ambiguous"], ["--ignore", "duplicate", "--deny", "duplicate"]])
def test_what_cannot_be_ignored(flags):
    assert cli("book", BOOK, *flags).status == 2


def test_a_rule_that_the_user_stated_is_no_finding():
    grid = "0011 1100 0... 1..0"
    assert "error optional-rule" in findings(grid, "--strict")[1]
    assert "error optional-rule" not in findings(grid, "--strict", "--no-distinct-lines")[1]
    assert "error optional-rule" not in findings(TANGO, "--strict")[1]


def test_an_answer_under_another_key_is_tested_and_named():
    status, found = findings(FAULTS / "wrong_answer_under_crowns.json")
    assert status == 1
    assert "error wrong-answer" in found


@pytest.mark.parametrize(
    ("puzzle", "count", "plain", "allowed"),
    [
        (MENDED, 1, [], []),
        (MENDED, 2, ["error wrong-count"], ["error wrong-count"]),
        (SQUARES, 2, ["error ambiguous"], ["warning declared-ambiguous"]),
        (SQUARES, 3, ["error ambiguous", "error wrong-count"], ["error ambiguous", "error wrong-count"]),
        (SQUARES, 1, ["error ambiguous", "error wrong-count"], ["error ambiguous", "error wrong-count"]),
    ],
)
def test_a_stored_count(here, puzzle, count, plain, allowed):
    book = saved(puzzle, solutionsCount=count)
    assert findings(book)[1] == plain
    assert findings(book, "--allow", "declared-ambiguous")[1] == allowed


def test_a_tier_that_is_unknown(here):
    book = FAULTS / "own_tier_name.json"
    assert findings(book, "--strict", "--grade") == (0, ["note unknown-tier"])
    assert findings(book, "--deny", "unknown-tier") == (1, ["error unknown-tier"])
    assert findings(book, "--deny", "tier-mismatch") == (1, ["error unknown-tier"])
    Path("own.toml").write_text(OWN_TIERS)
    assert findings(book, "--techniques", "own.toml") == (0, ["warning tier-mismatch"])


def test_tiers_of_ones_own(client, here):
    Path("own.toml").write_text(OWN_TIERS)
    (hard,) = starcert.read(HARD)
    assert client.grade(hard, techniques="own.toml").tier == "Fiendish"
    assert client.grade(hard, techniques="own.toml", max_tier="tricky").stopped_by == "max_tier"
    listed = cli("grade", "--list-techniques", "--techniques", "own.toml").out
    Path("listed.toml").write_text(listed)
    assert cli("grade", "--list-techniques", "--techniques", "listed.toml").out == listed
    with pytest.raises(starcert.InvalidArgument, match="tiers = "):
        client.grade(hard, techniques={"domino": {"tier": "Gentle"}})


def test_a_long_chain_is_no_expert_step():
    (puzzle,) = starcert.read(FAULTS / "expert_with_long_chain.csv")
    steps = starcert.grade(puzzle).steps
    assert not any("would force" in step.reason for step in steps if step.tier == "Expert")


def test_a_repeated_flag_keeps_every_value(here):
    tiers = [grade.tier for grade in starcert.grade_many(starcert.read(BOOK))]
    first, second = sorted(set(tiers))[:2]
    cli("grade", BOOK, "--tier", first, "--tier", second, "--out", "kept.csv")
    assert len(starcert.read("kept.csv")) == tiers.count(first) + tiers.count(second)
    assert len(cli("check", "--json", BOOK, "--row", 1, "--row", 3).records) == 2
    assert "no puzzle in row 999" in cli("check", BOOK, "--row", 1, "--row", 999).err


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        (["check", BOOK, "--budget", 500, "--budget", 900], "only the last"),
        (["check", BOOK, "--tls"], "--tls does nothing without --server"),
        (["check", TANGO, "--stars", 2], "--stars did nothing"),
        (["book", BOOK, "--no-distinct-lines"], "--distinct-lines did nothing"),
        (["book", BOOK, "--show-answers"], "without --html"),
        (["grade", BOOK, "--row", 1, "--seed", 4], "without --runs"),
    ],
)
def test_an_idle_flag_is_named(arguments, warning):
    ran = cli(*arguments)
    assert warning in ran.err
    assert ran.status == 0


def test_an_empty_folder_fails_even_after_a_book(here):
    Path("empty").mkdir()
    assert "empty: there is no book" in cli("book", BOOK, "empty").err
    shutil.copy(BOOK, "empty")
    assert cli("book", "empty/book.csv", "empty", "empty").status == 0


@pytest.fixture
def release(here):
    starcert.write("book.csv", [SOUND, MENDED])
    assert cli("book", "book.csv", "--out", "release").status == 0
    return "release/book-certificate.json"


def test_one_puzzle_is_found_in_a_book_certificate(release):
    assert cli("verify", release, "--puzzle", saved(MENDED)).status == 0
    assert "not among the certified" in cli("verify", release, "--puzzle", saved(SQUARES)).out
    assert cli("verify", release, "--puzzle", DEMO).status == 1
    for flags in (["--puzzle", "book.csv"], ["--book", "book.csv"]):
        assert cli("verify", release, *flags, "--row", 2).status == 0
        assert cli("verify", release, *flags, "--row", 3).status == 2
    assert cli("verify", release, "--row", 3).status == 2


def test_the_plain_verifier_checks_books_and_has_help(release):
    def alone(*arguments):
        command = [sys.executable, "-I", "-S", verifier.__file__, *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    assert "--list" in alone("--help").stdout
    assert "valid: its puzzles are 2 unique" in alone(release).stdout
    assert MENDED.boards[0] in alone(release, "--list").stdout
    Path(release).write_text(Path(release).read_text().replace('"unique": 2', '"unique": 3'))
    refused = alone(release)
    assert refused.returncode == 1
    assert "totals" in refused.stdout
