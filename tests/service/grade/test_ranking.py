"""Picking a book from a pool, the summary by tier, and grades in the store."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median_low

import pytest
from support import DATA, MENDED, ROOT, SQUARES, cli, generated

import starcert
from starcert_encoders import prover

RELEASED = DATA / "released"


@pytest.fixture
def pool(here):
    """Writes pool.jsonl, and gives the scores of each of its tiers in order. The fullest tier is first."""
    puzzles = generated(40, 7, 1, 1)
    starcert.write("pool.jsonl", puzzles)
    scores = {}
    for grade in starcert.grade_many(puzzles):
        scores.setdefault(grade.tier, []).append(grade.score)
    return {tier: sorted(scores[tier]) for tier in sorted(scores, key=lambda tier: -len(scores[tier]))}


def pick(*flags):
    """What the command did, and the tier and score of each puzzle that it wrote."""
    ran = cli("grade", "pool.jsonl", "--out", "book.jsonl", *flags)
    records = map(json.loads, Path("book.jsonl").read_text().splitlines())
    return ran, [(record["tier"], record["score"]) for record in records]


def sql(statement):
    with closing(sqlite3.connect("store.sqlite")) as store, store:
        return store.execute(statement).fetchall()


def test_trim_drops_both_ends_and_count_spreads_over_the_rest(pool):
    tier, scores = next(iter(pool.items()))
    cut = len(scores) // 5
    middle = [(tier, score) for score in scores[cut:-cut]]
    assert pick("--tier", tier, "--trim", 20)[1] == middle
    ran, picked = pick("--tier", tier, "--trim", 20, "--count", 2)
    assert ran.status == 0
    assert picked == [middle[len(middle) // 4], middle[3 * len(middle) // 4]]


def test_tiers_come_easiest_first_and_a_short_one_is_named(pool):
    ran, picked = pick("--tier", "hard", "--tier", "Medium", "--tier", "beginner", "--count", 99)
    assert picked == [(tier, score) for tier in ("Beginner", "Medium", "Hard") for score in pool.get(tier, [])]
    assert ran.status == 3
    assert "fewer than 99 for Beginner, Medium and Hard" in ran.err


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--count", 1], "--count needs --tier"),
        (["--trim", 5], "--trim needs --tier"),
        (["--tier", "Hard", "--trim", 50], "below 50"),
        (["--tier", "Hard", "--trim", "nan"], "below 50"),
    ],
)
def test_unusable_flags(here, flags, complaint):
    ran = cli("grade", ROOT / "examples" / "games.jsonl", "--out", "book.jsonl", *flags)
    assert ran.status == 2
    assert complaint in ran.err


def test_the_summary_has_each_tier(pool):
    lines = re.findall(r"^(\w+) +(\d+) +scores (\d+) to (\d+), median (\d+)$", cli("grade", "pool.jsonl").out, re.M)
    assert {tier: list(map(int, figures)) for tier, *figures in lines} == {
        tier: [len(scores), scores[0], scores[-1], median_low(scores)] for tier, scores in pool.items()
    }
    harder = 40 - len(pool.get("Beginner", []))
    assert cli("grade", "pool.jsonl", "--max-tier", "Beginner").out.split()[-3:] == ["no", "tier", str(harder)]
    assert len(cli("grade", "pool.jsonl", "--json").records) == 40


def test_a_stored_grade_is_the_same_as_a_fresh_one(here):
    puzzles = [MENDED, SQUARES, *starcert.read(ROOT / "examples" / "games.jsonl")]
    fresh = starcert.grade_many(puzzles, runs=2)
    assert starcert.grade_many(puzzles, runs=2, store="store.sqlite") == fresh
    assert starcert.grade_many(puzzles, runs=2, store="store.sqlite") == fresh
    assert sql("SELECT count(*) FROM grades") == [(len(puzzles),)]


def test_a_grade_is_reused_only_under_the_same_options(here):
    starcert.grade(MENDED, store="store.sqlite")
    sql("UPDATE grades SET grade = json_set(grade, '$.score', 12345)")
    assert starcert.grade(MENDED, store="store.sqlite").score == 12345
    for options in ({"symmetry": False}, {"runs": 1}, {"techniques": {"domino": {"weight": 9}}}):
        assert starcert.grade(MENDED, store="store.sqlite", **options).score != 12345


def test_a_damaged_grade_is_an_error(here):
    starcert.write("pool.jsonl", MENDED)
    assert cli("grade", "pool.jsonl", "--store", "store.sqlite").status == 0
    sql("UPDATE grades SET grade = '[]'")
    ran = cli("grade", "pool.jsonl", "--store", "store.sqlite")
    assert ran.status != 0
    assert "is damaged" in ran.err


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_store_opens_whole_and_takes_grades(here, monkeypatch, version):
    sample = RELEASED / str(version) / "store.sqlite"
    shutil.copy(sample, "store.sqlite")
    puzzles = starcert.read(RELEASED / "1" / "book.json")
    monkeypatch.setattr(prover, "prove", None)  # so every certificate must come from the store

    def certificates():
        return [bytes(result.certificate) for result in starcert.certify_many(puzzles, store="store.sqlite")]

    before = certificates()
    assert Path("store.sqlite").read_bytes() == sample.read_bytes()
    assert sql("PRAGMA user_version") == [(version,)]
    assert starcert.grade_many(puzzles, store="store.sqlite") == starcert.grade_many(puzzles)
    assert sql("PRAGMA user_version") == [(2,)]
    assert certificates() == before


def test_a_released_grade_can_be_read(here):
    """Another version of starcert asks under another key, so the sample's grade is put under today's."""
    shutil.copy(RELEASED / "2" / "store.sqlite", "store.sqlite")
    puzzle = starcert.read(RELEASED / "1" / "book.json")[0]
    [(text,)] = sql(f"SELECT grade FROM grades WHERE digest = '{puzzle.digest}'")
    sql("DELETE FROM grades")
    starcert.grade(puzzle, store="store.sqlite")
    with closing(sqlite3.connect("store.sqlite")) as store, store:
        store.execute("UPDATE grades SET grade = ?", [text])
    stored = json.loads(text)
    stored["steps"] = [step | {"chain": [], "depth": 0} for step in stored["steps"]]
    assert stored.items() <= starcert.grade(puzzle, store="store.sqlite").to_json().items()
