"""Each step follows from the marks before it and from just what it cites, as the checkers' enumerator confirms.

A puzzle with all its clues implies every true step, so each is tried on one that has lost what it doesn't name.
"""

import random
import re

import pytest
from support import CORPUS, needs_corpus

import starcert
from starcert_puzzles.bits import bits_of
from starcert_puzzles.puzzle import Assignment
from starcert_service.families import FAMILIES, model_of

GENERATED = {
    "star_battle": {"boards": 2, "tier": "Expert", "size": 7},
    "takuzu": {"signs": True, "tier": "Grandmaster"},
    "sudoku": {"tier": "Expert"},
    "zip": {"size": 5, "tier": "Hard"},
    "seating": {"size": 5},
    "packing": {"size": 4, "unique": True},
}
GENRES = sorted(set(FAMILIES) - {*GENERATED, "model", "arrows"})  # a wave of arrows cites nothing
STEPS_TRIED = 12  # of a puzzle, beside one of each technique


def is_named(name, step):
    return name in step.units or bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", step.reason, re.IGNORECASE))


def counting(size, exclusions, demands):
    """A model of so many bools, from lists of their numbers, each with the most or the least that are true."""
    bounds = [(it, {"max": most}) for it, most in exclusions] + [(it, {"min": least}) for it, least in demands]
    rules = [{"count": [f"v{at}" for at in variables], **bound} for variables, bound in bounds]
    return starcert.Model({f"v{at}": "bool" for at in range(size)}, rules)


def star_battle(puzzle, step):
    """No unit may have too many stars, but only those that are cited must have enough."""
    model, units = model_of(puzzle), {}
    for unit in model.units:
        of_board = f" of board {unit.board}" if unit.board and len(puzzle.boards) > 1 else ""
        units[f"{unit.kind} {unit.name}{of_board}"] = [cell - 1 for cell in unit.variables], unit.total
    blocks = [([cell - 1 for cell in block], 1) for block in model.blocks]
    return counting(puzzle.cells, [*units.values(), *blocks], [units[it] for it in units if is_named(it, step)])


def takuzu(puzzle, step):
    """Only the lines that are cited must be balanced."""
    model = model_of(puzzle)
    lines = [
        ([it - 1 for it in unit.variables], unit.total)
        for unit in model.units
        if is_named(f"{unit.kind} {unit.name}", step)
    ]
    weak = counting(puzzle.cells, lines, lines).to_json()
    clauses = [{"any": [f"{'!' * (it < 0)}v{abs(it) - 1}" for it in clause]} for clause in model.clauses]
    return starcert.Model(weak["variables"], weak["rules"] + clauses)


def sudoku(puzzle, step):
    """No digit may come twice, but only the units and the cells that are cited must be filled."""
    cells = {name: [9 * cell + digit for digit in range(9)] for cell, name in enumerate(puzzle.names)}
    places = [(name, [9 * cell + digit for cell in unit]) for name, unit in puzzle.units.items() for digit in range(9)]
    groups = [*cells.items(), *places]
    return counting(729, [(it, 1) for _, it in groups], [(it, 1) for name, it in groups if is_named(name, step)])


def packing(puzzle, step):
    """No pieces may overlap, but only the cells and the pieces that are named must be seen to."""
    ways = list(puzzle.placements.items())
    over = {
        puzzle.names[cell]: ([at for at, way in enumerate(ways) if cell in way[0]], 1) for cell in puzzle.open_cells
    }
    of_kind = [([at for at, way in enumerate(ways) if way[1] == kind], count) for kind, count in puzzle.kinds.items()]
    wanted = [it for name, it in over.items() if f"cover {name}" in step.reason]
    wanted += [
        it for letter, it in zip("abcdef", of_kind) if re.search(f"piece {letter} (has|fits)", step.reason, re.I)
    ]
    return counting(len(ways), [*over.values(), *of_kind], wanted)


def zip_path(puzzle, step):
    return (
        puzzle
        if re.search("number|too soon|can't get", step.reason)
        else puzzle.with_clues([puzzle.numbers[0], puzzle.numbers[-1]], puzzle.walls)
    )


def with_sizes_unknown(puzzle, step):
    """To say what can reach a cell is to cite every size."""
    if re.search("reach|can only be in", step.reason):
        return puzzle
    return puzzle.without([name for name in map(puzzle.clue_name, puzzle.clue_cells) if not is_named(name, step)])


def stated(puzzle, step):
    """The clues that it lists, the rules that it names, those that have no name, and bans on repeats."""
    variables, show, rules, clues, names, _ = puzzle.statement
    is_about_a_line = re.search("fork|one (loop|path|piece)", step.reason)
    kept = [
        rule
        for rule, name in zip(rules, [*names, *[""] * len(rules)])
        if (is_about_a_line if "through" in rule else not name or "different" in rule or is_named(name, step))
    ]
    return starcert.Model(variables, kept, {name: list(clues[name]) for name in step.units}, show)


WEAKENED = {"star_battle": star_battle, "takuzu": takuzu, "sudoku": sudoku, "packing": packing, "zip": zip_path}
WEAKENED |= dict.fromkeys(["nurikabe", "shikaku"], with_sizes_unknown)


def follows(puzzle, step, marks, values):
    weak = WEAKENED.get(puzzle.family, stated)(puzzle, step).assuming(marks)
    literals = weak.numbering.literals(Assignment(values.false, values.true))
    record = weak.to_json()
    denied = starcert.Model(record["variables"], [*record["rules"], {"any": literals}], record["clues"], record["show"])
    return starcert.check(denied, max_solutions=1).verdict == "none"


def assert_follow_from_what_they_cite(puzzle):
    steps = starcert.grade(puzzle, symmetry=False).steps
    tried = {*random.Random(1).sample(range(len(steps)), min(len(steps), STEPS_TRIED))}
    tried |= set({step.technique: at for at, step in enumerate(steps)}.values())
    marks = puzzle.values_in(puzzle.givens)
    for at, step in enumerate(steps):
        values = Assignment(*(bits_of(map(puzzle.variable_named, names)) for names in (step.stars, step.dots)))
        assert at not in tried or follows(puzzle, step, marks, values), (step.technique, step.reason)
        marks = Assignment(marks.true | values.true, marks.false | values.false)
    assert steps


@pytest.mark.parametrize("family", GENERATED)
def test_generated_puzzles(family):
    for puzzle in starcert.generate(family, 2, workers=1, **GENERATED[family]):
        assert_follow_from_what_they_cite(puzzle)


@needs_corpus
@pytest.mark.parametrize("genre", GENRES)
def test_published_genres(genre):
    rows = [row for row in starcert.read(CORPUS / f"genres/{genre}.json") if isinstance(row, starcert.Puzzle)]
    assert_follow_from_what_they_cite(min(rows, key=lambda puzzle: puzzle.cells))


def test_a_model_with_helpers():
    from slitherlink import PUZZLE, slitherlink

    puzzle = slitherlink([line.split() for line in PUZZLE.strip().splitlines()])
    assert starcert.grade(puzzle).solved
    assert_follow_from_what_they_cite(puzzle)


def test_a_step_that_cites_too_little_is_noticed():
    (puzzle,) = starcert.generate("sudoku", workers=1)
    step = starcert.hint(puzzle).step
    values = Assignment(bits_of(map(puzzle.variable_named, step.stars)))
    assert follows(puzzle, step, puzzle.values_in(puzzle.givens), values)
    step.units, step.reason = [], ""
    assert not follows(puzzle, step, puzzle.values_in(puzzle.givens), values)
