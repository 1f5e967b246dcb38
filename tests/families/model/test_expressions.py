"""Any nesting of arithmetic, comparison and logic means what it does in Python."""

import operator
import random
from itertools import product

import pytest

import starcert

DOMAINS = {"a": range(-2, 3), "b": range(1, 4), "c": range(4), "p": range(2)}
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def negated(truth):
    return not truth if isinstance(truth, bool) else ~truth


def random_number(rng, depth):
    """A function of the variables, which takes numbers as well as the builder's terms."""
    if depth == 0:
        name = rng.choice("abcp")
        return lambda it: it[name] + 0
    first, second = random_number(rng, depth - 1), random_number(rng, rng.randrange(depth))
    truth, number = random_truth(rng, depth - 1), rng.choice([-3, -2, 2, 3])
    join = rng.choice([operator.add, operator.sub, operator.mul])
    divide = rng.choice([operator.floordiv, operator.mod])
    return rng.choice(
        [
            lambda it: join(first(it), second(it)),
            lambda it: join(number, first(it)),
            lambda it: divide(first(it), number),
            lambda it: divide(first(it), it["b"]),
            lambda it: divide(number, it["b"]) + first(it) ** 2,
            lambda it: abs(first(it)),
            lambda it: truth(it) + first(it),
        ]
    )


def random_truth(rng, depth):
    compare, first, second = rng.choice(COMPARISONS), random_number(rng, depth), random_number(rng, 0)
    if depth == 0 or rng.random() < 0.4:
        return lambda it: compare(first(it), second(it))
    one, other = random_truth(rng, depth - 1), random_truth(rng, depth - 1)
    join = rng.choice([operator.and_, operator.or_, operator.xor, operator.eq])
    return rng.choice([lambda it: join(one(it), other(it)), lambda it: negated(join(one(it), other(it)))])


def new_model():
    model = starcert.Model()
    variables = {name: model.integer(name, DOMAINS[name][0], DOMAINS[name][-1]) for name in "abc"}
    return model, variables | {"p": model.boolean("p")}


def solutions(model):
    return {tuple(map(it.get, DOMAINS)) for it in starcert.check(model, max_solutions=1000).assignments}


def where(holds):
    return {values for values in product(*DOMAINS.values()) if holds(dict(zip(DOMAINS, values)))}


@pytest.mark.parametrize("seed", range(80))
def test_a_random_condition_holds_where_python_says_so(seed):
    holds = random_truth(random.Random(seed), 1 + seed % 3)
    model, variables = new_model()
    model.clue("it", holds(variables))
    assert solutions(model) == where(holds)
    assert len(solutions(model.without(["it"]))) == 120, "a helper's rules took a solution away"


@pytest.mark.parametrize(
    ("state", "holds"),
    [
        (lambda model, a, b, c: model.different([a, b, c]), lambda a, b, c: len({a, b, c}) == 3),
        (lambda model, a, b, c: model.allowed([a, b], [(0, 1), (2, 3)]), lambda a, b, c: (a, b) in [(0, 1), (2, 3)]),
        (
            lambda model, a, b, c: model.count([a < b, b == 2, c > 1]) == a,
            lambda a, b, c: (a < b) + (b == 2) + (c > 1) == a,
        ),
        (lambda model, a, b, c: model.count([a == 1, b == 2]) != 1, lambda a, b, c: (a == 1) == (b == 2)),
    ],
)
def test_a_whole_constraint_can_be_tied_to_a_bool(state, holds):
    model, it = new_model()
    model.rule(it["p"].iff(state(model, it["a"], it["b"], it["c"])))
    assert solutions(model) == where(lambda it: it["p"] == holds(it["a"], it["b"], it["c"]))


def test_a_divisor_that_can_be_zero_is_refused():
    model, it = new_model()
    with pytest.raises(starcert.InvalidPuzzle, match="divisor can be 0"):
        model.rule(it["b"] // it["c"] == 1)


def test_a_variable_of_another_model_has_the_domain_that_its_name_has_here():
    stranger = starcert.Model().integer("x", 1, 2)
    model = starcert.Model()
    model.integer("x", 1, 5)
    model.rule(stranger >= 2)
    assert starcert.check(model, max_solutions=9).count == 4


def test_hints_use_a_rules_name_and_a_file_keeps_it(here):
    model = starcert.Model()
    lamp = model.boolean("lamp")
    model.rule(lamp, name="the need for light")
    starcert.write("lamp.json", model)
    assert starcert.hint(starcert.read("lamp.json")[0]).step.reason.startswith("The need for light leaves no choice")


def test_a_struck_out_clue_is_not_drawn():
    model = starcert.Model()
    grid = model.boolean_grid(1, 2, blocked=[(0, 0)])
    grid.write((0, 0), 7)
    model.clue("the 7 at A1", grid[0, 1])
    assert "7" in starcert.draw(model)
    assert "7" not in starcert.draw(model.without(["the 7 at A1"]))
