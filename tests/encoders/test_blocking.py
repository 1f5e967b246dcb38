"""The clause "not this solution" rules out that solution alone, also where solutions differ in size."""

import base64
import hashlib
import json
import zlib
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starcert_checkers import proofs, verifier
from starcert_encoders import cp, sat
from starcert_encoders.model import Model, Unit

CELLS = range(1, 6)
cell_lists = st.lists(st.sampled_from(CELLS), min_size=1, max_size=4, unique=True)
units = st.builds(lambda cells, total: Unit(cells, total, "row", "1"), cell_lists, st.integers(0, 2))
literals = st.sampled_from([*CELLS, *(-cell for cell in CELLS)])
models = st.builds(
    lambda some_units, clauses: Model(len(CELLS), some_units, clauses=clauses),
    st.lists(units, max_size=3),
    st.lists(st.lists(literals, min_size=1, max_size=3), max_size=3),
)


def brute_force(model):
    subsets = (set(on) for size in range(len(CELLS) + 1) for on in combinations(CELLS, size))
    return sorted(sorted(on) for on in subsets if model.accepts(on))


@pytest.mark.parametrize("engine", [sat, cp])
def test_a_solution_does_not_hide_one_that_contains_it(engine):
    first_true_second_free = Model(2, [], clauses=[[1]])
    for found in ([], [[1]], [[1, 2]]):
        outcome = engine.solve(first_true_second_free, 5, 1000, found)
        assert sorted(outcome.solutions) == [[1], [1, 2]]
        assert outcome.exhausted is True


@pytest.mark.parametrize("engine", [sat, cp])
def test_solutions_that_differ_only_in_helpers_are_one(engine):
    first_true_helper_free = Model(1, [], clauses=[[1]], helpers=1)
    outcome = engine.solve(first_true_helper_free, 5, 1000)
    assert outcome.solutions == [[1]]
    assert outcome.exhausted is True


@given(models)
def test_the_solvers_list_every_solution_of_any_model(model):
    for engine in (sat, cp):
        assert sorted(engine.solve(model, 100, 10_000).solutions) == brute_force(model)


@given(models)
def test_the_checkers_clause_spares_every_other_solution(model):
    counts = [verifier.Count(unit.variables, unit.total, True) for unit in model.units]
    rules = verifier.Rules(len(CELLS), len(CELLS), counts, model.clauses, str, 1)
    for stated, other in product(brute_force(model), repeat=2):
        clause = verifier.clause_against(rules, set(stated))
        satisfied = any((abs(literal) in other) == (literal > 0) for literal in clause)
        if other == stated:
            assert not satisfied
        else:
            assert satisfied


@pytest.mark.parametrize("check_proof", [verifier.check_proof, proofs.check_proof], ids=["plain", "in use"])
def test_no_certificate_calls_a_solution_unique_when_a_larger_one_exists(monkeypatch, check_proof):
    def claim(clauses):
        """A certificate that "10" is the only solution of the clauses."""
        document = {
            "format": "starcert-certificate",
            "version": 1,
            "puzzle": {"family": "clauses", "clauses": clauses},
            "digest": hashlib.sha256(b"clauses").hexdigest(),
            "verdict": "unique",
            "solutions": ["10"],
            "budget": 1,
            "engines": [],
            "proof": base64.b64encode(zlib.compress(b"l\n")).decode(),
        }
        return json.dumps(document).encode()

    def rules_of(clauses):
        as_numbers = [[int(literal) for literal in clause] for clause in clauses]
        return verifier.Rules(2, 2, [], as_numbers, verifier.cell_by_cell(2, "01"), 1)

    monkeypatch.setitem(verifier.FAMILIES, "clauses", (rules_of, {"clauses"}, {"clauses"}))
    assert verifier.verify(claim([["1"], ["-2"]]), check_proof)
    with pytest.raises(verifier.Refused, match="does not follow"):
        verifier.verify(claim([["1"]]), check_proof)
