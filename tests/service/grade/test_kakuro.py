"""Kakuro's own techniques."""

import random

import starcert
from starcert_service.render.audit_text import hint_scenes

SOUND = starcert.Kakuro("# 16, 4, / ,12 . . / ,8 . .")


def random_kakuro(chance, width=3, height=3):
    """The sums of a random filling, of which one may be off."""
    while True:
        rows = [chance.sample(range(1, chance.choice((6, 10))), width) for _ in range(height)]
        if all(len(set(column)) == height for column in zip(*rows)):
            break
    down, across = [list(map(sum, lines)) for lines in (zip(*rows), rows)]
    down[0] += chance.choice((0, 0, 1))
    return starcert.Kakuro([["#", *(f"{it}," for it in down)], *([f",{it}", *"." * width] for it in across)])


def test_a_hint_names_the_combination_and_draws_the_candidates():
    hint = starcert.hint(SOUND)
    assert hint.step.reason == (
        "The 16 down from B1 needs 16 in B2 and B3, which can only be 7+9, so B2 and B3 are not 1, 2, 3, 4, 5, 6 or 8."
    )
    assert hint_scenes(hint, "")[0].candidates == {4: "79", 7: "79"}
    assert starcert.grade(SOUND).tier == "Beginner"


def test_steps_hold_in_every_solution_and_conflicts_end_in_a_contradiction():
    chance, verdicts, techniques = random.Random(1), set(), set()
    for puzzle in (random_kakuro(chance, chance.choice((2, 3)), 2) for _ in range(24)):
        result = starcert.check(puzzle, max_solutions=50)
        verdicts.add(result.verdict)
        steps = starcert.grade(puzzle).steps if result.count else starcert.audit(puzzle).conflict.steps
        assert result.count or steps[-1].technique == "contradiction"
        for solution in (set(text.split()) for text in result.solutions):
            assert all(solution >= set(step.stars) and solution.isdisjoint(step.dots) for step in steps)
        techniques |= {step.technique for step in steps}
    assert verdicts == {"none", "unique", "multiple"}
    assert techniques >= {"only combination", "no partner", "needed digit", "no fit", "short trial of a digit"}


def test_sums_that_disagree_in_total_are_named_where_no_steps_show_it():
    (step,) = starcert.audit(starcert.Kakuro("# 16, 15, 15, / ,15 . . . / ,15 . . . / ,15 . . .")).conflict.steps
    assert "across come to 45, and the sums down to 46" in step.reason
