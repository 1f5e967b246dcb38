"""What every family in the registry must do. Each is tried on its control puzzles, and on one that is mended."""

import pickle

import pytest
import second_verifier
from support import cli

import starcert
from starcert_checkers import verifier
from starcert_proto.v1 import puzzle_pb2
from starcert_puzzles.formats.family import all_formats
from starcert_service.families import FAMILIES


@pytest.fixture(params=FAMILIES, scope="module")
def family(request):
    return FAMILIES[request.param]


# For the families whose audits offer no repair of their controls.
UNIQUE = {"packing": starcert.Packing("... ..#", ["xxx", "xx"], turn=False, flip=False)}


@pytest.fixture(scope="module")
def puzzles(family):
    """A puzzle for each verdict that the family can have."""
    ambiguous, impossible = family.puzzle.controls()
    if not family.puzzle.can_be_ambiguous:
        return {"none": ambiguous, "unique": starcert.audit(impossible).repairs[0].puzzle}
    unique = UNIQUE.get(family.puzzle.family) or starcert.audit(ambiguous).repairs[0].puzzle
    return {"multiple": ambiguous, "none": impossible, "unique": unique}


def test_the_verifier_and_the_proto_know_the_same_families():
    on_the_wire = [field.name for field in puzzle_pb2.Puzzle.DESCRIPTOR.oneofs_by_name["family"].fields]
    assert set(FAMILIES) == set(verifier.FAMILIES) >= set(on_the_wire) - {"record"}


def test_the_class_is_public(family):
    assert getattr(starcert, family.puzzle.__name__) is family.puzzle


def test_every_engine_gives_the_verdict(client, puzzles):
    for verdict, puzzle in puzzles.items():
        assert client.check(puzzle, engine="all").verdict == verdict


def test_all_three_checkers_accept_the_certificates(client, puzzles):
    for verdict, puzzle in puzzles.items():
        certificate = client.certify(puzzle).certificate
        assert client.verify(certificate, puzzle=puzzle).verdict == verdict
        assert verifier.verify(certificate)["digest"] == puzzle.digest
        assert second_verifier.verify(certificate)


def test_a_puzzle_survives_every_general_format(puzzles):
    for puzzle in puzzles.values():
        assert pickle.loads(pickle.dumps(puzzle)) == puzzle
        for format in ("json", "jsonl", *["text"] * bool(all_formats().families[puzzle.family].to_text)):
            assert starcert.parse(starcert.convert(puzzle, format)) == [puzzle]


def test_solutions_and_variables_keep_their_meaning_as_text(puzzles):
    puzzle = puzzles.get("multiple", puzzles["unique"])
    result = starcert.check(puzzle)
    assert [puzzle.to_bits(solution) for solution in result.solutions] == result.solution_bits
    for solution in result.solutions:
        assert puzzle.is_solution(solution)
        assert not puzzle.broken_rules(solution)
    variables = list(range(puzzle.answer_variables))
    assert [puzzle.variable_named(name) for name in puzzle.variable_names(variables)] == variables


def test_audit_grade_and_hint(client, puzzles):
    assert client.audit(puzzles["none"]).conflict.minimal
    assert "multiple" not in puzzles or client.audit(puzzles["multiple"]).sometimes
    assert client.grade(puzzles["unique"]).solved
    assert client.hint(puzzles["unique"]).status == "step"


def test_the_gate_passes_only_the_unique_one(client, puzzles, here):
    starcert.write("book.jsonl", puzzles.values())
    assert [row.failed for row in client.check_book("book.jsonl").rows] == [verdict != "unique" for verdict in puzzles]


def test_a_solution_changes_the_drawing(puzzles):
    puzzle = puzzles["unique"]
    for svg in (False, True):
        assert starcert.draw(puzzle, starcert.check(puzzle).solution, svg=svg) != starcert.draw(puzzle, svg=svg)


def test_both_controls_fail(family, here):
    starcert.write("controls.jsonl", family.puzzle.controls())
    ran = cli("book", "controls.jsonl", "--html", "page.html", "--grade")
    assert ran.status == 1
    assert ran.out.count(": error: ") == 2


def test_a_stored_answer_survives_a_file_and_is_tested(client, puzzles, here):
    puzzle = puzzles["unique"].with_answer(starcert.check(puzzles["unique"]).solution)
    starcert.write("book.jsonl", puzzle)
    assert starcert.read("book.jsonl")[0].answer == puzzle.answer
    assert client.check(puzzle, known=puzzle.answer).known_valid
    assert client.check_book("book.jsonl").passed


def test_turns_and_mirrors_change_neither_the_key_nor_the_answer(puzzles):
    puzzle = puzzles["unique"].with_answer(starcert.check(puzzles["unique"]).solution)
    if puzzle.family in ("model", "seating"):
        pytest.skip("it has no grid to turn")
    for symmetry in ("diagonal mirror",) if puzzle.family == "kakuro" else starcert.SYMMETRIES:
        turned = puzzle.transformed(symmetry)
        assert turned.canonical_key == puzzle.canonical_key
        assert starcert.check(turned).solution == turned.answer


def test_every_command_tells_each_puzzles_verdict(puzzles, here):
    starcert.write("book.jsonl", puzzles.values())
    for command in ("check --needed", "audit --out pictures", "grade", "hint", "certify --out certs"):
        assert [it["verdict"] for it in cli(*command.split(), "--json", "book.jsonl").records] == list(puzzles), command
    assert len(list(here.glob("pictures/*.svg"))) == len(puzzles)
    verified = cli("verify", "certs", "--expect", "any", "--export", "exported", "--json")
    assert verified.status == 0
    assert sorted(it["verdict"] for it in verified.records) == sorted(puzzles)

    unique, row = puzzles["unique"], list(puzzles).index("unique") + 1
    assert starcert.hint(unique).step.reason in cli("hint", "--draw", "--row", row, "book.jsonl").out
    assert cli("check", "--draw", "book.jsonl").status == 1
