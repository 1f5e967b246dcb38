import json
import random
from itertools import islice
from pathlib import Path

import pytest
from find_positions import symmetric
from hypothesis import given, settings
from support import (
    AMBIGUOUS,
    BOOK,
    DATA,
    IMPOSSIBLE,
    SOUND,
    SQUARES,
    TANGO,
    brute_force,
    chances,
    cli,
    empty,
    generated,
    marks_of,
    puzzles,
    with_cell,
)

import starcert
from starcert_service.api.options import TIERS
from starcert_service.families import FAMILIES
from starcert_service.grade.technique import OutOfWork

POSITIONS = json.loads((DATA / "positions.json").read_text())
NAMES = [it.name for family in ("star_battle", "takuzu") for it in FAMILIES[family].techniques.rows]


def position(name):
    """A puzzle and marks for which the named technique is the next step."""
    (puzzle,) = starcert.parse(json.dumps(POSITIONS[name]["puzzle"]))
    return puzzle, POSITIONS[name]["marks"]


@pytest.mark.parametrize("name", NAMES)
def test_each_technique_is_the_step_chosen_somewhere_and_is_right(name):
    puzzle, marks = position(name)
    step = starcert.hint(puzzle, marks).step
    assert step.technique == name
    assert step.reason[0].isupper()
    assert step.reason[-1] == "."
    assert (step.stars + step.dots)[0] in step.reason
    for cell, symbol in marks_of(puzzle, step).items():
        assert marks[cell] == "?"
        contrary = with_cell(marks, cell, puzzle.symbols.replace(symbol, ""))
        givens = "".join(given if mark == "?" else mark for mark, given in zip(contrary, puzzle.givens or contrary))
        assert starcert.check(puzzle.with_givens(givens)).verdict == "none"


def assert_every_technique_is_sound(puzzle, chance):
    """All that each technique finds, not only the step that the table would choose."""
    solutions = sorted(brute_force(puzzle))
    if not solutions:
        return
    share = chance.choice([0, 0.1, 0.3, 0.5, 0.7])
    chosen = chance.choice(solutions)
    techniques = FAMILIES[puzzle.family].techniques
    marks = ""
    for symbol in chosen:
        share_shown = share * 0.3 if symbol == "x" else share  # stars give much away, so fewer are shown
        marks += symbol if chance.random() < share_shown else "?"
    fitting = [puzzle.to_bits(it) for it in solutions if all(mark in ("?", own) for mark, own in zip(marks, it))]
    state = techniques.start(puzzle, marks, 10**6)
    for _ in range(3):
        found = []
        for technique in techniques.rows:
            if technique.applies(state) and (len(solutions) == 1 or not technique.leans_on_uniqueness):
                try:
                    found += [(technique.name, deduction) for deduction in islice(technique.find(state), 30)]
                except OutOfWork:
                    return
        for name, deduction in found:
            marked = deduction.stars | deduction.dots
            assert marked, name
            assert marked & ~state.open == 0, name
            for solution in fitting:
                assert deduction.stars & ~solution == 0, (name, deduction.reason)
                assert deduction.dots & solution == 0, (name, deduction.reason)
        for _, deduction in found[:4]:
            state.mark(deduction.stars, deduction.dots)


@settings(max_examples=max(250, settings.default.max_examples))
@given(puzzles, chances)
def test_every_deduction_holds_in_all_solutions(puzzle, chance):
    assert_every_technique_is_sound(puzzle, chance)


def test_deductions_from_symmetry_hold():
    chance = random.Random(1)
    tried = 0
    while tried < 60:
        for puzzle in symmetric(chance):
            if puzzle.size < 8 and starcert.check(puzzle).verdict == "unique":
                assert_every_technique_is_sound(puzzle, chance)
                tried += 1


@given(puzzles)
def test_a_whole_trace_holds_in_all_solutions(puzzle):
    solutions = brute_force(puzzle)
    grade = starcert.grade(puzzle)
    for step in grade.steps:
        for cell, symbol in marks_of(puzzle, step).items():
            assert all(solution[cell] == symbol for solution in solutions)
    if len(solutions) != 1:
        assert not any(step.leans_on_uniqueness for step in grade.steps)
        assert not grade.solved


def test_a_grade_adds_up(client):
    book = [*starcert.read(BOOK), *starcert.read(TANGO)]
    grades = client.grade_many(book, runs=3, workers=2)
    assert grades == starcert.grade_many(book, runs=3)
    for grade in grades:
        assert grade.solved
        assert grade.score == sum(step.weight for step in grade.steps)
        assert grade.tier == max((step.tier for step in grade.steps), key=TIERS.index)
        assert sum(grade.techniques.values()) == len(grade.steps)
        assert grade.steps[grade.first_star_step - 1].stars
        assert grade.spread[0] <= grade.median <= grade.spread[1]
    assert any(len(set(grade.scores)) > 1 for grade in grades)
    assert grades[0].board_switches > 0  # it has two boards
    assert grades[-1].board_switches == 0  # it is a Takuzu


def test_why_grading_stops(client):
    hard, _ = position("three lines")
    capped = client.grade(hard, max_tier="beginner")
    for grade, stopped_by, tier in (
        (client.grade(SQUARES), "stuck", "UNSOLVED"),
        (client.grade(IMPOSSIBLE), "contradiction", None),
        (client.grade(SOUND, work=10), "work", None),
        (capped, "max_tier", None),
    ):
        assert grade.solved is False
        assert grade.stopped_by == stopped_by
        assert grade.tier == tier
    assert {step.tier for step in capped.steps} <= {"Beginner"}
    assert starcert.grade(empty(25, 5), work=200_000).stopped_by == "work"


def test_symmetry_is_used_only_when_unique_and_allowed(client):
    puzzle, marks = position("sees its image")
    assert client.hint(puzzle, marks).step.leans_on_uniqueness
    assert not client.hint(puzzle, marks, symmetry=False).step.leans_on_uniqueness
    assert not any(step.leans_on_uniqueness for step in client.grade(puzzle, budget=1).steps)


def test_givens_break_a_symmetry():
    assert "diagonal mirror" in SQUARES.symmetries()
    assert SQUARES.with_givens("?x" + "?" * 14).symmetries() == []
    assert starcert.grade(SQUARES.with_givens("?." + "?" * 14)).solved


def test_the_table_can_be_changed_from_a_file(client, here):
    table = cli("grade", "--list-techniques").out
    Path("same.toml").write_text(table)
    Path("other.toml").write_text('"domino" = { tier = "Expert", weight = 1000 }')
    assert client.grade(SOUND, techniques="same.toml") == client.grade(SOUND)
    changed = client.grade(SOUND, techniques="other.toml")
    assert "domino" in client.grade(SOUND).techniques
    assert "domino" not in changed.techniques
    heavier = client.grade(SOUND, techniques={"last cells": {"weight": 4}})  # the usual weight is 1
    assert heavier.score == client.grade(SOUND).score + 3 * heavier.techniques["last cells"]
    for text, cause in (
        ('"last cell" = { weight = 1 }', "no technique called"),
        ("a = [", "bad.toml"),
        ('pair = { tier = "Easy" }', "tier must be"),
    ):
        Path("bad.toml").write_text(text)
        with pytest.raises(starcert.InvalidArgument, match=cause):
            client.grade(SOUND, techniques="bad.toml")


@pytest.mark.parametrize("puzzle", [SOUND, starcert.read(TANGO)[0]], ids=["stars", "tango"])
def test_hints_lead_to_the_end(client, puzzle):
    marks = puzzle.givens or "?" * puzzle.cells
    while (hint := client.hint(puzzle, marks)).status == "step":
        for cell, symbol in marks_of(puzzle, hint.step).items():
            marks = with_cell(marks, cell, symbol)
    assert hint.status == "solved"
    assert marks == puzzle.answer


def test_a_wrong_mark_is_pointed_out_first(client):
    opposites = SOUND.answer.translate(str.maketrans("x.", ".x"))
    hint = client.hint(SOUND, opposites[:2] + "?" * 46 + SOUND.answer[-1])
    assert hint.status == "mistake"
    assert hint.step.cells == ["A1", "B1"]
    assert hint.step.stars + hint.step.dots == []
    assert client.hint(SQUARES, "...?" + "?" * 12).step.cells == ["B1", "C1"]
    assert client.hint(AMBIGUOUS, AMBIGUOUS.answer).status == "solved"
    with pytest.raises(starcert.InvalidPuzzle, match="marks must be 49"):
        client.hint(SOUND, "x")


def test_writing_a_graded_book_and_choosing_from_it(here):
    starcert.write("in.csv", [*generated(60, 8, 1, 2), AMBIGUOUS])
    assert cli("grade", "in.csv", "--out", "all.csv").status == 1
    rows = [(it.name, it.source.extras["tier"], int(it.source.extras["score"])) for it in starcert.read("all.csv")]
    grades = starcert.grade_many(starcert.read("in.csv"))
    assert rows == [(it.name, it.tier, it.score) for it in grades]
    cli("grade", "in.csv", "--out", "some.csv", "--tier", "beginner", "--trim", 10)
    beginners = sorted((it for it in grades if it.tier == "Beginner"), key=lambda it: it.score)
    cut = len(beginners) // 10
    assert cut
    assert [it.name for it in starcert.read("some.csv")] == [it.name for it in beginners[cut:-cut]]
