"""The twelve genres and Sudoku's variants, against brute force on small boards."""

import json
import random
import subprocess
import sys
from functools import cache
from itertools import islice
from xml.etree import ElementTree

import pytest
from brute_genres import CONTROLS, GENRES, cells_of, make, name, solve

import starcert

BOARDS = 40
MOST_SOLUTIONS = 300
NOTHING_TRUE = "!"
every_family = pytest.mark.parametrize("family", GENRES)
every_genre = pytest.mark.parametrize("family", [family for family in GENRES if family != "sudoku"])


def read_one(text):
    (puzzle,) = starcert.parse(text)
    assert not isinstance(puzzle, starcert.Invalid), (text, puzzle)
    return puzzle


def literals(family, solution):
    if family == "sudoku":
        return frozenset(f"{name(cell)}={digit}" for cell, digit in zip(cells_of(4, 4), solution))
    return frozenset(solution.split()) - {NOTHING_TRUE}


def negated(literal):
    return literal.replace("=", "!=") if "=" in literal else f"!{literal}"


def listed(family, puzzle, **options):
    result = starcert.check(puzzle, max_solutions=MOST_SOLUTIONS, **options)
    assert result.complete, puzzle
    assert result.verdict == verdict_of(result.solutions), puzzle
    solutions = {literals(family, solution) for solution in result.solutions}
    assert len(solutions) == result.count, puzzle
    return solutions


def verdict_of(solutions):
    return ("none", "unique", "multiple")[min(len(solutions), 2)]


@cache
def boards(family):
    """Each board's record, its puzzle, and the solutions that brute force finds."""
    rng, found = random.Random(family), []
    while len(found) < BOARDS:
        record = make(family, rng)
        if len(solutions := solve(record)) <= MOST_SOLUTIONS:
            found.append((record, read_one(json.dumps(record)), solutions))
    return found


def of_each_verdict(family, count=1):
    for verdict in ("none", "unique", "multiple"):
        yield from islice((board for board in boards(family) if verdict_of(board[2]) == verdict), count)


def refusal(text):
    try:
        (entry,) = starcert.parse(text)
    except starcert.InvalidArgument as error:
        return str(error)
    assert isinstance(entry, starcert.Invalid), entry
    return starcert.check(entry).error


@every_family
def test_the_boards_have_every_verdict(family):
    assert {verdict_of(solutions) for _, _, solutions in boards(family)} == {"none", "unique", "multiple"}


@every_family
def test_solutions_are_those_of_brute_force(family):
    for record, puzzle, solutions in boards(family):
        assert listed(family, puzzle) == solutions, record
        assert starcert.check(puzzle).verdict == verdict_of(solutions), record


@every_family
def test_all_engines_agree_with_brute_force(family):
    for record, puzzle, solutions in of_each_verdict(family, 3):
        assert listed(family, puzzle, engine="all") == solutions, record


@pytest.mark.parametrize(("family", "rule"), CONTROLS)
def test_brute_force_without_a_rule_disagrees(family, rule):
    assert any(solve(record, rule) != listed(family, puzzle) for record, puzzle, _ in boards(family))


@every_family
def test_a_record_round_trips(family, tmp_path):
    puzzles = [puzzle for _, puzzle, _ in boards(family)]
    starcert.write(tmp_path / "book.jsonl", puzzles)
    assert starcert.read(tmp_path / "book.jsonl") == puzzles


@every_genre
def test_an_address_round_trips(family):
    for record, puzzle, _ in boards(family):
        if None not in record.get("row_runs", []) + record.get("column_runs", []):
            assert read_one(starcert.convert(puzzle, "puzzlink")) == puzzle, record


@every_family
def test_an_address_is_refused_if_it_would_lose_a_rule(family):
    for record, _, solutions in boards(family):
        if family not in ("sudoku", "nonogram") and any(solutions):
            record = {**record, "givens": [min(max(solutions, key=sorted))]}
        try:
            address = starcert.convert(read_one(json.dumps(record)), "puzzlink")
        except starcert.ConvertError:
            continue
        assert listed(family, read_one(address)) == solve(record), record


@every_family
def test_a_certificate_proves_the_verdict(family, tmp_path):
    for record, puzzle, solutions in of_each_verdict(family):
        path = tmp_path / f"{verdict_of(solutions)}.json"
        starcert.certify(puzzle).certificate.save(path)
        verification = starcert.verify(path, puzzle=puzzle)
        assert verification.valid and verification.verdict == verdict_of(solutions), record
        assert verification.passed == (len(solutions) == 1), record


@every_genre
def test_a_certificate_is_not_valid_for_another_puzzle(family):
    (_, first, _), *_, (_, last, _) = of_each_verdict(family)
    assert not starcert.verify(starcert.certify(first), puzzle=last).valid


def test_a_certificate_is_not_valid_for_a_sudoku_with_one_more_variant():
    plain = {"family": "sudoku", "givens": "1234341221434..."}
    certified = starcert.certify(read_one(json.dumps(plain)))
    assert not starcert.verify(certified, puzzle=read_one(json.dumps({**plain, "thermos": [["A1", "B1"]]}))).valid


@every_family
def test_repairs_are_unique(family):
    offered = 0
    for record, puzzle, solutions in of_each_verdict(family):
        audit = starcert.audit(puzzle, budget=2000).to_json()
        assert (audit["verdict"], audit["count"]) == (verdict_of(solutions), len(solutions)), record
        for repair in audit["repairs"]:
            assert solve(repair["puzzle"]) == {literals(family, repair["solution"])}, (record, repair)
            offered += 1
    assert offered


@every_family
def test_hints_hold_in_every_solution(family):
    steps = 0
    for record, puzzle, solutions in of_each_verdict(family, 3):
        marks = []
        while solutions and (hint := starcert.hint(puzzle, " ".join(marks)).to_json())["status"] == "step":
            for solution in solutions:
                assert solution.issuperset(hint["stars"]) and solution.isdisjoint(hint["dots"]), (record, hint)
            news = hint["stars"] + [negated(literal) for literal in hint["dots"]]
            assert hint["reason"] and set(news) - set(marks), (record, hint)
            marks += news
            steps += 1
    assert steps


@every_family
def test_drawings_show_the_solution(family):
    for record, puzzle, _ in of_each_verdict(family):
        marks = ["", *(solution for solution in starcert.check(puzzle).solutions if solution != NOTHING_TRUE)]
        texts = {starcert.draw(puzzle, mark) for mark in marks}
        pictures = {starcert.draw(puzzle, mark, svg=True) for mark in marks}
        assert len(texts) == len(pictures) == len(marks), record
        assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in pictures)


@pytest.mark.parametrize("genre", ["fillomino", "ayeheya", "norinori", "yajilin-regions", "nuribou"])
def test_an_address_of_another_genre_is_refused_by_name(genre):
    assert genre in refusal(f"https://puzz.link/p?{genre}/3/3/1g2l")


@pytest.mark.parametrize("constraint", ["sandwichsum", "palindrome", "littlekillersum", "madeup"])
def test_an_unknown_fpuzzles_constraint_is_refused_by_name(constraint):
    record = {"size": 4, "grid": [[{}] * 4] * 4, constraint: [{"cells": ["R1C1", "R1C2"], "value": "3"}]}
    assert constraint in refusal(json.dumps(record))


def test_fpuzzles_without_a_given_is_not_read_as_another_family():
    record = {"size": 4, "grid": [[{"value": 1}, {}, {}, {}], *[[{}] * 4] * 3]}
    (entry,) = starcert.parse(json.dumps(record))
    assert isinstance(entry, starcert.Sudoku | starcert.Invalid)


@every_family
def test_the_gate_passes_a_unique_puzzle(family, tmp_path):
    puzzle = next(puzzle for _, puzzle, solutions in boards(family) if len(solutions) == 1)
    starcert.write(tmp_path / "book.jsonl", [puzzle])
    assert starcert.check_book(tmp_path / "book.jsonl").passed


def test_the_audit_command_shows_a_repair_that_adds_a_pearl(tmp_path):
    path = tmp_path / "masyu.json"
    path.write_text(json.dumps({"family": "masyu", "grid": [". . .", ". . .", "w . w", "b w b"]}))
    command = [sys.executable, "-m", "starcert", "audit", path, "--budget", "2000"]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 1 and "Best repair" in finished.stdout, finished.stderr
