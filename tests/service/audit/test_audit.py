import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from pysat.card import CardEnc
from pysat.solvers import Minisat22
from support import (
    AMBIGUOUS,
    BOOK,
    DEMO,
    IMPOSSIBLE,
    MENDED,
    SOUND,
    SQUARES,
    TANGO,
    brute_force,
    chances,
    cli,
    empty,
    puzzles,
    random_star_battle,
    star_battles,
    takuzus,
    trap,
    with_cell,
)  # fmt: skip

import starcert
from starcert import StarBattle, Takuzu


def names(puzzle):
    """The name of every cell, in order."""
    return puzzle.cell_names(range(puzzle.cells))


def split_regions(puzzle):
    """The subject of each caution, such as "region A of board 1"."""
    return {caution.message.split(" is ")[0] for caution in puzzle.cautions()}


@given(puzzles)
def test_counts_cells_and_swaps_match_the_brute_force(puzzle):
    solutions = brute_force(puzzle)
    off, on = puzzle.symbols

    def cells_that_take(symbols):
        return [name for cell, name in enumerate(names(puzzle)) if {it[cell] for it in solutions} == symbols]

    for cap in (20_000, 2):
        audit = starcert.audit(puzzle, max_solutions=cap, max_repairs=0)
        assert audit.count == min(cap, len(solutions))
        assert audit.always == cells_that_take({on})
        assert audit.never == cells_that_take({off})
        assert audit.sometimes == cells_that_take({on, off})
        for swap in audit.swaps:
            flipped = dict.fromkeys(swap.first, off) | dict.fromkeys(swap.second, on)
            assert "".join(flipped.get(name, it) for name, it in zip(names(puzzle), audit.solutions[0])) in solutions
        swapped_cells = sum(len(swap.first + swap.second) for swap in audit.swaps)
        differing_cells = sum(len(set(symbols)) > 1 for symbols in zip(*audit.solutions))
        assert swapped_cells == differing_cells


def can_hold(puzzle, units):
    """Whether the units can all be satisfied: by another solver and another encoding, from their names alone."""
    size = puzzle.size
    last_variable = puzzle.cells

    def touch(a, b):
        return abs(a // size - b // size) < 2 and abs(a % size - b % size) < 2

    def star(cell):
        return cell + 1

    clauses = [[-star(a), -star(b)] for a, b in combinations(range(puzzle.cells), 2) if touch(a, b)]
    clauses += [[-star(cell)] for cell in puzzle.voids]
    with Minisat22(bootstrap_with=clauses) as solver:
        for unit in units:
            kind, name, board = re.fullmatch(r"(?:the )?(\w+) (\w+)(?: of board (\d+))?", unit).groups(default="1")
            if kind == "given":
                cell = names(puzzle).index(name)
                solver.add_clause([star(cell) if puzzle.givens[cell] == "x" else -star(cell)])
                continue
            unit_of_each_cell = {
                "row": [it[1:] for it in names(puzzle)],
                "column": [it[0] for it in names(puzzle)],
                "region": puzzle.boards[int(board) - 1],
            }[kind]
            variables = [star(cell) for cell, its_unit in enumerate(unit_of_each_cell) if its_unit == name]
            if len(variables) < puzzle.stars:
                return False
            counter = CardEnc.equals(variables, puzzle.stars, top_id=last_variable)
            solver.append_formula(counter.clauses)
            last_variable = max(last_variable, counter.nv)
        return solver.solve()


@given(star_battles.filter(lambda it: not brute_force(it)))
def test_a_conflict_is_impossible_and_needs_each_of_its_units(puzzle):
    conflict = starcert.audit(puzzle, max_repairs=0).conflict
    assert conflict.minimal
    assert not can_hold(puzzle, conflict.units)
    assert all(can_hold(puzzle, rest) for rest in combinations(conflict.units, len(conflict.units) - 1))


@given(takuzus, chances)
def test_clashing_clues_are_minimal(puzzle, chance):
    for cell in chance.sample(range(puzzle.cells), puzzle.cells // 3):
        puzzle = puzzle.with_givens(with_cell(puzzle.givens or "?" * puzzle.cells, cell, chance.choice("01")))
    conflict = starcert.audit(puzzle, max_repairs=0).conflict

    def solutions_with_only(clues):
        kept = {clue.split()[-1] for clue in clues}
        givens = "".join(given if name in kept else "?" for name, given in zip(names(puzzle), puzzle.givens))
        return brute_force(puzzle.with_givens(givens).with_links(it for it in puzzle.links if puzzle.sign(it) in kept))

    assert bool(conflict) != bool(brute_force(puzzle))
    if conflict:
        assert not solutions_with_only(conflict.units)
        assert all(solutions_with_only(set(conflict.units) - {clue}) for clue in conflict.units)


def test_a_conflict_in_a_setters_words(client):
    def sentence(puzzle):
        return client.audit(puzzle, max_repairs=0).conflict.sentence

    crowded = StarBattle(["A" * 49, "AABBCCD AABBCCD DDDDDDD EEFFGGD EEFFGGD EEFFGGD EEFFGGD"])
    assert (
        sentence(crowded)
        == "regions A, B and C of board 2 lie within rows 1-2: they need 3 stars, where there can be only 2"
    )
    assert (
        sentence(StarBattle("AABBBCCCC" * 2 + "".join(label * 9 for label in "DEFGHII"), 2))
        == "region A has no room for 2 stars that don't touch"
    )
    assert sentence(empty(5).with_givens("x?????x" + "?" * 18)) == "the givens A1 and B2 touch"
    assert sentence(trap(16, 1)).startswith("rows 9-16 lie within regions J, K, L, M, N, O and P")


@given(puzzles, chances)
def test_every_repair_is_unique_and_keeps_the_answer_and_the_shape(puzzle, chance):
    puzzle = puzzle.with_answer(chance.choice([None, *sorted(brute_force(puzzle))[:1]]))
    for repair in starcert.audit(puzzle, budget=20_000, max_repairs=3).repairs:
        assert brute_force(repair.puzzle) == {repair.solution}
        assert puzzle.answer in (None, repair.solution)
        if repair.edits[0].kind == "region":
            assert repair.puzzle.voids == puzzle.voids
            assert sum(a != b for a, b in zip("".join(puzzle.boards), "".join(repair.boards))) == len(repair.edits)
            assert split_regions(repair.puzzle) <= split_regions(puzzle)


def relabellings(puzzle):
    """Every puzzle that has one cell moved to another region, and no region left empty."""
    for at, board in enumerate(puzzle.boards):
        for cell, label in enumerate(board):
            if label == "*" or board.count(label) == 1:
                continue
            for other in set(board) - {label, "*"}:
                boards = list(puzzle.boards)
                boards[at] = with_cell(board, cell, other)
                yield puzzle.with_boards(boards)


@given(chances)
def test_the_search_of_one_cell_is_complete(chance):
    puzzle = random_star_battle(chance, chance.choice([5, 6]), 1)
    if len(brute_force(puzzle)) == 1 or puzzle.cautions():
        return
    sound = {it.boards for it in relabellings(puzzle) if not it.cautions() and len(brute_force(it)) == 1}
    audit = starcert.audit(puzzle, max_repairs=1000, budget=30_000)
    assert {it.puzzle.boards for it in audit.repairs if [edit.kind for edit in it.edits] == ["region"]} == sound


def test_the_four_squares(client):
    audit = client.audit(SQUARES, max_repairs=100)
    assert audit == starcert.audit(SQUARES, max_repairs=100)
    assert audit.count == 2
    assert audit.complete is True
    assert audit.always == []
    assert len(audit.symmetries) == 7
    assert "mirror" in audit.symmetry
    assert list(MENDED.boards) in [repair.boards for repair in audit.repairs]
    assert audit.searched == ["moving one cell: complete"]


def test_independent_swaps_are_told_apart():
    twice = StarBattle("AABB**** AABB**** CCDD**** CCDD**** ****EEFF ****EEFF ****GGHH ****GGHH")
    audit = starcert.audit(twice.with_answer(min(brute_force(twice))), max_repairs=0)
    assert audit.count == 4
    assert audit.swaps
    for swap in audit.swaps:
        columns = {name[0] for name in swap.first + swap.second}
        assert columns <= set("ABCD") or columns <= set("EFGH")


def test_repairs_that_leave_every_board_needed_come_first():
    for puzzle in (AMBIGUOUS, IMPOSSIBLE):
        all_needed = [repair.all_needed for repair in starcert.audit(puzzle, max_repairs=100).repairs]
        assert all_needed[0]
        assert all_needed == sorted(all_needed, reverse=True)


def test_two_miscopied_cells_take_two_moves():
    first, second = IMPOSSIBLE.boards
    stars = [cell for cell, it in enumerate(IMPOSSIBLE.answer) if it == "x"]
    slips = (
        IMPOSSIBLE.with_boards([with_cell(first, cell, first[cell - 1]), second])
        for cell in stars
        if first.count(first[cell]) > 1
    )
    audit = starcert.audit(next(it for it in slips if it != IMPOSSIBLE and not it.cautions()))
    assert len(audit.repairs[0].edits) == 2
    assert audit.repairs[0].solution == IMPOSSIBLE.answer
    assert audit.searched[0] == "moving one cell: complete"
    assert audit.broken_rules


def fewest_voids(puzzle):
    """How many cells must become voids to leave exactly one solution."""
    solutions = brute_force(puzzle)
    for count in range(puzzle.cells):
        for voids in combinations(range(puzzle.cells), count):
            left = [solution for solution in solutions if all(solution[cell] == "." for cell in voids)]
            if len(left) == 1:
                return count
    raise LookupError("no voids make it unique")


def test_regionless_puzzles_get_voids_and_others_givens():
    added = starcert.audit(empty(5)).repairs[0]
    assert {edit.kind for edit in added.edits} == {"void"}
    assert len(added.edits) == fewest_voids(empty(5))
    assert starcert.audit(StarBattle("A**A AAAA AAAA AAAA")).repairs[0].sentence in (
        "remove the void at B1",
        "remove the void at C1",
    )
    stripes = starcert.audit(StarBattle([[row] * 8 for row in range(8)]), budget=30_000)
    assert {edit.kind for edit in stripes.repairs[0].edits} == {"given"}


def test_another_star_count_or_rule_is_suggested(client):
    assert client.audit(starcert.read(BOOK)[-1].with_stars(1), max_repairs=0).unique_with == ["with 2 stars"]
    assert client.audit(SOUND.with_stars(2), max_repairs=0).unique_with == ["with 1 star"]
    assert client.audit(starcert.read(TANGO)[-1].with_distinct_lines(False)).unique_with == ["with distinct lines"]


def test_the_fewest_clues_for_a_tango(client):
    puzzle = Takuzu("0... .... .... ....", ["A1=B1"])
    repair = client.audit(puzzle.with_answer(min(brute_force(puzzle)))).repairs[0]
    others = brute_force(puzzle) - {repair.solution}
    across = [(cell, cell + 1) for cell in range(16) if (cell + 1) % 4]
    down = [(cell, cell + 4) for cell in range(12)]

    def clues_of(grid):
        """Every given and every sign that is true of the grid."""
        return set(enumerate(grid)) | {(a, b, grid[a] == grid[b]) for a, b in across + down}

    for fewer in combinations(clues_of(repair.solution), len(repair.edits) - 1):
        assert any(set(fewer) <= clues_of(other) for other in others)


def test_a_unique_puzzle_and_a_players_marks(client):
    star = SOUND.answer.index("x")
    audit = client.audit(SOUND, marks=with_cell(with_cell("?" * 49, star, "."), 0, "."))
    first, second = (len(brute_force(StarBattle(board))) for board in SOUND.boards)
    assert [(it.alone, it.without) for it in audit.contributions] == [(first, second), (second, first)]
    assert audit.marks_possible is False
    assert audit.wrong_marks == [names(SOUND)[star]]
    assert client.audit(SOUND, marks=SOUND.answer).marks_possible
    apart = client.audit(SQUARES, marks="?..?" + "?" * 12)
    assert apart.marks_possible is False
    assert apart.wrong_marks == []


def test_a_part_that_runs_out_says_so_and_the_others_are_delivered():
    audit = starcert.audit(empty(10, 2), budget=60)
    assert audit.verdict == "multiple"
    assert audit.complete is False
    assert audit.repairs == []
    assert len(audit.solutions) == 2
    assert {"the count of solutions", "the search for repairs"} < set(audit.undecided)
    assert audit.never == []


def test_fix_writes_a_mended_book_and_leaves_the_input(here):
    Path("in.csv").write_text(DEMO.read_text().replace("\n", ",Hard\n").replace("solution,Hard", "solution,tier"))
    before = Path("in.csv").read_bytes()
    assert cli("audit", "in.csv", "--fix", "in.csv").status == 2
    assert cli("audit", "in.csv", "--fix", "out.csv", "--out", "pictures").status == 1
    assert Path("in.csv").read_bytes() == before
    mended = starcert.read("out.csv")
    assert [(it.name, brute_force(it), it.source.extras) for it in mended] == [
        (it.name, {it.answer}, {"tier": "Hard"}) for it in starcert.read(DEMO)
    ]
    assert mended[0] == SOUND
    assert ElementTree.parse("pictures/0002.svg").getroot().tag.endswith("svg")
    assert "Best repair" in Path("pictures/audit.html").read_text()


@pytest.mark.parametrize(
    ("puzzle", "glyph", "drawn"),
    [(SOUND, "★", 2 * 7), (starcert.read(TANGO)[0], "☾", 18), (empty(32, 2), "★", 2 * 32)],
    ids=["boards", "tango", "wide"],
)
def test_drawings_have_coordinates_and_need_no_colour(puzzle, glyph, drawn):
    text = starcert.draw(puzzle, starcert.check(puzzle).solutions[0])
    inside_the_grids = [line.partition("┃")[2].rpartition("┃")[0] for line in text.splitlines()]
    assert "".join(inside_the_grids).count(glyph) == drawn
    assert "\x1b" not in text
    assert f"{puzzle.height} ┃" in text
    last_column = names(puzzle)[puzzle.width - 1].removesuffix("1")
    assert last_column in text.replace("board", "")
