"""Format 2: no change that makes a claim false gets past any of the three checkers."""

import json

import pytest
import second_verifier
from hypothesis import given, settings
from random_models import random_record, solutions_of
from support import chances, verdict_for
from test_forgery import about, document, proof, refusal

import starcert
from starcert import Model
from starcert_checkers import verifier

pytestmark = pytest.mark.native

# Three nodes in a row. The ends are on, so the middle must be. The variables are a, b, c, T, and the edges in use.
ROW = {"connected": {"1": "a", "2": "b", "3": "c"}, "edges": [["1", "2"], ["2", "3"]]}
BOOLS = dict.fromkeys("abc", "bool")
BRIDGE = Model(BOOLS, [ROW, {"any": ["a"]}, {"any": ["c"]}])
LOOSE = Model(BOOLS, [ROW, {"any": ["a"]}])  # a; a and b; or all three
HONEST = document(BRIDGE)
FALSE = HONEST | about(LOOSE)


def accepted(claim):
    data = json.dumps(claim).encode()
    return bool(starcert.verify(data)) and bool(verifier.verify(data)) and second_verifier.verify(data)


def test_a_true_cut_is_accepted():
    assert accepted(HONEST | {"proof": proof("k 1 1 3 1\nl\n")})
    assert accepted(HONEST)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("k 1 1 3 1 3", "one node inside its set, and one outside"),
        ("k 1 2 3 1", "one node inside its set, and one outside"),
        ("k 1 1 1 1", "one node inside its set, and one outside"),
        ("k 1 1 4 1", "one node inside its set, and one outside"),
        ("k 1 1 -3 1", "one node inside its set, and one outside"),
        ("k 1 1 3", "one node inside its set, and one outside"),
        ("k 1 1 3 2 1", "rising order"),
        ("k 1 1 3 1 4", "must exist"),
        ("k 2 1 3 1", "a graph and two nodes"),
        ("k 1 1", "a graph and two nodes"),
        ("c 1 -1", "not exact"),
        ("d 1 2 1", "parallel lines"),
        ("l 7", "that the puzzle lacks"),
        # These cuts are sound. They would prove the claim if they left out the literals of their own two nodes.
        ("k 1 1 3 1\nk 1 2 3 1 2", "does not follow"),
    ],
)
def test_a_cut_that_is_no_cut(steps, cause):
    assert cause in refusal(FALSE | {"proof": proof(f"{steps}\nl\n")})


def test_numbers_that_could_overflow():
    heavy = Model(BOOLS, [{"sum": {"a": 10**14, "b": 10**14 + 1}, "max": 10**14}])
    claim = HONEST | about(heavy) | {"verdict": "none", "solutions": [], "witnesses": []}
    assert "too large" in refusal(claim | {"proof": proof("c 1 999999999\nl\n")})


def test_a_changed_show_or_domain():
    rules = [{"any": ["x=1", "b"]}, {"any": ["x!=2"]}]
    honest = document(Model({"x": [1, 2], "b": "bool"}, rules, show=["x"]))
    assert honest["verdict"] == "unique"
    shows_more = Model({"x": [1, 2], "b": "bool"}, rules)
    assert "digest" in refusal(honest | {"puzzle": shows_more.to_json()})
    assert "does not follow" in refusal(honest | about(shows_more) | {"solutions": ["x=1"], "witnesses": ["1001"]})
    wider = Model({"x": [1, 2, 3], "b": "bool"}, rules, show=["x"])
    assert "does not fit" in refusal(honest | about(wider))
    assert "does not follow" in refusal(honest | about(wider) | {"witnesses": ["10010"]})


def test_two_solutions_that_differ_only_in_helpers_are_not_multiple():
    honest = document(Model({"a": "bool", "h": "bool"}, [{"any": ["a"]}], show=["a"]))
    forged = {"verdict": "multiple", "proof": None, "solutions": ["a", "a"], "witnesses": ["110", "111"]}
    assert "the same" in refusal(honest | forged)
    assert "its witness" in refusal(honest | forged | {"solutions": ["a", "a h"]})


def test_a_solution_that_is_a_subset_of_another_is_not_unique():
    model = Model({"a": "bool", "b": "bool"}, [{"any": ["a"]}])
    claim = HONEST | about(model) | {"solutions": ["a"], "witnesses": ["101"], "proof": proof("l\n")}
    assert "does not follow" in refusal(claim)


def test_a_solution_in_pieces():
    assert "one piece" in refusal(HONEST | {"solutions": ["a c"], "witnesses": ["101100"]})
    assert "breaks" in refusal(HONEST | {"solutions": ["a c"], "witnesses": ["101111"]})


def test_neither_version_holds_the_others_puzzles():
    first = document(starcert.StarBattle("AAAB AABB CCDD CCDD"))
    assert "another version" in refusal(first | {"version": 2, "witnesses": ["0" * 16]})
    assert "another version" in refusal({key: HONEST[key] for key in first} | {"version": 1})


def mutations(value, chance):
    """The same JSON with one part dropped, repeated or replaced."""
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        changed = value.copy()
        if chance.random() < 0.25:
            del changed[key]
        else:
            changed[key] = mutations(value[key], chance)
        return changed
    if isinstance(value, list) and chance.random() < 0.5:
        return value * 2
    return chance.choice([None, True, 0, 1, 2, -1, "", "b", "!b", "e=1", "e", "bool", [], [1, 2], {}, {"any": ["b"]}])


@settings(max_examples=400)
@given(chances)
def test_no_mutation_of_the_model_makes_a_false_claim_verify(chance):
    honest = document(Model(**random_record(chance)))
    puzzle = mutations(honest["puzzle"], chance)
    digest = verifier.digest_of(puzzle, verifier.rules_of(honest["puzzle"])) if is_named(puzzle) else ""
    data = json.dumps(honest | {"puzzle": puzzle, "digest": digest}).encode()
    outcome = starcert.verify(data)
    assert second_verifier.verify(data) == outcome.valid
    if outcome.valid:
        assert outcome.verdict == verdict_for(solutions_of(puzzle))


def is_named(puzzle):
    return isinstance(puzzle, dict) and isinstance(puzzle.get("family"), str)


@settings(max_examples=300)
@given(chances)
def test_no_proof_makes_an_ambiguous_model_unique(chance):
    honest = document(Model(**random_record(chance)))
    if honest["verdict"] == "multiple":
        numbers = [*range(-6, 0), *range(1, 9), 1, 1, 1, 2, 2, 3]
        steps = [
            f"{chance.choice('lckf')} {' '.join(map(str, chance.choices(numbers, k=chance.randint(1, 5))))}\n"
            for _ in range(2)
        ]
        claim = {"verdict": "unique", "solutions": honest["solutions"][:1], "witnesses": honest["witnesses"][:1]}
        assert refusal(honest | claim | {"proof": proof("".join(steps) + "l\n")})
