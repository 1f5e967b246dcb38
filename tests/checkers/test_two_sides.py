"""A wrong clause on either side, in any family or kind of constraint, lets no certificate out."""

from dataclasses import replace

import pytest

import starcert
from starcert_checkers import general, verifier
from starcert_service.families import FAMILIES

TRIANGLES = [(1, 2), (2, 3), (1, 3), (3, 4), (1, 4)]
KINDS = {
    "any": lambda model, bools, x, y: model.any_of(bools),
    "count": lambda model, bools, x, y: model.count(bools) == 2,
    "sum": lambda model, bools, x, y: x + y == 4,
    "different": lambda model, bools, x, y: model.different([x, y]),
    "table": lambda model, bools, x, y: model.allowed([x, y], [(1, 2), (2, 3)]),
    "connected": lambda model, bools, x, y: model.connected(dict(enumerate(bools)), [(0, 1), (1, 2)]),
    "runs": lambda model, bools, x, y: model.runs(bools, [2, 1]),
    "loop": lambda model, bools, x, y: model.loop(dict(zip(TRIANGLES, bools))),
    "path": lambda model, bools, x, y: model.path(dict(zip(TRIANGLES, bools)), 2, 4),
}


def model_with(kind):
    model = starcert.Model()
    model.rule(KINDS[kind](model, model.booleans("b", 5), *model.integers("x", 2, 1, 3)))
    assert [kind in rule for rule in model.to_json()["rules"]] == [True], "the builder took it apart for both sides"
    return model


AMBIGUOUS = {name: it.puzzle.controls().ambiguous for name, it in FAMILIES.items() if it.puzzle.can_be_ambiguous}
AMBIGUOUS |= {kind: model_with(kind) for kind in KINDS}
each_puzzle = pytest.mark.parametrize("puzzle", AMBIGUOUS.values(), ids=AMBIGUOUS)


def clauses_for_just_one_solution(puzzle):
    bits = starcert.check(puzzle).solution_bits[0]
    return [[at + 1 if bits >> at & 1 else -at - 1] for at in range(puzzle.answer_variables)]


@pytest.fixture(autouse=True)
def nothing_wrong_is_remembered():
    yield
    general._reading_of.cache_clear()


@each_puzzle
def test_the_checkers_cannot_certify_it_unique_by_themselves(puzzle, monkeypatch):
    wrong = clauses_for_just_one_solution(puzzle)
    make_rules, *keys = verifier.FAMILIES[puzzle.family]

    def with_wrong_clauses(**parts):
        rules = make_rules(**parts)
        rules.clauses.extend(wrong)
        return rules

    monkeypatch.setitem(verifier.FAMILIES, puzzle.family, (with_wrong_clauses, *keys))
    general._reading_of.cache_clear()
    try:
        certificate = starcert.certify(puzzle).certificate
    except starcert.EngineDisagreement:
        certificate = None
    assert certificate is None


@each_puzzle
def test_the_encoders_cannot_either(puzzle, monkeypatch):
    wrong, family = clauses_for_just_one_solution(puzzle), FAMILIES[puzzle.family]

    def with_wrong_clauses(puzzle):
        model = family.encode(puzzle)
        return replace(model, clauses=[*model.clauses, *wrong])

    monkeypatch.setitem(FAMILIES, puzzle.family, replace(family, encode=with_wrong_clauses))
    with pytest.raises(starcert.EngineDisagreement):
        starcert.certify(puzzle)
