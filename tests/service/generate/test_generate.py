"""Generated books: each puzzle is sound and lean, and a seed gives one book wherever the work is done."""

import json
import subprocess
import sys

import pytest
from servers import post
from support import ROOT, brute_force, cli

import starcert

SMALL = {
    "star-battle": {"size": 6, "boards": 2},
    "tango": {},
    "takuzu": {},
    "sudoku": {"size": 4},
    "zip": {"size": 5},
    "seating": {"size": 5},
    "packing": {"size": 3, "unique": True},
    "arrows": {"size": 5},
}
LADDER = ["Beginner", "Medium", "Hard", "Symmetry", "Expert", "Grandmaster"]


def tier_of(puzzle):
    return puzzle.source.extras["tier"]


def regions(board):
    return [{cell for cell, label in enumerate(board) if label == own} for own in sorted(set(board) - {"*"})]


def is_whole(cells, size):
    places = {divmod(cell, size) for cell in cells}
    reached = [places.pop()]
    for row, column in reached:
        beside = places & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        places -= beside
        reached += beside
    return not places


def race():
    """Four runners, with every clue about two of them, true or not."""
    model = starcert.Model()
    places = {name: model.integer(name, 1, 4) for name in ("Ann", "Bob", "Cy", "Di")}
    model.rule(model.different(places.values()))
    for first, one in places.items():
        for second, other in places.items():
            if first != second:
                model.clue(f"{first} beat {second}", one < other)
    return model


@pytest.mark.parametrize("family", SMALL)
def test_every_family_gives_unique_graded_puzzles(family):
    book = starcert.generate(family, 3, seed=1, **SMALL[family])
    assert len({puzzle.answer for puzzle in book}) == 3
    for puzzle in book:
        certified = starcert.certify(puzzle)
        assert starcert.verify(certified).verdict == "unique"
        assert certified.solution == puzzle.answer
        grade = starcert.grade(puzzle)
        assert grade.solved
        assert (grade.tier, grade.score) == (tier_of(puzzle), puzzle.source.extras["score"])


@pytest.mark.parametrize("family", SMALL)
@pytest.mark.parametrize("name", ["book.csv", "book.jsonl"])
def test_a_written_book_passes_the_strict_gate(family, name, here):
    flags = [f"--{key.replace('_', '-')}" + ("" if it is True else f"={it}") for key, it in SMALL[family].items()]
    assert cli("generate", family, *flags, "--count", 2, "--workers", 1, "--out", name).status == 0
    gated = cli("book", name, "--strict", "--grade", "--deny", "repeated-answer", "--workers", 1)
    assert gated.status == 0, gated.out
    assert "2 unique" in gated.out


@pytest.mark.parametrize("family", SMALL)
def test_a_server_makes_the_same_book(family, server):
    with starcert.connect(server.address) as remote:
        there = remote.generate(family, 2, seed=5, **SMALL[family])
    here = starcert.generate(family, 2, seed=5, **SMALL[family])
    assert starcert.convert(there, "jsonl") == starcert.convert(here, "jsonl")


def test_workers_and_dask_make_the_same_book():
    distributed = pytest.importorskip("distributed")
    command = ["generate", "star-battle", "--size", 6, "--count", 6, "--tier", "Beginner", "--tier", "Medium"]
    alone = cli(*command, "--workers", 1).records
    assert len(alone) == 12
    assert cli(*command, "--workers", 3).records == alone
    assert cli(*command, "--workers", 1, "--seed", 1).records != alone
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        assert cli(*command, "--dask", cluster.scheduler_address).records == alone


def test_generate_over_http(server):
    request = {"seeds": [1, 2], "options": {"family": "sudoku", "size": 4}}
    status, reply = post(f"{server.web}starcert.v1.Certifier/Generate", request)[:2]
    assert status == 200
    assert [len(made["solution"]) for made in reply["results"]] == [16, 16]


def test_tiers_are_reached_and_ordered_by_score():
    book = starcert.generate("star-battle", 3, boards=2, tier=["Expert", "beginner", "Hard"])
    grades = [starcert.grade(puzzle) for puzzle in book]
    assert [grade.tier for grade in grades] == ["Beginner"] * 3 + ["Hard"] * 3 + ["Expert"] * 3
    ranks = [(LADDER.index(grade.tier), grade.score) for grade in grades]
    assert ranks == sorted(ranks)
    assert [result.redundant for result in starcert.check_many(book, needed=True)] == [[]] * 9


def test_trimming_drops_both_ends_of_the_scores():
    pool = starcert.generate("star-battle", 10, size=7, tier="Medium")
    trimmed = starcert.generate("star-battle", 6, size=7, tier="Medium", trim=20)
    assert [puzzle.boards for puzzle in trimmed] == [puzzle.boards for puzzle in pool[2:8]]


@pytest.mark.parametrize(
    "options",
    [{"size": 6}, {"size": 7, "voids": 5}, {"size": 7, "smallest_region": 4, "boards": 2}, {"size": 9, "stars": 2}],
    ids=str,
)
def test_regions_are_whole_and_large_enough(options):
    for puzzle in starcert.generate("star-battle", 3, **options):
        assert list(brute_force(puzzle)) == [puzzle.answer]
        for board in puzzle.boards:
            assert board.count("*") == options.get("voids", 0)
            for cells in regions(board):
                assert is_whole(cells, puzzle.size)
                assert len(cells) >= options.get("smallest_region", 2 * puzzle.stars)


@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        ("half-turn", lambda cell: 63 - cell),
        ("diagonal", lambda cell: cell % 8 * 8 + cell // 8),
        ("antidiagonal", lambda cell: 63 - (cell % 8 * 8 + cell // 8)),
    ],
)
def test_a_symmetric_board_is_its_own_image(symmetry, image):
    for puzzle in starcert.generate("star-battle", 2, symmetry=symmetry):
        own = regions(puzzle.boards[0])
        assert all(set(map(image, cells)) in own for cells in own)


@pytest.mark.parametrize("family", ["tango", "zip"])
def test_no_clue_can_go_without_losing_uniqueness_or_the_tier(family):
    for puzzle in starcert.generate(family, 3, tier="Medium", **SMALL[family]):
        remainders = [remainder for _, remainder in puzzle.parts()]
        assert remainders
        for grade in starcert.grade_many(remainders, max_tier="Medium"):
            assert grade.verdict != "unique" or not grade.solved


def test_a_model_keeps_just_the_clues_that_it_needs(client):
    book = client.generate(race(), 5)
    assert len({puzzle.answer for puzzle in book}) == 5
    for puzzle in book:
        result = starcert.check(puzzle, needed=True)
        assert (result.verdict, result.redundant, len(result.needed)) == ("unique", [], 3)


def test_a_model_comes_from_a_file_on_the_command_line(here):
    starcert.write("race.json", race())
    ran = cli("generate", "model", "--rules", "race.json", "--count", 2, "--workers", 1)
    assert [len(record["clues"]) for record in ran.records] == [3, 3]


@pytest.mark.parametrize(("family", "depth"), [("seating", 3), ("arrows", 6)])
def test_a_depth_is_reached(family, depth):
    for puzzle in starcert.generate(family, 2, depth=depth):
        assert starcert.grade(puzzle).depth == depth


def test_a_takuzu_may_lean_on_distinct_lines():
    book = starcert.generate("takuzu", 3, distinct_lines=True)
    assert [result.verdict for result in starcert.check_many(book)] == ["unique"] * 3
    assert "multiple" in [starcert.check(puzzle.with_distinct_lines(False)).verdict for puzzle in book]


def test_a_table_starts_wrong_and_has_a_par():
    (table,) = starcert.generate("seating")
    assert table.start != starcert.check(table).assignments[0]
    assert table.par >= 1


def test_a_packing_uses_the_given_shapes_and_can_be_tiled():
    for puzzle in starcert.generate("packing", 3, size=4, shapes=["xx/x."]):
        assert len(puzzle.kinds) == 1
        assert puzzle.is_solution(puzzle.answer)


def test_a_request_that_cannot_be_met_keeps_what_it_found(here):
    ran = cli("generate", "star-battle", "--size", 4, "--count", 5, "--patience", 30, "--out", "short.jsonl")
    assert ran.status == 3
    assert "found 2 of 5 puzzles, and then 30 attempts in a row failed" in ran.err  # a 4x4 has two answers
    assert len([json.loads(line) for line in (here / "short.jsonl").read_text().splitlines()]) == 2


def test_rules_without_a_solution_are_named_as_the_cause():
    book = starcert.generate("star-battle", size=5, stars=2, patience=2)
    assert book == []
    assert "the rules have no solution at this size (2)" in book.shortfalls[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sudoku", "--boards", 2], "boards is no option for sudoku"),
        (["tango", "--size", 7], "from 4 to 20, and even, not 7"),
        (["sudoku", "--size", 7], "7"),
        (["star-battle", "--voids", 40], "at most a third"),
        (["star-battle", "--smallest-region", 9], "no room"),
        (["star-battle", "--tier", "Fiendish"], "Fiendish"),
        (["star-battle", "--count", 0], "count"),
        (["packing", "--shape", "x?x"], "piece"),
        (["model"], "--rules"),
        (["chess"], "chess"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(arguments, cause):
    ran = cli("generate", *arguments, "--workers", 1)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_the_example_generator_calls_a_server(server):
    example = ROOT / "clients" / "examples" / "generate_tango.py"
    command = [sys.executable, example, "--count", "2", "--server", server.address]
    puzzles = starcert.parse(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [result.verdict for result in starcert.check_many(puzzles)] == ["unique"] * 2


def test_a_thinned_family_is_steered_up_to_its_tier():
    book = starcert.generate("sudoku", 6, tier="Hard", workers=1)
    assert [grade.tier for grade in starcert.grade_many(book)] == ["Hard"] * 6
    assert book.attempts < 20  # a fresh one is Hard about once in nine times


def test_a_tier_that_no_technique_gives_is_refused_at_once():
    with pytest.raises(starcert.InvalidArgument, match="only signs"):
        starcert.generate("takuzu", tier=["Beginner", "Medium"])


def test_several_boards_score_about_as_published_ones_do():
    scores = sorted(it.source.extras["score"] for it in starcert.generate("star-battle", 15, boards=2, tier="Medium"))
    assert 45 < scores[7] < 100  # the published median is 65
