"""No edit leaves a verdict standing that is about another puzzle."""

import copy
import operator
import pickle

import pytest
from support import ROOT

import starcert
from starcert_service.families import FAMILIES

PUZZLES = [family.puzzle.controls().ambiguous for family in FAMILIES.values()]
PUZZLES += [*starcert.read(ROOT / "examples/games.jsonl"), *starcert.read(ROOT / "examples/tango.txt")[:1]]
PUZZLES.append(starcert.Seating(["Ann", "Bob"], table="row", start={"Ann": "1", "Bob": "2"}, par=1))
PUZZLES.append(starcert.Model({"A1": "bool"}, layout={"width": 1, "height": 1, "text": {"A1": "x"}}))
each_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.family)


def containers_in(value):
    """The value and every list or dict in it."""
    if isinstance(value, list | dict):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers_in(item)


def with_copies(puzzle):
    return [puzzle, copy.copy(puzzle), copy.deepcopy(puzzle), pickle.loads(pickle.dumps(puzzle)), puzzle.bare()]


@each_puzzle
def test_no_rule_can_be_assigned_or_deleted(puzzle):
    for same in with_copies(puzzle):
        for key in [*same.to_record(), "givens", "antiknight"]:
            with pytest.raises(starcert.Immutable, match="`"):
                setattr(same, key, None)
            with pytest.raises(starcert.Immutable):
                delattr(same, key)
        assert same == puzzle


@each_puzzle
def test_no_part_can_be_changed_at_any_depth(puzzle):
    for same in with_copies(puzzle):
        starcert.check(same)
        names = [*same.to_record(), *getattr(same, "__dict__", ())]
        parts = [getattr(same, name, None) for name in names if not name.startswith("_")]
        for part in containers_in(parts):
            edits = [operator.methodcaller("clear"), lambda it: operator.setitem(it, 0, 0)]
            for edit in edits if part is not parts else ():
                with pytest.raises(starcert.Immutable, match="`"):
                    edit(part)


@each_puzzle
def test_a_record_is_the_callers_own(puzzle):
    before = copy.deepcopy(puzzle.to_record())
    for part in list(containers_in(puzzle.to_record())):
        part.clear()
    assert puzzle.to_record() == before


def test_the_methods_that_an_error_names_exist():
    for family in FAMILIES.values():
        named = family.puzzle.how_to_change.split("`")[1::2]
        assert named
        assert all(hasattr(family.puzzle, name) for name in named if name.isidentifier() and name.islower())


def test_what_a_puzzle_was_made_from_can_change_freely():
    guests, wishes = ["Ann", "Bob"], [["Ann", "left of", "Bob"]]
    puzzle = starcert.Seating(guests, wishes, table="row")
    wishes[0][1] = "right of"
    guests.pop()
    assert starcert.check(puzzle).solution == "Ann=1 Bob=2"


def test_striking_out_clues_in_a_loop():
    puzzle = starcert.Seating(["Ann", "Bob"], [["Ann", "left of", "Bob"]], table="row")
    assert starcert.check(puzzle).verdict == "unique"
    with pytest.raises(starcert.Immutable, match="with_wishes"):
        puzzle.wishes.pop()
    assert starcert.check(puzzle.with_wishes(puzzle.wishes[:-1])).verdict == "multiple"

    (solved,) = starcert.sample(starcert.Sudoku("." * 144))
    sudoku = starcert.Sudoku(solved)
    assert starcert.check(sudoku).verdict == "unique"
    with pytest.raises(starcert.Immutable, match="with_givens"):
        sudoku.givens = "." * 144
    assert starcert.check(sudoku.with_givens("." * 144)).verdict == "multiple"


@pytest.mark.parametrize("engine", ["auto", "sat", "cp"])
def test_no_cache_outlives_an_edit_of_a_model(engine):
    def count(model):
        return starcert.check(model, engine=engine, max_solutions=100, count_only=True).count

    model = starcert.Model()
    x = model.integer("x", 1, 3)
    assert count(model) == 3
    other = model.copy()
    model.clue("low", x < 3)
    assert (count(model), count(other), count(model.without(["low"]))) == (2, 3, 3)
    model.boolean("lamp")
    assert count(model) == 4
    model.rule(x != 1)
    other.rule(x == 3)
    assert (count(model), count(other)) == (2, 1)
