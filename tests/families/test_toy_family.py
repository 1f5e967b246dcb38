"""A whole family in one file: it is registered, and nothing else is changed."""

import pytest
from support import cli

import starcert
from starcert_checkers import verifier
from starcert_puzzles.formats import family
from starcert_puzzles.formats.family import Formats
from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.general.statement import Statement
from starcert_puzzles.known import PUZZLE_TYPES
from starcert_puzzles.puzzle import Controls
from starcert_service.families import FAMILIES, Family, register


class Lamps(StatedPuzzle):
    """Lamps in a row. Each clue is a place, and how many of the lamps at it and after it are lit."""

    family = "lamps"

    def __init__(self, length, pairs):
        self.length, self.pairs = length, sorted(map(list, pairs))
        super().__init__()

    def state(self):
        variables = {f"lamp{at}": "bool" for at in range(self.length)}
        clues = {
            f"the {lit} at {at}": [{"count": [f"lamp{at}", f"lamp{at + 1}"], "min": lit, "max": lit}]
            for at, lit in self.pairs
        }
        return Statement(variables, list(variables), [], clues)

    def without(self, clues):
        return Lamps(self.length, [(at, lit) for at, lit in self.pairs if f"the {lit} at {at}" not in clues])

    def to_json(self):
        return {"family": self.family, "length": self.length, "pairs": self.pairs}

    @classmethod
    def from_rules(cls, rules):
        return cls(rules.length, rules.pairs)

    @classmethod
    def controls(cls):
        return Controls(ambiguous=cls(2, [(0, 1)]), impossible=cls(3, [(0, 2), (1, 0)]))

    def describe(self):
        return f"{self.length} lamps"


def lamps_for_the_checkers(length, pairs):
    lowering = verifier.Lowering(length)
    for at, lit in pairs:
        lowering.exactly([at + 1, at + 2], lit)
    return lowering.rules(lambda true: " ".join(f"lamp{at}" for at in range(length) if at + 1 in true) or "!")


@pytest.fixture(autouse=True)
def registered():
    formats = Formats("lamps", ["Lamps"], ["length", "pairs"], lambda it: Lamps(it.take("length"), it.take("pairs")))
    register(Family(Lamps, lambda: formats, rules=lamps_for_the_checkers))
    yield
    for registry in (FAMILIES, PUZZLE_TYPES, verifier.FAMILIES, family._LOADERS):
        del registry["lamps"]
    family.all_formats.cache_clear()


UNIQUE = Lamps(4, [(0, 2), (1, 1), (2, 0)])
AMBIGUOUS, IMPOSSIBLE = Lamps.controls()


def test_check_sample_certify_and_verify():
    for verdict, puzzle in {"unique": UNIQUE, "multiple": AMBIGUOUS, "none": IMPOSSIBLE}.items():
        assert starcert.check(puzzle, engine="all").verdict == verdict
        certificate = starcert.certify(puzzle).certificate
        assert starcert.verify(certificate, puzzle=puzzle).verdict == verdict
        assert verifier.verify(certificate)["puzzle"] == puzzle.to_json()
    assert sorted(starcert.sample(AMBIGUOUS, 5)) == ["lamp0", "lamp1"]
    assert starcert.check(UNIQUE, needed=True).redundant == ["the 1 at 1"]


def test_audit_grade_and_hint():
    assert starcert.audit(IMPOSSIBLE).conflict.sentence == "the 2 at 0 and the 0 at 1 can't both stand"
    assert starcert.audit(AMBIGUOUS).sometimes == ["lamp0", "lamp1"]
    assert starcert.grade(UNIQUE).tier == "Beginner"
    assert starcert.hint(UNIQUE).step.reason == "The 2 at 0 leaves no choice, so lamp0 is true and lamp1 is true."


def test_files_drawings_and_the_gate(here):
    starcert.write("lamps.jsonl", [UNIQUE, AMBIGUOUS])
    assert starcert.read("lamps.jsonl") == [UNIQUE, AMBIGUOUS]
    assert "lamp1  true" in starcert.draw(UNIQUE, "lamp0 lamp1")
    assert cli("book", "lamps.jsonl", "--workers", "1", "--grade", "--out", "certs", "--html", "page.html").status == 1
    assert starcert.verify_book("certs", "lamps.jsonl").verdict == "multiple"
