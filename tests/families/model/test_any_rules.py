"""Every operation on any model agrees with a brute force."""

import json
import os
import subprocess
import sys
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from random_models import listed, random_record, solutions_of, values_of
from support import ROOT, chances, random_star_battle, random_takuzu, verdict_for

import starcert
from starcert import Model
from starcert_checkers import verifier
from starcert_encoders import sums

pytestmark = pytest.mark.native
records = chances.map(random_record)


@pytest.mark.lengthy
@settings(max_examples=300)
@given(records)
def test_every_engine_lists_just_the_solutions(record):
    expected = solutions_of(record)
    for engine in ("auto", "enumerator", "sat", "cp"):
        for most in (8, 2000):  # CP-SAT lists many in another way
            result = starcert.check(Model(**record), engine=engine, max_solutions=most - 1)
            assert listed(result) <= expected
            assert result.count == len(listed(result)) == min(most - 1, len(expected))
            assert result.complete == (len(expected) < most)


@settings(max_examples=100)
@given(records)
def test_sums_are_right_in_binary_too(record):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sums, "_MOST_STEPS", 0)
        assert listed(starcert.check(Model(**record), engine="sat", max_solutions=2000)) == solutions_of(record)


@settings(max_examples=300)
@given(records)
def test_both_checkers_accept_the_certificate_whatever_its_keys_order(record):
    model = Model(**record)
    document = starcert.certify(model, engine="all").certificate.to_json()
    reordered = json.dumps(document, sort_keys=True).encode()
    assert starcert.verify(reordered, puzzle=model).verdict == verdict_for(solutions_of(record))
    assert verifier.verify(reordered)["version"] in (2, 3)


@given(records)
def test_known_sample_and_needed_are_over_the_shown_variables(client, record):
    model, expected = Model(**record), solutions_of(record)
    domains = [record["variables"][name] for name in record["show"]]
    for values in list(product(*map(values_of, domains)))[:6]:
        known = dict(zip(record["show"], values))
        assert client.check(model, known=known).known_valid == (values in expected)
        assert bool(model.broken_rules(model.parse_assignment(known, "answer"))) == (values not in expected)
    sampled = client.sample(model, 3, seed=1)
    assert len(set(sampled)) == min(3, len(expected))
    assert all(map(model.is_solution, sampled))
    if len(expected) == 1:
        idle = [name for name in record["clues"] if len(solutions_of(record, [name])) == 1]
        assert client.check(model, needed=True).redundant == idle


@pytest.mark.lengthy
@settings(max_examples=200)
@given(records)
def test_an_audit_is_true_and_as_small_as_can_be(record):
    expected, clues = solutions_of(record), set(record["clues"])
    audit = starcert.audit(Model(**record))
    assert audit.count == len(expected)
    assert not audit.undecided
    if not expected:
        conflict = set(audit.conflict.units)
        assert not solutions_of(record, clues - conflict)
        assert all(solutions_of(record, clues - conflict | {name}) for name in conflict)
        sizes = [size for size in range(4) for some in combinations(clues, size) if solutions_of(record, some)]
        assert len(audit.conflict.strike_out) == min(sizes, default=0)
        assert bool(audit.repairs) == bool(sizes)
    if len(expected) > 1:
        places = range(len(record["show"]))

        def settles(some):
            seen = [tuple(solution[at] for at in some) for solution in expected]
            return any(seen.count(each) == 1 for each in seen)

        fewest = next(size for size in range(6) if any(map(settles, combinations(places, size))))
        assert len(expected) > 16 or len(audit.repairs[0].edits) == fewest
    for repair in audit.repairs:
        mended = repair.puzzle.to_json()
        assert len(solutions_of(mended)) == 1


@settings(max_examples=200)
@given(records)
def test_every_step_follows_from_the_clues_that_it_names(record):
    model = Model(**record)
    grade = starcert.grade(model)
    marks = []
    for step in grade.steps:
        others = set(record["clues"]) - set(step.units)
        position = record | {"rules": record["rules"] + [{"any": [mark]} for mark in marks]}
        made = step.stars + [name.replace("=", "!=") if "=" in name else f"!{name}" for name in step.dots]
        all_hold = {"count": made, "max": len(made) - 1}
        assert not solutions_of(position | {"rules": [*position["rules"], all_hold]}, others), step
        marks += made
    assert not grade.solved or len(solutions_of(record)) == 1


def as_model(puzzle):
    """A Star Battle or a Takuzu, stated with the builder."""
    model = Model()
    grid = model.boolean_grid(puzzle.height, puzzle.width)
    cells = list(grid.values())
    model.rule(cells[at] == int(given in "x1") for at, given in enumerate(puzzle.givens) if given != "?")
    if isinstance(puzzle, starcert.StarBattle):
        model.rule(model.count(line) == puzzle.stars for line in grid.rows + grid.columns)
        model.rule(model.count(grid.at(product((r, r + 1), (c, c + 1)))) <= 1 for r, c in grid)
        for board in puzzle.boards:
            model.rule(~cell for cell, label in zip(cells, board) if label == "*")
            regions = [[cell for cell, own in zip(cells, board) if own == label] for label in set(board) - {"*"}]
            model.rule(model.count(region) == puzzle.stars for region in regions if len(regions) > 1)
        return model
    for lines in (grid.rows, grid.columns):
        model.rule(model.count(line) == len(line) // 2 for line in lines)
        model.rule(model.count(line[at : at + 3]).between(1, 2) for line in lines for at in range(len(line) - 2))
        if puzzle.distinct_lines:
            model.rule(model.any_of(map(model.xor, first, second)) for first, second in combinations(lines, 2))
    model.rule(cells[a] == cells[b] if same else cells[a] != cells[b] for a, b, same in puzzle.links)
    return model


@given(chances)
def test_star_battle_and_takuzu_agree_with_their_specialists(chance):
    for puzzle in (random_star_battle(chance, chance.randint(4, 7), 1), random_takuzu(chance, 6, 4)):
        special, general = (starcert.check(it, max_solutions=5000) for it in (puzzle, as_model(puzzle)))
        assert general.complete
        assert sorted(general.solution_bits) == sorted(special.solution_bits)
        assert starcert.certify(as_model(puzzle)).verdict == special.verdict


def pigeons(count, holes):
    model = Model()
    sits = [model.booleans(f"pigeon{number}hole", holes) for number in range(count)]
    model.rule(map(model.any_of, sits))
    model.rule(model.count(hole) <= 1 for hole in zip(*sits))
    return model


def test_a_pigeonhole_argument_is_one_counting_step():
    different = Model()
    different.rule(different.different(different.integers("x", 30, 1, 29)))
    for model in (pigeons(30, 29), different):
        assert starcert.check(model).nodes < 6000
        result = starcert.certify(model)
        assert result.verdict == "none"
        assert verifier.proof_of(verifier.verify(result.certificate)).count(b"\n") == 2


def test_a_spent_budget_is_never_unique():
    for engine in ("enumerator", "sat"):
        assert starcert.check(pigeons(9, 8), engine=engine, budget=50).verdict == "unknown"
    assert starcert.certify(pigeons(9, 8), budget=50).certificate is None


def test_the_plain_twin_counts_and_certifies_alike():
    code = (
        "import random, starcert, random_models as r\n"
        "for seed in range(200):\n"
        "    record = r.random_record(random.Random(seed)); model = starcert.Model(**record)\n"
        "    result = starcert.check(model, engine='enumerator', max_solutions=2000)\n"
        "    assert r.listed(result) == r.solutions_of(record)\n"
        "    assert starcert.verify(starcert.certify(model))\n"
    )
    environment = os.environ | {"STARCERT_PURE_PYTHON": "1"}
    subprocess.run([sys.executable, "-c", code], env=environment, cwd=ROOT / "tests", check=True)


def test_a_25x25_sudoku_is_within_the_limits():
    model = Model()
    grid = model.integer_grid(25, 25, 1, 25)
    boxes = [grid.at(product(range(r, r + 5), range(c, c + 5))) for r, c in product(range(0, 25, 5), repeat=2)]
    model.rule(map(model.different, grid.rows + grid.columns + boxes))
    model.rule(cell == (5 * r + r // 5 + c) % 25 + 1 for (r, c), cell in grid.items() if r != c)
    assert starcert.verify(starcert.certify(model)).verdict == "unique"


@pytest.mark.parametrize("values", [["x", "y"], [2**31, 10**12]])
def test_cp_sat_keeps_every_row_of_a_table(values):
    x, y = values
    rows = [[x, 1, y], [x, 0, y], [y, 1, y], [x, 0, x]]
    model = Model({"a": values, "b": "bool", "c": values}, [{"table": ["a", "b", "c"], "allowed": rows}])
    assert listed(starcert.check(model, engine="cp", max_solutions=5)) == set(map(tuple, rows))
