"""Published puzzles with their known answers. They belong to their authors, so they are not in this project."""

from collections import Counter
from pathlib import Path

import pytest
from support import CORPUS, marks_of, needs_corpus

import starcert
from starcert_checkers import verifier
from starcert_service.api.options import TIERS

pytestmark = needs_corpus


def read(*patterns, **settings):
    """The puzzles of every file in the corpus that matches a pattern."""
    paths = [path for pattern in patterns for path in sorted(CORPUS.glob(pattern))]
    return [puzzle for path in paths for puzzle in starcert.read(path, **settings)]


def rows_with(code, report):
    return [row for row in report.rows if any(finding.code == code for finding in row.findings)]


def verdicts(results):
    return Counter(result.verdict for result in results)


def test_every_multiverse_row_is_unique_with_its_stored_solution(client):
    puzzles = read("multiverse/*.csv")
    assert len(puzzles) == 320
    assert [result.solution for result in client.check_many(puzzles)] == [puzzle.answer for puzzle in puzzles]


def test_the_made_rows_have_their_expected_counts(client):
    puzzles = read("made/*.csv")
    expected = [(it.source.extras["expected_verdict"], int(it.source.extras["expected_count"])) for it in puzzles]
    assert [it.verdict for it in client.check_many(puzzles)] == [verdict for verdict, _ in expected]
    assert [(it.verdict, it.count) for it in client.check_many(puzzles, max_solutions=10_000)] == expected


def test_every_row_is_certified_and_verifies_under_both_checkers():
    for result in starcert.certify_many(read("multiverse/*.csv", "made/*.csv", "binary/[jtu]*")):
        expected = result.puzzle.source.extras.get("expected_verdict", "unique")
        assert starcert.verify(result, puzzle=result.puzzle).verdict == expected
        if result.puzzle.width <= 14:
            assert verifier.verify(result.certificate)


def test_the_gate_finds_what_is_known_and_no_other_error():
    report = starcert.check_book(CORPUS / "multiverse")
    assert [it.code for it in report.findings if it.severity == "error"] == ["duplicate"] * 2
    files = Counter(Path(row.place[0]).name for row in rows_with("redundant-board", report))
    assert files == {"6x6_trio.csv": 4, "not_sudoku_2star.csv": 12}
    community = starcert.check_book(CORPUS / "classic" / "queens_community_1star.jsonl")
    assert community.verdicts["multiple"] == 85
    assert len(rows_with("split-region", community)) == 127


def test_every_classic_file_reads_and_has_its_known_verdicts():
    results = starcert.check_many(read("classic/[a-z]*"), workers=2)
    not_unique = Counter((Path(it.puzzle.source.file).name, it.verdict) for it in results if it.verdict != "unique")
    assert not_unique == {
        ("janko_starbattle.json", "multiple"): 2,
        ("puzzlink_urls.tsv", "none"): 1,
        ("queens_community_1star.jsonl", "multiple"): 85,
        ("queens_shipped_broken.jsonl", "multiple"): 1,
        ("queens_shipped_broken.jsonl", "none"): 1,
    }
    answered = [it for it in results if it.puzzle.answer and it.verdict == "unique"]
    assert len(answered) == 1000 + 4 + 307
    assert all(it.solution == it.puzzle.answer for it in answered)


def test_the_community_levels_have_the_counts_that_they_claim():
    puzzles = read("classic/queens_community*")
    counts = [it.count for it in starcert.check_many(puzzles, max_solutions=10**6, count_only=True)]
    assert counts == [it.source.extras["solutionsCount"] for it in puzzles]


def test_the_binary_boards():
    assert verdicts(starcert.check_many(read("binary/[jtu]*"))) == {"unique": 600 + 380 + 21}
    assert verdicts(starcert.check_many(read("binary/tango_linkedin_6x6*", distinct_lines=True)))["none"] == 324
    assert verdicts(starcert.check_many(read("binary/janko*", distinct_lines=True)))["none"] == 307
    for distinct_lines, counts in ((False, [118, 1]), (True, [28, 0])):
        reported = read("binary/reported*", distinct_lines=distinct_lines)
        assert [it.count for it in starcert.check_many(reported, max_solutions=999)] == counts


def test_each_near_miss_has_a_repair_of_one_cell():
    for puzzle in read("made/near_misses.csv"):
        audit = starcert.audit(puzzle)
        assert audit.count == int(puzzle.source.extras["expected_count"])
        assert len(audit.repairs[0].edits) == 1
        assert starcert.check(audit.repairs[0].puzzle, engine="sat").solution == puzzle.answer


def test_the_setters_own_fix_is_among_the_repairs():
    levels = {it.name: it for it in read("classic/queens_shipped_broken.jsonl")}
    assert levels["level90_fixed"] in [it.puzzle for it in starcert.audit(levels["level90_as_shipped"]).repairs]


def graded(puzzles):
    """The puzzles' grades, once every step has been checked against the solution."""
    grades = starcert.grade_many(puzzles, work=2_000_000)
    for grade, result in zip(grades, starcert.check_many(puzzles)):
        solution = result.solution
        for step in grade.steps:
            for cell, symbol in marks_of(grade.puzzle, step).items():
                assert solution[cell] == symbol
    return grades


def test_tiers_agree_with_the_published_ones():
    grades = [it for it in graded(read("multiverse/*.csv")) if it.puzzle.source.extras.get("tier") in TIERS]
    assert len(grades) == 260
    assert all(it.solved for it in grades)
    one_star = [it for it in grades if it.puzzle.stars == 1]
    more_stars = [it for it in grades if it.puzzle.stars != 1]
    for group, share in ((one_star, 0.97), (more_stars, 0.9)):
        agree = [it.tier == it.puzzle.source.extras["tier"] for it in group]
        assert sum(agree) >= share * len(agree)


def test_krazydad_is_solved_mostly_without_lookahead():
    grades = graded(read("classic/krazydad_10x10*"))
    assert all(it.solved for it in grades)
    assert sum(it.tier == "Grandmaster" for it in grades) <= 30


@pytest.mark.parametrize("pattern", ["binary/[jtu]*", "classic/queens_linkedin*", "classic/sbl_0[56]*"])
def test_no_other_step_is_wrong(pattern):
    assert any(it.solved for it in graded(read(pattern)))
