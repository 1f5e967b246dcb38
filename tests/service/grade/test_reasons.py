"""Steps in every family: each is right, tells its whole reason, and a conflict's end in a contradiction."""

import csv
import re

import numpy as np
import pytest
from support import CORPUS, generated, needs_corpus, with_cell

import starcert
from starcert_puzzles.bits import bits_of
from starcert_puzzles.puzzle import Assignment
from starcert_service.api.options import TIERS
from starcert_service.families import FAMILIES


def values_of(puzzle, step):
    return Assignment(*(bits_of(map(puzzle.variable_named, names)) for names in (step.stars, step.dots)))


def assert_true_of_the_solution(puzzle, steps):
    (solution,) = starcert.check(puzzle).solution_bits
    for step in steps:
        assert not values_of(puzzle, step).clashes(Assignment(solution, ~solution)), step.reason
        assert not re.search(r"and \d+ more", step.reason)
        assert all(link.reason for link in step.chain[1:])


@pytest.mark.parametrize(
    ("family", "tier"), [("sudoku", "Hard"), ("sudoku", "Expert"), ("zip", "Medium"), ("zip", "Hard")]
)
def test_every_step_agrees_with_the_solution_in_any_order(family, tier):
    for puzzle in starcert.generate(family, 2, tier=tier, size=9 if family == "sudoku" else 5, workers=1):
        grade = starcert.grade(puzzle, runs=2)
        assert (grade.tier, len(grade.scores)) == (tier, 2)
        assert_true_of_the_solution(puzzle, grade.steps)


def test_a_sudoku_step_holds_in_every_solution_of_an_ambiguous_puzzle():
    for full in starcert.generate("sudoku", 6, symmetry="none", workers=1):
        puzzle = full.with_givens(re.sub("[1-9]", ".", full.givens, count=1))
        solutions = starcert.check(puzzle, max_solutions=5000).solution_bits
        for step in starcert.grade(puzzle).steps:
            assert not any(values_of(puzzle, step).clashes(Assignment(bits, ~bits)) for bits in solutions), step.reason


def test_a_what_if_gives_each_link_with_its_clue():
    model = starcert.Model()
    rain, mud, boots = (model.boolean(name) for name in ("rain", "mud", "boots"))
    model.clue("puddles", rain.implies(mud))
    model.clue("habit", mud.implies(boots))
    model.clue("pride", ~(boots & rain))
    step = starcert.hint(model).step
    assert step.reason.startswith('If rain is true, then mud is true (by "puddles"); then ')
    assert (step.chain[0].stars, step.chain[1].reason, step.dots) == (["rain"], '"puddles"', ["rain"])


def test_a_chain_travels(client):
    puzzle = starcert.Zip(5, 4, ["A1", "C2", "E1", "B3"], ["A2|B2", "D2|D3"])
    steps = client.grade(puzzle).steps
    assert any(step.chain for step in steps)
    assert steps == starcert.grade(puzzle).steps


@pytest.mark.parametrize("family", sorted(set(FAMILIES) - {"arrows"}))
def test_a_conflict_ends_in_a_contradiction(family):
    *steps, last = starcert.audit(FAMILIES[family].puzzle.controls().impossible, max_repairs=0).conflict.steps
    assert last.technique == "contradiction"
    assert all(step.stars or step.dots for step in steps)


def test_the_steps_of_an_impossible_star_battle_are_fewer_than_a_solvers(client):
    sound = generated(1, 8, 1, 2)[0]
    wrong_star = sound.answer.index(".")
    conflict = client.audit(sound.with_givens(with_cell("?" * 64, wrong_star, "x")), max_repairs=0).conflict
    assert conflict.steps[-1].reason.startswith("But now ")
    assert len(conflict.steps) < len(starcert.grade(sound).steps)


def test_a_packings_steps_are_true_and_few():
    for puzzle in starcert.generate("packing", 6, unique=True, workers=1):
        grade = starcert.grade(puzzle)
        assert grade.solved
        assert len(grade.steps) < 40
        assert_true_of_the_solution(puzzle, grade.steps)


def test_a_tango_has_suns_and_moons():
    (tango,) = starcert.generate("tango", workers=1)
    assert all(re.search("sun|moon", step.reason) for step in starcert.grade(tango).steps)


def test_a_generated_sudoku_is_symmetric_and_has_the_givens_that_were_asked_for():
    (beginner,), (exact,) = (
        starcert.generate("sudoku", workers=1, **it) for it in ({"tier": "Beginner"}, {"clues": 31})
    )
    is_empty = [given == "." for given in beginner.givens]
    assert is_empty == is_empty[::-1]
    assert is_empty.count(False) >= 36
    assert exact.givens.count(".") == 81 - 31


def ranks(values):
    return [(values < value).sum() + (values == value).sum() / 2 for value in values]


@needs_corpus
def test_sudokus_tiers_follow_sudoku_explainer():
    with open(CORPUS / "ratings/sudoku.tsv") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    grades = starcert.grade_many(starcert.Sudoku(row["givens"]) for row in rows)
    for grade in grades:
        assert_true_of_the_solution(grade.puzzle, grade.steps)
    rated = np.array([float(row["sudoku_explainer"]) for row in rows])
    tiers = np.array([TIERS.index(grade.tier) for grade in grades])
    for lowest, agreement in ((0, 0.96), (2.5, 0.91)):
        assert np.corrcoef(ranks(rated[rated >= lowest]), ranks(tiers[rated >= lowest]))[0, 1] > agreement


@needs_corpus
def test_published_zips_are_solved_by_true_steps():
    rows = [row for path in sorted(CORPUS.glob("zip/linkedin-*/*")) for row in starcert.read(path)]
    for grade in starcert.grade_many(row for row in rows if isinstance(row, starcert.Zip)):
        assert grade.solved
        assert_true_of_the_solution(grade.puzzle, grade.steps)


def test_a_cut_names_the_cell_that_it_strands():
    puzzle = starcert.Heyawake([". . .", ". . .", ". . ."], ["1 1 1"] * 3)
    step = starcert.hint(puzzle, "!A1 B1 !C1 !B2 !C3").step
    assert step.reason.startswith("If A2 is shaded, then A1 is cut off from ")
    assert "A1" in step.cells


def test_a_packings_hint_says_when_it_rests_on_ways_that_were_ruled_out():
    puzzle = starcert.Packing(["..", ".."], [{"shape": ["xx"], "count": 2}])
    assert "earlier steps have ruled out the rest" in starcert.hint(puzzle, "!A1+B1").step.reason
