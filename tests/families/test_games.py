"""Zip, seating, packing, Sudoku and arrows."""

import json
from dataclasses import replace

import pytest
import second_verifier
from games import GAMES
from hypothesis import given, settings
from support import chances, cli, verdict_for

import starcert
from starcert import Arrows, Packing, Seating, Sudoku, Zip
from starcert_checkers import general, verifier
from starcert_service.families import FAMILIES

pytestmark = pytest.mark.native


@pytest.mark.parametrize("make", GAMES)
@settings(max_examples=100)
@given(chance=chances)
def test_every_engine_and_checker_agrees_with_a_brute_force(make, chance):
    puzzle, expected = make(chance)
    for engine in ("enumerator", "sat", "cp")[: 3 if len(expected) < 20 else 2]:
        assert starcert.check(puzzle, engine=engine, max_solutions=1000).solution_set() == expected
    assert general.reading_of(puzzle).learn(1000, 0, 10**6, False)[0][0] == len(expected)
    assert all(map(puzzle.is_solution, expected))
    certificate = starcert.certify(puzzle).certificate
    assert verifier.verify(certificate)["verdict"] == verdict_for(expected)
    assert second_verifier.verify(certificate)
    assert set(starcert.sample(puzzle, 2, seed=3)) <= expected


@pytest.mark.parametrize("make", GAMES)
@given(chance=chances)
def test_audits_grades_and_hints_are_true(make, chance):
    puzzle, expected = make(chance)
    audit = starcert.audit(puzzle, max_repairs=2)
    assert not audit.undecided
    assert all(starcert.check(repair.puzzle).solution == repair.solution for repair in audit.repairs)
    if len(expected) > 1 and not isinstance(puzzle, Packing):
        assert audit.repairs
    if not expected and audit.conflict.strike_out:
        assert starcert.check(puzzle.without(audit.conflict.strike_out)).count
    assert not starcert.grade(puzzle).solved or len(expected) == 1
    if step := starcert.hint(puzzle).step:
        for solution in map(puzzle.to_bits, expected):
            assert all(solution >> puzzle.variable_named(name) & 1 for name in step.stars)
            assert not any(solution >> puzzle.variable_named(name) & 1 for name in step.dots)


LARGER = [
    Zip(6, 5, "A1 C3 E1 A4", "B1|B2", "F5"),
    Zip(7, 7, "D4 A1 G7 B6 F2 C5"),
    Sudoku("12345678945678912378912345623456789156789123489123456" + "." * 28),
    Sudoku("123456456123" + "." * 24, diagonals=True),
    Packing(["." * 9] * 4, [{"shape": "xx x.", "count": 12}]),
    Packing(["." * 11] * 10, [{"shape": ["x" * 10], "count": 11}]),
    Packing(["." * 4] * 20, [{"shape": "xx xx", "count": 16}, {"shape": "xxxx", "count": 4}], turn=False),
]


@pytest.mark.parametrize("puzzle", LARGER, ids=lambda puzzle: puzzle.describe())
def test_the_tuned_enumerators_agree_with_the_general_one(puzzle, monkeypatch):
    options = {"engine": "enumerator", "max_solutions": 100_000, "budget": 10**8}
    tuned = starcert.check(puzzle, **options).solution_set()
    monkeypatch.setitem(
        FAMILIES, puzzle.family, replace(FAMILIES[puzzle.family], find_enumerator=lambda _: general.enumerate_all)
    )
    assert starcert.check(puzzle, **options).solution_set() == tuned


WALLED = Zip(3, 2, "A1 B1 C2", "A1|B1")
ZIPS = [
    {
        "game": "zip",
        "grid_size": [2, 3],
        "nodes": [{"id": 3, "row": 1, "col": 2}, {"id": 1, "row": 0, "col": 0}, {"id": 2, "row": 0, "col": 1}],
        "walls": [[[0, 0], [0, 1]]],
    },
    {
        "rows": 2,
        "cols": 3,
        "checkpoints": [
            {"row": 0, "col": 0, "value": 1},
            {"row": 0, "col": 1, "value": 2},
            {"row": 1, "col": 2, "value": 3},
        ],
        "walls": [{"r1": 0, "c1": 0, "r2": 0, "c2": 1}],
    },
    {
        "width": 3,
        "height": 2,
        "ordered_sequence": [0, 1, 5],
        "walls": {"1": ["LEFT", "UP"]},
        "solution": [[0, 3, 4], [1, 2, 5]],
    },
    {
        "data": {
            "trailGamePuzzle": {
                "gridSize": [2, 3],
                "orderedSequence": [0, 1, 5],
                "walls": [{"cellIdx": 0, "direction": "WallDirection_RIGHT"}],
            }
        }
    },
    {"family": "zip", "width": 3, "height": 2, "grid": [[1, 2, 0], [0, 0, 3]], "walls": ["B1|A1"]},
]


@pytest.mark.parametrize("record", ZIPS)
def test_the_forms_of_zip(record):
    (puzzle,) = starcert.parse(json.dumps(record))
    assert puzzle == WALLED
    assert puzzle.answer in (None, "A1 A2 B2 B1 C1 C2")
    assert not puzzle.reading_notes()


def test_zip_as_text():
    assert starcert.parse("# a note\nsize 3\ncheckpoints 2,2=2 0,0=1\nwalls H,0,0 V,1,1\n") == [
        Zip(3, 3, "A1 C3", "A1|A2 B2|C2")
    ]


NINE = "1.3.5.7.9" + "....8...." + "7.9.2.4.6" + "." * 45 + "9.2.4.6.8"
SUDOKUS = {
    f"# a note\n{NINE}\n": Sudoku(NINE),
    f"{NINE.replace('.', '0')}:0": Sudoku(NINE),
    "\n".join(NINE[at : at + 9] for at in range(0, 81, 9)): Sudoku(NINE),
    "2x3:1_2z5g": Sudoku("12" + "." * 26 + "5" + "." * 7, (2, 3)),
    "3x2x:1_2z5g": Sudoku("12" + "." * 26 + "5" + "." * 7, (3, 2), diagonals=True),
    "https://puzz.link/p?sudoku/4/4/1h4q3": Sudoku("1..4...........3"),
    "https://puzz.link/p?sudoku/16/16/a-10" + "z" * 12 + "t": Sudoku("AG" + "." * 254),
    json.dumps({"game": "minisudoku", "grid_size": [6, 6], "cells": [[6, *[None] * 5]] + [[None] * 6] * 5}): Sudoku(
        "6" + "." * 35
    ),
    json.dumps(
        {
            "name": "JigsawSudoku",
            "data": {"a": {"problem": "4 4\n1 - - -" + "\n- - - -" * 3 + "\n1 1 1 2\n1 3 2 2\n3 3 4 2\n3 4 4 4"}},
        }
    ): Sudoku("1" + "." * 15, boards="AAABACBBCCDBCDDD"),
}


@pytest.mark.parametrize("text", SUDOKUS, ids=range(len(SUDOKUS)))
def test_the_forms_of_sudoku(text):
    assert starcert.parse(text) == [SUDOKUS[text]]
    assert starcert.parse(starcert.convert(SUDOKUS[text], "text")) == [SUDOKUS[text]]


def test_regions_that_are_numbers_are_no_sudoku():
    for board in ("012345678" * 9, "".join(digit * 9 for digit in "012345678")):
        assert isinstance(starcert.parse(board, stars=1)[0], starcert.StarBattle)


TABLE = {"family": "seating", "table": "row", "guests": [["Ann", "Bo", "Cy"]]}
ZIP = {"family": "zip", "width": 3, "height": 3, "numbers": ["A1", "C3"]}
ARROW = {"cells": ["A1", "B1"], "heading": "right"}
FAULTS = {
    "is outside the 3x3 grid": ZIP | {"numbers": ["A1", "D1"]},
    "A1 has two numbers": ZIP | {"numbers": ["A1", "B1", "A1"]},
    "C3 is a void, but has a number": ZIP | {"voids": ["C3"]},
    "is not between neighbours": ZIP | {"walls": ["C1|A2"]},
    "must be 1 to 2": ZIP | {"numbers": [{"row": 0, "col": 0, "value": 1}, {"row": 1, "col": 0, "value": 3}]},
    "has no givens": ZIP | {"givens": "A1"},
    "may be a rule": ZIP | {"portals": [["A1", "A2"]]},
    "'5' is no number from 1 to 4": {"family": "sudoku", "givens": "5" + "." * 15},
    "whose product is 4": {"family": "sudoku", "givens": "." * 16, "box": [2, 3]},
    "needs boards": {"family": "sudoku", "givens": "." * 25},
    "4 regions of 4 cells": {"family": "sudoku", "givens": "." * 16, "boards": ["AAAAABBBCCCCDDDD"]},
    "there is no guest 'Di'": TABLE | {"wishes": [["Ann", "beside", "Di"]]},
    "the relations are": TABLE | {"wishes": [["Ann", "across", "Bo"]]},
    "no seat or tag 'window'": TABLE | {"wishes": [["Ann", "not at", "window"]]},
    "share a seat": TABLE | {"start": {"Ann": 1, "Bo": 1, "Cy": 2}},
    "3 guests can't fill 2 seats": {"family": "seating", "seats": {"1": [], "2": []}, "guests": TABLE["guests"]},
    "piece 1: it has no key 'fixed'": {
        "family": "packing",
        "page": [".."],
        "pieces": [{"shape": ["xx"], "fixed": True}],
    },
    "differ in length": {"family": "packing", "page": ["..", "."], "pieces": [{"shape": ["x"]}]},
    "arrows overlap at A1": {"family": "arrows", "width": 3, "height": 3, "arrows": [ARROW, ARROW]},
    "each beside the one before": {
        "family": "arrows",
        "width": 3,
        "height": 3,
        "arrows": [ARROW | {"cells": ["A1", "C1"]}],
    },
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_bad_record_names_its_fault(cause):
    assert cause in starcert.parse(json.dumps(FAULTS[cause]))[0].error


def test_zip_speaks_its_own_language(client, here):
    idle = Zip(3, 2, "A1 C2", "A1|B1")
    starcert.write("zip.json", idle)
    assert "The wall between A1 and B1 does no work." in cli("audit", "zip.json").out
    assert client.hint(idle, "A1 A2").step.reason == "B1 has no other way, so the path takes B1-C1 and B1-B2."
    assert client.hint(idle, "A1 B1").status == "mistake"
    assert idle.broken_rules("C2 C1 B1 B2 A2 A1") == ["it doesn't run from the first number to the last"]
    assert not idle.is_solution("C2 C1 B1 B2 A2 A1")
    assert (
        client.audit(Zip(3, 3, "A1 C3", answer="A1 B1 C1 C2 B2 A2 A3 B3 C3")).repairs[0].sentence
        == "add a wall between A1 and A2"
    )
    conflict = client.audit(Zip(3, 2, "A1 B1 B2 C2")).conflict
    assert conflict.sentence == "the 2 at B1 and the 3 at B2 can't both stand"
    assert len(conflict.strike_out) == 1


def test_a_table(client, here):
    wishes = [["Ann", "at", "end"], ["Bo", "left of", "Ann"], ["Cy", "beside", "Ann"]]
    table = Seating(["Ann", "Bo", "Cy"], wishes, table="row", start={"Ann": "1", "Bo": "2", "Cy": "3"}, par=1)
    assert client.check(table).assignments == [{"Ann": "3", "Bo": "1", "Cy": "2"}]
    grade = client.grade(table)
    assert (grade.depth, grade.solved_by_passes, client.audit(table).par) == (3, True, 2)
    assert client.hint(table, "Ann!=2").step.reason.startswith("Ann can only sit at 3")

    def codes(**changes):
        (here / "table.json").write_text(json.dumps(table.to_record() | changes))
        return [finding.code for finding in client.check_book("table.json").findings]

    assert codes() == ["wrong-par"]
    assert codes(par=2) == []
    assert codes(start={"Ann": "3", "Bo": "1", "Cy": "2"}, par=0) == ["solved-start"]
    assert codes(par=2, wishes=[*wishes, ["Bo", "not with", "Cy"]]) == ["unbreakable-wish"]
    four = Seating(list("ABCD"), [["A", "at", "1"]], table="facing", start=dict(zip("ABCD", "2134")))
    assert [caution.code for caution in four.cautions()] == ["few-unhappy"]


def test_why_a_packing_fails(client):
    def cause(page, *pieces):
        return client.audit(Packing(page, pieces)).conflict.sentence

    assert cause("...", "xx") == "the pieces cover 2 cells, but 3 are open"
    assert cause("....", "xx xx") == "the piece xx/xx fits nowhere"
    assert cause("...#.", "xx", "xx") == "no piece can cover E1"
    assert cause("...#.....", *["xx"] * 4) == "no choice of pieces fills the pocket at A1, B1 and C1"
    assert client.audit(Packing("... ...", [{"shape": "xx x.", "count": 2}])).symmetry == "left-right mirror"
    assert client.check(Packing("... ...", ["xx x.", ".x xx"], turn=False, flip=False)).verdict == "unique"


def test_arrows(client):
    headings = {"A1": "right", "C1": "down", "C3": "left", "A3": "up", "B3": "left"}
    ring = Arrows(3, 3, [{"cells": cell, "heading": heading} for cell, heading in headings.items()])
    audit = client.audit(ring)
    assert audit.conflict.sentence == "the arrows at A1, C1, C3 and A3 block each other in a ring"
    mended = audit.repairs[0].puzzle
    assert client.check(mended).solution == "A3 / B3 / C3 / C1"
    assert client.grade(mended).depth == 4
    assert not mended.is_solution("A3 B3 / C3 / C1")
    assert client.hint(mended, "A3").step.stars == ["B3"]
    assert client.hint(mended, "B3").status == "mistake"


def test_a_sudoku_is_mended_and_hinted(client):
    assert client.audit(Sudoku("1..1" + "." * 12)).conflict.sentence == "the 1 at A1 and the 1 at D1 can't both stand"
    assert len(client.audit(Sudoku("1234 3412 .... ....")).repairs[0].edits) == 2
    puzzle = Sudoku("123. 3... 2..3 .3.1")
    assert client.hint(puzzle).step.reason == "4 has just one place left in box 1, so B2 is 4."
    assert client.hint(puzzle, "D1=1").status == "mistake"


def test_relations_add_to_those_of_the_table():
    ends_meet = {"beside": [["1", "3"], ["3", "1"]]}
    puzzle = starcert.Seating(["Ann", "Bob", "Cy"], [["Ann", "beside", "Bob"]], table="row", relations=ends_meet)
    assert starcert.check(puzzle, max_solutions=10).count == 6
