"""Every engine against a brute force, and against every budget."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from planting import Candidate, grow_board
from pysat.formula import CNF
from pysat.solvers import Cadical195
from support import (
    AMBIGUOUS,
    SQUARES,
    brute_force,
    chances,
    empty,
    generated,
    puzzles,
    star_battles,
    trap,
    verdict_for,
    with_cell,
)

import starcert
from starcert import StarBattle, Takuzu
from starcert_checkers import enumerator
from starcert_checkers.plain import star_battle, takuzu
from starcert_puzzles.bits import unpack
from starcert_puzzles.families.star_battle import rules as plain_rules
from starcert_puzzles.families.star_battle.fast_rules import fast
from starcert_puzzles.searching import EXHAUSTED

TWINS = {"star_battle": star_battle, "takuzu": takuzu}
native = pytest.mark.native


@native
@settings(max_examples=max(400, settings.default.max_examples))
@given(puzzles)
def test_the_enumerator_finds_the_whole_set(puzzle):
    result = starcert.check(puzzle, engine="enumerator", max_solutions=20_000)
    solutions = brute_force(puzzle)
    assert result.solution_set() == solutions
    assert result.verdict == verdict_for(solutions)


@settings(max_examples=max(150, settings.default.max_examples))
@given(puzzles)
def test_the_plain_enumerator_and_the_solvers_find_the_whole_set(puzzle):
    solutions = brute_force(puzzle)
    search = enumerator.plain(TWINS[puzzle.family].solutions)
    cap = keep = budget = patience = 10**6
    seed = 0
    ((_, _, stop, packed),) = search([puzzle], cap, keep, budget, patience, seed)
    assert stop == EXHAUSTED
    assert sorted(map(puzzle.to_text, unpack(packed, puzzle.packed_size))) == sorted(solutions)
    assert starcert.check(puzzle, engine="sat", max_solutions=20_000).solution_set() == solutions
    if len(solutions) < 40:
        assert starcert.check(puzzle, engine="cp", max_solutions=40).solution_set() == solutions


@native
@given(chances, st.sampled_from([(9, 1), (10, 2), (12, 1), (12, 2), (13, 3), (17, 1), (17, 4), (23, 1), (32, 1)]))
def test_the_wide_enumerators_agree_with_sat(chance, shape):
    """Too large for the brute force. Most stars are given, to keep the set small, and a cell may have slipped."""
    size, stars = shape
    (planted,) = starcert.sample(empty(size, stars), 1, chance.getrandbits(32))
    boards = [grow_board(planted, size, stars, chance) for _ in range(chance.randint(1, 2))]
    puzzle = Candidate(planted, boards, size, stars).puzzle()
    free = chance.sample([cell for cell, it in enumerate(planted) if it == "x"], 9 if stars == 1 else 8 * stars)
    givens = "".join("x" if it == "x" and cell not in free else "?" for cell, it in enumerate(planted))
    puzzle = puzzle.with_givens(with_cell(givens, free[0], chance.choice("?.")))
    by_enumerator = starcert.check(puzzle, engine="enumerator", max_solutions=5000)
    by_sat = starcert.check(puzzle, engine="sat", max_solutions=5000)
    assert by_enumerator.solution_set() == by_sat.solution_set()


@given(puzzles)
def test_the_dimacs_model_has_the_same_solutions(puzzle):
    solutions = brute_force(puzzle)
    found = set()
    with Cadical195(bootstrap_with=CNF(from_string=starcert.convert(puzzle, "dimacs")).clauses) as solver:
        while len(found) < 30 and solver.solve():
            cells = solver.get_model()[: puzzle.cells]
            off, on = puzzle.symbols
            found.add("".join(on if lit > 0 else off for lit in cells))
            solver.add_clause([-lit for lit in cells])
    assert found <= solutions
    assert len(found) == min(30, len(solutions))


def test_the_cp_model_can_be_loaded_and_solved():
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    solver = cp_model.CpSolver()
    solver.parameters.catch_sigint_signal = False  # or a later test's Ctrl-C would end this process
    model.proto.parse_text_format(starcert.convert(SQUARES, "cp"))
    assert solver.solve(model) == cp_model.OPTIMAL
    assert SQUARES.is_solution(list(solver.response_proto.solution))


@native
@given(star_battles, chances)
def test_the_rules_in_cpp_agree_with_their_twins(puzzle, chance):
    rules = (puzzle.boards, puzzle.stars, puzzle.givens)
    spoilt = (with_cell(puzzle.boards[0], chance.randrange(puzzle.cells), chance.choice("A*?é\0")), *puzzle.boards[1:])
    candidates = [puzzle.to_bits(it) for it in starcert.sample(empty(puzzle.size, puzzle.stars), 6)]
    candidates += [puzzle.to_bits(it) for it in sorted(brute_force(puzzle))[:2]]

    def flip_a_cell(bits):
        return bits ^ (1 << chance.randrange(puzzle.cells))

    candidates += [flip_a_cell(flip_a_cell(bits)) for bits in candidates]
    digits = "".join(chance.choices("0123", k=puzzle.cells + 2))
    questions = [
        ("valid_size", rules),
        ("valid_size", (spoilt, *rules[1:])),
        ("has_split_region", rules[:1]),
        ("canonical_form", (puzzle.boards, puzzle.givens)),
        ("board_from_walls", (puzzle.size, digits, "0123", 1, puzzle.cells, chance.random() < 0.5)),
        *(("are_solutions", (*rules, bits.to_bytes((puzzle.cells + 7) // 8, "little"))) for bits in candidates),
    ]
    for name, arguments in questions:
        assert getattr(fast, name)(*arguments) == getattr(plain_rules, name)(*arguments), name


@native
@pytest.mark.parametrize(
    ("size", "stars", "count"),
    [
        *((size, 1, count) for size, count in enumerate([1, 0, 0, 2, 14, 90, 646, 5242, 47622, 479306], 1)),
        (8, 2, 2),
        (9, 2, 664),
        (10, 2, 146510),
    ],
)
def test_the_known_counts_of_placements(size, stars, count):
    result = starcert.check(empty(size, stars), max_solutions=10**6, count_only=True)
    assert result.count == count
    assert result.complete is True
    assert result.solutions == []


@native
def test_the_controls_of_takuzu():
    assert starcert.check(Takuzu("111" + "." * 33)).verdict == "none"
    assert starcert.check(Takuzu("." * 36, distinct_lines=False), max_solutions=20_000).count == 11_222
    assert starcert.check(Takuzu("." * 36, distinct_lines=True), max_solutions=20_000).count == 4_140


@native
def test_the_largest_puzzles():
    assert starcert.check(StarBattle(["A" * 1024] * 16, 4)).verdict == "multiple"
    assert starcert.check(StarBattle([[[row] * 32 for row in range(32)]] * 16, 2)).verdict == "multiple"
    assert starcert.check(empty(32, 1_000_000)).verdict == "none"
    assert starcert.check(Takuzu("." * 1024, distinct_lines=True)).verdict == "multiple"


@native
def test_a_puzzle_that_was_tampered_with_is_refused_rather_than_searched():
    if not enumerator.NATIVE:
        pytest.skip("this is about the C++")

    def assert_refused(puzzle, attribute, value):
        object.__setattr__(puzzle, attribute, value)
        with pytest.raises(ValueError, match="not a valid"):
            starcert.check(puzzle)

    for boards in [("A" * 17,), (), ("\ud800" * 16,), None, ("A" * 16,) * 17, (5,)]:
        assert_refused(empty(4), "boards", boards)
    for stars in [-1, 2**40, None]:
        assert_refused(empty(4), "stars", stars)
    assert_refused(empty(4), "givens", "x" * 99)
    for shape in [(0, 0), (64, 64), (3, 2)]:
        assert_refused(Takuzu(".. .."), "shape", shape)
    for link in [(-1, 0, True), (1, 2, True), (3, 5, False)]:
        assert_refused(Takuzu(".. .."), "links", [link])


def nearly_unique():
    """Two-star puzzles with just two solutions, where the second takes some finding."""
    chance = random.Random(1)
    found = []
    for puzzle in generated(6, 10, 2, 1):
        board = puzzle.boards[0]
        slips = (with_cell(board, cell, board[cell - 1]) for cell in chance.sample(range(1, 100), 99))
        candidates = (StarBattle(slip, 2) for slip in slips if len(set(slip)) == 10)
        found += [it for it in candidates if starcert.check(it, max_solutions=3).count == 2][:1]
    return found


@pytest.mark.parametrize("engine", ["auto", "enumerator", "sat", "cp", "all"])
def test_no_budget_makes_an_ambiguous_puzzle_unique(engine):
    verdicts = set()
    for puzzle in [SQUARES, AMBIGUOUS, *nearly_unique()[:3], Takuzu("." * 36, distinct_lines=True)]:
        for budget in range(1, starcert.check(puzzle, engine=engine).nodes + 3):
            result = starcert.check(puzzle, engine=engine, budget=budget)
            verdicts.add(result.verdict)
            if result.verdict == "multiple":
                break
            assert result.verdict == "unknown"
            assert result.stopped_by == "budget"
    assert verdicts == {"multiple", "unknown"}


def test_a_search_that_ends_past_its_budget_is_unknown():
    """Gluecard looks at its budget only when it restarts, so it does finish."""
    puzzle = max(generated(6, 10, 2, 1), key=lambda it: starcert.check(it, engine="sat").nodes)
    nodes = starcert.check(puzzle, engine="sat").nodes
    assert starcert.check(puzzle, engine="sat", budget=nodes - 1).verdict == "unknown"
    assert starcert.check(puzzle, engine="sat", budget=2**40).verdict == "unique"


@pytest.mark.parametrize("engine", ["auto", "enumerator", "cp"])
def test_counting_traps(engine):
    for puzzle in (trap(16, 1), trap(20, 1), trap(18, 2)):
        assert starcert.check(puzzle, engine=engine).verdict == "none"


def test_auto_hands_over_within_the_one_budget():
    result = starcert.check(empty(32, 8), max_solutions=5, budget=40_000)
    assert result.count == 2
    assert result.complete is True
    assert [run.name for run in result.engines] == ["enumerator", "cp", "sat"]
    assert result.nodes == sum(run.nodes for run in result.engines)
    assert result.nodes <= 40_000
