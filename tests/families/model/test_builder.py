"""The builder's operators and conveniences mean what they say, and its errors name their cause."""

import json
import subprocess
import sys
import urllib.request
from itertools import groupby, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_models import listed
from support import ROOT, cli

import starcert
from starcert import InvalidPuzzle, Model


def solutions(model):
    result = starcert.check(model, max_solutions=10_000)
    assert result.complete
    return listed(result)


CONDITIONS = [
    (lambda m, p, q, x, y: (p & ~q) | (x == 2), lambda p, q, x, y: (p and not q) or x == 2),
    (lambda m, p, q, x, y: ~((p | q) & (x != 0)), lambda p, q, x, y: not ((p or q) and x != 0)),
    (lambda m, p, q, x, y: p.iff(x >= 1), lambda p, q, x, y: p == (x >= 1)),
    (lambda m, p, q, x, y: q.iff(x == y), lambda p, q, x, y: q == (x == y)),
    (lambda m, p, q, x, y: (x != y) & (p == q), lambda p, q, x, y: x != y and p == q),
    (lambda m, p, q, x, y: 2 * x - y + p > 1 - q, lambda p, q, x, y: 2 * x - y + p > 1 - q),
    (lambda m, p, q, x, y: p.iff(x < y), lambda p, q, x, y: p == (x < y)),
    (lambda m, p, q, x, y: (x == 0).implies(y + q == 2), lambda p, q, x, y: x != 0 or y + q == 2),
    (lambda m, p, q, x, y: m.sum([x, x, y]) == 3, lambda p, q, x, y: 2 * x + y == 3),
    (
        lambda m, p, q, x, y: p.implies(m.count([q, x == 1, y != 1]) == 2),
        lambda p, q, x, y: not p or q + (x == 1) + (y != 1) == 2,
    ),
    (lambda m, p, q, x, y: q | (m.count([p]) > 1), lambda p, q, x, y: q),
    (lambda m, p, q, x, y: ~(m.count([p, q]) >= 1), lambda p, q, x, y: not p and not q),
    (lambda m, p, q, x, y: m.xor(p, x == 1), lambda p, q, x, y: p != (x == 1)),
    (lambda m, p, q, x, y: m.allowed([p, y], [(True, 1), (0, 3)]), lambda p, q, x, y: (p, y) in [(1, 1), (0, 3)]),
    (lambda m, p, q, x, y: m.forbidden([x], [[0]]) & y.among([]), lambda p, q, x, y: False),
    (
        lambda m, p, q, x, y: m.connected({1: p, 2: q, 3: True, 4: False}, [(1, 2), (2, 3), (3, 4)]),
        lambda p, q, x, y: q or not p,
    ),
]


@pytest.mark.parametrize(("state", "meaning"), CONDITIONS)
def test_operators(state, meaning):
    model = Model()
    model.rule(state(model, *model.booleans("b", 2), model.integer("x", -1, 2), model.choice("y", [3, 1, 2])))
    assert solutions(model) == {it for it in product((0, 1), (0, 1), range(-1, 3), (1, 2, 3)) if meaning(*it)}


@given(st.integers(0, 8), st.lists(st.integers(1, 3), max_size=3))
def test_runs(size, lengths):
    model = Model()
    model.rule(model.runs(model.booleans("cell", size), lengths))
    lines = product((0, 1), repeat=size)
    assert solutions(model) == {
        line for line in lines if [len(list(run)) for on, run in groupby(line) if on] == lengths
    }


def lattice(model, side):
    points = list(product(range(side), repeat=2))
    pairs = [(a, b) for a in points for b in points if (b[0] - a[0], b[1] - a[1]) in ((0, 1), (1, 0))]
    return points, {pair: model.boolean(str(pair)) for pair in pairs}


@pytest.mark.parametrize("engine", ["enumerator", "sat", "cp"])
def test_loops_and_paths_have_their_known_counts(engine):
    def count(state):
        model = Model()
        model.rule(state(model, *lattice(model, 4)))
        return starcert.check(model, engine=engine, max_solutions=1000, count_only=True).count

    assert count(lambda model, points, edges: model.loop(edges, through=points)) == 6
    assert count(lambda model, points, edges: model.path(edges, (0, 0), (0, 3), through=points)) == 8
    if engine != "cp":
        assert count(lambda model, points, edges: model.loop(edges)) == 213
        assert count(lambda model, points, edges: model.path(edges, (0, 0), (3, 3))) == 184


X = {"variables": {"x": {"min": 1, "max": 3}, "pet": ["cat"], "b": "bool"}}
FAULTS = {
    "the variable 'a=b': a name has": {"variables": {"a=b": "bool"}},
    "the variable 'x': it has 0 values": {"variables": {"x": {"min": 2, "max": 1}}},
    "the variable 'x': it has 10,001 values": {"variables": {"x": {"min": 0, "max": 10_000}}},
    "the variable 'x': each value, unless all are strings": {"variables": {"x": [1, "a"]}},
    "the variable 'x': its domain repeats": {"variables": {"x": [1, 1]}},
    "show: there is no variable 'y'": X | {"show": ["y"]},
    "rule 2: 4 is not a value of 'x'": X | {"rules": [{"any": []}, {"any": ["x!=4"]}]},
    "rule 1: '01' is not a value of 'x'": X | {"rules": [{"any": ["x=01"]}]},
    "rule 1: 'x' is no bool": X | {"rules": [{"any": ["x"]}]},
    "rule 1: any must be a list": X | {"rules": [{"any": "b"}]},
    "rule 1: count takes no key 'exactly'": X | {"rules": [{"count": ["b"], "exactly": 1}]},
    "rule 1: its max must be a whole number": X | {"rules": [{"count": ["b"], "max": 0.5}]},
    "rule 1: a constraint has one of the keys": X | {"rules": [{"all": ["b"]}]},
    "the clue 'c', constraint 1: 'pet' has strings": X | {"clues": {"c": [{"sum": {"pet": 1}}]}},
    "the clue 'c' must be a list": X | {"clues": {"c": {"any": ["b"]}}},
    "row 1 has 1 value, for 2 variables": X | {"rules": [{"table": ["x", "b"], "allowed": [[1]]}]},
    "there is no node 'z'": X | {"rules": [{"connected": {"a": True}, "edges": [["a", "z"]]}]},
    "too large": {"variables": {"x": {"min": 1, "max": 10_000}}, "rules": [{"different": ["x"] * 200}]},
    "the layout: there is no cell C1": X | {"layout": {"width": 2, "height": 1, "cells": {"C1": "x"}}},
    "gives no value to pet": X | {"solution": "x=1"},
    "x can't have two values": X | {"solution": "x=1 x=2 pet=cat"},
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_bad_record_names_its_fault(cause):
    (entry,) = starcert.parse("\n" + json.dumps({"family": "model", **FAULTS[cause]}))
    assert entry.error.startswith("text, line 2: ")
    assert cause in entry.error


def test_slips_in_python_are_refused_and_change_nothing():
    model = Model()
    x, y = model.integers("x", 2, 1, 3)
    stranger = Model().boolean("stranger")
    for slip in (
        lambda: [x == 1, stranger],
        lambda: True,
        lambda: x + y != "three",
        lambda: (x == 1) | model.connected({1: x == 2}, []),
    ):
        with pytest.raises(InvalidPuzzle):
            model.rule(slip())
    with pytest.raises(TypeError, match="no truth value"):
        model.rule(1 <= x <= 2)
    assert len(solutions(model)) == 9


def test_adding_to_a_model_changes_neither_its_copies_nor_its_results():
    model = Model()
    x = model.integer("x", 1, 3)
    before, copy = starcert.check(model, max_solutions=5), model.copy()
    model.rule(x > 2)
    model.boolean("late")
    assert (before.solutions, len(solutions(model)), len(solutions(copy))) == (["x=1", "x=2", "x=3"], 2, 3)
    model.to_json()["rules"].pop()["any"].clear()
    assert len(solutions(model)) == 2


def test_a_generator_may_change_the_model_that_it_has_yielded():
    def narrowing(model):
        x = model.integer("x", 1, 3)
        for value in (1, 2, 3):
            yield model
            model.rule(x != value)
        yield model

    assert [it.verdict for it in starcert.check_many(narrowing(Model()))] == ["multiple", "multiple", "unique", "none"]


SLIPS = {
    "can't be negated": lambda m, a, b: ~m.runs([a, b], [1]),
    "stand before": lambda m, a, b: (m.runs([a, b], [1]) & a).implies(b),
    "there is no variable": lambda m, a, b: [m.copy().xor(a, b), m.xor(a, b)],
    "on no edge": lambda m, a, b: m.path({(1, 2): a}, 1, 3),
    "both ways round": lambda m, a, b: m.loop({(1, 2): a, (2, 1): a}),
    "is no \\(row, column\\)": lambda m, a, b: m.boolean_grid(2, 2, blocked=["A1"]),
    "bounds of `between`": lambda m, a, b: a.between(b, 3),
    "a symbol is a string": lambda m, a, b: m.boolean_grid(1, 1, symbol="lighthouse"),
}


@pytest.mark.parametrize("cause", SLIPS)
def test_what_would_silently_mean_something_else_is_refused(cause):
    model = Model()
    with pytest.raises(InvalidPuzzle, match=cause):
        model.rule(SLIPS[cause](model, *model.booleans("b", 2)))


def test_a_records_givens_count():
    (model,) = starcert.parse(
        '{"family": "model", "variables": {"a": "bool"}, "rules": [{"any": ["a"]}], "givens": "!a"}'
    )
    assert starcert.check(model).verdict == "none"


def test_a_model_is_drawn_on_its_grid_or_as_a_table():
    variables = {"A1": [7, 12], "lamp": "bool", "step": "bool", "<b>": ["x"]}
    table = starcert.draw(Model(variables), "A1=12 lamp <b>=x")
    assert [line.split() for line in table.splitlines()] == [
        ["A1", "12"],
        ["lamp", "true"],
        ["step", "false"],
        ["<b>", "x"],
    ]
    assert "&lt;b&gt;" in starcert.draw(Model(variables), svg=True)
    layout = {"width": 3, "height": 1, "cells": {"C1": "lamp"}, "symbol": "*", "lines": {"A1|B1": "step"}}
    assert "┃ 12───╴" in starcert.draw(Model(variables, layout=layout), "A1=12 lamp step <b>=x").replace("────", "───")


def test_the_command_line(here):
    record = X | {"clues": {"low": [{"any": ["x=1"]}], "not 3": [{"any": ["x!=3"]}], "lit": [{"any": ["b"]}]}}
    starcert.write("book.jsonl", [Model(**record, name="one"), Model(**X, name="many", answer={"x": 2, "pet": "cat"})])
    first = json.loads(cli("check", "book.jsonl", "--json").out.splitlines()[0])
    assert (first["solutions"], first["assignments"]) == (["x=1 pet=cat b"], [{"x": 1, "pet": "cat", "b": 1}])
    assert cli("book", "book.jsonl").status == 1
    assert cli("book", "book.jsonl", "--expect", "solvable", "--out", "certs").status == 0
    denied = cli("book", "book.jsonl", "--expect", "solvable", "--deny", "redundant-clue")
    assert denied.status == 1
    assert '(one): error: it is still unique without "not 3"' in denied.out
    assert "give that x is 2" in cli("audit", "book.jsonl", "--name", "many").out
    assert "No solution has the mark at x=2" in cli("hint", "book.jsonl", "--name", "one", "--marks", "x=2 b").out
    starcert.write("book.jsonl", Model.controls().impossible)
    assert cli("book", "book.jsonl", "--expect", "solvable").status == 1


def test_over_http_the_record_can_stand_in_the_request(server):
    body = json.dumps({"puzzle": {"model": X | {"show": ["x"], "rules": [{"sum": {"x": 1}, "min": 3}]}}}).encode()
    request = urllib.request.Request(
        f"{server.web}starcert.v1.Certifier/Check", body, {"Content-Type": "application/json"}
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        assert json.load(response)["result"]["assignments"] == [{"x": 3}]


@pytest.mark.parametrize("path", sorted((ROOT / "examples" / "rules").glob("*.py")), ids=lambda path: path.stem)
def test_the_examples_certify_their_puzzles(path):
    assert subprocess.run([sys.executable, path], capture_output=True, text=True).stdout.startswith("unique\n")


def test_no_variable_or_term_has_a_truth_value():
    model = starcert.Model()
    x, y = model.integers("n", 2, 0, 3)
    lamp, pet = model.boolean("lamp"), model.choice("pet", ["cat", "dog"])
    for term in (x, lamp, ~lamp, pet, x + y, 2 * x, model.sum([x]), model.count([lamp]), x == 1, x < y):
        with pytest.raises(TypeError, match="no truth value"):
            bool(term)
