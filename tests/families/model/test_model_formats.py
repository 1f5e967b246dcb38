"""DIMACS, OPB and exact cover."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_models import random_record, solutions_of
from support import SOUND, chances

import starcert
from starcert_service.certificates.export import as_drat

COUNTS = {
    "p cnf 3 1\n1 -2 0\n": 6,
    "c p show 1 0\nc a note\np cnf 3 2\nc ind 2 0\n1\n2 0 3 0\n%\n0\n": 3,
    "p cnf 2 0\nc p show 0\n": 1,
    "p cnf 0 1\n0\n": 0,
    "* #variable= 3 #constraint= 1\n+1 x1 +2 ~x2 >= 2 ;\n": 4,
    "* a note\n* #variable= 2\n+1 x1 >= 1;\n": 2,
    "2 a +3 b\n+4 c = 7; 1 a 1 a >= 0;": 1,
    "| Knuth's\na b | x y\na x:red\nb x:red y\nb x:blue\na x\nb\n": 3,
    "// Windsor's\na b \\\nc  // goes on\na b\nc\nb c\na\n": 2,
}


@pytest.mark.parametrize("text", COUNTS)
def test_counts(text, here):
    (here / "formula.opb").write_text(text)
    (model,) = starcert.read("formula.opb") if text.startswith("2 a") else starcert.parse(text)
    result = starcert.check(model, engine="all", max_solutions=100)
    assert (result.count, result.complete, result.warnings) == (COUNTS[text], True, [])


FAULTS = {
    ("a.cnf", "p cnf 2 1\n\n1 3 0\n"): "line 3: there is no variable 3",
    ("a.cnf", "p cnf 2 1\nx1 2 0\n"): "line 2: this is an XOR line",
    ("a.txt", "p cnf 2 1\nc p weight 1 0.3 0\n1 0\n"): "line 2: this formula has weights",
    ("a.txt", "p wcnf 2 1\n5 1 0\n"): "line 1: this formula has weights",
    ("a.cnf", "p cnf 2 1\n1 2"): "line 2: the last clause doesn't end in 0",
    ("a.cnf", "p cnf 2 0\nc ind 1 2\n"): "line 2: the shown variables are",
    ("a.opb", "1 a >= 1;\n1 a b >= 1;\n"): "line 2: 'b' has no weight",
    ("a.opb", "1 a >= 1;\n1 a >= 1"): "line 2: the last constraint doesn't end",
    ("a.opb", "1 a >= 1;\n1 -a >= 1;"): "line 2: the weight '1' needs a variable",
    ("a.opb", "min: 1 a + 2 b;"): "line 1: '+' has no weight",
    ("a.opb", "* nothing\n"): "line 1: there is no constraint",
    ("a.dlx", "a b\na c\n"): "line 2: there is no item 'c'",
    ("a.xcc", "a | b\na:red\n"): "line 2: 'a:red': only a secondary item",
    ("a.dlx", "2:3|a b\na\n"): "line 1: '2:3|a' can't be an item",
}


@pytest.mark.parametrize(("name", "text"), FAULTS)
def test_a_fault_names_its_line(name, text, here):
    (here / name).write_text(text)
    (entry,) = starcert.read(name)
    assert entry.error.startswith(f"{name}, {FAULTS[name, text]}")


@pytest.mark.parametrize(
    ("text", "warning", "count"),
    [
        ("p cnf 1 1\n1 0\n1 0\n", "the p line promises 1 clause", 1),
        ("a | b\na\nb\n", "1 option without a primary item", 1),
    ],
)
def test_what_is_passed_over_shows(text, warning, count):
    result = starcert.check(starcert.parse(text)[0])
    assert result.count == count
    assert result.warnings[0].startswith(warning)


huge = st.sampled_from([2**70, -(2**70), 2**70 + 1, 10**9, -(10**18) - 1, 3**50, 1, -2])


@given(st.lists(huge, min_size=1, max_size=4), st.sampled_from([">=", "=", "<="]), st.data())
def test_weights_beyond_64_bits(weights, relation, data):
    bound = sum(weight for weight in weights if data.draw(st.booleans())) + data.draw(st.sampled_from([0, 0, 1, -1]))
    terms = " ".join(f"{weight:+} x{at}" for at, weight in enumerate(weights))
    (model,) = starcert.parse(f"{terms} {relation} {bound};")
    totals = [sum(map(int.__mul__, weights, chosen)) for chosen in product((0, 1), repeat=len(weights))]
    expected = sum({">=": total >= bound, "=": total == bound, "<=": total <= bound}[relation] for total in totals)
    assert starcert.check(model, engine="all", max_solutions=20).count == expected
    assert starcert.verify(starcert.certify(model))


def test_a_grid_of_columns_is_no_exact_cover():
    (puzzle,) = starcert.parse("A B C D\n" * 4)
    assert isinstance(puzzle, starcert.StarBattle)
    assert isinstance(starcert.parse("A B C D\nA B C D\nA B C\nA B C D\n")[0], starcert.Invalid)


def test_other_families_keep_keys_that_a_model_would_read():
    (puzzle,) = starcert.parse('{"boards": ["AAABAABBCCDDCCDD"], "stars": 1, "show": "daily"}')
    assert '"show": "daily"' in starcert.convert(puzzle, "jsonl")


def test_a_star_battle_comes_back_from_dimacs_with_its_count():
    assert starcert.check(starcert.parse(starcert.convert(SOUND, "dimacs"))[0]).verdict == "unique"


@given(chances.map(random_record))
def test_a_model_keeps_its_count_as_dimacs_and_its_proof_as_drat(record):
    model, count = starcert.Model(**record), len(solutions_of(record))
    if "connected" in str(record):
        with pytest.raises(starcert.ConvertError, match="one piece"):
            starcert.convert(model, "dimacs")
    else:
        assert starcert.check(starcert.parse(starcert.convert(model, "dimacs"))[0], max_solutions=2000).count == count
    if count < 2:
        formula, proof = as_drat(starcert.certify(model).certificate)
        assert starcert.check(starcert.parse(formula)[0]).verdict == "none"
        assert proof.endswith("0\n")
