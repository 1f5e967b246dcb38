"""Published puzzles of five games, with their known answers."""

import csv
import json

import pytest
from support import CORPUS, needs_corpus

import starcert
from starcert_checkers import verifier

pytestmark = needs_corpus


def with_answers(folder):
    """Each puzzle, and what is expected of it."""
    for path in sorted(folder.glob("*.expected.jsonl")):
        puzzles = starcert.read(str(path).replace(".expected", ""))
        yield from zip(puzzles, map(json.loads, path.read_text().splitlines()), strict=True)
    for table in folder.glob("expected.tsv"):
        for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t"):
            picked = starcert.read(folder / row["file"])
            yield (
                picked[int(row["row"]) - 1]
                if row["row"].isdigit()
                else next(it for it in picked if it.name == row["row"]),
                row,
            )


@pytest.mark.parametrize("game", ["zip", "seating", "packing", "sudoku", "arrows"])
def test_verdicts_counts_depths_and_certificates(game):
    for puzzle, expected in with_answers(CORPUS / game):
        assert verifier.verify(starcert.certify(puzzle).certificate)["verdict"] == expected["verdict"]
        count = str(
            expected.get("count", ">=2" if expected["verdict"] == "multiple" else int(expected["verdict"] == "unique"))
        )
        most = int(count[2:]) if count.startswith(">=") else 10_000
        assert starcert.check(puzzle, max_solutions=most, count_only=True, budget=10**9).count == int(
            count.lstrip(">=")
        )
        for key in expected.keys() & {"depth", "solved_by_passes"}:
            assert getattr(starcert.grade(puzzle, trace=False), key) == expected[key]
        if "par" in expected:
            assert starcert.audit(puzzle).par == expected["par"]
