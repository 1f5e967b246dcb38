"""Published models and puzzles, with their known answers."""

import csv
import json
from importlib import import_module

import pytest
from own_rules_corpus import GAMES, published
from support import CORPUS, needs_corpus

import starcert
from starcert_checkers import verifier

pytestmark = needs_corpus


def expected(folder):
    with open(CORPUS / folder / "expected.tsv") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_the_tiny_models_under_every_engine(client):
    models = starcert.read(CORPUS / "models" / "tiny.jsonl")
    answers = map(json.loads, (CORPUS / "models" / "tiny.expected.jsonl").read_text().splitlines())
    results = client.check_many(models, engine="all", max_solutions=10_000)
    assert [{"verdict": it.verdict, "count": it.count} for it in results] == list(answers)
    assert all(verifier.verify(result.certificate) for result in client.certify_many(models))


@pytest.mark.parametrize("folder", ["models/formulas", "models/exact-cover"])
def test_formulas_and_covers(folder):
    """Counting the larger ones to the end takes too long for a test."""
    for row in expected(folder):
        (model,) = starcert.read(CORPUS / folder / row["file"])
        most = 400 if model.answer_variables < 1000 or "dodeca" in row["file"] else 3
        result = starcert.check(model, max_solutions=most, count_only=True)
        assert result.count == min(most, int(row["count"].removeprefix(">="))), row["file"]
        assert verifier.verify(starcert.certify(model).certificate)["verdict"] == row["verdict"]


@pytest.mark.parametrize("game", GAMES)
def test_the_examples_settle_published_puzzles(game):
    puzzles = published(CORPUS, game)
    for row in expected(f"own-rules/{game}"):
        model = getattr(import_module(game), game)(*puzzles[row["file" if game == "nonogram" else "row"]])
        result = starcert.check(model, max_solutions=100)
        assert (result.verdict, result.count) == (row["verdict"], int(row["count"]))
        if model.cells <= 150:
            assert starcert.certify(model).verdict == row["verdict"]
