"""Format 3: the product and the second verifier accept the same true certificates, and refuse the same forgeries."""

import base64
import hashlib
import json
import random
import zlib
from functools import cache
from itertools import product, repeat
from typing import NamedTuple

import pytest
import second_verifier
from second_games import cell_name, cells_by_name, pairs_among

import starcert
from starcert_checkers import verifier

pytestmark = pytest.mark.native


class Case(NamedTuple):
    loose: dict  # the record of a puzzle with several solutions
    clue: str  # a part of its JSON
    changed: str  # what a forger writes there, so that the certified solution no longer fits


def genre(family, **grids):
    return {"family": family, "givens": []} | {key: rows.split(" / ") for key, rows in grids.items()}


def sudoku(givens="." * 16, box=(2, 2), **variants):
    return {"family": "sudoku", "givens": givens, "box": list(box), "boards": [], "diagonals": False} | variants


def model(variables, *rules):
    return starcert.Model(variables=variables, rules=rules).to_json()


def on_grid(kind, **keys):
    """A model of one line along the 24 edges between 4x4 nodes."""
    pairs = [list(map(cell_name, pair)) for pair in pairs_among(cells_by_name(4, 4, max_side=4).values())]
    edges = [[first, second, first + second] for first, second in pairs]
    return model({name: "bool" for _, _, name in edges}, {kind: edges, **keys}, {"any": ["A1B1"]})


NONOGRAM = {
    "family": "nonogram",
    "givens": [],
    "row_runs": [[1, 1], [2], [], [1, 2], None, [1, 1]],
    "column_runs": [[1, 1], [2], [1, 1], None, [1, 1], [1]],
}
CAGES = [{"cells": ["A1", "B1", "B2"], "sum": 7}, {"cells": ["C2", "C3", "B3"]}, {"cells": ["D4", "E4"], "sum": 9}]
DOTS = [{"cells": ["A1", "B1"], "colour": "black"}, {"cells": ["C3", "C2"], "colour": "white"}]
SIX = {"givens": "." * 36, "box": (2, 3)}
WINDOWS = "123456789" + "." * 72
RUNS = model(
    dict.fromkeys("abcdefgh", "bool") | {"x": [1, 2, 3]},
    {"runs": [*"abcdefgh"], "lengths": [2, 1]},
    {"runs": ["!h", "x=2", "c", "!a", "f", "x!=3"], "lengths": [1, 2]},
)
SUMS = model(
    {"z": {"min": -2, "max": 6}, "y": [7, 0, 3, 12, 5], "x": {"min": 1, "max": 9}, "w": [4, 2, 9], "b": "bool"},
    {"sum": {"z": 3, "x": -2, "y": 1, "b": 5}, "min": 11, "max": 11},
    {"sum": {"y": 2, "w": -3, "x": 5}, "min": 14, "max": 23},
)
LINES = ["abc", "def", "ghi", "adg", "beh", "cfi"]
CROSS_SUMS = model(
    {name: {"min": 1, "max": 7} for name in "ihgfedcba"},
    *({"different": [*line]} for line in LINES),
    *({"sum": dict.fromkeys(line, 1), "min": it, "max": it} for line, it in zip(LINES, [11, 12, 13, 10, 12, 14])),
)

CASES = {
    "akari": Case(genre("akari", grid=". . . # . / . 2 . . . / . . 1 . . / # . . 1 . / . . . . ."), "2", "3"),
    "hashi": Case(genre("hashi", grid="2 . ? . 2 / . 2 . ? . / 3 . ? . 3 / . ? . 2 . / ? . ? ? ?"), "3", "4"),
    "heyawake": Case(
        genre(
            "heyawake",
            grid="2 . . . . / . . . . . / . . . . . / . . 1 . .",
            regions="7 7 5 6 6 / 7 7 5 6 6 / 7 7 8 8 9 / 4 4 8 8 9",
        ),
        "2",
        "3",
    ),
    "hitori": Case(genre("hitori", grid="1 1 2 3 / 2 3 4 3 / 4 2 . 1 / 2 4 1 1"), "1 1 2 3", "1 1 1 1"),
    "kakuro": Case(genre("kakuro", grid="# 12, 17, # / ,14 . . . / ,19 . . . / # # . ."), "14", "15"),
    "lits": Case(
        genre("lits", regions="1 1 1 2 2 / 1 1 2 2 2 / 1 3 3 2 4 / 3 3 3 4 4 / 3 3 4 4 4"), "1 1 1 2 2", "1 1 1 2 5"
    ),
    "masyu": Case(genre("masyu", grid="b . . . . / . . . . . / . . . w . / . . . . . / . . . . ."), "b", "w"),
    "nonogram": Case(NONOGRAM, "[1, 2]", "[2, 2]"),
    "nurikabe": Case(genre("nurikabe", grid="3 . . . . / . . . . . / . . . ? . / . . . . . / . 2 . . ."), "3", "4"),
    "shikaku": Case(genre("shikaku", grid=". 4 . . . / . . . ? . / ? . . . . / . . 6 . ? / . ? . . ."), "6", "8"),
    "slitherlink": Case(genre("slitherlink", grid="3 . . . / . . 1 . / . 2 . . / . . . 3"), "2", "1"),
    "yajilin": Case(genre("yajilin", grid=". . . . . / . . . . . / . . 1n . . / . . . . . / . . . . ?"), "1n", "0n"),
    "cages": Case(sudoku(**SIX, cages=CAGES), "7", "8"),
    "thermos": Case(sudoku(**SIX, thermos=[["A1", "B2", "C3"], ["F6", "E6", "D5"]]), '"A1", "B2"', '"B2", "A1"'),
    "arrows": Case(sudoku(**SIX, arrows=[["B2", "A1", "B1"], ["F6", "E5", "D4", "C3"]]), '"B2", "A1"', '"A1", "B2"'),
    "dots": Case(sudoku(**SIX, dots=DOTS), '"white"', '"black"'),
    "antiknight": Case(sudoku(**SIX, antiknight=True), "antiknight", "nonconsecutive"),
    "antiking": Case(sudoku(**SIX, antiking=True), "antiking", "nonconsecutive"),
    "nonconsecutive": Case(sudoku(**SIX, nonconsecutive=True), "nonconsecutive", "antiknight"),
    "windoku": Case(sudoku(WINDOWS, (3, 3), windoku=True), "windoku", "nonconsecutive"),
    "runs": Case(RUNS, "[2, 1]", "[1, 2]"),
    "loop": Case(on_grid("loop", through=["D4", "B2"]), '["A1B1"]', '["!A1B1"]'),
    "path": Case(on_grid("path", through=["A4", "C2"], ends=["D4", "B2"]), '["D4", "B2"]', '["D4", "B3"]'),
    "sums": Case(SUMS, '"min": 11, "max": 11', '"min": 12, "max": 12'),
    "cross sums": Case(CROSS_SUMS, '"min": 11, "max": 11', '"min": 12, "max": 12'),
}
each_case = pytest.mark.parametrize("name", CASES)


def certified(record):
    (puzzle,) = starcert.parse(json.dumps(record))
    return starcert.certify(puzzle).certificate.to_json()


def facts(claim, solution):
    """The parts of a solution that can be made givens."""
    return set(enumerate(solution)) if claim["puzzle"]["family"] == "sudoku" else set(solution.split())


def subject(fact):
    return fact.partition("=")[0] if isinstance(fact, str) else fact[0]


def with_given(record, fact):
    if record["family"] == "sudoku":
        place, digit = fact
        return record | {"givens": record["givens"][:place] + digit + record["givens"][place + 1 :]}
    if record["family"] == "model":
        return record | {"rules": [*record["rules"], {"any": [fact]}]}
    return record | {"givens": [*record["givens"], fact]}


def steps_of(claim):
    return zlib.decompress(base64.b64decode(claim["proof"])).decode().splitlines()


def with_steps(claim, steps):
    text = "".join(f"{step}\n" for step in steps)
    return claim | {"proof": base64.b64encode(zlib.compress(text.encode())).decode()}


def narrowed(record, chance):
    """Add givens until one solution is left. Return the last two certificates, and the last given."""
    claim = certified(record)
    while claim["verdict"] == "multiple":
        multiple = claim
        first, second = (facts(claim, solution) for solution in claim["solutions"])
        given = chance.choice(sorted(first ^ second))
        claim = certified(with_given(claim["puzzle"], given))
    return multiple, claim, given


@cache
def honest(name):
    """A case's certificates by verdict, each one given from the next. Propagation alone does not prove `unique`."""
    chance = random.Random(name)
    for _ in range(30):
        multiple, unique, given = narrowed(CASES[name].loose, chance)
        possible = set().union(*(facts(multiple, solution) for solution in multiple["solutions"]))
        wrong = [fact for fact in possible - facts(unique, *unique["solutions"]) if subject(fact) != subject(given)]
        if wrong and len(steps_of(unique)) > 1:
            return {"multiple": multiple, "unique": unique, "none": certified(with_given(unique["puzzle"], min(wrong)))}
    raise AssertionError(f"{name} is too easy to need a proof")


def about(record):
    """The forger works out the digest afresh."""
    spelling = json.dumps(record, sort_keys=True, separators=(",", ":"))
    return {"puzzle": record, "digest": hashlib.sha256(f"{record['family']}\n{spelling}".encode()).hexdigest()}


def accepted(claim):
    """Asserts that the two verifiers agree, and returns what they say."""
    data = json.dumps(claim).encode()
    outcome = starcert.verify(data)
    assert second_verifier.verify(data) == outcome.valid, outcome.reason
    return outcome.valid


@each_case
@pytest.mark.parametrize("verdict", ["unique", "none", "multiple"])
def test_a_true_certificate_is_accepted(name, verdict):
    claim = honest(name)[verdict]
    assert (claim["version"], claim["verdict"]) == (3, verdict)
    assert claim | about(claim["puzzle"]) == claim
    assert accepted(claim)


def assert_lowered_alike(record):
    first, second = verifier.rules_of(record), second_verifier.FAMILIES[3][record["family"]](record).lowering
    assert (first.shown, first.variables) == (second.shown_count, second.variable_count)
    assert list(map(sorted, first.clauses)) == list(map(sorted, second.clauses))
    assert [
        (dict(zip(count.literals, count.weights or repeat(1))), count.most, count.exact) for count in first.counts
    ] == second.counts
    assert [(dict(enumerate(graph.nodes, 1)), graph.edges) for graph in first.graphs] == second.graphs


@each_case
def test_the_rules_are_numbered_alike(name):
    """Only counting steps cite rules by number, and the issued proofs seldom have any."""
    assert_lowered_alike(honest(name)["unique"]["puzzle"])


@each_case
def test_a_changed_clue(name):
    claim = honest(name)["unique"]
    spelling = json.dumps(claim["puzzle"])
    changed = json.loads(spelling.replace(CASES[name].clue, CASES[name].changed, 1))
    assert certified(changed)["solutions"] != claim["solutions"]
    assert not accepted(claim | about(changed))


@each_case
def test_a_false_unique(name):
    claims = honest(name)
    assert not accepted(claims["unique"] | about(claims["multiple"]["puzzle"]))


@each_case
def test_a_false_none(name):
    claims = honest(name)
    assert not accepted(claims["none"] | about(claims["unique"]["puzzle"]))


@each_case
def test_a_dropped_step(name):
    claim = honest(name)["unique"]
    steps = steps_of(claim)
    # A bare `f` does nothing, and keeps the numbers of the later steps.
    forgeries = (with_steps(claim, [*steps[:at], "f", *steps[at + 1 :]]) for at in reversed(range(len(steps) - 1)))
    assert not all(map(accepted, forgeries))


@each_case
@pytest.mark.parametrize("version", [1, 2, 4])
def test_a_wrong_version(name, version):
    assert not accepted(honest(name)["unique"] | {"version": version})


@pytest.mark.parametrize("record", [sudoku(), model({"a": "bool", "b": "bool"}, {"sum": {"a": 1, "b": 2}, "max": 2})])
def test_a_puzzle_that_needs_nothing_of_format_3_keeps_format_2(record):
    claim = certified(record)
    assert claim["version"] == 2
    assert accepted(claim)
    assert not accepted(claim | {"version": 3})


def test_a_long_sum_in_format_2_has_no_bounds():
    claim = certified(model({"x": [1, 2, 3], "y": [1, 2, 3]}, {"sum": {"x": 1, "y": 1}, "max": 3}))
    assert (claim["version"], claim["verdict"]) == (3, "multiple")
    without_steps = claim | {"witnesses": [witness[:7] for witness in claim["witnesses"]]}
    assert accepted(without_steps | {"version": 2})
    assert not accepted(without_steps)


@each_case
def test_a_flipped_witness_bit(name):
    claim = honest(name)["unique"]
    (witness,) = claim["witnesses"]
    for at in [0, len(witness) - 1, *random.Random(name).sample(range(len(witness)), 3)]:
        flipped = witness[:at] + "10"[int(witness[at])] + witness[at + 1 :]
        assert not accepted(claim | {"witnesses": [flipped]})


@pytest.mark.parametrize("digits", [2, 4, 9, 10])
@pytest.mark.parametrize("differing", ["abc", "ab", "abca"])
def test_a_sum_of_different_digits_has_just_its_solutions(digits, differing):
    for total in (-1, 3, 6, 9, 24):
        rules = {"different": [*differing]}, {"sum": dict.fromkeys("abc", 1), "min": total, "max": total}
        record = model({name: {"min": 1, "max": digits} for name in "abc"}, *rules)
        fitting = (dict(zip("abc", it)) for it in product(range(1, digits + 1), repeat=3) if sum(it) == total)
        expected = sum(len(set(map(values.get, differing))) == len(differing) for values in fitting)
        assert starcert.check(starcert.parse(json.dumps(record))[0], max_solutions=100).count == expected
        assert accepted(certified(record))
