"""What every family in the registry must do. Each is tried on its control puzzles, and on one that is mended."""

import pickle

import pytest

import starcert
from starcert_checkers import verifier
from starcert_proto.v1 import puzzle_pb2
from starcert_service.families import FAMILIES


@pytest.fixture(params=FAMILIES, scope="module")
def family(request):
    return FAMILIES[request.param]


@pytest.fixture(scope="module")
def puzzles(family):
    """A puzzle for each verdict."""
    ambiguous, impossible = family.puzzle.controls()
    return {"multiple": ambiguous, "none": impossible, "unique": starcert.audit(ambiguous).repairs[0].puzzle}


def test_the_verifier_and_the_proto_know_the_same_families():
    on_the_wire = [field.name for field in puzzle_pb2.Puzzle.DESCRIPTOR.oneofs_by_name["family"].fields]
    assert set(FAMILIES) == set(verifier.FAMILIES) == set(on_the_wire)


def test_the_class_is_public(family):
    assert getattr(starcert, family.puzzle.__name__) is family.puzzle


def test_every_engine_gives_the_verdict(client, puzzles):
    for verdict, puzzle in puzzles.items():
        assert client.check(puzzle, engine="all").verdict == verdict


def test_both_checkers_accept_the_certificates(client, puzzles):
    for verdict, puzzle in puzzles.items():
        certificate = client.certify(puzzle).certificate
        assert client.verify(certificate, puzzle=puzzle).verdict == verdict
        assert verifier.verify(certificate)["digest"] == puzzle.digest


def test_a_puzzle_survives_every_general_format(puzzles):
    for puzzle in puzzles.values():
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle
        for format in ("json", "jsonl", *["text"] * bool(puzzle.formats().to_text)):
            assert starcert.parse(starcert.convert(puzzle, format)) == [puzzle]


def test_solutions_and_variables_keep_their_meaning_as_text(puzzles):
    puzzle = puzzles["multiple"]
    result = starcert.check(puzzle)
    assert [puzzle.to_bits(solution) for solution in result.solutions] == result.solution_bits
    for solution in result.solutions:
        assert puzzle.is_solution(solution)
        assert not puzzle.broken_rules(solution)
    variables = list(range(puzzle.answer_variables))
    assert [puzzle.variable_named(name) for name in puzzle.variable_names(variables)] == variables


def test_audit_grade_and_hint(client, puzzles):
    assert client.audit(puzzles["none"]).conflict.minimal
    assert client.audit(puzzles["multiple"]).sometimes
    assert client.grade(puzzles["unique"]).solved
    assert client.hint(puzzles["unique"]).status == "step"


def test_the_gate_passes_only_the_unique_one(client, puzzles, here):
    starcert.write("book.jsonl", puzzles.values())
    assert [row.failed for row in client.check_book("book.jsonl").rows] == [True, True, False]


def test_a_solution_changes_the_drawing(puzzles):
    puzzle = puzzles["unique"]
    for svg in (False, True):
        assert starcert.draw(puzzle, starcert.check(puzzle).solution, svg=svg) != starcert.draw(puzzle, svg=svg)
